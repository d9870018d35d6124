#include <glib/gi18n.h>

#include "app/cli/command.h"
#include "model/analysis/memory/memory-table.h"
#include "model/analysis/memory/regions.h"

static gboolean wants_regions;

static const GOptionEntry options[] = {
  { "regions", 0, 0, G_OPTION_ARG_NONE, &wants_regions,
    N_ ("With --csv, which holds one table: the regions instead of the functions") },
  { 0 },
};

static void
write_json (const LsRequest *request, const LsMemory *memory, const LsTable *regions,
            const LsTable *functions, gboolean is_cut)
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
run_memory (const LsRequest *request, const LsCapture *capture, GError **error)
{
  LsScope scope = ls_request_get_scope (request, capture);
  g_autoptr (LsMemory) memory = ls_memory_new (&scope, NULL);
  g_autoptr (LsTable) functions = ls_memory_table_new (memory);
  g_autoptr (LsTable) regions = ls_region_table_new (&scope, NULL);
  gboolean is_cut =
      MAX (ls_table_count_rows (regions), ls_table_count_rows (functions)) > request->limit;

  if (!ls_request_check_filter (request, error))
    return FALSE;
  if (request->format == LS_OUTPUT_JSON)
    write_json (request, memory, regions, functions, is_cut);
  else if (request->format == LS_OUTPUT_CSV)
    ls_table_write (wants_regions ? regions : functions, &(LsJsonWriter){ .out = stdout },
                    request->format, "rows", request->limit);
  else
    write_for_people (request, memory, regions, functions, is_cut);
  return TRUE;
}

const LsCommand ls_command_memory = {
  .name = "memory",
  .summary = N_ ("List memory in use, and cache misses and page faults by function"),
  .takes = LS_TAKES_FORMAT | LS_TAKES_RANGE | LS_TAKES_FILTER | LS_TAKES_LIMIT,
  .options = options,
  .run = run_memory,
};
