/* The views to go back and forward through. Moves that follow each other closely are one step. */
#pragma once

#include "model/query/viewport.h"

#define LS_VIEW_HISTORY_LENGTH 100
#define LS_VIEW_HISTORY_PAUSE_US (700 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  LsViewport viewport;
  int scroll_px;
} LsView;

/* Starts zeroed. */
typedef struct
{
  LsView views[LS_VIEW_HISTORY_LENGTH];
  guint count;
  guint position; /* of the present view, which is stored only once it is left */
  gint64 burst_end_us;
} LsViewHistory;

/* Notes that @view is left at @now_us. A jump is always a step of its own. */
void ls_view_history_leave (LsViewHistory *self, const LsView *view, gboolean is_jump,
                            gint64 now_us);

/* Trades the present @view for the one before or after it; FALSE if there is none. */
gboolean ls_view_history_step (LsViewHistory *self, gboolean goes_forward, LsView *view);
