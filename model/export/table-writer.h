/* Writes a table row by row as text, JSON, CSV or Markdown. Text from a capture stays text in each:
 * it cannot drive a terminal, become a spreadsheet formula or turn into markup. */
#pragma once

#include <math.h>

#include "model/export/json-writer.h"

typedef enum
{
  LS_OUTPUT_TEXT,
  LS_OUTPUT_JSON,
  LS_OUTPUT_CSV,
  LS_OUTPUT_MARKDOWN,
} LsOutputFormat;

typedef enum
{
  LS_COLUMN_TEXT,
  LS_COLUMN_COUNT,
  LS_COLUMN_ID, /* a number without separators */
  LS_COLUMN_DECIMAL,
  LS_COLUMN_DURATION,
  LS_COLUMN_TIME,  /* a moment: people get every digit of it */
  LS_COLUMN_SHARE, /* a decimal from 0 to 1, which people get as a percentage */
  LS_COLUMN_VALUE, /* a decimal of any size, such as a counter's */
  LS_COLUMN_BYTES,
} LsColumnType;

typedef struct
{
  const char *key;   /* in JSON and CSV */
  const char *title; /* for people, not yet translated; NULL leaves the column out for them */
  LsColumnType type;

  /* For the window. */
  const char *explanation; /* not yet translated; may be NULL */
  guint8 has_bar;          /* as long as each cell's @bar */
  guint16 spare_rank;      /* where room is short, the highest go first; 0 stays */
  guint8 is_wide;          /* text that takes the room that is left over */
  guint8 is_presorted;     /* the table's own order is that of sorting by it */
  guint8 is_signed;        /* a change: people get a plus before one above zero */
} LsColumn;

typedef struct
{
  const char *text; /* in a column of figures: what people get for one that is missing */
  gint64 number;
  gboolean is_unmeasured;
  gboolean is_muted; /* shown paler */
  double decimal;
  double bar; /* from 0 to 1 */

} LsTableCell;

/* NaN is not measured. */
static inline LsTableCell
ls_decimal_cell (double value)
{
  return (LsTableCell){ .decimal = value, .is_unmeasured = !isfinite (value) };
}

static inline gboolean
ls_column_type_is_decimal (LsColumnType type)
{
  return type == LS_COLUMN_DECIMAL || type == LS_COLUMN_SHARE || type == LS_COLUMN_VALUE;
}

/* The cell as people read it. */
char *ls_table_cell_dup_words (const LsTableCell *cell, LsColumnType type);

char *ls_column_dup_words (const LsColumn *column, const LsTableCell *cell);

typedef struct _LsTableWriter LsTableWriter;

/* As JSON, the table is an array named @key in the object that @json has open. The other formats
 * use only its stream. */
LsTableWriter *ls_table_writer_new (LsJsonWriter *json, LsOutputFormat format, const char *key,
                                    const LsColumn *columns, guint n_columns);
void ls_table_writer_add (LsTableWriter *self, const LsTableCell *cells);
/* In JSON, the row also gets the members that @write_more adds. */
void ls_table_writer_add_with (LsTableWriter *self, const LsTableCell *cells,
                               void (*write_more) (LsJsonWriter *json, gconstpointer data),
                               gconstpointer data);
/* Ends the table and frees the writer. */
void ls_table_writer_finish (LsTableWriter *self);
