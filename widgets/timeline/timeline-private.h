#pragma once

#include <adwaita.h>

#include "model/query/view-history.h"
#include "widgets/note-text.h"
#include "widgets/paint/painter.h"
#include "widgets/timeline/link.h"

#define LS_CLICK_SLOP_PX 4
/* Of the view's width, for each press of a key. */
#define LS_PAN_SHARE 0.08

typedef enum
{
  LS_DRAG_NONE,
  LS_DRAG_SELECT,
  LS_DRAG_PAN,
  LS_DRAG_SLIDE, /* against the linked timeline */
  LS_DRAG_EDGE,  /* of the range */
  LS_DRAG_HEADER,
  LS_DRAG_RESIZE,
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
  gint64 snapped_anchor_ns;
  guint button;
  LsItemKey item; /* where it began */
  int item_height_px;
  gboolean chooses_lanes; /* once it has gone into another lane */
} LsDrag;

/* Something to do, mostly in a direction: -1 for back, left or up, and 1 for the opposite. */
typedef void (*LsCommandFunc) (LsTimeline *self, int direction);

typedef enum
{
  LS_MOVE_DIRECT, /* follows a hand, so it is not animated */
  LS_MOVE_SMOOTH,
  LS_MOVE_JUMP, /* smooth, and a step of its own in the history */
} LsMove;

static inline LsRange
ls_range_between (gint64 one_ns, gint64 other_ns)
{
  return (LsRange){ MIN (one_ns, other_ns), MAX (one_ns, other_ns) };
}

static inline LsRange
ls_event_get_span (const LsEvent *event)
{
  return (LsRange){ event->start_ns, event->end_ns };
}

struct _LsTimeline
{
  GtkWidget parent_instance;
  LsSelection *selection;
  LsActivity *activity;
  LsLayout *layout;
  gboolean event_is_latest; /* selected after the range */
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
  gboolean pointer_is_latest; /* used after the keys that step */
  double pointer_x_px;
  double pointer_y_px;
  LsLocatedEvent hovered;
  GtkWidget *card;
  LsDrag drag;
  const char *cursor_name;

  /* The scene's viewport is on its way from @origin to @target. */
  LsViewport origin;
  LsViewport target;
  AdwAnimation *glide;
  LsViewHistory history;

  AdwAnimation *coast; /* after the fingers have left the touchpad */
  double coast_dx_px;
  double coast_dy_px;
  double coast_progress;
  double px_per_scroll_unit;
  double pinch_scale;

  /* Commands that wait for the event that the one before them selects. */
  GArray *commands;
  GCancellable *step_job;
  guint commands_idle;
  gboolean awaits_details;
  gint64 column_ns;       /* that steps up and down keep to */
  gint64 range_anchor_ns; /* the edge that stays when keys stretch the range */
  LsItemKey lanes_anchor;

  int n_frame_steps;          /* that wait for the frames */
  gboolean tells_frames;      /* how many the user's choice has found */
  gboolean has_hovered_frame; /* in the overview */
  guint hovered_frame;

  double *busy_shares;
  GCancellable *busy_job;

  GPtrArray *notes;    /* those of the scene */
  gboolean is_at_note; /* since going to the current one */
  GtkWidget *note_editor;
  GtkWidget *note_list;

  LsTimelineLink *link; /* NULL outside a comparison */
  LsRange anchor;       /* what it is aligned by; empty for nothing */
  gboolean drags_slide;

  GtkWidget *menu;
  GdkRectangle menu_place;
  GtkWidget *finder;
  AdwToast *notice;
  gboolean hides_unmatched;
  gboolean snaps;
};

/* To be called after changing the viewport, and after changing the layout. */
void ls_timeline_view_changed (LsTimeline *self);
void ls_timeline_layout_changed (LsTimeline *self);

/* The same, without telling the linked timeline. */
void ls_timeline_fit_to_layout (LsTimeline *self);
/* The default one for the height that the canvas has. */
void ls_timeline_make_layout (LsTimeline *self);

/* Tells screen readers what is selected. */
void ls_timeline_describe (LsTimeline *self);

/* navigation.c */
void ls_timeline_init_navigation (LsTimeline *self);
/* Where the view is once it has come to rest. */
LsViewport ls_timeline_get_target (const LsTimeline *self);
void ls_timeline_move (LsTimeline *self, const LsViewport *target, LsMove move);
/* Goes there at once, and leaves no trace in the history. */
void ls_timeline_place (LsTimeline *self, const LsViewport *viewport);
/* What the timeline opens on. */
LsViewport ls_timeline_get_first_view (const LsTimeline *self);
/* Where a zoom is centred, from the left of the lanes. */
double ls_timeline_find_zoom_center (const LsTimeline *self);
void ls_timeline_zoom_at (LsTimeline *self, double factor, double x_px, LsMove move);
void ls_timeline_pan (LsTimeline *self, double distance_px, LsMove move);
void ls_timeline_scroll (LsTimeline *self, double distance_px);
void ls_timeline_scroll_to (LsTimeline *self, LsBand band);
/* Unfolds or shows what it takes. */
void ls_timeline_scroll_to_row (LsTimeline *self, const LsRow *row);
void ls_timeline_fit (LsTimeline *self, LsRange range);
/* Centres on the start of @span unless some of it is in view. */
void ls_timeline_bring_into_view (LsTimeline *self, LsRange span);
void ls_timeline_reveal_selected (LsTimeline *self);
void ls_timeline_go_through_history (LsTimeline *self, int direction);

/* lanes.c: these act on the current item. */
const LsLayoutItem *ls_timeline_get_current (const LsTimeline *self);
void ls_timeline_set_current (LsTimeline *self, LsItemKey key);
void ls_timeline_go_to_lane (LsTimeline *self, const LsLane *lane);
void ls_timeline_step_lanes (LsTimeline *self, int direction);
void ls_timeline_toggle_fold (LsTimeline *self, int direction);
void ls_timeline_toggle_pin (LsTimeline *self, int direction);
void ls_timeline_hide_current (LsTimeline *self, int direction);
void ls_timeline_show_all_lanes (LsTimeline *self, int direction);
void ls_timeline_move_current (LsTimeline *self, int direction);
void ls_timeline_resize_current (LsTimeline *self, int direction);
void ls_timeline_keep_matching_lanes (LsTimeline *self);

/* stepping.c */
void ls_timeline_init_stepping (LsTimeline *self);
/* NULL selects nothing. Commands that are run later wait for the event's details. */
void ls_timeline_select (LsTimeline *self, const LsLocatedEvent *event, gboolean reveal);
/* Runs @command once the selection has caught up with the commands before it. */
void ls_timeline_run (LsTimeline *self, LsCommandFunc command, int direction);
/* Runs @command before those that wait, once the step under way has ended. */
void ls_timeline_run_next (LsTimeline *self, LsCommandFunc command);
void ls_timeline_run_waiting (LsTimeline *self);
void ls_timeline_select_nothing (LsTimeline *self, int direction);
void ls_timeline_step_sideways (LsTimeline *self, int direction);
void ls_timeline_step_vertically (LsTimeline *self, int direction);
void ls_timeline_enter (LsTimeline *self, int direction);
void ls_timeline_follow_links (LsTimeline *self, int direction);
void ls_timeline_follow_link (LsTimeline *self, guint index);

/* ranges.c */
void ls_timeline_select_event_time (LsTimeline *self, int direction);
void ls_timeline_stretch_range (LsTimeline *self, int direction);
void ls_timeline_stretch_lanes (LsTimeline *self, int direction);
void ls_timeline_select_current_lane (LsTimeline *self, int direction);
void ls_timeline_select_all_lanes (LsTimeline *self, int direction);

/* frames.c */
void ls_timeline_take_frames (LsTimeline *self);
void ls_timeline_step_frames (LsTimeline *self, int direction);
gboolean ls_event_can_mark_frames (const LsLocatedEvent *event);
void ls_timeline_use_as_frames (LsTimeline *self, int direction);
void ls_timeline_switch_overview (LsTimeline *self, int direction);

/* busy.c: to be called when the range has changed. */
void ls_timeline_measure_busy (LsTimeline *self);

/* notes.c */
/* To be called when the selection's notes have changed. */
void ls_timeline_take_notes (LsTimeline *self);
/* NULL and 0 for none. */
const LsNote *ls_timeline_get_current_note (const LsTimeline *self);
void ls_timeline_set_current_note (LsTimeline *self, guint number);
/* Returns its number, or 0 after saying why not. */
guint ls_timeline_add_note (LsTimeline *self, const LsNote *note);
/* Sets a marker there, or removes the one that is there. */
void ls_timeline_toggle_marker_at (LsTimeline *self, gint64 time_ns);
void ls_timeline_toggle_marker (LsTimeline *self, int direction);
/* The time that a marker set at that place gets. */
gint64 ls_timeline_choose_marker_time (const LsTimeline *self, double x_px, double y_px);
LsNote ls_note_make_callout (const LsLocatedEvent *event);
void ls_timeline_note_moment_at (LsTimeline *self, gint64 time_ns);
void ls_timeline_note_moment (LsTimeline *self, int direction);
void ls_timeline_note_range (LsTimeline *self, int direction);
void ls_timeline_note_event (LsTimeline *self, int direction);
void ls_timeline_edit_note (LsTimeline *self, int direction);
void ls_timeline_remove_note (LsTimeline *self, int direction);
void ls_timeline_select_note_time (LsTimeline *self, int direction);
void ls_timeline_remove_notes (LsTimeline *self, int direction);
void ls_timeline_undo (LsTimeline *self, int direction);
void ls_timeline_step_notes (LsTimeline *self, int direction);
gboolean ls_timeline_go_to_note (LsTimeline *self, guint number);
void ls_timeline_tell_of_no_notes (LsTimeline *self);

/* note-editor.c: edits @place if it has a number, or else the note there, which it may first add.
 */
void ls_timeline_write_note (LsTimeline *self, const LsNote *place);

/* note-list.c: a button with a list of the notes. */
GtkWidget *ls_note_list_new (LsTimeline *timeline);
void ls_note_list_update (GtkWidget *list);
void ls_timeline_list_notes (LsTimeline *self, int direction);

/* menus.c */
/* For the popover of a button: once that closes, keys go to the canvas again. */
void ls_timeline_take_focus_after (LsTimeline *self, GtkWidget *popover);
void ls_timeline_show_menu_at (LsTimeline *self, double x_px, double y_px);
void ls_timeline_show_menu (LsTimeline *self, int direction);
void ls_timeline_show_links_menu (LsTimeline *self, LsLinkDirection direction);

/* lane-finder.c: a button with a list of the lanes. */
GtkWidget *ls_lane_finder_new (LsTimeline *timeline);
/* To be called after lanes were hidden or shown. */
void ls_lane_finder_update (GtkWidget *finder);
/* In a narrow header, its text gives way to the time that the ruler counts from. */
void ls_lane_finder_follow_ruler (GtkWidget *finder);
void ls_lane_finder_show (GtkWidget *finder);

/* link.c: these do nothing for a timeline that is not linked. */
void ls_timeline_share_view (LsTimeline *self);
void ls_timeline_share_layout (LsTimeline *self);
/* The other keeps its range. */
void ls_timeline_share_deselection (LsTimeline *self);
/* For a change that the user did not make, after which the first timeline leads. */
void ls_timeline_line_up_later (LsTimeline *self);
/* Whether the link has taken the step over. */
gboolean ls_timeline_share_frame_step (LsTimeline *self, int direction);

/* link-marks.c: marks the ends of the anchor. */
void ls_timeline_snapshot_link_marks (LsTimeline *self, GtkSnapshot *snapshot);

/* actions.c */
void ls_timeline_install_actions (GtkWidgetClass *widget_class);

/* scrolling.c, dragging.c and pointer.c */
void ls_timeline_add_scroll_controllers (LsTimeline *self);
/* What the primary button would drag from that place. */
LsDragKind ls_timeline_choose_drag (const LsTimeline *self, double x_px, double y_px);
void ls_timeline_begin_drag (LsTimeline *self, LsDragKind kind, double x_px, double y_px);
void ls_timeline_update_drag (LsTimeline *self, double x_px, double y_px, GdkModifierType state);
void ls_timeline_end_drag (LsTimeline *self);
void ls_timeline_add_pointer_controllers (LsTimeline *self);
/* Finds what is under the pointer now. */
void ls_timeline_update_hover (LsTimeline *self);
gboolean ls_timeline_query_tooltip (GtkWidget *widget, int x_px, int y_px, gboolean from_keyboard,
                                    GtkTooltip *tooltip);
/* @has_changed says that another event is under the pointer. */
void ls_timeline_update_card (LsTimeline *self, gboolean has_changed);
