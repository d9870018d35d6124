/* What the panes share. A pane asks its question again when the selection or the filter has
 * changed, but only while it is on screen. It shows either its content or why there is none. */
#pragma once

#include <adwaita.h>

#include "model/analysis/findings/finding.h"
#include "model/analysis/survey.h"
#include "widgets/job.h"
#include "widgets/panes/choices.h"
#include "widgets/selection.h"

#define LS_TYPE_PANE (ls_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (LsPane, ls_pane, LS, PANE, AdwBin)

struct _LsPaneClass
{
  AdwBinClass parent_class;

  /* Once, when the selection and the choices are there. */
  void (*set_up) (LsPane *self);
  /* Starts the pane's query, with ls_pane_start(). */
  void (*refresh) (LsPane *self);
  /* Whether the capture has anything for it; if not, it gets no tab. NULL means always. */
  gboolean (*suits) (const LsSurvey *survey);
  /* Goes to the view and row that a finding of the rule @id points at. May be NULL. */
  void (*show_evidence) (LsPane *self, const char *id, const LsPointer *pointer);
  /* Whether it follows the choices, and shows the controls for them. */
  gboolean follows_choices;
};

LsPane *ls_pane_new (GType type, LsSelection *selection, LsChoices *choices);
LsSelection *ls_pane_get_selection (LsPane *self);
LsChoices *ls_pane_get_choices (LsPane *self);

/* Refreshes now if it is on screen, and else when it next is. */
void ls_pane_invalidate (LsPane *self);
/* Cancels the previous query. The job's owner is the pane. A spinner shows if it takes a while. */
void ls_pane_start (LsPane *self, const LsJobClass *job, gpointer input);
gboolean ls_pane_is_busy (LsPane *self);

void ls_pane_set_content (LsPane *self, GtkWidget *content);
void ls_pane_show_content (LsPane *self);
/* @reason says why, and what would fill the pane. */
void ls_pane_show_empty (LsPane *self, const char *reason);
/* The reason for a pane that only the selection or the filter has emptied. */
const char *ls_pane_explain_narrow_scope (LsPane *self);

/* A menu section with "Filter to This" and "Exclude This", which use the last term set. NULL
 * disables them. */
GMenuModel *ls_pane_get_filter_menu (LsPane *self);
void ls_pane_set_filter_term (LsPane *self, const char *term);

/* Controls of its own, which the deck shows in a row above it. To be set in set_up(). */
void ls_pane_set_tools (LsPane *self, GtkWidget *tools);
GtkWidget *ls_pane_get_tools (LsPane *self);
