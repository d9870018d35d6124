#include "app/record/past.h"

#include "model/builder/builder.h"

/* Only a program that starts processes for days gets here; their code then has no names. */
#define MAX_DESCRIPTION_BYTES ((gsize) 128 << 20)

struct _LsPast
{
  GByteArray *descriptions;
  GHashTable *states; /* LsEntry by tid */
  GHashTable *waits;
  GHashTable *experiments; /* by pid */
};

LsPast *
ls_past_new (void)
{
  LsPast self = { g_byte_array_new (), g_hash_table_new_full (NULL, NULL, NULL, g_free),
                  g_hash_table_new_full (NULL, NULL, NULL, g_free),
                  g_hash_table_new_full (NULL, NULL, NULL, g_free) };

  return g_memdup2 (&self, sizeof self);
}

void
ls_past_free (LsPast *self)
{
  g_byte_array_unref (self->descriptions);
  g_hash_table_unref (self->states);
  g_hash_table_unref (self->waits);
  g_hash_table_unref (self->experiments);
  g_free (self);
}

static void
append (GByteArray *out, const LsEntry *entry)
{
  g_byte_array_append (out, (const guint8 *) entry, (guint) ls_entry_measure (entry));
}

void
ls_past_add (LsPast *self, const LsEntry *entry)
{
  gpointer tid = GINT_TO_POINTER (entry->tid);

  if (entry->kind < LS_ENTRY_STATE && self->descriptions->len < MAX_DESCRIPTION_BYTES)
    append (self->descriptions, entry);
  else if (entry->kind == LS_ENTRY_WAIT)
    g_hash_table_insert (self->waits, tid, g_memdup2 (entry, ls_entry_measure (entry)));
  else if (entry->kind == LS_ENTRY_EXPERIMENT)
    g_hash_table_insert (self->experiments, GINT_TO_POINTER (entry->pid),
                         g_memdup2 (entry, ls_entry_measure (entry)));
  else if (entry->kind == LS_ENTRY_STATE)
    {
      g_hash_table_remove (self->waits, tid);
      if (ls_entry_get_number (entry, 0) == LS_THREAD_GONE)
        g_hash_table_remove (self->states, tid);
      else
        g_hash_table_insert (self->states, tid, g_memdup2 (entry, ls_entry_measure (entry)));
    }
}

static void
append_all_at (GByteArray *out, GHashTable *entries, gint64 time_ns)
{
  GHashTableIter iter;
  gpointer entry;

  for (g_hash_table_iter_init (&iter, entries); g_hash_table_iter_next (&iter, NULL, &entry);)
    {
      guint place = out->len;

      append (out, entry);
      ((LsEntry *) (out->data + place))->time_ns = time_ns;
    }
}

GByteArray *
ls_past_make_prologue (const LsPast *self, gint64 start_ns)
{
  GByteArray *out = g_byte_array_new ();

  g_byte_array_append (out, (const guint8 *) LS_JOURNAL_MAGIC, LS_JOURNAL_MAGIC_BYTES);
  g_byte_array_append (out, self->descriptions->data, self->descriptions->len);
  append (out, &(LsEntry){ .kind = LS_ENTRY_START, .time_ns = start_ns });
  append_all_at (out, self->states, start_ns);
  append_all_at (out, self->waits, start_ns);
  append_all_at (out, self->experiments, start_ns);
  return out;
}
