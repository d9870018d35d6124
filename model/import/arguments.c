#include "model/import/arguments.h"

#include <string.h>

LsArguments *
ls_arguments_new (void)
{
  return g_string_new (NULL);
}

void
ls_arguments_free (LsArguments *self)
{
  g_string_free (self, TRUE);
}

static inline void
append (GString *json, const char *bytes, gsize length)
{
  if (json->len + length >= json->allocated_len)
    {
      g_string_append_len (json, bytes, (gssize) length);
      return;
    }
  memcpy (json->str + json->len, bytes, length);
  json->len += length;
  json->str[json->len] = '\0';
}

/* Without an early exit, so that the compiler can use vector instructions. */
static gboolean
needs_escapes (const char *text, gsize length)
{
  guint8 found = 0;

  for (gsize i = 0; i < length; i++)
    found |= (text[i] == '"') | (text[i] == '\\') | ((guchar) text[i] < ' ');
  return found;
}

static void
append_escaped (GString *json, const char *text, gsize length)
{
  for (gsize i = 0; i < length; i++)
    {
      if (text[i] == '"' || text[i] == '\\')
        g_string_append_c (json, '\\');
      if ((guchar) text[i] < ' ')
        g_string_append_printf (json, "\\u%04x", text[i]);
      else
        g_string_append_c (json, text[i]);
    }
}

static void
append_string (GString *json, const char *text, gsize length)
{
  g_string_append_c (json, '"');
  if (needs_escapes (text, length))
    append_escaped (json, text, length);
  else
    append (json, text, length);
  g_string_append_c (json, '"');
}

static void
append_key (GString *json, const char *key)
{
  g_string_append_c (json, json->len == 0 ? '{' : ',');
  append_string (json, key, strlen (key));
  g_string_append_c (json, ':');
}

void
ls_arguments_add_text (LsArguments *self, const char *key, const char *text, gssize length)
{
  append_key (self, key);
  append_string (self, text, length < 0 ? strlen (text) : (gsize) length);
}

/* Writes backwards from @end, and returns the first digit. */
static inline char *
write_digits (char *end, guint64 number, guint base)
{
  do
    *--end = "0123456789abcdef"[number % base];
  while ((number /= base) > 0);
  return end;
}

void
ls_arguments_add_integer (LsArguments *self, const char *key, gint64 number)
{
  char word[G_ASCII_DTOSTR_BUF_SIZE];
  char *end = word + sizeof word;
  char *start = write_digits (end, number < 0 ? 0 - (guint64) number : (guint64) number, 10);

  if (number < 0)
    *--start = '-';
  append_key (self, key);
  append (self, start, (gsize) (end - start));
}

void
ls_arguments_add_hex (LsArguments *self, const char *key, guint64 number)
{
  char word[G_ASCII_DTOSTR_BUF_SIZE];
  char *end = word + sizeof word;
  char *start = write_digits (end, number, 16);

  *--start = 'x';
  *--start = '0';
  ls_arguments_add_text (self, key, start, end - start);
}

void
ls_arguments_add_double (LsArguments *self, const char *key, double number)
{
  char word[G_ASCII_DTOSTR_BUF_SIZE];

  append_key (self, key);
  g_string_append (self, g_ascii_formatd (word, sizeof word, "%.15g", number));
}

void
ls_arguments_add_all (LsArguments *self, const LsArguments *other)
{
  if (other->len == 0)
    return;
  g_string_append_c (self, self->len == 0 ? '{' : ',');
  append (self, other->str + 1, other->len - 1);
}

void
ls_arguments_add_object (LsArguments *self, const char *key, const LsArguments *other)
{
  if (other->len == 0)
    return;
  append_key (self, key);
  append (self, other->str, other->len);
  g_string_append_c (self, '}');
}

guint32
ls_arguments_store (LsArguments *self, LsBuilder *builder)
{
  guint32 args = 0;

  if (self->len >= LS_ARGS_MAX_BYTES)
    ls_builder_add_problem (builder, &(LsProblem){ LS_PROBLEM_UNREAD_PART, 1, LS_NO_OFFSET });
  else if (self->len > 0)
    {
      g_string_append_c (self, '}');
      args = ls_builder_add_args (builder, self->str, self->len);
    }
  g_string_truncate (self, 0);
  return args;
}
