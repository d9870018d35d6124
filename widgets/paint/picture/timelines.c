/* Lays out and paints the timeline of a picture, or the two of a comparison. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"
#include "widgets/paint/lane-pairs.h"
#include "widgets/paint/painter.h"
#include "widgets/paint/picture/picture-private.h"

/* For lanes, where the picture's height is open. */
#define OPEN_ROOM_PX 420
#define OPEN_PAIR_ROOM_PX 220
#define CHOSEN_ROOM_FACTOR 3
/* A lane that the edge cuts is completed if that takes no more. */
#define MAX_COMPLETION_PX 120
#define MIN_LANES_PX 30
#define MIN_HEADER_PX 170
#define MAX_HEADER_SHARE 0.28
#define BADGE_PX 18

static int
get_overhead (const LsTimelines *self)
{
  return LS_LANES_TOP_PX + (ls_picture_is_pair (self->picture) ? LS_SHEET_BAR_PX : 0);
}

static LsLayout *
new_layout (const LsPictureSide *side, GBytes *lanes, int room_px)
{
  LsLayout *layout = ls_layout_new (side->scene.capture, room_px);

  if (side->layout != NULL)
    ls_layout_restore (layout, side->layout);
  if (lanes != NULL)
    ls_layout_show_only (layout, lanes);
  else if (side->hides_unmatched)
    ls_layout_keep_matching (layout, side->scene.filtered);
  return layout;
}

/* Where only A's lanes were chosen, B shows their matches. */
static void
line_up (LsTimelines *self, const LsPictureOptions *options)
{
  const LsCapture *b = ls_picture_get_capture (self->picture, LS_SIDE_B);
  g_autoptr (GBytes) lanes = NULL;
  guint8 *is_chosen;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    ls_layout_set_side (self->layouts[side], side);
  ls_layouts_line_up (self->layouts[LS_SIDE_A], self->layouts[LS_SIDE_B]);
  if (options->lanes[LS_SIDE_A] == NULL || options->lanes[LS_SIDE_B] != NULL)
    return;
  is_chosen = g_new0 (guint8, b->lanes->len + 1);
  for (guint i = 0; i < b->lanes->len; i++)
    {
      const LsLane *match =
          ls_layout_get_match (self->layouts[LS_SIDE_B], ls_capture_get_lane (b, i));

      is_chosen[i] = match != NULL && !ls_layout_is_hidden (self->layouts[LS_SIDE_A], match);
    }
  lanes = g_bytes_new_take (is_chosen, b->lanes->len);
  ls_layout_show_only (self->layouts[LS_SIDE_B], lanes);
  ls_layouts_line_up (self->layouts[LS_SIDE_A], self->layouts[LS_SIDE_B]);
}

/* Moves the bottom edge to that of a lane, unless that is far. */
static int
round_to_lane (const LsLayout *layout, int scroll_px, int height_px, gboolean may_grow)
{
  const LsLayoutItem *item = ls_layout_find (layout, scroll_px + height_px - 1);
  int end_px = item ? item->y_px + item->height_px - scroll_px : height_px;

  if (ls_layout_get_height (layout) - scroll_px <= height_px)
    return ls_layout_get_height (layout) - scroll_px;
  if (item != NULL && item->kind == LS_ITEM_HEADING && !item->is_folded && item->y_px > scroll_px)
    return MIN (item->y_px - scroll_px, height_px);
  return may_grow && end_px - height_px <= MAX_COMPLETION_PX ? end_px : height_px;
}

/* A reader cannot point at a name that is cut, so they get more room than in the window. */
static int
measure_header (const LsScene *scene, const LsSheet *sheet)
{
  double most_px = sheet->width_px * MAX_HEADER_SHARE;
  double width_px = MIN_HEADER_PX;

  for (const LsLayoutItem *item = NULL; (item = ls_scene_find_next_in_view (scene, item)) != NULL;)
    if (item->lane != NULL)
      width_px =
          fmax (width_px, ls_lane_header_measure (scene, sheet->painting.lettering, item, most_px));
  return (int) ceil (fmin (width_px, most_px));
}

static void
set_width (LsTimelines *self, const LsSheet *sheet)
{
  int header_px = 0;

  for (guint side = 0; side < self->picture->n_sides; side++)
    header_px = MAX (header_px, measure_header (&self->scenes[side], sheet));
  for (guint side = 0; side < self->picture->n_sides; side++)
    {
      self->scenes[side].width_px = sheet->width_px;
      self->scenes[side].header_width_px = header_px;
      self->scenes[side].viewport.width_px = sheet->width_px - header_px;
    }
}

static int
choose_open_room (const LsPicture *picture, const LsPictureOptions *options)
{
  const LsPictureSide *first = &picture->sides[LS_SIDE_A];
  int usual_px = ls_picture_is_pair (picture) ? OPEN_PAIR_ROOM_PX : OPEN_ROOM_PX;

  if (options->lanes[LS_SIDE_A] != NULL || options->lanes[LS_SIDE_B] != NULL)
    return usual_px;
  return first->layout ? MAX (first->scene.height_px - LS_LANES_TOP_PX, MIN_LANES_PX) : usual_px;
}

void
ls_timelines_lay_out (LsTimelines *self, const LsPicture *picture, const LsSheet *sheet,
                      const LsPictureOptions *options, int room_px)
{
  gboolean are_chosen = options->lanes[LS_SIDE_A] != NULL || options->lanes[LS_SIDE_B] != NULL;
  int scroll_px = are_chosen ? 0 : picture->sides[LS_SIDE_A].scene.scroll_px;
  int lanes_px;

  self->picture = picture;
  lanes_px = room_px > 0
                 ? MAX (room_px / (int) picture->n_sides - get_overhead (self), MIN_LANES_PX)
                 : choose_open_room (picture, options);
  for (guint side = 0; side < picture->n_sides; side++)
    self->layouts[side] = new_layout (&picture->sides[side], options->lanes[side], lanes_px);
  if (ls_picture_is_pair (picture))
    line_up (self, options);
  if (room_px == 0 && are_chosen)
    lanes_px *= CHOSEN_ROOM_FACTOR;
  scroll_px = CLAMP (ls_layout_get_height (self->layouts[LS_SIDE_A]) - lanes_px, 0, scroll_px);
  lanes_px = MAX (round_to_lane (self->layouts[LS_SIDE_A], scroll_px, lanes_px, room_px == 0),
                  MIN_LANES_PX);
  for (guint side = 0; side < picture->n_sides; side++)
    {
      self->scenes[side] = picture->sides[side].scene;
      self->scenes[side].layout = self->layouts[side];
      self->scenes[side].theme = sheet->painting.theme;
      self->scenes[side].scroll_px = scroll_px;
      self->scenes[side].height_px = LS_LANES_TOP_PX + lanes_px;
    }
  set_width (self, sheet);
}

int
ls_timelines_get_height (const LsTimelines *self)
{
  return (int) self->picture->n_sides
         * (self->scenes[LS_SIDE_A].height_px - LS_LANES_TOP_PX + get_overhead (self));
}

void
ls_timelines_set_height (LsTimelines *self, int height_px)
{
  for (guint side = 0; side < self->picture->n_sides; side++)
    self->scenes[side].height_px =
        LS_LANES_TOP_PX + MAX (height_px / (int) self->picture->n_sides - get_overhead (self), 1);
}

static void
paint_side_bar (const LsTimelines *self, LsSheet *sheet, LsSide side)
{
  const LsPainting *painting = &sheet->painting;
  const char *letter = side == LS_SIDE_A ? "A" : "B";
  g_autofree char *duration = ls_format_duration (self->scenes[side].capture->duration_ns);
  double middle_px = sheet->y_px + LS_SHEET_BAR_PX / 2.0;
  double letter_px = ls_lettering_measure (painting->lettering, LS_TEXT_BOLD, letter, BADGE_PX);

  ls_sheet_add_bar (sheet, 2 * LS_SHEET_MARGIN_PX + BADGE_PX, self->picture->sides[side].title,
                    duration);
  ls_painting_fill (painting, side == LS_SIDE_A ? painting->theme->cpu : painting->theme->gpu,
                    LS_SHEET_MARGIN_PX, middle_px - BADGE_PX / 2.0, BADGE_PX, BADGE_PX);
  ls_painting_write (painting, LS_TEXT_BOLD, painting->theme->background, letter,
                     LS_SHEET_MARGIN_PX + (BADGE_PX - letter_px) / 2, middle_px, BADGE_PX);
}

static void
paint_scene (const LsScene *scene, LsSheet *sheet)
{
  g_autoptr (LsPainter) painter = ls_painter_new (LS_DEFAULT_FONT_FAMILY);
  cairo_surface_t *surface = ls_scene_create_surface (scene, sheet->painting.scale);
  cairo_t *cr = sheet->painting.cr;

  ls_lettering_set_rewriter (ls_painter_get_lettering (painter), sheet->rewrite,
                             sheet->rewrite_data);
  cairo_save (cr);
  cairo_translate (cr, 0, sheet->y_px);
  /* Without the memory for it, the surface's failure becomes that of the picture. */
  if (cairo_surface_status (surface) != CAIRO_STATUS_SUCCESS)
    cairo_set_source_surface (cr, surface, 0, 0);
  else if (cairo_surface_get_type (cairo_get_target (cr)) != CAIRO_SURFACE_TYPE_IMAGE)
    ls_painter_trace (painter, scene, surface, cr);
  else
    {
      ls_painter_paint (painter, scene, surface, NULL);
      cairo_set_source_surface (cr, surface, 0, 0);
      cairo_paint (cr);
    }
  cairo_restore (cr);
  cairo_surface_destroy (surface);
  sheet->y_px += scene->height_px;
}

void
ls_timelines_paint (const LsTimelines *self, LsSheet *sheet)
{
  for (guint side = 0; side < self->picture->n_sides; side++)
    {
      if (ls_picture_is_pair (self->picture))
        paint_side_bar (self, sheet, side);
      paint_scene (&self->scenes[side], sheet);
    }
}

void
ls_timelines_clear (LsTimelines *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_clear_pointer (&self->layouts[side], ls_layout_free);
}
