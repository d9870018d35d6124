/* What the stages of the builder share. They run in the order in which they are declared. */
#pragma once

#include "model/base/limits.h"
#include "model/builder/builder.h"
#include "model/builder/sorter.h"

/* The flags of a waiting event. */
typedef enum
{
  LS_WAITING_UNCLOSED = 1 << 0,
  LS_WAITING_INSTANT = 1 << 1,
  LS_WAITING_END = 1 << 2,
  LS_WAITING_VSYNC = 1 << 3,
  /* A sound job has no use for its offset, which holds its time in the queue instead. */
  LS_WAITING_QUEUED_JOB = 1 << 4,
} LsWaitingFlags;

struct _LsTrack
{
  guint32 index;
  LsLaneKind kind;
  const LsGroup *group;
  char *id;
  char *name;
  gint64 sort_index;
  LsTrack *gpu_twin;

  /* key: start; subkey: see ls_subkey_of_duration(); value: correlation, or a counter's value;
   * extra: the arguments of the end. */
  LsSorter *events;
  /* Begins and ends, if any. key: 0; subkey: time; value: correlation; extra: the track. */
  LsSorter *edges;
  gint64 latest_edge_ns;
  /* These three may be NULL too. */
  LsSorter *waiting; /* key: start; subkey: end */
  LsSorter *states;  /* see thread-states.c */
  LsSorter *samples; /* key: time; value: weight; label: event; extra: stack; flags: as stored */
  guint64 n_samples;
  gboolean has_states;   /* as opposed to mere descriptions of waits */
  gboolean has_switches; /* a core's */
  gboolean has_begun;    /* its scheduler data, at @begin_ns */
  gint64 begin_ns;
  guint32 label; /* that names a thread, where there is scheduling */

  LsLane *lane; /* NULL until it is written, and if it is empty */
  LsLane *api_lane;
};

/* A record on its way to the worker. */
typedef struct
{
  LsSorter *sorter;
  LsRecord record;
} LsDelivery;

struct _LsBuilder
{
  LsCapture *capture;
  GCancellable *cancellable;
  _Atomic LsLimit passed_limit;
  guint64 name_bytes;
  LsWorker *worker; /* has the pool and the chunk writer to itself until the input ends */
  LsDelivery *batch;
  guint batch_size;
  gboolean sorts_in_place;
  LsSortPool *pool;
  LsChunkWriter *chunks;
  LsArgsWriter *args;
  GPtrArray *tracks;
  GArray *group_sort_indexes; /* gint64 */
  GPtrArray *label_apis;      /* by label: the static name of its API, or NULL */

  GString *label_key; /* scratch space */
  LsInterner *label_keys;
  GArray *interned_labels; /* guint32, by key */
  LsInterner *stack_keys;
  LsInterner *line_keys;
  gboolean has_dropped_lines;
  GHashTable *program_modules; /* a set of strings, by index */
  gboolean has_scheduling;
  gint64 whole_from_ns;  /* before this, a core that lost events may have had more */
  guint32 sampled_event; /* of the last sample */
  gboolean samples_switches;
  guint32 state_labels[LS_THREAD_GONE];

  LsSorter *async_edges; /* as a track's edges, but keyed by the pair's key */
  LsSorter
      *flow_points; /* key: track; subkey: time; value: flow key; rank: role; flags: joins next */
  LsSorter *link_ends; /* key: link key; subkey: time; value: event id; rank: role */

  gint64 first_ns;
  gint64 last_ns;
  guint64 n_events;
};

/* The role of a link end that is no flow point. */
#define LS_LINK_END_CORRELATED (LS_FLOW_FINISH + 1)

/* Of slices with one start, the longest comes first, as it is the parent. One without length comes
 * before them all, so that it takes no row of its own. */
static inline gint64
ls_subkey_of_duration (gint64 duration_ns)
{
  return duration_ns == 0 ? G_MININT64 : -duration_ns;
}

static inline gint64
ls_duration_of_subkey (gint64 subkey)
{
  return subkey == G_MININT64 ? 0 : -subkey;
}

static inline LsTrack *
ls_builder_get_track (const LsBuilder *self, guint32 index)
{
  return g_ptr_array_index (self->tracks, index);
}

/* Long loops ask this at each step; it looks only now and then. */
static inline gboolean
ls_builder_should_stop (const LsBuilder *self, guint64 step)
{
  return step % 65536 == 0
         && (g_cancellable_is_cancelled (self->cancellable)
             || self->capture->rows->len > ls_limit_get (LS_LIMIT_ROWS));
}

/* FALSE if @amount is past @limit, which ls_builder_check() reports from then on. An importer may
 * be deep in one huge record, so the caller hands it something that exists instead of growing. */
gboolean ls_builder_allows (LsBuilder *self, LsLimit limit, guint64 amount);

/* The index of valid @text among the capture's strings. */
guint32 ls_builder_intern_string (LsBuilder *self, const char *text);

/* Takes in one event, which lasts from the key of @record to @end_ns. */
void ls_builder_send (LsBuilder *self, LsSorter *sorter, const LsRecord *record, gint64 end_ns);

/* The same for an event without length, which the caller fills in before it sends another. */
LsRecord *ls_builder_send_blank (LsBuilder *self, LsSorter *sorter, gint64 time_ns);

/* Counts a problem with the event in @record. */
void ls_builder_complain (LsBuilder *self, LsProblemKind kind, const LsRecord *record);

void ls_builder_pair_edges (LsBuilder *self, LsSorter *edges, gboolean match_names);
/* Does nothing the second time. */
void ls_builder_pair_track (LsBuilder *self, LsTrack *track);
void ls_builder_write_lanes (LsBuilder *self, LsProgress *progress);
/* Sets @feeds_gpu, by lane index, for the lanes that submit GPU jobs. */
void ls_builder_write_links (LsBuilder *self, gboolean *feeds_gpu);
void ls_builder_arrange_lanes (LsBuilder *self, const gboolean *feeds_gpu);
