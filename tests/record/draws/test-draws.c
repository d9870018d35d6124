/* Per-draw detail from a made-up journal to the table, the command and the findings. */
#include "model/analysis/counts.h"
#include "model/analysis/draws/draw-gaps.h"
#include "model/analysis/draws/draw-table.h"
#include "model/base/varint.h"
#include "model/import/recording/draw-records.h"
#include "model/saving/saving.h"
#include "model/store/stored-draws.h"
#include "tests/record/draws/scene.h"
#include "tests/rule-checks.h"

#define NONE LS_DRAW_NOT_MEASURED
#define BY_SHADER "Water 16000 6; Pipeline 0x11 3000 6; /home/adaking/cull.comp 1000 2"

static LsDraws *
list_draws (LsCapture *capture, LsRange range, const char *expression)
{
  g_autoptr (LsFilter) filter = ls_filter_parse (expression, NULL, NULL);
  g_autoptr (LsMatcher) matcher = filter ? ls_matcher_new (capture, filter) : NULL;

  g_assert_true (filter != NULL || *expression == '\0');
  return ls_draws_new (&(LsScope){ capture, range, NULL, matcher }, NULL);
}

/* Each row's name, microseconds and draws. Its term must match just those draws. */
static void
assert_rows (LsDraws *draws, LsDrawGrouping grouping, const char *expected)
{
  g_autoptr (LsTable) table = ls_draw_table_new (draws, grouping);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint64 i = 0; i < ls_table_count_rows (table); i++)
    {
      const LsDraw *row = ls_draw_table_get_draw (table, i);
      g_autofree char *term = ls_draw_table_dup_term (table, i);
      g_autoptr (LsDraws) matches = list_draws (draws->capture, LS_RANGE_ALL, term);
      g_autoptr (LsTable) children = ls_table_new_children (table, i, NULL);

      g_string_append_printf (text, "%s%s %d %u", i > 0 ? "; " : "",
                              ls_draw_table_get_name (table, i), (int) (row->time_ns / US),
                              row->n_draws);
      g_assert_cmpint (matches->time_ns, ==, row->time_ns);
      g_assert_cmpuint (children ? ls_table_count_rows (children) : 1, ==, row->n_draws);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_readings (const GArray *readings, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; readings != NULL && i < readings->len; i++)
    g_string_append_printf (text, "%s=%g;", g_array_index (readings, LsDrawReading, i).name,
                            g_array_index (readings, LsDrawReading, i).value);
  g_assert_cmpstr (text->str, ==, expected);
}

/* Of the draw, or of all its shader's, which takes longest. */
static void
assert_water (const LsDraws *draws, LsDrawGrouping grouping, double overdraw, const char *counters)
{
  g_autoptr (GPtrArray) rows = ls_draws_dup_groups (draws, grouping);
  const LsDraw *water = rows->pdata[0];
  g_autofree char *reason =
      ls_draw_part_dup_reason (draws->capture, LS_DRAW_PART_SHADER_STATISTICS);

  g_assert_cmpint (water->counts[LS_DRAW_VERTICES], ==, 6 * (gint64) water->n_draws);
  g_assert_cmpint (water->counts[LS_DRAW_PRIMITIVES], ==, 2 * (gint64) water->n_draws);
  g_assert_cmpint (water->counts[LS_DRAW_FRAGMENTS], ==, 10000 * (gint64) water->n_draws);
  g_assert_cmpint (water->counts[LS_DRAW_INVOCATIONS], <, 0);
  g_assert_cmpint (water->width_px, ==, 100);
  g_assert_cmpfloat (water->overdraw, ==, overdraw);
  assert_readings (water->statistics, "Fragment: Registers=96;Fragment: Spills=4;");
  assert_readings (water->counters, counters);
  g_assert_cmpstr (g_hash_table_lookup (draws->descriptions, draws->counter_names->pdata[0]), ==,
                   "Its share of time");
  g_assert_false (ls_draw_lacks (water, LS_DRAW_PART_SHADER_STATISTICS));
  g_assert_true (ls_draws_lack (draws, LS_DRAW_PART_SHADER_STATISTICS));
  g_assert_true (g_str_has_prefix (reason, "This must be prepared"));
}

/* Both frames ran the one command buffer, so each call has two draws. */
static void
test_import (void)
{
  g_autoptr (LsCapture) capture = ls_draw_scene_load (&ls_draw_scene_usual);
  g_autoptr (LsDraws) draws = list_draws (capture, LS_RANGE_ALL, "");
  LsLocatedEvent mark = ls_test_find_event (capture, "Draws of frame 11");

  g_assert_cmpuint (capture->problems->len, ==, 0);
  g_assert_cmpuint (draws->draws->len, ==, 14);
  for (guint i = 0; i < draws->draws->len; i++)
    {
      const LsDraw *draw = draws->draws->pdata[i];
      g_autoptr (LsDetails) details = NULL;
      LsLocatedEvent located;

      g_assert_true (ls_capture_locate (capture, draw->event, &located));
      details = ls_details_new (capture, &located);
      g_assert_cmpuint (located.row->depth, ==, draw->n_dispatches ? 0 : 1);
      g_assert_cmpuint (details->n_links, ==, 1);
      g_assert_cmpint (g_array_index (details->links, LsLinkDetail, 0).other.event.start_ns, ==,
                       (draw->number - 1) * US);
    }
  g_assert_true (ls_lane_has_detailed_frames (mark.row->lane));
  g_assert_cmpint (mark.event.end_ns - mark.event.start_ns, ==, 10000 * US);
}

static void
test_jobs_stay (void)
{
  LsDrawScene plain = ls_draw_scene_usual;
  g_autoptr (LsCapture) with = ls_draw_scene_load (&plain);
  g_autoptr (LsCapture) without = (plain.lacks_detail = TRUE, ls_draw_scene_load (&plain));
  g_autofree char *absence = ls_draws_dup_absence (without);
  LsCounts a = ls_counts_compute (with, LS_RANGE_ALL);
  LsCounts b = ls_counts_compute (without, LS_RANGE_ALL);

  g_assert_cmpuint (a.gpu_slices, ==, 30);
  g_assert_cmpuint (a.gpu_linked, ==, 30);
  g_assert_cmpint (a.gpu_time_ns, ==, b.gpu_time_ns);
  g_assert_cmpint (ls_test_find_event (with, "Shadows").row->lane->busy_ns, ==,
                   ls_test_find_event (without, "Shadows").row->lane->busy_ns);
  g_assert_nonnull (strstr (absence, "--detail-frames"));
  g_assert_null (ls_draws_dup_absence (with));
}

static void
test_groups (void)
{
  g_autoptr (LsCapture) capture = ls_draw_scene_load (&ls_draw_scene_usual);
  g_autoptr (LsDraws) draws = list_draws (capture, LS_RANGE_ALL, "");
  g_autoptr (LsDraws) filtered = list_draws (capture, LS_RANGE_ALL, "arg.frame=11 dur>1ms");
  gint64 start_ns = ((const LsDraw *) draws->draws->pdata[0])->span.start_ns;
  g_autoptr (LsDraws) cut = list_draws (capture, (LsRange){ start_ns + 1, start_ns + 2 }, "");

  assert_rows (draws, LS_DRAWS_BY_SHADER, BY_SHADER);
  assert_rows (draws, LS_DRAWS_BY_PASS,
               "Render pass 2, 100×100 17000 8; Shadows 2000 4; (no pass) 1000 2");
  assert_rows (draws, LS_DRAWS_BY_LABEL, "Sea \"<b> 16000 6; (no label) 4000 8");
  assert_rows (filtered, LS_DRAWS_BY_DRAW, "vkCmdDraw #5, frame 11 7000 1");
  assert_rows (cut, LS_DRAWS_BY_DRAW, "vkCmdDraw #5 7000 1");
  assert_water (draws, LS_DRAWS_BY_DRAW, 1, "Sampler Busy [%]=90;Reads [bytes]=1000;");
  assert_water (draws, LS_DRAWS_BY_SHADER, 3, "Sampler Busy [%]=80;Reads [bytes]=6000;");
}

static LsCapture *
save_and_open (const LsSaveOptions *options)
{
  g_autofree char *path = ls_test_path ("saved");

  g_assert_true (ls_save (options, path, NULL));
  return ls_load_path (path, NULL, NULL);
}

static void
test_saving (void)
{
  g_autoptr (LsCapture) capture = ls_draw_scene_load (&ls_draw_scene_usual);
  /* From within the long draw of the first detailed frame. */
  gint64 start_ns = ls_test_find_event (capture, "Draws of frame 10").event.start_ns + 3000 * US;

  for (LsSaveFormat format = LS_SAVE_NATIVE; format <= LS_SAVE_CHROME_JSON; format++)
    {
      g_autoptr (LsAnonymizer) anonymizer = ls_anonymizer_new ();
      g_autoptr (LsCapture) whole =
          save_and_open (&(LsSaveOptions){ ls_scope_of_range (capture, LS_RANGE_ALL), format });
      g_autoptr (LsCapture) part = save_and_open (&(LsSaveOptions){
          ls_scope_of_range (capture, (LsRange){ start_ns, capture->duration_ns }), format,
          .anonymizer = anonymizer });
      g_autoptr (LsDraws) all = list_draws (whole, LS_RANGE_ALL, "");
      g_autoptr (LsDraws) some = list_draws (part, LS_RANGE_ALL, "");

      assert_rows (all, LS_DRAWS_BY_SHADER, BY_SHADER);
      assert_rows (some, LS_DRAWS_BY_SHADER,
                   "Water 16000 6; Pipeline 0x11 1500 3; ~/cull.comp 500 1");
      assert_water (some, LS_DRAWS_BY_SHADER, 3, "Sampler Busy [%]=80;Reads [bytes]=6000;");
    }
}

static void
test_odd_records (void)
{
  g_autoptr (LsJournal) journal = ls_test_journal_new ();
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsDraws) draws = NULL;
  g_autoptr (GPtrArray) groups = NULL;
  g_autofree char *problems = NULL;
  const LsDraw *sum;

  /* Ahead of its queue; cut short; without a target; then backwards, and of no queue. */
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW, 1, 9000 * US, "glDrawArrays", 1, 0, 3000, 1, 0, 1, 0, 3, 0,
                 4, 4, 3, 1, 8, NONE, 1);
  LS_TEST_WRITE (journal, LS_ENTRY_QUEUE, 1, 0, "", 1, 1, 1, 64, ls_bits_of_double (1));
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW, 1, 9000 * US, "", 1, 3000, 5000);
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW, 1, 9000 * US, "glDrawArrays", 1, 5000, 6000, 1, 0, 1, 0, 3,
                 0, 0, 0, 3, 1, NONE, NONE);
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW, 1, 9000 * US, "", 1, 900, 100);
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW, 1, 9000 * US, "", 2, 100, 900);
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW_GAP, 1, 0, "", LS_DRAW_PART_DRAWS, LS_DRAW_GAP_TOO_MANY);
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW_GAP, 1, 0, "", LS_N_DRAW_PARTS, 0);
  LS_TEST_WRITE (journal, LS_ENTRY_DRAW_COUNTER, 1, 0, "Reads", 1, LS_MAX_DRAW_COUNTERS);
  LS_TEST_WRITE (journal, LS_ENTRY_SHADER_STATISTIC, 1, 0, "|Spills", 3, ls_bits_of_double (NAN));
  capture = ls_test_journal_load (journal);
  problems = ls_test_dump_problems (capture);
  draws = list_draws (capture, LS_RANGE_ALL, "");
  groups = ls_draws_dup_groups (draws, LS_DRAWS_BY_SHADER);
  sum = groups->pdata[0];
  g_assert_cmpstr (problems, ==, "invalid-event:5");
  assert_rows (draws, LS_DRAWS_BY_SHADER, "Program 3 4 2; (no shader) 2 1");
  g_assert_cmpint (sum->counts[LS_DRAW_VERTICES], ==, 6);
  g_assert_cmpint (sum->counts[LS_DRAW_FRAGMENTS], <, 0);
  g_assert_true (isnan (sum->overdraw));
  for (LsDrawPart part = 0; part < LS_N_DRAW_PARTS; part++)
    g_assert_true (ls_draws_lack (draws, part));
}

static const struct CommandCase
{
  const char *path;
  const char *option;
  const char *words[6];
} command_cases[] = {
  { "/draws/command/text",
    "--limit=3",
    { "16.00 ms", "80.0 %", "8.00 ms", "Statistics of “Water”: Fragment: Registers 96; ",
      "Shader statistics: not measured for some draws. This must" } },
  { "/draws/command/csv",
    "--csv",
    { ",statistics,counter_sampler_busy_percent,counter_reads_bytes\n",
      "\nWater,16000000,0.800000,8000000,6,,36,12,60000,,3.000000,", ",80,6000\n" } },
  { "/draws/command/json",
    "--json",
    { "\"per_frame_ns\":8000000", "\"invocations\":8192,\"overdraw\":null", "\"statistics\":null",
      "\"name\":\"Fragment:Spills\",\"value\":4", "\"reasons\":[\"not-planned\"]" } },
};

static void
test_command (gconstpointer data)
{
  const struct CommandCase *c = data;
  g_autofree char *path = ls_draw_scene_save (&ls_draw_scene_usual);
  const char *command[] = { g_getenv ("CLI"), "draws", path, "--group=shader", c->option, NULL };
  g_autofree char *out = NULL;
  g_autofree char *messages = NULL;
  g_autoptr (GString) text = NULL;

  g_assert_cmpint (ls_test_run (command, &out, &messages), ==, 0);
  text = g_string_new (out);
  for (const char *blank = " \n"; g_str_equal (c->option, "--json") && *blank != '\0'; blank++)
    g_string_replace (text, (char[]){ *blank, '\0' }, "", 0);
  for (const char *const *words = c->words; *words != NULL; words++)
    if (strstr (text->str, *words) == NULL)
      g_error ("No “%s” in %s", *words, out);
  g_clear_pointer (&messages, g_free);
  command[3] = "--group=thread";
  g_assert_cmpint (ls_test_run (command, NULL, &messages), ==, 2);
}

static const struct RuleCase
{
  const char *path;
  LsDrawScene scene;
  const LsRule *rule; /* the one of the two that fires, or NULL */
  const char *words;
} rule_cases[] = {
  { "/draws/rule/share", { { 7000, 500, 500 }, 6, 10000 }, &ls_rule_costly_draw, "takes 70" },
  { "/draws/rule/fragments",
    { { 7000, 500, 500 }, 6, 10000 },
    &ls_rule_costly_draw,
    "fragments stand out" },
  { "/draws/rule/overdraw",
    { { 7000, 500, 500 }, 6, 80000 },
    &ls_rule_costly_draw,
    "target 8.0 times" },
  { "/draws/rule/vertices",
    { { 7000, 500, 500 }, 90000, 100 },
    &ls_rule_costly_draw,
    "vertices stand out" },
  { "/draws/rule/no-counts",
    { { 7000, 500, 500 }, 6, NONE },
    &ls_rule_costly_draw,
    "not measured" },
  { "/draws/rule/shader",
    { { 4000, 4000, 4000 }, 6, 10000 },
    &ls_rule_costly_shader,
    "target 3.0 times" },
  { "/draws/rule/even", { { 500, 500, 500 }, 6, 10000 } },
  { "/draws/rule/idle-gpu", { { 7000, 500, 500 }, 6, 10000, 10000 } },
  { "/draws/rule/no-detail", { { 7000, 500, 500 }, 6, 10000, 0, TRUE } },
};

static void
test_rule (gconstpointer data)
{
  const struct RuleCase *c = data;
  g_autoptr (LsCapture) capture = ls_draw_scene_load (&c->scene);

  if (c->rule != NULL)
    {
      gint64 stake_ns = ls_test_assert_fires (c->rule, capture, c->words);

      g_assert_cmpint (stake_ns, >, capture->duration_ns / 2);
      g_assert_cmpint (stake_ns, <, capture->duration_ns);
    }
  if (c->rule != &ls_rule_costly_draw)
    ls_test_assert_silent (&ls_rule_costly_draw, capture);
  if (c->rule != &ls_rule_costly_shader)
    ls_test_assert_silent (&ls_rule_costly_shader, capture);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/draws/import", test_import);
  g_test_add_func ("/draws/jobs-stay", test_jobs_stay);
  g_test_add_func ("/draws/groups", test_groups);
  g_test_add_func ("/draws/saving", test_saving);
  g_test_add_func ("/draws/odd-records", test_odd_records);
  LS_TEST_ADD_CASES (command_cases, test_command);
  LS_TEST_ADD_CASES (rule_cases, test_rule);
  return g_test_run ();
}
