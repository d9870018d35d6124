#include "widgets/compare/counter-difference-pane.h"

struct _LsCounterDifferencePane
{
  LsPairPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsCounterDifferencePane, ls_counter_difference_pane, LS_TYPE_PAIR_PANE)

static void
ls_counter_difference_pane_class_init (LsCounterDifferencePaneClass *klass)
{
}

static void
ls_counter_difference_pane_init (LsCounterDifferencePane *self)
{
}
