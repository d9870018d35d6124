/* Times per label. A slice adds its duration to its own label's self time and takes it from its
 * parent's, so each row's totals stand alone, and their sum over any range is exact: a child lies
 * inside its parent, and clipping both to a range keeps it so. */
#pragma once

#include "model/store/block.h"

#define LS_TOTALS_MAX_ENTRIES (1 << 18)

/* Unsigned, because a partial sum of self time may be negative and must wrap around. */
typedef struct
{
  guint64 label;
  guint64 count;
  guint64 self_ns;
  guint64 total_ns;          /* without recursive slices */
  guint64 outermost_call_ns; /* of those flagged LS_EVENT_OUTERMOST_CALL */
} LsTotal;

/* An accumulator. @entries holds only the labels that were added, in no particular order. */
typedef struct
{
  LsTotal *entries;
  gsize count;
  guint32 *positions; /* by label: index into @entries, plus one */
} LsTotals;

void ls_totals_init (LsTotals *self, guint32 n_labels);
/* O(entries). */
void ls_totals_reset (LsTotals *self);
void ls_totals_clear (LsTotals *self);

static inline LsTotal *
ls_totals_get (LsTotals *self, guint32 label)
{
  if (self->positions[label] == 0)
    {
      self->entries[self->count++] = (LsTotal){ .label = label };
      self->positions[label] = (guint32) self->count;
    }
  return &self->entries[self->positions[label] - 1];
}

static inline void
ls_totals_add_slice (LsTotals *self, guint32 label, guint32 parent_label, guint flags,
                     gint64 duration_ns)
{
  LsTotal *total = ls_totals_get (self, label);

  total->count++;
  total->self_ns += (guint64) duration_ns;
  if (!(flags & LS_EVENT_RECURSIVE))
    total->total_ns += (guint64) duration_ns;
  if (flags & LS_EVENT_OUTERMOST_CALL)
    total->outermost_call_ns += (guint64) duration_ns;
  if (parent_label != 0)
    ls_totals_get (self, parent_label)->self_ns -= (guint64) duration_ns;
}

void ls_totals_add (LsTotals *self, const LsTotal *total);

LsChunk ls_totals_write (const LsTotals *self, LsChunkWriter *writer);
/* Adds a stored chunk. Returns FALSE, having added nothing, if it is damaged. */
gboolean ls_totals_add_chunk (LsTotals *self, const LsBacking *backing, LsChunk chunk,
                              guint32 n_labels);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsTotals, ls_totals_clear)
