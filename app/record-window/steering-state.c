#include "app/record-window/steering-state.h"

#include <glib/gi18n.h>

#include "app/record/timetable.h"
#include "model/base/experiments.h"
#include "model/base/renderdoc.h"

/* Some frames soon after the start, and one that never comes, so that the button works later too.
 */
#define DETAIL_OPTION "--detail-frames=100-102,2147483647"

static void
take_answer (LsSteeringState *self, const char *text)
{
  g_auto (GStrv) ids = g_strsplit (text, " ", 2);
  LsExperiment experiment;
  LsObstacle obstacle;

  if (!ls_experiment_parse (ids[0], &experiment) || !ls_obstacle_parse (ids[1], &obstacle)
      || experiment != self->experiment)
    return;
  self->is_answered = TRUE;
  self->obstacle = obstacle;
}

static void
take_detail (LsSteeringState *self, const char *text)
{
  self->detail_needs_restart |= g_str_equal (text, LS_DETAIL_NEEDS_RESTART);
  if (self->errand == LS_ERRAND_DETAIL)
    self->errand = self->detail_needs_restart ? LS_ERRAND_DETAIL_NEEDS_RESTART : LS_ERRAND_NONE;
}

void
ls_steering_state_take_news (LsSteeringState *self, LsNews news, const char *text)
{
  if (news == LS_NEWS_EXPERIMENT)
    take_answer (self, text);
  else if (news == LS_NEWS_DIAGNOSIS)
    self->diagnosis_step = (guint) g_ascii_strtoull (text, NULL, 10);
  else if (news == LS_NEWS_DETAIL)
    take_detail (self, text);
  /* A notice says why there is no capture. */
  else if (self->errand == LS_ERRAND_RENDERDOC
           && (news == LS_NEWS_RENDERDOC || news == LS_NEWS_NOTICE))
    self->errand = LS_ERRAND_NONE;
}

const char *
ls_steering_state_get_id (const LsSteeringState *self)
{
  return self->diagnosis_step > 0 ? LS_DIAGNOSE_ID : ls_experiment_get_id (self->experiment);
}

static LsSteeringMessage
say (const char *text, const char *restart_option, const char *restart_label)
{
  return (LsSteeringMessage){ g_strdup (text), g_strdup (restart_option),
                              g_strdup (restart_label) };
}

static LsSteeringMessage
word_errand (LsErrand errand)
{
  switch (errand)
    {
    case LS_ERRAND_DETAIL:
      return say (_ ("Measuring each draw of the next frames…"), NULL, NULL);
    case LS_ERRAND_DETAIL_NEEDS_RESTART:
      return say (_ ("The program reuses command buffers that it recorded earlier, so their draws "
                     "cannot be measured now."),
                  DETAIL_OPTION, _ ("Restart with Detail"));
    case LS_ERRAND_RENDERDOC:
      return say (_ ("RenderDoc is capturing the next frame…"), NULL, NULL);
    case LS_ERRAND_RENDERDOC_NEEDS_RESTART:
      return say (_ ("RenderDoc must be in the program from its start. It slows the program down."),
                  "--renderdoc", _ ("Restart with RenderDoc"));
    default:
      return say (ls_renderdoc_explain_absence () != NULL ? ls_renderdoc_explain_absence () : "",
                  NULL, NULL);
    }
}

static LsSteeringMessage
word_obstacle (const LsSteeringState *self)
{
  LsSteeringMessage message = say (ls_obstacle_explain (self->obstacle), NULL, NULL);

  if (!ls_obstacle_yields_to_restart (self->obstacle))
    return message;
  message.restart_option =
      g_strconcat ("--experiment=", ls_experiment_get_id (self->experiment), NULL);
  message.restart_label =
      self->experiment == LS_EXPERIMENT_NONE
          ? g_strdup (_ ("Restart"))
          /* Translators: %s is an experiment, such as "No Draws". */
          : g_strdup_printf (_ ("Restart with %s"), ls_experiment_get_title (self->experiment));
  return message;
}

LsSteeringMessage
ls_steering_state_word (const LsSteeringState *self)
{
  if (self->errand != LS_ERRAND_NONE)
    return word_errand (self->errand);
  if (self->diagnosis_step > 0)
    return (LsSteeringMessage){ g_strdup_printf (
        _ ("Step %1$u of %2$u: %3$s. Keep the scene still; the picture may look wrong meanwhile."),
        self->diagnosis_step, (guint) LS_N_DIAGNOSIS_STEPS,
        ls_experiment_get_title (ls_timetable_get_experiment (self->diagnosis_step - 1))) };
  if (self->obstacle != LS_OBSTACLE_NONE)
    return word_obstacle (self);
  if (self->experiment == LS_EXPERIMENT_NONE)
    return say (_ ("An experiment takes one kind of work away, to show what that work costs."),
                NULL, NULL);
  return say (self->is_answered ? ls_experiment_get_question (self->experiment)
                                : _ ("The experiment starts with the program’s next frame…"),
              NULL, NULL);
}

void
ls_steering_message_clear (LsSteeringMessage *self)
{
  g_free (self->text);
  g_free (self->restart_option);
  g_free (self->restart_label);
}
