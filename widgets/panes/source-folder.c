#include "widgets/panes/source-folder.h"

#include <glib/gi18n.h>

#define FOLDER_ACTION "source-folder"

struct _LsSourceFolder
{
  GtkButton parent_instance;
  GAction *folder;
  GtkFileChooserNative *chooser;
  gboolean is_chosen_here;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LsSourceFolder, ls_source_folder, GTK_TYPE_BUTTON)

/* A path need not be UTF-8, so it is kept as a byte string. */
char *
ls_source_folder_dup_path (LsSourceFolder *self)
{
  g_autoptr (GVariant) state = g_action_get_state (self->folder);

  return g_variant_dup_bytestring (state, NULL);
}

gboolean
ls_source_folder_is_chosen_here (LsSourceFolder *self)
{
  return self->is_chosen_here;
}

static void
emit_changed (LsSourceFolder *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
on_response (LsSourceFolder *self, int response)
{
  g_autoptr (GtkFileChooserNative) chooser = g_steal_pointer (&self->chooser);
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT
                               ? gtk_file_chooser_get_file (GTK_FILE_CHOOSER (chooser))
                               : NULL;

  if (file == NULL || g_file_peek_path (file) == NULL)
    return;
  self->is_chosen_here = TRUE;
  g_action_change_state (self->folder, g_variant_new_bytestring (g_file_peek_path (file)));
  /* Also for the same folder, which now comes first and may have new files. */
  emit_changed (self);
}

static void
choose (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsSourceFolder *self = LS_SOURCE_FOLDER (widget);

  if (self->chooser != NULL)
    return;
  self->chooser = gtk_file_chooser_native_new (
      _ ("Choose the Source Folder"), GTK_WINDOW (gtk_widget_get_root (widget)),
      GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, _ ("_Select"), NULL);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (self->chooser), TRUE);
  g_signal_connect_object (self->chooser, "response", G_CALLBACK (on_response), self,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (self->chooser));
}

static void
ls_source_folder_dispose (GObject *object)
{
  LsSourceFolder *self = LS_SOURCE_FOLDER (object);

  if (self->chooser != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
  g_clear_object (&self->folder);
  G_OBJECT_CLASS (ls_source_folder_parent_class)->dispose (object);
}

static void
ls_source_folder_class_init (LsSourceFolderClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_source_folder_dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "source.choose-folder", NULL, choose);
  changed_signal = g_signal_new ("changed", LS_TYPE_SOURCE_FOLDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

/* Without an application, the folder lasts as long as the button. */
static GAction *
dup_action (void)
{
  GApplication *application = g_application_get_default ();
  GAction *action =
      application ? g_action_map_lookup_action (G_ACTION_MAP (application), FOLDER_ACTION) : NULL;

  return action ? g_object_ref (action)
                : G_ACTION (g_simple_action_new_stateful (FOLDER_ACTION, NULL,
                                                          g_variant_new_bytestring ("")));
}

static void
ls_source_folder_init (LsSourceFolder *self)
{
  self->folder = dup_action ();
  g_signal_connect_object (self->folder, "notify::state", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  g_object_set (self, "label", _ ("Source Folder…"), "action-name", "source.choose-folder",
                "tooltip-text", _ ("Choose where to look for source files that have moved"), NULL);
}
