/* Turns the ids of a trace into keys for the builder. */
#pragma once

#include <glib.h>

/* The kinds of id that become the builder's keys. */
typedef enum
{
  LS_PERFETTO_ID_TRACK = 1,
  LS_PERFETTO_ID_FLOW,
  LS_PERFETTO_ID_LEGACY_ASYNC,
  LS_PERFETTO_ID_LEGACY_STEPPED,
  LS_PERFETTO_ID_LEGACY_FLOW,
  LS_PERFETTO_ID_BOUND_FLOW,
  LS_PERFETTO_ID_SUBMISSION,
  LS_PERFETTO_ID_STAGE_START,
  LS_PERFETTO_ID_STAGE_END,
} LsPerfettoIdKind;

/* A hash of both, never 0. @seed is a kind of id, or an earlier result. */
guint64 ls_perfetto_mix (guint64 seed, guint64 id);
