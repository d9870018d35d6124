/* Experiments and per-draw detail. The programs check their own pixels and state. */
#include "model/analysis/draws/draw-gaps.h"
#include "model/analysis/experiments/diagnosis.h"
#include "tests/record/gl/checks.h"

typedef struct
{
  const char *path;
  const char *program;
  const char *first_argument;
  const char *scene;
  const char *experiment; /* at the start */
  const char *spans;
} ExperimentCase;

static const ExperimentCase experiment_cases[] = {
  { "/gl/experiment/no-draws/glx", "subject", "glx", "no-draws", NULL, "no-draws" },
  { "/gl/experiment/no-draws/es", "subject", "es", "no-draws", NULL, "no-draws" },
  { "/gl/experiment/tiny-scissor/egl", "subject", "egl", "tiny-scissor", NULL,
    "tiny-scissor tiny-scissor" },
  { "/gl/experiment/tiny-scissor/es", "subject", "es", "tiny-scissor", NULL, "tiny-scissor" },
  { "/gl/experiment/tiny-textures/glx", "subject", "glx", "tiny-textures", NULL,
    "tiny-textures tiny-textures" },
  { "/gl/experiment/tiny-textures/es", "subject", "es", "tiny-textures", NULL,
    "tiny-textures tiny-textures" },
  { "/gl/experiment/legacy", "subject", "glx", "legacy", NULL,
    "no-draws tiny-scissor tiny-scissor:unsupported" },
  { "/gl/experiment/obstacles", "subject", "egl", "from-start", "no-draws",
    "no-draws tiny-textures:no-mip-levels no-vsync:vsync-is-off "
    "tiny-textures:no-mip-levels tiny-textures" },
  { "/gl/experiment/no-vsync/egl", "fake-swapper", "egl", NULL, "no-vsync",
    "no-vsync no-vsync no-vsync:vsync-is-off" },
  { "/gl/experiment/no-vsync/ext", "fake-swapper", "GLX_EXT_swap_control_tear GLX_EXT_swap_control",
    NULL, "no-vsync", "no-vsync no-vsync no-vsync:vsync-is-off" },
  { "/gl/experiment/no-vsync/mesa", "fake-swapper", "GLX_MESA_swap_control", NULL, "no-vsync",
    "no-vsync no-vsync no-vsync:vsync-is-off" },
  { "/gl/experiment/no-vsync/sgi", "fake-swapper", "GLX_SGI_swap_control", NULL, "no-vsync",
    "no-vsync:unsupported" },
};

/* @options ends with NULL. */
static LsCapture *
record (const char *const *options, const char *name, const char *first, const char *scene,
        const char *n_frames)
{
  g_autofree char *relative = g_strconcat ("gl/", name, NULL);
  g_autofree char *program = ls_test_dup_program (relative);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) arguments = NULL;
  g_autofree char *messages = NULL, *problems = NULL;
  LsCapture *capture;

  g_strv_builder_addv (builder, (const char **) options);
  g_strv_builder_add_many (builder, "--collect", "calls,gpu", "--", program, first, scene, n_frames,
                           NULL);
  arguments = g_strv_builder_end (builder);
  capture = ls_test_record ((const char *const *) arguments, &messages);
  /* A diagnosis ends the program. */
  if (!g_str_equal (options[0], "--diagnose")
      && g_strcmp0 (ls_test_get_property (capture, "Exit status"), "0") != 0)
    g_error ("The program failed: %s", messages);
  problems = ls_test_dump_problems (capture);
  g_assert_cmpstr (problems, ==, "");
  return capture;
}

/* Those that switch by themselves have detail on, which they must not notice either. */
static void
test_experiment (gconstpointer data)
{
  const ExperimentCase *c = data;
  const char *options[] = { c->experiment != NULL ? "--experiment" : "--detail-frames",
                            c->experiment != NULL ? c->experiment : "2-3", NULL };
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *spans = NULL;

  if (c->scene != NULL && !ls_test_has_driver (c->first_argument))
    return;
  capture = record (options, c->program, c->first_argument, c->scene, NULL);
  spans = ls_test_dump_experiments (capture);
  g_assert_cmpstr (spans, ==, c->spans);
}

static LsDraws *
list_draws (LsCapture *capture)
{
  return ls_draws_new (&(LsScope){ capture, LS_RANGE_ALL }, NULL);
}

static int
compare_order (gconstpointer a, gconstpointer b)
{
  gint64 left = (*(const LsDraw *const *) a)->number, right = (*(const LsDraw *const *) b)->number;

  return (left > right) - (left < right);
}

/* A line for each: its command, pass, shader and label, its target's width and its counts.
 * A driver may shade whole blocks along an edge, so fragments are in whole squares of SHADOW_PX. */
static char *
dump_draws (const LsDraws *draws)
{
  g_autoptr (GPtrArray) in_order = g_ptr_array_copy (draws->draws, NULL, NULL);
  GString *text = g_string_new (NULL);

  g_ptr_array_set_free_func (in_order, NULL);
  g_ptr_array_sort (in_order, compare_order);
  for (guint i = 0; i < in_order->len; i++)
    {
      const LsDraw *draw = g_ptr_array_index (in_order, i);

      for (guint j = 0; j < LS_N_DRAW_GROUPINGS; j++)
        g_string_append_printf (text, "%s|", draw->names[j] != NULL ? draw->names[j] : "");
      g_string_append_printf (text, "%d:", (int) draw->width_px);
      for (guint j = 0; j < LS_N_DRAW_COUNTS; j++)
        g_string_append_printf (text, " %d",
                                (int) (j == LS_DRAW_FRAGMENTS && draw->counts[j] > 0
                                           ? draw->counts[j] / SHADOW_PX / SHADOW_PX
                                           : draw->counts[j]));
      g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

static void
assert_gap (const LsCapture *capture, LsDrawPart part, const char *id)
{
  g_autoptr (GPtrArray) gaps = ls_draw_part_list_gaps (capture, part);

  g_assert_cmpuint (gaps->len, ==, id != NULL);
  if (id != NULL)
    g_assert_cmpstr (g_ptr_array_index (gaps, 0), ==, id);
}

static void
assert_linked (const LsCapture *capture, const LsDraw *draw)
{
  LsLocatedEvent event;
  g_autoptr (LsDetails) details = NULL;

  g_assert_true (ls_capture_locate (capture, draw->event, &event));
  details = ls_details_new (capture, &event);
  g_assert_cmpuint (details->links->len, ==, 1);
  g_assert_cmpstr (ls_capture_get_name (
                       capture, g_array_index (details->links, LsLinkDetail, 0).other.event.label),
                   ==, draw->names[LS_DRAWS_BY_DRAW]);
}

/* The program counts those of its first draw itself, and makes a mark of the number. */
static void
assert_fragments (const LsCapture *capture, const LsDraw *draw)
{
  g_autofree char *mark = g_strdup_printf ("%" G_GINT64_FORMAT, draw->counts[LS_DRAW_FRAGMENTS]);

  if (draw->number == 1 && draw->counts[LS_DRAW_FRAGMENTS] >= 0)
    g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_THREAD, mark), ==, 1);
}

#define DESKTOP_DRAWS                                                                              \
  "glDrawArrays|Shadow map|Plain|Shadows|64: 4 2 1 -1\n"                                           \
  "glDrawArraysInstanced|Default framebuffer|Plain||256: 12 6 3 -1\n"                              \
  "glDispatchCompute|Compute|Counter||-1: -1 -1 -1 20\n"                                           \
  "glDrawArrays|Default framebuffer|Plain||256: -1 1 0 -1\n"                                       \
  "glCallList|Default framebuffer|||256: 4 1 1 -1\n"                                               \
  "glBegin|Default framebuffer|||256: 1 1 0 -1\n"

static const struct CountCase
{
  const char *path, *system, *renderer, *gap, *draws;
} count_cases[] = {
  { "/gl/detail/counts/glx", "glx", "force_gl_renderer=llvmpipe", "program-uses", DESKTOP_DRAWS },
  { "/gl/detail/counts/hardware", "egl", AS_A_GPU, "program-uses", DESKTOP_DRAWS },
  { "/gl/detail/counts/es", "es", "force_gl_renderer=llvmpipe", "api-lacks",
    "glDrawArrays|Shadow map|Plain|Shadows|64: -1 -1 -1 -1\n"
    "glDrawArraysInstanced|Default framebuffer|Plain||256: -1 -1 -1 -1\n"
    "glDispatchCompute|Compute|Counter||-1: -1 -1 -1 -1\n" },
};

static void
test_counts (gconstpointer data)
{
  const struct CountCase *c = data;
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsDraws) draws = NULL;
  g_autofree char *text = NULL;

  if (!ls_test_has_driver (c->system))
    return;
  capture = record ((const char *[]){ "--detail-frames", "2", "--env", c->renderer, NULL },
                    "subject", c->system, "counts", "4");
  draws = list_draws (capture);
  text = dump_draws (draws);
  g_assert_cmpstr (text, ==, c->draws);
  for (guint i = 0; i < draws->draws->len; i++)
    {
      assert_linked (capture, g_ptr_array_index (draws->draws, i));
      assert_fragments (capture, g_ptr_array_index (draws->draws, i));
    }
  g_assert_cmpuint (ls_test_count_named (capture, LS_LANE_GPU, "Shadow map"), ==, 1);
  assert_gap (capture, LS_DRAW_PART_DRAWS, NULL);
  assert_gap (capture, LS_DRAW_PART_COUNTS, c->gap);
  assert_gap (capture, LS_DRAW_PART_SHADER_STATISTICS, "api-lacks");
  assert_gap (capture, LS_DRAW_PART_COUNTERS, "api-lacks");
}

/* On a busy machine any draw may be held up, but not in each frame: the quickest of each counts. */
static void
test_one_draw (void)
{
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsDraws) draws = NULL;
  gint64 least_ns[N_CHEAP_DRAWS + 1] = { 0 };

  if (!ls_test_has_driver ("egl"))
    return;
  capture = record ((const char *[]){ "--detail-frames", "3-8", NULL }, "subject", "egl",
                    "one-draw", "9");
  draws = list_draws (capture);
  g_assert_cmpuint (draws->draws->len, ==, 6 * G_N_ELEMENTS (least_ns));
  for (guint i = 0; i < draws->draws->len; i++)
    {
      const LsDraw *draw = g_ptr_array_index (draws->draws, i);

      g_assert_cmpint (draw->number, >=, 1);
      g_assert_cmpint (draw->number, <=, G_N_ELEMENTS (least_ns));
      g_assert_cmpstr (draw->names[LS_DRAWS_BY_SHADER], ==,
                       draw->number - 1 == N_CHEAP_DRAWS / 2 ? "Costly" : "Plain");
      least_ns[draw->number - 1] = draw->time_ns;
    }
  for (guint i = 0; i < G_N_ELEMENTS (least_ns); i++)
    g_assert_true (i == N_CHEAP_DRAWS / 2 || least_ns[i] < least_ns[N_CHEAP_DRAWS / 2]);
}

/* More than the recorder has room for at a time. */
static void
test_crowd (void)
{
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsDraws) draws = NULL;

  if (!ls_test_has_driver ("es"))
    return;
  capture = record ((const char *[]){ "--detail-frames", "1", "--env", AS_A_GPU, NULL }, "subject",
                    "es", "crowd", NULL);
  draws = list_draws (capture);
  g_assert_cmpuint (draws->draws->len, >, N_CROWDED_DRAWS * 9 / 10);
  assert_gap (capture, LS_DRAW_PART_DRAWS, draws->draws->len < N_CROWDED_DRAWS ? "too-many" : NULL);
}

/* The made-up driver ends the game if it is flushed or made to wait. */
static void
test_late_results (void)
{
  g_autofree char *plugin = ls_test_dup_program ("gl/libfake-plugin.so");
  g_autoptr (LsCapture) capture = record ((const char *[]){ "--detail-frames", "1-2,8", NULL },
                                          "fake-game", plugin, NULL, NULL);
  g_autoptr (LsDraws) draws = list_draws (capture);

  g_assert_cmpuint (draws->draws->len, ==, 3);
  g_assert_cmpint (((const LsDraw *) g_ptr_array_index (draws->draws, 2))->time_ns, >=,
                   FAKE_JOB_NS);
  assert_gap (capture, LS_DRAW_PART_COUNTS, "driver-lacks");
}

/* Pixels are nearly all of its frame. A busy machine may only leave the intervals too wide. */
static void
test_diagnosis (void)
{
  g_autoptr (LsCapture) capture = NULL;
  g_autoptr (LsInquiry) inquiry = NULL;
  g_autoptr (LsDiagnosis) diagnosis = NULL;
  gboolean is_clear = TRUE;

  if (!ls_test_has_driver ("egl"))
    return;
  capture = record ((const char *[]){ "--diagnose", "--step", "200ms", NULL }, "subject", "egl",
                    "fill", "100000000");
  inquiry = ls_inquiry_new (&(LsScope){ capture, LS_RANGE_ALL }, NULL, NULL, NULL);
  diagnosis = ls_diagnosis_new (inquiry);
  g_assert_cmpuint (diagnosis->trials->len, ==, LS_N_EXPERIMENTS - 1);
  for (guint i = 0; i < diagnosis->trials->len; i++)
    {
      const LsTrial *trial = ls_trials_get (diagnosis->trials, i);
      gboolean applies = trial->span.experiment <= LS_EXPERIMENT_TINY_SCISSOR;

      g_assert_cmpint (ls_trial_is_measured (trial), ==, applies);
      g_assert_true (!applies || trial->saving_ns > 0);
      is_clear &= !applies || trial->status == LS_TRIAL_FASTER;
    }
  if (is_clear)
    g_assert_cmpstr (diagnosis->id, ==, "pixels");
}

void
ls_test_add_steering_tests (void)
{
  LS_TEST_ADD_CASES (experiment_cases, test_experiment);
  LS_TEST_ADD_CASES (count_cases, test_counts);
  g_test_add_func ("/gl/detail/one-draw", test_one_draw);
  g_test_add_func ("/gl/detail/crowd", test_crowd);
  g_test_add_func ("/gl/detail/late-results", test_late_results);
  g_test_add_func ("/gl/diagnosis", test_diagnosis);
}
