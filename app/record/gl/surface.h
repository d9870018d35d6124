/* Questions about a drawable of GLX or a surface of EGL. */
#pragma once

#include "app/record/gl/functions.h"

typedef struct
{
  bool is_egl;
  uintptr_t display;
  uintptr_t handle;
} LsGlSurface;

/* The handle of what this thread draws to, or 0. */
uintptr_t ls_gl_surface_get_current (bool is_egl);

/* @fallback if it has no such attribute. */
int32_t ls_gl_surface_query (const LsGlSurface *self, int32_t attribute, int32_t fallback);
