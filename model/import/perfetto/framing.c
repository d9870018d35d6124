#include "model/import/perfetto/framing.h"

#define PACKET_TAG 0x0a
#define HEADER_BYTES (1 + LS_VARINT_MAX_BYTES)
#define READ_BYTES ((gsize) 256 << 10)
/* The most that the recorder's four-byte lengths can say. */
#define MAX_PACKET_BYTES ((gsize) 256 << 20)
/* These keep the search for a packet after damage linear. */
#define MAX_FOUND_BYTES ((gsize) 1 << 20)
#define MAX_FOUND_FIELDS 16
#define PROBED_PACKETS 4

struct _LsFraming
{
  LsSource *source;
  gboolean has_ended;
  GByteArray *window;
  gsize at;
  guint64 window_offset;
};

static gboolean
is_telling (const LsWireField *field)
{
  if (field->number == LS_PACKET_TIME || field->number == LS_PACKET_SEQUENCE)
    return field->type == LS_WIRE_VARINT;
  return field->type == LS_WIRE_BYTES
         && (field->number == LS_PACKET_FTRACE || field->number == LS_PACKET_CLOCK_SNAPSHOT
             || field->number == LS_PACKET_CONFIGURATION || field->number == LS_PACKET_DEFLATED
             || field->number == LS_PACKET_ZSTD || field->number == LS_PACKET_TRACK);
}

/* A packet's tag is a line feed, so text that starts with a blank line can pass for packets. */
static gboolean
is_binary (const char *head, gsize size)
{
  for (gsize i = 0; i < size; i++)
    if ((guchar) head[i] < ' ' && !g_ascii_isspace (head[i]) && head[i] != '\033')
      return TRUE;
  return FALSE;
}

LsProbe
ls_framing_probe (const char *head, gsize size)
{
  LsReader rest = ls_reader_over (head, size);
  gboolean is_told = FALSE;
  guint n_whole = 0;

  while (n_whole < PROBED_PACKETS && ls_reader_has_more (&rest) && *rest.at == PACKET_TAG)
    {
      guint64 length;
      LsReader packet;
      LsWireField field;

      rest.at++;
      length = ls_read_varint (&rest);
      packet = ls_reader_over (rest.at, MIN (length, ls_wire_size (rest)));
      rest.failed = length > ls_wire_size (rest);
      rest.at = packet.end;
      /* Other protobuf formats, such as pprof, start with a message whose field 1 is a number. */
      while (ls_wire_next (&packet, &field)
             && (field.number != LS_PACKET_FTRACE || field.type == LS_WIRE_BYTES))
        is_told |= is_telling (&field);
      if (rest.failed)
        is_told |= is_telling (&field);
      else if (packet.failed || field.number != 0)
        break;
      n_whole++;
    }
  if (!is_told || n_whole == 0 || !is_binary (head, size))
    return LS_PROBE_NO;
  return n_whole == PROBED_PACKETS || (!ls_reader_has_more (&rest) && (n_whole > 1 || !rest.failed))
             ? LS_PROBE_YES
             : LS_PROBE_MAYBE;
}

LsFraming *
ls_framing_new (LsSource *source)
{
  LsFraming *self = g_new (LsFraming, 1);

  *self = (LsFraming){ source, FALSE, g_byte_array_sized_new (READ_BYTES) };
  return self;
}

void
ls_framing_free (LsFraming *self)
{
  g_byte_array_unref (self->window);
  g_free (self);
}

/* The window grows by what arrives, not by what a length claims. */
G_GNUC_NO_INLINE static void
read_more (LsFraming *self, gsize size)
{
  GByteArray *window = self->window;

  while (window->len - self->at < size && !self->has_ended)
    {
      guint kept = window->len - (guint) self->at;
      gsize count;

      g_byte_array_remove_range (window, 0, (guint) self->at);
      self->window_offset += self->at;
      self->at = 0;
      g_byte_array_set_size (window, kept + (guint) READ_BYTES);
      count = ls_source_read (self->source, window->data + kept, READ_BYTES);
      g_byte_array_set_size (window, kept + (guint) count);
      self->has_ended = count < READ_BYTES;
    }
}

/* What is unread: at least @size bytes, unless the source ends first. */
static inline LsReader
look_ahead (LsFraming *self, gsize size)
{
  if (self->window->len - self->at < size)
    read_more (self, size);
  return ls_reader_over (self->window->data + self->at, self->window->len - self->at);
}

/* Looks at the bytes of the packet that should start here. The window holds one byte more, unless
 * the source ends with it. */
LS_WIRE_STEP LsFramingStep
look_at_packet (LsFraming *self, gsize max_size, LsReader *packet)
{
  LsReader header = look_ahead (self, HEADER_BYTES);
  const guint8 *start = header.at;
  gsize header_size;
  guint64 size;

  if (!ls_reader_has_more (&header))
    return LS_FRAMING_END;
  if (*header.at++ != PACKET_TAG)
    return LS_FRAMING_DAMAGE;
  size = ls_read_varint (&header);
  header_size = (gsize) (header.at - start);
  if (header.failed)
    return header_size < HEADER_BYTES ? LS_FRAMING_CUT : LS_FRAMING_DAMAGE;
  if (size > max_size)
    return LS_FRAMING_DAMAGE;
  *packet = look_ahead (self, header_size + size + 1);
  if (ls_wire_size (*packet) < header_size + size)
    return LS_FRAMING_CUT;
  *packet = ls_reader_over (packet->at + header_size, size);
  return LS_FRAMING_PACKET;
}

/* Stricter than for a packet that follows a sound one: it must name its sequence or hold others,
 * and be followed by another packet's tag. */
static gboolean
is_convincing (const LsFraming *self, LsReader packet)
{
  gboolean is_marked = FALSE;
  LsWireField field;

  if (packet.end < self->window->data + self->window->len && *packet.end != PACKET_TAG)
    return FALSE;
  for (guint i = 0; i < MAX_FOUND_FIELDS && ls_wire_next (&packet, &field); i++)
    is_marked |= is_telling (&field)
                 && (field.number == LS_PACKET_SEQUENCE || field.number == LS_PACKET_DEFLATED
                     || field.number == LS_PACKET_ZSTD);
  return is_marked && !packet.failed && packet.at == packet.end;
}

/* FALSE if the source ends first. */
static gboolean
find_packet (LsFraming *self)
{
  for (;;)
    {
      LsReader packet;
      LsFramingStep step;

      self->at++;
      step = look_at_packet (self, MAX_FOUND_BYTES, &packet);
      if (step == LS_FRAMING_END)
        return FALSE;
      if (step == LS_FRAMING_PACKET && is_convincing (self, packet))
        return TRUE;
    }
}

LsFramingStep
ls_framing_next (LsFraming *self, LsPerfettoEnvelope *envelope, guint64 *offset)
{
  LsReader packet;
  LsFramingStep step = look_at_packet (self, MAX_PACKET_BYTES, &packet);

  *offset = self->window_offset + self->at;
  if (step == LS_FRAMING_END)
    return step;
  if (step == LS_FRAMING_PACKET && ls_perfetto_envelope_open (envelope, packet.at, packet.end))
    {
      self->at = (gsize) (packet.end - self->window->data);
      return step;
    }
  /* A packet that runs past the end may have a damaged length, with sound packets after it. */
  return !find_packet (self) && step == LS_FRAMING_CUT ? LS_FRAMING_CUT : LS_FRAMING_DAMAGE;
}
