/* Going from event to event. Finding the next one and reading its details are jobs, so a command
 * waits its turn, and no key is lost or acts on a selection that is about to change. */
#include <glib/gi18n.h>

#include "model/query/stepping.h"
#include "widgets/job.h"
#include "widgets/timeline/timeline-private.h"

/* More than this are a key held down during a long search. */
#define MAX_WAITING_COMMANDS 16

typedef struct
{
  LsCommandFunc run;
  int direction;
} Command;

typedef struct
{
  LsCapture *capture;
  LsMatches *matches;
  LsLocatedEvent from; /* without a row for a first step */
  int direction;

  /* Up and down: the rows to try, of which the first @n_own_rows are of the same thread. */
  GPtrArray *rows;
  guint n_own_rows;
  gint64 column_ns;
  LsRange in_view;
} Step;

void
ls_timeline_init_stepping (LsTimeline *self)
{
  self->commands = g_array_new (FALSE, FALSE, sizeof (Command));
  self->column_ns = LS_NO_TIME;
}

static gboolean
is_busy (const LsTimeline *self)
{
  return self->step_job != NULL || self->awaits_details;
}

static gboolean
run_commands (gpointer data)
{
  LsTimeline *self = data;

  self->commands_idle = 0;
  while (self->commands->len > 0 && !is_busy (self))
    {
      Command command = g_array_index (self->commands, Command, 0);

      g_array_remove_index (self->commands, 0);
      command.run (self, command.direction);
    }
  return G_SOURCE_REMOVE;
}

/* From an idle, as the selection has more signals to emit first. */
void
ls_timeline_run_waiting (LsTimeline *self)
{
  if (self->commands->len > 0 && self->commands_idle == 0)
    self->commands_idle = g_idle_add_full (G_PRIORITY_DEFAULT, run_commands, self, NULL);
}

void
ls_timeline_run (LsTimeline *self, LsCommandFunc command, int direction)
{
  if (self->commands->len == 0 && !is_busy (self))
    command (self, direction);
  else if (self->commands->len < MAX_WAITING_COMMANDS)
    g_array_append_vals (self->commands, &(Command){ command, direction }, 1);
}

void
ls_timeline_run_next (LsTimeline *self, LsCommandFunc command)
{
  g_array_prepend_vals (self->commands, &(Command){ command }, 1);
}

void
ls_timeline_select (LsTimeline *self, const LsLocatedEvent *event, gboolean reveal)
{
  ls_job_cancel (&self->step_job);
  self->awaits_details = TRUE;
  ls_selection_set_event (self->selection, event, reveal);
}

void
ls_timeline_select_nothing (LsTimeline *self, int direction)
{
  /* The lane stays current, so that the keys can go on from it. */
  if (self->scene.selected == NULL || self->pointer_is_latest)
    self->scene.current = (LsItemKey){ 0 };
  g_array_set_size (self->commands, 0);
  ls_selection_set_range (self->selection, (LsRange){ 0 });
  ls_timeline_select (self, NULL, FALSE);
  ls_timeline_share_deselection (self);
}

static gboolean
is_nesting (const LsRow *row)
{
  return row->role == LS_ROW_NESTED || row->role == LS_ROW_OVERLAPPING;
}

/* A parent or a child must lie at the event's own time; anything else need only be in view. */
static gboolean
try_rows (const Step *step, gboolean wants_only_kin, GCancellable *cancellable,
          LsLocatedEvent *found)
{
  const LsEvent *event = &step->from.event;
  LsRange own_time = { event->start_ns, MAX (event->end_ns, event->start_ns + 1) };

  for (guint i = 0; i < step->rows->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LsRow *row = g_ptr_array_index (step->rows, i);
      gboolean is_kin = i < step->n_own_rows && is_nesting (row);
      LsRange range = is_kin ? own_time : step->in_view;

      if ((is_kin || !wants_only_kin)
          && ls_step_into (row, CLAMP (step->column_ns, range.start_ns, range.end_ns - 1), range,
                           step->matches, cancellable, found))
        return TRUE;
    }
  return FALSE;
}

static gpointer
find_step (gpointer input, GCancellable *cancellable, GError **error)
{
  const Step *step = input;
  LsLocatedEvent found;
  gboolean is_found;

  if (step->rows == NULL)
    is_found = ls_step_along (&step->from, step->direction > 0, step->matches, cancellable, &found);
  else
    /* Instants lie between a slice and its API calls, but must not come between them. */
    is_found = (step->n_own_rows > 0 && is_nesting (step->from.row)
                && try_rows (step, TRUE, cancellable, &found))
               || try_rows (step, FALSE, cancellable, &found);
  return is_found ? g_memdup2 (&found, sizeof found) : NULL;
}

static void
take_step (gpointer owner, gpointer result, const GError *error)
{
  LsTimeline *self = owner;
  g_autofree LsLocatedEvent *found = result;

  if (found != NULL)
    ls_timeline_select (self, found, TRUE);
  else if (self->scene.selected == NULL)
    ls_timeline_notify (self, self->scene.filtered ? _ ("No event in view here matches the filter")
                                                   : _ ("There is no event in view here"));
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
  ls_timeline_run_waiting (self);
}

static void
free_step (gpointer data)
{
  Step *step = data;

  g_clear_pointer (&step->matches, ls_matches_unref);
  g_clear_pointer (&step->rows, g_ptr_array_unref);
  ls_capture_unref (step->capture);
  g_free (step);
}

static void
start_step (LsTimeline *self, Step step)
{
  static const LsJobClass job = { find_step, take_step, free_step, g_free };
  LsMatches *matches = ls_selection_get_matches (self->selection, LS_MATCHES_FILTERED);
  LsViewport target = ls_timeline_get_target (self);

  step.capture = ls_capture_ref (ls_selection_get_capture (self->selection));
  step.matches = matches ? ls_matches_ref (matches) : NULL;
  step.column_ns = self->column_ns;
  step.in_view = ls_viewport_get_range (&target);
  if (self->scene.selected != NULL)
    step.from = self->scene.selected->own;
  ls_job_start (&self->step_job, &job, self, g_memdup2 (&step, sizeof step));
}

void
ls_timeline_step_sideways (LsTimeline *self, int direction)
{
  self->column_ns = LS_NO_TIME;
  if (self->scene.selected != NULL)
    start_step (self, (Step){ .direction = direction });
  else
    ls_timeline_pan (self, direction * LS_PAN_SHARE * self->scene.viewport.width_px,
                     LS_MOVE_SMOOTH);
}

static void
add_shown_rows (GPtrArray *rows, const LsLayoutItem *item, int direction)
{
  for (guint i = 0; i < item->n_rows; i++)
    g_ptr_array_add (
        rows, (gpointer) ls_layout_item_get_row (item, direction > 0 ? i : item->n_rows - 1 - i));
}

/* The rest of the event's own lane, folded or not, and then the rows that other lanes show. */
static Step
plan_vertical_step (const LsTimeline *self, const LsRow *row, int direction)
{
  const LsLayout *layout = self->layout;
  const LsLayoutItem *item = ls_layout_find_lane (layout, row->lane);
  Step step = { .direction = direction, .rows = g_ptr_array_new () };

  for (gint64 i = (gint64) ls_row_find_index (row) + direction; i >= 0 && i < row->lane->rows->len;
       i += direction)
    g_ptr_array_add (step.rows, (gpointer) ls_lane_get_row (row->lane, (guint) i));
  step.n_own_rows = step.rows->len;
  while (item != NULL
         && (item = direction > 0 ? ls_layout_get_next (layout, item)
                                  : ls_layout_get_previous (layout, item))
                != NULL)
    {
      add_shown_rows (step.rows, item, direction);
      if (item->lane != NULL
          && ls_layout_get_owner (layout, item->lane) == ls_layout_get_owner (layout, row->lane))
        step.n_own_rows = step.rows->len;
    }
  return step;
}

void
ls_timeline_step_vertically (LsTimeline *self, int direction)
{
  const LsLocatedEvent *own = self->scene.selected ? &self->scene.selected->own : NULL;

  if (own == NULL)
    {
      ls_timeline_step_lanes (self, direction);
      return;
    }
  /* As in a text, up and then down again leads back. */
  if (self->column_ns < own->event.start_ns || self->column_ns > own->event.end_ns)
    self->column_ns = CLAMP (self->target.start_ns, own->event.start_ns, own->event.end_ns);
  start_step (self, plan_vertical_step (self, own->row, direction));
}

/* Slices before the strips above them, which are rarely what is wanted. */
static void
add_first_rows (GPtrArray *rows, const LsLayoutItem *item)
{
  for (int wants_slices = TRUE; wants_slices >= FALSE; wants_slices--)
    for (guint i = 0; i < item->n_rows; i++)
      {
        const LsRow *row = ls_layout_item_get_row (item, i);

        if ((ls_row_role_has_slices (row->role) || row->role == LS_ROW_SAMPLES
             || row->role == LS_ROW_FRAMES)
            == wants_slices)
          g_ptr_array_add (rows, (gpointer) row);
      }
}

void
ls_timeline_enter (LsTimeline *self, int direction)
{
  const LsLayoutItem *current = ls_timeline_get_current (self);
  const LsLayoutItem *item =
      current ? current : ls_scene_find_item_from (&self->scene, LS_LANES_TOP_PX);
  LsViewport target = ls_timeline_get_target (self);
  GPtrArray *rows;

  if (self->scene.current_note > 0 || self->scene.selected != NULL)
    {
      (self->scene.current_note > 0 ? ls_timeline_edit_note : ls_timeline_select_event_time) (self,
                                                                                              0);
      return;
    }
  if (current != NULL && current->lane == NULL)
    {
      ls_timeline_toggle_fold (self, 0);
      return;
    }
  rows = g_ptr_array_new ();
  for (; item != NULL; item = current ? NULL : ls_layout_get_next (self->layout, item))
    add_first_rows (rows, item);
  self->column_ns = ls_viewport_to_time (&target, target.width_px / 2);
  start_step (self, (Step){ .rows = rows });
}

void
ls_timeline_follow_link (LsTimeline *self, guint index)
{
  const LsDetails *details = self->scene.selected;

  if (details != NULL && index < details->links->len)
    ls_timeline_select (self, &g_array_index (details->links, LsLinkDetail, index).other, TRUE);
}

void
ls_timeline_follow_links (LsTimeline *self, int direction)
{
  const LsDetails *details = self->scene.selected;
  LsLinkDirection wanted = direction > 0 ? LS_LINKS_OUTGOING : LS_LINKS_INCOMING;
  guint count = 0;
  guint index = 0;

  for (guint i = 0; details != NULL && i < details->links->len; i++)
    if (g_array_index (details->links, LsLinkDetail, i).direction == wanted)
      {
        index = i;
        count++;
      }
  if (count == 1)
    ls_timeline_follow_link (self, index);
  else if (count > 1)
    ls_timeline_show_links_menu (self, wanted);
  else if (details == NULL)
    ls_timeline_notify (self, _ ("Select an event to follow its links"));
  else
    ls_timeline_notify (self, direction > 0 ? _ ("No link leads on from this event")
                                            : _ ("No link leads to this event"));
}
