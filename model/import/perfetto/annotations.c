#include "model/import/perfetto/annotations.h"

#include <math.h>

#define MAX_DEPTH 16
/* Keys repeat their parents' and texts may be interned, so a small packet can unfold to a lot. */
#define MAX_KEY_BYTES 512
#define MAX_ARGUMENT_BYTES ((gsize) 16 << 20)

enum
{
  EVENT_ANNOTATION = 4,
  EVENT_TASK = 5,
  EVENT_LOG = 21,
  EVENT_LOCATION = 33,
  EVENT_LOCATION_ID = 34
};
enum
{
  ANNOTATION_NAME_ID = 1,
  ANNOTATION_BOOL = 2,
  ANNOTATION_UINT = 3,
  ANNOTATION_INT = 4,
  ANNOTATION_DOUBLE = 5,
  ANNOTATION_TEXT = 6,
  ANNOTATION_POINTER = 7,
  ANNOTATION_NESTED = 8,
  ANNOTATION_JSON = 9,
  ANNOTATION_NAME = 10,
  ANNOTATION_ENTRY = 11,
  ANNOTATION_ITEM = 12,
  ANNOTATION_TEXT_ID = 17
};
enum
{
  NESTED_KEY = 2,
  NESTED_ENTRY = 3,
  NESTED_ITEM = 4,
  NESTED_INT = 5,
  NESTED_DOUBLE = 6,
  NESTED_BOOL = 7,
  NESTED_TEXT = 8
};
enum
{
  LOCATION_FILE = 2,
  LOCATION_FUNCTION = 3,
  LOCATION_LINE = 4
};
enum
{
  TASK_LOCATION_ID = 1
};
enum
{
  LOG_LOCATION_ID = 1,
  LOG_BODY_ID = 2
};

static LsReader
get_name (const LsPerfettoPacket *packet, LsReader annotation)
{
  LsWireField id = ls_wire_find (annotation, ANNOTATION_NAME_ID);

  return id.number != 0 ? ls_perfetto_sequence_get_text (packet->sequence,
                                                         LS_INTERNED_ANNOTATION_NAME, id.value)
                        : ls_wire_find (annotation, ANNOTATION_NAME).bytes;
}

static GString *
name_entry (GString *key, LsReader name)
{
  name.end = name.at + MIN (ls_wire_size (name), MAX_KEY_BYTES);
  if (key->len > 0)
    g_string_append_c (key, '.');
  ls_wire_append_text (key, name);
  return key;
}

static GString *
name_item (GString *key, guint index)
{
  g_string_append_printf (key, "[%u]", index);
  return key;
}

static gboolean
has_room (const LsPerfettoPacket *packet, guint depth)
{
  if (depth < MAX_DEPTH && packet->arguments->len < MAX_ARGUMENT_BYTES)
    return TRUE;
  ls_perfetto_complain (packet, LS_PROBLEM_UNREAD_PART, "debug annotations");
  return FALSE;
}

/* @field is numbered as in a DebugAnnotation. */
static void
add_scalar (const LsPerfettoPacket *packet, const char *key, const LsWireField *field)
{
  LsArguments *arguments = packet->arguments;

  if (field->number == ANNOTATION_BOOL)
    ls_arguments_add_text (arguments, key, field->value ? "true" : "false", -1);
  else if (field->number == ANNOTATION_POINTER
           || (field->number == ANNOTATION_UINT && field->value > G_MAXINT64))
    ls_arguments_add_hex (arguments, key, field->value);
  else if (field->number == ANNOTATION_INT || field->number == ANNOTATION_UINT)
    ls_arguments_add_integer (arguments, key, (gint64) field->value);
  else if (field->number == ANNOTATION_DOUBLE)
    ls_arguments_add_double (arguments, key, ls_double_of_bits (field->value));
  else if (field->number == ANNOTATION_TEXT || field->number == ANNOTATION_JSON)
    ls_arguments_add_text (arguments, key, (const char *) field->bytes.at,
                           (gssize) ls_wire_size (field->bytes));
  else if (field->number == ANNOTATION_TEXT_ID)
    ls_perfetto_add_text (packet, key,
                          ls_perfetto_sequence_get_text (
                              packet->sequence, LS_INTERNED_ANNOTATION_TEXT, field->value));
}

/* The older form of nesting, in which keys and values are separate lists. */
static void
add_nested (const LsPerfettoPacket *packet, GString *key, LsReader value, guint depth)
{
  static const guint32 scalars[] = { [NESTED_INT] = ANNOTATION_INT,
                                     [NESTED_DOUBLE] = ANNOTATION_DOUBLE,
                                     [NESTED_BOOL] = ANNOTATION_BOOL,
                                     [NESTED_TEXT] = ANNOTATION_TEXT };
  gsize key_length = key->len;
  LsReader names = value;
  LsReader name;
  guint index = 0;

  for (LsWireField field; ls_wire_next (&value, &field) && has_room (packet, depth);
       g_string_truncate (key, key_length))
    if (field.number == NESTED_ENTRY && ls_wire_next_bytes (&names, NESTED_KEY, &name))
      add_nested (packet, name_entry (key, name), field.bytes, depth + 1);
    else if (field.number == NESTED_ITEM)
      add_nested (packet, name_item (key, index++), field.bytes, depth + 1);
    else if (field.number < G_N_ELEMENTS (scalars))
      {
        field.number = scalars[field.number];
        add_scalar (packet, key->str, &field);
      }
}

static void
add_annotation (const LsPerfettoPacket *packet, GString *key, LsReader annotation, guint depth)
{
  gsize key_length = key->len;
  guint index = 0;

  for (LsWireField field; ls_wire_next (&annotation, &field) && has_room (packet, depth);
       g_string_truncate (key, key_length))
    if (field.number == ANNOTATION_ENTRY)
      add_annotation (packet, name_entry (key, get_name (packet, field.bytes)), field.bytes,
                      depth + 1);
    else if (field.number == ANNOTATION_ITEM)
      add_annotation (packet, name_item (key, index++), field.bytes, depth + 1);
    else if (field.number == ANNOTATION_NESTED)
      add_nested (packet, key, field.bytes, depth + 1);
    else
      add_scalar (packet, key->str, &field);
}

static void
add_location (const LsPerfettoPacket *packet, LsReader location)
{
  guint64 line = ls_wire_find (location, LOCATION_LINE).value;

  ls_perfetto_add_text (packet, "source.function",
                        ls_wire_find (location, LOCATION_FUNCTION).bytes);
  ls_perfetto_add_text (packet, "source.file", ls_wire_find (location, LOCATION_FILE).bytes);
  if (line != 0)
    ls_arguments_add_integer (packet->arguments, "source.line", (gint64) line);
}

void
ls_perfetto_add_annotations (const LsPerfettoPacket *packet, const LsWireMessage *event)
{
  LsReader log = ls_wire_get_bytes (event, EVENT_LOG);
  guint64 location = ls_wire_get (event, EVENT_LOCATION_ID);

  if (ls_wire_has (event, EVENT_ANNOTATION))
    {
      GString *key = packet->key;

      for (LsReader rest = ls_wire_get_stretch (event, EVENT_ANNOTATION), annotation;
           ls_wire_next_bytes (&rest, EVENT_ANNOTATION, &annotation);)
        add_annotation (packet,
                        name_entry (g_string_truncate (key, 0), get_name (packet, annotation)),
                        annotation, 0);
    }
  if (ls_wire_has (event, EVENT_TASK))
    location = ls_wire_find (ls_wire_get_bytes (event, EVENT_TASK), TASK_LOCATION_ID).value;
  if (ls_wire_has (event, EVENT_LOG))
    {
      location = ls_wire_find (log, LOG_LOCATION_ID).value;
      ls_perfetto_add_text (packet, "message",
                            ls_perfetto_sequence_get_text (packet->sequence, LS_INTERNED_LOG_BODY,
                                                           ls_wire_find (log, LOG_BODY_ID).value));
    }
  if (location != 0)
    add_location (packet, ls_perfetto_sequence_get_message (packet->sequence,
                                                            LS_INTERNED_SOURCE_LOCATION, location));
  else if (ls_wire_has (event, EVENT_LOCATION))
    add_location (packet, ls_wire_get_bytes (event, EVENT_LOCATION));
}

static double
get_number (LsReader annotation)
{
  for (LsWireField field; ls_wire_next (&annotation, &field);)
    if (field.number == ANNOTATION_BOOL || field.number == ANNOTATION_UINT)
      return (double) field.value;
    else if (field.number == ANNOTATION_INT || field.number == ANNOTATION_DOUBLE)
      return field.number == ANNOTATION_INT ? (double) (gint64) field.value
                                            : ls_double_of_bits (field.value);
  return NAN;
}

void
ls_perfetto_add_annotated_values (const LsPerfettoPacket *packet, const LsWireMessage *event,
                                  const LsGroup *group, const char *name, const LsOccurrence *point)
{
  for (LsReader rest = event->all, annotation;
       ls_wire_next_bytes (&rest, EVENT_ANNOTATION, &annotation);)
    {
      g_autofree char *series = ls_wire_dup_text (get_name (packet, annotation));
      g_autofree char *title =
          g_strjoin (" ", name, g_str_equal (series, "value") ? NULL : series, NULL);

      ls_builder_add_value (
          packet->builder,
          ls_processes_get_named (packet->processes, group, LS_LANE_COUNTER, title), point,
          get_number (annotation));
    }
}
