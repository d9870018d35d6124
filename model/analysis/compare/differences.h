/* What each name takes on either side of a pair, and whether its change is more than noise. Reads
 * each side up to three times: whole, over its frames, and in batches. */
#pragma once

#include <math.h>

#include "model/analysis/compare/pair.h"

/* Normalised. A side that lacks the source is NaN. */
typedef struct
{
  double values[LS_N_SIDES];
  double margin; /* half of the 95% interval of the change; NaN where there is too little to tell */
} LsChange;

typedef struct
{
  const char *name;
  LsChange change;
  double totals[LS_N_SIDES]; /* self time, or weight, over the whole range */
  guint64 counts[LS_N_SIDES];
  double normal_counts[LS_N_SIDES];
  /* The side's own spelling, or what its several spellings start with; NULL where it has none. */
  const char *spellings[LS_N_SIDES];
  gboolean has_many_spellings[LS_N_SIDES];
} LsDifference;

/* Immutable, so any thread may read it. */
typedef struct
{
  LsCompareSource source;
  LsNorm norm;
  gboolean is_time;
  gboolean has_source[LS_N_SIDES];
  GArray *rows; /* LsDifference, the largest normalised change first */
  LsChange sum;
  char *absence; /* from ls_pair_dup_absence() */
  GStringChunk *texts;
} LsDifferences;

/* NULL if cancelled. */
LsDifferences *ls_differences_new (const LsPair *pair, GCancellable *cancellable);
LsDifferences *ls_differences_ref (LsDifferences *self);
void ls_differences_unref (LsDifferences *self);

/* Of the mean frame time, for a pair that is per frame. */
LsChange ls_pair_compare_frame_times (const LsPair *pair);

/* A filter expression for the row's events on @side; NULL if it has none. */
char *ls_difference_dup_term (const LsDifference *self, LsSide side);

static inline double
ls_change_get_delta (const LsChange *self)
{
  return self->values[LS_SIDE_B] - self->values[LS_SIDE_A];
}

/* Relative to A; NaN where that is nothing. */
static inline double
ls_change_get_percent (const LsChange *self)
{
  return self->values[LS_SIDE_A] > 0 ? 100 * ls_change_get_delta (self) / self->values[LS_SIDE_A]
                                     : NAN;
}

/* The least bit guards against rounding, where there is no noise at all. */
static inline gboolean
ls_change_is_clear (const LsChange *self)
{
  return fabs (ls_change_get_delta (self)) > self->margin + 1e-9 * self->values[LS_SIDE_A];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsDifferences, ls_differences_unref)
