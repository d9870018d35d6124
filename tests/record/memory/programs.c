/* Records the planter once it is ready, so that no outcome depends on timing. */
#include "tests/record/memory/checks.h"
#include "tests/record/memory/planted.h"

/* What the program and its libraries may add to a kind. */
#define SLACK_MIB 10

/* NULL, and the test is skipped, if it cannot run here. */
static LsCapture *
record_planter (const char *name, const char *mode, const char *path, char **messages)
{
  g_autofree char *program = ls_test_dup_program (name);
  g_autoptr (GSubprocess) planter =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                        program, mode, path, NULL);
  LsCapture *capture;

  if (planter == NULL && g_str_has_suffix (name, "-32"))
    {
      g_test_skip ("32-bit programs cannot be built or run here");
      return NULL;
    }
  g_assert_cmpint (
      g_input_stream_read (g_subprocess_get_stdout_pipe (planter), &(char){ 0 }, 1, NULL, NULL), ==,
      1);
  capture = ls_test_record ((const char *const[]){ "--collect=memory", "--duration=200ms", "--pid",
                                                   g_subprocess_get_identifier (planter), NULL },
                            messages);
  g_output_stream_close (g_subprocess_get_stdin_pipe (planter), NULL, NULL);
  g_assert_true (g_subprocess_wait_check (planter, NULL, NULL));
  return capture;
}

static void
test_kinds (gconstpointer name)
{
  static const guint64 planted_mib[LS_N_REGION_KINDS] = {
    [LS_REGION_CODE] = PLANTED_CODE_MIB,
    [LS_REGION_HEAP] = PLANTED_HEAP_MIB,
    [LS_REGION_STACKS] = (guint64) PLANTED_THREADS * PLANTED_STACK_MIB,
    [LS_REGION_FILES] = PLANTED_FILE_MIB,
    [LS_REGION_SHARED] = PLANTED_SHARED_MIB,
    [LS_REGION_RESERVED] = PLANTED_RESERVED_MIB
  };
  g_autofree char *path = ls_test_path ("level one.pak");
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = record_planter (name, "kinds", path, &messages);
  g_autoptr (LsSpaceHistory) space = NULL;
  int pid;

  if (capture == NULL)
    return;
  space = dup_fullest_space (capture, LS_RANGE_ALL);
  pid = (int) g_ascii_strtoll (space->lane->group->id, NULL, 10);
  for (LsRegionKind kind = 0; kind < LS_N_REGION_KINDS; kind++)
    {
      g_assert_cmpuint (space->fullest->use.kind_bytes[kind], >=, planted_mib[kind] * MIB);
      g_assert_cmpuint (space->fullest->use.kind_bytes[kind], <,
                        (planted_mib[kind] + SLACK_MIB) * MIB);
    }
  g_assert_cmpint (g_array_index (space->regions, LsMappedRegion, 0).kind, ==, LS_REGION_RESERVED);
  g_assert_cmpuint (find_region (space, "/level one.pak")->size_bytes, ==, PLANTED_FILE_MIB * MIB);
  g_assert_cmpuint (find_region (space, "[thread stacks]")->n_mappings, ==, PLANTED_THREADS);
  g_assert_cmpfloat (measure_counter (capture, pid, LS_VIRTUAL_COUNTER_NAME).last, ==,
                     (double) space->fullest->size_bytes);
  g_assert_cmpfloat (measure_counter (capture, pid, LS_RESIDENT_COUNTER_NAME).last, >,
                     (double) (PLANTED_HEAP_MIB * MIB) / 2);
  g_assert_nonnull (strstr (space->title, "planter"));
  g_assert_null (strstr (messages, "address space"));
  ls_test_assert_silent (&ls_rule_address_space_full, capture);
}

static const struct CeilingCase
{
  const char *path, *program, *mode;
  LsCeilingCause cause;
  const char *notice, *finding;
} ceiling_cases[] = {
  { "/programs/limited", "memory/planter", "limited", LS_CEILING_RLIMIT, "of 512 MiB",
    "is running out of address space" },
  { "/programs/full-32", "memory/planter-32", "full", LS_CEILING_32_BITS, "A 32-bit process",
    "is running out of address space" },
  { "/programs/fragmented-32", "memory/planter-32", "fragmented", LS_CEILING_32_BITS,
    "no free block is over", "is fragmented" },
};

static void
test_ceiling (gconstpointer data)
{
  const struct CeilingCase *c = data;
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = record_planter (c->program, c->mode, NULL, &messages);
  g_autoptr (LsSpaceHistory) space = NULL;

  if (capture == NULL)
    return;
  space = dup_fullest_space (capture, LS_RANGE_ALL);
  g_assert_cmpint (space->fullest->use.cause, ==, c->cause);
  g_assert_nonnull (strstr (messages, c->notice));
  ls_test_assert_fires (&ls_rule_address_space_full, capture, c->finding);
}

void
add_program_tests (void)
{
  g_test_add_data_func ("/programs/kinds", "memory/planter", test_kinds);
  g_test_add_data_func ("/programs/kinds-32", "memory/planter-32", test_kinds);
  LS_TEST_ADD_CASES (ceiling_cases, test_ceiling);
}
