#include "model/export/chrome/strict-json.h"

#include "model/base/json-scan.h"
#include "model/export/json-writer.h"

#define DIGITS "0123456789"
#define MAX_EXPONENT_DIGITS 2

static gboolean
is_strict_word (const LsJsonValue *word)
{
  const char *at = word->text + (*word->text == '-');
  gsize n_digits = strspn (at, DIGITS);

  if (n_digits == 0 || (*at == '0' && n_digits > 1))
    return LS_JSON_EQUALS (word, "true") || LS_JSON_EQUALS (word, "false")
           || LS_JSON_EQUALS (word, "null");
  at += n_digits;
  if (*at == '.' && g_ascii_isdigit (at[1]))
    at += 1 + strspn (at + 1, DIGITS);
  if (*at == 'e' || *at == 'E')
    {
      at += 1 + (at[1] == '+' || at[1] == '-');
      n_digits = strspn (at, DIGITS);
      /* A longer one may be past what a double holds. */
      if (n_digits == 0 || n_digits > MAX_EXPONENT_DIGITS)
        return FALSE;
      at += n_digits;
    }
  return at == word->text + word->length;
}

static gboolean
is_plain (const LsJsonValue *string)
{
  for (guint32 i = 0; i < string->length; i++)
    if (!g_ascii_isprint (string->text[i]))
      return FALSE;
  return string->type == LS_JSON_STRING;
}

static void
append_scalar (GString *out, const LsJsonValue *value)
{
  g_autofree char *text = NULL;

  if (value->type == LS_JSON_WORD && is_strict_word (value))
    g_string_append_len (out, value->text, value->length);
  else if (is_plain (value))
    g_string_append_len (out, value->text - 1, (gssize) value->length + 2);
  else
    ls_json_append_string (out, text = ls_json_dup_text (value));
}

void
ls_json_append_strict_members (GString *out, const char *json)
{
  LsJsonScanner scanner = { json, json + strlen (json) };
  LsJsonValue value;

  if (ls_json_peek (&scanner) != '{' || !ls_json_scan_value (&scanner, &value))
    return;
  /* The structure is sound, so tokens will do. Commas are made anew. */
  scanner = (LsJsonScanner){ value.text + 1, value.text + value.length - 1 };
  for (char next; (next = ls_json_peek (&scanner)) != '\0' && scanner.at < scanner.end;)
    {
      if (strchr (",:]}", next) == NULL && strchr (":[{", out->str[out->len - 1]) == NULL)
        g_string_append_c (out, ',');
      if (strchr (",:[]{}", next) != NULL)
        {
          if (*scanner.at++ != ',')
            g_string_append_c (out, next);
        }
      else if (ls_json_scan_value (&scanner, &value))
        append_scalar (out, &value);
      else
        return;
    }
}
