/* The logs of PresentMon, and of CapFrameX, OCAT and FrameView, which build on it. A row is one
 * present. Its frame is the time since the previous Present call or, in the logs of version 2 that
 * lack that, the time from its start on the CPU to the next frame's. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/base/error.h"
#include "model/import/frame-logs/cells.h"
#include "model/import/frame-logs/machine.h"
#include "model/import/frame-logs/present-clock.h"
#include "model/import/frame-logs/swap-chains.h"

typedef struct
{
  LsTable *table;
  LsMachine *machine;
  LsSwapChains *chains;
  LsArguments *arguments;
  LsPresentColumns columns;
  int frame_column;
  LsPresentClock clock;
  gboolean ends_at_present; /* or else frames begin at their CPU start */
  gboolean has_addresses;
  guint64 n_frames;
} Log;

static gboolean
is_summary (LsTable *table)
{
  return ls_table_has (table, "application") && ls_table_has (table, "logname")
         && ls_table_has (table, "avgfps");
}

static gboolean
is_header (LsTable *table)
{
  return ls_table_has (table, "msbetweenpresents") || is_summary (table)
         || (ls_table_has (table, "application processid")
             && ls_table_has (table, "swapchainaddress cpubusy mscpubusy"));
}

/* CapFrameX writes "//key=value" lines, and does not quote the commas in them. */
static void
read_preamble (Log *self)
{
  for (guint i = 0; i < self->table->preamble->len; i++)
    {
      g_autofree char *line = g_strjoinv (", ", g_ptr_array_index (self->table->preamble, i));
      char *equals = strchr (line, '=');

      if (equals == NULL || !g_str_has_prefix (line, "//"))
        continue;
      *equals = '\0';
      ls_machine_add_fact (self->machine, g_strstrip (line + strlen ("//")),
                           g_strstrip (equals + 1));
    }
}

/* NULL, after raising a problem, if the row is no present: a row of totals, say. */
static LsSwapChain *
find_chain (Log *self)
{
  const LsTable *table = self->table;
  const LsPresentColumns *columns = &self->columns;
  const char *address = ls_table_get_text (table, columns->swap_chain);
  gint64 pid = ls_table_get_time (table, columns->process, 0);
  LsSwapChain *chain = NULL;

  if (!ls_table_reaches (table, self->frame_column))
    ls_table_complain (table, LS_PROBLEM_INVALID_EVENT, self->frame_column);
  else if (pid == LS_NO_TIME && !ls_cell_is_missing (ls_table_get_text (table, columns->process)))
    ls_table_complain (table, LS_PROBLEM_INVALID_EVENT, columns->process);
  else if (self->has_addresses && *address == '\0')
    ls_table_complain (table, LS_PROBLEM_INVALID_EVENT, columns->swap_chain);
  else
    {
      self->has_addresses |= *address != '\0';
      chain = ls_swap_chains_get (self->chains, ls_table_get_text (table, columns->application),
                                  pid, address);
      if (chain == NULL)
        ls_table_complain (table, LS_PROBLEM_UNREAD_PART, columns->swap_chain);
    }
  return chain;
}

static void
survey (Log *self)
{
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (LsClockStep));
  gboolean has_times = FALSE;

  ls_table_begin_survey (self->table);
  while (ls_table_next (self->table))
    {
      double time = ls_present_clock_read_raw (&self->clock, self->table);
      LsSwapChain *chain = isnan (time) ? NULL : find_chain (self);
      LsPresent present;
      LsClockStep step;

      if (chain == NULL)
        continue;
      ls_present_read (&present, &self->columns, self->table);
      step = (LsClockStep){ time - chain->survey_time,
                            self->clock.is_cpu_start ? chain->survey_frame_ms : present.frame_ms };
      if (isfinite (step.distance) && step.frame_ms > 0)
        g_array_append_val (steps, step);
      chain->survey_time = time;
      chain->survey_frame_ms = present.frame_ms;
      has_times = TRUE;
    }
  ls_present_clock_calibrate (&self->clock, steps, has_times);
}

/* For a log without times: the time that its clock would have given. */
static gint64
lay_frame (Log *self, LsSwapChain *chain, double frame_ms)
{
  gint64 start_ns = chain->laid_ns;

  chain->laid_ns = ls_time_add_ms (start_ns, frame_ms);
  return self->clock.is_cpu_start ? start_ns : chain->laid_ns;
}

static void
read_row (Log *self, LsSwapChain *chain)
{
  LsOccurrence frame = { .offset = self->table->offset };
  LsPresentTimes times;
  LsPresent present;
  double busy_ms, length_ms;
  gint64 time_ns;

  ls_present_read (&present, &self->columns, self->table);
  busy_ms = present.metrics[LS_METRIC_CPU_BUSY];
  length_ms = isnan (present.frame_ms) ? 0 : present.frame_ms;
  time_ns = self->clock.column == LS_NO_COLUMN
                ? lay_frame (self, chain, length_ms)
                : ls_time_add_ms (ls_present_clock_read (&self->clock, self->table), 0);
  times = self->clock.is_cpu_start
              ? (LsPresentTimes){ time_ns, ls_time_add_ms (time_ns, busy_ms) }
              : (LsPresentTimes){ ls_time_add_ms (time_ns, -busy_ms), time_ns };

  frame.time_ns = self->ends_at_present ? times.present_ns : times.cpu_start_ns;
  if (frame.time_ns == LS_NO_TIME)
    frame.time_ns = time_ns;
  if (self->ends_at_present)
    frame.time_ns = ls_time_add_ms (frame.time_ns, -length_ms);
  if (ls_time_add_ms (frame.time_ns, length_ms) == LS_NO_TIME)
    {
      ls_table_complain (self->table, LS_PROBLEM_INVALID_EVENT, self->clock.column);
      return;
    }
  ls_present_describe (&present, &self->columns, self->table, self->arguments);
  frame.args = ls_arguments_store (self->arguments, self->table->builder);
  ls_swap_chains_add (self->chains, chain, &present, times, frame);
  ls_machine_read_row (self->machine, time_ns);
  self->n_frames++;
}

static gboolean
take_columns (Log *self, GError **error)
{
  self->frame_column = ls_present_take_columns (&self->columns, self->table);
  self->ends_at_present = self->columns.metrics[LS_METRIC_BETWEEN_PRESENTS] != LS_NO_COLUMN;
  ls_present_clock_init (&self->clock, self->table);
  if (self->clock.column == LS_NO_COLUMN)
    self->clock.is_cpu_start = !self->ends_at_present;
  if (self->frame_column == LS_NO_COLUMN && is_summary (self->table))
    g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
                         _ ("This is a FrameView summary, which holds no frames. Open a log beside "
                            "it, whose name ends in “_Log.csv”."));
  else if (self->frame_column == LS_NO_COLUMN)
    g_set_error_literal (error, LS_ERROR, LS_ERROR_DAMAGED,
                         _ ("The PresentMon log has no column “MsBetweenPresents” or “FrameTime”. "
                            "Record it again with one of them."));
  return self->frame_column != LS_NO_COLUMN;
}

static gboolean
presentmon_read (LsImport *import, GError **error)
{
  g_auto (LsTable) table = { 0 };
  g_autoptr (LsArguments) arguments = ls_arguments_new ();
  g_autoptr (LsMachine) machine = NULL;
  g_autoptr (LsSwapChains) chains = NULL;
  Log log = { .table = &table, .arguments = arguments };

  if (!ls_table_open (&table, import, is_header, error) || !take_columns (&log, error))
    return FALSE;
  log.machine = machine = ls_machine_new (&table);
  log.chains = chains = ls_swap_chains_new (import->builder, ls_machine_get_gpu_group (machine));
  read_preamble (&log);
  survey (&log);
  while (ls_table_next (&table))
    {
      LsSwapChain *chain = find_chain (&log);

      if (chain != NULL)
        read_row (&log, chain);
    }
  ls_swap_chains_finish (chains);
  ls_machine_finish (machine);
  if (log.clock.doubt != NULL && log.n_frames > 0)
    ls_builder_add_problem (import->builder,
                            &(LsProblem){ LS_PROBLEM_ESTIMATED_TIMES, log.n_frames, LS_NO_OFFSET,
                                          .detail = (char *) log.clock.doubt });
  return ls_table_finish (&table, error);
}

static LsProbe
presentmon_probe (const char *head, gsize size)
{
  return ls_table_probe (head, size, is_header);
}

const LsImporter ls_importer_presentmon = {
  .id = "presentmon",
  .title = N_ ("PresentMon log"),
  .probe = presentmon_probe,
  .read = presentmon_read,
};
