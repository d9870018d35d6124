/* The program's contexts. While one is current, its thread alone uses the public fields. */
#pragma once

#include "app/record/gl/mip-levels.h"
#include "app/record/gl/scissor.h"
#include "app/record/gl/timer.h"

typedef struct _LsGlDraws LsGlDraws;

typedef struct
{
  bool is_in_primitive; /* between glBegin() and glEnd(), where a query is an error */
  bool is_in_list;      /* where a query would become part of the display list */
  bool has_work;        /* since the last job ended */
  bool has_feedback;    /* draws give their vertices back to the program */
  bool has_swapped;
  uintptr_t display;
  LsGlDriver driver; /* valid once it is prepared */
  LsGlTools tools;   /* likewise */
  LsGlTimer *timer;  /* NULL until it has work, and if that cannot be timed */
  LsGlDraws *draws;  /* NULL unless it has draws of detailed frames to record */
  LsGlScissor scissor;
  LsGlMipLevels mip_levels;
} LsGlContext;

extern _Thread_local LsGlContext *ls_gl_current_context;

/* The LsGlStateKind that any display list of the process has changed. */
extern _Atomic uint32_t ls_gl_listed_state;

/* Whether the recorder may call the driver now, for @self, which is this thread's or NULL. */
bool ls_gl_context_is_reachable (const LsGlContext *self);

/* Whether it may, and the recording goes on. */
bool ls_gl_context_is_usable (const LsGlContext *self);

/* Looks at the driver and makes the timer, the first time. It must be usable. */
void ls_gl_context_prepare (LsGlContext *self);

/* After the driver did so. @handle may be 0. */
void ls_gl_contexts_make_current (bool is_egl, uintptr_t display, uintptr_t handle);

/* Forgets the context, or for a @handle of 0 all of @display, once they are no longer current. */
void ls_gl_contexts_forget (uintptr_t display, uintptr_t handle);
