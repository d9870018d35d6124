#pragma once

#include "app/capture-page.h"

struct _LsCapturePage
{
  AdwBin parent_instance;
  LsLoading *loading;              /* the one under way, or else the last */
  LsLoading *sides[LS_N_SIDES];    /* a single capture is the first */
  LsDossier *dossiers[LS_N_SIDES]; /* of those, as they become known */
  LsSurvey *first_survey;          /* while the second side loads */
  GSettings *settings;
  char *title;
  GCancellable *job;
  guint progress_timer;
  gulong filter_handler; /* while a view overrides the setting that hides lanes */
  LsCaptureView *view;
  LsCompareView *compare_view;
  GVariant *first_panes; /* their state before any was restored */

  GtkStack *stack; /* template children */
  AdwStatusPage *loading_page;
  GtkProgressBar *progress_bar;
  AdwStatusPage *error_page;
};

/* capture-page-view.c */
void ls_capture_page_show_capture (LsCapturePage *self, LsSurvey *survey);
/* Takes over the page's first survey, and @second_survey. */
void ls_capture_page_show_comparison (LsCapturePage *self, LsSurvey *second_survey);
void ls_capture_page_name_comparison (LsCapturePage *self, const char *a, const char *b);
void ls_capture_page_store_view (LsCapturePage *self);
/* Takes over @dossier. */
void ls_capture_page_hold (LsCapturePage *self, LsSide side, LsDossier *dossier);
