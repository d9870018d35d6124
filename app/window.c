#include "app/window.h"

#include <glib/gi18n.h>

#include "app/closing.h"
#include "app/compare-chooser.h"
#include "app/record-window/control.h"
#include "app/search-actions.h"
#include "app/share-actions.h"
#include "app/welcome-page.h"
#include "app/window-actions.h"
#include "config.h"
#include "widgets/toasts.h"

struct _LsWindow
{
  AdwApplicationWindow parent_instance;
  GSettings *settings;

  AdwWindowTitle *heading; /* template children */
  AdwBin *filter_bin;
  LsRecordBar *record_bar;
  AdwToastOverlay *toasts;
  GtkStack *stack;
  AdwTabView *tabs;
};

G_DEFINE_FINAL_TYPE (LsWindow, ls_window, ADW_TYPE_APPLICATION_WINDOW)

LsCapturePage *
ls_window_get_page (LsWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  return tab ? LS_CAPTURE_PAGE (adw_tab_page_get_child (tab)) : NULL;
}

static char *
dup_title (LsCapturePage *page)
{
  return g_strconcat (ls_capture_page_has_unsaved_notes (page) ? "• " : "",
                      ls_capture_page_get_title (page), NULL);
}

static void
show_titles (LsWindow *self)
{
  LsCapturePage *page = ls_window_get_page (self);
  g_autofree char *title = page ? dup_title (page) : g_strdup (_ ("Lanescope"));
  g_autofree char *subtitle = page ? ls_capture_page_dup_subtitle (page) : g_strdup ("");

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->heading, title);
  adw_window_title_set_subtitle (self->heading, subtitle);
}

static void
follow_page (LsWindow *self)
{
  LsCapturePage *page = ls_window_get_page (self);

  show_titles (self);
  gtk_stack_set_visible_child_name (self->stack, page ? "tabs" : "welcome");
  adw_bin_set_child (self->filter_bin, ls_capture_page_get_parts (page).filter_box);
  ls_window_update_actions (self);
  ls_window_update_search_actions (self);
  if (page != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (page));
}

static void
label_tab (AdwTabPage *tab, LsCapturePage *page)
{
  g_autofree char *title = dup_title (page);
  g_autofree char *paths = ls_capture_page_dup_paths (page);
  g_autofree char *text = g_strjoin (
      "\n", paths, ls_capture_page_has_unsaved_notes (page) ? _ ("Has unsaved notes") : NULL, NULL);
  g_autofree char *tooltip = g_markup_escape_text (text, -1);

  adw_tab_page_set_title (tab, title);
  adw_tab_page_set_tooltip (tab, tooltip);
}

/* NULL for a closed tab, whose page lives on while it slides away. */
static AdwTabPage *
find_tab (LsWindow *self, LsCapturePage *page)
{
  return self->tabs != NULL && gtk_widget_is_ancestor (GTK_WIDGET (page), GTK_WIDGET (self->tabs))
             ? adw_tab_view_get_page (self->tabs, GTK_WIDGET (page))
             : NULL;
}

static void
on_notes_changed (LsWindow *self, LsCapturePage *page)
{
  if (find_tab (self, page) == NULL)
    return;
  label_tab (find_tab (self, page), page);
  show_titles (self);
  ls_window_update_actions (self);
}

static void
on_page_settled (LsWindow *self, LsCapturePage *page)
{
  AdwTabPage *tab = find_tab (self, page);

  if (tab == NULL)
    return;
  adw_tab_page_set_loading (tab, FALSE);
  label_tab (tab, page);
  if (page == ls_window_get_page (self))
    follow_page (self);
}

void
ls_window_open (LsWindow *self, GFile *file)
{
  ls_window_add_page (self, ls_capture_page_new (file));
}

void
ls_window_add_page (LsWindow *self, LsCapturePage *page)
{
  AdwTabPage *tab = adw_tab_view_append (self->tabs, GTK_WIDGET (page));

  label_tab (tab, page);
  adw_tab_page_set_loading (tab, TRUE);
  g_signal_connect_object (page, "settled", G_CALLBACK (on_page_settled), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (page, "notes-changed", G_CALLBACK (on_notes_changed), self,
                           G_CONNECT_SWAPPED);
  adw_tab_view_set_selected_page (self->tabs, tab);
  follow_page (self);
}

void
ls_window_compare (LsWindow *self, GFile *a, GFile *b)
{
  ls_window_add_page (self, ls_capture_page_new_compared (ls_loading_new (a), ls_loading_new (b)));
}

AdwTabView *
ls_window_get_tabs (LsWindow *self)
{
  return self->tabs;
}

void
ls_window_close_tab (LsWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  if (tab != NULL)
    adw_tab_view_close_page (self->tabs, tab);
  else
    gtk_window_close (GTK_WINDOW (self));
}

void
ls_window_add_toast (LsWindow *self, AdwToast *toast)
{
  ls_toast_show (self->toasts, toast);
}

static gboolean
on_drop (LsWindow *self, const GValue *value)
{
  const GSList *files = g_value_get_boxed (value);
  LsCapturePage *page = ls_window_get_page (self);

  if (files != NULL && files->next == NULL && page != NULL
      && ls_capture_page_get_view (page) != NULL)
    ls_offer_comparison (self, files->data);
  else
    for (const GSList *file = files; file != NULL; file = file->next)
      ls_window_open (self, file->data);
  return TRUE;
}

static gboolean
on_key_pressed (LsWindow *self, guint keyval, guint keycode, GdkModifierType state)
{
  LsTimeline *timeline = ls_capture_page_get_parts (ls_window_get_page (self)).timeline;

  /* Even the keys that an entry has no use for are not meant for the timeline. */
  if (timeline == NULL || GTK_IS_EDITABLE (gtk_window_get_focus (GTK_WINDOW (self))))
    return GDK_EVENT_PROPAGATE;
  if ((keyval == GDK_KEY_slash || keyval == GDK_KEY_KP_Divide)
      && !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)))
    return gtk_widget_activate_action (GTK_WIDGET (self), "win.search", NULL);
  return ls_timeline_handle_key (timeline, keyval, keycode, state);
}

static gboolean
ls_window_close_request (GtkWindow *window)
{
  LsWindow *self = LS_WINDOW (window);
  int width_px;
  int height_px;

  if (!ls_window_recording_lets_close (self) || !ls_window_may_close (self))
    return GDK_EVENT_STOP;
  gtk_window_get_default_size (window, &width_px, &height_px);
  g_settings_set (self->settings, "window-size", "(ii)", width_px, height_px);
  g_settings_set_boolean (self->settings, "window-maximized", gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (ls_window_parent_class)->close_request (window);
}

static void
ls_window_dispose (GObject *object)
{
  LsWindow *self = LS_WINDOW (object);

  if (self->tabs != NULL)
    g_signal_handlers_disconnect_by_data (self->tabs, self);
  g_clear_object (&self->settings);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_WINDOW);
  G_OBJECT_CLASS (ls_window_parent_class)->dispose (object);
}

static void
ls_window_class_init (LsWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = ls_window_close_request;
  g_type_ensure (LS_TYPE_RECORD_BAR);
  g_type_ensure (LS_TYPE_WELCOME_PAGE);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/window.ui");
  gtk_widget_class_bind_template_child (widget_class, LsWindow, heading);
  gtk_widget_class_bind_template_child (widget_class, LsWindow, filter_bin);
  gtk_widget_class_bind_template_child (widget_class, LsWindow, record_bar);
  gtk_widget_class_bind_template_child (widget_class, LsWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, LsWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, LsWindow, tabs);
}

/* A tab that is dropped outside the bar returns to it. */
static AdwTabView *
take_tab_back (AdwTabView *tabs, gpointer data)
{
  return tabs;
}

static void
ls_window_init (LsWindow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
  GtkEventController *keys = gtk_event_controller_key_new ();

  ls_window_add_actions (self);
  ls_window_add_search_actions (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  ls_window_add_record_actions (self, self->record_bar);
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (on_drop), self);
  gtk_widget_add_controller (GTK_WIDGET (self->toasts), GTK_EVENT_CONTROLLER (drop));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_swapped (self->tabs, "notify::selected-page", G_CALLBACK (follow_page), self);
  g_signal_connect (self->tabs, "create-window", G_CALLBACK (take_tab_back), NULL);
  g_signal_connect_swapped (self->tabs, "close-page", G_CALLBACK (ls_window_ask_to_close_tab),
                            self);
  follow_page (self);
}

/* Without a window manager, nothing else keeps the window inside the screen. */
static void
fit_to_monitor (GtkWidget *window, int *width_px, int *height_px)
{
  g_autoptr (GdkMonitor) monitor =
      g_list_model_get_item (gdk_display_get_monitors (gtk_widget_get_display (window)), 0);
  GdkRectangle area;

  if (monitor == NULL)
    return;
  gdk_monitor_get_geometry (monitor, &area);
  *width_px = MIN (*width_px, area.width);
  *height_px = MIN (*height_px, area.height);
}

LsWindow *
ls_window_new (GtkApplication *application, GSettings *settings)
{
  LsWindow *self = g_object_new (LS_TYPE_WINDOW, "application", application, NULL);
  int width_px;
  int height_px;

  ls_add_search_accelerators (application);
  self->settings = g_object_ref (settings);
  ls_window_add_share_actions (self, settings);
  g_settings_get (settings, "window-size", "(ii)", &width_px, &height_px);
  fit_to_monitor (GTK_WIDGET (self), &width_px, &height_px);
  gtk_window_set_default_size (GTK_WINDOW (self), width_px, height_px);
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  return self;
}
