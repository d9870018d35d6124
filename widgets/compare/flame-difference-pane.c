#include "widgets/compare/flame-difference-pane.h"

#include <glib/gi18n.h>

#include "widgets/flame/flame-tools.h"
#include "widgets/flame/legend.h"

struct _LsFlameDifferencePane
{
  LsPairPane parent_instance;
  LsFlameGraph *graph;
  GtkWidget *cut_note;
  AdwBin *legend;
  gboolean owns_highlight;
  gboolean is_highlighting;
};

/* One or the other. */
typedef struct
{
  LsTreeDifference *difference;
  char *reason;
} Answer;

G_DEFINE_FINAL_TYPE (LsFlameDifferencePane, ls_flame_difference_pane, LS_TYPE_PAIR_PANE)

static gpointer
find_answer (gpointer wish, GCancellable *cancellable, GError **error)
{
  g_autoptr (LsPair) pair = ls_pair_new (wish, cancellable);
  Answer *answer = g_new0 (Answer, 1);

  if (pair == NULL)
    return answer;
  answer->reason = pair->source == LS_COMPARE_WAITS
                       ? g_strdup (_ ("Waits have no call tree. See them in the table of "
                                      "differences, or choose another source."))
                       : ls_pair_dup_absence (pair);
  if (answer->reason == NULL)
    answer->difference =
        ls_tree_difference_new (pair, LS_CALL_TREE_MAX_NODES / LS_N_SIDES, cancellable);
  return answer;
}

static void
free_answer (gpointer data)
{
  Answer *answer = data;

  g_clear_pointer (&answer->difference, ls_tree_difference_unref);
  g_free (answer->reason);
  g_free (answer);
}

static LsSelection *
get_selection (LsFlameDifferencePane *self, LsSide side)
{
  return ls_comparing_get_selection (ls_pair_pane_get_comparing (LS_PAIR_PANE (self)), side);
}

static void
update_highlight (LsFlameDifferencePane *self)
{
  const LsFlame *flame = ls_flame_graph_get_flame (self->graph);

  if (flame->selected == 0 && !self->owns_highlight)
    return;
  self->owns_highlight = flame->selected != 0;
  self->is_highlighting = TRUE;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      guint32 function = 0;
      g_autofree char *term =
          flame->selected != 0
              ? ls_tree_difference_dup_term (flame->difference, flame->selected, side, &function)
              : NULL;

      ls_selection_set_highlight (get_selection (self, side), term, function);
    }
  self->is_highlighting = FALSE;
}

/* Another pane has chosen something else. */
static void
on_highlight_changed (LsFlameDifferencePane *self)
{
  if (self->is_highlighting)
    return;
  self->owns_highlight = FALSE;
  ls_flame_graph_select (self->graph, 0);
}

static void
show_difference (LsFlameDifferencePane *self, LsTreeDifference *difference)
{
  guint depth = ls_call_tree_get_depth (difference->tree);
  g_autofree char *note = g_strdup_printf (
      ngettext ("Too many stacks: showing %u level", "Too many stacks: showing %u levels", depth),
      depth);

  gtk_label_set_text (GTK_LABEL (self->cut_note), note);
  adw_bin_set_child (self->legend, ls_flame_legend_new (difference->is_time));
  ls_flame_graph_set_difference (self->graph, difference);
  update_highlight (self);
  ls_pane_show_content (LS_PANE (self));
}

static void
show_answer (gpointer owner, gpointer result, const GError *error)
{
  LsFlameDifferencePane *self = owner;
  Answer *answer = result;
  gboolean has_boxes = answer->difference != NULL && answer->difference->tree->n_nodes > 1;

  gtk_widget_set_visible (self->cut_note, has_boxes && answer->difference->tree->is_cut);
  gtk_widget_set_sensitive (ls_pane_get_tools (owner), has_boxes);
  if (has_boxes)
    show_difference (self, answer->difference);
  else
    {
      ls_flame_graph_select (self->graph, 0);
      ls_pane_show_empty (owner, answer->reason
                                     ? answer->reason
                                     : _ ("Nothing of this kind runs in what is compared. Select "
                                          "other ranges, or change the filter."));
    }
  free_answer (answer);
}

static void
refresh (LsPane *pane)
{
  static const LsJobClass job = { find_answer, show_answer, (GDestroyNotify) ls_pair_wish_free,
                                  free_answer };

  ls_pane_start (pane, &job,
                 ls_comparing_dup_wish (ls_pair_pane_get_comparing (LS_PAIR_PANE (pane))));
}

static void
on_box_activated (GtkWidget *graph)
{
  gtk_widget_activate_action (graph, "flame.zoom-to-selected", NULL);
}

static void
set_up (LsPairPane *pane)
{
  LsFlameDifferencePane *self = LS_FLAME_DIFFERENCE_PANE (pane);
  GtkWidget *tools;

  self->graph = ls_flame_graph_new (NULL);
  self->cut_note =
      g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (self->cut_note, "warning");
  g_signal_connect_object (self->graph, "selection-changed", G_CALLBACK (update_highlight), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self->graph, "activated", G_CALLBACK (on_box_activated), NULL);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_signal_connect_object (get_selection (self, side), "highlight-changed",
                             G_CALLBACK (on_highlight_changed), self, G_CONNECT_SWAPPED);
  tools = ls_flame_tools_new (self->graph);
  gtk_box_append (GTK_BOX (tools), self->cut_note);
  self->legend = ADW_BIN (adw_bin_new ());
  gtk_box_append (GTK_BOX (tools), GTK_WIDGET (self->legend));
  ls_pane_set_content (LS_PANE (self), ls_flame_graph_new_scroller (self->graph));
  ls_pane_set_tools (LS_PANE (self), tools);
}

static void
ls_flame_difference_pane_class_init (LsFlameDifferencePaneClass *klass)
{
  LS_PAIR_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->refresh = refresh;
  LS_PANE_CLASS (klass)->follows_choices = TRUE;
  ls_flame_tools_install_actions (LS_PANE_CLASS (klass));
}

static void
ls_flame_difference_pane_init (LsFlameDifferencePane *self)
{
}
