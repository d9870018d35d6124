#include "model/import/perfetto/wire.h"

#include <string.h>

LsWireField
ls_wire_find_between (const guint8 *start, const guint8 *end, guint32 number)
{
  LsReader message = { start, end };

  for (LsWireField field; ls_wire_next (&message, &field);)
    if (field.number == number)
      return field;
  return (LsWireField){ .bytes = ls_wire_nothing () };
}

gboolean
ls_wire_parse_between (LsWireMessage *self, const guint8 *start, const guint8 *end)
{
  LsReader bytes = { start, end };

  ls_wire_begin (self, bytes);
  for (LsWireField field; ls_wire_parse_next (self, &bytes, &field);)
    continue;
  return !bytes.failed;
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
