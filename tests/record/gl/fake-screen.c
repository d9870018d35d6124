#include "fake-screen.h"

#include <stdlib.h>

#define EGL_MIN_SWAP_INTERVAL 0x303b
#define MAX_INTERVAL 4

static int32_t current_interval = 1, swapped_interval;
static const char *glx_extensions;

int32_t
fake_get_interval (void)
{
  return swapped_interval;
}

void
fake_set_extensions (const char *extensions)
{
  glx_extensions = extensions;
}

uint32_t
eglSwapBuffers (void *display, uintptr_t surface)
{
  swapped_interval = current_interval;
  return 1;
}

uint32_t
eglSwapInterval (void *display, int32_t interval)
{
  current_interval = interval;
  return 1;
}

uintptr_t
eglGetCurrentSurface (int32_t which)
{
  return FAKE_WINDOW;
}

uint32_t
eglChooseConfig (void *display, const int32_t *wishes, void **configs, int32_t size, int32_t *count)
{
  *count = 1;
  return 1;
}

uint32_t
eglGetConfigAttrib (void *display, void *config, int32_t attribute, int32_t *value)
{
  *value = attribute == EGL_MIN_SWAP_INTERVAL ? 0 : MAX_INTERVAL;
  return 1;
}

void
glXSwapBuffers (void *display, uintptr_t drawable)
{
  swapped_interval = current_interval;
}

void
glXSwapIntervalEXT (void *display, uintptr_t drawable, int32_t interval)
{
  current_interval = interval;
}

int32_t
glXSwapIntervalMESA (int32_t interval)
{
  current_interval = interval;
  return 0;
}

int32_t
glXGetSwapIntervalMESA (void)
{
  return current_interval;
}

void
glXQueryDrawable (void *display, uintptr_t drawable, int32_t attribute, int32_t *value)
{
  *value = attribute == GLX_LATE_SWAPS_TEAR_EXT ? current_interval < 0 : abs (current_interval);
}

uintptr_t
glXGetCurrentContext (void)
{
  return 1;
}

uintptr_t
glXGetCurrentDrawable (void)
{
  return FAKE_WINDOW;
}

int32_t
glXQueryContext (void *display, uintptr_t context, int32_t attribute, int32_t *value)
{
  *value = 0;
  return 0;
}

const char *
glXQueryExtensionsString (void *display, int32_t screen)
{
  return glx_extensions;
}
