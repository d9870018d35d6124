/* One frame being painted: what the parts of the painter share. Lengths are in logical pixels
 * unless their names say "device". */
#pragma once

#include "model/query/cells.h"
#include "widgets/paint/lettering.h"
#include "widgets/paint/scene.h"

#define LS_TEXT_MARGIN_PX 8
#define LS_GROUP_INDENT_PX 24
#define LS_LANE_INDENT_PX 30
#define LS_API_INDENT_PX 42

/* The marks of the ruler are at base + n * step. */
typedef struct
{
  gint64 base_ns;
  gint64 first_ns;
  gint64 step_ns;
  gint64 end_ns;
} LsTicks;

typedef struct
{
  const LsScene *scene;
  const LsTheme *theme;
  cairo_t *cr;
  cairo_surface_t *surface; /* takes the rows of pixels */
  gboolean is_traced;       /* @cr draws elsewhere, and gets those rows as shapes */
  int scale;
  LsLettering *lettering;
  LsSliceColors *label_colors; /* by label, filled in as they are needed */
  GHashTable *thumbnails;      /* see thumbnails.h */
  LsFetcher *fetcher;
  LsTicks ticks;
  int top_px;    /* of the part of the lanes being painted, */
  int bottom_px; /* which is the fixed or the scrolling one */

  /* Rows are composed as one line of device pixels, which is then copied down their height. */
  LsViewport device_viewport;
  LsCells cells;
  LsColor *backdrop;     /* the line behind every row: grid and selection */
  LsColor *backdrops[2]; /* what it can be: without and with the selection */
  LsColor *line;         /* the middle of a row */
  LsColor *edge_line;    /* its top and bottom, which round the corners */
} LsPainting;

void ls_painting_set_color (const LsPainting *self, LsColor color, double opacity);
void ls_painting_fill (const LsPainting *self, LsColor color, double x_px, double y_px,
                       double width_px, double height_px);
/* Copies @line to the device rows from @top up to @bottom, as far as they are among the lanes. */
void ls_painting_copy_line (const LsPainting *self, const LsColor *line, int top_device_px,
                            int bottom_device_px);
/* To be called once those device rows are complete. Pixels that equal @known, a line or NULL, are
 * there already. Does nothing unless the painting is traced. */
void ls_painting_trace (const LsPainting *self, int top_device_px, int bottom_device_px,
                        const LsColor *known);

/* These two return the width taken. */
double ls_painting_write (const LsPainting *self, LsTextStyle style, LsColor color,
                          const char *text, double x_px, double middle_y_px, double width_px);
/* Small text that ends at @right_px; nothing if it needs more than @width_px. */
double ls_painting_write_aside (const LsPainting *self, LsColor color, const char *text,
                                double right_px, double middle_y_px, double width_px);

LsTicks ls_ticks_for_viewport (const LsViewport *viewport);

void ls_paint_overview (const LsPainting *self);
void ls_paint_frame_strip (const LsPainting *self);
/* Where frames are wide enough: a line in the backdrop at each start, and a ribbon on the ruler. */
void ls_compose_frame_edges (const LsPainting *self);
void ls_paint_frame_ribbon (const LsPainting *self);
/* "#171 · 33.3 ms · Waiting" */
char *ls_frame_dup_label (const LsFrameSet *set, guint index);
void ls_paint_ruler (const LsPainting *self);
/* Over the overview, the ruler and the lanes. */
void ls_paint_notes (const LsPainting *self);
/* The current lane, and what a drag is about to do. */
void ls_paint_current_item (const LsPainting *self, const LsLayoutItem *item);
void ls_paint_drag_cues (const LsPainting *self);
void ls_paint_heading (const LsPainting *self, const LsLayoutItem *item);
void ls_paint_idle_threads (const LsPainting *self, const LsLayoutItem *item);
char *ls_idle_line_dup_title (const LsLayoutItem *item);
/* Those between two positions of the layout. */
void ls_paint_gaps (const LsPainting *self, int start_px, int end_px);
/* The width that a lane's name needs, with a queue's load. */
double ls_lane_header_measure (const LsScene *scene, LsLettering *lettering,
                               const LsLayoutItem *item, double limit_px);
/* Rows from @first_row up to @end_row are in view. */
void ls_paint_lane_header (const LsPainting *self, const LsLayoutItem *item, guint first_row,
                           guint end_row);
LsSliceColors ls_scene_choose_colors (const LsScene *scene, const char *name, LsLabelKind kind);
/* @band is in the scene's coordinates. */
void ls_paint_slices (LsPainting *self, const LsRow *row, LsBand band);
void ls_paint_counter (const LsPainting *self, const LsRow *row, LsBand band);
/* The selection, and the arrows of the selected event. */
void ls_paint_highlights (const LsPainting *self);
