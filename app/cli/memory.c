#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/memory/address-tables.h"
#include "model/analysis/memory/memory-table.h"
#include "model/analysis/memory/regions.h"
#include "model/base/text.h"
#include "model/export/markdown.h"

static gboolean wants_regions;
static gboolean wants_maps;

static const GOptionEntry options[] = {
  { "regions", 0, 0, G_OPTION_ARG_NONE, &wants_regions,
    N_ ("With --csv, which holds one table: the regions instead of the functions") },
  { "maps", 0, 0, G_OPTION_ARG_NONE, &wants_maps,
    N_ ("Only the address space over time, of the fullest process") },
  { 0 },
};

static void
write_space_tables (const LsRequest *request, LsJsonWriter *json, LsSpaceHistory *space)
{
  g_autoptr (LsTable) kinds = ls_region_kind_table_new (space);
  g_autoptr (LsTable) regions = ls_mapped_region_table_new (space);

  ls_table_write (kinds, json, request->format, "kinds", 0);
  if (request->format != LS_OUTPUT_JSON)
    putchar ('\n');
  ls_table_write (regions, json, request->format, "largest_regions", request->limit);
}

static void
write_space_as_json (const LsRequest *request, LsJsonWriter *json, LsSpaceHistory *space)
{
  const LsAddressMap *map = space->fullest;

  ls_json_open (json, NULL, '{');
  ls_json_put_string (json, "process", space->title);
  ls_json_put_integer (json, "time_ns", map->span.start_ns);
  ls_json_put_integer (json, "size_bytes", (gint64) map->size_bytes);
  ls_json_put_integer (json, "highest_bytes", (gint64) map->highest_bytes);
  ls_json_put_integer (json, "largest_gap_bytes", (gint64) map->use.gap_bytes);
  ls_json_put_integer (json, "largest_free_block_bytes",
                       (gint64) ls_address_use_find_free_block (&map->use));
  if (map->use.ceiling_bytes > 0)
    ls_json_put_integer (json, "ceiling_bytes", (gint64) map->use.ceiling_bytes);
  else
    ls_json_put_null (json, "ceiling_bytes");
  ls_json_put_string (json, "ceiling_from", ls_ceiling_cause_ids[map->use.cause]);
  ls_json_put_boolean (json, "at_risk", ls_address_map_is_at_risk (map));
  write_space_tables (request, json, space);
  ls_json_close (json, '}');
}

/* Only the fullest in detail; a filter chooses another. */
static void
write_spaces_for_people (const LsRequest *request, const GPtrArray *spaces)
{
  for (guint i = 0; i < MIN (spaces->len, request->limit); i++)
    {
      LsSpaceHistory *space = g_ptr_array_index (spaces, i);
      g_autofree char *title = ls_text_dup_line (space->title, 0);
      g_autofree char *caption = ls_space_history_dup_caption (space);
      g_autoptr (GString) name = g_string_new (request->format == LS_OUTPUT_TEXT ? title : NULL);

      if (request->format == LS_OUTPUT_MARKDOWN)
        ls_markdown_append_text (name, title, FALSE);
      printf (_ ("Address space of %s"), name->str);
      printf ("\n%s\n\n", caption);
      if (i > 0)
        continue;
      write_space_tables (request, &(LsJsonWriter){ .out = stdout }, space);
      putchar ('\n');
    }
}

static gboolean
write_maps (const LsRequest *request, const GPtrArray *spaces, GError **error)
{
  g_autoptr (LsTable) maps =
      spaces->len > 0 ? ls_address_map_table_new (g_ptr_array_index (spaces, 0)) : NULL;
  LsJsonWriter json = { .out = stdout };
  LsTableWriter *writer;
  const LsColumn *columns;
  guint n_columns;

  if (maps == NULL)
    return ls_fail_usage (
        error, _ ("There is no map of an address space here. “lanescope-cli record” makes them."));
  columns = ls_table_get_columns (maps, &n_columns);
  writer = ls_report_start (request, &json, columns, n_columns);
  for (guint64 i = 0; i < MIN (ls_table_count_rows (maps), request->limit); i++)
    {
      LsTableCell cells[LS_TABLE_MAX_COLUMNS];

      ls_table_get_row (maps, i, cells);
      ls_table_writer_add (writer, cells);
    }
  ls_report_finish (request, &json, writer, ls_table_count_rows (maps) > request->limit);
  return TRUE;
}

static void
write_json (const LsRequest *request, const GPtrArray *spaces, const LsMemory *memory,
            const LsTable *regions, const LsTable *functions, gboolean is_cut)
{
  static const char *const keys[LS_N_MEMORY_EVENTS] = { "time",           "cycles",
                                                        "instructions",   "cache_misses",
                                                        "cache_accesses", "page_faults" };
  LsJsonWriter json = { .out = stdout };

  ls_json_open (&json, NULL, '{');
  ls_json_open (&json, "events", '{');
  for (LsMemoryEvent event = 0; event < LS_N_MEMORY_EVENTS; event++)
    ls_json_put_string (&json, keys[event], memory->events[event]);
  ls_json_close (&json, '}');
  ls_json_put_string (&json, "bandwidth_counter",
                      memory->bandwidth_counter ? memory->bandwidth_counter->name : NULL);
  ls_json_open (&json, "address_spaces", '[');
  for (guint i = 0; i < MIN (spaces->len, request->limit); i++)
    write_space_as_json (request, &json, g_ptr_array_index (spaces, i));
  ls_json_close (&json, ']');
  ls_table_write (regions, &json, LS_OUTPUT_JSON, "regions", request->limit);
  ls_table_write (functions, &json, LS_OUTPUT_JSON, "rows", request->limit);
  ls_json_put_boolean (&json, "truncated", is_cut);
  ls_json_close (&json, '}');
}

static void
write_for_people (const LsRequest *request, const LsMemory *memory, const LsTable *regions,
                  const LsTable *functions, gboolean is_cut)
{
  g_autofree char *caption = ls_memory_dup_caption (memory);
  LsJsonWriter json = { .out = stdout };

  if (ls_table_count_rows (regions) > 0)
    ls_table_write (regions, &json, request->format, "regions", request->limit);
  else
    puts (_ ("Memory in use was not measured: there is no such counter here."));
  if (ls_table_count_rows (functions) > 0)
    {
      putchar ('\n');
      ls_table_write (functions, &json, request->format, "rows", request->limit);
    }
  /* It quotes the capture, which Markdown would take for markup. */
  if (request->format == LS_OUTPUT_TEXT)
    printf ("\n%s\n", caption);
  if (is_cut)
    printf ("\n%s\n", _ ("There are more rows; --limit 0 prints them all."));
}

static gboolean
lists_more (const GPtrArray *spaces, guint64 limit)
{
  return spaces->len > limit
         || (spaces->len > 0
             && ((const LsSpaceHistory *) g_ptr_array_index (spaces, 0))->regions->len > limit);
}

static gboolean
run_memory (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsMemory) memory = ls_memory_new (&scope, NULL);
  g_autoptr (LsTable) functions = ls_memory_table_new (memory);
  g_autoptr (LsTable) regions = ls_region_table_new (&scope, NULL);
  g_autoptr (GPtrArray) spaces = ls_space_histories_list (&scope, NULL);
  gboolean is_cut =
      MAX (ls_table_count_rows (regions), ls_table_count_rows (functions)) > request->limit
      || lists_more (spaces, request->limit);

  if (!ls_request_check_filter (request, error))
    return FALSE;
  if (wants_maps)
    return write_maps (request, spaces, error);
  if (request->format == LS_OUTPUT_JSON)
    write_json (request, spaces, memory, regions, functions, is_cut);
  else if (request->format == LS_OUTPUT_CSV)
    ls_table_write (wants_regions ? regions : functions, &(LsJsonWriter){ .out = stdout },
                    request->format, "rows", request->limit);
  else
    {
      write_spaces_for_people (request, spaces);
      write_for_people (request, memory, regions, functions, is_cut);
    }
  return TRUE;
}

const LsCommand ls_command_memory = {
  .name = "memory",
  .summary = N_ ("List address spaces, memory in use, cache misses and page faults"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .run = run_memory,
};
