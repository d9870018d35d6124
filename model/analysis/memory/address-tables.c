#include "model/analysis/memory/address-tables.h"

#include <glib/gi18n.h>

#include "model/base/units.h"

enum
{
  MAP_TIME,
  MAP_FIRST_KIND,
  MAP_SIZE = MAP_FIRST_KIND + LS_N_REGION_KINDS,
  MAP_FREE_BLOCK,
  MAP_GAP,
  MAP_CEILING,
  N_MAP_COLUMNS
};

static const LsColumn region_columns[] = {
  { "name", N_ ("Largest regions"), LS_COLUMN_TEXT,
    N_ ("A file with all its mappings, or memory without a file, of which like pieces share a "
        "row") },
  { "kind", NULL, LS_COLUMN_TEXT },
  { "kind_title", N_ ("Kind"), LS_COLUMN_TEXT,
    N_ ("What it is for. Of a heap, the chart shows the part that was never used as untouched.") },
  { "size_bytes", N_ ("Size"), LS_COLUMN_BYTES, N_ ("The addresses that it takes"),
    .is_presorted = TRUE },
  { "resident_bytes", N_ ("Resident"), LS_COLUMN_BYTES, N_ ("How much of it is in RAM"),
    .spare_rank = 1 },
  { "mappings", N_ ("Pieces"), LS_COLUMN_COUNT, N_ ("How many mappings it consists of"),
    .spare_rank = 2 },
  { "address", N_ ("Address"), LS_COLUMN_TEXT, N_ ("Where its first mapping starts"),
    .spare_rank = 3 },
  { "path", NULL, LS_COLUMN_TEXT },
};

static const LsColumn kind_columns[] = {
  { "kind", NULL, LS_COLUMN_TEXT },
  { "kind_title", N_ ("Kind"), LS_COLUMN_TEXT },
  { "size_bytes", N_ ("Size"), LS_COLUMN_BYTES },
  { "share", N_ ("Share"), LS_COLUMN_SHARE },
  { "growth_bytes", N_ ("Growth"), LS_COLUMN_BYTES, .is_signed = TRUE },
};

static const LsColumn map_columns[N_MAP_COLUMNS] = {
  { "time_ns", N_ ("Time"), LS_COLUMN_TIME },
  { "code_bytes", N_ ("Code"), LS_COLUMN_BYTES },
  { "heap_bytes", N_ ("Heap"), LS_COLUMN_BYTES },
  { "stacks_bytes", N_ ("Stacks"), LS_COLUMN_BYTES },
  { "files_bytes", N_ ("Files"), LS_COLUMN_BYTES },
  { "shared_bytes", N_ ("Shared"), LS_COLUMN_BYTES },
  { "gpu_bytes", N_ ("GPU"), LS_COLUMN_BYTES },
  { "recorder_bytes", N_ ("Recorder"), LS_COLUMN_BYTES },
  { "reserved_bytes", N_ ("Untouched"), LS_COLUMN_BYTES },
  { "size_bytes", N_ ("Size"), LS_COLUMN_BYTES },
  { "largest_free_block_bytes", N_ ("Free block"), LS_COLUMN_BYTES },
  { "largest_gap_bytes", NULL, LS_COLUMN_BYTES },
  { "ceiling_bytes", N_ ("Ceiling"), LS_COLUMN_BYTES },
};

const char *
ls_region_kind_get_title (LsRegionKind kind)
{
  return _ (map_columns[MAP_FIRST_KIND + kind].title);
}

static void
get_region_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const LsSpaceHistory *space = data;
  const LsMappedRegion *region = &g_array_index (space->regions, LsMappedRegion, index);
  const char *slash = *region->name == '[' ? NULL : strrchr (region->name, '/');

  cells[0].text = slash != NULL && region->kind != LS_REGION_GPU ? slash + 1 : region->name;
  cells[1].text = ls_region_kind_ids[region->kind];
  cells[2] = (LsTableCell){ ls_region_kind_get_title (region->kind), .is_muted = TRUE };
  cells[3].number = (gint64) region->size_bytes;

  /* The kernel does not count the pages of a device. */
  cells[4] = (LsTableCell){ .number = (gint64) region->resident_bytes,
                            .is_unmeasured =
                                region->kind == LS_REGION_GPU && region->resident_bytes == 0 };
  cells[5].number = (gint64) region->n_mappings;
  cells[6] = (LsTableCell){ region->address, .is_muted = TRUE };
  cells[7].text = slash ? region->name : NULL;
}

static void
get_kind_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const LsSpaceHistory *space = data;
  guint64 size_bytes = space->fullest->use.kind_bytes[index];

  cells[0].text = ls_region_kind_ids[index];
  cells[1].text = ls_region_kind_get_title ((LsRegionKind) index);
  cells[2].number = (gint64) size_bytes;
  cells[3].decimal = (double) size_bytes / (double) space->fullest->size_bytes;
  cells[4].number =
      (gint64) ls_space_history_get_map (space, space->maps->len - 1)->use.kind_bytes[index]
      - (gint64) ls_space_history_get_map (space, 0)->use.kind_bytes[index];
}

static void
get_map_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const LsAddressMap *map = ls_space_history_get_map (data, (guint) index);

  cells[MAP_TIME].number = map->span.start_ns;
  for (LsRegionKind kind = 0; kind < LS_N_REGION_KINDS; kind++)
    cells[MAP_FIRST_KIND + kind].number = (gint64) map->use.kind_bytes[kind];
  cells[MAP_SIZE].number = (gint64) map->size_bytes;
  cells[MAP_FREE_BLOCK].number = (gint64) ls_address_use_find_free_block (&map->use);
  cells[MAP_GAP].number = (gint64) map->use.gap_bytes;
  cells[MAP_CEILING] = (LsTableCell){ C_ ("ceiling", "none"), (gint64) map->use.ceiling_bytes,
                                      map->use.ceiling_bytes == 0 };
}

LsTable *
ls_mapped_region_table_new (LsSpaceHistory *space)
{
  static const LsTableClass class = { get_region_row, (GDestroyNotify) ls_space_history_unref };

  return ls_table_new (&class, region_columns, G_N_ELEMENTS (region_columns), space->regions->len,
                       ls_space_history_ref (space));
}

LsTable *
ls_region_kind_table_new (LsSpaceHistory *space)
{
  static const LsTableClass class = { get_kind_row, (GDestroyNotify) ls_space_history_unref };

  return ls_table_new (&class, kind_columns, G_N_ELEMENTS (kind_columns), LS_N_REGION_KINDS,
                       ls_space_history_ref (space));
}

LsTable *
ls_address_map_table_new (LsSpaceHistory *space)
{
  static const LsTableClass class = { get_map_row, (GDestroyNotify) ls_space_history_unref };

  return ls_table_new (&class, map_columns, N_MAP_COLUMNS, space->maps->len,
                       ls_space_history_ref (space));
}

const LsSpaceHistory *
ls_table_get_space_history (const LsTable *table)
{
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);

  return columns == region_columns || columns == kind_columns || columns == map_columns
             ? ls_table_get_data (table)
             : NULL;
}

char *
ls_space_history_dup_caption (const LsSpaceHistory *space)
{
  const LsAddressMap *map = space->fullest;
  g_autofree char *time = ls_format_duration (map->span.start_ns);
  g_autofree char *size = ls_format_bytes ((gint64) map->size_bytes);
  g_autofree char *highest = ls_format_bytes ((gint64) map->highest_bytes);
  g_autofree char *ceiling = ls_format_bytes ((gint64) map->use.ceiling_bytes);
  g_autofree char *block = ls_format_bytes ((gint64) ls_address_use_find_free_block (&map->use));
  GString *text = g_string_new (NULL);

  if (map->use.cause == LS_CEILING_NONE)
    g_string_printf (text, _ ("Fullest at %s: %s mapped, with no ceiling."), time, size);
  else
    g_string_printf (text, _ ("Fullest at %s: %s mapped of %s (%s). The largest free block is %s."),
                     time, size, ceiling, ls_ceiling_cause_ids[map->use.cause], block);
  if (!g_str_equal (highest, size))
    g_string_append_printf (g_string_append_c (text, ' '), _ ("Between two maps it reached %s."),
                            highest);
  return g_string_free (text, FALSE);
}
