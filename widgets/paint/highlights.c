/* Paints what lies over the lanes: the edges of the selected range, outlines and link arrows. */
#include <math.h>

#include "widgets/paint/painting.h"

#define MIN_OUTLINE_PX 3
#define ARROW_HEAD_PX 7
#define MIN_BOW_PX 22
#define MAX_BOW_PX 120
#define MAX_SIGNPOST_PX 420
#define OFFSCREEN_PX 2000
/* More arrows than this hide what they point at; the outlines remain. */
#define MAX_ARROWS 24

typedef struct
{
  double left_px;
  double right_px;
  double top_px;
  double height_px;
  gboolean is_shown;
  int ceiling_px; /* above it, the box is under the ruler or the pinned lanes */
} Box;

static Box
find_box (const LsScene *scene, const LsLocatedEvent *located)
{
  LsBand band;
  Box box = { .is_shown = ls_layout_locate_row (scene->layout, located->row, &band) };

  box.left_px = round (ls_scene_to_x (scene, located->event.start_ns));
  box.right_px = round (ls_scene_to_x (scene, located->event.end_ns)) - 1;
  if (box.right_px - box.left_px < MIN_OUTLINE_PX)
    {
      box.left_px -= 1;
      box.right_px = box.left_px + MIN_OUTLINE_PX;
    }
  box.top_px =
      CLAMP (ls_scene_to_y (scene, band.y_px) + 1, -OFFSCREEN_PX, scene->height_px + OFFSCREEN_PX);
  box.height_px = band.height_px - 2;
  box.ceiling_px = band.y_px < ls_layout_get_fixed_height (scene->layout)
                       ? LS_LANES_TOP_PX
                       : ls_scene_get_scrolling_top (scene);
  /* Its arrow must not seem to end at a pinned lane. */
  if (box.ceiling_px > LS_LANES_TOP_PX && box.top_px + box.height_px < box.ceiling_px)
    box.top_px = box.ceiling_px - box.height_px - 1;
  return box;
}

static void
outline (const LsPainting *self, Box box, double line_px, double opacity)
{
  if (!box.is_shown)
    return;
  cairo_save (self->cr);
  cairo_rectangle (self->cr, 0, box.ceiling_px, self->scene->width_px, self->scene->height_px);
  cairo_clip (self->cr);
  cairo_rectangle (self->cr, box.left_px - 1 + line_px / 2, box.top_px - 1 + line_px / 2,
                   box.right_px - box.left_px + 2 - line_px, box.height_px + 2 - line_px);
  cairo_set_line_width (self->cr, line_px);
  ls_painting_set_color (self, self->theme->text, opacity);
  cairo_stroke (self->cr);
  cairo_restore (self->cr);
}

/* Leaves the source upwards or downwards and bows in to the target's start from the left, so that
 * it can be seen even when both lie in one column. */
static void
paint_arrow (const LsPainting *self, Box source, Box target)
{
  double to_x = target.left_px - 1;
  double to_y = target.top_px + target.height_px / 2;
  double from_x = CLAMP (to_x, source.left_px + 1, source.right_px - 1);
  double from_y = CLAMP (to_y, source.top_px, source.top_px + source.height_px);
  double bow_px = CLAMP (fabs (to_x - from_x) * 0.8, MIN_BOW_PX, MAX_BOW_PX);

  cairo_move_to (self->cr, from_x, from_y);
  cairo_curve_to (self->cr, from_x, (from_y + to_y) / 2, to_x - ARROW_HEAD_PX - bow_px, to_y,
                  to_x - ARROW_HEAD_PX, to_y);
  cairo_set_line_width (self->cr, 3.5);
  ls_painting_set_color (self, self->theme->background, 0.75);
  cairo_stroke_preserve (self->cr);
  cairo_set_line_width (self->cr, 1.5);
  ls_painting_set_color (self, self->theme->text, 1);
  cairo_stroke (self->cr);

  cairo_move_to (self->cr, to_x, to_y);
  cairo_rel_line_to (self->cr, -ARROW_HEAD_PX - 1, -4.5);
  cairo_rel_line_to (self->cr, 0, 9);
  cairo_fill (self->cr);
}

static gboolean
is_in_view (const LsScene *scene, Box box)
{
  return box.right_px >= scene->header_width_px && box.left_px <= scene->width_px;
}

/* Names the far end of a link that is scrolled out of view, at the edge where its arrow leaves. */
static void
paint_signpost (const LsPainting *self, const LsLocatedEvent *other, Box box)
{
  const LsScene *scene = self->scene;
  g_autofree char *lane = ls_lane_dup_full_title (other->row->lane);
  g_autofree char *text =
      g_strdup_printf ("%s · %s", lane, ls_capture_get_name (scene->capture, other->event.label));
  double most_px = MIN (MAX_SIGNPOST_PX, scene->viewport.width_px / 2);
  double text_px =
      MIN (ls_lettering_measure (self->lettering, LS_TEXT_SMALL, text, most_px), most_px);
  double width_px = text_px + 2 * LS_TEXT_MARGIN_PX;
  double x_px = round (MAX (MIN (box.right_px + LS_TEXT_MARGIN_PX, scene->width_px - width_px),
                            scene->header_width_px));
  double y_px = MAX (MIN (box.top_px, scene->height_px - box.height_px), box.ceiling_px);

  if (is_in_view (scene, box) && y_px == box.top_px && box.is_shown)
    return;
  ls_painting_fill (self, self->theme->text, x_px, y_px, width_px, box.height_px);
  ls_painting_write (self, LS_TEXT_SMALL, self->theme->background, text, x_px + LS_TEXT_MARGIN_PX,
                     y_px + box.height_px / 2, text_px + 1);
}

static void
paint_links (const LsPainting *self, const LsDetails *details, Box own)
{
  guint stride = details->links->len / MAX_ARROWS + 1;

  for (guint i = 0; i < details->links->len; i++)
    {
      const LsLinkDetail *link = &g_array_index (details->links, LsLinkDetail, i);
      Box other = find_box (self->scene, &link->other);

      if (is_in_view (self->scene, other))
        outline (self, other, 1, stride > 1 ? 0.4 : 1);
      if (i % stride != 0)
        continue;
      if (link->direction == LS_LINKS_INCOMING)
        paint_arrow (self, other, own);
      else
        paint_arrow (self, own, other);
      if (details->links->len == 1 && is_in_view (self->scene, own))
        paint_signpost (self, &link->other, other);
    }
}

static void
paint_range_edges (const LsPainting *self, int top_px, int bottom_px)
{
  const LsScene *scene = self->scene;

  ls_painting_fill (self, self->theme->accent,
                    floor (ls_scene_to_x (scene, scene->selection.start_ns)), top_px, 1,
                    bottom_px - top_px);
  ls_painting_fill (self, self->theme->accent,
                    floor (ls_scene_to_x (scene, scene->selection.end_ns)), top_px, 1,
                    bottom_px - top_px);
}

static void
paint_range (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  const LsLayoutItem *item;

  if (scene->selected_lanes == NULL)
    {
      paint_range_edges (self, 0, scene->height_px);
      return;
    }
  for (int y_px = LS_LANES_TOP_PX;
       y_px < scene->height_px && (item = ls_scene_find_item_from (scene, y_px)) != NULL;)
    {
      int bottom_px = MIN (ls_scene_to_y (scene, item->y_px) + item->height_px, scene->height_px);

      if (bottom_px <= y_px)
        break;
      y_px = MAX (y_px, ls_scene_to_y (scene, item->y_px));
      if (y_px < bottom_px && item->lane != NULL && ls_scene_selects_lane (scene, item->lane))
        paint_range_edges (self, y_px, bottom_px);
      y_px = bottom_px;
    }
}

void
ls_paint_highlights (const LsPainting *self)
{
  const LsScene *scene = self->scene;

  cairo_rectangle (self->cr, scene->header_width_px, 0, scene->viewport.width_px, scene->height_px);
  cairo_clip (self->cr);
  if (ls_range_length (scene->selection) > 0)
    paint_range (self);
  if (scene->hovered != NULL)
    outline (self, find_box (scene, scene->hovered), 1, 0.55);
  if (scene->selected != NULL)
    {
      Box own = find_box (scene, &scene->selected->own);

      paint_links (self, scene->selected, own);
      outline (self, own, 2, 1);
    }
}
