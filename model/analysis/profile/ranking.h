/* Hotspots, bottom-up: the functions or groups of a profile, the functions of a group, or the
 * callers of a function. Each level takes a walk of its own, so memory follows the number of names
 * and not that of distinct stacks. */
#pragma once

#include "model/analysis/hotspots.h"
#include "model/analysis/profile/calls.h"

#define LS_MAX_RANKED_EVENTS 16
#define LS_MAX_NAMED_CALLERS 2

/* A caller's figures are those of the function that it calls. Durations are clipped to the range.
 */
typedef struct
{
  LsHotspot hotspot;
  guint32 key;
  gboolean has_children;

  /* These are measured if the ranking has statistics and the count is not 0. */
  gint64 mean_ns;
  gint64 median_ns;
  gint64 p95_ns;
  gint64 longest_ns;
  const char *called_from; /* its main callers, as wordings; may be NULL */
} LsRankedRow;

typedef struct
{
  LsProfile *profile;
  LsCallPath *path; /* that the rows are children of */
  GArray *rows;     /* LsRankedRow, largest self first */
  gboolean has_statistics;
  double whole; /* the self time or weight of the whole profile */

  /* With several sampled events, each row's self weight of each. Rows that have only samples of the
   * other events come last. */
  GArray *events;        /* LsSampledEvent; NULL for slices */
  gint64 *event_weights; /* events->len for each row */
  guint n_sampled_rows;

  GStringChunk *texts;
} LsRanking;

/* All three return NULL if cancelled. @events is from ls_sampled_events_list(), and may be NULL. */
LsRanking *ls_ranking_new (LsProfile *profile, GArray *events, GCancellable *cancellable);
LsRanking *ls_ranking_new_children (const LsRanking *parent, guint index,
                                    GCancellable *cancellable);
/* Self, total and count alone, from the stored totals. */
LsRanking *ls_ranking_new_quick (LsProfile *profile, GCancellable *cancellable);
gboolean ls_ranking_can_be_quick (const LsProfile *profile);
void ls_ranking_free (LsRanking *self);

gboolean ls_ranking_has_groups (const LsRanking *self);
/* The calls that a row stands for. */
LsCallPath *ls_ranking_dup_path (const LsRanking *self, guint index);

static inline const LsRankedRow *
ls_ranking_get_row (const LsRanking *self, guint index)
{
  return &g_array_index (self->rows, LsRankedRow, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsRanking, ls_ranking_free)
