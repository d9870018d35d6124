/* What a call does, as far as its name says: API calls, and the system calls and library functions
 * that threads block in. */
#pragma once

#include <glib.h>

typedef enum
{
  LS_CALL_OTHER,
  LS_CALL_PRESENT,  /* shows a frame */
  LS_CALL_ACQUIRE,  /* waits for an image or its turn to draw the next frame */
  LS_CALL_GPU_WAIT, /* waits for the GPU outright: a fence, a finish, a synchronize */
  LS_CALL_READBACK, /* waits for the GPU if that still uses the data: a map, a lock, a copy back */
  LS_CALL_UPLOAD,
  LS_CALL_COMPILE,  /* builds a shader, pipeline or kernel */
  LS_CALL_ALLOCATE, /* gets or frees GPU memory */
  LS_CALL_DRAW,
  LS_CALL_LAUNCH, /* a kernel or a dispatch */
  LS_CALL_SUBMIT,
  LS_CALL_SLEEP,
  LS_CALL_LOCK, /* a mutex, condition, semaphore or join */
  LS_CALL_POLL, /* waits for input or messages */
  LS_CALL_IO,
  LS_N_CALL_KINDS,
} LsCallKind;

LsCallKind ls_call_kind_of_name (const char *name);
