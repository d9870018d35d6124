/* Markers: numbered moments to come back to and to measure from. */
#include <glib/gi18n.h>

#include "widgets/timeline/timeline-private.h"

/* A flag has room for two digits. */
#define MAX_MARKERS 99

static const LsMarker *
get_marker (const LsTimeline *self, guint index)
{
  return &g_array_index (self->markers, LsMarker, index);
}

static const LsMarker *
find_numbered (const LsTimeline *self, guint number)
{
  for (guint i = 0; i < self->markers->len; i++)
    if (get_marker (self, i)->number == number)
      return get_marker (self, i);
  return NULL;
}

static guint
count_before (const LsTimeline *self, gint64 time_ns)
{
  guint count = 0;

  while (count < self->markers->len && get_marker (self, count)->time_ns < time_ns)
    count++;
  return count;
}

static void
show_marker (LsTimeline *self, guint number)
{
  self->marker_number = number;
  self->tells_marker = TRUE;
  ls_timeline_describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_timeline_toggle_marker_at (LsTimeline *self, gint64 time_ns)
{
  LsMarker marker = { CLAMP (time_ns, 0, self->scene.capture->duration_ns), 1 };
  guint index = count_before (self, marker.time_ns);

  while (find_numbered (self, marker.number) != NULL)
    marker.number++;
  if (index < self->markers->len && get_marker (self, index)->time_ns == marker.time_ns)
    g_array_remove_index (self->markers, index);
  else if (marker.number <= MAX_MARKERS)
    g_array_insert_val (self->markers, index, marker);
  else
    ls_timeline_notify (self, _ ("There is no room for more markers. Remove some first."));
  show_marker (self, find_numbered (self, marker.number) ? marker.number : 0);
}

gint64
ls_timeline_choose_marker_time (const LsTimeline *self, double x_px, double y_px)
{
  const LsScene *scene = &self->scene;
  const LsMarker *marker = ls_scene_find_marker (scene, x_px, y_px);
  gint64 time_ns = ls_viewport_to_time (&scene->viewport, x_px - scene->header_width_px);

  if (marker != NULL)
    return marker->time_ns;
  if (self->snaps)
    ls_scene_snap (scene, x_px, y_px, &time_ns);
  return time_ns;
}

void
ls_timeline_toggle_marker (LsTimeline *self, int direction)
{
  const LsScene *scene = &self->scene;
  const LsMarker *last = self->is_at_marker ? find_numbered (self, self->marker_number) : NULL;
  LsViewport target = ls_timeline_get_target (self);
  gint64 time_ns = ls_viewport_to_time (&target, target.width_px / 2);

  if (self->has_pointer && self->pointer_is_latest && self->pointer_x_px >= scene->header_width_px
      && self->pointer_y_px >= LS_OVERVIEW_HEIGHT_PX)
    time_ns = ls_timeline_choose_marker_time (self, self->pointer_x_px, self->pointer_y_px);
  else if (last != NULL)
    time_ns = last->time_ns;
  else if (scene->selected != NULL)
    time_ns = scene->selected->own.event.start_ns;
  else if (ls_range_length (scene->selection) > 0)
    time_ns = scene->selection.start_ns;
  self->is_at_marker = FALSE;
  ls_timeline_bring_into_view (self, (LsRange){ time_ns, time_ns });
  ls_timeline_toggle_marker_at (self, time_ns);
}

void
ls_timeline_remove_markers (LsTimeline *self, int direction)
{
  g_array_set_size (self->markers, 0);
  show_marker (self, 0);
}

gboolean
ls_timeline_go_to_marker (LsTimeline *self, guint number)
{
  const LsMarker *marker = find_numbered (self, number);
  LsViewport target = ls_timeline_get_target (self);

  if (marker == NULL)
    return FALSE;
  ls_viewport_center (&target, marker->time_ns);
  ls_timeline_move (self, &target, LS_MOVE_JUMP);
  self->is_at_marker = TRUE;
  self->pointer_is_latest = FALSE;
  show_marker (self, number);
  return TRUE;
}

/* From the marker last gone to, or else from the middle of the view; round at the ends. */
void
ls_timeline_step_markers (LsTimeline *self, int direction)
{
  const LsMarker *last = self->is_at_marker ? find_numbered (self, self->marker_number) : NULL;
  LsViewport target = ls_timeline_get_target (self);
  gint64 time_ns = last ? last->time_ns : ls_viewport_to_time (&target, target.width_px / 2);
  guint count = self->markers->len;
  guint index =
      direction > 0 ? count_before (self, time_ns + 1) : count_before (self, time_ns) + count - 1;

  if (count == 0)
    ls_timeline_notify (self, _ ("There are no markers. Press M to set one."));
  else
    ls_timeline_go_to_marker (self, get_marker (self, index % count)->number);
}

GVariant *
ls_timeline_save_markers (const LsTimeline *self)
{
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a(xu)"));
  for (guint i = 0; i < self->markers->len; i++)
    g_variant_builder_add (&builder, "(xu)", get_marker (self, i)->time_ns,
                           get_marker (self, i)->number);
  return g_variant_builder_end (&builder);
}

void
ls_timeline_restore_markers (LsTimeline *self, GVariant *saved)
{
  gint64 previous_ns = -1;
  GVariantIter iter;
  LsMarker marker;

  g_array_set_size (self->markers, 0);
  g_variant_iter_init (&iter, saved);
  while (g_variant_iter_next (&iter, "(xu)", &marker.time_ns, &marker.number))
    if (marker.time_ns > previous_ns && marker.time_ns <= self->scene.capture->duration_ns
        && marker.number >= 1 && marker.number <= MAX_MARKERS
        && find_numbered (self, marker.number) == NULL)
      {
        g_array_append_val (self->markers, marker);
        previous_ns = marker.time_ns;
      }
}
