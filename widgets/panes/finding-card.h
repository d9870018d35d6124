/* A finding with its evidence and next step, and buttons that show the evidence. */
#pragma once

#include <gtk/gtk.h>

#include "model/analysis/findings/finding.h"
#include "widgets/selection.h"

GtkWidget *ls_finding_card_new (const LsFinding *finding, LsSelection *selection);
/* A button that opens the pane of that name. */
GtkWidget *ls_pane_button_new (const char *pane);
/* A button that runs the experiment of that id, or "diagnose". */
GtkWidget *ls_experiment_button_new (const char *experiment);
/* Appends that to @box, unless @experiment is NULL or the capture's program is not for our system.
 */
void ls_offer_experiment (GtkBox *box, const char *experiment, const LsCapture *capture);
