#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/compare/verdict.h"
#include "widgets/paint/pair-image.h"

#define DEFAULT_WIDTH_PX 1600
#define DEFAULT_HEIGHT_PX 900
/* So that the sum with any time fits. */
#define MAX_OFFSET_NS (-LS_TIME_MIN)

static LsImageOptions image = { .width_px = DEFAULT_WIDTH_PX, .height_px = DEFAULT_HEIGHT_PX };

static gboolean
parse_size (const char *option, const char *value, gpointer data, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (value, "xX", 0);
  guint64 width_px;
  guint64 height_px;

  if (g_strv_length (sides) != 2
      || !g_ascii_string_to_unsigned (sides[0], 10, LS_IMAGE_MIN_WIDTH_PX, LS_IMAGE_MAX_SIDE_PX,
                                      &width_px, NULL)
      || !g_ascii_string_to_unsigned (sides[1], 10, LS_IMAGE_MIN_HEIGHT_PX, LS_IMAGE_MAX_SIDE_PX,
                                      &height_px, NULL))
    return ls_fail_usage (error, _ ("--size takes WIDTHxHEIGHT, from %dx%d to %dx%d, not “%s”."),
                          LS_IMAGE_MIN_WIDTH_PX, LS_IMAGE_MIN_HEIGHT_PX, LS_IMAGE_MAX_SIDE_PX,
                          LS_IMAGE_MAX_SIDE_PX, value);
  image.width_px = (int) width_px;
  image.height_px = (int) height_px;
  return TRUE;
}

static gboolean
parse_theme (const char *option, const char *value, gpointer data, GError **error)
{
  image.is_dark = g_str_equal (value, "dark");
  return image.is_dark || g_str_equal (value, "light")
         || ls_fail_usage (error, _ ("--theme takes light or dark, not “%s”."), value);
}

static const GOptionEntry options[] = {
  { "size", 0, 0, G_OPTION_ARG_CALLBACK, parse_size, N_ ("In pixels; 1600x900 by default"),
    N_ ("WIDTHxHEIGHT") },
  { "theme", 0, 0, G_OPTION_ARG_CALLBACK, parse_theme, N_ ("Light (the default) or dark"),
    "light|dark" },
  { 0 },
};

static gboolean
check_render (const LsRequest *request, GError **error)
{
  if (ABS (ls_request_get_offset (request)) > MAX_OFFSET_NS)
    return ls_fail_usage (error, _ ("--offset takes at most three years."));
  if (request->input_paths[1] != NULL && image.height_px < LS_PAIR_IMAGE_MIN_HEIGHT_PX)
    return ls_fail_usage (error, _ ("Two captures need a --size at least %d pixels high."),
                          LS_PAIR_IMAGE_MIN_HEIGHT_PX);
  return ls_request_output_ends_in (request, ".png")
         || ls_fail_usage (error, _ ("The output’s name must end in .png."));
}

static LsMatches *
find_matches (const LsCapture *capture, LsMatcher *matcher)
{
  return matcher ? ls_matches_find ((LsCapture *) capture, matcher, NULL) : NULL;
}

/* Of what is drawn: with an offset, a range is another part of B. */
static LsPairVerdict *
judge (const LsRequest *request, const LsCapture *capture)
{
  LsPairWish wish = { { ls_request_get_scope (request, capture),
                        ls_request_get_other_scope (request) },
                      .source = LS_N_COMPARE_SOURCES,
                      .norm = LS_N_NORMS };
  LsRange *range = &wish.scopes[LS_SIDE_B].range;
  gint64 offset_ns = ls_request_get_offset (request);
  g_autoptr (LsPair) pair = NULL;

  if (range->start_ns > 0 || range->end_ns < LS_RANGE_ALL.end_ns)
    *range = (LsRange){ CLAMP (range->start_ns - offset_ns, 0, LS_DURATION_MAX),
                        CLAMP (range->end_ns - offset_ns, 0, LS_DURATION_MAX) };
  pair = ls_pair_new (&wish, NULL);
  return ls_pair_verdict_new (pair, NULL, NULL);
}

static gboolean
render_pair (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsMatches) matches = find_matches (request->other, request->other_matcher);
  g_autoptr (LsPairVerdict) verdict = judge (request, capture);
  g_autofree char *name_a = g_filename_display_basename (request->input_paths[0]);
  g_autofree char *name_b = g_filename_display_basename (request->input_paths[1]);
  LsImagePair pair = { { { capture, name_a, image.filtered }, { request->other, name_b, matches } },
                       verdict->sentence,
                       ls_request_get_offset (request) };

  /* Files of one name differ in their folders. */
  for (guint side = 0; side < LS_N_SIDES && g_str_equal (name_a, name_b); side++)
    pair.sides[side].title = request->input_paths[side];
  return ls_request_check_filter (request, error)
         && ls_pair_image_save_png (&pair, &image, request->output_path, error);
}

static gboolean
run_render (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsMatches) matches = find_matches (capture, request->matcher);

  image.range = request->range;
  image.filtered = matches;
  if (request->other != NULL)
    return render_pair (request, capture, error);
  return ls_request_check_filter (request, error)
         && ls_image_save_png (capture, &image, request->output_path, error);
}

const LsCommand ls_command_render = {
  .name = "render",
  .summary = N_ ("Draw a timeline, or two lined up, as a PNG image"),
  .takes = LS_TAKES_OUTPUT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_PAIR | LS_TAKES_SHIFT,
  .options = options,
  .check = check_render,
  .run = run_render,
};
