#include "widgets/compare/frame-difference-pane.h"

struct _LsFrameDifferencePane
{
  LsPairPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsFrameDifferencePane, ls_frame_difference_pane, LS_TYPE_PAIR_PANE)

static void
ls_frame_difference_pane_class_init (LsFrameDifferencePaneClass *klass)
{
}

static void
ls_frame_difference_pane_init (LsFrameDifferencePane *self)
{
}
