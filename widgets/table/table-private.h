/* What the parts of the table view share. */
#pragma once

#include <adwaita.h>

#include "widgets/job.h"
#include "widgets/table/table-header.h"
#include "widgets/table/table-row.h"
#include "widgets/table/table-view.h"

typedef enum
{
  LS_EDIT_EXPAND,
  LS_EDIT_COLLAPSE,
  LS_EDIT_COLLAPSE_ALL,
  LS_EDIT_EXPAND_FIRST_PATH,
  LS_EDIT_SELECT_ROW,
} LsTableEditKind;

typedef struct
{
  LsTableEditKind kind;
  guint64 target; /* a line of the shown outline; for LS_EDIT_SELECT_ROW, an index of the table */
} LsTableEdit;

typedef struct
{
  LsTableRow *row;
  guint64 line; /* that it shows, or LS_NO_LINE if its text is out of date */
} LsTableSlot;

typedef struct _LsFetchedLines LsFetchedLines;

struct _LsTableView
{
  GtkWidget parent_instance;
  char *name;

  /* What is wanted. A job turns it into what is shown. */
  LsTable *table;
  LsTableSort sort; /* its key is interned */
  GArray *edits;    /* LsTableEdit */
  GCancellable *change_job;
  gboolean centers_selection; /* once that job is done and the height is known */

  /* What is shown. */
  LsOutline *outline; /* NULL until there is a table */
  guint64 selected;
  LsTableGeometry geometry;
  GArray *slots; /* LsTableSlot; a line in view has slot number line % len */
  int row_px;
  GtkAdjustment *scrolling; /* counts lines */
  LsFetchedLines *fetched;  /* of a slow table */
  GCancellable *fetch_job;

  LsTableHeader *header;
  GtkWidget *body;
  GtkWidget *scrollbar;
  GtkWidget *menu_button;
  GtkWidget *spinner;
  guint spinner_delay;
  GtkWidget *context_menu;
  GMenu *menu;
  gboolean has_extra_menu;

  GCancellable *copy_job;
  GtkFileChooserNative *chooser;
};

/* table-view.c */
void ls_table_view_select_line (LsTableView *self, guint64 line);
void ls_table_view_activate_selected (LsTableView *self);
/* Takes over @outline. */
void ls_table_view_show (LsTableView *self, LsOutline *outline, guint64 selected);
void ls_table_view_update_spinner (LsTableView *self);

/* table-changes.c */
void ls_table_view_start_change (LsTableView *self);
void ls_table_view_edit (LsTableView *self, LsTableEditKind kind, guint64 target);
/* Freeing a large table takes a while, so another thread does it. */
void ls_table_view_release_outline (LsOutline *outline);

/* table-body.c */
GtkWidget *ls_table_body_new (void);
/* Gives the lines in view their rows, and fits the columns to them. */
void ls_table_view_fill_rows (LsTableView *self, int width_px, int height_px);
void ls_table_view_remove_rows (LsTableView *self);
/* NULL if it is not in view. */
LsTableRow *ls_table_view_get_row (LsTableView *self, guint64 line);
guint64 ls_table_view_get_line_at (LsTableView *self, double y_px);
void ls_table_view_scroll_to (LsTableView *self, guint64 line);
void ls_table_view_set_scrolling (LsTableView *self, double first_line);

/* table-fetch.c */
/* Makes sure that these lines can be read, or will be. */
void ls_table_view_fetch (LsTableView *self, guint64 first, guint64 end);
/* FALSE if the line has not been fetched yet. */
gboolean ls_table_view_read_line (LsTableView *self, guint64 line, LsTableCell *cells);
void ls_table_view_forget_fetched (LsTableView *self);

/* table-input.c */
void ls_table_view_add_controllers (LsTableView *self);

/* table-menu.c */
void ls_table_view_install_actions (GtkWidgetClass *widget_class);
void ls_table_view_add_menus (LsTableView *self);
void ls_table_view_update_actions (LsTableView *self);
/* Coordinates are those of the body. */
void ls_table_view_open_menu (LsTableView *self, double x_px, double y_px);

/* table-export.c */
void ls_table_view_copy (LsTableView *self, LsOutputFormat format, guint64 first, guint64 count);
void ls_table_view_export (LsTableView *self, LsOutputFormat format);
