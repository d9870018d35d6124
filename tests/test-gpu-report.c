/* Busy time, latency and gaps of GPUs, and the name that explains their idle time. */
#include <string.h>

#include "model/analysis/gpu/busy.h"
#include "model/analysis/gpu/tables.h"
#include "tests/gpu-scene.h"
#include "tests/support.h"

#define N_RANDOM_JOBS 9000
#define N_TICKS 200000

static LsGpuReport *
report_on (LsGpuScene *scene)
{
  g_autoptr (LsCapture) capture = ls_gpu_scene_finish (scene);
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);

  return ls_gpu_report_new (&scope, NULL);
}

/* What holds in each microsecond. */
typedef struct
{
  guint8 is_busy[N_TICKS];
  guint8 is_loading[N_TICKS];
  gint64 submitted_us[N_TICKS]; /* of the job that starts then; else 0 */
  LsRange extent_us;
} Ticks;

static LsCapture *
make_random_capture (Ticks *ticks)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  LsGpuScene scene = ls_gpu_scene_make ();
  LsTrack *queues[2] = { scene.queue };
  gint64 now_us = 0, start_us = 0;

  ls_gpu_scene_add_queue (&scene, "copy");
  queues[1] = scene.queue;
  for (int i = 0; i < N_RANDOM_JOBS; i++)
    {
      gint64 load_us = g_rand_int_range (random, 1, 16),
             length_us = g_rand_int_range (random, 1, 16);
      gint64 latency_us = g_rand_int_range (random, 0, 12);

      ls_gpu_scene_slice (&scene, "Load", now_us, now_us + load_us);
      memset (ticks->is_loading + now_us, TRUE, (gsize) load_us);
      now_us += load_us + 2;
      ls_gpu_scene_submit (&scene, "vkQueueSubmit", now_us - 2, now_us);
      start_us = MAX (start_us + 1, now_us + latency_us);
      scene.queue = queues[g_rand_int_range (random, 0, 8) == 0];
      ls_gpu_scene_job (&scene, "Pass", start_us, start_us + length_us);
      memset (ticks->is_busy + start_us, TRUE, (gsize) length_us);
      ticks->submitted_us[start_us] = now_us;
      ticks->extent_us = (LsRange){ i == 0 ? start_us : ticks->extent_us.start_ns,
                                    MAX (ticks->extent_us.end_ns, start_us + length_us) };
    }
  return ls_gpu_scene_finish (&scene);
}

static void
check_range (const LsCapture *capture, const Ticks *ticks, gint64 from_us, gint64 to_us)
{
  LsScope scope = ls_scope_of_range (capture, (LsRange){ from_us * LS_US, to_us * LS_US });
  g_autoptr (LsGpuReport) report = ls_gpu_report_new (&scope, NULL);
  const LsGpuDevice *device = ls_gpu_report_get_device (report, 0);
  const LsLane *lanes[] = { g_array_index (device->engines, LsGpuEngine, 0).lane,
                            g_array_index (device->engines, LsGpuEngine, 1).lane };
  g_autoptr (GArray) spans = ls_gpu_dup_busy_spans (lanes, G_N_ELEMENTS (lanes), scope.range, NULL);
  gint64 busy_us = 0, idle_us = 0, late_us = 0, loading_us = 0, next_us = 0, gap_us = 0,
         longest_us = 0;

  for (gint64 tick = ticks->extent_us.end_ns - 1; tick >= MAX (from_us, ticks->extent_us.start_ns);
       tick--)
    {
      next_us = ticks->submitted_us[tick] > 0 ? ticks->submitted_us[tick] : next_us;
      if (tick >= to_us)
        continue;
      busy_us += ticks->is_busy[tick];
      idle_us += !ticks->is_busy[tick];
      late_us += !ticks->is_busy[tick] && tick < next_us;
      loading_us += !ticks->is_busy[tick] && ticks->is_loading[tick];
      gap_us = ticks->is_busy[tick] ? 0 : gap_us + 1;
      longest_us = MAX (longest_us, gap_us);
    }
  g_assert_cmpint (ls_spans_measure (spans, LS_RANGE_ALL), ==, busy_us * LS_US);
  g_assert_cmpint (device->busy_ns, ==, busy_us * LS_US);
  g_assert_cmpint (device->idle_ns, ==, idle_us * LS_US);
  g_assert_cmpint (device->late_ns, ==, late_us * LS_US);
  g_assert_cmpint (device->submitted_ns, ==, (idle_us - late_us) * LS_US);
  g_assert_cmpstr (device->cause.name, ==, "Load");
  g_assert_cmpint (device->cause.idle_ns, ==, loading_us * LS_US);
  g_assert_cmpint (ls_range_length (g_array_index (device->gaps, LsGpuGap, 0).span), ==,
                   longest_us * LS_US);
}

static void
test_against_plain_loop (void)
{
  g_autofree Ticks *ticks = g_new0 (Ticks, 1);
  g_autoptr (LsCapture) capture = make_random_capture (ticks);

  check_range (capture, ticks, 0, N_TICKS);
  for (gint64 from_us = 7; from_us < 80000; from_us += 4999)
    check_range (capture, ticks, from_us, from_us + 1000 + from_us / 2);
}

static void
test_latency (void)
{
  LsGpuScene scene = ls_gpu_scene_make ();
  guint32 label = ls_builder_intern_label (scene.builder, "Packet", "", LS_LABEL_GPU_JOB);
  g_autoptr (LsGpuReport) report = NULL;
  const LsGpuEngine *engines;

  for (gint64 i = 1; i <= 20; i++)
    {
      ls_gpu_scene_submit (&scene, "vkQueueSubmit", i * 100 - 100, i * 100 - 95);
      ls_gpu_scene_job (&scene, "Pass", i * 101 - 95, i * 100 - 50);
    }
  ls_gpu_scene_add_queue (&scene, "queued");
  ls_builder_add_job (scene.builder, scene.queue,
                      &(LsOccurrence){ 3000 * LS_US, label, 0, scene.correlation }, 2990 * LS_US,
                      3010 * LS_US);
  ls_gpu_scene_add_queue (&scene, "unlinked");
  scene.correlation = 0;
  ls_gpu_scene_job (&scene, "Pass", 4000, 4010);
  report = report_on (&scene);
  engines = &g_array_index (ls_gpu_report_get_device (report, 0)->engines, LsGpuEngine, 0);
  for (guint i = 0; i < 3; i++)
    {
      const char *name = engines[i].lane->name;
      LsGpuLatency expected = g_str_equal (name, "gfx") ? (LsGpuLatency){ 20, 10000, 19000, 20000 }
                              : g_str_equal (name, "queued")
                                  ? (LsGpuLatency){ 1, 10000, 10000, 10000 }
                                  : (LsGpuLatency){ 0 };

      g_assert_cmpmem (&engines[i].latency, sizeof expected, &expected, sizeof expected);
    }
  g_assert_cmpint (ls_gpu_report_get_device (report, 0)->unknown_ns, ==, 990 * LS_US);
}

/* Steps in which the GPU idles during "Load", whose "Decode" takes @decode_us in each of 10 pieces.
 */
static LsGpuReport *
report_on_steps (gint64 load_us, gint64 decode_us)
{
  LsGpuScene scene = ls_gpu_scene_make ();

  ls_gpu_scene_slice (&scene, "main", 0, 6000);
  for (gint64 at = 0; at < 6000; at += 1000)
    {
      g_autofree char *step = g_strdup_printf ("Step#%" G_GINT64_FORMAT, at / 1000);

      ls_gpu_scene_slice (&scene, step, at, at + 1000);
      ls_gpu_scene_slice (&scene, "Load", at, at + load_us);
      for (gint64 i = 0; i < 10 && decode_us > 0; i++)
        ls_gpu_scene_slice (&scene, "Decode", at + i * decode_us, at + (i + 1) * decode_us);
      ls_gpu_scene_submit (&scene, "cudaLaunchKernel", at + 900, at + 905);
      ls_gpu_scene_job (&scene, "Kernel", at + 905, at + 1000);
    }
  return report_on (&scene);
}

static void
test_neither_wrapper_nor_leaf (void)
{
  g_autoptr (LsGpuReport) report = report_on_steps (700, 68);
  g_autoptr (LsTable) gaps = ls_gpu_table_new (report, LS_GPU_TABLE_GAPS);
  g_autoptr (LsTable) parts = ls_table_new_children (gaps, 0, NULL);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  g_assert_cmpstr (ls_gpu_report_get_device (report, 0)->cause.name, ==, "Load");
  g_assert_cmpint (ls_gpu_report_get_device (report, 0)->cause.idle_ns, ==, 3500 * LS_US);
  g_assert_cmpuint (ls_table_count_rows (gaps), ==, 5);
  ls_table_get_row (gaps, 0, cells);
  g_assert_cmpstr (cells[0].text, ==, "Load");
  ls_table_get_row (parts, 1, cells);
  g_assert_cmpstr (cells[0].text, ==, "Decode");
  g_assert_cmpint (cells[1].number, ==, 680 * LS_US);
}

static void
test_range_within_a_gap (void)
{
  g_autoptr (LsGpuReport) whole = report_on_steps (700, 0);
  LsScope scope = ls_scope_of_range (whole->capture, (LsRange){ 1100 * LS_US, 1300 * LS_US });
  g_autoptr (LsGpuReport) report = ls_gpu_report_new (&scope, NULL);
  g_autofree char *sentence = ls_gpu_report_dup_sentence (report, 0);

  g_assert_false (ls_gpu_report_get_device (report, 0)->did_work);
  g_assert_cmpstr (ls_gpu_report_get_device (report, 0)->cause.name, ==, "Load");
  g_assert_cmpint (ls_gpu_report_get_device (report, 0)->late_ns, ==, 200 * LS_US);
  g_assert_null (strstr (sentence, "first job"));
}

static void
test_self_time_of_wrapper (void)
{
  g_autoptr (LsGpuReport) report = report_on_steps (100, 0);
  const LsIdleCause *cause = &ls_gpu_report_get_device (report, 0)->cause;
  g_autofree char *term = ls_idle_cause_dup_term (cause);
  g_autoptr (LsFilter) filter = ls_filter_parse (term, NULL, NULL);

  g_assert_cmpstr (cause->name, ==, "Step#N");
  g_assert_cmpint (cause->kind, ==, LS_CAUSE_WRAPPER);
  g_assert_cmpint (cause->idle_ns, ==, 4000 * LS_US);
  g_assert_nonnull (filter);
}

/* The GPU draws one frame while the CPU works on the next, so that work covers the busy time too.
 */
static void
test_work_beside_the_gpu (void)
{
  LsGpuScene scene = ls_gpu_scene_make ();
  g_autoptr (LsGpuReport) report = NULL;

  for (gint64 at = 0; at < 6000; at += 1000)
    {
      ls_gpu_scene_slice (&scene, "Frame", at, at + 1000);
      ls_gpu_scene_slice (&scene, "Update", at, at + 950);
      ls_gpu_scene_submit (&scene, "vkQueueSubmit", at + 950, at + 1000);
      ls_gpu_scene_job (&scene, "Pass", at + 1000, at + 1300);
    }
  report = report_on (&scene);
  g_assert_cmpstr (ls_gpu_report_get_device (report, 0)->cause.name, ==, "Update");
}

static void
test_compositor (void)
{
  LsGpuScene scene = ls_gpu_scene_make ();
  g_autoptr (LsGpuReport) report = NULL;
  const LsGpuDevice *device;

  for (gint64 at = 0; at <= 1000; at += 1000)
    {
      ls_gpu_scene_submit (&scene, "vkQueueSubmit", at, at + 10);
      ls_gpu_scene_job (&scene, "Pass", at + 10, at + 110);
    }
  ls_gpu_scene_add_process (&scene, "dwm.exe");
  ls_gpu_scene_add_queue (&scene, "desktop");
  ls_gpu_scene_submit (&scene, "vkQueueSubmit", 0, 10);
  ls_gpu_scene_job (&scene, "Compose", 300, 800);
  report = report_on (&scene);
  device = ls_gpu_report_get_device (report, 0);
  g_assert_cmpstr (device->program->name, ==, "game");
  g_assert_cmpint (device->busy_ns, ==, 700 * LS_US);
  g_assert_cmpint (device->own_busy_ns, ==, 200 * LS_US);
  g_assert_cmpint (device->late_ns, ==, 400 * LS_US);
  for (guint i = 0; i < device->engines->len; i++)
    g_assert_cmpint (
        g_array_index (device->engines, LsGpuEngine, i).is_foreign, ==,
        g_str_equal (g_array_index (device->engines, LsGpuEngine, i).lane->name, "desktop"));
}

static void
test_states_and_samples (void)
{
  LsGpuScene scene = ls_gpu_scene_make ();
  guint32 event = ls_builder_intern_label (scene.builder, "cycles", "", LS_LABEL_SAMPLED_EVENT);
  guint32 stack = ls_builder_intern_stack (
      scene.builder, 0, ls_builder_intern_label (scene.builder, "cull", "game", LS_LABEL_FUNCTION));
  g_autoptr (LsGpuReport) report = NULL;
  const LsIdleCause *causes;

  for (gint64 at = 0; at < 3000; at += 1000)
    {
      ls_gpu_scene_state (&scene, LS_THREAD_RUNNING, at);
      ls_gpu_scene_submit (&scene, "vkQueueSubmit", at, at + 10);
      ls_gpu_scene_job (&scene, "Pass", at + 10, at + 100);
      ls_builder_add_sample (scene.builder, scene.thread,
                             &(LsSample){ (at + 50) * LS_US, event, stack, 1 });
      ls_builder_add_sample (scene.builder, scene.thread,
                             &(LsSample){ (at + 500) * LS_US, event, stack, 1 });
      ls_gpu_scene_state (&scene, LS_THREAD_BLOCKED, at + 800);
    }
  report = report_on (&scene);
  g_assert_cmpuint (ls_gpu_report_get_device (report, 0)->causes->len, ==, 4);
  causes = &g_array_index (ls_gpu_report_get_device (report, 0)->causes, LsIdleCause, 0);
  g_assert_cmpstr (causes[0].name, ==, "running");
  g_assert_cmpint (causes[0].idle_ns, ==, 1420 * LS_US);
  g_assert_cmpstr (causes[1].name, ==, "blocked");
  g_assert_cmpstr (causes[3].name, ==, "cull");
  g_assert_cmpuint (causes[3].count, ==, 2);
}

static void
test_cancelled (void)
{
  g_autoptr (LsGpuReport) report = report_on_steps (700, 0);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  LsScope scope = ls_scope_of_range (report->capture, LS_RANGE_ALL);

  g_cancellable_cancel (cancellable);
  g_assert_null (ls_gpu_report_new (&scope, cancellable));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/gpu/against-plain-loop", test_against_plain_loop);
  g_test_add_func ("/gpu/latency", test_latency);
  g_test_add_func ("/gpu/neither-wrapper-nor-leaf", test_neither_wrapper_nor_leaf);
  g_test_add_func ("/gpu/self-time-of-wrapper", test_self_time_of_wrapper);
  g_test_add_func ("/gpu/work-beside-the-gpu", test_work_beside_the_gpu);
  g_test_add_func ("/gpu/range-within-a-gap", test_range_within_a_gap);
  g_test_add_func ("/gpu/compositor", test_compositor);
  g_test_add_func ("/gpu/states-and-samples", test_states_and_samples);
  g_test_add_func ("/gpu/cancelled", test_cancelled);
  return g_test_run ();
}
