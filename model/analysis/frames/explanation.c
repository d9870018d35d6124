#include "model/analysis/frames/explanation.h"

#include <glib/gi18n.h>

#include "model/analysis/profile/durations.h"
#include "model/analysis/samples.h"
#include "model/analysis/waits/thread-time.h"
#include "model/base/id-table.h"
#include "model/base/wordings.h"
#include "model/store/totals.h"

/* Besides the frame's own, in the order of the lanes, which has the busiest first. */
#define MAX_OTHER_THREADS 32
/* An excess below this share of the frame is noise. */
#define MIN_EXCESS_SHARE 0.005
#define MIN_SAMPLES 3
#define MIN_ENCLOSED_SHARE 0.6
/* A kind of part that is only used here: a slice by its total time. */
#define TOTAL LS_N_PART_KINDS

typedef struct
{
  LsIdKey key;
  LsFramePart part;
  gint64 times_ns[LS_FRAME_WINDOW];
} Series;

typedef struct
{
  LsFrameExplanation *result;
  const LsCapture *capture;
  const LsFrame *window;
  guint length; /* of the window */
  guint own;    /* the frame's place in it */
  GHashTable *series;
  LsTotals totals;
  GCancellable *cancellable;
} Comparing;

static void
add (Comparing *self, LsFramePart part, guint place, gint64 time_ns)
{
  gsize length = part.kind <= LS_PART_JOB || part.kind == TOTAL ? ls_frame_name_measure (part.name)
                                                                : strlen (part.name);
  guint32 name;
  Series *series;

  if (time_ns <= 0)
    return;
  name = ls_interner_add (self->result->names, part.name, length);
  series = ls_id_table_ensure (
      self->series, (guint64) (part.lane ? part.lane->index + 1 : 0) * (TOTAL + 1) + part.kind,
      name, sizeof *series);
  series->times_ns[place] = ls_add_durations (series->times_ns[place], (guint64) time_ns);
  if (place != self->own)
    return;
  series->part = part;
  series->part.name = ls_interner_get (self->result->names, name);
}

static void
add_rows (Comparing *self, const LsLane *lane, LsRange span)
{
  LsScope scope = ls_scope_of_range (self->capture, span);

  for (guint index = 0; lane != NULL && index < lane->rows->len; index++)
    {
      const LsRow *row = ls_lane_get_row (lane, index);
      g_auto (LsRowScan) scan = ls_row_scan_start (&scope, row);

      if (lane->kind == LS_LANE_GPU ? row->role != LS_ROW_JOBS : !ls_row_role_is_work (row->role))
        continue;
      while (!g_cancellable_is_cancelled (self->cancellable) && ls_row_scan_next (&scan))
        for (guint i = scan.first; i < scan.last; i++)
          ls_totals_add_slice (
              &self->totals, scan.block->label[i], scan.block->parent_label[i],
              scan.block->flags[i],
              ls_range_overlap (span, scan.block->start_ns[i], scan.block->end_ns[i]));
    }
}

/* Another thread's waits grow with any long frame, and explain nothing. */
static void
add_totals (Comparing *self, const LsLane *thread, gboolean is_own, guint place)
{
  for (gsize i = 0; i < self->totals.count; i++)
    {
      guint32 label = (guint32) self->totals.entries[i].label;
      const char *name = ls_capture_get_name (self->capture, label);
      gboolean is_call = ls_capture_get_label (self->capture, label)->kind == LS_LABEL_API_CALL;
      LsFramePartKind kind = is_call ? LS_PART_CALL : LS_PART_SLICE;

      if (is_own && thread != NULL && !is_call)
        add (self, (LsFramePart){ TOTAL, name, NULL, thread, label }, place,
             (gint64) self->totals.entries[i].total_ns);
      if (is_own || !ls_call_kind_waits (ls_call_kind_of_name (name), 0))
        add (self, (LsFramePart){ thread ? kind : LS_PART_JOB, name, NULL, thread, label }, place,
             (gint64) self->totals.entries[i].self_ns);
    }
  ls_totals_reset (&self->totals);
}

static void
compare_thread (Comparing *self, const LsLane *thread, gboolean is_own)
{
  for (guint place = 0; place < self->length; place++)
    {
      LsRange span = ls_frame_get_span (&self->window[place]);
      LsThreadTime time = is_own ? ls_thread_time_measure (thread, span) : (LsThreadTime){ 0 };

      add_rows (self, thread, span);
      add_rows (self, ls_capture_get_api_lane (self->capture, thread), span);
      add_totals (self, thread, is_own, place);
      add (self, (LsFramePart){ LS_PART_BLOCKED, N_ ("Blocked"), NULL, thread }, place,
           time.blocked_ns);
      add (self, (LsFramePart){ LS_PART_RUNNABLE, N_ ("Waiting for a core"), NULL, thread }, place,
           time.runnable_ns);
    }
}

static void
keep_sample (const LsScannedSample *sample, gpointer samples)
{
  if (!sample->is_idle && sample->stack != 0
      && (((GArray *) samples)->len == 0
          || g_array_index ((GArray *) samples, LsScannedSample, 0).event == sample->event))
    g_array_append_val ((GArray *) samples, *sample);
}

static void
compare_samples (Comparing *self, const LsLane *thread)
{
  LsScope scope = ls_scope_of_range (
      self->capture, (LsRange){ self->window[0].start_ns, self->window[self->length - 1].end_ns });
  g_autoptr (GArray) samples = g_array_new (FALSE, FALSE, sizeof (LsScannedSample));
  g_auto (LsDurations) gaps = { 0 };
  const LsScannedSample *all;
  gint64 interval_ns;
  guint place = 0;

  ls_samples_scan_lane (&scope, thread, keep_sample, samples, self->cancellable);
  if (samples->len < MIN_SAMPLES)
    return;
  all = (const LsScannedSample *) (gpointer) samples->data;
  for (guint i = 1; i < samples->len; i++)
    ls_durations_add (&gaps, all[i].time_ns - all[i - 1].time_ns);
  interval_ns = ls_durations_find_percentile (&gaps, 50);
  /* Sparser samples say nothing of a single frame. */
  for (guint i = 0;
       interval_ns <= self->window[self->own].frame_ns / MIN_SAMPLES && i < samples->len; i++)
    {
      guint32 function = ls_capture_get_stack (self->capture, all[i].stack)->function;

      while (place + 1 < self->length && self->window[place].end_ns <= all[i].time_ns)
        place++;
      if (all[i].time_ns >= self->window[place].start_ns)
        add (self,
             (LsFramePart){ LS_PART_SAMPLES, ls_capture_get_name (self->capture, function), NULL,
                            thread, function },
             place, interval_ns);
    }
}

static void
compare_trace (Comparing *self, const LsFrameSet *set)
{
  const LsFrameMakers *makers = &set->makers;
  guint n_others = 0;

  for (guint i = 0; i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      gboolean is_own = lane == makers->thread || lane == makers->renderer;

      if (is_own)
        compare_samples (self, lane);
      if (is_own
          || (lane->kind == LS_LANE_THREAD && lane->group == set->stream->lane->group
              && lane->busy_ns > 0 && n_others++ < MAX_OTHER_THREADS))
        compare_thread (self, lane, is_own);
    }
  for (guint place = 0; place < self->length; place++)
    {
      for (guint i = 0; i < makers->queues->len; i++)
        add_rows (self, g_ptr_array_index (makers->queues, i),
                  ls_frame_get_span (&self->window[place]));
      add_totals (self, NULL, TRUE, place);
    }
}

static void
compare_log (Comparing *self, const LsLane *lane)
{
  for (guint place = 0; place < self->length; place++)
    {
      const LsFrame *frame = &self->window[place];

      add (self, (LsFramePart){ LS_PART_COLUMN, LS_COLUMN_OUTSIDE_PRESENT }, place, frame->cpu_ns);
      add (self, (LsFramePart){ LS_PART_COLUMN, LS_COLUMN_IN_PRESENT }, place, frame->pace_ns);
      add (self, (LsFramePart){ LS_PART_COLUMN, LS_COLUMN_GPU_BUSY }, place, frame->gpu_ns);
      add (self, (LsFramePart){ LS_PART_COLUMN, LS_COLUMN_COMPILE }, place,
           ls_frame_read_compile_time (frame, lane));
    }
}

static int
compare_excess (gconstpointer first, gconstpointer second)
{
  const LsFramePart *a = first;
  const LsFramePart *b = second;

  if (ls_frame_part_get_excess (a) != ls_frame_part_get_excess (b))
    return ls_frame_part_get_excess (a) > ls_frame_part_get_excess (b) ? -1 : 1;
  return a->kind != b->kind ? (int) a->kind - (int) b->kind : strcmp (a->name, b->name);
}

static void
offer_enclosing (Comparing *self, LsFramePart part)
{
  const LsFrame *frame = &self->window[self->own];
  LsFramePart *best = &self->result->enclosing;

  part.kind = LS_PART_SLICE;
  /* One that fills the whole frame says nothing. */
  if ((double) ls_frame_part_get_excess (&part)
          >= MIN_ENCLOSED_SHARE * (double) (frame->frame_ns - frame->median_ns)
      && (double) part.usual_ns < MIN_ENCLOSED_SHARE * (double) frame->median_ns
      && g_strcmp0 (part.name, self->result->set->stream->name) != 0
      && (best->name == NULL || part.time_ns < best->time_ns
          || (part.time_ns == best->time_ns && part.label < best->label)))
    *best = part;
}

static void
keep_if_longer (gpointer key, gpointer value, gpointer data)
{
  Comparing *self = data;
  Series *series = key;
  LsFramePart part = series->part;
  g_auto (LsDurations) others = { 0 };

  if (part.name == NULL || self->length == 1)
    return;
  for (guint place = 0; place < self->length; place++)
    if (place != self->own)
      ls_durations_add (&others, series->times_ns[place]);
  part.time_ns = series->times_ns[self->own];
  part.usual_ns = ls_durations_find_percentile (&others, 50);
  if (part.kind == TOTAL)
    offer_enclosing (self, part);
  if (part.kind == TOTAL
      || (double) ls_frame_part_get_excess (&part)
             <= MIN_EXCESS_SHARE
                    * (double) ls_range_length (ls_frame_get_span (&self->window[self->own])))
    return;
  part.place = LS_WORDINGS_OF (part.lane ? ls_lane_dup_title (part.lane)
                                         : g_strdup (part.kind == LS_PART_JOB ? _ ("GPU") : ""));
  g_array_append_val (self->result->parts, part);
}

static void
clear_part (gpointer part)
{
  g_free (((LsFramePart *) part)->place);
}

LsFrameExplanation *
ls_frame_explain (LsFrameSet *set, guint index, GCancellable *cancellable)
{
  g_autoptr (LsFrameExplanation) self = g_new (LsFrameExplanation, 1);
  g_autoptr (GHashTable) series = ls_id_table_new (g_free);
  guint first = ls_frames_find_window (index, set->frames->len);
  Comparing comparing = { self,
                          set->capture,
                          ls_frames_get (set->frames, first),
                          MIN (set->frames->len, LS_FRAME_WINDOW),
                          index - first,
                          series,
                          .cancellable = cancellable };

  *self = (LsFrameExplanation){ ls_frame_set_ref (set), index,
                                g_array_new (FALSE, FALSE, sizeof (LsFramePart)),
                                .names = ls_interner_new () };
  g_array_set_clear_func (self->parts, clear_part);
  ls_totals_init (&comparing.totals, set->capture->labels->len);
  if (set->makers.is_log)
    compare_log (&comparing, set->stream->lane);
  else
    compare_trace (&comparing, set);
  ls_totals_clear (&comparing.totals);
  g_hash_table_foreach (series, keep_if_longer, &comparing);
  g_array_sort (self->parts, compare_excess);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
ls_frame_explanation_free (LsFrameExplanation *self)
{
  g_array_unref (self->parts);
  ls_interner_free (self->names);
  ls_frame_set_unref (self->set);
  g_free (self);
}

const char *
ls_frame_part_get_title (const LsFramePart *self)
{
  return self->kind >= LS_PART_BLOCKED ? _ (self->name) : self->name;
}

static const LsColumn columns[] = {
  { "name", N_ ("Took longer"), LS_COLUMN_TEXT,
    N_ ("What took longer in this frame than in the 18 around it") },
  { "excess_ns", N_ ("More"), LS_COLUMN_DURATION, N_ ("Its time in this frame less its usual time"),
    .is_presorted = TRUE },
  { "time_ns", N_ ("Here"), LS_COLUMN_DURATION,
    N_ ("Its time in this frame; for slices and calls, their self time"), .spare_rank = 3 },
  { "usual_ns", N_ ("Usual"), LS_COLUMN_DURATION,
    N_ ("The median of its time in the neighbouring frames") },
  { "lane", N_ ("Where"), LS_COLUMN_TEXT, N_ ("The thread, or the GPU"), .spare_rank = 2 },
  { "kind", NULL, LS_COLUMN_TEXT },
};

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  static const char *const kinds[LS_N_PART_KINDS] = { "slice",   "api_call", "gpu_job", "samples",
                                                      "blocked", "runnable", "column" };
  const LsFramePart *part =
      &g_array_index (((const LsFrameExplanation *) data)->parts, LsFramePart, index);
  const LsTableCell row[G_N_ELEMENTS (columns)] = {
    { ls_frame_part_get_title (part) }, { .number = ls_frame_part_get_excess (part) },
    { .number = part->time_ns },        { .number = part->usual_ns },
    { ls_wordings_get (part->place) },  { kinds[part->kind] }
  };

  memcpy (cells, row, sizeof row);
}

LsTable *
ls_frame_explanation_to_table (LsFrameExplanation *self)
{
  static const LsTableClass class = { get_row, (GDestroyNotify) ls_frame_explanation_free };

  return ls_table_new (&class, columns, G_N_ELEMENTS (columns), self->parts->len, self);
}
