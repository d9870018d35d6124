#include "model/export/outline.h"

#define ROWS_PER_CHECK 4096

/* A row's index is where it is in its table, and its place is where it is once sorted. */
typedef struct
{
  guint64 place;
  LsOutline *children;
} Branch;

struct _LsOutline
{
  LsTable *table;
  LsTableSort sort; /* its key is interned */
  GBytes *order;    /* NULL for the table's own */
  GArray *branches; /* the expanded rows, by place */
  guint64 n_lines;
};

/* Where a line is within one level: a row, or somewhere under it. */
typedef struct
{
  guint64 place;
  LsOutline *children; /* NULL unless it is expanded */
  guint64 line_below;  /* among @children; LS_NO_LINE for the row itself */
} Step;

static void
clear_branch (gpointer data)
{
  ls_outline_unref (((Branch *) data)->children);
}

static void
clear_outline (gpointer data)
{
  LsOutline *self = data;

  g_array_unref (self->branches);
  g_bytes_unref (self->order);
  ls_table_unref (self->table);
}

LsOutline *
ls_outline_ref (LsOutline *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ls_outline_unref (LsOutline *self)
{
  g_atomic_rc_box_release_full (self, clear_outline);
}

static LsOutline *
new_level (LsTable *table, LsTableSort sort, GBytes *order)
{
  LsOutline *self = g_atomic_rc_box_new (LsOutline);

  *self = (LsOutline){ ls_table_ref (table),
                       { g_intern_string (sort.key), sort.is_reversed },
                       order ? g_bytes_ref (order) : NULL,
                       g_array_new (FALSE, FALSE, sizeof (Branch)),
                       ls_table_count_rows (table) };
  g_array_set_clear_func (self->branches, clear_branch);
  return self;
}

static const Branch *
get_branch (const LsOutline *self, guint number)
{
  return &g_array_index (self->branches, Branch, number);
}

static void
add_branch (LsOutline *self, guint64 place, LsOutline *children)
{
  Branch branch = { place, ls_outline_ref (children) };
  guint at = self->branches->len;

  while (at > 0 && get_branch (self, at - 1)->place > place)
    at--;
  g_array_insert_val (self->branches, at, branch);
  self->n_lines += children->n_lines;
}

static guint64
get_index (const LsOutline *self, guint64 place)
{
  return self->order ? ((const guint32 *) g_bytes_get_data (self->order, NULL))[place] : place;
}

static guint64
find_place (const LsOutline *self, guint64 index)
{
  const guint32 *order = self->order ? g_bytes_get_data (self->order, NULL) : NULL;
  guint64 place = 0;

  if (order == NULL)
    return index;
  while (order[place] != index)
    place++;
  return place;
}

static guint64
find_line (const LsOutline *self, guint64 place)
{
  guint64 line = place;

  for (guint i = 0; i < self->branches->len && get_branch (self, i)->place < place; i++)
    line += get_branch (self, i)->children->n_lines;
  return line;
}

static Step
find_step (const LsOutline *self, guint64 line)
{
  for (guint i = 0; i < self->branches->len && get_branch (self, i)->place <= line; i++)
    {
      const Branch *branch = get_branch (self, i);

      if (line - branch->place <= branch->children->n_lines)
        return (Step){ branch->place, branch->children,
                       line == branch->place ? LS_NO_LINE : line - branch->place - 1 };
      line -= branch->children->n_lines;
    }
  return (Step){ line, NULL, LS_NO_LINE };
}

static gboolean
has_same_text (const LsTable *table, guint64 index, const LsTableCell *wanted)
{
  guint n_columns;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  ls_table_get_row (table, index, cells);
  for (guint i = 0; i < n_columns; i++)
    if (columns[i].type == LS_COLUMN_TEXT && g_strcmp0 (cells[i].text, wanted[i].text) != 0)
      return FALSE;
  return TRUE;
}

/* The text of a row of @other, in the columns of @table. FALSE if their text columns differ. */
static gboolean
read_text (const LsTable *table, const LsTable *other, guint64 index, LsTableCell *wanted)
{
  guint n_columns;
  guint n_others;
  const LsColumn *columns = ls_table_get_columns (table, &n_columns);
  const LsColumn *others = ls_table_get_columns (other, &n_others);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  ls_table_get_row (other, index, cells);
  for (guint i = 0; i < n_columns; i++)
    {
      guint at = 0;

      while (at < n_others && g_strcmp0 (others[at].key, columns[i].key) != 0)
        at++;
      if (at == n_others && columns[i].type == LS_COLUMN_TEXT)
        return FALSE;
      wanted[i].text = at < n_others ? cells[at].text : NULL;
    }
  return TRUE;
}

/* The index in @table of the row that is @index of @other, or LS_NO_LINE. */
static guint64
match_row (const LsTable *table, const LsTable *other, guint64 index, GCancellable *cancellable)
{
  guint64 n_rows = ls_table_count_rows (table);
  LsTableCell wanted[LS_TABLE_MAX_COLUMNS] = { 0 };

  if (table == other)
    return index;
  if (ls_table_is_slow (table) || !read_text (table, other, index, wanted))
    return LS_NO_LINE;
  /* Where several rows read alike, the one in the same position is the likeliest. */
  if (index < n_rows && has_same_text (table, index, wanted))
    return index;
  for (guint64 i = 0; i < n_rows; i++)
    if (i % ROWS_PER_CHECK == 0 && g_cancellable_is_cancelled (cancellable))
      break;
    else if (has_same_text (table, i, wanted))
      return i;
  return LS_NO_LINE;
}

static void
copy_branch (LsOutline *self, const LsOutline *model, const Branch *branch,
             GCancellable *cancellable)
{
  guint64 index =
      match_row (self->table, model->table, get_index (model, branch->place), cancellable);
  g_autoptr (LsTable) table = NULL;
  g_autoptr (LsOutline) children = NULL;
  guint64 place;

  if (index == LS_NO_LINE)
    return;
  place = find_place (self, index);
  if (find_step (self, find_line (self, place)).children != NULL)
    return;
  table = self->table == model->table ? ls_table_ref (branch->children->table)
                                      : ls_table_new_children (self->table, index, cancellable);
  children = table ? ls_outline_new (table, self->sort, branch->children, cancellable) : NULL;
  if (children != NULL)
    add_branch (self, place, children);
}

LsOutline *
ls_outline_new (LsTable *table, LsTableSort sort, const LsOutline *model, GCancellable *cancellable)
{
  g_autoptr (GBytes) order = ls_table_dup_order (table, sort, cancellable);
  g_autoptr (LsOutline) self = new_level (table, sort, order);

  if (order != NULL && !ls_table_prepare_any_order (table, cancellable))
    return NULL;
  for (guint i = 0;
       model != NULL && i < model->branches->len && !g_cancellable_is_cancelled (cancellable); i++)
    copy_branch (self, model, get_branch (model, i), cancellable);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

LsTable *
ls_outline_get_table (const LsOutline *self)
{
  return self->table;
}

LsTableSort
ls_outline_get_sort (const LsOutline *self)
{
  return self->sort;
}

guint64
ls_outline_count_lines (const LsOutline *self)
{
  return self->n_lines;
}

static LsLine
locate (const LsOutline *self, guint64 line, const LsOutline **children)
{
  LsLine found = { .parent = LS_NO_LINE };
  Step step = find_step (self, line);

  while (step.line_below != LS_NO_LINE)
    {
      found.depth++;
      found.parent = line - step.line_below - 1;
      self = step.children;
      step = find_step (self, step.line_below);
    }
  found.table = self->table;
  found.index = get_index (self, step.place);
  found.is_expanded = step.children != NULL;
  found.n_below = step.children ? step.children->n_lines : 0;
  *children = step.children;
  return found;
}

LsLine
ls_outline_get_line (const LsOutline *self, guint64 line)
{
  const LsOutline *children;

  return locate (self, line, &children);
}

/* A copy in which @children, which may be NULL, hang under @line. */
static LsOutline *
graft (const LsOutline *self, guint64 line, LsOutline *children)
{
  LsOutline *copy = new_level (self->table, self->sort, self->order);
  Step step = find_step (self, line);
  g_autoptr (LsOutline) below =
      step.line_below == LS_NO_LINE ? NULL : graft (step.children, step.line_below, children);

  for (guint i = 0; i < self->branches->len; i++)
    if (get_branch (self, i)->place != step.place)
      add_branch (copy, get_branch (self, i)->place, get_branch (self, i)->children);
  if (below != NULL || children != NULL)
    add_branch (copy, step.place, below ? below : children);
  return copy;
}

LsOutline *
ls_outline_expand (LsOutline *self, guint64 line, GCancellable *cancellable)
{
  LsLine row = ls_outline_get_line (self, line);
  g_autoptr (LsTable) table = NULL;
  g_autoptr (LsOutline) children = NULL;

  if (!row.is_expanded && row.depth < LS_OUTLINE_MAX_DEPTH)
    table = ls_table_new_children (row.table, row.index, cancellable);
  if (table != NULL)
    children = ls_outline_new (table, self->sort, NULL, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  return children ? graft (self, line, children) : ls_outline_ref (self);
}

LsOutline *
ls_outline_collapse (LsOutline *self, guint64 line)
{
  return graft (self, line, NULL);
}

LsOutline *
ls_outline_collapse_all (LsOutline *self)
{
  return new_level (self->table, self->sort, self->order);
}

guint64
ls_outline_find_row (const LsOutline *self, guint64 parent, guint64 index)
{
  const LsOutline *level = self;

  if (parent != LS_NO_LINE)
    locate (self, parent, &level);
  if (level == NULL || index >= ls_table_count_rows (level->table))
    return LS_NO_LINE;
  return (parent == LS_NO_LINE ? 0 : parent + 1) + find_line (level, find_place (level, index));
}

guint64
ls_outline_follow (const LsOutline *self, const LsOutline *other, guint64 line,
                   GCancellable *cancellable)
{
  guint64 n_above = 0;

  while (self != NULL && self != other && line != LS_NO_LINE)
    {
      Step step = find_step (other, line);
      guint64 index =
          match_row (self->table, other->table, get_index (other, step.place), cancellable);
      guint64 found = index == LS_NO_LINE ? LS_NO_LINE : find_line (self, find_place (self, index));

      if (found == LS_NO_LINE)
        return LS_NO_LINE;
      if (step.line_below == LS_NO_LINE)
        return n_above + found;
      n_above += found + 1;
      self = find_step (self, found).children;
      other = step.children;
      line = step.line_below;
    }
  return self == NULL || line == LS_NO_LINE ? LS_NO_LINE : n_above + line;
}
