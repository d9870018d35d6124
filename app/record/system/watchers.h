/* The watchers of memory and GPUs, with the folders that stand for /proc and /sys. The result is
 * the state that the watcher's other functions take. */
#pragma once

#include "app/record/session.h"

gpointer ls_memory_watcher_new (LsSession *session, const char *proc_folder);
gpointer ls_device_watcher_new (LsSession *session, const char *proc_folder,
                                const char *sys_folder);
