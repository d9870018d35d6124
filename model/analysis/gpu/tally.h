/* Sums a thread's slices and API calls by name, against the time in which a GPU waited for it. */
#pragma once

#include "model/analysis/gpu/report.h"

typedef enum
{
  LS_PAUSE_NONE,
  LS_PAUSE_DISPLAY, /* presents, or waits for its turn or for input */
  LS_PAUSE_SLEEP,
  LS_PAUSE_LOCK,
  LS_N_PAUSES,
} LsPause;

typedef struct
{
  guint32 name;  /* in the capture's strings; numbered names share one */
  guint32 label; /* of one of them */
  guint64 n_all;
  gint64 total_ns;
  gint64 busy_ns;       /* while the GPU worked */
  guint64 self_idle_ns; /* unsigned, as a partial sum may be negative */
  /* The rest is about the late time. */
  guint64 count;
  gint64 late_ns;
  guint64 self_late_ns;  /* none for a slice that does not nest */
  guint64 n_submissions; /* that end a gap, and that it encloses */
  gint64 longest_ns;
  LsEventId longest;
  LsRange longest_span;
  gint64 longest_duration_ns; /* of that slice, with what an excerpt has cut off */
} LsNameSum;

typedef struct
{
  const LsCapture *capture;
  GCancellable *cancellable;
  guint32 *merged_names; /* these three by string */
  guint32 *positions;    /* in @sums, plus one */
  guint8 *pauses;        /* LsPause plus one, or 0 until it is asked for */
  GArray *sums;          /* LsNameSum */
  gint64 in_slices_ns;
  gint64 paused_ns[LS_N_PAUSES];
} LsTally;

LsTally ls_tally_make (const LsCapture *capture, GCancellable *cancellable);
void ls_tally_clear (LsTally *self);

/* Replaces the sums with those of @thread within @range. Both arrays hold LsRange in order. */
void ls_tally_count (LsTally *self, const LsLane *thread, LsRange range, const GArray *late_spans,
                     const GArray *busy_spans);
LsPause ls_tally_get_pause (LsTally *self, guint32 label);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsTally, ls_tally_clear)
