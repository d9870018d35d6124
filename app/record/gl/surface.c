#include "app/record/gl/surface.h"

#include "app/record/gl/lookup.h"

#define EGL_DRAW 0x3059

uintptr_t
ls_gl_surface_get_current (bool is_egl)
{
  LsGlPointer get = ls_gl_resolve_name (is_egl ? "eglGetCurrentSurface" : "glXGetCurrentDrawable");

  if (get == NULL)
    return 0;
  return is_egl ? ((uintptr_t (*) (int32_t)) get) (EGL_DRAW) : ((uintptr_t (*) (void)) get) ();
}

int32_t
ls_gl_surface_query (const LsGlSurface *self, int32_t attribute, int32_t fallback)
{
  void (*query) (uintptr_t, uintptr_t, int32_t, int32_t *) =
      (typeof (query)) ls_gl_resolve_name (self->is_egl ? "eglQuerySurface" : "glXQueryDrawable");
  int32_t value = fallback;

  if (query != NULL && self->handle != 0)
    query (self->display, self->handle, attribute, &value);
  return value;
}
