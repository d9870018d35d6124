/* A pane's tools: menus that choose what it shows, and a pale line on what the figures rest on. */
#pragma once

#include "widgets/panes/pane.h"

typedef struct
{
  LsPane *pane;
  GtkBox *box;
  GtkLabel *caption;
} LsViewBar;

/* Makes it the tools of @pane. */
LsViewBar ls_view_bar_make (LsPane *pane);

/* Before the caption. */
void ls_view_bar_add (const LsViewBar *self, GtkWidget *control);

/* A choice among @items refreshes the pane. */
GtkDropDown *ls_view_bar_add_menu (const LsViewBar *self, const char *title,
                                   const char *const *items);
void ls_view_bar_set_caption (const LsViewBar *self, const char *text);
