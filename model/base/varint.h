/* LEB128 integers and the length-prefixed values built on them. */
#pragma once

#include <glib.h>

#define LS_VARINT_MAX_BYTES 10

/* A cursor over untrusted bytes. Reading past the end sets @failed and yields zeros, so a caller
 * reads a whole record and checks once. */
typedef struct
{
  const guint8 *at;
  const guint8 *end;
  gboolean failed;
} LsReader;

static inline LsReader
ls_reader_over (gconstpointer bytes, gsize size)
{
  return (LsReader){ .at = bytes, .end = (const guint8 *) bytes + size };
}

static inline gboolean
ls_reader_has_more (const LsReader *self)
{
  return !self->failed && self->at < self->end;
}

static inline guint64
ls_zigzag (gint64 value)
{
  return ((guint64) value << 1) ^ (value < 0 ? G_MAXUINT64 : 0);
}

static inline gint64
ls_unzigzag (guint64 value)
{
  return (gint64) ((value >> 1) ^ (0 - (value & 1)));
}

static inline guint8 *
ls_encode_varint (guint8 *out, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    *out++ = (guint8) (value | 0x80);
  *out++ = (guint8) value;
  return out;
}

static inline guint64
ls_read_varint (LsReader *self)
{
  guint64 value = 0;

  for (guint shift = 0; shift < 64 && self->at < self->end; shift += 7)
    {
      guint8 byte = *self->at++;

      value |= (guint64) (byte & 0x7f) << shift;
      if (byte < 0x80)
        return value;
    }
  self->failed = TRUE;
  return 0;
}

/* Fails on a value above @maximum. */
static inline guint64
ls_read_bounded (LsReader *self, guint64 maximum)
{
  guint64 value = ls_read_varint (self);

  self->failed |= value > maximum;
  return value <= maximum ? value : 0;
}

/* A cursor over the next length-prefixed value. */
LsReader ls_read_record (LsReader *self);
/* Valid UTF-8, or NULL for the empty string. */
char *ls_read_string (LsReader *self);

void ls_write_varint (GByteArray *out, guint64 value);
void ls_write_record (GByteArray *out, gconstpointer bytes, gsize size);
void ls_write_string (GByteArray *out, const char *text);

static inline guint64
ls_bits_of_double (double value)
{
  union
  {
    double number;
    guint64 bits;
  } both = { .number = value };

  return both.bits;
}

static inline double
ls_double_of_bits (guint64 bits)
{
  union
  {
    double number;
    guint64 bits;
  } both = { .bits = bits };

  return both.number;
}
