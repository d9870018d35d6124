/* Hotspots from samples. Scans the samples in range, as they are few beside slices. */
#pragma once

#include "model/analysis/hotspots.h"

typedef struct
{
  guint32 label;
  guint64 n_samples;
} LsSampledEvent;

/* An array of LsSampledEvent, the most sampled first; idle samples are left out. */
GArray *ls_sampled_events_list (const LsCapture *capture);

/* An array of LsHotspot for the samples of @event, largest self weight first; NULL if cancelled. A
 * function counts once in a sample's total, however often it is on the stack. */
GArray *ls_samples_compute_hotspots (const LsCapture *capture, guint32 event, LsRange range,
                                     GCancellable *cancellable);

/* Idle ones included. */
guint64 ls_samples_count (const LsCapture *capture, LsRange range);
