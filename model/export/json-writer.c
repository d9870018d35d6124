#include "model/export/json-writer.h"

/* Deeper containers stay on one line, which gives a table one line for each row. */
#define MAX_INDENTED_DEPTH 2

void
ls_json_append_string (GString *out, const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  g_string_append_c (out, '"');
  for (const char *at = valid ? valid : text; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character == '"' || character == '\\')
        g_string_append_c (out, '\\');
      if (g_ascii_isprint (*at))
        g_string_append_c (out, *at);
      else if (g_unichar_iscntrl (character))
        g_string_append_printf (out, "\\u%04x", character);
      else
        g_string_append_len (out, at, g_utf8_next_char (at) - at);
    }
  g_string_append_c (out, '"');
}

static void
write_string (FILE *out, const char *text)
{
  g_autoptr (GString) quoted = g_string_new (NULL);

  ls_json_append_string (quoted, text);
  fwrite (quoted->str, 1, quoted->len, out);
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
