#include "model/analysis/compare/lane-traits.h"

#include <string.h>

#include "model/analysis/compare/names.h"
#include "model/analysis/waits/program.h"

/* A shorter number in a name equals an id only by chance. */
#define MIN_TELLING_ID_LENGTH 3
/* Linux cuts the name that a thread takes from its process. */
#define CUT_NAME_LENGTH 15
#define MINOR_RATIO 10
#define MAX_PROBED_QUEUES 64
#define JOBS_PER_PROBE 32
#define MAX_SKETCHES 256
#define SKETCHED_ROWS 3
#define SKETCHED_EVENTS 512
#define SKETCHED_BYTES 64
#define WORD_BITS 64

/* Where @id stands in @name, other than as a part of a longer number. */
static const char *
find_id (const char *name, const char *id)
{
  if (id == NULL || !(g_ascii_isdigit (id[0]) || id[0] == '-'))
    return NULL;
  for (const char *at = strstr (name, id); at != NULL; at = strstr (at + 1, id))
    if ((at == name || !g_ascii_isalnum (at[-1])) && !g_ascii_isalnum (at[strlen (id)]))
      return at;
  return NULL;
}

static gboolean
is_mere_number (const char *name, const char *id)
{
  static const char *const words[] = { "thread", "stream", "queue", "process",
                                       "gpu",    "tid",    "pid",   "" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    {
      const char *rest;

      if (g_ascii_strncasecmp (name, words[i], strlen (words[i])) != 0)
        continue;
      rest = name + strlen (words[i]);
      rest += strspn (rest, " #");
      if (rest == find_id (rest, id)
          || (*rest != '\0' && rest[strspn (rest, "-0123456789")] == '\0'))
        return TRUE;
    }
  return FALSE;
}

static char *
dup_without_id (const char *name, const char *id, gsize min_length)
{
  const char *at = id != NULL && strlen (id) >= min_length ? find_id (name, id) : NULL;

  return at ? g_strdup_printf ("%.*sN%s", (int) (at - name), name, at + strlen (id))
            : g_strdup (name);
}

static gboolean
is_named_after (const char *name, const char *process)
{
  return process != NULL
         && (g_str_equal (name, process)
             || (strlen (name) == CUT_NAME_LENGTH && g_str_has_prefix (process, name)));
}

/* "thread 25738 (python)" is named "python". */
static char *
dup_thread_name (const LsLane *lane, const char *process)
{
  const char *open = strchr (lane->name, '(');
  g_autofree char *name = NULL;

  if (!is_mere_number (lane->name, lane->id))
    name = dup_without_id (lane->name, lane->id, MIN_TELLING_ID_LENGTH);
  else if (open != NULL && g_str_has_suffix (open, ")"))
    name = g_strndup (open + 1, strlen (open) - 2);
  return name == NULL || is_named_after (name, process) ? g_strdup ("") : g_steal_pointer (&name);
}

static char *
dup_lane_name (const LsLane *lane, const LsProgram *program)
{
  const LsGroup *group = lane->group;

  if (lane->name == NULL)
    return g_strdup ("");
  if (lane->kind == LS_LANE_THREAD)
    return dup_thread_name (lane, group == program->group && group->kind != LS_GROUP_PROCESS
                                      ? ls_program_get_name (program)
                                      : group->name);
  if (lane->kind == LS_LANE_COUNTER)
    return dup_without_id (lane->name, group->id,
                           group->kind == LS_GROUP_GPU ? 1 : MIN_TELLING_ID_LENGTH);
  return is_mere_number (lane->name, lane->id)
             ? g_strdup ("")
             : dup_without_id (lane->name, lane->id, MIN_TELLING_ID_LENGTH);
}

static char *
dup_group_name (const LsGroup *group)
{
  if (group->name == NULL || is_mere_number (group->name, group->id))
    return g_strdup (group->kind == LS_GROUP_GPU && group->detail != NULL ? group->detail : "");
  return dup_without_id (group->name, group->id, MIN_TELLING_ID_LENGTH);
}

/* Lanes of samples or frames may have no busy time. */
static double
measure_load (const LsLane *lane)
{
  double n_events = 0;

  if (lane->busy_ns > 0 && lane->kind != LS_LANE_FRAMES)
    return (double) lane->busy_ns;
  for (guint i = 0; i < lane->rows->len; i++)
    n_events += ls_lane_get_row (lane, i)->n_events;
  return n_events;
}

/* A frame log has a queue for each swap chain, named as in "game.exe (4120) 0x1f0". */
static void
note_queue_process (LsTraits *traits, const LsProgram *program)
{
  const char *name = traits->lane->name;
  const char *open =
      name && traits->kind == LS_LANE_GPU && traits->name[0] != '\0' ? strstr (name, " (") : NULL;
  const char *pid = open ? open + strlen (" (") : "";
  gsize length = strspn (pid, G_CSET_DIGITS);

  if (length == 0 || pid[length] != ')')
    return;
  g_free (traits->name);
  traits->name = g_strndup (name, (gsize) (open - name));
  traits->needs_name = TRUE;
  traits->is_main = program->group != NULL && find_id (pid, program->group->id) == pid;
}

static void
describe_lane (LsCaptureTraits *self, const LsLane *lane, const LsProgram *program)
{
  LsTraits *traits = &self->lanes[lane->index];
  LsTraits *group = &self->groups[lane->group->index];

  *traits =
      (LsTraits){ lane->group,
                  lane,
                  lane->kind,
                  lane->index,
                  dup_lane_name (lane, program),
                  .is_main = lane->kind == LS_LANE_THREAD
                             && (lane->group == program->group
                                     ? lane == program->main_thread && !program->is_main_guessed
                                     : ls_thread_is_main (lane)),
                  .is_minor = lane->is_idle,
                  .load = measure_load (lane) };
  note_queue_process (traits, program);
  /* "L1 misses" are not "L2 misses". */
  traits->family = lane->kind == LS_LANE_COUNTER ? g_strdup (traits->name)
                                                 : ls_compare_dup_thread_name (traits->name);
  if (group->group == NULL)
    {
      *group = (LsTraits){ lane->group,
                           NULL,
                           lane->group->kind,
                           lane->index,
                           dup_group_name (lane->group),
                           .is_main = lane->group == program->group };
      group->family = ls_compare_dup_thread_name (group->name);
    }
  if (lane->kind == LS_LANE_THREAD || lane->kind == LS_LANE_GPU || lane->kind == LS_LANE_FRAMES)
    group->load += traits->load;
}

static void
find_minor (LsCaptureTraits *self)
{
  double most[LS_N_GROUP_KINDS] = { 0 };

  for (guint i = 0; i < self->capture->groups->len; i++)
    most[self->groups[i].kind] = MAX (most[self->groups[i].kind], self->groups[i].load);
  for (guint i = 0; i < self->capture->groups->len; i++)
    self->groups[i].is_minor = self->groups[i].load * MINOR_RATIO < most[self->groups[i].kind];
  for (guint i = 0; i < self->capture->lanes->len; i++)
    if (self->lanes[i].kind == LS_LANE_GPU)
      self->lanes[i].is_minor =
          self->lanes[i].load * MINOR_RATIO < self->groups[self->lanes[i].group->index].load;
}

typedef struct
{
  LsCaptureTraits *traits;
  guint gpu;
} Probe;

static void
note_submitter (const LsLink *link, gpointer data)
{
  const Probe *probe = data;
  const LsCapture *capture = probe->traits->capture;
  const LsLane *lane;
  LsTraits *fed[2];

  if (link->kind != LS_LINK_SUBMISSION || !ls_capture_has_event (capture, link->other))
    return;
  lane = ls_capture_get_row (capture, ls_event_id_get_row (link->other))->lane;
  fed[0] = &probe->traits->lanes[lane->index - (lane->kind == LS_LANE_API && lane->index > 0)];
  fed[1] = &probe->traits->groups[lane->group->index];
  for (gsize i = 0; i < G_N_ELEMENTS (fed); i++)
    fed[i]->fed_gpu = fed[i]->fed_gpu > 0 ? fed[i]->fed_gpu : probe->gpu;
}

/* Processes of one name that each drive a GPU differ in nothing else. */
static void
find_submitters (LsCaptureTraits *self)
{
  Probe probe = { self };
  const LsGroup *gpu = NULL;
  guint n_probed = 0;

  for (guint i = 0; i < self->capture->lanes->len && n_probed < MAX_PROBED_QUEUES; i++)
    {
      const LsLane *lane = self->lanes[i].lane;

      if (lane->kind != LS_LANE_GPU || self->lanes[i].is_minor
          || self->groups[lane->group->index].is_minor)
        continue;
      probe.gpu += lane->group != gpu;
      gpu = lane->group;
      n_probed++;
      for (guint j = 0; j < lane->rows->len; j++)
        {
          const LsRow *row = ls_lane_get_row (lane, j);
          guint32 first = row->n_events / 2;

          if (row->role == LS_ROW_JOBS && row->depth == 0)
            ls_capture_foreach_link (
                self->capture, LS_LINKS_INCOMING, ls_event_id (row, first),
                ls_event_id (row, MIN (first + JOBS_PER_PROBE, row->n_events - 1)), note_submitter,
                &probe);
        }
    }
}

void
ls_capture_traits_init (LsCaptureTraits *self, const LsCapture *capture)
{
  LsProgram program = ls_program_choose (capture);

  *self = (LsCaptureTraits){ ls_capture_ref ((LsCapture *) capture),
                             g_new0 (LsTraits, capture->groups->len + 1),
                             g_new0 (LsTraits, capture->lanes->len + 1) };
  for (guint i = 0; i < capture->lanes->len; i++)
    describe_lane (self, ls_capture_get_lane (capture, i), &program);
  find_minor (self);
  find_submitters (self);
}

static void
free_traits (LsTraits *traits, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      g_free (traits[i].name);
      g_free (traits[i].family);
      g_free (traits[i].sketch);
    }
  g_free (traits);
}

void
ls_capture_traits_clear (LsCaptureTraits *self)
{
  free_traits (self->groups, self->capture->groups->len);
  free_traits (self->lanes, self->capture->lanes->len);
  ls_capture_unref (self->capture);
}

/* Digits are left out, as they count steps and workers. */
static void
add_name (LsSketch *sketch, const char *name)
{
  char letters[SKETCHED_BYTES + 1] = { 0 };
  guint length = 0;
  guint bit;

  for (; *name != '\0' && length < SKETCHED_BYTES; name++)
    if (!g_ascii_isdigit (*name))
      letters[length++] = *name;
  bit = g_str_hash (letters) % (LS_SKETCH_WORDS * WORD_BITS - 1);
  if (length > 0)
    sketch->words[bit / WORD_BITS] |= G_GUINT64_CONSTANT (1) << bit % WORD_BITS;
}

static void
add_slices (LsSketch *sketch, const LsLane *lane)
{
  guint n_rows = 0;

  for (guint i = 0; i < lane->rows->len && n_rows < SKETCHED_ROWS; i++)
    {
      const LsRow *row = ls_lane_get_row (lane, i);
      g_autoptr (LsBlock) block = NULL;

      if (!ls_row_role_is_work (row->role) && row->role != LS_ROW_ASYNC)
        continue;
      n_rows++;
      block = ls_row_acquire_block (row, 0);
      for (guint j = 0; block != NULL && j < MIN (block->count, SKETCHED_EVENTS); j++)
        add_name (sketch, ls_capture_get_name (row->capture, block->label[j]));
    }
}

const LsSketch *
ls_capture_traits_get_sketch (LsCaptureTraits *self, LsTraits *traits)
{
  const LsLane *calls;

  if (traits->sketch != NULL || (traits->lane != NULL && self->n_sketches >= MAX_SKETCHES))
    return traits->sketch;
  traits->sketch = g_new0 (LsSketch, 1);
  if (traits->lane == NULL)
    {
      for (guint i = traits->position; self->lanes[i].group == traits->group; i++)
        if (self->lanes[i].kind == LS_LANE_THREAD)
          add_name (traits->sketch, self->lanes[i].name);
      return traits->sketch;
    }
  self->n_sketches++;
  calls = ls_capture_get_api_lane (self->capture, traits->lane);
  add_slices (traits->sketch, traits->lane->rows->len == 0 && calls != NULL ? calls : traits->lane);
  return traits->sketch;
}

double
ls_sketch_measure_likeness (const LsSketch *one, const LsSketch *other)
{
  int n_shared = 0;
  int n_all = 0;

  for (guint i = 0; one != NULL && other != NULL && i < LS_SKETCH_WORDS; i++)
    {
      n_shared += __builtin_popcountll (one->words[i] & other->words[i]);
      n_all += __builtin_popcountll (one->words[i] | other->words[i]);
    }
  return (double) n_shared / MAX (n_all, 1);
}
