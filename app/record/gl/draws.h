/* Measures the draws and passes of detailed frames. Each draw lies between two timestamps and
 * inside queries for its counts, which wait in a ring like those of the timer. A software driver is
 * flushed after each timestamp, or all would get the time at which their batch ends.
 *
 * The context must be this thread's, usable and inside a job. */
#pragma once

#include "app/record/gl/contexts.h"

/* Before a call that draws or dispatches. Returns its correlation, or 0 if it is not measured. */
uint64_t ls_gl_draws_begin (LsGlContext *context, const LsGlCall *call);

/* After that call, or after its glEnd(). Does nothing if no draw has begun. */
void ls_gl_draws_end (LsGlDraws *self);

/* Before a clear or a blit, which is part of a pass but no draw. */
void ls_gl_draws_add_fill (LsGlContext *context);

void ls_gl_draws_end_pass (LsGlDraws *self);

/* Like ls_gl_timer_collect(). Gives all back once the detailed frames are recorded. */
void ls_gl_draws_collect (LsGlContext *context, bool is_flushed);

/* For a context that is gone, and its queries with it. @self may be NULL. */
void ls_gl_draws_free (LsGlDraws *self);
