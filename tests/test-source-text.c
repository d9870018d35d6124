/* Finding and reading source files, and listing them with their samples. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/analysis/source/listing.h"
#include "tests/support.h"

static char *
write_source (const char *name, const char *content)
{
  char *path = ls_test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, content, -1, NULL));
  return path;
}

/* @expected has the lines, parted by bars. */
static void
assert_text (LsSourceSearch search, const char *expected)
{
  g_autoptr (LsSourceText) text = ls_source_text_load (&search, NULL);
  g_autofree char *warning = ls_source_text_dup_warning (text, &search, 0, 1);
  g_autoptr (GString) dump = g_string_new (NULL);

  for (guint32 number = 1; ls_source_text_get_line (text, number) != NULL; number++)
    g_string_append_printf (dump, "%s%s", number > 1 ? "|" : "",
                            ls_source_text_get_line (text, number));
  g_assert_cmpstr (dump->str, ==, expected);
  g_assert_cmpint (warning != NULL, ==, *expected == '\0');
}

static void
test_characters (void)
{
  g_autofree char *path =
      write_source ("a.c", "\xef\xbb\xbf\ta\r\n\r\né\tb\rbad \xff \x1b\n  last");

  assert_text ((LsSourceSearch){ path }, "        a||é       b|bad \xef\xbf\xbd \\x1b|  last");
}

static void
test_unfit_files (void)
{
  g_autofree char *pipe_path = ls_test_path ("pipe.c");
  g_autofree char *path = write_source ("a.c", "int a;\n");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *large = g_strnfill (LS_SOURCE_TEXT_MAX_BYTES + 1, 'a');

  g_assert_cmpint (mkfifo (pipe_path, 0600), ==, 0);
  assert_text ((LsSourceSearch){ pipe_path, folder }, "");
  assert_text ((LsSourceSearch){ folder, folder }, "");
  /* Growing a file adds zero bytes, as a binary has. */
  g_assert_cmpint (truncate (path, 100), ==, 0);
  assert_text ((LsSourceSearch){ path }, "");
  g_free (write_source ("a.c", large));
  assert_text ((LsSourceSearch){ path }, "");
}

static void
test_search (void)
{
  static const char *const names[] = { "tree/a.c",      "tree/ui/a.c",  "tree/x/net/b.c",
                                       "tree/x/ui/b.c", "tree/x/y/c.c", "outside.c" };
  g_autofree char *folder = ls_test_path ("tree");
  g_autofree char *in_place = write_source ("old/a.c", "old");

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_free (write_source (names[i], names[i]));
  assert_text ((LsSourceSearch){ "/absent/game/ui/a.c", folder }, "tree/ui/a.c");
  assert_text ((LsSourceSearch){ "/absent/game/gui/a.c", folder }, "tree/a.c");
  assert_text ((LsSourceSearch){ "C:\\game\\ui\\a.c", folder }, "tree/ui/a.c");
  assert_text ((LsSourceSearch){ "./net/b.c", folder }, "tree/x/net/b.c");
  assert_text ((LsSourceSearch){ "c.c", folder }, "tree/x/y/c.c");
  assert_text ((LsSourceSearch){ "b.c", folder }, "");
  assert_text ((LsSourceSearch){ "../outside.c", folder }, "");
  assert_text ((LsSourceSearch){ "a.c" }, "");
  assert_text ((LsSourceSearch){ in_place, folder }, "old");
  assert_text ((LsSourceSearch){ in_place, folder, TRUE }, "tree/a.c");
}

#define SAMPLE "\ngame 7 1.0: 10 cycles:\n"
#define FRAME(name, line) "\t10 " name " (/game)\n  " line "\n"
#define IN_DRAW(line) SAMPLE FRAME ("draw", line) FRAME ("main", "a.c:3")

static guint32
find_function (const LsCapture *capture, const char *name)
{
  for (guint32 label = 1; label < capture->labels->len; label++)
    if (g_strcmp0 (ls_capture_get_name (capture, label), name) == 0)
      return label;
  return 0;
}

/* @rows is "line self/total code; ...", with a star before the best. */
static void
assert_listing (LsCapture *capture, const char *function, const char *rows, const char *warning)
{
  g_autofree char *folder = ls_test_path ("tree");
  LsListingQuery query = { ls_scope_of_range (capture, LS_RANGE_ALL), LS_ANY_SAMPLED_EVENT,
                           find_function (capture, function), .folder = folder };
  g_autoptr (LsListing) listing = ls_listing_new (&query, NULL);
  g_autoptr (GString) dump = g_string_new (NULL);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  for (guint64 i = 0; i < ls_table_count_rows (listing->table); i++)
    {
      ls_table_get_row (listing->table, i, cells);
      g_string_append_printf (dump, "%s%d %d/%d %s; ", i == listing->best_row ? "*" : "",
                              (int) cells[0].number, (int) cells[1].number, (int) cells[2].number,
                              cells[3].text);
    }
  g_assert_cmpstr (dump->str, ==, rows);
  g_assert_true (g_pattern_match_simple (warning, listing->warning ? listing->warning : ""));
  g_assert_cmpuint (listing->n_without_line, ==, g_strcmp0 (function, "main") != 0);
}

static void
test_listing (void)
{
  g_autoptr (LsCapture) capture = ls_test_load (
      IN_DRAW ("a.c:1") IN_DRAW ("a.c:1") IN_DRAW ("??:0") SAMPLE FRAME ("copy", "??:0")
          FRAME ("draw", "a.c:2") FRAME ("main", "a.c:3") SAMPLE FRAME ("main", "a.c:5"));

  assert_listing (capture, NULL, "*1 2/2 a.c:1; 2 0/1 a.c:2; ", "“a.c” has no clear match under*");
  g_free (write_source ("tree/a.c", "A\nB\nC\n"));
  assert_listing (capture, "main", "1 2/2 A; 2 0/1 B; *3 0/4 C; 5 1/1 a.c:5; ",
                  "*ends before line 5*");
  g_free (write_source ("tree/a.c", "A\nB\nC\nD\nE\n"));
  assert_listing (capture, "draw", "*1 2/2 A; 2 0/1 B; 3 0/4 C; 4 0/0 D; 5 1/1 E; ", "");
  capture->source_time_s = 1;
  assert_listing (capture, "copy", "*1 2/2 A; 2 0/1 B; 3 0/4 C; 4 0/0 D; 5 1/1 E; ",
                  "“copy” has no debug information*is newer than the capture*");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/source-text/characters", test_characters);
  g_test_add_func ("/source-text/unfit-files", test_unfit_files);
  g_test_add_func ("/source-text/search", test_search);
  g_test_add_func ("/source-text/listing", test_listing);
  return g_test_run ();
}
