/* Paints what the user is doing to the timeline: the current lane, and what a drag is about to do.
 */
#include <math.h>

#include "widgets/paint/painting.h"

#define CURRENT_BAR_PX 3
#define SNAP_RING_PX 5

static void
tint (const LsPainting *self, LsBand band, int width_px, double opacity)
{
  int top_px = MAX (band.y_px, LS_LANES_TOP_PX);
  int bottom_px = MIN (band.y_px + band.height_px, self->scene->height_px);

  cairo_rectangle (self->cr, 0, top_px, width_px, MAX (bottom_px - top_px, 0));
  ls_painting_set_color (self, self->theme->accent, opacity);
  cairo_fill (self->cr);
}

void
ls_paint_current_item (const LsPainting *self, const LsLayoutItem *item)
{
  LsBand band = { ls_scene_to_y (self->scene, item->y_px), item->height_px };

  tint (self, band, self->scene->header_width_px - 1, 0.1);
  tint (self, band, CURRENT_BAR_PX, 1);
}

static LsBand
find_extent (const LsScene *scene, const LsLayoutItem *item)
{
  LsBand extent = ls_layout_get_extent (scene->layout, item);

  return (LsBand){ ls_scene_to_y (scene, extent.y_px), extent.height_px };
}

static void
paint_snap (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  double x_px = floor (ls_scene_to_x (scene, scene->snapped_ns));

  if (x_px < scene->header_width_px)
    return;
  ls_painting_fill (self, self->theme->accent, x_px - 1, LS_LANES_TOP_PX, 3, scene->height_px);
  cairo_new_path (self->cr);
  cairo_arc (self->cr, x_px + 0.5, scene->snapped_y_px, SNAP_RING_PX, 0, 2 * G_PI);
  ls_painting_set_color (self, self->theme->background, 1);
  cairo_fill_preserve (self->cr);
  ls_painting_set_color (self, self->theme->accent, 1);
  cairo_set_line_width (self->cr, 2);
  cairo_stroke (self->cr);
}

void
ls_paint_drag_cues (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  const LsLayoutItem *dragged = ls_layout_look_up (scene->layout, scene->dragged);
  const LsLayoutItem *sibling = ls_layout_look_up (scene->layout, scene->drop_sibling);

  if (scene->is_snapped)
    paint_snap (self);
  if (dragged != NULL)
    tint (self, find_extent (scene, dragged), scene->width_px, 0.15);
  if (dragged != NULL && sibling != NULL)
    {
      LsBand extent = find_extent (scene, sibling);
      int y_px = extent.y_px + (sibling > dragged ? extent.height_px : 0);

      tint (self, (LsBand){ CLAMP (y_px - 2, LS_LANES_TOP_PX, scene->height_px - 3), 3 },
            scene->width_px, 1);
    }
}
