/* The output of Android's ps that systrace stores beside a trace: a table of processes, then one
 * of threads. It gives full names, and the process of each thread. */
#pragma once

#include "model/import/processes.h"

#define LS_PROCESS_DUMP_TITLE "PROCESS DUMP"

/* Changes @line. @lists_threads starts as FALSE and is carried from line to line. */
void ls_process_dump_read_line (LsProcesses *processes, gboolean *lists_threads, char *line);
