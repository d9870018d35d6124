#include "widgets/panes/call-tree-pane.h"

#include <glib/gi18n.h>

#include "model/analysis/hotspots.h"
#include "model/analysis/profile/call-tree-table.h"

struct _LsCallTreePane
{
  LsProfilePane parent_instance;
  LsTableView *view;
};

G_DEFINE_FINAL_TYPE (LsCallTreePane, ls_call_tree_pane, LS_TYPE_PROFILE_PANE)

static void
show_tree (LsProfilePane *pane, LsCallTree *tree)
{
  g_autoptr (LsTable) table = ls_call_tree_table_new (tree, 0);

  ls_table_view_set_table (LS_CALL_TREE_PANE (pane)->view, table);
}

static void
expand_hottest_path (LsTableView *view)
{
  gtk_widget_grab_focus (GTK_WIDGET (view));
  ls_table_view_expand_first_path (view);
}

static void
set_up (LsPane *pane)
{
  LsCallTreePane *self = LS_CALL_TREE_PANE (pane);
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *expand = gtk_button_new_with_label (_ ("Expand Hottest Path"));
  GtkWidget *collapse = gtk_button_new_with_label (_ ("Collapse"));

  self->view = ls_profile_pane_add_table (LS_PROFILE_PANE (self), "call-tree");
  gtk_widget_set_tooltip_text (
      expand, _ ("From the selected row, follow the largest callee at each level (*)"));
  g_signal_connect_object (expand, "clicked", G_CALLBACK (expand_hottest_path), self->view,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (collapse, "clicked", G_CALLBACK (ls_table_view_collapse_all), self->view,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (tools), expand);
  gtk_box_append (GTK_BOX (tools), collapse);
  gtk_box_append (GTK_BOX (tools), ls_profile_pane_new_cut_note (LS_PROFILE_PANE (self)));
  ls_pane_set_tools (pane, tools);
}

static void
ls_call_tree_pane_class_init (LsCallTreePaneClass *klass)
{
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->suits = ls_survey_has_calls;
  LS_PROFILE_PANE_CLASS (klass)->show_tree = show_tree;
  LS_PROFILE_PANE_CLASS (klass)->dup_path = ls_call_tree_table_dup_path;
}

static void
ls_call_tree_pane_init (LsCallTreePane *self)
{
}
