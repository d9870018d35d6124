#include "widgets/panes/source-pane.h"

struct _LsSourcePane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsSourcePane, ls_source_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_source_pane_class_init (LsSourcePaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_source_pane_init (LsSourcePane *self)
{
}
