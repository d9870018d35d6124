/* Experiments and per-draw detail. The sketcher fails if the validation layer reports an error. */
#include <math.h>

#include "model/analysis/draws/draw-gaps.h"
#include "model/analysis/experiments/diagnosis.h"
#include "tests/record/vulkan/checks.h"

#define VALIDATED_MOCK VALIDATION ":" MOCK
#define NO_PROFILING "statistics:driver-lacks counters:driver-lacks"
#define HALF_PIXELS 8192

/* In @line, "--" stands for the sketcher and parts the recorder's options from its arguments. NULL,
 * and the test is skipped, if something is missing. The sketcher's own orders count only with an
 * option that steers, so some lines have one that changes nothing. */
static LsCapture *
record_sketcher (const char *layers, const char *line, char **messages)
{
  g_autofree char *program = ls_test_dup_program ("vulkan/sketcher");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) words = g_strsplit (line, " ", 0);
  g_auto (GStrv) arguments = NULL;
  g_autofree char *own_messages = NULL;
  LsCapture *capture;

  if (!g_file_test (program, G_FILE_TEST_EXISTS))
    {
      g_test_skip ("The sketcher needs glslangValidator and XCB to be built.");
      return NULL;
    }
  if (!choose_driver (LAVAPIPE, layers))
    return NULL;
  g_strv_builder_add_many (builder, "--collect", "calls,gpu,waits", NULL);
  for (char **word = words; *word != NULL; word++)
    g_strv_builder_add_many (builder, *word, g_str_equal (*word, "--") ? program : NULL, NULL);
  arguments = g_strv_builder_end (builder);
  capture = ls_test_record ((const char *const *) arguments, &own_messages);
  assert_went_well (capture, own_messages);
  if (messages != NULL)
    *messages = g_steal_pointer (&own_messages);
  return capture;
}

static void
assert_says (const char *messages, const char *text)
{
  if (strstr (messages, text) == NULL)
    g_error ("“%s” is missing from: %s", text, messages);
}

static const struct ExperimentCase
{
  const char *path;
  const char *layers;
  const char *line;
  const char *output;
  const char *spans;
} experiment_cases[] = {
  { "/layer/experiment/live", VALIDATION,
    "--experiment tiny-scissor -- halves 8 2:none 3:no-draws 4:none 5:tiny-scissor 6:tiny-textures "
    "7:no-vsync 8:none",
    "Frames: 0..d 000d .... 000d 0..d 000d 000d 000d\n",
    "tiny-scissor no-draws tiny-scissor tiny-textures:samplers-made no-vsync:swap-chain-made" },
  { "/layer/experiment/kept-plain", "",
    "--detail-frames 9 -- halves 4 once 2:no-draws 3:tiny-scissor 4:none",
    "Frames: 000d 000d 000d 000d\n", "no-draws:recorded-once tiny-scissor:recorded-once" },
  { "/layer/experiment/kept-altered", "", "--experiment no-draws -- halves 3 once 3:none",
    "Frames: .... .... ....\n", "no-draws none:lingers" },
  { "/layer/experiment/kept-secondary", "", "--experiment tiny-scissor -- kinds 3 2:none",
    "Frames:\n", "tiny-scissor none:lingers" },
  { "/layer/experiment/tiny-textures", VALIDATION,
    "--experiment tiny-textures -- halves 3 late 3:none", "Frames: 777d 777d 777d\n",
    "tiny-textures:no-mip-levels tiny-textures none:lingers" },
  { "/layer/experiment/no-vsync", VALIDATED_MOCK, "--experiment no-vsync -- halves 3 3:none",
    "Vsync is off.", "no-vsync none:lingers" },
};

static void
test_experiment (gconstpointer data)
{
  const struct ExperimentCase *c = data;
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture = record_sketcher (c->layers, c->line, &messages);
  g_autofree char *spans = NULL;

  if (capture == NULL)
    return;
  spans = ls_test_dump_experiments (capture);
  assert_says (messages, c->output);
  g_assert_cmpstr (spans, ==, c->spans);
}

static LsDraws *
list_draws (const LsCapture *capture)
{
  LsScope scope = ls_scope_of_range (capture, LS_RANGE_ALL);

  return ls_draws_new (&scope, NULL);
}

static const LsDraw *
find_draw (const LsDraws *draws, gint64 frame, gint64 number)
{
  for (guint i = 0; i < draws->draws->len; i++)
    {
      const LsDraw *draw = g_ptr_array_index (draws->draws, i);

      if (draw->frame == frame && draw->number == number)
        return draw;
    }
  g_error ("Frame %d has no draw %d.", (int) frame, (int) number);
}

static void
assert_gaps (const LsCapture *capture, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (LsDrawPart part = 0; part < LS_N_DRAW_PARTS; part++)
    {
      g_autoptr (GPtrArray) gaps = ls_draw_part_list_gaps (capture, part);

      for (guint i = 0; i < gaps->len; i++)
        g_string_append_printf (text, "%s%s:%s", text->len > 0 ? " " : "",
                                ls_draw_part_get_id (part), (char *) g_ptr_array_index (gaps, i));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
assert_is_linked_to_call (const LsCapture *capture, const LsDraw *draw)
{
  g_autoptr (LsDetails) details = NULL;
  LsLocatedEvent event;
  const LsLocatedEvent *call;

  g_assert_true (ls_capture_locate (capture, draw->event, &event));
  details = ls_details_new (capture, &event);
  g_assert_cmpuint (details->links->len, ==, 1);
  call = &g_array_index (details->links, LsLinkDetail, 0).other;
  g_assert_cmpint (call->row->lane->kind, ==, LS_LANE_API);
  g_assert_cmpstr (ls_capture_get_name (capture, call->event.label), ==,
                   draw->names[LS_DRAWS_BY_DRAW]);
}

/* The draws of the scene "kinds". */
static const struct Kind
{
  const char *command;
  const char *shader;
  const char *label;
  gint64 counts[LS_N_DRAW_COUNTS];
} kinds[] = {
  { "vkCmdDispatch", "Compute", "Outer", { -1, -1, -1, 40 } },
  { "vkCmdDraw", "Plain", "Outer", { 3, 1, HALF_PIXELS, -1 } },
  { "vkCmdDraw", "Left half", "Outer", { 3, 1, HALF_PIXELS, -1 } },
  { "vkCmdDrawIndexedIndirect", "Plain", "Inner", { 12, 4, 512, -1 } },
  { "vkCmdDraw", "Multiview", "Outer", { 6, 2, 512, -1 } },
};

static void
assert_kinds (const LsDraws *draws, gint64 frame)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      const LsDraw *draw = find_draw (draws, frame, (gint64) i + 1);

      g_assert_cmpstr (draw->names[LS_DRAWS_BY_DRAW], ==, kinds[i].command);
      g_assert_cmpstr (draw->names[LS_DRAWS_BY_SHADER], ==, kinds[i].shader);
      g_assert_cmpstr (draw->names[LS_DRAWS_BY_LABEL], ==, kinds[i].label);
      g_assert_cmpint (draw->width_px, ==, i > 0 ? 128 : -1);
      assert_is_linked_to_call (draws->capture, draw);
      for (LsDrawCount count = 0; count < LS_N_DRAW_COUNTS; count++)
        {
          gint64 expected = kinds[i].counts[count];

          /* Lavapipe counts blocks of 4×4 pixels, and twice where it has split a triangle. */
          if (count == LS_DRAW_FRAGMENTS && expected > 0)
            g_assert_true (draw->counts[count] >= expected
                           && draw->counts[count] <= expected + 256);
          else
            g_assert_cmpint (draw->counts[count], ==, expected);
        }
    }
  g_assert_cmpstr (find_draw (draws, frame, 2)->names[LS_DRAWS_BY_PASS], ==, "Picture");
}

static const struct DetailCase
{
  const char *path;
  const char *layers;
  const char *line;
  guint n_draws;
  gint64 kinds_frame; /* 0 unless that scene is whole in a frame */
  const char *gaps;
} detail_cases[] = {
  { "/layer/detail/chosen", VALIDATION, "--detail-frames 2-3 -- kinds 4", 10, 3, NO_PROFILING },
  { "/layer/detail/live", VALIDATED_MOCK, "--experiment no-vsync -- kinds 3 2:detail", 4, 0,
    "draws:recorded-once statistics:not-planned counters:not-planned" },
  { "/layer/detail/kept/chosen", VALIDATION, "--detail-frames 2,4 -- halves 5 once", 6, 0,
    NO_PROFILING },
  { "/layer/detail/kept/live", "", "--experiment no-vsync -- halves 3 once 2:detail", 0, 0,
    "draws:recorded-once" },
  { "/layer/detail/crowd", "", "--detail-frames 2 -- crowd 2", 700, 0, NO_PROFILING },
  { "/layer/detail/kept/crowd", "", "--detail-frames 2 -- crowd 2 once", 512, 0,
    "draws:too-many " NO_PROFILING },
  { "/layer/detail/own-query", VALIDATION, "--detail-frames 1 -- own-query 1", 5, 0,
    "counts:driver-lacks counts:program-uses " NO_PROFILING },
};

static void
test_detail (gconstpointer data)
{
  const struct DetailCase *c = data;
  g_autoptr (LsCapture) capture = record_sketcher (c->layers, c->line, NULL);
  g_autoptr (LsDraws) draws = NULL;

  if (capture == NULL)
    return;
  draws = list_draws (capture);
  g_assert_cmpuint (draws->draws->len, ==, c->n_draws);
  assert_gaps (capture, c->gaps);
  if (c->kinds_frame != 0)
    assert_kinds (draws, c->kinds_frame);
}

/* On a busy machine any draw may be held up, but not the same one in each frame. */
static void
test_heavy_draw (void)
{
  g_autoptr (LsCapture) capture = record_sketcher ("", "--detail-frames 2-5 -- one-heavy 5", NULL);
  g_autoptr (LsDraws) draws = NULL;
  gint64 longest_ns = 0;
  gint64 longest = 0;

  if (capture == NULL)
    return;
  draws = list_draws (capture);
  g_assert_cmpuint (draws->draws->len, ==, 160);
  for (gint64 number = 1; number <= 40; number++)
    {
      gint64 least_ns = G_MAXINT64;

      for (gint64 frame = 2; frame <= 5; frame++)
        least_ns = MIN (least_ns, find_draw (draws, frame, number)->time_ns);
      longest = least_ns > longest_ns ? number : longest;
      longest_ns = MAX (longest_ns, least_ns);
    }
  g_assert_cmpint (longest, ==, 25);
  g_assert_cmpstr (find_draw (draws, 2, longest)->names[LS_DRAWS_BY_SHADER], ==, "Heavy");
}

/* The reading whose name starts with @start, or NaN. */
static double
find_reading (const GArray *readings, const char *start)
{
  for (guint i = 0; readings != NULL && i < readings->len; i++)
    if (g_str_has_prefix (g_array_index (readings, LsDrawReading, i).name, start))
      return g_array_index (readings, LsDrawReading, i).value;
  return NAN;
}

static void
test_mock_profiling (void)
{
  g_autofree char *messages = NULL;
  g_autoptr (LsCapture) capture =
      record_sketcher (VALIDATED_MOCK, "--detail-frames 2 -- kinds 4", &messages);
  g_autoptr (LsDraws) draws = NULL;
  const LsDraw *draw;

  if (capture == NULL)
    return;
  draws = list_draws (capture);
  assert_kinds (draws, 2);
  assert_gaps (capture, "counters:not-allowed");
  assert_says (messages, "Vsync is on.");
  assert_says (messages, "The counters are unlocked.");

  /* Three fit into a pass, and the preferred ones are the last that the mock lists. */
  draw = find_draw (draws, 2, 2);
  g_assert_cmpuint (draw->counters->len, ==, 3);
  g_assert_cmpfloat (find_reading (draw->counters, "Sampler busy"), ==, 62.5);
  g_assert_cmpfloat (find_reading (draw->counters, "Memory reads"), ==, 4 * HALF_PIXELS);
  g_assert_cmpfloat (find_reading (draw->statistics, "Fragment: Registers"), ==, 48);
  g_assert_cmpfloat (find_reading (draw->statistics, "Fragment: Spills"), ==, 3);
  g_assert_true (isnan (find_reading (find_draw (draws, 2, 5)->counters, "Sampler busy")));
}

static void
test_mock_refusal (void)
{
  g_autoptr (LsCapture) capture = NULL;

  g_setenv ("MOCK_IS_LOCKED", "1", TRUE);
  capture = record_sketcher (MOCK, "--detail-frames 1 -- halves 1", NULL);
  g_unsetenv ("MOCK_IS_LOCKED");
  if (capture != NULL)
    assert_gaps (capture, "counters:driver-refuses");
}

static const struct DiagnosisCase
{
  const char *path;
  const char *line;
  const char *id;
  const char *vaguer_id;
} diagnosis_cases[] = {
  { "/layer/diagnosis/fill",
    "--detail-frames 99 -- fill 80 17:no-draws 33:none 49:tiny-scissor 65:none", "pixels",
    "draws" },
  { "/layer/diagnosis/cpu", "--detail-frames 99 -- cpu 48 17:no-draws 33:none", "cpu", "unknown" },
};

/* A busy machine may leave it open, but must not make it wrong. */
static void
test_diagnosis (gconstpointer data)
{
  const struct DiagnosisCase *c = data;
  g_autoptr (LsCapture) capture = record_sketcher ("", c->line, NULL);
  g_autoptr (LsInquiry) inquiry = NULL;
  g_autoptr (LsDiagnosis) diagnosis = NULL;

  if (capture == NULL)
    return;
  inquiry = ls_inquiry_new (&(LsScope){ capture, LS_RANGE_ALL }, NULL, NULL, NULL);
  diagnosis = ls_diagnosis_new (inquiry);
  g_test_message ("The diagnosis is %s.", diagnosis->id);
  g_assert_cmpuint (diagnosis->trials->len, >, 0);
  for (guint i = 0; i < diagnosis->trials->len; i++)
    g_assert_true (ls_trial_is_measured (ls_trials_get (diagnosis->trials, i)));
  if (!g_str_equal (diagnosis->id, "unknown") && !g_str_equal (diagnosis->id, c->vaguer_id))
    g_assert_cmpstr (diagnosis->id, ==, c->id);
}

void
add_steering_tests (void)
{
  LS_TEST_ADD_CASES (experiment_cases, test_experiment);
  LS_TEST_ADD_CASES (detail_cases, test_detail);
  LS_TEST_ADD_CASES (diagnosis_cases, test_diagnosis);
  g_test_add_func ("/layer/detail/heavy", test_heavy_draw);
  g_test_add_func ("/layer/detail/mock/profiling", test_mock_profiling);
  g_test_add_func ("/layer/detail/mock/refusal", test_mock_refusal);
}
