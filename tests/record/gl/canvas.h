/* A context with something to draw on. Where there can be none, the program exits. */
#pragma once

#include <time.h>

#include "functions.h"

#define CANVAS_PX 256
#define EXIT_NO_DRIVER 77

typedef struct
{
  void *display;
  void *context;
  EGLSurface surface;
  Window window;
} Canvas;

extern Functions api;

/* @system is "egl", "es" or "glx". @binding is "linked", "dlsym", "address", or the path of a
 * plug-in that is linked. */
void canvas_load (const char *system, const char *binding);

/* It is current on this thread. */
Canvas canvas_open (void);
void canvas_swap (const Canvas *self);
void canvas_close (const Canvas *self);

int64_t read_clock (clockid_t clock);

/* Keeps the CPU busy. */
void think (clockid_t clock, int64_t duration_ns);
