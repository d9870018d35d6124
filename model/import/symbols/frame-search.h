/* The kernel tells only the stack pointer of a thread that waits, and code that is built with frame
 * pointers cannot be unwound from that. So its frame is searched for, by the return address above
 * it. Stacks are full of stale ones, so the instruction before each is checked. x86-64 only. */
#pragma once

#include "model/import/symbols/address-space.h"
#include "model/import/symbols/snapshot.h"

/* Sets the frame pointer of @frame, which runs the code at @address. FALSE if it is known already,
 * or cannot be found. O(size of the stack copy). */
gboolean ls_recover_frame_pointer (const LsAddressSpace *space, guint64 address, LsSnapshot *frame);
