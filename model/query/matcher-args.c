#include "model/query/matcher-args.h"

#include <math.h>

#include "model/base/json-scan.h"
#include "model/query/details.h"

typedef struct
{
  guint32 first;
  guint32 count;
  guint8 bits[];
} Verdicts;

struct _LsArgsJudge
{
  const LsCapture *capture;
  const LsTerm *term;
  int *ran_away;
  Verdicts **pages; /* each is set once, atomically */
};

LsArgsJudge *
ls_args_judge_new (const LsCapture *capture, const LsTerm *term, int *ran_away)
{
  LsArgsJudge *self = g_new (LsArgsJudge, 1);

  *self = (LsArgsJudge){ capture, term, NULL, g_new0 (Verdicts *, capture->args_pages->len) };
  self->ran_away = ran_away;
  return self;
}

void
ls_args_judge_free (LsArgsJudge *self)
{
  for (guint i = 0; i < self->capture->args_pages->len; i++)
    g_free (self->pages[i]);
  g_free (self->pages);
  g_free (self);
}

static gboolean
test_value (const LsArgsJudge *self, const LsJsonValue *value)
{
  const LsTerm *term = self->term;
  g_autofree char *text = ls_details_dup_value (value);
  double number;
  char *end;

  if (term->orders == 0)
    return value->type == LS_JSON_WORD
               ? ls_pattern_matches_whole (&term->pattern, text, self->ran_away)
               : ls_pattern_matches (&term->pattern, text, self->ran_away);
  number = g_ascii_strtod (text, &end);
  return end > text && *end == '\0' && !isnan (number)
         && (LS_ORDER_OF (number, term->number) & term->orders) != 0;
}

/* A member's own name may have dots in it, so every way to split @key is tried. */
static gboolean
test_object (const LsArgsJudge *self, const LsJsonValue *object, const char *key, guint depth)
{
  for (LsJsonIter iter = ls_json_iterate (object); ls_json_iter_next (&iter);)
    {
      g_autofree char *decoded =
          iter.key.type == LS_JSON_ESCAPED_STRING ? ls_json_dup_text (&iter.key) : NULL;
      gsize length = decoded ? strlen (decoded) : iter.key.length;

      if (g_ascii_strncasecmp (key, decoded ? decoded : iter.key.text, length) != 0)
        continue;
      if (key[length] == '\0' && test_value (self, &iter.value))
        return TRUE;
      if (key[length] == '.' && iter.value.type == LS_JSON_OBJECT && depth < LS_DETAILS_MAX_DEPTH
          && test_object (self, &iter.value, key + length + 1, depth + 1))
        return TRUE;
    }
  return FALSE;
}

static Verdicts *
judge_page (const LsArgsJudge *self, const LsArgsPage *page)
{
  gsize size = 0;
  g_autofree char *text = ls_capture_read_args_page (self->capture, page, &size);
  guint32 count = 0;
  const char *entry = text;
  Verdicts *verdicts;

  for (gsize at = 0; at < size; at += strlen (text + at) + 1)
    count++;
  verdicts = g_malloc0 (sizeof *verdicts + count / 8 + 1);
  *verdicts = (Verdicts){ page->first, count };
  for (guint32 i = 0; i < count; i++)
    {
      LsJsonValue object = { entry, (guint32) strlen (entry), LS_JSON_OBJECT };

      if (*entry == '{' && test_object (self, &object, self->term->key, 0))
        verdicts->bits[i / 8] |= 1 << i % 8;
      entry += object.length + 1;
    }
  return verdicts;
}

static const Verdicts *
get_verdicts (LsArgsJudge *self, const LsArgsPage *page)
{
  Verdicts **slot = &self->pages[page - &g_array_index (self->capture->args_pages, LsArgsPage, 0)];

  if (g_once_init_enter (slot))
    g_once_init_leave (slot, judge_page (self, page));
  return *slot;
}

/* *@latest is the page that was needed last, which is mostly the right one again. */
static gboolean
test_args (LsArgsJudge *self, guint32 args, const Verdicts **latest)
{
  guint32 index;

  if (args == 0)
    return FALSE;
  if (*latest == NULL || args - (*latest)->first >= (*latest)->count)
    {
      const LsArgsPage *page = ls_capture_find_args_page (self->capture, args);

      if (page == NULL)
        return FALSE;
      *latest = get_verdicts (self, page);
    }
  index = args - (*latest)->first;
  return index < (*latest)->count && ((*latest)->bits[index / 8] >> index % 8 & 1);
}

void
ls_args_judge_narrow (LsArgsJudge *self, const LsBlock *block, guint first, guint last,
                      guint8 *matches)
{
  g_autofree LsEvent *events = ls_block_dup_events (block);
  const Verdicts *latest = NULL;

  for (guint i = first; i < last; i++)
    matches[i] = matches[i]
                 && (test_args (self, events[i].args, &latest)
                     || test_args (self, events[i].end_args, &latest));
}
