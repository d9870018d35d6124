/* How hard the main memory is worked at a moment, by the capture's counters of its traffic. */
#pragma once

#include "model/store/capture.h"

typedef enum
{
  LS_TRAFFIC_UNCLEAR, /* not measured, or neither of the others */
  LS_TRAFFIC_LOW,     /* the memory could carry much more */
  LS_TRAFFIC_HIGH,    /* near all that it can carry */
  LS_N_TRAFFIC_LEVELS,
} LsTrafficLevel;

typedef struct _LsBandwidth LsBandwidth;

LsBandwidth *ls_bandwidth_new (const LsCapture *capture);
void ls_bandwidth_free (LsBandwidth *self);

/* The counter that tells most: a percentage, or else the one that goes highest. May be NULL. */
const LsLane *ls_bandwidth_get_counter (const LsBandwidth *self);

/* Sets *@value to that of the counter above, or to NaN. */
LsTrafficLevel ls_bandwidth_judge (LsBandwidth *self, gint64 time_ns, double *value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsBandwidth, ls_bandwidth_free)
