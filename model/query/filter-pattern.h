/* The value in a term of a filter, and how text is compared with it. */
#pragma once

#include <glib.h>

/* A regular expression sees this much of a text, and may take this many steps from one place. */
#define LS_PATTERN_MAX_SUBJECT_BYTES 16384
#define LS_PATTERN_MAX_STEPS 1000000

typedef struct
{
  char *text; /* with its case folded, unless it is exact */
  gboolean is_exact;
  GRegex *regex; /* instead of the text */
} LsPattern;

void ls_pattern_init_text (LsPattern *self, const char *text, gboolean is_exact);
/* The error's message is the bare reason. */
gboolean ls_pattern_init_regex (LsPattern *self, const char *source, gboolean is_exact,
                                GError **error);
void ls_pattern_clear (LsPattern *self);

/* @text is valid UTF-8, or NULL, which nothing matches. A regular expression that runs out of steps
 * sets *@ran_away atomically, and while that is set it is not tried again. */
gboolean ls_pattern_matches (const LsPattern *self, const char *text, int *ran_away);
/* For ids and numbers, where a word must be all of @text: 12 is not found in 1234. */
gboolean ls_pattern_matches_whole (const LsPattern *self, const char *text, int *ran_away);
