#include "app/closing.h"

#include <glib/gi18n.h>

#include "app/saving.h"

#define CLOSING_KEY "closing"

/* A window has one at a time, and owns it. */
typedef struct
{
  AdwTabPage *tab;      /* NULL for the whole window */
  GPtrArray *discarded; /* LsDossier */
  LsDossier *asked;     /* held by a tab that cannot close meanwhile */
  gboolean is_agreed;
} Closing;

static void
free_closing (gpointer data)
{
  Closing *self = data;

  g_clear_object (&self->tab);
  g_ptr_array_unref (self->discarded);
  g_free (self);
}

static Closing *
get_closing (LsWindow *window)
{
  return g_object_get_data (G_OBJECT (window), CLOSING_KEY);
}

static LsDossier *
get_dossier (AdwTabPage *tab, LsSide side)
{
  return ls_capture_page_get_dossier (LS_CAPTURE_PAGE (adw_tab_page_get_child (tab)), side);
}

static gboolean
is_in_other_tab (AdwTabView *tabs, const AdwTabPage *closed, const LsDossier *dossier)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    {
      AdwTabPage *tab = adw_tab_view_get_nth_page (tabs, i);

      if (tab != closed
          && (get_dossier (tab, LS_SIDE_A) == dossier || get_dossier (tab, LS_SIDE_B) == dossier))
        return TRUE;
    }
  return FALSE;
}

/* The first whose notes would be lost with @closed, or with all tabs, and the tab that it is in. */
static LsDossier *
find_at_stake (LsWindow *window, const AdwTabPage *closed, GPtrArray *discarded, AdwTabPage **tab)
{
  AdwTabView *tabs = ls_window_get_tabs (window);

  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    for (LsSide side = 0; side < LS_N_SIDES; side++)
      {
        LsDossier *dossier = get_dossier (*tab = adw_tab_view_get_nth_page (tabs, i), side);

        if (dossier != NULL && ls_notebook_has_unsaved (dossier->notebook)
            && (closed == NULL || (*tab == closed && !is_in_other_tab (tabs, closed, dossier)))
            && (discarded == NULL || !g_ptr_array_find (discarded, dossier, NULL)))
          return dossier;
      }
  return NULL;
}

static void
conclude (LsWindow *window, gboolean closes)
{
  g_autoptr (LsWindow) held = g_object_ref (window);
  Closing *self = get_closing (window);

  self->is_agreed = closes;
  if (self->tab != NULL)
    adw_tab_view_close_page_finish (ls_window_get_tabs (window), self->tab, closes);
  else if (closes)
    gtk_window_close (GTK_WINDOW (window));
  g_object_set_data (G_OBJECT (window), CLOSING_KEY, NULL);
}

static void go_on (LsWindow *window, gboolean is_wanted);

static void
on_response (LsWindow *window, const char *response, GtkWindow *dialog)
{
  Closing *self = get_closing (window);

  /* The window may go now, and GTK would leave the dialog pointing at it. */
  gtk_window_set_transient_for (dialog, NULL);

  if (g_str_equal (response, "discard"))
    g_ptr_array_add (self->discarded, ls_dossier_ref (self->asked));
  if (g_str_equal (response, "save"))
    ls_save_dossier (window, self->asked, LS_SAVE, go_on);
  else
    go_on (window, g_str_equal (response, "discard"));
}

static void
ask (LsWindow *window, const LsDossier *dossier)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (
      adw_message_dialog_new (GTK_WINDOW (window), _ ("Save the Notes?"), NULL));

  if (dossier->is_in_own_file)
    adw_message_dialog_format_body (
        dialog, _ ("Your changes to the notes on “%s” are lost unless you save them."),
        dossier->title);
  else
    adw_message_dialog_format_body (
        dialog,
        _ ("Your notes on “%s” are lost unless you save them with the capture in a new .lanes "
           "file. The original stays as it is."),
        dossier->title);
  adw_message_dialog_add_responses (dialog, "cancel", _ ("_Cancel"), "discard", _ ("_Discard"),
                                    "save", dossier->is_in_own_file ? _ ("_Save") : _ ("_Save As…"),
                                    NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "save", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "save");
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), window, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

/* Looks afresh each time, as notes may change while a save runs. */
static void
go_on (LsWindow *window, gboolean is_wanted)
{
  Closing *self = get_closing (window);
  AdwTabPage *tab;

  self->asked = is_wanted ? find_at_stake (window, self->tab, self->discarded, &tab) : NULL;
  if (self->asked == NULL)
    conclude (window, is_wanted);
  else if (!g_queue_is_empty (&self->asked->savings))
    ls_save_dossier (window, self->asked, LS_SAVE_NOTHING, go_on);
  else
    {
      adw_tab_view_set_selected_page (ls_window_get_tabs (window), tab);
      ask (window, self->asked);
    }
}

static void
begin (LsWindow *window, AdwTabPage *tab)
{
  Closing *self = g_new0 (Closing, 1);

  self->tab = tab ? g_object_ref (tab) : NULL;
  self->discarded = g_ptr_array_new_with_free_func ((GDestroyNotify) ls_dossier_unref);
  g_object_set_data_full (G_OBJECT (window), CLOSING_KEY, self, free_closing);
  go_on (window, TRUE);
}

gboolean
ls_window_ask_to_close_tab (LsWindow *window, AdwTabPage *tab)
{
  AdwTabPage *found;

  if (get_closing (window) != NULL)
    adw_tab_view_close_page_finish (ls_window_get_tabs (window), tab, FALSE);
  else if (find_at_stake (window, tab, NULL, &found) != NULL)
    begin (window, tab);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

gboolean
ls_window_may_close (LsWindow *window)
{
  AdwTabPage *found;

  if (get_closing (window) != NULL)
    return get_closing (window)->is_agreed;
  if (find_at_stake (window, NULL, NULL, &found) == NULL)
    return TRUE;
  begin (window, NULL);
  return FALSE;
}
