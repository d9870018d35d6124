/* The diagnosis, and a row for each run of an experiment. A row makes its run the selected range,
 * so the pane itself always shows the whole capture. */
#include "widgets/panes/experiments-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/experiments/trial-words.h"
#include "model/base/units.h"
#include "widgets/panes/finding-card.h"
#include "widgets/panes/sheet.h"

#define MAX_ROWS 100
#define SPACING_PX 12
#define BAR_HEIGHT_PX 16
#define MIN_BAR_WIDTH_PX 60
#define WHISKER_PX 4

struct _LsExperimentsPane
{
  LsPane parent_instance;
  GtkScrolledWindow *scroller;
  LsDiagnosis *diagnosis;
  char *asked_choice; /* of the stream of frames */
  gboolean is_answered;
  guint first_shown;
};

G_DEFINE_FINAL_TYPE (LsExperimentsPane, ls_experiments_pane, LS_TYPE_PANE)

typedef struct
{
  LsScope scope;
  char *frame_choice;
} Query;

/* The columns that the rows share. */
typedef struct
{
  GtkSizeGroup *titles;
  GtkSizeGroup *results;
} Columns;

static double
place (const LsTrial *trial, double saving_ns, int width_px)
{
  return round (CLAMP (saving_ns / trial->baseline.frame_ns, 0, 1) * (width_px - 2));
}

/* The whole width is the baseline's frame. */
static void
draw_bar (GtkDrawingArea *area, cairo_t *cr, int width_px, int height_px, gpointer data)
{
  const LsTrial *trial = data;
  double low_px = place (trial, trial->saving_ns - trial->margin_ns, width_px);
  double high_px = place (trial, trial->saving_ns + trial->margin_ns, width_px);
  double middle_px = floor (height_px / 2.0);
  GtkStyleContext *style = gtk_widget_get_style_context (GTK_WIDGET (area));
  GdkRGBA text, accent;

  gtk_style_context_get_color (style, &text);
  if (!gtk_style_context_lookup_color (style, "accent_bg_color", &accent))
    accent = text;
  cairo_set_source_rgba (cr, text.red, text.green, text.blue, 0.1);
  cairo_paint (cr);
  cairo_set_source_rgba (cr, accent.red, accent.green, accent.blue,
                         trial->status == LS_TRIAL_FASTER ? 0.8 : 0.25);
  cairo_rectangle (cr, 0, 0, place (trial, trial->saving_ns, width_px), height_px);
  cairo_fill (cr);
  gdk_cairo_set_source_rgba (cr, &text);
  cairo_rectangle (cr, low_px, middle_px - 1, high_px - low_px, 2);
  cairo_rectangle (cr, low_px, middle_px - WHISKER_PX, 2, 2 * WHISKER_PX);
  cairo_rectangle (cr, high_px, middle_px - WHISKER_PX, 2, 2 * WHISKER_PX);
  cairo_fill (cr);
}

static GtkWidget *
new_bar (const LsTrial *trial)
{
  g_autofree char *baseline = ls_format_duration ((gint64) trial->baseline.frame_ns);
  g_autofree char *altered = ls_format_duration ((gint64) trial->altered.frame_ns);
  g_autofree char *words =
      g_strdup_printf (_ ("A frame takes %s without the experiment, and %s with it. The bar is the "
                          "saving, and the line its 95 %% interval."),
                       baseline, altered);
  GtkWidget *area =
      g_object_new (GTK_TYPE_DRAWING_AREA, "content-height", BAR_HEIGHT_PX, "content-width",
                    MIN_BAR_WIDTH_PX, "valign", GTK_ALIGN_CENTER, "tooltip-text", words,
                    "accessible-role", GTK_ACCESSIBLE_ROLE_IMG, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (area), GTK_ACCESSIBLE_PROPERTY_LABEL, words, -1);
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw_bar,
                                  g_memdup2 (trial, sizeof *trial), g_free);
  return area;
}

/* Not selectable, so that a click reaches its row. */
static GtkWidget *
new_label (const char *text, const char *css_class, gboolean wraps)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", wraps, NULL);

  gtk_widget_add_css_class (label, css_class);
  return label;
}

static GtkWidget *
new_outcome (const LsTrial *trial)
{
  g_autofree char *result = ls_trial_dup_result (trial);
  GtkWidget *outcome;

  if (ls_obstacle_yields_to_restart (trial->span.obstacle))
    {
      outcome = ls_experiment_button_new (ls_experiment_get_id (trial->span.experiment));
      gtk_button_set_label (GTK_BUTTON (outcome), _ ("Restart with This Experiment"));
    }
  else
    outcome = new_label (result, ls_trial_is_measured (trial) ? "numeric" : "dim-label", FALSE);
  gtk_widget_set_valign (outcome, GTK_ALIGN_CENTER);
  return outcome;
}

static GtkWidget *
new_row (const LsTrial *trial, const Columns *columns)
{
  g_autofree char *caveat = ls_trial_dup_caveat (trial);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", SPACING_PX, NULL);
  GtkWidget *title = new_label (ls_experiment_get_title (trial->span.experiment), "heading", FALSE);
  GtkWidget *middle =
      ls_trial_is_measured (trial) ? new_bar (trial) : new_label (caveat, "dim-label", TRUE);
  GtkWidget *outcome = new_outcome (trial);

  gtk_widget_set_tooltip_text (title, ls_experiment_get_question (trial->span.experiment));
  gtk_widget_set_hexpand (middle, TRUE);
  gtk_size_group_add_widget (columns->titles, title);
  gtk_size_group_add_widget (columns->results, outcome);
  gtk_grid_attach (grid, title, 0, 0, 1, 1);
  gtk_grid_attach (grid, middle, 1, 0, 1, 1);
  gtk_grid_attach (grid, outcome, 2, 0, 1, 1);
  if (ls_trial_is_measured (trial) && caveat != NULL)
    gtk_grid_attach (grid, new_label (caveat, "caveat", TRUE), 1, 1, 2, 1);
  return GTK_WIDGET (grid);
}

static void
on_row_activated (LsExperimentsPane *self, GtkListBoxRow *row)
{
  guint index = self->first_shown + (guint) gtk_list_box_row_get_index (row);

  ls_selection_set_range (ls_pane_get_selection (LS_PANE (self)),
                          ls_trials_get (self->diagnosis->trials, index)->span.range);
}

/* The diagnosis rests on the latest. */
static GtkWidget *
new_list (LsExperimentsPane *self)
{
  const GArray *trials = self->diagnosis->trials;
  g_autoptr (GtkSizeGroup) titles = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  g_autoptr (GtkSizeGroup) results = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  GtkWidget *list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);

  self->first_shown = trials->len - MIN (trials->len, MAX_ROWS);
  for (guint i = self->first_shown; i < trials->len; i++)
    gtk_list_box_append (GTK_LIST_BOX (list),
                         new_row (ls_trials_get (trials, i), &(Columns){ titles, results }));
  g_signal_connect_object (list, "row-activated", G_CALLBACK (on_row_activated), self,
                           G_CONNECT_SWAPPED);
  return list;
}

static GtkWidget *
new_sheet (LsExperimentsPane *self)
{
  const LsDiagnosis *diagnosis = self->diagnosis;
  /* Translators: %s is what to try next. */
  g_autofree char *next_step = g_strdup_printf (_ ("Next: %s"), diagnosis->next_step);
  GtkBox *sheet =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  GtkBox *head = g_object_new (GTK_TYPE_BOX, "spacing", SPACING_PX, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (sheet), "experiments");
  gtk_box_append (head, ls_sheet_new_paragraph (diagnosis->title, "verdict"));
  if (diagnosis->experiment != NULL)
    gtk_box_append (head, ls_experiment_button_new (diagnosis->experiment));
  gtk_box_append (sheet, GTK_WIDGET (head));
  gtk_box_append (sheet, ls_sheet_new_paragraph (next_step, NULL));
  gtk_box_append (sheet, new_list (self));
  if (self->first_shown > 0)
    gtk_box_append (sheet, new_label (_ ("Earlier runs are left out."), "dim-label", TRUE));
  return GTK_WIDGET (sheet);
}

static gpointer
work (gpointer data, GCancellable *cancellable, GError **error)
{
  const Query *query = data;
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&query->scope, query->frame_choice,
                                                  (const char *const[]){ NULL }, cancellable);

  return ls_diagnosis_new (inquiry);
}

static void
finish (gpointer pane, gpointer diagnosis, const GError *error)
{
  LsExperimentsPane *self = pane;

  g_clear_pointer (&self->diagnosis, ls_diagnosis_free);
  self->diagnosis = diagnosis;
  self->is_answered = TRUE;
  gtk_scrolled_window_set_child (self->scroller, diagnosis ? new_sheet (self) : NULL);
  if (diagnosis != NULL)
    ls_pane_show_content (pane);
  else
    ls_pane_show_empty (pane, _ ("No experiment ran on the chosen frames. The Frames pane can "
                                 "choose those of another process."));
}

static void
free_query (gpointer data)
{
  Query *query = data;

  ls_scope_clear (&query->scope);
  g_free (query->frame_choice);
  g_free (query);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { work, finish, free_query, (GDestroyNotify) ls_diagnosis_free };
  LsExperimentsPane *self = LS_EXPERIMENTS_PANE (pane);
  LsSelection *selection = ls_pane_get_selection (pane);
  const char *choice = ls_selection_get_frame_choice (selection);
  Query query;

  /* New rows would lose the focus. */
  if (self->is_answered && g_strcmp0 (choice, self->asked_choice) == 0)
    return;
  g_free (self->asked_choice);
  self->asked_choice = g_strdup (choice);
  self->is_answered = FALSE;
  query = (Query){ ls_scope_copy (&(LsScope){ ls_selection_get_capture (selection), LS_RANGE_ALL }),
                   g_strdup (choice) };
  ls_pane_start (pane, &job, g_memdup2 (&query, sizeof query));
}

static void
set_up (LsPane *pane)
{
  LsExperimentsPane *self = LS_EXPERIMENTS_PANE (pane);

  self->scroller = GTK_SCROLLED_WINDOW (gtk_scrolled_window_new ());
  ls_pane_set_content (pane, GTK_WIDGET (self->scroller));
  g_signal_connect_object (ls_pane_get_selection (pane), "frames-changed",
                           G_CALLBACK (ls_pane_invalidate), pane, G_CONNECT_SWAPPED);
}

static gboolean
suits (const LsSurvey *survey)
{
  return ls_capture_find_experiment_lane (survey->capture, NULL) != NULL;
}

static void
ls_experiments_pane_finalize (GObject *object)
{
  LsExperimentsPane *self = LS_EXPERIMENTS_PANE (object);

  g_clear_pointer (&self->diagnosis, ls_diagnosis_free);
  g_free (self->asked_choice);
  G_OBJECT_CLASS (ls_experiments_pane_parent_class)->finalize (object);
}

static void
ls_experiments_pane_class_init (LsExperimentsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_experiments_pane_finalize;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_experiments_pane_init (LsExperimentsPane *self)
{
}
