#pragma once

#include "model/base/id-table.h"
#include "model/builder/excerpt-links.h"
#include "model/builder/excerpt.h"
#include "model/builder/renumbering.h"

typedef struct
{
  const LsExcerptOptions *options;
  const LsScope *scope;
  const LsCapture *from;
  LsCapture *capture;
  guint64 n_blocks; /* that both passes will read */
  guint64 n_blocks_read;
  double progress_start;

  /* What is needed of the old capture, and under which numbers. */
  LsRenumbering labels;
  LsRenumbering stacks;
  LsRenumbering args;
  LsRenumbering lanes;
  LsRenumbering groups;
  guint32 *strings;      /* by old number; 0 until it is copied */
  GHashTable *latencies; /* LsJobLatency, by the job's id */
  GArray *early_calls;   /* LsEventId, sorted: the submitters that end before the range */
  LsLinkCopy links;
  GPtrArray *callouts;   /* LsNote, with the rows and spans of the old capture */
  guint32 *callout_rows; /* the new row of each, plus one */
} LsExcerpt;

/* For a job whose submitter is cut or left out, and no longer tells how long it was queued. */
typedef struct
{
  LsIdKey key;
  gint64 latency_ns;
} LsJobLatency;

/* Moves on to the next block with events to keep; FALSE at the end and once it is cancelled. */
gboolean ls_excerpt_scan_next (LsExcerpt *self, LsRowScan *scan);

/* The steps, in their order. */
void ls_excerpt_survey (LsExcerpt *self);
void ls_excerpt_copy_tables (LsExcerpt *self);
void ls_excerpt_copy_args (LsExcerpt *self, LsChunkWriter *chunks);
void ls_excerpt_copy_lanes (LsExcerpt *self);
void ls_excerpt_copy_surroundings (LsExcerpt *self);
void ls_excerpt_copy_rows (LsExcerpt *excerpt, LsChunkWriter *chunks);
void ls_excerpt_copy_metadata (LsExcerpt *self);

/* The number in the new capture of @text, once it is anonymized. */
guint32 ls_excerpt_add_string (LsExcerpt *self, const char *text);
