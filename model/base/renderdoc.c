#include "model/base/renderdoc.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "model/base/regular-file.h"
#include "model/base/text.h"
#include "renderdoc-config.h"

#define LIBRARY "librenderdoc.so"
#define VIEWER "qrenderdoc"
#define MAGIC "RDOC"
#define MAX_SHOWN_CHARACTERS 200

static char *
dup_library_under (const char *prefix)
{
  static const char *const folders[] = { "lib",
                                         "lib64",
                                         "lib/renderdoc",
                                         "lib64/renderdoc",
                                         "lib/x86_64-linux-gnu/renderdoc",
                                         "lib/aarch64-linux-gnu/renderdoc" };

  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    {
      g_autofree char *path = g_build_filename (prefix, folders[i], LIBRARY, NULL);

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer (&path);
    }
  return NULL;
}

/* An unpacked release is often reached through a link to its program. */
static char *
dup_library_of (const char *program)
{
  g_autofree char *found = g_find_program_in_path (program);
  g_autofree char *real = found != NULL ? realpath (found, NULL) : NULL;
  g_autofree char *prefix = real != NULL ? g_canonicalize_filename ("../..", real) : NULL;

  return prefix != NULL ? dup_library_under (prefix) : NULL;
}

char *
ls_renderdoc_dup_library (void)
{
  const char *named = g_getenv (LS_RENDERDOC_LIBRARY_VARIABLE);
  char *path;

  if (named != NULL && *named != '\0')
    return g_file_test (named, G_FILE_TEST_IS_REGULAR) ? g_canonicalize_filename (named, NULL)
                                                       : NULL;
  path = dup_library_of (VIEWER);
  if (path == NULL)
    path = dup_library_of ("renderdoccmd");
  return path != NULL ? path : dup_library_under ("/usr");
}

const char *
ls_renderdoc_explain_absence (void)
{
  g_autofree char *library = ls_renderdoc_dup_library ();

  if (library == NULL)
    return _ ("RenderDoc is not installed. Install it, or set LANESCOPE_RENDERDOC to the path of "
              "its librenderdoc.so.");
  return HAS_RENDERDOC ? NULL
                       : _ ("Lanescope was built without RenderDoc’s header, renderdoc_app.h.");
}

/* qrenderdoc goes by the suffix, and would run a script or launch a program for some others. */
gboolean
ls_renderdoc_is_capture (const char *path)
{
  char start[sizeof MAGIC] = "";
  int fd = g_path_is_absolute (path) && g_str_has_suffix (path, LS_RENDERDOC_SUFFIX)
               ? ls_open_regular (path, sizeof start)
               : -1;
  gboolean is_capture =
      fd >= 0 && read (fd, start, strlen (MAGIC)) > 0 && g_str_equal (start, MAGIC);

  if (fd >= 0)
    close (fd);
  return is_capture;
}

static char *
dup_capture_path (const char *path, const char *lanes_path, GError **error)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = lanes_path != NULL ? g_path_get_dirname (lanes_path) : NULL;
  g_autofree char *joined = folder != NULL ? g_build_filename (folder, name, NULL) : NULL;
  g_autofree char *beside = joined != NULL ? g_canonicalize_filename (joined, NULL) : NULL;
  g_autofree char *valid = g_filename_display_name (name);
  g_autofree char *shown = ls_text_dup_line (valid, MAX_SHOWN_CHARACTERS);

  if (beside != NULL && ls_renderdoc_is_capture (beside))
    return g_steal_pointer (&beside);
  if (ls_renderdoc_is_capture (path))
    return g_strdup (path);
  if (g_file_test (path, G_FILE_TEST_EXISTS)
      || (beside != NULL && g_file_test (beside, G_FILE_TEST_EXISTS)))
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                 _ ("“%s” cannot be read as a RenderDoc capture."), shown);
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("“%s” is missing. Put it beside this capture’s file."), shown);
  return NULL;
}

gboolean
ls_renderdoc_open (const char *path, const char *lanes_path, GError **error)
{
  g_autofree char *found = dup_capture_path (path, lanes_path, error);
  g_autofree char *viewer = g_find_program_in_path (VIEWER);

  if (found == NULL)
    return FALSE;
  if (viewer == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("RenderDoc’s window, qrenderdoc, is not installed or not in PATH."));
      return FALSE;
    }
  return g_spawn_async (NULL, (char *[]){ viewer, found, NULL }, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                        NULL, error);
}
