#include "model/analysis/frames/frame-table.h"

#include <glib/gi18n.h>

typedef struct
{
  LsFrameSet *set;
  GArray *picked;
  LsColumn columns[LS_FRAME_N_COLUMNS];
} Rows;

enum
{
  START_COLUMN = 1,
  CPU_COLUMN = 4,
  GPU_COLUMN,
  WAIT_COLUMN,
  PRESENT_COLUMN
};

const LsColumn ls_frame_columns[LS_FRAME_N_COLUMNS] = {
  { "number", N_ ("Frame"), LS_COLUMN_ID,
    N_ ("Its number, counted from the capture’s first frame") },
  { "start_ns", N_ ("Start"), LS_COLUMN_TIME, N_ ("From the start of the capture"),
    .spare_rank = 1 },
  { "frame_ns", N_ ("Time"), LS_COLUMN_DURATION, N_ ("How long the frame took") },
  { "verdict", N_ ("Verdict"), LS_COLUMN_TEXT,
    N_ ("What limits the frame: the CPU, the GPU, a wait, or a cap such as vsync") },
  { "cpu_ns", N_ ("CPU"), LS_COLUMN_DURATION,
    N_ ("The time that its thread worked; in a frame log, all time outside Present") },
  { "gpu_ns", N_ ("GPU"), LS_COLUMN_DURATION, N_ ("The time that the program’s GPU was busy") },
  { "wait_ns", N_ ("Wait"), LS_COLUMN_DURATION,
    N_ ("The time that its thread waited, other than to present") },
  { "present_ns", N_ ("Present"), LS_COLUMN_DURATION,
    N_ ("The time in calls that present a frame or wait for the next image"), .spare_rank = 2 },
  { "excess_ns", N_ ("Stutter"), LS_COLUMN_DURATION,
    N_ ("By how much a stutter exceeds the median of the 19 frames around it; 0 for other "
        "frames") },
  { "driver_ns", NULL, LS_COLUMN_DURATION },
  { "stutter", NULL, LS_COLUMN_COUNT },
  { "bound", NULL, LS_COLUMN_TEXT },
};

static LsTableCell
to_cell (gint64 time_ns)
{
  return (LsTableCell){ .number = time_ns, .is_unmeasured = time_ns < 0 };
}

void
ls_frame_fill_cells (const LsFrame *frame, guint index, LsTableCell *cells)
{
  const LsTableCell row[LS_FRAME_N_COLUMNS] = {
    { .number = (gint64) index + 1 },
    { .number = frame->start_ns },
    to_cell (frame->frame_ns),
    { ls_frame_get_verdict (frame) },
    to_cell (frame->cpu_ns),
    to_cell (frame->gpu_ns),
    to_cell (frame->wait_ns),
    to_cell (frame->pace_ns),
    { .number = frame->is_stutter ? frame->frame_ns - frame->median_ns : 0,
      .is_muted = !frame->is_stutter },
    to_cell (frame->driver_ns),
    { .number = frame->is_stutter },
    { ls_bound_get_id (frame->bound) },
  };

  memcpy (cells, row, sizeof row);
}

static gboolean
is_lane_in_scope (const LsFrameStream *stream, const LsScope *scope, GCancellable *cancellable)
{
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (scope, NULL, (const char *const[]){ NULL }, cancellable);

  return ls_frame_stream_is_in_scope (stream, &inquiry->scope);
}

GArray *
ls_frames_pick (const GArray *frames, const LsFrameStream *stream, const LsScope *scope,
                GCancellable *cancellable)
{
  GArray *picked = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean tests_frames = stream->source == LS_FRAMES_OF_LANE && scope->matcher != NULL;
  LsScope on_all_lanes = { scope->capture, scope->range, NULL, scope->matcher };
  g_autoptr (GArray) matching =
      tests_frames ? ls_frames_list_in (stream->lane, &on_all_lanes) : NULL;
  guint end = ls_frames_count_before (frames, scope->range.end_ns);

  if (!(tests_frames ? ls_frame_stream_is_in_scope (stream, scope)
                     : is_lane_in_scope (stream, scope, cancellable)))
    return picked;
  for (guint i = ls_frames_count_before (frames, scope->range.start_ns); i < end; i++)
    {
      const LsFrame *frame = ls_frames_get (frames, i);
      const LsFrame *next =
          matching && picked->len < matching->len ? ls_frames_get (matching, picked->len) : NULL;

      if (matching == NULL
          || (next != NULL && next->start_ns == frame->start_ns
              && next->frame_ns == frame->frame_ns))
        g_array_append_val (picked, i);
    }
  return picked;
}

LsFrameFigures
ls_frames_sum_up_picked (const GArray *frames, const GArray *picked)
{
  const guint *indexes = (const guint *) (gconstpointer) picked->data;
  g_autofree LsFrame *copies = NULL;

  if (picked->len > 0 && indexes[picked->len - 1] - indexes[0] == picked->len - 1)
    return ls_frames_sum_up (ls_frames_get (frames, indexes[0]), picked->len);
  copies = g_new0 (LsFrame, picked->len + 1);
  for (guint i = 0; i < picked->len; i++)
    copies[i] = *ls_frames_get (frames, indexes[i]);
  return ls_frames_sum_up (copies, picked->len);
}

static void
get_row (gconstpointer data, guint64 row, LsTableCell *cells)
{
  const Rows *rows = data;
  guint index = g_array_index (rows->picked, guint, row);

  ls_frame_fill_cells (ls_frames_get (rows->set->frames, index), index, cells);
}

static void
free_rows (gpointer data)
{
  Rows *rows = data;

  ls_frame_set_unref (rows->set);
  g_array_unref (rows->picked);
  g_free (rows);
}

LsTable *
ls_frame_table_new (LsFrameSet *set, GArray *picked)
{
  static const LsTableClass class = { get_row, free_rows };
  Rows *rows = g_memdup2 (&(Rows){ ls_frame_set_ref (set), picked }, sizeof (Rows));

  /* Room is short, so a column that no frame has a value in is left out. */
  memcpy (rows->columns, ls_frame_columns, sizeof ls_frame_columns);
  if (set->figures.mean_gpu_ns < 0)
    rows->columns[GPU_COLUMN].title = NULL;
  if (set->figures.mean_cpu_ns < 0)
    rows->columns[CPU_COLUMN].title = rows->columns[PRESENT_COLUMN].title = NULL;
  if (set->figures.mean_cpu_ns < 0 || set->makers.is_log)
    rows->columns[WAIT_COLUMN].title = NULL;
  if (set->makers.is_log)
    rows->columns[PRESENT_COLUMN].spare_rank = 0;
  if (set->figures.mean_cpu_ns < 0)
    rows->columns[START_COLUMN].spare_rank = 0;
  return ls_table_new (&class, rows->columns, LS_FRAME_N_COLUMNS, picked->len, rows);
}

LsFrameSet *
ls_frame_table_get_set (const LsTable *table)
{
  return ((const Rows *) ls_table_get_data (table))->set;
}

guint
ls_frame_table_get_frame (const LsTable *table, guint64 row)
{
  return g_array_index (((const Rows *) ls_table_get_data (table))->picked, guint, row);
}

static int
compare_indexes (gconstpointer a, gconstpointer b)
{
  return (*(const guint *) a > *(const guint *) b) - (*(const guint *) a < *(const guint *) b);
}

gboolean
ls_frame_table_find_row (const LsTable *table, guint frame, guint64 *row)
{
  guint position;
  gboolean is_found = g_array_binary_search (((const Rows *) ls_table_get_data (table))->picked,
                                             &frame, compare_indexes, &position);

  *row = is_found ? position : 0;
  return is_found;
}
