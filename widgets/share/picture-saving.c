#include "widgets/share/picture-saving.h"

#include <glib/gi18n.h>

#include "model/base/messages.h"
#include "model/base/text.h"
#include "widgets/toasts.h"

typedef struct
{
  LsPrint print; /* only its file */
  char *path;
  GWeakRef toasts;
  GCancellable *job;
} Saving;

static void
free_saving (Saving *self)
{
  g_bytes_unref (self->print.file);
  g_free (self->path);
  g_weak_ref_clear (&self->toasts);
  g_free (self);
}

static gpointer
write_file (gpointer input, GCancellable *cancellable, GError **error)
{
  const Saving *self = input;

  if (self->path == NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                         _ ("Choose a folder on this computer."));
  else
    ls_print_save (&self->print, self->path, error);
  return NULL;
}

static void
tell (GtkWidget *toasts, const char *path, const GError *error)
{
  g_autofree char *basename = g_filename_display_basename (path ? path : "");
  g_autofree char *name = ls_text_dup_line (basename, 0);
  g_autofree char *markup = g_markup_printf_escaped (_ ("Saved “%s”"), name);
  GtkWidget *dialog;

  if (error == NULL)
    {
      ls_toast_show (toasts, adw_toast_new (markup));
      return;
    }
  dialog = adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (toasts)),
                                   _ ("Could Not Save the Image"), error->message);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
finish (gpointer owner, gpointer result, const GError *error)
{
  Saving *self = owner;
  g_autoptr (GtkWidget) toasts = g_weak_ref_get (&self->toasts);

  if (toasts != NULL && gtk_widget_get_mapped (toasts))
    tell (toasts, self->path, error);
  else if (error != NULL)
    ls_print_message (self->path, error->message);
  g_application_release (g_application_get_default ());
  free_saving (self);
}

static void
on_place_chosen (GtkNativeDialog *dialog, int response, Saving *self)
{
  static const LsJobClass job = { write_file, finish };
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                               : NULL;

  g_object_unref (dialog);
  if (file == NULL)
    {
      free_saving (self);
      return;
    }
  self->path = g_file_get_path (file);
  g_application_hold (g_application_get_default ());
  ls_job_start (&self->job, &job, self, self);
}

void
ls_proof_save_as (const LsProof *self, AdwToastOverlay *toasts)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      _ ("Save Image"), GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (toasts))),
      GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Save"), NULL);
  Saving *saving = g_new0 (Saving, 1);

  saving->print.file = g_bytes_ref (self->print->file);
  g_weak_ref_init (&saving->toasts, toasts);
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), self->file_name);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (on_place_chosen), saving);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
