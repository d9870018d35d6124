/* Calls into libraries, which all have one shape, and the profiler's own overhead. */
#include "model/import/nsys/report.h"

#include <string.h>

#define CALL_COLUMNS LS_NSYS_SPAN_COLUMNS ("globalTid") "nameId returnValue"
enum
{
  NAME = LS_NSYS_FIRST_OWN_COLUMN,
  RESULT,
};

/* "_v3020" is the release that introduced a call; "_v2" is part of its name. */
#define MIN_RELEASE_DIGITS 4

static const struct Table
{
  const char *name, *category;
  gboolean launches_work; /* other libraries count their correlation ids apart */
} tables[] = {
  { "CUPTI_ACTIVITY_KIND_RUNTIME", "cuda_runtime", TRUE },
  { "OSRT_API", "os_runtime", FALSE },
  { "CUBLAS_EVENTS", "cublas", FALSE },
  { "CUDNN_EVENTS", "cudnn", FALSE },
  { "VULKAN_API", "vulkan", FALSE },
  { "OPENGL_API", "opengl", FALSE },
  { "DX12_API", "d3d12", FALSE },
};

static void
remove_release (GString *name)
{
  const char *suffix = strrchr (name->str, '_');
  gsize n_digits = suffix != NULL && suffix[1] == 'v' ? strspn (suffix + 2, "0123456789") : 0;

  if (n_digits >= MIN_RELEASE_DIGITS && suffix[2 + n_digits] == '\0')
    g_string_truncate (name, suffix - name->str);
}

static void
read_table (LsNsysReport *report, const struct Table *table)
{
  g_autoptr (LsNsysRows) rows =
      ls_nsys_database_select (report->database, table->name, CALL_COLUMNS, NULL);
  g_autoptr (GString) name = g_string_new (NULL);
  LsNsysSpan span;

  while (ls_nsys_rows_next (rows))
    if (ls_nsys_report_read_span (report, rows, &span))
      {
        remove_release (
            g_string_assign (name, ls_nsys_report_get_string (report, rows, NAME, "Call")));
        if (!table->launches_work)
          span.start.correlation = 0;
        ls_nsys_rows_add_arguments (rows, RESULT, report->arguments);
        span.start.args = ls_arguments_store (report->arguments, report->builder);
        span.start.label =
            ls_builder_intern_label (report->builder, name->str, table->category, LS_LABEL_SLICE);
        ls_nsys_report_add_slice (report, ls_nsys_report_get_thread (report, &span), &span);
      }
}

static void
read_overhead (LsNsysReport *report, const char *table)
{
  g_autoptr (LsNsysRows) rows =
      ls_nsys_database_select (report->database, table, CALL_COLUMNS, NULL);
  LsNsysSpan span;

  while (ls_nsys_rows_next (rows))
    if (ls_nsys_report_read_span (report, rows, &span))
      {
        const char *name = ls_nsys_report_get_string (report, rows, NAME, "Overhead");

        span.start.correlation = 0;
        span.start.label =
            ls_builder_intern_label (report->builder, name, "overhead", LS_LABEL_ANNOTATION);
        ls_nsys_report_add_async (report, "Profiler overhead", &span);
      }
}

void
ls_nsys_read_calls (LsNsysReport *report)
{
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    read_table (report, &tables[i]);
  read_overhead (report, "PROFILER_OVERHEAD");
  read_overhead (report, "CUPTI_ACTIVITY_KIND_OVERHEAD");
}
