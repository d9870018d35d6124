/* Moving the view: zooming, panning, scrolling and fitting. */
#include "widgets/timeline/timeline-private.h"

#define FIT_MARGIN 0.05
/* An instant has no length to fit, so fitting one zooms in by this much. */
#define INSTANT_ZOOM 20

static double
find_zoom_center (const LsTimeline *self)
{
  const LsScene *scene = &self->scene;

  if (self->has_pointer && self->pointer_x_px >= scene->header_width_px
      && self->pointer_y_px >= LS_OVERVIEW_HEIGHT_PX)
    return self->pointer_x_px - scene->header_width_px;
  if (scene->selected != NULL)
    {
      double x_px = ls_viewport_to_x (&scene->viewport, scene->selected->own.event.start_ns);

      if (x_px >= 0 && x_px <= scene->viewport.width_px)
        return x_px;
    }
  return scene->viewport.width_px / 2;
}

void
ls_timeline_zoom (LsTimeline *self, double factor)
{
  ls_viewport_zoom (&self->scene.viewport, factor, find_zoom_center (self));
  ls_timeline_view_changed (self);
}

void
ls_timeline_pan (LsTimeline *self, double distance_px)
{
  ls_viewport_pan (&self->scene.viewport, distance_px);
  ls_timeline_view_changed (self);
}

void
ls_timeline_scroll (LsTimeline *self, double distance_px)
{
  gtk_adjustment_set_value (self->adjustment,
                            gtk_adjustment_get_value (self->adjustment) + distance_px);
}

void
ls_timeline_fit (LsTimeline *self, LsRange range)
{
  LsViewport *viewport = &self->scene.viewport;

  if (ls_range_length (range) > 0)
    ls_viewport_fit (viewport, range, FIT_MARGIN);
  else
    {
      ls_viewport_zoom (viewport, INSTANT_ZOOM, 0);
      ls_viewport_center (viewport, range.start_ns);
    }
  ls_timeline_view_changed (self);
}

void
ls_timeline_fit_all (LsTimeline *self)
{
  ls_timeline_fit (self, (LsRange){ 0, MAX (self->scene.capture->duration_ns, 1) });
}

static void
scroll_to_row (LsTimeline *self, const LsRow *row)
{
  LsBand band;

  ls_layout_reveal_row (self->layout, row);
  ls_timeline_layout_changed (self);
  ls_layout_locate_row (self->layout, row, &band);
  gtk_adjustment_clamp_page (self->adjustment, band.y_px - LS_ROW_HEIGHT_PX,
                             band.y_px + band.height_px + LS_ROW_HEIGHT_PX);
}

void
ls_timeline_fit_selection (LsTimeline *self)
{
  const LsDetails *selected = self->scene.selected;
  gboolean has_range = ls_range_length (self->scene.selection) > 0;

  if (selected != NULL && (self->event_is_latest || !has_range))
    {
      scroll_to_row (self, selected->own.row);
      ls_timeline_fit (self, (LsRange){ selected->own.event.start_ns, selected->own.event.end_ns });
    }
  else if (has_range)
    ls_timeline_fit (self, self->scene.selection);
  else
    ls_timeline_fit_all (self);
}

void
ls_timeline_reveal_selected (LsTimeline *self)
{
  const LsLocatedEvent *own = &self->scene.selected->own;
  LsRange in_view = ls_viewport_get_range (&self->scene.viewport);

  if (own->event.end_ns < in_view.start_ns || own->event.start_ns >= in_view.end_ns)
    ls_viewport_center (&self->scene.viewport, own->event.start_ns);
  scroll_to_row (self, own->row);
}

void
ls_timeline_fold_all (LsTimeline *self, gboolean folded)
{
  ls_layout_fold_all (self->layout, folded);
  ls_timeline_layout_changed (self);
}
