/* Moving the view: zooming, panning, scrolling and fitting. Each move starts from where the last
 * one ends, so quick keys add up exactly whether or not they are animated. */
#include <glib/gi18n.h>

#include "widgets/timeline/timeline-private.h"

#define FIT_MARGIN 0.05
/* An instant has no length to fit, so fitting one zooms in by this much. */
#define INSTANT_ZOOM 20
#define SMOOTH_MS 130
#define JUMP_MS 260

LsViewport
ls_timeline_get_target (const LsTimeline *self)
{
  LsViewport target = self->target;

  target.width_px = self->scene.viewport.width_px;
  return target;
}

static void
on_glide (double progress, gpointer data)
{
  LsTimeline *self = data;
  double width_px = self->scene.viewport.width_px;

  self->scene.viewport = ls_viewport_blend (&self->origin, &self->target, progress);
  self->scene.viewport.width_px = width_px;
  ls_timeline_share_view (self);
  ls_timeline_view_changed (self);
  ls_lane_finder_follow_ruler (self->finder);
}

void
ls_timeline_init_navigation (LsTimeline *self)
{
  self->glide = adw_timed_animation_new (GTK_WIDGET (self), 0, 1, SMOOTH_MS,
                                         adw_callback_animation_target_new (on_glide, self, NULL));
}

void
ls_timeline_place (LsTimeline *self, const LsViewport *viewport)
{
  adw_animation_pause (self->glide);
  self->origin = self->target = *viewport;
  on_glide (1, self);
}

static void
glide_to (LsTimeline *self, const LsViewport *target, guint duration_ms)
{
  adw_animation_pause (self->coast);
  self->origin = self->scene.viewport;
  self->target = *target;
  adw_timed_animation_set_duration (ADW_TIMED_ANIMATION (self->glide), duration_ms);
  adw_animation_play (self->glide);
}

void
ls_timeline_move (LsTimeline *self, const LsViewport *target, LsMove move)
{
  if (ls_viewport_equal (target, &self->target))
    return;
  self->is_at_note = FALSE;
  ls_view_history_leave (&self->history, &(LsView){ self->target, self->scene.scroll_px },
                         move == LS_MOVE_JUMP, g_get_monotonic_time ());
  if (move == LS_MOVE_DIRECT)
    ls_timeline_place (self, target);
  else
    glide_to (self, target, move == LS_MOVE_JUMP ? JUMP_MS : SMOOTH_MS);
}

void
ls_timeline_go_through_history (LsTimeline *self, int direction)
{
  LsView view = { self->target, self->scene.scroll_px };

  if (!ls_view_history_step (&self->history, direction > 0, &view))
    {
      ls_timeline_notify (self, direction > 0 ? _ ("There is no later view")
                                              : _ ("There is no earlier view"));
      return;
    }
  /* The reach changes with the alignment of a comparison. */
  ls_viewport_set_reach (&view.viewport, ls_viewport_get_reach (&self->target));
  if (self->link != NULL)
    ls_viewport_zoom (&view.viewport, 1, 0);
  glide_to (self, &view.viewport, JUMP_MS);
  gtk_adjustment_set_value (self->adjustment, view.scroll_px);
}

LsViewport
ls_timeline_get_first_view (const LsTimeline *self)
{
  LsViewport view = ls_scene_get_overview (&self->scene);
  gint64 work_ns = ls_range_length (self->activity->work);

  /* A stray mark long before or after the work must not squeeze it into a corner. */
  if (work_ns > 0 && work_ns < view.duration_ns / 4 * 3)
    ls_viewport_fit (&view, self->activity->work, FIT_MARGIN);
  return view;
}

double
ls_timeline_find_zoom_center (const LsTimeline *self)
{
  const LsScene *scene = &self->scene;
  LsViewport target = ls_timeline_get_target (self);

  if (self->has_pointer && self->pointer_is_latest && self->pointer_x_px >= scene->header_width_px
      && self->pointer_y_px >= LS_OVERVIEW_HEIGHT_PX)
    return self->pointer_x_px - scene->header_width_px;
  if (scene->selected != NULL)
    {
      double x_px = ls_viewport_to_x (&target, scene->selected->own.event.start_ns);

      if (x_px >= 0 && x_px <= target.width_px)
        return x_px;
    }
  return target.width_px / 2;
}

void
ls_timeline_zoom_at (LsTimeline *self, double factor, double x_px, LsMove move)
{
  LsViewport target = ls_timeline_get_target (self);

  ls_viewport_zoom (&target, factor, x_px);
  ls_timeline_move (self, &target, move);
}

void
ls_timeline_zoom (LsTimeline *self, double factor)
{
  ls_timeline_zoom_at (self, factor, ls_timeline_find_zoom_center (self), LS_MOVE_SMOOTH);
}

void
ls_timeline_pan (LsTimeline *self, double distance_px, LsMove move)
{
  LsViewport target = ls_timeline_get_target (self);

  if (distance_px == 0)
    return;
  ls_viewport_pan (&target, distance_px);
  ls_timeline_move (self, &target, move);
}

void
ls_timeline_scroll (LsTimeline *self, double distance_px)
{
  gtk_adjustment_set_value (self->adjustment,
                            gtk_adjustment_get_value (self->adjustment) + distance_px);
}

void
ls_timeline_scroll_to (LsTimeline *self, LsBand band)
{
  int fixed_px = ls_layout_get_fixed_height (self->layout);

  if (band.y_px >= fixed_px)
    gtk_adjustment_clamp_page (self->adjustment,
                               band.y_px - fixed_px - LS_GROUP_HEIGHT_PX - LS_LANE_PADDING_PX,
                               band.y_px + band.height_px + LS_ROW_HEIGHT_PX);
}

void
ls_timeline_fit (LsTimeline *self, LsRange range)
{
  LsViewport target = ls_timeline_get_target (self);

  if (ls_range_length (range) > 0)
    ls_viewport_fit (&target, range, FIT_MARGIN);
  else
    {
      ls_viewport_zoom (&target, INSTANT_ZOOM, 0);
      ls_viewport_center (&target, range.start_ns);
    }
  ls_timeline_move (self, &target, LS_MOVE_JUMP);
}

void
ls_timeline_fit_all (LsTimeline *self)
{
  LsRange reach = ls_viewport_get_reach (&self->target);

  ls_timeline_fit (self, (LsRange){ reach.start_ns, MAX (reach.end_ns, 1) });
}

void
ls_timeline_scroll_to_row (LsTimeline *self, const LsRow *row)
{
  LsBand band;

  ls_layout_reveal_row (self->layout, row);
  ls_timeline_layout_changed (self);
  ls_lane_finder_update (self->finder);
  ls_layout_locate_row (self->layout, row, &band);
  ls_timeline_scroll_to (self, band);
}

void
ls_timeline_fit_selection (LsTimeline *self)
{
  const LsDetails *selected = self->scene.selected;
  gboolean has_range = ls_range_length (self->scene.selection) > 0;

  if (selected != NULL && (self->event_is_latest || !has_range))
    {
      ls_timeline_fit (self, ls_event_get_span (&selected->own.event));
      ls_timeline_scroll_to_row (self, selected->own.row);
    }
  else if (has_range)
    ls_timeline_fit (self, self->scene.selection);
  else
    ls_timeline_fit_all (self);
}

void
ls_timeline_bring_into_view (LsTimeline *self, LsRange span)
{
  LsViewport target = ls_timeline_get_target (self);
  LsRange in_view = ls_viewport_get_range (&target);

  if (span.end_ns < in_view.start_ns || span.start_ns >= in_view.end_ns)
    {
      ls_viewport_center (&target, span.start_ns);
      ls_timeline_move (self, &target, LS_MOVE_SMOOTH);
    }
}

void
ls_timeline_reveal_selected (LsTimeline *self)
{
  const LsLocatedEvent *own = &self->scene.selected->own;

  ls_timeline_bring_into_view (self, ls_event_get_span (&own->event));
  ls_timeline_scroll_to_row (self, own->row);
}
