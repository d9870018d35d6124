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

static void
append_string (GString *json, const char *text, gsize length)
{
  g_string_append_c (json, '"');
  for (gsize i = 0; i < length; i++)
    {
      if (text[i] == '"' || text[i] == '\\')
        g_string_append_c (json, '\\');
      if ((guchar) text[i] < ' ')
        g_string_append_printf (json, "\\u%04x", text[i]);
      else
        g_string_append_c (json, text[i]);
    }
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

static void
add_word (LsArguments *self, const char *key, const char *word)
{
  append_key (self, key);
  g_string_append (self, word);
}

void
ls_arguments_add_integer (LsArguments *self, const char *key, gint64 number)
{
  char word[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (word, sizeof word, "%" G_GINT64_FORMAT, number);
  add_word (self, key, word);
}

void
ls_arguments_add_hex (LsArguments *self, const char *key, guint64 number)
{
  char word[G_ASCII_DTOSTR_BUF_SIZE];

  g_snprintf (word, sizeof word, "\"0x%" G_GINT64_MODIFIER "x\"", number);
  add_word (self, key, word);
}

void
ls_arguments_add_double (LsArguments *self, const char *key, double number)
{
  char word[G_ASCII_DTOSTR_BUF_SIZE];

  add_word (self, key, g_ascii_formatd (word, sizeof word, "%.15g", number));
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
