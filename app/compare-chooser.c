#include "app/compare-chooser.h"

#include <glib/gi18n.h>

#define MAX_LIST_HEIGHT_PX 240
#define MAX_TITLE_CHARACTERS 30

/* A dialog carries side A, once that is known, under this key. */
#define FIRST_KEY "first-side"

static void
set_first (gpointer dialog, LsLoading *first)
{
  g_object_set_data_full (dialog, FIRST_KEY, first, first ? ls_loading_release : NULL);
}

static void
compare_with (gpointer dialog, LsWindow *window, LsLoading *second)
{
  ls_window_add_page (
      window, ls_capture_page_new_compared (g_object_steal_data (dialog, FIRST_KEY), second));
}

static void choose_file (LsWindow *window, LsLoading *first);

static void
on_file_chosen (GtkNativeDialog *dialog, int response, LsWindow *window)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                               : NULL;

  if (file != NULL && g_object_get_data (G_OBJECT (dialog), FIRST_KEY) != NULL)
    compare_with (dialog, window, ls_loading_new (file));
  else if (file != NULL)
    choose_file (window, ls_loading_new (file));
  g_object_unref (dialog);
}

/* Takes over @first; if that is NULL, asks for it and then for the second. */
static void
choose_file (LsWindow *window, LsLoading *first)
{
  g_autofree char *title =
      first ? g_strdup_printf (_ ("Choose B, to Compare With “%s”"), first->title)
            : g_strdup (_ ("Choose A, the Capture Before the Change"));
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (title, GTK_WINDOW (window), GTK_FILE_CHOOSER_ACTION_OPEN,
                                   first ? _ ("Co_mpare") : _ ("_Next"), NULL);
  const char *path = first ? g_file_peek_path (first->file) : NULL;
  g_autoptr (GFile) folder =
      path != NULL && !g_str_has_prefix (path, "/dev/") ? g_file_get_parent (first->file) : NULL;

  if (folder != NULL)
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  set_first (dialog, first);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_file_chosen), window, 0);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

static LsWindow *
get_window (gpointer dialog)
{
  return LS_WINDOW (gtk_window_get_transient_for (dialog));
}

static void
on_tab_chosen (GtkWidget *button, LsCapturePage *page)
{
  GtkRoot *dialog = gtk_widget_get_root (button);

  compare_with (dialog, get_window (dialog), ls_capture_page_dup_loading (page));
  gtk_window_close (GTK_WINDOW (dialog));
}

static void
on_file_wanted (GObject *dialog, const char *response, LsWindow *window)
{
  choose_file (window, g_object_steal_data (dialog, FIRST_KEY));
}

/* A button for each other tab with a capture; NULL without any. */
static GtkWidget *
list_other_tabs (LsWindow *window)
{
  AdwTabView *tabs = ls_window_get_tabs (window);
  GtkWidget *list = NULL;

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      LsCapturePage *page =
          LS_CAPTURE_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i)));
      g_autofree char *paths = ls_capture_page_dup_paths (page);
      GtkWidget *button;

      if (page == ls_window_get_page (window) || ls_capture_page_get_view (page) == NULL)
        continue;
      if (list == NULL)
        list = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
      button = g_object_new (GTK_TYPE_BUTTON, "label", ls_capture_page_get_title (page),
                             "tooltip-text", paths, NULL);
      g_object_set (gtk_button_get_child (GTK_BUTTON (button)), "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                    "max-width-chars", MAX_TITLE_CHARACTERS, NULL);
      g_signal_connect_object (button, "clicked", G_CALLBACK (on_tab_chosen), page, 0);
      gtk_box_append (GTK_BOX (list), button);
    }
  return list;
}

void
ls_choose_comparison (LsWindow *window)
{
  LsCapturePage *page = ls_window_get_page (window);
  LsLoading *first = page != NULL && ls_capture_page_get_view (page) != NULL
                         ? ls_capture_page_dup_loading (page)
                         : NULL;
  GtkWidget *list = first ? list_other_tabs (window) : NULL;
  AdwMessageDialog *dialog;

  if (list == NULL)
    {
      choose_file (window, first);
      return;
    }
  dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), _ ("Compare With"), NULL));
  adw_message_dialog_format_body (
      dialog, _ ("“%s” will be A. Choose an open capture or a file as B."), first->title);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "file", _ ("Choose a _File…"),
                                    NULL);
  adw_message_dialog_set_extra_child (
      dialog, g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy",
                            GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                            "max-content-height", MAX_LIST_HEIGHT_PX, NULL));
  set_first (dialog, first);
  g_signal_connect_object (dialog, "response::file", G_CALLBACK (on_file_wanted), window, 0);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (gtk_widget_get_first_child (list));
}

static void
on_drop_answered (GObject *dialog, const char *response, LsWindow *window)
{
  GFile *file = g_object_get_data (dialog, "file");

  if (g_str_equal (response, "compare"))
    compare_with (dialog, window, ls_loading_new (file));
  else if (g_str_equal (response, "open"))
    ls_window_open (window, file);
}

void
ls_offer_comparison (LsWindow *window, GFile *file)
{
  LsLoading *first = ls_capture_page_dup_loading (ls_window_get_page (window));
  LsLoading *second = ls_loading_new (file);
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Compare or Open?"), NULL));

  adw_message_dialog_format_body (dialog,
                                  _ ("“%s” can be compared with “%s”, or opened by itself."),
                                  second->title, first->title);
  ls_loading_release (second);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "open",
                                    _ ("_Open in a New Tab"), "compare", _ ("Co_mpare"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "compare", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "compare");
  set_first (dialog, first);
  g_object_set_data_full (G_OBJECT (dialog), "file", g_object_ref (file), g_object_unref);
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_drop_answered), window, 0);
  gtk_window_present (GTK_WINDOW (dialog));
}
