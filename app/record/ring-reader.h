/* Reads what programs wrote to the ring. They may have written anything, and may do so meanwhile.
 */
#pragma once

#include <glib.h>

#include "app/record/inject/ring.h"
#include "app/record/journal.h"

typedef struct _LsRingReader LsRingReader;

/* Makes a @ring of zeros ready for writers. */
void ls_ring_init (LsRing *ring, LsWants wants);

/* Borrows @ring. */
LsRingReader *ls_ring_reader_new (LsRing *ring, LsEntryFunc take, gpointer data);
void ls_ring_reader_free (LsRingReader *self);

/* Hands on every new record, each thread's in their order, a call's type before its first use, and
 * the count of what was dropped or made no sense. */
void ls_ring_reader_drain (LsRingReader *self, gint64 now_ns);

/* Marks the pages of processes that have ended, so that the next drain frees them. */
void ls_ring_reader_close_orphans (LsRingReader *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsRingReader, ls_ring_reader_free)
