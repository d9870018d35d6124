/* The frames of the scope. A range that is exactly one frame selects its row and leaves the list as
 * it was, so that the user can go from frame to frame. */
#include "widgets/panes/frames-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/frames/frame-table.h"
#include "widgets/panes/frame-side.h"
#include "widgets/panes/frame-tools.h"
#include "widgets/table/table-view.h"

/* The divider starts at the ratio of this to the side's least width. */
#define MIN_TABLE_WIDTH_PX 300
#define LOGARITHMIC_RATIO 8

struct _LsFramesPane
{
  LsPane parent_instance;

  LsRange range;      /* the last that was not one frame; empty for all */
  gboolean is_listed; /* the table is of that range and of the filter, or soon will be */
  LsTable *table;

  LsFrameTools *tools;
  LsTableView *view;
  LsFrameSide *side;
};

G_DEFINE_FINAL_TYPE (LsFramesPane, ls_frames_pane, LS_TYPE_PANE)

typedef struct
{
  LsFrameSet *set;
  LsScope scope;
} Request;

typedef struct
{
  LsTable *table;
  LsFrameFigures figures;
  LsHistogram histogram;
} Answer;

static void
free_request (gpointer data)
{
  Request *request = data;

  ls_frame_set_unref (request->set);
  ls_scope_clear (&request->scope);
  g_free (request);
}

static void
free_answer (gpointer answer)
{
  ls_table_unref (((Answer *) answer)->table);
  g_free (answer);
}

static LsHistogram
make_histogram (const GArray *frames, const GArray *picked)
{
  LsHistogram histogram = { { G_MAXINT64, 0 } };

  for (guint i = 0; i < picked->len; i++)
    {
      gint64 time_ns = ls_frames_get (frames, g_array_index (picked, guint, i))->frame_ns;

      if (time_ns < 0)
        continue;
      histogram.extent = (LsRange){ MIN (histogram.extent.start_ns, time_ns),
                                    MAX (histogram.extent.end_ns, time_ns + 1) };
      histogram.sum++;
    }
  histogram.is_logarithmic =
      histogram.extent.end_ns / LOGARITHMIC_RATIO > histogram.extent.start_ns;
  for (guint i = 0; i < picked->len; i++)
    {
      gint64 time_ns = ls_frames_get (frames, g_array_index (picked, guint, i))->frame_ns;
      double place = time_ns >= 0 ? ls_histogram_locate (&histogram, time_ns) : 0;

      histogram.counts[(guint) CLAMP (place, 0, LS_HISTOGRAM_BINS - 1)] += time_ns >= 0;
    }
  return histogram;
}

static gpointer
list_frames (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  const GArray *frames = request->set->frames;
  GArray *picked = ls_frames_pick (frames, request->set->stream, &request->scope, cancellable);
  Answer answer = { ls_frame_table_new (request->set, picked),
                    picked->len == frames->len ? request->set->figures
                                               : ls_frames_sum_up_picked (frames, picked),
                    make_histogram (frames, picked) };

  return g_memdup2 (&answer, sizeof answer);
}

static void
select_range_row (LsFramesPane *self)
{
  guint64 row, selected;
  guint index;

  if (self->table == NULL
      || !ls_selection_find_frame (ls_pane_get_selection (LS_PANE (self)), &index)
      || !ls_frame_table_find_row (self->table, index, &row))
    ls_table_view_unselect (self->view);
  else if (ls_table_view_get_selected (self->view, &selected) != self->table || selected != row)
    ls_table_view_center_row (self->view, row);
}

static void
show_frames (gpointer owner, gpointer result, const GError *error)
{
  LsFramesPane *self = owner;
  Answer *answer = result;
  const LsFrameStream *stream = ls_frame_table_get_set (answer->table)->stream;

  g_clear_pointer (&self->table, ls_table_unref);
  self->table = ls_table_ref (answer->table);
  self->is_listed = TRUE;
  /* Rows carry over by their text, which many frames share. */
  ls_table_view_unselect (self->view);
  ls_table_view_set_table (self->view, self->table);
  ls_frame_tools_show_stats (self->tools, &answer->figures.stats, stream->is_on_demand);
  ls_frame_side_set_figures (self->side, stream, &answer->figures, &answer->histogram);
  if (ls_table_count_rows (self->table) > 0)
    ls_pane_show_content (owner);
  else if (*ls_selection_get_filter (ls_pane_get_selection (owner)) != '\0'
           || ls_selection_get_lanes (ls_pane_get_selection (owner)) != NULL)
    ls_pane_show_empty (owner, ls_pane_explain_narrow_scope (owner));
  else
    ls_pane_show_empty (owner, _ ("No frame starts in the selected range. Drag over a longer one, "
                                  "or press Escape for the whole capture."));
  free_answer (answer);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { list_frames, show_frames, free_request, free_answer };
  LsFramesPane *self = LS_FRAMES_PANE (pane);
  LsSelection *selection = ls_pane_get_selection (pane);
  Request request = { ls_selection_get_frames (selection) };

  if (request.set == NULL || !ls_frame_set_has_frames (request.set))
    {
      ls_frame_tools_show_stats (self->tools, NULL, FALSE);
      ls_pane_show_empty (
          pane, request.set == NULL
                    ? _ ("Looking for frames…")
                    : ls_advise_after (
                        _ ("This capture has no frame log, present calls or profiler steps."),
                        ls_selection_get_capture (ls_pane_get_selection (pane)), LS_LACKS_FRAMES,
                        _ ("To take any slice that repeats as a frame, right-click it and choose "
                           "“Use as Frames”.")));
      return;
    }
  ls_frame_side_follow_range (self->side);
  if (self->is_listed)
    {
      select_range_row (self);
      return;
    }
  ls_frame_set_ref (request.set);
  request.scope = ls_selection_dup_scope (selection);
  request.scope.range = ls_range_length (self->range) > 0 ? self->range : LS_RANGE_ALL;
  ls_pane_start (pane, &job, g_memdup2 (&request, sizeof request));
}

/* These two come before the signal that has the pane refreshed. */
static void
on_range_changed (LsFramesPane *self)
{
  LsSelection *selection = ls_pane_get_selection (LS_PANE (self));
  LsRange range = ls_selection_get_range (selection);
  gboolean is_outside =
      ls_range_length (self->range) > 0
      && (range.start_ns < self->range.start_ns || range.start_ns >= self->range.end_ns);
  guint index;
  gboolean is_frame = ls_selection_find_frame (selection, &index);

  if (is_frame && !is_outside)
    return;
  self->range = is_frame ? (LsRange){ 0 } : range;
  self->is_listed = FALSE;
}

static void
on_filter_changed (LsFramesPane *self)
{
  self->is_listed = FALSE;
}

static void
on_frames_changed (LsFramesPane *self)
{
  LsSelection *selection = ls_pane_get_selection (LS_PANE (self));
  guint index;

  self->range = ls_selection_find_frame (selection, &index) ? (LsRange){ 0 }
                                                            : ls_selection_get_range (selection);
  self->is_listed = FALSE;
  ls_pane_invalidate (LS_PANE (self));
}

static void
on_row_selected (LsFramesPane *self)
{
  LsSelection *selection = ls_pane_get_selection (LS_PANE (self));
  guint64 row;
  const LsTable *table = ls_table_view_get_selected (self->view, &row);

  if (table != NULL && ls_frame_table_get_set (table) == ls_selection_get_frames (selection))
    ls_selection_go_to_frame (selection, ls_frame_table_get_frame (table, row));
}

static void
on_row_activated (LsFramesPane *self)
{
  on_row_selected (self);
  ls_frame_side_reveal_cause (self->side);
}

static void
set_up (LsPane *pane)
{
  LsFramesPane *self = LS_FRAMES_PANE (pane);
  LsSelection *selection = ls_pane_get_selection (pane);

  self->tools = ls_frame_tools_new (selection);
  self->view = ls_table_view_new (_ ("Frames"));
  gtk_widget_set_size_request (GTK_WIDGET (self->view), MIN_TABLE_WIDTH_PX, -1);
  self->side = ls_frame_side_new (selection);
  ls_pane_set_tools (pane, GTK_WIDGET (self->tools));
  ls_pane_set_content (pane, g_object_new (GTK_TYPE_PANED, "start-child", self->view, "end-child",
                                           self->side, "shrink-end-child", FALSE,
                                           "shrink-start-child", FALSE, NULL));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_row_selected), self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_row_activated), self);
  g_signal_connect_swapped (self->view, "shown", G_CALLBACK (select_range_row), self);
  g_signal_connect_object (selection, "range-changed", G_CALLBACK (on_range_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "filter-changed", G_CALLBACK (on_filter_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "frames-changed", G_CALLBACK (on_frames_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
show_evidence (LsPane *pane, const char *id, const LsPointer *pointer)
{
  LsSelection *selection = ls_pane_get_selection (pane);
  const LsFrameSet *set = ls_selection_get_frames (selection);
  guint index = set != NULL && ls_frame_set_has_frames (set)
                    ? ls_frames_count_before (set->frames, pointer->range.start_ns)
                    : G_MAXUINT;

  if (g_str_equal (id, "stutter") && set != NULL && index < set->frames->len)
    ls_selection_go_to_frame (selection, index);
}

/* Any slice can be taken for a frame. */
static gboolean
suits (const LsSurvey *survey)
{
  return survey->counts.frames.n_frames > 0 || survey->counts.slices > 0;
}

static void
ls_frames_pane_finalize (GObject *object)
{
  g_clear_pointer (&LS_FRAMES_PANE (object)->table, ls_table_unref);
  G_OBJECT_CLASS (ls_frames_pane_parent_class)->finalize (object);
}

static void
ls_frames_pane_class_init (LsFramesPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_frames_pane_finalize;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
  LS_PANE_CLASS (klass)->show_evidence = show_evidence;
}

static void
ls_frames_pane_init (LsFramesPane *self)
{
}
