#include "widgets/panes/summary-pane.h"

struct _LsSummaryPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsSummaryPane, ls_summary_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_summary_pane_class_init (LsSummaryPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_summary_pane_init (LsSummaryPane *self)
{
}
