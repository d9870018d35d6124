#include "model/import/perf-data/events.h"

#include <linux/perf_event.h>

#define MAX_EVENTS 65536

/* Bits of the flags in struct perf_event_attr. */
#define FLAG_FREQUENCY (1U << 10)
#define FLAG_SAMPLE_ID_ALL (1U << 18)
#define FLAG_USE_CLOCK_ID (1U << 25)
#define FLAG_CONTEXT_SWITCH (1U << 26)

struct _LsPerfEvents
{
  GPtrArray *all;
  GHashTable *by_id;
};

static void
free_event (gpointer event)
{
  g_free (((LsPerfEvent *) event)->name);
  g_free (event);
}

LsPerfEvents *
ls_perf_events_new (void)
{
  LsPerfEvents *self = g_new (LsPerfEvents, 1);

  self->all = g_ptr_array_new_with_free_func (free_event);
  self->by_id = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  return self;
}

void
ls_perf_events_free (LsPerfEvents *self)
{
  g_hash_table_unref (self->by_id);
  g_ptr_array_unref (self->all);
  g_free (self);
}

/* For a file that has lost the names at its end. */
static char *
dup_default_name (guint32 type, guint64 config)
{
  static const char *const hardware[] = { "cycles",
                                          "instructions",
                                          "cache-references",
                                          "cache-misses",
                                          "branches",
                                          "branch-misses",
                                          "bus-cycles",
                                          "stalled-cycles-frontend",
                                          "stalled-cycles-backend",
                                          "ref-cycles" };
  static const char *const software[] = {
    "cpu-clock",    "task-clock",   "page-faults",      "context-switches", "cpu-migrations",
    "minor-faults", "major-faults", "alignment-faults", "emulation-faults", "dummy"
  };

  /* The upper half picks the kind of core on a hybrid processor. */
  if (type == PERF_TYPE_HARDWARE && (guint32) config < G_N_ELEMENTS (hardware))
    return g_strdup (hardware[(guint32) config]);
  if (type == PERF_TYPE_SOFTWARE && config < G_N_ELEMENTS (software))
    return g_strdup (software[config]);
  return g_strdup_printf ("event %u:0x%" G_GINT64_MODIFIER "x", type, config);
}

/* A field that the recorder's version lacks reads as 0. */
static guint64
read_field (LsPerfCursor attributes, gsize offset)
{
  ls_perf_take (&attributes, offset, 1);
  return ls_perf_take_u64 (&attributes);
}

#define FIELD(name) read_field (attributes, offsetof (struct perf_event_attr, name))

gboolean
ls_perf_events_add (LsPerfEvents *self, LsPerfCursor attributes, LsPerfCursor ids)
{
  guint64 flags =
      read_field (attributes, offsetof (struct perf_event_attr, read_format) + sizeof (guint64));
  LsPerfEvent *event;

  if (attributes.left < PERF_ATTR_SIZE_VER0 || self->all->len == MAX_EVENTS)
    return FALSE;
  event = g_new (LsPerfEvent, 1);
  *event = (LsPerfEvent){
    .type = (guint32) FIELD (type),
    .config = FIELD (config),
    .fixed_period = flags & FLAG_FREQUENCY ? 0 : FIELD (sample_period),
    .sample_type = FIELD (sample_type),
    .read_format = FIELD (read_format),
    .branch_sample_type = FIELD (branch_sample_type),
    .user_register_mask = FIELD (sample_regs_user),
    .marks_all_records = (flags & FLAG_SAMPLE_ID_ALL) != 0,
    .records_switches = (flags & FLAG_CONTEXT_SWITCH) != 0,
    .clock_id = flags & FLAG_USE_CLOCK_ID ? (gint32) FIELD (clockid) : -1,
  };
  event->name = dup_default_name (event->type, event->config);
  g_ptr_array_add (self->all, event);
  while (!ids.has_overrun && ids.left >= sizeof (guint64))
    {
      guint64 id = ls_perf_take_u64 (&ids);

      g_hash_table_insert (self->by_id, g_memdup2 (&id, sizeof id), event);
    }
  return TRUE;
}

LsPerfEvent *
ls_perf_events_get (const LsPerfEvents *self, guint index)
{
  return index < self->all->len ? self->all->pdata[index] : NULL;
}

LsPerfEvent *
ls_perf_events_find (const LsPerfEvents *self, guint64 id)
{
  return g_hash_table_lookup (self->by_id, &id);
}

/* perf sees to it that all events have their id in one place, so the first one's layout finds it.
 */
LsPerfEvent *
ls_perf_events_find_for_record (const LsPerfEvents *self, LsPerfCursor body, gboolean is_sample)
{
  const guint64 before_id = PERF_SAMPLE_IP | PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ADDR;
  const guint64 after_id = PERF_SAMPLE_STREAM_ID | PERF_SAMPLE_CPU;
  LsPerfEvent *first = ls_perf_events_get (self, 0);
  gsize n_between = 0;
  guint64 id;

  if (self->all->len <= 1 || (!is_sample && !first->marks_all_records)
      || !(first->sample_type & (PERF_SAMPLE_IDENTIFIER | PERF_SAMPLE_ID)))
    return first;
  if (!(first->sample_type & PERF_SAMPLE_IDENTIFIER))
    n_between = ls_perf_event_count_fields (first, is_sample ? before_id : after_id);
  id = read_field (body,
                   is_sample ? n_between * sizeof id : body.left - (n_between + 1) * sizeof id);
  /* The records that perf makes up for what ran before it started have no id. */
  return id == 0 ? first : ls_perf_events_find (self, id);
}

void
ls_perf_event_set_name (LsPerfEvent *self, const char *name)
{
  if (self == NULL || *name == '\0')
    return;
  g_free (self->name);
  self->name = g_strdup (name);
}

guint
ls_perf_event_count_fields (const LsPerfEvent *self, guint64 fields)
{
  return (guint) __builtin_popcountll (self->sample_type & fields);
}
