/* Has the program and all that it starts load the OpenGL library. */
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/record/session.h"

#define LIBRARY "liblanescope-gl.so"
/* The loader of each process fills this in, so that none meets a library of the other word size. A
 * bare name and LD_LIBRARY_PATH would do that too, until a wrapper script overwrites the latter. */
#define LIBRARY_BY_PLATFORM "liblanescope-gl-${PLATFORM}.so"
#define LIBRARY_FOR_32_BITS "liblanescope-gl-i686.so"
/* LD_PRELOAD has no way to quote these. */
#define SPECIAL_CHARACTERS " :$"

static gboolean
has_file (const char *folder, const char *name)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

/* A link to @folder, or NULL. It stays, since the program may outlive the recorder. */
static char *
dup_plain_path (const char *folder)
{
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA1, folder, -1);
  g_autofree char *parent = g_build_filename (g_get_user_runtime_dir (), "lanescope", NULL);
  g_autofree char *path = g_build_filename (parent, name, NULL);
  g_autofree char *target = NULL;

  if (strpbrk (path, SPECIAL_CHARACTERS) != NULL || g_mkdir_with_parents (parent, S_IRWXU) != 0)
    return NULL;
  if (symlink (folder, path) == 0)
    return g_steal_pointer (&path);
  target = g_file_read_link (path, NULL);
  return g_strcmp0 (target, folder) == 0 ? g_steal_pointer (&path) : NULL;
}

char *
ls_dup_preloadable_folder (const char *folder)
{
  return strpbrk (folder, SPECIAL_CHARACTERS) == NULL ? g_strdup (folder) : dup_plain_path (folder);
}

static void
append_to_list (LsSession *session, const char *variable, const char *item)
{
  const char *earlier = g_environ_getenv (session->environment, variable);
  g_autofree char *list = earlier != NULL && *earlier != '\0'
                              ? g_strconcat (earlier, ":", item, NULL)
                              : g_strdup (item);

  session->environment = g_environ_setenv (session->environment, variable, list, TRUE);
}

static void
preload (LsSession *session, const char *folder)
{
  g_autofree char *path = g_build_filename (
      folder, has_file (folder, LIBRARY_FOR_32_BITS) ? LIBRARY_BY_PLATFORM : LIBRARY, NULL);

  append_to_list (session, "LD_PRELOAD", path);
  /* A program built with AddressSanitizer would refuse to start. Ours replaces no allocator. */
  append_to_list (session, "ASAN_OPTIONS", "verify_asan_link_order=0");
}

static gpointer
gl_new (LsSession *session)
{
  g_autofree char *injections = ls_dup_injection_folder ();
  g_autofree char *folder = g_build_filename (injections, "gl", NULL);
  g_autofree char *shown = g_filename_display_name (folder);
  g_autofree char *plain = NULL;

  if (session->options->command == NULL
      || (session->options->collect & (LS_COLLECT_CALLS | LS_COLLECT_GPU)) == 0)
    return NULL;
  if (!has_file (folder, LIBRARY))
    ls_session_take_notice (
        session,
        LS_WORDINGS (_ ("OpenGL is not recorded, as its library is missing from %s."), shown));
  else if ((plain = ls_dup_preloadable_folder (folder)) != NULL)
    preload (session, plain);
  else
    ls_session_take_notice (
        session, LS_WORDINGS (_ ("OpenGL is not recorded, as no library can be preloaded from %s. "
                                 "Install Lanescope in a folder without spaces or colons."),
                              shown));
  return NULL;
}

const LsWatcher ls_watcher_gl = { .new = gl_new };
