/* How a trace arrives: wrapped, packed, piped, cut, damaged or not a trace at all. */
#include <archive.h>
#include <archive_entry.h>
#include <string.h>
#include <sys/stat.h>

#include "model/analysis/counts.h"
#include "model/base/error.h"
#include "tests/support.h"
#include "tests/trace-generator.h"

#define A "{'ph':'X','name':'a','ts':0,'dur':0.001}"
#define B "{'name':'b','args':{'list':[{'x':'}]'}]},'ts':0.002,'dur':0.001,'ph':'X'}"
#define BOTH "Thread: a[0,1) b[2,3)"

static const struct TextCase
{
  const char *path;
  const char *text;
  const char *problems;
  guint64 line;
  guint64 offset;
} text_cases[] = {
  { "/input/array", "[" A "," B "]", "" },
  { "/input/open-array", "[\n" A ",\n" B ",\n", "" },
  { "/input/object", "{'meta':{'ph':1},'n':5,'traceEvents':[" A "," B "],'more':[1]}", "" },
  { "/input/windows-text", "\xef\xbb\xbf{\r\n\t'traceEvents' : [\r\n" A " ,\r\n" B " , ]\r\n}\r\n",
    "" },
  { "/input/json-lines", A "\n" B "\n", "" },
  { "/input/two-documents", "{'traceEvents':[" A "]}\n[" B "]", "" },
  { "/input/cut-in-event", "[" A ",\n" B ",\n{'ph':'X','na", "cut-short:1", 3, 131 },
  { "/input/cut-after-event", "{'traceEvents':[" A "," B ",", "cut-short:1", 1, 131 },
  { "/input/garbage-between", "[" A ",\n@@ {x} ]\n" B "]", "damaged-text:1", 2, 43 },
  { "/input/torn-event", "[" A ",\n{'ph':'X','args':{'x':\n" B ",\n{}]", "damaged-text:1", 4, 141 },
  { "/input/torn-string", "{'traceEvents':[" A ",\n{'name':'torn\n" B "]}", "damaged-text:1", 3,
    74 },
  { "/input/lost-start", "ur':1},\n" A "," B "]", "damaged-text:1", 1, 0 },
  { "/input/event-without-time", "[" A ",\n\n{'ph':'X'}," B "]", "invalid-event:1", 3, 44 },
  { "/input/other-data", "{'traceEvents':[" A "," B "],'systemTraceEvents':'# tracer'}",
    "unread-part:1", 1, 133 },
};

static void
test_text (gconstpointer data)
{
  const struct TextCase *expected = data;
  g_autoptr (LsCapture) capture = ls_test_load (expected->text);
  g_autofree char *lanes = ls_test_dump_lanes (capture);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpstr (lanes, ==, BOTH);
  g_assert_cmpstr (problems, ==, expected->problems);
  if (capture->problems->len > 0)
    {
      g_assert_cmpuint (g_array_index (capture->problems, LsProblem, 0).line, ==, expected->line);
      g_assert_cmpuint (g_array_index (capture->problems, LsProblem, 0).offset, ==,
                        expected->offset);
    }
}

static const struct RefusalCase
{
  const char *path;
  const char *text;
  LsError code;
} refusal_cases[] = {
  { "/input/refused/empty", "", LS_ERROR_EMPTY },
  { "/input/refused/no-events", "{'traceEvents':[]}", LS_ERROR_EMPTY },
  { "/input/refused/empty-array", "[]", LS_ERROR_EMPTY },
  { "/input/refused/prose", "Dear reader,", LS_ERROR_UNKNOWN_FORMAT },
  { "/input/refused/other-json", "{'name':'package','files':[{'a':1}]}", LS_ERROR_UNKNOWN_FORMAT },
  { "/input/refused/cut-at-once", "{'traceEvents':[{'ph':'X", LS_ERROR_DAMAGED },
  { "/input/refused/broken-gzip", "\x1f\x8bnonsense", LS_ERROR_DAMAGED },
};

static void
test_refusal (gconstpointer data)
{
  const struct RefusalCase *expected = data;
  g_autoptr (GBytes) bytes = ls_test_quote (expected->text);
  g_autoptr (GError) error = NULL;

  g_assert_null (ls_load_bytes (bytes, NULL, &error));
  g_assert_error (error, LS_ERROR, (int) expected->code);
}

static const struct PackCase
{
  const char *path;
  int format;
  int filter;
} pack_cases[] = {
  { "/input/packed/gzip", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP },
  { "/input/packed/zstd", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_ZSTD },
  { "/input/packed/xz", ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_XZ },
  { "/input/packed/zip", ARCHIVE_FORMAT_ZIP, ARCHIVE_FILTER_NONE },
  { "/input/packed/tar-gzip", ARCHIVE_FORMAT_TAR_USTAR, ARCHIVE_FILTER_GZIP },
};

static GBytes *
pack (const struct PackCase *how, GBytes *const *members, guint n_members)
{
  g_autofree char *path = ls_test_path ("packed");
  struct archive *writer = archive_write_new ();

  archive_write_set_format (writer, how->format);
  archive_write_add_filter (writer, how->filter);
  g_assert_cmpint (archive_write_open_filename (writer, path), ==, ARCHIVE_OK);
  for (guint i = 0; i < n_members; i++)
    {
      struct archive_entry *entry = archive_entry_new ();

      archive_entry_set_pathname (entry, "member");
      archive_entry_set_filetype (entry, AE_IFREG);
      archive_entry_set_size (entry, (la_int64_t) g_bytes_get_size (members[i]));
      g_assert_cmpint (archive_write_header (writer, entry), ==, ARCHIVE_OK);
      archive_write_data (writer, g_bytes_get_data (members[i], NULL),
                          g_bytes_get_size (members[i]));
      archive_entry_free (entry);
    }
  archive_write_free (writer);
  return ls_test_read_file (path);
}

static GBytes *
generate (guint64 n_events, LsTraceTruth *truth)
{
  return ls_generate_trace_bytes (&(LsTraceShape){ n_events, 2, 20, 5 }, truth);
}

static guint64
count_slices (const LsCapture *capture)
{
  return ls_counts_compute (capture, LS_RANGE_ALL).slices;
}

static gboolean
has_loss (const LsCapture *capture)
{
  return capture->problems->len > 0
         && ls_problem_is_loss (&g_array_index (capture->problems, LsProblem, 0));
}

static void
test_packed (gconstpointer how)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) plain = generate (12000, &truth);
  g_autoptr (GBytes) packed = pack (how, &plain, 1);
  g_autoptr (GBytes) half = g_bytes_new_from_bytes (packed, 0, g_bytes_get_size (packed) / 2);
  g_autoptr (LsCapture) whole = ls_test_load_bytes (packed);
  g_autoptr (LsCapture) cut = ls_test_load_bytes (half);

  g_assert_cmpuint (count_slices (whole), ==, truth.n_slices);
  g_assert_cmpuint (whole->problems->len, ==, 0);
  g_assert_cmpuint (count_slices (cut), >, truth.n_slices / 3);
  g_assert_true (has_loss (cut));
}

static void
test_wrong_checksum (void)
{
  g_autoptr (GBytes) plain = ls_test_quote ("[" A "," B "]");
  g_autoptr (GByteArray) packed = g_bytes_unref_to_array (pack (&pack_cases[0], &plain, 1));
  g_autoptr (GBytes) damaged = NULL;
  g_autoptr (LsCapture) capture = NULL;

  packed->data[packed->len - 6] ^= 1;
  damaged = g_bytes_new (packed->data, packed->len);
  capture = ls_test_load_bytes (damaged);
  g_assert_cmpuint (count_slices (capture), ==, 2);
  g_assert_cmpint (g_array_index (capture->problems, LsProblem, 0).kind, ==,
                   LS_PROBLEM_READ_FAILED);
}

static void
test_archive_of_several (void)
{
  g_autoptr (GBytes) note = ls_test_quote ("{'about':'not a trace'}");
  g_autoptr (GBytes) plain = ls_test_quote ("[" A "," B "]");
  g_autoptr (GBytes) inner = pack (&pack_cases[0], &plain, 1);
  g_autoptr (GBytes) packed = pack (&pack_cases[3], (GBytes *[]){ note, inner, note, plain }, 4);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (packed);
  g_autofree char *problems = ls_test_dump_problems (capture);

  g_assert_cmpuint (count_slices (capture), ==, 2);
  g_assert_cmpstr (problems, ==, "other-capture:1");
}

static void
test_packed_too_often (void)
{
  g_autoptr (GBytes) bytes = ls_test_quote ("[" A "]");
  g_autoptr (GError) error = NULL;

  for (int layer = 0; layer < 10; layer++)
    {
      g_autoptr (GBytes) inner = bytes;

      bytes = pack (&pack_cases[0], &inner, 1);
    }
  g_assert_null (ls_load_bytes (bytes, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_LIMIT);
}

static void
test_utf16 (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) plain = generate (3000, &truth);
  gsize size = 0;
  char *wide = g_convert (g_bytes_get_data (plain, NULL), (gssize) g_bytes_get_size (plain),
                          "UTF-16", "UTF-8", NULL, &size, NULL);
  g_autoptr (GBytes) bytes = g_bytes_new_take (wide, size);
  g_autoptr (LsCapture) capture = ls_test_load_bytes (bytes);

  g_assert_cmpuint (count_slices (capture), ==, truth.n_slices);
  g_assert_cmpuint (capture->problems->len, ==, 0);
}

/* Moves the edge of the read buffer through every byte of a small document. */
static void
test_buffer_edge (void)
{
  static const char document[] = "'n':12345,'traceEvents':[" A "," B "],'m':'a\\'b'}";
  const int buffer_bytes = 256 << 10;

  for (int shift = 0; shift < (int) sizeof document; shift++)
    {
      g_autofree char *text =
          g_strdup_printf ("{'first':1,%*s%s", buffer_bytes - 11 - shift, "", document);
      g_autoptr (LsCapture) capture = ls_test_load (text);

      g_assert_cmpuint (count_slices (capture), ==, 2);
      g_assert_cmpuint (capture->problems->len, ==, 0);
      g_assert_cmpstr (g_array_index (capture->properties, LsProperty, 1).value, ==, "12345");
    }
}

static void
test_large_event (void)
{
  g_autofree char *filling = g_strnfill (5 << 20, 'x');
  g_autofree char *text = g_strdup_printf (
      "[" A ",{'ph':'i','name':'big','ts':0,'args':{'blob':'%s'}}," B "]", filling);
  g_autoptr (LsCapture) capture = ls_test_load (text);
  LsLocatedEvent event = ls_test_find_event (capture, "big");
  g_autoptr (LsDetails) details = ls_details_new (capture, &event);

  g_assert_cmpuint (count_slices (capture), ==, 2);
  g_assert_true (g_str_equal (g_array_index (details->arguments, LsProperty, 0).value, filling));
}

static void
test_endless_nesting (void)
{
  g_autoptr (GString) text = g_string_new ("[" A ",");
  g_autoptr (LsCapture) capture = NULL;

  for (int depth = 0; depth < 100000; depth++)
    g_string_append (text, "{'a':");
  capture = ls_test_load (g_string_append (text, "!\n" B "]")->str);
  g_assert_cmpuint (count_slices (capture), ==, 2);
  g_assert_true (has_loss (capture));
}

/* A cut loses only the event that it falls in, and a few damaged bytes only those they touch. */
static void
test_random_damage (void)
{
  LsTraceTruth truth;
  g_autoptr (GBytes) plain = generate (1, &truth);
  g_autoptr (GRand) dice = g_rand_new_with_seed (3);
  gint32 size = (gint32) g_bytes_get_size (plain);

  for (int round = 0; round < 150; round++)
    {
      char *text = g_memdup2 (g_bytes_get_data (plain, NULL), (gsize) size);
      gint32 length = round % 2 ? size : g_rand_int_range (dice, size / 2, size - 5);
      g_autoptr (GBytes) bytes = g_bytes_new_take (text, (gsize) length);
      g_autoptr (LsCapture) capture = NULL;
      guint64 n_whole = 0;

      for (const char *at = text;
           (at = memmem (at + 1, (gsize) (text + length - at - 1), "\"dur\"", 5)) != NULL;)
        n_whole++;
      for (int i = 0; i < 3 && length == size; i++)
        text[g_rand_int_range (dice, 100, size)] =
            "\"{}[],:\\\0\xff"[g_rand_int_range (dice, 0, 10)];
      capture = ls_test_load_bytes (bytes);
      g_assert_cmpuint (count_slices (capture) + 6, >=, n_whole);
      g_assert_true (length == size || has_loss (capture));
    }
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (20000);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancel_silent_pipe (void)
{
  g_autofree char *path = ls_test_path ("pipe");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  GThread *thread = g_thread_new ("cancel", cancel_soon, cancellable);

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  g_assert_null (ls_load_path (path, &(LsLoadOptions){ .cancellable = cancellable }, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (text_cases, test_text);
  LS_TEST_ADD_CASES (refusal_cases, test_refusal);
  LS_TEST_ADD_CASES (pack_cases, test_packed);
  g_test_add_func ("/input/packed/wrong-checksum", test_wrong_checksum);
  g_test_add_func ("/input/packed/several", test_archive_of_several);
  g_test_add_func ("/input/packed/too-often", test_packed_too_often);
  g_test_add_func ("/input/utf-16", test_utf16);
  g_test_add_func ("/input/buffer-edge", test_buffer_edge);
  g_test_add_func ("/input/large-event", test_large_event);
  g_test_add_func ("/input/endless-nesting", test_endless_nesting);
  g_test_add_func ("/input/random-damage", test_random_damage);
  g_test_add_func ("/input/cancel-silent-pipe", test_cancel_silent_pipe);
  return g_test_run ();
}
