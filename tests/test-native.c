/* The .lanes file: what it keeps, and what happens when it is damaged or cannot be written. */
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "model/analysis/counts.h"
#include "model/analysis/hotspots.h"
#include "model/base/error.h"
#include "model/store/cache.h"
#include "model/store/native-file.h"
#include "tests/support.h"
#include "tests/trace-generator.h"

/* From docs/file-format.md. */
#define VERSION_OFFSET 8
#define EMPTY_SECTION_BYTES 13
#define COUNT_OFFSET 12
#define TABLE_OFFSET 16
#define ENTRY_BYTES 24

static LsCapture *original;

static GByteArray *
save_to_bytes (void)
{
  g_autofree char *path = ls_test_path ("saved.lanes");

  g_assert_true (ls_native_save (original, path, NULL, NULL, NULL));
  return g_bytes_unref_to_array (ls_test_read_file (path));
}

static LsCapture *
open_bytes (const GByteArray *file, gsize size, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (file->data, size);

  return ls_load_bytes (bytes, NULL, error);
}

static void
assert_same_content (const LsCapture *capture, const LsCapture *expected)
{
  char *(*const dumps[]) (const LsCapture *) = { ls_test_dump_lanes, ls_test_dump_links,
                                                 ls_test_dump_problems };

  for (gsize i = 0; i < G_N_ELEMENTS (dumps); i++)
    {
      g_autofree char *actual_text = dumps[i](capture);
      g_autofree char *expected_text = dumps[i](expected);

      g_assert_true (g_str_equal (actual_text, expected_text));
    }
}

static void
test_lazy_round_trip (void)
{
  gsize cached = ls_cache_get_size ();
  g_autoptr (LsCapture) reopened = ls_test_reopen (original);
  g_autoptr (GArray) hotspots = NULL;
  g_autoptr (LsCapture) saved_over_itself = NULL;

  g_assert_cmpuint (ls_counts_compute (reopened, LS_RANGE_ALL).slices, ==,
                    ls_counts_compute (original, LS_RANGE_ALL).slices);
  g_assert_cmpuint (ls_cache_get_size (), ==, cached);
  saved_over_itself = ls_test_reopen (reopened);
  assert_same_content (reopened, original);
  assert_same_content (saved_over_itself, original);
}

/* Files that users have saved must keep opening, so this one is never written again. */
static void
test_version_1 (void)
{
  g_autoptr (LsCapture) stored =
      ls_load_path (g_test_get_filename (G_TEST_DIST, "data", "version-1.lanes", NULL), NULL, NULL);
  g_autoptr (LsCapture) imported =
      ls_load_path (g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL), NULL, NULL);
  LsLocatedEvent job = ls_test_find_event (stored, "Shadows");
  g_autoptr (LsDetails) details = ls_details_new (stored, &job);

  assert_same_content (stored, imported);
  g_assert_cmpstr (g_array_index (details->arguments, LsProperty, 1).value, ==, "4");
  g_assert_cmpstr (g_array_index (stored->gpus, LsGpu, 0).name, ==, "Test GPU");
}

static void
test_newer_version (void)
{
  g_autoptr (GByteArray) file = save_to_bytes ();
  g_autoptr (GError) error = NULL;

  file->data[VERSION_OFFSET] = LS_NATIVE_VERSION + 1;
  g_assert_null (open_bytes (file, file->len, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_TOO_NEW);
  g_assert_nonnull (strstr (error->message, "saved by a newer Lanescope"));
}

static void
test_unknown_section (void)
{
  g_autoptr (GByteArray) file = save_to_bytes ();
  gsize table_bytes = TABLE_OFFSET + (gsize) file->data[COUNT_OFFSET] * ENTRY_BYTES;
  guint8 *tag = memmem (file->data, table_bytes, "PROP", 4);
  g_autoptr (LsCapture) capture = NULL;
  guint64 checksum;

  tag[0] = 'Z';
  checksum = GUINT64_TO_LE (XXH64 (file->data, table_bytes, 0));
  memcpy (file->data + table_bytes, &checksum, sizeof checksum);
  capture = open_bytes (file, file->len, NULL);
  assert_same_content (capture, original);
}

static guint64
count_readable_events (const LsCapture *capture)
{
  guint64 count = 0;

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      g_autoptr (GArray) events = ls_test_list_events (ls_capture_get_row (capture, id));

      count += events->len;
    }
  return count;
}

static void
damage_chunk (GByteArray *file, LsChunk chunk)
{
  file->data[file->len - ls_backing_get_size (original->backing) + chunk.offset + chunk.size / 2] ^=
      0x10;
}

static void
test_damaged_block (void)
{
  g_autoptr (GByteArray) file = save_to_bytes ();
  const LsRow *row = ls_capture_get_row (original, 1);
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *problems = NULL;

  g_assert_cmpuint (row->n_events, >, LS_BLOCK_EVENTS);
  damage_chunk (file, row->nodes[0].events);
  capture = open_bytes (file, file->len, NULL);
  g_assert_cmpuint (count_readable_events (capture), ==,
                    count_readable_events (original) - LS_BLOCK_EVENTS);
  problems = ls_test_dump_problems (capture);
  g_assert_cmpstr (problems, ==, "damaged-block:1");
}

static void
test_damaged_totals (void)
{
  g_autoptr (GByteArray) file = save_to_bytes ();
  g_autoptr (GArray) expected = ls_hotspots_compute (original, LS_SOURCE_CPU, LS_RANGE_ALL, NULL);
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GArray) hotspots = NULL;

  damage_chunk (file, ls_row_get_root (ls_capture_get_row (original, 1))->totals);
  capture = open_bytes (file, file->len, NULL);
  hotspots = ls_hotspots_compute (capture, LS_SOURCE_CPU, LS_RANGE_ALL, NULL);
  g_assert_cmpuint (ls_capture_count_damage (capture), ==, 1);
  g_assert_cmpint (g_array_index (hotspots, LsHotspot, 0).self_ns, ==,
                   g_array_index (expected, LsHotspot, 0).self_ns);
}

static void
test_damaged_directory (void)
{
  g_autoptr (GByteArray) file = save_to_bytes ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  gint32 directory_end = (gint32) (file->len - ls_backing_get_size (original->backing));

  for (int round = 0; round < 100; round++)
    {
      gint32 at = g_rand_int_range (dice, COUNT_OFFSET, directory_end);
      g_autoptr (GError) error = NULL;
      g_autoptr (LsCapture) capture = NULL;

      file->data[at] ^= 0xff;
      capture = open_bytes (file, round % 2 ? file->len : (gsize) at, &error);
      /* The notes and the view come last, and can be done without. */
      if (at < directory_end - 2 * EMPTY_SECTION_BYTES)
        g_assert_error (error, LS_ERROR, LS_ERROR_DAMAGED);
      else
        g_assert_nonnull (ls_problems_find_loss (capture->problems));
      file->data[at] ^= 0xff;
    }
}

static void
test_cut_file (void)
{
  g_autoptr (GByteArray) file = save_to_bytes ();
  g_autoptr (LsCapture) capture = open_bytes (file, file->len / 2, NULL);

  g_assert_cmpint (g_array_index (capture->problems, LsProblem, 0).kind, ==, LS_PROBLEM_CUT_SHORT);
  g_assert_cmpuint (count_readable_events (capture), >, 0);
}

static void
test_file_shrinks_while_open (void)
{
  g_autoptr (LsCapture) capture = ls_test_reopen (original);
  g_autofree char *path = ls_test_path ("reopened.lanes");

  g_assert_cmpint (truncate (path, 100), ==, 0);
  g_assert_cmpuint (count_readable_events (capture), ==, 0);
  g_assert_cmpuint (ls_capture_count_damage (capture), >, 0);
}

static void
assert_only_file_is (const char *path, GBytes *expected)
{
  g_autoptr (GBytes) content = ls_test_read_file (path);
  g_autofree char *folder_path = g_path_get_dirname (path);
  g_autoptr (GDir) folder = g_dir_open (folder_path, 0, NULL);

  g_assert_true (g_bytes_equal (content, expected));
  g_assert_nonnull (g_dir_read_name (folder));
  g_assert_null (g_dir_read_name (folder));
}

static void
test_failed_save (void)
{
  g_autoptr (GBytes) old = ls_test_quote ("precious");
  g_autofree char *path = ls_test_write_file ("old.lanes", old);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  struct rlimit usual;
  gboolean is_saved;

  signal (SIGXFSZ, SIG_IGN);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 20000, usual.rlim_max });
  is_saved = ls_native_save (original, path, NULL, NULL, &error);
  setrlimit (RLIMIT_FSIZE, &usual);
  g_assert_false (is_saved);
  g_assert_nonnull (strstr (error->message, g_strerror (EFBIG)));
  assert_only_file_is (path, old);

  g_cancellable_cancel (cancellable);
  g_assert_false (ls_native_save (original, path, NULL, cancellable, NULL));
  assert_only_file_is (path, old);
}

static void
test_save_through_link (void)
{
  g_autoptr (GBytes) old = ls_test_quote ("old");
  g_autofree char *target = ls_test_write_file ("target.lanes", old);
  g_autofree char *link = ls_test_path ("link.lanes");
  struct stat status;

  g_assert_cmpint (chmod (target, 0640) | symlink (target, link), ==, 0);
  g_assert_true (ls_native_save (original, link, NULL, NULL, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_cmpint (stat (target, &status), ==, 0);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0640);
  g_assert_cmpint (status.st_size, >, 1000);
}

int
main (int argc, char **argv)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) text = ls_generate_trace_bytes (&(LsTraceShape){ 60000, 1, 30, 2 }, &truth);
  int status;

  ls_test_init (&argc, &argv);
  original = ls_test_load_bytes (text);
  g_test_add_func ("/native/lazy-round-trip", test_lazy_round_trip);
  g_test_add_func ("/native/version-1", test_version_1);
  g_test_add_func ("/native/newer-version", test_newer_version);
  g_test_add_func ("/native/unknown-section", test_unknown_section);
  g_test_add_func ("/native/damaged-block", test_damaged_block);
  g_test_add_func ("/native/damaged-totals", test_damaged_totals);
  g_test_add_func ("/native/damaged-directory", test_damaged_directory);
  g_test_add_func ("/native/cut-file", test_cut_file);
  g_test_add_func ("/native/file-shrinks-while-open", test_file_shrinks_while_open);
  g_test_add_func ("/native/failed-save", test_failed_save);
  g_test_add_func ("/native/save-through-link", test_save_through_link);
  status = g_test_run ();
  ls_capture_unref (original);
  return status;
}
