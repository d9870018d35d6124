/* What the rules about sampled code share. */
#pragma once

#include "model/analysis/drivers/drivers.h"

/* Fewer samples than this prove nothing. */
#define LS_MIN_EVIDENCE_SAMPLES 30

/* With less of the range than this, the GPU sets the pace, and calls block on its full queue. */
#define LS_MIN_GPU_IDLE_SHARE 0.2

/* As ls_finding_dup_name() gives it. */
char *ls_evidence_dup_thread_name (const LsLane *thread);

/* A sentence, with a space before it, on the own function that leads most to the samples of @event
 * in @function on @thread. Empty if @function is own code, or if no own function leads to half. */
char *ls_evidence_dup_own_caller (LsInquiry *inquiry, const LsLane *thread, const char *event,
                                  guint32 function);

/* How long no GPU had work in the range; all of it if GPU work was not measured. */
gint64 ls_evidence_measure_gpu_idle (LsInquiry *inquiry);

/* ls_drivers_estimate_time() as a stake. */
gint64 ls_evidence_find_stake (LsInquiry *inquiry, const LsDriverThread *thread, guint64 amount);
