/* Writes a game-like Chrome trace of any size, for tests and the benchmark, and keeps its own plain
 * account of what it wrote. Threads flush once a frame and children come before their parents, so
 * the file is not in time order. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct
{
  guint64 n_events; /* roughly */
  guint n_threads;
  guint n_names;
  guint32 seed;
  gboolean keeps_slices;
} LsTraceShape;

typedef enum
{
  LS_TRUE_SLICE,
  LS_TRUE_CALL,
  LS_TRUE_JOB
} LsTrueKind;

/* Times count from the capture's start. */
typedef struct
{
  const char *name; /* interned */
  LsTrueKind kind;
  gint64 start_ns;
  gint64 end_ns;
  int parent; /* an index, or -1 */
} LsTrueSlice;

typedef struct
{
  guint64 n_events;
  guint64 n_slices;
  guint64 n_jobs;
  guint64 n_points;
  gint64 gpu_time_ns;
  GArray *slices; /* LsTrueSlice, if the shape asks for them; the caller frees it */
} LsTraceTruth;

LsTraceTruth ls_generate_trace (const LsTraceShape *shape, FILE *out);
GBytes *ls_generate_trace_bytes (const LsTraceShape *shape, LsTraceTruth *truth);
