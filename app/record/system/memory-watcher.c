/* The size of each process, which is cheap to read, and the map of its address space, which is not:
 * one map is read at a time, for a little of each poll, and the dearer it was the later the next.
 */
#include <errno.h>
#include <glib/gi18n.h>

#include "app/record/proc-files.h"
#include "app/record/system/map-making.h"
#include "app/record/system/readings.h"
#include "app/record/system/watchers.h"
#include "model/base/text.h"
#include "model/base/units.h"

#define INTERVAL_NS (50 * LS_MILLISECOND_NS)
#define MAP_INTERVAL_NS (250 * LS_MILLISECOND_NS)
#define MAP_SLICE_NS (3 * LS_MILLISECOND_NS)

/* A flight recording may start at any record, and should not go without a map for long. */
#define REPEAT_INTERVAL_NS (1000 * LS_MILLISECOND_NS)

/* A map is outdated once the size has changed by this share, and is then renewed that much sooner.
 */
#define OUTDATING_SHARE 0.03
#define HASTE 4
#define SWAP_COUNTER_NAME "Swap used (bytes)"

typedef struct
{
  int pid;
  int living_id; /* of a thread: a main thread that has ended shows no memory */
  char *name;
  gint64 seen_ns;
  double size_bytes;
  double peak_bytes;
  gboolean has_swapped;
  gboolean is_warned_of;

  LsMadeMap *map; /* the latest, or NULL */
  gint64 written_ns;
  gint64 mapped_ns; /* 0 before the first attempt */
  gint64 map_cost_ns;
} Process;

typedef struct
{
  LsSession *session;
  char *proc_folder;
  GHashTable *processes; /* by pid */
  gint64 sizes_due_ns;
  Process *mapped; /* the one whose map is being read, or NULL */
  LsSmaps *smaps;
} Watcher;

static void
free_process (gpointer data)
{
  Process *process = data;

  g_free (process->name);
  g_free (process->map);
  g_free (process);
}

static void
stop_mapping (Watcher *self)
{
  self->mapped = NULL;
  g_clear_pointer (&self->smaps, ls_smaps_free);
}

/* Without a map, it ends the last one. */
static void
write_map (Watcher *self, Process *process, gint64 now_ns)
{
  LsEntry header = { 0, LS_ENTRY_REGIONS, 0, process->pid, process->pid, now_ns };
  guint64 numbers[LS_N_MAP_FIELDS];
  LsMadeMap *map = process->map;

  if (map != NULL)
    {
      map->use.peak_bytes = (guint64) process->peak_bytes;
      numbers[LS_MAP_FIELD_PEAK] = map->use.peak_bytes;
      numbers[LS_MAP_FIELD_GAP] = map->use.gap_bytes;
      numbers[LS_MAP_FIELD_CEILING] = map->use.ceiling_bytes;
      numbers[LS_MAP_FIELD_CAUSE] = map->use.cause;
      memcpy (&numbers[LS_MAP_FIELD_FIRST_KIND], map->use.kind_bytes, sizeof map->use.kind_bytes);
      header.n_numbers = LS_N_MAP_FIELDS;
      header.n_bytes = (guint32) (map->n_regions * sizeof (LsRegionRecord));
    }
  ls_journal_write (self->session->journal, header, numbers, map ? map->regions : NULL);
  process->written_ns = now_ns;
}

static void
warn (Watcher *self, Process *process, guint64 size_bytes)
{
  const LsAddressUse *use = &process->map->use;
  gboolean is_near = ls_address_use_is_near (use, size_bytes) && size_bytes <= use->ceiling_bytes;
  g_autofree char *name = NULL, *size = NULL, *ceiling = NULL, *text = NULL;

  if (process->is_warned_of || !(is_near || ls_address_use_is_fragmented (use)))
    return;
  process->is_warned_of = TRUE;
  name = ls_text_dup_line (process->name ? process->name : "", 0);
  size = ls_format_bytes ((gint64) (is_near ? size_bytes : use->gap_bytes));
  ceiling = ls_format_bytes ((gint64) use->ceiling_bytes);
  text = g_strdup_printf (
      is_near ? _ ("“%s” (%d) is running out of address space: it has reached %s of %s. %s")
              : _ ("“%s” (%d) is running out of address space: no free block is over %s, of %s in "
                   "all. %s"),
      name, process->pid, size, ceiling, ls_ceiling_cause_explain (use->cause));

  /* The capture has a finding for it, so it need not keep the notice. */
  self->session->tell (LS_NEWS_NOTICE, text);
}

static gboolean
differs (double size_bytes, guint64 earlier_bytes)
{
  return fabs (size_bytes - (double) earlier_bytes) > OUTDATING_SHARE * (double) earlier_bytes;
}

/* NULL once the process has no memory. */
static char *
read_status (Watcher *self, Process *process)
{
  g_autofree char *status = ls_proc_read ("%s/%d/status", self->proc_folder, process->living_id);
  g_autoptr (GArray) tids = NULL;

  if (!isnan (ls_find_amount (status, "VmSize")))
    return g_steal_pointer (&status);
  tids = g_array_new (FALSE, FALSE, sizeof (int));
  ls_proc_list_ids (tids, "%s/%d/task", self->proc_folder, process->pid);
  process->living_id = tids->len > 0 ? g_array_index (tids, int, tids->len - 1) : process->pid;
  return NULL;
}

/* No other watcher names processes if only memory is collected. Returns whether it is a new name.
 */
static gboolean
note_name (Watcher *self, Process *process, const char *status, gint64 now_ns)
{
  g_autofree char *name = ls_proc_dup_value (status, "Name");

  if (name == NULL || process->living_id != process->pid || g_strcmp0 (name, process->name) == 0)
    return FALSE;
  ls_journal_write (self->session->journal,
                    (LsEntry){ (guint32) strlen (name), LS_ENTRY_THREAD_NAME, 0, process->pid,
                               process->pid, now_ns },
                    NULL, name);
  g_free (process->name);
  process->name = g_steal_pointer (&name);
  return TRUE;
}

static void
write_sizes (Watcher *self, Process *process, const char *status, gint64 now_ns)
{
  double swapped_bytes = ls_find_amount (status, "VmSwap");

  process->size_bytes = ls_find_amount (status, "VmSize");
  process->has_swapped |= swapped_bytes > 0;
  ls_session_add_counter (self->session, process->pid, LS_RESIDENT_COUNTER_NAME, now_ns,
                          ls_find_amount (status, "VmRSS"));
  ls_session_add_counter (self->session, process->pid, LS_VIRTUAL_COUNTER_NAME, now_ns,
                          process->size_bytes);
  if (process->has_swapped)
    ls_session_add_counter (self->session, process->pid, SWAP_COUNTER_NAME, now_ns, swapped_bytes);
}

static void
poll_size (Watcher *self, Process *process, gint64 now_ns)
{
  g_autofree char *status = read_status (self, process);
  double earlier_peak_bytes = process->peak_bytes;

  process->seen_ns = now_ns;
  if (status == NULL)
    return;
  write_sizes (self, process, status, now_ns);
  process->peak_bytes = fmin (fmax (ls_find_amount (status, "VmPeak"), process->size_bytes),
                              (double) LS_ADDRESS_SPACE_MAX_BYTES);

  /* Either is a sign of a new program, whose ceiling may be another. */
  if (note_name (self, process, status, now_ns) || process->peak_bytes < earlier_peak_bytes)
    {
      g_clear_pointer (&process->map, g_free);
      process->mapped_ns = 0;
      process->is_warned_of = FALSE;
      if (self->mapped == process)
        stop_mapping (self);
    }
  if (process->map != NULL && process->peak_bytes > earlier_peak_bytes)
    warn (self, process, (guint64) process->peak_bytes);
}

/* The last peak counts most: it may be what ended the process. */
static void
end_process (Watcher *self, Process *process, gint64 now_ns)
{
  if (self->mapped == process)
    stop_mapping (self);
  if (process->map != NULL)
    write_map (self, process, MAX (process->seen_ns, process->written_ns));
  g_clear_pointer (&process->map, g_free);
  write_map (self, process, now_ns);
  if (process->size_bytes > 0)
    write_sizes (self, process, NULL, now_ns);
}

static void
poll_sizes (Watcher *self, gint64 now_ns)
{
  const GArray *family = self->session->family;
  gint64 start_ns = ls_read_cpu_time ();
  GHashTableIter iter;
  Process *process;

  for (guint i = 0; i < family->len; i++)
    {
      int pid = g_array_index (family, int, i);

      if (!g_hash_table_contains (self->processes, GINT_TO_POINTER (pid)))
        g_hash_table_insert (self->processes, GINT_TO_POINTER (pid),
                             g_memdup2 (&(Process){ pid, pid }, sizeof (Process)));
      poll_size (self, g_hash_table_lookup (self->processes, GINT_TO_POINTER (pid)), now_ns);
    }
  for (g_hash_table_iter_init (&iter, self->processes);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &process);)
    if (process->seen_ns != now_ns)
      {
        end_process (self, process, now_ns);
        g_hash_table_iter_remove (&iter);
      }
  self->sizes_due_ns = ls_find_due_time (now_ns, INTERVAL_NS / 2, ls_read_cpu_time () - start_ns);
}

/* Near the ceiling any change counts, since the process may not live to the next map. */
static gboolean
is_outdated (const LsAddressUse *use, double size_bytes)
{
  guint64 mapped_bytes = ls_address_use_sum (use);

  return ls_address_use_is_near (use, mapped_bytes) ? size_bytes != (double) mapped_bytes
                                                    : differs (size_bytes, mapped_bytes);
}

static gint64
find_map_time (const Process *process)
{
  gint64 haste =
      process->map != NULL && is_outdated (&process->map->use, process->size_bytes) ? HASTE : 1;

  return process->mapped_ns == 0 ? 0
                                 : ls_find_due_time (process->mapped_ns, MAP_INTERVAL_NS / haste,
                                                     process->map_cost_ns / haste);
}

/* With the process whose map is most overdue; FALSE if none is due. */
static gboolean
start_mapping (Watcher *self, gint64 now_ns)
{
  g_autofree char *path = NULL;
  Process *chosen = NULL;
  GHashTableIter iter;
  Process *process;

  for (g_hash_table_iter_init (&iter, self->processes);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &process);)
    if (process->size_bytes > 0
        && find_map_time (process) < (chosen ? find_map_time (chosen) : now_ns))
      chosen = process;
  if (chosen == NULL)
    return FALSE;

  path = g_strdup_printf ("%s/%d/smaps", self->proc_folder, chosen->living_id);
  chosen->mapped_ns = now_ns;
  chosen->map_cost_ns = 0;
  self->smaps = ls_smaps_open (path);
  self->mapped = self->smaps ? chosen : NULL;
  if (self->smaps == NULL && (errno == EACCES || errno == EPERM))
    ls_session_take_notice (
        self->session,
        LS_WORDINGS (
            _ ("The address space of a process was not recorded, because it is another user’s or "
               "forbids being looked into. Recording as root would allow it.")));
  return TRUE;
}

/* The file ends early if the process does, or starts another program. */
static gboolean
is_whole (const GArray *mappings)
{

  for (guint i = mappings->len; i > 0; i--)
    if (g_str_equal (g_array_index (mappings, LsVma, i - 1).name, "[stack]"))
      return TRUE;
  return FALSE;
}

static void
finish_mapping (Watcher *self, gint64 now_ns)
{
  Process *process = self->mapped;
  const GArray *mappings = ls_smaps_get_mappings (self->smaps);
  g_autofree char *limits = ls_proc_read ("%s/%d/limits", self->proc_folder, process->living_id);

  process->mapped_ns = now_ns;
  if (is_whole (mappings))
    {
      g_free (process->map);
      process->map = ls_made_map_new (mappings, limits);
      write_map (self, process, now_ns);
      warn (self, process, ls_address_use_sum (&process->map->use));
    }
  stop_mapping (self);
}

static void
poll_maps (Watcher *self, gint64 now_ns)
{
  gint64 deadline_ns = ls_read_cpu_time () + MAP_SLICE_NS;

  for (gint64 step_ns; (step_ns = ls_read_cpu_time ()) < deadline_ns
                       && (self->mapped != NULL || start_mapping (self, now_ns));)
    {
      Process *process = self->mapped;

      if (process == NULL)
        continue;
      if (!ls_smaps_read_more (self->smaps))
        finish_mapping (self, now_ns);
      process->map_cost_ns += ls_read_cpu_time () - step_ns;
    }
}

static void
memory_poll (gpointer data, gint64 now_ns)
{
  Watcher *self = data;
  GHashTableIter iter;
  Process *process;

  if (!self->session->is_recording)
    return;
  if (now_ns >= self->sizes_due_ns)
    poll_sizes (self, now_ns);
  poll_maps (self, now_ns);
  for (g_hash_table_iter_init (&iter, self->processes);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &process);)
    if (process->map != NULL
        && (now_ns - process->written_ns >= REPEAT_INTERVAL_NS
            || differs (process->peak_bytes, process->map->use.peak_bytes)))
      write_map (self, process, now_ns);
}

gpointer
ls_memory_watcher_new (LsSession *session, const char *proc_folder)
{
  Watcher self = { session, g_strdup (proc_folder),
                   g_hash_table_new_full (NULL, NULL, NULL, free_process) };

  return g_memdup2 (&self, sizeof self);
}

static gpointer
memory_new (LsSession *session)
{
  return session->options->collect & LS_COLLECT_MEMORY ? ls_memory_watcher_new (session, "/proc")
                                                       : NULL;
}

static void
memory_free (gpointer data)
{
  Watcher *self = data;
  GHashTableIter iter;
  Process *process;

  /* Nothing else waits for this thread any more. */
  while (self->mapped != NULL)
    if (!ls_smaps_read_more (self->smaps))
      finish_mapping (self, self->mapped->seen_ns);

  /* A peak may be waiting for the next map. */
  for (g_hash_table_iter_init (&iter, self->processes);
       g_hash_table_iter_next (&iter, NULL, (gpointer *) &process);)
    if (process->map != NULL)
      write_map (self, process, MAX (process->seen_ns, process->written_ns));
  g_hash_table_unref (self->processes);
  g_free (self->proc_folder);
  g_free (self);
}

const LsWatcher ls_watcher_memory = { INTERVAL_NS, memory_new, NULL, memory_poll, memory_free };
