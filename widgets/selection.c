#include "widgets/job.h"
#include "widgets/selection-private.h"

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
  FILTER_CHANGED,
  SCOPE_CHANGED,
  HIGHLIGHT_CHANGED,
  MATCHES_CHANGED,
  FRAMES_CHANGED,
  NOTES_CHANGED,
  ZOOM,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LsSelection, ls_selection, G_TYPE_OBJECT)

static void
ls_selection_finalize (GObject *object)
{
  LsSelection *self = LS_SELECTION (object);

  ls_job_cancel (&self->details_job);
  ls_job_cancel (&self->frames_job);
  g_clear_pointer (&self->frames, ls_frame_set_unref);
  g_free (self->frame_choice);
  g_clear_object (&self->notebook);
  g_clear_pointer (&self->details, ls_details_free);
  g_clear_pointer (&self->lanes, g_bytes_unref);
  for (guint role = 0; role < LS_N_MATCH_ROLES; role++)
    ls_match_query_clear (&self->queries[role]);
  ls_capture_unref (self->capture);
  G_OBJECT_CLASS (ls_selection_parent_class)->finalize (object);
}

static void
ls_selection_class_init (LsSelectionClass *klass)
{
  static const char *const names[ZOOM] = { "range-changed",     "event-changed",   "reveal",
                                           "capture-read",      "filter-changed",  "scope-changed",
                                           "highlight-changed", "matches-changed", "frames-changed",
                                           "notes-changed" };

  G_OBJECT_CLASS (klass)->finalize = ls_selection_finalize;
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    signals[i] = g_signal_new (names[i], LS_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
  signals[ZOOM] = g_signal_new ("zoom", LS_TYPE_SELECTION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
ls_selection_init (LsSelection *self)
{
  for (guint role = 0; role < LS_N_MATCH_ROLES; role++)
    self->queries[role] = (LsMatchQuery){ self, g_strdup ("") };
}

LsSelection *
ls_selection_new (LsCapture *capture)
{
  LsSelection *self = g_object_new (LS_TYPE_SELECTION, NULL);
  g_autoptr (LsNotebook) notebook = ls_notebook_new (capture);

  self->capture = ls_capture_ref (capture);
  ls_selection_set_notebook (self, notebook);
  ls_selection_find_frames (self);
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

GBytes *
ls_selection_get_lanes (LsSelection *self)
{
  return self->lanes;
}

void
ls_selection_set_range_over (LsSelection *self, LsRange range, GBytes *lanes)
{
  g_autoptr (GBytes) previous = self->lanes;
  gboolean is_empty = ls_range_length (range) <= 0;

  self->lanes = lanes != NULL && !is_empty ? g_bytes_ref (lanes) : NULL;
  if (is_empty)
    range = (LsRange){ 0 };
  if (range.start_ns == self->range.start_ns && range.end_ns == self->range.end_ns
      && (previous && self->lanes ? g_bytes_equal (previous, self->lanes)
                                  : previous == self->lanes))
    return;
  self->range = range;
  g_signal_emit (self, signals[RANGE_CHANGED], 0);
  g_signal_emit (self, signals[SCOPE_CHANGED], 0);
}

void
ls_selection_set_range (LsSelection *self, LsRange range)
{
  ls_selection_set_range_over (self, range, NULL);
}

void
ls_selection_zoom_to (LsSelection *self, LsRange range)
{
  g_signal_emit (self, signals[ZOOM], 0, &range);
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

GPtrArray *
ls_selection_get_notes (LsSelection *self)
{
  return ls_notebook_get_notes (self->notebook);
}

LsNotebook *
ls_selection_get_notebook (LsSelection *self)
{
  return self->notebook;
}

static void
emit_notes_changed (LsSelection *self)
{
  g_signal_emit (self, signals[NOTES_CHANGED], 0);
}

void
ls_selection_set_notebook (LsSelection *self, LsNotebook *notebook)
{
  if (self->notebook != NULL)
    g_signal_handlers_disconnect_by_data (self->notebook, self);
  g_set_object (&self->notebook, notebook);
  g_signal_connect_object (notebook, "changed", G_CALLBACK (emit_notes_changed), self,
                           G_CONNECT_SWAPPED);
  emit_notes_changed (self);
}
