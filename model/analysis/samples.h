/* Reads samples. It scans those in range, as they are few beside slices. */
#pragma once

#include "model/analysis/hotspots.h"

typedef struct
{
  guint32 label;
  guint64 n_samples;
} LsSampledEvent;

typedef struct
{
  LsEventId id;
  gint64 time_ns;
  guint32 event;
  guint32 stack; /* always one of the capture's */
  guint64 count; /* of the samples that it stands for */
  guint64 weight;
  gboolean is_idle;
} LsScannedSample;

typedef void (*LsSampleFunc) (const LsScannedSample *sample, gpointer data);

/* Visits the samples of @lane that are in @scope, in time order. */
void ls_samples_scan_lane (const LsScope *scope, const LsLane *lane, LsSampleFunc visit,
                           gpointer data, GCancellable *cancellable);
void ls_samples_scan (const LsScope *scope, LsSampleFunc visit, gpointer data,
                      GCancellable *cancellable);

/* An array of LsSampledEvent, the most sampled first; idle samples are left out. In a
 * recording of our own the clock is first. */
GArray *ls_sampled_events_list (const LsCapture *capture);

/* An array of LsHotspot for the samples of @event, largest self weight first; NULL if cancelled. A
 * function counts once in a sample's total, however often it is on the stack. */
GArray *ls_samples_compute_hotspots (const LsCapture *capture, guint32 event, LsRange range,
                                     GCancellable *cancellable);

/* Idle ones included. */
guint64 ls_samples_count (const LsCapture *capture, LsRange range);
