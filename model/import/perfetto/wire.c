#include "model/import/perfetto/wire.h"

#include <string.h>

#define TYPE_BITS 3
#define TYPE_MASK 7

static inline LsReader
take (LsReader *reader, guint64 size)
{
  if (size > ls_wire_size (*reader))
    {
      reader->failed = TRUE;
      return ls_wire_nothing ();
    }
  reader->at += size;
  return ls_reader_over (reader->at - size, size);
}

static guint64
read_fixed (LsReader *reader, gsize size)
{
  LsReader bytes = take (reader, size);
  guint64 value = 0;

  memcpy (&value, bytes.at, ls_wire_size (bytes));
  return GUINT64_FROM_LE (value);
}

gboolean
ls_wire_next (LsReader *reader, LsWireField *field)
{
  guint64 tag;

  *field = (LsWireField){ .bytes = ls_wire_nothing () };
  if (!ls_reader_has_more (reader))
    return FALSE;
  tag = ls_read_varint (reader);
  if (tag > G_MAXUINT32 || tag >> TYPE_BITS == 0)
    {
      reader->failed = TRUE;
      return FALSE;
    }
  field->number = (guint32) tag >> TYPE_BITS;
  field->type = tag & TYPE_MASK;
  if (field->type == LS_WIRE_VARINT)
    field->value = ls_read_varint (reader);
  else if (field->type == LS_WIRE_BYTES)
    field->bytes = take (reader, ls_read_varint (reader));
  else if (field->type == LS_WIRE_FIXED64)
    field->value = read_fixed (reader, sizeof (guint64));
  else if (field->type == LS_WIRE_FIXED32)
    field->value = read_fixed (reader, sizeof (guint32));
  else
    reader->failed = TRUE;
  return !reader->failed;
}

gboolean
ls_wire_next_bytes (LsReader *reader, guint32 number, LsReader *bytes)
{
  for (LsWireField field; ls_wire_next (reader, &field);)
    if (field.number == number && field.type == LS_WIRE_BYTES)
      {
        *bytes = field.bytes;
        return TRUE;
      }
  return FALSE;
}

LsWireField
ls_wire_find (LsReader message, guint32 number)
{
  for (LsWireField field; ls_wire_next (&message, &field);)
    if (field.number == number)
      return field;
  return (LsWireField){ .bytes = ls_wire_nothing () };
}

gboolean
ls_wire_parse (LsWireMessage *self, LsReader bytes)
{
  self->all = bytes;
  self->present = 0;
  for (LsWireField field; ls_wire_next (&bytes, &field);)
    if (field.number < LS_WIRE_INDEXED_FIELDS)
      {
        self->fields[field.number] = field;
        self->present |= G_GUINT64_CONSTANT (1) << field.number;
      }
  return !bytes.failed;
}

LsWireNumbers
ls_wire_iterate (LsReader message, guint32 number, LsWireType type)
{
  return (LsWireNumbers){ message, ls_wire_nothing (), number, type };
}

gboolean
ls_wire_numbers_next (LsWireNumbers *self)
{
  while (!ls_reader_has_more (&self->packed))
    {
      LsWireField field;

      if (!ls_wire_next (&self->message, &field))
        return FALSE;
      if (field.number != self->number)
        continue;
      self->packed = field.bytes;
      self->value = field.value;
      if (field.type != LS_WIRE_BYTES)
        return TRUE;
    }
  self->value = self->type == LS_WIRE_VARINT ? ls_read_varint (&self->packed)
                                             : read_fixed (&self->packed, sizeof (guint64));
  return !self->packed.failed;
}

const char *
ls_wire_append_text (GString *out, LsReader bytes)
{
  const guint8 *zero = memchr (bytes.at, 0, ls_wire_size (bytes));

  return g_string_append_len (out, (const char *) bytes.at, (zero ? zero : bytes.end) - bytes.at)
      ->str;
}

char *
ls_wire_dup_text (LsReader bytes)
{
  return g_strndup ((const char *) bytes.at, ls_wire_size (bytes));
}
