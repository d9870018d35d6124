#pragma once

#include "widgets/panes/pane.h"

#define LS_TYPE_GPU_PANE (ls_gpu_pane_get_type ())
G_DECLARE_FINAL_TYPE (LsGpuPane, ls_gpu_pane, LS, GPU_PANE, LsPane)
