#include "model/analysis/profile/ranking-table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/samples.h"
#include "model/base/text.h"
#include "model/base/wordings.h"

#define MAX_EVENT_CHARACTERS 24

static const LsColumn slice_columns[] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
  { "called_from", N_ ("Called from"), LS_COLUMN_TEXT,
    N_ ("Its main callers; expand the row for all"), .spare_rank = 6 },
  { "self_ns", N_ ("Self"), LS_COLUMN_DURATION, N_ ("Spent in it directly, without what it calls"),
    .has_bar = TRUE, .is_presorted = TRUE },
  { "total_ns", N_ ("Total"), LS_COLUMN_DURATION,
    N_ ("Spent in it and in what it calls; recursion counts once") },
  { "count", N_ ("Count"), LS_COLUMN_COUNT, N_ ("Slices that touch the range"), .spare_rank = 1 },
  { "mean_ns", N_ ("Mean"), LS_COLUMN_DURATION, N_ ("The mean duration, within the range"),
    .spare_rank = 3 },
  { "median_ns", N_ ("Median"), LS_COLUMN_DURATION, N_ ("Half of the slices take no longer"),
    .spare_rank = 5 },
  { "p95_ns", N_ ("p95"), LS_COLUMN_DURATION, N_ ("95 in 100 of the slices take no longer"),
    .spare_rank = 4 },
  { "longest_ns", N_ ("Longest"), LS_COLUMN_DURATION, N_ ("Double-click the row to go to it"),
    .spare_rank = 2 },
};

static const LsColumn sample_columns[] = {
  { "name", N_ ("Name"), LS_COLUMN_TEXT },
  { "module", N_ ("Module"), LS_COLUMN_TEXT, .spare_rank = 2 },
  { "self_share", N_ ("Self"), LS_COLUMN_SHARE,
    N_ ("The share of the weight that was sampled in it directly"), .has_bar = TRUE,
    .is_presorted = TRUE },
  { "total_share", N_ ("Total"), LS_COLUMN_SHARE,
    N_ ("The share of the weight that was sampled in it or in what it calls") },
  { "self_samples", N_ ("Samples"), LS_COLUMN_COUNT, N_ ("Samples taken in it directly"),
    .spare_rank = 3 },
  { "total_samples", NULL, LS_COLUMN_COUNT },
  { "self_weight", NULL, LS_COLUMN_COUNT },
  { "total_weight", NULL, LS_COLUMN_COUNT },
};

G_STATIC_ASSERT (G_N_ELEMENTS (sample_columns) + LS_MAX_RANKED_EVENTS <= LS_TABLE_MAX_COLUMNS);

typedef struct
{
  LsRanking *ranking;
  double largest; /* the self time of a full bar */
  LsColumn columns[LS_TABLE_MAX_COLUMNS];
  guint n_columns;
} Data;

static const char *
get_name (const LsRanking *ranking, const LsRankedRow *row)
{
  return ls_ranking_has_groups (ranking)
             ? ls_wordings_get (row->hotspot.name)
             : ls_profile_get_function_name (ranking->profile, row->key);
}

static void
get_slice_cells (const Data *self, const LsRankedRow *row, LsTableCell *cells)
{
  gboolean lacks_statistics = !self->ranking->has_statistics || row->hotspot.count == 0;
  const LsTableCell filled[G_N_ELEMENTS (slice_columns)] = {
    { *row->hotspot.name ? get_name (self->ranking, row) : _ ("(no name)") },
    { ls_wordings_get (row->called_from), .is_muted = TRUE },
    { .number = row->hotspot.self_ns, .bar = (double) row->hotspot.self_ns / self->largest },
    { .number = row->hotspot.total_ns },
    { .number = (gint64) row->hotspot.count },
    { .number = row->mean_ns, .is_unmeasured = lacks_statistics },
    { .number = row->median_ns, .is_unmeasured = lacks_statistics },
    { .number = row->p95_ns, .is_unmeasured = lacks_statistics },
    { .number = row->longest_ns, .is_unmeasured = lacks_statistics },
  };

  memcpy (cells, filled, sizeof filled);
}

static void
get_sample_cells (const Data *self, guint index, LsTableCell *cells)
{
  const LsRanking *ranking = self->ranking;
  const LsHotspot *hotspot = &ls_ranking_get_row (ranking, index)->hotspot;
  double whole = MAX (ranking->whole, 1);
  const LsTableCell filled[G_N_ELEMENTS (sample_columns)] = {
    { get_name (ranking, ls_ranking_get_row (ranking, index)) },
    { ls_ranking_has_groups (ranking) ? NULL : hotspot->module, .is_muted = TRUE },
    { .decimal = (double) hotspot->self_weight / whole,
      .bar = (double) hotspot->self_weight / self->largest },
    { .decimal = (double) hotspot->total_weight / whole },
    { .number = (gint64) hotspot->count },
    { .number = (gint64) hotspot->total_count },
    { .number = hotspot->self_weight },
    { .number = hotspot->total_weight },
  };

  memcpy (cells, filled, sizeof filled);
  for (guint i = 0; ranking->events != NULL && i < ranking->events->len; i++)
    cells[G_N_ELEMENTS (filled) + i].decimal =
        (double) ranking->event_weights[(gsize) index * ranking->events->len + i];
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Data *self = data;

  if (self->ranking->profile->options.source == LS_SOURCE_SAMPLES)
    get_sample_cells (self, (guint) index, cells);
  else
    get_slice_cells (self, ls_ranking_get_row (self->ranking, (guint) index), cells);
}

static void
free_data (gpointer data)
{
  ls_ranking_free (((Data *) data)->ranking);
  g_free (data);
}

static gboolean
has_children (gconstpointer data, guint64 index)
{
  return ls_ranking_get_row (((const Data *) data)->ranking, (guint) index)->has_children;
}

static gboolean
has_key (const Data *self, const char *key)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (g_strcmp0 (self->columns[i].key, key) == 0)
      return TRUE;
  return FALSE;
}

/* An event's name comes from the capture, and a key must be safe in any format. */
static void
add_event_column (Data *self, const char *event)
{
  GStringChunk *texts = self->ranking->texts;
  g_autofree char *title = ls_text_dup_line (*event ? event : "?", MAX_EVENT_CHARACTERS);
  g_autoptr (GString) key = g_string_append (g_string_new ("weight_"), title);

  g_strcanon (key->str, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
  while (has_key (self, key->str))
    g_string_append_c (key, '_');
  self->columns[self->n_columns] = (LsColumn){
    g_string_chunk_insert (texts, key->str), g_string_chunk_insert (texts, title), LS_COLUMN_VALUE,
    N_ ("How often this event happened in it directly, as estimated from the samples"),
    .spare_rank = 1
  };
  self->n_columns++;
}

static void
choose_columns (Data *self)
{
  const LsRanking *ranking = self->ranking;
  gboolean has_samples = ranking->profile->options.source == LS_SOURCE_SAMPLES;

  self->n_columns = has_samples ? G_N_ELEMENTS (sample_columns) : G_N_ELEMENTS (slice_columns);
  memcpy (self->columns, has_samples ? sample_columns : slice_columns,
          self->n_columns * sizeof (LsColumn));
  for (guint i = 0; ranking->events != NULL && i < ranking->events->len; i++)
    add_event_column (
        self, ls_capture_get_name (ranking->profile->scope.capture,
                                   g_array_index (ranking->events, LsSampledEvent, i).label));
}

static LsTable *new_children (gconstpointer data, guint64 index, GCancellable *cancellable);

static LsTable *
new_table (LsRanking *ranking, double largest)
{
  static const LsTableClass class = { get_row, free_data, has_children, new_children };
  Data *self = g_new (Data, 1);

  *self = (Data){ ranking, MAX (largest, 1) };
  choose_columns (self);
  return ls_table_new (&class, self->columns, self->n_columns, ranking->rows->len, self);
}

static LsTable *
new_children (gconstpointer data, guint64 index, GCancellable *cancellable)
{
  const Data *parent = data;
  LsRanking *ranking = ls_ranking_new_children (parent->ranking, (guint) index, cancellable);

  return ranking ? new_table (ranking, parent->largest) : NULL;
}

LsTable *
ls_ranking_table_new (LsRanking *ranking)
{
  return new_table (ranking, ranking->rows->len > 0
                                 ? (double) ls_ranking_get_row (ranking, 0)->hotspot.self_ns
                                 : 0);
}

const LsRanking *
ls_ranking_table_get_ranking (const LsTable *table)
{
  return ((const Data *) ls_table_get_data (table))->ranking;
}
