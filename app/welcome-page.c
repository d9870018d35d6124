#include "app/welcome-page.h"

#include "app/home-paths.h"
#include "app/recent-files.h"
#include "config.h"
#include "model/base/text.h"

#define MAX_RECENT_FILES 6
/* GTK 4.8 warns of a label that may be cut short and is narrower than the ellipsis. */
#define MAX_UNCUT_CHARACTERS 8

struct _LsWelcomePage
{
  AdwBin parent_instance;
  GPtrArray *files; /* those listed */

  GtkWidget *recent_box; /* template children */
  GtkListBox *recent_list;
};

G_DEFINE_FINAL_TYPE (LsWelcomePage, ls_welcome_page, ADW_TYPE_BIN)

/* 0 is no limit. */
static int
count_lines (const char *text)
{
  return g_utf8_strlen (text, -1) > MAX_UNCUT_CHARACTERS ? 1 : 0;
}

static GtkWidget *
new_recent_row (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *basename = g_file_get_basename (file);
  g_autofree char *name = ls_text_dup_line (basename, 0);
  g_autofree char *path = ls_path_dup_shortened (g_file_peek_path (file));
  g_autofree char *title = g_markup_escape_text (name, -1);
  g_autofree char *subtitle = g_markup_escape_text (path, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title, "subtitle", subtitle,
                                 "title-lines", count_lines (name), "subtitle-lines",
                                 count_lines (path), "activatable", TRUE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", uri);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-uri");
  return row;
}

static gboolean
is_listed (const LsWelcomePage *self, const GPtrArray *files)
{
  gboolean is_same = self->files != NULL && self->files->len == files->len;

  for (guint i = 0; is_same && i < files->len; i++)
    is_same = g_file_equal (g_ptr_array_index (files, i), g_ptr_array_index (self->files, i));
  return is_same;
}

static void
list_recent_files (LsWelcomePage *self)
{
  g_autoptr (GPtrArray) files = ls_recent_files_list (MAX_RECENT_FILES);
  GtkListBoxRow *row;

  /* Any program may touch the desktop's list, and a row replaced under the pointer loses a click.
   */
  if (is_listed (self, files))
    return;
  g_clear_pointer (&self->files, g_ptr_array_unref);
  self->files = g_ptr_array_ref (files);
  while ((row = gtk_list_box_get_row_at_index (self->recent_list, 0)) != NULL)
    gtk_list_box_remove (self->recent_list, GTK_WIDGET (row));
  for (guint i = 0; i < files->len; i++)
    gtk_list_box_append (self->recent_list, new_recent_row (g_ptr_array_index (files, i)));
  gtk_widget_set_visible (self->recent_box, files->len > 0);
}

static void
ls_welcome_page_dispose (GObject *object)
{
  g_clear_pointer (&LS_WELCOME_PAGE (object)->files, g_ptr_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (object), LS_TYPE_WELCOME_PAGE);
  G_OBJECT_CLASS (ls_welcome_page_parent_class)->dispose (object);
}

static void
ls_welcome_page_class_init (LsWelcomePageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_welcome_page_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/welcome-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LsWelcomePage, recent_box);
  gtk_widget_class_bind_template_child (widget_class, LsWelcomePage, recent_list);
}

static void
ls_welcome_page_init (LsWelcomePage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (gtk_recent_manager_get_default (), "changed",
                           G_CALLBACK (list_recent_files), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (list_recent_files), NULL);
  list_recent_files (self);
}
