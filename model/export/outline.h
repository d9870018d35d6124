/* A table as it is shown: sorted, and with some rows expanded. Its lines are the rows of the table
 * and of the expanded children, from top to bottom. An outline is immutable, so any thread may read
 * it; a change makes a new one that shares the rest.
 *
 * Whatever takes a cancellable grows with the table, and gives NULL or LS_NO_LINE if cancelled. */
#pragma once

#include "model/export/table-order.h"

#define LS_NO_LINE G_MAXUINT64
/* Rows deeper than this are not expanded, which bounds the recursion. */
#define LS_OUTLINE_MAX_DEPTH 2000

typedef struct _LsOutline LsOutline;

typedef struct
{
  LsTable *table;
  guint64 index;
  guint depth;
  guint64 parent;  /* a line, or LS_NO_LINE */
  guint64 n_below; /* the lines that it has been expanded to */
  gboolean is_expanded;
} LsLine;

/* With the rows expanded that are expanded in @model, which may be NULL. */
LsOutline *ls_outline_new (LsTable *table, LsTableSort sort, const LsOutline *model,
                           GCancellable *cancellable);
LsOutline *ls_outline_ref (LsOutline *self);
void ls_outline_unref (LsOutline *self);

LsTable *ls_outline_get_table (const LsOutline *self);
LsTableSort ls_outline_get_sort (const LsOutline *self);
guint64 ls_outline_count_lines (const LsOutline *self);
/* Grows only with the number of expanded rows. */
LsLine ls_outline_get_line (const LsOutline *self, guint64 line);

LsOutline *ls_outline_expand (LsOutline *self, guint64 line, GCancellable *cancellable);
LsOutline *ls_outline_collapse (LsOutline *self, guint64 line);
LsOutline *ls_outline_collapse_all (LsOutline *self);

/* The line of row @index among the children of @parent, or of the table itself for LS_NO_LINE. */
guint64 ls_outline_find_row (const LsOutline *self, guint64 parent, guint64 index);
/* The line that shows what @line of @other does. Rows of different tables are the same if their
 * text cells are; those of slow tables never are. */
guint64 ls_outline_follow (const LsOutline *self, const LsOutline *other, guint64 line,
                           GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsOutline, ls_outline_unref)
