/* Cache misses and page faults by function, or the memory in use. */
#include "widgets/panes/memory-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/memory/memory-table.h"
#include "model/analysis/memory/regions.h"
#include "widgets/panes/pointing.h"
#include "widgets/panes/table-query.h"
#include "widgets/panes/view-bar.h"
#include "widgets/table/table-view.h"

enum
{
  FUNCTIONS,
  REGIONS
};

struct _LsMemoryPane
{
  LsPane parent_instance;
  LsTableView *view;
  LsViewBar bar;
  GtkDropDown *menu;
};

G_DEFINE_FINAL_TYPE (LsMemoryPane, ls_memory_pane, LS_TYPE_PANE)

static LsTable *
new_function_table (const LsScope *scope, GCancellable *cancellable)
{
  g_autoptr (LsMemory) memory = ls_memory_new (scope, cancellable);

  return memory ? ls_memory_table_new (memory) : NULL;
}

static void
show_table (LsPane *pane, LsTable *table)
{
  LsMemoryPane *self = LS_MEMORY_PANE (pane);
  g_autofree char *caption =
      ls_table_has_regions (table)
          ? g_strdup (_ ("Counters of memory in use or free, the largest growth first."))
          : ls_memory_dup_caption (ls_memory_table_get_memory (table));

  ls_view_bar_set_caption (&self->bar, caption);
  ls_table_view_set_table (self->view, table);
}

static void
refresh (LsPane *pane)
{
  static const LsTableQuery queries[] = { [FUNCTIONS] = { new_function_table, show_table },
                                          [REGIONS] = { ls_region_table_new, show_table } };

  ls_pane_start_table_query (pane,
                             &queries[gtk_drop_down_get_selected (LS_MEMORY_PANE (pane)->menu)]);
}

/* A region shows its first reading, and goes to its highest. */
static void
show_selected (LsMemoryPane *self, gboolean is_activated)
{
  LsSelection *selection = ls_pane_get_selection (LS_PANE (self));
  guint64 index;
  const LsTable *table = ls_table_view_get_selected (self->view, &index);
  g_autofree char *term = NULL;

  if (table == NULL)
    ls_selection_set_highlight (selection, NULL, 0);
  else if (ls_table_has_regions (table))
    {
      const LsCounterFigures *figures = ls_region_table_get_figures (table, index);
      const LsLocatedEvent *point = is_activated ? &figures->highest_point : &figures->first_point;

      term = ls_filter_dup_lane_term (figures->lane);
      ls_selection_set_event (selection, point->row ? point : NULL, TRUE);
    }
  else
    {
      const LsMemoryFunction *function = ls_memory_table_get_function (table, index);

      term = ls_function_dup_term (ls_selection_get_capture (selection), function->label);
      if (is_activated)
        ls_selection_point_at (
            selection,
            &(LsPointer){ .has_event = TRUE, .event = function->example, .highlight = term });
      ls_selection_set_highlight (selection, term, function->label);
    }
  ls_pane_set_filter_term (LS_PANE (self), term);
}

static void
on_selection_changed (LsMemoryPane *self)
{
  show_selected (self, FALSE);
}

static void
on_activated (LsMemoryPane *self)
{
  show_selected (self, TRUE);
}

static gboolean
has_regions (const LsCapture *capture)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_lane_is_memory_region (ls_capture_get_lane (capture, i)))
      return TRUE;
  return FALSE;
}

static void
set_up (LsPane *pane)
{
  LsMemoryPane *self = LS_MEMORY_PANE (pane);
  const LsCapture *capture = ls_selection_get_capture (ls_pane_get_selection (pane));
  gboolean has_events =
      ls_memory_has_events (capture, ls_choices_get_events (ls_pane_get_choices (pane)));

  self->bar = ls_view_bar_make (pane);
  self->menu = ls_view_bar_add_menu (
      &self->bar, _ ("What to list"),
      (const char *const[]){ _ ("Access by function"), _ ("Memory in use"), NULL });
  gtk_drop_down_set_selected (self->menu, has_events ? FUNCTIONS : REGIONS);
  gtk_widget_set_visible (GTK_WIDGET (self->menu), has_events && has_regions (capture));
  self->view = ls_table_view_new (_ ("Memory"));
  ls_table_view_set_extra_menu (self->view, ls_pane_get_filter_menu (pane));
  ls_pane_set_content (pane, GTK_WIDGET (self->view));
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_activated), self);
}

static gboolean
suits (const LsSurvey *survey)
{
  return ls_memory_has_events (survey->capture, survey->sampled_events)
         || has_regions (survey->capture);
}

static void
ls_memory_pane_class_init (LsMemoryPaneClass *klass)
{
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_memory_pane_init (LsMemoryPane *self)
{
}
