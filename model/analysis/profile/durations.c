#include "model/analysis/profile/durations.h"

void
ls_durations_add (LsDurations *self, gint64 duration_ns)
{
  self->sum_ns += (guint64) duration_ns;
  self->longest_ns = MAX (self->longest_ns, duration_ns);
  if (duration_ns > G_MAXUINT32)
    {
      if (self->long_ns == NULL)
        self->long_ns = g_array_new (FALSE, FALSE, sizeof (gint64));
      g_array_append_val (self->long_ns, duration_ns);
      return;
    }
  if (self->n_short == self->capacity)
    {
      self->capacity += self->capacity / 2 + 4;
      self->short_ns = g_renew (guint32, self->short_ns, self->capacity);
    }
  self->short_ns[self->n_short++] = (guint32) duration_ns;
}

void
ls_durations_clear (LsDurations *self)
{
  g_free (self->short_ns);
  g_clear_pointer (&self->long_ns, g_array_unref);
  *self = (LsDurations){ 0 };
}

/* Narrows the candidates down a byte at a time, so that no order of the input makes it slow. */
static guint32
select_short (guint32 *values, gsize count, gsize rank)
{
  for (int shift = 24; shift >= 0 && count > 1; shift -= 8)
    {
      gsize counts[256] = { 0 };
      guint byte = 0;
      gsize n_kept = 0;

      for (gsize i = 0; i < count; i++)
        counts[values[i] >> shift & 0xff]++;
      while (rank >= counts[byte])
        rank -= counts[byte++];
      for (gsize i = 0; i < count; i++)
        if ((values[i] >> shift & 0xff) == byte)
          {
            guint32 kept = values[i];

            values[i] = values[n_kept];
            values[n_kept++] = kept;
          }
      count = n_kept;
    }
  return values[0];
}

static int
compare_long (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

gint64
ls_durations_find_percentile (LsDurations *self, guint percent)
{
  gsize rank = MAX ((ls_durations_count (self) * percent + 99) / 100, 1) - 1;

  if (rank < self->n_short)
    return select_short (self->short_ns, self->n_short, rank);
  g_array_sort (self->long_ns, compare_long);
  return ls_durations_get (self, rank);
}
