/* Notes and views in the model: in files, sound and damaged, in merges and on the command line. */
#include <string.h>

#include "model/builder/merge.h"
#include "model/store/native-file.h"
#include "model/store/user-sections.h"
#include "tests/support.h"

#define TRACE                                                                                      \
  "[{'ph':'X','name':'a','tid':1,'ts':0,'dur':1},{'ph':'X','name':'b','tid':2,'ts':0.2,'dur':0.3}" \
  "]"
#define AWKWARD_TEXT "<b>&]]>|[img]\x1b[31m שלום 你好"
#define VIEW                                                                                       \
  "{'viewport': <(@x -5, 0.25, 1e300)>, 'on': <true>, 'names': <['', 'é']>, 'none': <@au []>, "   \
  "'layout': <([(@u 4294967295, -2147483648)], [@y 255], {'t': <@t 18446744073709551615>})>}"

static LsCapture *
new_noted (void)
{
  LsCapture *capture = ls_test_load (TRACE);

  ls_notes_add (capture->notes, &(LsNote){ LS_NOTE_CALLOUT,
                                           7,
                                           { 200, 500 },
                                           ls_test_find_event (capture, "b").row->id,
                                           (char *) AWKWARD_TEXT });
  ls_notes_add (capture->notes, &(LsNote){ LS_NOTE_MARKER, .span = { 1000, 1000 } });
  ls_notes_add (capture->notes,
                &(LsNote){ LS_NOTE_RANGE, .span = { 0, 1000 }, .text = (char *) "All" });
  capture->view = g_variant_ref_sink (g_variant_new_parsed (VIEW));
  return capture;
}

static void
assert_same_view (GVariant *view, GVariant *expected)
{
  g_assert_cmpuint (g_variant_n_children (view), ==, g_variant_n_children (expected));
  for (gsize i = 0; i < g_variant_n_children (expected); i++)
    {
      g_autoptr (GVariant) value = NULL;
      g_autoptr (GVariant) found = NULL;
      const char *key;

      g_variant_get_child (expected, i, "{&sv}", &key, &value);
      found = g_variant_lookup_value (view, key, NULL);
      g_assert_cmpvariant (found, value);
    }
}

static void
test_adding (void)
{
  g_autoptr (GPtrArray) notes = ls_notes_new ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("\xff");

  for (int i = 0; i < LS_NOTE_MAX_CHARACTERS; i++)
    g_string_append (text, "好");
  for (int i = 0; i < LS_NOTES_MAX; i++)
    {
      gint64 time_ns = g_rand_int_range (dice, 0, 100);

      g_assert_nonnull (ls_notes_add (notes, &(LsNote){ LS_NOTE_MARKER,
                                                        (guint) g_rand_int_range (dice, 0, 2000),
                                                        { time_ns, time_ns },
                                                        0,
                                                        text->str }));
    }
  g_assert_null (ls_notes_add (notes, &(LsNote){ 0 }));
  for (guint i = 1; i < LS_NOTES_MAX; i++)
    g_assert_cmpint (ls_notes_get (notes, i - 1)->span.start_ns, <=,
                     ls_notes_get (notes, i)->span.start_ns);
  for (guint number = 1; number <= LS_NOTES_MAX; number++)
    g_assert_nonnull (ls_notes_find (notes, number));
  g_assert_true (g_utf8_validate (ls_notes_get (notes, 0)->text, -1, NULL));
  g_assert_cmpint (g_utf8_strlen (ls_notes_get (notes, 0)->text, -1), ==, LS_NOTE_MAX_CHARACTERS);
}

static void
test_round_trip (void)
{
  g_autoptr (LsCapture) capture = new_noted ();
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);
  g_autoptr (LsCapture) again = ls_test_reopen (reopened);
  g_autoptr (LsCapture) old =
      ls_load_path (g_test_get_filename (G_TEST_DIST, "data", "version-1.lanes", NULL), NULL, NULL);

  g_assert_true (ls_notes_equal (again->notes, capture->notes));
  assert_same_view (again->view, capture->view);
  g_assert_cmpuint (again->problems->len, ==, 0);
  g_assert_true (again->is_own_file && !capture->is_own_file);
  g_assert_true (old->notes->len == 0 && old->view == NULL
                 && ls_problems_find_loss (old->problems) == NULL);
}

#define BYTES(text) text, sizeof (text) - 1

/* Records for a capture of 1,000 ns with two rows. */
static const struct RecordCase
{
  const char *path;
  const char *bytes;
  gsize size;
  gboolean is_view;
  gboolean is_sound;
} records[] = {
  { "/notes/record/more-fields", BYTES ("\2\2\5\5\1\1x\7\7"), FALSE, TRUE },
  { "/notes/record/number-taken", BYTES ("\0\1\5\0\0\0"), FALSE, TRUE },
  { "/notes/record/invalid-text", BYTES ("\0\2\5\0\0\2\xff\0"), FALSE, TRUE },
  { "/notes/record/unknown-kind", BYTES ("\3\2\5\0\0\0") },
  { "/notes/record/large-number", BYTES ("\0\xe8\7\5\0\0\0") },
  { "/notes/record/late-start", BYTES ("\0\2\xe9\7\0\0\0") },
  { "/notes/record/late-end", BYTES ("\1\2\1\xe8\7\0\0") },
  { "/notes/record/long-marker", BYTES ("\0\2\5\1\0\0") },
  { "/notes/record/empty-range", BYTES ("\1\2\5\0\0\0") },
  { "/notes/record/missing-row", BYTES ("\2\2\5\5\2\0") },
  { "/notes/record/cut-text", BYTES ("\0\2\5\0\0\7x") },
  { "/notes/entry/more-fields", BYTES ("\1k\1u\5\7"), TRUE, TRUE },
  { "/notes/entry/no-key", BYTES ("\0\1u\5"), TRUE },
  { "/notes/entry/no-type", BYTES ("\1k\0\5"), TRUE },
  { "/notes/entry/open-type", BYTES ("\1k\2(u\5"), TRUE },
  { "/notes/entry/unknown-type", BYTES ("\1k\1o\1x"), TRUE },
  { "/notes/entry/indefinite-type", BYTES ("\1k\2a*\0"), TRUE },
  { "/notes/entry/free-values", BYTES ("\1k\3a()\xff\xff\3"), TRUE },
  { "/notes/entry/vast-array", BYTES ("\1k\2au\xff\xff\xff\xff\7\1"), TRUE },
  { "/notes/entry/cut-array", BYTES ("\1k\2au\3\1"), TRUE },
  { "/notes/entry/large-byte", BYTES ("\1k\1y\x80\2"), TRUE },
  { "/notes/entry/deep", BYTES ("\1k\1v\1v\1v\1v\1v\1v\1v\1v\1v\1v\1u\5"), TRUE },
};

/* The record after it must be read either way. */
static void
test_record (gconstpointer data)
{
  const struct RecordCase *record = data;
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autoptr (GByteArray) section = g_byte_array_new ();
  LsReader reader;

  ls_write_record (section, record->bytes, record->size);
  if (record->is_view)
    ls_write_record (section, BYTES ("\1z\1b\1"));
  else
    ls_write_record (section, BYTES ("\0\1\7\0\0\0"));
  reader = ls_reader_over (section->data, section->len);
  g_assert_cmpint ((record->is_view ? ls_read_view : ls_read_notes) (capture, &reader), ==,
                   record->is_sound);
  g_assert_cmpuint (record->is_view ? g_variant_n_children (capture->view) : capture->notes->len,
                    ==, 1 + record->is_sound);
}

static void
test_random_sections (void)
{
  g_autoptr (LsCapture) capture = new_noted ();
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);
  g_autoptr (GByteArray) sound = g_byte_array_new ();

  ls_write_notes (capture->notes, sound);
  ls_write_view (capture->view, sound);
  for (int round = 0; round < 5000; round++)
    {
      g_autofree guint8 *bytes = g_memdup2 (sound->data, sound->len);

      for (int i = 0; i < 3; i++)
        bytes[g_rand_int_range (dice, 0, (gint32) sound->len)] = (guint8) g_rand_int (dice);
      g_ptr_array_set_size (capture->notes, 0);
      g_clear_pointer (&capture->view, g_variant_unref);
      ls_read_notes (capture, &(LsReader){ bytes, bytes + sound->len });
      ls_read_view (capture, &(LsReader){ bytes, bytes + sound->len });
      g_assert_true (capture->view == NULL || g_variant_is_normal_form (capture->view));
      for (guint i = 0; i < capture->notes->len; i++)
        {
          const LsNote *note = ls_notes_get (capture->notes, i);

          g_assert_true (note->span.start_ns >= 0 && note->span.start_ns <= note->span.end_ns
                         && note->span.end_ns <= capture->duration_ns);
          g_assert_true (note->row < capture->rows->len && g_utf8_validate (note->text, -1, NULL));
        }
    }
}

/* What a reader would refuse is not written. */
static void
test_unfit_view (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (TRACE);
  g_autofree char *vast = g_strnfill (100000, 'x');
  g_autoptr (LsCapture) reopened = NULL;

  capture->view = g_variant_ref_sink (
      g_variant_new_parsed ("{'a': <@ms 'maybe'>, 'b': <%s>, 'c': <1>, 'd': <@n 1>}", vast));
  reopened = ls_test_reopen (capture);
  g_assert_cmpuint (reopened->problems->len, ==, 0);
  g_assert_cmpuint (g_variant_n_children (reopened->view), ==, 1);
}

static void
test_damaged_section (gconstpointer tag)
{
  g_autoptr (LsCapture) capture = new_noted ();
  g_autofree char *path = ls_test_path ("damaged.lanes");
  gboolean is_view = g_str_equal (tag, LS_VIEW_TAG);
  g_autoptr (LsCapture) damaged = NULL;
  g_autoptr (LsCapture) again = NULL;
  g_autofree char *problems = NULL;
  g_autofree char *file = NULL;
  guint64 offset;
  gsize size;

  g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL)
                 && g_file_get_contents (path, &file, &size, NULL));
  memcpy (&offset, (char *) memmem (file, size, tag, LS_SECTION_TAG_BYTES) + 8, sizeof offset);
  file[GUINT64_FROM_LE (offset) + 12] ^= 1;
  g_assert_true (g_file_set_contents (path, file, (gssize) size, NULL));
  damaged = ls_load_path (path, NULL, NULL);
  problems = ls_test_dump_problems (damaged);
  g_assert_cmpstr (problems, ==, is_view ? "lost-view:1" : "lost-notes:1");
  g_assert_cmpuint (damaged->notes->len, ==, is_view ? capture->notes->len : 0);
  g_assert_cmpint (damaged->view == NULL, ==, is_view);
  g_assert_cmpint (ls_test_find_event (damaged, "b").event.start_ns, ==, 200);
  /* Older readers would refuse a file with a problem that they do not know. */
  again = ls_test_reopen (damaged);
  g_assert_cmpuint (again->problems->len, ==, 0);
}

static void
test_merging (void)
{
  g_autoptr (LsCapture) base = new_noted ();
  g_autoptr (LsCapture) added = new_noted ();
  g_autoptr (LsCapture) merged = ls_captures_merge (base, added, -3000, NULL, NULL);
  g_autoptr (LsCapture) crowded = NULL;
  guint n_callouts = 0;

  g_assert_cmpuint (merged->notes->len, ==, 6);
  g_assert_cmpint (ls_notes_find (merged->notes, 7)->span.start_ns, ==, 3200);
  for (guint i = 0; i < merged->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (merged->notes, i);
      LsRange extent = ls_row_get_root (ls_capture_get_row (merged, note->row))->extent;

      n_callouts += note->kind == LS_NOTE_CALLOUT && extent.start_ns == note->span.start_ns
                    && extent.end_ns == note->span.end_ns;
    }
  g_assert_cmpuint (n_callouts, ==, 2);

  while (ls_notes_add (base->notes, &(LsNote){ 0 }) != NULL)
    ;
  crowded = ls_captures_merge (base, added, 0, NULL, NULL);
  g_assert_cmpuint (ls_problems_find_loss (crowded->problems)->count, ==, 3);
}

static void
test_command_line (void)
{
  g_autoptr (LsCapture) capture = new_noted ();
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "..", "lanescope-cli", NULL);
  g_autofree char *first = ls_test_path ("a.lanes");
  g_autofree char *second = ls_test_path ("b.lanes");
  g_autoptr (LsCapture) converted = NULL;
  g_autofree char *text = NULL;
  g_autofree char *json = NULL;

  g_assert_true (ls_native_save (capture, first, NULL, NULL, NULL));
  g_assert_cmpint (
      ls_test_run ((const char *[]){ program, "convert", first, "-o", second, NULL }, NULL, NULL),
      ==, 0);
  converted = ls_load_path (second, NULL, NULL);
  g_assert_true (ls_notes_equal (converted->notes, capture->notes));
  assert_same_view (converted->view, capture->view);

  g_assert_cmpint (ls_test_run ((const char *[]){ program, "info", second, NULL }, &text, NULL), ==,
                   0);
  g_assert_nonnull (strstr (text, "<b>&]]>|[img]\\x1b[31m"));
  g_assert_cmpint (ls_test_run ((const char *[]){ program, "info", "--json", "--range",
                                                  "600ns:900ns", second, NULL },
                                &json, NULL),
                   ==, 0);
  g_assert_true (strstr (json, "\"All\"") != NULL && strstr (json, "callout") == NULL);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/notes/adding", test_adding);
  g_test_add_func ("/notes/round-trip", test_round_trip);
  LS_TEST_ADD_CASES (records, test_record);
  g_test_add_func ("/notes/random-sections", test_random_sections);
  g_test_add_func ("/notes/unfit-view", test_unfit_view);
  g_test_add_data_func ("/notes/damaged-notes", LS_NOTES_TAG, test_damaged_section);
  g_test_add_data_func ("/notes/damaged-view", LS_VIEW_TAG, test_damaged_section);
  g_test_add_func ("/notes/merging", test_merging);
  g_test_add_func ("/notes/command-line", test_command_line);
  return g_test_run ();
}
