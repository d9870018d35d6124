/* The canvas's commands, by the names that keys and menus know them by. */
#include "widgets/renderdoc-link.h"
#include "widgets/timeline/timeline-private.h"

static void
fit_selection (LsTimeline *self, int direction)
{
  ls_timeline_fit_selection (self);
}

static void
zoom_to_event (LsTimeline *self, int direction)
{
  self->event_is_latest = TRUE;
  ls_timeline_fit_selection (self);
}

static void
zoom_to_range (LsTimeline *self, int direction)
{
  self->event_is_latest = FALSE;
  ls_timeline_fit_selection (self);
}

static void
find_lane (LsTimeline *self, int direction)
{
  ls_lane_finder_show (self->finder);
}

static const char *
get_selected_name (const LsTimeline *self)
{
  return ls_capture_get_name (self->scene.capture, self->scene.selected->own.event.label);
}

/* A counter's points have no name but their lane's. */
static gboolean
is_named_event_selected (const LsTimeline *self)
{
  return self->scene.selected != NULL && self->scene.selected->own.row->role != LS_ROW_VALUES;
}

static void
copy_name (LsTimeline *self, int is_of_event)
{
  LsItemKey current = self->scene.current;
  g_autofree char *name = NULL;

  if (is_of_event && is_named_event_selected (self))
    name = g_strdup (get_selected_name (self));
  else if (current.group != NULL)
    name =
        current.lane ? ls_lane_dup_full_title (current.lane) : ls_group_dup_title (current.group);
  if (name != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self)), name);
}

static void
filter_by_lane (LsTimeline *self, int direction)
{
  g_autofree char *term =
      self->scene.current.lane ? ls_filter_dup_lane_term (self->scene.current.lane) : NULL;

  if (term != NULL)
    ls_selection_narrow_filter (self->selection, term, direction < 0);
}

static void
filter_by_event (LsTimeline *self, int direction)
{
  g_autofree char *term =
      is_named_event_selected (self) ? ls_filter_dup_term ("name", get_selected_name (self)) : NULL;

  if (term != NULL)
    ls_selection_narrow_filter (self->selection, term, direction < 0);
  else
    filter_by_lane (self, direction);
}

static void
open_in_renderdoc (LsTimeline *self, int direction)
{
  ls_renderdoc_link_open (self->selection, GTK_WIDGET (self));
}

static const struct
{
  const char *name;
  LsCommandFunc run;
  int direction;
} commands[] = {
  { "timeline.fit-selection", fit_selection },
  { "timeline.zoom-to-event", zoom_to_event },
  { "timeline.zoom-to-range", zoom_to_range },
  { "timeline.go-back", ls_timeline_go_through_history, -1 },
  { "timeline.go-forward", ls_timeline_go_through_history, 1 },
  { "timeline.step-left", ls_timeline_step_sideways, -1 },
  { "timeline.step-right", ls_timeline_step_sideways, 1 },
  { "timeline.step-up", ls_timeline_step_vertically, -1 },
  { "timeline.step-down", ls_timeline_step_vertically, 1 },
  { "timeline.enter", ls_timeline_enter },
  { "timeline.link-back", ls_timeline_follow_links, -1 },
  { "timeline.link-on", ls_timeline_follow_links, 1 },
  { "timeline.previous-frame", ls_timeline_step_frames, -1 },
  { "timeline.next-frame", ls_timeline_step_frames, 1 },
  { "timeline.use-as-frames", ls_timeline_use_as_frames },
  { "timeline.switch-overview", ls_timeline_switch_overview },
  { "timeline.select-event-time", ls_timeline_select_event_time },
  { "timeline.stretch-left", ls_timeline_stretch_range, -1 },
  { "timeline.stretch-right", ls_timeline_stretch_range, 1 },
  { "timeline.stretch-up", ls_timeline_stretch_lanes, -1 },
  { "timeline.stretch-down", ls_timeline_stretch_lanes, 1 },
  { "timeline.select-lane", ls_timeline_select_current_lane },
  { "timeline.select-all-lanes", ls_timeline_select_all_lanes },
  { "timeline.toggle-marker", ls_timeline_toggle_marker },
  { "timeline.previous-marker", ls_timeline_step_notes, -1 },
  { "timeline.next-marker", ls_timeline_step_notes, 1 },
  { "timeline.remove-markers", ls_timeline_remove_notes },
  { "timeline.note-moment", ls_timeline_note_moment },
  { "timeline.note-range", ls_timeline_note_range },
  { "timeline.note-event", ls_timeline_note_event },
  { "timeline.edit-note", ls_timeline_edit_note },
  { "timeline.remove-note", ls_timeline_remove_note },
  { "timeline.select-note-time", ls_timeline_select_note_time },
  { "timeline.list-notes", ls_timeline_list_notes },
  { "timeline.undo", ls_timeline_undo, -1 },
  { "timeline.redo", ls_timeline_undo, 1 },
  { "timeline.toggle-fold", ls_timeline_toggle_fold },
  { "timeline.toggle-pin", ls_timeline_toggle_pin },
  { "timeline.hide-lane", ls_timeline_hide_current },
  { "timeline.show-all-lanes", ls_timeline_show_all_lanes },
  { "timeline.move-up", ls_timeline_move_current, -1 },
  { "timeline.move-down", ls_timeline_move_current, 1 },
  { "timeline.shorter", ls_timeline_resize_current, -1 },
  { "timeline.taller", ls_timeline_resize_current, 1 },
  { "timeline.find-lane", find_lane },
  { "timeline.show-menu", ls_timeline_show_menu },
  { "timeline.open-in-renderdoc", open_in_renderdoc },
  { "timeline.copy-name", copy_name, TRUE },
  { "timeline.copy-lane-name", copy_name, FALSE },
  { "timeline.filter-to-event", filter_by_event, 1 },
  { "timeline.exclude-event", filter_by_event, -1 },
  { "timeline.filter-to-lane", filter_by_lane, 1 },
  { "timeline.exclude-lane", filter_by_lane, -1 },
};

static void
run_command (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, name))
      ls_timeline_run (LS_TIMELINE (widget), commands[i].run, commands[i].direction);
}

/* It does not wait its turn, as it also ends a search that takes too long. */
static void
select_nothing (GtkWidget *widget, const char *name, GVariant *parameter)
{
  ls_timeline_select_nothing (LS_TIMELINE (widget), 0);
}

static void
follow_link (GtkWidget *widget, const char *name, GVariant *index)
{
  ls_timeline_follow_link (LS_TIMELINE (widget), g_variant_get_uint32 (index));
}

static void
toggle_marker_at (GtkWidget *widget, const char *name, GVariant *time_ns)
{
  ls_timeline_toggle_marker_at (LS_TIMELINE (widget), g_variant_get_int64 (time_ns));
}

static void
note_moment_at (GtkWidget *widget, const char *name, GVariant *time_ns)
{
  ls_timeline_note_moment_at (LS_TIMELINE (widget), g_variant_get_int64 (time_ns));
}

void
ls_timeline_install_actions (GtkWidgetClass *widget_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_class_install_action (widget_class, commands[i].name, NULL, run_command);
  gtk_widget_class_install_action (widget_class, "timeline.select-nothing", NULL, select_nothing);
  gtk_widget_class_install_action (widget_class, "timeline.follow-link", "u", follow_link);
  gtk_widget_class_install_action (widget_class, "timeline.toggle-marker-at", "x",
                                   toggle_marker_at);
  gtk_widget_class_install_action (widget_class, "timeline.note-moment-at", "x", note_moment_at);
}
