#include "model/import/perfetto/ftrace.h"

#include "model/import/perfetto/ftrace-names.h"
#include "model/import/perfetto/ftrace-private.h"

#define MAX_FIELDS 64
#define MAX_CPUS 65536
#define MARKER_SUFFIX "tracing_mark_write"

enum
{
  BUNDLE_CPU = 1,
  BUNDLE_EVENT = 2,
  BUNDLE_HAS_LOST = 3,
  BUNDLE_COMPACT = 4,
  BUNDLE_CLOCK = 5,
  BUNDLE_OWN_TIME = 6,
  BUNDLE_BOOT_TIME = 7,
  BUNDLE_DESCRIPTOR = 11
};
enum
{
  FTRACE_CLOCK_MONOTONIC_RAW = 4
};
enum
{
  EVENT_TIME = 1,
  EVENT_TID = 2,
  EVENT_FLAGS = 5,
  EVENT_GENERIC = 327
};
enum
{
  GENERIC_NAME = 1,
  GENERIC_FIELD = 2
};
enum
{
  FIELD_NAME = 1,
  FIELD_TEXT = 3,
  FIELD_INT = 4,
  FIELD_UINT = 5
};
enum
{
  DESCRIPTOR_NUMBER = 1,
  DESCRIPTOR_MESSAGE = 2
};
/* Of protobuf's own DescriptorProto and FieldDescriptorProto. */
enum
{
  PROTO_NAME = 1,
  PROTO_FIELD = 2,
  PROTO_FIELD_NUMBER = 3
};

typedef struct
{
  LsIdKey key;
  GStrv names; /* the event's, then its fields' by number */
  guint n_names;
  LsFieldCode *codes; /* of the names */
  gboolean may_have_symbols;
  gboolean is_marker;
  LsKernelMemo memo;
} Schema;

struct _LsPerfettoFtrace
{
  LsKernel *kernel;
  LsIdIndex schemas;
  LsIdIndex cores;

  /* The event being read. */
  LsKernelField fields[MAX_FIELDS];
  guint n_fields;
  GPtrArray *texts;
  GByteArray *values; /* large enough for all of its texts */
  gsize values_size;

  char *numbered_names[MAX_FIELDS];
  LsKernelMemo switch_memo; /* of compact events */
  LsKernelMemo waking_memo;
};

static const char *const symbol_fields[] = { "caller", "func", "function", NULL };

static void
free_schema (gpointer data)
{
  Schema *schema = data;

  g_strfreev (schema->names);
  g_free (schema->codes);
  g_free (schema);
}

LsPerfettoFtrace *
ls_perfetto_ftrace_new (LsBuilder *builder, LsProcesses *processes)
{
  LsPerfettoFtrace *self = g_new0 (LsPerfettoFtrace, 1);

  self->kernel = ls_kernel_new (builder, processes);
  self->schemas = ls_id_index_make (free_schema);
  self->cores = ls_id_index_make (g_free);
  self->texts = g_ptr_array_new_with_free_func (g_free);
  self->values = g_byte_array_new ();
  for (guint i = 0; i < MAX_FIELDS; i++)
    self->numbered_names[i] = g_strdup_printf ("field %u", i);
  return self;
}

void
ls_perfetto_ftrace_finish (LsPerfettoFtrace *self)
{
  ls_kernel_finish (self->kernel);
}

void
ls_perfetto_ftrace_free (LsPerfettoFtrace *self)
{
  ls_kernel_free (self->kernel);
  ls_id_index_clear (&self->schemas);
  ls_id_index_clear (&self->cores);
  g_ptr_array_unref (self->texts);
  g_byte_array_unref (self->values);
  for (guint i = 0; i < MAX_FIELDS; i++)
    g_free (self->numbered_names[i]);
  g_free (self);
}

void
ls_perfetto_bundle_add_event (const LsPerfettoBundle *self, guint64 timestamp, LsKernelEvent *event)
{
  event->time_ns = ls_perfetto_convert_time (self->packet, self->clock, timestamp + self->shift_ns);
  event->cpu = self->cpu;
  event->pid = LS_UNKNOWN_ID;
  event->offset = self->packet->offset;
  if (event->time_ns != LS_NO_TIME)
    ls_kernel_add_event (self->kernel, event);
}

/* Takes @text, which lasts until the event has been added. */
static const char *
hold (LsPerfettoFtrace *self, char *text)
{
  g_ptr_array_add (self->texts, text);
  return text;
}

/* Takes @names, of which there is at least one. */
static Schema *
set_schema (LsPerfettoFtrace *self, guint64 number, GStrv names)
{
  Schema *schema = ls_id_index_ensure (&self->schemas, 0, number, sizeof *schema);

  g_strfreev (schema->names);
  g_free (schema->codes);
  *schema = (Schema){ schema->key, names, g_strv_length (names),
                      .is_marker = g_str_has_suffix (names[0], MARKER_SUFFIX) };
  schema->codes = g_new (LsFieldCode, schema->n_names);
  for (guint i = 0; i < schema->n_names; i++)
    {
      schema->codes[i] = ls_field_code_of (names[i]);
      schema->may_have_symbols |= g_strv_contains (symbol_fields, names[i]);
    }
  return schema;
}

/* Newer recorders describe the events that have no fixed number. */
static void
add_descriptor (LsPerfettoFtrace *self, LsReader descriptor)
{
  LsReader message = ls_wire_find (descriptor, DESCRIPTOR_MESSAGE).bytes;
  GStrv names = g_new0 (char *, MAX_FIELDS + 1);

  names[0] = ls_wire_dup_text (ls_wire_find (message, PROTO_NAME).bytes);
  for (LsReader field; ls_wire_next_bytes (&message, PROTO_FIELD, &field);)
    {
      guint64 number = ls_wire_find (field, PROTO_FIELD_NUMBER).value;

      if (number < MAX_FIELDS && names[number] == NULL)
        names[number] = ls_wire_dup_text (ls_wire_find (field, PROTO_NAME).bytes);
    }
  for (guint i = 1; i < MAX_FIELDS; i++)
    if (names[i] == NULL)
      names[i] = g_strdup_printf ("field %u", i);
  set_schema (self, ls_wire_find (descriptor, DESCRIPTOR_NUMBER).value, names);
}

static const char *
copy_value (LsPerfettoFtrace *self, LsReader text)
{
  char *copy = memcpy (self->values->data + self->values_size, text.at, ls_wire_size (text));

  copy[ls_wire_size (text)] = '\0';
  self->values_size += ls_wire_size (text) + 1;
  return copy;
}

static inline void
add_field (LsPerfettoFtrace *self, const LsPerfettoPacket *packet, const char *name,
           LsFieldCode code, const LsWireField *value)
{
  if (self->n_fields == MAX_FIELDS)
    ls_perfetto_complain (packet, LS_PROBLEM_UNREAD_PART, "fields of kernel events");
  else
    self->fields[self->n_fields++] =
        (LsKernelField){ name,
                         value->type == LS_WIRE_BYTES ? copy_value (self, value->bytes) : NULL,
                         (gint64) value->value, code };
}

/* Reads an event's fields and returns its name. */
static const char *
read_generic (LsPerfettoFtrace *self, const LsPerfettoPacket *packet, LsReader *content)
{
  const char *name = hold (self, ls_wire_dup_text (ls_wire_find (*content, GENERIC_NAME).bytes));

  for (LsReader field; ls_wire_next_bytes (content, GENERIC_FIELD, &field);)
    for (guint32 number = FIELD_TEXT; number <= FIELD_UINT; number++)
      {
        LsWireField value = ls_wire_find (field, number);

        if (value.number != 0)
          add_field (self, packet,
                     hold (self, ls_wire_dup_text (ls_wire_find (field, FIELD_NAME).bytes)), 0,
                     &value);
      }
  return name;
}

static Schema *
get_schema (LsPerfettoFtrace *self, guint32 number)
{
  Schema *schema = ls_id_index_find (&self->schemas, 0, number);
  GStrv names = schema ? NULL : ls_perfetto_dup_ftrace_names (number);

  if (schema != NULL)
    return schema;
  if (names == NULL)
    {
      names = g_new0 (char *, 2);
      names[0] = g_strdup_printf ("ftrace event %u", number);
    }
  return set_schema (self, number, names);
}

static const char *
read_numbered (LsPerfettoFtrace *self, const LsPerfettoPacket *packet, const Schema *schema,
               LsReader *content)
{
  LsReader rest = *content;

  for (LsWireField field; ls_wire_next (&rest, &field);)
    if (field.number < schema->n_names)
      add_field (self, packet, schema->names[field.number], schema->codes[field.number], &field);
    else
      add_field (self, packet,
                 field.number < MAX_FIELDS
                     ? self->numbered_names[field.number]
                     : hold (self, g_strdup_printf ("field %u", field.number)),
                 0, &field);
  content->failed = rest.failed;
  return schema->names[0];
}

/* The recorder hides kernel addresses, and gives the ids of interned symbols in their place. */
static void
name_symbols (LsPerfettoFtrace *self, const LsPerfettoSequence *sequence)
{
  for (LsKernelField *field = self->fields; field < self->fields + self->n_fields; field++)
    if (field->text == NULL && g_strv_contains (symbol_fields, field->name))
      {
        LsReader symbol = ls_perfetto_sequence_get_text (sequence, LS_INTERNED_KERNEL_SYMBOL,
                                                         (guint64) field->number);

        if (ls_wire_size (symbol) > 0)
          field->text = (const char *) symbol.at;
      }
}

static LsKernelField
find_field (const LsPerfettoFtrace *self, const char *name, const char *other_name)
{
  for (guint i = 0; i < self->n_fields; i++)
    if (g_str_equal (self->fields[i].name, name)
        || g_strcmp0 (self->fields[i].name, other_name) == 0)
      return self->fields[i];
  return (LsKernelField){ 0 };
}

/* Display and GPU drivers have events that hold a marker in parts. Returns FALSE for other events.
 */
static gboolean
join_marker (LsPerfettoFtrace *self)
{
  LsKernelField name = find_field (self, "name", "trace_name");
  gint64 type = find_field (self, "type", "trace_type").number;
  gint64 pid = find_field (self, "pid", NULL).number;
  char *text;

  if (type == 0 && find_field (self, "trace_begin", NULL).name != NULL)
    type = find_field (self, "trace_begin", NULL).number != 0 ? 'B' : 'E';
  if (type == 'E')
    text = g_strdup_printf ("E|%" G_GINT64_FORMAT, pid);
  else if (type == 'B' && name.text != NULL)
    text = g_strdup_printf ("B|%" G_GINT64_FORMAT "|%s", pid, name.text);
  else if (type == 'C' && name.text != NULL)
    text = g_strdup_printf ("C|%" G_GINT64_FORMAT "|%s|%" G_GINT64_FORMAT, pid, name.text,
                            find_field (self, "value", NULL).number);
  else
    return FALSE;
  self->fields[0] = (LsKernelField){ "buf", hold (self, text) };
  self->n_fields = 1;
  return TRUE;
}

/* Gives @event its name and fields. */
static void
read_content (LsPerfettoFtrace *self, const LsPerfettoPacket *packet, guint32 number,
              LsReader *content, LsKernelEvent *event)
{
  Schema *schema = number == EVENT_GENERIC ? NULL : get_schema (self, number);

  event->name =
      schema ? read_numbered (self, packet, schema, content) : read_generic (self, packet, content);
  if (schema == NULL || schema->may_have_symbols)
    name_symbols (self, packet->sequence);
  if ((schema ? schema->is_marker : g_str_has_suffix (event->name, MARKER_SUFFIX))
      && join_marker (self))
    event->name = "print";
  else if (schema != NULL)
    event->memo = &schema->memo;
}

static void
add_event (LsPerfettoFtrace *self, const LsPerfettoBundle *bundle, LsReader bytes)
{
  LsKernelEvent event = { .tid = LS_UNKNOWN_ID, .fields = self->fields };
  LsWireField content = { 0 };
  LsWireField time = { 0 };
  LsWireField flags = { 0 };

  /* A text's tag and length take more room than its zero byte. */
  if (self->values->len < ls_wire_size (bytes))
    g_byte_array_set_size (self->values, (guint) ls_wire_size (bytes));
  self->values_size = 0;

  for (LsWireField field; ls_wire_next (&bytes, &field);)
    if (field.number == EVENT_TIME)
      time = field;
    else if (field.number == EVENT_TID)
      event.tid = (gint32) field.value;
    else if (field.number == EVENT_FLAGS)
      flags = field;
    else if (field.type == LS_WIRE_BYTES)
      content = field;
  if (bytes.failed || time.number == 0 || content.number == 0)
    {
      ls_perfetto_complain (bundle->packet, LS_PROBLEM_INVALID_EVENT, NULL);
      return;
    }
  read_content (self, bundle->packet, content.number, &content.bytes, &event);
  if (flags.number != 0)
    add_field (self, bundle->packet, "common_flags", ls_field_code_of ("common_flags"), &flags);
  event.n_fields = self->n_fields;
  if (content.bytes.failed)
    ls_perfetto_complain (bundle->packet, LS_PROBLEM_DAMAGED_TEXT, NULL);
  else
    ls_perfetto_bundle_add_event (bundle, time.value, &event);
  self->n_fields = 0;
  if (self->texts->len > 0)
    g_ptr_array_set_size (self->texts, 0);
}

void
ls_perfetto_ftrace_add_bundle (LsPerfettoFtrace *self, const LsPerfettoPacket *packet,
                               const LsWireMessage *message)
{
  LsPerfettoBundle bundle = { packet,
                              self->kernel,
                              (guint) ls_wire_get (message, BUNDLE_CPU),
                              LS_PERFETTO_CLOCK_BOOTTIME,
                              .switch_memo = &self->switch_memo,
                              .waking_memo = &self->waking_memo };
  LsPerfettoCore *core;

  if (bundle.cpu >= MAX_CPUS)
    {
      ls_perfetto_complain (packet, LS_PROBLEM_DAMAGED_TEXT, NULL);
      return;
    }
  if (ls_wire_get (message, BUNDLE_CLOCK) == FTRACE_CLOCK_MONOTONIC_RAW)
    bundle.clock = LS_PERFETTO_CLOCK_MONOTONIC_RAW;
  else if (ls_wire_get (message, BUNDLE_CLOCK) != 0)
    bundle.shift_ns =
        ls_wire_get (message, BUNDLE_BOOT_TIME) - ls_wire_get (message, BUNDLE_OWN_TIME);
  core = ls_id_index_ensure (&self->cores, 0, bundle.cpu, sizeof *core);
  if (ls_wire_get (message, BUNDLE_HAS_LOST) != 0)
    {
      ls_perfetto_complain (packet, LS_PROBLEM_LOST_EVENTS, "the kernel's buffer was full");
      core->is_known = FALSE;
    }
  for (LsReader rest = ls_wire_get_stretch (message, BUNDLE_DESCRIPTOR), bytes;
       ls_wire_next_bytes (&rest, BUNDLE_DESCRIPTOR, &bytes);)
    add_descriptor (self, bytes);
  ls_perfetto_bundle_add_compact (&bundle, core, ls_wire_get_bytes (message, BUNDLE_COMPACT));
  for (LsReader rest = message->all, bytes; ls_wire_next_bytes (&rest, BUNDLE_EVENT, &bytes);)
    add_event (self, &bundle, bytes);
}
