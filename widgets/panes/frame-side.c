#include "widgets/panes/frame-side.h"

#include <glib/gi18n.h>

#include "model/analysis/frames/explanation.h"
#include "widgets/job.h"
#include "widgets/panes/histogram.h"
#include "widgets/panes/pointing.h"
#include "widgets/panes/sheet.h"
#include "widgets/table/table-view.h"

#define MIN_WIDTH_PX 170
/* A few frames that happen to be steady make no cap. */
#define MIN_CAPPED_DIVISOR 10

struct _LsFrameSide
{
  AdwBin parent_instance;

  LsSelection *selection;
  GCancellable *job;
  LsCause cause; /* only its event is used */
  gboolean reveals_cause;

  GtkStack *stack;
  GtkScrolledWindow *figures;
  GtkWidget *explanation;
  GtkLabel *headline;
  LsTableView *parts;
};

G_DEFINE_FINAL_TYPE (LsFrameSide, ls_frame_side, ADW_TYPE_BIN)

typedef struct
{
  LsFrameSet *set;
  guint index;
} Request;

typedef struct
{
  LsTable *table;
  char *headline;
  LsCause cause;
} Answer;

static void
free_request (gpointer request)
{
  ls_frame_set_unref (((Request *) request)->set);
  g_free (request);
}

static void
free_answer (gpointer data)
{
  Answer *answer = data;

  ls_table_unref (answer->table);
  g_free (answer->headline);
  g_free (answer);
}

static gpointer
explain (gpointer input, GCancellable *cancellable, GError **error)
{
  LsFrameExplanation *explanation =
      ls_frame_explain (((Request *) input)->set, ((Request *) input)->index, cancellable);
  Answer answer;

  if (explanation == NULL)
    return NULL;
  answer = (Answer){ ls_frame_explanation_to_table (explanation),
                     ls_frame_explanation_dup_headline (explanation),
                     ls_frame_explanation_find_cause (explanation) };
  return g_memdup2 (&answer, sizeof answer);
}

void
ls_frame_side_reveal_cause (LsFrameSide *self)
{
  self->reveals_cause = self->job != NULL;
  if (self->job == NULL && self->cause.has_event)
    ls_selection_point_at (self->selection,
                           &(LsPointer){ .has_event = TRUE, .event = self->cause.event });
}

static void
show_explanation (gpointer owner, gpointer result, const GError *error)
{
  LsFrameSide *self = owner;
  Answer *answer = result;

  self->cause = answer->cause;
  gtk_label_set_text (self->headline, answer->headline);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->headline), answer->headline);
  ls_table_view_set_table (self->parts, answer->table);
  gtk_widget_set_visible (GTK_WIDGET (self->parts), ls_table_count_rows (answer->table) > 0);
  gtk_stack_set_visible_child (self->stack, self->explanation);
  if (self->reveals_cause)
    ls_frame_side_reveal_cause (self);
  free_answer (answer);
}

void
ls_frame_side_follow_range (LsFrameSide *self)
{
  static const LsJobClass job = { explain, show_explanation, free_request, free_answer };
  Request request = { ls_selection_get_frames (self->selection) };
  guint64 row;

  self->cause = (LsCause){ 0 };
  if (ls_table_view_get_selected (self->parts, &row) != NULL)
    {
      ls_table_view_unselect (self->parts);
      ls_selection_set_highlight (self->selection, NULL, 0);
    }
  if (ls_selection_find_frame (self->selection, &request.index))
    {
      ls_frame_set_ref (request.set);
      ls_job_start (&self->job, &job, self, g_memdup2 (&request, sizeof request));
      return;
    }
  self->reveals_cause = FALSE;
  ls_job_cancel (&self->job);
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (self->figures));
}

static void
on_part_selected (LsFrameSide *self)
{
  guint64 row;
  const LsTable *table = ls_table_view_get_selected (self->parts, &row);
  const LsFrameExplanation *explanation = table ? ls_table_get_data (table) : NULL;
  const LsFramePart *part = table ? &g_array_index (explanation->parts, LsFramePart, row) : NULL;
  g_autofree char *term = part && part->label != 0 ? ls_filter_dup_term (
                              "name", ls_capture_get_name (explanation->set->capture, part->label))
                                                   : NULL;

  ls_selection_set_highlight (self->selection, term,
                              part && part->kind == LS_PART_SAMPLES ? part->label : 0);
}

void
ls_frame_side_set_figures (LsFrameSide *self, const LsFrameStream *stream,
                           const LsFrameFigures *figures, const LsHistogram *histogram)
{
  g_autofree char *shares = ls_frame_figures_dup_shares (figures);
  LsSheet sheet = ls_sheet_make ();

  ls_sheet_add_paragraph (&sheet, shares, "heading");
  if (histogram->sum > 0)
    ls_sheet_add_widget (&sheet, ls_histogram_widget_new (histogram, LS_HISTOGRAM_OF_DURATIONS));
  if (figures->counts[LS_BOUND_CAPPED] > 0
      && figures->times_ns[LS_BOUND_CAPPED] >= figures->total_ns / MIN_CAPPED_DIVISOR)
    {
      g_autofree char *cap =
          g_strdup_printf (_ ("The cap is %.0f FPS: vsync or a limiter."), figures->cap_fps);

      ls_sheet_add_paragraph (&sheet, cap, "dim-label");
    }
  if (figures->unknown_reason != NULL)
    {
      g_autofree char *reason = g_strdup_printf (_ ("Unknown: %s"), figures->unknown_reason);

      ls_sheet_add_paragraph (&sheet, reason, "dim-label");
    }
  if (stream->is_on_demand)
    ls_sheet_add_paragraph (
        &sheet, _ ("These frames do not follow each other, so they have no rate."), "dim-label");
  gtk_scrolled_window_set_child (self->figures, GTK_WIDGET (sheet.grid));
}

static void
ls_frame_side_dispose (GObject *object)
{
  ls_job_cancel (&LS_FRAME_SIDE (object)->job);
  G_OBJECT_CLASS (ls_frame_side_parent_class)->dispose (object);
  g_clear_object (&LS_FRAME_SIDE (object)->selection);
}

static void
ls_frame_side_class_init (LsFrameSideClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_frame_side_dispose;
}

static void
ls_frame_side_init (LsFrameSide *self)
{
  self->stack = GTK_STACK (gtk_stack_new ());
  self->figures =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  self->explanation = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  self->headline = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                                 PANGO_WRAP_WORD_CHAR, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END,
                                 "margin-start", 8, "margin-end", 8, "margin-top", 3, NULL);
  self->parts = ls_table_view_new (_ ("Slow frame"));
  gtk_widget_set_vexpand (GTK_WIDGET (self->parts), TRUE);
  g_signal_connect_object (self->parts, "selection-changed", G_CALLBACK (on_part_selected), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (self->explanation), GTK_WIDGET (self->headline));
  gtk_box_append (GTK_BOX (self->explanation), GTK_WIDGET (self->parts));
  gtk_stack_add_child (self->stack, GTK_WIDGET (self->figures));
  gtk_stack_add_child (self->stack, self->explanation);
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH_PX, -1);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->stack));
}

LsFrameSide *
ls_frame_side_new (LsSelection *selection)
{
  LsFrameSide *self = g_object_new (LS_TYPE_FRAME_SIDE, NULL);

  self->selection = g_object_ref (selection);
  return self;
}
