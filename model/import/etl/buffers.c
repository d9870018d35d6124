#include "model/import/etl/buffers.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/error.h"
#include "model/import/etl/lz77.h"
#include "model/import/source-limits.h"

#define HEADER_BYTES 72
#define MAX_BUFFER_BYTES ((gsize) 32 << 20)
#define BUFFER_HAS_WIDE_CORE 0x20
#define BUFFER_IS_COMPRESSED 0x40
#define MODE_IS_CIRCULAR 0x02
#define TIME_ZONE_BYTES 176 /* with padding */
#define NS_PER_SECOND G_GUINT64_CONSTANT (1000000000)
#define MAX_TICKS_PER_SECOND (G_MAXUINT64 / NS_PER_SECOND)
#define MAX_TICKS (G_MAXINT64 / 4)
#define SYSTEM_TICKS_PER_SECOND 10000000
#define SYSTEM_TICKS_AT_1970 G_GINT64_CONSTANT (116444736000000000)

/* Offsets in a buffer's header. */
enum
{
  AT_SIZE = 0,
  AT_SAVED = 4,
  AT_CORE = 40,
  AT_FILLED = 48,
  AT_FLAGS = 52
};

enum
{
  CLOCK_SYSTEM_TIME = 2,
  CLOCK_CYCLES = 3
};

typedef struct
{
  LsEtlClock clock;
  guint32 buffer_bytes;
  guint32 n_buffers; /* 0 if unknown */
  guint32 windows_build;
  guint32 n_cores;
  guint64 n_lost;
} FileHeader;

typedef struct
{
  LsImport *import;
  LsEtlEventFunc function;
  gpointer data;
  FileHeader file;
  guint8 header[HEADER_BYTES];
  guint64 offset; /* of that header */
  GByteArray *stored;
  GByteArray *unpacked;
  LsProblem others;
  gboolean is_cut;
  gboolean has_skipped;
} Reader;

gboolean
ls_etl_clock_convert (const LsEtlClock *self, gint64 ticks, gint64 *time_ns)
{
  guint64 elapsed = (guint64) ticks - (guint64) self->zero_ticks;
  guint64 seconds = elapsed / self->ticks_per_second;
  guint64 rest = elapsed % self->ticks_per_second;

  if (ticks < self->zero_ticks || ticks > MAX_TICKS || seconds >= LS_TIME_MAX / NS_PER_SECOND)
    return FALSE;
  *time_ns = (gint64) (seconds * NS_PER_SECOND + rest * NS_PER_SECOND / self->ticks_per_second);
  return TRUE;
}

static gboolean
is_compressed (const guint8 *header)
{
  return (header[AT_FLAGS] & BUFFER_IS_COMPRESSED) != 0;
}

static gboolean
is_buffer (const guint8 *header)
{
  gsize size = ls_etl_get (header + AT_SIZE, 4);
  gsize filled = ls_etl_get (header + AT_FILLED, 4);

  return size >= HEADER_BYTES && size <= MAX_BUFFER_BYTES && filled >= HEADER_BYTES
         && filled <= (is_compressed (header) ? MAX_BUFFER_BYTES : size);
}

/* Buffers have no magic number, so the search after damage asks for more than is_buffer(). */
static gboolean
is_certainly_buffer (const Reader *self)
{
  gsize size = ls_etl_get (self->header + AT_SIZE, 4);
  gsize filled = ls_etl_get (self->header + AT_FILLED, 4);

  return is_buffer (self->header) && filled == ls_etl_get (self->header + AT_SAVED, 4)
         && (is_compressed (self->header) ? MAX (size, filled) <= self->file.buffer_bytes
                                          : size == self->file.buffer_bytes);
}

static gboolean
parse_file_header (const guint8 *head, gsize size, FileHeader *file)
{
  LsEtlEvent event;
  LsEtlFields *fields = &event.fields;
  guint64 megahertz, pointer_bytes, clock;
  gboolean is_circular;

  if (size < HEADER_BYTES || !is_buffer (head)
      || ls_etl_event_parse (&event, head + HEADER_BYTES, size - HEADER_BYTES) == 0
      || event.kind != LS_ETL_FILE_HEADER)
    return FALSE;
  *file = (FileHeader){ .buffer_bytes = ls_etl_take_32 (fields) };
  ls_etl_skip (fields, 4); /* version */
  file->windows_build = ls_etl_take_32 (fields);
  file->n_cores = ls_etl_take_32 (fields);
  ls_etl_skip (fields, 16); /* end time, timer resolution, size limit */
  is_circular = (ls_etl_take_32 (fields) & MODE_IS_CIRCULAR) != 0;
  file->n_buffers = ls_etl_take_32 (fields);
  if (is_circular)
    file->n_buffers = 0;
  ls_etl_skip (fields, 4);
  /* This is the recorder's and holds for this event alone. */
  pointer_bytes = ls_etl_take_32 (fields);
  file->n_lost = ls_etl_take_32 (fields);
  megahertz = ls_etl_take_32 (fields);
  ls_etl_skip (fields, 2 * pointer_bytes + TIME_ZONE_BYTES + 8); /* and the boot time */
  file->clock.ticks_per_second = ls_etl_take (fields, 8);
  ls_etl_skip (fields, 8); /* start time */
  clock = ls_etl_take_32 (fields);
  file->n_lost += ls_etl_take_32 (fields); /* whole buffers, of at least one event */
  if (clock == CLOCK_SYSTEM_TIME)
    file->clock = (LsEtlClock){ SYSTEM_TICKS_PER_SECOND, SYSTEM_TICKS_AT_1970 };
  else if (clock == CLOCK_CYCLES)
    file->clock.ticks_per_second = megahertz * G_USEC_PER_SEC;
  return !fields->is_short && (pointer_bytes == 4 || pointer_bytes == 8);
}

gboolean
ls_etl_has_header (const guint8 *head, gsize size)
{
  FileHeader file;

  return parse_file_header (head, size, &file);
}

static void
describe_file (const Reader *self)
{
  LsBuilder *builder = self->import->builder;
  g_autofree char *build = g_strdup_printf ("Windows build %u", self->file.windows_build);
  g_autofree char *n_cores = g_strdup_printf ("%u", self->file.n_cores);
  LsProblem lost = { .kind = LS_PROBLEM_LOST_EVENTS,
                     .count = self->file.n_lost,
                     .offset = LS_NO_OFFSET };

  ls_builder_add_property (builder, "System", build);
  ls_builder_add_property (builder, "Processors", n_cores);
  if (lost.count > 0)
    ls_builder_add_problem (builder, &lost);
}

/* Moves to the next buffer, past damage and the zeros of a preallocated file. */
static gboolean
find_buffer (Reader *self)
{
  LsSource *source = self->import->source;
  guint64 start = ls_source_get_position (source);
  gsize size = ls_source_read (source, self->header, HEADER_BYTES);
  gboolean is_found = size == HEADER_BYTES && is_buffer (self->header);
  guint8 used_bits = 0;

  self->offset = start;
  if (size < HEADER_BYTES)
    {
      self->is_cut |= size > 0;
      return FALSE;
    }
  while (!is_found)
    {
      used_bits |= self->header[0];
      memmove (self->header, self->header + 1, HEADER_BYTES - 1);
      if (ls_source_read (source, self->header + HEADER_BYTES - 1, 1) == 0
          || (++self->offset % LS_SOURCE_HEAD_BYTES == 0 && !ls_import_go_on (self->import, NULL)))
        break;
      is_found = is_certainly_buffer (self);
    }
  if (used_bits != 0 || (is_found && self->offset > start))
    {
      self->has_skipped = TRUE;
      ls_etl_report (self->import->builder, LS_PROBLEM_DAMAGED_TEXT, start);
    }
  return is_found;
}

/* FALSE if it met a damaged event, which hides where the next one starts. */
static gboolean
read_events (Reader *self, const guint8 *bytes, gsize size)
{
  guint core_bytes = self->header[AT_FLAGS] & BUFFER_HAS_WIDE_CORE ? 2 : 1;
  gsize at = 0;

  while (at < size && !(size - at >= 4 && ls_etl_get (bytes + at, 4) == G_MAXUINT32))
    {
      LsEtlEvent event;
      gsize event_size = ls_etl_event_parse (&event, bytes + at, size - at);

      if (event_size == 0)
        return FALSE;
      event.core = (guint16) ls_etl_get (self->header + AT_CORE, core_bytes);
      event.offset = self->offset + (is_compressed (self->header) ? 0 : HEADER_BYTES + at);
      if (event.kind != LS_ETL_OTHER)
        self->function (&event, self->data);
      else if (self->others.count++ == 0)
        self->others.offset = event.offset;
      at += (event_size + 7) / 8 * 8;
    }
  return TRUE;
}

static void
read_buffer (Reader *self)
{
  guint stored_size = (guint) ls_etl_get (self->header + AT_SIZE, 4) - HEADER_BYTES;
  guint filled = (guint) ls_etl_get (self->header + AT_FILLED, 4) - HEADER_BYTES;
  const GByteArray *events = self->stored;
  gsize size;

  /* One more, so that an empty buffer has an address too. */
  g_byte_array_set_size (self->stored, stored_size + 1);
  size = ls_source_read (self->import->source, self->stored->data, stored_size);
  self->is_cut = size < stored_size;
  if (is_compressed (self->header))
    {
      events = g_byte_array_set_size (self->unpacked, filled + 1);
      size = ls_etl_unpack (self->stored->data, size, events->data, filled);
      ls_source_count_unpacked (self->import->source, size);
    }
  if ((!read_events (self, events->data, MIN (size, filled)) || size < filled) && !self->is_cut)
    ls_etl_report (self->import->builder, LS_PROBLEM_DAMAGED_TEXT, self->offset);
}

gboolean
ls_etl_read_buffers (LsImport *import, LsEtlClock *clock, LsEtlEventFunc function, gpointer data,
                     GError **error)
{
  g_autoptr (GByteArray) stored = g_byte_array_new ();
  g_autoptr (GByteArray) unpacked = g_byte_array_new ();
  Reader self = { .import = import,
                  .function = function,
                  .data = data,
                  .stored = stored,
                  .unpacked = unpacked,
                  .others.kind = LS_PROBLEM_UNKNOWN_EVENT };
  guint64 n_buffers = 0;
  gsize head_size;
  const guint8 *head = ls_source_peek (import->source, &head_size);

  if (!parse_file_header (head, head_size, &self.file) || self.file.clock.ticks_per_second == 0
      || self.file.clock.ticks_per_second > MAX_TICKS_PER_SECOND)
    {
      g_set_error_literal (error, LS_ERROR, LS_ERROR_DAMAGED,
                           _ ("The header of this ETL file is damaged, so its times cannot be "
                              "read. Copy it again, or record a new trace."));
      return FALSE;
    }
  *clock = self.file.clock;
  describe_file (&self);
  for (; !self.is_cut && ls_import_go_on (import, NULL) && find_buffer (&self); n_buffers++)
    read_buffer (&self);
  if (self.others.count > 0)
    ls_builder_add_problem (import->builder, &self.others);
  ls_import_note_end (import,
                      !self.is_cut && (self.has_skipped || n_buffers >= self.file.n_buffers), 0);
  return ls_import_go_on (import, error);
}
