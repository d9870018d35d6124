/* What the current context draws to, and with. */
#pragma once

#include "app/record/gl/contexts.h"

typedef struct
{
  int32_t width_px; /* both 0 if they are unknown */
  int32_t height_px;
} LsGlSize;

/* 0 for that of the surface. */
uint32_t ls_gl_target_get_framebuffer (const LsGlContext *context);

/* @name has LS_GL_NAME_BYTES. */
void ls_gl_target_name (const LsGlContext *context, uint32_t framebuffer, char *name);

/* With GLX, this asks the X server. */
LsGlSize ls_gl_target_measure_surface (const LsGlContext *context);

/* Of the framebuffer object that is bound. Where the driver cannot say, that of the viewport. */
LsGlSize ls_gl_target_measure_object (const LsGlContext *context);

/* The program or pipeline, or 0. @space gets the letter of its names. */
uint32_t ls_gl_target_get_shader (const LsGlContext *context, char *space);
