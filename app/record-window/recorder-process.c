#include "app/record-window/recorder-process.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gunixinputstream.h>
#include <glib-unix.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#include "app/record-window/output-tail.h"
#include "model/base/error.h"
#include "model/base/own-files.h"

#define STATUS_FD 3
#define CONTROL_FD 4

/* Never one from the PATH, which may be of another version. */
static char *
dup_recorder_path (void)
{
  const char *chosen = g_getenv ("LANESCOPE_CLI");

  return chosen ? g_strdup (chosen) : ls_dup_path_near_program ("lanescope-cli");
}

/* Or a recording would fill the disk, with no window left to stop it. */
static void
stop_with_parent (gpointer data)
{
  prctl (PR_SET_PDEATHSIG, SIGINT);
}

static gboolean
open_control (LsRecorderProcess *self, GSubprocessLauncher *launcher, GError **error)
{
  int ends[2];

  if (socketpair (AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
    return ls_error_from_errno (error, errno, "socketpair");
  self->control_fd = ends[0];
  g_subprocess_launcher_take_fd (launcher, ends[1], CONTROL_FD);
  return TRUE;
}

gboolean
ls_recorder_process_start (LsRecorderProcess *self, const LsRecordRequest *request, GError **error)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *recorder = dup_recorder_path ();
  g_autoptr (GInputStream) stream = NULL;
  g_auto (GStrv) command = NULL;
  int ends[2];

  *self = (LsRecorderProcess){ .output_fd = ls_output_tail_open (error), .control_fd = -1 };
  if (self->output_fd < 0 || !open_control (self, launcher, error)
      || !g_unix_open_pipe (ends, FD_CLOEXEC, error))
    return FALSE;
  stream = g_unix_input_stream_new (ends[0], TRUE);
  self->news = g_data_input_stream_new (stream);
  g_subprocess_launcher_take_fd (launcher, ends[1], STATUS_FD);
  g_subprocess_launcher_take_stdout_fd (launcher, fcntl (self->output_fd, F_DUPFD_CLOEXEC, 0));
  g_subprocess_launcher_set_child_setup (launcher, stop_with_parent, NULL, NULL);
  g_strv_builder_add_many (words, recorder, "record", "--status-fd=" G_STRINGIFY (STATUS_FD),
                           "--control-fd=" G_STRINGIFY (CONTROL_FD), "--live", "--translate-status",
                           NULL);
  ls_record_request_list_words (request, words);
  command = g_strv_builder_end (words);
  self->process = g_subprocess_launcher_spawnv (launcher, (const char *const *) command, error);
  return self->process != NULL;
}

void
ls_recorder_process_clear (LsRecorderProcess *self)
{
  if (self->process != NULL)
    g_subprocess_send_signal (self->process, SIGINT);
  g_clear_object (&self->news);
  g_clear_object (&self->process);
  if (self->output_fd >= 0)
    close (self->output_fd);
  if (self->control_fd >= 0)
    close (self->control_fd);
}
