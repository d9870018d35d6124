#include "widgets/panes/flame-pane.h"

#include "widgets/flame/flame-tools.h"

struct _LsFlamePane
{
  LsProfilePane parent_instance;
  LsFlameGraph *graph;
};

G_DEFINE_FINAL_TYPE (LsFlamePane, ls_flame_pane, LS_TYPE_PROFILE_PANE)

static void
show_tree (LsProfilePane *pane, LsCallTree *tree)
{
  ls_flame_graph_set_tree (LS_FLAME_PANE (pane)->graph, tree);
}

static void
unselect (LsProfilePane *pane)
{
  ls_flame_graph_select (LS_FLAME_PANE (pane)->graph, 0);
}

static void
on_box_selected (LsFlamePane *self)
{
  const LsFlame *flame = ls_flame_graph_get_flame (self->graph);
  g_autofree LsCallPath *path =
      flame->selected != 0 ? ls_call_tree_dup_path (flame->tree, flame->selected) : NULL;

  ls_profile_pane_choose (LS_PROFILE_PANE (self), path);
}

static void
on_box_activated (GtkWidget *self)
{
  gtk_widget_activate_action (self, "profile.go-to-longest", NULL);
}

static void
set_up (LsPane *pane)
{
  LsFlamePane *self = LS_FLAME_PANE (pane);
  g_autoptr (GMenu) menu = ls_profile_pane_new_menu (LS_PROFILE_PANE (self));
  GtkWidget *tools;

  self->graph = ls_flame_graph_new (G_MENU_MODEL (menu));
  g_signal_connect_object (self->graph, "selection-changed", G_CALLBACK (on_box_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->graph, "activated", G_CALLBACK (on_box_activated), self,
                           G_CONNECT_SWAPPED);
  tools = ls_flame_tools_new (self->graph);
  gtk_box_append (GTK_BOX (tools), ls_profile_pane_new_cut_note (LS_PROFILE_PANE (self)));
  ls_pane_set_content (pane, ls_flame_graph_new_scroller (self->graph));
  ls_pane_set_tools (pane, tools);
}

static void
ls_flame_pane_class_init (LsFlamePaneClass *klass)
{
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->suits = ls_survey_has_calls;
  LS_PROFILE_PANE_CLASS (klass)->show_tree = show_tree;
  LS_PROFILE_PANE_CLASS (klass)->unselect = unselect;
  ls_flame_tools_install_actions (LS_PANE_CLASS (klass));
}

static void
ls_flame_pane_init (LsFlamePane *self)
{
}
