#include "widgets/share/snapshot.h"

#include "widgets/flame/flame-graph.h"
#include "widgets/panes/pane.h"
#include "widgets/table/table-view.h"

/* The first on screen, below @root. */
static gpointer
find_shown (gpointer root, GType type)
{
  GtkWidget *widget = gtk_widget_get_first_child (root);

  while (widget != NULL
         && !(gtk_widget_get_mapped (widget) && g_type_is_a (G_OBJECT_TYPE (widget), type)))
    {
      GtkWidget *next = gtk_widget_get_mapped (widget) ? gtk_widget_get_first_child (widget) : NULL;

      for (; next == NULL && widget != root; widget = gtk_widget_get_parent (widget))
        next = gtk_widget_get_next_sibling (widget);
      widget = next;
    }
  return widget;
}

static LsExhibit *
new_for_graph (LsFlameGraph *graph)
{
  const LsFlame *flame = ls_flame_graph_get_flame (graph);
  LsExhibit *exhibit = flame->tree ? ls_exhibit_new_for_tree (
                           (LsCallTree *) flame->tree, (LsTreeDifference *) flame->difference)
                                   : NULL;

  if (exhibit == NULL || exhibit->tree == NULL)
    return exhibit;
  exhibit->start = flame->start;
  exhibit->span = flame->span;
  exhibit->selected_node = flame->selected;
  exhibit->first_depth = (guint) flame->scroll_px / LS_FLAME_ROW_PX;
  exhibit->marks = flame->search ? g_memdup2 (flame->search->marks, flame->tree->n_nodes) : NULL;
  return exhibit;
}

static LsExhibit *
new_for_table (LsTableView *view)
{
  LsTableSight sight = ls_table_view_get_sight (view);
  LsExhibit *exhibit =
      sight.outline ? ls_exhibit_new_for_outline (sight.outline, sight.caption) : NULL;

  if (exhibit != NULL)
    {
      exhibit->first_line = sight.first_line;
      exhibit->selected_line = sight.selected_line;
    }
  return exhibit;
}

/* As the user has sorted, expanded, scrolled and zoomed it. NULL where the picture had better make
 * its own. */
static LsExhibit *
new_exhibit (LsPane *pane, const char *id, gboolean is_pair)
{
  LsFlameGraph *graph = find_shown (pane, LS_TYPE_FLAME_GRAPH);
  LsTableView *table = find_shown (pane, LS_TYPE_TABLE_VIEW);

  if (ls_pane_is_busy (pane) || (is_pair && g_str_equal (id, "frames")))
    return NULL;
  if (graph != NULL)
    return new_for_graph (graph);
  return table ? new_for_table (table) : NULL;
}

static void
add_pane (LsSnapshot *self, gpointer view)
{
  gboolean is_pair = ls_picture_is_pair (self->picture);
  GtkWidget *pane = find_shown (view, LS_TYPE_PANE);
  GtkWidget *stack = pane ? gtk_widget_get_parent (pane) : NULL;
  GtkStackPage *page = GTK_IS_STACK (stack) ? gtk_stack_get_page (GTK_STACK (stack), pane) : NULL;
  const char *id = page ? gtk_stack_page_get_name (page) : NULL;
  LsExhibit *exhibit = id ? new_exhibit (LS_PANE (pane), id, is_pair) : NULL;

  if (exhibit == NULL && ls_exhibit_find_kind (is_pair, id) == NULL)
    id = ls_exhibit_list_kinds (is_pair)[0].id;
  self->pane = g_intern_string (id);
  if (exhibit == NULL)
    return;
  self->pane_title = g_intern_string (gtk_stack_page_get_title (page));
  exhibit->title = g_strdup (self->pane_title);
  ls_picture_take_exhibit (self->picture, id, exhibit);
}

/* Its scope must be cleared. */
static LsPictureSubject
make_subject (const char *title, LsTimeline *timeline, LsSelection *selection, LsChoices *choices)
{
  return (LsPictureSubject){ title,
                             ls_selection_dup_scope (selection),
                             ls_selection_get_filter (selection),
                             ls_selection_get_frame_choice (selection),
                             ls_choices_get (choices),
                             ls_timeline_get_scene (timeline),
                             ls_timeline_hides_unmatched (timeline) };
}

LsSnapshot
ls_snapshot_of_capture (LsCaptureView *view, const char *title)
{
  LsPictureSubject subject = make_subject (
      title, ls_capture_view_get_timeline (view), ls_capture_view_get_selection (view),
      ls_pane_deck_get_choices (ls_capture_view_get_deck (view)));
  LsSnapshot self = { ls_picture_new (&subject, NULL),
                      .lanes = ls_scene_dup_lanes_in_view (subject.scene) };

  ls_scope_clear (&subject.scope);
  add_pane (&self, view);
  return self;
}

LsSnapshot
ls_snapshot_of_comparison (LsCompareView *view)
{
  LsComparing *comparing = ls_compare_view_get_comparing (view);
  LsPictureSubject subjects[LS_N_SIDES];
  LsSnapshot self;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    subjects[side] = make_subject (
        ls_compare_view_get_title (view, side),
        ls_compare_side_get_timeline (ls_compare_view_get_side (view, side)),
        ls_comparing_get_selection (comparing, side), ls_comparing_get_choices (comparing, side));
  self = (LsSnapshot){ ls_picture_new (&subjects[LS_SIDE_A], &subjects[LS_SIDE_B]),
                       .lanes = ls_scene_dup_lanes_in_view (subjects[LS_SIDE_A].scene) };
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    ls_scope_clear (&subjects[side].scope);
  ls_picture_set_comparison (self.picture, ls_comparing_get_source (comparing),
                             ls_comparing_get_norm (comparing));
  add_pane (&self, view);
  return self;
}

void
ls_snapshot_clear (LsSnapshot *self)
{
  g_clear_pointer (&self->picture, ls_picture_unref);
  g_clear_pointer (&self->lanes, g_bytes_unref);
}
