/* A row is one depth of one lane: its events are sorted and never overlap. They are stored in
 * blocks, all full but the last, under a tree of nodes. Level 0 has a node for each block, and
 * each level above one for every LS_ROW_FANOUT nodes below, up to a single root. A node carries the
 * summary and the totals of everything under it.
 *
 * A finished row is immutable, so any thread may read it. */
#pragma once

#include "model/store/block.h"

#define LS_ROW_FANOUT 4
#define LS_ROW_MAX_LEVELS 11 /* enough for 2^32 events */

typedef struct _LsCapture LsCapture;
typedef struct _LsLane LsLane;

/* Stored in .lanes files. */
typedef enum
{
  LS_ROW_JOBS,        /* GPU work; the value is the time queued plus one, or 0 */
  LS_ROW_NESTED,      /* a thread's slices or API calls, at one depth */
  LS_ROW_OVERLAPPING, /* the same, for those that do not nest */
  LS_ROW_ANNOTATIONS, /* slices that are shown but are not work */
  LS_ROW_ASYNC,
  LS_ROW_INSTANTS,
  LS_ROW_VALUES,  /* a counter's points, each until the next; the value is a double */
  LS_ROW_QUEUED,  /* one level of what waits for a GPU; the value is the whole wait */
  LS_ROW_STATES,  /* of a thread; the parent label is its waker, the value LsWaitFlags */
  LS_ROW_SAMPLES, /* the value is the weight, and the parent label the sampled event */
  LS_ROW_CORE,    /* a thread's run after each switch; label 0 and no length for idle */
  LS_ROW_FRAMES,  /* the value is the frame time */
  LS_ROW_VSYNCS,
  LS_N_ROW_ROLES,
} LsRowRole;

/* What is known of a blocked state, beside its stack. Stored in .lanes files. */
typedef enum
{
  LS_WAIT_UNINTERRUPTIBLE = 1 << 0,
  LS_WAIT_FOR_IO = 1 << 1,
  LS_WAIT_HAS_NO_START = 1 << 2, /* only its wakeup was recorded */
  LS_WAIT_HAS_REASON = 1 << 3,   /* its stack is only the function that the kernel blames */
} LsWaitFlags;

typedef struct
{
  LsRange extent; /* from the first start to the last end */
  guint64 busy_ns;
  guint32 n_incomplete;
  LsChunk events;  /* level 0 only */
  LsChunk summary; /* absent where the events are few */
  LsChunk totals;  /* absent where the labels hardly repeat, and for what is not work */
} LsNode;

typedef struct
{
  const LsCapture *capture;
  const LsLane *lane;
  guint32 id; /* index in the capture */
  LsRowRole role;
  guint32 depth; /* of nesting, or among the lane's rows of this role */
  guint32 n_events;
  guint n_levels;
  guint32 level_starts[LS_ROW_MAX_LEVELS + 1]; /* indexes into @nodes */
  LsNode *nodes;
} LsRow;

/* Names one event of a capture: the row's id, then the event's index in the row. */
typedef guint64 LsEventId;

static inline LsEventId
ls_event_id (const LsRow *row, guint32 index)
{
  return (guint64) row->id << 32 | index;
}

static inline guint32
ls_event_id_get_row (LsEventId id)
{
  return (guint32) (id >> 32);
}

static inline guint32
ls_event_id_get_index (LsEventId id)
{
  return (guint32) id;
}

/* Works out the shape of the tree for @n_events, at least one. Returns the number of nodes. */
guint32 ls_row_plan_levels (LsRow *self, guint32 n_events);
void ls_row_free (LsRow *self);

static inline guint32
ls_row_count_nodes (const LsRow *self, guint level)
{
  return self->level_starts[level + 1] - self->level_starts[level];
}

static inline const LsNode *
ls_row_get_node (const LsRow *self, guint level, guint32 index)
{
  return &self->nodes[self->level_starts[level] + index];
}

static inline const LsNode *
ls_row_get_root (const LsRow *self)
{
  return ls_row_get_node (self, self->n_levels - 1, 0);
}

/* Whether the row's slices count in hotspots. */
static inline gboolean
ls_row_role_is_work (LsRowRole role)
{
  return role <= LS_ROW_OVERLAPPING;
}

static inline gboolean
ls_row_role_has_slices (LsRowRole role)
{
  return role <= LS_ROW_ASYNC;
}

/* Whether its events are moments rather than spans. */
static inline gboolean
ls_row_role_has_moments (LsRowRole role)
{
  return role == LS_ROW_INSTANTS || role == LS_ROW_SAMPLES || role == LS_ROW_VSYNCS;
}

guint32 ls_row_count_events_under (const LsRow *self, guint level, guint32 index);

/* The first block that does not lie wholly before @time_ns; may be one past the last. O(log n),
 * and never decompresses. */
guint32 ls_row_find_block (const LsRow *self, gint64 time_ns);

/* @chunk is the events or the summary of @node. The block stays in the cache until it is released.
 * Returns NULL, and tells the capture, if the chunk is damaged. May decompress. */
LsBlock *ls_row_acquire (const LsRow *self, const LsNode *node, const LsChunk *chunk);
LsBlock *ls_row_acquire_block (const LsRow *self, guint32 index);

/* Called for a node that touches the range; returns TRUE to go on to its children. */
typedef gboolean (*LsNodeFunc) (const LsRow *row, guint level, guint32 index, gpointer data);

/* Walks the tree from the root, in time order. */
void ls_row_walk (const LsRow *self, LsRange range, LsNodeFunc visit, gpointer data);

/* Whether every event under the node lies wholly in the range. */
static inline gboolean
ls_node_is_inside (const LsNode *node, LsRange range)
{
  return node->extent.start_ns >= range.start_ns && node->extent.end_ns < range.end_ns;
}
