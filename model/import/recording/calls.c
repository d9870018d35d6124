/* The records of API calls, with their arguments and callers, debug labels and presents. */
#include "model/base/id-table.h"
#include "model/base/varint.h"
#include "model/import/recording/replay.h"
#include "model/store/recorded.h"

#define MAX_CALLERS 24

typedef struct
{
  LsIdKey key;
  guint32 label;
  char **words; /* the name, then "KEY:TYPE" for each argument */
} CallType;

typedef struct
{
  LsIdKey key;
  char *text;
} Name;

typedef struct
{
  LsIdKey key;
  char *callers;  /* of its next call */
  guint n_labels; /* that are open */
} Thread;

typedef struct
{
  LsIdKey key;
  LsTrack *track;
  gint64 present_ns;
} SwapChain;

typedef struct
{
  LsReplay *replay;
  GHashTable *types;
  GHashTable *threads;
  GHashTable *swap_chains;
  GArray *frames; /* LsCodeAddress; scratch space */
} Calls;

static void
free_type (gpointer type)
{
  g_strfreev (((CallType *) type)->words);
  g_free (type);
}

static void
free_name (gpointer name)
{
  g_free (((Name *) name)->text);
  g_free (name);
}

static void
free_thread (gpointer thread)
{
  g_free (((Thread *) thread)->callers);
  g_free (thread);
}

static gpointer
calls_new (LsReplay *replay)
{
  Calls self = { replay, ls_id_table_new (free_type), ls_id_table_new (free_thread),
                 ls_id_table_new (g_free), g_array_new (FALSE, FALSE, sizeof (LsCodeAddress)) };

  replay->object_names = ls_id_table_new (free_name);
  return g_memdup2 (&self, sizeof self);
}

static Thread *
get_thread (Calls *self, const LsEntry *entry)
{
  return ls_id_table_ensure (self->threads, (guint64) entry->pid, (guint64) entry->tid,
                             sizeof (Thread));
}

static guint64
make_name_scope (const LsEntry *entry, guint64 space)
{
  return (guint64) entry->pid << 8 | (space & 0xff);
}

static gboolean
add_type (Calls *self, const LsEntry *entry)
{
  g_autofree char *description = ls_entry_dup_text (entry, 0);
  CallType *type;

  if (*description == '\0')
    return FALSE;
  type = ls_id_table_ensure (self->types, 0, ls_entry_get_number (entry, 0), sizeof *type);
  g_strfreev (type->words);
  type->words = g_strsplit (description, " ", LS_ENTRY_MAX_NUMBERS);
  type->label = ls_builder_intern_label (self->replay->builder, type->words[0],
                                         g_str_has_prefix (description, "vk") ? "vulkan" : "opengl",
                                         LS_LABEL_SLICE);
  return TRUE;
}

static void
add_name (Calls *self, const LsEntry *entry)
{
  Name *name = ls_id_table_ensure (self->replay->object_names,
                                   make_name_scope (entry, ls_entry_get_number (entry, 0)),
                                   ls_entry_get_number (entry, 1), sizeof *name);

  g_free (name->text);
  name->text = ls_entry_dup_text (entry, 0);
}

const char *
ls_replay_get_object_name (const LsReplay *self, const LsEntry *entry, guint64 space, guint64 value)
{
  const Name *name = self->object_names ? ls_id_table_find (self->object_names,
                                                            make_name_scope (entry, space), value)
                                        : NULL;

  return name != NULL && *name->text != '\0' ? name->text : NULL;
}

static void
add_argument (Calls *self, const LsEntry *entry, const char *key, char type, guint64 value)
{
  LsArguments *arguments = self->replay->arguments;
  const char *name = g_ascii_isupper (type)
                         ? ls_replay_get_object_name (self->replay, entry, (guchar) type, value)
                         : NULL;

  if (name != NULL)
    ls_arguments_add_text (arguments, key, name, -1);
  else if (type == 's')
    ls_arguments_add_text (arguments, key, ls_entry_get_bytes (entry),
                           (gssize) strnlen (ls_entry_get_bytes (entry), entry->n_bytes));
  else if (type == 'f')
    ls_arguments_add_double (arguments, key, ls_double_of_bits (value));
  else if (type == 'i' || (type != 'x' && value <= G_MAXUINT32)
           || (type == 'u' && value <= G_MAXINT64))
    ls_arguments_add_integer (arguments, key, (gint64) value);
  else
    ls_arguments_add_hex (arguments, key, value);
}

static void
add_arguments (Calls *self, const LsEntry *entry, const CallType *type)
{
  for (guint i = 1; type->words[i] != NULL && LS_N_CALL_FIELDS + i <= entry->n_numbers; i++)
    {
      char *colon = strchr (type->words[i], ':');

      if (colon == NULL)
        continue;
      *colon = '\0';
      add_argument (self, entry, type->words[i], colon[1],
                    ls_entry_get_number (entry, LS_N_CALL_FIELDS + i - 1));
      *colon = ':';
    }
}

static gboolean
add_call (Calls *self, const LsEntry *entry)
{
  LsReplay *replay = self->replay;
  const CallType *type =
      ls_id_table_find (self->types, 0, ls_entry_get_number (entry, LS_CALL_FIELD_TYPE));
  guint64 duration_ns = ls_entry_get_number (entry, LS_CALL_FIELD_DURATION);
  g_autofree char *callers = g_steal_pointer (&get_thread (self, entry)->callers);
  LsOccurrence start = { MAX (entry->time_ns, replay->start_ns),
                         .correlation = ls_entry_get_number (entry, LS_CALL_FIELD_CORRELATION),
                         .offset = replay->offset };

  if (type == NULL || duration_ns > (guint64) (LS_TIME_MAX - entry->time_ns))
    return FALSE;
  if (entry->time_ns + (gint64) duration_ns < replay->start_ns)
    return TRUE;
  add_arguments (self, entry, type);
  if (callers != NULL)
    ls_arguments_add_text (replay->arguments, "called from", callers, -1);
  start.label = type->label;
  start.args = ls_arguments_store (replay->arguments, replay->builder);
  ls_builder_add_slice (replay->builder, ls_replay_get_thread (replay, entry), &start,
                        entry->time_ns + (gint64) duration_ns);
  return TRUE;
}

/* Innermost first, without the recorder's own functions. NULL if none is left. */
static char *
describe_callers (const LsCapture *capture, guint32 stack)
{
  GString *text = g_string_new (NULL);

  for (guint count = 0; stack != 0 && count < MAX_CALLERS;
       stack = ls_capture_get_stack (capture, stack)->caller)
    {
      guint32 function = ls_capture_get_stack (capture, stack)->function;

      if (!g_str_has_prefix (ls_capture_get_category (capture, function), LS_OWN_LIBRARY_PREFIX))
        g_string_append_printf (text, "%s%s", count++ > 0 ? " ← " : "",
                                ls_capture_get_name (capture, function));
    }
  return g_string_free (text, text->len == 0);
}

static gboolean
add_stack (Calls *self, const LsEntry *entry)
{
  guint64 machine = ls_entry_get_number (entry, LS_STACK_FIELD_MACHINE);
  LsSnapshot snapshot = { (LsMachine) machine, ls_entry_get_number (entry, LS_STACK_FIELD_PC),
                          .stack = (const guint8 *) ls_entry_get_bytes (entry),
                          .stack_address =
                              ls_entry_get_number (entry, LS_STACK_FIELD_STACK_POINTER),
                          .stack_size = entry->n_bytes };
  Thread *thread = get_thread (self, entry);
  const LsMachineFacts *facts;

  if (machine == LS_MACHINE_OTHER || machine > LS_MACHINE_ARM64)
    return FALSE;
  facts = ls_machine_get_facts (snapshot.machine);
  ls_snapshot_set_register (&snapshot, facts->stack_pointer, snapshot.stack_address);
  ls_snapshot_set_register (&snapshot, facts->frame_pointer,
                            ls_entry_get_number (entry, LS_STACK_FIELD_FRAME_POINTER));
  g_array_set_size (self->frames, 0);
  ls_symbols_unwind (self->replay->symbols, entry->pid, &snapshot, self->frames);
  g_free (thread->callers);
  /* One frame alone is the recorder's, whose mapping was not known. */
  thread->callers = self->frames->len > 1 ? describe_callers (
                        ls_builder_peek (self->replay->builder),
                        ls_symbols_intern_stack (self->replay->symbols, entry->pid, self->frames))
                                          : NULL;
  return TRUE;
}

static void
add_label (Calls *self, const LsEntry *entry)
{
  LsReplay *replay = self->replay;
  g_autofree char *name = ls_entry_dup_text (entry, 0);
  LsOccurrence occurrence = { MAX (entry->time_ns, replay->start_ns), .offset = replay->offset };
  LsTrack *track = ls_replay_get_thread (replay, entry);
  Thread *thread = get_thread (self, entry);

  if (entry->kind != LS_ENTRY_LABEL_END)
    occurrence.label =
        ls_builder_intern_label (replay->builder, name, "debug label", LS_LABEL_SLICE);
  if (entry->kind == LS_ENTRY_MARK)
    ls_builder_add_instant (replay->builder, track, &occurrence);
  else if (entry->kind == LS_ENTRY_LABEL_BEGIN)
    {
      thread->n_labels++;
      ls_builder_begin_slice (replay->builder, track, &occurrence);
    }
  /* Else it began before the capture did. */
  else if (thread->n_labels > 0)
    {
      thread->n_labels--;
      ls_builder_end_slice (replay->builder, track, &occurrence);
    }
}

static void
add_present (Calls *self, const LsEntry *entry)
{
  LsReplay *replay = self->replay;
  guint64 handle = ls_entry_get_number (entry, 0);
  SwapChain *chain =
      ls_id_table_ensure (self->swap_chains, (guint64) entry->pid, handle, sizeof *chain);
  LsOccurrence start = { chain->present_ns, .offset = replay->offset };

  chain->present_ns = entry->time_ns;
  if (start.time_ns == 0 || start.time_ns < replay->start_ns || start.time_ns > entry->time_ns)
    return;
  if (chain->track == NULL)
    {
      g_autofree char *id = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", handle);

      chain->track =
          ls_builder_add_track (replay->builder, LS_LANE_FRAMES,
                                ls_processes_get_group (replay->processes, entry->pid), id);
    }
  start.label = ls_builder_intern_label (replay->builder, "Frame", "", LS_LABEL_SLICE);
  ls_builder_add_frame (replay->builder, chain->track, &start, entry->time_ns - start.time_ns);
}

static gboolean
calls_add (gpointer self, const LsEntry *entry)
{
  switch (entry->kind)
    {
    case LS_ENTRY_CALL:
      return add_call (self, entry);
    case LS_ENTRY_CALL_TYPE:
      return add_type (self, entry);
    case LS_ENTRY_CALL_STACK:
      return add_stack (self, entry);
    case LS_ENTRY_OBJECT_NAME:
      add_name (self, entry);
      return TRUE;
    case LS_ENTRY_LABEL_BEGIN:
    case LS_ENTRY_LABEL_END:
    case LS_ENTRY_MARK:
      add_label (self, entry);
      return TRUE;
    case LS_ENTRY_PRESENT:
      add_present (self, entry);
      return TRUE;
    default:
      return TRUE;
    }
}

static void
calls_finish (gpointer data)
{
  Calls *self = data;

  g_hash_table_unref (self->types);
  g_clear_pointer (&self->replay->object_names, g_hash_table_unref);
  g_hash_table_unref (self->threads);
  g_hash_table_unref (self->swap_chains);
  g_array_unref (self->frames);
  g_free (self);
}

const LsReplayPart ls_replay_calls = { calls_new, calls_add, calls_finish };
