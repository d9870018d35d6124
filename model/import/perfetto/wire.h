/* Reads protobuf's wire format in place, without a schema and without allocating. */
#pragma once

#include "model/base/varint.h"

#define LS_WIRE_INDEXED_FIELDS 64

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

/* The last value of each field with a low number. Others, and repeated ones, are found in @all. */
typedef struct
{
  LsReader all;
  guint64 present;
  LsWireField fields[LS_WIRE_INDEXED_FIELDS];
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

/* FALSE at the end, and on damage, which sets @reader's failed flag. If bytes merely run past the
 * end, @field still gets their number and type. */
gboolean ls_wire_next (LsReader *reader, LsWireField *field);
/* Moves on to the next string or message with that @number. */
gboolean ls_wire_next_bytes (LsReader *reader, guint32 number, LsReader *bytes);
/* The first field with that @number; one with the number 0 and no content if there is none. */
LsWireField ls_wire_find (LsReader message, guint32 number);
/* FALSE if @bytes are damaged; the fields before the damage are kept. */
gboolean ls_wire_parse (LsWireMessage *self, LsReader bytes);

/* @type is LS_WIRE_VARINT or LS_WIRE_FIXED64. */
LsWireNumbers ls_wire_iterate (LsReader message, guint32 number, LsWireType type);
gboolean ls_wire_numbers_next (LsWireNumbers *self);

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

static inline gboolean
ls_wire_has (const LsWireMessage *self, guint number)
{
  return (self->present >> number & 1) != 0;
}

static inline guint64
ls_wire_get (const LsWireMessage *self, guint number)
{
  return ls_wire_has (self, number) ? self->fields[number].value : 0;
}

static inline LsReader
ls_wire_get_bytes (const LsWireMessage *self, guint number)
{
  return ls_wire_has (self, number) ? self->fields[number].bytes : ls_wire_nothing ();
}

/* As ls_wire_iterate(), but at no cost if the field is absent. */
static inline LsWireNumbers
ls_wire_get_numbers (const LsWireMessage *self, guint number, LsWireType type)
{
  return ls_wire_iterate (ls_wire_has (self, number) ? self->all : ls_wire_nothing (), number,
                          type);
}
