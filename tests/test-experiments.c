/* From the records of experiments to the diagnosis, on made-up programs. */
#include "model/analysis/experiments/trial-words.h"
#include "model/analysis/summary/summary.h"
#include "model/saving/saving.h"
#include "tests/record/made-trials.h"
#include "tests/rule-checks.h"
#include "tests/support.h"

#define MS G_GINT64_CONSTANT (1000000)
#define FILL                                                                                       \
  {                                                                                                \
    .cpu_ms = 5, .vertex_ms = 2, .pixel_ms = 20                                                    \
  }

static const MadeProgram fill = FILL;

static LsCapture *
load (const MadeProgram *program, const char *plan, guint32 seed)
{
  g_autoptr (GBytes) journal = make_trials (program, plan, seed);

  return ls_test_load_bytes (journal);
}

static LsInquiry *
inquire (LsCapture *capture, LsRange range)
{
  return ls_inquiry_new (&(LsScope){ capture, range }, NULL, NULL, NULL);
}

static LsDiagnosis *
diagnose (const MadeProgram *program, const char *plan, guint32 seed)
{
  g_autoptr (LsCapture) capture = load (program, plan, seed);
  g_autoptr (LsInquiry) inquiry = inquire (capture, LS_RANGE_ALL);

  return ls_diagnosis_new (inquiry);
}

static const struct DiagnosisCase
{
  const char *path;
  MadeProgram program;
  const char *plan;
  const char *id;
  const char *words; /* in the title or the evidence */
  const char *experiment;
} diagnosis_cases[] = {
  { "/diagnosis/cpu", { 20, .pixel_ms = 8 }, DIAGNOSE_PLAN, "cpu", "The CPU limits" },
  { "/diagnosis/other-thread",
    { 4, .wait_ms = 18, .pixel_ms = 8, .jitter = 0.1 },
    DIAGNOSE_PLAN,
    "cpu",
    "CPU’s side" },
  { "/diagnosis/draw-calls", { 5, 17, .pixel_ms = 8 }, DIAGNOSE_PLAN, "draw-calls", "draw calls" },
  { "/diagnosis/pixels", FILL, DIAGNOSE_PLAN, "pixels", "Tiny Scissor saves" },
  { "/diagnosis/textures",
    { 5, .pixel_ms = 6, .texture_ms = 16 },
    DIAGNOSE_PLAN,
    "textures",
    "Tiny Textures saves" },
  { "/diagnosis/some-textures",
    { 5, .pixel_ms = 16, .texture_ms = 7 },
    DIAGNOSE_PLAN,
    "pixels",
    "Tiny Textures saves" },
  { "/diagnosis/geometry",
    { 5, .vertex_ms = 20, .pixel_ms = 2 },
    DIAGNOSE_PLAN,
    "geometry",
    "Vertex or compute" },
  { "/diagnosis/vsync",
    { 5, .pixel_ms = 8, .has_vsync = TRUE },
    DIAGNOSE_PLAN,
    "capped",
    "No Vsync saves" },
  { "/diagnosis/missed-vsync",
    { 5, .pixel_ms = 20, .has_vsync = TRUE },
    DIAGNOSE_PLAN,
    "pixels",
    "No Vsync saves" },
  { "/diagnosis/vsync-hides",
    { 5, .pixel_ms = 8, .has_vsync = TRUE },
    "none no-draws none no-vsync:swap-chain-made@100 none",
    "capped",
    "hides",
    "no-vsync" },
  { "/diagnosis/copies", { 5, .copy_ms = 22 }, DIAGNOSE_PLAN, "unknown", "cannot tell" },
  { "/diagnosis/only-no-draws", FILL, "none no-draws none", "draws", "open", "tiny-scissor" },
  { "/diagnosis/only-scissor", FILL, "none tiny-scissor none", "pixels",
    "texture reads was not measured", "tiny-textures" },
  { "/diagnosis/only-textures", FILL, "none tiny-textures none", "unknown", "no clear change",
    "no-draws" },
  { "/diagnosis/back-to-back", FILL, "none no-draws tiny-scissor tiny-textures none", "pixels",
    "No Draws saves" },
  { "/diagnosis/one-side", FILL, "none tiny-scissor", "pixels", "one side only", "tiny-textures" },
  { "/diagnosis/from-the-start", FILL, "tiny-scissor", "no-baseline", "no true baseline" },
  { "/diagnosis/obstacle", FILL, "none no-draws:recorded-once none", "unknown", "reuses commands",
    "no-draws" },
  { "/diagnosis/no-way", FILL, "none no-vsync:unsupported none", "unknown", "cannot be done" },
  { "/diagnosis/too-short", FILL, "none no-draws@40 none", "unknown", "too few frames",
    "no-draws" },
  { "/diagnosis/lingering", FILL, "none tiny-textures none:lingers no-vsync*0.5 none:lingers",
    "unknown", "No Vsync was not measured", "no-draws" },
  { "/diagnosis/new-scene",
    { 40 },
    "none tiny-scissor*0.4 none*0.4",
    "unknown",
    "no clear change",
    "no-draws" },
  { "/diagnosis/noise",
    { 40, .jitter = 1 },
    "none no-draws none",
    "unknown",
    "vary too much",
    "diagnose" },
  { "/diagnosis/contradiction",
    { 20 },
    "none no-draws none tiny-scissor*0.5 none",
    "unknown",
    "contradict",
    "diagnose" },
};

static void
test_diagnosis (gconstpointer data)
{
  const struct DiagnosisCase *c = data;
  g_autoptr (LsDiagnosis) diagnosis = diagnose (&c->program, c->plan, 1);
  g_autofree char *text = g_strjoin (". ", diagnosis->title, diagnosis->evidence, NULL);

  g_test_message ("%s", text);
  g_assert_cmpstr (diagnosis->id, ==, c->id);
  g_assert_nonnull (strstr (text, c->words));
  g_assert_cmpstr (diagnosis->experiment, ==, c->experiment);
}

/* The slow frames after each switch, and a scene long before, must not show in it. */
static void
test_saving (void)
{
  g_autoptr (LsDiagnosis) diagnosis =
      diagnose (&fill, "none*2@4000 none@2500 tiny-scissor none", 2);
  const LsTrial *trial = ls_trials_get (diagnosis->trials, 0);

  g_assert_cmpuint (diagnosis->trials->len, ==, 1);
  g_assert_false (trial->baselines_disagree);
  g_assert_cmpfloat (trial->margin_ns, <, 0.6 * MS);
  g_assert_cmpfloat_with_epsilon (trial->saving_ns, 17.1 * MS, trial->margin_ns);
  g_assert_cmpfloat_with_epsilon (trial->altered.frame_ns, 5.02 * MS, 0.05 * MS);
}

static void
test_detail (void)
{
  g_autoptr (LsDiagnosis) diagnosis =
      diagnose (&fill, "none none:detail*4@500 tiny-scissor none", 2);
  const LsTrial *trial = ls_trials_get (diagnosis->trials, 0);

  g_assert_cmpfloat_with_epsilon (trial->before_ns, 22.1 * MS, 0.5 * MS);
}

static void
test_drift (void)
{
  g_autoptr (LsDiagnosis) diagnosis = diagnose (&fill, "none tiny-scissor none*1.3", 3);
  const LsTrial *trial = ls_trials_get (diagnosis->trials, 0);

  g_assert_true (trial->baselines_disagree);
  g_assert_cmpint (trial->status, ==, LS_TRIAL_FASTER);
  g_assert_cmpfloat (trial->saving_ns - trial->margin_ns, <,
                     trial->before_ns - trial->altered.frame_ns);
  g_assert_nonnull (strstr (diagnosis->evidence, "baselines disagree"));
}

/* No experiment changes this program. */
static void
test_false_savings (void)
{
  guint n_trials = 0, n_clear = 0;

  for (guint32 seed = 0; seed < 50; seed++)
    {
      g_autoptr (LsDiagnosis) diagnosis =
          diagnose (&(MadeProgram){ 50, .jitter = 0.25 }, DIAGNOSE_PLAN, seed);

      for (guint i = 0; i < diagnosis->trials->len; i++, n_trials++)
        n_clear += ls_trials_get (diagnosis->trials, i)->status != LS_TRIAL_UNCLEAR;
      g_assert_true (g_str_equal (diagnosis->id, "cpu") || g_str_equal (diagnosis->id, "unknown"));
    }
  g_test_message ("%u of %u are clear by chance", n_clear, n_trials);
  g_assert_cmpuint (n_trials, ==, 200);
  g_assert_cmpuint (n_clear, <=, n_trials / 20);
}

/* "no-draws[2,4)", in whole seconds. */
static void
assert_spans (const LsCapture *capture, const char *expected)
{
  g_autoptr (GArray) spans =
      ls_experiment_spans_list (capture, ls_capture_find_experiment_lane (capture, NULL));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < spans->len; i++)
    {
      const LsExperimentSpan *span = &g_array_index (spans, LsExperimentSpan, i);

      g_string_append_printf (text, "%s:%s[%.0f,%.0f) ", ls_experiment_get_id (span->experiment),
                              ls_obstacle_get_id (span->obstacle),
                              (double) span->range.start_ns / 1e9,
                              (double) span->range.end_ns / 1e9);
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_marks (void)
{
  static const char all[] = "no-draws:none[2,4) none:lingers[4,6) no-vsync:vsync-is-off[6,8)";
  g_autoptr (LsCapture) capture =
      load (&fill, "none no-draws none:lingers no-vsync:vsync-is-off", 1);
  g_autoptr (LsCapture) reopened = ls_test_reopen (capture);
  g_autoptr (LsCapture) excerpt =
      ls_save_prepare (&(LsSaveOptions){ { capture, { 3000 * MS, 7000 * MS } } }, NULL);
  const LsLane *lane = ls_capture_find_experiment_lane (capture, NULL);

  g_assert_cmpuint (capture->problems->len, ==, 0);
  assert_spans (capture, all);
  assert_spans (reopened, all);
  assert_spans (excerpt, "no-draws:none[0,1) none:lingers[1,3) no-vsync:vsync-is-off[3,4)");
  g_assert_cmpint (ls_capture_get_lane (capture, lane->index - 1)->kind, ==, LS_LANE_FRAMES);
  g_assert_false (ls_row_role_is_work (ls_lane_get_row (lane, 0)->role));
}

static void
test_odd_records (void)
{
  MadeRun run = { g_byte_array_new () };
  g_autoptr (GBytes) journal = NULL;
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *problems = NULL;
  g_auto (GStrv) lines = NULL;

  PUT (&run, LS_ENTRY_EXPERIMENT, 0, "", LS_EXPERIMENT_NO_VSYNC);
  PUT (&run, LS_ENTRY_START, 1000 * MS, "", 0);
  /* Another thread's page reaches the journal first. */
  PUT (&run, LS_ENTRY_EXPERIMENT, 3500 * MS, "", LS_EXPERIMENT_NO_DRAWS, LS_OBSTACLE_RECORDED_ONCE);
  PUT (&run, LS_ENTRY_EXPERIMENT, 3000 * MS, "", LS_EXPERIMENT_NO_DRAWS);
  PUT (&run, LS_ENTRY_EXPERIMENT, 4000 * MS, "", LS_N_EXPERIMENTS);
  PUT (&run, LS_ENTRY_EXPERIMENT, 4000 * MS, "", LS_EXPERIMENT_NONE, G_MAXUINT64);
  PUT (&run, LS_ENTRY_TICK, 6000 * MS, "", 0);
  journal = g_byte_array_free_to_bytes (run.journal);
  capture = ls_test_load_bytes (journal);
  problems = ls_test_dump_problems (capture);
  g_assert_cmpstr (problems, ==, "invalid-event:2");
  assert_spans (capture, "no-vsync:none[0,2) no-draws:recorded-once[2,5)");
  lines = ls_experiments_dup_lines (capture);
  g_assert_cmpuint (g_strv_length (lines), ==, 4);
  g_assert_nonnull (strstr (lines[1], "too few frames"));
  g_assert_nonnull (strstr (lines[2], "--experiment no-draws"));
}

static LsSummary *
summarize (LsCapture *capture, LsRange range)
{
  g_autoptr (LsInquiry) inquiry = inquire (capture, range);

  return ls_summary_new (inquiry);
}

static void
test_summary (void)
{
  g_autoptr (LsCapture) capture = load (&fill, "none no-draws none tiny-scissor none", 1);
  g_autoptr (LsSummary) whole = summarize (capture, LS_RANGE_ALL);
  g_autoptr (LsSummary) plain = summarize (capture, (LsRange){ 0, 1900 * MS });

  ls_test_assert_fires (&ls_rule_experiments, capture, "Fill rate");
  g_assert_cmpstr (whole->verdict.id, ==, "gpu-bound");
  g_assert_nonnull (strstr (whole->verdict.sentence, "Without them, the average is 45"));
  g_assert_cmpstr (g_array_index (whole->findings, LsFinding, 0).id, ==, "experiments");
  g_assert_nonnull (strstr (whole->experiment_note, "(No Draws, Tiny Scissor)"));
  /* The GPU idles under No Draws, which is not the program's fault. */
  ls_test_assert_silent (&ls_rule_gpu_starved, capture);
  ls_test_assert_fires (&ls_rule_gpu_saturated, capture, "saturated");
  g_assert_null (plain->experiment_note);
  g_assert_cmpstr (g_array_index (plain->findings, LsFinding, 0).id, ==, "gpu-saturated");
}

static void
test_offers (void)
{
  g_autoptr (LsCapture) slow = load (&fill, "none", 1);
  g_autoptr (LsCapture) capped = load (&(MadeProgram){ 5, .has_vsync = TRUE }, "none", 1);
  g_autoptr (LsSummary) of_slow = summarize (slow, LS_RANGE_ALL);
  g_autoptr (LsSummary) of_capped = summarize (capped, LS_RANGE_ALL);

  ls_test_assert_silent (&ls_rule_experiments, slow);
  g_assert_null (of_slow->experiment_note);
  g_assert_cmpstr (g_array_index (of_slow->findings, LsFinding, 0).experiment, ==, "diagnose");
  g_assert_null (of_slow->verdict.experiment);
  g_assert_cmpstr (of_capped->verdict.experiment, ==, "no-vsync");
}

static char *
write_trials (const char *name, const char *plan)
{
  g_autoptr (GBytes) journal = make_trials (&fill, plan, 1);

  return ls_test_write_file (name, journal);
}

static void
assert_prints (const char *command, const char *path, const char *argument, const char *words)
{
  g_autofree char *out = NULL;

  g_assert_cmpint (
      ls_test_run ((const char *[]){ g_getenv ("CLI"), command, path, argument, NULL }, &out, NULL),
      ==, 0);
  if (strstr (out, words) == NULL)
    g_error ("“%s” is not in:\n%s", words, out);
}

static void
test_commands (void)
{
  g_autofree char *plain = write_trials ("plain", "none");
  g_autofree char *restarted = write_trials ("restarted", "tiny-scissor");

  assert_prints ("experiments", plain, NULL, "No experiment ran");
  assert_prints ("experiments", plain, "--json", "\"diagnosis\": null");
  assert_prints ("experiments", restarted, NULL, "Record the same scene");
  assert_prints ("experiments", restarted, "--json", "\"saving_ns\": null");
  assert_prints ("experiments", restarted, "--csv", "tiny-scissor,Tiny Scissor,no-baseline,");
  assert_prints ("findings", plain, "--json", "\"experiment\": \"diagnose\"");
  assert_prints ("summary", restarted, "--markdown", "(Tiny Scissor)");
  assert_prints ("compare", plain, restarted, "Experiment");
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  LS_TEST_ADD_CASES (diagnosis_cases, test_diagnosis);
  g_test_add_func ("/experiments/saving", test_saving);
  g_test_add_func ("/experiments/detail", test_detail);
  g_test_add_func ("/experiments/drift", test_drift);
  g_test_add_func ("/experiments/false-savings", test_false_savings);
  g_test_add_func ("/experiments/marks", test_marks);
  g_test_add_func ("/experiments/odd-records", test_odd_records);
  g_test_add_func ("/experiments/summary", test_summary);
  g_test_add_func ("/experiments/offers", test_offers);
  g_test_add_func ("/experiments/commands", test_commands);
  return g_test_run ();
}
