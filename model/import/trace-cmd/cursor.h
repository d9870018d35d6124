/* Reads numbers and text from a part of a trace.dat file or from memory. A read past the end gives
 * zeros and sets @has_failed for good, so that a run of reads needs only one check. */
#pragma once

#include <glib.h>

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

/* A cursor with the byte order of @self. */
LsDatCursor ls_dat_cursor_over (const LsDatCursor *self, gconstpointer memory, gsize size);
/* A cursor over the same bytes as @self. */
LsDatCursor ls_dat_cursor_at (const LsDatCursor *self, guint64 position);

guint64 ls_dat_cursor_get_left (const LsDatCursor *self);
gboolean ls_dat_cursor_skip (LsDatCursor *self, guint64 size);
gboolean ls_dat_cursor_read (LsDatCursor *self, gpointer buffer, gsize size);
/* @size is at most 8. */
guint64 ls_dat_cursor_read_number (LsDatCursor *self, guint size);
/* Reads past a zero byte, and keeps as much of the text as fits. */
void ls_dat_cursor_read_name (LsDatCursor *self, char *name, gsize capacity);
/* @size bytes and a zero byte, or NULL. */
char *ls_dat_cursor_read_text (LsDatCursor *self, guint64 size);
/* Unpacks a block that starts with its two sizes. NULL if it is damaged; the cursor is then behind
 * it, unless it has failed. */
guint8 *ls_dat_cursor_read_block (LsDatCursor *self, LsDatCompression compression, gsize *size);

/* The value of the two's complement number in the low @size bytes. */
gint64 ls_dat_extend_sign (guint64 number, guint size);
