/* Whether B is slower than A, in figures and in words. */
#pragma once

#include "model/analysis/compare/differences.h"

typedef enum
{
  LS_OUTCOME_UNKNOWN, /* the sides share nothing to compare */
  LS_OUTCOME_UNCLEAR,
  LS_OUTCOME_SLOWER,
  LS_OUTCOME_FASTER,
} LsOutcome;

typedef struct
{
  LsOutcome outcome;
  /* Of the frame time for a pair that is per frame, and else of the source's sum. Where it has no
   * margin, the outcome rests on the figures alone, and the sentence says so. */
  LsChange change;
  char *sentence;
  char *detail; /* the figures of both sides, the interval and its limit */
} LsPairVerdict;

/* @known are the differences of @pair, or NULL to have them found. NULL if cancelled. */
LsPairVerdict *ls_pair_verdict_new (const LsPair *pair, LsDifferences *known,
                                    GCancellable *cancellable);
void ls_pair_verdict_free (LsPairVerdict *self);

/* Whether the whole interval lies more than @percent above A. */
gboolean ls_pair_verdict_exceeds (const LsPairVerdict *self, double percent);

/* A normalised value, without its sign. */
char *ls_compare_dup_amount (double value, gboolean is_time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPairVerdict, ls_pair_verdict_free)
