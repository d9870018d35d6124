/* The selected event, or the subject that a pane has chosen. With neither, how to use the window.
 */
#pragma once

#include <adwaita.h>

#include "widgets/panes/subject.h"

#define LS_TYPE_DETAILS_PANE (ls_details_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsDetailsPane, ls_details_pane, LS, DETAILS_PANE, AdwBin)

/* Called once. */
void ls_details_pane_set_up (LsDetailsPane *self, LsSelection *selection, LsSubject *subject);
