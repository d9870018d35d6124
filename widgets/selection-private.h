#pragma once

#include "widgets/selection.h"

/* The expression of one role, and the scan for its matches. */
typedef struct
{
  LsSelection *selection;
  char *text; /* never NULL */
  LsFilter *filter;
  LsMatcher *matcher;
  LsMatches *matches;
  GCancellable *job;
} LsMatchQuery;

struct _LsSelection
{
  GObject parent_instance;
  LsCapture *capture;
  LsRange range;
  GBytes *lanes;
  LsNotebook *notebook;
  LsDetails *details;
  GCancellable *details_job;
  gboolean wants_reveal;
  LsMatchQuery queries[LS_N_MATCH_ROLES];
  guint32 highlighted_function;

  char *frame_choice;
  LsFrameSet *frames;
  GCancellable *frames_job;
};

void ls_match_query_clear (LsMatchQuery *self);
void ls_selection_find_frames (LsSelection *self);
