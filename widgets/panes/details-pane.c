#include "widgets/panes/details-pane.h"

#include <glib/gi18n.h>

#include "config.h"
#include "model/analysis/knowledge/counter-notes.h"
#include "model/analysis/knowledge/module-notes.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "model/store/stored-draws.h"
#include "widgets/event-text.h"
#include "widgets/panes/subject-sheet.h"
#include "widgets/renderdoc-link.h"

#define MAX_TITLE_CHARACTERS 200
/* A longer name may not fit the title bar, and is repeated in full below. */
#define SHORT_TITLE_CHARACTERS 36
#define MAX_LINK_BUTTONS 50
#define MAX_STACK_DEPTH 200
#define TARGET_KEY "target"

struct _LsDetailsPane
{
  AdwBin parent_instance;
  LsSelection *selection;
  LsSubject *subject;

  GtkLabel *title; /* template children */
  GtkScrolledWindow *scroller;
  GtkToggleButton *subject_button;
  GtkToggleButton *event_button;
};

G_DEFINE_FINAL_TYPE (LsDetailsPane, ls_details_pane, ADW_TYPE_BIN)

static void
add_hints (LsSheet *sheet, const LsCapture *capture)
{
  ls_sheet_add_pair (sheet, _ ("Click a row"), _ ("Show it in the timeline"));
  ls_sheet_add_pair (sheet, _ ("Ctrl+K"), _ ("Filter everything"));
  if (!ls_capture_has_time_axis (capture))
    return;
  ls_sheet_add_pair (sheet, _ ("Click a slice"), _ ("Its details and links"));
  ls_sheet_add_pair (sheet, _ ("Double-click"), _ ("Zoom to it"));
  ls_sheet_add_pair (sheet, _ ("Drag"), _ ("Narrow the panes to a range"));
  ls_sheet_add_pair (sheet, _ ("W and S"), _ ("Zoom; also Ctrl+wheel"));
  ls_sheet_add_pair (sheet, _ ("A and D"), _ ("Pan; also right-drag"));
  ls_sheet_add_pair (sheet, _ ("F"), _ ("Fit the selection"));
  ls_sheet_add_pair (sheet, _ ("Ctrl+?"), _ ("All shortcuts"));
}

static const char *
name_measure (const LsLocatedEvent *own)
{
  if (own->row->role == LS_ROW_JOBS && own->event.value > 0)
    return _ ("Time running");
  if (own->row->role == LS_ROW_QUEUED)
    return _ ("In the queue");
  return own->row->role == LS_ROW_VALUES ? _ ("Value") : _ ("Duration");
}

/* What an event's parent label is to it. */
static const char *
name_parent (LsRowRole role)
{
  if (role == LS_ROW_STATES)
    return _ ("Woken by");
  return role == LS_ROW_SAMPLES ? _ ("Event") : _ ("Inside");
}

static const char *
name_category (LsRowRole role)
{
  if (role == LS_ROW_CORE)
    return _ ("Process");
  return role == LS_ROW_SAMPLES ? _ ("Module") : _ ("Category");
}

static void
add_facts (LsSheet *sheet, const LsLocatedEvent *own)
{
  const LsCapture *capture = own->row->capture;
  LsRowRole role = own->row->role;
  const char *category = ls_capture_get_category (capture, own->event.label);
  g_autofree char *measure = ls_event_dup_measure (own);
  g_autofree char *start = ls_event_dup_start (own);
  g_autofree char *lane = ls_lane_dup_full_title (own->row->lane);
  g_autofree char *value = role == LS_ROW_JOBS
                               ? ls_format_duration ((gint64) (own->event.value - 1))
                               : ls_format_count (own->event.value);

  if (role == LS_ROW_JOBS && own->event.value > 0)
    ls_sheet_add_pair (sheet, _ ("Time queued"), value);
  if (measure != NULL)
    ls_sheet_add_pair (sheet, name_measure (own), measure);
  ls_sheet_add_pair (sheet, measure == NULL || role == LS_ROW_VALUES ? _ ("Time") : _ ("Starts"),
                     start);
  ls_sheet_add_pair (sheet, _ ("Lane"), lane);
  if (own->event.parent_label != 0)
    ls_sheet_add_pair (sheet, name_parent (role),
                       ls_capture_get_name (capture, own->event.parent_label));
  if (role == LS_ROW_SAMPLES)
    ls_sheet_add_pair (sheet, _ ("Weight"), value);
  if (*category != '\0')
    ls_sheet_add_pair (sheet, name_category (role), category);
}

/* A line on a well-known counter, or on a sample's module. */
static void
add_explanation (LsSheet *sheet, const LsLocatedEvent *own)
{
  const char *text = NULL;

  if (own->row->lane->kind == LS_LANE_COUNTER)
    text = ls_counter_note_of_name (own->row->lane->name).definition;
  else if (own->row->role == LS_ROW_SAMPLES)
    text = ls_module_note_find (ls_capture_get_category (own->row->capture, own->event.label))
               .explanation;
  if (text != NULL)
    ls_sheet_add_paragraph (sheet, text, "dim-label");
}

static void
add_stack (LsSheet *sheet, const LsCapture *capture, guint32 id)
{
  if (id == 0 || id >= capture->stacks->len)
    return;
  ls_sheet_add_heading (sheet, _ ("Stack, innermost first"));
  for (guint depth = 0; id != 0 && depth < MAX_STACK_DEPTH; depth++)
    {
      const LsStack *stack = ls_capture_get_stack (capture, id);

      ls_sheet_add_pair (sheet, ls_capture_get_category (capture, stack->function),
                         ls_capture_get_name (capture, stack->function));
      id = stack->caller;
    }
  if (id != 0)
    ls_sheet_add_paragraph (sheet, "…", "dim-label");
}

static void
follow_link (LsDetailsPane *self, GtkButton *button)
{
  ls_selection_set_event (self->selection, g_object_get_data (G_OBJECT (button), TARGET_KEY), TRUE);
}

static char *
dup_distance (const LsLocatedEvent *own, const LsLocatedEvent *other)
{
  gint64 distance_ns = other->event.start_ns - own->event.start_ns;
  g_autofree char *distance = ls_format_duration (ABS (distance_ns));

  /* Translators: %s is the time between the starts of two slices. */
  return distance_ns < 0 ? g_strdup_printf (_ ("%s earlier"), distance)
                         : g_strdup_printf (_ ("%s later"), distance);
}

static GtkWidget *
new_link_button (LsDetailsPane *self, const LsLocatedEvent *own, const LsLocatedEvent *other)
{
  g_autofree char *title = ls_event_dup_title (other, MAX_TITLE_CHARACTERS);
  g_autofree char *distance = dup_distance (own, other);
  GtkWidget *button = ls_sheet_new_link (title, distance);

  g_object_set_data_full (G_OBJECT (button), TARGET_KEY, g_memdup2 (other, sizeof *other), g_free);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (follow_link), self);
  return button;
}

static const char *
describe_link (const LsLocatedEvent *own, const LsLinkDetail *link)
{
  const LsLocatedEvent *target = link->direction == LS_LINKS_INCOMING ? own : &link->other;

  if (link->kind == LS_LINK_SUBMISSION
      || ls_capture_label_is_draw (own->row->capture, target->event.label))
    return link->direction == LS_LINKS_INCOMING ? _ ("Launched by") : _ ("Launches");
  return link->direction == LS_LINKS_INCOMING ? _ ("Follows") : _ ("Leads to");
}

static void
add_links (LsDetailsPane *self, LsSheet *sheet, const LsDetails *details)
{
  guint n_shown = MIN (details->links->len, MAX_LINK_BUTTONS);
  const char *heading = NULL;

  if (details->n_links == 0 && details->own.row->role == LS_ROW_JOBS)
    ls_sheet_add_pair (sheet, _ ("Launched by"),
                       _ ("not measured: the call is not in the capture"));
  for (guint i = 0; i < n_shown; i++)
    {
      const LsLinkDetail *link = &g_array_index (details->links, LsLinkDetail, i);

      if (describe_link (&details->own, link) != heading)
        {
          heading = describe_link (&details->own, link);
          ls_sheet_add_heading (sheet, heading);
        }
      ls_sheet_add_widget (sheet, new_link_button (self, &details->own, &link->other));
    }
  ls_sheet_add_remainder (sheet, details->n_links, n_shown);
}

static void
add_details (LsDetailsPane *self, LsSheet *sheet, const LsDetails *details)
{
  g_autofree char *title = ls_event_dup_title (&details->own, MAX_TITLE_CHARACTERS);

  gtk_label_set_text (self->title, title);
  if (ls_details_are_of_renderdoc (details))
    {
      ls_sheet_add_renderdoc_frame (sheet, self->selection);
      add_facts (sheet, &details->own);
      return;
    }
  add_facts (sheet, &details->own);
  add_explanation (sheet, &details->own);
  add_links (self, sheet, details);
  if (details->n_arguments > 0)
    ls_sheet_add_heading (sheet, details->own.row->role == LS_ROW_STATES ? _ ("Waits for")
                                                                         : _ ("Arguments"));
  ls_sheet_add_pairs (sheet, details->arguments);
  ls_sheet_add_remainder (sheet, details->n_arguments, details->arguments->len);
  add_stack (sheet, details->own.row->capture, details->own.event.stack);
  if (g_utf8_strlen (title, -1) > SHORT_TITLE_CHARACTERS && details->own.event.label != 0)
    {
      ls_sheet_add_heading (sheet, _ ("Full name"));
      ls_sheet_add_paragraph (
          sheet, ls_capture_get_name (details->own.row->capture, details->own.event.label), NULL);
    }
}

static void
add_subject (LsDetailsPane *self, LsSheet *sheet)
{
  g_autofree char *title =
      ls_subject_get_inspection (self->subject) ? ls_subject_dup_title (self->subject) : NULL;

  gtk_label_set_text (self->title, title ? title : _ ("Reading…"));
  if (title != NULL)
    ls_sheet_add_subject (sheet, self->subject);
}

static void
refresh (LsDetailsPane *self)
{
  const LsDetails *details = ls_selection_get_details (self->selection);
  gboolean has_subject = ls_subject_get_path (self->subject) != NULL;
  gboolean has_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->scroller)) != NULL;
  LsSheet sheet = ls_sheet_make ();

  if (has_subject && (details == NULL || gtk_toggle_button_get_active (self->subject_button)))
    add_subject (self, &sheet);
  else if (details != NULL)
    add_details (self, &sheet, details);
  else
    {
      gtk_label_set_text (self->title, _ ("Nothing selected"));
      add_hints (&sheet, ls_selection_get_capture (self->selection));
    }
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), gtk_label_get_text (self->title));
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->subject_button)),
                          has_subject && details != NULL);
  /* A link that was followed with the keyboard is about to go. */
  if (has_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self->scroller));
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (sheet.grid));
  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (self->scroller), 0);
}

/* Whichever was selected last is in front. */
static void
show_latest (LsDetailsPane *self, GObject *changed)
{
  GtkToggleButton *button = LS_IS_SUBJECT (changed) ? self->subject_button : self->event_button;

  if (gtk_toggle_button_get_active (button))
    refresh (self);
  else
    gtk_toggle_button_set_active (button, TRUE);
}

static void
ls_details_pane_dispose (GObject *object)
{
  g_clear_object (&LS_DETAILS_PANE (object)->selection);
  g_clear_object (&LS_DETAILS_PANE (object)->subject);
  gtk_widget_dispose_template (GTK_WIDGET (object), LS_TYPE_DETAILS_PANE);
  G_OBJECT_CLASS (ls_details_pane_parent_class)->dispose (object);
}

static void
ls_details_pane_class_init (LsDetailsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_details_pane_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/details-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, LsDetailsPane, title);
  gtk_widget_class_bind_template_child (widget_class, LsDetailsPane, scroller);
  gtk_widget_class_bind_template_child (widget_class, LsDetailsPane, subject_button);
  gtk_widget_class_bind_template_child (widget_class, LsDetailsPane, event_button);
}

static void
ls_details_pane_init (LsDetailsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
ls_details_pane_set_up (LsDetailsPane *self, LsSelection *selection, LsSubject *subject)
{
  self->selection = g_object_ref (selection);
  self->subject = g_object_ref (subject);
  g_signal_connect_object (selection, "event-changed", G_CALLBACK (show_latest), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (subject, "changed", G_CALLBACK (show_latest), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (subject, "inspected", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->subject_button, "toggled", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  refresh (self);
}
