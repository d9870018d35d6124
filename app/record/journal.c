#include "app/record/journal.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <zstd.h>

#include "app/record/options.h"
#include "app/record/past.h"
#include "model/base/error.h"
#include "model/base/output-file.h"

#define SEGMENT_NS (250 * LS_MILLISECOND_NS)
#define SEGMENT_BYTES ((gsize) 2 << 20)
#define MAX_FLIGHT_BYTES ((gsize) 512 << 20)
/* Copies of a stack differ little, which even zstd's fastest search finds. */
#define COMPRESSION_LEVEL (-1)
/* Half of LS_LIMIT_UNPACKING_RATIO. */
#define MAX_COMPRESSION_RATIO 250

/* One frame of zstd. */
typedef struct
{
  GBytes *compressed;
  gsize size;
  gint64 end_ns;
} Segment;

struct _LsJournal
{
  int fd;          /* -1 for a flight recording */
  int write_error; /* an errno */
  gint64 span_ns;
  gboolean is_started;
  gboolean is_held;
  gint64 start_ns; /* of what is kept */
  gint64 flushed_ns;
  guint64 n_cuts;
  LsPast *past;
  GByteArray *waiting;
  ZSTD_CCtx *compressor;
  GQueue segments;
  gsize segment_bytes;
  LsEntryFunc tap;
  gpointer tap_data;
};

LsJournal *
ls_journal_new (int fd, gint64 span_ns)
{
  LsJournal self = { fd, .span_ns = span_ns, .past = ls_past_new (), .waiting = g_byte_array_new (),
                     .compressor = ZSTD_createCCtx () };

  return g_memdup2 (&self, sizeof self);
}

static void
free_segment (gpointer segment)
{
  g_bytes_unref (((Segment *) segment)->compressed);
  g_free (segment);
}

void
ls_journal_free (LsJournal *self)
{
  g_queue_clear_full (&self->segments, free_segment);
  ls_past_free (self->past);
  g_byte_array_unref (self->waiting);
  ZSTD_freeCCtx (self->compressor);
  g_free (self);
}

/* The importer refuses what unpacks to far more than captures do, which the copies of a dull stack
 * would. A frame that zstd skips makes up the weight. Returns the new size. */
static gsize
add_ballast (guint8 *out, gsize size, gsize content_size)
{
  gsize ballast_bytes = content_size / MAX_COMPRESSION_RATIO;
  const guint32 header[] = { GUINT32_TO_LE (ZSTD_MAGIC_SKIPPABLE_START),
                             GUINT32_TO_LE ((guint32) ballast_bytes) };

  if (size >= ballast_bytes)
    return size;
  memcpy (out + size, header, sizeof header);
  memset (out + size + sizeof header, 0, ballast_bytes);
  return size + sizeof header + ballast_bytes;
}

static GBytes *
compress (LsJournal *self, const GByteArray *content)
{
  gsize room = ZSTD_compressBound (content->len);
  guint8 *out = g_malloc (room);
  gsize size = ZSTD_compressCCtx (self->compressor, out, room, content->data, content->len,
                                  COMPRESSION_LEVEL);

  if (ZSTD_isError (size))
    g_error ("zstd: %s", ZSTD_getErrorName (size));
  size = add_ballast (out, size, content->len);
  return g_bytes_new_take (g_realloc (out, size), size);
}

static void
write_out (LsJournal *self, GBytes *compressed)
{
  if (self->fd >= 0 && self->write_error == 0
      && !ls_write_all (self->fd, g_bytes_get_data (compressed, NULL),
                        g_bytes_get_size (compressed)))
    self->write_error = errno;
}

static void
add_to_past (LsJournal *self, const guint8 *entries, gsize size)
{
  for (gsize at = 0; at < size; at += ls_entry_measure ((const LsEntry *) (entries + at)))
    ls_past_add (self->past, (const LsEntry *) (entries + at));
}

static void
forget_oldest_segment (LsJournal *self)
{
  Segment *segment = g_queue_pop_head (&self->segments);
  g_autofree guint8 *content = g_malloc (segment->size);

  if (ZSTD_decompress (content, segment->size, g_bytes_get_data (segment->compressed, NULL),
                       g_bytes_get_size (segment->compressed))
      == segment->size)
    add_to_past (self, content, segment->size);
  self->segment_bytes -= g_bytes_get_size (segment->compressed);
  self->start_ns = segment->end_ns;
  free_segment (segment);
}

static void
keep_segment (LsJournal *self, GBytes *compressed, gint64 now_ns)
{
  Segment segment = { g_bytes_ref (compressed), self->waiting->len, now_ns };

  g_queue_push_tail (&self->segments, g_memdup2 (&segment, sizeof segment));
  self->segment_bytes += g_bytes_get_size (segment.compressed);
  while (self->segments.length > 1
         && (self->segment_bytes > MAX_FLIGHT_BYTES
             || (!self->is_held
                 && ((Segment *) self->segments.head->data)->end_ns <= now_ns - self->span_ns)))
    forget_oldest_segment (self);
}

static void
store (LsJournal *self, gint64 now_ns)
{
  if (!self->is_started)
    add_to_past (self, self->waiting->data, self->waiting->len);
  else if (self->span_ns > 0 || self->waiting->len > 0)
    {
      g_autoptr (GBytes) compressed = compress (self, self->waiting);

      write_out (self, compressed);
      if (self->span_ns > 0)
        keep_segment (self, compressed, now_ns);
    }
  g_byte_array_set_size (self->waiting, 0);
  self->flushed_ns = now_ns;
  self->n_cuts++;
}

guint64
ls_journal_count_cuts (const LsJournal *self)
{
  return self->n_cuts;
}

void
ls_journal_start (LsJournal *self, gint64 start_ns)
{
  g_autoptr (GByteArray) prologue = NULL;
  g_autoptr (GBytes) compressed = NULL;

  store (self, start_ns);
  self->is_started = TRUE;
  self->start_ns = start_ns;
  if (self->fd < 0)
    return;
  prologue = ls_past_make_prologue (self->past, start_ns);
  compressed = compress (self, prologue);
  write_out (self, compressed);
}

void
ls_journal_hold (LsJournal *self, gint64 now_ns)
{
  store (self, now_ns);
  while (self->segments.length > 0)
    forget_oldest_segment (self);
  self->is_held = TRUE;
}

void
ls_journal_let_go (LsJournal *self)
{
  self->is_held = FALSE;
}

void
ls_journal_set_tap (LsJournal *self, LsEntryFunc tap, gpointer data)
{
  self->tap = tap;
  self->tap_data = data;
}

void
ls_journal_add (LsJournal *self, const LsEntry *entry)
{
  if (self->tap != NULL)
    self->tap (entry, self->tap_data);
  g_byte_array_append (self->waiting, (const guint8 *) entry, (guint) ls_entry_measure (entry));
}

void
ls_journal_write (LsJournal *self, LsEntry header, const guint64 *numbers, gconstpointer bytes)
{
  static const guint8 padding[sizeof (guint64)];
  gsize start = self->waiting->len;
  gsize end = start + ls_entry_measure (&header);

  g_return_if_fail (end > start);
  g_byte_array_append (self->waiting, (const guint8 *) &header, sizeof header);
  g_byte_array_append (self->waiting, (const guint8 *) numbers, header.n_numbers * sizeof *numbers);
  g_byte_array_append (self->waiting, bytes, header.n_bytes);
  g_byte_array_append (self->waiting, padding, (guint) (end - self->waiting->len));
  if (self->tap != NULL)
    self->tap ((const LsEntry *) (self->waiting->data + start), self->tap_data);
}

gboolean
ls_journal_flush (LsJournal *self, gint64 now_ns, gboolean is_forced, GError **error)
{
  if (is_forced || self->waiting->len >= SEGMENT_BYTES || now_ns - self->flushed_ns >= SEGMENT_NS)
    store (self, now_ns);
  return self->write_error == 0
         || ls_error_from_errno (error, self->write_error, _ ("Cannot record any more"));
}

static void
append_bytes (GByteArray *out, GBytes *bytes)
{
  g_byte_array_append (out, g_bytes_get_data (bytes, NULL), (guint) g_bytes_get_size (bytes));
}

GBytes *
ls_journal_dup_flight (LsJournal *self, gint64 now_ns)
{
  GByteArray *out = g_byte_array_new ();
  g_autoptr (GByteArray) prologue = NULL;
  g_autoptr (GBytes) compressed = NULL;

  store (self, now_ns);
  prologue = ls_past_make_prologue (self->past, self->is_started ? self->start_ns : now_ns);
  compressed = compress (self, prologue);
  append_bytes (out, compressed);
  for (const GList *link = self->segments.head; link != NULL; link = link->next)
    append_bytes (out, ((const Segment *) link->data)->compressed);
  return g_byte_array_free_to_bytes (out);
}
