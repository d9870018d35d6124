/* The cells of one line of CSV, and the numbers in them, however a spreadsheet has written them. */
#pragma once

#include <glib.h>

#define LS_CELLS_MAX_COUNT 1024
#define LS_CELL_NAME_BYTES 64
#define LS_CELL_NUMBER_BYTES 64

/* Splits @line in place and fills @cells with pointers into it, without quotes and padding. */
void ls_cells_split (char *line, char separator, GPtrArray *cells);

/* Reduces a column's name to what every spelling of it shares: "ms_between_presents" and
 * "Ms Between Presents" both give "msbetweenpresents". */
void ls_cell_fold (const char *cell, char name[LS_CELL_NAME_BYTES]);

/* Whether it says that nothing was measured. */
gboolean ls_cell_is_missing (const char *cell);
/* The decimal mark that @cell proves; 0 for "12", "1,234" or text. */
char ls_cell_find_decimal_mark (const char *cell);
/* Rewrites a number as C does, without digit grouping. FALSE if @cell cannot be one. */
gboolean ls_cell_clean_number (const char *cell, char decimal_mark,
                               char number[LS_CELL_NUMBER_BYTES]);
/* Reads "2024-3-9 7:05:01.123456789" as nanoseconds since 1970, taking it for UTC. */
gboolean ls_cell_parse_date (const char *cell, gint64 *time_ns);
