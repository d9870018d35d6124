/* The sections of the two kinds of post. A section that is cancelled is left unfinished. */
#pragma once

#include "model/analysis/summary/summary.h"
#include "model/post/post.h"

/* The file's name, its format and its length. */
char *ls_post_subject_dup_capture (const LsPostSubject *self);
/* The range and the lanes; NULL if it is the whole capture. */
char *ls_post_subject_dup_range (const LsPostSubject *self);
/* In quotation marks; NULL without one. */
char *ls_post_subject_dup_filter (const LsPostSubject *self);
/* For a table without rows. */
const char *ls_post_explain_none (const LsScope *scope);
void ls_post_add_version (LsDocument *document);

/* Where the capture has nothing for one of these, it adds nothing and returns a sentence on why. */
const char *ls_post_add_frames (LsDocument *document, LsInquiry *inquiry);
const char *ls_post_add_hotspots (LsDocument *document, const LsScope *scope, LsInquiry *inquiry);
const char *ls_post_add_waits (LsDocument *document, const LsScope *scope, LsInquiry *inquiry);

void ls_post_add_summary (LsDocument *document, const LsPostSubject *subject, LsInquiry *inquiry);
void ls_post_add_comparison (LsDocument *document, const LsPostSubject *subjects,
                             const LsPair *pair, LsDifferences *differences,
                             const LsPairVerdict *verdict, guint64 limit);
