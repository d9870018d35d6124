#include "tests/record/vulkan/checks.h"

#include <glob.h>

#define SYSTEM_LAYERS "/usr/share/vulkan/explicit_layer.d"
#define VALIDATION_MANIFEST SYSTEM_LAYERS "/VkLayer_khronos_validation.json"

gboolean
choose_driver (const char *pattern, const char *layers)
{
  g_autofree char *folder = ls_test_dup_program ("vulkan");
  /* The loader puts layers in the order in which it finds them. */
  g_autofree char *folders = g_strconcat (SYSTEM_LAYERS ":", folder, NULL);
  g_autofree char *list = NULL;
  glob_t found;

  if (glob (pattern, 0, NULL, &found) != 0
      || (strstr (layers, VALIDATION) != NULL
          && !g_file_test (VALIDATION_MANIFEST, G_FILE_TEST_EXISTS)))
    {
      globfree (&found);
      g_test_skip ("The Vulkan driver or the validation layer is not installed.");
      return FALSE;
    }
  list = g_strjoinv (":", found.gl_pathv);
  globfree (&found);
  g_setenv ("VK_ICD_FILENAMES", list, TRUE);
  g_setenv ("VK_INSTANCE_LAYERS", layers, TRUE);
  g_unsetenv ("VK_DRIVER_FILES");
  g_unsetenv ("VK_LAYER_PATH");
  g_unsetenv ("MOCK_IS_OLD");
  /* This also makes the loader ignore the usual way to add a layer. */
  if (strstr (layers, MOCK) != NULL)
    g_setenv ("VK_LAYER_PATH", folders, TRUE);
  return TRUE;
}

void
assert_went_well (const LsCapture *capture, const char *messages)
{
  if (g_strcmp0 (ls_test_get_property (capture, "Exit status"), "0") != 0)
    g_error ("The program failed: %s", messages);
}
