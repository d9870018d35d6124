/* Linked into a test, this writes what the test loads or parses to FUZZ_SEEDS/TARGET/. */
#include <string.h>

#include "model/import/decoders.h"
#include "model/import/load.h"
#include "model/import/recording/records.h"
#include "model/query/filter.h"
#include "model/saving/saving.h"
#include "tests/fuzz/loose-native.h"
#include "tests/fuzz/targets.h"
#include "tests/support.h"

#define MAX_SEED_BYTES (48 << 10)
#define NAME_LENGTH 12
/* Some tests load thousands of cut or damaged copies. */
#define MAX_FILES_PER_TEST 12

LsCapture *__real_ls_load_bytes (GBytes *bytes, const LsLoadOptions *options, GError **error);
LsCapture *__wrap_ls_load_bytes (GBytes *bytes, const LsLoadOptions *options, GError **error);
LsCapture *__real_ls_load_path (const char *path, const LsLoadOptions *options, GError **error);
LsCapture *__wrap_ls_load_path (const char *path, const LsLoadOptions *options, GError **error);
LsFilter *__real_ls_filter_parse (const char *text, LsTextSpan *fault, GError **error);
LsFilter *__wrap_ls_filter_parse (const char *text, LsTextSpan *fault, GError **error);

static void
write_seed (const char *target, GBytes *seed)
{
  gsize size;
  const char *data = g_bytes_get_data (seed, &size);
  g_autofree char *folder = g_build_filename (g_getenv ("FUZZ_SEEDS"), target, NULL);
  g_autofree char *sum = g_compute_checksum_for_bytes (G_CHECKSUM_SHA1, seed);
  g_autofree char *path = g_strdup_printf ("%s/%.*s", folder, NAME_LENGTH, sum);

  if (size == 0 || size > MAX_SEED_BYTES)
    return;
  g_assert_cmpint (g_mkdir_with_parents (folder, 0777), ==, 0);
  g_assert_true (
      g_file_set_contents_full (path, data, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

/* Spoils @capture. */
static void
dump_native (LsCapture *capture)
{
  g_autoptr (GBytes) loose = ls_loose_native_make (capture);

  if (loose != NULL)
    write_seed (LS_FUZZ_NATIVE, loose);
}

/* An excerpt has a section that no other file has, and our own Chrome JSON has its own reader. */
static void
dump_saved (LsCapture *capture)
{
  LsRange part = { 1, capture->duration_ns };
  LsSaveOptions options = { ls_scope_of_range (capture, LS_RANGE_ALL), LS_SAVE_CHROME_JSON };
  g_autofree char *path = ls_test_path ("seed.json");
  g_autoptr (GBytes) json = ls_save (&options, path, NULL) ? ls_test_read_file (path) : NULL;
  g_autoptr (LsCapture) excerpt =
      part.start_ns < part.end_ns
          ? ls_save_prepare (&(LsSaveOptions){ ls_scope_of_range (capture, part) }, NULL)
          : NULL;

  if (json != NULL)
    write_seed (ls_fuzz_find_target (json), json);
  if (excerpt != NULL)
    dump_native (excerpt);
  dump_native (capture);
}

/* A journal is compressed, and its records are also what the ring holds. */
static void
dump_journal (GBytes *file)
{
  g_autoptr (LsSource) source = ls_source_new_for_bytes (file);
  g_autoptr (LsSource) decoded = ls_source_new_decoder (source);
  gsize size = 0;
  const guint8 *head = decoded ? ls_source_peek (decoded, &size) : NULL;
  g_autoptr (GBytes) journal = g_bytes_new_static (head, size);
  g_autoptr (GBytes) entries = NULL;

  if (head == NULL || !g_str_has_prefix ((const char *) head, LS_JOURNAL_MAGIC))
    return;
  entries = g_bytes_new_from_bytes (journal, LS_JOURNAL_MAGIC_BYTES, size - LS_JOURNAL_MAGIC_BYTES);
  write_seed (ls_fuzz_find_target (journal), journal);
  write_seed (LS_FUZZ_RING, entries);
}

static void
dump_file (GBytes *file)
{
  static char *test;
  static guint n_files;
  g_autoptr (LsCapture) capture = NULL;

  if (g_strcmp0 (test, g_test_get_path ()) != 0)
    {
      g_free (test);
      test = g_strdup (g_test_get_path ());
      n_files = 0;
    }
  if (g_bytes_get_size (file) > MAX_SEED_BYTES || ++n_files > MAX_FILES_PER_TEST)
    return;
  write_seed (ls_fuzz_find_target (file), file);
  dump_journal (file);
  capture = __real_ls_load_bytes (file, NULL, NULL);
  if (capture != NULL && g_test_get_path () != NULL)
    dump_saved (capture);
}

LsCapture *
__wrap_ls_load_bytes (GBytes *bytes, const LsLoadOptions *options, GError **error)
{
  dump_file (bytes);
  return __real_ls_load_bytes (bytes, options, error);
}

LsCapture *
__wrap_ls_load_path (const char *path, const LsLoadOptions *options, GError **error)
{
  g_autoptr (GMappedFile) file =
      g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new (path, FALSE, NULL) : NULL;
  g_autoptr (GBytes) bytes = file ? g_mapped_file_get_bytes (file) : NULL;

  if (bytes != NULL)
    dump_file (bytes);
  return __real_ls_load_path (path, options, error);
}

LsFilter *
__wrap_ls_filter_parse (const char *text, LsTextSpan *fault, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));

  write_seed (LS_FUZZ_FILTER, bytes);
  return __real_ls_filter_parse (text, fault, error);
}
