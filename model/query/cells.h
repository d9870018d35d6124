/* What a row shows in each pixel column of a viewport, whose width must be a whole number. */
#pragma once

#include "model/query/visible.h"

typedef struct
{
  float coverage; /* the share of the column that short slices take */
  float weight;   /* of the label's slice; 0 for an empty column */
  guint32 label;  /* of the longest one */
} LsCell;

/* A slice wide enough to be drawn on its own. */
typedef struct
{
  LsRange span;
  guint32 label;
  guint8 flags;
} LsWideSlice;

typedef struct
{
  guint width_px;
  LsCell *cells;
  GArray *wide; /* LsWideSlice; these are not in the cells */
} LsCells;

void ls_cells_init (LsCells *self, guint width_px);
void ls_cells_clear (LsCells *self);
/* Replaces the content. Slices of at least @wide_px go to the list of wide ones. */
void ls_cells_gather (LsCells *self, const LsRow *row, const LsViewport *viewport, double wide_px,
                      LsFetcher *fetcher);

/* The values that a counter takes in one column; @low is above @high where it has none. */
typedef struct
{
  double low;
  double high;
} LsLevel;

/* Returns a level for each column. */
LsLevel *ls_row_gather_levels (const LsRow *row, const LsViewport *viewport, LsFetcher *fetcher);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsCells, ls_cells_clear)
