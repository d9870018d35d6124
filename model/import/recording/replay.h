/* What the parts of the journal's importer share. A journal may come from anywhere, so no part
 * trusts a record's numbers. */
#pragma once

#include "model/import/arguments.h"
#include "model/import/importer.h"
#include "model/import/processes.h"
#include "model/import/recording/records.h"
#include "model/import/symbols/symbols.h"

typedef struct
{
  LsBuilder *builder;
  LsProcesses *processes;
  LsSymbols *symbols;
  LsArguments *arguments;
  gint64 start_ns;          /* no event may lie before it */
  guint64 offset;           /* of the record at hand */
  GHashTable *object_names; /* kept by the part for calls */
} LsReplay;

/* Each part sees every record, in the journal's order. That is the order of time among the records
 * of the kernel, and the order of writing among those of one thread. */
typedef struct
{
  gpointer (*new) (LsReplay *replay);
  /* The time of @entry is from 0 to LS_TIME_MAX. FALSE if it makes no sense. */
  gboolean (*add) (gpointer self, const LsEntry *entry);
  /* Adds what it held back, and frees itself. */
  void (*finish) (gpointer self);
} LsReplayPart;

extern const LsReplayPart ls_replay_system;
extern const LsReplayPart ls_replay_experiments;
extern const LsReplayPart ls_replay_memory;
extern const LsReplayPart ls_replay_renderdoc;
extern const LsReplayPart ls_replay_threads;
extern const LsReplayPart ls_replay_calls;
extern const LsReplayPart ls_replay_gpus;

/* The text at @index among those in the record's bytes, as valid UTF-8; empty if there is none. */
char *ls_entry_dup_text (const LsEntry *entry, guint index);

/* The debug name that an object of @entry's process has by now, or NULL. */
const char *ls_replay_get_object_name (const LsReplay *self, const LsEntry *entry, guint64 space,
                                       guint64 value);

static inline LsTrack *
ls_replay_get_thread (LsReplay *self, const LsEntry *entry)
{
  return ls_processes_get_thread (self->processes, entry->pid, entry->tid);
}
