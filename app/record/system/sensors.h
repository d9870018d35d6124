/* Clocks, power, temperatures and the like from /sys, as counters of the system. */
#pragma once

#include "app/record/system/devices.h"

typedef struct _LsSensors LsSensors;

/* Neither reads a sensor yet. */
LsSensors *ls_sensors_new_for_gpu (LsSession *session, const LsDevice *device);
LsSensors *ls_sensors_new_for_cpu (LsSession *session, const char *sys_folder);
void ls_sensors_free (LsSensors *self);

/* Some sensors ask firmware, which is slow. Those are read less often, and what does not fit a few
 * milliseconds waits for the next poll. */
void ls_sensors_poll (LsSensors *self, gint64 now_ns);

/* Leaves a gap until the next poll. */
void ls_sensors_pause (LsSensors *self, gint64 now_ns);
