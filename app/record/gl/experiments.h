/* Applies the experiments to this thread's context. A change of state is made before a draw, and
 * lifted before any call that would see it or set that state. So the program only ever meets its
 * own state, and whatever it sets meanwhile is what remains. */
#pragma once

#include "app/record/gl/contexts.h"
#include "app/record/gl/surface.h"

/* Before a call of @role that draws or dispatches. False if it is to be skipped. */
bool ls_gl_experiments_admit (LsGlRole role);

/* Gives the program back those of LsGlStateKind, until its next draw. */
void ls_gl_experiments_lift (uint32_t kinds);

/* The same, before the program sets them. */
void ls_gl_experiments_yield (uint32_t kinds);

/* Before textures or samplers are bound. @first may be LS_GL_ACTIVE_UNIT. */
void ls_gl_experiments_follow_binding (uint64_t first, uint64_t count);

void ls_gl_experiments_before_swap (const LsGlSurface *surface);

/* After the recorder's latest orders were taken up. */
void ls_gl_experiments_begin_frame (void);
