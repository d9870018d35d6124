#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/gpu/tables.h"
#include "model/base/messages.h"

static gboolean lists_gaps;
static gboolean lists_causes;

static const GOptionEntry options[] = {
  { "idle", 0, 0, G_OPTION_ARG_NONE, &lists_causes,
    N_ ("List what the CPU did while a GPU idled") },
  { "gaps", 0, 0, G_OPTION_ARG_NONE, &lists_gaps, N_ ("List the longest idle gaps") },
  { 0 },
};

static const char *const table_keys[LS_N_GPU_TABLES] = { "rows", "idle_causes", "gaps" };

static void
write_device (LsJsonWriter *json, const LsGpuDevice *device)
{
  gboolean is_explained = device->idle_ns == 0 || device->unknown_ns < device->idle_ns;

  ls_json_open (json, NULL, '{');
  ls_json_put_string (json, "name", device->name);
  ls_json_put_boolean (json, "used", device->did_work);
  ls_json_put_string (json, "program", device->program ? device->program->name : NULL);
  ls_json_put_integer (json, "span_start_ns", device->span.start_ns);
  ls_json_put_integer (json, "span_ns", ls_range_length (device->span));
  ls_json_put_integer (json, "busy_ns", device->busy_ns);
  ls_json_put_integer (json, "program_busy_ns", device->own_busy_ns);
  ls_json_put_integer (json, "idle_ns", device->idle_ns);
  ls_json_put_integer (json, "gaps", (gint64) device->n_gaps);
  if (is_explained)
    ls_json_put_integer (json, "late_ns", device->late_ns);
  else
    ls_json_put_null (json, "late_ns");
  ls_json_put_integer (json, "unexplained_ns", device->unknown_ns);
  ls_json_put_string (json, "cause", device->cause.name);
  if (device->cause.idle_ns > 0)
    ls_json_put_integer (json, "cause_ns", device->cause.idle_ns);
  else
    ls_json_put_null (json, "cause_ns");
  ls_json_close (json, '}');
}

/* Returns whether the limit left rows out. */
static gboolean
write_table (const LsRequest *request, LsJsonWriter *json, const LsGpuReport *report,
             LsGpuTableKind kind)
{
  g_autoptr (LsTable) table = ls_gpu_table_new (report, kind);

  ls_table_write (table, json, request->format, table_keys[kind], request->limit);
  return request->limit < ls_table_count_rows (table);
}

static void
write_json (const LsRequest *request, const LsGpuReport *report)
{
  LsJsonWriter json = { .out = stdout };
  gboolean is_cut = FALSE;

  ls_json_open (&json, NULL, '{');
  ls_json_open (&json, "gpus", '[');
  for (guint i = 0; i < report->devices->len; i++)
    write_device (&json, ls_gpu_report_get_device (report, i));
  ls_json_close (&json, ']');
  for (int kind = 0; kind < LS_N_GPU_TABLES; kind++)
    is_cut |= write_table (request, &json, report, kind);
  ls_json_put_boolean (&json, "truncated", is_cut);
  ls_json_close (&json, '}');
}

static void
write_one_table (const LsRequest *request, const LsGpuReport *report)
{
  LsJsonWriter json = { .out = stdout };
  LsGpuTableKind kind = lists_gaps     ? LS_GPU_TABLE_GAPS
                        : lists_causes ? LS_GPU_TABLE_CAUSES
                                       : LS_GPU_TABLE_ENGINES;

  if (write_table (request, &json, report, kind) && request->format != LS_OUTPUT_CSV)
    printf ("\n%s\n", _ ("There are more rows; --limit 0 prints them all."));
  for (guint i = 0; request->format == LS_OUTPUT_TEXT && i < report->devices->len; i++)
    {
      g_autofree char *sentence = ls_gpu_report_dup_sentence (report, i);

      printf ("%s%s\n", i == 0 ? "\n" : "", sentence);
    }
}

static gboolean
check_gpu (const LsRequest *request, GError **error)
{
  return !(lists_gaps && lists_causes)
         || ls_fail_usage (error, _ ("Choose either --idle or --gaps."));
}

static gboolean
run_gpu (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsInquiry) inquiry =
      ls_inquiry_new (&scope, NULL, (const char *const[]){ NULL }, NULL);
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);

  if (!ls_request_check_filter (request, error))
    return FALSE;
  if (request->format == LS_OUTPUT_JSON)
    write_json (request, report);
  else
    write_one_table (request, report);
  if (report->devices->len == 0)
    ls_print_message (request->input_path,
                      request->filter
                          ? _ ("No GPU job or thread that submits one matches the filter.")
                          : _ ("GPU time was not measured: no GPU jobs are recorded here."));
  return TRUE;
}

const LsCommand ls_command_gpu = {
  .name = "gpu",
  .summary = N_ ("Show how busy each GPU is, and why it idles"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .check = check_gpu,
  .run = run_gpu,
};
