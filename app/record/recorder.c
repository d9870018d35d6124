#include "app/record/recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "app/record/collector.h"
#include "app/record/conversion.h"
#include "app/record/flight.h"
#include "model/base/error.h"
#include "model/base/output-file.h"

static char **
dup_environment (const LsRecordOptions *options)
{
  char **environment = g_get_environ ();

  for (char **variable = options->variables; variable != NULL && *variable != NULL; variable++)
    {
      g_auto (GStrv) parts = g_strsplit (*variable, "=", 2);

      environment = g_environ_setenv (environment, parts[0], parts[1], TRUE);
    }
  return environment;
}

/* Before the program starts, so that no run is in vain. */
static gboolean
check (const LsRecordOptions *options, GError **error)
{
  g_autoptr (LsOutputFile) trial = NULL;

  if (options->command == NULL && kill (options->pid, 0) != 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                   errno == EPERM ? _ ("Process %d is another user’s. Record it as that user.")
                                  : _ ("There is no process %d."),
                   options->pid);
      return FALSE;
    }
  trial = ls_output_file_new (options->output_path, error);
  return trial != NULL;
}

static gboolean
check_recorded (const LsSession *session, GError **error)
{
  if (!session->is_recording)
    g_set_error_literal (error, LS_ERROR, LS_ERROR_EMPTY,
                         _ ("The run was over before the delay was, so nothing was recorded."));
  return session->is_recording;
}

static gboolean
record_to_file (LsSession *session, GError **error)
{
  const char *output = session->options->output_path;
  g_autofree char *path = g_strconcat (output, ".part-XXXXXX", NULL);
  int fd = g_mkstemp_full (path, O_WRONLY | O_CLOEXEC, S_IRUSR | S_IWUSR);
  gboolean keeps_latest = session->options->control_fd >= 0;
  gboolean has_run;

  if (fd < 0)
    return ls_error_from_errno (error, errno, _ ("Cannot write the file"));
  session->journal = ls_journal_new (fd, keeps_latest ? LS_DEFAULT_FLIGHT_NS : 0);
  session->flight = keeps_latest ? ls_flight_new (session) : NULL;
  has_run = ls_collect (session, error) && check_recorded (session, error);
  if (keeps_latest)
    ls_flight_finish (g_steal_pointer (&session->flight), has_run);
  /* What a full disk leaves of the journal is still a capture. */
  ls_journal_flush (session->journal, ls_now (), TRUE, NULL);
  close (fd);
  if (!has_run)
    {
      g_unlink (path);
      return FALSE;
    }
  session->tell (LS_NEWS_SAVING, "");
  return ls_convert_journal (path, output, session->tell, error);
}

static gboolean
record_flight (LsSession *session, GError **error)
{
  gboolean has_run;

  session->journal = ls_journal_new (-1, session->options->flight_ns);
  session->flight = ls_flight_new (session);
  has_run = ls_collect (session, error) && check_recorded (session, error);
  return ls_flight_finish (g_steal_pointer (&session->flight), has_run);
}

gboolean
ls_record (const LsRecordOptions *options, LsNewsFunc tell)
{
  g_autoptr (GArray) family = g_array_new (FALSE, FALSE, sizeof (int));
  g_autoptr (GHashTable) notices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  LsSession session = { options, tell, .environment = dup_environment (options), .family = family,
                        .notices = notices };
  g_autoptr (GError) error = NULL;
  gboolean is_saved =
      check (options, &error)
      && (options->flight_ns > 0 ? record_flight : record_to_file) (&session, &error);

  if (error != NULL)
    tell (LS_NEWS_FAILED, error->message);
  g_clear_pointer (&session.journal, ls_journal_free);
  g_strfreev (session.environment);
  return is_saved;
}
