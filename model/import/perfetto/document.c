/* Perfetto's protobuf traces. One pass, in the order of the file, which is the order in which each
 * writer's packets depend on one another. */
#define ZLIB_CONST
#include <glib/gi18n.h>
#include <zlib.h>

#include "model/import/decoders.h"
#include "model/import/perfetto/framing.h"
#include "model/import/perfetto/trace.h"
#include "model/import/read-ahead.h"
#include "model/import/source-limits.h"

#define PACKETS_PER_CHECK 256
/* Accepts a zlib or a gzip header. */
#define INFLATE_WINDOW_BITS (MAX_WBITS + 32)

typedef struct
{
  LsImport *import;
  LsPerfettoTrace *trace;
  guint64 n_steps;
} Reader;

static gsize
read_inflated (LsSource *source, gpointer state, guint8 *buffer, gsize size)
{
  z_stream *stream = state;
  int status;

  stream->next_out = buffer;
  stream->avail_out = (uInt) size;
  status = inflate (stream, Z_NO_FLUSH);
  if (status != Z_OK && status != Z_STREAM_END)
    ls_source_fail (source, G_IO_ERROR_INVALID_DATA, zError (status));
  return size - stream->avail_out;
}

static void
free_inflater (gpointer state)
{
  inflateEnd (state);
  g_free (state);
}

/* Borrows @bytes. */
static LsSource *
new_inflater (LsReader bytes)
{
  static const LsSourceClass class = { read_inflated, free_inflater };
  z_stream *stream = g_new0 (z_stream, 1);

  stream->next_in = bytes.at;
  stream->avail_in = (uInt) ls_wire_size (bytes);
  inflateInit2 (stream, INFLATE_WINDOW_BITS);
  return ls_source_new (&class, stream, NULL);
}

static gboolean
go_on (Reader *self, GError **error)
{
  return self->n_steps++ % PACKETS_PER_CHECK != 0 || ls_import_go_on (self->import, error);
}

static void
report_damage (const Reader *self, guint64 offset)
{
  ls_builder_add_problem (self->import->builder,
                          &(LsProblem){ LS_PROBLEM_DAMAGED_TEXT, 1, offset });
}

/* Everything in it is reported at the @offset of the packet that holds it. */
static gboolean
read_compressed (Reader *self, const LsPerfettoEnvelope *outer, guint64 offset, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (outer->content.at, ls_wire_size (outer->content));
  g_autoptr (LsSource) packed = ls_source_new_for_bytes (bytes);
  g_autoptr (LsSource) unpacked = outer->content_number == LS_PACKET_ZSTD
                                      ? ls_source_new_decoder (packed)
                                      : new_inflater (outer->content);
  g_autoptr (LsFraming) framing = unpacked ? ls_framing_new (unpacked) : NULL;
  gboolean is_sound = unpacked != NULL;

  if (unpacked != NULL)
    ls_source_share_limits (unpacked, self->import->source);

  for (LsFramingStep step = LS_FRAMING_PACKET; framing != NULL && step != LS_FRAMING_END;)
    {
      LsPerfettoEnvelope packet;
      guint64 inner_offset;

      if (!go_on (self, error))
        return FALSE;
      step = ls_framing_next (framing, &packet, &inner_offset);
      /* No recorder compresses twice. */
      if (step == LS_FRAMING_PACKET && !ls_perfetto_envelope_is_compressed (&packet))
        ls_perfetto_trace_add_packet (self->trace, &packet, offset);
      else
        is_sound &= step == LS_FRAMING_END && ls_source_get_error (unpacked) == NULL;
    }
  if (!is_sound)
    report_damage (self, offset);
  return TRUE;
}

/* Reading such a file costs no more than taking its bytes over from another core. */
static gboolean
is_plain (const LsSource *source)
{
  guint64 size;

  return ls_source_get_plain_fd (source, &size) >= 0;
}

static gboolean
read_trace (LsImport *import, GError **error)
{
  g_autoptr (LsPerfettoTrace) trace = ls_perfetto_trace_new (import->builder);
  g_autoptr (LsSource) ahead =
      is_plain (import->source) ? NULL : ls_source_new_read_ahead (import->source);
  g_autoptr (LsFraming) framing = ls_framing_new (ahead ? ahead : import->source);
  Reader reader = { import, trace };
  LsFramingStep step;

  do
    {
      LsPerfettoEnvelope packet;
      gboolean is_compressed;
      guint64 offset;

      step = ls_framing_next (framing, &packet, &offset);
      is_compressed = step == LS_FRAMING_PACKET && ls_perfetto_envelope_is_compressed (&packet);
      if (step == LS_FRAMING_PACKET && !is_compressed)
        ls_perfetto_trace_add_packet (trace, &packet, offset);
      else if (step == LS_FRAMING_DAMAGE)
        report_damage (&reader, offset);
      if ((is_compressed && !read_compressed (&reader, &packet, offset, error))
          || !go_on (&reader, error))
        return FALSE;
    }
  while (step == LS_FRAMING_PACKET || step == LS_FRAMING_DAMAGE);
  ls_import_note_end (import, step == LS_FRAMING_END, 0);
  ls_perfetto_trace_finish (trace);
  return ls_import_go_on (import, error);
}

const LsImporter ls_importer_perfetto = {
  .id = "perfetto",
  .title = N_ ("Perfetto trace"),
  .probe = ls_framing_probe,
  .read = read_trace,
};
