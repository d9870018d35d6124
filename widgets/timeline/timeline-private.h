#pragma once

#include "widgets/paint/painter.h"
#include "widgets/timeline/timeline.h"

typedef enum
{
  LS_DRAG_NONE,
  LS_DRAG_SELECT,
  LS_DRAG_PAN,
  LS_DRAG_HEADER,
  LS_DRAG_OVERVIEW_MOVE,
  LS_DRAG_OVERVIEW_FRAME,
} LsDragKind;

typedef struct
{
  LsDragKind kind;
  gboolean has_moved; /* until then it is a click */
  double start_x_px;
  double start_y_px;
  double last_x_px;
  double last_y_px;
  gint64 anchor_ns;
} LsDrag;

struct _LsTimeline
{
  GtkWidget parent_instance;
  LsSelection *selection;
  gboolean event_is_latest; /* selected after the range */
  LsActivity *activity;
  LsLayout *layout;
  gboolean is_layout_fitted;
  LsScene scene;
  GtkAdjustment *adjustment;

  LsPainter *painter;
  /* Used in turn: GTK still holds the last frame, and painting over it would copy it. */
  cairo_surface_t *surfaces[2];
  guint n_frames;
  GCancellable *fetch_job;
  GPtrArray *fetched; /* lists of blocks, held until the view changes */

  gboolean has_pointer;
  double pointer_x_px;
  double pointer_y_px;
  LsLocatedEvent hovered;
  GtkWidget *card;
  LsDrag drag;
  const char *cursor_name;
};

/* To be called after changing the viewport, and after changing the layout. */
void ls_timeline_view_changed (LsTimeline *self);
void ls_timeline_layout_changed (LsTimeline *self);

void ls_timeline_pan (LsTimeline *self, double distance_px);
void ls_timeline_scroll (LsTimeline *self, double distance_px);
void ls_timeline_fit (LsTimeline *self, LsRange range);
void ls_timeline_reveal_selected (LsTimeline *self);

void ls_timeline_add_pointer_controllers (LsTimeline *self);
/* Finds what is under the pointer now. */
void ls_timeline_update_hover (LsTimeline *self);
gboolean ls_timeline_query_tooltip (GtkWidget *widget, int x_px, int y_px, gboolean from_keyboard,
                                    GtkTooltip *tooltip);
/* @has_changed says that another event is under the pointer. */
void ls_timeline_update_card (LsTimeline *self, gboolean has_changed);
