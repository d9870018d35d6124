#include "model/analysis/frames.h"

#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/base/messages.h"

static gboolean lists_each;

static const GOptionEntry options[] = {
  { "each", 0, 0, G_OPTION_ARG_NONE, &lists_each, N_ ("List every frame") },
  { 0 },
};

static const LsColumn stream_columns[] = {
  { "frames", N_ ("Frames"), LS_COLUMN_COUNT },
  { "average_fps", N_ ("Average FPS"), LS_COLUMN_DECIMAL },
  { "low1_fps", N_ ("1% low FPS"), LS_COLUMN_DECIMAL },
  { "mean_ms", N_ ("Mean ms"), LS_COLUMN_DECIMAL },
  { "median_ms", N_ ("Median ms"), LS_COLUMN_DECIMAL },
  { "p99_ms", N_ ("p99 ms"), LS_COLUMN_DECIMAL },
  { "stutters", N_ ("Stutters"), LS_COLUMN_COUNT },
  { "pid", N_ ("PID"), LS_COLUMN_ID },
  { "process", N_ ("Process"), LS_COLUMN_TEXT },
  { "stream", N_ ("Swap chain"), LS_COLUMN_TEXT },
};

static const LsColumn frame_columns[] = {
  { "start_ns", N_ ("Start"), LS_COLUMN_TIME },
  { "frame_ns", N_ ("Frame time"), LS_COLUMN_DURATION },
  { "stutter", N_ ("Stutter"), LS_COLUMN_COUNT },
  { "pid", N_ ("PID"), LS_COLUMN_ID },
  { "process", N_ ("Process"), LS_COLUMN_TEXT },
  { "stream", N_ ("Swap chain"), LS_COLUMN_TEXT },
};

static LsTableCell
get_pid (const LsLane *lane)
{
  LsTableCell cell = { 0 };

  cell.is_unmeasured = lane->group->id == NULL
                       || !g_ascii_string_to_signed (lane->group->id, 10, G_MININT64, G_MAXINT64,
                                                     &cell.number, NULL);
  return cell;
}

/* No frame gets a verdict yet, which is what "unknown" says. */
static void
write_verdicts (LsJsonWriter *json, gconstpointer data)
{
  static const char *const verdicts[] = { "cpu", "gpu", "wait", "capped" };
  const LsFrameStats *stats = data;

  ls_json_open (json, "bound", '{');
  for (gsize i = 0; i < G_N_ELEMENTS (verdicts); i++)
    ls_json_put_integer (json, verdicts[i], 0);
  ls_json_put_integer (json, "unknown", (gint64) stats->n_frames);
  ls_json_close (json, '}');
}

static void
write_stream (LsTableWriter *table, const LsLane *lane, const GArray *frames)
{
  LsFrameStats stats = ls_frames_summarize (frames);
  const LsTableCell cells[G_N_ELEMENTS (stream_columns)] = {
    { .number = (gint64) stats.n_frames },
    ls_decimal_cell (stats.average_fps),
    ls_decimal_cell (stats.low1_fps),
    ls_decimal_cell (stats.mean_ms),
    ls_decimal_cell (stats.median_ms),
    ls_decimal_cell (stats.p99_ms),
    { .number = (gint64) stats.n_stutters, .is_unmeasured = isnan (stats.mean_ms) },
    get_pid (lane),
    { lane->group->name },
    { lane->name },
  };

  ls_table_writer_add_with (table, cells, write_verdicts, &stats);
}

static void
write_frame (LsTableWriter *table, const LsLane *lane, const LsFrame *frame)
{
  const LsTableCell cells[G_N_ELEMENTS (frame_columns)] = {
    { .number = frame->start_ns },
    { .number = frame->frame_ns, .is_unmeasured = frame->frame_ns < 0 },
    { .number = frame->is_stutter },
    get_pid (lane),
    { lane->group->name },
    { lane->name },
  };

  ls_table_writer_add (table, cells);
}

/* Returns how many rows there are, of which at most the limit are written. */
static guint64
write_rows (const LsRequest *request, const LsCapture *capture, LsTableWriter *table, gboolean each)
{
  LsScope scope = ls_request_get_scope (request, capture);
  guint64 n_rows = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      g_autoptr (GArray) frames =
          lane->kind == LS_LANE_FRAMES ? ls_frames_list_in (lane, &scope) : NULL;

      if (frames != NULL && frames->len == 0 && request->filter != NULL)
        continue;

      if (frames != NULL && !each && n_rows++ < request->limit)
        write_stream (table, lane, frames);
      for (guint j = 0; frames != NULL && each && j < frames->len; j++)
        if (n_rows++ < request->limit)
          write_frame (table, lane, &g_array_index (frames, LsFrame, j));
    }
  return n_rows;
}

static gboolean
run_frames (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsJsonWriter json = { .out = stdout };
  LsTableWriter *table = NULL;
  guint64 n_rows = 0;

  if (request->format == LS_OUTPUT_JSON)
    ls_json_open (&json, NULL, '{');
  /* Only JSON has room for both tables. */
  if (request->format == LS_OUTPUT_JSON || !lists_each)
    {
      table = ls_table_writer_new (&json, request->format, "streams", stream_columns,
                                   G_N_ELEMENTS (stream_columns));
      n_rows = write_rows (request, capture, table, FALSE);
    }
  if (lists_each)
    {
      g_clear_pointer (&table, ls_table_writer_finish);
      table = ls_table_writer_new (&json, request->format, "rows", frame_columns,
                                   G_N_ELEMENTS (frame_columns));
      n_rows = write_rows (request, capture, table, TRUE);
    }
  ls_report_finish (request, &json, table, n_rows > request->limit);
  if (n_rows == 0)
    ls_print_message (request->input_path,
                      request->filter ? _ ("No frame matches the filter.")
                                      : _ ("Frames were not measured: none are recorded here."));
  return TRUE;
}

const LsCommand ls_command_frames = {
  .name = "frames",
  .summary = N_ ("Show frame rates, percentiles and stutters"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .run = run_frames,
};
