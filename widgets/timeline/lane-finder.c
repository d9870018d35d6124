/* A button in the corner of the ruler, which counts the hidden lanes and opens a list to find, pin
 * and hide lanes in. The list has a fixed number of rows, so typing costs one pass over the names.
 */
#include <glib/gi18n.h>

#include "model/base/text.h"
#include "widgets/paint/painting.h"
#include "widgets/timeline/timeline-private.h"

#define MAX_ROWS 25
#define MAX_NAME_CHARACTERS 200
#define LIST_WIDTH_PX 400
#define LIST_HEIGHT_PX 330
#define MIN_SHARED_HEADER_PX 160

typedef struct
{
  const LsLane *lane;
  GtkWidget *row;
  GtkLabel *name;
  GtkLabel *group;
  GtkWidget *pin;
  GtkWidget *hide;
} Row;

#define LS_TYPE_LANE_FINDER (ls_lane_finder_get_type ())
G_DECLARE_FINAL_TYPE (LsLaneFinder, ls_lane_finder, LS, LANE_FINDER, AdwBin)

struct _LsLaneFinder
{
  AdwBin parent_instance;
  LsTimeline *timeline; /* outlives it */
  GtkMenuButton *button;
  GtkLabel *label;

  /* Made when the list is first shown. */
  GPtrArray *keys; /* by lane: its words, case-folded; NULL for an API lane */
  GtkWidget *entry;
  GtkListBox *list;
  GtkLabel *count;
  GtkWidget *show_all;
  Row rows[MAX_ROWS];
};

G_DEFINE_FINAL_TYPE (LsLaneFinder, ls_lane_finder, ADW_TYPE_BIN)

void
ls_lane_finder_update (GtkWidget *finder)
{
  LsLaneFinder *self = (LsLaneFinder *) finder;
  const LsLayout *layout = self ? self->timeline->layout : NULL;
  guint n_hidden = layout ? ls_layout_count_hidden (layout) : 0;
  g_autofree char *hidden =
      g_strdup_printf (ngettext ("%u hidden", "%u hidden", n_hidden), n_hidden);

  if (self == NULL)
    return;
  gtk_label_set_text (self->label, n_hidden > 0 ? hidden : _ ("Lanes"));
  (n_hidden > 0 ? gtk_widget_add_css_class
                : gtk_widget_remove_css_class) (GTK_WIDGET (self->button), "has-hidden");
  if (self->list == NULL)
    return;
  gtk_widget_set_sensitive (self->show_all, n_hidden > 0);
  for (const Row *row = self->rows; row < self->rows + MAX_ROWS && row->lane != NULL; row++)
    {
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (row->pin),
                                    ls_layout_is_pinned (layout, row->lane));
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (row->hide),
                                    ls_layout_is_hidden (layout, row->lane));
      gtk_widget_set_opacity (GTK_WIDGET (row->name),
                              ls_layout_is_hidden (layout, row->lane) ? 0.5 : 1);
    }
}

static void
fill_row (Row *row, const LsLane *lane)
{
  g_autofree char *name = ls_lane_dup_title (lane);
  g_autofree char *group = ls_group_dup_title (lane->group);
  gboolean shows_id =
      lane->kind == LS_LANE_THREAD && lane->id != NULL && strstr (name, lane->id) == NULL;
  g_autofree char *title = shows_id ? g_strdup_printf ("%s (%s)", name, lane->id) : g_strdup (name);
  g_autofree char *name_line = ls_text_dup_line (title, MAX_NAME_CHARACTERS);
  g_autofree char *group_line = ls_text_dup_line (group, MAX_NAME_CHARACTERS);

  row->lane = lane;
  gtk_label_set_text (row->name, name_line);
  gtk_label_set_text (row->group, group_line);
  gtk_accessible_update_property (GTK_ACCESSIBLE (row->row), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name_line, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, group_line, -1);
}

static gboolean
has_words (const char *key, char **words)
{
  while (*words != NULL && strstr (key, *words) != NULL)
    words++;
  return *words == NULL;
}

static void
show_count (LsLaneFinder *self, guint count)
{
  g_autofree char *text = count > MAX_ROWS
                              ? g_strdup_printf (ngettext ("%u of %u lane; type to narrow",
                                                           "%u of %u lanes; type to narrow", count),
                                                 MAX_ROWS, count)
                              : g_strdup_printf (ngettext ("%u lane", "%u lanes", count), count);

  gtk_label_set_text (self->count, count > 0 ? text : _ ("No lane has these words in its name"));
}

/* Hidden and pinned lanes come first, so that they are always within reach. */
static void
search (LsLaneFinder *self)
{
  const LsLayout *layout = self->timeline->layout;
  g_autofree char *text = g_utf8_casefold (gtk_editable_get_text (GTK_EDITABLE (self->entry)), -1);
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  guint count = 0;

  for (int wants_placed = TRUE; wants_placed >= FALSE; wants_placed--)
    for (guint i = 0; i < self->keys->len; i++)
      {
        const LsLane *lane = ls_capture_get_lane (self->timeline->scene.capture, i);
        const char *key = g_ptr_array_index (self->keys, i);

        if (key != NULL
            && (ls_layout_is_hidden (layout, lane) || ls_layout_is_pinned (layout, lane))
                   == wants_placed
            && has_words (key, words) && count++ < MAX_ROWS)
          fill_row (&self->rows[count - 1], lane);
      }
  for (guint i = 0; i < MAX_ROWS; i++)
    {
      self->rows[i].lane = i < count ? self->rows[i].lane : NULL;
      gtk_widget_set_visible (self->rows[i].row, i < count);
    }
  gtk_list_box_select_row (self->list, count > 0 ? GTK_LIST_BOX_ROW (self->rows[0].row) : NULL);
  gtk_adjustment_set_value (gtk_list_box_get_adjustment (self->list), 0);
  show_count (self, count);
  ls_lane_finder_update (GTK_WIDGET (self));
}

static void
on_row_activated (LsLaneFinder *self, GtkListBoxRow *row)
{
  gtk_menu_button_popdown (self->button);
  ls_timeline_go_to_lane (self->timeline, self->rows[gtk_list_box_row_get_index (row)].lane);
}

static void
on_entry_activated (LsLaneFinder *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (self->list);

  if (row != NULL)
    on_row_activated (self, row);
}

/* Up and Down choose a lane while typing goes on. */
static gboolean
on_entry_key (LsLaneFinder *self, guint keyval)
{
  GtkListBoxRow *selected = gtk_list_box_get_selected_row (self->list);
  int index =
      selected ? gtk_list_box_row_get_index (selected) + (keyval == GDK_KEY_Down ? 1 : -1) : -1;
  graphene_rect_t bounds;

  if (keyval != GDK_KEY_Up && keyval != GDK_KEY_Down)
    return GDK_EVENT_PROPAGATE;
  if (index < 0 || index >= MAX_ROWS || self->rows[index].lane == NULL)
    return GDK_EVENT_STOP;
  gtk_list_box_select_row (self->list, GTK_LIST_BOX_ROW (self->rows[index].row));
  if (gtk_widget_compute_bounds (self->rows[index].row, GTK_WIDGET (self->list), &bounds))
    gtk_adjustment_clamp_page (gtk_list_box_get_adjustment (self->list), bounds.origin.y,
                               bounds.origin.y + bounds.size.height);
  return GDK_EVENT_STOP;
}

static void
on_toggle_clicked (LsLaneFinder *self, GtkWidget *toggle)
{
  const Row *row = &self->rows[gtk_list_box_row_get_index (
      GTK_LIST_BOX_ROW (gtk_widget_get_ancestor (toggle, GTK_TYPE_LIST_BOX_ROW)))];

  (toggle == row->pin ? ls_layout_pin : ls_layout_hide) (
      self->timeline->layout, row->lane, gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (toggle)));
  ls_timeline_layout_changed (self->timeline);
  ls_lane_finder_update (GTK_WIDGET (self));
}

static void
on_show_all (LsLaneFinder *self)
{
  gtk_widget_grab_focus (self->entry);
  ls_timeline_show_all_lanes (self->timeline, 0);
}

static GtkWidget *
add_toggle (LsLaneFinder *self, GtkBox *box, const char *icon, const char *label)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "tooltip-text",
                                    label, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (toggle), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  g_signal_connect_swapped (toggle, "clicked", G_CALLBACK (on_toggle_clicked), self);
  gtk_box_append (box, toggle);
  return toggle;
}

static GtkLabel *
add_label (GtkBox *box, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_END, "max-width-chars", 1, NULL);

  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (box, label);
  return GTK_LABEL (label);
}

static void
make_row (LsLaneFinder *self, Row *row)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  GtkBox *names = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));

  row->name = add_label (names, "body");
  row->group = add_label (names, "caption");
  gtk_widget_add_css_class (GTK_WIDGET (row->group), "dim-label");
  gtk_box_append (box, GTK_WIDGET (names));
  row->pin = add_toggle (self, box, "view-pin-symbolic", _ ("Pin"));
  row->hide = add_toggle (self, box, "view-conceal-symbolic", _ ("Hide"));
  row->row = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
  gtk_list_box_append (self->list, row->row);
}

static char *
dup_key (const LsLayout *layout, const LsLane *lane)
{
  const LsLane *calls = ls_layout_get_follower (layout, lane);
  g_autofree char *name = ls_lane_dup_full_title (calls ? calls : lane);
  g_autofree char *group = ls_group_dup_title (lane->group);
  g_autofree char *words = g_strjoin (" ", name, group, lane->id, NULL);

  return ls_layout_get_owner (layout, lane) == lane ? g_utf8_casefold (words, -1) : NULL;
}

static GtkWidget *
make_content (LsLaneFinder *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 6));
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkBox *footer = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  self->entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find a lane"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Find a lane"), -1);
  self->list = GTK_LIST_BOX (gtk_list_box_new ());
  for (guint i = 0; i < MAX_ROWS; i++)
    make_row (self, &self->rows[i]);
  self->count = add_label (footer, "dim-label");
  self->show_all = gtk_button_new_with_mnemonic (_ ("_Show All"));
  gtk_box_append (footer, self->show_all);
  gtk_box_append (box, self->entry);
  gtk_box_append (box, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, "width-request",
                                     LIST_WIDTH_PX, "height-request", LIST_HEIGHT_PX, NULL));
  gtk_box_append (box, GTK_WIDGET (footer));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_entry_key), self);
  gtk_widget_add_controller (self->entry, keys);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (search), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_entry_activated), self);
  g_signal_connect_swapped (self->entry, "stop-search", G_CALLBACK (gtk_menu_button_popdown),
                            self->button);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (self->show_all, "clicked", G_CALLBACK (on_show_all), self);
  return GTK_WIDGET (box);
}

static void
prepare (GtkMenuButton *button, gpointer data)
{
  LsLaneFinder *self = data;
  const LsCapture *capture = self->timeline->scene.capture;

  if (self->list == NULL)
    {
      GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", make_content (self),
                                         "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);

      for (guint i = 0; i < capture->lanes->len; i++)
        g_ptr_array_add (self->keys,
                         dup_key (self->timeline->layout, ls_capture_get_lane (capture, i)));
      gtk_menu_button_set_popover (button, popover);
      ls_timeline_take_focus_after (self->timeline, popover);
      g_signal_connect_object (popover, "map", G_CALLBACK (gtk_widget_grab_focus), self->entry,
                               G_CONNECT_SWAPPED);
    }
  gtk_editable_set_text (GTK_EDITABLE (self->entry), "");
  search (self);
}

void
ls_lane_finder_show (GtkWidget *finder)
{
  if (finder != NULL && gtk_widget_get_mapped (finder))
    gtk_menu_button_popup (LS_LANE_FINDER (finder)->button);
}

static void
ls_lane_finder_finalize (GObject *object)
{
  g_ptr_array_unref (LS_LANE_FINDER (object)->keys);
  G_OBJECT_CLASS (ls_lane_finder_parent_class)->finalize (object);
}

static void
ls_lane_finder_class_init (LsLaneFinderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_lane_finder_finalize;
}

static void
ls_lane_finder_init (LsLaneFinder *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));

  self->keys = g_ptr_array_new_with_free_func (g_free);
  self->label = GTK_LABEL (gtk_label_new (_ ("Lanes")));
  gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "edit-find-symbolic",
                                     "pixel-size", 12, NULL));
  gtk_box_append (box, GTK_WIDGET (self->label));
  self->button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", box, "has-frame", FALSE,
                               "tooltip-text", _ ("Find, pin and hide lanes (Ctrl+P)"), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->button), "lane-finder");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Lanes"), -1);
  gtk_menu_button_set_create_popup_func (self->button, prepare, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->button));
}

void
ls_lane_finder_follow_ruler (GtkWidget *finder)
{
  LsLaneFinder *self = (LsLaneFinder *) finder;
  const LsScene *scene = self ? &self->timeline->scene : NULL;

  /* Not hidden, as this happens during an allocation too. */
  if (scene != NULL)
    gtk_widget_set_opacity (GTK_WIDGET (self->label),
                            scene->header_width_px >= MIN_SHARED_HEADER_PX
                                || ls_ticks_for_viewport (&scene->viewport).base_ns <= 0);
}

GtkWidget *
ls_lane_finder_new (LsTimeline *timeline)
{
  LsLaneFinder *self = g_object_new (LS_TYPE_LANE_FINDER, NULL);

  self->timeline = timeline;
  return GTK_WIDGET (self);
}
