/* The context menus: of an event, of a note, of a lane or heading, and of an empty place. */
#include <glib/gi18n.h>

#include "widgets/event-text.h"
#include "widgets/renderdoc-link.h"
#include "widgets/timeline/timeline-private.h"

#define MAX_LINK_ITEMS 15
#define MAX_NAME_CHARACTERS 48

static GMenu *
add_section (GMenu *menu)
{
  g_autoptr (GMenu) section = g_menu_new ();

  g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
  return section;
}

/* @key is only shown, and may be NULL like @target. */
static void
add_targeted (GMenu *menu, const char *label, const char *action, const char *key, GVariant *target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  if (key != NULL)
    g_menu_item_set_attribute (item, "accel", "s", key);
  g_menu_append_item (menu, item);
}

static void
add (GMenu *menu, const char *label, const char *action, const char *key)
{
  add_targeted (menu, label, action, key, NULL);
}

static guint
count_links (const LsDetails *details, LsLinkDirection direction)
{
  guint count = 0;

  for (guint i = 0; i < details->links->len; i++)
    count += g_array_index (details->links, LsLinkDetail, i).direction == direction;
  return count;
}

static void
add_marker_item (const LsTimeline *self, GMenu *section, gint64 time_ns, const char *label)
{
  if (ls_notes_find_at (self->notes, &(LsNote){ LS_NOTE_MARKER, .span = { time_ns, time_ns } })
      != NULL)
    label = _ ("Remove _Marker");
  add_targeted (section, label, "timeline.toggle-marker-at", "m", g_variant_new_int64 (time_ns));
}

static void
add_range_note_item (const LsTimeline *self, GMenu *section)
{
  if (ls_range_length (self->scene.selection) > 0)
    add (section, _ ("Add Note to _Range…"), "timeline.note-range", "r");
}

static void
add_moment_items (const LsTimeline *self, GMenu *menu)
{
  gint64 time_ns = ls_timeline_choose_marker_time (self, self->menu_place.x, self->menu_place.y);
  GMenu *section = add_section (menu);

  add_targeted (section, _ ("Add _Note Here…"), "timeline.note-moment-at", "<Shift>m",
                g_variant_new_int64 (time_ns));
  add_range_note_item (self, section);
  add_marker_item (self, section, time_ns, _ ("Set _Marker Here"));
}

static void
add_callout_items (const LsTimeline *self, GMenu *menu, const LsLocatedEvent *event)
{
  LsNote callout = ls_note_make_callout (event);
  GMenu *section = add_section (menu);

  add (section, ls_notes_find_at (self->notes, &callout) ? _ ("E_dit Note…") : _ ("A_dd Note…"),
       "timeline.note-event", "c");
  add_range_note_item (self, section);
  add_marker_item (self, section, event->event.start_ns, _ ("Set _Marker at Its Start"));
}

static void
add_range_items (const LsTimeline *self, GMenu *menu)
{
  gboolean has_range = ls_range_length (self->scene.selection) > 0;
  const LsLayoutItem *item = ls_timeline_get_current (self);
  GMenu *section = add_section (menu);

  if (has_range)
    add (section, _ ("Zoom to R_ange"), "timeline.zoom-to-range", NULL);
  if (item != NULL && item->kind != LS_ITEM_IDLE_THREADS)
    add (section, item->lane ? _ ("Select _Only This Lane") : _ ("Select _Only This Group"),
         "timeline.select-lane", NULL);
  if (self->scene.selected_lanes != NULL)
    add (section, _ ("Select All _Lanes"), "timeline.select-all-lanes", NULL);
}

static void
add_event_items (const LsTimeline *self, GMenu *menu, const LsDetails *details)
{
  GMenu *section = add_section (menu);

  add (section, _ ("_Filter to This"), "timeline.filter-to-event", NULL);
  add (section, _ ("E_xclude This"), "timeline.exclude-event", NULL);
  section = add_section (menu);
  add (section, _ ("_Zoom to This"), "timeline.zoom-to-event", "f");
  if (details->own.event.end_ns > details->own.event.start_ns)
    add (section, _ ("Select Its _Time"), "timeline.select-event-time", "Return");
  if (ls_event_can_mark_frames (&details->own))
    add (section, _ ("_Use as Frames"), "timeline.use-as-frames", NULL);
  add (section, _ ("_Copy Name"), "timeline.copy-name", "<Control>c");
  if (count_links (details, LS_LINKS_INCOMING) > 0)
    add (section, _ ("Follow Link _Back"), "timeline.link-back", "bracketleft");
  if (count_links (details, LS_LINKS_OUTGOING) > 0)
    add (section, _ ("Follow Link O_nward"), "timeline.link-on", "bracketright");
  add_callout_items (self, menu, &details->own);
}

static void
add_placing_items (const LsTimeline *self, GMenu *menu, const LsLayoutItem *item)
{
  GMenu *section = add_section (menu);

  if (item != NULL && item->lane != NULL)
    add (section, item->is_pinned ? _ ("Un_pin Lane") : _ ("_Pin Lane"), "timeline.toggle-pin",
         "p");
  if (item != NULL && item->kind != LS_ITEM_IDLE_THREADS)
    add (section, item->lane ? _ ("_Hide Lane") : _ ("_Hide Group"), "timeline.hide-lane", "h");
  if (ls_layout_count_hidden (self->layout) > 0)
    add (section, _ ("_Show Hidden Lanes"), "timeline.show-all-lanes", "<Shift>h");
}

static void
add_header_items (const LsTimeline *self, GMenu *menu, const LsLayoutItem *item)
{
  GMenu *section = add_section (menu);

  if (item->lane != NULL)
    {
      add (section, _ ("_Filter to This"), "timeline.filter-to-lane", NULL);
      add (section, _ ("E_xclude This"), "timeline.exclude-lane", NULL);
    }
  add (section, _ ("_Copy Name"), "timeline.copy-lane-name", NULL);
  add_placing_items (self, menu, item);
  section = add_section (menu);
  if (item->can_fold)
    add (section, item->is_folded ? _ ("U_nfold") : _ ("Fold"), "timeline.toggle-fold", "space");
  if (ls_layout_find_sibling (self->layout, item, item->y_px - 1, TRUE))
    add (section, _ ("Move _Up"), "timeline.move-up", "<Alt>Up");
  if (ls_layout_find_sibling (self->layout, item, item->y_px + 1, TRUE))
    add (section, _ ("Move _Down"), "timeline.move-down", "<Alt>Down");
  if (item->lane != NULL && (item->lane->rows->len > 1 || item->lane->kind == LS_LANE_COUNTER))
    {
      add (section, _ ("_Taller"), "timeline.taller", "<Control>Down");
      add (section, _ ("Short_er"), "timeline.shorter", "<Control>Up");
    }
  add_range_items (self, menu);
}

static void
pop_up (LsTimeline *self, GMenu *menu)
{
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  self->menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  /* Beside the place, where it can slide up or down to fit a low screen. */
  gtk_popover_set_position (GTK_POPOVER (self->menu), GTK_POS_RIGHT);
  gtk_widget_set_valign (self->menu, GTK_ALIGN_START);
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_popover_set_pointing_to (GTK_POPOVER (self->menu), &self->menu_place);
  g_signal_connect_object (self->menu, "closed", G_CALLBACK (gtk_widget_grab_focus), self,
                           G_CONNECT_SWAPPED);
  self->has_pointer = FALSE;
  ls_timeline_update_hover (self);
  gtk_popover_popup (GTK_POPOVER (self->menu));
}

static void
show_event_menu (LsTimeline *self, int direction)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  if (self->scene.selected == NULL)
    return;
  if (ls_details_are_of_renderdoc (self->scene.selected))
    add (add_section (menu), _ ("_Open in RenderDoc"), "timeline.open-in-renderdoc", NULL);
  add_event_items (self, menu, self->scene.selected);
  add_placing_items (self, menu, ls_timeline_get_current (self));
  pop_up (self, menu);
}

static void
show_note_menu (LsTimeline *self, const LsNote *note)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = add_section (menu);

  ls_timeline_set_current_note (self, note->number);
  add (section, _ ("_Edit Note…"), "timeline.edit-note", "Return");
  if (ls_range_length (note->span) > 0)
    add (section, _ ("Select Its _Time"), "timeline.select-note-time", NULL);
  add (section, _ ("_Remove Note"), "timeline.remove-note", "Delete");
  section = add_section (menu);
  add (section, _ ("_List Notes…"), "timeline.list-notes", "<Control>j");
  add (section, _ ("Remove _All Notes"), "timeline.remove-markers", NULL);
  pop_up (self, menu);
}

static void
show_other_menu (LsTimeline *self, gboolean is_of_header)
{
  const LsLayoutItem *item = ls_timeline_get_current (self);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (is_of_header && item != NULL)
    add_header_items (self, menu, item);
  else
    {
      if (!is_of_header)
        add_moment_items (self, menu);
      add_range_items (self, menu);
      add_placing_items (self, menu, item);
      if (ls_scene_has_frames (&self->scene))
        add (add_section (menu),
             ls_scene_shows_frames (&self->scene) ? _ ("Show Acti_vity Above")
                                                  : _ ("Show Frames Abo_ve"),
             "timeline.switch-overview", "o");
      add (add_section (menu), _ ("F_ind Lane…"), "timeline.find-lane", "<Control>p");
    }
  pop_up (self, menu);
}

void
ls_timeline_show_menu_at (LsTimeline *self, double x_px, double y_px)
{
  const LsLayoutItem *item = ls_scene_find_item (&self->scene, y_px);
  const LsNote *note = ls_scene_find_note (&self->scene, x_px, y_px);
  LsLocatedEvent event;

  self->menu_place = (GdkRectangle){ (int) x_px, (int) y_px, 1, 1 };
  if (note != NULL)
    {
      show_note_menu (self, note);
      return;
    }
  if (ls_scene_find_event (&self->scene, x_px, y_px, &event))
    {
      ls_timeline_select (self, &event, FALSE);
      ls_timeline_run (self, show_event_menu, 0);
      return;
    }
  ls_timeline_set_current (self, ls_layout_item_get_key (item));
  show_other_menu (self, x_px < self->scene.header_width_px || y_px < LS_OVERVIEW_HEIGHT_PX
                             || (item != NULL && item->lane == NULL));
}

/* At the selected event, or else at the current item, or else in the middle of the ruler. */
static void
choose_place (LsTimeline *self)
{
  const LsScene *scene = &self->scene;
  const LsLayoutItem *item = ls_timeline_get_current (self);
  double x_px = scene->header_width_px + (item ? 0 : scene->viewport.width_px / 2);
  LsBand band = { item ? item->y_px : 0 };
  int y_px;

  if (scene->selected != NULL)
    {
      ls_layout_locate_row (self->layout, scene->selected->own.row, &band);
      x_px = ls_scene_to_x (scene, scene->selected->own.event.start_ns);
    }
  y_px = ls_scene_to_y (scene, band.y_px + band.height_px);
  self->menu_place =
      (GdkRectangle){ (int) CLAMP (x_px, scene->header_width_px, scene->width_px - 1),
                      CLAMP (y_px, LS_LANES_TOP_PX, scene->height_px - 1), 1, 1 };
}

void
ls_timeline_show_menu (LsTimeline *self, int direction)
{
  choose_place (self);
  if (ls_timeline_get_current_note (self) != NULL)
    show_note_menu (self, ls_timeline_get_current_note (self));
  else if (self->scene.selected != NULL)
    show_event_menu (self, 0);
  else
    show_other_menu (self, ls_timeline_get_current (self) != NULL);
}

/* An underscore in a name must not become a mnemonic. */
static char *
dup_link_label (const LsLocatedEvent *other)
{
  g_autofree char *title = ls_event_dup_title (other, MAX_NAME_CHARACTERS);
  g_autofree char *start = ls_event_dup_start (other);
  GString *label = g_string_new (NULL);

  g_string_printf (label, "%s · %s", title, start);
  g_string_replace (label, "_", "__", 0);
  return g_string_free (label, FALSE);
}

void
ls_timeline_show_links_menu (LsTimeline *self, LsLinkDirection direction)
{
  const LsDetails *details = self->scene.selected;
  guint count = count_links (details, direction);
  g_autofree char *title = g_strdup_printf (
      ngettext ("The first %u link", "The first %u links", MAX_LINK_ITEMS), MAX_LINK_ITEMS);
  g_autoptr (GMenu) links = g_menu_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0;
       i < details->links->len && g_menu_model_get_n_items (G_MENU_MODEL (links)) < MAX_LINK_ITEMS;
       i++)
    {
      const LsLinkDetail *link = &g_array_index (details->links, LsLinkDetail, i);
      g_autofree char *label = link->direction == direction ? dup_link_label (&link->other) : NULL;

      if (label != NULL)
        add_targeted (links, label, "timeline.follow-link", NULL, g_variant_new_uint32 (i));
    }
  g_menu_append_section (menu, count > MAX_LINK_ITEMS ? title : NULL, G_MENU_MODEL (links));
  choose_place (self);
  pop_up (self, menu);
}

static gboolean
take_focus_from_button (gpointer data)
{
  LsTimeline *self = data;
  GtkWidget *buttons[] = { self->finder, self->note_list };

  for (gsize i = 0; i < G_N_ELEMENTS (buttons); i++)
    if (buttons[i] != NULL && gtk_widget_get_focus_child (buttons[i]) != NULL)
      gtk_widget_grab_focus (GTK_WIDGET (self));
  return G_SOURCE_REMOVE;
}

/* Newer GTK moves the focus to the button after this signal, so it is taken back before any key. */
static void
on_popover_closed (LsTimeline *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self));
  g_idle_add_full (G_PRIORITY_HIGH, take_focus_from_button, g_object_ref (self), g_object_unref);
}

void
ls_timeline_take_focus_after (LsTimeline *self, GtkWidget *popover)
{
  g_signal_connect_object (popover, "closed", G_CALLBACK (on_popover_closed), self,
                           G_CONNECT_SWAPPED);
}
