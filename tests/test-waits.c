/* Waits, from the importers to the rows. */
#include "model/analysis/waits/cores.h"
#include "model/analysis/waits/waits.h"
#include "tests/sched-writer.h"
#include "tests/support.h"

#define MS G_GINT64_CONSTANT (1000000)

static const LsTestThread game = { "game", 10, 10, 0 };
static const LsTestThread worker = { "worker", 10, 11, 1 };

/* "thread inner<outer =call countxmilliseconds marks; ..." */
static char *
dump_rows (const LsWaits *waits)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < waits->rows->len; i++)
    {
      const LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);

      g_string_append_printf (text, "%s%s ", i > 0 ? "; " : "", row->thread->name);
      for (guint32 id = row->place; id != 0; id = ls_places_get (waits->places, id)->caller)
        g_string_append_printf (text, "%s<", ls_places_get (waits->places, id)->name);
      g_string_append_printf (text, "=%s %dx%d%s%s%s%s%s", row->call ? row->call : "?",
                              (int) row->count, (int) (row->wait_ns / MS),
                              row->is_idle ? " idle" : "", row->n_cut ? " cut" : "",
                              row->flags & LS_WAIT_FOR_IO ? " io"
                              : row->flags                ? " D"
                                                          : "",
                              row->has_waker ? " by " : "",
                              row->waker ? ls_capture_get_name (waits->scope.capture, row->waker)
                              : row->has_waker ? "timer"
                                               : "");
    }
  return g_string_free (text, FALSE);
}

static void
assert_rows_in (LsCapture *capture, LsRange range, const char *expression, const char *expected)
{
  g_autoptr (LsCapture) saved = ls_test_reopen (capture);
  g_autoptr (LsFilter) filter = ls_filter_parse (expression, NULL, NULL);
  g_autoptr (LsMatcher) matcher = filter ? ls_matcher_new (saved, filter) : NULL;
  g_autoptr (LsWaits) waits = ls_waits_new (&(LsScope){ saved, range, NULL, matcher }, NULL);
  g_autofree char *rows = dump_rows (waits);

  g_assert_cmpstr (rows, ==, expected);
}

static void
assert_rows (const char *text, const char *expected)
{
  g_autoptr (LsCapture) capture = ls_test_load (text);

  assert_rows_in (capture, LS_RANGE_ALL, "", expected);
}

static void
test_places (void)
{
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;

  ls_sched_run (trace, &worker, 0, 1, 'S');
  ls_sched_run (trace, &game, 0, 10, 'S');
  ls_sched_slice (trace, &game, "Load#1", 5, 70);
  ls_sched_slice (trace, &game, "Unlisted", 6, 60);
  ls_sched_wake (trace, &game, 50, &worker);
  ls_sched_run (trace, &game, 55, 80, 'D');
  ls_sched_wake (trace, &game, 90, NULL);
  ls_sched_event (trace, &worker, 90.01,
                  "sched_blocked_reason: pid=10 iowait=1 caller=read_page+0x1c/0x40");
  ls_sched_run (trace, &game, 91, 100, 'S');
  capture = ls_sched_load (trace);
  assert_rows_in (capture, LS_RANGE_ALL, "",
                  "worker =? 1x99 idle cut; game Unlisted<Load#N<=Unlisted 1x40 by worker (11); "
                  "game read_page<=read_page 1x10 io by timer");
  assert_rows_in (capture, (LsRange){ 20 * MS, 52 * MS }, "thread:game",
                  "game Unlisted<Load#N<=Unlisted 1x30 cut by worker (11)");
  assert_rows_in (capture, LS_RANGE_ALL, "-unlisted dur<50ms",
                  "game read_page<=read_page 1x10 io by timer");
}

static void
test_first_wakeup (void)
{
  static const LsTestThread late = { "late", 10, 12, 2 };
  static const LsTestThread born = { "born", 10, 13, 3 };
  static const LsTestThread awake = { "awake", 10, 14, 4 };
  g_autoptr (GString) trace = g_string_new (NULL);

  ls_sched_run (trace, &game, 0, 100, 'S');
  ls_sched_wake (trace, &worker, 40, &game);
  ls_sched_run (trace, &worker, 41, 100, 'S');
  ls_sched_wake (trace, &late, 50, NULL);
  ls_sched_run (trace, &late, 51, 100, 'S');
  ls_sched_event (trace, &game, 60, "sched_wakeup_new: comm=born pid=13 prio=120 target_cpu=003");
  ls_sched_run (trace, &born, 61, 100, 'S');
  ls_sched_wake (trace, &awake, 70, &game);
  ls_sched_event (trace, &awake, 100,
                  "sched_switch: prev_comm=awake prev_pid=14 prev_prio=120 prev_state=R ==> "
                  "next_comm=swapper next_pid=0 next_prio=120");
  assert_rows (trace->str, "worker =? 1x40 idle cut by game (10)");
}

static void
test_unseen_run (void)
{
  g_autoptr (GString) trace = g_string_new (NULL);

  ls_sched_run (trace, &game, 0, 10, 'S');
  ls_sched_event (trace, &game, 80,
                  "sched_switch: prev_comm=game prev_pid=10 prev_prio=120 prev_state=S ==> "
                  "next_comm=swapper next_pid=0 next_prio=120");
  ls_sched_run (trace, &game, 90, 100, 'S');
  assert_rows (trace->str, "game =? 1x10");
}

static void
test_switch_stacks (void)
{
  assert_rows ("game 7/7 [000] 1.000000: PERF_RECORD_SWITCH IN\n"
               "game 7/7 [000] 1.099990: 1 context-switches:\n\t1 __schedule "
               "([kernel.kallsyms])\n\t2 futex_wait ([kernel.kallsyms])\n\t3 "
               "pthread_cond_timedwait (/lib/libc.so.6)\n\t4 main (/bin/game)\n\n"
               "game 7/7 [000] 1.100000: PERF_RECORD_SWITCH OUT\n"
               "game 7/7 [000] 1.500000: PERF_RECORD_SWITCH IN\n"
               "game 7/7 [000] 1.599990: 1 cycles:\n\t5 nearby (/bin/game)\n\n"
               "game 7/7 [000] 1.600000: PERF_RECORD_SWITCH OUT\n"
               "game 7/7 [000] 1.900000: PERF_RECORD_SWITCH IN\n"
               "game 7/7 [000] 1.909990: 1 context-switches:\n\t1 __schedule "
               "([kernel.kallsyms])\n\t6 preempted (/bin/game)\n\n"
               "game 7/7 [000] 1.910000: PERF_RECORD_SWITCH OUT preempt\n"
               "game 7/7 [000] 1.910100: PERF_RECORD_SWITCH IN\n"
               "game 7/7 [000] 1.910200: PERF_RECORD_SWITCH OUT\n"
               "game 7/7 [000] 1.920200: PERF_RECORD_SWITCH IN\n"
               "game 7/7 [000] 1.929990: 1 cs:\n\t1 __schedule ([kernel.kallsyms])\n\t7 dongle_ask "
               "(/lib/libdongle.so)\n\n"
               "game 7/7 [000] 1.930000: PERF_RECORD_SWITCH OUT\n"
               "game 7/7 [000] 1.950000: PERF_RECORD_SWITCH IN\n",
               "game __schedule<futex_wait<pthread_cond_timedwait<main<=pthread_cond_timedwait "
               "1x400; game =? 2x310; game __schedule<dongle_ask<=dongle_ask 1x20");
}

static void
test_calls (void)
{
  g_autoptr (LsCapture) capture =
      ls_test_load ("[{'ph':'M','name':'thread_name','pid':1,'tid':1,'args':{'name':'t'}},{'ph':'X'"
                    ",'name':'Step','pid':1,'tid':1,'ts':0,'dur':50000},"
                    "{'ph':'X','name':'vkWaitForFences','pid':1,'tid':1,'ts':1000,'dur':30000},{'"
                    "ph':'X','name':'poll','pid':1,'tid':1,'ts':2000,'dur':20000},"
                    "{'ph':'X','name':'glMapBuffer','pid':1,'tid':1,'ts':40000,'dur':10},{'ph':'X',"
                    "'name':'glMapBuffer','pid':1,'tid':1,'ts':60000,'dur':5000}]");
  g_autoptr (LsWaits) waits = ls_waits_new (&(LsScope){ capture, LS_RANGE_ALL }, NULL);
  g_autoptr (LsWaits) none = ls_waits_new (&(LsScope){ capture, { 35 * MS, 39 * MS } }, NULL);

  assert_rows_in (capture, LS_RANGE_ALL, "",
                  "t vkWaitForFences<Step<=vkWaitForFences 1x30; t glMapBuffer<=glMapBuffer 1x5");
  g_assert_cmpint (waits->source, ==, LS_WAITS_FROM_CALLS);
  g_assert_nonnull (ls_waits_explain_source (waits));
  g_assert_cmpint (waits->cpu_ns, ==, LS_NO_TIME);
  g_assert_cmpint (waits->main_thread->time.unknown_ns, ==, 65 * MS);
  g_assert_cmpint (none->source, ==, LS_WAITS_NOT_MEASURED);
  g_assert_cmpint (none->program_wait_ns, ==, LS_NO_TIME);
}

static void
test_program (void)
{
  static const LsTestThread kernel = { "kworker/0:1", 3, 3, 2 };
  static const LsTestThread other = { "sshd", 20, 20, 3 };
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (LsCapture) alone = NULL;
  g_autoptr (LsCapture) shared = NULL;
  LsProgram program;

  ls_sched_run (trace, &worker, 0, 90, 'S');
  ls_sched_run (trace, &game, 0, 10, 'S');
  ls_sched_run (trace, &kernel, 0, 10, 'S');
  alone = ls_test_load (trace->str);
  program = ls_program_choose (alone);
  g_assert_cmpint (program.clue, ==, LS_PROGRAM_ONLY_PROCESS);
  g_assert_cmpstr (program.main_thread->name, ==, "game");
  ls_sched_run (trace, &other, 0, 10, 'S');
  shared = ls_sched_load (trace);
  g_assert_cmpint (ls_program_choose (shared).clue, ==, LS_PROGRAM_NONE);
}

/* A letter for each millisecond: running, queued, blocked or blocked in a slice. */
static void
write_random_life (GString *trace, const LsTestThread *thread, GRand *random, GString *life)
{
  for (guint i = 0; i < 5000; i++)
    {
      gboolean is_in_slice = g_rand_boolean (random);
      gsize ends[4] = { life->len };

      for (guint part = 0; part < 3; part++)
        {
          for (int n = g_rand_int_range (random, 1, 4); n > 0; n--)
            g_string_append_c (life, (is_in_slice ? "rsq" : "rbq")[part]);
          ends[part + 1] = life->len;
        }
      ls_sched_run (trace, thread, (double) ends[0], (double) ends[1], 'S');
      ls_sched_wake (trace, thread, (double) ends[2], NULL);
      ls_sched_slice (trace, thread, "Task", (double) ends[0],
                      is_in_slice ? (double) ends[3] : (double) ends[1]);
    }
}

static void
check_range (LsCapture *capture, GString *const *lives, int from_ms, int to_ms)
{
  LsRange range = { from_ms * MS, to_ms * MS };
  g_autoptr (LsWaits) waits = ls_waits_new (&(LsScope){ capture, range }, NULL);
  g_autoptr (GArray) full = ls_cores_dup_full_spans (capture, range, NULL);
  gint64 sums_ns[128] = { 0 };
  gint64 both_ns = 0;
  gint64 second_ns = 0;

  for (int ms = from_ms; ms < to_ms; ms++)
    {
      sums_ns[(int) lives[0]->str[ms]] += MS;
      second_ns += lives[1]->str[ms] == 'r' ? MS : 0;
      both_ns += lives[0]->str[ms] == 'r' && lives[1]->str[ms] == 'r' ? MS : 0;
    }
  g_assert_cmpint (waits->main_thread->time.running_ns, ==, sums_ns['r']);
  g_assert_cmpint (waits->main_thread->time.runnable_ns, ==, sums_ns['q']);
  g_assert_cmpint (waits->main_thread->time.blocked_ns, ==, sums_ns['b'] + sums_ns['s']);
  g_assert_cmpint (waits->main_thread->time.unknown_ns, ==, 0);
  g_assert_cmpint (ls_cores_measure_busy (capture, range), ==, sums_ns['r'] + second_ns);
  for (guint i = 0; i < waits->rows->len; i++)
    {
      const LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);

      g_assert_cmpint (row->waker_ns, ==, row->wait_ns);
      if (row->thread == waits->program.main_thread)
        sums_ns[row->call ? 's' : 'b'] -= row->wait_ns;
    }
  for (guint i = 0; i < full->len; i++)
    both_ns -= ls_range_length (g_array_index (full, LsRange, i));
  g_assert_true (sums_ns['s'] == 0 && sums_ns['b'] == 0 && both_ns == 0);
}

static void
test_against_plain_loop (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  g_autoptr (GString) trace = g_string_new (NULL);
  g_autoptr (GString) first = g_string_new (NULL);
  g_autoptr (GString) second = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;
  int length_ms;

  write_random_life (trace, &game, random, first);
  write_random_life (trace, &worker, random, second);
  capture = ls_sched_load (trace);
  length_ms = (int) MIN (first->len, second->len) - 3;
  for (guint i = 0; i < 20; i++)
    {
      int from_ms = i > 0 ? g_rand_int_range (random, 0, length_ms - 1) : 0;

      check_range (capture, (GString *const[]){ first, second }, from_ms,
                   i > 0 ? g_rand_int_range (random, from_ms + 1, length_ms) : length_ms);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/waits/places", test_places);
  g_test_add_func ("/waits/first-wakeup", test_first_wakeup);
  g_test_add_func ("/waits/unseen-run", test_unseen_run);
  g_test_add_func ("/waits/switch-stacks", test_switch_stacks);
  g_test_add_func ("/waits/calls", test_calls);
  g_test_add_func ("/waits/program", test_program);
  g_test_add_func ("/waits/plain-loop", test_against_plain_loop);
  return g_test_run ();
}
