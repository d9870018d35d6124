/* The modules that a capture's stacks run in, and which of them are the user's own code. */
#pragma once

#include "model/store/capture.h"

typedef struct
{
  const char *name;    /* belongs to the capture; empty where it is unknown */
  gboolean is_program; /* the executable of a profiled process */
  gboolean is_kernel;
  guint64 n_samples; /* that have it on the stack */
} LsModule;

/* An array of LsModule, the most sampled first. Scans the samples. */
GArray *ls_modules_list (const LsCapture *capture);
/* From its name alone. */
gboolean ls_module_is_kernel (const char *name);

/* FALSE for what stands in for a function without a symbol: an address, or "[unknown]". */
gboolean ls_function_has_name (const char *name);
