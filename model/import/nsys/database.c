#include "model/import/nsys/database.h"

#include "model/base/error.h"
#include "model/import/nsys/descriptor-vfs.h"

#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#define HEADER_BYTES 32
#define PAGE_SIZE_OFFSET 16
#define PAGE_COUNT_OFFSET 28
#define LARGEST_PAGE_BYTES 65536 /* written as 1 */

#define MAX_VALUE_BYTES (64 << 20)
#define MAX_STATEMENT_BYTES (1 << 20)
#define MAX_ARGUMENT_BYTES (64 << 10)
#define MAX_TABLES 4096
#define MAX_LISTED_TABLES 8
#define STEPS_PER_CHECK 20000
/* Damaged pages can list one another, and so give rows without end. A sound file needs few steps.
 */
#define MAX_STEPS_PER_BYTE 32

struct _LsNsysDatabase
{
  LsImport *import;
  LsNsysFile file;
  sqlite3 *connection;
  GTree *tables; /* from name to whether it was selected */
  guint64 n_steps;
  gboolean is_cut;
};

struct _LsNsysRows
{
  LsNsysDatabase *database;
  sqlite3_stmt *statement; /* NULL after the last row */
  char *table;
};

static int
must_stop (void *data)
{
  LsNsysDatabase *self = data;
  double size = (double) MAX (self->file.size, 1);

  self->n_steps += STEPS_PER_CHECK;
  return self->n_steps / MAX_STEPS_PER_BYTE > self->file.size
         || !ls_import_go_on_at (self->import, MIN ((double) self->file.bytes_read / size, 1),
                                 NULL);
}

/* Of a cut file only whole pages are read, as a page's rows are at its end. */
static void
measure (LsNsysDatabase *self)
{
  guint8 header[HEADER_BYTES];
  guint64 page_size;
  guint32 n_pages;

  if (pread (self->file.fd, header, sizeof header, 0) != sizeof header)
    return;
  page_size = header[PAGE_SIZE_OFFSET] << 8 | header[PAGE_SIZE_OFFSET + 1];
  page_size = page_size <= 1 ? LARGEST_PAGE_BYTES : page_size;
  memcpy (&n_pages, header + PAGE_COUNT_OFFSET, sizeof n_pages);
  self->file.declared_size = page_size * GUINT32_FROM_BE (n_pages);
  self->is_cut = self->file.size < self->file.declared_size;
  if (ls_source_get_error (self->import->source) != NULL)
    ls_import_note_end (self->import, FALSE, 0);
  else if (self->is_cut)
    ls_builder_add_problem (
        self->import->builder,
        &(LsProblem){ .kind = LS_PROBLEM_CUT_SHORT, .count = 1, .offset = self->file.size });
  self->file.size -= self->file.size % page_size;
}

static int
restrict_connection (LsNsysDatabase *self)
{
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_DEFENSIVE, TRUE, NULL);
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_TRUSTED_SCHEMA, FALSE, NULL);
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_ENABLE_VIEW, FALSE, NULL);
  sqlite3_db_config (self->connection, SQLITE_DBCONFIG_ENABLE_TRIGGER, FALSE, NULL);
  sqlite3_drop_modules (self->connection, NULL);
  sqlite3_limit (self->connection, SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
  sqlite3_limit (self->connection, SQLITE_LIMIT_SQL_LENGTH, MAX_STATEMENT_BYTES);
  sqlite3_limit (self->connection, SQLITE_LIMIT_ATTACHED, 0);
  sqlite3_progress_handler (self->connection, STEPS_PER_CHECK, must_stop, self);
  /* The file's header may suggest a cache of any size. */
  return sqlite3_exec (
      self->connection,
      "PRAGMA cell_size_check = ON; PRAGMA cache_size = -2048; PRAGMA temp_store = FILE", NULL,
      NULL, NULL);
}

static int
note_table (void *data, G_GNUC_UNUSED int n_columns, char **values, G_GNUC_UNUSED char **names)
{
  GTree *tables = data;

  if (values[0] != NULL && g_tree_nnodes (tables) < MAX_TABLES)
    g_tree_insert (tables, g_strdup (values[0]), GINT_TO_POINTER (FALSE));
  return SQLITE_OK;
}

static int
compare_names (gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
  return g_ascii_strcasecmp (a, b);
}

LsNsysDatabase *
ls_nsys_database_open (LsImport *import, GError **error)
{
  g_autoptr (LsNsysDatabase) self = g_new0 (LsNsysDatabase, 1);

  self->import = import;
  self->tables = g_tree_new_full (compare_names, NULL, g_free, NULL);
  self->file.fd = ls_import_open_seekable (import, &self->file.size, error);
  if (self->file.fd < 0)
    return NULL;
  measure (self);
  if (ls_nsys_open_descriptor (&self->file, &self->connection) == SQLITE_OK
      && restrict_connection (self) == SQLITE_OK
      && sqlite3_exec (self->connection,
                       "SELECT name FROM sqlite_master WHERE type = 'table' AND rootpage > 0",
                       note_table, self->tables, NULL)
             == SQLITE_OK)
    return g_steal_pointer (&self);
  if (ls_builder_check (import->builder, error))
    g_set_error_literal (error, LS_ERROR, LS_ERROR_DAMAGED,
                         _ ("This SQLite database is cut short or damaged, and its list of tables "
                            "cannot be read. Export it again with “nsys export --type sqlite”."));
  return NULL;
}

void
ls_nsys_database_free (LsNsysDatabase *self)
{
  sqlite3_close (self->connection);
  if (self->file.fd >= 0)
    close (self->file.fd);
  g_tree_unref (self->tables);
  g_free (self);
}

gboolean
ls_nsys_database_has_table (const LsNsysDatabase *self, const char *table)
{
  return g_tree_lookup_node (self->tables, table) != NULL;
}

static int
note_column (void *data, int n_columns, char **values, G_GNUC_UNUSED char **names)
{
  if (n_columns > 1 && values[1] != NULL)
    g_hash_table_add (data, g_strdup (values[1]));
  return SQLITE_OK;
}

/* This pragma leaves out computed columns. */
static GHashTable *
list_columns (LsNsysDatabase *self, const char *table)
{
  GHashTable *columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  char *sql = sqlite3_mprintf ("PRAGMA table_info (%Q)", table);

  sqlite3_exec (self->connection, sql, note_column, columns, NULL);
  sqlite3_free (sql);
  return columns;
}

static void
end_rows (LsNsysRows *self, int result)
{
  g_autofree char *detail = g_utf8_make_valid (self->table, -1);
  LsProblem problem = {
    .kind = LS_PROBLEM_DAMAGED_BLOCK, .count = 1, .offset = LS_NO_OFFSET, .detail = detail
  };

  g_clear_pointer (&self->statement, sqlite3_finalize);
  if (result != SQLITE_DONE && !self->database->is_cut)
    ls_builder_add_problem (self->database->import->builder, &problem);
}

LsNsysRows *
ls_nsys_database_select (LsNsysDatabase *self, const char *table, const char *columns,
                         const char *order)
{
  LsNsysRows *rows = g_new (LsNsysRows, 1);
  g_autoptr (GHashTable) present = NULL;
  g_auto (GStrv) wanted = g_strsplit (columns, " ", -1);
  g_auto (GStrv) keys = g_strsplit (order ? order : "", " ", -1);
  sqlite3_str *builder;
  char *sql;

  *rows = (LsNsysRows){ .database = self, .table = g_strdup (table) };
  if (!ls_nsys_database_has_table (self, table))
    return rows;
  g_tree_insert (self->tables, g_strdup (table), GINT_TO_POINTER (TRUE));
  present = list_columns (self, table);
  builder = sqlite3_str_new (self->connection);
  for (guint i = 0; wanted[i] != NULL; i++)
    sqlite3_str_appendf (
        builder, g_hash_table_contains (present, wanted[i]) ? "%s \"%w\"" : "%s NULL AS \"%w\"",
        i == 0 ? "SELECT" : ",", wanted[i]);
  sqlite3_str_appendf (builder, " FROM \"%w\"", table);
  for (guint i = 0; keys[i] != NULL; i++)
    sqlite3_str_appendf (builder, "%s \"%w\"", i == 0 ? " ORDER BY" : ",", keys[i]);
  sql = sqlite3_str_finish (builder);
  if (sql == NULL
      || sqlite3_prepare_v2 (self->connection, sql, -1, &rows->statement, NULL) != SQLITE_OK)
    end_rows (rows, SQLITE_ERROR);
  sqlite3_free (sql);
  return rows;
}

static gboolean
has_timed_rows (LsNsysDatabase *self, const char *table)
{
  g_autoptr (GHashTable) columns = list_columns (self, table);
  g_autoptr (LsNsysRows) rows = NULL;

  if (!g_hash_table_contains (columns, "start") && !g_hash_table_contains (columns, "timestamp"))
    return FALSE;
  rows = ls_nsys_database_select (self, table, "start", NULL);
  return ls_nsys_rows_next (rows);
}

char *
ls_nsys_database_dup_unread (LsNsysDatabase *self, const char *const *ignored, guint *count)
{
  g_autoptr (GString) names = g_string_new (NULL);

  *count = 0;
  for (GTreeNode *node = g_tree_node_first (self->tables); node; node = g_tree_node_next (node))
    if (!g_tree_node_value (node) && !g_strv_contains (ignored, g_tree_node_key (node))
        && has_timed_rows (self, g_tree_node_key (node)) && ++*count <= MAX_LISTED_TABLES)
      g_string_append_printf (names, "%s%s", *count > 1 ? ", " : "",
                              (const char *) g_tree_node_key (node));
  return *count > 0 ? g_utf8_make_valid (names->str, -1) : NULL;
}

void
ls_nsys_rows_free (LsNsysRows *self)
{
  sqlite3_finalize (self->statement);
  g_free (self->table);
  g_free (self);
}

gboolean
ls_nsys_rows_next (LsNsysRows *self)
{
  int result;

  if (self->statement == NULL)
    return FALSE;
  result = sqlite3_step (self->statement);
  if (result != SQLITE_ROW)
    end_rows (self, result);
  return result == SQLITE_ROW;
}

gint64
ls_nsys_rows_get_integer (LsNsysRows *self, int column, gint64 fallback)
{
  if (sqlite3_column_type (self->statement, column) != SQLITE_INTEGER)
    return fallback;
  return sqlite3_column_int64 (self->statement, column);
}

const char *
ls_nsys_rows_get_text (LsNsysRows *self, int column)
{
  if (sqlite3_column_type (self->statement, column) != SQLITE_TEXT)
    return NULL;
  return (const char *) sqlite3_column_text (self->statement, column);
}

void
ls_nsys_rows_add_arguments (LsNsysRows *self, int first_column, LsArguments *arguments)
{
  for (int i = first_column; i < sqlite3_column_count (self->statement); i++)
    {
      int type = sqlite3_column_type (self->statement, i);
      const char *name = sqlite3_column_name (self->statement, i);
      const char *text = ls_nsys_rows_get_text (self, i);

      if (type == SQLITE_INTEGER)
        ls_arguments_add_integer (arguments, name, sqlite3_column_int64 (self->statement, i));
      else if (type == SQLITE_FLOAT)
        ls_arguments_add_double (arguments, name, sqlite3_column_double (self->statement, i));
      else if (text != NULL)
        ls_arguments_add_text (arguments, name, text, (gssize) strnlen (text, MAX_ARGUMENT_BYTES));
    }
}
