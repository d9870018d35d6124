/* The functions that the painter uses, so that it can find them in each way that programs do. */
#pragma once

#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>

/* clang-format off */
#define EGL_FUNCTIONS(X) \
  X (eglBindAPI) X (eglChooseConfig) X (eglCreateContext) X (eglCreatePbufferSurface) \
  X (eglDestroyContext) X (eglGetPlatformDisplay) X (eglGetProcAddress) X (eglInitialize) \
  X (eglMakeCurrent) X (eglSwapBuffers)
#define GLX_FUNCTIONS(X) \
  X (glXChooseVisual) X (glXCreateContext) X (glXDestroyContext) X (glXGetProcAddressARB) \
  X (glXMakeCurrent) X (glXSwapBuffers)
#define GL_FUNCTIONS(X) \
  X (glBegin) X (glBeginQuery) X (glBindBuffer) X (glBindTexture) X (glBlendFunc) X (glBufferData) \
  X (glCallList) X (glClear) X (glColor4f) X (glDebugMessageInsert) X (glDeleteTextures) \
  X (glDrawArrays) X (glEnable) X (glEnd) X (glEndList) X (glEndQuery) X (glFinish) \
  X (glGetBufferSubData) X (glGetError) X (glGetIntegerv) X (glGetQueryObjectuiv) X (glGetString) \
  X (glIsQuery) X (glNewList) X (glObjectLabel) X (glPopDebugGroup) X (glPushDebugGroup) \
  X (glReadPixels) X (glRectf) X (glStencilMask) X (glVertex2f)
/* clang-format on */

#define DECLARE_FIELD(name) typeof (name) *(name);

typedef struct
{
  EGL_FUNCTIONS (DECLARE_FIELD)
  GLX_FUNCTIONS (DECLARE_FIELD)
  GL_FUNCTIONS (DECLARE_FIELD)
} Functions;

/* As the loader bound them. NULL in a program that is not linked to OpenGL. */
extern const Functions linked_functions __attribute__ ((weak));
