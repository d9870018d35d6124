#include "widgets/panes/counters-pane.h"

struct _LsCountersPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsCountersPane, ls_counters_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_counters_pane_class_init (LsCountersPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_counters_pane_init (LsCountersPane *self)
{
}
