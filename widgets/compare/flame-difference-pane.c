#include "widgets/compare/flame-difference-pane.h"

struct _LsFlameDifferencePane
{
  LsPairPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsFlameDifferencePane, ls_flame_difference_pane, LS_TYPE_PAIR_PANE)

static void
ls_flame_difference_pane_class_init (LsFlameDifferencePaneClass *klass)
{
}

static void
ls_flame_difference_pane_init (LsFlameDifferencePane *self)
{
}
