/* Everything below the timeline: the panes with their tabs and controls, and the details beside
 * them. */
#pragma once

#include <adwaita.h>

#include "model/analysis/findings/finding.h"
#include "model/analysis/survey.h"
#include "widgets/panes/choices.h"
#include "widgets/selection.h"

#define LS_TYPE_PANE_DECK (ls_pane_deck_get_type ())
G_DECLARE_FINAL_TYPE (LsPaneDeck, ls_pane_deck, LS, PANE_DECK, GtkWidget)

/* Called once. */
void ls_pane_deck_set_up (LsPaneDeck *self, LsSelection *selection, const LsSurvey *survey);

/* Does nothing if the capture has no pane of that @name. */
void ls_pane_deck_show (LsPaneDeck *self, const char *name);
void ls_pane_deck_show_nth (LsPaneDeck *self, guint position);
/* Opens the pane of @pointer at what a finding of the rule @id is about. */
void ls_pane_deck_show_evidence (LsPaneDeck *self, const char *id, const LsPointer *pointer);
const char *ls_pane_deck_get_title (const char *name);
/* Lists them in the pane named "capture". */
void ls_pane_deck_set_problems (LsPaneDeck *self, const GArray *problems);

LsChoices *ls_pane_deck_get_choices (LsPaneDeck *self);

/* The pane in front and the choices. What @state lacks or gets wrong stays as it is. */
void ls_pane_deck_save (LsPaneDeck *self, GVariantDict *state);
void ls_pane_deck_restore (LsPaneDeck *self, GVariantDict *state);
