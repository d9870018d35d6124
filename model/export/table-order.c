#include "model/export/table-order.h"

#include <string.h>

#define ROWS_PER_CHECK 4096
#define INSERTION_SORT_ROWS 24
#define SIGN_BIT (G_GUINT64_CONSTANT (1) << 63)
#define LAST_KEY G_MAXUINT64

typedef struct __attribute__ ((packed, aligned (4)))
{
  guint64 key;
  guint32 index;
} Entry;

typedef struct
{
  Entry *entries;
  GPtrArray *texts;    /* for a column of text: the keys index into this until they are ranked */
  GHashTable *numbers; /* the address of a text to its index, plus one */
  GCancellable *cancellable;
  GRand *pivots; /* so that no order of the rows makes it slow */
} Sorting;

const LsColumn *
ls_table_find_sort_column (const LsTable *table, LsTableSort sort)
{
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);

  for (guint i = 0; i < n_columns && ls_table_count_rows (table) <= LS_TABLE_MAX_SORTED_ROWS; i++)
    if (g_strcmp0 (columns[i].key, sort.key) == 0)
      return &columns[i];
  return NULL;
}

LsTableSort
ls_table_resolve_sort (const LsTable *table, LsTableSort sort)
{
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);

  if (ls_table_find_sort_column (table, sort) != NULL)
    return sort;
  for (guint i = 0; i < n_columns; i++)
    if (columns[i].is_presorted)
      return (LsTableSort){ columns[i].key };
  return (LsTableSort){ NULL };
}

gboolean
ls_table_needs_sorting (const LsTable *table, LsTableSort sort)
{
  const LsColumn *column = ls_table_find_sort_column (table, sort);

  return column != NULL && (sort.is_reversed || !column->is_presorted);
}

gboolean
ls_column_sorts_descending (const LsColumn *column, gboolean is_reversed)
{
  gboolean is_amount = column->type != LS_COLUMN_TEXT && column->type != LS_COLUMN_TIME
                       && column->type != LS_COLUMN_ID;

  return is_reversed ? !is_amount : is_amount;
}

/* Keys compare as unsigned numbers just as their cells do. */
static guint64
key_decimal (double value)
{
  guint64 bits = 0;

  if (value != 0)
    memcpy (&bits, &value, sizeof bits);
  return bits & SIGN_BIT ? ~bits : bits | SIGN_BIT;
}

static guint64
direct_key (guint64 key, gboolean descends)
{
  return MIN (descends ? ~key : key, LAST_KEY - 1);
}

static guint64
number_text (Sorting *self, const char *text)
{
  guint number = GPOINTER_TO_UINT (g_hash_table_lookup (self->numbers, text));

  if (number == 0)
    {
      g_ptr_array_add (self->texts, (gpointer) text);
      number = self->texts->len;
      g_hash_table_insert (self->numbers, (gpointer) text, GUINT_TO_POINTER (number));
    }
  return number - 1;
}

static guint64
key_cell (Sorting *self, const LsTableCell *cell, LsColumnType type, gboolean descends)
{
  if (cell->is_unmeasured)
    return LAST_KEY;
  if (type == LS_COLUMN_TEXT)
    return cell->text && *cell->text ? number_text (self, cell->text) : LAST_KEY;
  if (ls_column_type_is_decimal (type))
    return direct_key (key_decimal (cell->decimal), descends);
  return direct_key ((guint64) cell->number ^ SIGN_BIT, descends);
}

static int
compare_texts (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *self = data;
  const char *one = g_ptr_array_index (self->texts, *(const guint32 *) a);
  const char *other = g_ptr_array_index (self->texts, *(const guint32 *) b);
  int order = g_cancellable_is_cancelled (self->cancellable) ? 1 : g_ascii_strcasecmp (one, other);

  return order != 0 ? order : strcmp (one, other);
}

static void
rank_texts (Sorting *self, gsize count, gboolean descends)
{
  guint n_texts = self->texts->len;
  g_autofree guint32 *sorted = g_new (guint32, n_texts + 1);
  g_autofree guint32 *ranks = g_new0 (guint32, n_texts + 1);

  for (guint i = 0; i < n_texts; i++)
    sorted[i] = i;
  g_qsort_with_data (sorted, (int) n_texts, sizeof *sorted, compare_texts, self);
  for (guint i = 1; i < n_texts; i++)
    ranks[sorted[i]] =
        ranks[sorted[i - 1]] + (compare_texts (&sorted[i - 1], &sorted[i], self) != 0);
  for (gsize i = 0; i < count; i++)
    if (self->entries[i].key != LAST_KEY)
      self->entries[i].key = direct_key (ranks[self->entries[i].key] + 1, descends);
}

static inline gboolean
precedes (Entry one, Entry other)
{
  return one.key < other.key || (one.key == other.key && one.index < other.index);
}

static void
sort_by_insertion (Entry *entries, gsize count)
{
  for (gsize i = 1; i < count; i++)
    {
      Entry entry = entries[i];
      gsize at = i;

      for (; at > 0 && precedes (entry, entries[at - 1]); at--)
        entries[at] = entries[at - 1];
      entries[at] = entry;
    }
}

/* Returns where the entry that was at @pivot_at ends up. The loop has no branch to mispredict. */
static gsize
partition (Entry *entries, gsize count, gsize pivot_at)
{
  Entry pivot = entries[pivot_at];
  gsize split = 0;

  entries[pivot_at] = entries[count - 1];
  for (gsize i = 0; i + 1 < count; i++)
    {
      Entry entry = entries[i];

      entries[i] = entries[split];
      entries[split] = entry;
      split += (entry.key < pivot.key) | ((entry.key == pivot.key) & (entry.index < pivot.index));
    }
  entries[count - 1] = entries[split];
  entries[split] = pivot;
  return split;
}

/* A quicksort, since qsort() needs a second array and cannot be cancelled. No two entries are
 * equal. */
static void
sort_entries (Sorting *self, Entry *entries, gsize count)
{
  while (count > INSERTION_SORT_ROWS)
    {
      gsize split;

      if (g_cancellable_is_cancelled (self->cancellable))
        return;
      split = partition (entries, count, g_rand_int (self->pivots) % count);
      if (split < count / 2)
        {
          sort_entries (self, entries, split);
          entries += split + 1;
          count -= split + 1;
        }
      else
        {
          sort_entries (self, entries + split + 1, count - split - 1);
          count = split;
        }
    }
  sort_by_insertion (entries, count);
}

static gboolean
read_keys (Sorting *self, const LsTable *table, const LsColumn *column, gboolean descends)
{
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  gsize count = ls_table_count_rows (table);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  for (gsize i = 0; i < count; i++)
    {
      if (i % ROWS_PER_CHECK == 0 && g_cancellable_is_cancelled (self->cancellable))
        return FALSE;
      ls_table_get_row (table, i, cells);
      self->entries[i] =
          (Entry){ key_cell (self, &cells[column - columns], column->type, descends), (guint32) i };
    }
  if (column->type == LS_COLUMN_TEXT)
    rank_texts (self, count, descends);
  return TRUE;
}

static gboolean
is_sorted (const Entry *entries, gsize count)
{
  for (gsize i = 1; i < count; i++)
    if (precedes (entries[i], entries[i - 1]))
      return FALSE;
  return TRUE;
}

/* Takes over @entries, and keeps only their indexes, in place. */
static GBytes *
shrink_to_order (Entry *entries, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      guint32 index = entries[i].index;

      memcpy ((char *) entries + i * sizeof index, &index, sizeof index);
    }
  return g_bytes_new_take (g_realloc (entries, count * sizeof (guint32)), count * sizeof (guint32));
}

GBytes *
ls_table_dup_order (const LsTable *table, LsTableSort sort, GCancellable *cancellable)
{
  const LsColumn *column = ls_table_find_sort_column (table, sort);
  gsize count = ls_table_needs_sorting (table, sort) ? ls_table_count_rows (table) : 0;
  g_autofree Entry *entries = g_new0 (Entry, count);
  g_autoptr (GPtrArray) texts = g_ptr_array_new ();
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autoptr (GRand) pivots = g_rand_new_with_seed (0);
  Sorting self = { entries, texts, numbers, cancellable, pivots };

  if (count == 0
      || !read_keys (&self, table, column, ls_column_sorts_descending (column, sort.is_reversed))
      || is_sorted (entries, count))
    return NULL;
  sort_entries (&self, entries, count);
  return g_cancellable_is_cancelled (cancellable)
             ? NULL
             : shrink_to_order (g_steal_pointer (&entries), count);
}
