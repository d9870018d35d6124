#include "model/import/perf-script/syntax.h"

#include <string.h>

#include "model/base/decimal.h"

/* The fields up to the event, with a thread name of many words. */
#define MAX_WORDS 20
#define MAX_KERNEL_NAME_BYTES 16
/* Android's simpleperf prints the same layout with longer names than the kernel's. */
#define MAX_NAME_BYTES 128
#define MAX_CPU 65535
#define NANOSECONDS_SCALE 9
/* Columns with the space before them. */
#define PERIOD_COLUMNS 11
#define ADDRESS_COLUMNS 17
#define MAX_ADDRESS_DIGITS 16

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"
#define MISC_LETTERS "KUHGgMESp"

typedef struct
{
  const char *start;
  gsize length;  /* 0 at the end of the line */
  gsize columns; /* with the space before it */
} Word;

static const char *
get_end (Word word)
{
  return word.start + word.length;
}

static Word
read_word (const char *at)
{
  gsize indent = strspn (at, " \t");
  gsize length = strcspn (at + indent, " \t");

  return (Word){ at + indent, length, indent + length };
}

static LsPerfText
trim (const char *start, const char *end)
{
  while (start < end && g_ascii_isspace (*start))
    start++;
  while (start < end && g_ascii_isspace (end[-1]))
    end--;
  return (LsPerfText){ start, (gsize) (end - start) };
}

static gboolean
consists_of (Word word, const char *characters)
{
  return word.length > 0 && strspn (word.start, characters) == word.length;
}

static gboolean
is_hex (Word word)
{
  return word.length <= MAX_ADDRESS_DIGITS && consists_of (word, HEX_DIGITS);
}

static gboolean
is_address (Word word)
{
  return word.columns >= ADDRESS_COLUMNS && is_hex (word);
}

static gboolean
is_record (Word word)
{
  return g_str_has_prefix (word.start, LS_PERF_RECORD_PREFIX);
}

static gboolean
is_event (Word word)
{
  return word.length > 1 && (get_end (word)[-1] == ':' || is_record (word));
}

static gboolean
is_time (Word word)
{
  gsize whole = strspn (word.start, DIGITS);

  return whole > 0 && word.start[whole] == '.' && word.length > whole + 2
         && whole + strspn (word.start + whole + 1, DIGITS) + 2 == word.length
         && get_end (word)[-1] == ':';
}

static gboolean
is_cpu (Word word)
{
  return word.length > 2 && *word.start == '[' && get_end (word)[-1] == ']'
         && strspn (word.start + 1, "-" DIGITS) == word.length - 2;
}

gboolean
ls_perf_take_id (const char **at, gint64 *id)
{
  const char *start = *at + strspn (*at, " ");
  char *end;
  gint64 number;

  if (!g_ascii_isdigit (start[*start == '-']))
    return FALSE;
  number = g_ascii_strtoll (start, &end, 10);
  if (number < LS_UNKNOWN_ID || number > G_MAXUINT32)
    return FALSE;
  *id = number == G_MAXUINT32 ? LS_UNKNOWN_ID : number;
  *at = end;
  return TRUE;
}

/* "TID" or "PID/TID". */
static gboolean
parse_ids (Word word, gint64 *pid, gint64 *tid)
{
  const char *at = word.start;
  gint64 first = LS_UNKNOWN_ID;
  gint64 last;

  if (!ls_perf_take_id (&at, &last))
    return FALSE;
  if (*at == '/')
    {
      at++;
      first = last;
      if (!ls_perf_take_id (&at, &last))
        return FALSE;
    }
  if (at != get_end (word))
    return FALSE;
  *pid = first;
  *tid = last;
  return TRUE;
}

static gboolean
is_place (Word word)
{
  gint64 id;

  return is_cpu (word) || parse_ids (word, &id, &id);
}

static gint64
parse_time (Word word)
{
  LsDecimal time_ns;

  if (!ls_decimal_parse (word.start, word.length - 1, NANOSECONDS_SCALE, &time_ns)
      || time_ns.whole > LS_TIME_MAX)
    return LS_NO_TIME;
  return time_ns.whole;
}

/* The index of the first word that is no part of the thread's description. */
static guint
find_anchor (const Word *words, guint n_words, LsPerfAnchor *anchor)
{
  *anchor = LS_PERF_ANCHOR_TIME;
  for (guint i = 0; i < n_words; i++)
    if (is_time (words[i]))
      return i;

  /* A thread may be called "tmux: server". */
  *anchor = LS_PERF_ANCHOR_EVENT;
  for (guint i = 0; i < n_words && !is_address (words[i]); i++)
    if (is_event (words[i]))
      {
        Word next = read_word (get_end (words[i]));

        if (is_record (words[i]) || (i > 0 && is_place (words[i - 1])) || next.length == 0
            || is_address (next))
          return i;
      }

  *anchor = LS_PERF_ANCHOR_NUMBER;
  for (guint i = 0; i < n_words; i++)
    if (is_address (words[i]))
      return i;
  if (n_words == 0 || !is_place (words[n_words - 1]))
    *anchor = LS_PERF_ANCHOR_NAME;
  return n_words;
}

/* Reads the first @n words from right to left; what remains is the thread's name. */
static void
parse_thread (const Word *words, guint n, LsPerfHeading *heading)
{
  if (heading->anchor != LS_PERF_ANCHOR_TIME && n > 0 && consists_of (words[n - 1], DIGITS)
      && words[n - 1].columns + (n == 1) >= PERIOD_COLUMNS)
    heading->period = g_ascii_strtoull (words[--n].start, NULL, 10);
  if (n > 2 && consists_of (words[n - 2], DIGITS "-") && consists_of (words[n - 1], DIGITS ":.")
      && memchr (words[n - 1].start, ':', words[n - 1].length) != NULL)
    n -= 2;
  if (n > 1 && consists_of (words[n - 1], MISC_LETTERS) && is_place (words[n - 2]))
    n--;
  if (n > 0 && is_cpu (words[n - 1]))
    {
      gint64 cpu = g_ascii_strtoll (words[--n].start + 1, NULL, 10);

      heading->cpu = cpu >= 0 && cpu <= MAX_CPU ? cpu : LS_UNKNOWN_ID;
    }
  if (n > 0 && parse_ids (words[n - 1], &heading->pid, &heading->tid))
    n--;
  if (n > 0)
    heading->thread_name = trim (words[0].start, get_end (words[n - 1]));
}

/* A data address may come before the instruction's, and a branch's target after it. */
static void
parse_rest (const char *rest, LsPerfHeading *heading)
{
  const char *arrow = strstr (rest, " => ");
  const char *end = arrow ? arrow : rest + strlen (rest);
  const char *frame = end;
  Word first = read_word (rest);

  for (Word word = first; word.start < end; word = read_word (get_end (word)))
    if (is_address (word))
      frame = word.start;
  if (frame == end && is_hex (first) && first.start < end && end[-1] == ')')
    frame = first.start;
  heading->details = trim (rest, frame);
  heading->frame = trim (frame, end);
}

static void
parse_event (const char *at, LsPerfHeading *heading)
{
  Word word = read_word (at);

  if (heading->anchor == LS_PERF_ANCHOR_TIME && consists_of (word, DIGITS)
      && (!is_address (word) || is_event (read_word (get_end (word)))))
    {
      heading->period = g_ascii_strtoull (word.start, NULL, 10);
      at = get_end (word);
      word = read_word (at);
    }
  if (is_record (word))
    heading->record = word.start + strlen (LS_PERF_RECORD_PREFIX);
  else if (is_event (word))
    {
      heading->event = (LsPerfText){ word.start, word.length - 1 };
      parse_rest (get_end (word), heading);
    }
  else
    parse_rest (at, heading);
}

LsPerfHeading
ls_perf_parse_heading (const char *line)
{
  LsPerfHeading heading = {
    .thread_name = { line, 0 },
    .pid = LS_UNKNOWN_ID,
    .tid = LS_UNKNOWN_ID,
    .cpu = LS_UNKNOWN_ID,
    .period = 1,
    .event = { line, 0 },
    .details = { line, 0 },
    .frame = { line, 0 },
  };
  Word words[MAX_WORDS];
  guint n_words = 0;
  guint n_before;

  for (Word word = read_word (line); word.length > 0 && n_words < MAX_WORDS;
       word = read_word (get_end (word)))
    words[n_words++] = word;
  n_before = find_anchor (words, n_words, &heading.anchor);
  parse_thread (words, n_before, &heading);
  if (n_before < n_words && heading.anchor == LS_PERF_ANCHOR_TIME)
    {
      heading.time_ns = parse_time (words[n_before]);
      parse_event (get_end (words[n_before]), &heading);
    }
  else if (n_before < n_words)
    parse_event (get_end (words[n_before]) - words[n_before].columns, &heading);

  if (heading.thread_name.length > MAX_NAME_BYTES
      || (heading.anchor == LS_PERF_ANCHOR_NAME
          && (n_words == 0 || *line == ' ' || heading.thread_name.length > MAX_KERNEL_NAME_BYTES)))
    heading.anchor = LS_PERF_ANCHOR_NONE;
  return heading;
}

static gboolean
remove_suffix (LsPerfText *text, const char *suffix)
{
  gsize length = strlen (suffix);

  if (text->length < length || memcmp (text->start + text->length - length, suffix, length) != 0)
    return FALSE;
  text->length -= length;
  return TRUE;
}

static void
remove_offset (LsPerfText *text)
{
  LsPerfText shorter = *text;

  while (shorter.length > 0 && g_ascii_isxdigit (shorter.start[shorter.length - 1]))
    shorter.length--;
  if (remove_suffix (&shorter, "+0x"))
    *text = shorter;
}

/* The module with its brackets, in the text after an address. Symbols and paths hold brackets too,
 * so the last is matched; failing that, as when more fields follow, a path is looked for. */
static LsPerfText
find_module (const char *start, const char *end)
{
  gsize length = (gsize) (end - start);
  const char *opening;
  const char *closing;
  gssize depth = 0;

  for (const char *at = end - 1; at > start && end[-1] == ')'; at--)
    {
      depth += (*at == ')') - (*at == '(');
      if (depth == 0 && at[-1] == ' ')
        return (LsPerfText){ at, (gsize) (end - at) };
      if (depth == 0)
        break;
    }
  opening = memmem (start, length, " (/", strlen (" (/"));
  if (opening == NULL)
    opening = memmem (start, length, " ([", strlen (" (["));
  closing = opening ? memrchr (opening, ')', (gsize) (end - opening)) : NULL;
  return closing ? (LsPerfText){ opening + 1, (gsize) (closing - opening) }
                 : (LsPerfText){ end, 0 };
}

static LsPerfText
shorten_module (LsPerfText path)
{
  const char *slash;

  remove_offset (&path);
  remove_suffix (&path, " (deleted)");
  slash = *path.start == '[' ? NULL : memrchr (path.start, '/', path.length);
  return slash ? trim (slash + 1, path.start + path.length) : path;
}

gboolean
ls_perf_parse_frame (LsPerfText text, LsPerfFrame *frame)
{
  Word address = read_word (text.start);
  const char *end;
  LsPerfText module;

  text = trim (text.start, text.start + text.length);
  end = text.start + text.length;
  if (!is_hex (address) || get_end (address) > end)
    return FALSE;
  module = find_module (get_end (address), end);
  *frame = (LsPerfFrame){ .address = { address.start, address.length },
                          .symbol = trim (get_end (address), module.start),
                          .module = module,
                          .has_module = module.length > 0 };
  remove_offset (&frame->symbol);
  if (frame->has_module && !remove_suffix (&frame->module, "(inlined)"))
    frame->module = shorten_module ((LsPerfText){ module.start + 1, module.length - 2 });
  return TRUE;
}

gboolean
ls_perf_parse_source_line (LsPerfText text, LsPerfText *path, guint64 *number)
{
  const char *colon;
  const char *end;

  /* Registers are indented by one space, and pasted frames by more than two. */
  if (strspn (text.start, " ") != strlen ("  "))
    return FALSE;
  text = trim (text.start, text.start + text.length);
  remove_suffix (&text, " (inlined)");
  end = text.start + text.length;
  colon = memrchr (text.start, ':', text.length);
  *path = text;
  *number = 0;
  if (colon == NULL || colon + 1 == end || colon + 1 + strspn (colon + 1, DIGITS) != end)
    return text.length > 0 && end[-1] == ']' && memchr (text.start, ' ', text.length) == NULL;
  *path = trim (text.start, colon);
  *number = g_ascii_strtoull (colon + 1, NULL, 10);
  return TRUE;
}
