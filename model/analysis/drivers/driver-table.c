#include "model/analysis/drivers/driver-table.h"

#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/drivers/driver-tree.h"

#include "model/base/text.h"
#include "model/base/units.h"

#define MAX_EVENT_CHARACTERS 40
#define MAX_THREADS_IN_TERM 64

enum
{
  NAME,
  SHARE,
  TIME,
  COUNT,
  DETAIL,
  NOTE,
  LEVEL,
  KIND,
  N_COLUMNS
};

static const LsColumn sample_columns[N_COLUMNS] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT,
    N_ ("A module, the call that led into it, or the own function that made the call") },
  { "share", N_ ("Share"), LS_COLUMN_SHARE,
    N_ ("Of all samples, those in own code included. What a GPU driver calls counts for it."),
    .has_bar = TRUE },
  { "time_ns", N_ ("CPU time"), LS_COLUMN_DURATION,
    N_ ("Summed over threads, from the samples’ periods") },
  { "samples", N_ ("Samples"), LS_COLUMN_COUNT,
    N_ ("The fewer they are, the less exact the share is"), .spare_rank = 2 },
  { "symbol_coverage", N_ ("Named"), LS_COLUMN_SHARE,
    N_ ("Symbol coverage: the share of these samples whose function in the module has a name"),
    .spare_rank = 1 },
  { "note", N_ ("What it is"), LS_COLUMN_TEXT,
    N_ ("What a well-known module does, or why time cannot be charged") },
  { "level", NULL, LS_COLUMN_TEXT },
  { "kind", NULL, LS_COLUMN_TEXT },
};

static const LsColumn call_columns[N_COLUMNS] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT,
    N_ ("An API, a call into it, or the slice that made the call") },
  { "share", N_ ("Share"), LS_COLUMN_SHARE, N_ ("Of the time in all API calls that do not wait"),
    .has_bar = TRUE },
  { "time_ns", N_ ("Working"), LS_COLUMN_DURATION,
    N_ ("Elapsed time in calls that are not known to wait, summed over threads") },
  { "calls", N_ ("Calls"), LS_COLUMN_COUNT, N_ ("Calls that lie in no other API call"),
    .spare_rank = 1 },
  { "waiting_ns", N_ ("May wait"), LS_COLUMN_DURATION,
    N_ ("Elapsed time in calls that can wait for the GPU or the display, such as a synchronize, "
        "a map or a present") },
  { "note", NULL, LS_COLUMN_TEXT },
  { "level", NULL, LS_COLUMN_TEXT },
  { "kind", NULL, LS_COLUMN_TEXT },
};

typedef struct
{
  LsDrivers *drivers;
  LsDriverOrder order;
  guint depth;
  guint64 whole;
  GPtrArray *charges;
  GArray *groups;
  LsColumn columns[N_COLUMNS];
} Level;

static LsDriverLevel
get_level (const Level *self)
{
  return self->order == LS_DRIVERS_BY_MODULE ? self->depth : LS_LEVEL_CALLER - self->depth;
}

static const LsChargeGroup *
get_group (const Level *self, guint64 index)
{
  return &g_array_index (self->groups, LsChargeGroup, index);
}

static void
name_the_nameless (const Level *self, const LsChargeGroup *group, LsTableCell *cells)
{
  gboolean has_samples = self->drivers->basis == LS_BASIS_SAMPLES;

  if (group->is_workers)
    {
      cells[NAME].text = _ ("[driver’s worker threads]");
      cells[NOTE].text =
          _ ("The driver’s own threads: no single call can be charged with their work");
      cells[LEVEL].text = "workers";
    }
  else if (get_level (self) == LS_LEVEL_MODULE)
    cells[NAME].text = has_samples ? _ ("[unknown module]") : _ ("[unnamed API]");
  else if (get_level (self) == LS_LEVEL_CALL)
    {
      cells[NAME].text = _ ("[unknown call]");
      cells[NOTE].text = _ ("No API call was recorded here, and the stack names none");
    }
  else
    {
      cells[NAME].text = has_samples ? _ ("[not charged]") : _ ("[outside any slice]");
      cells[NOTE].text =
          has_samples ? _ ("No own function is on the stack, and no slice is around it") : NULL;
    }
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  static const char *const level_ids[LS_N_DRIVER_LEVELS] = { "module", "call", "function" };
  const Level *self = data;
  const LsChargeGroup *group = get_group (self, index);
  gboolean has_samples = self->drivers->basis == LS_BASIS_SAMPLES;

  cells[NAME].text = group->name;
  cells[SHARE] = ls_decimal_cell (ls_share_of (group->amount, self->whole));
  cells[SHARE].bar = cells[SHARE].is_unmeasured ? 0 : cells[SHARE].decimal;
  cells[TIME] =
      (LsTableCell){ .number = (gint64) group->amount, .is_unmeasured = !self->drivers->is_time };
  cells[COUNT].number = (gint64) group->count;
  cells[DETAIL] = has_samples ? ls_decimal_cell (ls_share_of (group->named, group->amount))
                              : (LsTableCell){ .number = (gint64) group->waiting,
                                               .is_muted = group->waiting == 0 };
  cells[LEVEL].text = level_ids[get_level (self)];
  if (group->name == NULL)
    name_the_nameless (self, group, cells);
  else if (has_samples && get_level (self) == LS_LEVEL_MODULE)
    {
      LsModuleNote note = ls_module_note_find (group->name);

      cells[NOTE].text = note.explanation;
      cells[KIND].text = ls_module_kind_get_id (note.kind);
    }
  else if (get_level (self) == LS_LEVEL_CALL && group->largest->may_wait)
    cells[NOTE].text = _ ("May be waiting for the GPU or the display, rather than working");
  cells[NOTE] = (LsTableCell){ cells[NOTE].text ? cells[NOTE].text : "", .is_muted = TRUE };
}

static void
free_level (gpointer data)
{
  Level *self = data;

  g_array_unref (self->groups);
  g_ptr_array_unref (self->charges);
  ls_drivers_unref (self->drivers);
  g_free (self);
}

/* Workers have neither calls nor callers, so one row stands for both. */
static guint
find_child_depth (const Level *self, guint64 index)
{
  if (!get_group (self, index)->is_workers)
    return self->depth + 1;
  return self->order == LS_DRIVERS_BY_MODULE ? LS_N_DRIVER_LEVELS : LS_N_DRIVER_LEVELS - 1;
}

static gboolean
has_children (gconstpointer data, guint64 index)
{
  return find_child_depth (data, index) < LS_N_DRIVER_LEVELS;
}

static LsTable *new_table (Level level);

static LsTable *
new_children (gconstpointer data, guint64 index, GCancellable *cancellable)
{
  const Level *self = data;
  const LsChargeGroup *group = get_group (self, index);
  GPtrArray *charges = g_ptr_array_sized_new (group->n_charges);

  for (guint i = 0; i < group->n_charges; i++)
    g_ptr_array_add (charges, g_ptr_array_index (self->charges, group->first + i));
  return new_table (
      (Level){ self->drivers, self->order, find_child_depth (self, index), self->whole, charges });
}

/* Takes over the charges of @level. */
static LsTable *
new_table (Level level)
{
  static const LsTableClass class = { get_row, free_level, has_children, new_children };
  Level *self = g_memdup2 (&level, sizeof level);

  ls_drivers_ref (self->drivers);
  self->groups = ls_charges_group (self->charges, self->drivers->basis, get_level (self));
  for (guint i = 0; i < N_COLUMNS; i++)
    self->columns[i] =
        self->drivers->basis == LS_BASIS_SAMPLES ? sample_columns[i] : call_columns[i];
  if (!self->drivers->is_time)
    self->columns[TIME].title = NULL;
  return ls_table_new (&class, self->columns, N_COLUMNS, self->groups->len, self);
}

LsTable *
ls_driver_table_new (LsDrivers *drivers, LsDriverOrder order)
{
  GPtrArray *charges = g_ptr_array_sized_new (drivers->charges->len);
  guint64 whole = drivers->whole;

  for (guint i = 0; i < drivers->charges->len; i++)
    {
      LsCharge *charge = &g_array_index (drivers->charges, LsCharge, i);

      g_ptr_array_add (charges, charge);
      if (drivers->basis == LS_BASIS_CALLS && charge->may_wait)
        whole -= MIN (charge->sum.weight, whole);
    }
  return new_table ((Level){ drivers, order, 0, whole, charges });
}

const LsCharge *
ls_driver_table_get_charge (const LsTable *table, guint64 index)
{
  return get_group (ls_table_get_data (table), index)->largest;
}

const char *
ls_driver_table_get_note (const LsTable *table, guint64 index)
{
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  ls_table_get_row (table, index, cells);
  return cells[NOTE].text;
}

/* NULL if they are more than a filter holds. */
static char *
dup_threads_term (const Level *self, const LsChargeGroup *group)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < group->n_charges; i++)
    {
      const LsCharge *charge = g_ptr_array_index (self->charges, group->first + i);
      g_autofree char *term = g_hash_table_add (seen, (gpointer) charge->thread)
                                  ? ls_filter_dup_lane_term (charge->thread)
                                  : NULL;

      if (term != NULL)
        g_string_append_printf (text, "%s(%s)", text->len > 0 ? " or " : "", term);
    }
  return g_string_free (text, g_hash_table_size (seen) > MAX_THREADS_IN_TERM);
}

char *
ls_driver_table_dup_term (const LsTable *table, guint64 index)
{
  const Level *self = ls_table_get_data (table);
  const LsChargeGroup *group = get_group (self, index);

  if (group->is_workers)
    return dup_threads_term (self, group);
  if (group->name == NULL)
    return NULL;
  if (get_level (self) != LS_LEVEL_MODULE)
    return ls_filter_dup_term ("name", group->name);
  return self->drivers->basis == LS_BASIS_SAMPLES ? ls_filter_dup_term ("module", group->name)
                                                  : NULL;
}

char *
ls_drivers_dup_caption (const LsDrivers *drivers)
{
  g_autofree char *event = NULL, *own = NULL, *gpu = NULL, *named = NULL;

  if (drivers->basis == LS_BASIS_CALLS)
    return g_strdup (
        _ ("From the API calls’ durations, not from samples: a call that blocks counts "
           "in full, and the driver’s threads are not seen."));
  if (isnan (drivers->symbol_coverage))
    return g_strdup ("");
  event = ls_text_dup_line (drivers->event, MAX_EVENT_CHARACTERS);
  own = ls_format_share (drivers->shares[LS_OWNER_PROGRAM]);
  gpu = ls_format_share (drivers->shares[LS_OWNER_GPU_DRIVER]);
  named = ls_format_share (drivers->symbol_coverage);
  return g_strdup_printf (
      _ ("Of the “%s” samples, %s are in own code and %s in GPU drivers; %s have names."), event,
      own, gpu, named);
}

const char *
ls_drivers_explain_absence (const LsDrivers *drivers)
{
  if (drivers->n_samples > 0)
    return _ ("Every sample is in own code, so no time went to a driver or library.");
  if (drivers->basis == LS_BASIS_SAMPLES && drivers->event == NULL)
    return ls_advise_after (
        _ ("Driver time was not sampled."), drivers->capture, LS_LACKS_SAMPLES,
        _ ("Record CPU samples with stacks, as with “perf record --call-graph dwarf”."));
  if (drivers->basis == LS_BASIS_CALLS && !ls_capture_has_source (drivers->capture, LS_SOURCE_API))
    return ls_advise_after (_ ("Driver time was not measured."), drivers->capture, LS_LACKS_SAMPLES,
                            _ ("Record API calls, or CPU samples with stacks, as with “perf record "
                               "--call-graph dwarf”."));
  return NULL;
}
