#include "app/record/launcher.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/base/error.h"

#define EXIT_NOT_STARTED 127

typedef struct
{
  int code; /* an errno */
  gboolean is_of_folder;
} Failure;

static void G_GNUC_NORETURN
run_child (const LsSession *session, const sigset_t *mask, int gate_fd, int failure_fd)
{
  const LsRecordOptions *options = session->options;
  Failure failure = { 0 };
  char byte;

  if (read (gate_fd, &byte, 1) != 1)
    _exit (EXIT_NOT_STARTED);
  /* What the recorder ignores or blocks for its own sake would be inherited. */
  signal (SIGXFSZ, SIG_DFL);
  sigprocmask (SIG_SETMASK, mask, NULL);
  failure.is_of_folder = options->folder != NULL && chdir (options->folder) != 0;
  if (!failure.is_of_folder)
    {
      environ = session->environment;
      execvp (options->command[0], options->command);
    }
  failure.code = errno;
  _exit (write (failure_fd, &failure, sizeof failure) > 0 ? EXIT_NOT_STARTED : EXIT_FAILURE);
}

gboolean
ls_launch_prepare (LsLaunch *self, const LsSession *session, const sigset_t *mask, GError **error)
{
  int gate[2];
  int failure[2];

  /* What a launcher leaves behind stays the recorder's descendant, and so within its reach. */
  prctl (PR_SET_CHILD_SUBREAPER, 1);
  if (pipe2 (gate, O_CLOEXEC) != 0 || pipe2 (failure, O_CLOEXEC) != 0)
    return ls_error_from_errno (error, errno, _ ("Cannot start the program"));
  *self = (LsLaunch){ fork (), gate[1], failure[0] };
  if (self->pid < 0)
    return ls_error_from_errno (error, errno, _ ("Cannot start the program"));
  if (self->pid == 0)
    {
      close (gate[1]);
      run_child (session, mask, gate[0], failure[1]);
    }
  close (gate[0]);
  close (failure[1]);
  return TRUE;
}

static char *
dup_advice (const LsRecordOptions *options, const Failure *failure)
{
  const char *program = options->command[0];
  g_autofree char *here = g_build_filename (options->folder ? options->folder : ".", program, NULL);

  if (failure->is_of_folder)
    return g_strdup (_ ("Choose another folder to start in."));
  if (failure->code == ENOENT && strchr (program, '/') == NULL
      && g_file_test (here, G_FILE_TEST_IS_REGULAR))
    return g_strdup (_ ("Put “./” before the name of a program in the current folder."));
  return g_strdup (failure->code == EACCES ? _ ("Check that it is a program, and executable.")
                                           : _ ("Check its name and path."));
}

gboolean
ls_launch_release (LsLaunch *self, const LsRecordOptions *options, GError **error)
{
  Failure failure = { 0 };
  /* A successful exec closes the pipe unwritten. */
  gboolean has_failed = write (self->gate_fd, "", 1) == 1
                        && read (self->failure_fd, &failure, sizeof failure) == sizeof failure;
  g_autofree char *name = NULL;
  g_autofree char *advice = NULL;

  close (self->gate_fd);
  close (self->failure_fd);
  if (!has_failed)
    return TRUE;
  waitpid (self->pid, NULL, 0);
  name = g_filename_display_name (failure.is_of_folder ? options->folder : options->command[0]);
  advice = dup_advice (options, &failure);
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (failure.code),
               failure.is_of_folder ? _ ("Cannot enter “%1$s”: %2$s. %3$s")
                                    : _ ("Cannot start “%1$s”: %2$s. %3$s"),
               name, g_strerror (failure.code), advice);
  return FALSE;
}

char *
ls_describe_ending (const char *program, int status)
{
  if (WIFSIGNALED (status))
    return g_strdup_printf (_ ("%1$s was ended by signal %2$d (%3$s)."), program, WTERMSIG (status),
                            g_strsignal (WTERMSIG (status)));
  return g_strdup_printf (_ ("%1$s exited with status %2$d."), program, WEXITSTATUS (status));
}

char *
ls_describe_exit_status (int status)
{
  return WIFSIGNALED (status) ? g_strdup_printf ("signal %d", WTERMSIG (status))
                              : g_strdup_printf ("%d", WEXITSTATUS (status));
}
