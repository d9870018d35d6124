/* Times the jobs and debug groups of one context, on the thread that it is current on. Timestamps
 * wait in a ring, and are read once the driver says that they are there.
 *
 * A GPU runs a timestamp in order with the commands around it. A software driver runs nothing until
 * a flush, and then gives all timestamps of the batch about the time of its end. There, a job
 * starts when it is flushed or when the one before is over, and each debug group is flushed by
 * itself. */
#pragma once

#include "app/record/gl/driver.h"

#define LS_GL_NAME_BYTES 62

typedef struct _LsGlTimer LsGlTimer;

/* @number names its lane. NULL without memory. Its queries go with the context, so free() ends it.
 */
LsGlTimer *ls_gl_timer_new (const LsGlDriver *driver, uint32_t number);

/* Before a command that gives the GPU work. */
void ls_gl_timer_begin_job (LsGlTimer *self);

/* Has a software driver start on what the open job holds so far. Does nothing on a GPU. */
void ls_gl_timer_flush (LsGlTimer *self);

/* Before the call of @function. Returns the correlation for that call, or 0 if no job was open. */
uint64_t ls_gl_timer_end_job (LsGlTimer *self, uint32_t function);

/* Without @may_query, as in a display list, a group takes the time of what is next to it. */
void ls_gl_timer_push_group (LsGlTimer *self, bool may_query, const char *text, size_t text_bytes);
void ls_gl_timer_pop_group (LsGlTimer *self, bool may_query);

/* The innermost group that is open, or an empty text. */
const char *ls_gl_timer_get_label (const LsGlTimer *self);

/* The key of its queue. */
uint64_t ls_gl_timer_get_queue (const LsGlTimer *self);

/* Records what has ended. To ask for a timestamp makes drivers flush it, so unless all @is_flushed,
 * this waits until room runs short. */
void ls_gl_timer_collect (LsGlTimer *self, bool is_flushed);
