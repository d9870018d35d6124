/* The part of a capture that an analysis looks at: a range, some lanes and a filter. */
#pragma once

#include "model/query/matcher.h"

typedef struct
{
  LsCapture *capture;
  LsRange range;
  GBytes *lanes;      /* a byte for each lane, 0 to leave it out; NULL for all */
  LsMatcher *matcher; /* NULL for every event */
} LsScope;

/* Borrows @capture, so it must not be cleared. */
static inline LsScope
ls_scope_of_range (const LsCapture *capture, LsRange range)
{
  return (LsScope){ (LsCapture *) capture, range };
}

/* A copy that holds references of its own, to be given up with ls_scope_clear(). */
LsScope ls_scope_copy (const LsScope *self);
void ls_scope_clear (LsScope *self);

gboolean ls_scope_has_lane (const LsScope *self, const LsLane *lane);
/* By its lane and the filter. */
LsMatchExtent ls_scope_judge_row (const LsScope *self, const LsRow *row);

/* Reads the events of one row that touch the range, a block at a time. */
typedef struct
{
  const LsScope *scope;
  const LsRow *row;
  LsMatchExtent extent;
  guint32 next_block;

  LsBlock *block;
  guint first; /* the events in range are those from here up to, not including, @last */
  guint last;
  guint8 *matches; /* NULL unless @extent is LS_MATCH_SOME */
} LsRowScan;

LsRowScan ls_row_scan_start (const LsScope *scope, const LsRow *row);
/* Moves on to the next block that has events in range; FALSE at the end. */
gboolean ls_row_scan_next (LsRowScan *self);
void ls_row_scan_clear (LsRowScan *self);

/* These two take an index into the block. */
static inline gboolean
ls_row_scan_matches (const LsRowScan *self, guint index)
{
  return self->matches ? self->matches[index] : self->extent == LS_MATCH_ALL;
}

static inline LsEventId
ls_row_scan_get_id (const LsRowScan *self, guint index)
{
  return ls_event_id (self->row, (self->next_block - 1) * LS_BLOCK_EVENTS + index);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsScope, ls_scope_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsRowScan, ls_row_scan_clear)
