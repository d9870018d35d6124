#include "model/base/varint.h"

#include <string.h>

LsReader
ls_read_record (LsReader *self)
{
  guint64 size = ls_read_varint (self);
  LsReader record = { .at = self->at, .end = self->at };

  if (size > (guint64) (self->end - self->at))
    self->failed = TRUE;
  else
    self->at += size;
  record.end = self->at;
  record.failed = self->failed;
  return record;
}

char *
ls_read_string (LsReader *self)
{
  LsReader text = ls_read_record (self);

  if (text.at == text.end)
    return NULL;
  return g_utf8_make_valid ((const char *) text.at, text.end - text.at);
}

void
ls_write_varint (GByteArray *out, guint64 value)
{
  guint8 bytes[LS_VARINT_MAX_BYTES];

  g_byte_array_append (out, bytes, (guint) (ls_encode_varint (bytes, value) - bytes));
}

void
ls_write_record (GByteArray *out, gconstpointer bytes, gsize size)
{
  ls_write_varint (out, size);
  if (size > 0)
    g_byte_array_append (out, bytes, (guint) size);
}

void
ls_write_string (GByteArray *out, const char *text)
{
  ls_write_record (out, text, text ? strlen (text) : 0);
}
