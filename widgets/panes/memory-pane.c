/* The map of an address space, cache misses and page faults by function, or the memory in use. */
#include "widgets/panes/memory-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/memory/address-tables.h"
#include "model/analysis/memory/memory-table.h"
#include "model/analysis/memory/regions.h"
#include "model/base/text.h"
#include "widgets/panes/address-chart-view.h"
#include "widgets/panes/pointing.h"
#include "widgets/panes/table-query.h"
#include "widgets/panes/view-bar.h"
#include "widgets/table/table-view.h"

#define MAX_TITLE_CHARACTERS 32

typedef enum
{
  ADDRESS_SPACE,
  FUNCTIONS,
  REGIONS,
  N_VIEWS
} View;

struct _LsMemoryPane
{
  LsPane parent_instance;
  LsTableView *view;
  LsViewBar bar;
  GtkDropDown *menu;
  View views[N_VIEWS]; /* those in the menu */
  GtkWidget *chart;
  GtkDropDown *process_menu;
  GPtrArray *map_lanes; /* those in that menu, after its first item */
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
  gtk_widget_set_visible (self->chart, FALSE);
  ls_table_view_set_table (self->view, table);
}

static void
free_scope (gpointer scope)
{
  ls_scope_clear (scope);
  g_free (scope);
}

static gpointer
list_spaces (gpointer scope, GCancellable *cancellable, GError **error)
{
  return ls_space_histories_list (scope, cancellable);
}

/* NULL if the chosen process has no map among them. */
static LsSpaceHistory *
choose_space (LsMemoryPane *self, const GPtrArray *spaces)
{
  guint choice = gtk_drop_down_get_selected (self->process_menu);

  for (guint i = 0; i < spaces->len; i++)
    if (choice == 0
        || ((LsSpaceHistory *) g_ptr_array_index (spaces, i))->lane
               == g_ptr_array_index (self->map_lanes, choice - 1))
      return g_ptr_array_index (spaces, i);
  return NULL;
}

static void
show_spaces (gpointer pane, gpointer result, const GError *error)
{
  LsMemoryPane *self = pane;
  g_autoptr (GPtrArray) spaces = result;
  LsSpaceHistory *space = choose_space (self, spaces);
  g_autoptr (LsTable) table = space ? ls_mapped_region_table_new (space) : NULL;
  g_autofree char *caption = space ? ls_space_history_dup_caption (space) : g_strdup ("");

  ls_view_bar_set_caption (&self->bar, caption);
  if (space == NULL)
    {
      ls_pane_show_empty (pane, ls_pane_explain_narrow_scope (pane));
      return;
    }
  ls_chart_widget_set_table (LS_CHART_WIDGET (self->chart), table);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->chart), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  caption, -1);
  gtk_widget_set_visible (self->chart, TRUE);
  ls_table_view_set_table (self->view, table);
  ls_pane_show_content (pane);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass listing = { list_spaces, show_spaces, free_scope,
                                      (GDestroyNotify) g_ptr_array_unref };
  static const LsTableQuery queries[] = { [FUNCTIONS] = { new_function_table, show_table },
                                          [REGIONS] = { ls_region_table_new, show_table } };
  LsMemoryPane *self = LS_MEMORY_PANE (pane);
  View view = self->views[gtk_drop_down_get_selected (self->menu)];
  LsScope scope;

  gtk_widget_set_visible (GTK_WIDGET (self->process_menu),
                          view == ADDRESS_SPACE && self->map_lanes->len > 1);
  if (view != ADDRESS_SPACE)
    {
      ls_pane_start_table_query (pane, &queries[view]);
      return;
    }
  scope = ls_selection_dup_scope (ls_pane_get_selection (pane));
  ls_pane_start (pane, &listing, g_memdup2 (&scope, sizeof scope));
}

static void
on_map_chosen (LsMemoryPane *self, const LsAddressMap *map)
{
  ls_selection_point_at (ls_pane_get_selection (LS_PANE (self)),
                         &(LsPointer){ .has_event = TRUE, .event = map->event });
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
  else if (ls_table_get_space_history (table) != NULL)
    {
      if (is_activated)
        on_map_chosen (self, ls_table_get_space_history (table)->fullest);
    }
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
add_view_menu (LsMemoryPane *self, const LsCapture *capture)
{
  const char *const titles[N_VIEWS] = { _ ("Address space"), _ ("Access by function"),
                                        _ ("Memory in use") };
  gboolean has_events =
      ls_memory_has_events (capture, ls_choices_get_events (ls_pane_get_choices (LS_PANE (self))));
  const gboolean is_offered[N_VIEWS] = { ls_capture_has_address_maps (capture), has_events,
                                         has_regions (capture) };
  const char *items[N_VIEWS + 1] = { NULL };
  guint count = 0;

  for (View view = 0; view < N_VIEWS; view++)
    if (is_offered[view] || (view == REGIONS && count == 0))
      {
        self->views[count] = view;
        items[count++] = titles[view];
      }
  self->menu = ls_view_bar_add_menu (&self->bar, _ ("What to list"), items);
  gtk_widget_set_visible (GTK_WIDGET (self->menu), count > 1);
}

static void
add_process_menu (LsMemoryPane *self, const LsCapture *capture)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (items, g_strdup (_ ("Fullest process")));
  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_lane_has_address_maps (ls_capture_get_lane (capture, i)))
      {
        g_autofree char *title = ls_group_dup_title (ls_capture_get_lane (capture, i)->group);

        g_ptr_array_add (self->map_lanes, g_ptr_array_index (capture->lanes, i));
        g_ptr_array_add (items, ls_text_dup_line (title, MAX_TITLE_CHARACTERS));
      }
  g_ptr_array_add (items, NULL);
  self->process_menu = ls_view_bar_add_menu (&self->bar, _ ("Whose address space to show"),
                                             (const char *const *) items->pdata);
  gtk_widget_set_visible (GTK_WIDGET (self->process_menu), FALSE);
}

static void
show_evidence (LsPane *pane, const char *id, const LsPointer *pointer)
{
  LsMemoryPane *self = LS_MEMORY_PANE (pane);
  const LsCapture *capture = ls_selection_get_capture (ls_pane_get_selection (pane));
  guint index = 0;
  gboolean is_map =
      pointer->has_event
      && g_ptr_array_find (self->map_lanes,
                           ls_capture_get_row (capture, ls_event_id_get_row (pointer->event))->lane,
                           &index);

  if (is_map)
    gtk_drop_down_set_selected (self->process_menu, index + 1);
  for (guint i = 0; i < g_list_model_get_n_items (gtk_drop_down_get_model (self->menu)); i++)
    if (self->views[i] == (is_map ? ADDRESS_SPACE : FUNCTIONS))
      gtk_drop_down_set_selected (self->menu, i);
}

static void
set_up (LsPane *pane)
{
  LsMemoryPane *self = LS_MEMORY_PANE (pane);
  const LsCapture *capture = ls_selection_get_capture (ls_pane_get_selection (pane));
  GtkWidget *content = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  self->bar = ls_view_bar_make (pane);
  add_view_menu (self, capture);
  add_process_menu (self, capture);
  self->chart = ls_address_chart_view_new ();
  gtk_widget_set_visible (self->chart, FALSE);
  g_signal_connect_swapped (self->chart, "map-chosen", G_CALLBACK (on_map_chosen), self);

  self->view = ls_table_view_new (_ ("Memory"));
  ls_table_view_set_extra_menu (self->view, ls_pane_get_filter_menu (pane));
  gtk_box_append (GTK_BOX (content), self->chart);
  gtk_box_append (GTK_BOX (content), GTK_WIDGET (self->view));
  ls_pane_set_content (pane, content);
  g_signal_connect_swapped (self->view, "selection-changed", G_CALLBACK (on_selection_changed),
                            self);
  g_signal_connect_swapped (self->view, "activated", G_CALLBACK (on_activated), self);
}

static gboolean
suits (const LsSurvey *survey)
{
  return ls_memory_has_events (survey->capture, survey->sampled_events)
         || has_regions (survey->capture) || ls_capture_has_address_maps (survey->capture);
}

static void
ls_memory_pane_finalize (GObject *object)
{
  g_ptr_array_unref (LS_MEMORY_PANE (object)->map_lanes);
  G_OBJECT_CLASS (ls_memory_pane_parent_class)->finalize (object);
}

static void
ls_memory_pane_class_init (LsMemoryPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_memory_pane_finalize;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->show_evidence = show_evidence;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->suits = suits;
}

static void
ls_memory_pane_init (LsMemoryPane *self)
{
  self->map_lanes = g_ptr_array_new ();
}
