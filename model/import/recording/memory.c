/* Turns the maps of address spaces into slices. A map that repeats the last one lengthens it. */
#include "model/import/recording/memory.h"

#include "model/import/recording/replay.h"

/* The map of a process whose end is not known yet. */
typedef struct
{
  LsEntry *entry; /* may be NULL */
  LsOccurrence start;
  LsTrack *track;
} Held;

typedef struct
{
  LsReplay *replay;
  GHashTable *maps; /* Held by pid */
  gint64 latest_ns; /* at which the recorder is known to have watched */
} Memory;

static void
free_held (gpointer held)
{
  g_free (((Held *) held)->entry);
  g_free (held);
}

static gpointer
memory_new (LsReplay *replay)
{
  Memory self = { replay, g_hash_table_new_full (NULL, NULL, NULL, free_held) };

  return g_memdup2 (&self, sizeof self);
}

static const LsRegionRecord *
get_regions (const LsEntry *entry, gsize *count)
{
  *count = MIN (entry->n_bytes / sizeof (LsRegionRecord), LS_MAP_MAX_REGIONS);
  return (const LsRegionRecord *) ls_entry_get_bytes (entry);
}

static gboolean
makes_sense (const LsEntry *entry)
{
  gsize n_regions;
  const LsRegionRecord *regions = get_regions (entry, &n_regions);

  for (gsize i = 0; i < LS_N_MAP_FIELDS; i++)
    if (ls_entry_get_number (entry, i) > LS_ADDRESS_SPACE_MAX_BYTES)
      return FALSE;
  for (gsize i = 0; i < n_regions; i++)
    if (regions[i].kind >= LS_N_REGION_KINDS || regions[i].size_bytes > LS_ADDRESS_SPACE_MAX_BYTES
        || regions[i].resident_bytes > regions[i].size_bytes)
      return FALSE;
  return entry->pid > 0 && (entry->n_numbers == 0 || entry->n_numbers >= LS_N_MAP_FIELDS)
         && ls_entry_get_number (entry, LS_MAP_FIELD_CAUSE) < LS_N_CEILING_CAUSES;
}

static void
add_number (LsArguments *arguments, const char *key, const LsEntry *entry, gsize field)
{
  ls_arguments_add_integer (arguments, key, (gint64) ls_entry_get_number (entry, field));
}

/* As an object under its rank, whose members the details of an event list one by one. */
static void
add_region (LsArguments *arguments, gsize rank, const LsRegionRecord *region)
{
  g_autoptr (LsArguments) members = ls_arguments_new ();
  g_autofree char *name =
      g_utf8_make_valid (region->name, (gssize) strnlen (region->name, sizeof region->name));

  ls_arguments_add_text (members, "name", name, -1);
  ls_arguments_add_text (members, "kind", ls_region_kind_ids[region->kind], -1);
  ls_arguments_add_integer (members, "size", (gint64) region->size_bytes);
  ls_arguments_add_integer (members, "resident", (gint64) region->resident_bytes);
  ls_arguments_add_integer (members, "mappings", region->n_mappings);
  ls_arguments_add_hex (members, "address", region->start);
  g_string_append_printf (arguments, ",\"region %zu\":%s}", rank, members->str);
}

static guint32
store_arguments (LsReplay *replay, const LsEntry *entry)
{
  LsCeilingCause cause = (LsCeilingCause) ls_entry_get_number (entry, LS_MAP_FIELD_CAUSE);
  gsize n_regions;
  const LsRegionRecord *regions = get_regions (entry, &n_regions);

  for (LsRegionKind kind = 0; kind < LS_N_REGION_KINDS; kind++)
    add_number (replay->arguments, ls_region_kind_ids[kind], entry, LS_MAP_FIELD_FIRST_KIND + kind);
  add_number (replay->arguments, "peak", entry, LS_MAP_FIELD_PEAK);
  add_number (replay->arguments, "largest gap", entry, LS_MAP_FIELD_GAP);
  if (cause != LS_CEILING_NONE)
    {
      add_number (replay->arguments, "ceiling", entry, LS_MAP_FIELD_CEILING);
      ls_arguments_add_text (replay->arguments, "ceiling from", ls_ceiling_cause_ids[cause], -1);
    }
  for (gsize i = 0; i < n_regions; i++)
    add_region (replay->arguments, i + 1, &regions[i]);
  return ls_arguments_store (replay->arguments, replay->builder);
}

static gboolean
is_repeated (const LsEntry *a, const LsEntry *b)
{
  return a->n_numbers == b->n_numbers && a->n_bytes == b->n_bytes
         && memcmp (a + 1, b + 1, ls_entry_measure (a) - sizeof *a) == 0;
}

static void
release (Memory *self, Held *held, gint64 end_ns)
{
  if (held->entry != NULL)
    ls_builder_add_slice (self->replay->builder, held->track, &held->start,
                          MAX (end_ns, held->start.time_ns));
  g_clear_pointer (&held->entry, g_free);
}

static void
add_map (Memory *self, const LsEntry *entry)
{
  LsReplay *replay = self->replay;
  Held *held = g_hash_table_lookup (self->maps, GINT_TO_POINTER (entry->pid));
  gint64 time_ns;

  if (held == NULL)
    {
      held = g_new0 (Held, 1);
      held->track = ls_processes_get_named (replay->processes,
                                            ls_processes_get_group (replay->processes, entry->pid),
                                            LS_LANE_ASYNC, LS_ADDRESS_LANE_NAME);
      g_hash_table_insert (self->maps, GINT_TO_POINTER (entry->pid), held);
    }
  if (held->entry != NULL && is_repeated (held->entry, entry))
    return;

  /* Maps never overlap, whatever their times say. */
  time_ns = MAX (MAX (entry->time_ns, replay->start_ns), held->start.time_ns);
  release (self, held, time_ns);
  held->start = (LsOccurrence){ time_ns, .offset = replay->offset };
  if (entry->n_numbers == 0)
    return;
  held->entry = g_memdup2 (entry, ls_entry_measure (entry));
  held->start.label =
      ls_builder_intern_label (replay->builder, "Memory map", "memory", LS_LABEL_ANNOTATION);
  held->start.args = store_arguments (replay, entry);
}

static gboolean
memory_add (gpointer data, const LsEntry *entry)
{
  Memory *self = data;

  if (entry->kind == LS_ENTRY_REGIONS && !makes_sense (entry))
    return FALSE;
  if (entry->kind == LS_ENTRY_REGIONS || entry->kind == LS_ENTRY_COUNTER)
    self->latest_ns = MAX (self->latest_ns, entry->time_ns);
  if (entry->kind == LS_ENTRY_REGIONS)
    add_map (self, entry);
  return TRUE;
}

static void
memory_finish (gpointer data)
{
  Memory *self = data;
  GHashTableIter iter;
  gpointer held;

  for (g_hash_table_iter_init (&iter, self->maps); g_hash_table_iter_next (&iter, NULL, &held);)
    release (self, held, self->latest_ns);
  g_hash_table_unref (self->maps);
  g_free (self);
}

const LsReplayPart ls_replay_memory = { memory_new, memory_add, memory_finish };
