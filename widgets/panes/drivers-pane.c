#include "widgets/panes/drivers-pane.h"

struct _LsDriversPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsDriversPane, ls_drivers_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_drivers_pane_class_init (LsDriversPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_drivers_pane_init (LsDriversPane *self)
{
}
