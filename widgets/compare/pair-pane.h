/* A pane of a comparison. It refreshes when either side or a choice changes; its own selection is
 * that of side A. */
#pragma once

#include "widgets/compare/comparing.h"
#include "widgets/panes/pane.h"

#define LS_TYPE_PAIR_PANE (ls_pair_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (LsPairPane, ls_pair_pane, LS, PAIR_PANE, LsPane)

struct _LsPairPaneClass
{
  LsPaneClass parent_class;

  /* Once, when the comparing is there; in place of the parent's set_up(). */
  void (*set_up) (LsPairPane *self);
};

LsPairPane *ls_pair_pane_new (GType type, LsComparing *comparing);
LsComparing *ls_pair_pane_get_comparing (LsPairPane *self);
