/* A JSON scanner that works in place, without allocating. It is written by hand because a tree
 * parser needs 15 times a trace's size in memory, and because real traces bend the grammar: raw
 * control bytes in strings, `nan` and `Infinity`, a comma before a closing bracket.
 *
 * The text must be followed by LS_JSON_PADDING zero bytes. A scan that fails leaves @at where it
 * stopped, which is @end if the text merely ran out. */
#pragma once

#include <glib.h>
#include <string.h>

#define LS_JSON_PADDING 16
#define LS_JSON_MAX_DEPTH 1000

typedef struct
{
  const char *at;
  const char *end;
} LsJsonScanner;

typedef enum
{
  LS_JSON_ABSENT,
  LS_JSON_WORD, /* a number, true, false, null, nan, ... */
  LS_JSON_STRING,
  LS_JSON_ESCAPED_STRING,
  LS_JSON_OBJECT,
  LS_JSON_ARRAY,
} LsJsonType;

/* Points into the scanned text: a string without its quotes, anything else whole. */
typedef struct
{
  const char *text;
  guint32 length;
  LsJsonType type;
} LsJsonValue;

typedef enum
{
  LS_JSON_NEXT_FAILED,
  LS_JSON_NEXT_FOUND,
  LS_JSON_NEXT_CLOSED,
} LsJsonNext;

/* Compares with a string literal. */
#define LS_JSON_EQUALS(value, literal)                                                             \
  ((value)->length == sizeof (literal) - 1                                                         \
   && memcmp ((value)->text, literal, sizeof (literal) - 1) == 0)

/* Skips white space and returns the next byte without consuming it. */
static inline char
ls_json_peek (LsJsonScanner *self)
{
  while (*self->at <= ' '
         && (*self->at == ' ' || *self->at == '\n' || *self->at == '\t' || *self->at == '\r'))
    self->at++;
  return *self->at;
}

/* The first quote, backslash or zero byte from @at on, found eight bytes at a time. */
static inline const char *
ls_json_find_string_stop (const char *at)
{
  const guint64 ones = G_GUINT64_CONSTANT (0x0101010101010101);

  for (;; at += sizeof (guint64))
    {
      guint64 word;
      guint64 quotes;
      guint64 backslashes;
      guint64 stops;

      memcpy (&word, at, sizeof word);
      word = GUINT64_FROM_LE (word);
      quotes = word ^ (ones * '"');
      backslashes = word ^ (ones * '\\');
      /* Subtracting one turns on the top bit of a zero byte; the lowest such bit is exact. */
      stops = ((quotes - ones) | (backslashes - ones) | (word - ones)) & ~word & (ones << 7);
      if (stops != 0)
        return at + __builtin_ctzll (stops) / 8;
    }
}

/* @at must be on the opening quote. */
static inline gboolean
ls_json_scan_string (LsJsonScanner *self, LsJsonValue *value)
{
  const char *first = self->at + 1;
  const char *at = ls_json_find_string_stop (first);
  LsJsonType type = LS_JSON_STRING;

  for (; *at == '\\' && at[1] != '\0'; at = ls_json_find_string_stop (at + 2))
    type = LS_JSON_ESCAPED_STRING;
  if (*at != '"')
    {
      self->at = at + (*at == '\\');
      return FALSE;
    }
  *value = (LsJsonValue){ first, (guint32) (at - first), type };
  self->at = at + 1;
  return TRUE;
}

extern const gboolean ls_json_is_word_byte[256];

static inline gboolean
ls_json_scan_word (LsJsonScanner *self, LsJsonValue *value)
{
  const char *at = self->at;

  while (ls_json_is_word_byte[(guchar) *at])
    at++;
  *value = (LsJsonValue){ self->at, (guint32) (at - self->at), LS_JSON_WORD };
  self->at = at;
  return value->length > 0;
}

/* Passes over an object or array, checking its structure. @at must be on the opening bracket. */
gboolean ls_json_scan_container (LsJsonScanner *self, LsJsonValue *value);

static inline gboolean
ls_json_scan_value (LsJsonScanner *self, LsJsonValue *value)
{
  char first = ls_json_peek (self);

  if (first == '"')
    return ls_json_scan_string (self, value);
  if (first == '{' || first == '[')
    {
      /* Handing over a copy lets the caller's scanner stay in registers. */
      LsJsonScanner copy = *self;
      gboolean is_whole = ls_json_scan_container (&copy, value);

      self->at = copy.at;
      return is_whole;
    }
  return ls_json_scan_word (self, value);
}

/* Inside a container, before its first item or after any: moves to the next item or past @closer.
 */
static inline LsJsonNext
ls_json_next_item (LsJsonScanner *self, char closer, gboolean is_first)
{
  char next = ls_json_peek (self);

  if (next == ',' && !is_first)
    {
      self->at++;
      next = ls_json_peek (self);
    }
  else if (next != closer && !is_first)
    return LS_JSON_NEXT_FAILED;
  if (next != closer)
    return LS_JSON_NEXT_FOUND;
  self->at++;
  return LS_JSON_NEXT_CLOSED;
}

/* The same inside an object; also reads the key and its colon. */
static inline LsJsonNext
ls_json_next_member (LsJsonScanner *self, gboolean is_first, LsJsonValue *key)
{
  LsJsonNext next = ls_json_next_item (self, '}', is_first);

  if (next != LS_JSON_NEXT_FOUND)
    return next;
  if (*self->at != '"' || !ls_json_scan_string (self, key) || ls_json_peek (self) != ':')
    return LS_JSON_NEXT_FAILED;
  self->at++;
  return LS_JSON_NEXT_FOUND;
}

/* Walks the items of a container that has been scanned. */
typedef struct
{
  LsJsonScanner scanner;
  LsJsonType type;
  gboolean is_first;
  LsJsonValue key; /* of an object's member */
  LsJsonValue value;
} LsJsonIter;

/* Any value that is not a container has no items. */
LsJsonIter ls_json_iterate (const LsJsonValue *container);
gboolean ls_json_iter_next (LsJsonIter *self);
/* The member named @key, or a value of type LS_JSON_ABSENT. */
LsJsonValue ls_json_lookup (const LsJsonValue *object, const char *key);

/* Replaces @out with the value's text, escapes resolved. It may be invalid UTF-8. */
void ls_json_decode (const LsJsonValue *value, GString *out);
/* The same as valid UTF-8; NULL for an absent value. */
char *ls_json_dup_text (const LsJsonValue *value);
