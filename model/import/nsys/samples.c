/* Samples and their stacks are two tables, which are walked side by side in the order of their ids.
 */
#include "model/import/nsys/report.h"

#include <string.h>

#define SAMPLE_COLUMNS LS_NSYS_SPAN_COLUMNS ("globalTid") "id cpuCycles"
enum
{
  SAMPLE_ID = LS_NSYS_FIRST_OWN_COLUMN,
  CYCLES,
};

#define FRAME_COLUMNS "id stackDepth symbol module"
enum
{
  FRAME_SAMPLE_ID,
  DEPTH,
  SYMBOL,
  MODULE,
};

#define MAX_DEPTH 1024

typedef struct
{
  LsNsysReport *report;
  LsNsysRows *rows;
  gboolean has_row;
} Frames;

static guint32
intern_function (const Frames *frames)
{
  const char *name = ls_nsys_report_get_string (frames->report, frames->rows, SYMBOL, "[unknown]");
  const char *module = ls_nsys_report_get_string (frames->report, frames->rows, MODULE, "");

  /* The unwinder ends some stacks with a null return address. */
  if (g_str_equal (name, "0x0"))
    return 0;
  if (strrchr (module, '/') != NULL && !g_str_has_prefix (module, "//"))
    module = strrchr (module, '/') + 1;
  return ls_builder_intern_label (frames->report->builder, name, module, LS_LABEL_FUNCTION);
}

static guint32
take_stack (Frames *frames, gint64 sample_id)
{
  guint32 functions[MAX_DEPTH], stack = 0;
  guint depth = 0;

  for (; frames->has_row; frames->has_row = ls_nsys_rows_next (frames->rows))
    {
      gint64 id = ls_nsys_rows_get_integer (frames->rows, FRAME_SAMPLE_ID, G_MININT64);
      guint32 function;

      if (id > sample_id)
        break;
      function = id == sample_id && depth < MAX_DEPTH ? intern_function (frames) : 0;
      if (function != 0)
        functions[depth++] = function;
    }
  while (depth > 0)
    stack = ls_builder_intern_stack (frames->report->builder, stack, functions[--depth]);
  return stack;
}

void
ls_nsys_read_samples (LsNsysReport *report)
{
  g_autoptr (LsNsysRows) samples =
      ls_nsys_database_select (report->database, "COMPOSITE_EVENTS", SAMPLE_COLUMNS, "id");
  g_autoptr (LsNsysRows) frame_rows = ls_nsys_database_select (
      report->database, "SAMPLING_CALLCHAINS", FRAME_COLUMNS, "id stackDepth");
  Frames frames = { report, frame_rows, ls_nsys_rows_next (frame_rows) };
  guint32 event = ls_builder_intern_label (report->builder, "cpu", "", LS_LABEL_SAMPLED_EVENT);
  LsNsysSpan span;

  /* Rows without cycles are stacks taken at a context switch, and stand for no running time. */
  while (ls_nsys_rows_next (samples))
    if (ls_nsys_rows_get_integer (samples, CYCLES, 1) != 0
        && ls_nsys_report_read_span (report, samples, &span))
      {
        LsSample sample = {
          .time_ns = span.start.time_ns,
          .event = event,
          .stack = take_stack (&frames, ls_nsys_rows_get_integer (samples, SAMPLE_ID, G_MININT64)),
          .weight = 1,
          .is_idle = span.tid == 0,
        };

        ls_builder_add_sample (report->builder, ls_nsys_report_get_thread (report, &span), &sample);
      }
}
