/* A stranger's SQLite file, read as plain tables. Views, triggers, virtual tables and computed
 * columns, through which a file could run code of its choosing, count as missing. */
#pragma once

#include "model/import/arguments.h"
#include "model/import/importer.h"

typedef struct _LsNsysDatabase LsNsysDatabase;
typedef struct _LsNsysRows LsNsysRows;

LsNsysDatabase *ls_nsys_database_open (LsImport *import, GError **error);
void ls_nsys_database_free (LsNsysDatabase *self);

gboolean ls_nsys_database_has_table (const LsNsysDatabase *self, const char *table);
/* The tables of timed events that have rows and were never selected, for people; NULL if none. */
char *ls_nsys_database_dup_unread (LsNsysDatabase *self, const char *const *ignored, guint *count);

/* @columns are parted by spaces; a missing one is NULL in every row. Rows are sorted by
 * @order, some of @columns or NULL. A missing table has no rows, and damage ends them and is
 * reported. */
LsNsysRows *ls_nsys_database_select (LsNsysDatabase *self, const char *table, const char *columns,
                                     const char *order);
void ls_nsys_rows_free (LsNsysRows *self);

gboolean ls_nsys_rows_next (LsNsysRows *self);
/* @fallback for anything but an integer. */
gint64 ls_nsys_rows_get_integer (LsNsysRows *self, int column, gint64 fallback);
/* NULL for anything but text. Valid until the next row. */
const char *ls_nsys_rows_get_text (LsNsysRows *self, int column);
/* Adds each value from @first_column on that is not NULL, under its column's name. */
void ls_nsys_rows_add_arguments (LsNsysRows *self, int first_column, LsArguments *arguments);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsNsysDatabase, ls_nsys_database_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsNsysRows, ls_nsys_rows_free)
