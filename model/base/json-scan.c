#include "model/base/json-scan.h"

#define REPLACEMENT_CHARACTER 0xfffd
#define UNICODE_ESCAPE_LENGTH 6

const gboolean ls_json_is_word_byte[256] = {
  ['0' ... '9'] = TRUE, ['a' ... 'z'] = TRUE, ['A' ... 'Z'] = TRUE,
  ['.'] = TRUE,         ['-'] = TRUE,         ['+'] = TRUE,
};

static inline LsJsonNext
next_in (LsJsonScanner *self, char opener, gboolean is_first, LsJsonValue *key)
{
  return opener == '{' ? ls_json_next_member (self, is_first, key)
                       : ls_json_next_item (self, ']', is_first);
}

gboolean
ls_json_scan_container (LsJsonScanner *self, LsJsonValue *value)
{
  const char *first = self->at;
  char openers[LS_JSON_MAX_DEPTH];
  gsize depth = 1;
  gboolean is_first = TRUE;

  openers[0] = *self->at++;
  while (depth > 0)
    {
      LsJsonValue item;
      LsJsonNext next = next_in (self, openers[depth - 1], is_first, &item);
      char byte;

      is_first = FALSE;
      if (next == LS_JSON_NEXT_FAILED)
        return FALSE;
      if (next == LS_JSON_NEXT_CLOSED)
        {
          depth--;
          continue;
        }
      byte = ls_json_peek (self);
      if ((byte == '{' || byte == '[') && depth < LS_JSON_MAX_DEPTH)
        {
          openers[depth++] = *self->at++;
          is_first = TRUE;
        }
      else if (!(byte == '"' ? ls_json_scan_string (self, &item) : ls_json_scan_word (self, &item)))
        return FALSE;
    }
  *value = (LsJsonValue){ first, (guint32) (self->at - first),
                          *first == '{' ? LS_JSON_OBJECT : LS_JSON_ARRAY };
  return TRUE;
}

LsJsonIter
ls_json_iterate (const LsJsonValue *container)
{
  if (container->type != LS_JSON_OBJECT && container->type != LS_JSON_ARRAY)
    return (LsJsonIter){ .type = LS_JSON_ABSENT };
  return (LsJsonIter){
    .scanner = { container->text + 1, container->text + container->length },
    .type = container->type,
    .is_first = TRUE,
  };
}

gboolean
ls_json_iter_next (LsJsonIter *self)
{
  char opener = self->type == LS_JSON_OBJECT ? '{' : '[';

  if (self->type == LS_JSON_ABSENT
      || next_in (&self->scanner, opener, self->is_first, &self->key) != LS_JSON_NEXT_FOUND)
    return FALSE;
  self->is_first = FALSE;
  return ls_json_scan_value (&self->scanner, &self->value);
}

LsJsonValue
ls_json_lookup (const LsJsonValue *object, const char *key)
{
  LsJsonIter iter = ls_json_iterate (object);
  gsize length = strlen (key);

  while (object->type == LS_JSON_OBJECT && ls_json_iter_next (&iter))
    if (iter.key.length == length && memcmp (iter.key.text, key, length) == 0)
      return iter.value;
  return (LsJsonValue){ .text = "" };
}

/* The code unit of a "\uXXXX" at @at, or -1. */
static int
read_code_unit (const char *at, const char *end)
{
  int unit = 0;

  if (end - at < UNICODE_ESCAPE_LENGTH || at[0] != '\\' || at[1] != 'u')
    return -1;
  for (int i = 2; i < UNICODE_ESCAPE_LENGTH; i++)
    {
      if (!g_ascii_isxdigit (at[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (at[i]);
    }
  return unit;
}

static const char *
decode_unicode (const char *at, const char *end, GString *out)
{
  int unit = read_code_unit (at, end);
  int low = read_code_unit (at + UNICODE_ESCAPE_LENGTH, end);
  gboolean is_pair = unit >= 0xd800 && unit < 0xdc00 && low >= 0xdc00 && low < 0xe000;
  gunichar character =
      (gunichar) (is_pair ? 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00) : unit);

  g_string_append_unichar (out, g_unichar_validate (character) ? character : REPLACEMENT_CHARACTER);
  return at + (is_pair ? 2 * UNICODE_ESCAPE_LENGTH : UNICODE_ESCAPE_LENGTH);
}

static const char *
decode_escape (const char *at, const char *end, GString *out)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = strchr (letters, at[1]);

  if (read_code_unit (at, end) >= 0)
    return decode_unicode (at, end, out);
  /* An unknown escape is most likely a Windows path that its producer did not escape. */
  if (letter == NULL)
    g_string_append_len (out, at, 2);
  else
    g_string_append_c (out, meanings[letter - letters]);
  return at + 2;
}

void
ls_json_decode (const LsJsonValue *value, GString *out)
{
  const char *at = value->text ? value->text : "";
  const char *end = at + value->length;

  g_string_truncate (out, 0);
  while (at < end)
    {
      const char *escape =
          value->type == LS_JSON_ESCAPED_STRING ? memchr (at, '\\', (gsize) (end - at)) : NULL;

      g_string_append_len (out, at, (escape ? escape : end) - at);
      at = escape ? decode_escape (escape, end, out) : end;
    }
}

char *
ls_json_dup_text (const LsJsonValue *value)
{
  g_autoptr (GString) text = NULL;

  if (value->type == LS_JSON_ABSENT)
    return NULL;
  text = g_string_new (NULL);
  ls_json_decode (value, text);
  return g_utf8_make_valid (text->str, (gssize) text->len);
}
