#include "app/search-actions.h"

static LsCaptureView *
get_view (LsWindow *window)
{
  LsCapturePage *page = ls_window_get_page (window);

  return page ? ls_capture_page_get_view (page) : NULL;
}

static void
focus_filter (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gtk_widget_grab_focus (ls_capture_view_get_filter_box (get_view (window)));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_search_bar_open (ls_capture_view_get_search_bar (get_view (window)));
}

static void
search_next (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_search_bar_step (ls_capture_view_get_search_bar (get_view (window)), TRUE);
}

static void
search_previous (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_search_bar_step (ls_capture_view_get_search_bar (get_view (window)), FALSE);
}

static const struct
{
  GActionEntry entry;
  const char *keys[3];
} actions[] = {
  { { "focus-filter", focus_filter }, { "<Control>k", "<Control>l" } },
  { { "search", search }, { "<Control>f" } },
  { { "search-next", search_next }, { "<Control>g", "F3" } },
  { { "search-previous", search_previous }, { "<Control><Shift>g", "<Shift>F3" } },
};

void
ls_window_add_search_actions (LsWindow *window)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (window), &actions[i].entry, 1, window);
}

void
ls_window_update_search_actions (LsWindow *window)
{
  LsCaptureView *view = get_view (window);
  /* Samples without times can be filtered, but there is nowhere to step to. */
  gboolean has_times =
      view != NULL
      && ls_capture_has_time_axis (ls_selection_get_capture (ls_capture_view_get_selection (view)));

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), actions[i].entry.name)),
        actions[i].entry.activate == focus_filter ? view != NULL : has_times);
}

void
ls_add_search_accelerators (GtkApplication *application)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      g_autofree char *name = g_strconcat ("win.", actions[i].entry.name, NULL);

      gtk_application_set_accels_for_action (application, name, actions[i].keys);
    }
}
