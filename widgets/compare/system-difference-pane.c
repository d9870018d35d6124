#include "widgets/compare/system-difference-pane.h"

struct _LsSystemDifferencePane
{
  LsPairPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsSystemDifferencePane, ls_system_difference_pane, LS_TYPE_PAIR_PANE)

static void
ls_system_difference_pane_class_init (LsSystemDifferencePaneClass *klass)
{
}

static void
ls_system_difference_pane_init (LsSystemDifferencePane *self)
{
}
