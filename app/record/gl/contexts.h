/* The program's contexts. While one is current, its thread alone uses the public fields. */
#pragma once

#include "app/record/gl/timer.h"

typedef struct
{
  bool is_in_primitive; /* between glBegin() and glEnd(), where a query is an error */
  bool is_in_list;      /* where a query would become part of the display list */
  bool has_work;        /* since the last job ended */
  LsGlDriver driver;    /* valid with a timer */
  LsGlTimer *timer;     /* NULL until it has work, and if that cannot be timed */
} LsGlContext;

extern _Thread_local LsGlContext *ls_gl_current_context;

/* Whether the recorder may call the driver now, for @self, which is this thread's or NULL. */
bool ls_gl_context_is_usable (const LsGlContext *self);

/* Looks at the driver and makes the timer, the first time. It must be usable. */
void ls_gl_context_prepare (LsGlContext *self);

/* After the driver did so. @handle may be 0. */
void ls_gl_contexts_make_current (bool is_egl, uintptr_t display, uintptr_t handle);

/* Forgets the context, or for a @handle of 0 all of @display, once they are no longer current. */
void ls_gl_contexts_forget (uintptr_t display, uintptr_t handle);
