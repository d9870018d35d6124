#include "model/import/perf-data/reader.h"

#include <errno.h>
#include <unistd.h>
#include <zstd.h>

#include "model/import/source-limits.h"

#define MAX_RECORD_BYTES ((gsize) 64 << 10)
/* After damage, a record is believed only if the next one looks sound too. */
#define LOOK_AHEAD_BYTES (2 * MAX_RECORD_BYTES)
#define WINDOW_BYTES (8 * MAX_RECORD_BYTES)
/* Leaves room for the types of later versions. */
#define MAX_PLAUSIBLE_TYPE 127

typedef struct
{
  guint8 bytes[WINDOW_BYTES];
  gsize start;
  gsize end;
} Window;

struct _LsPerfReader
{
  LsPerfSession *session;
  GError *error;
  Window file;
  guint64 read_offset; /* of the end of that window */

  /* All compressed records form one zstd stream, and a record may span two of them. */
  ZSTD_DStream *zstd;
  ZSTD_inBuffer packed; /* in the file's window */
  guint64 packed_offset;
  gboolean may_unpack_more;
  gboolean has_unpacking_failed;
  Window unpacked;
};

LsPerfReader *
ls_perf_reader_new (LsPerfSession *session)
{
  LsPerfReader *self = g_new0 (LsPerfReader, 1);

  self->session = session;
  self->read_offset = session->data_start;
  return self;
}

void
ls_perf_reader_free (LsPerfReader *self)
{
  ZSTD_freeDStream (self->zstd);
  g_clear_error (&self->error);
  g_free (self);
}

static LsPerfCursor
look_at (const Window *window)
{
  return (LsPerfCursor){ window->bytes + window->start, window->end - window->start };
}

static void
make_room (Window *window)
{
  memmove (window->bytes, window->bytes + window->start, window->end - window->start);
  window->end -= window->start;
  window->start = 0;
}

static guint64
get_offset (const LsPerfReader *self)
{
  return self->read_offset - look_at (&self->file).left;
}

static gboolean
go_on (LsPerfReader *self)
{
  double fraction = (double) get_offset (self) / (double) self->session->file_size;

  return self->error == NULL && ls_import_go_on_at (self->session->import, fraction, &self->error);
}

/* FALSE if nothing is left, or the import must stop. */
static gboolean
fill (LsPerfReader *self)
{
  LsPerfSession *session = self->session;
  Window *file = &self->file;

  while (look_at (file).left < LOOK_AHEAD_BYTES && self->read_offset < session->data_end
         && go_on (self))
    {
      gssize size;

      make_room (file);
      size = pread (session->fd, file->bytes + file->end,
                    MIN (WINDOW_BYTES - file->end, session->data_end - self->read_offset),
                    (off_t) self->read_offset);
      if (size > 0)
        {
          file->end += (gsize) size;
          self->read_offset += (gsize) size;
        }
      else if (size == 0 || errno != EINTR)
        {
          ls_perf_complain (session, LS_PROBLEM_READ_FAILED, self->read_offset, NULL);
          session->data_end = self->read_offset;
        }
    }
  return self->error == NULL && look_at (file).left > 0;
}

static gboolean
is_plausible (const LsPerfRecord *record)
{
  return record->type > 0 && record->type <= MAX_PLAUSIBLE_TYPE && !record->body.has_overrun;
}

static gboolean
is_record_boundary (LsPerfCursor cursor)
{
  LsPerfRecord first = ls_perf_take_record (&cursor, 0), second;

  if (!is_plausible (&first) || first.body.left % sizeof (guint64) != 0)
    return FALSE;
  if (cursor.left == 0)
    return TRUE;
  second = ls_perf_take_record (&cursor, 0);
  return is_plausible (&second);
}

static gsize
read_claimed_size (LsPerfCursor header)
{
  ls_perf_take (&header, offsetof (struct perf_event_header, size), 1);
  return ls_perf_take_number (&header, sizeof (guint16));
}

static void
skip_damage (LsPerfReader *self, const LsPerfRecord *record)
{
  LsPerfSession *session = self->session;
  LsPerfCursor rest = look_at (&self->file);
  gboolean is_unfinished = rest.left < LS_PERF_RECORD_HEADER_BYTES
                           || (record->type > 0 && record->type <= MAX_PLAUSIBLE_TYPE
                               && rest.left < read_claimed_size (rest));

  if (is_unfinished && session->data_end == session->file_size)
    {
      session->is_cut = TRUE;
      self->file.start = self->file.end;
      return;
    }
  ls_perf_complain (session, LS_PROBLEM_DAMAGED_TEXT, record->offset, NULL);
  do
    self->file.start++;
  while (fill (self) && !is_record_boundary (look_at (&self->file)));
}

/* These records are followed by data that their size leaves out. */
static void
skip_attachment (LsPerfReader *self, LsPerfRecord record)
{
  guint64 size = record.type == LS_PERF_RECORD_AUXTRACE ? ls_perf_take_u64 (&record.body)
                                                        : ls_perf_take_u32 (&record.body);
  guint64 offset = get_offset (self);

  if (size > self->session->data_end - offset)
    {
      self->session->is_cut = TRUE;
      size = self->session->data_end - offset;
    }
  self->file.start += MIN (size, look_at (&self->file).left);
  self->read_offset = MAX (self->read_offset, offset + size);
}

static void
fail_unpacking (LsPerfReader *self)
{
  ls_perf_complain (self->session, LS_PROBLEM_DAMAGED_BLOCK, self->packed_offset, NULL);
  self->has_unpacking_failed = TRUE;
  self->may_unpack_more = FALSE;
  self->unpacked.start = self->unpacked.end;
}

static void
start_unpacking (LsPerfReader *self, LsPerfRecord record)
{
  LsPerfCursor packed = record.body;

  if (record.type == LS_PERF_RECORD_COMPRESSED2)
    packed = ls_perf_take_part (&record.body, ls_perf_take_u64 (&record.body));
  if (self->zstd == NULL)
    self->zstd = ZSTD_createDStream ();
  self->packed = (ZSTD_inBuffer){ packed.at, packed.left, 0 };
  self->packed_offset = record.offset;
  self->may_unpack_more = TRUE;
  /* Each part of the stream builds on those before it. */
  if (packed.has_overrun || self->zstd == NULL || self->has_unpacking_failed)
    fail_unpacking (self);
}

static void
unpack_more (LsPerfReader *self)
{
  ZSTD_outBuffer out = { self->unpacked.bytes, WINDOW_BYTES };

  make_room (&self->unpacked);
  out.pos = self->unpacked.end;
  if (ZSTD_isError (ZSTD_decompressStream (self->zstd, &out, &self->packed)))
    {
      fail_unpacking (self);
      return;
    }
  ls_source_count_unpacked (self->session->import->source, out.pos - self->unpacked.end);
  self->unpacked.end = out.pos;
  self->may_unpack_more = self->packed.pos < self->packed.size || out.pos == out.size;
}

/* FALSE, taking nothing, unless a whole record is there. */
static gboolean
take_record (Window *window, guint64 offset, LsPerfRecord *record)
{
  LsPerfCursor cursor = look_at (window);

  *record = ls_perf_take_record (&cursor, offset);
  if (!is_plausible (record))
    return FALSE;
  window->start = window->end - cursor.left;
  return TRUE;
}

static gboolean
take_unpacked (LsPerfReader *self, LsPerfRecord *record)
{
  while (!take_record (&self->unpacked, self->packed_offset, record))
    {
      if (look_at (&self->unpacked).left >= MAX_RECORD_BYTES)
        fail_unpacking (self);
      if (!self->may_unpack_more || !go_on (self))
        return FALSE;
      unpack_more (self);
    }
  return TRUE;
}

gboolean
ls_perf_reader_next (LsPerfReader *self, LsPerfRecord *record, GError **error)
{
  while (!take_unpacked (self, record))
    {
      if (!fill (self))
        {
          if (self->error != NULL)
            g_propagate_error (error, g_steal_pointer (&self->error));
          else if (look_at (&self->unpacked).left > 0 && !self->session->is_cut)
            fail_unpacking (self);
          return FALSE;
        }
      if (!take_record (&self->file, get_offset (self), record))
        skip_damage (self, record);
      else if (record->type == LS_PERF_RECORD_COMPRESSED
               || record->type == LS_PERF_RECORD_COMPRESSED2)
        start_unpacking (self, *record);
      else
        {
          if (record->type == LS_PERF_RECORD_AUXTRACE
              || record->type == LS_PERF_RECORD_TRACING_DATA)
            skip_attachment (self, *record);
          return TRUE;
        }
    }
  return TRUE;
}
