#include "widgets/panes/events-pane.h"

struct _LsEventsPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsEventsPane, ls_events_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_events_pane_class_init (LsEventsPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_events_pane_init (LsEventsPane *self)
{
}
