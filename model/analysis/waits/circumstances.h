/* What the rules on waits ask about a row: whose it is, and what went on meanwhile. */
#pragma once

#include "model/analysis/findings/finding.h"
#include "model/analysis/waits/waits.h"

/* A share of the time that was measured. */
double ls_waits_get_share (const LsWaits *self, gint64 time_ns);

gboolean ls_waits_is_main (const LsWaits *self, const LsLane *thread);
/* The main thread of the only process, so that nothing else can be what the capture is about. */
gboolean ls_waits_is_sole_main (const LsWaits *self, const LsLane *thread);
/* Whether it runs for more than a small share of the time. */
gboolean ls_waits_is_working (const LsWaits *self, const LsLane *thread);
gboolean ls_group_has_frames (const LsCapture *capture, const LsGroup *group);

/* The thread that a label of kind LS_LABEL_THREAD names; NULL if it has no lane. */
const LsLane *ls_capture_find_thread (const LsCapture *capture, guint32 label);

/* Whether the other threads of its process and the GPUs did next to nothing during @waits, LsWait
 * of
 * @thread. Looks at a few dozen of them, spread evenly over their time. */
gboolean ls_waits_are_quiet (const LsCapture *capture, const LsLane *thread, const GArray *waits,
                             GCancellable *cancellable);

/* For sentences: the thread's name in quotation marks. */
char *ls_thread_dup_mention (const LsLane *thread);
/* A sentence that names the call and its callers, or says that they are unknown. */
char *ls_wait_row_dup_place_sentence (const LsWaits *waits, const LsWaitRow *row);
/* Shows @wait with some of what surrounds it. */
LsPointer ls_wait_get_pointer (const LsCapture *capture, const LsWait *wait);
/* The range of that pointer, without reading the capture. */
LsRange ls_wait_get_surroundings (const LsCapture *capture, const LsWait *wait);
