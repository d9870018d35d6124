#include "widgets/panes/gpu-pane.h"

struct _LsGpuPane
{
  LsPane parent_instance;
};

G_DEFINE_FINAL_TYPE (LsGpuPane, ls_gpu_pane, LS_TYPE_PANE)

static gboolean
suits (const LsSurvey *survey)
{
  return FALSE;
}

static void
ls_gpu_pane_class_init (LsGpuPaneClass *klass)
{
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_gpu_pane_init (LsGpuPane *self)
{
}
