#include "widgets/selection.h"

#include "widgets/job.h"

struct _LsSelection
{
  GObject parent_instance;
  LsCapture *capture;
  LsRange range;
  LsDetails *details;
  GCancellable *details_job;
  gboolean wants_reveal;
};

typedef struct
{
  LsCapture *capture;
  LsLocatedEvent event;
} Request;

enum
{
  RANGE_CHANGED,
  EVENT_CHANGED,
  REVEAL,
  CAPTURE_READ,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LsSelection, ls_selection, G_TYPE_OBJECT)

static void
ls_selection_finalize (GObject *object)
{
  LsSelection *self = LS_SELECTION (object);

  ls_job_cancel (&self->details_job);
  g_clear_pointer (&self->details, ls_details_free);
  ls_capture_unref (self->capture);
  G_OBJECT_CLASS (ls_selection_parent_class)->finalize (object);
}

static void
ls_selection_class_init (LsSelectionClass *klass)
{
  static const char *const names[N_SIGNALS] = { "range-changed", "event-changed", "reveal",
                                                "capture-read" };

  G_OBJECT_CLASS (klass)->finalize = ls_selection_finalize;
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], LS_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
ls_selection_init (LsSelection *self)
{
}

LsSelection *
ls_selection_new (LsCapture *capture)
{
  LsSelection *self = g_object_new (LS_TYPE_SELECTION, NULL);

  self->capture = ls_capture_ref (capture);
  return self;
}

LsCapture *
ls_selection_get_capture (LsSelection *self)
{
  return self->capture;
}

LsRange
ls_selection_get_range (LsSelection *self)
{
  return self->range;
}

void
ls_selection_set_range (LsSelection *self, LsRange range)
{
  if (ls_range_length (range) <= 0)
    range = (LsRange){ 0 };
  if (range.start_ns == self->range.start_ns && range.end_ns == self->range.end_ns)
    return;
  self->range = range;
  g_signal_emit (self, signals[RANGE_CHANGED], 0);
}

const LsDetails *
ls_selection_get_details (LsSelection *self)
{
  return self->details;
}

static gpointer
read_details (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;

  return ls_details_new (request->capture, &request->event);
}

static void
take_details (gpointer owner, gpointer details, const GError *error)
{
  LsSelection *self = owner;
  g_autoptr (LsDetails) previous = self->details;

  self->details = details;
  g_signal_emit (self, signals[EVENT_CHANGED], 0);
  if (details != NULL && self->wants_reveal)
    g_signal_emit (self, signals[REVEAL], 0);
  ls_selection_note_capture_read (self);
}

static void
free_request (gpointer request)
{
  ls_capture_unref (((Request *) request)->capture);
  g_free (request);
}

void
ls_selection_set_event (LsSelection *self, const LsLocatedEvent *event, gboolean reveal)
{
  static const LsJobClass job = { read_details, take_details, free_request,
                                  (GDestroyNotify) ls_details_free };

  self->wants_reveal = reveal;
  if (event != NULL)
    {
      ls_job_start (
          &self->details_job, &job, self,
          g_memdup2 (&(Request){ ls_capture_ref (self->capture), *event }, sizeof (Request)));
      return;
    }
  ls_job_cancel (&self->details_job);
  take_details (self, NULL, NULL);
}

void
ls_selection_note_capture_read (LsSelection *self)
{
  g_signal_emit (self, signals[CAPTURE_READ], 0);
}
