/* The interpreter of kernel events, fed with typed fields as the binary formats do. */
#include "model/analysis/counts.h"
#include "model/import/kernel/fields.h"
#include "tests/support.h"

#include <string.h>

#define SEED 20260117
#define N_RANDOM_EVENTS 20000
#define MAX_FIELDS 16

/* Events are "time tid name key=value ...", parted by semicolons. */
typedef struct
{
  const char *path;
  const char *events;
  const char *lanes;
  const char *links;
} Case;

#define AMD(time, tid, event, sequence)                                                            \
#time " " #tid " " event " timeline=gfx context=9 seqno=" #sequence ";"
#define SUBMIT(time, sequence) AMD (time, 1, "amdgpu_cs_ioctl", sequence)
#define RUN(time, sequence) AMD (time, 2, "amdgpu_sched_run_job", sequence)
#define SIGNAL(time, sequence) AMD (time, 2, "dma_fence_signaled", sequence)

/* Of the lanes, the cases give the start of the dump, which is where GPUs are. */
static const Case gpu_cases[] = {
  { "/kernel/amdgpu/waits-for-the-ring",
    SUBMIT (0, 1) SUBMIT (1, 2) RUN (2, 1)
        RUN (3, 2) "4 2 dma_fence_signaled context=8 seqno=1;" SIGNAL (10, 1) SIGNAL (15, 2),
    "gfx: t1[1,2) / t1[0,2) t1[2,10) / t1[2,10) t1[10,15)",
    "amdgpu_cs_ioctl=>t1 amdgpu_cs_ioctl=>t1" },
  { "/kernel/amdgpu/no-start", SUBMIT (0, 1) SIGNAL (5, 1), "gfx: t1[0,5)", "" },
  { "/kernel/amdgpu/no-end",
    RUN (0, 1) RUN (2, 2) SIGNAL (4, 2) RUN (5, 3) RUN (6, 4) SUBMIT (9, 5),
    "gfx: GPU job[2,4) GPU job[5,9? / Job started, end not recorded@0 Job started, end not "
    "recorded@6",
    "" },
  { "/kernel/amdgpu/also-from-the-scheduler",
    SUBMIT (0, 1) "1 1 drm_sched_job name=gfx fence=-99;2 2 drm_run_job name=gfx fence=-99;" RUN (
        3, 1) "8 2 drm_sched_process_job fence=-99;" SIGNAL (9, 1),
    "gfx: t1[0,3) / t1[3,9)", "amdgpu_cs_ioctl=>t1" },
  { "/kernel/amdgpu/without-fence-events",
    SUBMIT (0, 1) "1 1 drm_sched_job name=gfx fence=-99;2 2 drm_run_job name=gfx fence=-99;" RUN (
        3, 1) "8 2 drm_sched_process_job fence=-99",
    "gfx: t1[1,2) / t1[2,8)", "drm_sched_job=>t1" },
  { "/kernel/scheduler/address-used-again",
    "0 1 drm_sched_job name=v3d fence=77;1 2 drm_run_job name=v3d fence=77;3 2 "
    "drm_sched_process_job fence=77;"
    "4 3 drm_sched_job name=v3d fence=77;5 2 drm_run_job name=v3d fence=77;9 2 "
    "drm_sched_process_job fence=77",
    "v3d: t1[0,1) t3[4,5) / t1[1,3) t3[5,9)", "drm_sched_job=>t1 drm_sched_job=>t3" },
  { "/kernel/scheduler/6.17-with-amdgpu",
    SUBMIT (0, 1) "1 1 drm_sched_job_queue dev=a name=gfx fence_context=9 fence_seqno=1;2 2 "
                  "drm_sched_job_run dev=a name=gfx fence_context=9 fence_seqno=1;" RUN (
                      3, 1) "8 2 drm_sched_job_done fence_context=9 fence_seqno=1;" SIGNAL (9, 1),
    "gfx: t1[0,2) / t1[2,8)", "amdgpu_cs_ioctl=>t1" },
  { "/kernel/i915/preempted",
    "0 1 i915_request_add dev=0 class=2 instance=1 ctx=4 seqno=1;2 2 i915_request_in dev=0 class=2 "
    "instance=1 ctx=4 seqno=1;"
    "3 2 i915_request_out ctx=4 seqno=1 completed=0;5 2 i915_request_in dev=0 class=2 instance=1 "
    "ctx=4 seqno=1;7 2 i915_request_out ctx=4 seqno=1 completed=1",
    "vcs1: t1[0,2) / t1[2,7)", "i915_request_add=>t1" },
};

static const Case cases[] = {
  { "/kernel/switches",
    "0 1 sched_switch prev_pid=1 prev_state=1 next_pid=2 next_comm=b;3 2 sched_waking pid=1;4 0 "
    "sched_wakeup pid=1;"
    "5 2 sched_switch prev_pid=2 prev_state=256 next_pid=1;7 1 sched_switch prev_pid=1 "
    "prev_state=32 next_pid=0;9 0 end",
    "Core 0: t2 (2)[0,5) t1 (1)[5,7) [7,7); t1: blocked[0,3) runnable[3,5) running[5,7); t2: "
    "running[0,5) runnable[5,9); CPU 0 events: end@9",
    "" },
  { "/kernel/markers/per-thread",
    "0 1 print buf=B|1|a|b\n;1 2 print buf=B|1|c;2 1 print buf=E;3 2 print buf=E|1|c;4 1 print "
    "buf=I|1|i;5 1 print buf=Begin|x;6 1 print buf=N|1|track|n",
    "t1: a|b[0,2) / i@4 Begin|x@5; t2: c[1,3); track: n@6", "" },
  { "/kernel/markers/async",
    "0 1 print buf=S|1|a|5;1 1 print buf=S|1|a|6;2 2 print buf=F|1|a|5;3 2 print buf=F|1|a|6;4 1 "
    "print buf=G|1|track|g|5;6 1 print buf=H|1|track|5",
    "a: a[0,2) / a[1,3); track: g[4,6)", "" },
  { "/kernel/markers/counters",
    "0 1 print buf=C|1|a|b|5;1 1 print buf=C|1|a|b|-1.5|category;2 1 print buf=C|1|a",
    "a|b: 0=5 1=-1.5; t1: C|1|a@2", "" },
  { "/kernel/counters",
    "0 0 cpu_frequency state=1200500 cpu_id=3;1 0 gpu_frequency state=500000 gpu_id=1;2 0 cpu_idle "
    "state=0 cpu_id=3;3 0 cpu_idle state=4294967295 cpu_id=3",
    "CPU 3 frequency (MHz): 0=1200.5; GPU 1 frequency (MHz): 1=500; CPU 3 idle depth: 2=1 3=0",
    "" },
  { "/kernel/vblank",
    "0 0 drm_vblank_event crtc=0;1 0 drm_vblank_event crtc=1;2 5 drm_vblank_event crtc=0",
    "Display 0 vsync: drm_vblank_event@0 drm_vblank_event@2; Display 1 vsync: drm_vblank_event@1",
    "" },
  { "/kernel/interrupt", "0 1 a common_flags=1;1 1 b common_flags=9", "t1: a@0; CPU 0 events: b@1",
    "" },
  { "/kernel/missing-fields", "0 1 sched_switch;1 1 amdgpu_cs_ioctl;2 1 print;3 1 drm_run_job",
    "t1: sched_switch@0 amdgpu_cs_ioctl@1 print@2 drm_run_job@3", "" },
};

static void
add_event (LsKernel *kernel, const char *text)
{
  g_auto (GStrv) words = g_strsplit (text, " ", MAX_FIELDS);
  g_autofree char *thread_name = g_strconcat ("t", words[1], NULL);
  LsKernelField fields[MAX_FIELDS] = { 0 };
  LsKernelEvent event = {
    .name = words[2], .pid = LS_UNKNOWN_ID, .thread_name = thread_name, .fields = fields
  };

  g_assert_true (ls_kernel_parse_number (words[0], &event.time_ns));
  g_assert_true (ls_kernel_parse_number (words[1], &event.tid));
  for (char **word = words + 3; *word != NULL; word++)
    {
      LsKernelField *field = &fields[event.n_fields++];
      char *value = strchr (*word, '=');

      *value++ = '\0';
      field->name = *word;
      field->text = ls_kernel_parse_number (value, &field->number) ? NULL : value;
    }
  ls_kernel_add_event (kernel, &event);
}

static LsCapture *
interpret (const char *events, gboolean is_reversed)
{
  g_autoptr (LsBuilder) builder = ls_builder_new (LS_BUILDER_DEFAULT_BUDGET, NULL);
  g_autoptr (LsProcesses) processes = ls_processes_new (builder);
  g_autoptr (LsKernel) kernel = ls_kernel_new (builder, processes);
  g_auto (GStrv) texts = g_strsplit (events, ";", -1);
  g_autoptr (GError) error = NULL;
  guint count = g_strv_length (texts);
  LsCapture *capture;

  for (guint i = 0; i < count; i++)
    if (*texts[is_reversed ? count - 1 - i : i] != '\0')
      add_event (kernel, texts[is_reversed ? count - 1 - i : i]);
  ls_kernel_finish (kernel);
  capture = ls_builder_finish (builder, "kernel", NULL, &error);
  g_assert_no_error (error);
  return capture;
}

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (LsCapture) capture = interpret (c->events, FALSE);
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *links = ls_test_dump_links (capture);

  g_assert_cmpstr (lanes, ==, c->lanes);
  g_assert_cmpstr (links, ==, c->links);
}

static void
test_gpu_case (gconstpointer data)
{
  const Case *c = data;

  for (gboolean is_reversed = FALSE; is_reversed <= TRUE; is_reversed++)
    {
      g_autoptr (LsCapture) capture = interpret (c->events, is_reversed);
      g_autofree char *lanes = ls_test_dump_lanes (capture);
      g_autofree char *links = ls_test_dump_links (capture);

      lanes[strcspn (lanes, ";")] = '\0';
      g_assert_cmpstr (lanes, ==, c->lanes);
      g_assert_cmpstr (links, ==, c->links);
    }
}

static void
test_two_gpus (void)
{
  g_autoptr (LsCapture) capture =
      interpret ("0 2 drm_sched_job_run dev=a ring=gfx fence=1:1;1 2 drm_sched_job_run dev=b "
                 "ring=gfx fence=3:1;"
                 "4 2 drm_sched_job_done fence=1:1;5 2 drm_sched_job_done fence=3:1",
                 FALSE);

  g_assert_cmpuint (capture->gpus->len, ==, 2);
  g_assert_cmpstr (ls_capture_get_lane (capture, 0)->group->name, ==, "GPU a");
  g_assert_cmpstr (ls_capture_get_lane (capture, 1)->group->name, ==, "GPU b");
}

/* GPU time is the time in which the ring held a job, however deep it was filled. */
static void
test_busy_time (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED);
  g_autoptr (GString) events = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;
  int run_ns = 0;
  int end_ns = 0;
  int busy_ns = 0;
  LsCounts counts;

  for (int i = 0; i < N_RANDOM_EVENTS / 2; i++)
    {
      int duration_ns = g_rand_int_range (random, 1, 20);

      run_ns += g_rand_int_range (random, 1, 24);
      end_ns = MAX (end_ns, run_ns) + duration_ns;
      busy_ns += duration_ns;
      g_string_append_printf (events, "%d 2 fence_signaled context=9 seqno=%d;", end_ns, i);
      g_string_append_printf (events, "%d 2 amdgpu_sched_run_job timeline=gfx context=9 seqno=%d;",
                              run_ns, i);
    }
  capture = interpret (events->str, FALSE);
  counts = ls_counts_compute (capture, (LsRange){ 0, end_ns + 1 });
  g_assert_cmpuint (counts.gpu_slices, ==, N_RANDOM_EVENTS / 2);
  g_assert_cmpint (counts.gpu_time_ns, ==, busy_ns);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  LS_TEST_ADD_CASES (gpu_cases, test_gpu_case);
  g_test_add_func ("/kernel/scheduler/two-gpus", test_two_gpus);
  g_test_add_func ("/kernel/busy-time", test_busy_time);
  return g_test_run ();
}
