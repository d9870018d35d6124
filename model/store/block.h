/* A block is up to LS_BLOCK_EVENTS consecutive events of one row, as columns. The events are sorted
 * and never overlap. A decoded block is immutable, so any thread may read it. */
#pragma once

#include "model/base/range.h"
#include "model/store/chunk.h"

#define LS_BLOCK_EVENTS 4096

/* Stored in .lanes files. */
typedef enum
{
  /* Its end was not recorded; for a counter's point, its value was not. */
  LS_EVENT_INCOMPLETE = 1 << 0,
  /* Inside a slice of the same name, so it adds nothing to that name's total time. */
  LS_EVENT_RECURSIVE = 1 << 1,
  /* A recursive API call that is still the outermost API call of its name. */
  LS_EVENT_OUTERMOST_CALL = 1 << 2,
  /* In a summary: stands for several events, and its value is their summed duration. */
  LS_EVENT_MERGED = 1 << 3,
  /* A sample of a processor that had nothing to do. */
  LS_EVENT_IDLE = 1 << 4,
  /* A sample that stands for as many as its weight. */
  LS_EVENT_REPEATED = 1 << 5,
  /* It was cut by the start or the end of an excerpt. The value of a slice that is no GPU job is
   * then its whole duration. */
  LS_EVENT_STARTS_EARLIER = 1 << 6,
  LS_EVENT_ENDS_LATER = 1 << 7,
  LS_EVENT_CUT = LS_EVENT_STARTS_EARLIER | LS_EVENT_ENDS_LATER,
} LsEventFlags;

/* One event by value, on its way into or out of a block. */
typedef struct
{
  gint64 start_ns;
  gint64 end_ns;
  guint64 value; /* see LsRowRole */
  guint32 label;
  guint32 parent_label; /* of the enclosing slice, or 0 */
  guint32 args;         /* 0 for none */
  guint32 end_args;     /* arguments that came with the end of a begin/end pair */
  guint32 stack;
  guint8 flags;
} LsEvent;

typedef struct
{
  guint count;
  const gint64 *start_ns;
  const gint64 *end_ns;
  const guint64 *value;
  const guint32 *label;
  const guint32 *parent_label;
  const guint32 *stack;
  const guint8 *flags;
  const guint32 *args_delta; /* few readers need arguments, so ls_block_get_event() decodes them */
  const guint32 *end_args_delta;

  gsize size_bytes;
  gatomicrefcount references;
} LsBlock;

LsChunk ls_block_write (LsChunkWriter *writer, const LsEvent *events, gsize count);

/* NULL unless the chunk holds sorted events that span exactly @extent, with labels below
 * @n_labels. */
LsBlock *ls_block_read (const LsBacking *backing, LsChunk chunk, LsRange extent, guint32 n_labels);
LsBlock *ls_block_ref (LsBlock *self);
void ls_block_release (LsBlock *self);

/* O(@index), for the arguments. */
LsEvent ls_block_get_event (const LsBlock *self, guint index);
LsEvent *ls_block_dup_events (const LsBlock *self);
/* Of a slice that is no GPU job, with what an excerpt has cut off. */
static inline gint64
ls_block_get_whole_duration (const LsBlock *self, guint index)
{
  return self->flags[index] & LS_EVENT_CUT ? (gint64) MIN (self->value[index], LS_DURATION_MAX)
                                           : self->end_ns[index] - self->start_ns[index];
}

/* The number of events that start before @time_ns. O(log n). */
guint ls_block_count_started (const LsBlock *self, gint64 time_ns);
/* The events that touch @range are those from *@first up to, not including, *@last. O(log n). */
void ls_block_find_range (const LsBlock *self, LsRange range, guint *first, guint *last);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsBlock, ls_block_release)
