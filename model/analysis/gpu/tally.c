#include "model/analysis/gpu/tally.h"

#include <string.h>

#include "model/analysis/gpu/busy.h"
#include "model/analysis/knowledge/call-kinds.h"
#include "model/analysis/profile/numbered.h"

#define MAX_PAUSE_NAME_LENGTH 63

LsTally
ls_tally_make (const LsCapture *capture, GCancellable *cancellable)
{
  guint32 n_strings = ls_interner_get_count (capture->strings);

  return (LsTally){ capture,
                    cancellable,
                    ls_capture_dup_merged_names (capture),
                    g_new0 (guint32, n_strings),
                    g_new0 (guint8, n_strings),
                    g_array_new (FALSE, FALSE, sizeof (LsNameSum)) };
}

void
ls_tally_clear (LsTally *self)
{
  g_free (self->merged_names);
  g_free (self->positions);
  g_free (self->pauses);
  g_array_unref (self->sums);
}

/* Programs name their own limiters freely, so those are known by a word. "CPU wait" is what frame
 * logs call the time in a present. */
static LsPause
guess_pause (const char *name)
{
  static const struct
  {
    const char *word;
    LsPause pause;
  } words[] = {
    { "vsync", LS_PAUSE_DISPLAY },
    { "vblank", LS_PAUSE_DISPLAY },
    { "waitforpresent", LS_PAUSE_DISPLAY },
    { "cpuwait", LS_PAUSE_DISPLAY },
    { "sleep", LS_PAUSE_SLEEP },
    { "limiter", LS_PAUSE_SLEEP },
    { "framelimit", LS_PAUSE_SLEEP },
    { "limitframe", LS_PAUSE_SLEEP },
    { "targetfps", LS_PAUSE_SLEEP },
    { "framepac", LS_PAUSE_SLEEP },
    { "waitfornextframe", LS_PAUSE_SLEEP },
  };
  char letters[MAX_PAUSE_NAME_LENGTH + 1];
  gsize length = 0;

  for (const char *c = name; *c != '\0' && length < MAX_PAUSE_NAME_LENGTH; c++)
    if (g_ascii_isalpha (*c))
      letters[length++] = g_ascii_tolower (*c);
  letters[length] = '\0';
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (strstr (letters, words[i].word) != NULL)
      return words[i].pause;
  return g_str_equal (letters, "present") || g_str_equal (letters, "idle") ? LS_PAUSE_DISPLAY
                                                                           : LS_PAUSE_NONE;
}

static LsPause
classify (const char *name)
{
  LsCallKind kind = ls_call_kind_of_name (name);

  if (kind == LS_CALL_PRESENT || kind == LS_CALL_ACQUIRE || kind == LS_CALL_POLL)
    return LS_PAUSE_DISPLAY;
  if (kind == LS_CALL_SLEEP)
    return LS_PAUSE_SLEEP;
  return kind == LS_CALL_LOCK ? LS_PAUSE_LOCK : guess_pause (name);
}

LsPause
ls_tally_get_pause (LsTally *self, guint32 label)
{
  guint32 name = self->merged_names[ls_capture_get_label (self->capture, label)->name];

  if (self->pauses[name] == 0)
    self->pauses[name] = (guint8) (classify (ls_capture_get_name (self->capture, label)) + 1);
  return (LsPause) (self->pauses[name] - 1);
}

static LsNameSum *
get_sum (LsTally *self, guint32 label)
{
  guint32 name = self->merged_names[ls_capture_get_label (self->capture, label)->name];

  if (self->positions[name] == 0)
    {
      g_array_append_vals (self->sums, &(LsNameSum){ name, label }, 1);
      self->positions[name] = self->sums->len;
    }
  return &g_array_index (self->sums, LsNameSum, self->positions[name] - 1);
}

static void
grow (gint64 *sum_ns, gint64 more_ns)
{
  *sum_ns = ls_add_durations (*sum_ns, (guint64) more_ns);
}

static void
add_late_slice (LsTally *self, const LsRowScan *scan, guint index, gint64 late_ns)
{
  const LsBlock *block = scan->block;
  guint32 label = block->label[index], parent = block->parent_label[index];
  LsPause pause = ls_tally_get_pause (self, label);
  gboolean nests = scan->row->role == LS_ROW_NESTED;
  LsNameSum *sum;

  if (parent == 0 && nests)
    grow (&self->in_slices_ns, late_ns);
  if (parent == 0 || ls_tally_get_pause (self, parent) == LS_PAUSE_NONE)
    grow (&self->paused_ns[pause], late_ns);
  if (parent != 0)
    get_sum (self, parent)->self_late_ns -= (guint64) late_ns;
  sum = get_sum (self, label);
  sum->self_late_ns += nests ? (guint64) late_ns : 0;
  if (block->flags[index] & LS_EVENT_RECURSIVE)
    return;
  sum->count++;
  grow (&sum->late_ns, late_ns);
  if (late_ns > sum->longest_ns)
    {
      sum->longest_ns = late_ns;
      sum->longest_duration_ns = ls_block_get_whole_duration (block, index);
      sum->longest = ls_row_scan_get_id (scan, index);
      sum->longest_span = (LsRange){ block->start_ns[index], block->end_ns[index] };
    }
}

static void
count_row (LsTally *self, const LsRow *row, LsRange range, const GArray *late_spans,
           const GArray *busy_spans)
{
  LsScope scope = ls_scope_of_range (self->capture, range);
  g_auto (LsRowScan) scan = ls_row_scan_start (&scope, row);
  guint late_position = ls_spans_find (late_spans, range.start_ns);
  guint busy_position = ls_spans_find (busy_spans, range.start_ns);

  while (!g_cancellable_is_cancelled (self->cancellable) && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        LsRange span = { MAX (scan.block->start_ns[i], range.start_ns),
                         MIN (scan.block->end_ns[i], range.end_ns) };
        gint64 late_ns = ls_spans_measure_from (late_spans, &late_position, span);
        gint64 busy_ns = ls_spans_measure_from (busy_spans, &busy_position, span);
        LsNameSum *sum;

        if (late_ns > 0)
          add_late_slice (self, &scan, i, late_ns);
        if (scan.block->parent_label[i] != 0)
          get_sum (self, scan.block->parent_label[i])->self_idle_ns -=
              (guint64) (ls_range_length (span) - busy_ns);
        sum = get_sum (self, scan.block->label[i]);
        sum->self_idle_ns +=
            row->role == LS_ROW_NESTED ? (guint64) (ls_range_length (span) - busy_ns) : 0;
        if (scan.block->flags[i] & LS_EVENT_RECURSIVE)
          continue;
        sum->n_all++;
        grow (&sum->total_ns, ls_range_length (span));
        grow (&sum->busy_ns, busy_ns);
        for (guint j = late_position; j < late_spans->len
                                      && g_array_index (late_spans, LsRange, j).end_ns
                                             <= MIN (span.end_ns, range.end_ns - 1);
             j++)
          sum->n_submissions++;
      }
}

void
ls_tally_count (LsTally *self, const LsLane *thread, LsRange range, const GArray *late_spans,
                const GArray *busy_spans)
{
  const LsLane *lanes[] = { thread, ls_capture_get_api_lane (self->capture, thread) };

  for (guint i = 0; i < self->sums->len; i++)
    self->positions[g_array_index (self->sums, LsNameSum, i).name] = 0;
  g_array_set_size (self->sums, 0);
  self->in_slices_ns = 0;
  memset (self->paused_ns, 0, sizeof self->paused_ns);
  for (gsize i = 0; i < G_N_ELEMENTS (lanes) && lanes[i] != NULL; i++)
    for (guint j = 0; j < lanes[i]->rows->len; j++)
      if (ls_row_role_is_work (ls_lane_get_row (lanes[i], j)->role))
        count_row (self, ls_lane_get_row (lanes[i], j), range, late_spans, busy_spans);
}
