#include "widgets/filter/search-bar.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/base/units.h"
#include "widgets/filter/filter-entry.h"
#include "widgets/job.h"

/* A match that takes less of the view than this, or more than all of it, is zoomed to. */
#define SMALLEST_SHARE 0.01
/* The view then shows this many of its lengths on each side. */
#define MARGIN_LENGTHS 3

typedef struct
{
  LsLocatedEvent match;
  guint64 number; /* from 1; 0 for none */
} Position;

struct _LsSearchBar
{
  AdwBin parent_instance;
  LsSelection *selection;
  LsTimeline *timeline;
  LsMatches *matches; /* that the position is among */
  Position position;
  int n_steps; /* still to take; negative for backwards */
  GCancellable *step_job;

  LsFilterEntry *entry; /* template children */
  GtkWidget *arrows;
  GtkLabel *status;
};

typedef struct
{
  LsMatches *matches;
  LsMatchPlace place;
  gboolean is_forward;
} Step;

G_DEFINE_FINAL_TYPE (LsSearchBar, ls_search_bar, ADW_TYPE_BIN)

static void take_steps (LsSearchBar *self);

static void
show_status (LsSearchBar *self)
{
  guint64 count = self->matches ? ls_matches_count (self->matches) : 0;
  g_autofree char *number = ls_format_count (self->position.number);
  g_autofree char *total = ls_format_count (count);
  /* Translators: as in "3 of 1,204", for the matches of a search. */
  g_autofree char *status = self->position.number > 0
                                ? g_strdup_printf (_ ("%s of %s"), number, total)
                                : ls_filter_entry_dup_status (self->entry);

  gtk_label_set_text (self->status, status);
  gtk_widget_set_sensitive (self->arrows, count > 0);
}

static void
show_match (LsSearchBar *self)
{
  const LsEvent *event = &self->position.match.event;
  gint64 length_ns = event->end_ns - event->start_ns;
  gint64 duration_ns = ls_selection_get_capture (self->selection)->duration_ns;
  gint64 margin_ns = MIN (length_ns, duration_ns / MARGIN_LENGTHS) * MARGIN_LENGTHS;
  double share = (double) length_ns / ls_timeline_get_scene (self->timeline)->viewport.span_ns;

  if (length_ns > 0 && (share < SMALLEST_SHARE || share > 1))
    ls_selection_zoom_to (self->selection,
                          (LsRange){ MAX (event->start_ns - margin_ns, 0),
                                     MIN (event->end_ns + margin_ns, duration_ns) });
  ls_selection_set_event (self->selection, &self->position.match, TRUE);
}

static gpointer
find_match (gpointer input, GCancellable *cancellable, GError **error)
{
  const Step *step = input;
  Position *position = g_new0 (Position, 1);

  position->number =
      ls_matches_step (step->matches, step->place, step->is_forward, cancellable, &position->match);
  return position;
}

static void
take_match (gpointer owner, gpointer result, const GError *error)
{
  LsSearchBar *self = owner;
  g_autofree Position *position = result;

  self->position = *position;
  if (position->number > 0)
    show_match (self);
  show_status (self);
  take_steps (self);
}

static void
free_step (gpointer step)
{
  ls_matches_unref (((Step *) step)->matches);
  g_free (step);
}

static LsMatchPlace
get_place_beside (const LsLocatedEvent *located, gboolean is_forward)
{
  return (LsMatchPlace){ located->event.start_ns, located->id + (is_forward ? 1 : 0) };
}

/* Beside the current match, or else a selected match in view, or else at the edge of the view. */
static LsMatchPlace
choose_start (LsSearchBar *self, gboolean is_forward)
{
  LsRange view = ls_viewport_get_range (&ls_timeline_get_scene (self->timeline)->viewport);
  const LsDetails *selected = ls_selection_get_details (self->selection);

  if (self->position.number > 0)
    return get_place_beside (&self->position.match, is_forward);
  if (selected != NULL && ls_matches_has_event (self->matches, selected->own.id)
      && selected->own.event.start_ns >= view.start_ns
      && selected->own.event.start_ns < view.end_ns)
    return get_place_beside (&selected->own, is_forward);
  return (LsMatchPlace){ is_forward ? view.start_ns : view.end_ns };
}

static void
take_steps (LsSearchBar *self)
{
  static const LsJobClass job = { find_match, take_match, free_step, g_free };
  gboolean is_forward = self->n_steps > 0;
  Step step;

  if (self->step_job != NULL || ls_selection_is_scanning (self->selection, LS_MATCHES_FOUND))
    return;
  if (self->matches == NULL || ls_matches_count (self->matches) == 0)
    self->n_steps = 0;
  if (self->n_steps == 0)
    return;
  self->n_steps -= is_forward ? 1 : -1;
  step = (Step){ ls_matches_ref (self->matches), choose_start (self, is_forward), is_forward };
  ls_job_start (&self->step_job, &job, self, g_memdup2 (&step, sizeof step));
}

/* Matches that are being replaced count as none. */
static void
follow_matches (LsSearchBar *self)
{
  LsMatches *matches = ls_selection_is_scanning (self->selection, LS_MATCHES_FOUND)
                           ? NULL
                           : ls_selection_get_matches (self->selection, LS_MATCHES_FOUND);

  if (matches != self->matches)
    {
      ls_job_cancel (&self->step_job);
      g_clear_pointer (&self->matches, ls_matches_unref);
      self->matches = matches ? ls_matches_ref (matches) : NULL;
      self->position.number = 0;
    }
  show_status (self);
  take_steps (self);
}

static void
on_applied (LsSearchBar *self)
{
  self->n_steps = 0;
  follow_matches (self);
}

static void
on_event_changed (LsSearchBar *self)
{
  const LsDetails *selected = ls_selection_get_details (self->selection);

  if (self->position.number > 0
      && (selected == NULL || selected->own.id != self->position.match.id))
    {
      self->position.number = 0;
      show_status (self);
    }
}

/* At once, unlike a GtkSearchBar, which loses the keys typed before it has begun to slide in. */
static void
reveal (LsSearchBar *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self)))
    return;
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
  ls_filter_entry_apply (self->entry);
}

static void
on_accepted (LsSearchBar *self, gboolean is_shifted)
{
  ls_search_bar_step (self, !is_shifted);
}

static void
on_dismissed (LsSearchBar *self)
{
  ls_selection_set_expression (self->selection, LS_MATCHES_FOUND, "", NULL, NULL);
  on_applied (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

static void
ls_search_bar_dispose (GObject *object)
{
  LsSearchBar *self = LS_SEARCH_BAR (object);

  ls_job_cancel (&self->step_job);
  g_clear_pointer (&self->matches, ls_matches_unref);
  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  g_clear_object (&self->selection);
  adw_bin_set_child (ADW_BIN (self), NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), LS_TYPE_SEARCH_BAR);
  G_OBJECT_CLASS (ls_search_bar_parent_class)->dispose (object);
}

static void
ls_search_bar_class_init (LsSearchBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_search_bar_dispose;
  g_type_ensure (LS_TYPE_FILTER_ENTRY);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/search-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LsSearchBar, entry);
  gtk_widget_class_bind_template_child (widget_class, LsSearchBar, arrows);
  gtk_widget_class_bind_template_child (widget_class, LsSearchBar, status);
  gtk_widget_class_bind_template_callback (widget_class, on_accepted);
  gtk_widget_class_bind_template_callback (widget_class, on_dismissed);
}

static void
ls_search_bar_init (LsSearchBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ls_search_bar_set_up (LsSearchBar *self, LsSelection *selection, LsTimeline *timeline)
{
  self->selection = g_object_ref (selection);
  self->timeline = timeline;
  ls_filter_entry_set_up (self->entry, selection, LS_MATCHES_FOUND);
  g_signal_connect_swapped (self->entry, "applied", G_CALLBACK (on_applied), self);
  g_signal_connect_swapped (selection, "filter-changed", G_CALLBACK (follow_matches), self);
  g_signal_connect_swapped (selection, "matches-changed", G_CALLBACK (follow_matches), self);
  g_signal_connect_swapped (selection, "event-changed", G_CALLBACK (on_event_changed), self);
}

void
ls_search_bar_open (LsSearchBar *self)
{
  reveal (self);
  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
}

void
ls_search_bar_step (LsSearchBar *self, gboolean is_forward)
{
  reveal (self);
  if (*ls_selection_get_expression (self->selection, LS_MATCHES_FOUND) == '\0')
    ls_search_bar_open (self);
  self->n_steps += is_forward ? 1 : -1;
  take_steps (self);
}
