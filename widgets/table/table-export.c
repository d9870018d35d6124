/* Copies the shown lines to the clipboard, or exports them to a file. */
#include <glib/gi18n.h>

#include "model/base/messages.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "model/export/outline-writer.h"
#include "widgets/table/table-private.h"
#include "widgets/toasts.h"

#define MAX_COPIED_LINES 10000
#define FORMAT_KEY "output-format"

typedef struct
{
  LsOutline *outline;
  LsOutputFormat format;
  guint64 first;
  guint64 count;
} Copy;

typedef struct
{
  char *text;
  char *notice; /* markup */
} Copied;

/* An export goes on when its table is closed, and keeps the application running. */
typedef struct
{
  LsOutline *outline;
  LsOutputFormat format;
  char *path;
  GApplication *application; /* may be NULL */
  GWeakRef overlay;
  AdwToast *toast;
  GCancellable *stop; /* unlike the job's own, this lets it clean up and report */
  GCancellable *job;
} Export;

static void
free_copy (gpointer data)
{
  ls_table_view_release_outline (((Copy *) data)->outline);
  g_free (data);
}

static void
free_copied (gpointer data)
{
  Copied *copied = data;

  g_free (copied->text);
  g_free (copied->notice);
  g_free (copied);
}

static gpointer
write_copy (gpointer input, GCancellable *cancellable, GError **error)
{
  const Copy *copy = input;
  guint n_copied = (guint) MIN (copy->count, MAX_COPIED_LINES);
  g_autofree char *part = ls_format_count (n_copied);
  g_autofree char *whole = ls_format_count (copy->count);
  Copied *copied = g_new (Copied, 1);

  copied->text =
      ls_outline_dup_text (copy->outline, copy->format, copy->first, n_copied, cancellable);
  if (n_copied < copy->count)
    copied->notice = g_markup_printf_escaped (
        _ ("Copied the first %s of %s rows. Export to get them all."), part, whole);
  else
    copied->notice =
        g_markup_printf_escaped (ngettext ("Copied %s row", "Copied %s rows", n_copied), part);
  return copied;
}

static void
finish_copy (gpointer owner, gpointer result, const GError *error)
{
  Copied *copied = result;

  gdk_clipboard_set_text (gtk_widget_get_clipboard (owner), copied->text);
  ls_toast_show (owner, adw_toast_new (copied->notice));
  ls_table_view_update_spinner (owner);
  free_copied (copied);
}

void
ls_table_view_copy (LsTableView *self, LsOutputFormat format, guint64 first, guint64 count)
{
  static const LsJobClass job = { write_copy, finish_copy, free_copy, free_copied };
  Copy copy = { ls_outline_ref (self->outline), format, first,
                MIN (count, ls_outline_count_lines (self->outline) - first) };

  ls_job_start (&self->copy_job, &job, self, g_memdup2 (&copy, sizeof copy));
  ls_table_view_update_spinner (self);
}

static gpointer
write_export (gpointer input, GCancellable *cancellable, GError **error)
{
  const Export *export = input;

  ls_outline_export (export->outline, export->format, export->path, export->stop, error);
  return NULL;
}

static void
show_failure (GtkWidget *widget, const char *name, const char *message)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (widget)), NULL, message);

  adw_message_dialog_format_heading (ADW_MESSAGE_DIALOG (dialog), _ ("Could Not Export “%s”"),
                                     name);
  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", _ ("_Close"));
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
finish_export (gpointer owner, gpointer result, const GError *error)
{
  Export *export = owner;
  g_autoptr (GtkWidget) overlay = g_weak_ref_get (&export->overlay);
  g_autofree char *basename = g_filename_display_basename (export->path);
  g_autofree char *name = ls_text_dup_line (basename, 0);
  g_autofree char *markup = g_markup_printf_escaped (_ ("Exported “%s”"), name);
  gboolean has_failed = error != NULL && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  if (has_failed)
    ls_print_message (export->path, error->message);
  ls_toast_withdraw (export->toast);
  if (overlay != NULL && gtk_widget_get_mapped (overlay))
    {
      if (has_failed)
        show_failure (overlay, name, error->message);
      else if (error == NULL)
        ls_toast_show (overlay, adw_toast_new (markup));
    }
  if (export->application != NULL)
    g_application_release (export->application);
  ls_table_view_release_outline (export->outline);
  g_weak_ref_clear (&export->overlay);
  g_object_unref (export->toast);
  g_object_unref (export->stop);
  g_free (export->path);
  g_free (export);
}

static void
start_export (LsTableView *self, LsOutputFormat format, const char *path)
{
  static const LsJobClass job = { write_export, finish_export };
  Export *export = g_new (Export, 1);

  *export = (Export){ ls_outline_ref (self->outline),
                      format,
                      g_strdup (path),
                      g_application_get_default (),
                      .toast = adw_toast_new (_ ("Exporting…")),
                      .stop = g_cancellable_new () };
  g_weak_ref_init (&export->overlay,
                   gtk_widget_get_ancestor (GTK_WIDGET (self), ADW_TYPE_TOAST_OVERLAY));
  adw_toast_set_timeout (export->toast, 0);
  adw_toast_set_button_label (export->toast, _ ("_Cancel"));
  g_signal_connect_object (export->toast, "button-clicked", G_CALLBACK (g_cancellable_cancel),
                           export->stop, G_CONNECT_SWAPPED);
  ls_toast_show (self, g_object_ref (export->toast));
  if (export->application != NULL)
    g_application_hold (export->application);
  ls_job_start (&export->job, &job, export, export);
}

static void
on_place_chosen (LsTableView *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;

  if (file != NULL && g_file_peek_path (file) != NULL)
    start_export (self, GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (chooser), FORMAT_KEY)),
                  g_file_peek_path (file));
  else if (file != NULL)
    show_failure (GTK_WIDGET (self), self->name, _ ("Choose a folder on this computer."));
}

void
ls_table_view_export (LsTableView *self, LsOutputFormat format)
{
  gboolean is_csv = format == LS_OUTPUT_CSV;
  g_autofree char *name = g_strconcat (self->name, is_csv ? ".csv" : ".json", NULL);

  if (self->chooser != NULL)
    return;
  self->chooser = gtk_file_chooser_native_new (is_csv ? _ ("Export as CSV") : _ ("Export as JSON"),
                                               GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
                                               GTK_FILE_CHOOSER_ACTION_SAVE, _ ("_Export"), NULL);
  g_object_set_data (G_OBJECT (self->chooser), FORMAT_KEY, GUINT_TO_POINTER (format));
  gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (self->chooser), name);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  g_signal_connect_swapped (self->chooser, "response", G_CALLBACK (on_place_chosen), self);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}
