#include "model/analysis/gpu/report.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/analysis/gpu/report-private.h"
#include "model/store/surroundings.h"

static void
clear_gap (gpointer gap)
{
  g_clear_pointer (&((LsGpuGap *) gap)->causes, g_array_unref);
}

static void
clear_feeder (gpointer feeder)
{
  g_array_unref (((LsGpuFeeder *) feeder)->late_spans);
}

static void
clear_device (gpointer data)
{
  LsGpuDevice *self = data;

  g_free (self->name);
  g_array_unref (self->engines);
  g_array_unref (self->gaps);
  g_array_unref (self->causes);
  g_array_unref (self->feeders);
  g_array_unref (self->busy_spans);
  g_array_unref (self->late_spans);
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

/* Widens @extent by the jobs of @lane. FALSE if it has none. */
static gboolean
add_extent (const LsLane *lane, LsRange *extent)
{
  gboolean has_jobs = FALSE;

  for (guint i = 0; lane->kind == LS_LANE_GPU && i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_JOBS)
      {
        LsRange jobs = ls_row_get_root (ls_lane_get_row (lane, i))->extent;

        *extent =
            (LsRange){ MIN (extent->start_ns, jobs.start_ns), MAX (extent->end_ns, jobs.end_ns) };
        has_jobs = TRUE;
      }
  return has_jobs;
}

static gboolean
had_jobs (const LsCapture *capture, const LsLane *lane)
{
  const LsLaneFacts *facts = ls_capture_get_lane_facts (capture, lane);

  return lane->kind == LS_LANE_GPU && facts != NULL && (facts->traits & LS_LANE_HAS_GPU_SPAN);
}

/* The first and last job of an excerpt need not have been the GPU's. Where one lay outside, the
 * extent reaches a little past the capture. */
static LsRange
widen_as_before (const LsCapture *capture, const LsLane *lane, LsRange extent)
{
  const LsLaneFacts *facts = ls_capture_get_lane_facts (capture, lane);
  gboolean lacks_jobs;

  if (!had_jobs (capture, lane))
    return extent;
  lacks_jobs = !(facts->traits & LS_LANE_HAS_ALL_JOBS);
  return (LsRange){ facts->gpu_start_ns - (lacks_jobs && facts->gpu_start_ns == 0),
                    facts->gpu_end_ns + (lacks_jobs && facts->gpu_end_ns == capture->duration_ns) };
}

static void
drop_engines_out_of_scope (LsGpuDevice *self, const LsScope *scope)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->engines->len; i++)
    if (ls_scope_has_lane (scope, g_array_index (self->engines, LsGpuEngine, i).lane))
      g_array_index (self->engines, LsGpuEngine, n_kept++) =
          g_array_index (self->engines, LsGpuEngine, i);
  /* With none, the GPU is here for a thread that submits to it. */
  if (n_kept > 0)
    g_array_set_size (self->engines, n_kept);
}

static void
add_device (LsGpuReport *self, const LsScope *scope, const GPtrArray *lanes, LsRange extent,
            GCancellable *cancellable)
{
  const LsGroup *group = ((const LsLane *) g_ptr_array_index (lanes, 0))->group;
  gint64 start_ns = MAX (extent.start_ns, self->range.start_ns);
  LsGpuDevice device = {
    .name = ls_group_dup_title (group),
    .group = group,
    .span = { start_ns, MAX (start_ns, MIN (extent.end_ns, self->range.end_ns)) },
    .is_first_to_last =
        self->range.start_ns <= extent.start_ns && self->range.end_ns >= extent.end_ns,
    .engines = new_array (sizeof (LsGpuEngine), NULL),
    .gaps = new_array (sizeof (LsGpuGap), clear_gap),
    .causes = new_array (sizeof (LsIdleCause), NULL),
    .feeders = new_array (sizeof (LsGpuFeeder), clear_feeder),
    .busy_spans = new_array (sizeof (LsRange), NULL),
    .late_spans = new_array (sizeof (LsRange), NULL),
  };

  for (guint i = 0; i < lanes->len; i++)
    g_array_append_vals (device.engines, &(LsGpuEngine){ g_ptr_array_index (lanes, i) }, 1);
  if (!ls_gpu_device_find_program (&device, scope, lanes, cancellable))
    {
      clear_device (&device);
      return;
    }
  ls_gpu_device_sweep (&device, scope->capture, lanes, cancellable);
  drop_engines_out_of_scope (&device, scope);
  g_array_append_val (self->devices, device);
}

static int
compare_devices (gconstpointer first, gconstpointer second)
{
  const LsGpuDevice *a = first, *b = second;

  return (a->busy_ns < b->busy_ns) - (a->busy_ns > b->busy_ns);
}

LsGpuReport *
ls_gpu_report_new (const LsScope *scope, GCancellable *cancellable)
{
  const LsCapture *capture = scope->capture;
  g_autoptr (LsGpuReport) self = g_atomic_rc_box_new (LsGpuReport);
  gint64 end_ns = MIN (scope->range.end_ns, capture->duration_ns);

  *self = (LsGpuReport){ ls_capture_ref (scope->capture),
                         { MIN (scope->range.start_ns, end_ns), end_ns },
                         new_array (sizeof (LsGpuDevice), clear_device),
                         g_string_chunk_new (BUFSIZ) };
  for (guint i = 0; i < capture->lanes->len && !g_cancellable_is_cancelled (cancellable);)
    {
      const LsGroup *group = ls_capture_get_lane (capture, i)->group;
      g_autoptr (GPtrArray) lanes = g_ptr_array_new ();
      LsRange extent = { G_MAXINT64, 0 };

      for (; i < capture->lanes->len && ls_capture_get_lane (capture, i)->group == group; i++)
        if (add_extent (ls_capture_get_lane (capture, i), &extent)
            || had_jobs (capture, ls_capture_get_lane (capture, i)))
          g_ptr_array_add (lanes, (gpointer) ls_capture_get_lane (capture, i));
      if (lanes->len > 0)
        add_device (self, scope, lanes,
                    widen_as_before (capture, g_ptr_array_index (lanes, 0), extent), cancellable);
    }
  g_array_sort (self->devices, compare_devices);
  ls_gpu_report_explain (self, cancellable);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

LsGpuReport *
ls_gpu_report_ref (const LsGpuReport *self)
{
  return g_atomic_rc_box_acquire ((LsGpuReport *) self);
}

static void
clear_report (gpointer data)
{
  LsGpuReport *self = data;

  g_array_unref (self->devices);
  g_string_chunk_free (self->texts);
  ls_capture_unref (self->capture);
}

void
ls_gpu_report_unref (LsGpuReport *self)
{
  g_atomic_rc_box_release_full (self, clear_report);
}

static int
compare_engine (const void *lane, const void *engine)
{
  guint32 a = ((const LsLane *) lane)->index, b = ((const LsGpuEngine *) engine)->lane->index;

  return (a > b) - (a < b);
}

LsGpuEngine *
ls_gpu_device_find_engine (const LsGpuDevice *self, const LsLane *lane)
{
  return bsearch (lane, self->engines->data, self->engines->len, sizeof (LsGpuEngine),
                  compare_engine);
}

double
ls_gpu_device_get_share (const LsGpuDevice *self, gint64 part_ns)
{
  return ls_range_length (self->span) > 0 ? (double) part_ns / (double) ls_range_length (self->span)
                                          : NAN;
}

char *
ls_idle_cause_dup_term (const LsIdleCause *cause)
{
  g_autofree char *stem = NULL;
  g_autofree char *escaped = NULL;
  g_autoptr (GString) pattern = NULL;

  if (cause->name == NULL || cause->kind > LS_CAUSE_WRAPPER)
    return NULL;
  if (!cause->is_numbered)
    return ls_filter_dup_term ("name", cause->name);
  stem = g_strndup (cause->name, strlen (cause->name) - 1);
  escaped = g_regex_escape_string (stem, -1);
  pattern = g_string_new (escaped);
  g_string_replace (pattern, "/", "\\/", 0);
  return g_strdup_printf ("/^%s\\d+$/", pattern->str);
}

static gpointer
compute (LsInquiry *inquiry)
{
  return ls_gpu_report_new (&inquiry->scope, inquiry->cancellable);
}

const LsAnalysis ls_gpu_analysis = { compute, (GDestroyNotify) ls_gpu_report_unref };
