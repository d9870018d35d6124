#include "app/record/machine.h"

#include <sys/utsname.h>
#include <unistd.h>

#include "app/record/proc-files.h"
#include "config.h"
#include "model/store/capture.h"

/* Takes over @value, which may be NULL. */
static void
add (LsSession *session, const char *key, char *value)
{
  if (value != NULL)
    ls_session_add_property (session, key, value);
  g_free (value);
}

static char *
dup_command (const LsRecordOptions *options)
{
  g_autofree char *name = NULL;

  if (options->command != NULL)
    return g_strjoinv (" ", options->command);
  name = ls_proc_read ("/proc/%d/comm", options->pid);
  return name ? g_strdup (g_strchomp (name)) : NULL;
}

static void
add_clocks (LsSession *session)
{
  guint64 readings[LS_N_CLOCKS] = {
    [LS_CLOCK_BOOTTIME] = (guint64) ls_read_clock (CLOCK_BOOTTIME),
    [LS_CLOCK_MONOTONIC] = (guint64) ls_now (),
    [LS_CLOCK_MONOTONIC_RAW] = (guint64) ls_read_clock (CLOCK_MONOTONIC_RAW),
    [LS_CLOCK_REALTIME] = (guint64) ls_read_clock (CLOCK_REALTIME),
  };

  ls_journal_write (session->journal,
                    (LsEntry){ 0, LS_ENTRY_CLOCKS, LS_N_CLOCKS,
                               .time_ns = (gint64) readings[LS_CLOCK_MONOTONIC] },
                    readings, NULL);
}

void
ls_session_describe_machine (LsSession *session)
{
  g_autofree char *processors = ls_proc_read ("/proc/cpuinfo");
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  struct utsname system;

  add (session, "Command", dup_command (session->options));
  add (session, "Captured on", g_date_time_format (now, "%F %T %z"));
  add (session, "Recorder", g_strdup ("Lanescope " PACKAGE_VERSION));
  add (session, "CPU", ls_proc_dup_value (processors, "model name"));
  add (session, "CPUs online", g_strdup_printf ("%ld", sysconf (_SC_NPROCESSORS_ONLN)));
  add (session, "OS", g_get_os_info (G_OS_INFO_KEY_PRETTY_NAME));
  if (uname (&system) == 0)
    {
      add (session, "Kernel", g_strdup (system.release));
      add (session, "Architecture", g_strdup (system.machine));
    }
  add_clocks (session);
}
