/* Has the Vulkan loader put the recorder's layer into the program. */
#include <glib/gi18n.h>

#include "app/record/session.h"

#define LAYER_NAME "VK_LAYER_LANESCOPE_record"

static void
prepend (LsSession *session, const char *variable, const char *item)
{
  const char *others = g_environ_getenv (session->environment, variable);
  g_autofree char *list =
      others != NULL && *others != '\0' ? g_strjoin (":", item, others, NULL) : g_strdup (item);

  session->environment = g_environ_setenv (session->environment, variable, list, TRUE);
}

/* It has nothing to do afterwards, as the layer's records come through the ring. */
static gpointer
vulkan_new (LsSession *session)
{
  g_autofree char *libraries = ls_dup_injection_folder ();
  g_autofree char *folder = g_build_filename (libraries, "vulkan", NULL);
  g_autofree char *manifest = g_build_filename (folder, "layer.json", NULL);

  if (session->options->command == NULL
      || !(session->options->collect & (LS_COLLECT_CALLS | LS_COLLECT_GPU)))
    return NULL;
  if (!g_file_test (manifest, G_FILE_TEST_EXISTS))
    ls_session_take_notice (
        session,
        LS_WORDINGS (
            _ ("Vulkan calls and their GPU work are not recorded, as Lanescope’s layer is missing. "
               "Build Lanescope with the Vulkan headers installed.")));
  else if (strchr (folder, ':') != NULL)
    ls_session_take_notice (
        session,
        LS_WORDINGS (_ (
            "Vulkan calls and their GPU work are not recorded, as the path of Lanescope’s folder "
            "has a colon. Move it elsewhere.")));
  else
    {
      /* The first replaces the loader's own folders, and makes it ignore the second. */
      if (g_environ_getenv (session->environment, "VK_LAYER_PATH") != NULL)
        prepend (session, "VK_LAYER_PATH", folder);
      prepend (session, "VK_ADD_LAYER_PATH", folder);
      /* Nearest to the program, so that a validation layer also checks what the recorder does. */
      prepend (session, "VK_INSTANCE_LAYERS", LAYER_NAME);
    }
  return NULL;
}

const LsWatcher ls_watcher_vulkan = { .new = vulkan_new };
