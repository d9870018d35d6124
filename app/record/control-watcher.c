/* Reads the commands of "record --control-fd", a line each. */
#include <glib/gi18n.h>
#include <poll.h>
#include <unistd.h>

#include "app/record/flight.h"
#include "app/record/orders.h"
#include "app/record/renderdoc.h"
#include "model/base/experiments.h"
#include "model/base/text.h"

#define MAX_LINE_BYTES 256
#define MAX_DETAIL_FRAMES 1000

typedef struct
{
  LsSession *session;
  GString *line;
} Watcher;

/* FALSE if @argument is wrong. */
typedef gboolean (*CommandFunc) (LsSession *session, const char *argument);

static gboolean
run_experiment (LsSession *session, const char *argument)
{
  LsExperiment experiment;

  if (!ls_experiment_parse (argument, &experiment))
    return FALSE;
  ls_orders_set_experiment (session->orders, experiment);
  return TRUE;
}

static gboolean
run_detail (LsSession *session, const char *argument)
{
  guint64 n_frames;

  if (!g_ascii_string_to_unsigned (argument, 10, 1, MAX_DETAIL_FRAMES, &n_frames, NULL))
    return FALSE;
  ls_orders_request_detail (session->orders, (guint) n_frames);
  return TRUE;
}

static gboolean
run_diagnose (LsSession *session, const char *argument)
{
  ls_orders_diagnose (session->orders);
  return TRUE;
}

static gboolean
run_save (LsSession *session, const char *argument)
{
  ls_flight_request (session->flight);
  return TRUE;
}

static gboolean
run_renderdoc (LsSession *session, const char *argument)
{
  if (session->renderdoc != NULL)
    ls_renderdoc_request (session->renderdoc);
  else
    session->tell (LS_NEWS_NOTICE, _ ("RenderDoc is not loaded into the program. It must be chosen "
                                      "before the recording starts."));
  return TRUE;
}

static gboolean
run_quit (LsSession *session, const char *argument)
{
  session->is_complete = TRUE;
  session->ends_program = TRUE;
  return TRUE;
}

static const struct
{
  const char *name;
  CommandFunc run;
  gboolean needs_orders;
} commands[] = {
  { "experiment", run_experiment, TRUE },
  { "detail", run_detail, TRUE },
  { "diagnose", run_diagnose, TRUE },
  { "quit", run_quit, FALSE },
  { "save", run_save, FALSE },
  { "renderdoc", run_renderdoc, FALSE },
};

static gboolean
run_command (LsSession *session, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", 2);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (words[0], commands[i].name))
      return (session->orders != NULL || !commands[i].needs_orders)
             && commands[i].run (session, words[1] != NULL ? g_strchug (words[1]) : "");
  return FALSE;
}

static void
take_line (LsSession *session, char *line)
{
  g_autofree char *shown = ls_text_dup_line (g_strstrip (line), MAX_LINE_BYTES);
  g_autofree char *text =
      g_strdup_printf (_ ("The command “%s” is unknown, or does not fit this recording."), shown);

  if (*line != '\0' && !run_command (session, line))
    session->tell (LS_NEWS_NOTICE, text);
}

static gpointer
control_new (LsSession *session)
{
  Watcher self = { session };

  if (session->options->control_fd < 0)
    return NULL;
  self.line = g_string_new (NULL);
  return g_memdup2 (&self, sizeof self);
}

/* One read for each poll, so that a flood of commands cannot starve the other watchers. */
static void
control_poll (gpointer data, gint64 now_ns)
{
  Watcher *self = data;
  struct pollfd input = { self->session->options->control_fd, POLLIN };
  char bytes[MAX_LINE_BYTES];
  gssize count = poll (&input, 1, 0) > 0 ? read (input.fd, bytes, sizeof bytes) : 0;

  for (gssize i = 0; i < count; i++)
    if (bytes[i] == '\n')
      {
        take_line (self->session, self->line->str);
        g_string_truncate (self->line, 0);
      }
    else if (self->line->len < MAX_LINE_BYTES)
      g_string_append_c (self->line, bytes[i]);
}

static void
control_free (gpointer data)
{
  g_string_free (((Watcher *) data)->line, TRUE);
  g_free (data);
}

const LsWatcher ls_watcher_control = { 20 * LS_MILLISECOND_NS, control_new, NULL, control_poll,
                                       control_free };
