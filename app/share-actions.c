#include "app/share-actions.h"

#include <glib/gi18n.h>

#include "widgets/share/proof.h"
#include "widgets/share/share-window.h"

typedef struct
{
  LsWindow *window;
  GSettings *settings;
  GCancellable *job;
} Sharing;

static LsSnapshot
take_snapshot (LsWindow *window)
{
  LsCapturePage *page = ls_window_get_page (window);

  return ls_capture_page_get_view (page)
             ? ls_snapshot_of_capture (ls_capture_page_get_view (page),
                                       ls_capture_page_get_title (page))
             : ls_snapshot_of_comparison (ls_capture_page_get_compare_view (page));
}

static void
share (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Sharing *self = data;

  gtk_window_present (GTK_WINDOW (ls_share_window_new (GTK_WINDOW (self->window), self->settings,
                                                       take_snapshot (self->window))));
}

static void
finish_copy (gpointer window, gpointer result, const GError *error)
{
  g_autoptr (LsProof) proof = result;
  g_autofree char *failure = proof ? NULL : g_markup_escape_text (error->message, -1);

  gtk_widget_set_cursor (window, NULL);
  ls_window_add_toast (window, proof ? ls_proof_copy (proof, window) : adw_toast_new (failure));
}

static void
copy_image (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  static const LsJobClass job = LS_PROOF_JOB (finish_copy);
  Sharing *self = data;
  g_auto (LsSnapshot) snapshot = take_snapshot (self->window);
  LsPictureOptions options = ls_picture_options_read (self->settings);

  options.pane = snapshot.pane;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->window), "progress");
  ls_proof_start (&self->job, &job, self->window, snapshot.picture, &options);
}

static const GActionEntry actions[] = { { "share", share }, { "copy-image", copy_image } };

static void
free_sharing (gpointer data)
{
  Sharing *self = data;

  ls_job_cancel (&self->job);
  g_object_unref (self->settings);
  g_free (self);
}

void
ls_window_add_share_actions (LsWindow *window, GSettings *settings)
{
  Sharing *self = g_memdup2 (&(Sharing){ window, g_object_ref (settings) }, sizeof (Sharing));

  g_object_set_data_full (G_OBJECT (window), "sharing", self, free_sharing);
  g_signal_connect_swapped (window, "unrealize", G_CALLBACK (ls_job_cancel), &self->job);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  ls_window_update_share_actions (window);
}

void
ls_window_update_share_actions (LsWindow *window)
{
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      GAction *action = g_action_map_lookup_action (G_ACTION_MAP (window), actions[i].name);

      if (action != NULL)
        g_simple_action_set_enabled (
            G_SIMPLE_ACTION (action),
            ls_capture_page_get_parts (ls_window_get_page (window)).timeline != NULL);
    }
}
