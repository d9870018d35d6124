/* Finds out what a blocked thread waits for, from /proc and its memory. That neither stops nor
 * wakes it, so it may go on meanwhile: what was read counts only if the wait has lasted throughout.
 */
#pragma once

#include "app/record/cpu/thread-table.h"

typedef struct _LsWaitReader LsWaitReader;

/* Brings the table up to date, at least for the thread @tid. */
typedef void (*LsUpdateFunc) (gpointer data, int tid);

LsWaitReader *ls_wait_reader_new (LsThreadTable *table, LsUpdateFunc update, gpointer data);
void ls_wait_reader_free (LsWaitReader *self);

/* Describes a few of the waits that have lasted long enough, the oldest first. */
void ls_wait_reader_poll (LsWaitReader *self, gint64 now_ns);
