#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "widgets/paint/image.h"

#define DEFAULT_WIDTH_PX 1600
#define DEFAULT_HEIGHT_PX 900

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
  return ls_request_output_ends_in (request, ".png")
         || ls_fail_usage (error, _ ("The output’s name must end in .png."));
}

static gboolean
run_render (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsMatches) matches =
      request->matcher ? ls_matches_find ((LsCapture *) capture, request->matcher, NULL) : NULL;

  image.range = request->range;
  image.filtered = matches;
  return ls_request_check_filter (request, error)
         && ls_image_save_png (capture, &image, request->output_path, error);
}

const LsCommand ls_command_render = {
  .name = "render",
  .summary = N_ ("Draw the timeline as a PNG image"),
  .takes = LS_TAKES_OUTPUT | LS_TAKES_RANGE | LS_TAKES_FILTER,
  .options = options,
  .check = check_render,
  .run = run_render,
};
