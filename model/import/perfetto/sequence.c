#include "model/import/perfetto/sequence.h"

#include <string.h>

enum
{
  INTERNED_ID = 1,
  INTERNED_TEXT = 2
};
enum
{
  DEFAULTS_EVENT = 11,
  DEFAULTS_SAMPLE = 12,
  DEFAULTS_CLOCK = 58
};
enum
{
  EVENT_DEFAULTS_TRACK = 11
};

LsPerfettoSequence *
ls_perfetto_sequence_get (GHashTable *sequences, guint64 machine, guint64 id)
{
  LsPerfettoSequence *self = ls_id_table_ensure (sequences, machine, id, sizeof *self);

  if (self->interned == NULL)
    self->interned = ls_id_table_new (g_free);
  return self;
}

void
ls_perfetto_sequence_free (gpointer sequence)
{
  LsPerfettoSequence *self = sequence;

  ls_perfetto_sequence_clear (self);
  g_hash_table_unref (self->interned);
  g_free (self);
}

void
ls_perfetto_sequence_clear (LsPerfettoSequence *self)
{
  g_hash_table_remove_all (self->interned);
  ls_perfetto_sequence_set_defaults (self, ls_wire_nothing ());
  self->is_valid = TRUE;
}

static void
keep (GBytes **copy, LsReader bytes)
{
  g_clear_pointer (copy, g_bytes_unref);
  if (ls_wire_size (bytes) > 0)
    *copy = g_bytes_new (bytes.at, ls_wire_size (bytes));
}

void
ls_perfetto_sequence_set_defaults (LsPerfettoSequence *self, LsReader defaults)
{
  LsReader of_events = ls_wire_find (defaults, DEFAULTS_EVENT).bytes;

  self->default_clock = (guint32) ls_wire_find (defaults, DEFAULTS_CLOCK).value;
  self->default_track = ls_wire_find (of_events, EVENT_DEFAULTS_TRACK).value;
  keep (&self->event_defaults, of_events);
  keep (&self->sample_defaults, ls_wire_find (defaults, DEFAULTS_SAMPLE).bytes);
}

LsReader
ls_perfetto_read_defaults (GBytes *defaults)
{
  return defaults ? ls_reader_over (g_bytes_get_data (defaults, NULL), g_bytes_get_size (defaults))
                  : ls_wire_nothing ();
}

void
ls_perfetto_sequence_intern (LsPerfettoSequence *self, LsReader interned_data)
{
  for (LsWireField field; ls_wire_next (&interned_data, &field);)
    {
      gsize size = ls_wire_size (field.bytes);
      LsInterned *entry = g_malloc (sizeof *entry + size);

      entry->key = (LsIdKey){ field.number, ls_wire_find (field.bytes, INTERNED_ID).value };
      entry->memo = 0;
      entry->message = ls_reader_over (memcpy (entry->bytes, field.bytes.at, size), size);
      g_hash_table_add (self->interned, entry);
    }
}

LsInterned *
ls_perfetto_sequence_find (const LsPerfettoSequence *self, LsInternedKind kind, guint64 id)
{
  return ls_id_table_find (self->interned, kind, id);
}

LsReader
ls_perfetto_sequence_get_message (const LsPerfettoSequence *self, LsInternedKind kind, guint64 id)
{
  const LsInterned *entry = ls_perfetto_sequence_find (self, kind, id);

  return entry ? entry->message : ls_wire_nothing ();
}

LsReader
ls_perfetto_sequence_get_text (const LsPerfettoSequence *self, LsInternedKind kind, guint64 id)
{
  return ls_wire_find (ls_perfetto_sequence_get_message (self, kind, id), INTERNED_TEXT).bytes;
}
