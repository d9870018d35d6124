#include "widgets/paint/scene.h"

#include "model/query/nearest.h"

#define MIN_HEADER_PX 120
#define MAX_HEADER_PX 250
#define OFFSCREEN_PX 2000
#define PICK_TOLERANCE_PX 4

void
ls_scene_resize (LsScene *self, int width_px, int height_px)
{
  self->width_px = width_px;
  self->height_px = height_px;
  self->header_width_px = CLAMP (width_px * 18 / 100, MIN_HEADER_PX, MAX_HEADER_PX);
  self->viewport.width_px = MAX (width_px - self->header_width_px, 1);
}

double
ls_scene_to_x (const LsScene *self, gint64 time_ns)
{
  double x_px = self->header_width_px + ls_viewport_to_x (&self->viewport, time_ns);

  return CLAMP (x_px, -OFFSCREEN_PX, self->width_px + OFFSCREEN_PX);
}

LsViewport
ls_scene_get_overview (const LsScene *self)
{
  return ls_viewport_make (self->capture->duration_ns, self->viewport.width_px);
}

static double
to_layout_y (const LsScene *self, double y_px)
{
  return y_px - ls_scene_to_y (self, 0);
}

const LsLayoutItem *
ls_scene_find_item (const LsScene *self, double y_px)
{
  return y_px >= LS_LANES_TOP_PX ? ls_layout_find (self->layout, to_layout_y (self, y_px)) : NULL;
}

gboolean
ls_scene_find_event (const LsScene *self, double x_px, double y_px, LsLocatedEvent *located)
{
  const LsLayoutItem *item = ls_scene_find_item (self, y_px);
  const LsRow *row = item ? ls_layout_item_find_row (item, to_layout_y (self, y_px)) : NULL;
  double tolerance_ns = MIN (PICK_TOLERANCE_PX * ls_viewport_get_ns_per_px (&self->viewport),
                             (double) self->capture->duration_ns);
  gint64 time_ns = ls_viewport_to_time (&self->viewport, x_px - self->header_width_px);
  LsEventId id;

  /* Zoomed in to single nanoseconds, an instant may lie just right of the pointer. */
  if (tolerance_ns < 1 && ls_scene_to_x (self, time_ns + 1) - x_px < PICK_TOLERANCE_PX)
    tolerance_ns = 1;
  return row != NULL && x_px >= self->header_width_px
         && ls_row_find_nearest (row, time_ns, (gint64) tolerance_ns, &id)
         && ls_capture_locate (self->capture, id, located);
}
