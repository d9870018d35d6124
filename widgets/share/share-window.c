#include "widgets/share/share-window.h"

#include <glib/gi18n.h>

#include "config.h"
#include "widgets/lane-chooser.h"
#include "widgets/share/picture-saving.h"
#include "widgets/toasts.h"

#define DRAG_ICON_WIDTH_PX 200

struct _LsShareWindow
{
  AdwWindow parent_instance;
  GSettings *settings;
  LsSnapshot snapshot;
  GPtrArray *pane_ids; /* in the order of the menu */
  LsLaneChooser *chooser;
  LsProof *proof; /* NULL unless it is that of the options in force */
  GCancellable *job;

  AdwToastOverlay *toasts; /* template children */
  AdwClamp *clamp;
  GtkPicture *preview;
  GtkLabel *status;
  GtkLabel *removed;
  GtkToggleButton *timeline_only;
  GtkToggleButton *pane_only;
  GtkToggleButton *chosen_lanes;
  GtkDropDown *panes;
  GtkPopover *lane_popover;
  GtkWidget *lane_choices;
  GtkWidget *width;
  GtkWidget *height;
};

G_DEFINE_FINAL_TYPE (LsShareWindow, ls_share_window, ADW_TYPE_WINDOW)

static void
set_proof (LsShareWindow *self, LsProof *proof)
{
  g_clear_pointer (&self->proof, ls_proof_free);
  self->proof = proof;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "share.copy", proof != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "share.save", proof != NULL);
}

static void
show_proof (gpointer owner, gpointer result, const GError *error)
{
  LsShareWindow *self = owner;
  LsProof *proof = result;
  g_autofree char *size = proof ? g_format_size (g_bytes_get_size (proof->print->file)) : NULL;
  int scale = proof && !proof->is_svg ? proof->scale : 1;
  g_autofree char *status =
      proof
          ? g_strdup_printf (_ ("%d × %d, %s. Drag the picture into a post or a folder."),
                             proof->print->width_px * scale, proof->print->height_px * scale, size)
          : g_strdup (error->message);
  const char *nothing = g_settings_get_boolean (self->settings, "anonymize")
                            ? _ ("No private name was found to remove.")
                            : "";

  set_proof (self, proof);
  gtk_widget_remove_css_class (GTK_WIDGET (self->preview), "stale");
  gtk_picture_set_paintable (self->preview, proof ? GDK_PAINTABLE (proof->texture) : NULL);
  gtk_label_set_text (self->status, status);
  gtk_label_set_text (self->removed,
                      !proof ? "" : (proof->print->removed ? proof->print->removed : nothing));
  if (proof == NULL)
    return;
  adw_clamp_set_maximum_size (self->clamp, proof->print->width_px);
  adw_clamp_set_tightening_threshold (self->clamp, proof->print->width_px);
}

static void
refresh (LsShareWindow *self)
{
  static const LsJobClass job = LS_PROOF_JOB (show_proof);
  LsPictureOptions options;
  g_autoptr (GBytes) lanes = NULL;

  if (self->settings == NULL)
    return;
  options = ls_picture_options_read (self->settings);
  options.has_timeline = !gtk_toggle_button_get_active (self->pane_only);
  options.pane = gtk_toggle_button_get_active (self->timeline_only)
                     ? NULL
                     : self->pane_ids->pdata[gtk_drop_down_get_selected (self->panes)];
  options.lanes[LS_SIDE_A] = lanes = gtk_toggle_button_get_active (self->chosen_lanes)
                                         ? ls_lane_chooser_dup_lanes (self->chooser)
                                         : NULL;
  gtk_widget_set_sensitive (GTK_WIDGET (self->panes), options.pane != NULL);
  gtk_widget_set_sensitive (self->lane_choices, options.has_timeline);
  gtk_widget_add_css_class (GTK_WIDGET (self->preview), "stale");
  set_proof (self, NULL);
  ls_proof_start (&self->job, &job, self, self->snapshot.picture, &options);
}

static void
on_lanes_ticked (LsShareWindow *self)
{
  gtk_toggle_button_set_active (self->chosen_lanes, TRUE);
  refresh (self);
}

static void
copy (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsShareWindow *self = LS_SHARE_WINDOW (widget);

  ls_toast_show (self->toasts, ls_proof_copy (self->proof, widget));
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsShareWindow *self = LS_SHARE_WINDOW (widget);

  ls_proof_save_as (self->proof, self->toasts);
}

static GdkContentProvider *
prepare_drag (LsShareWindow *self, double x_px, double y_px, GtkDragSource *source)
{
  g_autoptr (GtkSnapshot) snapshot = NULL;
  g_autoptr (GdkPaintable) icon = NULL;

  if (self->proof == NULL)
    return NULL;
  snapshot = gtk_snapshot_new ();
  gdk_paintable_snapshot (GDK_PAINTABLE (self->proof->texture), snapshot, DRAG_ICON_WIDTH_PX,
                          (double) DRAG_ICON_WIDTH_PX * self->proof->print->height_px
                              / self->proof->print->width_px);
  icon = gtk_snapshot_to_paintable (snapshot, NULL);
  gtk_drag_source_set_icon (source, icon, 0, 0);
  return ls_proof_new_dragged_content (self->proof);
}

static void
ls_share_window_dispose (GObject *object)
{
  LsShareWindow *self = LS_SHARE_WINDOW (object);

  ls_job_cancel (&self->job);
  /* GTK 4.8 would keep the group, which is the parent with all its captures. */
  gtk_widget_insert_action_group (GTK_WIDGET (self), "win", NULL);
  if (self->settings != NULL)
    g_signal_handlers_disconnect_by_data (self->settings, self);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->proof, ls_proof_free);
  g_clear_pointer (&self->pane_ids, g_ptr_array_unref);
  ls_snapshot_clear (&self->snapshot);
  G_OBJECT_CLASS (ls_share_window_parent_class)->dispose (object);
}

static void
ls_share_window_class_init (LsShareWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_share_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/share-window.ui");
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, clamp);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, preview);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, status);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, removed);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, timeline_only);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, pane_only);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, chosen_lanes);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, panes);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, lane_popover);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, lane_choices);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, width);
  gtk_widget_class_bind_template_child (widget_class, LsShareWindow, height);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
  gtk_widget_class_bind_template_callback (widget_class, prepare_drag);
  gtk_widget_class_install_action (widget_class, "share.copy", NULL, copy);
  gtk_widget_class_install_action (widget_class, "share.save", NULL, save);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "share.copy",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "share.copy", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "share.save",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
ls_share_window_init (LsShareWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->pane_ids = g_ptr_array_new ();
}

static void
list_panes (LsShareWindow *self)
{
  gboolean is_pair = ls_picture_is_pair (self->snapshot.picture);
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  guint position = 0;

  for (const LsExhibitKind *kind = ls_exhibit_list_kinds (is_pair); kind->id != NULL; kind++)
    {
      g_ptr_array_add (self->pane_ids, (gpointer) kind->id);
      gtk_string_list_append (titles, _ (kind->title));
    }
  if (!g_ptr_array_find_with_equal_func (self->pane_ids, self->snapshot.pane, g_str_equal,
                                         &position))
    {
      position = self->pane_ids->len;
      g_ptr_array_add (self->pane_ids, (gpointer) self->snapshot.pane);
      gtk_string_list_append (titles, self->snapshot.pane_title);
    }
  gtk_drop_down_set_model (self->panes, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->panes, position);
}

static void
bind_settings (LsShareWindow *self, GSettings *settings)
{
  static const char *const keys[] = { "share-size", "share-scale", "share-theme", "share-format",
                                      "anonymize" };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (settings, keys[i]);

      g_action_map_add_action (G_ACTION_MAP (actions), action);
    }
  gtk_widget_insert_action_group (GTK_WIDGET (self), "settings", G_ACTION_GROUP (actions));
  g_settings_bind (settings, "share-width", self->width, "value", G_SETTINGS_BIND_NO_SENSITIVITY);
  g_settings_bind (settings, "share-height", self->height, "value", G_SETTINGS_BIND_NO_SENSITIVITY);
  self->settings = g_object_ref (settings);
  g_signal_connect_swapped (settings, "changed", G_CALLBACK (refresh), self);
}

LsShareWindow *
ls_share_window_new (GtkWindow *parent, GSettings *settings, LsSnapshot snapshot)
{
  LsShareWindow *self = g_object_new (LS_TYPE_SHARE_WINDOW, "transient-for", parent, NULL);

  self->snapshot = snapshot;
  self->chooser =
      ls_lane_chooser_new (ls_picture_get_capture (snapshot.picture, LS_SIDE_A), snapshot.lanes);
  gtk_popover_set_child (self->lane_popover, GTK_WIDGET (self->chooser));
  g_signal_connect_object (self->chooser, "changed", G_CALLBACK (on_lanes_ticked), self,
                           G_CONNECT_SWAPPED);
  if (G_IS_ACTION_GROUP (parent))
    gtk_widget_insert_action_group (GTK_WIDGET (self), "win", G_ACTION_GROUP (parent));
  /* That holds the parent, which therefore is never destroyed before this is. */
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (gtk_window_destroy), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->chosen_lanes, "clicked", G_CALLBACK (gtk_popover_popup),
                           self->lane_popover, G_CONNECT_SWAPPED);
  list_panes (self);
  bind_settings (self, settings);
  refresh (self);
  return self;
}

GtkWidget *
ls_share_window_find_toasts (GtkWindow *parent)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *link = windows; link != NULL; link = link->next)
    if (LS_IS_SHARE_WINDOW (link->data) && gtk_window_get_transient_for (link->data) == parent
        && gtk_widget_get_visible (link->data))
      return GTK_WIDGET (LS_SHARE_WINDOW (link->data)->toasts);
  return NULL;
}
