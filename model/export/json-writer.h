/* Writes JSON as it goes. A report may have a hundred million rows, which rules out json-glib's
 * tree. The output is valid UTF-8 in any locale and holds no control characters. */
#pragma once

#include <glib.h>
#include <stdio.h>

/* All zeros but @out is a writer at the start of a document. */
typedef struct
{
  FILE *out;
  guint depth;
  gboolean follows_item;
} LsJsonWriter;

/* @key is NULL inside an array and for the document itself. @bracket is one of "{[" or "}]". */
void ls_json_open (LsJsonWriter *self, const char *key, char bracket);
void ls_json_close (LsJsonWriter *self, char bracket);
/* NULL is written as null. */
void ls_json_put_string (LsJsonWriter *self, const char *key, const char *text);
void ls_json_put_integer (LsJsonWriter *self, const char *key, gint64 number);
/* @number must be finite. */
void ls_json_put_double (LsJsonWriter *self, const char *key, double number);
void ls_json_put_boolean (LsJsonWriter *self, const char *key, gboolean truth);
void ls_json_put_null (LsJsonWriter *self, const char *key);

/* Appends @text with its quotes. */
void ls_json_append_string (GString *out, const char *text);
