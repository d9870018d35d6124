/* What the recorder noted of each GPU, in the properties "GPU type". */
#pragma once

#include "model/store/capture.h"

typedef struct
{
  const char *name; /* NULL if there is no such GPU; belongs to the capture */
  guint vendor;     /* PCI ids, or 0 */
  guint device;
} LsNotedGpu;

/* The first with that @use ("used" or "unused") and @type, such as "discrete". */
LsNotedGpu ls_capture_find_noted_gpu (const LsCapture *capture, const char *use, const char *type);

/* The software driver, if no real GPU was used beside it. */
LsNotedGpu ls_capture_find_software_gpu (const LsCapture *capture);
