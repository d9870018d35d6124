/* Rewrites only the strings that change, and copies everything between them as it is. It goes by
 * tokens and keeps its own stack, so the cost is linear however deep the nesting. */
#include "model/base/json-scan.h"
#include "model/export/json-writer.h"
#include "model/privacy/anonymizer-private.h"

typedef struct
{
  LsAnonymizer *anonymizer;
  GString *out;     /* NULL while only learning */
  const char *done; /* how far the input has been copied */
  GString *key;
  GString *text;
  GString *cleaned;
} Cleaning;

static void
clean_token (Cleaning *self, const LsJsonValue *token, LsKeyRole role, const GString *text)
{
  gsize quote_bytes = token->type != LS_JSON_WORD;

  g_string_truncate (self->cleaned, 0);
  if (!ls_anonymizer_clean (self->anonymizer, self->key->str, role, text->str, text->len,
                            self->out ? self->cleaned : NULL))
    return;
  g_string_append_len (self->out, self->done, token->text - quote_bytes - self->done);
  ls_json_append_string (self->out, self->cleaned->str);
  self->done = token->text + token->length + quote_bytes;
}

/* Zero bytes part the variables of a block, and would hide the rest of it. */
static void
decode (const LsJsonValue *token, GString *text)
{
  ls_json_decode (token, text);
  for (gsize i = 0; token->type == LS_JSON_ESCAPED_STRING && i < text->len; i++)
    if (text->str[i] == '\0')
      text->str[i] = '\n';
}

static LsKeyRole
take_key (Cleaning *self, const LsJsonValue *token, LsKeyRole outer)
{
  LsKeyRole role;

  decode (token, self->key);
  clean_token (self, token, LS_KEY_PLAIN, self->key);
  role = ls_anonymizer_get_role (self->anonymizer, self->key->str);
  if (role == LS_KEY_USER || role == LS_KEY_HOST)
    return role;
  if (outer == LS_KEY_ENVIRONMENT || outer == LS_KEY_VARIABLE)
    return LS_KEY_VARIABLE;
  /* As in "host": {"name": "devbox"}. */
  return (outer == LS_KEY_USER || outer == LS_KEY_HOST) && LS_JSON_EQUALS (token, "name") ? outer
                                                                                          : role;
}

/* @json has been checked to be one container. */
static void
clean_tokens (Cleaning *self, LsJsonScanner *scanner, LsKeyRole role)
{
  guint8 roles[LS_JSON_MAX_DEPTH + 1] = { LS_KEY_PLAIN };
  guint depth = 0;

  for (char next; (next = ls_json_peek (scanner)) != '\0';)
    {
      LsJsonValue token;

      if ((next == '{' || next == '[') && depth < LS_JSON_MAX_DEPTH)
        roles[++depth] = (guint8) role;
      else if ((next == '}' || next == ']') && depth > 0)
        role = roles[--depth];
      if (strchr ("{}[],:", next) != NULL)
        scanner->at++;
      else if (!ls_json_scan_value (scanner, &token))
        return;
      else if (ls_json_peek (scanner) == ':')
        role = take_key (self, &token, roles[depth]);
      else if (token.type != LS_JSON_WORD || role == LS_KEY_VARIABLE)
        {
          decode (&token, self->text);
          clean_token (self, &token, role, self->text);
        }
    }
}

gboolean
ls_anonymizer_clean_json (LsAnonymizer *self, LsKeyRole role, const char *json, gsize length,
                          GString *out)
{
  LsJsonScanner scanner = { json, json + length };
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) cleaned = g_string_new (NULL);
  Cleaning cleaning = { self, out, json, key, text, cleaned };
  LsJsonValue whole;

  if (!ls_json_scan_value (&scanner, &whole) || whole.type < LS_JSON_OBJECT
      || ls_json_peek (&scanner) != '\0')
    return ls_anonymizer_clean (self, NULL, role, json, length, out);
  scanner.at = json;
  clean_tokens (&cleaning, &scanner, role);
  if (out != NULL && cleaning.done > json)
    g_string_append_len (out, cleaning.done, json + length - cleaning.done);
  return cleaning.done > json;
}
