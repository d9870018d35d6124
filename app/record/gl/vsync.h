/* Sets the swap interval of surfaces to 0, and keeps the program's own. Any thread. */
#pragma once

#include "app/record/gl/surface.h"

/* Each of these two comes before a swap of @surface. */
LsObstacle ls_gl_vsync_switch_off (const LsGlSurface *surface);
void ls_gl_vsync_restore (const LsGlSurface *surface);

/* Before the program asks for or sets the interval of a surface, or for 0 of the current one. */
void ls_gl_vsync_lift (bool is_egl, uintptr_t handle);

/* After the program has set that of the current surface, which EGL cannot be asked for. */
void ls_gl_vsync_follow_egl (uintptr_t display, int32_t interval);

/* Forgets the surface, or for a @handle of 0 all of @display. */
void ls_gl_vsync_forget (uintptr_t display, uintptr_t handle);
