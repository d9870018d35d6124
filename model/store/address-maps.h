/* How a capture holds the maps of a process's address space: as the slices of one async lane, each
 * for as long as its map holds, with the figures as arguments. So whatever works on slices works on
 * maps. docs/recording/memory.md lists the arguments. */
#pragma once

#include "model/store/lane.h"

#define LS_ADDRESS_LANE_NAME "Address space"
#define LS_RESIDENT_COUNTER_NAME "Resident memory (bytes)"
#define LS_VIRTUAL_COUNTER_NAME "Virtual memory (bytes)"

/* Stored in journals. Charts stack them in this order. */
typedef enum
{
  LS_REGION_CODE,
  LS_REGION_HEAP,
  LS_REGION_STACKS,
  LS_REGION_FILES,
  LS_REGION_SHARED,
  LS_REGION_GPU,
  LS_REGION_RECORDER,
  LS_REGION_RESERVED,
  LS_N_REGION_KINDS,
} LsRegionKind;

/* Stored in journals. */
typedef enum
{
  LS_CEILING_NONE,
  LS_CEILING_32_BITS,
  LS_CEILING_RLIMIT,
  LS_N_CEILING_CAUSES,
} LsCeilingCause;

/* No address space is larger, and sums of such sizes do not overflow. */
#define LS_ADDRESS_SPACE_MAX_BYTES (G_GUINT64_CONSTANT (1) << 57)

/* The figures of one map. */
typedef struct
{
  guint64 kind_bytes[LS_N_REGION_KINDS];
  guint64 peak_bytes;    /* the most that the process has ever had mapped */
  guint64 gap_bytes;     /* the longest run of addresses that are not mapped */
  guint64 ceiling_bytes; /* 0 for none */
  LsCeilingCause cause;
} LsAddressUse;

/* As in arguments and machine output. */
extern const char *const ls_region_kind_ids[LS_N_REGION_KINDS];
extern const char *const ls_ceiling_cause_ids[LS_N_CEILING_CAUSES];

guint64 ls_address_use_sum (const LsAddressUse *self);

/* The largest mapping that could still be made. */
guint64 ls_address_use_find_free_block (const LsAddressUse *self);

/* Whether @size_bytes come near enough to the ceiling to warn of it. */
gboolean ls_address_use_is_near (const LsAddressUse *self, guint64 size_bytes);

/* Whether what is free lies in pieces too small for a large buffer. */
gboolean ls_address_use_is_fragmented (const LsAddressUse *self);

/* A sentence on what sets the ceiling. */
const char *ls_ceiling_cause_explain (LsCeilingCause cause);

gboolean ls_lane_has_address_maps (const LsLane *lane);

/* Whether it is a counter that every recorded process has, however little it does. */
gboolean ls_lane_is_process_size (const LsLane *lane);
