#include "app/cli/record-news.h"

#include <glib/gi18n.h>
#include <unistd.h>

#include "app/record/live-reading.h"
#include "app/record/timetable.h"
#include "model/analysis/experiments/trial-words.h"
#include "model/base/experiments.h"
#include "model/base/messages.h"
#include "model/base/output-file.h"
#include "model/import/load.h"

#define READINGS_PER_LINE 4

static struct
{
  const LsRecordOptions *options;
  int status_fd;
  guint n_readings;
} listener;

static void
tell_program (LsNews news, const char *text)
{
  static const char *const ids[LS_N_NEWS] = { LS_NEWS_IDS };
  g_autofree char *escaped = g_strescape (text, NULL);
  g_autofree char *line = g_strdup_printf ("%s %s\n", ids[news], escaped);

  ls_write_all (listener.status_fd, line, strlen (line));
}

static char *
word_obstacle (const char *text)
{
  g_auto (GStrv) ids = g_strsplit (text, " ", 2);
  g_autofree char *advice = NULL;
  LsExperiment experiment;
  LsObstacle obstacle;

  if (!ls_experiment_parse (ids[0], &experiment) || !ls_obstacle_parse (ids[1], &obstacle)
      || obstacle == LS_OBSTACLE_NONE)
    return NULL;
  if (ls_obstacle_yields_to_restart (obstacle) && experiment != LS_EXPERIMENT_NONE)
    advice = g_strdup_printf (_ ("Record anew with “--experiment %s”, and compare the captures."),
                              ids[0]);
  return g_strjoin (" ", ls_obstacle_explain (obstacle), advice, NULL);
}

static char *
word_step (const char *text)
{
  guint step = (guint) g_ascii_strtoull (text, NULL, 10);

  if (step == 0)
    return NULL;
  return g_strdup_printf (_ ("Step %1$u of %2$u: %3$s"), step, (guint) LS_N_DIAGNOSIS_STEPS,
                          ls_experiment_get_title (ls_timetable_get_experiment (step - 1)));
}

static char *
word_reading (const char *text)
{
  static const LsLiveFigure figures[] = { LS_LIVE_MEAN_FRAME_NS, LS_LIVE_CPU_PER_MILLE,
                                          LS_LIVE_GPU_PER_MILLE, LS_LIVE_RESIDENT_BYTES };
  g_autoptr (GPtrArray) words = g_ptr_array_new_with_free_func (g_free);
  LsLiveReading reading;

  if (++listener.n_readings % READINGS_PER_LINE != 0 || !ls_live_reading_parse (&reading, text))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    g_ptr_array_add (words, ls_live_reading_dup_words (&reading, figures[i]));
  /* Translators: a verdict, then a frame's time and rate, and three amounts. */
  return g_strdup_printf (_ ("%1$s; %2$s; CPU %3$s; GPU %4$s; memory %5$s"),
                          ls_live_reading_get_verdict_title (&reading), (char *) words->pdata[0],
                          (char *) words->pdata[1], (char *) words->pdata[2],
                          (char *) words->pdata[3]);
}

static char *
word_news (LsNews news, const char *text)
{
  g_autofree char *name =
      news == LS_NEWS_SAVED || news == LS_NEWS_RENDERDOC ? g_filename_display_name (text) : NULL;

  switch (news)
    {
    case LS_NEWS_STARTED:
    case LS_NEWS_EXIT_STATUS:
    case LS_NEWS_DETAIL:
      return NULL;
    case LS_NEWS_EXPERIMENT:
      return word_obstacle (text);
    case LS_NEWS_DIAGNOSIS:
      return word_step (text);
    case LS_NEWS_LIVE:
      return word_reading (text);
    case LS_NEWS_RECORDING:
      if (listener.options->flight_ns > 0)
        return g_strdup_printf (
            _ ("Recording. “kill -USR1 %d” saves the latest part, and Ctrl+C stops."), getpid ());
      return g_strdup (_ ("Recording. Ctrl+C stops."));
    case LS_NEWS_SAVING:
      return g_strdup (_ ("Finding symbols and saving…"));
    case LS_NEWS_SAVED:
      return g_strdup_printf (_ ("Saved %s."), name);
    case LS_NEWS_RENDERDOC:
      return g_strdup_printf (_ ("RenderDoc captured %s."), name);
    default:
      return g_strdup (text);
    }
}

/* A capture that does not open has been explained when it was saved. */
static void
tell_diagnosis (const char *path)
{
  g_autoptr (LsCapture) capture = ls_load_path (path, NULL, NULL);
  g_auto (GStrv) lines = capture != NULL ? ls_experiments_dup_lines (capture) : NULL;

  for (char **line = lines; line != NULL && *line != NULL; line++)
    ls_print_message (NULL, *line);
}

/* On standard error, since standard output is the program's. */
static void
tell_person (LsNews news, const char *text)
{
  g_autofree char *message = word_news (news, text);

  if (message != NULL)
    ls_print_message (NULL, message);
  if (news == LS_NEWS_SAVED && listener.options->diagnoses)
    tell_diagnosis (text);
}

LsNewsFunc
ls_record_news_listen (const LsRecordOptions *options, int status_fd)
{
  listener.options = options;
  listener.status_fd = status_fd;
  return status_fd >= 0 ? tell_program : tell_person;
}
