#include "model/analysis/compare/lane-matching.h"

#include <string.h>

#include "model/analysis/compare/lane-traits.h"

/* Contents are compared each with each, so only among this many. */
#define MAX_COMPARED 64
#define ALIKE 0.6
#define AKIN 0.25

#define KIND(kind) (1u << (kind))
#define ALL_KINDS G_MAXUINT
#define BUSY_LANES (KIND (LS_LANE_THREAD) | KIND (LS_LANE_GPU) | KIND (LS_LANE_ASYNC))

struct _LsLaneMatching
{
  LsCaptureTraits sides[LS_N_SIDES];
};

typedef enum
{
  SAME_NAME = 1 << 0,
  SAME_FAMILY = 1 << 1,
  SAME_ROLE = 1 << 2,
  ANY_KIND = 1 << 3,
  IS_NAMED = 1 << 4,
  IS_MAIN = 1 << 5,
  FEEDS_GPU = 1 << 6,
  IS_ALONE = 1 << 7, /* no other single one of its side is the same */
  BY_LOAD = 1 << 8,  /* rather than in order */
} Clues;

/* Pairs what is still single and agrees in all its clues. */
typedef struct
{
  guint kinds;
  Clues clues;
  double likeness; /* the least, of their contents */
} Round;

static const Round group_rounds[] = {
  { ALL_KINDS, IS_MAIN | ANY_KIND },
  { ALL_KINDS, SAME_NAME | SAME_ROLE | IS_NAMED | IS_ALONE },
  { KIND (LS_GROUP_PROCESS), SAME_NAME | SAME_ROLE, ALIKE },
  { ALL_KINDS, SAME_NAME | SAME_ROLE },
  { KIND (LS_GROUP_GPU), SAME_ROLE },
  { ALL_KINDS, SAME_NAME | BY_LOAD },
  { ALL_KINDS, SAME_FAMILY },
  { KIND (LS_GROUP_PROCESS), SAME_ROLE | FEEDS_GPU },
  { KIND (LS_GROUP_PROCESS), BY_LOAD, ALIKE },
  { ~KIND (LS_GROUP_PROCESS), BY_LOAD },
};

static const Round lane_rounds[] = {
  { ALL_KINDS, SAME_NAME | IS_NAMED | IS_ALONE },
  { BUSY_LANES, IS_MAIN | BY_LOAD },
  { BUSY_LANES, SAME_NAME | SAME_ROLE | BY_LOAD, ALIKE },
  { BUSY_LANES, SAME_NAME | BY_LOAD, ALIKE },
  { BUSY_LANES, SAME_NAME | SAME_ROLE | BY_LOAD, AKIN },
  { BUSY_LANES, SAME_NAME | SAME_ROLE | IS_NAMED | BY_LOAD },
  { ALL_KINDS, SAME_NAME | IS_NAMED },
  { BUSY_LANES, SAME_FAMILY | SAME_ROLE | IS_NAMED },
  { ALL_KINDS, SAME_FAMILY | IS_NAMED },
  { BUSY_LANES, BY_LOAD, ALIKE },
  { KIND (LS_LANE_THREAD), FEEDS_GPU | BY_LOAD },
  { KIND (LS_LANE_GPU), SAME_ROLE | BY_LOAD },
  { BUSY_LANES, SAME_NAME | SAME_ROLE | BY_LOAD },
  { BUSY_LANES, SAME_NAME | BY_LOAD },
  { KIND (LS_LANE_GPU) | KIND (LS_LANE_FRAMES), BY_LOAD },
  { ALL_KINDS, SAME_NAME },
};

/* Formats differ in the group that they give a counter to. */
static const Round stray_round = { KIND (LS_LANE_COUNTER), SAME_NAME | IS_NAMED | IS_ALONE };

/* Some groups or lanes of one side. */
typedef struct
{
  LsTraits **traits;
  guint count;
} Run;

#define RETURN_IF_DIFFERENT(a, b)                                                                  \
  if ((a) != (b))                                                                                  \
  return (a) < (b) ? -1 : 1

static int
compare_clues (const LsTraits *one, const LsTraits *other, Clues clues)
{
  if (!(clues & ANY_KIND))
    RETURN_IF_DIFFERENT (one->kind, other->kind);
  if (clues & SAME_ROLE)
    {
      RETURN_IF_DIFFERENT (one->is_minor, other->is_minor);
      RETURN_IF_DIFFERENT (one->fed_gpu, other->fed_gpu);
    }
  if (clues & SAME_NAME)
    return strcmp (one->name, other->name);
  return clues & SAME_FAMILY ? strcmp (one->family, other->family) : 0;
}

static int
compare_places (gconstpointer first, gconstpointer second, gpointer data)
{
  const LsTraits *one = *(LsTraits *const *) first;
  const LsTraits *other = *(LsTraits *const *) second;
  Clues clues = *(const Clues *) data;
  int order = compare_clues (one, other, clues);

  if (order != 0)
    return order;
  if (clues & BY_LOAD)
    RETURN_IF_DIFFERENT (other->load, one->load);
  if (clues & SAME_FAMILY)
    {
      /* Within a family, this orders by number. */
      RETURN_IF_DIFFERENT (strlen (one->name), strlen (other->name));
      RETURN_IF_DIFFERENT (strcmp (one->name, other->name), 0);
    }
  RETURN_IF_DIFFERENT (one->position, other->position);
  return 0;
}

static GPtrArray *
dup_entrants (const GPtrArray *all, const Round *round)
{
  GPtrArray *entrants = g_ptr_array_new ();
  Clues clues = round->clues;

  for (guint i = 0; i < all->len; i++)
    {
      LsTraits *traits = g_ptr_array_index (all, i);

      if (traits->match == NULL && round->kinds & KIND (traits->kind)
          && (!(clues & IS_NAMED) || traits->name[0] != '\0')
          && (!traits->needs_name || clues & (SAME_NAME | SAME_FAMILY | IS_MAIN))
          && (!(clues & IS_MAIN) || traits->is_main)
          && (!(clues & FEEDS_GPU) || traits->fed_gpu > 0))
        g_ptr_array_add (entrants, traits);
    }
  g_ptr_array_sort_with_data (entrants, compare_places, &clues);
  return entrants;
}

/* Those from @start on that agree in @clues. */
static Run
find_run (const GPtrArray *entrants, guint start, Clues clues)
{
  Run run = { (LsTraits **) entrants->pdata + start, 1 };

  while (start + run.count < entrants->len
         && compare_clues (run.traits[0], run.traits[run.count], clues) == 0)
    run.count++;
  return run;
}

static void
join (LsTraits *a, LsTraits *b)
{
  a->match = b;
  b->match = a;
}

/* The first that is like enough wins, so that chance does not shuffle workers that do the same. */
static void
join_alike (LsLaneMatching *self, Run a, Run b, double likeness)
{
  for (guint i = 0; i < MIN (a.count, MAX_COMPARED); i++)
    for (guint j = 0; j < MIN (b.count, MAX_COMPARED) && a.traits[i]->match == NULL; j++)
      if (b.traits[j]->match == NULL
          && ls_sketch_measure_likeness (
                 ls_capture_traits_get_sketch (&self->sides[LS_SIDE_A], a.traits[i]),
                 ls_capture_traits_get_sketch (&self->sides[LS_SIDE_B], b.traits[j]))
                 >= likeness)
        join (a.traits[i], b.traits[j]);
}

static void
join_runs (LsLaneMatching *self, Run a, Run b, const Round *round)
{
  if (round->likeness > 0)
    join_alike (self, a, b, round->likeness);
  else if (!(round->clues & IS_ALONE) || (a.count == 1 && b.count == 1))
    for (guint i = 0; i < MIN (a.count, b.count); i++)
      join (a.traits[i], b.traits[i]);
}

static void
play_round (LsLaneMatching *self, const GPtrArray *all_a, const GPtrArray *all_b,
            const Round *round)
{
  g_autoptr (GPtrArray) a = dup_entrants (all_a, round);
  g_autoptr (GPtrArray) b = dup_entrants (all_b, round);

  for (guint i = 0, j = 0; i < a->len && j < b->len;)
    {
      int order = compare_clues (g_ptr_array_index (a, i), g_ptr_array_index (b, j), round->clues);
      Run run_a = order <= 0 ? find_run (a, i, round->clues) : (Run){ 0 };
      Run run_b = order >= 0 ? find_run (b, j, round->clues) : (Run){ 0 };

      if (order == 0)
        join_runs (self, run_a, run_b, round);
      i += run_a.count;
      j += run_b.count;
    }
}

static GPtrArray *
dup_groups (const LsCaptureTraits *side)
{
  GPtrArray *groups = g_ptr_array_new ();

  for (guint i = 0; i < side->capture->groups->len; i++)
    if (side->groups[i].group != NULL)
      g_ptr_array_add (groups, &side->groups[i]);
  return groups;
}

/* But for API lanes, which go with their threads. */
static GPtrArray *
dup_lanes (const LsCaptureTraits *side, const LsTraits *group)
{
  GPtrArray *lanes = g_ptr_array_new ();

  for (guint i = group->position; side->lanes[i].group == group->group; i++)
    if (side->lanes[i].kind != LS_LANE_API)
      g_ptr_array_add (lanes, &side->lanes[i]);
  return lanes;
}

/* A counter of some other process says nothing about the program or the machine. */
static GPtrArray *
dup_strays (const LsCaptureTraits *side)
{
  GPtrArray *lanes = g_ptr_array_new ();

  for (guint i = 0; i < side->capture->lanes->len; i++)
    {
      const LsTraits *group = &side->groups[side->lanes[i].group->index];

      if (group->kind != LS_GROUP_PROCESS || group->is_main)
        g_ptr_array_add (lanes, &side->lanes[i]);
    }
  return lanes;
}

/* Takes over @a and @b. */
static void
play_rounds (LsLaneMatching *self, GPtrArray *a, GPtrArray *b, const Round *rounds, gsize n_rounds)
{
  for (gsize i = 0; i < n_rounds; i++)
    play_round (self, a, b, &rounds[i]);
  g_ptr_array_unref (a);
  g_ptr_array_unref (b);
}

static void
join_api_lanes (const LsCaptureTraits *a, const LsCaptureTraits *b)
{
  for (guint i = 0; i < a->capture->lanes->len; i++)
    {
      const LsTraits *thread = &a->lanes[i];
      const LsLane *calls_a;
      const LsLane *calls_b;

      if (thread->match == NULL || thread->kind == LS_LANE_API)
        continue;
      calls_a = ls_capture_get_api_lane (a->capture, thread->lane);
      calls_b = ls_capture_get_api_lane (b->capture, thread->match->lane);
      if (calls_a != NULL && calls_b != NULL)
        join (&a->lanes[calls_a->index], &b->lanes[calls_b->index]);
    }
}

LsLaneMatching *
ls_lane_matching_new (const LsCapture *a, const LsCapture *b)
{
  LsLaneMatching *self = g_atomic_rc_box_new0 (LsLaneMatching);
  LsCaptureTraits *side_a = &self->sides[LS_SIDE_A];
  LsCaptureTraits *side_b = &self->sides[LS_SIDE_B];

  ls_capture_traits_init (side_a, a);
  ls_capture_traits_init (side_b, b);
  play_rounds (self, dup_groups (side_a), dup_groups (side_b), group_rounds,
               G_N_ELEMENTS (group_rounds));
  /* In the order shown, so that the blocks that may be read are those of the lanes that matter. */
  for (guint i = 0; i < a->lanes->len; i++)
    {
      const LsTraits *group = &side_a->groups[side_a->lanes[i].group->index];

      if (group->position == i && group->match != NULL)
        play_rounds (self, dup_lanes (side_a, group), dup_lanes (side_b, group->match), lane_rounds,
                     G_N_ELEMENTS (lane_rounds));
    }
  play_rounds (self, dup_strays (side_a), dup_strays (side_b), &stray_round, 1);
  join_api_lanes (side_a, side_b);
  return self;
}

LsLaneMatching *
ls_lane_matching_ref (LsLaneMatching *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear (gpointer data)
{
  LsLaneMatching *self = data;

  for (guint side = 0; side < LS_N_SIDES; side++)
    ls_capture_traits_clear (&self->sides[side]);
}

void
ls_lane_matching_unref (LsLaneMatching *self)
{
  g_atomic_rc_box_release_full (self, clear);
}

const LsGroup *
ls_lane_matching_get_group (const LsLaneMatching *self, LsSide side, const LsGroup *group)
{
  const LsTraits *match = self->sides[side].groups[group->index].match;

  return match ? match->group : NULL;
}

const LsLane *
ls_lane_matching_get_lane (const LsLaneMatching *self, LsSide side, const LsLane *lane)
{
  const LsTraits *match = self->sides[side].lanes[lane->index].match;

  return match ? match->lane : NULL;
}
