/* A close look at the calls of one path: how long they take, who calls them, and what they call. */
#pragma once

#include "model/analysis/profile/calls.h"
#include "model/query/details.h"

#define LS_HISTOGRAM_BINS 32

typedef struct
{
  /* Of durations for slices. For samples, the range of time that the bins divide. */
  LsRange extent;
  gboolean is_logarithmic;
  guint64 counts[LS_HISTOGRAM_BINS];
  guint64 sum; /* 0 where there is nothing to show */
} LsHistogram;

typedef struct
{
  guint32 key;
  LsAmount amount;
} LsNeighbourCall;

typedef struct
{
  LsProfile *profile;
  LsCallPath *path;
  LsAmount total;
  LsHistogram histogram;
  gint64 median_ns; /* of the histogram's durations */
  gint64 p95_ns;
  GArray *callers; /* LsNeighbourCall, the largest first */
  GArray *callees;

  /* For samples, the longest run of a thread's samples that are all in the path, and its first. */
  gboolean has_longest;
  LsLocatedEvent longest;
  LsRange longest_span;
} LsInspection;

/* NULL if cancelled. */
LsInspection *ls_inspection_new (LsProfile *profile, const LsCallPath *path,
                                 GCancellable *cancellable);
void ls_inspection_free (LsInspection *self);

/* Where @bin starts; LS_HISTOGRAM_BINS gives the end of the last. */
gint64 ls_histogram_get_edge (const LsHistogram *self, guint bin);
/* From 0 to LS_HISTOGRAM_BINS. */
double ls_histogram_locate (const LsHistogram *self, gint64 value_ns);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsInspection, ls_inspection_free)
