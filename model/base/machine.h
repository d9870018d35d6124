/* The computer that this program runs on, for a bug report. Nothing here names its user or host.
 * @root is "/" but in tests. */
#pragma once

#include <glib.h>

/* NULL if it is unknown. */
char *ls_machine_dup_cpu (const char *root);
/* A line for each: its name, its PCI id, and the kernel's driver with its version. */
GStrv ls_machine_dup_gpus (const char *root);
