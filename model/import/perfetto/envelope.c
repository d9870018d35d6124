#include "model/import/perfetto/envelope.h"

#include "model/import/processes.h"

/* The rest is the sequence's state, or says how the trace was made and holds nothing to draw. */
static gboolean
is_content (guint32 number)
{
  /* Chrome's metadata (5, 48, 51), the configuration and statistics (33 to 35), markers (36),
   * triggers (46, 109, 113), lists of packages and processors (47, 67), the service's events (69),
   * schemas (72), the UI's state (78), the trace's id, range and origin (89, 90, 124, 126). */
  static const guint8 is_bookkeeping[] = {
    [5] = 1,  [33] = 1,  [34] = 1,  [35] = 1,  [36] = 1, [46] = 1, [47] = 1,
    [48] = 1, [51] = 1,  [67] = 1,  [69] = 1,  [72] = 1, [78] = 1, [89] = 1,
    [90] = 1, [109] = 1, [113] = 1, [124] = 1, [126] = 1
  };

  return number != LS_PACKET_INTERNED_DATA && number != LS_PACKET_DEFAULTS
         && (number >= sizeof is_bookkeeping || !is_bookkeeping[number]);
}

gboolean
ls_perfetto_envelope_open (LsPerfettoEnvelope *self, const guint8 *start, const guint8 *end)
{
  LsReader packet = { start, end };
  LsWireField field;

  ls_wire_begin (&self->fields, packet);
  self->content_number = 0;
  self->machine = 0;
  self->writer_pid = LS_UNKNOWN_ID;
  self->is_first = FALSE;
  while (ls_wire_parse_next (&self->fields, &packet, &field))
    if (field.number == LS_PACKET_MACHINE)
      self->machine = field.value;
    else if (field.number == LS_PACKET_WRITER_PID)
      self->writer_pid = (gint32) field.value;
    else if (field.number == LS_PACKET_IS_FIRST)
      self->is_first = field.value != 0;
    else if (field.type == LS_WIRE_BYTES && is_content (field.number))
      {
        self->content_number = field.number;
        self->content = field.bytes;
      }
  return !packet.failed;
}
