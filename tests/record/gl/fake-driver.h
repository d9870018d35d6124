/* A made-up driver for a GPU, which needs no package and so can be built for 32 bits too. Its clock
 * is not the CPU's, and wraps. It ends the program if it is flushed or made to wait. */
#pragma once

#include <stdint.h>

#define GL_TRIANGLES 4

uint32_t eglMakeCurrent (void *display, void *draw, void *read, void *context);
uint32_t eglSwapBuffers (void *display, void *surface);
void *eglGetCurrentContext (void);
void *eglGetProcAddress (const char *name);
void glDrawArrays (uint32_t mode, int32_t first, int32_t count);
void glPushDebugGroup (uint32_t source, uint32_t id, int32_t length, const char *text);
void glPopDebugGroup (void);

/* dlsym (RTLD_NEXT, @name), as seen from the driver. */
void *fake_find_next (const char *name);
