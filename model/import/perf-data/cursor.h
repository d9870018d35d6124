/* Reads little-endian fields from memory. Past the end it gives zeros and remembers, so that a
 * parser checks once, after its last field. */
#pragma once

#include <glib.h>
#include <string.h>

typedef struct
{
  const guint8 *at;
  gsize left;
  gboolean has_overrun;
} LsPerfCursor;

/* @count items of @item_bytes, or NULL. */
static inline const guint8 *
ls_perf_take (LsPerfCursor *self, guint64 count, gsize item_bytes)
{
  const guint8 *start = self->at;

  if (self->has_overrun || count > self->left / item_bytes)
    {
      self->has_overrun = TRUE;
      return NULL;
    }
  self->at += count * item_bytes;
  self->left -= count * item_bytes;
  return start;
}

static inline guint64
ls_perf_take_number (LsPerfCursor *self, gsize size)
{
  const guint8 *bytes = ls_perf_take (self, size, 1);
  guint64 value = 0;

  if (bytes != NULL)
    memcpy (&value, bytes, size);
  return GUINT64_FROM_LE (value);
}

static inline guint64
ls_perf_take_u64 (LsPerfCursor *self)
{
  return ls_perf_take_number (self, sizeof (guint64));
}

static inline guint32
ls_perf_take_u32 (LsPerfCursor *self)
{
  return (guint32) ls_perf_take_number (self, sizeof (guint32));
}

/* The next @size bytes, as a cursor of their own. */
static inline LsPerfCursor
ls_perf_take_part (LsPerfCursor *self, guint64 size)
{
  const guint8 *start = ls_perf_take (self, size, 1);

  return (LsPerfCursor){ start, start ? size : 0, start == NULL };
}

/* Text that ends with a zero byte within @size bytes; else "", as an overrun. */
static inline const char *
ls_perf_take_text (LsPerfCursor *self, guint64 size)
{
  const guint8 *start = ls_perf_take (self, size, 1);

  if (start != NULL && memchr (start, '\0', size) != NULL)
    return (const char *) start;
  self->has_overrun = TRUE;
  return "";
}
