/* The code of digest.h, which is compiled once for each kind of processor. Whoever includes it
 * first defines find_string_stop() and find_non_digits(), which has a bit for each of the next 32
 * bytes that is no digit, as far as the second such byte at least. */
#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "model/base/range.h"
#include "model/import/chrome/digest.h"
#include "model/import/chrome/labels.h"
#include "model/import/chrome/phases.h"

#define DECIMALS 3
#define WORD_DIGITS 8
#define WORD_DIGITS_SCALE 100000000

#define HASHED_BYTES 32

/* A member that is mostly as in the slice before. A comparison that the processor can predict lets
 * it run ahead, which a search for the member's end does not. */
typedef struct
{
  guint64 word; /* its text and the byte after it */
  guint64 mask; /* 0 if that is more than a word */
  gsize length;
  guint64 hash;
} Repeated;

typedef struct
{
  Repeated pid;
  Repeated tid;
  guint32 time_shape; /* which of its bytes, and the one after it, are no digits; 0 for none */
  guint n_whole;
  guint n_decimals;
} Habits;

/* The members of a slice. */
typedef struct
{
  LsJsonValue name;
  LsJsonValue category;
  guint64 pid_hash;
  guint64 tid_hash;
  gint64 time_ns; /* these two are negative while they are missing */
  gint64 duration_ns;
  char phase;
} Slice;

static inline guint64
load_word (const char *at)
{
  guint64 word;

  memcpy (&word, at, sizeof word);
  return GUINT64_FROM_LE (word);
}

/* Short text is padded to one length, as a branch on its own would be mispredicted. */
static inline guint64
hash_text (const LsJsonValue *value)
{
  static const guint8 masks[2 * HASHED_BYTES] = { [0 ... HASHED_BYTES - 1] = 0xff };
  guint64 words[HASHED_BYTES / sizeof (guint64)];

  if (value->length > HASHED_BYTES)
    return XXH3_64bits (value->text, value->length);
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    words[i] =
        load_word (value->text + i * sizeof *words)
        & load_word ((const char *) masks + HASHED_BYTES - value->length + i * sizeof *words);
  return XXH3_64bits (words, sizeof words);
}

static inline guint64
join_hashes (guint64 one, guint64 other)
{
  return (one + other * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15)) | 1;
}

static inline void
skip_space (LsJsonScanner *scanner)
{
  if (G_UNLIKELY ((guchar) *scanner->at <= ' '))
    ls_json_peek (scanner);
}

/* Of @count digits, at most eight. */
static inline guint64
read_digits (const char *at, guint count)
{
  /* In two shifts, since one of 64 bits is undefined. */
  guint64 word = (load_word (at) & 0x0f0f0f0f0f0f0f0f)
                 << (4 * (WORD_DIGITS - count)) << (4 * (WORD_DIGITS - count));

  word = (word * (10 * 256 + 1)) >> 8;
  word = ((word & 0x00ff00ff00ff00ff) * (100 * 65536 + 1)) >> 16;
  return ((word & 0x0000ffff0000ffff) * (10000 * G_GUINT64_CONSTANT (4294967296) + 1)) >> 32;
}

/* Plain microseconds that are whole nanoseconds; negative for any other number. */
static inline gint64
read_time (const char *at, guint n_whole, guint n_decimals)
{
  static const guint16 scales[DECIMALS + 1] = { 1000, 100, 10, 1 };
  guint64 value;

  if (n_whole == 0 || n_whole > 2 * WORD_DIGITS || n_decimals > DECIMALS)
    return -1;
  value = n_whole > WORD_DIGITS ? read_digits (at, n_whole - WORD_DIGITS) * WORD_DIGITS_SCALE
                                      + read_digits (at + n_whole - WORD_DIGITS, WORD_DIGITS)
                                : read_digits (at, n_whole);
  value = value * scales[0] + read_digits (at + n_whole + 1, n_decimals) * scales[n_decimals];
  return value <= LS_TIME_MAX ? (gint64) value : -1;
}

static inline gint64
take_time (LsJsonScanner *scanner, guint *n_whole, guint *n_decimals)
{
  const char *at = scanner->at;
  guint64 others = find_non_digits (at) | ~(guint64) G_MAXUINT32;

  *n_whole = (guint) __builtin_ctzll (others);
  *n_decimals = at[*n_whole] == '.' ? (guint) __builtin_ctzll (others >> (*n_whole + 1)) : 0;
  scanner->at += *n_whole + *n_decimals + (*n_decimals > 0);
  return read_time (at, *n_whole, *n_decimals);
}

/* Start times nearly always have the digits of the one before. */
static inline gint64
take_start_time (LsJsonScanner *scanner, Habits *habits)
{
  const char *at = scanner->at;
  guint length = habits->n_whole + habits->n_decimals + (habits->n_decimals > 0);
  gint64 time_ns;

  if (habits->time_shape != 0 && (find_non_digits (at) & ((2U << length) - 1)) == habits->time_shape
      && (habits->n_decimals == 0 ? at[length] != '.' : at[habits->n_whole] == '.'))
    {
      scanner->at += length;
      return read_time (at, habits->n_whole, habits->n_decimals);
    }
  time_ns = take_time (scanner, &habits->n_whole, &habits->n_decimals);
  habits->time_shape = time_ns >= 0 ? 1U << habits->n_whole | 1U << (scanner->at - at) : 0;
  return time_ns;
}

static inline gboolean
take_value (LsJsonScanner *scanner, LsJsonValue *value)
{
  const char *at = scanner->at;
  const char *end = *at == '"'
                        ? find_string_stop (at + 1)
                        : at + __builtin_ctzll (find_non_digits (at) | ~(guint64) G_MAXUINT32);

  if (*at == '"' && *end == '"')
    {
      *value = (LsJsonValue){ at + 1, (guint32) (end - at - 1), LS_JSON_STRING };
      scanner->at = end + 1;
    }
  else if (*at != '"' && end > at && !ls_json_is_word_byte[(guchar) *end])
    {
      *value = (LsJsonValue){ at, (guint32) (end - at), LS_JSON_WORD };
      scanner->at = end;
    }
  else
    {
      LsJsonScanner copy = *scanner; /* so that the caller's can stay in registers */
      LsJsonValue scanned;

      if (!ls_json_scan_value (&copy, &scanned))
        return FALSE;
      *value = scanned;
      scanner->at = copy.at;
    }
  return TRUE;
}

static inline gboolean
take_id (LsJsonScanner *scanner, Repeated *last, guint64 *hash)
{
  const char *at = scanner->at;
  LsJsonValue value;

  if (last->mask != 0 && (load_word (at) & last->mask) == last->word)
    scanner->at += last->length;
  else if (take_value (scanner, &value))
    {
      last->length = (gsize) (scanner->at - at);
      last->mask = last->length < sizeof last->word
                       ? G_MAXUINT64 >> (8 * (sizeof last->word - 1 - last->length))
                       : 0;
      last->word = load_word (at) & last->mask;
      last->hash = hash_text (&value);
    }
  else
    return FALSE;
  *hash = last->hash;
  return TRUE;
}

static inline gboolean
take_key (LsJsonScanner *scanner, const char *text, gsize length)
{
  if (memcmp (scanner->at, text, length) != 0)
    return FALSE;
  scanner->at += length;
  skip_space (scanner);
  return TRUE;
}

#define TAKE(literal) take_key (scanner, "\"" literal "\":", sizeof (literal) + 2)

static inline gboolean
take_args (LsJsonScanner *scanner, const char *start, LsChromeDigest *digest)
{
  const char *first = scanner->at++;
  gboolean is_first = TRUE;
  LsJsonValue key;
  LsJsonValue value;
  LsJsonNext next;

  for (; (next = ls_json_next_item (scanner, '}', is_first)) == LS_JSON_NEXT_FOUND;
       is_first = FALSE)
    {
      if (*scanner->at != '"' || !take_value (scanner, &key) || *scanner->at++ != ':')
        return FALSE;
      skip_space (scanner);
      if (!take_value (scanner, &value))
        return FALSE;
      if (ls_chrome_is_correlation (&key, &value))
        digest->correlation =
            ls_chrome_hash_correlation (&(LsJsonValue){ value.text, value.length, value.type });
    }
  if (!is_first)
    {
      digest->args_at = (guint32) (first - start);
      digest->args_length = (guint32) (scanner->at - first);
      digest->args_hash = ls_args_hash (first, digest->args_length);
    }
  return next == LS_JSON_NEXT_CLOSED;
}

/* FALSE for one that a plain slice does not have. */
static inline gboolean
take_member (LsJsonScanner *scanner, Slice *slice, Habits *habits, const char *start,
             LsChromeDigest *digest)
{
  LsJsonValue unused;
  guint counts[2];

  if (TAKE ("ph"))
    {
      slice->phase = scanner->at[1];
      scanner->at += 3;
      return scanner->at[-3] == '"' && scanner->at[-1] == '"'
             && ((slice->phase == 'X') | (slice->phase == 'B') | (slice->phase == 'E'));
    }
  if (TAKE ("name"))
    return take_value (scanner, &slice->name);
  if (TAKE ("cat"))
    return take_value (scanner, &slice->category);
  if (TAKE ("pid"))
    return take_id (scanner, &habits->pid, &slice->pid_hash);
  if (TAKE ("tid"))
    return take_id (scanner, &habits->tid, &slice->tid_hash);
  if (TAKE ("ts"))
    return (slice->time_ns = take_start_time (scanner, habits)) >= 0;
  if (TAKE ("dur"))
    return (slice->duration_ns = take_time (scanner, &counts[0], &counts[1])) >= 0;
  if (TAKE ("args"))
    return *scanner->at == '{' && take_args (scanner, start, digest);
  return (TAKE ("tts") || TAKE ("tdur") || TAKE ("ticount") || TAKE ("tidelta"))
         && take_value (scanner, &unused);
}

/* FALSE for any other event, and then @scanner is left anywhere. */
static inline gboolean
digest_slice (LsJsonScanner *scanner, Habits *habits, const char *start, LsChromeDigest *digest)
{
  Slice slice = { { start, 0, LS_JSON_ABSENT }, { start, 0, LS_JSON_ABSENT }, 0, 0, -1, -1, 0 };

  digest->correlation = digest->args_hash.low = digest->args_length = 0;
  do
    {
      scanner->at++;
      skip_space (scanner);
      if (!take_member (scanner, &slice, habits, start, digest))
        return FALSE;
      skip_space (scanner);
    }
  while (*scanner->at == ',');
  if (*scanner->at++ != '}' || slice.phase == 0 || slice.time_ns < 0
      || ((slice.phase == 'X') & (slice.duration_ns < 0))
      || slice.duration_ns > LS_TIME_MAX - slice.time_ns
      || ls_chrome_label_may_have_hint (&slice.name, &slice.category))
    return FALSE;
  digest->start_ns = slice.time_ns;
  digest->end_ns = slice.time_ns + slice.duration_ns;
  digest->label_key = join_hashes (hash_text (&slice.name), hash_text (&slice.category));
  digest->thread_key = join_hashes (slice.pid_hash, slice.tid_hash);
  digest->phase = slice.phase;
  digest->has_category = slice.category.length > 0;
  return TRUE;
}

static inline LsChromeDigest *
make_room (LsChromeStretch *self)
{
  if (self->n_digests == self->capacity)
    {
      self->capacity = MAX (2 * self->capacity, 64);
      self->digests = g_renew (LsChromeDigest, self->digests, self->capacity);
    }
  return &self->digests[self->n_digests];
}

/* Returns where the event ends, or NULL if it is none. */
G_NO_INLINE static const char *
scan_other (LsChromeStretch *self, const char *at)
{
  LsJsonScanner scanner = { at, self->text_end };
  LsChromeEvent event;

  if (!ls_chrome_event_scan (&scanner, &event))
    return NULL;
  g_array_append_val (self->others, event);
  return scanner.at;
}

__attribute__ ((flatten)) static void
digest_stretch (LsChromeStretch *self)
{
  LsJsonScanner scanner = { self->start, self->text_end };

  Habits habits = { 0 };

  self->n_digests = 0;
  g_array_set_size (self->others, 0);
  for (;; self->n_digests++)
    {
      LsChromeDigest *digest = make_room (self);

      while (ls_json_peek (&scanner) == ',')
        scanner.at++;
      self->stop = scanner.at;
      if (scanner.at >= self->end || *scanner.at != '{')
        return;
      digest->at = (guint32) (scanner.at - self->start);
      if (!digest_slice (&scanner, &habits, self->start, digest))
        {
          digest->phase = 0;
          scanner.at = scan_other (self, self->stop);
        }
      if (scanner.at == NULL || scanner.at > self->end)
        return;
    }
}
