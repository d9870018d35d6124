#include "model/import/perfetto/sequence.h"

#include <string.h>

/* Labels are kept for ids up to this many times the number of interned entries. */
#define MAX_ID_SPREAD 4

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
ls_perfetto_sequence_get (LsIdIndex *sequences, guint64 machine, guint64 id)
{
  LsPerfettoSequence *self = ls_id_index_ensure (sequences, machine, id, sizeof *self);

  if (self->interned.table == NULL)
    self->interned = ls_id_index_make (g_free);
  return self;
}

void
ls_perfetto_sequence_free (gpointer sequence)
{
  LsPerfettoSequence *self = sequence;

  ls_perfetto_sequence_clear (self);
  ls_id_index_clear (&self->interned);
  g_free (self);
}

void
ls_perfetto_sequence_clear (LsPerfettoSequence *self)
{
  ls_id_index_remove_all (&self->interned);
  ls_perfetto_sequence_set_defaults (self, ls_wire_nothing ());
  g_clear_pointer (&self->labels, g_array_unref);
  self->has_redefined = FALSE;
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
      LsReader text = ls_wire_find (field.bytes, INTERNED_TEXT).bytes;
      gsize length = ls_wire_size (text);
      /* Most texts end their message, and need no copy of their own. */
      gsize text_at = text.end == field.bytes.end ? size - length : size;
      LsInterned *entry = g_malloc (sizeof *entry + text_at + length + 1);

      entry->key = (LsIdKey){ field.number, ls_wire_find (field.bytes, INTERNED_ID).value };
      entry->memo = 0;

      entry->text = ls_reader_over (memcpy (entry->bytes + text_at, text.at, length), length);
      entry->bytes[text_at + length] = 0;
      entry->message = ls_reader_over (memcpy (entry->bytes, field.bytes.at, size), size);
      if (!ls_id_index_add (&self->interned, entry) && field.number <= LS_INTERNED_EVENT_NAME)
        {
          g_clear_pointer (&self->labels, g_array_unref);
          self->has_redefined = TRUE;
        }
    }
}

LsInterned *
ls_perfetto_sequence_find (const LsPerfettoSequence *self, LsInternedKind kind, guint64 id)
{
  return ls_id_index_find (&self->interned, kind, id);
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
  const LsInterned *entry = ls_perfetto_sequence_find (self, kind, id);

  return entry ? entry->text : ls_wire_nothing ();
}

void
ls_perfetto_sequence_keep_label (LsPerfettoSequence *self, guint64 name_id, guint64 category_id,
                                 guint32 label)
{
  if (self->has_redefined || name_id == 0
      || name_id / MAX_ID_SPREAD > g_hash_table_size (self->interned.table)
      || category_id > G_MAXUINT32
      || ls_perfetto_sequence_find (self, LS_INTERNED_EVENT_NAME, name_id) == NULL
      || (category_id != 0
          && ls_perfetto_sequence_find (self, LS_INTERNED_CATEGORY, category_id) == NULL))
    return;
  if (self->labels == NULL)
    self->labels = g_array_new (FALSE, TRUE, sizeof (LsKnownLabel));
  if (name_id >= self->labels->len)
    g_array_set_size (self->labels, (guint) name_id + 1);
  g_array_index (self->labels, LsKnownLabel, name_id) =
      (LsKnownLabel){ label, (guint32) category_id };
}
