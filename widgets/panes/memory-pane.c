#include "widgets/panes/memory-pane.h"

struct _LsMemoryPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsMemoryPane, ls_memory_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_memory_pane_class_init (LsMemoryPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_memory_pane_init (LsMemoryPane *self)
{
}
