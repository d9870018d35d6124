/* Threads and processes that belong to the system, not to a program that someone profiles. */
#pragma once

#include "model/store/lane.h"

/* A kernel thread, the idle task or the recorder. */
gboolean ls_thread_is_of_system (const LsLane *thread);
/* Shows the frames of other programs. */
gboolean ls_group_is_compositor (const LsGroup *group);
