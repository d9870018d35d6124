/* Puts the lanes that matter first: GPU queues, then the threads that feed them, then the rest in
 * the order that the capture asks for. Marks the threads that hardly work as idle. */
#include <string.h>

#include "model/builder/builder-private.h"
#include "model/store/experiment-spans.h"
#include "model/store/renderdoc-frames.h"

/* A thread is idle if the busiest one works this many times as long. */
#define IDLE_RATIO 50

typedef struct
{
  gboolean feeds_gpu;
  gint64 sort_index;
  gboolean has_frames;
  gboolean has_slices;
  double activity;
} GroupFacts;

/* The most that any thread has. */
typedef struct
{
  gint64 busy_ns;
  guint64 n_samples;
} Busiest;

typedef struct
{
  const LsTrack *track;
  const GroupFacts *group;
  gboolean feeds_gpu;
} Entry;

#define RETURN_IF_DIFFERENT(a, b)                                                                  \
  if ((a) != (b))                                                                                  \
  return (a) < (b) ? -1 : 1

static int
compare_groups (const Entry *a, const Entry *b)
{
  RETURN_IF_DIFFERENT (ls_group_kind_get_rank (a->track->group->kind),
                       ls_group_kind_get_rank (b->track->group->kind));
  RETURN_IF_DIFFERENT (b->group->feeds_gpu, a->group->feeds_gpu);
  RETURN_IF_DIFFERENT (a->group->sort_index, b->group->sort_index);
  if (a->track->group->kind == LS_GROUP_PROCESS)
    {
      RETURN_IF_DIFFERENT (b->group->has_frames, a->group->has_frames);
      RETURN_IF_DIFFERENT (b->group->has_slices, a->group->has_slices);
      RETURN_IF_DIFFERENT (b->group->activity, a->group->activity);
    }
  RETURN_IF_DIFFERENT (a->track->group->index, b->track->group->index);
  return 0;
}

/* Shorter ids first, which orders numbers by value and "stream 7" before "stream 13". */
static int
compare_ids (const char *a, const char *b)
{
  RETURN_IF_DIFFERENT (a ? strlen (a) : 0, b ? strlen (b) : 0);
  return g_strcmp0 (a, b);
}

static gboolean
is_main_thread (const LsTrack *track)
{
  return track->kind == LS_LANE_THREAD && g_strcmp0 (track->id, track->group->id) == 0;
}

static int
compare_entries (gconstpointer first, gconstpointer second)
{
  const Entry *a = first;
  const Entry *b = second;

  if (a->track->group != b->track->group)
    return compare_groups (a, b);
  RETURN_IF_DIFFERENT (b->track->kind == LS_LANE_FRAMES, a->track->kind == LS_LANE_FRAMES);
  RETURN_IF_DIFFERENT (ls_lane_has_experiments (b->track->lane),
                       ls_lane_has_experiments (a->track->lane));
  RETURN_IF_DIFFERENT (ls_lane_has_renderdoc_frames (b->track->lane),
                       ls_lane_has_renderdoc_frames (a->track->lane));
  RETURN_IF_DIFFERENT (a->track->kind, b->track->kind);
  RETURN_IF_DIFFERENT (b->feeds_gpu, a->feeds_gpu);
  RETURN_IF_DIFFERENT (a->track->sort_index, b->track->sort_index);
  RETURN_IF_DIFFERENT (a->track->lane->is_idle, b->track->lane->is_idle);
  RETURN_IF_DIFFERENT (is_main_thread (b->track), is_main_thread (a->track));
  /* The sort is stable, so tracks without ids stay in the order they were made. */
  return compare_ids (a->track->id, b->track->id);
}

static Busiest
find_busiest (const LsBuilder *builder)
{
  Busiest busiest = { 0 };

  for (guint i = 0; i < builder->tracks->len; i++)
    {
      const LsTrack *track = ls_builder_get_track (builder, i);

      if (track->kind != LS_LANE_THREAD || track->lane == NULL)
        continue;
      busiest.busy_ns = MAX (busiest.busy_ns, track->lane->busy_ns);
      busiest.n_samples = MAX (busiest.n_samples, track->n_samples);
    }
  return busiest;
}

/* From 0 to 1, by time or by samples; 1 if no thread has either. */
static double
measure_activity (const LsTrack *track, Busiest busiest)
{
  double by_time = (double) track->lane->busy_ns / (double) MAX (busiest.busy_ns, 1);
  double by_samples = (double) track->n_samples / (double) MAX (busiest.n_samples, 1);

  return busiest.busy_ns == 0 && busiest.n_samples == 0 ? 1 : MAX (by_time, by_samples);
}

/* In a trace of a whole system, the programs that mark their work are the ones of interest. */
static gboolean
has_slices (const LsTrack *track)
{
  for (guint i = 0; i < track->lane->rows->len; i++)
    if (ls_lane_get_row (track->lane, i)->role == LS_ROW_NESTED)
      return TRUE;
  return track->api_lane != NULL;
}

static Entry
weigh (const LsTrack *track, GroupFacts *group, const gboolean *feeds_gpu, Busiest busiest)
{
  Entry entry = { track, group, feeds_gpu[track->lane->index] };
  LsLane *lane = track->lane;
  double activity = lane->kind == LS_LANE_THREAD ? measure_activity (track, busiest) : 0;

  if (track->api_lane != NULL)
    entry.feeds_gpu |= feeds_gpu[track->api_lane->index];
  lane->is_idle = lane->kind == LS_LANE_THREAD && !entry.feeds_gpu && activity < 1.0 / IDLE_RATIO;
  if (track->api_lane != NULL)
    track->api_lane->is_idle = lane->is_idle;
  group->feeds_gpu |= entry.feeds_gpu;
  group->has_frames |= lane->kind == LS_LANE_FRAMES;
  group->has_slices |= !lane->is_idle && has_slices (track);
  group->activity = MAX (group->activity, activity);
  return entry;
}

static void
place (GPtrArray *lanes, LsLane *lane, guint32 *next_index)
{
  if (lane == NULL)
    return;
  lane->index = (*next_index)++;
  lanes->pdata[lane->index] = lane;
}

void
ls_builder_arrange_lanes (LsBuilder *self, const gboolean *feeds_gpu)
{
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_autofree GroupFacts *groups = g_new0 (GroupFacts, self->capture->groups->len);
  Busiest busiest = find_busiest (self);
  guint32 next_index = 0;

  for (guint i = 0; i < self->tracks->len; i++)
    {
      const LsTrack *track = ls_builder_get_track (self, i);
      GroupFacts *group = &groups[track->group->index];
      Entry entry;

      if (track->lane == NULL)
        continue;
      group->sort_index = g_array_index (self->group_sort_indexes, gint64, track->group->index);
      entry = weigh (track, group, feeds_gpu, busiest);
      g_array_append_val (entries, entry);
    }
  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++)
    {
      const LsTrack *track = g_array_index (entries, Entry, i).track;

      place (self->capture->lanes, track->lane, &next_index);
      place (self->capture->lanes, track->api_lane, &next_index);
    }
}
