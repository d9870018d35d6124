#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/facts.h"
#include "model/import/importer.h"

typedef struct
{
  const LsRequest *request;
  const LsCapture *capture;
  LsCounts counts;
  LsJsonWriter json;
} Report;

typedef struct
{
  const char *key;
  guint64 count;
  gboolean is_unmeasured;
} NamedCount;

#define N_COUNTS 13

static void
list_counts (const LsCounts *counts, NamedCount *list)
{
  const NamedCount all[N_COUNTS] = {
    { "slices", counts->slices },
    { "unclosed_slices", counts->unclosed_slices },
    { "async_slices", counts->async_slices },
    { "gpu_slices", counts->gpu_slices },
    { "gpu_linked", counts->gpu_linked },
    { "api_calls", counts->api_calls },
    { "samples", counts->samples },
    { "sched_switches", counts->sched_switches, counts->lacks_switches },
    { "vsyncs", counts->vsyncs },
    { "counter_points", counts->counter_points },
    { "unclosed_async_slices", counts->unclosed_async_slices },
    { "instants", counts->instants },
    { "links", counts->links },
  };

  memcpy (list, all, sizeof all);
}

static gint64
get_duration (const Report *self)
{
  return ls_range_overlap (self->request->range, 0, self->capture->duration_ns);
}

static void
write_lanes (Report *self)
{
  static const LsColumn columns[] = {
    { "kind", N_ ("Kind"), LS_COLUMN_TEXT },
    { "group", N_ ("Group"), LS_COLUMN_TEXT },
    { "name", N_ ("Lane"), LS_COLUMN_TEXT },
    { "id", NULL, LS_COLUMN_TEXT },
  };
  LsTableWriter *table = ls_table_writer_new (&self->json, self->request->format, "lanes", columns,
                                              G_N_ELEMENTS (columns));
  guint n_lanes = self->capture->lanes->len;

  for (guint i = 0; i < MIN (n_lanes, self->request->limit); i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      g_autofree char *group = ls_group_dup_title (lane->group);
      g_autofree char *name = ls_lane_dup_full_title (lane);

      ls_table_writer_add (
          table, (LsTableCell[]){
                     { ls_lane_kind_get_id (lane->kind) }, { group }, { name }, { lane->id } });
    }
  ls_report_finish (self->request, &self->json, table, n_lanes > self->request->limit);
}

static void
write_problems (Report *self, const GArray *problems)
{
  static const LsColumn columns[] = {
    { "kind", NULL, LS_COLUMN_TEXT },
    { "count", NULL, LS_COLUMN_COUNT },
    { "message", N_ ("Problem"), LS_COLUMN_TEXT },
    { "offset", NULL, LS_COLUMN_COUNT },
    { "line", NULL, LS_COLUMN_COUNT },
  };
  LsTableWriter *table = ls_table_writer_new (&self->json, self->request->format, "problems",
                                              columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < problems->len; i++)
    {
      const LsProblem *problem = &g_array_index (problems, LsProblem, i);
      g_autofree char *message = ls_problem_dup_message (problem);
      const LsTableCell cells[] = {
        { ls_problem_get_id (problem) },
        { .number = (gint64) problem->count },
        { message },
        { .number = (gint64) problem->offset, .is_unmeasured = problem->offset == LS_NO_OFFSET },
        { .number = (gint64) problem->line, .is_unmeasured = problem->line == 0 },
      };

      ls_table_writer_add (table, cells);
    }
  ls_table_writer_finish (table);
}

/* Those that touch the range. People get no table without one. */
static void
write_notes (Report *self)
{
  static const LsColumn columns[] = {
    { "number", N_ ("Note"), LS_COLUMN_ID },
    { "kind", N_ ("Kind"), LS_COLUMN_TEXT },
    { "start_ns", N_ ("Start"), LS_COLUMN_TIME },
    { "duration_ns", N_ ("Duration"), LS_COLUMN_DURATION },
    { "lane", N_ ("Lane"), LS_COLUMN_TEXT },
    { "text", N_ ("Text"), LS_COLUMN_TEXT },
  };
  g_autoptr (GPtrArray) notes = g_ptr_array_new ();
  LsRange range = self->request->range;
  LsTableWriter *table;

  for (guint i = 0; i < self->capture->notes->len; i++)
    {
      LsRange span = ls_notes_get (self->capture->notes, i)->span;

      if (!ls_span_is_before (span.start_ns, span.end_ns, range.start_ns)
          && span.start_ns < range.end_ns)
        g_ptr_array_add (notes, self->capture->notes->pdata[i]);
    }
  if (self->request->format != LS_OUTPUT_JSON && notes->len == 0)
    return;
  if (self->request->format != LS_OUTPUT_JSON)
    putchar ('\n');
  table = ls_table_writer_new (&self->json, self->request->format, "notes", columns,
                               G_N_ELEMENTS (columns));
  for (guint i = 0; i < notes->len; i++)
    {
      const LsNote *note = ls_notes_get (notes, i);
      g_autofree char *lane =
          note->kind == LS_NOTE_CALLOUT
              ? ls_lane_dup_full_title (ls_capture_get_row (self->capture, note->row)->lane)
              : NULL;
      const LsTableCell cells[] = { { .number = note->number },
                                    { ls_note_kind_get_id (note->kind) },
                                    { .number = note->span.start_ns },
                                    { .number = ls_range_length (note->span) },
                                    { lane },
                                    { note->text } };

      ls_table_writer_add (table, cells);
    }
  ls_table_writer_finish (table);
}

static void
write_pairs (Report *self, const char *key, const GArray *pairs)
{
  static const LsColumn columns[] = { { "key", N_ ("Property"), LS_COLUMN_TEXT },
                                      { "value", N_ ("Value"), LS_COLUMN_TEXT } };
  LsTableWriter *table = ls_table_writer_new (&self->json, self->request->format, key, columns,
                                              G_N_ELEMENTS (columns));

  for (guint i = 0; i < pairs->len; i++)
    ls_table_writer_add (table, (LsTableCell[]){ { g_array_index (pairs, LsProperty, i).key },
                                                 { g_array_index (pairs, LsProperty, i).value } });
  ls_table_writer_finish (table);
}

static void
write_system (Report *self)
{
  ls_json_open (&self->json, "system", '{');
  ls_json_open (&self->json, "gpus", '[');
  for (guint i = 0; i < self->capture->gpus->len; i++)
    {
      const LsGpu *gpu = &g_array_index (self->capture->gpus, LsGpu, i);

      ls_json_open (&self->json, NULL, '{');
      ls_json_put_string (&self->json, "name", gpu->name);
      ls_json_put_boolean (&self->json, "used", gpu->is_used);
      ls_json_close (&self->json, '}');
    }
  ls_json_close (&self->json, ']');
  ls_json_close (&self->json, '}');
}

static void
write_json (Report *self, const GArray *problems)
{
  LsJsonWriter *json = &self->json;
  NamedCount counts[N_COUNTS];

  ls_json_open (json, NULL, '{');
  ls_json_put_string (json, "format",
                      self->capture->is_native     ? "lanes"
                      : self->capture->is_own_json ? ls_importer_chrome_json.id
                                                   : self->capture->format);
  ls_json_put_string (json, "source_format", self->capture->format);
  ls_json_put_integer (json, "origin_ns", self->capture->origin_ns);
  if (ls_capture_has_time_axis (self->capture))
    ls_json_put_integer (json, "duration_ns", get_duration (self));
  else
    ls_json_put_null (json, "duration_ns");
  if (self->counts.has_gpu_jobs)
    ls_json_put_integer (json, "gpu_time_ns", self->counts.gpu_time_ns);
  else
    ls_json_put_null (json, "gpu_time_ns");

  list_counts (&self->counts, counts);
  ls_json_open (json, "counts", '{');
  for (guint i = 0; i < N_COUNTS; i++)
    if (counts[i].is_unmeasured)
      ls_json_put_null (json, counts[i].key);
    else
      ls_json_put_integer (json, counts[i].key, (gint64) counts[i].count);
  ls_json_close (json, '}');

  write_system (self);
  write_pairs (self, "properties", self->capture->properties);
  write_problems (self, problems);
  write_notes (self);
  write_lanes (self);
}

/* A CSV file is one table, so this has the figures alone. */
static void
write_csv (Report *self)
{
  static const LsColumn columns[] = { { "key", NULL, LS_COLUMN_TEXT },
                                      { "value", NULL, LS_COLUMN_COUNT } };
  LsTableWriter *table =
      ls_table_writer_new (&self->json, LS_OUTPUT_CSV, NULL, columns, G_N_ELEMENTS (columns));
  NamedCount counts[N_COUNTS];

  ls_table_writer_add (
      table, (LsTableCell[]){ { "duration_ns" },
                              { .number = get_duration (self),
                                .is_unmeasured = !ls_capture_has_time_axis (self->capture) } });
  ls_table_writer_add (table, (LsTableCell[]){ { "gpu_time_ns" },
                                               { .number = self->counts.gpu_time_ns,
                                                 .is_unmeasured = !self->counts.has_gpu_jobs } });
  list_counts (&self->counts, counts);
  for (guint i = 0; i < N_COUNTS; i++)
    ls_table_writer_add (table, (LsTableCell[]){ { counts[i].key },
                                                 { .number = (gint64) counts[i].count,
                                                   .is_unmeasured = counts[i].is_unmeasured } });
  ls_table_writer_finish (table);
}

static void
write_for_people (Report *self, const GArray *problems)
{
  g_autoptr (GArray) facts =
      ls_facts_new (self->capture, ls_importer_get_title (self->capture->format),
                    self->request->range, &self->counts);

  write_pairs (self, NULL, facts);
  if (problems->len > 0)
    {
      putchar ('\n');
      write_problems (self, problems);
    }
  write_notes (self);
  putchar ('\n');
  write_lanes (self);
}

static gboolean
run_info (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  Report report = { request, capture, ls_counts_compute_in (&scope), { .out = stdout } };
  g_autoptr (GArray) problems = ls_capture_dup_problems (capture);

  if (request->format == LS_OUTPUT_JSON)
    write_json (&report, problems);
  else if (request->format == LS_OUTPUT_CSV)
    write_csv (&report);
  else
    write_for_people (&report, problems);
  return TRUE;
}

const LsCommand ls_command_info = {
  .name = "info",
  .summary = N_ ("Show what a capture holds, its notes and its problems"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .run = run_info,
};
