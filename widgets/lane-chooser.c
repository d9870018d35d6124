#include "widgets/lane-chooser.h"

#include <glib/gi18n.h>

#include "model/base/text.h"

#define MAX_TITLE_CHARACTERS 200
#define LANE_KEY "lane"

struct _LsLaneChooser
{
  GtkBox parent_instance;
  LsCapture *capture;
  guint8 *ticks;
  GtkStringFilter *filter; /* these two belong to the list */
  GListModel *found;
  GPtrArray *bound; /* the GtkListItem that have a lane */
};

G_DEFINE_FINAL_TYPE (LsLaneChooser, ls_lane_chooser, GTK_TYPE_BOX)

static const LsLane *
get_lane (gpointer item)
{
  return g_object_get_data (item, LANE_KEY);
}

static void
show_tick (gpointer list_item, gpointer data)
{
  LsLaneChooser *self = data;

  gtk_check_button_set_active (GTK_CHECK_BUTTON (gtk_list_item_get_child (list_item)),
                               self->ticks[get_lane (gtk_list_item_get_item (list_item))->index]);
}

static void
on_toggled (GtkCheckButton *button, GtkListItem *list_item)
{
  LsLaneChooser *self = g_object_get_data (G_OBJECT (list_item), "chooser");
  guint8 *tick = &self->ticks[get_lane (gtk_list_item_get_item (list_item))->index];

  if (*tick == gtk_check_button_get_active (button))
    return;
  *tick = !*tick;
  g_signal_emit_by_name (self, "changed");
}

static void
set_up_row (LsLaneChooser *self, GtkListItem *list_item)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, NULL);

  g_object_set_data (G_OBJECT (list_item), "chooser", self);
  g_signal_connect (button, "toggled", G_CALLBACK (on_toggled), list_item);
  gtk_list_item_set_activatable (list_item, FALSE);
  gtk_list_item_set_child (list_item, button);
}

static void
bind_row (LsLaneChooser *self, GtkListItem *list_item)
{
  GtkCheckButton *button = GTK_CHECK_BUTTON (gtk_list_item_get_child (list_item));
  const char *title = gtk_string_object_get_string (gtk_list_item_get_item (list_item));

  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (button)), title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  g_ptr_array_add (self->bound, list_item);
  show_tick (list_item, self);
}

static void
unbind_row (LsLaneChooser *self, GtkListItem *list_item)
{
  g_ptr_array_remove_fast (self->bound, list_item);
}

/* Of those that the search has found. */
static void
tick_all (GtkWidget *widget, const char *action, GVariant *is_ticked)
{
  LsLaneChooser *self = LS_LANE_CHOOSER (widget);

  for (guint i = 0; i < g_list_model_get_n_items (self->found); i++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (self->found, i);

      self->ticks[get_lane (item)->index] = (guint8) g_variant_get_boolean (is_ticked);
    }
  g_ptr_array_foreach (self->bound, show_tick, self);
  g_signal_emit_by_name (self, "changed");
}

static void
ls_lane_chooser_finalize (GObject *object)
{
  LsLaneChooser *self = LS_LANE_CHOOSER (object);

  ls_capture_unref (self->capture);
  g_free (self->ticks);
  g_ptr_array_unref (self->bound);
  G_OBJECT_CLASS (ls_lane_chooser_parent_class)->finalize (object);
}

static void
ls_lane_chooser_class_init (LsLaneChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_lane_chooser_finalize;
  g_signal_new ("changed", LS_TYPE_LANE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "lanes.tick-all", "b", tick_all);
}

static void
ls_lane_chooser_init (LsLaneChooser *self)
{
  self->bound = g_ptr_array_new ();
}

static GListModel *
list_lanes (const LsCapture *capture)
{
  GListStore *store = g_list_store_new (GTK_TYPE_STRING_OBJECT);

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      g_autofree char *group = ls_group_dup_title (lane->group);
      g_autofree char *name = ls_lane_dup_title (lane);
      g_autofree char *both = g_strjoin (" · ", name, group, NULL);
      g_autofree char *title = ls_text_dup_line (both, MAX_TITLE_CHARACTERS);
      g_autoptr (GtkStringObject) item = gtk_string_object_new (title);

      g_object_set_data (G_OBJECT (item), LANE_KEY, (gpointer) lane);
      if (lane->kind != LS_LANE_API)
        g_list_store_append (store, item);
    }
  return G_LIST_MODEL (store);
}

static GtkWidget *
new_list (LsLaneChooser *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->filter =
      gtk_string_filter_new (gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  self->found = G_LIST_MODEL (
      gtk_filter_list_model_new (list_lanes (self->capture), GTK_FILTER (self->filter)));
  g_signal_connect_object (factory, "setup", G_CALLBACK (set_up_row), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_row), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_row), self, G_CONNECT_SWAPPED);
  return g_object_new (
      GTK_TYPE_SCROLLED_WINDOW, "child",
      gtk_list_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (self->found)), factory),
      "hscrollbar-policy", GTK_POLICY_NEVER, "min-content-height", 120, "max-content-height", 320,
      "propagate-natural-height", TRUE, "vexpand", TRUE, NULL);
}

/* The entry takes the Escape that would close a popover. */
static void
close_popover (GtkWidget *search)
{
  GtkWidget *popover = gtk_widget_get_ancestor (search, GTK_TYPE_POPOVER);

  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
}

static GtkWidget *
new_all_button (const char *label, gboolean is_ticked)
{
  return g_object_new (GTK_TYPE_BUTTON, "label", label, "action-target",
                       g_variant_new_boolean (is_ticked), "action-name", "lanes.tick-all", NULL);
}

LsLaneChooser *
ls_lane_chooser_new (const LsCapture *capture, GBytes *lanes)
{
  LsLaneChooser *self = g_object_new (LS_TYPE_LANE_CHOOSER, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 6, "width-request", 360, NULL);
  GtkBox *bar = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  GtkWidget *search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find lanes"),
                                    "hexpand", TRUE, NULL);

  self->capture = ls_capture_ref ((LsCapture *) capture);
  self->ticks = g_new0 (guint8, capture->lanes->len + 1);
  for (guint i = 0; i < capture->lanes->len; i++)
    self->ticks[i - (ls_capture_get_lane (capture, i)->kind == LS_LANE_API && i > 0)] |=
        lanes == NULL || ((const guint8 *) g_bytes_get_data (lanes, NULL))[i] != 0;
  gtk_box_append (bar, search);
  gtk_box_append (bar, new_all_button (_ ("All"), TRUE));
  gtk_box_append (bar, new_all_button (_ ("None"), FALSE));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (bar));
  gtk_box_append (GTK_BOX (self), new_list (self));
  g_signal_connect (search, "stop-search", G_CALLBACK (close_popover), NULL);
  g_object_bind_property (search, "text", self->filter, "search", G_BINDING_DEFAULT);
  return self;
}

GBytes *
ls_lane_chooser_dup_lanes (LsLaneChooser *self)
{
  for (guint i = 1; i < self->capture->lanes->len; i++)
    if (ls_capture_get_lane (self->capture, i)->kind == LS_LANE_API)
      self->ticks[i] = self->ticks[i - 1];
  return g_bytes_new (self->ticks, self->capture->lanes->len);
}
