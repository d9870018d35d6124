/* The records that switch experiments. The thread that meets an obstacle need not be the one that
 * switched, so they are put in order of time at the end. */
#include "model/base/id-table.h"
#include "model/import/recording/replay.h"
#include "model/store/experiment-spans.h"

/* Each span takes a switch on, a switch off, and an obstacle for both. */
#define MAX_SWITCHES (4 * LS_MAX_EXPERIMENT_SPANS)

typedef struct
{
  LsIdKey key;
  gint32 pid;
  GArray *switches; /* LsExperimentSpan, without ends */
  gint64 latest_ns;
} Process;

typedef struct
{
  LsReplay *replay;
  GHashTable *processes;
} Experiments;

static void
free_process (gpointer process)
{
  g_array_unref (((Process *) process)->switches);
  g_free (process);
}

static gpointer
experiments_new (LsReplay *replay)
{
  return g_memdup2 (&(Experiments){ replay, ls_id_table_new (free_process) }, sizeof (Experiments));
}

static gboolean
add_switch (Experiments *self, const LsEntry *entry)
{
  guint64 experiment = ls_entry_get_number (entry, 0);
  guint64 obstacle = ls_entry_get_number (entry, 1);
  LsExperimentSpan span = { { entry->time_ns }, (LsExperiment) experiment, (LsObstacle) obstacle };
  Process *process;

  if (experiment >= LS_N_EXPERIMENTS || obstacle >= LS_N_OBSTACLES)
    return FALSE;
  process = ls_id_table_ensure (self->processes, (guint64) entry->pid, 0, sizeof *process);
  if (process->switches == NULL)
    process->switches = g_array_new (FALSE, FALSE, sizeof span);
  if (process->switches->len == MAX_SWITCHES)
    return FALSE;
  process->pid = entry->pid;
  /* Only what lingers can spoil a baseline. */
  if (experiment == LS_EXPERIMENT_NONE && obstacle != LS_OBSTACLE_LINGERS)
    span.obstacle = LS_OBSTACLE_NONE;
  g_array_append_val (process->switches, span);
  return TRUE;
}

static gboolean
experiments_add (gpointer data, const LsEntry *entry)
{
  Experiments *self = data;
  Process *process;

  if (entry->kind == LS_ENTRY_EXPERIMENT && !add_switch (self, entry))
    return FALSE;
  process = g_hash_table_size (self->processes) > 0
                ? ls_id_table_find (self->processes, (guint64) entry->pid, 0)
                : NULL;
  if (process != NULL)
    process->latest_ns = MAX (process->latest_ns, entry->time_ns);
  return TRUE;
}

static void
add_span (LsReplay *replay, const Process *process, const LsExperimentSpan *span, gint64 end_ns)
{
  g_autofree char *name = ls_experiment_span_dup_name (span);
  LsOccurrence start = { MAX (span->range.start_ns, replay->start_ns), .offset = replay->offset };
  gboolean is_applied = span->obstacle == LS_OBSTACLE_NONE;

  if (end_ns <= start.time_ns || (is_applied && span->experiment == LS_EXPERIMENT_NONE))
    return;
  start.label =
      ls_builder_intern_label (replay->builder, name, ls_experiment_span_get_category (span),
                               is_applied ? LS_LABEL_SLICE : LS_LABEL_ANNOTATION);
  ls_builder_add_slice (
      replay->builder,
      ls_processes_get_named (replay->processes,
                              ls_processes_get_group (replay->processes, process->pid),
                              LS_LANE_ASYNC, LS_EXPERIMENT_LANE_NAME),
      &start, end_ns);
}

static int
compare_times (gconstpointer first, gconstpointer second)
{
  gint64 a_ns = ((const LsExperimentSpan *) first)->range.start_ns;
  gint64 b_ns = ((const LsExperimentSpan *) second)->range.start_ns;

  return (a_ns > b_ns) - (a_ns < b_ns);
}

static void
add_spans (gpointer key, gpointer value, gpointer replay)
{
  Process *process = value;
  LsExperimentSpan open = { 0 };

  g_array_sort (process->switches, compare_times);
  for (guint i = 0; i < process->switches->len; i++)
    {
      const LsExperimentSpan *next = &g_array_index (process->switches, LsExperimentSpan, i);

      if (i == 0 || next->experiment != open.experiment)
        {
          add_span (replay, process, &open, next->range.start_ns);
          open = *next;
        }
      else if (open.obstacle == LS_OBSTACLE_NONE)
        open.obstacle = next->obstacle;
    }
  add_span (replay, process, &open, process->latest_ns);
}

static void
experiments_finish (gpointer data)
{
  Experiments *self = data;

  g_hash_table_foreach (self->processes, add_spans, self->replay);
  g_hash_table_unref (self->processes);
  g_free (self);
}

const LsReplayPart ls_replay_experiments = { experiments_new, experiments_add, experiments_finish };
