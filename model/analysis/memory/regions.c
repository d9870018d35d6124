#include "model/analysis/memory/regions.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/varint.h"
#include "model/base/wordings.h"

#define MAX_NAME_BYTES 256
#define MAX_BYTES 0x1p62

static const char *const region_words[] = { "memory", "mem", "heap", "rss",    "resident", "ram",
                                            "vram",   "gtt", "swap", "malloc", NULL };

/* What else is measured about memory, or is called a swap. */
static const char *const other_words[] = { "%",
                                           "s",
                                           "sec",
                                           "second",
                                           "percent",
                                           "bandwidth",
                                           "bw",
                                           "throughput",
                                           "rate",
                                           "read",
                                           "reads",
                                           "write",
                                           "writes",
                                           "clock",
                                           "clk",
                                           "frequency",
                                           "freq",
                                           "mhz",
                                           "hz",
                                           "temperature",
                                           "temp",
                                           "power",
                                           "voltage",
                                           "vdd",
                                           "vddq",
                                           "load",
                                           "utilization",
                                           "busy",
                                           "stall",
                                           "stalls",
                                           "stalled",
                                           "cycles",
                                           "bus",
                                           "latency",
                                           "pressure",
                                           "count",
                                           "faults",
                                           "accesses",
                                           "requests",
                                           "transactions",
                                           "instructions",
                                           "time",
                                           "ms",
                                           "chain",
                                           "interval",
                                           "buffers",
                                           NULL };

static const struct
{
  const char *word;
  double bytes;
} units[] = {
  { "b", 1 },        { "bytes", 1 },   { "kib", 0x1p10 }, { "kb", 0x1p10 },
  { "mib", 0x1p20 }, { "mb", 0x1p20 }, { "gib", 0x1p30 }, { "gb", 0x1p30 },
};

static const LsColumn columns[] = {
  { "name", N_ ("Region"), LS_COLUMN_TEXT, N_ ("A counter of memory that is in use, or free") },
  { "group", N_ ("Group"), LS_COLUMN_TEXT, N_ ("The process or device of the counter") },
  { "minimum", N_ ("Minimum"), LS_COLUMN_VALUE, N_ ("The lowest value in force") },
  { "maximum", N_ ("Maximum"), LS_COLUMN_VALUE, N_ ("The highest value in force") },
  { "growth", N_ ("Growth"), LS_COLUMN_VALUE,
    N_ ("The last value less the first; it takes two readings") },
  { "unit", N_ ("Unit"), LS_COLUMN_TEXT,
    N_ ("Bytes where the counter’s name gives a unit; else the values are as recorded"),
    .spare_rank = 1 },
};

typedef struct
{
  const LsCounterFigures *figures;
  char *name;
  char *group;
  double unit_bytes; /* 0 where it is not known */
  double growth;
} Region;

typedef struct
{
  LsTable *counters;
  GArray *regions;
  LsColumn columns[G_N_ELEMENTS (columns)];
} Regions;

/* In lower case, from "GpuMemoryUsage" as from "mem.rss (KiB)", up to an id in brackets. */
static GStrv
split_words (const char *name)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (const char *c = name;
       *c != '\0' && c - name < MAX_NAME_BYTES && !g_str_has_prefix (c, "[0x"); c++)
    {
      if (*c == '%' || (g_ascii_isupper (*c) && g_ascii_islower (c[1])))
        g_string_append_c (text, ' ');
      g_string_append_c (text, g_ascii_isalpha (*c) || *c == '%' ? g_ascii_tolower (*c) : ' ');
    }
  return g_strsplit (text->str, " ", -1);
}

gboolean
ls_lane_is_memory_region (const LsLane *lane)
{
  g_auto (GStrv) words =
      lane->kind == LS_LANE_COUNTER && lane->name ? split_words (lane->name) : NULL;
  gboolean is_region = FALSE;

  for (char **word = words; word != NULL && *word != NULL; word++)
    {
      if (g_strv_contains (other_words, *word))
        return FALSE;
      is_region |= g_strv_contains (region_words, *word);
    }
  return is_region;
}

static double
find_unit (const char *name)
{
  g_auto (GStrv) words = split_words (name);

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strv_contains ((const char *const *) words, units[i].word))
      return units[i].bytes;
  return 0;
}

static Region
make_region (const LsCounterFigures *figures)
{
  const LsLocatedEvent *first = &figures->first_point;
  Region region = { figures, g_strdup (figures->lane->name),
                    LS_WORDINGS_OF (ls_group_dup_title (figures->lane->group)),
                    find_unit (figures->lane->name), NAN };
  char *suffix = strrchr (region.name, '(');

  /* The unit in the name no longer holds once the values are bytes. */
  if (suffix != NULL && suffix > region.name && find_unit (suffix) > 0)
    {
      *suffix = '\0';
      g_strchomp (region.name);
    }
  if (first->row != NULL && first->row->n_events > 1)
    region.growth =
        (figures->last - ls_double_of_bits (first->event.value)) * MAX (region.unit_bytes, 1);
  return region;
}

/* For a column of values or of bytes alike. */
static LsTableCell
make_cell (double value)
{
  LsTableCell cell = ls_decimal_cell (value);

  cell.number = fabs (value) < MAX_BYTES ? llround (value) : 0;
  return cell;
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Region *region = &g_array_index (((const Regions *) data)->regions, Region, index);

  cells[0].text = region->name;
  cells[1] = (LsTableCell){ ls_wordings_get (region->group), .is_muted = TRUE };
  cells[2] = make_cell (region->figures->minimum * MAX (region->unit_bytes, 1));
  cells[3] = make_cell (region->figures->maximum * MAX (region->unit_bytes, 1));
  cells[4] = make_cell (region->growth);
  cells[5] = (LsTableCell){ region->unit_bytes > 0 ? "bytes" : "", .is_muted = TRUE };
}

static int
compare_regions (gconstpointer first, gconstpointer second)
{
  const Region *a = first, *b = second;
  double a_growth = isnan (a->growth) ? -INFINITY : a->growth,
         b_growth = isnan (b->growth) ? -INFINITY : b->growth;

  return (a_growth < b_growth) - (a_growth > b_growth);
}

static void
clear_region (gpointer data)
{
  g_free (((Region *) data)->name);
  g_free (((Region *) data)->group);
}

static void
free_regions (gpointer data)
{
  Regions *self = data;

  g_array_unref (self->regions);
  ls_table_unref (self->counters);
  g_free (self);
}

/* People get sizes in KiB, MiB and so on if every value is in bytes. */
static void
choose_columns (Regions *self)
{
  memcpy (self->columns, columns, sizeof columns);
  for (guint i = 0; i < self->regions->len; i++)
    {
      const Region *region = &g_array_index (self->regions, Region, i);

      if (region->unit_bytes == 0 || region->figures->minimum < 0
          || region->figures->maximum * region->unit_bytes >= MAX_BYTES)
        return;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    if (columns[i].type == LS_COLUMN_VALUE)
      self->columns[i].type = LS_COLUMN_BYTES;
  self->columns[G_N_ELEMENTS (columns) - 1].title = NULL;
}

static GBytes *
dup_region_lanes (const LsScope *scope)
{
  guint n_lanes = scope->capture->lanes->len;
  guint8 *is_chosen = g_new0 (guint8, n_lanes + 1);

  for (guint i = 0; i < n_lanes; i++)
    {
      const LsLane *lane = ls_capture_get_lane (scope->capture, i);

      is_chosen[i] = ls_scope_has_lane (scope, lane) && ls_lane_is_memory_region (lane);
    }
  return g_bytes_new_take (is_chosen, n_lanes);
}

LsTable *
ls_region_table_new (const LsScope *scope, GCancellable *cancellable)
{
  static const LsTableClass class = { get_row, free_regions };
  g_autoptr (GBytes) lanes = dup_region_lanes (scope);
  LsTable *counters = ls_counter_table_new (
      &(LsScope){ scope->capture, scope->range, lanes, scope->matcher }, cancellable);
  Regions *self;

  if (counters == NULL)
    return NULL;
  self = g_new (Regions, 1);
  *self = (Regions){ counters, g_array_new (FALSE, FALSE, sizeof (Region)) };
  g_array_set_clear_func (self->regions, clear_region);
  for (guint64 i = 0; i < ls_table_count_rows (counters); i++)
    {
      Region region = make_region (ls_counter_table_get_figures (counters, i));

      g_array_append_val (self->regions, region);
    }
  g_array_sort (self->regions, compare_regions);
  choose_columns (self);
  return ls_table_new (&class, self->columns, G_N_ELEMENTS (columns), self->regions->len, self);
}

const LsCounterFigures *
ls_region_table_get_figures (const LsTable *table, guint64 index)
{
  return g_array_index (((const Regions *) ls_table_get_data (table))->regions, Region, index)
      .figures;
}

gboolean
ls_table_has_regions (const LsTable *table)
{
  guint n_columns;

  return ls_table_get_columns (table, &n_columns)->explanation == columns->explanation;
}
