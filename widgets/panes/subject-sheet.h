/* The inspection of the subject: its histogram, its callers and its callees. */
#pragma once

#include "widgets/panes/sheet.h"
#include "widgets/panes/subject.h"

/* For a subject whose inspection is there. */
char *ls_subject_dup_title (LsSubject *subject);
void ls_sheet_add_subject (LsSheet *sheet, LsSubject *subject);
