/* Made-up records of maps, for tests with or without a window. */
#pragma once

#include "model/import/recording/memory.h"
#include "model/import/recording/records.h"

#define MIB ((guint64) 1 << 20)
#define MADE_CEILING_MIB 1000

typedef struct
{
  LsEntry header;
  guint64 numbers[LS_N_MAP_FIELDS];
  LsRegionRecord region;
} MadeMap;

/* A file of that name is all that the process has. */
static inline MadeMap
make_map (int pid, gint64 time_ms, guint64 size_mib, const char *name)
{
  MadeMap map = { { sizeof map.region, LS_ENTRY_REGIONS, LS_N_MAP_FIELDS, pid, pid,
                    time_ms * 1000000 },
                  { [LS_MAP_FIELD_PEAK] = size_mib * MIB,
                    [LS_MAP_FIELD_GAP] = 4000 * MIB,
                    [LS_MAP_FIELD_CEILING] = MADE_CEILING_MIB * MIB,
                    [LS_MAP_FIELD_CAUSE] = LS_CEILING_RLIMIT,
                    [LS_MAP_FIELD_FIRST_KIND + LS_REGION_FILES] = size_mib * MIB },
                  { 0x10000, size_mib * MIB, MIB, 1, LS_REGION_FILES } };

  g_strlcpy (map.region.name, name, sizeof map.region.name);
  return map;
}

static inline void
append_entry (GByteArray *journal, const LsEntry *entry)
{
  if (journal->len == 0)
    g_byte_array_append (journal, (const guint8 *) LS_JOURNAL_MAGIC, LS_JOURNAL_MAGIC_BYTES);
  g_byte_array_append (journal, (const guint8 *) entry, (guint) ls_entry_measure (entry));
}

/* For 400 ms: process 7 grows to near its ceiling and shrinks, and process 8 stays as it is. */
static inline GBytes *
make_growing_journal (void)
{
  const MadeMap maps[] = { make_map (7, 0, 100, "/home/adalove/menu.pak"),
                           make_map (8, 0, 300, "/helper.pak"),
                           make_map (7, 50, 100, "/home/adalove/menu.pak"),
                           make_map (7, 200, 900, "/home/adalove/level.pak"),
                           make_map (7, 300, 200, "/home/adalove/credits.pak"),
                           { { 0, LS_ENTRY_REGIONS, 0, 7, 7, 400000000 } } };
  GByteArray *journal = g_byte_array_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    append_entry (journal, &maps[i].header);
  return g_byte_array_free_to_bytes (journal);
}
