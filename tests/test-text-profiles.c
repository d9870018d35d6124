/* Profiles that come as text: "perf script" and folded stacks. Every case must also survive a
 * .lanes file, and seeded cuts and damage. */
#include <string.h>

#include "model/analysis/samples.h"
#include "model/base/error.h"
#include "model/import/text-window.h"
#include "tests/support.h"

#define N_MUTATIONS 40

/* Times are given in nanoseconds, from 0 to 9. */
#define TIME(ns) "  12.00000000" #ns ": "
#define CYCLES(thread, ns) thread TIME (ns) "        10 cycles: "
#define FRAME(symbol) "\t          401000 " symbol " (/bin/game)\n"
#define STACK "\n" FRAME ("draw+0x10") FRAME ("main+0x2a") "\n"
#define PLACE "           401000 draw+0x10 (/bin/game)\n"
#define RECORD(thread, ns, text) thread TIME (ns) "PERF_RECORD_" text "\n"

static const struct Case
{
  const char *path;
  const char *text;
  const char *lanes;
  const char *samples; /* see dump_samples() */
  const char *problems;
} cases[] = {
  { "/perf-script/stacks", CYCLES ("game  7", 0) STACK CYCLES ("game  7", 5) "\n" FRAME ("main"),
    "game: draw@0 main@5", "-/7 cycles 10 game`main;game`draw | -/7 cycles 10 game`main" },
  { "/perf-script/no-stacks",
    CYCLES ("              dd     7", 0) PLACE CYCLES ("              dd     7", 1) PLACE,
    "dd: draw@0 draw@1", "-/7 cycles 10 game`draw | -/7 cycles 10 game`draw" },
  { "/perf-script/all-fields",
    CYCLES ("Worker 2  7/8     [003] U     2024-05-06 10:11:12.000013", 0) STACK,
    "Worker 2: draw@0", "7/8 cycles 10 game`main;game`draw" },
  { "/perf-script/odd-names",
    CYCLES ("a: [1] 2.5 K  7", 0) PLACE CYCLES ("#1  8", 1) PLACE CYCLES (":9  9", 2) PLACE,
    "a: [1] 2.5 K: draw@0; #1: draw@1; Thread 9: draw@2" },
  { "/perf-script/several-events",
    "game  7" TIME (0) "cycles:uppp: " STACK "game  7" TIME (1) "   3 cpu/event=0x3c/: \n\n", NULL,
    "-/7 cycles:uppp 1 game`main;game`draw | -/7 cpu/event=0x3c/ 3 " },
  { "/perf-script/idle", CYCLES ("swapper     0 [000]", 0) PLACE, NULL,
    "-/0 cycles 10 idle game`draw" },
  { "/perf-script/no-time",
    "tmux: server  7 cycles: " STACK "Worker 2  8     250000 cycles: " STACK,
    "tmux: server: draw@0; Worker 2: draw@0",
    "-/7 cycles 1 game`main;game`draw | -/8 cycles 250000 game`main;game`draw" },
  { "/perf-script/no-event", "            game     7" TIME (0) "           401000 draw\n", NULL,
    "-/7 samples 1 `draw" },
  { "/perf-script/thread-only", "Worker 2  8 " STACK, "Worker 2: draw@0",
    "-/8 samples 1 game`main;game`draw" },
  { "/perf-script/name-only", "game " STACK, "game: draw@0" },
  { "/perf-script/frames-only", STACK STACK, "Unknown thread: draw@0 draw@0" },
  { "/perf-script/symbols",
    CYCLES (
        "game  7",
        0) "\n"
           "\t  10 f<void (int)>::operator()(int) const+0x1 (/My Game (x64)/a b.so (deleted))\n"
           "\t  20 [unknown] ([kernel.kallsyms])\n\t  30 g (/odd :)/c.so+0x30)\n\t  40 h(int)\n",
    NULL,
    "-/7 cycles 10 `h(int);c.so`g;[kernel.kallsyms]`[unknown];"
    "a b.so`f<void (int)>::operator()(int) const" },
  { "/perf-script/inlined",
    CYCLES ("game  7", 0) "\n\t  10 a (inlined)\n\t  401000 b+0x1 (inlined)\n" FRAME ("c"), NULL,
    "-/7 cycles 10 game`c;game`b;`a" },
  { "/perf-script/data-address",
    CYCLES ("game  7", 0) "    55bcad0ff240 table+0x0 (/bin/game)" PLACE CYCLES (
        "game  7", 1) "    55bcad0ff240 table+0x0 (/bin/game)\n" FRAME ("main"),
    "game: draw@0 main@1", "-/7 cycles 10 game`draw | -/7 cycles 10 game`main" },
  { "/perf-script/source-lines",
    CYCLES ("game  7", 0) "\n" FRAME ("draw") "  draw.c:4\n" FRAME ("main") "  main.c:9\n", NULL,
    "-/7 cycles 10 game`main;game`draw" },
  { "/perf-script/mangled",
    CYCLES ("game  7", 0) "\n" FRAME ("_ZN4Game4drawEv@plt") FRAME ("_Z9cut"), NULL,
    "-/7 cycles 10 game`_Z9cut;game`Game::draw@plt" },
  { "/perf-script/registers",
    CYCLES ("game  7", 0) "\n" FRAME ("draw") " ABI:2    AX:0x0    BX:0\n", NULL,
    "-/7 cycles 10 game`draw", "unread-part:1" },
  { "/perf-script/pasted",
    "\xef\xbb\xbf" CYCLES ("game  7", 0) "\r\n      10 draw (/a)\r\n      20 main (/a)", NULL,
    "-/7 cycles 10 a`main;a`draw" },
  { "/perf-script/switches",
    RECORD ("game  7 [001]", 0, "SWITCH IN") RECORD ("game  7 [001]", 2, "SWITCH OUT preempt")
        RECORD ("game  7 [001]", 3, "SWITCH IN") RECORD ("game  7 [001]", 5, "SWITCH OUT")
            RECORD ("game  7 [001]", 8, "SWITCH IN") RECORD ("game  7 [001]", 9, "EXIT(7:7):(1:1)"),
    "Core 1: game (7)[0,2) [2,2) game (7)[3,5) [5,5) game (7)[8,9) [9,9); "
    "game: running[0,2) runnable[2,3) running[3,5) blocked[5,8) running[8,9)" },
  { "/perf-script/system-wide-switches",
    RECORD ("swapper  0 [000]", 0, "SWITCH_CPU_WIDE OUT preempt  next pid/tid:     7/8    ")
        RECORD ("io  8 [000]", 1, "SWITCH_CPU_WIDE IN           prev pid/tid:     0/0    ") RECORD (
            "io  8 [000]", 4, "SWITCH_CPU_WIDE OUT          next pid/tid:     0/0    ")
            RECORD ("swapper  0 [000]", 5, "SWITCH_CPU_WIDE IN           prev pid/tid:     7/8    ")
                CYCLES ("io  8 [000]", 6) PLACE,
    "Core 0: io (8)[0,4) [4,4); io: running[1,4) blocked[4,6) / draw@6",
    "7/8 cycles 10 game`draw" },
  { "/perf-script/switch-after-exit",
    RECORD ("io  8", 0, "SWITCH_CPU_WIDE IN  prev pid/tid: 0/0") RECORD ("io  8", 2,
                                                                         "EXIT(7:8):(1:1)")
        RECORD ("io  8", 3, "SWITCH_CPU_WIDE OUT  next pid/tid: 0/0") CYCLES ("game  7", 6) PLACE,
    "io: running[0,2); game: draw@6" },
  { "/perf-script/tracepoints",
    "io  8 [000]" TIME (
        0) "sched:sched_switch: prev_comm=io prev_pid=8 prev_prio=120 prev_state=S "
           "==> next_comm=a b next_pid=9 next_prio=120" PLACE "a b  9 [000]" TIME (
               2) "sched:sched_waking: comm=io pid=8 prio=120 target_cpu=000" PLACE
                  "a b  9 [000]" TIME (3) "block:block_plug: [a b]" PLACE "a b  9 [000]" TIME (
                      4) "cycles:upp:             1000" PLACE,
    "Core 0: a b (9)[0,4); io: blocked[0,2) runnable[2,4) / draw@0; "
    "a b: running[0,4) / draw@2 draw@3 draw@4 / block_plug@3" },
  { "/perf-script/other-records",
    RECORD ("sh  7", 0, "COMM exec: a:b:6/7") RECORD ("sh  7", 0,
                                                      "MMAP2 6/7: [0x1(0x2) @ 0]: r-xp /a")
        RECORD ("sh  7", 1, "FORK(6:8):(6:7)") RECORD ("sh  7", 2, "LOST lost 12") RECORD (
            "sh  7", 2,
            "NAMESPACES 6/7 - nr_namespaces: 7") "\t\t[0/net: 4/0xf0000000]\n"
                                                 "PERF_RECORD_FINISHED_ROUND\n" CYCLES (":7  7", 3)
                                                     PLACE CYCLES ("io  8", 4) PLACE,
    "a:b: draw@0; io: draw@1", "6/7 cycles 10 game`draw | 6/8 cycles 10 game`draw",
    "unknown-event:1 lost-events:12" },
  { "/perf-script/damaged",
    FRAME ("lost") "\n" CYCLES ("game  7", 0) STACK
    "game  7  1?.0 cycles: " STACK
    "game  7 99999999999.000000: cycles: " STACK CYCLES ("game  7", 4) STACK,
    "game: draw@0 draw@4", NULL, "damaged-text:2 invalid-event:1" },
  { "/perf-script/cut-in-frame",
    CYCLES ("game  7", 0) STACK CYCLES ("game  7", 4) "\n" FRAME ("draw") "\t  401000 ma",
    "game: draw@0", NULL, "cut-short:1" },
  { "/perf-script/cut-in-heading", CYCLES ("game  7", 0) PLACE "game  7" TIME (4) "  1",
    "game: draw@0", NULL, "cut-short:1" },

  { "/folded/plain", "# note\nmain;a b 2;c 3\r\n\nmain;read_[k] 40\nlibc`f 1\nmain;never 0\n 5",
    NULL,
    "-/- samples 3x `main;`a b 2;`c | -/- samples 40x `main;[kernel.kallsyms]`read_[k] | "
    "-/- samples 1x libc`libc`f | -/- samples 5x " },
  { "/folded/flat", "a 1\nb 2\n", "All threads: a@0 b@0" },
  { "/folded/unknown-root", "[unknown];a 1\n", NULL, "-/- samples 1x `[unknown];`a" },
  { "/folded/fraction", "a;b 2.6\n", NULL, "-/- samples 3x `a;`b", "unread-part:1" },
  { "/folded/two-counts", "a;b 1 2\na;c 3 4\n", NULL, "-/- samples 2x `a;`b | -/- samples 4x `a;`c",
    "unread-part:2" },
  { "/folded/damaged", "a;b 1\na;c -2\na;c 9007199254740992\na;d 2\na;e 1\na;f",
    "All threads: b@0 d@0 e@0", NULL, "cut-short:1 damaged-text:1" },
};

static const struct Stranger
{
  const char *path;
  const char *text;
} strangers[] = {
  { "/probe/ftrace", " Worker 2-1234  [001] d..2  12.000001: sched_wakeup: comm=a pid=1\n" },
  { "/probe/trace-cmd", "cpus=2\n   bash-1234  [001]  12.000001: print: a;b 1\n" },
  { "/probe/table", "time;frames\n1; 2; 3\n4; 5; 6\n7; 8; 9\n" },
  { "/probe/json", "{\n\t\"a;b\": 1\n}\n" },
  { "/probe/prose", "Chapter 3 Summary:\n\tadd more\nSee page 12\n" },
};

static void
dump_stack (GString *out, const LsCapture *capture, guint32 id)
{
  const LsStack *stack = ls_capture_get_stack (capture, id);

  if (id == 0)
    return;
  dump_stack (out, capture, stack->caller);
  g_string_append_printf (out, "%s%s`%s", stack->caller ? ";" : "",
                          ls_capture_get_category (capture, stack->function),
                          ls_capture_get_name (capture, stack->function));
}

static void
dump_row (GString *out, const LsLane *lane, const LsRow *row)
{
  g_autoptr (GArray) events = ls_test_list_events (row);

  for (guint i = 0; i < events->len; i++)
    {
      const LsEvent *event = &g_array_index (events, LsEvent, i);

      g_string_append_printf (out, "%s%s/%s %s %" G_GUINT64_FORMAT "%s%s ", out->len ? " | " : "",
                              lane->group->id ? lane->group->id : "-", lane->id ? lane->id : "-",
                              ls_capture_get_name (row->capture, event->parent_label),
                              (guint64) event->value, event->flags & LS_EVENT_REPEATED ? "x" : "",
                              event->flags & LS_EVENT_IDLE ? " idle" : "");
      dump_stack (out, row->capture, event->stack);
    }
}

/* "pid/tid event weight module`outer;module`inner | ...". An "x" marks a repeated sample. */
static char *
dump_samples (const LsCapture *capture)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      for (guint j = 0; j < lane->rows->len; j++)
        if (ls_lane_get_row (lane, j)->role == LS_ROW_SAMPLES)
          dump_row (out, lane, ls_lane_get_row (lane, j));
    }
  return g_string_free (out, FALSE);
}

static LsCapture *
try_to_load (const char *text, gsize length, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);

  return ls_load_bytes (bytes, NULL, error);
}

static void
check_capture (const struct Case *c, const LsCapture *capture)
{
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *samples = dump_samples (capture);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_true (g_str_has_prefix (c->path + 1, capture->format));
  if (c->lanes != NULL)
    g_assert_cmpstr (lanes, ==, c->lanes);
  if (c->samples != NULL)
    g_assert_cmpstr (samples, ==, c->samples);
  g_assert_cmpstr (problems, ==, c->problems ? c->problems : "");
}

/* Damaged text either loads, with no more samples than lines, or is refused with a reason. */
static void
check_damaged (const char *text, gsize length)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (LsCapture) capture = try_to_load (text, length, &error);

  if (capture == NULL)
    g_assert_cmpuint (error->domain, ==, LS_ERROR);
  else if (g_str_equal (capture->format, "perf-script"))
    g_assert_cmpuint (ls_samples_count (capture, LS_RANGE_ALL), <=,
                      ls_count_line_breaks (text, text + length) + 1);
}

static void
test_case (gconstpointer data)
{
  static const char damage[] = "\n\t :;.()[]/#-+09x\xff";
  const struct Case *c = data;
  gint32 length = (gint32) strlen (c->text);
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (c->path));
  g_autoptr (GError) error = NULL;
  g_autoptr (LsCapture) capture = try_to_load (c->text, (gsize) length, &error);
  g_autoptr (LsCapture) reopened = NULL;

  g_assert_no_error (error);
  check_capture (c, capture);
  reopened = ls_test_reopen (capture);
  check_capture (c, reopened);

  for (guint i = 0; i < N_MUTATIONS; i++)
    {
      g_autofree char *text = g_strdup (c->text);

      check_damaged (text, (gsize) g_rand_int_range (random, 0, length));
      for (guint j = 0; j <= i % 4; j++)
        text[g_rand_int_range (random, 0, length)] =
            damage[g_rand_int_range (random, 0, sizeof damage)];
      check_damaged (text, (gsize) length);
    }
}

static void
test_stranger (gconstpointer data)
{
  const char *text = ((const struct Stranger *) data)->text;

  g_assert_cmpint (ls_importer_perf_script.probe (text, strlen (text)), ==, LS_PROBE_NO);
  g_assert_cmpint (ls_importer_folded.probe (text, strlen (text)), ==, LS_PROBE_NO);
}

/* The header is longer than what a probe sees, and the stack deeper than what is kept. */
static void
test_large (void)
{
  g_autoptr (GString) text = g_string_new ("# ========\n# hostname : den\n# perf version : 6.1\n");
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *problems = NULL;

  while (text->len <= LS_SOURCE_HEAD_BYTES)
    g_string_append (text, "# hostname : again\n");
  g_string_append (text, CYCLES ("game  7", 0) "\n");
  for (guint i = 0; i < 8192 + 3; i++)
    g_string_append (text, FRAME ("descend"));
  capture = ls_test_load (text->str);
  problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (problems, ==, "unread-part:3");
  g_assert_cmpuint (ls_samples_count (capture, LS_RANGE_ALL), ==, 1);
  g_assert_cmpuint (capture->properties->len, ==, 2);
  g_assert_cmpstr (g_array_index (capture->properties, LsProperty, 0).value, ==, "den");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  LS_TEST_ADD_CASES (strangers, test_stranger);
  g_test_add_func ("/perf-script/large", test_large);
  return g_test_run ();
}
