#include "app/search-actions.h"

static LsPageParts
get_parts (LsWindow *window)
{
  return ls_capture_page_get_parts (ls_window_get_page (window));
}

static void
focus_filter (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GtkWidget *box = get_parts (window).filter_box;

  if (!gtk_widget_grab_focus (box))
    gtk_widget_child_focus (box, GTK_DIR_TAB_FORWARD);
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_search_bar_open (get_parts (window).search_bar);
}

static void
search_next (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_search_bar_step (get_parts (window).search_bar, TRUE);
}

static void
search_previous (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  ls_search_bar_step (get_parts (window).search_bar, FALSE);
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
  LsTimeline *timeline = get_parts (window).timeline;
  /* Samples without times can be filtered, but there is nowhere to step to. */
  gboolean has_times =
      timeline != NULL && ls_capture_has_time_axis (ls_timeline_get_scene (timeline)->capture);

  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (
        G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), actions[i].entry.name)),
        actions[i].entry.activate == focus_filter ? timeline != NULL : has_times);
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
