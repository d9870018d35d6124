#include "app/record/ring-reader.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

typedef struct
{
  guint32 age; /* in pages that were begun since */
  guint32 index;
} Pending;

struct _LsRingReader
{
  LsRing *ring;
  LsEntryFunc take;
  gpointer data;
  guint64 n_lost;
  guint32 read_bytes[LS_RING_PAGES];
  guint8 is_described[LS_RING_TYPES];
  guint64 copy[LS_RING_PAGE_BYTES / sizeof (guint64)]; /* which no writer can change */
};

void
ls_ring_init (LsRing *ring, LsWants wants)
{
  ring->magic = LS_RING_MAGIC;
  ring->n_free_pages = LS_RING_PAGES;
  ring->wants = wants;
}

LsRingReader *
ls_ring_reader_new (LsRing *ring, LsEntryFunc take, gpointer data)
{
  LsRingReader *self = g_new0 (LsRingReader, 1);

  self->ring = ring;
  self->take = take;
  self->data = data;
  return self;
}

void
ls_ring_reader_free (LsRingReader *self)
{
  g_free (self);
}

static gboolean
describe_type (LsRingReader *self, const LsEntry *call)
{
  guint64 id = ls_entry_get_number (call, LS_CALL_FIELD_TYPE);
  struct
  {
    LsEntry header;
    guint64 id;
    char description[LS_RING_DESCRIPTION_BYTES + sizeof (guint64)];
  } entry;

  if (id == 0 || id > LS_RING_TYPES)
    return FALSE;
  if (self->is_described[id - 1])
    return TRUE;
  if (self->ring->types[id - 1].state != LS_SLOT_READY)
    return FALSE;
  memset (&entry, 0, sizeof entry);
  memcpy (entry.description, self->ring->types[id - 1].description, LS_RING_DESCRIPTION_BYTES);
  entry.header = (LsEntry){ (guint32) strlen (entry.description), LS_ENTRY_CALL_TYPE, 1,
                            .time_ns = call->time_ns };
  entry.id = id;
  self->take (&entry.header, self->data);
  self->is_described[id - 1] = TRUE;
  return TRUE;
}

/* The kernel's records are not a program's to make up. */
static gboolean
is_for_programs (guint kind)
{
  return (kind >= LS_ENTRY_GPU && kind <= LS_ENTRY_NOTICE)
         || (kind >= LS_ENTRY_DRAW_GAP && kind <= LS_ENTRY_DRAW_COUNTER)
         || kind == LS_ENTRY_EXPERIMENT || kind == LS_ENTRY_COUNTER || kind >= LS_ENTRY_CALL;
}

static void
take_entries (LsRingReader *self, const guint8 *bytes, gsize size)
{
  while (size > 0)
    {
      const LsEntry *entry = (const LsEntry *) bytes;
      gsize entry_size = size >= sizeof *entry ? ls_entry_measure (entry) : 0;

      if (entry_size == 0 || entry_size > size)
        {
          self->n_lost++;
          return;
        }
      if (is_for_programs (entry->kind)
          && (entry->kind != LS_ENTRY_CALL || describe_type (self, entry)))
        self->take (entry, self->data);
      else
        self->n_lost++;
      bytes += entry_size;
      size -= entry_size;
    }
}

static void
read_page (LsRingReader *self, guint32 index)
{
  LsRingPage *page = &self->ring->pages[index];
  /* In this order, so that the size of a closed page is its last. */
  gboolean is_closed = page->state == LS_SLOT_CLOSED;
  guint32 claimed_bytes = page->used_bytes;
  guint32 first = self->read_bytes[index];
  guint32 last = CLAMP (claimed_bytes, first, LS_RING_PAGE_BYTES);

  memcpy (self->copy, self->ring->content[index] + first, last - first);
  self->read_bytes[index] = is_closed ? 0 : last;
  if (is_closed)
    {
      page->used_bytes = 0;
      page->state = LS_SLOT_FREE;
      atomic_fetch_add (&self->ring->n_free_pages, 1);
    }
  take_entries (self, (const guint8 *) self->copy, last - first);
}

static int
compare_ages (gconstpointer a, gconstpointer b)
{
  return (((const Pending *) a)->age < ((const Pending *) b)->age)
         - (((const Pending *) a)->age > ((const Pending *) b)->age);
}

static void
report_loss (LsRingReader *self, gint64 now_ns)
{
  struct
  {
    LsEntry header;
    guint64 count;
  } loss = { { 0, LS_ENTRY_LOSS, 1, .time_ns = now_ns },
             self->n_lost + atomic_exchange (&self->ring->n_dropped, 0) };

  if (loss.count > 0)
    self->take (&loss.header, self->data);
  self->n_lost = 0;
}

void
ls_ring_reader_drain (LsRingReader *self, gint64 now_ns)
{
  /* A page begun after this waits for the next time: the one before it might be overlooked. */
  guint32 limit = self->ring->next_sequence;
  Pending pending[LS_RING_PAGES];
  gsize n_pending = 0;

  for (guint32 index = 0; index < LS_RING_PAGES; index++)
    {
      LsRingPage *page = &self->ring->pages[index];
      guint32 state = page->state;
      guint32 age = limit - page->sequence;

      if ((state == LS_SLOT_READY || state == LS_SLOT_CLOSED) && age > 0 && age <= G_MAXINT32)
        pending[n_pending++] = (Pending){ age, index };
    }
  qsort (pending, n_pending, sizeof *pending, compare_ages);
  for (gsize i = 0; i < n_pending; i++)
    read_page (self, pending[i].index);
  report_loss (self, now_ns);
}

void
ls_ring_reader_close_orphans (LsRingReader *self)
{
  for (LsRingPage *page = self->ring->pages; page < self->ring->pages + LS_RING_PAGES; page++)
    {
      pid_t pid = page->state == LS_SLOT_READY ? (pid_t) (page->pid & G_MAXINT32) : 0;

      if (pid > 0 && kill (pid, 0) != 0 && errno == ESRCH)
        page->state = LS_SLOT_CLOSED;
    }
}
