#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/query/slice-iter.h"

static const LsColumn columns[] = {
  { "start_ns", N_ ("Start"), LS_COLUMN_TIME },
  { "duration_ns", N_ ("Duration"), LS_COLUMN_DURATION },
  { "depth", N_ ("Depth"), LS_COLUMN_COUNT },
  { "lane", N_ ("Lane"), LS_COLUMN_TEXT },
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
  { "category", NULL, LS_COLUMN_TEXT },
  { "kind", NULL, LS_COLUMN_TEXT },
};

static void
write_slice (LsTableWriter *table, const LsSlice *slice, const char *lane_title)
{
  const LsRow *row = slice->row;
  /* GPU jobs and annotations are on several rows where they overlap, but never inside each other.
   */
  gboolean has_depth = row->role != LS_ROW_JOBS && row->role != LS_ROW_ANNOTATIONS;
  const LsTableCell cells[G_N_ELEMENTS (columns)] = {
    { .number = slice->span.start_ns },
    { .number = ls_range_length (slice->span), .is_unmeasured = slice->is_unclosed },
    { .number = has_depth ? row->depth : 0 },
    { lane_title },
    { ls_capture_get_name (row->capture, slice->label) },
    { ls_capture_get_category (row->capture, slice->label) },
    { ls_lane_kind_get_id (row->lane->kind) },
  };

  ls_table_writer_add (table, cells);
}

static gboolean
run_events (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsSliceIter) iter = ls_slice_iter_new_in (&scope);
  g_autoptr (GPtrArray) lane_titles = g_ptr_array_new_with_free_func (g_free);
  LsJsonWriter json;
  LsTableWriter *table = ls_report_start (request, &json, columns, G_N_ELEMENTS (columns));
  LsSlice slice;

  for (guint i = 0; i < capture->lanes->len; i++)
    g_ptr_array_add (lane_titles, ls_lane_dup_full_title (ls_capture_get_lane (capture, i)));
  for (guint64 count = 0;
       count < request->limit && !ferror (stdout) && ls_slice_iter_next (iter, &slice); count++)
    write_slice (table, &slice, g_ptr_array_index (lane_titles, slice.row->lane->index));
  ls_report_finish (request, &json, table, ls_slice_iter_next (iter, &slice));
  return TRUE;
}

const LsCommand ls_command_events = {
  .name = "events",
  .summary = N_ ("List the slices in time order"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .run = run_events,
};
