/* Keeps the state of a trace, and hands each packet to the reader of its content. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/perfetto/envelope.h"

typedef struct _LsPerfettoTrace LsPerfettoTrace;

LsPerfettoTrace *ls_perfetto_trace_new (LsBuilder *builder);
/* The caller unpacks one that is compressed. */
void ls_perfetto_trace_add_packet (LsPerfettoTrace *self, const LsPerfettoEnvelope *envelope,
                                   guint64 offset);
void ls_perfetto_trace_finish (LsPerfettoTrace *self);
void ls_perfetto_trace_free (LsPerfettoTrace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPerfettoTrace, ls_perfetto_trace_free)
