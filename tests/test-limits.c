/* Past a limit comes a refusal that names it. Each case runs in a child under a cap on memory and
 * processor time, which only turns a failure to refuse into a failed test. */
#include <archive.h>
#include <archive_entry.h>
#include <string.h>
#include <sys/resource.h>
#include <xxhash.h>
#include <zlib.h>
#include <zstd.h>

#include "model/base/error.h"
#include "model/base/json-scan.h"
#include "model/base/limits.h"
#include "model/store/native-file.h"
#include "tests/awkward-shapes.h"
#include "tests/support.h"

#define MIB ((gsize) 1 << 20)
#define CAP_BYTES (1024 * MIB)
#define CAP_SECONDS 120
#define EVENT "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":1},"
#define OPEN_NAME "{\"name\":\""
#define N_BOMB_PARTS 4096
#define TOO_SWOLLEN "500 times its size"

/* A sanitizer reserves terabytes. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define IS_SANITIZED TRUE
#elif defined(__has_feature)
#define IS_SANITIZED (__has_feature (address_sanitizer) || __has_feature (thread_sanitizer))
#else
#define IS_SANITIZED FALSE
#endif

/* TRUE in the child. The parent returns once that has passed. */
static gboolean
enter_child (void)
{
  if (!g_test_subprocess ())
    {
      g_test_trap_subprocess (NULL, 0, G_TEST_SUBPROCESS_INHERIT_STDERR);
      g_test_trap_assert_passed ();
      return FALSE;
    }
  g_assert_cmpint (setrlimit (RLIMIT_CPU, &(struct rlimit){ CAP_SECONDS, CAP_SECONDS }), ==, 0);
  if (!IS_SANITIZED)
    g_assert_cmpint (setrlimit (RLIMIT_DATA, &(struct rlimit){ CAP_BYTES, CAP_BYTES }), ==, 0);
  return TRUE;
}

static void
assert_refused (GBytes *bytes, const char *reason)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (ls_load_bytes (bytes, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_LIMIT);
  if (strstr (error->message, reason) == NULL)
    g_error ("Not for “%s”: %s", reason, error->message);
}

static GBytes *
repeat (const char *head, GBytes *part, guint count)
{
  GString *text = g_string_new (head);

  while (count-- > 0)
    g_string_append_len (text, g_bytes_get_data (part, NULL), (gssize) g_bytes_get_size (part));
  return g_string_free_to_bytes (text);
}

static GBytes *
fill (const char *head, char byte, gsize size)
{
  char *text = g_strnfill (size, byte);

  memcpy (text, head, strlen (head)); /* NOLINT(bugprone-not-null-terminated-result) */
  return g_bytes_new_take (text, size);
}

static GBytes *
pack (int format, int filter, GBytes *member, guint n_members)
{
  g_autofree char *path = ls_test_path ("packed");
  struct archive *writer = archive_write_new ();
  struct archive_entry *entry = archive_entry_new ();

  archive_write_set_format (writer, format);
  archive_write_add_filter (writer, filter);
  g_assert_cmpint (archive_write_open_filename (writer, path), ==, ARCHIVE_OK);
  archive_entry_set_pathname (entry, "member");
  archive_entry_set_filetype (entry, AE_IFREG);
  if (format != ARCHIVE_FORMAT_ZIP)
    archive_entry_set_size (entry, (la_int64_t) g_bytes_get_size (member));
  while (n_members-- > 0)
    {
      g_assert_cmpint (archive_write_header (writer, entry), ==, ARCHIVE_OK);
      archive_write_data (writer, g_bytes_get_data (member, NULL), g_bytes_get_size (member));
    }
  archive_entry_free (entry);
  archive_write_free (writer);
  return ls_test_read_file (path);
}

/* A stream may be any number of packed parts, so 4 GiB are quickly made. */
static GBytes *
make_bomb (int filter, GBytes *taken_head, char filling)
{
  g_autoptr (GBytes) first = taken_head;
  g_autoptr (GBytes) later = fill ("", filling, MIB);
  g_autoptr (GBytes) part = pack (ARCHIVE_FORMAT_RAW, filter, later, 1);
  g_autoptr (GBytes) rest = repeat ("", part, N_BOMB_PARTS);
  GByteArray *bomb = g_bytes_unref_to_array (pack (ARCHIVE_FORMAT_RAW, filter, first, 1));

  g_byte_array_append (bomb, g_bytes_get_data (rest, NULL), (guint) g_bytes_get_size (rest));
  return g_byte_array_free_to_bytes (bomb);
}

static const struct BombCase
{
  const char *path;
  const char *head;
  int filter;
  char filling;
} bomb_cases[] = {
  { "/limits/bomb/gzip", EVENT, ARCHIVE_FILTER_GZIP, ' ' },
  { "/limits/bomb/zstd", EVENT, ARCHIVE_FILTER_ZSTD, ' ' },
  { "/limits/bomb/xz", EVENT, ARCHIVE_FILTER_XZ, ' ' },
  { "/limits/bomb/lines", "a;b 1\nb;c 2\n", ARCHIVE_FILTER_ZSTD, '\n' },

  { "/limits/bomb/native", "\x89LANES\r\n", ARCHIVE_FILTER_ZSTD, 0 },
  { "/limits/bomb/seekable", "PERFILE2", ARCHIVE_FILTER_ZSTD, 0 },
};

static void
test_bomb (gconstpointer data)
{
  const struct BombCase *how = data;
  g_autoptr (GBytes) bomb = NULL;
  g_autoptr (GBytes) wrapped = NULL;

  if (!enter_child ())
    return;
  ls_limit_set (LS_LIMIT_FREELY_UNPACKED_BYTES, 4 * MIB);
  bomb = make_bomb (how->filter, fill (how->head, how->filling, MIB), how->filling);
  assert_refused (bomb, TOO_SWOLLEN);
  wrapped = pack (ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_GZIP, bomb, 1);
  assert_refused (wrapped, TOO_SWOLLEN);
}

static void
test_utf16_bomb (void)
{
  g_autoptr (GBytes) bomb = NULL;
  gsize size;
  char *head;

  if (!enter_child ())
    return;
  ls_limit_set (LS_LIMIT_FREELY_UNPACKED_BYTES, 4 * MIB);
  head = g_convert (EVENT OPEN_NAME, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
  bomb = make_bomb (ARCHIVE_FILTER_ZSTD, g_bytes_new_take (head, size), 'x');
  assert_refused (bomb, TOO_SWOLLEN);
}

static void
test_archive_bombs (void)
{
  g_autoptr (GBytes) trace = fill (EVENT, ' ', 12 * MIB);
  g_autoptr (GBytes) prose = fill ("Dear reader,", ' ', 12 * MIB);
  g_autoptr (GBytes) nothing = g_bytes_new ("", 1);
  const struct
  {
    int format, filter;
    GBytes *member;
    guint count;
  } cases[] = {
    { ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, trace, 1 },
    { ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE, prose, 1 }, /* only skipped */
    { ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_ZSTD, prose, 1 },
    { ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_ZSTD, nothing, 1000 },
  };

  if (!enter_child ())
    return;
  ls_limit_set (LS_LIMIT_FREELY_UNPACKED_BYTES, 4 * MIB);
  ls_limit_set (LS_LIMIT_UNPACKING_RATIO, 100);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GBytes) bomb =
          pack (cases[i].format, cases[i].filter, cases[i].member, cases[i].count);

      assert_refused (bomb, "100 times its size");
    }
}

/* With the limits as they are shipped. */
static void
test_endless_text (void)
{
  g_autoptr (GBytes) bomb = NULL;

  if (!enter_child ())
    return;
  bomb = make_bomb (ARCHIVE_FILTER_ZSTD, fill (EVENT OPEN_NAME, 'x', MIB), 'x');
  assert_refused (bomb, TOO_SWOLLEN);
  ls_limit_set (LS_LIMIT_UNPACKING_RATIO, G_MAXUINT32);
  assert_refused (bomb, "limit of 256 MiB");
}

/* Nesting costs only its event, however deep it goes. */
static void
test_json_nesting (void)
{
  static const guint depths[] = { LS_JSON_MAX_DEPTH - 2, LS_JSON_MAX_DEPTH + 1, 10000000 };

  if (!enter_child ())
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (depths); i++)
    {
      g_autofree char *opening = g_strnfill (depths[i], '[');
      g_autofree char *closing = g_strnfill (depths[i], ']');
      g_autofree char *trace =
          g_strconcat ("[{'ph':'X','name':'a','ts':0,'dur':0.001},\n"
                       "{'ph':'X','name':'b','ts':0.001,'dur':0.001,'args':{'deep':",
                       opening, closing,
                       "}},\n"
                       "{'ph':'X','name':'c','ts':0.002,'dur':0.001}]",
                       NULL);
      g_autoptr (LsCapture) capture = ls_test_load (trace);
      g_autofree char *lanes = ls_test_dump_lanes (capture);
      g_autofree char *problems = ls_test_dump_problems (capture);

      g_assert_cmpstr (lanes, ==,
                       i == 0 ? "Thread: a[0,1) b[1,2) c[2,3)" : "Thread: a[0,1) c[2,3)");
      g_assert_cmpstr (problems, ==, i == 0 ? "" : "damaged-text:1");
    }
}

static void
test_windows (void)
{
  /* A frame header with a window of 2^41 bytes, and an empty last block. */
  g_autoptr (GBytes) zstd = g_bytes_new ("\x28\xb5\x2f\xfd\x00\xf8\x01\x00\x00", 9);
  g_autoptr (GBytes) plain = fill (EVENT, ' ', 100);
  g_autoptr (GBytes) xz = NULL;
  GByteArray *stream;
  guint8 *block;
  guint32 checksum;

  if (!enter_child ())
    return;
  assert_refused (zstd, "needs more memory");
  stream = g_bytes_unref_to_array (pack (ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ, plain, 1));
  /* The first block's header: size, flags, filter, size of options, dictionary, padding, CRC. */
  block = stream->data + 12;
  g_assert_cmpmem (block, 4, "\x02\x00\x21\x01", 4);
  block[4] = 40; /* 4 GiB */
  checksum = GUINT32_TO_LE ((guint32) crc32 (0, block, 8));
  memcpy (block + 8, &checksum, sizeof checksum);
  xz = g_byte_array_free_to_bytes (stream);
  assert_refused (xz, "needs more memory");
}

/* Loads the fuzzers' seeds of @format that are sound with @limit at @value. Returns the share
 * refused. */
static double
refuse_seeds (const char *format, LsLimit limit, guint64 value)
{
  const char *folder_path = g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", format, NULL);
  g_autoptr (GDir) folder = g_dir_open (folder_path, 0, NULL);
  guint n_sound = 0;
  guint n_refused = 0;

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder_path, name, NULL);
      g_autoptr (LsCapture) sound = ls_load_path (path, NULL, NULL);
      guint64 usual = ls_limit_set (limit, value);
      g_autoptr (GError) error = NULL;
      g_autoptr (LsCapture) limited =
          sound && !sound->is_own_json ? ls_load_path (path, NULL, &error) : NULL;

      ls_limit_set (limit, usual);
      n_sound += limited != NULL || error != NULL;
      n_refused += error != NULL;
      g_assert_true (error == NULL || g_error_matches (error, LS_ERROR, LS_ERROR_LIMIT));
    }
  g_assert_cmpuint (n_sound, >, 0);
  return (double) n_refused / n_sound;
}

static void
test_every_importer (void)
{
  static const char *const formats[] = { "chrome-json", "etl",        "folded",    "ftrace-text",
                                         "mangohud",    "nsys",       "perf-data", "perf-script",
                                         "perfetto",    "presentmon", "trace-cmd" };

  if (!enter_child ())
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    {
      g_assert_cmpfloat (refuse_seeds (formats[i], LS_LIMIT_EVENTS, 0), ==, 1);
      g_assert_cmpfloat (refuse_seeds (formats[i], LS_LIMIT_ROWS, 0), ==, 1);
      g_assert_cmpfloat (refuse_seeds (formats[i], LS_LIMIT_NAMES, 0), >, 0);
      /* Whatever an importer is handed past these two must do it no harm. */
      for (guint64 limit = 1; limit < 4; limit++)
        {
          refuse_seeds (formats[i], LS_LIMIT_LANES, limit);
          refuse_seeds (formats[i], LS_LIMIT_STACKS, limit);
        }
    }
  ls_limit_set (LS_LIMIT_FREELY_UNPACKED_BYTES, 0);
  g_assert_cmpfloat (refuse_seeds ("perf-data", LS_LIMIT_UNPACKED_BYTES, 0), >, 0);
}

static const struct ShapeCase
{
  const char *path;
  const char *shape;
  LsLimit limit;
  guint64 needed; /* by the shape at a size of 300 */
  const char *reason;
} shape_cases[] = {
  { "/limits/lanes", "lanes", LS_LIMIT_LANES, 300, "299 lanes" },
  { "/limits/depth", "deep", LS_LIMIT_ROWS, 300, "299 rows" },
  { "/limits/overlap", "overlapping", LS_LIMIT_ROWS, 300, "299 rows" },
  { "/limits/names", "distinct-names", LS_LIMIT_NAMES, 300, "299 distinct names" },
  { "/limits/events", "in-order", LS_LIMIT_EVENTS, 300, "299 events" },
};

/* Importing, saving and opening draw the line at the same place. */
static void
test_shape (gconstpointer data)
{
  const struct ShapeCase *how = data;
  g_autofree char *path = ls_test_path ("reopened.lanes");
  g_autoptr (GBytes) trace = NULL;
  g_autoptr (GBytes) saved = NULL;
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (GError) error = NULL;

  if (!enter_child ())
    return;
  trace = ls_awkward_shape_generate (ls_awkward_shape_find (how->shape), 300, NULL);
  ls_limit_set (how->limit, how->needed);
  capture = ls_test_load_bytes (trace);
  ls_capture_unref (ls_test_reopen (capture));
  saved = ls_test_read_file (path);

  ls_limit_set (how->limit, how->needed - 1);
  assert_refused (trace, how->reason);
  assert_refused (saved, how->reason);
  g_assert_false (ls_native_save (capture, path, NULL, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_LIMIT);
}

/* One line makes all these stacks before its importer asks whether to go on. */
static void
test_stacks_and_text (void)
{
  g_autoptr (GBytes) frame = g_bytes_new ("a;", 2);
  g_autoptr (GBytes) frames = repeat ("a;b 1\nb;c 2\n", frame, 100000);
  g_autoptr (GBytes) count = g_bytes_new ("b 1\n", 4);
  g_autofree char *head = g_strndup (g_bytes_get_data (frames, NULL), g_bytes_get_size (frames));
  g_autoptr (GBytes) folded = repeat (head, count, 1);
  g_autoptr (GBytes) names = NULL;

  if (!enter_child ())
    return;
  ls_limit_set (LS_LIMIT_STACKS, 500);
  assert_refused (folded, "500 distinct stack frames");
  names = ls_awkward_shape_generate (ls_awkward_shape_find ("distinct-names"), 100000, NULL);
  ls_limit_set (LS_LIMIT_NAME_BYTES, MIB);
  assert_refused (names, "names take more than the limit of 1 MiB");
}

/* A .lanes file with @frame as its section @tag, and no data. */
static GBytes *
make_native (const char *tag, GBytes *frame)
{
  struct
  {
    char magic[8];
    guint32 version, n_sections;
    struct
    {
      char tag[8];
      guint64 offset, size;
    } sections[2];
    guint64 checksum;
  } header = { "\x89LANES\r\n",
               GUINT32_TO_LE (1),
               GUINT32_TO_LE (2),
               { { "", GUINT64_TO_LE (sizeof header), GUINT64_TO_LE (g_bytes_get_size (frame)) },
                 { "DATA" } } };
  GByteArray *file = g_byte_array_new ();

  memcpy (header.sections[0].tag, tag, 4);
  header.checksum = GUINT64_TO_LE (XXH64 (&header, sizeof header - sizeof header.checksum, 0));
  g_byte_array_append (file, (const guint8 *) &header, sizeof header);
  g_byte_array_append (file, g_bytes_get_data (frame, NULL), (guint) g_bytes_get_size (frame));
  return g_byte_array_free_to_bytes (file);
}

/* With the limits as they are shipped. */
static void
test_native_bombs (void)
{
  /* A frame that says 2 GiB, which as many blocks of 128 KiB of zeros make true. */
  static const char frame_header[] = "\x28\xb5\x2f\xfd\xa0\x01\x01\x01\x80";
  g_autoptr (GBytes) block = g_bytes_new ("\x02\x00\x10\x00", 4);
  g_autoptr (GBytes) huge = repeat (frame_header, block, 17000);
  g_autoptr (GBytes) huge_file = make_native ("STRS", huge);
  g_autoptr (GBytes) group = g_bytes_new ("\4\1\0\0\0", 5);
  g_autoptr (GBytes) groups = repeat ("", group, 1000001);
  guint8 packed[4096];
  gsize size = ZSTD_compress (packed, sizeof packed, g_bytes_get_data (groups, NULL),
                              g_bytes_get_size (groups), 1);
  g_autoptr (GBytes) crowded = g_bytes_new (packed, size);
  g_autoptr (GBytes) crowded_file = make_native ("GRPS", crowded);

  if (!enter_child ())
    return;
  assert_refused (huge_file, "names, lanes and stacks take more");
  assert_refused (crowded_file, " lanes.");
}

static void
test_shared_chunks (void)
{
  g_autoptr (GBytes) trace = ls_awkward_shape_generate (ls_awkward_shape_find ("lanes"), 3, NULL);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (trace);
  g_autofree char *path = ls_test_path ("shared.lanes");
  g_autoptr (GError) error = NULL;
  LsNode *node = ls_capture_get_row (capture, 0)->nodes;

  node->summary = node->events;
  g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL));
  g_assert_null (ls_load_path (path, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_DAMAGED);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (bomb_cases, test_bomb);
  LS_TEST_ADD_CASES (shape_cases, test_shape);
  g_test_add_func ("/limits/bomb/utf-16", test_utf16_bomb);
  g_test_add_func ("/limits/bomb/archives", test_archive_bombs);
  g_test_add_func ("/limits/bomb/endless-text", test_endless_text);
  g_test_add_func ("/limits/json-nesting", test_json_nesting);
  g_test_add_func ("/limits/windows", test_windows);
  g_test_add_func ("/limits/every-importer", test_every_importer);
  g_test_add_func ("/limits/stacks-and-text", test_stacks_and_text);
  g_test_add_func ("/limits/native/bombs", test_native_bombs);
  g_test_add_func ("/limits/native/shared-chunks", test_shared_chunks);
  return g_test_run ();
}
