#include "widgets/panes/frames-pane.h"

struct _LsFramesPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsFramesPane, ls_frames_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_frames_pane_class_init (LsFramesPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_frames_pane_init (LsFramesPane *self)
{
}
