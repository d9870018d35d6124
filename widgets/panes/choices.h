/* What the panes of one capture profile: the source, the sampled event and the stack mode. Emits
 * "changed". */
#pragma once

#include "model/analysis/profile/profile.h"
#include "model/analysis/survey.h"
#include "widgets/selection.h"

#define LS_TYPE_CHOICES (ls_choices_get_type ())
G_DECLARE_FINAL_TYPE (LsChoices, ls_choices, LS, CHOICES, GObject)

LsChoices *ls_choices_new (const LsSurvey *survey);

const LsProfileOptions *ls_choices_get (LsChoices *self);
void ls_choices_set (LsChoices *self, const LsProfileOptions *options);
/* An array of LsSampledEvent. */
GArray *ls_choices_get_events (LsChoices *self);

/* An array of LsModule. */
GArray *ls_choices_get_modules (LsChoices *self);
gboolean ls_choices_is_capture_large (LsChoices *self);
/* Over the scope of @selection. */
LsProfile *ls_choices_new_profile (LsChoices *self, LsSelection *selection);

/* What @state lacks, or the capture does not have, stays as it is. */
void ls_choices_save (LsChoices *self, GVariantDict *state);
void ls_choices_restore (LsChoices *self, GVariantDict *state);
