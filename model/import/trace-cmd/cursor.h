/* Reads numbers and text from a part of a trace.dat file or from memory. A read past the end gives
 * zeros and sets @has_failed for good, so that a run of reads needs only one check. */
#pragma once

#include <glib.h>
#include <string.h>

/* Of any one piece that is held in memory. The largest in practice is the kernel's symbol list. */
#define LS_DAT_MAX_PIECE_BYTES ((guint64) 64 << 20)

typedef enum
{
  LS_DAT_UNCOMPRESSED,
  LS_DAT_ZSTD,
  LS_DAT_ZLIB,
} LsDatCompression;

typedef struct
{
  int fd;
  const guint8 *memory; /* read instead of @fd, unless NULL */
  guint64 position;
  guint64 end;
  gboolean is_big_endian;
  gboolean has_failed;
} LsDatCursor;

gboolean ls_dat_cursor_read (LsDatCursor *self, gpointer buffer, gsize size);
/* The slow part of ls_dat_cursor_read_number(). */
guint64 ls_dat_cursor_read_file_number (LsDatCursor *self, guint size);
/* Reads past a zero byte, and keeps as much of the text as fits. */
void ls_dat_cursor_read_name (LsDatCursor *self, char *name, gsize capacity);
/* @size bytes and a zero byte, or NULL. */
char *ls_dat_cursor_read_text (LsDatCursor *self, guint64 size);
/* Unpacks a block that starts with its two sizes. NULL if it is damaged; the cursor is then behind
 * it, unless it has failed. */
guint8 *ls_dat_cursor_read_block (LsDatCursor *self, LsDatCompression compression, gsize *size);

/* The value of the two's complement number in the low @size bytes. */
static inline gint64
ls_dat_extend_sign (guint64 number, guint size)
{
  guint64 sign = size > 0 ? G_GUINT64_CONSTANT (1) << (size * 8 - 1) : 0;

  return (gint64) ((number ^ sign) - sign);
}

/* A cursor with the byte order of @self. */
static inline LsDatCursor
ls_dat_cursor_over (const LsDatCursor *self, gconstpointer memory, gsize size)
{
  return (
      LsDatCursor){ .fd = -1, .memory = memory, .end = size, .is_big_endian = self->is_big_endian };
}

/* A cursor over the same bytes as @self. */
static inline LsDatCursor
ls_dat_cursor_at (const LsDatCursor *self, guint64 position)
{
  LsDatCursor moved = *self;

  moved.position = MIN (position, self->end);
  moved.has_failed = position > self->end;
  return moved;
}

static inline guint64
ls_dat_cursor_get_left (const LsDatCursor *self)
{
  return self->has_failed ? 0 : self->end - self->position;
}

static inline gboolean
ls_dat_cursor_skip (LsDatCursor *self, guint64 size)
{
  if (size > ls_dat_cursor_get_left (self))
    self->has_failed = TRUE;
  else
    self->position += size;
  return !self->has_failed;
}

/* @size is at most 8. */
static inline guint64
ls_dat_load_number (const guint8 *bytes, guint size, gboolean is_big_endian)
{
  guint64 number = 0;
  guint32 half;

  if (size == sizeof half)
    {
      memcpy (&half, bytes, sizeof half);
      return is_big_endian ? GUINT32_FROM_BE (half) : GUINT32_FROM_LE (half);
    }
  if (size == sizeof number)
    {
      memcpy (&number, bytes, sizeof number);
      return is_big_endian ? GUINT64_FROM_BE (number) : GUINT64_FROM_LE (number);
    }
  for (guint i = 0; i < size; i++)
    number = number << 8 | bytes[is_big_endian ? i : size - 1 - i];
  return number;
}

/* @size is at most 8. */
static inline guint64
ls_dat_cursor_read_number (LsDatCursor *self, guint size)
{
  if (self->memory == NULL)
    return ls_dat_cursor_read_file_number (self, size);
  return ls_dat_cursor_skip (self, size)
             ? ls_dat_load_number (self->memory + self->position - size, size, self->is_big_endian)
             : 0;
}
