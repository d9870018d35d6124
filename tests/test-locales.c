/* What programs read is the same in every language, and what people read is translated. */
#include <glib/gi18n.h>
#include <locale.h>

#include "config.h"
#include "model/analysis/frames/explanation.h"
#include "model/analysis/gpu/tables.h"

#include "model/export/outline-writer.h"
#include "tests/support.h"
#include "widgets/paint/picture/exhibit.h"

/* It has only the numbers of German, since a whole locale takes seconds to compile. */
#define COMMA_LOCALE "comma"
#define COMMA_SOURCE                                                                               \
  "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\nEND LC_NUMERIC\n"

static const char *const languages[] = { "de", "zh_CN" };
static gboolean has_locale;
static char *demo_path;

static void
make_locale (void)
{
  g_autofree char *source = g_build_filename (g_get_home_dir (), "comma.txt", NULL);
  g_autofree char *folder = g_build_filename (g_get_home_dir (), COMMA_LOCALE, NULL);
  const char *const command[] = {
    "localedef", "--force", "-i", source, "-f", "UTF-8", folder, NULL
  };

  g_assert_true (g_file_set_contents (source, COMMA_SOURCE, -1, NULL));
  /* It complains of the missing categories, and fills them in. */
  g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL,
                NULL, NULL, NULL, NULL, NULL, NULL);
  g_setenv ("LOCPATH", g_get_home_dir (), TRUE);
  has_locale = setlocale (LC_ALL, COMMA_LOCALE) != NULL;
}

static gboolean
skip_without_locale (void)
{
  if (!has_locale)
    g_test_skip ("localedef cannot make a locale; install the package locales");
  return !has_locale;
}

/* For this process and those that it starts. NULL is the C locale. */
static void
speak (const char *language)
{
  g_setenv ("LANGUAGE", language ? language : "", TRUE);
  g_setenv ("LC_ALL", language ? COMMA_LOCALE : "C", TRUE);
  g_assert_nonnull (setlocale (LC_ALL, ""));
  /* This makes gettext forget what it has looked up. */
  textdomain (GETTEXT_PACKAGE);
}

/* The output of a shell command, which has the variables CLI and DEMO and runs in a folder of its
 * own. */
static char *
run (const char *language, const char *script)
{
  g_autofree char *folder = ls_test_path ("");
  g_autofree char *whole = g_strconcat ("cd \"$0\" && ", script, NULL);
  g_autofree char *errors = NULL;
  char *output = NULL;

  speak (language);
  if (ls_test_run ((const char *[]){ "sh", "-ec", whole, folder, NULL }, &output, &errors) != 0)
    g_error ("%s: %s", script, errors);
  g_assert_cmpstr (output, !=, "");
  return output;
}

#define EACH_COMMAND(commands, format)                                                             \
  "for command in " commands "; do \"$CLI\" $command \"$DEMO\" " format "; done"

static const struct MachineCase
{
  const char *path;
  const char *script;
} machine_cases[] = {
  { "/locales/json", EACH_COMMAND ("summary frames drivers info", "--json") },
  { "/locales/csv", EACH_COMMAND ("findings gpu waits counters", "--csv") },
  { "/locales/comparison", "\"$CLI\" compare \"$DEMO\" \"$DEMO\" --range 0.25s:1.5s "
                           "--range-b 1.5s:2.75s --fail-over 99.5 --json" },
  { "/locales/range-and-filter", "\"$CLI\" events \"$DEMO\" --range 0.5s:1520.5ms --csv "
                                 "--filter 'dur>0.25ms lane:\"OpenGL calls\"' | grep -F gl" },
  { "/locales/files", "for file in part.json part.lanes; do \"$CLI\" convert \"$DEMO\" "
                      "--range 0.5s:0.75s -o $file; cksum $file; done" },
};

static void
test_machine_output (gconstpointer data)
{
  const struct MachineCase *c = data;
  g_autofree char *plain = NULL;

  if (skip_without_locale ())
    return;
  plain = run (NULL, c->script);
  for (gsize i = 0; i < G_N_ELEMENTS (languages); i++)
    {
      g_autofree char *output = run (languages[i], c->script);

      g_assert_cmpstr (output, ==, plain);
    }
}

static void
test_human_output (void)
{
  g_autofree char *german = NULL;
  g_autofree char *chinese = NULL;

  if (skip_without_locale ())
    return;
  german = run ("de", "\"$CLI\" frames \"$DEMO\"");
  chinese = run ("zh_CN", "\"$CLI\" frames \"$DEMO\"");
  g_assert_true (g_regex_match_simple ("Ruckler.*\n.* \\d+,\\d\\d ", german, 0, 0));
  g_assert_true (g_regex_match_simple ("\\p{Han}", chinese, 0, 0));
  g_assert_null (strstr (chinese, "Stutters"));
}

/* Its words are for people, so only the numbers in its attributes are checked. */
static void
test_svg (void)
{
  g_autofree char *svg = NULL;

  if (skip_without_locale ())
    return;
  svg = run ("de", "\"$CLI\" render \"$DEMO\" --size 640x400 -o picture.svg; cat picture.svg");
  g_assert_true (g_regex_match_simple ("=\"[^\"]*\\d\\.\\d", svg, 0, 0));
  /* Commas part the six numbers of a matrix. */
  g_assert_false (
      g_regex_match_simple ("=\"(?!matrix\\(([^,\"]+,){5}[^,\"]+\")[^\"]*\\d,\\d", svg, 0, 0));
}

static void
test_recording (void)
{
  const char *record = "\"$CLI\" record --no-perf -o run.lanes --status-fd 3 $MORE -- true 3>&1 "
                       "| grep -v ^started";
  g_autofree char *for_window = g_strconcat ("export MORE=--translate-status; ", record, NULL);
  g_autoptr (GPtrArray) outputs = g_ptr_array_new_with_free_func (g_free);

  if (skip_without_locale ())
    return;
  g_ptr_array_add (outputs, run (NULL, record));
  g_ptr_array_add (outputs, run ("de", record));
  g_ptr_array_add (outputs, run ("de", for_window));
  g_ptr_array_add (outputs, run ("de", "\"$CLI\" summary run.lanes --json"));
  g_ptr_array_add (outputs, run ("de", "\"$CLI\" summary run.lanes"));
  g_assert_cmpstr (outputs->pdata[1], ==, outputs->pdata[0]);
  g_assert_nonnull (strstr (outputs->pdata[2], "notice Es gibt keine CPU-Samples"));
  g_assert_nonnull (strstr (outputs->pdata[3], "short waits. Leave out --no-perf"));
  g_assert_nonnull (strstr (outputs->pdata[4], "fehlen. Lassen Sie --no-perf weg"));
}

static void
append_outline (GString *text, const LsOutline *outline)
{
  g_autofree char *path = ls_test_path ("table.csv");
  g_autofree char *csv = NULL;

  g_assert_true (ls_outline_export (outline, LS_OUTPUT_CSV, path, NULL, NULL));
  g_assert_true (g_file_get_contents (path, &csv, NULL, NULL));
  g_string_append (text, csv);
}

/* These two take over what they are given. */
static void
append_exhibit (GString *text, LsExhibit *owned)
{
  g_autoptr (LsExhibit) exhibit = owned;

  if (exhibit->outline != NULL)
    append_outline (text, exhibit->outline);
}

static void
append_table (GString *text, LsTable *owned)
{
  g_autoptr (LsTable) table = owned;
  g_autoptr (LsOutline) outline = ls_outline_new (table, (LsTableSort){ 0 }, NULL, NULL);

  append_outline (text, outline);
}

static void
append_hotspots (GString *text, const LsScope *scope, LsProfileOptions options)
{
  for (options.grouping = 0; options.grouping < LS_N_GROUPINGS; options.grouping++)
    {
      g_autoptr (LsProfile) profile = ls_profile_new (scope, &options);

      append_exhibit (text, ls_exhibit_new_for_capture ("hotspots", profile, NULL, NULL));
    }
}

/* What the window would export from its panes. */
static char *
export_tables (const char *language)
{
  g_autoptr (LsCapture) capture = ls_load_path (demo_path, NULL, NULL);
  LsScope scope = { capture, { 0, capture->duration_ns / 4 } };
  LsPairWish wish = { { scope, { capture, LS_RANGE_ALL } }, .norm = LS_N_NORMS };
  g_autoptr (LsProfile) profile = ls_profile_new (&scope, &(LsProfileOptions){ 0 });
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&scope, NULL, NULL, NULL);
  g_autoptr (LsFrameSet) set = NULL;
  GString *text = g_string_new (NULL);

  speak (language);
  for (const LsExhibitKind *kind = ls_exhibit_list_kinds (FALSE); kind->id != NULL; kind++)
    append_exhibit (text, ls_exhibit_new_for_capture (kind->id, profile, NULL, NULL));
  for (const LsExhibitKind *kind = ls_exhibit_list_kinds (TRUE); kind->id != NULL; kind++)
    append_exhibit (text, ls_exhibit_new_for_pair (kind->id, &wish, NULL));
  append_hotspots (text, &scope, (LsProfileOptions){ LS_SOURCE_API, .stack_mode = LS_STACKS_MINE });
  append_hotspots (text, &scope, (LsProfileOptions){ LS_SOURCE_GPU, .stack_mode = LS_STACKS_MINE });
  for (LsGpuTableKind kind = 0; kind < LS_N_GPU_TABLES; kind++)
    append_table (text, ls_gpu_table_new (ls_inquiry_get (inquiry, &ls_gpu_analysis), kind));
  set = ls_frame_set_acquire (capture, NULL, NULL);
  for (guint i = 0; i < MIN (set->frames->len, 4); i++)
    append_table (text, ls_frame_explanation_to_table (ls_frame_explain (set, i, NULL)));
  return g_string_free (text, FALSE);
}

static void
test_window_exports (void)
{
  g_autofree char *plain = NULL;

  if (skip_without_locale ())
    return;
  plain = export_tables (NULL);
  g_assert_nonnull (strstr (plain, "OpenGL calls"));
  g_assert_nonnull (strstr (plain, "all engines"));
  for (gsize i = 0; i < G_N_ELEMENTS (languages); i++)
    {
      g_autofree char *exported = export_tables (languages[i]);
      g_auto (GStrv) lines = g_strsplit (exported, "\n", -1);
      g_auto (GStrv) plain_lines = g_strsplit (plain, "\n", -1);

      g_assert_cmpstr (gettext ("Stutters"), !=, "Stutters");
      for (guint j = 0; j == 0 || lines[j - 1] != NULL; j++)
        g_assert_cmpstr (lines[j], ==, plain_lines[j]);
    }
}

int
main (int argc, char **argv)
{
  g_autofree char *translations = NULL;

  ls_test_init (&argc, &argv);
  demo_path = g_test_build_filename (G_TEST_DIST, "..", "resources", "demo.lanes", NULL);
  translations = g_test_build_filename (G_TEST_BUILT, "..", "po", NULL);
  g_setenv ("DEMO", demo_path, TRUE);
  bindtextdomain (GETTEXT_PACKAGE, translations);
  make_locale ();

  LS_TEST_ADD_CASES (machine_cases, test_machine_output);
  g_test_add_func ("/locales/human-output", test_human_output);
  g_test_add_func ("/locales/svg", test_svg);
  g_test_add_func ("/locales/recording", test_recording);
  g_test_add_func ("/locales/window-exports", test_window_exports);
  return g_test_run ();
}
