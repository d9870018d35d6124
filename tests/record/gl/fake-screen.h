/* A made-up EGL and GLX whose one window has a swap interval, which no software driver heeds. */
#pragma once

#include <stdint.h>

#define FAKE_WINDOW 5
#define GLX_SWAP_INTERVAL_EXT 0x20f1
#define GLX_LATE_SWAPS_TEAR_EXT 0x20f3

/* The interval of the last swap. */
int32_t fake_get_interval (void);
void fake_set_extensions (const char *extensions);

uint32_t eglSwapBuffers (void *display, uintptr_t surface);
uint32_t eglSwapInterval (void *display, int32_t interval);
void glXSwapBuffers (void *display, uintptr_t drawable);
void glXSwapIntervalEXT (void *display, uintptr_t drawable, int32_t interval);
int32_t glXSwapIntervalMESA (int32_t interval);
int32_t glXGetSwapIntervalMESA (void);
void glXQueryDrawable (void *display, uintptr_t drawable, int32_t attribute, int32_t *value);

/* Only the recorder calls these. */
uintptr_t eglGetCurrentSurface (int32_t which);
uint32_t eglChooseConfig (void *display, const int32_t *wishes, void **configs, int32_t size,
                          int32_t *count);
uint32_t eglGetConfigAttrib (void *display, void *config, int32_t attribute, int32_t *value);
uintptr_t glXGetCurrentContext (void);
uintptr_t glXGetCurrentDrawable (void);
int32_t glXQueryContext (void *display, uintptr_t context, int32_t attribute, int32_t *value);
const char *glXQueryExtensionsString (void *display, int32_t screen);
