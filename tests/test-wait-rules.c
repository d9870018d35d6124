/* The rules on waits, and what only looks like their cases. */
#include "tests/rule-checks.h"
#include "tests/sched-writer.h"
#include "tests/support.h"

#define MS G_GINT64_CONSTANT (1000000)
#define END_MS 10000

static const LsTestThread game = { "game", 10, 10, 0 };
static const LsTestThread worker = { "worker", 10, 11, 1 };
static const LsTestThread server = { "server", 20, 20, 2 };
static const LsTestThread kernel = { "kworker/0:1", 3, 3, 3 };
static const LsTestThread recorder = { "trace-cmd", 30, 30, 3 };

/* Runs for a moment at each end, and sleeps between. */
static void
sleep_through (GString *trace, const LsTestThread *thread, const LsTestThread *waker)
{
  ls_sched_run (trace, thread, 0, 1000, 'S');
  ls_sched_wake (trace, thread, 9000, waker);
  ls_sched_run (trace, thread, 9000, END_MS, 'S');
}

/* For eight tenths of the trace; @slice and @call, if any, are around each wait. */
static void
repeat (GString *trace, const LsTestThread *thread, int period_ms, const char *slice,
        const char *call, const LsTestThread *waker)
{
  for (int at_ms = 0; at_ms + period_ms <= 8000; at_ms += period_ms)
    {
      ls_sched_run (trace, thread, at_ms, at_ms + 1, 'S');
      if (slice != NULL)
        ls_sched_slice (trace, thread, slice, at_ms + 0.2, at_ms + period_ms + 0.1);
      if (call != NULL)
        ls_sched_slice (trace, thread, call, at_ms + 0.5, at_ms + period_ms);
      ls_sched_wake (trace, thread, at_ms + period_ms, waker);
    }
  ls_sched_run (trace, thread, 8000, 8001, 'X');
  ls_sched_run (trace, &kernel, END_MS - 1, END_MS, 'S');
}

static void
write_sole_sleeper (GString *trace)
{
  sleep_through (trace, &game, NULL);
  sleep_through (trace, &recorder, NULL);
}

static void
write_other_program (GString *trace)
{
  sleep_through (trace, &game, &server);
  ls_sched_slice (trace, &game, "AskServer", 900, 9100);
  ls_sched_run (trace, &server, 0, END_MS, 'S');
  ls_sched_run (trace, &worker, 0, END_MS, 'S');
}

static void
write_storage (GString *trace)
{
  ls_sched_run (trace, &game, 0, 1000, 'D');
  ls_sched_event (trace, &kernel, 9000, "sched_blocked_reason: pid=10 iowait=1 caller=read_page");
  ls_sched_run (trace, &game, 9000, END_MS, 'S');
  ls_sched_run (trace, &worker, 0, END_MS, 'S');
}

static void
write_idle_worker (GString *trace)
{
  ls_sched_run (trace, &game, 0, END_MS, 'S');
  sleep_through (trace, &worker, &game);
  ls_sched_slice (trace, &worker, "WorkerLoop", 1, END_MS - 1);
}

static void
write_daemons (GString *trace)
{
  sleep_through (trace, &game, NULL);
  sleep_through (trace, &server, &game);
  sleep_through (trace, &kernel, NULL);
}

static void
write_event_loop (GString *trace)
{
  sleep_through (trace, &game, NULL);
  ls_sched_slice (trace, &game, "epoll_wait", 900, 9100);
}

static void
write_busy_workers (GString *trace)
{
  sleep_through (trace, &game, &worker);
  ls_sched_slice (trace, &game, "Bake", 900, 9100);
  ls_sched_run (trace, &worker, 0, END_MS, 'S');
}

static void
write_gpu_wait (GString *trace)
{
  sleep_through (trace, &game, NULL);
  ls_sched_slice (trace, &game, "vkWaitForFences", 900, 9100);
}

static void
write_timeouts (GString *trace)
{
  repeat (trace, &game, 2000, NULL, "AskLicense", NULL);
}

static void
write_retries (GString *trace)
{
  ls_sched_slice (trace, &game, "Connect", 0.1, 7000.2);
  repeat (trace, &game, 20, NULL, "usleep", NULL);
}

static void
write_awaited_worker (GString *trace)
{
  ls_sched_run (trace, &game, 0, 1, 'S');
  repeat (trace, &worker, 1000, NULL, NULL, NULL);
  ls_sched_wake (trace, &game, 8000.5, &worker);
  ls_sched_run (trace, &game, 8001, END_MS, 'S');
}

static void
write_frame_limiter (GString *trace)
{
  repeat (trace, &game, 80, "Frame", "nanosleep", NULL);
}

static void
write_heartbeat (GString *trace)
{
  ls_sched_run (trace, &game, 0, END_MS, 'S');
  repeat (trace, &worker, 500, "Beat", "nanosleep", NULL);
}

static void
write_timer_thread (GString *trace)
{
  repeat (trace, &worker, 500, NULL, NULL, NULL);
  repeat (trace, &game, 500, NULL, NULL, &worker);
}

static void
write_progress_loop (GString *trace)
{
  repeat (trace, &game, 500, "ShowProgress", "pthread_cond_timedwait", NULL);
  ls_sched_run (trace, &worker, 0, END_MS, 'S');
}

/* Two threads take turns on core 0, while @neighbour has its own core until @busy_ms. */
static void
share_core (GString *trace, const LsTestThread *neighbour, int busy_ms)
{
  static const LsTestThread rival = { "rival", 10, 12, 0 };

  for (int at_ms = 0; at_ms < END_MS; at_ms += 100)
    ls_sched_run (trace, at_ms % 200 ? &rival : &game, at_ms, at_ms + 100, 'R');
  ls_sched_run (trace, neighbour, 0, busy_ms, 'X');
}

static void
write_crowd (GString *trace)
{
  share_core (trace, &worker, END_MS);
}

static void
write_free_core (GString *trace)
{
  share_core (trace, &worker, 100);
}

static void
write_unseen_core (GString *trace)
{
  share_core (trace, &server, END_MS);
}

/* The other rules must stay silent. */
static const struct Case
{
  const char *path;
  void (*write) (GString *trace);
  const LsRule *rule;
  const char *words;
  gint64 stake_ms;
} cases[] = {
  { "/long-wait/sole-program", write_sole_sleeper, &ls_rule_long_wait, "“game” is blocked", 8000 },
  { "/long-wait/other-program", write_other_program, &ls_rule_long_wait,
    "“AskServer”. Thread “server (20)” wakes", 8000 },
  { "/long-wait/storage", write_storage, &ls_rule_long_wait, "storage", 8000 },
  { "/long-wait/idle-worker", write_idle_worker },
  { "/long-wait/daemons", write_daemons },
  { "/long-wait/event-loop", write_event_loop },
  { "/long-wait/busy-workers", write_busy_workers },
  { "/long-wait/gpu", write_gpu_wait },
  { "/timed-out-waits/unlisted-call", write_timeouts, &ls_rule_timed_out_waits, "“AskLicense”",
    7996 },
  { "/timed-out-waits/retries", write_retries, &ls_rule_timed_out_waits, "from Connect", 6650 },
  { "/timed-out-waits/frame-limiter", write_frame_limiter },
  { "/timed-out-waits/heartbeat", write_heartbeat },
  { "/timed-out-waits/timer-thread", write_timer_thread },
  { "/timed-out-waits/progress-loop", write_progress_loop },
  { "/too-many-threads/crowd", write_crowd, &ls_rule_too_many_threads, "than 2 cores", 5000 },
  { "/too-many-threads/free-core", write_free_core },
  { "/too-many-threads/unseen-core", write_unseen_core },
};

static void
test_case (gconstpointer data)
{
  static const LsRule *const rules[] = { &ls_rule_long_wait, &ls_rule_timed_out_waits,
                                         &ls_rule_too_many_threads };
  const struct Case *c = data;
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;

  c->write (trace);
  capture = ls_sched_load (trace);
  for (guint i = 0; i < G_N_ELEMENTS (rules); i++)
    if (rules[i] == c->rule)
      g_assert_cmpint (ls_test_assert_fires (rules[i], capture, c->words), ==, c->stake_ms * MS);
    else
      ls_test_assert_silent (rules[i], capture);
}

static void
test_awaited_worker (void)
{
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;

  write_awaited_worker (trace);
  capture = ls_sched_load (trace);
  ls_test_assert_fires (&ls_rule_timed_out_waits, capture, "“worker” waits 8 times");
  ls_test_assert_fires (&ls_rule_long_wait, capture, "“worker (11)” wakes");
}

static void
test_without_scheduler (void)
{
  g_autoptr (LsCapture) sleeps =
      ls_test_load ("[{'ph':'X','name':'Init','tid':1,'ts':0,'dur':1000000},{'ph':'X','name':'"
                    "Sleep','tid':1,'ts':10,'dur':800000}]");
  g_autoptr (LsCapture) joins =
      ls_test_load ("[{'ph':'X','name':'Init','tid':1,'ts':0,'dur':1000000},{'ph':'X','name':'"
                    "pthread_join','tid':1,'ts':10,'dur':800000}]");

  ls_test_assert_fires (&ls_rule_long_wait, sleeps, "no scheduler data");
  ls_test_assert_silent (&ls_rule_long_wait, joins);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/timed-out-waits/awaited-worker", test_awaited_worker);
  g_test_add_func ("/long-wait/without-scheduler", test_without_scheduler);
  return g_test_run ();
}
