/* LS_ENTRY_REGIONS: a map of its process's address space, which holds until the next. Its numbers
 * are LS_MAP_FIELD_..., and its bytes an array of LsRegionRecord, the largest first. One without
 * numbers says that the process has ended. */
#pragma once

#include "model/store/address-maps.h"

#define LS_MAP_MAX_REGIONS 16
#define LS_REGION_NAME_BYTES 256

enum
{
  LS_MAP_FIELD_PEAK,
  LS_MAP_FIELD_GAP,
  LS_MAP_FIELD_CEILING,
  LS_MAP_FIELD_CAUSE,
  LS_MAP_FIELD_FIRST_KIND, /* the bytes of each LsRegionKind */
  LS_N_MAP_FIELDS = LS_MAP_FIELD_FIRST_KIND + LS_N_REGION_KINDS,
};

/* Mappings that belong together, such as those of one file. */
typedef struct
{
  guint64 start; /* of the first */
  guint64 size_bytes;
  guint64 resident_bytes;
  guint32 n_mappings;
  guint32 kind; /* an LsRegionKind */
  char name[LS_REGION_NAME_BYTES];
} LsRegionRecord;
