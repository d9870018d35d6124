/* Cuts a stream into packets. A trace is a protobuf message whose field 1 repeats. */
#pragma once

#include "model/import/importer.h"
#include "model/import/perfetto/envelope.h"

typedef enum
{
  LS_FRAMING_PACKET,
  LS_FRAMING_DAMAGE, /* was passed over; there may be more packets */
  LS_FRAMING_END,
  LS_FRAMING_CUT, /* the end, inside a packet */
} LsFramingStep;

typedef struct _LsFraming LsFraming;

LsProbe ls_framing_probe (const char *head, gsize size);

LsFraming *ls_framing_new (LsSource *source);
void ls_framing_free (LsFraming *self);
/* @envelope is valid until the next call. @offset is that of the
 * packet or of the damage. */
LsFramingStep ls_framing_next (LsFraming *self, LsPerfettoEnvelope *envelope, guint64 *offset);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsFraming, ls_framing_free)
