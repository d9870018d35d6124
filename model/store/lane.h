/* Lanes and the groups they are shown in. Their strings come from the capture and may be NULL; the
 * title functions word them for people, so that nothing translated is ever stored. */
#pragma once

#include "model/store/row.h"

/* Stored in .lanes files. */
typedef enum
{
  LS_GROUP_GPU,
  LS_GROUP_PROCESS,
  LS_GROUP_SYSTEM,
  LS_GROUP_CPU,
  LS_N_GROUP_KINDS,
} LsGroupKind;

typedef struct
{
  LsGroupKind kind;
  guint32 index; /* in the capture's groups */
  char *id;      /* the process id or device number */
  char *name;
  char *detail; /* a GPU's model, or a process's labels */
} LsGroup;

/* Stored in .lanes files. */
typedef enum
{
  LS_LANE_THREAD,
  LS_LANE_API, /* follows the lane of its thread, whose name and id it shares */
  LS_LANE_GPU,
  LS_LANE_ASYNC,
  LS_LANE_MARKS, /* instants that belong to no thread */
  LS_LANE_COUNTER,
  LS_LANE_FRAMES,
  LS_LANE_CORE,
  LS_N_LANE_KINDS,
} LsLaneKind;

struct _LsLane
{
  LsLaneKind kind;
  guint32 index; /* in the capture's lanes, which are in the order to show them */
  const LsGroup *group;
  char *id; /* the thread or stream id */
  char *name;
  char *api;       /* "Vulkan", where all of an API lane's calls are of one API */
  GPtrArray *rows; /* LsRow, top to bottom; none for a thread that only makes API calls */
  gint64 busy_ns;  /* the union of its work; a thread's includes its API calls */
  gboolean is_idle;
  double minimum; /* of a counter; NaN if it has no value at all */
  double maximum;
};

void ls_group_free (LsGroup *self);
char *ls_group_dup_title (const LsGroup *self);
/* Groups of a lower rank are shown first. */
int ls_group_kind_get_rank (LsGroupKind kind);

LsLane *ls_lane_new (LsLaneKind kind, const LsGroup *group);
void ls_lane_free (LsLane *self);
/* "Main", or "Vulkan calls" for its API lane. */
char *ls_lane_dup_title (const LsLane *self);
/* "Main · Vulkan calls": a title that stands without the lane above it. */
char *ls_lane_dup_full_title (const LsLane *self);
/* The name of the kind in machine output. */
const char *ls_lane_kind_get_id (LsLaneKind kind);

static inline const LsRow *
ls_lane_get_row (const LsLane *self, guint index)
{
  return g_ptr_array_index (self->rows, index);
}
