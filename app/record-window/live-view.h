/* The part of the record bar that plots how the program is doing, and has the means to steer it. */
#pragma once

#include <adwaita.h>

#include "app/record-window/run.h"

#define LS_TYPE_LIVE_VIEW (ls_live_view_get_type ())
G_DECLARE_FINAL_TYPE (LsLiveView, ls_live_view, LS, LIVE_VIEW, AdwBin)

void ls_live_view_update (LsLiveView *self, const LsRecordRequest *request,
                          const LsRecordState *state);
