#include "app/record/collector.h"

#include <glib/gi18n.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "app/record/flight.h"
#include "app/record/launcher.h"
#include "app/record/machine.h"
#include "model/store/capture.h"

#define ENDING_PATIENCE_NS (2000 * LS_MILLISECOND_NS)
#define ENDING_POLL_US 10000
#define NS_PER_SECOND (1000 * LS_MILLISECOND_NS)

/* Polled in this order, so that the kernel's mappings precede the stacks that need them. */
static const LsWatcher *const watchers[] = {
  &ls_watcher_family, &ls_watcher_cpu,    &ls_watcher_ring,    &ls_watcher_gl,
  &ls_watcher_vulkan, &ls_watcher_memory, &ls_watcher_devices, &ls_watcher_control,
  &ls_watcher_live,   &ls_watcher_escape,
};

typedef struct
{
  LsSession *session;
  gpointer states[G_N_ELEMENTS (watchers)];
  gint64 due_ns[G_N_ELEMENTS (watchers)];
  sigset_t signals;
  gint64 start_ns; /* after the delay */
  gboolean has_children;
  gboolean has_ended; /* the program itself */
  gboolean has_told_of_others;
  gboolean is_stopped; /* by the user or the duration */
} Collector;

static void
note_ending (Collector *self, int status)
{
  g_autofree char *name = g_filename_display_basename (self->session->options->command[0]);
  gboolean is_as_asked = self->is_stopped && WIFSIGNALED (status)
                         && (WTERMSIG (status) == SIGTERM || WTERMSIG (status) == SIGINT);
  g_autofree char *sentence = is_as_asked
                                  ? g_strdup_printf (_ ("%s was ended with the recording."), name)
                                  : ls_describe_ending (name, status);
  g_autofree char *value = ls_describe_exit_status (status);

  self->has_ended = TRUE;
  ls_session_add_property (self->session, LS_EXIT_STATUS_PROPERTY, value);
  self->session->tell (LS_NEWS_EXIT_STATUS, value);
  self->session->tell (LS_NEWS_ENDED, sentence);
}

static void
reap (Collector *self)
{
  int status;
  int pid;

  while ((pid = waitpid (-1, &status, WNOHANG)) > 0)
    if (pid == self->session->pid)
      note_ending (self, status);
  self->has_children = pid == 0;
}

/* Returns when the next watcher is due. */
static gint64
poll_watchers (Collector *self, gboolean are_all_due)
{
  gint64 next_ns = G_MAXINT64;

  for (gsize i = 0; i < G_N_ELEMENTS (watchers); i++)
    if (self->states[i] != NULL && watchers[i]->poll != NULL)
      {
        gint64 now_ns = ls_now ();

        if (are_all_due || now_ns >= self->due_ns[i])
          {
            watchers[i]->poll (self->states[i], now_ns);
            /* On one grid, so that watchers share their wakeups. */
            self->due_ns[i] = (now_ns / watchers[i]->interval_ns + 1) * watchers[i]->interval_ns;
          }
        next_ns = MIN (next_ns, self->due_ns[i]);
      }
  return next_ns;
}

static void
wait_until (Collector *self, gint64 time_ns)
{
  gint64 left_ns = MAX (time_ns - ls_now (), 0);
  int number = sigtimedwait (
      &self->signals, NULL, &(struct timespec){ left_ns / NS_PER_SECOND, left_ns % NS_PER_SECOND });

  if (number == SIGCHLD)
    reap (self);
  else if (number == SIGUSR1 && self->session->flight != NULL)
    ls_flight_request (self->session->flight);
  else if (number == SIGINT || number == SIGTERM || number == SIGHUP)
    self->is_stopped = TRUE;
}

static void
begin_recording (Collector *self, gint64 now_ns)
{
  self->session->is_recording = TRUE;
  ls_journal_start (self->session->journal, now_ns);
  self->session->tell (LS_NEWS_RECORDING, "");
}

static gboolean
is_anything_running (Collector *self)
{
  if (self->session->options->command == NULL)
    return self->session->family->len > 0;
  if (self->has_ended && self->has_children && !self->has_told_of_others)
    {
      self->has_told_of_others = TRUE;
      self->session->tell (LS_NEWS_NOTICE, _ ("What it started still runs, and is recorded until "
                                              "it ends or the recording is stopped."));
    }
  return self->has_children;
}

static void
watch (Collector *self)
{
  LsSession *session = self->session;
  gint64 end_ns = session->options->duration_ns > 0 ? self->start_ns + session->options->duration_ns
                                                    : G_MAXINT64;
  g_autoptr (GError) error = NULL;

  while (!self->is_stopped && is_anything_running (self))
    {
      gint64 next_ns = poll_watchers (self, FALSE);
      gint64 now_ns = ls_now ();

      if (!session->is_recording && now_ns >= self->start_ns)
        begin_recording (self, now_ns);
      if (!ls_journal_flush (session->journal, now_ns, FALSE, &error))
        {
          session->tell (LS_NEWS_NOTICE, error->message);
          return;
        }
      if (session->flight != NULL)
        ls_flight_poll (session->flight, now_ns);
      wait_until (self, MIN (next_ns, session->is_recording ? end_ns : self->start_ns));
      self->is_stopped |= ls_now () >= end_ns || session->is_complete;
    }
}

/* Only ever by asking: a program that wants to save its work first may. */
static void
end_program (Collector *self)
{
  const GArray *family = self->session->family;
  gint64 deadline_ns = ls_now () + ENDING_PATIENCE_NS;

  for (guint i = 0; i < family->len; i++)
    kill (g_array_index (family, int, i), SIGTERM);
  for (reap (self); self->has_children && ls_now () < deadline_ns; reap (self))
    g_usleep (ENDING_POLL_US);
}

static void
finish (Collector *self)
{
  LsSession *session = self->session;

  if (session->options->command == NULL)
    return;
  if (self->is_stopped && (session->ends_program || !session->options->keeps_running))
    end_program (self);
  else
    reap (self);
  if (!self->has_ended)
    session->tell (LS_NEWS_ENDED, _ ("The program is still running."));
}

static gboolean
start (Collector *self, const sigset_t *program_mask, GError **error)
{
  LsSession *session = self->session;
  const LsRecordOptions *options = session->options;
  g_autofree char *pid = NULL;
  LsLaunch launch = { options->pid };

  if (options->command != NULL && !ls_launch_prepare (&launch, session, program_mask, error))
    return FALSE;
  session->pid = launch.pid;
  self->has_children = options->command != NULL;
  /* After the fork, so that the program's own files are not affected. */
  umask (S_IRWXG | S_IRWXO);
  self->start_ns = ls_now () + options->delay_ns;
  if (options->delay_ns == 0)
    ls_journal_start (session->journal, self->start_ns);
  for (gsize i = 0; i < G_N_ELEMENTS (watchers); i++)
    if (self->states[i] != NULL && watchers[i]->start != NULL)
      watchers[i]->start (self->states[i]);
  if (options->command != NULL && !ls_launch_release (&launch, options, error))
    return FALSE;

  pid = g_strdup_printf ("%d", session->pid);
  session->tell (LS_NEWS_STARTED, pid);
  session->is_recording = options->delay_ns == 0;
  if (session->is_recording)
    session->tell (LS_NEWS_RECORDING, "");
  return TRUE;
}

gboolean
ls_collect (LsSession *session, GError **error)
{
  /* SIGPIPE is only kept from ending the recorder when its listener has gone. */
  static const int signals[] = { SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGCHLD, SIGPIPE };
  Collector self = { session };
  sigset_t program_mask;
  gboolean is_started;

  sigemptyset (&self.signals);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    sigaddset (&self.signals, signals[i]);
  /* They stay blocked, so that one more cannot cut the saving short. */
  sigprocmask (SIG_BLOCK, &self.signals, &program_mask);
  signal (SIGCHLD, SIG_DFL);

  ls_session_describe_machine (session);
  for (gsize i = 0; i < G_N_ELEMENTS (watchers); i++)
    self.states[i] = watchers[i]->new (session);
  is_started = start (&self, &program_mask, error);
  if (is_started)
    {
      watch (&self);
      poll_watchers (&self, TRUE);
      session->end_ns = ls_now ();
    }
  for (gsize i = 0; i < G_N_ELEMENTS (watchers); i++)
    g_clear_pointer (&self.states[i], watchers[i]->free);
  if (is_started)
    finish (&self);
  return is_started;
}
