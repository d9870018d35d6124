/* A capture or a comparison as a post for a forum. The window and the command line both get it from
 * here, so they give the same bytes. All of this reads the captures: keep it off the main thread.
 */
#pragma once

#include "model/analysis/compare/verdict.h"
#include "model/post/document.h"

#define LS_POST_FINDINGS 5
#define LS_POST_DIFFERENCES 10

/* What the user looks at. */
typedef struct
{
  const LsScope *scope; /* with the filter */
  const char *title;    /* the file's name or path; no folder is ever posted */
  const char *path;     /* only to learn from it whom to leave out */
  const char *filter;   /* its text; NULL or empty for none */
} LsPostSubject;

typedef struct
{
  LsMarkup markup;
  gboolean anonymizes;
} LsPostStyle;

typedef struct
{
  char *text;
  char *removed; /* a line on what was anonymized; NULL if nothing was */
} LsPost;

/* @inquiry is about the subject's scope. NULL if it is cancelled. */
LsPost *ls_post_new_summary (const LsPostSubject *subject, LsInquiry *inquiry, LsPostStyle style);
/* @subjects has one for each side. Lists at most @limit of the differences. NULL if cancelled. */
LsPost *ls_post_new_comparison (const LsPostSubject *subjects, const LsPair *pair,
                                LsDifferences *differences, const LsPairVerdict *verdict,
                                guint64 limit, LsPostStyle style);
void ls_post_free (LsPost *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPost, ls_post_free)
