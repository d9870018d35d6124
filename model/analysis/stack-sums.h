/* Adds samples up by stack, and stacks by something that their frames share. */
#pragma once

#include "model/query/scope.h"

#define LS_ANY_SAMPLED_EVENT G_MAXUINT32

typedef struct
{
  guint64 count;
  guint64 weight;
} LsStackSum;

static inline void
ls_stack_sum_add (LsStackSum *self, LsStackSum other)
{
  self->count = (guint64) ls_add_durations ((gint64) self->count, other.count);
  self->weight = (guint64) ls_add_durations ((gint64) self->weight, other.weight);
}

/* For each stack, the samples of @event in @scope that ended there, without idle ones. NULL if it
 * was cancelled. */
LsStackSum *ls_stack_sums_scan (const LsScope *scope, guint32 event, GCancellable *cancellable);

/* @keys gives each stack's innermost frame a number below @n_keys. Returns, for each number, the
 * samples that have it on their stack, each once. O(stacks), however deep they are. */
LsStackSum *ls_stack_sums_total_by_key (const LsCapture *capture, const LsStackSum *sums,
                                        const guint32 *keys, guint32 n_keys);
