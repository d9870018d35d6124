#include "model/import/decoders.h"

#define ZLIB_CONST
#include <errno.h>
#include <glib/gi18n.h>
#include <lzma.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include "model/import/source-limits.h"

#define INPUT_BYTES ((gsize) 64 << 10)
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
/* The decoder's own state, beside the dictionary. */
#define XZ_STATE_BYTES ((guint64) 1 << 20)
#define SURROGATE_PAIR_BYTES 4

typedef enum
{
  STEP_GOES_ON,
  STEP_ENDED_MEMBER,
  STEP_FAILED,
  STEP_NEEDS_TOO_MUCH
} Step;

typedef struct _Decoder Decoder;

typedef struct
{
  const char *name;
  const char *magic;
  gsize magic_size;
  void (*start) (Decoder *decoder);
  /* Moves bytes from @in to @out, and lowers @in_size and @out_size to match. */
  Step (*step) (Decoder *decoder);
  void (*stop) (Decoder *decoder);
} Codec;

struct _Decoder
{
  const Codec *codec;
  LsSource *inner;
  union
  {
    z_stream gzip;
    ZSTD_DCtx *zstd;
    lzma_stream xz;
    GIConv text;
  };
  gboolean is_between_members;
  const guint8 *in;
  gsize in_size;
  gboolean in_has_ended;
  guint8 *out;
  gsize out_size;
  guint8 input[INPUT_BYTES];
  /* Decoding into a buffer of its own spares every codec the case of too little room. */
  guint8 output[2 * INPUT_BYTES];
  const guint8 *unread;
  Step last_step;
};

static void
advance (Decoder *self, gsize in_left, gsize out_left)
{
  self->in += self->in_size - in_left;
  self->in_size = in_left;
  self->out += self->out_size - out_left;
  self->out_size = out_left;
}

static void
start_gzip (Decoder *self)
{
  inflateInit2 (&self->gzip, GZIP_WINDOW_BITS);
}

static Step
step_gzip (Decoder *self)
{
  z_stream *stream = &self->gzip;
  int status;

  /* Tapes and some uploads pad a file with zeros. */
  if (self->is_between_members && *self->in == 0)
    {
      advance (self, self->in_size - 1, self->out_size);
      return STEP_ENDED_MEMBER;
    }
  stream->next_in = self->in;
  stream->avail_in = (uInt) self->in_size;
  stream->next_out = self->out;
  stream->avail_out = (uInt) self->out_size;
  status = inflate (stream, Z_NO_FLUSH);
  advance (self, stream->avail_in, stream->avail_out);
  if (status == Z_STREAM_END)
    return inflateReset (stream) == Z_OK ? STEP_ENDED_MEMBER : STEP_FAILED;
  return status == Z_OK || status == Z_BUF_ERROR ? STEP_GOES_ON : STEP_FAILED;
}

static void
stop_gzip (Decoder *self)
{
  inflateEnd (&self->gzip);
}

static void
start_zstd (Decoder *self)
{
  self->zstd = ZSTD_createDCtx ();
  ZSTD_DCtx_setParameter (self->zstd, ZSTD_d_windowLogMax,
                          (int) g_bit_storage (ls_limit_get (LS_LIMIT_WINDOW_BYTES)) - 1);
}

static Step
step_zstd (Decoder *self)
{
  ZSTD_inBuffer in = { self->in, self->in_size, 0 };
  ZSTD_outBuffer out = { self->out, self->out_size, 0 };
  gsize status = ZSTD_decompressStream (self->zstd, &out, &in);

  advance (self, in.size - in.pos, out.size - out.pos);
  if (ZSTD_getErrorCode (status) == ZSTD_error_frameParameter_windowTooLarge
      || ZSTD_getErrorCode (status) == ZSTD_error_memory_allocation)
    return STEP_NEEDS_TOO_MUCH;
  if (ZSTD_isError (status))
    return STEP_FAILED;
  return status == 0 ? STEP_ENDED_MEMBER : STEP_GOES_ON;
}

static void
stop_zstd (Decoder *self)
{
  ZSTD_freeDCtx (self->zstd);
}

static void
start_xz (Decoder *self)
{
  if (lzma_stream_decoder (&self->xz, ls_limit_get (LS_LIMIT_WINDOW_BYTES) + XZ_STATE_BYTES,
                           LZMA_CONCATENATED)
      != LZMA_OK)
    self->last_step = STEP_FAILED;
}

static Step
step_xz (Decoder *self)
{
  lzma_stream *stream = &self->xz;
  lzma_ret status;

  stream->next_in = self->in;
  stream->avail_in = self->in_size;
  stream->next_out = self->out;
  stream->avail_out = self->out_size;
  status = lzma_code (stream, self->in_has_ended ? LZMA_FINISH : LZMA_RUN);
  advance (self, stream->avail_in, stream->avail_out);
  if (status == LZMA_MEMLIMIT_ERROR || status == LZMA_MEM_ERROR)
    return STEP_NEEDS_TOO_MUCH;
  if (status == LZMA_STREAM_END)
    return STEP_ENDED_MEMBER;
  return status == LZMA_OK || status == LZMA_BUF_ERROR ? STEP_GOES_ON : STEP_FAILED;
}

static void
stop_xz (Decoder *self)
{
  lzma_end (&self->xz);
}

static void
start_utf16 (Decoder *self)
{
  self->text = g_iconv_open ("UTF-8", "UTF-16");
}

static Step
step_utf16 (Decoder *self)
{
  char *in = (char *) self->in;
  char *out = (char *) self->out;
  gsize in_left = self->in_size;
  gsize out_left = self->out_size;
  gboolean is_invalid =
      g_iconv (self->text, &in, &in_left, &out, &out_left) == (gsize) -1 && errno == EILSEQ;

  advance (self, in_left, out_left);
  if (is_invalid)
    return STEP_FAILED;
  return in_left == 0 ? STEP_ENDED_MEMBER : STEP_GOES_ON;
}

static void
stop_utf16 (Decoder *self)
{
  g_iconv_close (self->text);
}

static const Codec codecs[] = {
  { "gzip", "\x1f\x8b", 2, start_gzip, step_gzip, stop_gzip },
  { "zstd", "\x28\xb5\x2f\xfd", 4, start_zstd, step_zstd, stop_zstd },
  { "zstd", "\x50\x2a\x4d\x18", 4, start_zstd, step_zstd, stop_zstd }, /* as pzstd begins */
  { "xz", "\xfd\x37\x7a\x58\x5a\x00", 6, start_xz, step_xz, stop_xz },
  { "UTF-16", "\xff\xfe", 2, start_utf16, step_utf16, stop_utf16 },
  { "UTF-16", "\xfe\xff", 2, start_utf16, step_utf16, stop_utf16 },
};

static void
refill (Decoder *self)
{
  gsize wanted = INPUT_BYTES - self->in_size;
  gsize count;

  memmove (self->input, self->in, self->in_size);
  count = ls_source_read (self->inner, self->input + self->in_size, wanted);
  self->in = self->input;
  self->in_size += count;
  self->in_has_ended = count < wanted;
}

static gboolean
fail (const Decoder *self, LsSource *source, GIOErrorEnum code)
{
  g_autofree char *message =
      code == G_IO_ERROR_PARTIAL_INPUT
          ? g_strdup_printf (_ ("the %s data ends early"), self->codec->name)
          : g_strdup_printf (_ ("the %s data is damaged"), self->codec->name);

  ls_source_fail (source, code, message);
  return FALSE;
}

/* Refills the output, perhaps with nothing. Returns FALSE at the end of the stream. */
static gboolean
decode_more (Decoder *self, LsSource *source)
{
  gsize in_before;

  if (self->last_step == STEP_NEEDS_TOO_MUCH)
    ls_source_refuse (source, LS_LIMIT_WINDOW_BYTES);
  if (self->last_step >= STEP_FAILED)
    return fail (self, source, G_IO_ERROR_INVALID_DATA);
  if (self->in_size < SURROGATE_PAIR_BYTES && !self->in_has_ended)
    refill (self);
  if (self->in_size == 0 && self->is_between_members)
    return FALSE;

  in_before = self->in_size;
  self->unread = self->out = self->output;
  self->out_size = sizeof self->output;
  self->last_step = self->codec->step (self);
  self->is_between_members = self->last_step == STEP_ENDED_MEMBER;
  if (self->last_step == STEP_GOES_ON && self->in_size == in_before && self->out == self->output)
    return fail (self, source, G_IO_ERROR_PARTIAL_INPUT);
  return TRUE;
}

static gsize
read_decoded (LsSource *source, gpointer state, guint8 *buffer, gsize size)
{
  Decoder *self = state;

  while (self->unread == self->out)
    if (!decode_more (self, source))
      return 0;
  size = MIN (size, (gsize) (self->out - self->unread));
  memcpy (buffer, self->unread, size);
  self->unread += size;
  return size;
}

static void
free_decoder (gpointer state)
{
  Decoder *self = state;

  self->codec->stop (self);
  g_free (self);
}

LsSource *
ls_source_new_decoder (LsSource *inner)
{
  static const LsSourceClass class = { read_decoded, free_decoder };
  gsize size;
  const guint8 *head = ls_source_peek (inner, &size);

  for (const Codec *codec = codecs; codec < codecs + G_N_ELEMENTS (codecs); codec++)
    if (size >= codec->magic_size && memcmp (head, codec->magic, codec->magic_size) == 0)
      {
        Decoder *self = g_new0 (Decoder, 1);

        self->codec = codec;
        self->inner = inner;
        self->in = self->input;
        codec->start (self);
        return ls_source_new (&class, self, inner);
      }
  return NULL;
}
