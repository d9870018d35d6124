/* The watcher of memory on a made-up /proc. */
#include "tests/record/memory/checks.h"

#define N_MANY_MAPPINGS 40000

static const char game[] =
    "08000000-08100000 r--p 00000000 08:01 5   /games/a game\nRss: 4 kB\n"
    "08100000-08300000 r-xp 00100000 08:01 5   /games/a game\nRss: 8 kB\n"
    "09000000-09a00000 rw-p 00000000 00:00 0   [heap]\nRss: 5120 kB\nSwap: 1024 kB\nSwapPss: 1024 "
    "kB\n"
    "10000000-10040000 rw-p 00000000 00:00 0 \nRss: 256 kB\n"
    "10040000-10100000 ---p 00000000 00:00 0 \nRss: 0 kB\n"
    "20000000-22000000 rw-s 10000000 00:05 9   /dev/dri/renderD128\nRss: 0 kB\n"
    "23000000-24000000 rw-s 20000000 00:05 9   /dev/dri/renderD128\nRss: 0 kB\n"
    "30000000-30c00000 rw-s 00000000 00:01 3   /memfd:lanescope-ring (deleted)\n"
    "40000000-40001000 ---p 00000000 00:00 0 \n"
    "40001000-41001000 rw-p 00000000 00:00 0 \nRss: 8200 kB\nVmFlags: rd wr\n"
    "nonsense\nff-\n5-1 rw-p\n"
    "bff00000-c0000000 rw-p 00000000 00:00 0   [stack]\nRss: 99999999999999999999999 kB\n";

static void
put_status (const char *name, guint size_mib, guint peak_mib)
{
  put_file ("proc/7/status",
            "Name:\t%s\nVmPeak:\t %u kB\nVmSize:\t %u kB\nVmRSS:\t 2048 kB\nVmSwap:\t0 kB\n", name,
            peak_mib * 1024, size_mib * 1024);
}

static gpointer
start (Stage *stage, const char *smaps)
{
  stage_set_up (stage);
  put_status ("game", 91, 91);
  put_file ("proc/7/smaps", "%s", smaps);
  put_file ("proc/7/limits", "Max stack size   8388608  unlimited  bytes\nMax address space  "
                             "unlimited  unlimited  bytes\n");
  return ls_memory_watcher_new (&stage->session, stage->proc_folder);
}

/* A poll reads only so much. */
static void
settle (Stage *stage, gpointer watcher)
{
  for (int i = 0; i < 8; i++)
    stage_poll (stage, &ls_watcher_memory, watcher);
}

static void
test_shapes (void)
{
  Stage stage;
  gpointer watcher = start (&stage, game);
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsSpaceHistory) space = NULL;
  const LsAddressUse *use;

  settle (&stage, watcher);
  capture = stage_finish (&stage, &ls_watcher_memory, watcher);
  space = dup_fullest_space (capture, LS_RANGE_ALL);
  use = &space->fullest->use;
  g_assert_cmpuint (space->maps->len, ==, 1);
  g_assert_cmpuint (use->kind_bytes[LS_REGION_CODE], ==, 3 * MIB);
  g_assert_cmpuint (use->kind_bytes[LS_REGION_HEAP], ==, (6 + 8) * MIB + MIB / 4);
  g_assert_cmpuint (use->kind_bytes[LS_REGION_STACKS], ==, (8 + 1) * MIB + 4096);
  g_assert_cmpuint (use->kind_bytes[LS_REGION_GPU], ==, 48 * MIB);
  g_assert_cmpuint (use->kind_bytes[LS_REGION_RECORDER], ==, 12 * MIB);
  g_assert_cmpuint (use->kind_bytes[LS_REGION_RESERVED], ==, 4 * MIB + 3 * MIB / 4);
  g_assert_cmpuint (use->gap_bytes, ==, 0xbff00000 - 0x41001000);
  g_assert_cmpuint (use->ceiling_bytes, ==, 3072 * MIB);
  g_assert_cmpuint (find_region (space, "renderD128")->n_mappings, ==, 2);
  g_assert_cmpuint (find_region (space, "[malloc arenas]")->size_bytes, ==, MIB);
  g_assert_cmpuint (find_region (space, "/games/a game")->resident_bytes, ==, 12 << 10);
  g_assert_cmpuint (capture->lanes->len, ==, 3);
  g_assert_cmpstr (stage_get_news (), ==, "");
}

/* It takes nearly all between two polls, and dies before the next map. */
static void
test_last_peak (void)
{
  Stage stage;
  gpointer watcher = start (&stage, game);
  g_autoptr (LsCapture) capture = NULL;

  settle (&stage, watcher);
  put_status ("game", 91, 3000);
  put_file ("proc/7/smaps", "08000000-08100000 r--p 00000000 08:01 5 /cut short\n");
  settle (&stage, watcher);
  g_array_set_size (stage.session.family, 0);
  settle (&stage, watcher);
  capture = stage_finish (&stage, &ls_watcher_memory, watcher);

  g_assert_cmpuint (capture->problems->len, ==, 0);
  g_assert_true (g_str_has_prefix (
      stage_get_news (),
      "“game” (7) is running out of address space: it has reached 2.93 GiB of 3 GiB."));
  g_assert_cmpstr (strchr (stage_get_news (), '\n'), ==, "\n");
  ls_test_assert_fires (&ls_rule_address_space_full, capture,
                        "Between two maps it reached 2.93 GiB");
}

/* The size of a 64-bit program is not held against the ceiling of the launcher that became it. */
static void
test_exec (void)
{
  Stage stage;
  gpointer watcher = start (&stage, game);
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsSpaceHistory) space = NULL;

  settle (&stage, watcher);
  put_status ("big", 3000, 3000);
  put_file ("proc/7/smaps",
            "7f0000000000-7f00bb800000 rw-p 00000000 00:00 0 "
            "[stack]\nffffffffff600000-ffffffffff601000 --xp 00000000 00:00 0 [vsyscall]\n");
  settle (&stage, watcher);
  capture = stage_finish (&stage, &ls_watcher_memory, watcher);
  space = dup_fullest_space (capture, LS_RANGE_ALL);

  g_assert_cmpuint (space->fullest->size_bytes, ==, 3000 * MIB);
  g_assert_cmpint (space->fullest->use.cause, ==, LS_CEILING_NONE);
  g_assert_cmpstr (stage_get_news (), ==, "");
  ls_test_assert_silent (&ls_rule_address_space_full, capture);
}

/* A dear map is read over several polls, and finished at the end. */
static void
test_many_mappings (void)
{
  g_autoptr (GString) smaps = g_string_new (NULL);
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsSpaceHistory) space = NULL;
  Stage stage;
  gpointer watcher;

  for (guint i = 1; i <= N_MANY_MAPPINGS; i++)
    g_string_append_printf (smaps,
                            "%x0000-%x1000 r--p 00000000 08:01 5 /data\nSize: 4 kB\nRss: 4 "
                            "kB\nSwap: 0 kB\nVmFlags: rd\n",
                            i, i);
  watcher = start (
      &stage, g_string_append (smaps, "bff00000-c0000000 rw-p 00000000 00:00 0 [stack]\n")->str);

  for (int i = 0; i < 2; i++)
    stage_poll (&stage, &ls_watcher_memory, watcher);
  capture = stage_finish (&stage, &ls_watcher_memory, watcher);
  space = dup_fullest_space (capture, LS_RANGE_ALL);
  g_assert_cmpuint (find_region (space, "/data")->n_mappings, ==, N_MANY_MAPPINGS);
}

void
add_proc_map_tests (void)
{
  g_test_add_func ("/proc/shapes", test_shapes);
  g_test_add_func ("/proc/last-peak", test_last_peak);
  g_test_add_func ("/proc/exec", test_exec);
  g_test_add_func ("/proc/many-mappings", test_many_mappings);
}
