#include "app/saving.h"

#include <glib/gi18n.h>

#include "app/recent-files.h"
#include "model/base/messages.h"
#include "model/base/output-file.h"
#include "model/base/text.h"
#include "model/store/native-file.h"
#include "widgets/job.h"

typedef struct
{
  GApplication *application;
  GWeakRef window;
  LsCapture *capture;
  char *source_path; /* may be NULL */
  char *path;
  GCancellable *job;
  AdwToast *toast;
} Saving;

static void
free_saving (Saving *self)
{
  g_weak_ref_clear (&self->window);
  ls_capture_unref (self->capture);
  g_clear_object (&self->toast);
  g_free (self->source_path);
  g_free (self->path);
  g_free (self);
}

static gpointer
save (gpointer input, GCancellable *cancellable, GError **error)
{
  const Saving *self = input;

  if (!self->capture->is_native && self->source_path != NULL
      && ls_is_same_file (self->source_path, self->path))
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                         _ ("This would replace the original capture. Choose another name."));
  else
    ls_native_save (self->capture, self->path, NULL, cancellable, error);
  return NULL;
}

static void
show_failure (LsWindow *window, const char *name, const GError *error)
{
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (window), NULL, error->message);

  adw_message_dialog_format_heading (ADW_MESSAGE_DIALOG (dialog), _ ("Could Not Save “%s”"), name);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
report (gpointer owner, gpointer result, const GError *error)
{
  Saving *self = owner;
  g_autoptr (LsWindow) window = g_weak_ref_get (&self->window);
  g_autoptr (GFile) file = g_file_new_for_path (self->path);
  g_autofree char *basename = g_file_get_basename (file);
  g_autofree char *name = ls_text_dup_line (basename, 0);
  g_autofree char *markup = g_markup_printf_escaped (_ ("Saved “%s”"), name);

  if (error != NULL)
    ls_print_message (self->path, error->message);
  else
    ls_recent_files_add (file);
  if (window != NULL && gtk_widget_get_visible (GTK_WIDGET (window)))
    {
      adw_toast_dismiss (self->toast);
      if (error != NULL)
        show_failure (window, name, error);
      else
        ls_window_add_toast (window, adw_toast_new (markup));
    }
  g_application_release (self->application);
  free_saving (self);
}

/* The dialog asked about replacing the name as typed, so the suffix must not lead to another file.
 */
static char *
dup_path_with_suffix (GFile *file)
{
  g_autofree char *typed = g_file_get_path (file);
  g_autofree char *completed = typed ? g_strconcat (typed, LS_NATIVE_SUFFIX, NULL) : NULL;

  if (typed == NULL || g_str_has_suffix (typed, LS_NATIVE_SUFFIX)
      || g_file_test (typed, G_FILE_TEST_EXISTS) || g_file_test (completed, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&typed);
  return g_steal_pointer (&completed);
}

static void
on_place_chosen (GtkNativeDialog *dialog, int response, gpointer data)
{
  static const LsJobClass job = { save, report };
  Saving *self = data;
  g_autoptr (LsWindow) window = g_weak_ref_get (&self->window);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                               : NULL;

  g_object_unref (dialog);
  self->path = file ? dup_path_with_suffix (file) : NULL;
  if (self->path == NULL || window == NULL)
    {
      free_saving (self);
      return;
    }
  self->toast = adw_toast_new (_ ("Saving…"));
  adw_toast_set_timeout (self->toast, 0);
  ls_window_add_toast (window, g_object_ref (self->toast));
  g_application_hold (self->application);
  ls_job_start (&self->job, &job, self, self);
}

/* "trace.json.gz" becomes "trace.lanes". */
static char *
dup_suggested_name (const char *title)
{
  g_autoptr (GRegex) suffixes =
      g_regex_new ("(\\.(json|gz|zst|xz|zip|tar|tgz|lanes))*$", G_REGEX_CASELESS, 0, NULL);
  g_autofree char *stem = g_regex_replace_literal (suffixes, title, -1, 0, "", 0, NULL);

  return g_strconcat (stem, LS_NATIVE_SUFFIX, NULL);
}

void
ls_save_page_as (LsWindow *window, LsCapturePage *page)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (_ ("Save as Lanescope File"), GTK_WINDOW (window),
                                   GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Save"), NULL);
  g_autofree char *name = dup_suggested_name (ls_capture_page_get_title (page));
  g_autoptr (GFile) folder = g_file_get_parent (ls_capture_page_get_file (page));
  Saving *self = g_new0 (Saving, 1);

  self->application = G_APPLICATION (gtk_window_get_application (GTK_WINDOW (window)));
  self->capture = ls_capture_ref (ls_capture_page_get_capture (page));
  self->source_path = g_file_get_path (ls_capture_page_get_file (page));
  g_weak_ref_init (&self->window, window);

  if (self->source_path != NULL && !g_str_has_prefix (self->source_path, "/dev/"))
    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), folder, NULL);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (on_place_chosen), self);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
