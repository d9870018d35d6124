/* The machine's GPUs as /sys lists them, also those without a driver. Nothing here wakes one. */
#pragma once

#include "app/record/session.h"

typedef struct
{
  char *folder; /* without links */
  char *name;
  char *driver; /* the kernel's; empty for none */
  char *suffix; /* for the names of its counters; empty if it is the only GPU */
  LsGpuType type;
  guint vendor; /* PCI ids, or 0 */
  guint model;
  guint ordinal; /* among those with the same ids */
} LsDevice;

/* An array of LsDevice. */
GPtrArray *ls_devices_list (const char *sys_folder);

/* The index of the GPU behind @node, such as "/dev/dri/renderD128"; -1 for none. */
int ls_devices_find (const GPtrArray *devices, const char *sys_folder, const char *node);

/* Whether it is powered down, or on its way there. Most of its files would wake it. */
gboolean ls_device_is_asleep (const LsDevice *self);

/* Whether it powers down when left alone, which reading its files would prevent. */
gboolean ls_device_may_sleep (const LsDevice *self);
