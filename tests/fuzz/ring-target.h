#pragma once

#include <glib.h>

/* Lays @input into the pages of a ring, behind headers that it also chooses, and drains the ring
 * twice. Returns the journal of what the reader let through. */
GBytes *ls_fuzz_drain_ring (GBytes *input);
