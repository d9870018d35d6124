/* Each term narrows a byte for each event of a block, so a costly one sees only what the others
 * have left. Text is compared once for each string, stack and lane; threads that race to do so
 * store the same verdict. */
#include "model/query/matcher.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/error.h"
#include "model/base/varint.h"
#include "model/query/matcher-args.h"

#define NS_PER_MS 1e6

typedef enum
{
  UNKNOWN,
  FAILS,
  HOLDS,
} Verdict;

/* What one term has learnt. The tables hold a Verdict for each. */
typedef struct
{
  guint8 *strings;
  guint8 *stacks;
  guint8 *lanes;
  LsArgsJudge *arguments;
} Memory;

struct _LsMatcher
{
  LsCapture *capture;
  LsFilter *filter;
  LsMatcher *outer;
  Memory *memories; /* by term */
  int ran_away;
};

/* The part of a block that is being tested. */
typedef struct
{
  const LsRow *row;
  const LsBlock *block;
  guint first;
  guint last;
} Batch;

static inline Verdict
recall (const guint8 *verdict)
{
  return __atomic_load_n (verdict, __ATOMIC_RELAXED);
}

static inline gboolean
remember (guint8 *table, gsize index, gboolean holds)
{
  guint8 *verdict = &table[index];

  __atomic_store_n (verdict, holds ? HOLDS : FAILS, __ATOMIC_RELAXED);
  return holds;
}

LsMatcher *
ls_matcher_new_within (LsCapture *capture, LsFilter *filter, LsMatcher *outer)
{
  LsMatcher *self = g_atomic_rc_box_new (LsMatcher);

  *self = (LsMatcher){ ls_capture_ref (capture), ls_filter_ref (filter),
                       outer ? ls_matcher_ref (outer) : NULL, g_new0 (Memory, filter->terms->len) };
  for (guint i = 0; i < filter->terms->len; i++)
    {
      const LsTerm *term = g_ptr_array_index (filter->terms, i);
      Memory *memory = &self->memories[i];

      if (term->kind == LS_TERM_ARGUMENT)
        memory->arguments = ls_args_judge_new (capture, term, &self->ran_away);
      else if (term->operands == NULL && term->kind != LS_TERM_DURATION)
        *memory = (Memory){ g_malloc0 (ls_interner_get_count (capture->strings)),
                            g_malloc0 (capture->stacks->len), g_malloc0 (capture->lanes->len) };
    }
  return self;
}

LsMatcher *
ls_matcher_new (LsCapture *capture, LsFilter *filter)
{
  return ls_matcher_new_within (capture, filter, NULL);
}

LsMatcher *
ls_matcher_ref (LsMatcher *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_matcher (gpointer data)
{
  LsMatcher *self = data;

  for (Memory *memory = self->memories; memory < self->memories + self->filter->terms->len;
       memory++)
    {
      g_free (memory->strings);
      g_free (memory->stacks);
      g_free (memory->lanes);
      g_clear_pointer (&memory->arguments, ls_args_judge_free);
    }
  g_free (self->memories);
  g_clear_pointer (&self->outer, ls_matcher_unref);
  ls_filter_unref (self->filter);
  ls_capture_unref (self->capture);
}

void
ls_matcher_unref (LsMatcher *self)
{
  g_atomic_rc_box_release_full (self, clear_matcher);
}

gboolean
ls_matcher_check (LsMatcher *self, GError **error)
{
  if (!g_atomic_int_get (&self->ran_away))
    return TRUE;
  g_set_error_literal (
      error, LS_ERROR, LS_ERROR_LIMIT,
      _ ("A regular expression takes too long and was given up. Avoid a repeat inside a repeat."));
  return FALSE;
}

static gboolean
test_text (LsMatcher *self, const LsTerm *term, const char *text)
{
  return ls_pattern_matches (&term->pattern, text, &self->ran_away);
}

static gboolean
test_id (LsMatcher *self, const LsTerm *term, const char *id)
{
  return ls_pattern_matches_whole (&term->pattern, id, &self->ran_away);
}

static gboolean
test_title (LsMatcher *self, const LsTerm *term, const LsLane *lane, gboolean is_full)
{
  g_autofree char *title = ls_filter_dup_lane_title (lane, is_full);

  return test_text (self, term, title);
}

/* A process's title holds its id, of which a part must not match. */
static gboolean
test_group (LsMatcher *self, const LsTerm *term, const LsGroup *group)
{
  g_autofree char *title = ls_filter_dup_group_title (group);

  return test_text (self, term, group->name)
         || (group->kind == LS_GROUP_PROCESS ? test_id : test_text) (self, term, title);
}

static gboolean
compare_lane (LsMatcher *self, const LsTerm *term, const LsLane *lane)
{
  switch (term->kind)
    {
    case LS_TERM_LANE:
      return test_id (self, term, ls_lane_kind_get_id (lane->kind))
             || test_title (self, term, lane, FALSE) || test_title (self, term, lane, TRUE);
    case LS_TERM_THREAD:
      return (lane->kind == LS_LANE_THREAD || lane->kind == LS_LANE_API)
             && (test_text (self, term, lane->name) || test_id (self, term, lane->id));
    case LS_TERM_PROCESS:
      return test_id (self, term, lane->group->id) || test_group (self, term, lane->group);
    case LS_TERM_MODULE:
      return lane->kind == LS_LANE_API && lane->api != NULL ? test_text (self, term, lane->api)
                                                            : test_group (self, term, lane->group);
    default:
      return test_title (self, term, lane, FALSE);
    }
}

static LsMatchExtent
judge_lane (LsMatcher *self, const LsTerm *term, const LsLane *lane)
{
  guint8 *table = self->memories[term->index].lanes;
  Verdict verdict = recall (&table[lane->index]);

  if (verdict == UNKNOWN)
    verdict = remember (table, lane->index, compare_lane (self, term, lane)) ? HOLDS : FAILS;
  return verdict == HOLDS ? LS_MATCH_ALL : LS_MATCH_NONE;
}

static gboolean
has_durations (const LsRow *row)
{
  return row->role == LS_ROW_VALUES ? row->lane->kind == LS_LANE_FRAMES
                                    : !ls_row_role_has_moments (row->role);
}

static LsMatchExtent
judge (LsMatcher *self, const LsTerm *term, const LsRow *row)
{
  LsMatchExtent extent = term->kind == LS_TERM_AND ? LS_MATCH_ALL : LS_MATCH_NONE;

  switch (term->kind)
    {
    case LS_TERM_AND:
    case LS_TERM_OR:
      for (guint i = 0; i < term->operands->len; i++)
        {
          LsMatchExtent own = judge (self, g_ptr_array_index (term->operands, i), row);

          extent = term->kind == LS_TERM_AND ? MIN (extent, own) : MAX (extent, own);
        }
      return extent;
    case LS_TERM_NOT:
      return LS_MATCH_ALL - judge (self, g_ptr_array_index (term->operands, 0), row);
    case LS_TERM_NAME:
      return row->role == LS_ROW_VALUES ? judge_lane (self, term, row->lane) : LS_MATCH_SOME;
    case LS_TERM_MODULE:
      return row->role == LS_ROW_SAMPLES ? LS_MATCH_SOME : judge_lane (self, term, row->lane);
    case LS_TERM_DURATION:
      return has_durations (row) ? LS_MATCH_SOME : LS_MATCH_NONE;
    case LS_TERM_CATEGORY:
    case LS_TERM_ARGUMENT:
      return LS_MATCH_SOME;
    default:
      return judge_lane (self, term, row->lane);
    }
}

LsMatchExtent
ls_matcher_judge_row (LsMatcher *self, const LsRow *row)
{
  LsMatchExtent outer = self->outer ? ls_matcher_judge_row (self->outer, row) : LS_MATCH_ALL;
  LsMatchExtent own = judge (self, self->filter->root, row);

  return MIN (outer, own);
}

static inline gboolean
test_string (LsMatcher *self, const LsTerm *term, guint32 string)
{
  guint8 *table = self->memories[term->index].strings;
  Verdict verdict = recall (&table[string]);

  if (G_LIKELY (verdict != UNKNOWN))
    return verdict == HOLDS;
  return remember (table, string,
                   test_text (self, term, ls_interner_get (self->capture->strings, string)));
}

static inline gboolean
test_label (LsMatcher *self, const LsTerm *term, guint32 id)
{
  const LsLabel *label = ls_capture_get_label (self->capture, id);

  return test_string (self, term, term->kind == LS_TERM_NAME ? label->name : label->category);
}

/* Goes outwards to the first caller that settles it; the stacks on the way share its verdict. */
static gboolean
test_stack (LsMatcher *self, const LsTerm *term, guint32 innermost)
{
  guint8 *table = self->memories[term->index].stacks;
  gboolean holds = FALSE;
  guint32 id = innermost;

  for (; id != 0; id = ls_capture_get_stack (self->capture, id)->caller)
    {
      Verdict verdict = recall (&table[id]);

      holds = verdict == UNKNOWN
                  ? test_label (self, term, ls_capture_get_stack (self->capture, id)->function)
                  : verdict == HOLDS;
      if (holds || verdict != UNKNOWN)
        break;
    }
  for (; innermost != id; innermost = ls_capture_get_stack (self->capture, innermost)->caller)
    remember (table, innermost, holds);
  return holds;
}

static gboolean
test_sample (LsMatcher *self, const LsTerm *term, const LsBlock *block, guint index)
{
  guint32 stack = block->stack[index];

  if (term->kind == LS_TERM_CATEGORY
      && test_string (self, term,
                      ls_capture_get_label (self->capture, block->parent_label[index])->name))
    return TRUE;
  return stack > 0 && stack < self->capture->stacks->len
             ? test_stack (self, term, stack)
             : test_label (self, term, block->label[index]);
}

static inline gboolean
test_duration (const LsTerm *term, LsRowRole role, const LsBlock *block, guint index)
{
  gint64 duration_ns = block->end_ns[index] - block->start_ns[index];

  if ((role == LS_ROW_FRAMES || role == LS_ROW_VALUES)
      && (block->flags[index] & LS_EVENT_INCOMPLETE))
    return FALSE;
  if (role == LS_ROW_VALUES)
    return (LS_ORDER_OF (ls_double_of_bits (block->value[index]) * NS_PER_MS,
                         (double) term->duration_ns)
            & term->orders)
           != 0;
  if (role == LS_ROW_FRAMES || role == LS_ROW_QUEUED)
    duration_ns = (gint64) block->value[index];
  return (LS_ORDER_OF (duration_ns, term->duration_ns) & term->orders) != 0;
}

static void narrow (LsMatcher *self, const LsTerm *term, Batch batch, guint8 *matches);

/* Keeps the events that match any operand or, for a negation, those that match none. */
static void
narrow_by_any (LsMatcher *self, const LsTerm *term, Batch batch, guint8 *matches)
{
  g_autofree guint8 *unmatched = g_malloc (batch.last);
  g_autofree guint8 *tried = g_malloc (batch.last);
  gsize count = batch.last - batch.first;

  memcpy (unmatched + batch.first, matches + batch.first, count);
  for (guint operand = 0; operand < term->operands->len; operand++)
    {
      memcpy (tried + batch.first, unmatched + batch.first, count);
      narrow (self, g_ptr_array_index (term->operands, operand), batch, tried);
      for (guint i = batch.first; i < batch.last; i++)
        unmatched[i] ^= tried[i];
    }
  for (guint i = batch.first; i < batch.last; i++)
    matches[i] = term->kind == LS_TERM_NOT ? unmatched[i] : matches[i] ^ unmatched[i];
}

/* Arguments are read from the file, so their terms come last. */
static void
narrow_by_all (LsMatcher *self, const LsTerm *term, Batch batch, guint8 *matches)
{
  for (int wants_arguments = FALSE; wants_arguments <= TRUE; wants_arguments++)
    for (guint i = 0; i < term->operands->len; i++)
      {
        const LsTerm *operand = g_ptr_array_index (term->operands, i);

        if ((operand->kind == LS_TERM_ARGUMENT) == wants_arguments)
          narrow (self, operand, batch, matches);
      }
}

static void
narrow (LsMatcher *self, const LsTerm *term, Batch batch, guint8 *matches)
{
  LsMatchExtent extent = judge (self, term, batch.row);
  LsRowRole role = batch.row->role;

  if (extent == LS_MATCH_ALL || memchr (matches + batch.first, 1, batch.last - batch.first) == NULL)
    return;
  if (extent == LS_MATCH_NONE)
    memset (matches + batch.first, 0, batch.last - batch.first);
  else if (term->kind == LS_TERM_AND)
    narrow_by_all (self, term, batch, matches);
  else if (term->operands != NULL)
    narrow_by_any (self, term, batch, matches);
  else if (term->kind == LS_TERM_ARGUMENT)
    ls_args_judge_narrow (self->memories[term->index].arguments, batch.block, batch.first,
                          batch.last, matches);
  else if (term->kind == LS_TERM_DURATION)
    for (guint i = batch.first; i < batch.last; i++)
      matches[i] &= test_duration (term, role, batch.block, i);
  else if (role == LS_ROW_SAMPLES)
    for (guint i = batch.first; i < batch.last; i++)
      matches[i] = matches[i] && test_sample (self, term, batch.block, i);
  else
    for (guint i = batch.first; i < batch.last; i++)
      matches[i] = matches[i] && test_label (self, term, batch.block->label[i]);
}

void
ls_matcher_test_block (LsMatcher *self, const LsRow *row, const LsBlock *block, guint first,
                       guint last, guint8 *matches)
{
  if (first >= last)
    return;
  if (self->outer != NULL)
    ls_matcher_test_block (self->outer, row, block, first, last, matches);
  else
    memset (matches + first, 1, last - first);
  narrow (self, self->filter->root, (Batch){ row, block, first, last }, matches);
}
