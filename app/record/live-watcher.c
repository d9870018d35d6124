/* Reports how the program is doing while it is recorded. */
#include <unistd.h>

#include "app/record/glance.h"
#include "app/record/proc-files.h"
#include "app/record/session.h"
#include "model/base/id-table.h"

/* A swap chain that has shown nothing for this long is forgotten. */
#define MAX_FRAME_NS (60000 * LS_MILLISECOND_NS)

typedef struct
{
  LsIdKey key;
  gint64 present_ns;
  gint64 n_frames; /* these three since the reading before */
  gint64 total_ns;
  gint64 worst_ns;
} SwapChain;

typedef struct
{
  LsIdKey key;
  gint64 cpu_ns;
} Process;

typedef struct
{
  LsSession *session;
  LsGlance *glance;
  GHashTable *swap_chains;
  GHashTable *processes;
  gint64 start_ns; /* of the first reading; 0 before it */
  gint64 read_ns;
} Watcher;

static void
note_present (Watcher *self, const LsEntry *present)
{
  SwapChain *chain = ls_id_table_ensure (self->swap_chains, (guint64) present->pid,
                                         ls_entry_get_number (present, 0), sizeof *chain);
  gint64 time_ns = CLAMP (present->time_ns, chain->present_ns, ls_now ());

  if (chain->present_ns > 0)
    {
      chain->n_frames++;
      chain->total_ns += time_ns - chain->present_ns;
      chain->worst_ns = MAX (chain->worst_ns, time_ns - chain->present_ns);
    }
  chain->present_ns = time_ns;
}

static void
take (const LsEntry *entry, gpointer data)
{
  Watcher *self = data;

  if (entry->kind == LS_ENTRY_PRESENT)
    note_present (self, entry);
  ls_glance_add (self->glance, entry);
}

/* Of the swap chain that showed the most. */
static void
read_frames (Watcher *self, gint64 now_ns, gint64 *figures)
{
  SwapChain busiest = { 0 };
  GHashTableIter iter;
  gpointer value;

  for (g_hash_table_iter_init (&iter, self->swap_chains);
       g_hash_table_iter_next (&iter, NULL, &value);)
    {
      SwapChain *chain = value;

      if (chain->n_frames > busiest.n_frames)
        busiest = *chain;
      *chain = (SwapChain){ chain->key, chain->present_ns };
      if (now_ns - chain->present_ns > MAX_FRAME_NS)
        g_hash_table_iter_remove (&iter);
    }
  if (busiest.n_frames == 0)
    return;
  figures[LS_LIVE_MEAN_FRAME_NS] = busiest.total_ns / busiest.n_frames;
  figures[LS_LIVE_WORST_FRAME_NS] = busiest.worst_ns;
}

static void
add_to (gint64 *figure, gint64 amount)
{
  *figure = MAX (*figure, 0) + amount;
}

/* A process counts from the second time that it is seen. */
static void
read_cpu (Watcher *self, int pid, GHashTable *seen, gint64 interval_ns, gint64 *figures)
{
  Process *before = ls_id_table_ensure (self->processes, (guint64) pid, 0, sizeof *before);
  Process *now = ls_id_table_ensure (seen, (guint64) pid, 0, sizeof *now);
  struct timespec time;
  clockid_t clock;

  if (clock_getcpuclockid (pid, &clock) != 0 || clock_gettime (clock, &time) != 0)
    return;
  now->cpu_ns = (gint64) time.tv_sec * 1000 * LS_MILLISECOND_NS + time.tv_nsec;
  if (before->cpu_ns > 0 && now->cpu_ns >= before->cpu_ns)
    add_to (&figures[LS_LIVE_CPU_PER_MILLE],
            (now->cpu_ns - before->cpu_ns) * LS_PER_MILLE / interval_ns);
}

static void
read_memory (int pid, gint64 *figures)
{
  g_autofree char *sizes = ls_proc_read ("/proc/%d/statm", pid);
  const char *resident_pages = sizes != NULL ? strchr (sizes, ' ') : NULL;

  if (resident_pages != NULL)
    add_to (&figures[LS_LIVE_RESIDENT_BYTES],
            g_ascii_strtoll (resident_pages, NULL, 10) * sysconf (_SC_PAGESIZE));
}

static void
read_processes (Watcher *self, gint64 interval_ns, gint64 *figures)
{
  const GArray *family = self->session->family;
  GHashTable *seen = ls_id_table_new (g_free);

  for (guint i = 0; i < family->len; i++)
    {
      read_cpu (self, g_array_index (family, int, i), seen, interval_ns, figures);
      read_memory (g_array_index (family, int, i), figures);
    }
  g_hash_table_unref (self->processes);
  self->processes = seen;
}

static void
live_poll (gpointer data, gint64 now_ns)
{
  Watcher *self = data;
  gint64 interval_ns = now_ns - self->read_ns;
  g_autofree char *text = NULL;
  LsLiveReading reading;

  /* Over a short time, the CPU's share would be noise. */
  if (interval_ns < LS_LIVE_INTERVAL_MS * LS_MILLISECOND_NS / 4)
    return;
  self->read_ns = now_ns;
  for (guint i = 0; i < LS_N_LIVE_FIGURES; i++)
    reading.figures[i] = LS_LIVE_UNMEASURED;
  read_frames (self, now_ns, reading.figures);
  read_processes (self, interval_ns, reading.figures);
  ls_glance_poll (self->glance, now_ns, &reading);
  if (!self->session->is_recording)
    return;
  if (self->start_ns == 0)
    self->start_ns = now_ns;
  reading.figures[LS_LIVE_TIME_NS] = now_ns - self->start_ns;
  text = ls_live_reading_format (&reading);
  self->session->tell (LS_NEWS_LIVE, text);
}

static gpointer
live_new (LsSession *session)
{
  Watcher *self = session->options->is_live ? g_new0 (Watcher, 1) : NULL;

  if (self == NULL)
    return NULL;
  *self = (Watcher){ session, ls_glance_new (ls_now ()), ls_id_table_new (g_free),
                     ls_id_table_new (g_free) };
  ls_journal_set_tap (session->journal, take, self);
  return self;
}

static void
live_free (gpointer data)
{
  Watcher *self = data;

  ls_journal_set_tap (self->session->journal, NULL, NULL);
  ls_glance_free (self->glance);
  g_hash_table_unref (self->swap_chains);
  g_hash_table_unref (self->processes);
  g_free (self);
}

const LsWatcher ls_watcher_live = { LS_LIVE_INTERVAL_MS * LS_MILLISECOND_NS, live_new, NULL,
                                    live_poll, live_free };
