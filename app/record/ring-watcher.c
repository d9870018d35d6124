/* Shares the ring with the program, and drains it into the journal. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/record/flight.h"
#include "app/record/orders.h"
#include "app/record/renderdoc.h"
#include "app/record/ring-reader.h"

#define POLLS_PER_ORPHAN_SEARCH 100

typedef struct
{
  LsSession *session;
  int fd;
  LsRing *ring;
  LsRingReader *reader;
  guint n_polls;
} Watcher;

static void
take (const LsEntry *entry, gpointer data)
{
  LsSession *session = data;

  if (entry->kind == LS_ENTRY_NOTICE)
    {
      g_autofree char *text = g_utf8_make_valid (ls_entry_get_bytes (entry), entry->n_bytes);

      ls_session_take_notice (session, LS_WORDINGS ("%s", text));
      return;
    }
  if (entry->kind == LS_ENTRY_PRESENT && session->flight != NULL)
    ls_flight_note_present (session->flight, entry);
  if (session->orders != NULL)
    ls_orders_note (session->orders, entry);
  if (session->renderdoc != NULL)
    ls_renderdoc_note (session->renderdoc, entry);
  if (entry->kind != LS_ENTRY_RENDERDOC)
    ls_journal_add (session->journal, entry);
}

/* The ring has no name: it is reached through the recorder's own entry in /proc, which only its
 * user may follow, and which launchers that close descriptors cannot lose. Sealed, it cannot be
 * shrunk under the reader. */
static LsRing *
create_ring (int *fd)
{
  gpointer ring = MAP_FAILED;

  *fd = memfd_create ("lanescope-ring", MFD_CLOEXEC | MFD_ALLOW_SEALING);
  if (*fd >= 0 && fchmod (*fd, S_IRUSR | S_IWUSR) == 0 && ftruncate (*fd, sizeof (LsRing)) == 0
      && fcntl (*fd, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0)
    ring = mmap (NULL, sizeof (LsRing), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, *fd, 0);
  return ring != MAP_FAILED ? ring : NULL;
}

static gpointer
ring_new (LsSession *session)
{
  LsCollect collect = session->options->collect;
  LsWants wants = (collect & LS_COLLECT_CALLS ? LS_WANTS_CALLS : 0)
                  | (collect & LS_COLLECT_GPU ? LS_WANTS_GPU : 0);
  Watcher self = { session };
  g_autofree char *text = NULL;

  if (wants == 0)
    return NULL;
  self.ring = create_ring (&self.fd);
  if (self.ring == NULL)
    {
      int code = errno;

      ls_session_take_notice (
          session, LS_WORDINGS (_ ("API calls and GPU work are not recorded, as no memory can be "
                                   "shared with the program: %s."),
                                strerror (code)));
      if (self.fd >= 0)
        close (self.fd);
      return NULL;
    }
  if (ls_record_options_steer (session->options) || session->options->control_fd >= 0)
    session->orders = ls_orders_new (session, &self.ring->orders);
  if (session->options->uses_renderdoc)
    session->renderdoc = ls_renderdoc_new (session, &self.ring->orders);
  ls_ring_init (self.ring, wants | (session->orders != NULL ? LS_WANTS_STEERING : 0));
  self.reader = ls_ring_reader_new (self.ring, take, session);
  text = g_strdup_printf ("/proc/%d/fd/%d", getpid (), self.fd);
  session->environment = g_environ_setenv (session->environment, LS_RING_VARIABLE, text, TRUE);
  return g_memdup2 (&self, sizeof self);
}

static void
ring_poll (gpointer data, gint64 now_ns)
{
  Watcher *self = data;

  if (++self->n_polls % POLLS_PER_ORPHAN_SEARCH == 0)
    ls_ring_reader_close_orphans (self->reader);
  ls_ring_reader_drain (self->reader, now_ns);
  if (self->session->orders != NULL)
    ls_orders_poll (self->session->orders, now_ns);
}

static void
ring_free (gpointer data)
{
  Watcher *self = data;

  self->ring->wants = 0;
  g_clear_pointer (&self->session->orders, ls_orders_free);
  g_clear_pointer (&self->session->renderdoc, ls_renderdoc_free);
  ls_ring_reader_free (self->reader);
  munmap (self->ring, sizeof (LsRing));
  close (self->fd);
  g_free (self);
}

const LsWatcher ls_watcher_ring = { 10 * LS_MILLISECOND_NS, ring_new, NULL, ring_poll, ring_free };
