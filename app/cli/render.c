#include <glib/gi18n.h>

#include "app/cli/profile-options.h"
#include "model/base/messages.h"
#include "widgets/paint/image.h"

#define DEFAULT_WIDTH_PX 1600
#define DEFAULT_HEIGHT_PX 900
/* So that the sum with any time fits. */
#define MAX_OFFSET_NS (-LS_TIME_MIN)

static LsPictureOptions image = { DEFAULT_WIDTH_PX, DEFAULT_HEIGHT_PX, 1, .anonymizes = TRUE,
                                  .has_timeline = TRUE };

static gboolean
parse_side (const char *text, int *side_px)
{
  guint64 number = 0;
  gboolean is_number = g_ascii_string_to_unsigned (text, 10, 1, G_MAXINT, &number, NULL);

  *side_px = (int) number;
  return is_number;
}

static gboolean
parse_size (const char *option, const char *value, gpointer data, GError **error)
{
  g_auto (GStrv) sides = g_strsplit_set (value, "xX", 0);
  guint n_sides = g_strv_length (sides);
  gboolean is_hd = g_str_equal (value, "hd");

  image.width_px = is_hd ? LS_PICTURE_HD_WIDTH_PX : LS_PICTURE_FORUM_WIDTH_PX;
  image.height_px = is_hd ? LS_PICTURE_HD_HEIGHT_PX : 0;
  return is_hd || g_str_equal (value, "forum")
         || (n_sides >= 1 && n_sides <= 2 && parse_side (sides[0], &image.width_px)
             && (n_sides == 1 || parse_side (sides[1], &image.height_px)))
         || ls_fail_usage (error, _ ("--size takes WIDTHxHEIGHT, WIDTH, forum or hd, not “%s”."),
                           value);
}

static gboolean
parse_theme (const char *option, const char *value, gpointer data, GError **error)
{
  image.is_dark = g_str_equal (value, "dark");
  return image.is_dark || g_str_equal (value, "light")
         || ls_fail_usage (error, _ ("--theme takes light or dark, not “%s”."), value);
}

static gboolean
parse_scale (const char *option, const char *value, gpointer data, GError **error)
{
  guint index = 0;
  gboolean is_known = ls_parse_choice (option, value, "1|2", &index, error);

  image.scale = (int) index + 1;
  return is_known;
}

static const GOptionEntry options[] = {
  { "size", 0, 0, G_OPTION_ARG_CALLBACK, parse_size,
    N_ ("WIDTHxHEIGHT (1600x900 by default), a WIDTH with the height that it needs, forum or hd"),
    N_ ("SIZE") },
  { "scale", 0, 0, G_OPTION_ARG_CALLBACK, parse_scale,
    N_ ("2 doubles the pixels, for sharp screens"), "1|2" },
  { "theme", 0, 0, G_OPTION_ARG_CALLBACK, parse_theme, N_ ("Light (the default) or dark"),
    "light|dark" },
  { "pane", 0, 0, G_OPTION_ARG_FILENAME, &image.pane,
    N_ ("Add a pane, such as hotspots, flame-graph or differences"), N_ ("NAME") },
  { "no-timeline", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &image.has_timeline,
    N_ ("Draw the pane alone") },
  { "anonymize", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &image.anonymizes },
  { "no-anonymize", 0, G_OPTION_FLAG_REVERSE, G_OPTION_ARG_NONE, &image.anonymizes,
    N_ ("Keep user names, home folders and host names") },
  { 0 },
};

static gboolean
check_pane (gboolean is_pair, GError **error)
{
  g_autoptr (GString) ids = g_string_new (NULL);

  if (image.pane == NULL)
    return image.has_timeline || ls_fail_usage (error, _ ("--no-timeline needs a --pane."));
  for (const LsExhibitKind *kind = ls_exhibit_list_kinds (is_pair); kind->id != NULL; kind++)
    g_string_append_printf (ids, "%s%s", ids->len > 0 ? "|" : "", kind->id);
  return ls_parse_choice ("--pane", image.pane, ids->str, &(guint){ 0 }, error);
}

static gboolean
check_render (const LsRequest *request, GError **error)
{
  gboolean is_pair = request->input_paths[1] != NULL;
  g_autoptr (GError) fault = NULL;

  image.is_svg = ls_request_output_ends_in (request, ".svg");
  if (ABS (ls_request_get_offset (request)) > MAX_OFFSET_NS)
    return ls_fail_usage (error, _ ("--offset takes at most three years."));
  if (!ls_picture_options_check (&image, is_pair, &fault))
    return ls_fail_usage (error, "--size: %s", fault->message);
  return check_pane (is_pair, error)
         && (image.is_svg || ls_request_output_ends_in (request, ".png")
             || ls_fail_usage (error, _ ("The output’s name must end in .png or .svg.")));
}

static gboolean
is_everything (LsRange range)
{
  return range.start_ns == 0 && range.end_ns >= LS_RANGE_ALL.end_ns;
}

/* The view and the overview reach beyond a capture wherever the other one does. @extent, of both,
 * and
 * @range count from the start of A. */
static void
set_shared_scale (LsScene *scene, LsRange extent, LsRange range, gint64 shift_ns)
{
  gint64 start_ns = is_everything (range) ? extent.start_ns : MIN (range.start_ns, extent.end_ns);

  scene->viewport = ls_viewport_make (ls_range_length (extent), 1);
  ls_viewport_fit (
      &scene->viewport,
      (LsRange){ start_ns - extent.start_ns, MIN (range.end_ns, extent.end_ns) - extent.start_ns },
      0);
  scene->viewport.start_ns += extent.start_ns - shift_ns;
  scene->overview_extent = (LsRange){ extent.start_ns - shift_ns, extent.end_ns - shift_ns };
}

static LsMatches *
find_matches (const LsScope *scope)
{
  return scope->matcher ? ls_matches_find (scope->capture, scope->matcher, NULL) : NULL;
}

static LsPicture *
new_pair_picture (const LsRequest *request, LsPictureSubject a, LsScene *a_scene)
{
  gint64 offset_ns = ls_request_get_offset (request);
  LsRange extent = { MIN (offset_ns, 0),
                     MAX (a.scope.capture->duration_ns, offset_ns + request->other->duration_ns) };
  g_autofree char *name = g_filename_display_basename (request->input_paths[1]);
  g_autofree char *a_path = g_filename_display_name (request->input_paths[0]);
  g_autofree char *b_path = g_filename_display_name (request->input_paths[1]);
  LsScene scene = ls_scene_make_still (request->other, LS_RANGE_ALL);
  LsPictureSubject b = { name, ls_request_get_other_scope (request), a.filter, .profile = a.profile,
                         .scene = &scene };
  g_autoptr (LsMatches) matches = find_matches (&b.scope);
  LsPicture *picture;

  scene.filtered = matches;
  set_shared_scale (a_scene, extent, request->range, 0);
  set_shared_scale (&scene, extent, request->range, offset_ns);
  /* The verdict is on what is drawn: with an offset, a range is another part of B. */
  if (!is_everything (request->range))
    b.scope.range = (LsRange){ CLAMP (request->range.start_ns - offset_ns, 0, LS_DURATION_MAX),
                               CLAMP (request->range.end_ns - offset_ns, 0, LS_DURATION_MAX) };
  /* Files of one name differ in their folders. */
  if (g_str_equal (a.title, b.title))
    {
      a.title = a_path;
      b.title = b_path;
    }
  image.lanes[LS_SIDE_B] = b.scope.lanes;
  picture = ls_picture_new (&a, &b);
  ls_picture_set_comparison (picture,
                             ls_profile_entries_name_source () ? (LsCompareSource) a.profile->source
                                                               : LS_N_COMPARE_SOURCES,
                             LS_N_NORMS);
  return picture;
}

static gboolean
run_render (const LsRequest *request, const LsCapture *capture, GError **error)
{
  g_autoptr (LsProfile) profile = ls_request_new_profile (request, capture, LS_BY_FUNCTION, error);
  g_autofree char *name = g_filename_display_basename (request->input_path);
  g_autoptr (LsMatches) matches = profile ? find_matches (&profile->scope) : NULL;
  g_autoptr (LsPicture) picture = NULL;
  g_autoptr (LsPrint) print = NULL;
  LsScene scene = ls_scene_make_still (capture, request->other ? LS_RANGE_ALL : request->range);
  LsPictureSubject subject;

  if (profile == NULL)
    return FALSE;
  scene.filtered = matches;
  subject = (LsPictureSubject){ name, profile->scope, request->filter_text,
                                .profile = &profile->options, .scene = &scene };
  image.lanes[LS_SIDE_A] = profile->scope.lanes;
  picture = request->other ? new_pair_picture (request, subject, &scene)
                           : ls_picture_new (&subject, NULL);
  print = ls_picture_render (picture, &image, NULL, error);
  if (print == NULL || !ls_request_check_filter (request, error)
      || !ls_print_save (print, request->output_path, error))
    return FALSE;
  if (print->removed != NULL)
    ls_print_message (request->output_path, print->removed);
  return TRUE;
}

const LsCommand ls_command_render = {
  .name = "render",
  .summary = N_ ("Draw a capture, or two lined up, as a PNG or SVG picture to post"),
  .takes = LS_TAKES_OUTPUT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LANES | LS_TAKES_PAIR
           | LS_TAKES_SHIFT,
  .options = options,
  .shared_options = ls_profile_entries,
  .check = check_render,
  .run = run_render,
};
