/* The row or box that is selected in a pane. The timeline highlights it and the details inspect it,
 * and both follow the selection and the filter. Emits "changed" when another is chosen, and
 * "inspected" when its inspection is there. */
#pragma once

#include "model/analysis/profile/inspection.h"
#include "widgets/panes/choices.h"
#include "widgets/selection.h"

#define LS_TYPE_SUBJECT (ls_subject_get_type ())
G_DECLARE_FINAL_TYPE (LsSubject, ls_subject, LS, SUBJECT, GObject)

LsSubject *ls_subject_new (LsSelection *selection, LsChoices *choices);

/* @path is NULL for none. @chooser is only compared, by ls_subject_is_chosen_by(). */
void ls_subject_set (LsSubject *self, const LsCallPath *path, gconstpointer chooser);
gboolean ls_subject_is_chosen_by (LsSubject *self, gconstpointer chooser);
const LsCallPath *ls_subject_get_path (LsSubject *self);
/* The filter term of its own name; may be NULL. */
const char *ls_subject_get_term (LsSubject *self);
/* NULL until it is ready. */
const LsInspection *ls_subject_get_inspection (LsSubject *self);

/* Selects its longest instance and zooms to it, as soon as that is known. */
void ls_subject_go_to_longest (LsSubject *self);
