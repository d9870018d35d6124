/* A picture while it is being painted, from the top down. */
#pragma once

#include "widgets/paint/painting.h"
#include "widgets/paint/picture/exhibit.h"

#define LS_SHEET_MARGIN_PX 10
#define LS_SHEET_BAR_PX 26

typedef struct
{
  LsPainting painting; /* with a theme, a context, a scale and a lettering, but no scene */
  int width_px;
  int y_px;              /* where the next part goes */
  LsRewriteFunc rewrite; /* may be NULL */
  gpointer rewrite_data;
  double bar_end_px; /* of the text in the last bar */
} LsSheet;

typedef struct
{
  LsTextStyle style;
  LsColor color;
  int max_lines;
  int indent_px;
  int size_px;     /* 0 for that of the style */
  int reserved_px; /* left free at the right */
} LsParagraph;

/* Wraps @text and moves below it. */
void ls_sheet_write (LsSheet *self, LsParagraph paragraph, const char *text);
/* A grey strip with a title and a paler note, which may be NULL. Returns where they end. */
double ls_sheet_add_bar (LsSheet *self, double x_px, const char *title, const char *note);
/* Into the bar just added, so that nobody takes a part for the whole. */
void ls_sheet_write_extent (const LsSheet *self, const char *text);
void ls_sheet_add_rule (LsSheet *self);

/* Paints an exhibit under its @title in at most @room_px. */
void ls_exhibit_paint (const LsExhibit *self, const char *title, LsSheet *sheet, int room_px);
/* Its table alone. */
void ls_exhibit_paint_table (const LsExhibit *self, LsSheet *sheet, int room_px);
