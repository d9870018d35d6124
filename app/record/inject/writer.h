/* What the injected libraries write with. It needs only libc, never blocks, starts no thread, keeps
 * errno, and does nothing where there is no recorder. Any thread. */
#pragma once

#include <stdbool.h>
#include <string.h>
#include <time.h>

#include "app/record/inject/ring.h"

/* A static one for each wrapped function. The description is its name, then " KEY:TYPE" for each
 * argument that is recorded. The types are i (signed), u (unsigned), x (shown in hexadecimal), f
 * (the bits of a double), s (the call's one text; its number is ignored), and capital letters, for
 * values that LS_ENTRY_OBJECT_NAME may have named in that space. */
typedef struct
{
  const char *description;
  _Atomic uint32_t id;
} LsCallType;

/* What few calls have. */
typedef struct
{
  uint64_t correlation;
  const char *text;
  size_t text_bytes;
} LsCallExtras;

static inline int64_t
ls_inject_now (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

static inline uint64_t
ls_inject_double (double number)
{
  uint64_t bits;

  memcpy (&bits, &number, sizeof bits);
  return bits;
}

/* Whether any of @wants is being recorded. The first call maps the ring. */
bool ls_inject_wants (LsWants wants);

/* Not 0, and unique in the recording. */
uint64_t ls_inject_new_correlation (void);

/* Text past a kilobyte is left out. */
void ls_inject_write (LsEntryKind kind, int64_t time_ns, const uint64_t *numbers, size_t n_numbers,
                      const char *text, size_t text_bytes);

/* Counts events that the caller had no room for. */
void ls_inject_drop (uint32_t count);

/* The start of a call, or 0 if calls are not being recorded. */
int64_t ls_call_begin (void);

/* Does nothing for a @start_ns of 0. A slow call gets its caller's stack. @extras may be NULL. */
void ls_call_end (LsCallType *type, int64_t start_ns, const uint64_t *arguments, size_t n_arguments,
                  const LsCallExtras *extras);
