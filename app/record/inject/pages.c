#include "app/record/inject/pages.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A flood of calls leaves these to the rarer records, which name queues or end frames. */
#define SPARE_PAGES 16

typedef struct
{
  LsRingPage *page; /* NULL if it has none */
  unsigned char *content;
  uint32_t used_bytes; /* its own count, since the shared one is anybody's to change */
  int32_t pid;
  int32_t tid;
} Writer;

static _Thread_local Writer writer;
static LsRing *attached;
static atomic_bool has_tried;
static pthread_once_t attaching = PTHREAD_ONCE_INIT;
static pthread_key_t exit_key;

static void
close_page (void *data)
{
  Writer *self = data;

  if (self->page != NULL)
    atomic_store_explicit (&self->page->state, LS_SLOT_CLOSED, memory_order_release);
  self->page = NULL;
}

/* The page stays the parent's. */
static void
forget_page (void)
{
  writer = (Writer){ 0 };
}

static LsRing *
map_ring (const char *path)
{
  struct stat status;
  /* The path may be stale, and then lead to whatever a later process of that id has open. */
  bool is_ring = path != NULL && stat (path, &status) == 0 && S_ISREG (status.st_mode)
                 && status.st_size == (off_t) sizeof (LsRing);
  int fd = is_ring ? open (path, O_RDWR | O_CLOEXEC | O_NOCTTY) : -1;
  LsRing *ring =
      fd >= 0 ? mmap (NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0) : MAP_FAILED;

  if (fd >= 0)
    close (fd);
  if (ring == MAP_FAILED)
    return NULL;
  if (ring->magic == LS_RING_MAGIC)
    return ring;
  munmap (ring, sizeof *ring);
  return NULL;
}

static void
attach (void)
{
  int saved_errno = errno;
  LsRing *ring = map_ring (secure_getenv (LS_RING_VARIABLE));

  if (ring != NULL && pthread_key_create (&exit_key, close_page) == 0
      && pthread_atfork (NULL, NULL, forget_page) == 0)
    attached = ring;
  atomic_store_explicit (&has_tried, true, memory_order_release);
  errno = saved_errno;
}

LsRing *
ls_ring_attach (void)
{
  if (!atomic_load_explicit (&has_tried, memory_order_acquire))
    pthread_once (&attaching, attach);
  return attached;
}

static void
take_page (Writer *self, LsRing *ring, uint32_t index, uint32_t sequence)
{
  if (self->tid == 0)
    {
      self->pid = getpid ();
      self->tid = (int32_t) syscall (SYS_gettid);
    }
  pthread_setspecific (exit_key, self);
  self->page = &ring->pages[index];
  self->content = ring->content[index];
  self->used_bytes = 0;
  atomic_fetch_sub (&ring->n_free_pages, 1);
  atomic_store_explicit (&self->page->sequence, sequence, memory_order_relaxed);
  atomic_store_explicit (&self->page->pid, (uint32_t) self->pid, memory_order_relaxed);
  atomic_store_explicit (&self->page->state, LS_SLOT_READY, memory_order_release);
}

static bool
turn_page (Writer *self, LsRing *ring, LsEntryKind kind)
{
  int32_t n_spared = kind == LS_ENTRY_CALL || kind == LS_ENTRY_CALL_STACK ? SPARE_PAGES : 0;
  uint32_t sequence;

  if (atomic_load_explicit (&ring->n_free_pages, memory_order_relaxed) <= n_spared)
    return false;
  /* Before the next is numbered: a reader that sees that one then knows this one's end. */
  close_page (self);
  sequence = atomic_fetch_add (&ring->next_sequence, 1);
  for (uint32_t i = 0; i < LS_RING_PAGES; i++)
    {
      uint32_t index = (sequence + i) % LS_RING_PAGES;
      uint32_t expected = LS_SLOT_FREE;

      if (atomic_compare_exchange_strong (&ring->pages[index].state, &expected, LS_SLOT_CLAIMED))
        {
          take_page (self, ring, index, sequence);
          return true;
        }
    }
  return false;
}

LsEntry *
ls_ring_reserve (LsRing *ring, LsEntryKind kind, size_t n_numbers, size_t n_bytes)
{
  Writer *self = &writer;
  size_t size = ls_entry_measure_parts (n_numbers, n_bytes);
  bool fits = self->page != NULL && size <= LS_RING_PAGE_BYTES - self->used_bytes;
  LsEntry *entry;

  if (!fits && (size > LS_RING_PAGE_BYTES || !turn_page (self, ring, kind)))
    {
      atomic_fetch_add_explicit (&ring->n_dropped, 1, memory_order_relaxed);
      return NULL;
    }
  entry = (LsEntry *) (self->content + self->used_bytes);
  *entry =
      (LsEntry){ (uint32_t) n_bytes, (uint16_t) kind, (uint16_t) n_numbers, self->pid, self->tid };
  return entry;
}

void
ls_ring_publish (const LsEntry *entry)
{
  Writer *self = &writer;

  self->used_bytes = (uint32_t) ((const unsigned char *) entry - self->content)
                     + (uint32_t) ls_entry_measure (entry);
  if (self->used_bytes > LS_RING_PAGE_BYTES)
    self->used_bytes = LS_RING_PAGE_BYTES;
  atomic_store_explicit (&self->page->used_bytes, self->used_bytes, memory_order_release);
}
