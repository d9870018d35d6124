/* The code that a process has mapped, as sorted ranges that do not overlap. A forked process shares
 * its parent's until one of them changes. NULL is an empty one. */
#pragma once

#include "model/import/symbols/module.h"

typedef struct
{
  guint64 start;
  guint64 end;
  guint64 bias; /* an address less this is a place in the module */
  LsModule *module;
} LsRegion;

typedef struct _LsAddressSpace LsAddressSpace;

LsAddressSpace *ls_address_space_ref (LsAddressSpace *self);
void ls_address_space_unref (LsAddressSpace *self);

/* Takes over the reference to @self, and returns a space in which @region replaces what was there.
 */
LsAddressSpace *ls_address_space_map (LsAddressSpace *self, const LsRegion *region);
/* O(log n). Valid until the space is mapped into. */
const LsRegion *ls_address_space_find (const LsAddressSpace *self, guint64 address);
