/* Notices a process that uses a graphics API without the recorder's library, because a launcher has
 * overwritten the variable that loads it. Its calls would be missing with no word of why. */
#include <glib/gi18n.h>

#include "app/record/proc-files.h"
#include "app/record/session.h"

static const struct
{
  const char *in_environment;
  const char *library;
  const char *loaders[4];
  const char *notice;
} apis[] = {
  { "liblanescope-gl",
    "/liblanescope-gl",
    { "/libGL.so", "/libGLX.so", "/libEGL.so" },
    N_ ("A process has loaded OpenGL but is not recorded, as what started it overwrote LD_PRELOAD. "
        "Make the script add to that variable, or record the program itself.") },
  { "VK_LAYER_LANESCOPE",
    "/liblanescope-vulkan",
    { "/libvulkan.so" },
    N_ ("A process has loaded Vulkan but is not recorded, as what started it overwrote "
        "VK_INSTANCE_LAYERS. Make the script add to that variable, or record the program "
        "itself.") },
};

typedef struct
{
  LsSession *session;
  gboolean is_watched[G_N_ELEMENTS (apis)];
} Watcher;

/* A line for each variable, or NULL. */
static char *
dup_environment (int pid)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/environ", pid);
  char *text = NULL;
  gsize size = 0;

  if (!g_file_get_contents (path, &text, &size, NULL))
    return NULL;
  for (gsize i = 0; i < size; i++)
    if (text[i] == '\0')
      text[i] = '\n';
  return text;
}

/* The environment alone proves nothing, since a program may write its title over it. */
static gboolean
has_escaped (int pid, gsize api)
{
  g_autofree char *mappings = ls_proc_read ("/proc/%d/maps", pid);

  if (mappings == NULL || strstr (mappings, apis[api].library) != NULL)
    return FALSE;
  for (const char *const *loader = apis[api].loaders; *loader != NULL; loader++)
    if (strstr (mappings, *loader) != NULL)
      return TRUE;
  return FALSE;
}

static void
check_process (Watcher *self, int pid)
{
  g_autofree char *environment = dup_environment (pid);

  for (gsize api = 0; api < G_N_ELEMENTS (apis) && environment != NULL; api++)
    if (self->is_watched[api] && strstr (environment, apis[api].in_environment) == NULL
        && has_escaped (pid, api))
      {
        self->is_watched[api] = FALSE;
        ls_session_take_notice (self->session, LS_WORDINGS ("%s", _ (apis[api].notice)));
      }
}

static void
escape_poll (gpointer data, gint64 now_ns)
{
  Watcher *self = data;

  for (guint i = 0; i < self->session->family->len; i++)
    check_process (self, g_array_index (self->session->family, int, i));
}

/* After the watchers that set the variables. */
static gpointer
escape_new (LsSession *session)
{
  g_autofree char *environment = g_strjoinv ("\n", session->environment);
  Watcher self = { session };

  if (session->options->command == NULL)
    return NULL;
  for (gsize api = 0; api < G_N_ELEMENTS (apis); api++)
    self.is_watched[api] = strstr (environment, apis[api].in_environment) != NULL;
  return g_memdup2 (&self, sizeof self);
}

const LsWatcher ls_watcher_escape = { 2000 * LS_MILLISECOND_NS, escape_new, NULL, escape_poll,
                                      g_free };
