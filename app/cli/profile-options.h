/* The options that say what to profile, which several commands share. */
#pragma once

#include "app/cli/command.h"
#include "model/analysis/profile/profile.h"

/* --source, --event, --stacks, --mine and --merge-numbered. */
extern const GOptionEntry ls_profile_entries[];
gboolean ls_profile_entries_name_source (void);

/* Fails with a usage error for an event or module that the capture lacks. */
LsProfile *ls_request_new_profile (const LsRequest *request, const LsCapture *capture,
                                   LsGrouping grouping, GError **error);
/* Says on standard error why a report is empty, where the capture is the reason. */
void ls_request_explain_profile (const LsRequest *request, const LsProfile *profile);

/* The label of the sampled event @name, or of the most frequent for NULL; 0 without samples. */
gboolean ls_find_sampled_event (const LsCapture *capture, const char *name, guint32 *label,
                                GError **error);
/* Finds @value among the @choices of @option, which are written as in "a|b|c". */
gboolean ls_parse_choice (const char *option, const char *value, const char *choices, guint *index,
                          GError **error);

/* The programs and the modules @added, which may be NULL. A usage error if no stack has one. */
GStrv ls_dup_own_modules (const LsCapture *capture, char **added, GError **error);
