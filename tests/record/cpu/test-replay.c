/* Records of threads that are made up. */
#include "model/analysis/memory/memory.h"
#include "model/analysis/waits/timeouts.h"
#include "model/base/limits.h"
#include "model/import/recording/stack-copy.h"
#include "model/import/recording/threads.h"
#include "model/import/symbols/symbols.h"
#include "tests/record/cpu/checks.h"

#define PID 10
#define WAIT_NS G_GINT64_CONSTANT (40000000)
#define N_ROUNDS 2000
#define PC_AND_SP_MASK 0x180 /* on x86 */

static void
put (LsJournal *journal, LsEntryKind kind, gint64 time_ns, guint64 number)
{
  ls_journal_write (journal, (LsEntry){ 0, kind, 1, PID, PID, time_ns }, &number, NULL);
}

/* @texts are parted by "|". */
static void
put_wait (LsJournal *journal, const char *texts, guint64 timeout_ns)
{
  g_autofree char *bytes = g_strdup (texts);

  for (char *bar = bytes; (bar = strchr (bar, '|')) != NULL;)
    *bar++ = '\0';
  ls_journal_write (
      journal, (LsEntry){ (guint32) strlen (texts), LS_ENTRY_WAIT, LS_N_WAIT_FIELDS, PID, PID },
      (guint64[LS_N_WAIT_FIELDS]){ [LS_WAIT_FIELD_TIMEOUT] = timeout_ns }, bytes);
}

static void
put_sample (LsJournal *journal, gint64 time_ns, guint64 sampler, guint64 weight, guint64 mode)
{
  ls_journal_write (journal, (LsEntry){ 0, LS_ENTRY_SAMPLE, LS_N_SAMPLE_FIELDS, PID, PID, time_ns },
                    (guint64[LS_N_SAMPLE_FIELDS]){ sampler, weight, mode, 0x1000 }, NULL);
}

static void
assert_lanes (const LsCapture *capture, const char *rows)
{
  g_autofree char *dump = ls_test_dump_lanes (capture);

  g_assert_cmpstr (strstr (dump, ": ") + strlen (": "), ==, rows);
}

static void
test_states (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;

  put (journal, LS_ENTRY_STATE, 0, LS_THREAD_RUNNABLE);
  put (journal, LS_ENTRY_STATE, 10, LS_THREAD_RUNNING);
  put (journal, LS_ENTRY_STATE, 30, LS_THREAD_BLOCKED);
  put (journal, LS_ENTRY_TICK, 100, 0);
  capture = ls_test_journal_load (journal);
  assert_lanes (capture, "runnable[0,10) running[10,30) blocked[30,100)");
}

/* The kernel's records are read a moment after they are made, so some lie before the start. */
static void
test_late_start (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;

  put (journal, LS_ENTRY_START, 1000, 0);
  put (journal, LS_ENTRY_STATE, 1000, LS_THREAD_RUNNING);
  put_sample (journal, 980, LS_SAMPLER_CLOCK, 1, LS_SAMPLE_IN_PROGRAM);
  put (journal, LS_ENTRY_STATE, 990, LS_THREAD_BLOCKED);
  put (journal, LS_ENTRY_STATE, 1500, LS_THREAD_GONE);
  put (journal, LS_ENTRY_TICK, 2000, 0);
  capture = ls_test_journal_load (journal);
  assert_lanes (capture, "running[0,1) blocked[1,500)");
}

static void
put_reads (LsJournal *journal)
{
  put (journal, LS_ENTRY_STATE, 0, LS_THREAD_RUNNING);
  put (journal, LS_ENTRY_STATE, 100, LS_THREAD_BLOCKED);
  put_wait (journal, "read|/short|", 0);
  put (journal, LS_ENTRY_STATE, 200, LS_THREAD_RUNNING);
  put (journal, LS_ENTRY_STATE, 300, LS_THREAD_BLOCKED);
  put_wait (journal, "read|/long \"\n|pipe_read", 2500000);
  put (journal, LS_ENTRY_STATE, 900, LS_THREAD_RUNNING);
  put (journal, LS_ENTRY_STATE, 1000, LS_THREAD_BLOCKED);
  put_wait (journal, "||folio_wait_bit", 0);
  put (journal, LS_ENTRY_TICK, 1050, 0);
}

static void
check_reads (const LsCapture *capture)
{
  g_autoptr (LsWaits) waits = ls_test_list_waits (capture);
  const LsWaitRow *row = ls_test_find_waits (waits, "sys_read", NULL);

  g_assert_cmpuint (waits->rows->len, ==, 2);
  g_assert_cmpuint (row->count, ==, 2);
  g_assert_cmpint (row->kind, ==, LS_CALL_IO);
  g_assert_cmpstr (row->object.name, ==, "/long \"\n");
  g_assert_cmpint (row->object.timeout_ns, ==, 2500000);
  g_assert_true (row->has_other_objects);
  g_assert_null (ls_test_find_waits (waits, "folio_wait_bit", NULL)->object.name);
}

static void
test_objects (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsCapture) exported = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *path = NULL;
  g_autofree char *json_path = ls_test_path ("exported.json");
  g_autofree char *report = NULL;

  put_reads (journal);
  capture = ls_test_journal_load (journal);
  check_reads (capture);
  bytes = ls_journal_dup_flight (journal, 0);
  path = ls_test_write_file ("journal", bytes);
  g_assert_cmpint (
      ls_test_run ((const char *[]){ g_getenv ("CLI"), "convert", "-o", json_path, path, NULL },
                   NULL, NULL),
      ==, 0);
  exported = ls_load_path (json_path, NULL, NULL);
  check_reads (exported);
  g_assert_cmpint (ls_test_run ((const char *[]){ g_getenv ("CLI"), "waits", "--csv", path, NULL },
                                &report, NULL),
                   ==, 0);
  g_assert_nonnull (strstr (report, ",object,timeout_ns,"));
  g_assert_nonnull (strstr (report, "\",2500000,"));
}

static const struct TimeoutCase
{
  const char *path;
  const char *texts;
  guint64 timeout_ns;
  gboolean is_idle;
  gboolean holds_up_work;
} timeout_cases[] = {
  { "/replay/timeouts/in-vain", "poll|/pipe|", WAIT_NS, FALSE, TRUE },
  { "/replay/timeouts/answered", "poll|/pipe|", 10 * WAIT_NS, TRUE, FALSE },
  { "/replay/timeouts/endless", "poll|/pipe|", 0, TRUE, FALSE },
  { "/replay/timeouts/pacing", "nanosleep||", WAIT_NS, FALSE, FALSE },
};

static void
test_timeouts (gconstpointer data)
{
  const struct TimeoutCase *c = data;
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsWaits) waits = NULL;
  g_autoptr (GArray) list = NULL;
  const LsWaitRow *row;

  for (gint64 time_ns = 0; time_ns < 15 * WAIT_NS; time_ns += WAIT_NS)
    {
      put (journal, LS_ENTRY_STATE, time_ns, LS_THREAD_RUNNING);
      put (journal, LS_ENTRY_STATE, time_ns + 1000, LS_THREAD_BLOCKED);
      put_wait (journal, c->texts, c->timeout_ns);
    }
  put (journal, LS_ENTRY_TICK, 15 * WAIT_NS, 0);
  capture = ls_test_journal_load (journal);
  waits = ls_test_list_waits (capture);
  row = ls_test_find_waits (waits, NULL, NULL);
  list = ls_waits_list (waits, row, NULL);
  g_assert_cmpuint (row->count, ==, 15);
  g_assert_cmpint (row->is_idle, ==, c->is_idle);
  g_assert_cmpint (ls_timeouts_find (waits, row, list, NULL).holds_up_work, ==, c->holds_up_work);
}

/* A stripped driver's stack does not tell that it waits for the GPU. */
static void
test_wait_in_call (void)
{
  static const char type[] = "vkWaitForFences";
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsWaits) waits = NULL;

  put (journal, LS_ENTRY_STATE, 0, LS_THREAD_RUNNING);
  put (journal, LS_ENTRY_STATE, 100, LS_THREAD_BLOCKED);
  ls_journal_write (journal, (LsEntry){ sizeof "futex", LS_ENTRY_WAIT, 2, PID, PID },
                    (guint64[]){ LS_MACHINE_X86_64, 0x1000 }, "futex");
  put (journal, LS_ENTRY_STATE, 200, LS_THREAD_RUNNING);
  ls_journal_write (journal, (LsEntry){ sizeof type, LS_ENTRY_CALL_TYPE, 1, PID, PID },
                    (guint64[]){ 1 }, type);
  ls_journal_write (journal, (LsEntry){ 0, LS_ENTRY_CALL, LS_N_CALL_FIELDS, PID, PID, 90 },
                    (guint64[LS_N_CALL_FIELDS]){ 1, 120 }, NULL);
  capture = ls_test_journal_load (journal);
  waits = ls_test_list_waits (capture);
  g_assert_cmpstr (ls_test_find_waits (waits, "sys_futex", NULL)->call, ==, type);
  g_assert_cmpint (ls_test_find_waits (waits, "sys_futex", NULL)->kind, ==, LS_CALL_GPU_WAIT);
}

static void
test_hardware_events (void)
{
  static const guint64 weights[LS_N_SAMPLERS] = { 1000000, 251, 4000000, 2000000, 20000, 80000 };
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsMemory) memory = NULL;
  g_autoptr (GArray) events = NULL;
  const LsMemoryFunction *function;
  LsScope scope;

  for (gint64 i = 0; i < N_ROUNDS; i++)
    put_sample (journal, i, i % LS_N_SAMPLERS, weights[i % LS_N_SAMPLERS],
                LS_SAMPLE_NEVER_IN_KERNEL);
  for (gint64 i = 0; i < N_ROUNDS; i++)
    put_sample (journal, N_ROUNDS + i, LS_SAMPLER_PAGE_FAULTS, 1, LS_SAMPLE_NEVER_IN_KERNEL);
  capture = ls_test_journal_load (journal);
  scope = ls_scope_of_range (capture, LS_RANGE_ALL);
  memory = ls_memory_new (&scope, NULL);
  function = &g_array_index (memory->functions, LsMemoryFunction, 0);
  g_assert_cmpstr (memory->events[LS_MEMORY_FAULTS], ==, "page-faults:u");
  g_assert_cmpfloat_with_epsilon (function->instructions_per_cycle, 0.5, 0.01);
  g_assert_cmpfloat_with_epsilon (function->miss_ratio, 0.25, 0.01);
  g_assert_true (function->is_memory_bound);
  events = ls_sampled_events_list (capture);
  g_assert_cmpstr (ls_capture_get_name (capture, g_array_index (events, LsSampledEvent, 0).label),
                   ==, "cpu-clock:u");
}

/* A reader that joins late gets less of the stack, but never a wrong byte. */
static void
test_stack_copies (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (9);
  g_autofree guint8 *memory = g_malloc0 (2 * LS_STACK_COPY_BYTES);
  g_autofree guint8 *changes = g_malloc (LS_STACK_COPY_BYTES);
  g_auto (LsStackCopy) writer = { 0 };
  g_auto (LsStackCopy) reader = { 0 };
  g_auto (LsStackCopy) late_reader = { 0 };
  gsize n_copied = 0, n_written = 0;

  for (guint round = 0; round < N_ROUNDS; round++)
    {
      gsize address = (gsize) g_rand_int_range (random, 0, LS_STACK_COPY_BYTES / 8);
      gsize size = round % 7 == 0 ? (gsize) g_rand_int_range (random, 0, LS_STACK_COPY_BYTES)
                                  : LS_STACK_COPY_BYTES;
      guint64 kept_blocks;
      gsize n_changed;

      memory[g_rand_int_range (random, 0, LS_STACK_COPY_BYTES)] = (guint8) g_rand_int (random);
      n_changed =
          ls_stack_copy_pack (&writer, address, memory + address, size, changes, &kept_blocks);
      ls_stack_copy_unpack (&reader, address, changes, n_changed, kept_blocks);
      g_assert_cmpmem (reader.bytes, reader.size, memory + address, size);
      if (round % 10 == 0)
        ls_stack_copy_clear (&late_reader);
      ls_stack_copy_unpack (&late_reader, address, changes, n_changed, kept_blocks);
      g_assert_cmpmem (late_reader.bytes, late_reader.size, memory + address,
                       MIN (size, late_reader.size));
      n_copied += size;
      n_written += n_changed;
    }
  g_assert_cmpuint (n_written, <, n_copied / 4);
}

static void
test_dull_stacks (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autofree guint8 *zeros = g_malloc0 (LS_STACK_COPY_BYTES);
  const guint64 numbers[] = {
    LS_SAMPLER_CLOCK, 1,     LS_SAMPLE_IN_PROGRAM, 0, LS_MACHINE_X86_64, PC_AND_SP_MASK, 0,
    0x8000,           0x1000
  };
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GBytes) bytes = NULL;

  for (gint64 i = 0; i < N_ROUNDS; i++)
    {
      ls_journal_write (
          journal,
          (LsEntry){ LS_STACK_COPY_BYTES, LS_ENTRY_SAMPLE, G_N_ELEMENTS (numbers), PID, PID, i },
          numbers, zeros);
      ls_journal_flush (journal, i, FALSE, NULL);
    }
  bytes = ls_journal_dup_flight (journal, 0);
  g_assert_cmpuint (g_bytes_get_size (bytes), >,
                    N_ROUNDS * LS_STACK_COPY_BYTES * 3 / 2
                        / ls_limit_get (LS_LIMIT_UNPACKING_RATIO));
  capture = ls_test_load_bytes (bytes);
  g_assert_cmpuint (ls_test_sum_samples (capture, "cpu-clock", NULL, NULL).count, ==, N_ROUNDS);
  g_assert_cmpuint (capture->problems->len, ==, 0);
}

static void
test_nonsense (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *problems = NULL;

  put_wait (journal, "read||", 0);
  put (journal, LS_ENTRY_STATE, 0, LS_THREAD_BLOCKED);
  put (journal, LS_ENTRY_STATE, 1, LS_THREAD_WOKEN);
  put (journal, LS_ENTRY_WAIT, 2, LS_MACHINE_ARM64 + 1);
  ls_journal_write (journal, (LsEntry){ 0, LS_ENTRY_WAIT, 4, PID, PID },
                    (guint64[]){ LS_MACHINE_X86_64, 1, 1, G_MAXUINT64 }, NULL);
  put_sample (journal, 3, LS_N_SAMPLERS, 1, 0);
  put_sample (journal, 4, 0, G_MAXUINT64, 0);
  put_sample (journal, 5, 0, 1, LS_N_SAMPLE_MODES);
  ls_journal_write (journal, (LsEntry){ 0, LS_ENTRY_SAMPLE, LS_N_SAMPLE_FIELDS, PID, PID },
                    (guint64[LS_N_SAMPLE_FIELDS]){ 0, 1, 0, 0, LS_MACHINE_X86_64, G_MAXUINT64 },
                    NULL);
  put (journal, LS_ENTRY_TICK, 10, 0);
  capture = ls_test_journal_load (journal);
  problems = ls_test_dump_problems (capture);
  assert_lanes (capture, "blocked[0,10)");
  g_assert_cmpstr (problems, ==, "invalid-event:8");
}

static guint64
draw_number (GRand *random)
{
  static const guint64 numbers[] = { 0,
                                     1,
                                     1,
                                     2,
                                     3,
                                     PC_AND_SP_MASK,
                                     0x1000,
                                     0x1800,
                                     G_MAXUINT32,
                                     G_MAXINT64,
                                     G_MAXUINT64 - 7,
                                     G_MAXUINT64 };

  return numbers[g_rand_int_range (random, 0, G_N_ELEMENTS (numbers))];
}

static void
test_random (void)
{
  static const LsEntryKind kinds[] = { LS_ENTRY_STATE,  LS_ENTRY_SAMPLE, LS_ENTRY_SAMPLE,
                                       LS_ENTRY_WAIT,   LS_ENTRY_TICK,   LS_ENTRY_VDSO,
                                       LS_ENTRY_MAPPING };
  g_autoptr (GRand) random = g_rand_new_with_seed (9);
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsWaits) waits = NULL;
  guint64 words[LS_ENTRY_MAX_NUMBERS];

  for (guint round = 0; round < 20 * N_ROUNDS; round++)
    {
      LsEntry entry = { g_rand_int_range (random, 0, sizeof words),
                        kinds[g_rand_int_range (random, 0, G_N_ELEMENTS (kinds))],
                        g_rand_int_range (random, 0, LS_N_SAMPLE_FIELDS + 4),
                        PID,
                        PID + round % 3,
                        round % 100 == 0 ? LS_TIME_MAX : round };

      for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
        words[i] = draw_number (random);
      if (entry.kind == LS_ENTRY_MAPPING)
        entry.n_bytes = sizeof LS_VDSO_PATH;
      ls_journal_write (journal, entry, words,
                        entry.kind == LS_ENTRY_MAPPING ? LS_VDSO_PATH : (gconstpointer) words);
    }
  capture = ls_test_journal_load (journal);
  waits = ls_test_list_waits (capture);
  g_assert_cmpuint (waits->threads->len, ==, 3);
  g_assert_cmpuint (ls_test_sum_samples (capture, "", NULL, NULL).count, >, 0);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/replay/states", test_states);
  g_test_add_func ("/replay/late-start", test_late_start);
  g_test_add_func ("/replay/objects", test_objects);
  LS_TEST_ADD_CASES (timeout_cases, test_timeouts);
  g_test_add_func ("/replay/wait-in-call", test_wait_in_call);
  g_test_add_func ("/replay/hardware-events", test_hardware_events);
  g_test_add_func ("/replay/stack-copies", test_stack_copies);
  g_test_add_func ("/replay/dull-stacks", test_dull_stacks);
  g_test_add_func ("/replay/nonsense", test_nonsense);
  g_test_add_func ("/replay/random", test_random);
  return g_test_run ();
}
