/* A filter applied to one capture. Making one is cheap: it learns about names, lanes and stacks as
 * it meets them. Any thread may use it, and several at once. */
#pragma once

#include "model/query/filter.h"

typedef struct _LsMatcher LsMatcher;

typedef enum
{
  LS_MATCH_NONE,
  LS_MATCH_SOME, /* or perhaps none, or all: the events must tell */
  LS_MATCH_ALL,
} LsMatchExtent;

LsMatcher *ls_matcher_new (LsCapture *capture, LsFilter *filter);
/* Matches only what @outer, which may be NULL, matches too. */
LsMatcher *ls_matcher_new_within (LsCapture *capture, LsFilter *filter, LsMatcher *outer);
LsMatcher *ls_matcher_ref (LsMatcher *self);
void ls_matcher_unref (LsMatcher *self);

/* What can be said of a row without reading its events. */
LsMatchExtent ls_matcher_judge_row (LsMatcher *self, const LsRow *row);
/* Sets @matches[i] to 1 or 0 for each i from @first up to, not including, @last. @block holds
 * events of @row, not a summary. May read arguments, so keep it off the main thread. */
void ls_matcher_test_block (LsMatcher *self, const LsRow *row, const LsBlock *block, guint first,
                            guint last, guint8 *matches);

/* Fails if a regular expression ran out of steps, and has matched nothing since. */
gboolean ls_matcher_check (LsMatcher *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsMatcher, ls_matcher_unref)
