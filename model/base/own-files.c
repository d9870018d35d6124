#include "model/base/own-files.h"

#include "folders-config.h"

char *
ls_dup_path_near_program (const char *relative_path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname (program) : NULL;

  /* Without /proc, the working folder must not stand in: a stranger may have filled it. */
  return g_canonicalize_filename (relative_path, folder ? folder : PROGRAM_FOLDER);
}

char *
ls_dup_own_folder (const char *built, const char *installed)
{
  g_autofree char *folder = ls_dup_path_near_program (built);

  return g_file_test (folder, G_FILE_TEST_IS_DIR) ? g_steal_pointer (&folder)
                                                  : ls_dup_path_near_program (installed);
}
