#include "app/save-selection-job.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/base/output-file.h"

static void
add_inputs (GPtrArray *inputs, LsCapturePage *page)
{
  g_autofree char *paths = ls_capture_page_dup_paths (page);
  g_auto (GStrv) lines = g_strsplit (paths, "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    g_ptr_array_add (inputs, g_strdup (*line));
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      const LsDossier *dossier = ls_capture_page_get_dossier (page, side);

      if (dossier != NULL && g_file_peek_path (dossier->file) != NULL)
        g_ptr_array_add (inputs, g_file_get_path (dossier->file));
    }
}

LsSaveJob *
ls_save_job_new (LsWindow *window, const LsSaveOptions *options, const char *path)
{
  LsSaveJob *self = g_atomic_rc_box_new (LsSaveJob);
  AdwTabView *tabs = ls_window_get_tabs (window);

  *self = (LsSaveJob){ *options, .path = g_strdup (path),
                       .inputs = g_ptr_array_new_with_free_func (g_free) };
  self->options.progress = &self->progress;
  for (int i = 0; i < adw_tab_view_get_n_pages (tabs); i++)
    add_inputs (self->inputs,
                LS_CAPTURE_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i))));
  g_application_hold (g_application_get_default ());
  return self;
}

static gboolean
release_application (gpointer data)
{
  g_application_release (g_application_get_default ());
  return G_SOURCE_REMOVE;
}

/* On either thread. */
static void
clear_job (gpointer data)
{
  LsSaveJob *self = data;

  ls_scope_clear (&self->options.scope);
  g_ptr_array_unref ((GPtrArray *) self->options.notes);
  g_clear_pointer (&self->options.view, g_variant_unref);
  g_clear_pointer (&self->options.anonymizer, ls_anonymizer_free);
  g_ptr_array_unref (self->inputs);
  g_free (self->path);
  g_idle_add (release_application, NULL);
}

void
ls_save_job_release (gpointer job)
{
  g_atomic_rc_box_release_full (job, clear_job);
}

static gboolean
check_path (const LsSaveJob *self, GError **error)
{
  for (guint i = 0; i < self->inputs->len; i++)
    if (ls_is_same_file (self->inputs->pdata[i], self->path))
      {
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                             _ ("This would replace a capture that is open. Choose another name."));
        return FALSE;
      }
  return TRUE;
}

gpointer
ls_save_job_run (gpointer input, GCancellable *cancellable, GError **error)
{
  LsSaveJob *self = input;
  g_autoptr (LsCapture) trial = NULL;
  GStatBuf status;

  self->options.cancellable = cancellable;
  if (self->path == NULL)
    trial = ls_save_prepare (&self->options, error);
  else if (check_path (self, error) && ls_save (&self->options, self->path, error)
           && g_stat (self->path, &status) == 0)
    self->size_bytes = status.st_size;
  return NULL;
}
