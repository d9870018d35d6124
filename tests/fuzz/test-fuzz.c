/* What fuzzing has found stays mended, and a few seeded mutations of each seed find nothing new. */
#include <string.h>

#include "model/store/native-file.h"
#include "tests/fuzz/loose-native.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"
#include "tests/support.h"

#define N_MUTANTS 200
#define MAX_EDITS 3

static int
compare_paths (gconstpointer one, gconstpointer other)
{
  return strcmp (*(const char *const *) one, *(const char *const *) other);
}

/* Sorted, so that a seeded run is the same everywhere. */
static GPtrArray *
list_folder (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  g_assert_nonnull (listing);
  for (const char *name; (name = g_dir_read_name (listing)) != NULL;)
    g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_paths);
  g_assert_cmpuint (paths->len, >, 0);
  return paths;
}

static void
test_findings (gconstpointer folder)
{
  g_autofree char *target = g_path_get_basename (folder);
  g_autoptr (GPtrArray) paths = list_folder (folder);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GBytes) input = ls_test_read_file (paths->pdata[i]);

      g_test_message ("%s", (const char *) paths->pdata[i]);
      ls_fuzz_run (target, input, TRUE);
    }
}

static void
test_mutants (gconstpointer folder)
{
  g_autofree char *target = g_path_get_basename (folder);
  g_autoptr (GPtrArray) paths = list_folder (folder);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint n_accepted = 0;

  for (guint i = 0; i < N_MUTANTS; i++)
    {
      g_autoptr (GBytes) seed = ls_test_read_file (paths->pdata[i % paths->len]);
      GString *input =
          g_string_new_len (g_bytes_get_data (seed, NULL), (gssize) g_bytes_get_size (seed));
      g_autoptr (GBytes) mutant = NULL;

      for (guint n_edits = 1 + i % MAX_EDITS; n_edits > 0; n_edits--)
        ls_fuzz_mutate (target, input, random);
      if (input->len > 0 && g_rand_boolean (random))
        input->str[g_rand_int (random) % input->len] = (char) g_rand_int (random);
      mutant = g_string_free_to_bytes (input);
      n_accepted += ls_fuzz_run (target, mutant, FALSE);
    }
  /* Otherwise the seeds have gone stale. That one importer only ever explains its refusal. */
  g_assert_cmpint (n_accepted > 0, ==, !g_str_equal (target, "foreign"));
}

/* Rows of two blocks, and so of two levels, with every kind of note and of value in a view. */
static LsCapture *
make_rich_capture (void)
{
  g_autoptr (GString) text =
      g_string_new ("[{'ph':'s','id':1,'ts':0},{'ph':'f','id':1,'ts':4,'bp':'e'},");
  LsCapture *capture;

  for (guint i = 0; i <= LS_BLOCK_EVENTS; i++)
    g_string_append_printf (text, "{'ph':'X','name':'a','ts':%g,'dur':0.002},", i * 0.004);
  capture =
      ls_test_load (g_string_append (text, "{'ph':'C','name':'c','ts':1,'args':{'v':1}}]")->str);
  ls_notes_add (capture->notes, &(LsNote){ LS_NOTE_MARKER, .span = { 1, 1 }, .text = "here" });
  ls_notes_add (capture->notes, &(LsNote){ LS_NOTE_RANGE, .span = { 1, 9 }, .text = "" });
  ls_notes_add (capture->notes, &(LsNote){ LS_NOTE_CALLOUT, .span = { 0, 2 }, .text = "a\nb" });
  capture->view =
      g_variant_ref_sink (g_variant_new_parsed ("{'a': <(true, byte 1, -2, uint32 3, int64 -4, "
                                                "uint64 5, 0.5)>, 'b': <{'c': <['d', 'e']>}>}"));
  return capture;
}

static void
test_loose_native (void)
{
  g_autoptr (LsCapture) original = make_rich_capture ();
  g_autoptr (LsCapture) saved = ls_test_reopen (original);
  g_autoptr (GBytes) loose = ls_loose_native_make (saved);
  g_autoptr (GBytes) file = ls_loose_native_pack (loose);
  g_autoptr (LsCapture) packed = ls_test_load_bytes (file);
  g_autofree char *expected = ls_test_dump_lanes (original);
  g_autofree char *actual = ls_test_dump_lanes (packed);

  g_assert_true (g_str_equal (actual, expected));
  g_assert_true (ls_notes_equal (packed->notes, original->notes));
  g_assert_cmpuint (g_variant_n_children (packed->view), ==, 2);
  g_assert_cmpuint (ls_capture_count_damage (packed), ==, 0);
}

static void
add_for_each_target (const char *kind, const char *name, GTestDataFunc test)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", kind, NULL);
  g_autoptr (GPtrArray) folders = list_folder (folder);

  for (guint i = 0; i < folders->len; i++)
    {
      g_autofree char *target = g_path_get_basename (folders->pdata[i]);
      g_autofree char *path = g_strdup_printf ("/fuzz/%s/%s", name, target);

      g_test_add_data_func_full (path, g_strdup (folders->pdata[i]), test, g_free);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/fuzz/loose-native", test_loose_native);
  /* Seeds come from fixtures, and not from their own mutants. */
  if (g_getenv ("FUZZ_SEEDS") == NULL)
    {
      add_for_each_target ("findings", "findings", test_findings);
      add_for_each_target ("seeds", "mutants", test_mutants);
    }
  return g_test_run ();
}
