/* Attaches to the ring, and hands the calling thread room in its page. */
#pragma once

#include "app/record/inject/ring.h"

/* NULL if there is no recorder. */
LsRing *ls_ring_attach (void);

/* Room for a record of at most that size, with its header filled in but for the time. NULL, and
 * counted as dropped, if the ring is full. */
LsEntry *ls_ring_reserve (LsRing *ring, LsEntryKind kind, size_t n_numbers, size_t n_bytes);

/* Lets the reader see the record, whose bytes may have become fewer. */
void ls_ring_publish (const LsEntry *entry);
