/* What a pane has to show in a picture: a table, a flame graph, findings or frame plots. */
#pragma once

#include "model/analysis/compare/frame-overlay.h"
#include "model/analysis/compare/tree-difference.h"
#include "model/export/outline.h"

/* Owns its members. One with none of the contents is empty, and its caption says why. */
typedef struct
{
  char *title;   /* NULL for that of its kind */
  char *caption; /* may be NULL */

  LsOutline *outline;
  guint64 first_line;
  guint64 selected_line;         /* LS_NO_LINE for none */
  const LsFrameOverlay *overlay; /* of the outline's table, to be plotted above it; may be NULL */

  LsCallTree *tree;
  LsTreeDifference *difference; /* of which @tree is the tree, or NULL */
  double start;                 /* these three as in LsFlame */
  double span;
  guint32 selected_node;
  guint first_depth; /* from 0 */
  guint8 *marks;     /* those of a search, or NULL */

  GArray *findings;
} LsExhibit;

typedef struct
{
  const char *id;    /* the name of the pane in the window */
  const char *title; /* not yet translated */
} LsExhibitKind;

/* Ends with an id of NULL. */
const LsExhibitKind *ls_exhibit_list_kinds (gboolean is_pair);
/* NULL if there is none of that @id. */
const LsExhibitKind *ls_exhibit_find_kind (gboolean is_pair, const char *id);

/* These take references. */
LsExhibit *ls_exhibit_new_for_outline (LsOutline *outline, const char *caption);
LsExhibit *ls_exhibit_new_for_tree (LsCallTree *tree, LsTreeDifference *difference);
LsExhibit *ls_exhibit_new_for_findings (GArray *findings);
void ls_exhibit_free (LsExhibit *self);

/* As the pane first opens. NULL if cancelled. */
LsExhibit *ls_exhibit_new_for_capture (const char *id, LsProfile *profile, const char *frame_choice,
                                       GCancellable *cancellable);
LsExhibit *ls_exhibit_new_for_pair (const char *id, const LsPairWish *wish,
                                    GCancellable *cancellable);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsExhibit, ls_exhibit_free)
