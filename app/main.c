#include <signal.h>
#include <sys/stat.h>

#include "app/application.h"
#include "model/base/messages.h"

/* A running Lanescope opens the files of a second one, but cannot read that one's pipes. */
static gboolean
names_pipe (int argc, char **argv)
{
  for (int i = 1; i < argc; i++)
    {
      struct stat status;

      if (g_str_has_prefix (argv[i], "/dev/")
          || (stat (argv[i], &status) == 0 && S_ISFIFO (status.st_mode)))
        return TRUE;
    }
  return FALSE;
}

int
main (int argc, char **argv)
{
  static char standard_input[] = LS_STANDARD_INPUT_PATH;
  g_autoptr (LsApplication) application = NULL;

  ls_set_up_locale ();
  /* A file size limit must fail the save, not end the program. */
  signal (SIGXFSZ, SIG_IGN);
  for (int i = 1; i < argc; i++)
    if (g_str_equal (argv[i], "-"))
      argv[i] = standard_input;
  application = ls_application_new (names_pipe (argc, argv) ? G_APPLICATION_NON_UNIQUE
                                                            : G_APPLICATION_DEFAULT_FLAGS);
  return ls_application_run (application, argc, argv);
}
