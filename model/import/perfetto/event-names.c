#include "model/import/perfetto/event-names.h"

#define MAX_CATEGORY_BYTES 1024
#define NO_SINGLE_ID G_MAXUINT64

enum
{
  EVENT_CATEGORY_IDS = 3,
  EVENT_CATEGORY = 22,
  EVENT_NAME = 23
};

const char *
ls_perfetto_get_event_name (const LsPerfettoPacket *packet, const LsWireMessage *event,
                            guint64 name_id)
{
  if (name_id != 0)
    return (const char *) ls_perfetto_sequence_get_text (packet->sequence, LS_INTERNED_EVENT_NAME,
                                                         name_id)
        .at;
  return ls_wire_append_text (g_string_truncate (packet->name, 0),
                              ls_wire_get_bytes (event, EVENT_NAME));
}

static void
append_category (GString *out, LsReader text)
{
  if (out->len > 0)
    g_string_append_c (out, ',');
  ls_wire_append_text (out, text);
}

const char *
ls_perfetto_get_event_category (const LsPerfettoPacket *packet, const LsWireMessage *event)
{
  LsWireNumbers ids = ls_wire_get_numbers (event, EVENT_CATEGORY_IDS, LS_WIRE_VARINT);
  LsReader rest = ls_wire_get_stretch (event, EVENT_CATEGORY);
  GString *out = g_string_truncate (packet->category, 0);

  while (out->len < MAX_CATEGORY_BYTES && ls_wire_numbers_next (&ids))
    append_category (
        out, ls_perfetto_sequence_get_text (packet->sequence, LS_INTERNED_CATEGORY, ids.value));
  for (LsReader text; ls_wire_next_bytes (&rest, EVENT_CATEGORY, &text);)
    append_category (out, text);
  return out->str;
}

/* Nearly every event has one interned category, or else none, which gives 0. */
static guint64
get_category_id (const LsWireMessage *event)
{
  LsWireNumbers ids = ls_wire_get_numbers (event, EVENT_CATEGORY_IDS, LS_WIRE_VARINT);
  guint64 id;

  if (ls_wire_has (event, EVENT_CATEGORY))
    return NO_SINGLE_ID;
  if (!ls_wire_numbers_next (&ids))
    return 0;
  id = ids.value;
  return id == 0 || ls_wire_numbers_next (&ids) ? NO_SINGLE_ID : id;
}

guint32
ls_perfetto_get_event_label (const LsPerfettoPacket *packet, const LsWireMessage *event,
                             guint64 name_id)
{
  guint64 category_id = get_category_id (event);
  guint32 label = ls_perfetto_sequence_find_label (packet->sequence, name_id, category_id);

  if (label != 0)
    return label;
  label =
      ls_builder_intern_label (packet->builder, ls_perfetto_get_event_name (packet, event, name_id),
                               ls_perfetto_get_event_category (packet, event), LS_LABEL_SLICE);
  ls_perfetto_sequence_keep_label (packet->sequence, name_id, category_id, label);
  return label;
}
