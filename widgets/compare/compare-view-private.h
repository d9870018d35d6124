#pragma once

#include "widgets/compare/compare-view.h"

struct _LsCompareView
{
  GtkWidget parent_instance;
  LsSurvey *surveys[LS_N_SIDES];
  char *titles[LS_N_SIDES];
  gboolean is_arranged;
  gboolean drags_slide;
  gboolean hides_unmatched;
  gboolean snaps;

  /* Made anew when the sides are swapped. */
  LsComparing *comparing;
  LsAligner *aligner;
  LsCompareSide *sides[LS_N_SIDES];
  GtkWidget *filters[LS_N_SIDES];
  GtkWidget *details[LS_N_SIDES];
  GtkWidget *deck;

  GtkWidget *content; /* template children */
  AdwBin *verdict_bin;
  GtkLabel *status;
  GtkPaned *rows;
  GtkBox *side_box;
  GtkPaned *columns;
  GtkBox *details_box;
  GtkBox *filter_box;
  GtkLabel *filter_badge;
};

gboolean ls_compare_view_is_linked (LsCompareView *self);

/* compare-parts.c */
void ls_compare_view_build (LsCompareView *self);
void ls_compare_view_pass_on_properties (LsCompareView *self);
/* Leaves the comparing and the aligner to the caller. */
void ls_compare_view_remove_sides (LsCompareView *self);

/* compare-actions.c */
void ls_compare_view_install_actions (GtkWidgetClass *widget_class);
void ls_compare_view_enable_actions (LsCompareView *self);
