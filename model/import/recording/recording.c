/* Imports the journal that "lanescope-cli record" writes while it runs. It becomes a .lanes file
 * afterwards, but opens as it is when the recorder was killed or the disk filled. */
#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/import/recording/replay.h"

#define BUFFER_BYTES ((gsize) 2 * LS_ENTRY_MAX_BYTES)

static const LsReplayPart *const parts[] = {
  &ls_replay_system, &ls_replay_threads,   &ls_replay_calls,       &ls_replay_gpus,
  &ls_replay_memory, &ls_replay_renderdoc, &ls_replay_experiments,
};

typedef struct
{
  LsReplay replay;
  gpointer states[G_N_ELEMENTS (parts)];
  gboolean is_damaged;
} Reading;

char *
ls_entry_dup_text (const LsEntry *entry, guint index)
{
  const char *text = ls_entry_get_bytes (entry);
  const char *end = text + entry->n_bytes;

  for (; index > 0 && text < end; index--)
    text += MIN (strnlen (text, (gsize) (end - text)) + 1, (gsize) (end - text));
  return g_utf8_make_valid (text, (gssize) strnlen (text, (gsize) (end - text)));
}

static void
complain (Reading *self, LsProblemKind kind)
{
  ls_builder_add_problem (self->replay.builder, &(LsProblem){ kind, 1, self->replay.offset });
}

static void
add_entry (Reading *self, const LsEntry *entry)
{
  gboolean is_valid =
      entry->time_ns >= 0 && entry->time_ns <= LS_TIME_MAX && entry->pid >= 0 && entry->tid >= 0;

  for (gsize i = 0; i < G_N_ELEMENTS (parts) && is_valid; i++)
    is_valid = parts[i]->add (self->states[i], entry);
  if (!is_valid)
    complain (self, LS_PROBLEM_INVALID_EVENT);
}

/* Returns how many bytes were whole records. */
static gsize
add_entries (Reading *self, const guint8 *bytes, gsize size)
{
  gsize used = 0;

  while (size - used >= sizeof (LsEntry))
    {
      const LsEntry *entry = (const LsEntry *) (bytes + used);
      gsize entry_size = ls_entry_measure (entry);

      self->is_damaged = entry_size == 0;
      if (self->is_damaged || entry_size > size - used)
        break;
      add_entry (self, entry);
      used += entry_size;
      self->replay.offset += entry_size;
    }
  return used;
}

static gboolean
read_entries (Reading *self, LsImport *import, GError **error)
{
  g_autofree guint8 *buffer = g_malloc (BUFFER_BYTES);
  gsize size = 0;
  gsize count;

  self->replay.offset = ls_source_read (import->source, buffer, LS_JOURNAL_MAGIC_BYTES);
  while (!self->is_damaged
         && (count = ls_source_read (import->source, buffer + size, BUFFER_BYTES - size)) > 0)
    {
      gsize used = add_entries (self, buffer, size + count);

      size += count - used;
      memmove (buffer, buffer + used, size);
      if (!ls_import_go_on (import, error))
        return FALSE;
    }
  if (self->is_damaged)
    complain (self, LS_PROBLEM_CUT_SHORT);
  else
    ls_import_note_end (import, size == 0, 0);
  return TRUE;
}

static gboolean
recording_read (LsImport *import, GError **error)
{
  g_autoptr (LsProcesses) processes = ls_processes_new (import->builder);
  g_autoptr (LsSymbols) symbols =
      ls_symbols_new (import->builder, import->symbol_path, import->uses_debuginfod);
  g_autoptr (LsArguments) arguments = ls_arguments_new ();
  Reading self = { { import->builder, processes, symbols, arguments } };
  gboolean is_read;

  ls_symbols_expect_nameless_code (symbols);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    self.states[i] = parts[i]->new (&self.replay);
  is_read = read_entries (&self, import, error);
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    parts[i]->finish (self.states[i]);

  if (is_read && !ls_builder_has_events (import->builder))
    {
      g_set_error_literal (
          error, LS_ERROR, LS_ERROR_EMPTY,
          _ ("Nothing happened of what was to be collected. Collect more, or record for longer."));
      return FALSE;
    }
  return is_read;
}

static LsProbe
recording_probe (const char *head, gsize size)
{
  return g_str_has_prefix (head, LS_JOURNAL_MAGIC) ? LS_PROBE_YES : LS_PROBE_NO;
}

const LsImporter ls_importer_recording = {
  .id = "recording",
  .title = N_ ("Lanescope recording"),
  .probe = recording_probe,
  .read = recording_read,
};
