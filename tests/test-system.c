/* Queues, scheduling, samples and frames, fed straight into the builder. */
#include <math.h>

#include "model/analysis/counts.h"
#include "model/analysis/samples.h"
#include "model/builder/queue-stack.h"
#include "model/import/processes.h"
#include "tests/support.h"

typedef struct
{
  LsBuilder *builder;
  LsProcesses *processes;
  LsCapture *capture;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->builder = ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL);
  self->processes = ls_processes_new (self->builder);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_capture_unref (self->capture);
  ls_processes_free (self->processes);
  ls_builder_free (self->builder);
}

/* Through a .lanes file, so that each test also checks what is stored. */
static void
finish (Fixture *self, const char *expected_lanes)
{
  g_autoptr (LsCapture) built = ls_builder_finish (self->builder, "test", NULL, NULL);
  g_autofree char *lanes = NULL;

  self->capture = ls_test_reopen (built);
  lanes = ls_test_dump_lanes (self->capture);
  if (expected_lanes != NULL)
    g_assert_cmpstr (lanes, ==, expected_lanes);
}

static LsOccurrence
occur (Fixture *self, const char *name, LsLabelKind kind, gint64 time_ns)
{
  return (LsOccurrence){ time_ns, ls_builder_intern_label (self->builder, name, "", kind) };
}

static LsTrack *
add_queue (Fixture *self)
{
  return ls_builder_add_track (self->builder, LS_LANE_GPU,
                               ls_builder_add_group (self->builder, LS_GROUP_GPU, "0"), "0");
}

static void
test_queue (Fixture *self, gconstpointer data)
{
  LsTrack *queue = add_queue (self);
  LsOccurrence call = occur (self, "submit", LS_LABEL_SLICE, 0);
  LsOccurrence first = occur (self, "a", LS_LABEL_GPU_JOB, 4);
  LsOccurrence second = occur (self, "b", LS_LABEL_GPU_JOB, 7);
  g_autofree char *links = NULL;

  call.correlation = first.correlation = 1;
  ls_builder_add_job (self->builder, queue, &second, 2, 9);
  ls_builder_add_job (self->builder, queue, &first, 0, 7);
  ls_builder_add_instant (self->builder, ls_processes_get_thread (self->processes, 1, 1), &call);
  finish (self, "Stream 0: b[2,4) / a[0,4) b[4,7) / a[4,7) b[7,9); Thread 1: submit@0");
  links = ls_test_dump_links (self->capture);
  g_assert_cmpstr (links, ==, "submit=>a");
  g_assert_cmpuint (ls_counts_compute (self->capture, LS_RANGE_ALL).slices, ==, 2);
}

/* At every moment, the stack is as high as the queue is deep, up to its limit. */
static void
test_queue_depth (Fixture *self, gconstpointer data)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  LsTrack *queue = add_queue (self);
  int depths[1200] = { 0 };
  int heights[G_N_ELEMENTS (depths)] = { 0 };

  for (int i = 0; i < 400; i++)
    {
      LsOccurrence packet =
          occur (self, "p", LS_LABEL_GPU_JOB, i > 0 ? g_rand_int_range (dice, 0, 1000) : 0);
      gint64 end_ns = packet.time_ns + g_rand_int_range (dice, 1, 170);

      ls_builder_add_waiting (self->builder, queue, &packet, end_ns);
      for (gint64 time_ns = packet.time_ns; time_ns < end_ns; time_ns++)
        depths[time_ns]++;
    }
  finish (self, NULL);
  for (guint32 id = 0; id < self->capture->rows->len; id++)
    {
      g_autoptr (GArray) steps = ls_test_list_events (ls_capture_get_row (self->capture, id));

      for (guint i = 0; i < steps->len; i++)
        for (gint64 time_ns = g_array_index (steps, LsEvent, i).start_ns;
             time_ns < g_array_index (steps, LsEvent, i).end_ns; time_ns++)
          {
            heights[time_ns]++;
            g_assert_cmpint (ls_capture_get_row (self->capture, id)->depth, <, depths[time_ns]);
          }
    }
  for (gsize time_ns = 0; time_ns < G_N_ELEMENTS (depths); time_ns++)
    g_assert_cmpint (heights[time_ns], ==, MIN (depths[time_ns], LS_QUEUE_MAX_LEVELS));
}

static void
test_states_without_cores (Fixture *self, gconstpointer data)
{
  LsTrack *thread = ls_processes_get_thread (self->processes, 5, 5);

  ls_processes_name_thread (self->processes, 5, 5, "game");
  ls_builder_set_thread_state (self->builder, thread, 0, LS_THREAD_RUNNING, NULL);
  ls_builder_set_thread_state (self->builder, thread, 9, LS_THREAD_GONE, NULL);
  finish (self, "game: running[0,9)");
  g_assert_true (ls_counts_compute (self->capture, (LsRange){ 0, 10 }).lacks_switches);
}

static void
test_scheduling (Fixture *self, gconstpointer data)
{
  LsTrack *thread = ls_processes_get_thread (self->processes, LS_UNKNOWN_ID, 5);
  LsTrack *waker = ls_processes_get_thread (self->processes, 5, 6);
  LsTrack *core = ls_processes_get_core (self->processes, 0);

  ls_builder_set_thread_state (self->builder, thread, 7, LS_THREAD_RUNNING, NULL);
  ls_builder_set_thread_state (self->builder, thread, 0, LS_THREAD_RUNNING, NULL);
  ls_builder_set_thread_state (self->builder, thread, 1, LS_THREAD_WOKEN, waker);
  ls_builder_set_thread_state (self->builder, thread, 2, LS_THREAD_BLOCKED, NULL);
  ls_builder_set_thread_state (self->builder, thread, 5, LS_THREAD_WOKEN, waker);
  ls_builder_set_thread_state (self->builder, thread, 9, LS_THREAD_GONE, NULL);
  ls_builder_add_switch (self->builder, core, 7, thread);
  ls_builder_add_switch (self->builder, core, 0, thread);
  ls_builder_add_switch (self->builder, core, 2, NULL);
  ls_processes_name_thread (self->processes, 5, 5, "game");
  ls_processes_name_thread (self->processes, 5, 6, "timer");
  finish (self, "Core 0: game (5)[0,2) [2,2) game (5)[7,9); game: running[0,2) blocked[2,5) "
                "runnable[5,7) running[7,9)");

  g_assert_cmpstr (
      ls_capture_get_name (self->capture,
                           ls_test_find_event (self->capture, "runnable").event.parent_label),
      ==, "timer (6)");
  g_assert_cmpstr (ls_capture_get_lane (self->capture, 1)->group->name, ==, "game");
  g_assert_cmpint (ls_capture_get_lane (self->capture, 1)->busy_ns, ==, 4);
  g_assert_cmpuint (ls_counts_compute (self->capture, LS_RANGE_ALL).sched_switches, ==, 3);
  g_assert_cmpuint (ls_counts_compute (self->capture, (LsRange){ 1, 7 }).sched_switches, ==, 1);
}

/* Each letter of @functions is one, outermost first. */
static void
add_sample (Fixture *self, const char *event, const char *functions, LsSample sample)
{
  sample.event = ls_builder_intern_label (self->builder, event, "", LS_LABEL_SAMPLED_EVENT);
  for (; *functions != '\0'; functions++)
    sample.stack = ls_builder_intern_stack (self->builder, sample.stack,
                                            ls_builder_intern_label (self->builder,
                                                                     (char[]){ *functions, '\0' },
                                                                     "game", LS_LABEL_FUNCTION));
  ls_builder_add_sample (self->builder, ls_processes_get_thread (self->processes, 1, 1), &sample);
}

static void
assert_ranking (const LsCapture *capture, guint32 event, LsRange range, const char *expected)
{
  g_autoptr (GArray) hotspots = ls_samples_compute_hotspots (capture, event, range, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < hotspots->len; i++)
    {
      const LsHotspot *row = &g_array_index (hotspots, LsHotspot, i);

      g_string_append_printf (text, "%s %d/%d %d/%d; ", row->name, (int) row->count,
                              (int) row->total_count, (int) row->self_weight,
                              (int) row->total_weight);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_samples (Fixture *self, gconstpointer data)
{
  g_autoptr (GArray) events = NULL;

  add_sample (self, "faults", "mf", (LsSample){ 0, .weight = 1 });
  add_sample (self, "cycles", "mfgf", (LsSample){ 1, .weight = 10 });
  add_sample (self, "cycles", "mg", (LsSample){ 2, .weight = 3, .is_repeated = TRUE });
  add_sample (self, "cycles", "", (LsSample){ 3, .weight = 1 });
  add_sample (self, "cycles", "i", (LsSample){ 4, .weight = 99, .is_idle = TRUE });
  finish (self, NULL);
  events = ls_sampled_events_list (self->capture);
  g_assert_cmpuint (ls_counts_compute (self->capture, LS_RANGE_ALL).samples, ==, 7);
  g_assert_cmpuint (events->len, ==, 2);
  assert_ranking (self->capture, g_array_index (events, LsSampledEvent, 0).label, LS_RANGE_ALL,
                  "f 1/1 10/10; g 3/4 3/13; [unknown] 1/1 1/1; m 0/4 0/13; ");
  assert_ranking (self->capture, g_array_index (events, LsSampledEvent, 0).label, (LsRange){ 2, 3 },
                  "g 3/3 3/3; m 0/3 0/3; ");
}

static void
test_frames (Fixture *self, gconstpointer data)
{
  LsTrack *stream = ls_processes_get_named (
      self->processes, ls_processes_get_group (self->processes, 1), LS_LANE_FRAMES, NULL);
  LsOccurrence frame = occur (self, "Frame", LS_LABEL_ANNOTATION, 0);
  LsCounts counts;

  ls_builder_add_frame (self->builder, stream, &frame, LS_NO_TIME);
  /* 10 ms each, but for a stutter of 50 ms, and frames of 30 and 13 ms of which only one is. */
  for (int i = 0; i < 200; i++)
    {
      gint64 frame_ns = 1000000L * (i == 50 ? 50 : i == 100 ? 30 : i == 150 ? 13 : 10);

      ls_builder_add_frame (self->builder, stream, &frame, frame_ns);
      frame.time_ns += frame_ns - 1;
    }
  finish (self, NULL);
  counts = ls_counts_compute (self->capture, LS_RANGE_ALL);
  g_assert_cmpuint (counts.slices + counts.counter_points, ==, 0);
  g_assert_cmpuint (counts.frames.n_frames, ==, 201);
  g_assert_cmpuint (counts.frames.n_stutters, ==, 2);
  g_assert_cmpfloat_with_epsilon (counts.frames.average_fps, 200 / 2.063, 1e-9);
  g_assert_cmpfloat (counts.frames.p99_ms, ==, 13);
  g_assert_cmpfloat (counts.frames.low1_fps, ==, 25);
  g_assert_true (isnan (ls_counts_compute (self->capture, (LsRange){ 1, 2 }).frames.mean_ms));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add ("/system/queue", Fixture, NULL, set_up, test_queue, tear_down);
  g_test_add ("/system/queue-depth", Fixture, NULL, set_up, test_queue_depth, tear_down);
  g_test_add ("/system/scheduling", Fixture, NULL, set_up, test_scheduling, tear_down);
  g_test_add ("/system/states-without-cores", Fixture, NULL, set_up, test_states_without_cores,
              tear_down);
  g_test_add ("/system/samples", Fixture, NULL, set_up, test_samples, tear_down);
  g_test_add ("/system/frames", Fixture, NULL, set_up, test_frames, tear_down);
  return g_test_run ();
}
