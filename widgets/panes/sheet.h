/* A grid of headings and "key  value" lines, as the details and capture panes show them. All text
 * is plain, and can be selected with the mouse. */
#pragma once

#include <gtk/gtk.h>

typedef struct
{
  GtkGrid *grid;
  int n_rows;
  int key_characters; /* the width of the keys; 0 for as much as they need */
} LsSheet;

/* Its grid is floating. */
LsSheet ls_sheet_make (void);
void ls_sheet_add_heading (LsSheet *self, const char *text);
void ls_sheet_add_pair (LsSheet *self, const char *key, const char *value);
/* An array of LsProperty. */
void ls_sheet_add_pairs (LsSheet *self, const GArray *pairs);
/* @css_class may be NULL. */
void ls_sheet_add_paragraph (LsSheet *self, const char *text, const char *css_class);
/* Across both columns. */
void ls_sheet_add_widget (LsSheet *self, GtkWidget *widget);
/* "and 3 more", if any were left out. */
void ls_sheet_add_remainder (LsSheet *self, guint64 n_all, guint n_shown);

/* Plain text that wraps. @css_class may be NULL. */
GtkWidget *ls_sheet_new_paragraph (const char *text, const char *css_class);
/* A button that leads elsewhere. Both texts must be fit for one line. */
GtkWidget *ls_sheet_new_link (const char *title, const char *note);
