/* What a tab shows at one moment, as a picture. */
#pragma once

#include "widgets/capture-view.h"
#include "widgets/compare/compare-view.h"
#include "widgets/paint/picture/picture.h"

typedef struct
{
  LsPicture *picture;
  const char *pane;       /* the id of the one in front; interned */
  const char *pane_title; /* likewise */
  GBytes *lanes;          /* those in view, of the first side */
} LsSnapshot;

LsSnapshot ls_snapshot_of_capture (LsCaptureView *view, const char *title);
LsSnapshot ls_snapshot_of_comparison (LsCompareView *view);
void ls_snapshot_clear (LsSnapshot *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsSnapshot, ls_snapshot_clear)
