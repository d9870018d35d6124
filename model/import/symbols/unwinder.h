/* Walks a copied stack by the rules that libdw reads from .eh_frame and .debug_frame, and by the
 * frame pointer through code that has none. libdwfl's walker wants every file opened anew for each
 * process; this one shares them, which a recording of a whole system needs. */
#pragma once

#include "model/import/symbols/address-space.h"
#include "model/import/symbols/snapshot.h"

/* Appends LsCodeAddress to @frames, innermost first. TRUE if it reached the thread's entry point.
 */
gboolean ls_unwind (const LsAddressSpace *space, const LsSnapshot *snapshot, GArray *frames);
