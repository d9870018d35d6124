#include "model/analysis/activity.h"

#include <math.h>

#include "model/base/crew.h"
#include "model/query/cells.h"
#include "model/store/recorded.h"

/* Slices that overlap without nesting have outermost rows of their own. Beyond a few, they add
 * nothing that the strip could show. */
#define MAX_ROWS_PER_LANE 8

static gboolean
shows_activity (const LsRow *row)
{
  return row->role == LS_ROW_JOBS || row->role == LS_ROW_CORE || row->role == LS_ROW_SAMPLES
         || (ls_row_role_is_work (row->role) && row->depth == 0);
}

static void
raise_to_lane (float *busy, const LsLane *lane, LsCells *cells)
{
  for (guint i = 0, n_used = 0; i < lane->rows->len && n_used < MAX_ROWS_PER_LANE; i++)
    {
      const LsRow *row = ls_lane_get_row (lane, i);
      LsViewport everything = ls_viewport_make (row->capture->duration_ns, LS_ACTIVITY_BUCKETS);

      if (!shows_activity (row))
        continue;
      n_used++;
      ls_cells_gather (cells, row, &everything, INFINITY, NULL);
      for (guint x = 0; x < LS_ACTIVITY_BUCKETS; x++)
        {
          const LsCell *cell = &cells->cells[x];
          float share =
              row->role == LS_ROW_SAMPLES ? (float) (cell->weight > 0) : MIN (cell->coverage, 1);

          busy[x] = MAX (busy[x], share);
        }
    }
}

static void
add_to_series (LsActivitySeries *series, const float *busy)
{
  for (guint x = 0; x < LS_ACTIVITY_BUCKETS; x++)
    series->busy[x] += busy[x];
}

static void
find_peak (LsActivitySeries *series)
{
  for (guint x = 0; x < LS_ACTIVITY_BUCKETS; x++)
    series->peak = MAX (series->peak, series->busy[x]);
  series->is_measured = series->peak > 0;
}

static LsRange
find_extent (const LsCapture *capture, gboolean of_frames)
{
  LsRange work = { capture->duration_ns, 0 };

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      if (of_frames ? row->role != LS_ROW_FRAMES : !shows_activity (row))
        continue;
      work.start_ns = MIN (work.start_ns, ls_row_get_root (row)->extent.start_ns);
      work.end_ns = MAX (work.end_ns, ls_row_get_root (row)->extent.end_ns);
    }
  return ls_range_length (work) > 0 ? work : (LsRange){ 0 };
}

static LsRange
find_work (const LsCapture *capture)
{
  LsRange work = find_extent (capture, FALSE);

  /* It has no strays, and a stretch without work is a wait that the user came to see. */
  if (ls_capture_is_only_recording (capture))
    return (LsRange){ 0, capture->duration_ns };
  /* Android reports some frames from long before the recording. */
  return ls_range_length (work) > 0 ? work : find_extent (capture, TRUE);
}

/* Cores tell what really ran, where slices may merely wait. */
static LsLaneKind
choose_cpu_lanes (const LsCapture *capture)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind == LS_LANE_CORE)
      return LS_LANE_CORE;
  return LS_LANE_THREAD;
}

typedef struct
{
  const LsLane *lane;
  const LsLane *api_lane; /* may be NULL */
  float busy[LS_ACTIVITY_BUCKETS];
} Task;

static void
measure_lane (gpointer activity, gpointer data, guint seat)
{
  Task *task = data;
  g_auto (LsCells) cells = { 0 };

  ls_cells_init (&cells, LS_ACTIVITY_BUCKETS);
  raise_to_lane (task->busy, task->lane, &cells);
  if (task->api_lane != NULL)
    raise_to_lane (task->busy, task->api_lane, &cells);
}

static void
add_lane (gpointer activity, gpointer data)
{
  LsActivity *self = activity;
  g_autofree Task *task = data;

  add_to_series (task->lane->kind == LS_LANE_GPU ? &self->gpu : &self->cpu, task->busy);
}

static const LsTaskClass lane_task = { measure_lane, add_lane };

LsActivity *
ls_activity_new (const LsCapture *capture)
{
  LsActivity *self = g_new0 (LsActivity, 1);
  LsLaneKind cpu_kind = choose_cpu_lanes (capture);
  g_autoptr (LsCrew) crew = ls_crew_new ();

  self->work = find_work (capture);
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (lane->kind == cpu_kind || lane->kind == LS_LANE_GPU)
        ls_crew_push (
            crew, &lane_task, self,
            g_memdup2 (&(Task){ lane, ls_capture_get_api_lane (capture, lane) }, sizeof (Task)));
    }
  ls_crew_wait (crew);
  find_peak (&self->cpu);
  find_peak (&self->gpu);
  return self;
}
