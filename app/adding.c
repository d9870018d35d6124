#include "app/adding.h"

#include <glib/gi18n.h>

#include "model/base/units.h"

typedef struct
{
  LsWindow *window;
  LsCapturePage *page;
  GFile *file;
  gint64 start_ns;
} Adding;

static void
free_adding (gpointer data)
{
  Adding *self = data;

  g_object_unref (self->window);
  g_object_unref (self->page);
  g_clear_object (&self->file);
  g_free (self);
}

static void
on_offset_changed (GtkEditable *entry, Adding *self)
{
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (gtk_widget_get_root (GTK_WIDGET (entry)));

  self->start_ns = LS_NO_TIME;
  adw_message_dialog_set_response_enabled (
      dialog, "add", ls_parse_offset (gtk_editable_get_text (entry), &self->start_ns, NULL));
}

static void
on_confirmed (Adding *self)
{
  ls_window_add_page (self->window,
                      ls_capture_page_new_merged (self->page, self->file, self->start_ns));
}

static void
ask_for_offset (Adding *self)
{
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Automatic"),
                                   "activates-default", TRUE, NULL);
  GtkWidget *dialog = adw_message_dialog_new (
      GTK_WINDOW (self->window), _ ("Where Does It Start?"),
      _ ("Leave this empty to go by the captures’ own clocks. Or give a time from the start of the "
         "open capture, such as 1.5s or -20ms."));

  adw_message_dialog_add_responses (ADW_MESSAGE_DIALOG (dialog), "cancel", _ ("_Cancel"), "add",
                                    _ ("_Add"), NULL);
  adw_message_dialog_set_response_appearance (ADW_MESSAGE_DIALOG (dialog), "add",
                                              ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (ADW_MESSAGE_DIALOG (dialog), "add");
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog), entry);
  g_object_set_data_full (G_OBJECT (dialog), "adding", self, free_adding);
  g_signal_connect (entry, "changed", G_CALLBACK (on_offset_changed), self);
  g_signal_connect_swapped (dialog, "response::add", G_CALLBACK (on_confirmed), self);
  gtk_window_present (GTK_WINDOW (dialog));
  gtk_widget_grab_focus (entry);
}

static void
on_file_chosen (GtkNativeDialog *dialog, int response, Adding *self)
{
  self->file = response == GTK_RESPONSE_ACCEPT
                   ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (dialog))
                   : NULL;
  g_object_unref (dialog);
  if (self->file != NULL)
    ask_for_offset (self);
  else
    free_adding (self);
}

void
ls_add_capture_to_page (LsWindow *window, LsCapturePage *page)
{
  GtkFileChooserNative *dialog =
      gtk_file_chooser_native_new (_ ("Add a Capture of the Same Run"), GTK_WINDOW (window),
                                   GTK_FILE_CHOOSER_ACTION_OPEN, _ ("_Add"), NULL);
  Adding *self = g_new (Adding, 1);

  *self = (Adding){ g_object_ref (window), g_object_ref (page), NULL, LS_NO_TIME };
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  g_signal_connect (dialog, "response", G_CALLBACK (on_file_chosen), self);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}
