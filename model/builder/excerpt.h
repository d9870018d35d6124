/* Makes a capture of a part of another. Events are cut to the range, whose start becomes the
 * capture's. Where a filter takes slices out, the rest are nested anew, so that self times are
 * those of what is left. Links stay where both of their ends do.
 *
 * A first pass finds the lanes, labels, stacks and arguments that are needed, and only those are
 * copied; a second writes the rows. */
#pragma once

#include "model/base/progress.h"
#include "model/privacy/anonymizer.h"
#include "model/query/scope.h"

/* All but the scope may be NULL. */
typedef struct
{
  LsScope scope;
  const GPtrArray *notes;             /* instead of the capture's own */
  GVariant *view;                     /* likewise */
  const LsSurroundings *surroundings; /* from ls_surroundings_gather() */
  const GPtrArray *program_modules;   /* names, beside those that the capture lists */
  LsAnonymizer *anonymizer;           /* which has learnt what it must */
  LsProgress *progress;               /* goes on from where it stands, up to @progress_end */
  double progress_end;
  GCancellable *cancellable;
  gboolean nests_anew; /* even without a filter, as some slices are missing */
} LsExcerptOptions;

/* Fails if no event is in the scope. */
LsCapture *ls_capture_new_excerpt (const LsExcerptOptions *options, GError **error);

/* Whether @scope leaves nothing out. */
gboolean ls_scope_is_everything (const LsScope *scope);
