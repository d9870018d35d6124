/* Every duration of something, for exact percentiles. Those below 4.29 s take four bytes. */
#pragma once

#include <glib.h>

/* All zeros is empty. */
typedef struct
{
  guint32 *short_ns;
  gsize n_short;
  gsize capacity;
  GArray *long_ns; /* gint64; NULL until there is one */
  guint64 sum_ns;
  gint64 longest_ns;
} LsDurations;

void ls_durations_add (LsDurations *self, gint64 duration_ns);
void ls_durations_clear (LsDurations *self);

static inline gsize
ls_durations_count (const LsDurations *self)
{
  return self->n_short + (self->long_ns ? self->long_ns->len : 0);
}

static inline gint64
ls_durations_get (const LsDurations *self, gsize index)
{
  return index < self->n_short ? self->short_ns[index]
                               : g_array_index (self->long_ns, gint64, index - self->n_short);
}

/* By nearest rank, in O(n); reorders the durations. There must be at least one, and @percent 0
 * gives the shortest. */
gint64 ls_durations_find_percentile (LsDurations *self, guint percent);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsDurations, ls_durations_clear)
