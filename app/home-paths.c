#include "app/home-paths.h"

#include "model/base/text.h"

char *
ls_path_dup_shortened (const char *path)
{
  g_autofree char *in_home = g_strconcat (g_get_home_dir (), G_DIR_SEPARATOR_S, NULL);
  g_autofree char *shortened =
      g_str_has_prefix (path, in_home) ? g_strconcat ("~/", path + strlen (in_home), NULL) : NULL;

  return ls_text_dup_line (shortened ? shortened : path, 0);
}

char *
ls_path_dup_expanded (const char *text)
{
  return g_str_equal (text, "~") || g_str_has_prefix (text, "~/")
             ? g_build_filename (g_get_home_dir (), text + 1, NULL)
             : g_strdup (text);
}
