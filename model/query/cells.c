#include "model/query/cells.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "model/base/varint.h"

typedef struct
{
  LsViewport viewport;
  LsCells *cells;
  gint64 wide_ns;
  LsLevel *levels;
} Gathering;

void
ls_cells_init (LsCells *self, guint width_px)
{
  *self = (LsCells){ width_px, g_new (LsCell, width_px),
                     g_array_new (FALSE, FALSE, sizeof (LsWideSlice)) };
}

void
ls_cells_clear (LsCells *self)
{
  g_clear_pointer (&self->cells, g_free);
  g_clear_pointer (&self->wide, g_array_unref);
}

static inline void
add_to_cell (LsCell *cell, float coverage, guint32 label)
{
  /* Even a slice without length must show. */
  float weight = coverage + FLT_MIN;

  cell->coverage += coverage;
  cell->label = weight > cell->weight ? label : cell->label;
  cell->weight = MAX (weight, cell->weight);
}

static void
spread (LsCells *cells, double left_px, double right_px, double busy_px, guint32 label)
{
  double density = right_px > left_px ? busy_px / (right_px - left_px) : 0;
  double from_px = CLAMP (left_px, 0, cells->width_px);
  double to_px = CLAMP (right_px, 0, cells->width_px);
  guint x = MIN ((guint) from_px, cells->width_px - 1);

  do
    add_to_cell (&cells->cells[x], (float) (density * (MIN (to_px, x + 1) - MAX (from_px, x))),
                 label);
  while (++x < to_px);
}

static void
gather_spans (const LsBlock *block, guint first, guint last, gpointer data)
{
  const Gathering *self = data;
  const LsViewport viewport = self->viewport;
  double px_per_ns = viewport.width_px / viewport.span_ns;
  LsCell *cells = self->cells->cells;

  for (guint i = first; i < last; i++)
    {
      gint64 duration_ns = block->end_ns[i] - block->start_ns[i];
      gboolean is_merged = block->flags[i] & LS_EVENT_MERGED;
      double left_px = ls_viewport_to_x (&viewport, block->start_ns[i]);
      double right_px = left_px + (double) duration_ns * px_per_ns;
      double busy_px = (double) (is_merged ? (gint64) block->value[i] : duration_ns) * px_per_ns;

      if (duration_ns >= self->wide_ns && !is_merged)
        {
          LsWideSlice slice = { { block->start_ns[i], block->end_ns[i] },
                                block->label[i],
                                block->flags[i] };

          g_array_append_val (self->cells->wide, slice);
        }
      else if (left_px >= 0 && right_px < viewport.width_px && (int) left_px == (int) right_px)
        add_to_cell (&cells[(int) left_px], (float) busy_px, block->label[i]);
      else if (right_px >= 0)
        spread (self->cells, left_px, right_px, busy_px, block->label[i]);
    }
}

void
ls_cells_gather (LsCells *self, const LsRow *row, const LsViewport *viewport, double wide_px,
                 LsFetcher *fetcher)
{
  double wide_ns = ceil (wide_px * ls_viewport_get_ns_per_px (viewport));
  Gathering gathering = { *viewport, self,
                          wide_ns < (double) LS_DURATION_MAX ? (gint64) wide_ns : G_MAXINT64 };

  memset (self->cells, 0, self->width_px * sizeof *self->cells);
  g_array_set_size (self->wide, 0);
  ls_row_foreach_visible (row, viewport, fetcher, gather_spans, &gathering);
}

static void
gather_values (const LsBlock *block, guint first, guint last, gpointer data)
{
  const Gathering *self = data;
  double last_px = self->viewport.width_px - 1;

  for (guint i = first; i < last; i++)
    {
      double value = ls_double_of_bits (block->value[i]);
      double left_px = ls_viewport_to_x (&self->viewport, block->start_ns[i]);
      double right_px = ls_viewport_to_x (&self->viewport, block->end_ns[i]);

      if (block->flags[i] & LS_EVENT_INCOMPLETE)
        continue;
      /* Neighbours share the column where one ends, which draws the step between them. */
      for (guint x = (guint) CLAMP (left_px, 0, last_px); x <= (guint) CLAMP (right_px, 0, last_px);
           x++)
        {
          self->levels[x].low = MIN (self->levels[x].low, value);
          self->levels[x].high = MAX (self->levels[x].high, value);
        }
    }
}

LsLevel *
ls_row_gather_levels (const LsRow *row, const LsViewport *viewport, LsFetcher *fetcher)
{
  guint width_px = (guint) viewport->width_px;
  Gathering gathering = { *viewport, .levels = g_new (LsLevel, width_px) };

  for (guint x = 0; x < width_px; x++)
    gathering.levels[x] = (LsLevel){ INFINITY, -INFINITY };
  ls_row_foreach_visible (row, viewport, fetcher, gather_values, &gathering);
  return gathering.levels;
}
