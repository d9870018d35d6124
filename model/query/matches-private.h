/* Matches mirror the tree of each row. A block has a bit for each event, and every node has the
 * stretches of time that its matches take, with gaps narrower than a cell of its summary closed. No
 * pixel column fits in a gap narrower than a pixel, so such runs light exactly the columns that the
 * events would. */
#pragma once

#include "model/query/matches.h"

#define LS_MATCHES_BUCKETS 16384

typedef struct
{
  LsRange span;  /* an event without length takes its nanosecond */
  guint32 label; /* LS_MATCHES_MIXED unless all have the same */
} LsMatchRun;

typedef struct
{
  guint32 count;
  guint32 n_runs;
  gint64 widest_gap_ns; /* of those closed */
  LsMatchRun *runs;
  guint8 *bits; /* level 0 only; NULL where all match or none */
} LsMatchNode;

struct _LsMatches
{
  LsCapture *capture;
  guint64 count;
  LsMatchNode **rows; /* by id, then as in the row's nodes; NULL for a row without a match */
  guint8 buckets[LS_MATCHES_BUCKETS]; /* whether a match starts in each part of the capture */
};

static inline gboolean
ls_match_node_has (const LsMatchNode *self, guint index)
{
  return self->bits ? self->bits[index / 8] >> index % 8 & 1 : self->count > 0;
}

/* Whether the row only shows again what another has, so that its matches are drawn but not counted.
 */
static inline gboolean
ls_row_is_echo (const LsRow *row)
{
  return row->role == LS_ROW_QUEUED
         || (row->role == LS_ROW_VALUES && row->lane->kind == LS_LANE_FRAMES);
}
