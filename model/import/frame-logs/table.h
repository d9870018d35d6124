/* Reads a CSV log row by row. It finds the header among the first lines, and with it the separator.
 * The first rows are read ahead, so that the decimal mark, and whatever an importer must learn
 * about units, is known before the first row counts. Memory does not grow with the file. */
#pragma once

#include "model/import/lines.h"

#define LS_NO_COLUMN (-1)
#define LS_NS_PER_MS 1e6

/* Powers of ten that turn a unit into nanoseconds. */
typedef enum
{
  LS_SCALE_NS = 0,
  LS_SCALE_US = 3,
  LS_SCALE_MS = 6,
  LS_SCALE_SECONDS = 9,
} LsScale;

typedef struct
{
  char *title; /* as written */
  char *name;  /* folded */
  gboolean is_taken;
  gboolean has_decimal_comma;
} LsColumn;

typedef struct _LsTable LsTable;

/* Whether the table's columns are those of a format. */
typedef gboolean (*LsHeaderTest) (LsTable *table);

struct _LsTable
{
  LsBuilder *builder;
  GArray *columns;     /* LsColumn */
  GPtrArray *preamble; /* the lines above the header that are not blank, each a GStrv of cells */

  /* The present row. */
  guint64 offset;
  guint64 line;
  gboolean is_whole; /* FALSE if no line ending follows, so that its last cell may be cut */
  gboolean is_cut;   /* the importer sets this if it finds that it is */

  /* Private. */
  LsLines lines;
  char separator;
  GString *text;
  GPtrArray *cells;
  guint n_previous_cells;
  GArray *ahead;
  guint next_ahead;
  gboolean is_surveying;
};

LsProbe ls_table_probe (const char *head, gsize size, LsHeaderTest is_header);
/* Reads up to the first row. @self must be all zeros, and be cleared even if this fails. */
gboolean ls_table_open (LsTable *self, LsImport *import, LsHeaderTest is_header, GError **error);
gboolean ls_table_finish (LsTable *self, GError **error);
void ls_table_clear (LsTable *self);

/* The first column with one of the folded @names, which are parted by spaces and tried in order, or
 * LS_NO_COLUMN. Marks all of them as taken. */
int ls_table_take (LsTable *self, const char *names);
gboolean ls_table_has (LsTable *self, const char *names);
/* Makes two columns of the one whose name is @first followed by @second, if there is one. */
void ls_table_part_column (LsTable *self, const char *first, const char *second);

/* Before the first row: ls_table_next() goes through the rows read ahead, without raising problems,
 * up to where it returns FALSE. After that it starts again from the first row. */
void ls_table_begin_survey (LsTable *self);
gboolean ls_table_next (LsTable *self);

/* Whether the row reaches as far as @column. */
gboolean ls_table_reaches (const LsTable *self, int column);
/* Empty for a cell or column that is not there. */
const char *ls_table_get_text (const LsTable *self, int column);
/* NAN if the value is missing. A cell that holds something else raises a problem too. */
double ls_table_get_number (const LsTable *self, int column);
/* The exact value times ten to the power @scale, or LS_NO_TIME if that is no time. */
gint64 ls_table_get_time (const LsTable *self, int column, int scale);
/* Counts a problem at the present row, and quotes its cell in @column. */
void ls_table_complain (const LsTable *self, LsProblemKind kind, int column);

/* Sorts an array of doubles and returns the middle one; NAN if it is empty. */
double ls_find_median (GArray *numbers);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsTable, ls_table_clear)
