/* The stream of frames that a view has chosen, and its judged frames. */
#include "widgets/job.h"
#include "widgets/selection-private.h"

typedef struct
{
  LsCapture *capture;
  char *choice;
} Request;

static gpointer
judge (gpointer input, GCancellable *cancellable, GError **error)
{
  return ls_frame_set_acquire (((Request *) input)->capture, ((Request *) input)->choice,
                               cancellable);
}

static void
take_frames (gpointer owner, gpointer frames, const GError *error)
{
  LsSelection *self = owner;
  g_autoptr (LsFrameSet) previous = self->frames;

  self->frames = frames;
  g_signal_emit_by_name (self, "frames-changed");
  ls_selection_note_capture_read (self);
}

static void
free_request (gpointer data)
{
  Request *request = data;

  ls_capture_unref (request->capture);
  g_free (request->choice);
  g_free (request);
}

void
ls_selection_find_frames (LsSelection *self)
{
  static const LsJobClass job = { judge, take_frames, free_request,
                                  (GDestroyNotify) ls_frame_set_unref };
  Request request = { ls_capture_ref (self->capture), g_strdup (self->frame_choice) };

  ls_job_start (&self->frames_job, &job, self, g_memdup2 (&request, sizeof request));
}

const char *
ls_selection_get_frame_choice (LsSelection *self)
{
  return self->frame_choice;
}

void
ls_selection_set_frame_choice (LsSelection *self, const char *choice)
{
  g_autofree char *previous = self->frame_choice;

  self->frame_choice = g_strdup (choice);
  if (g_strcmp0 (previous, choice) != 0)
    ls_selection_find_frames (self);
}

LsFrameSet *
ls_selection_get_frames (LsSelection *self)
{
  return self->frames;
}

gboolean
ls_selection_is_finding_frames (LsSelection *self)
{
  return self->frames_job != NULL;
}

gboolean
ls_selection_find_frame (LsSelection *self, guint *index)
{
  return self->frames != NULL && ls_frame_set_find_span (self->frames, self->range, index);
}

void
ls_selection_go_to_frame (LsSelection *self, guint index)
{
  LsRange span = ls_frame_get_span (ls_frames_get (self->frames->frames, index));
  gint64 margin_ns = ls_range_length (span) / 4;

  if (ls_range_length (span) == 0)
    return;
  /* An event of another frame would stay in the details, and take the keys, out of view. */
  if (self->details != NULL
      && (self->details->own.event.end_ns < span.start_ns
          || self->details->own.event.start_ns >= span.end_ns))
    ls_selection_set_event (self, NULL, FALSE);
  ls_selection_set_range (self, span);
  ls_selection_zoom_to (self,
                        (LsRange){ MAX (span.start_ns - margin_ns, 0),
                                   MIN (span.end_ns + margin_ns, self->capture->duration_ns) });
}
