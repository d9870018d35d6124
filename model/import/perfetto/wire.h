/* Reads protobuf's wire format in place, without a schema and without allocating. */
#pragma once

#include <string.h>

#include "model/base/varint.h"

#define LS_WIRE_INDEXED_FIELDS 64
#define LS_WIRE_TYPE_BITS 3

/* For the steps of a walk, whose cursor can then stay in registers. */
#define LS_WIRE_STEP __attribute__ ((always_inline)) static inline

typedef enum
{
  LS_WIRE_VARINT = 0,
  LS_WIRE_FIXED64 = 1,
  LS_WIRE_BYTES = 2,
  LS_WIRE_FIXED32 = 5,
} LsWireType;

typedef struct
{
  guint32 number;
  LsWireType type;
  guint64 value;  /* 0 for bytes */
  LsReader bytes; /* empty for a number */
} LsWireField;

typedef struct
{
  guint64 value;
  const guint8 *bytes; /* up to @end */
  const guint8 *start; /* of the first field with its number */
  const guint8 *end;   /* of the last */
} LsWireSlot;

/* The last value of each field with a low number. Others are found in @all. */
typedef struct
{
  LsReader all;
  guint64 present; /* bit 0, which no field has, stands for all high numbers */
  LsWireSlot slots[LS_WIRE_INDEXED_FIELDS];
} LsWireMessage;

/* Walks a repeated number, packed or not. */
typedef struct
{
  LsReader message;
  LsReader packed;
  guint32 number;
  LsWireType type;
  guint64 value;
} LsWireNumbers;

/* For the two of that name below. A cursor that is passed whole goes through memory, which stalls.
 */
LsWireField ls_wire_find_between (const guint8 *start, const guint8 *end, guint32 number);
gboolean ls_wire_parse_between (LsWireMessage *self, const guint8 *start, const guint8 *end);

/* Both stop at a zero byte. The first appends, and returns all of @out's text. */
const char *ls_wire_append_text (GString *out, LsReader bytes);
char *ls_wire_dup_text (LsReader bytes);

static inline LsReader
ls_wire_nothing (void)
{
  return ls_reader_over ("", 0);
}

static inline gsize
ls_wire_size (LsReader bytes)
{
  return (gsize) (bytes.end - bytes.at);
}

/* Most take one byte. */
LS_WIRE_STEP guint64
ls_wire_read_varint (LsReader *reader)
{
  return G_LIKELY (reader->at < reader->end && *reader->at < 0x80) ? *reader->at++
                                                                   : ls_read_varint (reader);
}

LS_WIRE_STEP LsReader
ls_wire_take (LsReader *reader, guint64 size)
{
  if (size > ls_wire_size (*reader))
    {
      reader->failed = TRUE;
      return ls_wire_nothing ();
    }
  reader->at += size;
  return ls_reader_over (reader->at - size, size);
}

LS_WIRE_STEP guint64
ls_wire_read_fixed (LsReader *reader, gsize size)
{
  LsReader bytes = ls_wire_take (reader, size);
  guint64 value = 0;

  if (ls_wire_size (bytes) == size)
    memcpy (&value, bytes.at, size);
  return GUINT64_FROM_LE (value);
}

/* FALSE at the end, and on damage, which sets @reader's failed flag. If bytes merely run past the
 * end, @field still gets their number and type. */
LS_WIRE_STEP gboolean
ls_wire_next (LsReader *reader, LsWireField *field)
{
  guint64 tag;

  *field = (LsWireField){ .bytes = ls_wire_nothing () };
  if (!ls_reader_has_more (reader))
    return FALSE;
  tag = ls_wire_read_varint (reader);
  if (tag > G_MAXUINT32 || tag >> LS_WIRE_TYPE_BITS == 0)
    {
      reader->failed = TRUE;
      return FALSE;
    }
  field->number = (guint32) tag >> LS_WIRE_TYPE_BITS;
  field->type = tag & ((1 << LS_WIRE_TYPE_BITS) - 1);
  if (field->type == LS_WIRE_VARINT)
    field->value = ls_wire_read_varint (reader);
  else if (field->type == LS_WIRE_BYTES)
    field->bytes = ls_wire_take (reader, ls_wire_read_varint (reader));
  else if (field->type == LS_WIRE_FIXED64)
    field->value = ls_wire_read_fixed (reader, sizeof (guint64));
  else if (field->type == LS_WIRE_FIXED32)
    field->value = ls_wire_read_fixed (reader, sizeof (guint32));
  else
    reader->failed = TRUE;
  return !reader->failed;
}

/* Moves on to the next string or message with that @number. */
LS_WIRE_STEP gboolean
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

/* The first field with that @number; one with the number 0 and no content if there is none. */
static inline LsWireField
ls_wire_find (LsReader message, guint32 number)
{
  return ls_wire_find_between (message.at, message.failed ? message.at : message.end, number);
}

/* FALSE if @bytes are damaged; the fields before the damage are kept. */
static inline gboolean
ls_wire_parse (LsWireMessage *self, LsReader bytes)
{
  return ls_wire_parse_between (self, bytes.at, bytes.failed ? bytes.at : bytes.end)
         && !bytes.failed;
}

/* These two are ls_wire_parse() for one who wants to see each field go by. */
static inline void
ls_wire_begin (LsWireMessage *self, LsReader bytes)
{
  self->all = bytes;
  self->present = 0;
}

LS_WIRE_STEP gboolean
ls_wire_parse_next (LsWireMessage *self, LsReader *rest, LsWireField *field)
{
  const guint8 *start = rest->at;
  guint number;

  if (!ls_wire_next (rest, field))
    return FALSE;
  number = field->number < LS_WIRE_INDEXED_FIELDS ? field->number : 0;
  if ((self->present >> number & 1) == 0)
    self->slots[number].start = start;
  self->present |= G_GUINT64_CONSTANT (1) << number;
  self->slots[number].value = field->value;
  self->slots[number].bytes = rest->at - ls_wire_size (field->bytes);
  self->slots[number].end = rest->at;
  return TRUE;
}

/* @type is LS_WIRE_VARINT or LS_WIRE_FIXED64. */
static inline LsWireNumbers
ls_wire_iterate (LsReader message, guint32 number, LsWireType type)
{
  return (LsWireNumbers){ message, ls_wire_nothing (), number, type };
}

LS_WIRE_STEP gboolean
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
  self->value = self->type == LS_WIRE_VARINT ? ls_wire_read_varint (&self->packed)
                                             : ls_wire_read_fixed (&self->packed, sizeof (guint64));
  return !self->packed.failed;
}

static inline gboolean
ls_wire_has (const LsWireMessage *self, guint number)
{
  return (self->present >> number & 1) != 0;
}

static inline guint64
ls_wire_get (const LsWireMessage *self, guint number)
{
  return ls_wire_has (self, number) ? self->slots[number].value : 0;
}

static inline LsReader
ls_wire_get_bytes (const LsWireMessage *self, guint number)
{
  return ls_wire_has (self, number)
             ? (LsReader){ self->slots[number].bytes, self->slots[number].end }
             : ls_wire_nothing ();
}

/* The part of the message that holds every field with that @number, which may be a high one. */
static inline LsReader
ls_wire_get_stretch (const LsWireMessage *self, guint number)
{
  guint slot = number < LS_WIRE_INDEXED_FIELDS ? number : 0;

  return ls_wire_has (self, slot) ? (LsReader){ self->slots[slot].start, self->slots[slot].end }
                                  : ls_wire_nothing ();
}

/* As ls_wire_iterate(), but at no cost if the field is absent. */
static inline LsWireNumbers
ls_wire_get_numbers (const LsWireMessage *self, guint number, LsWireType type)
{
  return ls_wire_iterate (ls_wire_get_stretch (self, number), number, type);
}
