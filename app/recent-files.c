#include "app/recent-files.h"

#define APPLICATION_NAME "Lanescope"

static gboolean
is_lasting (GFile *file)
{
  const char *path = g_file_peek_path (file);

  return path != NULL && !g_str_has_prefix (path, "/dev/")
         && g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

void
ls_recent_files_add (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *type = g_content_type_guess (uri, NULL, 0, NULL);
  GtkRecentData data = { .mime_type = type,
                         .app_name = (char *) APPLICATION_NAME,
                         .app_exec = (char *) "lanescope %u" };

  if (!is_lasting (file))
    return;
  /* GTK does not make the folder of its list on a fresh account. */
  g_mkdir_with_parents (g_get_user_data_dir (), 0700);
  gtk_recent_manager_add_full (gtk_recent_manager_get_default (), uri, &data);
}

static int
compare_newest_first (gconstpointer a, gconstpointer b)
{
  return g_date_time_compare (gtk_recent_info_get_modified ((GtkRecentInfo *) b),
                              gtk_recent_info_get_modified ((GtkRecentInfo *) a));
}

GPtrArray *
ls_recent_files_list (guint max_count)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);
  g_autolist (GtkRecentInfo) items = g_list_sort (
      gtk_recent_manager_get_items (gtk_recent_manager_get_default ()), compare_newest_first);

  for (const GList *item = items; item != NULL && files->len < max_count; item = item->next)
    {
      g_autoptr (GFile) file = gtk_recent_info_has_application (item->data, APPLICATION_NAME)
                                   ? g_file_new_for_uri (gtk_recent_info_get_uri (item->data))
                                   : NULL;

      if (file != NULL && is_lasting (file))
        g_ptr_array_add (files, g_steal_pointer (&file));
    }
  return files;
}
