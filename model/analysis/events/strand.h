/* The events of one row that are in a scope. An event's position counts only those. A strand takes
 * a bit for each event of the blocks that are partly in the scope, and nothing for the others. It
 * is immutable, so any thread may read it, but reading may decompress. */
#pragma once

#include <gio/gio.h>

#include "model/query/scope.h"

#define LS_NO_POSITION G_MAXUINT32

typedef struct
{
  gint64 start_ns;
  gint64 duration_ns; /* LS_NO_TIME for a moment, and where no end was recorded */
  LsEventId id;
  guint32 label;
  gboolean
      is_damaged; /* its block could not be read, so it has only its id and the block's start */
} LsListedEvent;

typedef struct
{
  const LsRow *row;
  GArray *parts;
  guint32 count;
} LsStrand;

/* Incomplete if cancelled. */
LsStrand ls_strand_new (const LsScope *scope, const LsRow *row, GCancellable *cancellable);
void ls_strand_clear (LsStrand *self);

/* The number of its events that start before @time_ns. */
guint32 ls_strand_count_started (const LsStrand *self, gint64 time_ns);
/* Adds bounds of that number to @least and @most, without decompressing. */
void ls_strand_bound_started (const LsStrand *self, gint64 time_ns, guint64 *least, guint64 *most);
/* A time that the event at @position does not start before, without decompressing. */
gint64 ls_strand_bound_start (const LsStrand *self, guint32 position);

/* Reads at least one event and at most @room, from @position on. Returns how many. */
guint ls_strand_read (const LsStrand *self, guint32 position, LsListedEvent *events, guint room);
/* The position of the row's event number @index, or LS_NO_POSITION. */
guint32 ls_strand_find (const LsStrand *self, guint32 index);
