/* Trials in words and as a table, so that the window and the command line say the same. */
#pragma once

#include "model/analysis/experiments/diagnosis.h"
#include "model/export/table.h"

/* "Saves 8.10 ms ± 300 µs (54 %)", "No clear change (± 300 µs)" or "Not measured". */
char *ls_trial_dup_result (const LsTrial *self);
/* Sentences on why it was not measured, or on what weakens its baseline; NULL for nothing. */
char *ls_trial_dup_caveat (const LsTrial *self);
/* The experiment's title with its result, or with the reason why there is none. */
char *ls_trial_dup_sentence (const LsTrial *self);

/* Keeps a reference to @trials. */
LsTable *ls_trial_table_new (GArray *trials);

/* For a terminal, and not yet wrapped: the diagnosis, a line for each trial, and the next step. One
 * line for NULL. */
GStrv ls_diagnosis_dup_lines (const LsDiagnosis *diagnosis, guint64 max_trials);
/* The same for the whole of @capture. */
GStrv ls_experiments_dup_lines (const LsCapture *capture);
