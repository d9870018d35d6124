#include "widgets/panes/waits-pane.h"

struct _LsWaitsPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsWaitsPane, ls_waits_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_waits_pane_class_init (LsWaitsPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_waits_pane_init (LsWaitsPane *self)
{
}
