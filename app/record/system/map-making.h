/* Sorts a process's mappings into kinds and regions. The kernel names neither the stacks of threads
 * nor malloc's arenas, so they are known by their shapes. O(n log n). */
#pragma once

#include "app/record/system/smaps.h"
#include "model/import/recording/memory.h"

typedef struct
{
  LsAddressUse use; /* but for its peak */
  guint n_regions;
  LsRegionRecord regions[LS_MAP_MAX_REGIONS];
} LsMadeMap;

/* @mappings has at least one LsVma. @limits is the content of the process's file of that name, and
 * may be NULL. */
LsMadeMap *ls_made_map_new (const GArray *mappings, const char *limits);
