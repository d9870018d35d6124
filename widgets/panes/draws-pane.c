/* The draws of detailed frames, ranked and grouped, beside a sheet on the selected row. */
#include "widgets/panes/draws-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/draws/draw-gaps.h"
#include "model/analysis/draws/draw-table.h"
#include "widgets/panes/draw-sheet.h"
#include "widgets/panes/pointing.h"
#include "widgets/panes/view-bar.h"
#include "widgets/table/table-view.h"

#define MIN_TABLE_WIDTH_PX 240
#define SHEET_WIDTH_PX 300

struct _LsDrawsPane
{
  LsPane parent_instance;
  LsViewBar bar;
  GtkDropDown *group_menu;
  LsTableView *view;
  GtkScrolledWindow *side;
  LsTable *table; /* NULL until the first has come */
  gboolean wants_row;
  LsEventId wanted; /* the longest draw of the row to select, once that is there */
};

G_DEFINE_FINAL_TYPE (LsDrawsPane, ls_draws_pane, LS_TYPE_PANE)

typedef struct
{
  LsScope scope;
  LsDrawGrouping grouping;
} Request;

static void
free_request (gpointer request)
{
  ls_scope_clear (&((Request *) request)->scope);
  g_free (request);
}

static gpointer
work (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  g_autoptr (LsDraws) draws = ls_draws_new (&request->scope, cancellable);

  return draws ? ls_draw_table_new (draws, request->grouping) : NULL;
}

/* @table is NULL for no row. */
static void
show_sheet (LsDrawsPane *self, const LsTable *table, guint64 index)
{
  g_autofree char *term = table ? ls_draw_table_dup_term (table, index) : NULL;

  ls_pane_set_filter_term (LS_PANE (self), term);
  gtk_scrolled_window_set_child (
      self->side, table ? ls_draw_sheet_new (table, index)
                        : ls_draw_sheet_new_overview (ls_draw_table_get_draws (self->table)));
}

static void
show_selected (LsDrawsPane *self)
{
  guint64 index = 0;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);

  show_sheet (self, table, index);
}

/* The view selects a row after a job, and without a signal. */
static void
select_wanted_row (LsDrawsPane *self)
{
  if (!self->wants_row || self->table == NULL || ls_pane_is_busy (LS_PANE (self)))
    return;
  self->wants_row = FALSE;
  for (guint64 i = 0; i < ls_table_count_rows (self->table); i++)
    if (ls_draw_table_get_draw (self->table, i)->event == self->wanted)
      {
        ls_table_view_select_row (self->view, i);
        show_sheet (self, self->table, i);
      }
}

static void
on_shown (LsDrawsPane *self)
{
  show_selected (self);
  select_wanted_row (self);
}

static void
explain_no_rows (LsPane *pane, const LsDraws *draws)
{
  g_autofree char *absence = ls_draws_dup_absence (draws->capture);

  if (absence != NULL)
    ls_pane_show_empty (pane, absence);
  else if (draws->n_frames == 0)
    ls_pane_show_empty (pane,
                        _ ("No detailed frame is in the selected range. Press Escape for the "
                           "whole capture; the lane “Detailed frames” shows where they are."));
  else
    ls_pane_show_empty (pane, ls_pane_explain_narrow_scope (pane));
}

static void
finish (gpointer owner, gpointer table, const GError *error)
{
  LsDrawsPane *self = owner;
  const LsDraws *draws = ls_draw_table_get_draws (table);
  g_autofree char *caption = draws->draws->len > 0 ? ls_draws_dup_caption (draws) : NULL;

  g_clear_pointer (&self->table, ls_table_unref);
  self->table = table;
  ls_view_bar_set_caption (&self->bar, caption);
  gtk_widget_set_sensitive (GTK_WIDGET (self->group_menu), draws->n_frames > 0);
  ls_table_view_set_table (self->view, table);
  if (draws->draws->len > 0)
    ls_pane_show_content (owner);
  else
    explain_no_rows (owner, draws);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { work, finish, free_request, (GDestroyNotify) ls_table_unref };
  Request request = { ls_selection_dup_scope (ls_pane_get_selection (pane)),
                      gtk_drop_down_get_selected (LS_DRAWS_PANE (pane)->group_menu) };

  ls_pane_start (pane, &job, g_memdup2 (&request, sizeof request));
}

/* A group stands for its longest draw. */
static void
point_at_selected (LsDrawsPane *self, gboolean zooms)
{
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);
  g_autofree char *term = table ? ls_draw_table_dup_term (table, index) : NULL;
  LsPointer pointer = { .highlight = term };

  if (zooms && table != NULL)
    pointer = (LsPointer){ ls_draw_get_surroundings (ls_draw_table_get_draw (table, index)), TRUE,
                           ls_draw_table_get_draw (table, index)->event, term };
  ls_selection_point_at (ls_pane_get_selection (LS_PANE (self)), &pointer);
}

static void
on_selection_changed (LsDrawsPane *self)
{
  show_selected (self);
  point_at_selected (self, FALSE);
}

static void
on_activated (LsDrawsPane *self)
{
  point_at_selected (self, TRUE);
}

static void
show_evidence (LsPane *pane, const char *id, const LsPointer *pointer)
{
  LsDrawsPane *self = LS_DRAWS_PANE (pane);

  gtk_drop_down_set_selected (
      self->group_menu, g_str_equal (id, "costly-shader") ? LS_DRAWS_BY_SHADER : LS_DRAWS_BY_DRAW);
  self->wants_row = pointer->has_event;
  self->wanted = pointer->event;
  select_wanted_row (self);
}

static void
set_up (LsPane *pane)
{
  LsDrawsPane *self = LS_DRAWS_PANE (pane);

  self->bar = ls_view_bar_make (pane);
  self->group_menu =
      ls_view_bar_add_menu (&self->bar, _ ("What a row is"),
                            (const char *const[]){ _ ("Each draw"), _ ("By pass"), _ ("By shader"),
                                                   _ ("By label"), NULL });
  self->view = ls_table_view_new (_ ("Draws"));
  self->side = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                             "width-request", SHEET_WIDTH_PX, NULL);
  gtk_widget_set_size_request (GTK_WIDGET (self->view), MIN_TABLE_WIDTH_PX, -1);
  ls_table_view_set_extra_menu (self->view, ls_pane_get_filter_menu (pane));
  ls_pane_set_content (pane,
                       g_object_new (GTK_TYPE_PANED, "start-child", self->view, "end-child",
                                     self->side, "resize-end-child", FALSE, "shrink-start-child",
                                     FALSE, "shrink-end-child", FALSE, NULL));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (self->view, "shown", G_CALLBACK (on_shown), self);
}

/* A recording without detail gets the tab too, which says how to get some. */
static gboolean
suits (const LsSurvey *survey)
{
  return ls_capture_has_draws (survey->capture)
         || (survey->counts.gpu_slices > 0 && ls_capture_is_recording (survey->capture));
}

static void
ls_draws_pane_finalize (GObject *object)
{
  g_clear_pointer (&LS_DRAWS_PANE (object)->table, ls_table_unref);
  G_OBJECT_CLASS (ls_draws_pane_parent_class)->finalize (object);
}

static void
ls_draws_pane_class_init (LsDrawsPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_draws_pane_finalize;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
  LS_PANE_CLASS (klass)->show_evidence = show_evidence;
}

static void
ls_draws_pane_init (LsDrawsPane *self)
{
}
