/* Records programs whose waits are known. */
#include <errno.h>
#include <sys/stat.h>

#include "app/record/cpu/refusals.h"
#include "app/record/options.h"
#include "tests/record/cpu/checks.h"
#include "tests/record/cpu/planted.h"

#define TIMEOUT_NS (TIMEOUT_MS * LS_MILLISECOND_NS)
/* A recorder that gets no core for the length of a wait cannot look into it. */
#define MAX_ATTEMPTS 8

typedef enum
{
  WAY_PERF,
  WAY_NO_PERF,
  WAY_FORBIDDEN,
} Way;

static const struct TimeoutCase
{
  const char *path;
  const char *program;
  Way way;
  gboolean is_wrapped;
} timeout_cases[] = {
  { "/waits/timeouts/optimised-in-script", "waiter", WAY_PERF, TRUE },
  { "/waits/timeouts/unoptimised", "waiter-O0", WAY_PERF },
  { "/waits/timeouts/no-perf/unoptimised-in-script", "waiter-O0", WAY_NO_PERF, TRUE },
  { "/waits/timeouts/no-perf/32-bit", "waiter-32", WAY_NO_PERF },
  { "/waits/timeouts/forbidden/optimised", "waiter", WAY_FORBIDDEN },
};

static const struct AttachCase
{
  const char *path;
  const char *option;
} attach_cases[] = {
  { "/waits/attach/perf", NULL },
  { "/waits/attach/no-perf", "--no-perf" },
};

static char *
make_fifo (void)
{
  char *path = ls_test_path ("pipe \"1\"");

  g_assert_cmpint (mkfifo (path, S_IRUSR | S_IWUSR), ==, 0);
  return path;
}

static gboolean
skip_without_filters (const char *forbid)
{
  gboolean is_able =
      ls_test_run ((const char *[]){ forbid, "perf", "true", NULL }, NULL, NULL) == 0;

  if (!is_able)
    g_test_skip ("The kernel has no seccomp filters");
  return !is_able;
}

static gboolean
has_notice (const LsCapture *capture, const char *words)
{
  for (guint i = 0; i < capture->properties->len; i++)
    {
      const LsProperty *property = &g_array_index (capture->properties, LsProperty, i);

      if (g_str_equal (property->key, LS_NOTICE_PROPERTY)
          && strstr (property->value, words) != NULL)
        return TRUE;
    }
  return FALSE;
}

/* @what is an argument of the program "forbid". */
static LsCapture *
record_forbidding (const char *forbid, const char *what, const char *const *command)
{
  g_autofree char *path = ls_test_path ("forbidden.lanes");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = NULL;
  g_autofree char *messages = NULL;

  g_strv_builder_add_many (builder, forbid, what, g_getenv ("CLI"), "record", "-o", path,
                           "--collect=samples,waits", NULL);
  g_strv_builder_addv (builder, (const char **) command);
  words = g_strv_builder_end (builder);
  g_assert_cmpint (ls_test_run ((const char *const *) words, NULL, &messages), ==, 0);

  return ls_load_path (path, NULL, NULL);
}

static LsCapture *
record_timeouts (const struct TimeoutCase *c, const char *forbid, const char *program,
                 const char *fifo)
{
  const char *option = c->way == WAY_NO_PERF ? "--no-perf" : "--rate=1000";

  if (c->way == WAY_FORBIDDEN)
    return record_forbidding (forbid, "perf", (const char *[]){ program, fifo, NULL });
  if (c->is_wrapped)
    return ls_test_record ((const char *[]){ "--collect=waits", option, "sh", "-c",
                                             "\"$0\" \"$1\"; exit", program, fifo, NULL },
                           NULL);
  return ls_test_record ((const char *[]){ "--collect=waits", option, program, fifo, NULL }, NULL);
}

/* Polling may put the very first start and last end a little inside. */
static gboolean
is_in_full (const LsWaitRow *row, Way way)
{
  return row != NULL && row->count == N_TIMEOUTS
         && row->wait_ns
                >= N_TIMEOUTS * TIMEOUT_NS - (way == WAY_PERF ? TIMEOUT_NS / 4 : TIMEOUT_NS);
}

static void
check_objects (const LsWaits *waits, const LsWaitRow *replies, const LsWaitRow *tickets,
               const char *fifo)
{
  const LsWaitRow *opening = ls_test_find_waits (waits, "open_pipe", "sys_openat");

  g_assert_true (ls_waits_find_thread (waits, replies->thread) == waits->main_thread);
  g_assert_cmpint (replies->kind, ==, LS_CALL_POLL);
  g_assert_cmpstr (replies->object.system_call, ==, "poll");
  g_assert_true (g_str_has_prefix (replies->object.name, "pipe:["));
  g_assert_cmpint (replies->object.timeout_ns, ==, TIMEOUT_NS);
  g_assert_false (replies->has_other_objects);
  g_assert_false (replies->is_idle);

  g_assert_cmpstr (tickets->thread->name, ==, "tickets");
  g_assert_cmpint (tickets->kind, ==, LS_CALL_LOCK);
  g_assert_true (g_str_has_prefix (tickets->object.name, "futex 0x"));
  g_assert_cmpint (tickets->object.timeout_ns, >, 0);

  g_assert_nonnull (opening);
  g_assert_cmpstr (opening->object.name, ==, fifo);
  g_assert_cmpint (opening->object.timeout_ns, ==, 0);
  g_assert_cmpint (opening->wait_ns, >=, N_TIMEOUTS * TIMEOUT_NS / 2);
  /* Its caller, which called it through a pointer, is the C library's. */
  for (guint32 place = opening->place; place != 0;
       place = ls_places_get (waits->places, place)->caller)
    if (g_str_equal (ls_places_get (waits->places, place)->name, "open_pipe"))
      g_assert_cmpuint (ls_places_get (waits->places, place)->caller, !=, 0);
}

static void
test_timeouts (gconstpointer data)
{
  const struct TimeoutCase *c = data;
  g_autofree char *program = ls_test_dup_planted (c->program);
  g_autofree char *forbid = ls_test_dup_planted ("forbid");
  g_autofree char *fifo = make_fifo ();

  if (program == NULL || ls_test_skip_without_wait_stacks ()
      || (c->way == WAY_PERF && ls_test_skip_without_perf ())
      || (c->way == WAY_FORBIDDEN && skip_without_filters (forbid)))
    return;
  for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
    {
      g_autoptr (LsCapture) capture = record_timeouts (c, forbid, program, fifo);
      g_autoptr (LsWaits) waits = ls_test_list_waits (capture);
      const LsWaitRow *replies = ls_test_find_waits (waits, "await_reply", "main");
      const LsWaitRow *tickets = ls_test_find_waits (waits, "await_ticket", "fetch_tickets");

      g_assert_true (has_notice (capture, "no CPU samples") == (c->way != WAY_PERF));
      if (c->way == WAY_FORBIDDEN)
        g_assert_true (has_notice (capture, "perf_event_open"));
      if (is_in_full (replies, c->way) && is_in_full (tickets, c->way))
        {
          check_objects (waits, replies, tickets, fifo);
          return;
        }
      g_test_message ("Found %d and %d waits", replies ? (int) replies->count : 0,
                      tickets ? (int) tickets->count : 0);
    }
  g_test_fail_printf ("The waits were never found in full");
}

static void
check_attached (const LsCapture *capture, const char *fifo)
{
  g_autoptr (LsWaits) waits = ls_test_list_waits (capture);
  const LsWaitRow *opening = ls_test_find_waits (waits, "open_pipe", NULL);
  const LsWaitRow *input = ls_test_find_waits (waits, "await_input", "main");

  g_assert_nonnull (ls_test_find_waits (waits, "await_reply", "main"));
  g_assert_nonnull (opening);
  g_assert_cmpstr (opening->thread->name, ==, "opener");
  g_assert_cmpstr (opening->object.name, ==, fifo);
  g_assert_cmpuint (opening->n_cut, ==, 1);
  g_assert_cmpint (opening->wait_ns, >=, capture->duration_ns / 2);
  g_assert_nonnull (input);
  g_assert_true (input->thread->group != opening->thread->group);
  g_assert_cmpstr (input->thread->group->name, ==, "waiter-frames");
}

static gboolean
has_all_waits (const LsCapture *capture)
{
  g_autoptr (LsWaits) waits = ls_test_list_waits (capture);
  const LsWaitRow *opening = ls_test_find_waits (waits, "open_pipe", NULL);

  return opening != NULL && opening->wait_ns >= capture->duration_ns / 2
         && ls_test_find_waits (waits, "await_input", NULL)
         && ls_test_find_waits (waits, "await_reply", NULL);
}

/* Threads that are asleep from before the recording until after it make no event of their own. */
static void
test_attach (gconstpointer data)
{
  const struct AttachCase *c = data;
  g_autofree char *program = ls_test_dup_planted ("waiter-frames");
  g_autofree char *fifo = make_fifo ();
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (LsCapture) capture = NULL;

  if (ls_test_skip_without_wait_stacks () || (c->option == NULL && ls_test_skip_without_perf ()))
    return;
  process = g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                              program, fifo, "stay", NULL);
  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stdout_pipe (process), &(char){ 0 }, 1, NULL, NULL), ==,
      1);
  for (guint attempt = 0; attempt < MAX_ATTEMPTS && (capture == NULL || !has_all_waits (capture));
       attempt++)
    {
      g_clear_pointer (&capture, ls_capture_unref);
      capture = ls_test_record ((const char *[]){ "--duration=150ms", "--pid",
                                                  g_subprocess_get_identifier (process), c->option,
                                                  NULL },
                                NULL);
    }
  check_attached (capture, fifo);
  g_output_stream_close (g_subprocess_get_stdin_pipe (process), NULL, NULL);
  g_assert_true (g_subprocess_wait_check (process, NULL, NULL));
}

/* The wait begins before the capture does, and nothing at all happens during that. */
static void
test_delay (void)
{
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsWaits) waits = NULL;
  const LsWaitRow *row;

  if (ls_test_skip_without_wait_stacks ())
    return;
  for (guint attempt = 0; attempt < MAX_ATTEMPTS; attempt++)
    {
      g_clear_pointer (&waits, ls_waits_unref);
      g_clear_pointer (&capture, ls_capture_unref);
      capture = ls_test_record ((const char *[]){ "--collect=waits", "--delay=100ms",
                                                  "--duration=150ms", "sleep", "100", NULL },
                                NULL);
      waits = ls_test_list_waits (capture);
      row = ls_test_find_waits (waits, "sys_clock_nanosleep", NULL);
      if (row != NULL && row->wait_ns >= 100 * LS_MILLISECOND_NS)
        break;
    }
  g_assert_nonnull (row);
  g_assert_cmpint (row->wait_ns, >=, 100 * LS_MILLISECOND_NS);
  g_assert_cmpint (row->object.timeout_ns, ==, 100000 * LS_MILLISECOND_NS);
  g_assert_cmpint (row->kind, ==, LS_CALL_SLEEP);
}

static void
test_unreadable (void)
{
  g_autofree char *forbid = ls_test_dup_planted ("forbid");
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsWaits) waits = NULL;

  if (ls_test_skip_without_wait_stacks () || skip_without_filters (forbid))
    return;
  for (guint attempt = 0;
       attempt < MAX_ATTEMPTS
       && (waits == NULL || !ls_test_find_waits (waits, "sys_clock_nanosleep", NULL));
       attempt++)
    {
      g_clear_pointer (&waits, ls_waits_unref);
      g_clear_pointer (&capture, ls_capture_unref);
      capture = record_forbidding (forbid, "memory", (const char *[]){ "sleep", "0.2", NULL });
      waits = ls_test_list_waits (capture);
    }
  g_assert_nonnull (ls_test_find_waits (waits, "sys_clock_nanosleep", NULL));
  g_assert_true (has_notice (capture, "Waits have no stacks"));
}

static const struct RefusalCase
{
  const char *path;
  char *(*explain) (const LsRestrictions *restrictions, int code);
  LsRestrictions restrictions;
  int code;
  const char *setting;
} refusal_cases[] = {
  { "/waits/refusal/paranoid", ls_explain_lack_of_perf, { 3 }, EACCES, "perf_event_paranoid=2" },
  { "/waits/refusal/paranoid-in-container",
    ls_explain_lack_of_perf,
    { 4, 0, TRUE },
    EACCES,
    "perf_event_paranoid=2" },
  { "/waits/refusal/container", ls_explain_lack_of_perf, { 4, 0, TRUE }, EPERM, "perf_event_open" },
  { "/waits/refusal/locked-memory", ls_explain_lack_of_perf, { 2 }, ENOMEM, "ulimit -l" },
  { "/waits/refusal/asked", ls_explain_lack_of_perf, { 4 }, 0, "--no-perf" },
  { "/waits/refusal/yama-attached",
    ls_explain_lack_of_wait_stacks,
    { 2, 1 },
    EPERM,
    "ptrace_scope=0" },
  { "/waits/refusal/yama-launched",
    ls_explain_lack_of_wait_stacks,
    { 2, 2, FALSE, TRUE },
    EPERM,
    "ptrace_scope=1" },
  { "/waits/refusal/protected",
    ls_explain_lack_of_wait_stacks,
    { 2, 1, FALSE, TRUE },
    EACCES,
    "debuggers" },
};

static void
test_refusal (gconstpointer data)
{
  const struct RefusalCase *c = data;
  g_autofree char *text = c->explain (&c->restrictions, c->code);

  g_assert_nonnull (strstr (text, c->setting));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (timeout_cases, test_timeouts);
  LS_TEST_ADD_CASES (attach_cases, test_attach);
  LS_TEST_ADD_CASES (refusal_cases, test_refusal);
  g_test_add_func ("/waits/delay", test_delay);
  g_test_add_func ("/waits/unreadable", test_unreadable);
  return g_test_run ();
}
