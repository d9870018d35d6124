/* The commands that make, remove and go to notes. The current note is the one that was last made,
 * clicked or gone to; it stays so until the selection moves on. */
#include <glib/gi18n.h>

#include "widgets/timeline/timeline-private.h"

/* Going to a note zooms in on one that is narrower than this, until it takes this share of the
 * view. */
#define MIN_VISIBLE_PX 8
#define ZOOMED_SHARE 0.2
#define FIT_MARGIN 0.1

static LsNotebook *
get_notebook (const LsTimeline *self)
{
  return ls_selection_get_notebook (self->selection);
}

const LsNote *
ls_timeline_get_current_note (const LsTimeline *self)
{
  return ls_notes_find (self->scene.notes, self->scene.current_note);
}

void
ls_timeline_set_current_note (LsTimeline *self, guint number)
{
  if (number == self->scene.current_note)
    return;
  self->scene.current_note = number;
  ls_timeline_describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_timeline_take_notes (LsTimeline *self)
{
  g_autoptr (GPtrArray) previous = self->notes;

  self->scene.notes = self->notes = g_ptr_array_ref (ls_selection_get_notes (self->selection));
  if (ls_timeline_get_current_note (self) == NULL)
    ls_timeline_set_current_note (self, 0);
  ls_note_list_update (self->note_list);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

guint
ls_timeline_add_note (LsTimeline *self, const LsNote *note)
{
  guint number = ls_notebook_put (get_notebook (self), note);

  ls_timeline_set_current_note (self, number);
  if (number == 0)
    ls_timeline_notify (self, _ ("There is no room for more notes. Remove some first."));
  return number;
}

static void
remove_note (LsTimeline *self, const LsNote *note)
{
  g_autofree char *notice =
      ls_note_is_bare (note)
          ? NULL
          : g_strdup_printf (_ ("Removed note %u. Ctrl+Z brings it back."), note->number);

  ls_notebook_remove (get_notebook (self), note->number);
  if (notice != NULL)
    ls_timeline_notify (self, notice);
}

static LsNote
make_marker (const LsTimeline *self, gint64 time_ns)
{
  time_ns = CLAMP (time_ns, 0, self->scene.capture->duration_ns);
  return (LsNote){ LS_NOTE_MARKER, .span = { time_ns, time_ns } };
}

void
ls_timeline_toggle_marker_at (LsTimeline *self, gint64 time_ns)
{
  LsNote marker = make_marker (self, time_ns);
  const LsNote *present = ls_notes_find_at (self->scene.notes, &marker);

  if (present != NULL)
    remove_note (self, present);
  else
    ls_timeline_add_note (self, &marker);
  self->is_at_note = FALSE;
}

gint64
ls_timeline_choose_marker_time (const LsTimeline *self, double x_px, double y_px)
{
  const LsScene *scene = &self->scene;
  const LsNote *marker = ls_scene_find_marker (scene, x_px, y_px);
  gint64 time_ns = ls_viewport_to_time (&scene->viewport, x_px - scene->header_width_px);

  if (marker != NULL)
    return marker->span.start_ns;
  if (self->snaps)
    ls_scene_snap (scene, x_px, y_px, &time_ns);
  return time_ns;
}

static gboolean
is_pointing (const LsTimeline *self)
{
  return self->has_pointer && self->pointer_is_latest
         && self->pointer_x_px >= self->scene.header_width_px
         && self->pointer_y_px >= LS_OVERVIEW_HEIGHT_PX;
}

/* Where the keys put a marker. Brings that time into view. */
static gint64
seek_marker_time (LsTimeline *self)
{
  const LsScene *scene = &self->scene;
  const LsNote *last = self->is_at_note ? ls_timeline_get_current_note (self) : NULL;
  LsViewport target = ls_timeline_get_target (self);
  gint64 time_ns = ls_viewport_to_time (&target, target.width_px / 2);

  if (is_pointing (self))
    time_ns = ls_timeline_choose_marker_time (self, self->pointer_x_px, self->pointer_y_px);
  else if (last != NULL)
    time_ns = last->span.start_ns;
  else if (scene->selected != NULL)
    time_ns = scene->selected->own.event.start_ns;
  else if (ls_range_length (scene->selection) > 0)
    time_ns = scene->selection.start_ns;
  ls_timeline_bring_into_view (self, (LsRange){ time_ns, time_ns });
  return time_ns;
}

void
ls_timeline_toggle_marker (LsTimeline *self, int direction)
{
  ls_timeline_toggle_marker_at (self, seek_marker_time (self));
}

void
ls_timeline_note_moment_at (LsTimeline *self, gint64 time_ns)
{
  LsNote marker = make_marker (self, time_ns);

  ls_timeline_write_note (self, &marker);
}

void
ls_timeline_note_moment (LsTimeline *self, int direction)
{
  ls_timeline_note_moment_at (self, seek_marker_time (self));
}

void
ls_timeline_note_range (LsTimeline *self, int direction)
{
  const LsScene *scene = &self->scene;
  LsNote note = { LS_NOTE_RANGE, .span = scene->selection };

  if (ls_range_length (note.span) == 0 && scene->selected != NULL)
    note.span = ls_event_get_span (&scene->selected->own.event);
  note.span =
      (LsRange){ MAX (note.span.start_ns, 0), MIN (note.span.end_ns, scene->capture->duration_ns) };
  if (ls_range_length (note.span) <= 0)
    {
      ls_timeline_notify (self,
                          _ ("Select a range first: drag, or hold Shift and press an arrow key."));
      return;
    }
  ls_timeline_bring_into_view (self, note.span);
  ls_timeline_write_note (self, &note);
}

static void
reveal_row (LsTimeline *self, const LsNote *note)
{
  if (note->kind == LS_NOTE_CALLOUT)
    ls_timeline_scroll_to_row (self, ls_capture_get_row (self->scene.capture, note->row));
}

LsNote
ls_note_make_callout (const LsLocatedEvent *event)
{
  gint64 duration_ns = event->row->capture->duration_ns;
  gint64 start_ns = CLAMP (event->event.start_ns, 0, duration_ns);

  return (LsNote){ LS_NOTE_CALLOUT,
                   .span = { start_ns, CLAMP (event->event.end_ns, start_ns, duration_ns) },
                   .row = event->row->id };
}

/* The selected event, or else the one under the pointer. */
void
ls_timeline_note_event (LsTimeline *self, int direction)
{
  const LsScene *scene = &self->scene;
  const LsLocatedEvent *event = scene->selected ? &scene->selected->own : scene->hovered;
  LsNote note;

  if (event == NULL)
    {
      ls_timeline_notify (self, _ ("Select a slice first: click it, or press Enter."));
      return;
    }
  note = ls_note_make_callout (event);
  ls_timeline_bring_into_view (self, note.span);
  reveal_row (self, &note);
  ls_timeline_write_note (self, &note);
}

/* The current note, or else the one under the pointer, or else the selected event's. */
static const LsNote *
choose_note (LsTimeline *self)
{
  const LsScene *scene = &self->scene;
  const LsNote *note = ls_timeline_get_current_note (self);
  LsNote callout =
      scene->selected ? ls_note_make_callout (&scene->selected->own) : (LsNote){ LS_N_NOTE_KINDS };

  if (note == NULL && is_pointing (self))
    note = ls_scene_find_note (scene, self->pointer_x_px, self->pointer_y_px);
  if (note == NULL)
    note = ls_notes_find_at (scene->notes, &callout);
  if (note == NULL)
    ls_timeline_notify (self, _ ("Choose a note first: click it, or press J."));
  return note;
}

void
ls_timeline_edit_note (LsTimeline *self, int direction)
{
  const LsNote *note = choose_note (self);

  if (note == NULL)
    return;
  ls_timeline_bring_into_view (self, note->span);
  reveal_row (self, note);
  ls_timeline_write_note (self, note);
}

void
ls_timeline_remove_note (LsTimeline *self, int direction)
{
  const LsNote *note = choose_note (self);

  if (note != NULL)
    remove_note (self, note);
}

void
ls_timeline_select_note_time (LsTimeline *self, int direction)
{
  const LsNote *note = choose_note (self);

  if (note != NULL)
    ls_selection_set_range (self->selection, note->span);
}

void
ls_timeline_remove_notes (LsTimeline *self, int direction)
{
  guint count = self->scene.notes->len;
  g_autofree char *notice =
      g_strdup_printf (ngettext ("Removed %u note. Ctrl+Z brings it back.",
                                 "Removed %u notes. Ctrl+Z brings them back.", count),
                       count);

  ls_notebook_remove_all (get_notebook (self));
  if (count > 0)
    ls_timeline_notify (self, notice);
}

/* The first of @notes that is not just the same in @others. */
static const LsNote *
find_difference (const GPtrArray *notes, const GPtrArray *others)
{
  for (guint i = 0; i < notes->len; i++)
    if (ls_notes_get (notes, i) != ls_notes_find (others, ls_notes_get (notes, i)->number))
      return ls_notes_get (notes, i);
  return NULL;
}

/* Shows the place, so that nothing changes unseen. */
void
ls_timeline_undo (LsTimeline *self, int direction)
{
  g_autoptr (GPtrArray) before = g_ptr_array_ref (self->notes);
  const LsNote *back;
  const LsNote *gone;

  if (!ls_notebook_step (get_notebook (self), direction))
    {
      ls_timeline_notify (self, direction > 0 ? _ ("There is nothing to redo")
                                              : _ ("There is no change of the notes to undo"));
      return;
    }
  back = find_difference (self->notes, before);
  gone = find_difference (before, self->notes);
  if (back != NULL || gone != NULL)
    ls_timeline_bring_into_view (self, (back ? back : gone)->span);
  if (self->notice != NULL)
    ls_timeline_notify (self, direction > 0 ? _ ("Redone") : _ ("Undone"));
  ls_timeline_set_current_note (self, back ? back->number : 0);
}

gboolean
ls_timeline_go_to_note (LsTimeline *self, guint number)
{
  const LsNote *note = ls_notes_find (self->scene.notes, number);
  LsViewport target = ls_timeline_get_target (self);
  gint64 length_ns = note ? ls_range_length (note->span) : 0;

  if (note == NULL)
    return FALSE;
  if ((double) length_ns > target.span_ns)
    ls_viewport_fit (&target, note->span, FIT_MARGIN);
  else if (length_ns > 0
           && (double) length_ns < MIN_VISIBLE_PX * ls_viewport_get_ns_per_px (&target))
    ls_viewport_fit (&target, note->span, (1 / ZOOMED_SHARE - 1) / 2);
  else
    ls_viewport_center (&target, note->span.start_ns + length_ns / 2);
  ls_timeline_move (self, &target, LS_MOVE_JUMP);
  reveal_row (self, note);
  self->is_at_note = TRUE;
  self->pointer_is_latest = FALSE;
  ls_timeline_update_hover (self);
  ls_timeline_set_current_note (self, number);
  return TRUE;
}

/* From the note last gone to, or else from the middle of the view; round at the ends. */
void
ls_timeline_step_notes (LsTimeline *self, int direction)
{
  const LsNote *last = self->is_at_note ? ls_timeline_get_current_note (self) : NULL;
  LsViewport target = ls_timeline_get_target (self);
  gint64 middle_ns = ls_viewport_to_time (&target, target.width_px / 2) + (direction > 0);
  guint count = self->notes->len;
  guint index = 0;

  if (count == 0)
    {
      ls_timeline_tell_of_no_notes (self);
      return;
    }
  while (index < count
         && (last ? ls_notes_get (self->notes, index) != last
                  : ls_notes_get (self->notes, index)->span.start_ns < middle_ns))
    index++;
  index += direction > 0 ? last != NULL : count - 1;
  ls_timeline_go_to_note (self, ls_notes_get (self->notes, index % count)->number);
}

void
ls_timeline_tell_of_no_notes (LsTimeline *self)
{
  ls_timeline_notify (self, _ ("There are no notes. M marks a moment, R the range and C a slice."));
}
