/* One TracePacket, as the reader of its content sees it. */
#pragma once

#include "model/import/arguments.h"
#include "model/import/perfetto/clocks.h"
#include "model/import/processes.h"

typedef struct
{
  LsBuilder *builder;
  LsProcesses *processes;
  LsPerfettoClocks *clocks;
  LsArguments *arguments; /* empty between events */
  /* Scratch space for an event and its annotations. */
  GString *name;
  GString *category;
  GString *key;

  LsPerfettoSequence *sequence;
  guint64 offset;
  gint64 writer_pid; /* may be LS_UNKNOWN_ID */
  gboolean has_time;
  guint32 clock;
  guint64 clock_ns;
} LsPerfettoPacket;

/* @detail may be NULL. */
static inline void
ls_perfetto_complain (const LsPerfettoPacket *self, LsProblemKind kind, const char *detail)
{
  ls_builder_add_problem (self->builder,
                          &(LsProblem){ kind, 1, self->offset, .detail = (char *) detail });
}

/* Those of the following that fail report it, and return FALSE or LS_NO_TIME. */
static inline gboolean
ls_perfetto_parse (const LsPerfettoPacket *self, LsWireMessage *message, LsReader bytes)
{
  if (ls_wire_parse (message, bytes))
    return TRUE;
  ls_perfetto_complain (self, LS_PROBLEM_DAMAGED_TEXT, NULL);
  return FALSE;
}

static inline gint64
ls_perfetto_convert_time (const LsPerfettoPacket *self, guint32 clock, guint64 time_ns)
{
  return ls_perfetto_clocks_convert (self->clocks, self->sequence, clock, time_ns, self->offset);
}

static inline gint64
ls_perfetto_get_time (const LsPerfettoPacket *self)
{
  if (self->has_time)
    return ls_perfetto_convert_time (self, self->clock, self->clock_ns);
  ls_perfetto_complain (self, LS_PROBLEM_INVALID_EVENT, NULL);
  return LS_NO_TIME;
}

/* @start_ns may be LS_NO_TIME. */
static inline gint64
ls_perfetto_get_end (const LsPerfettoPacket *self, gint64 start_ns, guint64 duration,
                     guint64 unit_ns)
{
  if (start_ns == LS_NO_TIME)
    return LS_NO_TIME;
  if (duration <= (guint64) (LS_TIME_MAX - start_ns) / unit_ns)
    return start_ns + (gint64) (duration * unit_ns);
  ls_perfetto_complain (self, LS_PROBLEM_INVALID_EVENT, NULL);
  return LS_NO_TIME;
}

/* A process or thread id, or LS_UNKNOWN_ID if the field is absent. */
static inline gint64
ls_perfetto_get_id (const LsWireMessage *message, guint number)
{
  return ls_wire_has (message, number) ? (gint64) ls_wire_get (message, number) : LS_UNKNOWN_ID;
}

/* Leaves out empty @text. */
static inline void
ls_perfetto_add_text (const LsPerfettoPacket *self, const char *key, LsReader text)
{
  if (ls_wire_size (text) > 0)
    ls_arguments_add_text (self->arguments, key, (const char *) text.at,
                           (gssize) ls_wire_size (text));
}
