#include "app/record/cpu/perf-rings.h"

#include <errno.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#include "app/record/proc-files.h"
#include "model/base/heap.h"

/* A quarter of a second at the usual rate. */
#define MAX_SAMPLE_RING_BYTES ((gsize) 4 << 20)
#define MIN_SAMPLE_RING_BYTES ((gsize) 64 << 10)
#define TASK_RING_DIVISOR 4
#define MAX_CPUS 8192
/* After the header, the id, the pc and the thread. */
#define SAMPLE_TIME_OFFSET 32

typedef struct
{
  int fd;
  struct perf_event_mmap_page *page; /* NULL if it is not mapped */
  const guint8 *data;
  gsize size;
  guint64 head;
  guint64 tail;
} Ring;

struct _LsPerfRings
{
  GArray *cpus;
  GArray *fds; /* of all events */
  guint n_kinds;
  guint n_rings;
  Ring *rings; /* by processor, then by kind */
  gsize page_bytes;
  LsHeap next_records;
  guint64 joined[(G_MAXUINT16 + 1) / sizeof (guint64)]; /* a record that wraps around */
};

/* From a list such as "0-3,8". */
static GArray *
list_cpus (void)
{
  g_autofree char *online = ls_proc_read ("/sys/devices/system/cpu/online");
  GArray *cpus = g_array_new (FALSE, FALSE, sizeof (int));

  if (online == NULL)
    online = g_strdup_printf ("0-%ld", sysconf (_SC_NPROCESSORS_CONF) - 1);
  for (char *at = online; g_ascii_isdigit (*at); at += *at == ',')
    {
      int first = (int) strtol (at, &at, 10);
      int last = *at == '-' ? (int) strtol (at + 1, &at, 10) : first;

      for (int cpu = first; cpu <= last && cpu < MAX_CPUS; cpu++)
        g_array_append_val (cpus, cpu);
    }
  return cpus;
}

static int
open_event (LsPerfRings *self, guint index, struct perf_event_attr *attributes, int tid)
{
  int fd;

  attributes->size = sizeof *attributes;
  attributes->sample_type |= LS_PERF_COMMON_FIELDS;
  attributes->sample_id_all = attributes->use_clockid = TRUE;
  attributes->clockid = CLOCK_MONOTONIC;
  fd = (int) syscall (SYS_perf_event_open, attributes, tid, g_array_index (self->cpus, int, index),
                      -1, PERF_FLAG_FD_CLOEXEC);
  if (fd >= 0)
    g_array_append_val (self->fds, fd);
  return fd;
}

/* The rings belong to idle events of the recorder itself, and so outlast any thread. */
static gboolean
open_owners (LsPerfRings *self)
{
  struct perf_event_attr attributes = { PERF_TYPE_SOFTWARE, .config = PERF_COUNT_SW_DUMMY,
                                        .disabled = TRUE, .exclude_kernel = TRUE,
                                        .exclude_hv = TRUE };

  for (guint i = 0; i < self->n_rings; i++)
    {
      self->rings[i].fd = open_event (self, i / self->n_kinds, &attributes, 0);
      if (self->rings[i].fd < 0)
        return FALSE;
    }
  return TRUE;
}

static void
unmap_rings (LsPerfRings *self)
{
  for (Ring *ring = self->rings; ring < self->rings + self->n_rings; ring++)
    if (ring->page != NULL)
      munmap (g_steal_pointer (&ring->page), self->page_bytes + ring->size);
}

static gboolean
map_rings (LsPerfRings *self, gsize sample_ring_bytes)
{
  unmap_rings (self);
  for (guint i = 0; i < self->n_rings; i++)
    {
      gsize size = MAX (sample_ring_bytes
                            / (i % self->n_kinds == LS_PERF_RING_TASKS ? TASK_RING_DIVISOR : 1),
                        self->page_bytes);
      guint8 *memory = mmap (NULL, self->page_bytes + size, PROT_READ | PROT_WRITE, MAP_SHARED,
                             self->rings[i].fd, 0);

      if (memory == MAP_FAILED)
        return FALSE;
      self->rings[i] =
          (Ring){ self->rings[i].fd, (gpointer) memory, memory + self->page_bytes, size };
    }
  return TRUE;
}

LsPerfRings *
ls_perf_rings_new (gboolean has_samples)
{
  LsPerfRings *self = g_new0 (LsPerfRings, 1);
  int code;

  self->cpus = list_cpus ();
  self->fds = g_array_new (FALSE, FALSE, sizeof (int));
  self->n_kinds = has_samples ? LS_N_PERF_RINGS : 1;
  self->n_rings = self->cpus->len * self->n_kinds;
  self->rings = g_new0 (Ring, self->n_rings);
  self->page_bytes = (gsize) sysconf (_SC_PAGESIZE);
  if (open_owners (self))
    {
      for (gsize size = MAX_SAMPLE_RING_BYTES; size >= MIN_SAMPLE_RING_BYTES; size /= 2)
        if (map_rings (self, size))
          return self;
      errno = ENOMEM;
    }
  code = errno;
  ls_perf_rings_free (self);
  errno = code;
  return NULL;
}

void
ls_perf_rings_free (LsPerfRings *self)
{
  unmap_rings (self);
  for (guint i = self->fds->len; i > 0; i--)
    close (g_array_index (self->fds, int, i - 1));
  g_array_unref (self->fds);
  g_array_unref (self->cpus);
  ls_heap_clear (&self->next_records);
  g_free (self->rings);
  g_free (self);
}

guint
ls_perf_rings_count_cpus (const LsPerfRings *self)
{
  return self->cpus->len;
}

int
ls_perf_rings_open_event (LsPerfRings *self, guint index, LsPerfRingKind ring,
                          struct perf_event_attr attributes, int tid)
{
  int fd = open_event (self, index, &attributes, tid);

  return fd >= 0
                 && ioctl (fd, PERF_EVENT_IOC_SET_OUTPUT,
                           self->rings[index * self->n_kinds + ring].fd)
                        == 0
             ? fd
             : -1;
}

/* Records are made of 8-byte words, so none of those wraps around. */
static gconstpointer
peek (const Ring *ring, guint64 offset)
{
  return ring->data + ((ring->tail + offset) & (ring->size - 1));
}

/* Queues the ring's next record, if it has one up to @time_ns. */
static void
queue_next (LsPerfRings *self, guint index, gint64 time_ns)
{
  Ring *ring = &self->rings[index];
  const struct perf_event_header *record = peek (ring, 0);
  const gint64 *record_ns;

  if (ring->tail == ring->head)
    return;
  record_ns =
      peek (ring, record->type == PERF_RECORD_SAMPLE
                      ? SAMPLE_TIME_OFFSET
                      : record->size - sizeof (LsPerfTrailer) + offsetof (LsPerfTrailer, time_ns));
  /* In a time namespace the kernel's clock may be ahead, and the ring must not fill up. */
  if (*record_ns <= time_ns || ring->head - ring->tail > ring->size / 2)
    ls_heap_push (&self->next_records, (LsHeapEntry){ *record_ns, .item = index });
}

static const struct perf_event_header *
join_record (LsPerfRings *self, const Ring *ring)
{
  const struct perf_event_header *record = peek (ring, 0);
  gsize first_bytes = ring->size - (ring->tail & (ring->size - 1));

  if (record->size <= first_bytes)
    return record;
  memcpy (self->joined, record, first_bytes);
  memcpy ((guint8 *) self->joined + first_bytes, ring->data, record->size - first_bytes);
  return (gconstpointer) self->joined;
}

/* Whatever has caused a record up to @time_ns was written before it, and so before the heads are
 * read. Later records stay, since their causes may lie beyond another ring's head. */
void
ls_perf_rings_drain (LsPerfRings *self, gint64 time_ns, LsPerfRecordFunc visit, gpointer data)
{
  for (guint i = 0; i < self->n_rings; i++)
    {
      self->rings[i].head = __atomic_load_n (&self->rings[i].page->data_head, __ATOMIC_ACQUIRE);
      queue_next (self, i, time_ns);
    }
  while (self->next_records.length > 0)
    {
      guint index = (guint) ls_heap_pop (&self->next_records).item;
      Ring *ring = &self->rings[index];
      const struct perf_event_header *record = join_record (self, ring);

      visit (record, index % self->n_kinds, data);
      ring->tail += record->size;
      __atomic_store_n (&ring->page->data_tail, ring->tail, __ATOMIC_RELEASE);
      queue_next (self, index, time_ns);
    }
}
