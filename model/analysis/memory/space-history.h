/* The maps of the processes' address spaces in a scope. Reads the arguments of each map in range.
 */
#pragma once

#include "model/query/scope.h"
#include "model/store/address-maps.h"

typedef struct
{
  LsRange span; /* within the range */
  LsEventId event;
  guint32 args;
  LsAddressUse use;
  guint64 size_bytes;    /* the sum of the kinds */
  guint64 highest_bytes; /* the same, or a peak that came and went since the map before */
} LsAddressMap;

/* Mappings that belong together. */
typedef struct
{
  char *name;
  char *address;
  LsRegionKind kind;
  guint64 size_bytes;
  guint64 resident_bytes;
  guint64 n_mappings;
} LsMappedRegion;

/* Of one process. Immutable, so any thread may read it. */
typedef struct
{
  LsCapture *capture;
  const LsLane *lane;
  char *title;   /* the process's */
  LsRange range; /* the scope's, within the capture */
  GArray *maps;  /* LsAddressMap, in order of time; at least one */

  /* Of those at risk the nearest to its ceiling, or else the largest; the first of equals. */
  const LsAddressMap *fullest;
  GArray *regions; /* LsMappedRegion: the largest in that map */
} LsSpaceHistory;

/* An LsSpaceHistory for each process that has a lane in @scope and a map that matches it: those at
 * risk first, then the largest. NULL if cancelled. */
GPtrArray *ls_space_histories_list (const LsScope *scope, GCancellable *cancellable);

LsSpaceHistory *ls_space_history_ref (LsSpaceHistory *self);
void ls_space_history_unref (LsSpaceHistory *self);

static inline const LsAddressMap *
ls_space_history_get_map (const LsSpaceHistory *self, guint index)
{
  return &g_array_index (self->maps, LsAddressMap, index);
}

/* The index of the first map that does not lie wholly before @time_ns; may be one past the last. */
guint ls_space_history_find_map (const LsSpaceHistory *self, gint64 time_ns);

/* Near its ceiling, or with its free addresses in small pieces. */
gboolean ls_address_map_is_at_risk (const LsAddressMap *self);

gboolean ls_capture_has_address_maps (const LsCapture *capture);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSpaceHistory, ls_space_history_unref)
