#include "app/window-actions.h"

#include <glib/gi18n.h>

#include "app/adding.h"
#include "app/compare-chooser.h"
#include "app/copy-summary.h"
#include "app/save-selection.h"
#include "app/saving.h"
#include "app/share-actions.h"

#define ZOOM_STEP 2.0

static void
on_files_chosen (GtkNativeDialog *dialog, int response, gpointer window)
{
  g_autoptr (GListModel) files = response == GTK_RESPONSE_ACCEPT
                                     ? gtk_file_chooser_get_files (GTK_FILE_CHOOSER (dialog))
                                     : NULL;

  for (guint i = 0; files != NULL && i < g_list_model_get_n_items (files); i++)
    {
      g_autoptr (GFile) file = g_list_model_get_item (files, i);

      ls_window_open (window, file);
    }
  g_object_unref (dialog);
}

/* The dialog has no filter, since captures are recognised by content and many have no suffix. */
static void
open_files (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      _ ("Open Captures"), window, GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Open"), NULL);

  gtk_file_chooser_set_select_multiple (GTK_FILE_CHOOSER (dialog), TRUE);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_files_chosen), window, 0);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static void
open_uri (GSimpleAction *action, GVariant *uri, gpointer window)
{
  g_autoptr (GFile) file = g_file_new_for_uri (g_variant_get_string (uri, NULL));

  ls_window_open (window, file);
}

static void
compare (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_choose_comparison (window);
}

static void
close_tab (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_window_close_tab (window);
}

static void
save (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_save_page (window, ls_window_get_page (window));
}

static void
show_saved_view (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_capture_page_show_saved_view (ls_window_get_page (window));
}

static void
save_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_save_page_as (window, ls_window_get_page (window));
}

static void
save_selection (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_save_selection_present (window);
}

static void
add_capture (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_add_capture_to_page (window, ls_window_get_page (window));
}

static void
copy_summary (GSimpleAction *action, GVariant *markup, gpointer window)
{
  ls_copy_summary (window, g_variant_get_string (markup, NULL));
}

static LsTimeline *
get_timeline (LsWindow *window)
{
  return ls_capture_page_get_parts (ls_window_get_page (window)).timeline;
}

static void
zoom_in (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_timeline_zoom (get_timeline (window), ZOOM_STEP);
}

static void
zoom_out (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_timeline_zoom (get_timeline (window), 1 / ZOOM_STEP);
}

static void
fit_all (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_timeline_fit_all (get_timeline (window));
}

static void
fit_selection (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_timeline_fit_selection (get_timeline (window));
}

static void
fold_all (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_timeline_fold_all (get_timeline (window), TRUE);
}

static void
unfold_all (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_timeline_fold_all (get_timeline (window), FALSE);
}

static void
reset_view (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_capture_page_reset_view (ls_window_get_page (window));
}

/* The main menu is outside the canvas, and so cannot reach its action of the same name. */
static void
pass_to_timeline (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autofree char *name = g_strconcat ("timeline.", g_action_get_name (G_ACTION (action)), NULL);

  gtk_widget_activate_action (GTK_WIDGET (get_timeline (window)), name, NULL);
}

static const GActionEntry general_actions[] = {
  { "open", open_files },
  { "open-uri", open_uri, "s" },
  { "close-tab", close_tab },
  { "compare", compare },
};

static const GActionEntry capture_actions[] = {
  { "add-capture", add_capture },
  { "save-as", save_as },
};

static const GActionEntry saved_view_action = { "show-saved-view", show_saved_view };

static const GActionEntry view_actions[] = {
  { "zoom-in", zoom_in },
  { "zoom-out", zoom_out },
  { "fit-all", fit_all },
  { "fit-selection", fit_selection },
  { "fold-all", fold_all },
  { "unfold-all", unfold_all },
  { "reset-view", reset_view },
  { "copy-summary", copy_summary, "s" },
  { "go-back", pass_to_timeline },
  { "go-forward", pass_to_timeline },
  { "previous-frame", pass_to_timeline },
  { "next-frame", pass_to_timeline },
  { "previous-marker", pass_to_timeline },
  { "next-marker", pass_to_timeline },
  { "toggle-marker", pass_to_timeline },
  { "remove-markers", pass_to_timeline },
  { "note-moment", pass_to_timeline },
  { "note-range", pass_to_timeline },
  { "note-event", pass_to_timeline },
  { "list-notes", pass_to_timeline },
  { "undo", pass_to_timeline },
  { "redo", pass_to_timeline },
  { "save", save },
  { "save-selection", save_selection },
  { "find-lane", pass_to_timeline },
  { "show-all-lanes", pass_to_timeline },
};

/* When a menu closes on a submenu, GTK 4.8 turns it back to its first page and moves the focus
 * there, where it swallows every key. */
static void
rescue_focus (LsWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (window));
  GtkWidget *menu = focus ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER_MENU) : NULL;

  if (menu == NULL || gtk_widget_get_visible (menu))
    return;
  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  if (ls_window_get_page (window) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (ls_window_get_page (window)));
}

void
ls_window_add_actions (LsWindow *window)
{
  g_signal_connect (window, "notify::focus-widget", G_CALLBACK (rescue_focus), NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (window), general_actions,
                                   G_N_ELEMENTS (general_actions), window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), capture_actions,
                                   G_N_ELEMENTS (capture_actions), window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), &saved_view_action, 1, window);
  g_action_map_add_action_entries (G_ACTION_MAP (window), view_actions, G_N_ELEMENTS (view_actions),
                                   window);
}

static void
enable (LsWindow *window, const GActionEntry *entries, gsize count, gboolean is_enabled)
{
  for (gsize i = 0; i < count; i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), entries[i].name)),
        is_enabled);
}

void
ls_window_update_actions (LsWindow *window)
{
  LsCapturePage *page = ls_window_get_page (window);

  ls_window_update_share_actions (window);
  enable (window, capture_actions, G_N_ELEMENTS (capture_actions),
          page != NULL && ls_capture_page_get_view (page) != NULL);
  enable (window, &saved_view_action, 1,
          page != NULL && ls_capture_page_get_view (page) != NULL
              && ls_capture_page_get_dossier (page, LS_SIDE_A)->view != NULL);
  enable (window, view_actions, G_N_ELEMENTS (view_actions),
          ls_capture_page_get_parts (page).timeline != NULL);
}
