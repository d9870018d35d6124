#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/frames/explanation.h"
#include "model/analysis/frames/frame-table.h"
#include "model/base/messages.h"

#define NOT_ASKED G_MININT64

static gboolean lists_each;
static char *slice_name;
static char *stream_id;
static gint64 explained_number = NOT_ASKED;

static const GOptionEntry options[] = {
  { "each", 0, 0, G_OPTION_ARG_NONE, &lists_each, N_ ("List every frame with its verdict") },
  { "slice", 0, 0, G_OPTION_ARG_STRING, &slice_name, N_ ("Take the slices of this name as frames"),
    N_ ("NAME") },
  { "stream", 0, 0, G_OPTION_ARG_STRING, &stream_id, N_ ("Only the stream of frames with this ID"),
    N_ ("ID") },
  { "explain", 0, 0, G_OPTION_ARG_INT64, &explained_number,
    N_ ("Show what took longer in this frame than in its neighbours"), N_ ("NUMBER") },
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
  { "stream", N_ ("Stream"), LS_COLUMN_TEXT },
  { "id", N_ ("ID"), LS_COLUMN_TEXT },
  { "verdicts", N_ ("Verdicts"), LS_COLUMN_TEXT },
  { "p95_ms", NULL, LS_COLUMN_DECIMAL },
  { "cap_fps", NULL, LS_COLUMN_DECIMAL },
  { "mean_gpu_ns", NULL, LS_COLUMN_DURATION },
  { "driver_bound", NULL, LS_COLUMN_COUNT },
  { "source", NULL, LS_COLUMN_TEXT },
  { "unknown_reason", NULL, LS_COLUMN_TEXT },
};

/* They follow those of a frame. */
static const LsColumn owner_columns[] = {
  { "pid", N_ ("PID"), LS_COLUMN_ID },
  { "process", N_ ("Process"), LS_COLUMN_TEXT },
  { "stream", N_ ("Stream"), LS_COLUMN_TEXT },
};

#define N_FRAME_COLUMNS (LS_FRAME_N_COLUMNS + G_N_ELEMENTS (owner_columns))

/* One stream as it is reported. */
typedef struct
{
  const LsFrameStream *stream;
  GArray *frames;
  GArray *picked;
  LsFrameFigures figures;
} Part;

static void
clear_part (gpointer data)
{
  g_array_unref (((Part *) data)->frames);
  g_array_unref (((Part *) data)->picked);
}

static LsTableCell
get_pid (const LsLane *lane)
{
  LsTableCell cell = { 0 };

  cell.is_unmeasured = lane->group->id == NULL
                       || !g_ascii_string_to_signed (lane->group->id, 10, G_MININT64, G_MAXINT64,
                                                     &cell.number, NULL);
  return cell;
}

static const char *
get_stream_name (const LsFrameStream *stream)
{
  return stream->source == LS_FRAMES_OF_LANE ? stream->lane->name : stream->title;
}

static void
write_verdicts (LsJsonWriter *json, gconstpointer data)
{
  const Part *part = data;

  ls_json_put_boolean (json, "on_demand", part->stream->is_on_demand);
  ls_json_open (json, "bound", '{');
  for (LsBound bound = 1; bound <= LS_N_BOUNDS; bound++)
    ls_json_put_integer (json, ls_bound_get_id (bound % LS_N_BOUNDS),
                         (gint64) part->figures.counts[bound % LS_N_BOUNDS]);
  ls_json_close (json, '}');
}

static void
write_stream (LsTableWriter *table, const Part *part)
{
  const LsFrameFigures *figures = &part->figures;
  const LsFrameStats *stats = &figures->stats;
  g_autofree char *verdicts = ls_frame_figures_dup_shares (figures);
  const LsTableCell cells[G_N_ELEMENTS (stream_columns)] = {
    { .number = (gint64) stats->n_frames },
    ls_decimal_cell (stats->average_fps),
    ls_decimal_cell (stats->low1_fps),
    ls_decimal_cell (stats->mean_ms),
    ls_decimal_cell (stats->median_ms),
    ls_decimal_cell (stats->p99_ms),
    { .number = (gint64) stats->n_stutters, .is_unmeasured = isnan (stats->mean_ms) },
    get_pid (part->stream->lane),
    { part->stream->lane->group->name },
    { get_stream_name (part->stream) },
    { part->stream->id },
    { verdicts },
    ls_decimal_cell (stats->p95_ms),
    ls_decimal_cell (figures->cap_fps),
    { .number = figures->mean_gpu_ns, .is_unmeasured = figures->mean_gpu_ns < 0 },
    { .number = (gint64) figures->n_in_driver },
    { ls_frame_source_get_id (part->stream->source) },
    { figures->unknown_reason },
  };

  ls_table_writer_add_with (table, cells, write_verdicts, part);
}

/* Returns how many frames there are, of which at most the limit are written. */
static guint64
write_frames (LsTableWriter *table, const GArray *parts, guint64 limit)
{
  guint64 n_rows = 0;

  for (guint i = 0; i < parts->len; i++)
    {
      const Part *part = &g_array_index (parts, Part, i);
      LsTableCell cells[N_FRAME_COLUMNS] = { [LS_FRAME_N_COLUMNS] = get_pid (part->stream->lane),
                                             { part->stream->lane->group->name },
                                             { get_stream_name (part->stream) } };

      for (guint j = 0; j < part->picked->len && n_rows++ < limit; j++)
        {
          guint index = g_array_index (part->picked, guint, j);

          ls_frame_fill_cells (ls_frames_get (part->frames, index), index, cells);
          ls_table_writer_add (table, cells);
        }
    }
  return n_rows;
}

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  return (int) ((const Part *) a)->stream->lane->index
         - (int) ((const Part *) b)->stream->lane->index;
}

/* The chosen stream; or else the frame lanes in their order; or else all others but vsyncs. */
static GArray *
list_parts (const LsRequest *request, const LsFrameSet *set)
{
  LsScope scope = ls_request_get_scope (request, set->capture);
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (Part));
  gboolean has_lanes = FALSE;

  g_array_set_clear_func (parts, clear_part);
  for (guint i = 0; i < set->streams->len; i++)
    has_lanes |= ((const LsFrameStream *) set->streams->pdata[i])->source == LS_FRAMES_OF_LANE;
  for (guint i = 0; i < set->streams->len; i++)
    {
      Part part = { g_ptr_array_index (set->streams, i) };

      if (set->is_chosen
              ? part.stream != set->stream
              : part.stream->source > (has_lanes ? LS_FRAMES_OF_LANE : LS_FRAMES_OF_PRESENTS))
        continue;
      part.frames = ls_frame_set_dup_frames_of (set, part.stream);
      part.picked = ls_frames_pick (part.frames, part.stream, &scope, NULL);
      part.figures = ls_frames_sum_up_picked (part.frames, part.picked);
      if (part.picked->len == 0 && request->filter != NULL)
        clear_part (&part);
      else
        g_array_append_val (parts, part);
    }
  if (has_lanes)
    g_array_sort (parts, compare_lanes);
  return parts;
}

static void
report (const LsRequest *request, const LsFrameSet *set)
{
  g_autoptr (GArray) parts = list_parts (request, set);
  LsJsonWriter json = { .out = stdout };
  LsColumn columns[N_FRAME_COLUMNS];
  LsTableWriter *table = NULL;
  guint64 n_rows = parts->len;

  if (request->format == LS_OUTPUT_JSON)
    ls_json_open (&json, NULL, '{');
  /* Only JSON has room for both tables. */
  if (request->format == LS_OUTPUT_JSON || !lists_each)
    {
      table = ls_table_writer_new (&json, request->format, "streams", stream_columns,
                                   G_N_ELEMENTS (stream_columns));
      for (guint i = 0; i < parts->len && i < request->limit; i++)
        write_stream (table, &g_array_index (parts, Part, i));
    }
  if (lists_each)
    {
      memcpy (columns, ls_frame_columns, LS_FRAME_N_COLUMNS * sizeof (LsColumn));
      memcpy (columns + LS_FRAME_N_COLUMNS, owner_columns, sizeof owner_columns);
      g_clear_pointer (&table, ls_table_writer_finish);
      table = ls_table_writer_new (&json, request->format, "rows", columns, N_FRAME_COLUMNS);
      n_rows = write_frames (table, parts, request->limit);
    }
  ls_report_finish (request, &json, table, n_rows > request->limit);
  if (n_rows == 0)
    ls_print_message (request->input_path,
                      request->filter && ls_frame_set_has_frames (set)
                          ? _ ("No frame matches the filter.")
                          : _ ("Frames were not measured: none are recorded here. To take a slice "
                               "that repeats as frames, name it with --slice."));
}

static void
explain (const LsRequest *request, LsFrameSet *set, guint index)
{
  LsFrameExplanation *explanation = ls_frame_explain (set, index, NULL);
  g_autoptr (LsTable) table = ls_frame_explanation_to_table (explanation);
  g_autofree char *headline = ls_frame_explanation_dup_headline (explanation);
  const LsFrame *frame = ls_frames_get (set->frames, index);
  LsJsonWriter json = { .out = stdout };

  if (request->format == LS_OUTPUT_JSON)
    {
      ls_json_open (&json, NULL, '{');
      ls_json_put_string (&json, "id", set->stream->id);
      ls_json_put_integer (&json, "number", (gint64) index + 1);
      ls_json_put_string (&json, "bound", ls_bound_get_id (frame->bound));
      ls_json_put_string (&json, "cause",
                          frame->is_stutter
                              ? ls_cause_get_id (ls_frame_explanation_find_cause (explanation).kind)
                              : NULL);
      ls_json_put_string (&json, "summary", headline);
    }
  else if (request->format == LS_OUTPUT_TEXT)
    printf ("%s\n\n", headline);
  ls_table_write (table, &json, request->format, "rows", request->limit);
  if (request->format != LS_OUTPUT_JSON)
    return;
  ls_json_put_boolean (&json, "truncated", ls_table_count_rows (table) > request->limit);
  ls_json_close (&json, '}');
}

static gboolean
check_frames (const LsRequest *request, GError **error)
{
  if (slice_name != NULL && stream_id != NULL)
    return ls_fail_usage (error, _ ("Give either --slice or --stream."));
  if (explained_number != NOT_ASKED && (lists_each || request->filter != NULL))
    return ls_fail_usage (error, _ ("--explain takes neither --each nor --filter."));
  return TRUE;
}

static gboolean
run_frames (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autofree char *choice =
      slice_name ? ls_frame_choice_dup_for_slices (NULL, slice_name) : g_strdup (stream_id);
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (capture, choice, NULL);

  if (slice_name != NULL && !set->is_chosen)
    return ls_fail_usage (
        error, _ ("No slices called “%s” make a frame. “hotspots” lists the names."), slice_name);
  if (stream_id != NULL && !set->is_chosen)
    return ls_fail_usage (
        error, _ ("No stream of frames has the ID “%s”. Leave --stream out to list them."),
        stream_id);
  if (explained_number == NOT_ASKED)
    report (request, set);
  else if (explained_number < 1 || explained_number > set->frames->len
           || !ls_frame_set_has_frames (set))
    return ls_fail_usage (error, _ ("There is no such frame. --each lists their numbers."));
  else
    explain (request, set, (guint) explained_number - 1);
  return TRUE;
}

const LsCommand ls_command_frames = {
  .name = "frames",
  .summary = N_ ("Show frame rates, stutters and what limits the frames"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .check = check_frames,
  .run = run_frames,
};
