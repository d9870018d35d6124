#include "app/record/flight.h"

#include <glib/gi18n.h>

#include "app/record/conversion.h"
#include "model/base/id-table.h"
#include "model/base/units.h"
#include "model/store/native-file.h"

/* The GPU's times of a slow frame come later, and its neighbours show what is usual. */
#define MAX_AFTERMATH_NS (500 * LS_MILLISECOND_NS)
/* These compile shaders and load. */
#define STARTING_FRAMES 5
#define MAX_SLOW_FRAMES 10

typedef struct
{
  LsIdKey key;
  gint64 present_ns;
  guint64 n_presents;
} SwapChain;

struct _LsFlight
{
  LsSession *session;
  GHashTable *swap_chains;
  gint64 due_ns;         /* of the next capture; 0 for none */
  gint64 quiet_until_ns; /* a slow frame before this is in the latest capture, or near it */
  guint n_slow_frames;
  guint n_saved;
  gboolean lets_go;

  GThread *saver; /* which has these to itself until it is joined */
  GBytes *journal;
  char *path;
  gint is_done;
};

LsFlight *
ls_flight_new (LsSession *session)
{
  LsFlight self = { session, ls_id_table_new (g_free) };

  return g_memdup2 (&self, sizeof self);
}

void
ls_flight_request (LsFlight *self)
{
  self->due_ns = ls_now ();
}

void
ls_flight_request_held (LsFlight *self)
{
  ls_flight_request (self);
  self->lets_go = TRUE;
}

static void
take_slow_frame (LsFlight *self, gint64 end_ns, gint64 frame_ns)
{
  gint64 span_ns = self->session->options->flight_ns;
  g_autofree char *duration = ls_format_duration (frame_ns);
  g_autofree char *text =
      g_strdup_printf (++self->n_slow_frames < MAX_SLOW_FRAMES
                           ? _ ("A frame took %s.")
                           : _ ("A frame took %s. Later slow frames will not be saved."),
                       duration);

  self->session->tell (LS_NEWS_NOTICE, text);
  self->due_ns = end_ns + CLAMP ((span_ns - frame_ns) / 4, 0, MAX_AFTERMATH_NS);
  self->quiet_until_ns = end_ns + span_ns;
}

void
ls_flight_note_present (LsFlight *self, const LsEntry *present)
{
  gint64 slow_ns = self->session->options->slow_frame_ns;
  gint64 time_ns = CLAMP (present->time_ns, 0, ls_now ());
  SwapChain *chain = ls_id_table_ensure (self->swap_chains, (guint64) present->pid,
                                         ls_entry_get_number (present, 0), sizeof *chain);
  gint64 frame_ns = time_ns - chain->present_ns;

  chain->present_ns = time_ns;
  if (++chain->n_presents > STARTING_FRAMES && slow_ns > 0 && frame_ns > slow_ns
      && self->session->is_recording && self->due_ns == 0 && time_ns >= self->quiet_until_ns
      && self->n_slow_frames < MAX_SLOW_FRAMES)
    take_slow_frame (self, time_ns, frame_ns);
}

static gpointer
save (gpointer data)
{
  LsFlight *self = data;
  g_autoptr (GError) error = NULL;
  gboolean is_saved = ls_convert_flight (self->journal, self->path, self->session->tell, &error);

  if (!is_saved)
    self->session->tell (LS_NEWS_FAILED, error->message);
  g_atomic_int_set (&self->is_done, TRUE);
  return GINT_TO_POINTER (is_saved);
}

/* "game.lanes", then "game-2.lanes" or the next number that is free. A whole recording has the
 * first name. */
static char *
choose_path (const LsFlight *self)
{
  const char *output = self->session->options->output_path;
  int stem = (int) (strlen (output) - strlen (LS_NATIVE_SUFFIX));
  char *path = NULL;

  if (self->n_saved == 0 && self->session->options->flight_ns > 0)
    return g_strdup (output);
  for (guint number = 2; path == NULL || g_file_test (path, G_FILE_TEST_EXISTS); number++)
    {
      g_free (path);
      path = g_strdup_printf ("%.*s-%u%s", stem, output, number, output + stem);
    }
  return path;
}

static void
start_saving (LsFlight *self, gint64 now_ns)
{
  self->session->tell (LS_NEWS_SAVING,
                       self->session->options->flight_ns > 0 ? "" : LS_SAVING_LATEST);
  self->due_ns = 0;
  self->journal = ls_journal_dup_flight (self->session->journal, now_ns);
  if (self->lets_go)
    ls_journal_let_go (self->session->journal);
  self->lets_go = FALSE;
  self->path = choose_path (self);
  self->is_done = FALSE;
  self->saver = g_thread_new ("saver", save, self);
}

static void
end_saving (LsFlight *self)
{
  if (self->saver != NULL)
    self->n_saved += GPOINTER_TO_UINT (g_thread_join (g_steal_pointer (&self->saver)));
  g_clear_pointer (&self->journal, g_bytes_unref);
  g_clear_pointer (&self->path, g_free);
}

void
ls_flight_poll (LsFlight *self, gint64 now_ns)
{
  if (self->saver != NULL && g_atomic_int_get (&self->is_done))
    end_saving (self);
  if (self->saver == NULL && self->due_ns != 0 && now_ns >= self->due_ns
      && self->session->is_recording)
    start_saving (self, now_ns);
}

gboolean
ls_flight_finish (LsFlight *self, gboolean has_run)
{
  gboolean has_capture;

  end_saving (self);
  if (has_run
      && (self->due_ns != 0 || (self->n_saved == 0 && self->session->options->flight_ns > 0)))
    start_saving (self, self->session->end_ns);
  end_saving (self);
  has_capture = self->n_saved > 0;
  g_hash_table_unref (self->swap_chains);
  g_free (self);
  return has_capture;
}
