#include "model/analysis/memory/memory-table.h"

#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/base/text.h"

#define MAX_NAME_CHARACTERS 40

enum
{
  NAME,
  MODULE,
  SHARE,
  MISSES,
  PER_1000,
  RATIO,
  IPC,
  FAULTS,
  BANDWIDTH,
  TRAFFIC,
  MISS_SAMPLES,
  N_COLUMNS
};

static const LsColumn all_columns[N_COLUMNS] = {
  { "name", N_ ("Function"), LS_COLUMN_TEXT,
    N_ ("Where the samples were taken; what it calls does not count") },
  { "module", N_ ("Module"), LS_COLUMN_TEXT, N_ ("The executable or library"), .spare_rank = 3 },
  { "cpu_share", N_ ("CPU"), LS_COLUMN_SHARE, N_ ("Its share of the samples of CPU time or cycles"),
    .has_bar = TRUE },
  { "cache_misses", N_ ("Misses"), LS_COLUMN_COUNT,
    N_ ("Accesses that the cache could not serve, estimated from the samples’ periods") },
  { "misses_per_1000_instructions", N_ ("Per 1,000"), LS_COLUMN_DECIMAL,
    N_ ("Misses per thousand instructions. From 5 on, those of the last cache slow the code "
        "down.") },
  { "miss_ratio", N_ ("Miss ratio"), LS_COLUMN_SHARE,
    N_ ("The share of the accesses to that cache that missed"), .spare_rank = 1 },
  { "instructions_per_cycle", N_ ("IPC"), LS_COLUMN_DECIMAL,
    N_ ("Instructions per cycle. Below 1, the core mostly stalls; a current one can do 4 or "
        "more.") },
  { "page_faults", N_ ("Page faults"), LS_COLUMN_COUNT,
    N_ ("Touches of memory that the kernel first had to map, clear or read from disk") },
  { "bandwidth", N_ ("Bandwidth"), LS_COLUMN_VALUE,
    N_ ("The mean of the memory bandwidth counter while the function missed the cache"),
    .spare_rank = 2 },
  { "traffic", NULL, LS_COLUMN_TEXT },
  { "cache_miss_samples", NULL, LS_COLUMN_COUNT },
};

typedef struct
{
  LsMemory *memory;
  LsColumn columns[N_COLUMNS];
} Functions;

static LsTableCell
make_count_cell (const LsMemory *memory, const LsMemoryFunction *function, LsMemoryEvent event)
{
  return (LsTableCell){ .number = (gint64) function->sums[event].weight,
                        .is_unmeasured = !memory->is_counted[event] };
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  static const char *const traffic_ids[LS_N_TRAFFIC_LEVELS] = { NULL, "low", "high" };
  const LsMemory *memory = ((const Functions *) data)->memory;
  const LsMemoryFunction *function = &g_array_index (memory->functions, LsMemoryFunction, index);

  cells[NAME].text =
      function->label ? ls_capture_get_name (memory->capture, function->label) : _ ("[no stack]");
  cells[MODULE] =
      (LsTableCell){ ls_capture_get_category (memory->capture, function->label), .is_muted = TRUE };
  cells[SHARE] = ls_decimal_cell (
      ls_share_of (function->sums[LS_MEMORY_TIME].weight, memory->sums[LS_MEMORY_TIME].weight));
  cells[SHARE].bar = cells[SHARE].is_unmeasured ? 0 : cells[SHARE].decimal;
  cells[MISSES] = make_count_cell (memory, function, LS_MEMORY_MISSES);
  cells[PER_1000] = ls_decimal_cell (function->misses_per_1000_instructions);
  cells[RATIO] = ls_decimal_cell (function->miss_ratio);
  cells[IPC] = ls_decimal_cell (function->instructions_per_cycle);
  cells[FAULTS] = make_count_cell (memory, function, LS_MEMORY_FAULTS);
  cells[BANDWIDTH] = ls_decimal_cell (function->bandwidth);
  cells[TRAFFIC].text = traffic_ids[function->traffic];
  cells[MISS_SAMPLES] = (LsTableCell){ .number = (gint64) function->sums[LS_MEMORY_MISSES].count,
                                       .is_unmeasured = memory->events[LS_MEMORY_MISSES] == NULL };
}

static void
free_functions (gpointer data)
{
  ls_memory_unref (((Functions *) data)->memory);
  g_free (data);
}

LsTable *
ls_memory_table_new (LsMemory *memory)
{
  static const LsTableClass class = { get_row, free_functions };
  const char *const *events = memory->events;
  gboolean has_misses = events[LS_MEMORY_MISSES] != NULL;
  const gboolean is_hidden[N_COLUMNS] = {
    [SHARE] = events[LS_MEMORY_TIME] == NULL,
    [MISSES] = !has_misses,
    [PER_1000] = !has_misses || events[LS_MEMORY_INSTRUCTIONS] == NULL,
    [RATIO] = !has_misses || events[LS_MEMORY_ACCESSES] == NULL,
    [IPC] = events[LS_MEMORY_CYCLES] == NULL || events[LS_MEMORY_INSTRUCTIONS] == NULL,
    [FAULTS] = events[LS_MEMORY_FAULTS] == NULL,
    [BANDWIDTH] = !has_misses || memory->bandwidth_counter == NULL,
  };
  Functions *self = g_new (Functions, 1);

  self->memory = ls_memory_ref (memory);
  for (guint i = 0; i < N_COLUMNS; i++)
    {
      self->columns[i] = all_columns[i];
      if (is_hidden[i])
        self->columns[i].title = NULL;
    }
  return ls_table_new (&class, self->columns, N_COLUMNS, memory->functions->len, self);
}

const LsMemory *
ls_memory_table_get_memory (const LsTable *table)
{
  return ((const Functions *) ls_table_get_data (table))->memory;
}

const LsMemoryFunction *
ls_memory_table_get_function (const LsTable *table, guint64 index)
{
  return &g_array_index (ls_memory_table_get_memory (table)->functions, LsMemoryFunction, index);
}

static gboolean
lacks_periods (const LsMemory *memory)
{
  for (LsMemoryEvent event = LS_MEMORY_CYCLES; event < LS_N_MEMORY_EVENTS; event++)
    if (memory->sums[event].count > 0 && !memory->is_counted[event])
      return TRUE;
  return FALSE;
}

char *
ls_memory_dup_caption (const LsMemory *memory)
{
  g_autofree char *event = NULL, *counter = NULL;

  if (lacks_periods (memory))
    return g_strdup (_ ("The samples come without periods, so counts and ratios were not measured. "
                        "Open the perf.data file, or use “perf script -F +period”."));
  if (memory->events[LS_MEMORY_MISSES] == NULL)
    return g_strdup (ls_advise_after (
        _ ("Cache misses were not measured."), memory->capture, LS_LACKS_CACHE_MISSES,
        _ ("Record with “perf record -e cycles,instructions,cache-misses,page-faults”.")));
  event = ls_text_dup_line (memory->events[LS_MEMORY_MISSES], MAX_NAME_CHARACTERS);
  if (memory->bandwidth_counter == NULL)
    return g_strdup_printf (
        _ ("A ratio needs %d samples of each event. Misses are “%s”. Without a bandwidth counter, "
           "latency cannot be told from bandwidth."),
        LS_MIN_RATIO_SAMPLES, event);
  counter = ls_text_dup_line (memory->bandwidth_counter->name, MAX_NAME_CHARACTERS);
  return g_strdup_printf (
      _ ("A ratio needs %d samples of each event. Misses are “%s”, and bandwidth is “%s”."),
      LS_MIN_RATIO_SAMPLES, event, counter);
}

char *
ls_function_dup_term (const LsCapture *capture, guint32 label)
{
  g_autofree char *name = ls_filter_dup_term ("name", ls_capture_get_name (capture, label));
  g_autofree char *module = ls_filter_dup_term ("module", ls_capture_get_category (capture, label));

  if (label == 0)
    return NULL;
  /* Every module has its own "[unknown]". */
  return *ls_capture_get_name (capture, label) == '[' ? g_strjoin (" ", name, module, NULL)
                                                      : g_steal_pointer (&name);
}
