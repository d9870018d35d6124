/* An address space in tables and words. */
#pragma once

#include "model/analysis/memory/space-history.h"
#include "model/export/table.h"

/* The largest regions of the fullest map. */
LsTable *ls_mapped_region_table_new (LsSpaceHistory *space);

/* A row for each kind: its size in the fullest map, and how it grew over the range. */
LsTable *ls_region_kind_table_new (LsSpaceHistory *space);

/* A row for each map. */
LsTable *ls_address_map_table_new (LsSpaceHistory *space);

/* Of any of those; NULL for another table. */
const LsSpaceHistory *ls_table_get_space_history (const LsTable *table);

const char *ls_region_kind_get_title (LsRegionKind kind);

/* Sentences on the fullest map: its time, its size, the ceiling and what is left. */
char *ls_space_history_dup_caption (const LsSpaceHistory *space);
