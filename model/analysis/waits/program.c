#include "model/analysis/waits/program.h"

#include "model/analysis/knowledge/thread-kinds.h"
#include "model/store/recorded.h"
#include "model/store/surroundings.h"

#define JOBS_PER_PROBE 64
#define PROBES_PER_ROW 8
#define MIN_LEAD 2

typedef struct
{
  const LsCapture *capture;
  double *scores; /* by group */
  double weight;
} Tally;

gboolean
ls_thread_is_main (const LsLane *thread)
{
  return (thread->group->kind == LS_GROUP_PROCESS && thread->id != NULL
          && g_strcmp0 (thread->id, thread->group->id) == 0)
         || (thread->name != NULL && g_ascii_strcasecmp (thread->name, "main") == 0);
}

/* Not so a lane that only holds a profiler's bookkeeping or a few instants. */
static gboolean
is_candidate (const LsCapture *capture, const LsLane *lane)
{
  gboolean has_life = FALSE;

  if (lane->kind != LS_LANE_THREAD)
    return FALSE;
  for (guint i = 0; i < lane->rows->len && !has_life; i++)
    {
      LsRowRole role = ls_lane_get_row (lane, i)->role;

      has_life = ls_row_role_is_work (role) || role == LS_ROW_STATES || role == LS_ROW_SAMPLES;
    }
  return (has_life || ls_capture_get_api_lane (capture, lane) != NULL)
         && !ls_thread_is_of_system (lane);
}

/* Threads of no known process are taken for one program only if they have one name. */
static const LsGroup *
find_only_process (const LsScope *scope)
{
  const LsCapture *capture = scope->capture;
  const LsLane *first = NULL;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (!is_candidate (capture, lane) || !ls_scope_has_lane (scope, lane))
        continue;
      first = first ? first : lane;
      if (lane->group != first->group
          || (lane->group->kind != LS_GROUP_PROCESS && g_strcmp0 (lane->name, first->name) != 0))
        return NULL;
    }
  return first ? first->group : NULL;
}

static void
count_submission (const LsLink *link, gpointer data)
{
  Tally *tally = data;

  if (link->kind == LS_LINK_SUBMISSION && ls_capture_has_event (tally->capture, link->other))
    tally->scores[ls_capture_get_row (tally->capture, ls_event_id_get_row (link->other))
                      ->lane->group->index] += tally->weight;
}

static void
score_jobs (Tally *tally, const LsRow *row)
{
  guint64 step = MAX (row->n_events / PROBES_PER_ROW, JOBS_PER_PROBE);

  tally->weight = (double) step / JOBS_PER_PROBE;
  for (guint64 first = 0; first < row->n_events; first += step)
    ls_capture_foreach_link (
        tally->capture, LS_LINKS_INCOMING, ls_event_id (row, (guint32) first),
        ls_event_id (row, (guint32) MIN (first + JOBS_PER_PROBE, row->n_events) - 1),
        count_submission, tally);
}

/* The process, other than a compositor, that has by far the highest of @scores. */
static const LsGroup *
find_highest (const LsCapture *capture, const double *scores)
{
  const LsGroup *leader = NULL;
  double best = 0;
  double second = 0;

  for (guint i = 0; i < capture->groups->len; i++)
    {
      const LsGroup *group = g_ptr_array_index (capture->groups, i);

      if (group->kind != LS_GROUP_PROCESS || ls_group_is_compositor (group))
        continue;
      second = MAX (second, MIN (best, scores[i]));
      leader = scores[i] > best ? group : leader;
      best = MAX (best, scores[i]);
    }
  return best >= MIN_LEAD * second ? leader : NULL;
}

/* The process with by far the most frames or jobs. */
static const LsGroup *
find_leader (const LsCapture *capture, LsRowRole role)
{
  g_autofree double *scores = g_new0 (double, capture->groups->len + 1);

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      if (row->role == role && role == LS_ROW_FRAMES)
        scores[row->lane->group->index] += row->n_events;
      else if (row->role == role && row->depth == 0)
        score_jobs (&(Tally){ capture, scores }, row);
    }
  return find_highest (capture, scores);
}

static gboolean
is_launcher (const LsGroup *group)
{
  static const char *const names[] = {
    "sh", "bash", "dash", "zsh", "env", "time", "timeout", NULL
  };

  return group->name != NULL
         && (g_strv_contains (names, group->name) || g_str_has_suffix (group->name, ".sh"));
}

/* The recorder follows one program, along with the script that starts it and what that script
 * runs for a moment. */
static const LsGroup *
find_wrapped_process (const LsCapture *capture)
{
  g_autofree double *scores = g_new0 (double, capture->groups->len + 1);

  for (guint32 id = 0; ls_capture_is_only_recording (capture) && id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);
      double *score = &scores[row->lane->group->index];

      if (row->role == LS_ROW_STATES && !is_launcher (row->lane->group))
        *score = MAX (*score, (double) ls_range_length (ls_row_get_root (row)->extent));
    }
  return find_highest (capture, scores);
}

/* Of threads without a process, the oldest has the lowest id. */
static gboolean
is_likelier_main (const LsLane *lane, const LsLane *other)
{
  if (lane->group->kind == LS_GROUP_PROCESS || lane->id == NULL || other->id == NULL)
    return lane->busy_ns > other->busy_ns;
  return g_ascii_strtoull (lane->id, NULL, 10) < g_ascii_strtoull (other->id, NULL, 10);
}

static void
find_main_thread (LsProgram *self, const LsCapture *capture)
{
  guint n_threads = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (lane->group != self->group || !is_candidate (capture, lane))
        continue;
      if (ls_thread_is_main (lane))
        {
          self->main_thread = lane;
          return;
        }
      if (n_threads++ == 0 || is_likelier_main (lane, self->main_thread))
        self->main_thread = lane;
    }
  self->is_main_guessed = n_threads > 1 && self->group->kind == LS_GROUP_PROCESS;
}

/* An excerpt is about the same program as the whole, unless that was left out. */
static gboolean
recall (const LsCapture *capture, LsProgram *self)
{
  const LsWholeFacts *facts = ls_capture_get_whole_facts (capture);

  if (facts == NULL || facts->program_clue < 0 || facts->program_group > capture->groups->len)
    return FALSE;
  if (facts->program_clue >= LS_PROGRAM_NONE || facts->program_group <= 0)
    *self = (LsProgram){ LS_PROGRAM_NONE };
  else
    *self = (LsProgram){ (LsProgramClue) facts->program_clue,
                         g_ptr_array_index (capture->groups, facts->program_group - 1),
                         ls_capture_get_named_lane (capture, facts->main_thread),
                         facts->is_main_guessed != 0 };
  return TRUE;
}

LsProgram
ls_program_choose (const LsCapture *capture)
{
  LsScope everything = ls_scope_of_range (capture, LS_RANGE_ALL);
  LsProgram self = { LS_PROGRAM_ONLY_PROCESS, find_only_process (&everything) };

  if (recall (capture, &self))
    return self;
  if (self.group == NULL)
    self = (LsProgram){ LS_PROGRAM_HAS_FRAMES, find_leader (capture, LS_ROW_FRAMES) };
  if (self.group == NULL)
    self = (LsProgram){ LS_PROGRAM_HAS_GPU_WORK, find_leader (capture, LS_ROW_JOBS) };
  if (self.group == NULL)
    self = (LsProgram){ LS_PROGRAM_ONLY_PROCESS, find_wrapped_process (capture) };
  if (self.group == NULL)
    return (LsProgram){ LS_PROGRAM_NONE };
  find_main_thread (&self, capture);
  return self;
}

/* A name may match a program's helper processes too. */
static const LsGroup *
find_selected_process (const LsScope *scope)
{
  const LsCapture *capture = scope->capture;
  g_autofree double *scores = g_new0 (double, capture->groups->len + 1);
  const LsGroup *only = find_only_process (scope);
  gboolean lacks_any = FALSE;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (is_candidate (capture, lane) && ls_scope_has_lane (scope, lane))
        scores[lane->group->index] += (double) lane->busy_ns;
      else
        lacks_any |= is_candidate (capture, lane);
    }
  return only != NULL || !lacks_any ? only : find_highest (capture, scores);
}

LsProgram
ls_program_choose_in (const LsScope *scope)
{
  LsProgram likeliest = ls_program_choose (scope->capture);
  LsProgram self = { LS_PROGRAM_IS_SELECTED, scope->lanes ? find_selected_process (scope) : NULL };

  if (self.group == NULL || self.group == likeliest.group || self.group->kind != LS_GROUP_PROCESS)
    return likeliest;
  find_main_thread (&self, scope->capture);
  return self;
}

gboolean
ls_program_has_thread (const LsProgram *self, const LsLane *thread)
{
  return thread->group == self->group && !ls_thread_is_of_system (thread);
}

const char *
ls_program_get_name (const LsProgram *self)
{
  if (self->group != NULL && self->group->kind == LS_GROUP_PROCESS && self->group->name != NULL)
    return self->group->name;
  return self->main_thread ? self->main_thread->name : NULL;
}
