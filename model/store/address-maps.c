#include "model/store/address-maps.h"

#include <glib/gi18n.h>

/* Allocations fail well before the end, since they are large and the rest is in pieces. */
#define NEAR_SHARE 0.85
#define LARGE_BUFFER_BYTES ((guint64) 64 << 20)

const char *const ls_region_kind_ids[LS_N_REGION_KINDS] = {
  "code", "heap", "stacks", "files", "shared", "gpu", "recorder", "reserved"
};
const char *const ls_ceiling_cause_ids[LS_N_CEILING_CAUSES] = { NULL, "32-bit", "RLIMIT_AS" };

guint64
ls_address_use_sum (const LsAddressUse *self)
{
  guint64 sum_bytes = 0;

  for (LsRegionKind kind = 0; kind < LS_N_REGION_KINDS; kind++)
    sum_bytes += self->kind_bytes[kind];
  return sum_bytes;
}

guint64
ls_address_use_find_free_block (const LsAddressUse *self)
{
  guint64 left_bytes = self->ceiling_bytes - MIN (ls_address_use_sum (self), self->ceiling_bytes);

  return self->ceiling_bytes > 0 ? MIN (self->gap_bytes, left_bytes) : self->gap_bytes;
}

gboolean
ls_address_use_is_near (const LsAddressUse *self, guint64 size_bytes)
{
  return self->ceiling_bytes > 0
         && (double) size_bytes >= NEAR_SHARE * (double) self->ceiling_bytes;
}

gboolean
ls_address_use_is_fragmented (const LsAddressUse *self)
{
  return self->gap_bytes < LARGE_BUFFER_BYTES
         && ls_address_use_sum (self) + LARGE_BUFFER_BYTES < self->ceiling_bytes;
}

const char *
ls_ceiling_cause_explain (LsCeilingCause cause)
{
  if (cause == LS_CEILING_32_BITS)
    return _ ("A 32-bit process can address no more, however much memory the machine has.");
  return _ ("The process runs under a limit on its address space (RLIMIT_AS, “ulimit -v”).");
}

gboolean
ls_lane_has_address_maps (const LsLane *lane)
{
  return lane->kind == LS_LANE_ASYNC && g_strcmp0 (lane->name, LS_ADDRESS_LANE_NAME) == 0
         && lane->rows->len > 0;
}

gboolean
ls_lane_is_process_size (const LsLane *lane)
{
  return lane->kind == LS_LANE_COUNTER
         && (g_strcmp0 (lane->name, LS_RESIDENT_COUNTER_NAME) == 0
             || g_strcmp0 (lane->name, LS_VIRTUAL_COUNTER_NAME) == 0);
}
