#include "model/base/error.h"
#include "tests/support.h"

#include <sqlite3.h>
#include <string.h>

#define N_MUTATIONS 400

/* Global ids of processes 5 and 6 and their threads. */
#define PROCESS_5 "0x1000005000000"
#define PROCESS_6 "0x1000006000000"
#define THREAD_5 "0x1000005000005"
#define THREAD_6 "0x1000006000006"

#define STRINGS                                                                                    \
  "PRAGMA page_size = 512;"                                                                        \
  "CREATE TABLE StringIds (id INTEGER PRIMARY KEY, value TEXT);"                                   \
  "INSERT INTO StringIds VALUES (1, 'gemm'), (2, 'cudaLaunchKernel_v7000'), (3, 'cuMemcpy_v2'),"   \
  "(4, 'main'), (5, 'poll'), (6, 'step'), (7, '/usr/lib/libc.so'), (8, '0x0'), (9, 'worker');"     \
  "CREATE TABLE ThreadNames (nameId, globalTid);"                                                  \
  "INSERT INTO ThreadNames VALUES (4, " THREAD_5 "), (9, " THREAD_6 ");"

#define GPU_WORK                                                                                   \
  "CREATE TABLE PROCESSES (globalPid, name);"                                                      \
  "INSERT INTO PROCESSES VALUES (" PROCESS_5 ", 'train');"                                         \
  "CREATE TABLE TARGET_INFO_GPU (id, name);"                                                       \
  "INSERT INTO TARGET_INFO_GPU VALUES (0, 'Small'), (1, 'Large');"                                 \
  "CREATE TABLE TARGET_INFO_CUDA_DEVICE (gpuId, cudaId, pid);"                                     \
  "INSERT INTO TARGET_INFO_CUDA_DEVICE VALUES (1, 0, 5);"                                          \
  "CREATE TABLE CUPTI_ACTIVITY_KIND_RUNTIME (start, end, globalTid, correlationId, nameId);"       \
  "INSERT INTO CUPTI_ACTIVITY_KIND_RUNTIME VALUES (0, 2, " THREAD_5 ", 1, 2),"                     \
  "(1, 3, " THREAD_6 ", 1, 3);"                                                                    \
  "CREATE TABLE CUPTI_ACTIVITY_KIND_KERNEL (start, end, deviceId, streamId, correlationId,"        \
  "globalPid, demangledName, gridX);"                                                              \
  "INSERT INTO CUPTI_ACTIVITY_KIND_KERNEL VALUES (4, 9, 0, 7, 1, " PROCESS_5 ", 1, 64);"           \
  "CREATE TABLE CUPTI_ACTIVITY_KIND_MEMCPY (start, end, deviceId, streamId, correlationId,"        \
  "globalPid, copyKind);"                                                                          \
  "INSERT INTO CUPTI_ACTIVITY_KIND_MEMCPY VALUES (5, 6, 1, 7, 1, " PROCESS_6 ", 2);"               \
  "CREATE TABLE CUPTI_ACTIVITY_KIND_MEMSET (start, end, deviceId, streamId, globalPid);"           \
  "INSERT INTO CUPTI_ACTIVITY_KIND_MEMSET VALUES (7, 8, 1, 7, " PROCESS_6 ");"

#define RANGES                                                                                     \
  "CREATE TABLE NVTX_EVENTS (start, end, eventType, text, textId, globalTid, domainId);"           \
  "INSERT INTO NVTX_EVENTS VALUES (0, NULL, 75, 'NCCL', NULL, " THREAD_5 ", 1),"                   \
  "(0, NULL, 39, 'renamed', NULL, " THREAD_5 ", 0), (0, 9, 59, NULL, 6, " THREAD_5 ", 0),"         \
  "(1, 5, 59, 'aten::to, op_id = 3', NULL, " THREAD_5 ", 0),"                                      \
  "(6, NULL, 34, 'mark', NULL, " THREAD_5 ", 0), (2, 12, 60, 'reduce', NULL, " THREAD_5 ", 1),"    \
  "(10, NULL, 59, 'open', NULL, " THREAD_5 ", 0);"                                                 \
  "CREATE TABLE OSRT_API (start, end, globalTid, nameId);"                                         \
  "INSERT INTO OSRT_API VALUES (2, 4, " THREAD_5 ", 5);"

#define PROFILE                                                                                    \
  "CREATE TABLE SCHED_EVENTS (start, cpu, isSchedIn, globalTid, threadState);"                     \
  "INSERT INTO SCHED_EVENTS VALUES (0, 3, 1, " THREAD_6 ", 0), (2, 3, 0, " THREAD_6 ", 2),"        \
  "(4, 3, 1, " THREAD_6 ", 0), (6, 3, 0, " THREAD_6 ", 0), (8, 3, 1, " THREAD_6 ", 0),"            \
  "(9, 3, 0, " THREAD_6 ", 5);"                                                                    \
  "CREATE TABLE COMPOSITE_EVENTS (id, start, globalTid, cpuCycles);"                               \
  "INSERT INTO COMPOSITE_EVENTS VALUES (3, 5, " THREAD_6 ", 1), (2, 2, " THREAD_6 ", 0),"          \
  "(1, 1, " THREAD_6 ", 1);"                                                                       \
  "CREATE TABLE SAMPLING_CALLCHAINS (id, symbol, module, stackDepth);"                             \
  "INSERT INTO SAMPLING_CALLCHAINS VALUES (3, 4, 7, 1), (3, 8, 7, 2), (3, 5, 7, 0), (2, 6, 7, 0);"

#define ONE_CALL                                                                                   \
  "CREATE TABLE OSRT_API (start, end, globalTid, nameId);"                                         \
  "INSERT INTO OSRT_API VALUES (0, 4, " THREAD_5 ", 5);"

static const struct Case
{
  const char *path, *sql, *lanes, *links, *problems;
} cases[] = {
  { "/nsys/gpu-work", STRINGS GPU_WORK,
    "Stream 7 of process 5: gemm[4,9); Stream 7 of process 6: Memcpy DtoH[5,6) Memset[7,8); "
    "main:; CUDA calls: cudaLaunchKernel[0,2); worker:; CUDA calls: cuMemcpy_v2[1,3)",
    "cudaLaunchKernel=>gemm cuMemcpy_v2=>Memcpy DtoH", "" },
  { "/nsys/ranges", STRINGS RANGES,
    "renamed: step[0,9) open[10,12? / aten::to[1,5) / poll[2,4) / mark@6; NCCL: reduce[2,12)", "",
    "unclosed-slice:1" },
  { "/nsys/profile", STRINGS PROFILE,
    "Core 3: worker (6)[0,2) [2,2) worker (6)[4,6) [6,6) worker (6)[8,9) [9,9); "
    "worker: running[0,2) blocked[2,4) running[4,6) running[8,9) / @1 poll@5",
    "", "" },
  { "/nsys/write-ahead-log", STRINGS ONE_CALL "PRAGMA journal_mode = WAL;", "main: poll[0,4)", "",
    "" },
  { "/nsys/bad-rows",
    STRINGS ONE_CALL
    "INSERT INTO OSRT_API VALUES ('soon', 1, 1, 1), (NULL, 1, 1, 1), (1, 9000000000000000000, 1, "
    "1);"
    "CREATE TABLE NVTX_EVENTS (start, eventType); INSERT INTO NVTX_EVENTS VALUES (1, 999);",
    "main: poll[0,4)", "", "invalid-event:3 unknown-event:1" },
  { "/nsys/unread-tables",
    STRINGS ONE_CALL "CREATE TABLE GPU_METRICS (timestamp); INSERT INTO GPU_METRICS VALUES (1);"
                     "CREATE TABLE MPI_EVENTS (start);",
    "main: poll[0,4)", "", "unread-part:1" },
  { "/nsys/endless-view",
    STRINGS ONE_CALL "CREATE VIEW NVTX_EVENTS AS WITH RECURSIVE n (start) AS"
                     "(SELECT 1 UNION ALL SELECT start + 1 FROM n) SELECT start FROM n;",
    "main: poll[0,4)", "", "" },
  { "/nsys/computed-column",
    STRINGS "CREATE TABLE OSRT_API (start, end, globalTid, nameId AS (2 + 3));"
            "INSERT INTO OSRT_API VALUES (0, 4, " THREAD_5 ");",
    "main: Call[0,4)", "", "" },
};

static GBytes *
write_database (const char *sql)
{
  g_autofree char *path = ls_test_path ("report.sqlite");
  sqlite3 *connection;

  g_assert_cmpint (sqlite3_open (path, &connection), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (connection, "PRAGMA synchronous = OFF", NULL, NULL, NULL), ==,
                   SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (connection, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (connection);
  return ls_test_read_file (path);
}

static LsCapture *
load (const char *sql)
{
  g_autoptr (GBytes) file = write_database (sql);

  return ls_test_load_bytes (file);
}

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
test_case (gconstpointer data)
{
  const struct Case *c = data;
  g_autoptr (LsCapture) capture = load (c->sql);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);

  g_assert_cmpstr (capture->format, ==, "nsys");
  assert_text (ls_test_dump_lanes (capture), c->lanes);
  assert_text (ls_test_dump_lanes (reopened), c->lanes);
  assert_text (ls_test_dump_links (capture), c->links);
  assert_text (ls_test_dump_problems (capture), c->problems);
}

static void
test_descriptions (void)
{
  g_autoptr (LsCapture) capture = load (STRINGS GPU_WORK);
  LsLocatedEvent kernel = ls_test_find_event (capture, "gemm");
  g_autoptr (LsDetails) details = ls_details_new (capture, &kernel);

  g_assert_cmpstr (kernel.row->lane->group->detail, ==, "Large");
  g_assert_cmpstr (
      details->links->len == 1
          ? g_array_index (details->links, LsLinkDetail, 0).other.row->lane->group->name
          : NULL,
      ==, "train");
  g_assert_cmpuint (capture->gpus->len, ==, 2);
  g_assert_false (g_array_index (capture->gpus, LsGpu, 0).is_used);
  g_assert_true (g_array_index (capture->gpus, LsGpu, 1).is_used);
  g_assert_cmpuint (details->arguments->len, ==, 1);
  g_assert_cmpstr (g_array_index (details->arguments, LsProperty, 0).key, ==, "gridX");
  g_assert_cmpstr (g_array_index (details->arguments, LsProperty, 0).value, ==, "64");
}

static void
test_stacks (void)
{
  g_autoptr (LsCapture) capture = load (STRINGS PROFILE);
  const LsStack *root, *leaf;

  g_assert_cmpuint (capture->stacks->len, ==, 3);
  root = ls_capture_get_stack (capture, 1);
  leaf = ls_capture_get_stack (capture, 2);
  g_assert_cmpstr (ls_capture_get_name (capture, root->function), ==, "main");
  g_assert_cmpstr (ls_capture_get_name (capture, leaf->function), ==, "poll");
  g_assert_cmpstr (ls_capture_get_category (capture, leaf->function), ==, "libc.so");
  g_assert_cmpuint (leaf->caller, ==, 1);
}

static void
test_other_database (void)
{
  g_autoptr (GBytes) file = write_database ("CREATE TABLE bookmarks (address)");
  g_autoptr (GError) error = NULL;

  g_assert_null (ls_load_bytes (file, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT);
  g_assert_nonnull (strstr (error->message, "nsys export"));
}

static void
test_cut (void)
{
  g_autoptr (GBytes) file = write_database (
      STRINGS ONE_CALL
      "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)"
      "INSERT INTO OSRT_API SELECT i * 10, i * 10 + 5, " THREAD_5 ", 6 FROM n;");
  gint64 longest_ns = 0;

  for (gsize size = 1; size < g_bytes_get_size (file); size += 199)
    {
      g_autoptr (GBytes) start = g_bytes_new_from_bytes (file, 0, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (LsCapture) capture = ls_load_bytes (start, NULL, &error);

      g_assert_true ((capture == NULL) == (error != NULL));
      g_assert_cmpint (capture ? capture->duration_ns : 0, >=, longest_ns);
      if (capture != NULL)
        {
          longest_ns = capture->duration_ns;
          assert_text (ls_test_dump_problems (capture), "cut-short:1");
        }
    }
  g_assert_cmpint (longest_ns, >, 4500);
}

static void
test_mutations (void)
{
  g_autoptr (GBytes) file = write_database (STRINGS GPU_WORK RANGES PROFILE);
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  gsize size = g_bytes_get_size (file);
  guint n_loaded = 0;

  for (guint i = 0; i < N_MUTATIONS; i++)
    {
      guint8 *bytes = g_memdup2 (g_bytes_get_data (file, NULL), size);
      g_autoptr (GBytes) mutant = g_bytes_new_take (bytes, size);
      g_autoptr (GError) error = NULL;
      g_autoptr (LsCapture) capture = NULL;

      for (guint j = 0; j <= i % 16; j++)
        bytes[g_rand_int_range (random, 0, (int) size)] = g_rand_int (random);
      capture = ls_load_bytes (mutant, NULL, &error);
      g_assert_true ((capture == NULL) == (error != NULL));
      n_loaded += capture != NULL;
    }
  g_assert_cmpuint (n_loaded, >, N_MUTATIONS / 4);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (cases, test_case);
  g_test_add_func ("/nsys/descriptions", test_descriptions);
  g_test_add_func ("/nsys/stacks", test_stacks);
  g_test_add_func ("/nsys/other-database", test_other_database);
  g_test_add_func ("/nsys/cut", test_cut);
  g_test_add_func ("/nsys/mutations", test_mutations);
  return g_test_run ();
}
