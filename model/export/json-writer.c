#include "model/export/json-writer.h"

/* Deeper containers stay on one line, which gives a table one line for each row. */
#define MAX_INDENTED_DEPTH 2

static void
write_string (FILE *out, const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  fputc ('"', out);
  for (const char *at = valid ? valid : text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '"' || character == '\\')
        fputc ('\\', out);
      if (g_unichar_iscntrl (character))
        fprintf (out, "\\u%04x", character);
      else
        fwrite (at, 1, (gsize) (g_utf8_next_char (at) - at), out);
    }
  fputc ('"', out);
}

static void
break_line (const LsJsonWriter *self)
{
  fprintf (self->out, "\n%*s", (int) self->depth * 2, "");
}

static void
start_item (LsJsonWriter *self, const char *key)
{
  if (self->follows_item)
    fputs (self->depth > MAX_INDENTED_DEPTH ? ", " : ",", self->out);
  if (self->depth > 0 && self->depth <= MAX_INDENTED_DEPTH)
    break_line (self);
  if (key != NULL)
    {
      write_string (self->out, key);
      fputs (": ", self->out);
    }
  self->follows_item = TRUE;
}

void
ls_json_open (LsJsonWriter *self, const char *key, char bracket)
{
  start_item (self, key);
  fputc (bracket, self->out);
  self->depth++;
  self->follows_item = FALSE;
}

void
ls_json_close (LsJsonWriter *self, char bracket)
{
  if (--self->depth < MAX_INDENTED_DEPTH && self->follows_item)
    break_line (self);
  fputc (bracket, self->out);
  if (self->depth == 0)
    fputc ('\n', self->out);
  self->follows_item = TRUE;
}

void
ls_json_put_string (LsJsonWriter *self, const char *key, const char *text)
{
  start_item (self, key);
  if (text != NULL)
    write_string (self->out, text);
  else
    fputs ("null", self->out);
}

void
ls_json_put_integer (LsJsonWriter *self, const char *key, gint64 number)
{
  start_item (self, key);
  fprintf (self->out, "%" G_GINT64_FORMAT, number);
}

void
ls_json_put_double (LsJsonWriter *self, const char *key, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  start_item (self, key);
  fputs (g_ascii_formatd (text, sizeof text, "%.6f", number), self->out);
}

void
ls_json_put_boolean (LsJsonWriter *self, const char *key, gboolean truth)
{
  start_item (self, key);
  fputs (truth ? "true" : "false", self->out);
}

void
ls_json_put_null (LsJsonWriter *self, const char *key)
{
  ls_json_put_string (self, key, NULL);
}
