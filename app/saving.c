#include "app/saving.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/recent-files.h"
#include "app/view-store.h"
#include "model/base/messages.h"
#include "model/base/text.h"
#include "model/store/native-file.h"
#include "widgets/job.h"

#define HEAD_BYTES 16

typedef struct
{
  GApplication *application; /* held */
  GWeakRef window;
  LsDossier *dossier;
  LsSaveMode mode;
  LsSavedFunc done;

  /* For the job. */
  GFile *file;
  char *old_stamp; /* that the file must still have; NULL if the user chose to replace it */
  GPtrArray *notes;
  GVariant *view;
  GCancellable *job;
  AdwToast *toast; /* until it has gone */
} Saving;

static void start (Saving *self, gboolean was_saved);

/* NULL once it has been closed. */
static LsWindow *
dup_window (Saving *self)
{
  g_autoptr (LsWindow) window = g_weak_ref_get (&self->window);

  return window != NULL && gtk_widget_get_visible (GTK_WIDGET (window)) ? g_steal_pointer (&window)
                                                                        : NULL;
}

static void
drop_toast (Saving *self)
{
  if (self->toast != NULL)
    g_signal_handlers_disconnect_by_data (self->toast, self);
  g_clear_object (&self->toast);
}

static void
clear_job (Saving *self)
{
  g_clear_object (&self->file);
  g_clear_pointer (&self->old_stamp, g_free);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->view, g_variant_unref);
  drop_toast (self);
}

/* Frees @self, and starts the save that waits for it. */
static void
finish (Saving *self, gboolean is_saved)
{
  g_autoptr (LsWindow) window = dup_window (self);
  GQueue *savings = &self->dossier->savings;

  g_queue_pop_head (savings);
  if (!g_queue_is_empty (savings))
    start (g_queue_peek_head (savings), is_saved);
  if (window != NULL && self->done != NULL)
    self->done (window, is_saved);
  clear_job (self);
  g_weak_ref_clear (&self->window);
  ls_dossier_unref (self->dossier);
  g_application_release (self->application);
  g_free (self);
}

/* Whatever Lanescope would have to import or unpack, it did not write. */
static gboolean
is_foreign (const char *path)
{
  guint8 head[HEAD_BYTES];
  GStatBuf status;
  FILE *file;
  gsize size;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size == 0)
    return FALSE;
  file = g_fopen (path, "rbe");
  if (file == NULL)
    return TRUE;
  size = fread (head, 1, sizeof head, file);
  (void) fclose (file);
  return !ls_native_has_magic (head, size);
}

/* Gives the new file's stamp. */
static gpointer
save (gpointer input, GCancellable *cancellable, GError **error)
{
  const Saving *self = input;
  const LsCapture *capture = self->dossier->capture;
  const char *path = g_file_peek_path (self->file);
  g_autofree char *stamp = ls_view_store_dup_stamp (self->file, capture);

  if (self->old_stamp != NULL && stamp != NULL && !g_str_equal (stamp, self->old_stamp))
    g_set_error_literal (
        error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
        _ ("The file has changed since it was opened, and may hold other notes now."));
  else if (is_foreign (path))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("This would replace an original capture, or another file that "
                            "Lanescope did not write. Choose another name."));
  else if (ls_native_save_with (capture, self->notes, self->view, path, NULL, cancellable, error))
    return ls_view_store_dup_stamp (self->file, capture);
  return NULL;
}

static void ask_where (Saving *self, LsWindow *window);

static void
on_failure_read (GtkWidget *dialog, const char *response, Saving *self)
{
  g_autoptr (LsWindow) window = dup_window (self);

  g_signal_handlers_disconnect_by_data (dialog, self);
  if (window != NULL && g_strcmp0 (response, "save-as") == 0)
    ask_where (self, window);
  else
    finish (self, FALSE);
}

/* A dialog that goes with its window gives no response. */
static void
on_failure_gone (GtkWidget *dialog, Saving *self)
{
  on_failure_read (dialog, NULL, self);
}

static void
show_failure (Saving *self, LsWindow *window, const char *name, const GError *error)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (window), NULL, error->message));

  adw_message_dialog_format_heading (dialog, _ ("Could Not Save “%s”"), name);
  adw_message_dialog_add_responses (dialog, "close", _ ("_Close"), "save-as", _ ("Save _As…"),
                                    NULL);
  g_signal_connect (dialog, "response", G_CALLBACK (on_failure_read), self);
  g_signal_connect (dialog, "destroy", G_CALLBACK (on_failure_gone), self);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
report (gpointer owner, gpointer result, const GError *error)
{
  Saving *self = owner;
  g_autofree char *stamp = result;
  g_autoptr (LsWindow) window = dup_window (self);
  g_autofree char *basename = g_file_get_basename (self->file);
  g_autofree char *name = ls_text_dup_line (basename, 0);
  g_autofree char *markup = g_markup_printf_escaped (_ ("Saved “%s”"), name);

  if (error != NULL)
    ls_print_message (g_file_peek_path (self->file), error->message);
  else
    {
      ls_recent_files_add (self->file);
      ls_dossier_mark_saved (self->dossier, self->file, stamp, self->notes, self->view);
    }
  if (self->toast != NULL)
    adw_toast_set_title (self->toast, error ? _ ("Not saved") : markup);
  else if (window != NULL && error == NULL)
    ls_window_add_toast (window, adw_toast_new (markup));
  if (window != NULL && error != NULL)
    show_failure (self, window, name, error);
  else
    finish (self, error == NULL);
}

/* That of its own tab; a comparison has no view to give, and leaves the saved one. */
static GVariant *
dup_view (LsWindow *window, const LsDossier *dossier)
{
  AdwTabView *tabs = window ? ls_window_get_tabs (window) : NULL;

  for (int i = 0; tabs != NULL && i < adw_tab_view_get_n_pages (tabs); i++)
    {
      LsCapturePage *page =
          LS_CAPTURE_PAGE (adw_tab_page_get_child (adw_tab_view_get_nth_page (tabs, i)));

      if (ls_capture_page_get_capture (page) == dossier->capture)
        return ls_capture_page_dup_view (page);
    }
  return dossier->view ? g_variant_ref (dossier->view) : NULL;
}

static void
write_file (Saving *self, GFile *file, const char *old_stamp)
{
  static const LsJobClass job = { save, report, NULL, g_free };
  g_autoptr (LsWindow) window = dup_window (self);

  clear_job (self);
  self->file = g_object_ref (file);
  self->old_stamp = g_strdup (old_stamp);
  self->notes = g_ptr_array_ref (ls_notebook_get_notes (self->dossier->notebook));
  self->view = dup_view (window, self->dossier);
  self->toast = adw_toast_new (_ ("Saving…"));
  g_signal_connect_swapped (self->toast, "dismissed", G_CALLBACK (drop_toast), self);
  if (window != NULL)
    ls_window_add_toast (window, g_object_ref (self->toast));
  ls_job_start (&self->job, &job, self, self);
}

/* The dialog asked about replacing the name as typed, so the suffix must not lead to another file.
 */
char *
ls_file_dup_path_with_suffix (GFile *file, const char *suffix)
{
  g_autofree char *typed = g_file_get_path (file);
  g_autofree char *completed = typed ? g_strconcat (typed, suffix, NULL) : NULL;

  if (typed == NULL || g_str_has_suffix (typed, suffix) || g_file_test (typed, G_FILE_TEST_EXISTS)
      || g_file_test (completed, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&typed);
  return g_steal_pointer (&completed);
}

static void
on_place_chosen (GtkNativeDialog *dialog, int response, Saving *self)
{
  g_autoptr (GFile) chosen = response == GTK_RESPONSE_ACCEPT
                                 ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                                 : NULL;
  g_autofree char *path = chosen ? ls_file_dup_path_with_suffix (chosen, LS_NATIVE_SUFFIX) : NULL;
  g_autoptr (GFile) file = path ? g_file_new_for_path (path) : NULL;

  g_signal_handlers_disconnect_by_data (gtk_native_dialog_get_transient_for (dialog), dialog);
  g_object_unref (dialog);
  if (file != NULL)
    write_file (self, file, NULL);
  else
    finish (self, FALSE);
}

/* The application is held until the dialog has answered. */
static void
cancel_dialog (GtkNativeDialog *dialog)
{
  gtk_native_dialog_hide (dialog);
  g_signal_emit_by_name (dialog, "response", GTK_RESPONSE_CANCEL);
}

char *
ls_title_dup_file_name (const char *title, const char *ending)
{
  g_autoptr (GRegex) suffixes =
      g_regex_new ("(\\.(json|gz|zst|xz|zip|tar|tgz|lanes))*$", G_REGEX_CASELESS, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (suffixes, title, -1, 0, "", 0, NULL);

  return g_strconcat (g_strdelimit (stem, G_DIR_SEPARATOR_S, '-'), ending, NULL);
}

static void
ask_where (Saving *self, LsWindow *window)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (_ ("Save as Lanescope File"), GTK_WINDOW (window),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Save"), NULL);
  g_autofree char *name = ls_title_dup_file_name (self->dossier->title, LS_NATIVE_SUFFIX);
  g_autoptr (GFile) folder = g_file_get_parent (self->dossier->file);
  const char *path = g_file_peek_path (self->dossier->file);

  if (path != NULL && !g_str_has_prefix (path, "/dev/"))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (on_place_chosen), self);
  g_signal_connect_swapped (window, "hide", G_CALLBACK (cancel_dialog), dialog);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

/* @was_saved tells of the save that it waited for. */
static void
start (Saving *self, gboolean was_saved)
{
  g_autoptr (LsWindow) window = dup_window (self);

  if (self->mode == LS_SAVE_NOTHING || !was_saved)
    finish (self, was_saved);
  else if (self->mode == LS_SAVE && self->dossier->is_in_own_file)
    write_file (self, self->dossier->file, self->dossier->stamp);
  else if (window != NULL)
    ask_where (self, window);
  else
    finish (self, FALSE);
}

void
ls_save_dossier (LsWindow *window, LsDossier *dossier, LsSaveMode mode, LsSavedFunc done)
{
  Saving *self = g_new0 (Saving, 1);

  self->application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window)));
  g_application_hold (self->application);
  g_weak_ref_init (&self->window, window);
  self->dossier = ls_dossier_ref (dossier);
  self->mode = mode;
  self->done = done;
  g_queue_push_tail (&dossier->savings, self);
  if (dossier->savings.length == 1)
    start (self, TRUE);
}

static LsDossier *
find_unsaved (LsCapturePage *page)
{
  for (LsSide side = 0; page != NULL && side < LS_N_SIDES; side++)
    {
      LsDossier *dossier = ls_capture_page_get_dossier (page, side);

      if (dossier != NULL && ls_notebook_has_unsaved (dossier->notebook))
        return dossier;
    }
  return NULL;
}

static void
save_other_side (LsWindow *window, gboolean is_saved)
{
  LsCapturePage *page = ls_window_get_page (window);

  if (is_saved && page != NULL && ls_capture_page_get_compare_view (page) != NULL
      && find_unsaved (page) != NULL)
    ls_save_dossier (window, find_unsaved (page), LS_SAVE, NULL);
}

void
ls_save_page (LsWindow *window, LsCapturePage *page)
{
  LsDossier *unsaved = find_unsaved (page);

  ls_save_dossier (window, unsaved ? unsaved : ls_capture_page_get_focused_dossier (page), LS_SAVE,
                   ls_capture_page_get_compare_view (page) ? save_other_side : NULL);
}

void
ls_save_page_as (LsWindow *window, LsCapturePage *page)
{
  ls_save_dossier (window, ls_capture_page_get_focused_dossier (page), LS_SAVE_AS, NULL);
}
