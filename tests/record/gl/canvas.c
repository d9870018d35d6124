#include "canvas.h"

#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FROM_LIBRARY(name) api.name = (typeof (api.name)) require (dlsym (library, #name));
#define FROM_ADDRESS(name) api.name = (typeof (api.name)) require (get_address (#name));

Functions api;
static bool is_glx, is_es, needs_addresses;

static void *
require (void *pointer)
{
  if (pointer != NULL)
    return pointer;
  fputs ("OpenGL is not available.\n", stderr);
  exit (EXIT_NO_DRIVER);
}

static void *
get_address (const char *name)
{
  return is_glx ? (void *) api.glXGetProcAddressARB ((const GLubyte *) name)
                : (void *) api.eglGetProcAddress (name);
}

static void
load_from_libraries (void)
{
  void *library = require (dlopen ("libEGL.so.1", RTLD_LAZY));

  EGL_FUNCTIONS (FROM_LIBRARY)
  library = require (dlopen ("libGL.so.1", RTLD_LAZY));
  GLX_FUNCTIONS (FROM_LIBRARY)
  if (needs_addresses)
    return;
  GL_FUNCTIONS (FROM_LIBRARY)
}

void
canvas_load (const char *system, const char *binding)
{
  is_glx = strcmp (system, "glx") == 0;
  is_es = strcmp (system, "es") == 0;
  needs_addresses = strcmp (binding, "address") == 0;
  if (strcmp (binding, "linked") == 0)
    api = *(const Functions *) require ((void *) &linked_functions);
  else if (strchr (binding, '/') != NULL)
    api = *(const Functions *) require (
        dlsym (require (dlopen (binding, RTLD_NOW)), "linked_functions"));
  else
    load_from_libraries ();
}

static void
load_addresses (void)
{
  GL_FUNCTIONS (FROM_ADDRESS)
  if (is_glx)
    FROM_ADDRESS (glXSwapBuffers)
  needs_addresses = false;
}

static Canvas
open_egl (void)
{
  const EGLint wishes[] = { EGL_SURFACE_TYPE,
                            EGL_PBUFFER_BIT,
                            EGL_RENDERABLE_TYPE,
                            is_es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT,
                            EGL_ALPHA_SIZE,
                            8,
                            EGL_NONE };
  const EGLint size[] = { EGL_WIDTH, CANVAS_PX, EGL_HEIGHT, CANVAS_PX, EGL_NONE };
  const EGLint version[] = { EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE };
  Canvas self = { require (api.eglGetPlatformDisplay (EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL)) };
  EGLConfig config = NULL;
  EGLint count;

  api.eglInitialize (self.display, NULL, NULL);
  api.eglBindAPI (is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
  api.eglChooseConfig (self.display, wishes, &config, 1, &count);
  self.surface = require (api.eglCreatePbufferSurface (self.display, require (config), size));
  self.context = require (api.eglCreateContext (self.display, config, NULL, version));
  api.eglMakeCurrent (self.display, self.surface, self.surface, self.context);
  return self;
}

static Canvas
open_glx (void)
{
  int wishes[] = { GLX_RGBA, GLX_DOUBLEBUFFER, None };
  Display *display = require (XOpenDisplay (NULL));
  XVisualInfo *visual = require (api.glXChooseVisual (display, DefaultScreen (display), wishes));
  Window root = DefaultRootWindow (display);
  XSetWindowAttributes attributes = { .colormap = XCreateColormap (display, root, visual->visual,
                                                                   AllocNone) };
  Canvas self = { display, require (api.glXCreateContext (display, visual, NULL, True)) };

  self.window =
      XCreateWindow (display, root, 0, 0, CANVAS_PX, CANVAS_PX, 0, visual->depth, InputOutput,
                     visual->visual, CWColormap | CWBorderPixel, &attributes);
  XMapWindow (display, self.window);
  api.glXMakeCurrent (display, self.window, self.context);
  return self;
}

Canvas
canvas_open (void)
{
  Canvas self = is_glx ? open_glx () : open_egl ();

  /* Only now, as loaders do: by then the driver has changed the global scope. */
  if (needs_addresses)
    load_addresses ();
  return self;
}

void
canvas_swap (const Canvas *self)
{
  if (is_glx)
    api.glXSwapBuffers (self->display, self->window);
  else
    api.eglSwapBuffers (self->display, self->surface);
}

void
canvas_close (const Canvas *self)
{
  api.glFinish ();
  if (is_glx)
    {
      api.glXMakeCurrent (self->display, None, NULL);
      api.glXDestroyContext (self->display, self->context);
      return;
    }
  api.eglMakeCurrent (self->display, NULL, NULL, NULL);
  api.eglDestroyContext (self->display, self->context);
}

int64_t
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

void
think (clockid_t clock, int64_t duration_ns)
{
  int64_t end_ns = read_clock (clock) + duration_ns;

  while (read_clock (clock) < end_ns)
    continue;
}
