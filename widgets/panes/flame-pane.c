#include "widgets/panes/flame-pane.h"

#include <glib/gi18n.h>

#include "model/base/units.h"
#include "widgets/flame/flame-graph.h"

#define SEARCH_WIDTH_CHARACTERS 14

struct _LsFlamePane
{
  LsProfilePane parent_instance;
  LsFlameGraph *graph;
  GtkWidget *search_entry;
  GtkLabel *search_result;
  GtkWidget *reset_button;
  GCancellable *search_job;
  guint next_match;
};

typedef struct
{
  LsCallTree *tree;
  char *text;
} Search;

G_DEFINE_FINAL_TYPE (LsFlamePane, ls_flame_pane, LS_TYPE_PROFILE_PANE)

static gpointer
run_search (gpointer input, GCancellable *cancellable, GError **error)
{
  const Search *search = input;

  return ls_tree_search_new (search->tree, search->text, cancellable);
}

static void
show_search (gpointer owner, gpointer result, const GError *error)
{
  LsFlamePane *self = owner;
  LsTreeSearch *search = result;
  guint count = search ? search->outermost->len : 0;
  g_autofree char *number = ls_format_count (count);
  g_autofree char *share =
      count > 0 ? ls_format_share (ls_call_tree_get_share (search->tree, search->total)) : NULL;
  /* Translators: the first %s is a share of the whole flame graph, such as "12 %". */
  g_autofree char *text =
      count > 0
          ? g_strdup_printf (ngettext ("%s in %s place", "%s in %s places", count), share, number)
          : g_strdup (_ ("No match"));

  self->next_match = 0;
  gtk_label_set_text (self->search_result, search ? text : "");
  ls_flame_graph_set_search (self->graph, search);
}

static void
free_search (gpointer data)
{
  Search *search = data;

  ls_call_tree_unref (search->tree);
  g_free (search->text);
  g_free (search);
}

static void
start_search (LsFlamePane *self)
{
  static const LsJobClass job = { run_search, show_search, free_search,
                                  (GDestroyNotify) ls_tree_search_free };
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->search_entry));
  LsCallTree *tree = ls_flame_graph_get_tree (self->graph);

  ls_job_cancel (&self->search_job);
  if (*text == '\0' || tree == NULL)
    show_search (self, NULL, NULL);
  else
    ls_job_start (
        &self->search_job, &job, self,
        g_memdup2 (&(Search){ ls_call_tree_ref (tree), g_strdup (text) }, sizeof (Search)));
}

static void
select_next_match (LsFlamePane *self)
{
  const LsTreeSearch *search = ls_flame_graph_get_flame (self->graph)->search;

  if (search != NULL && search->outermost->len > 0)
    ls_flame_graph_select (
        self->graph,
        g_array_index (search->outermost, guint32, self->next_match++ % search->outermost->len));
}

static void
stop_search (LsFlamePane *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
  gtk_widget_grab_focus (GTK_WIDGET (self->graph));
}

static void
focus_search (GtkWidget *self, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (LS_FLAME_PANE (self)->search_entry);
}

static void
show_tree (LsProfilePane *pane, LsCallTree *tree)
{
  ls_flame_graph_set_tree (LS_FLAME_PANE (pane)->graph, tree);
  start_search (LS_FLAME_PANE (pane));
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
on_view_changed (LsFlamePane *self)
{
  gtk_widget_set_sensitive (self->reset_button, ls_flame_graph_is_zoomed (self->graph));
}

static void
reset_zoom (LsFlameGraph *graph)
{
  gtk_widget_grab_focus (GTK_WIDGET (graph));
  ls_flame_graph_zoom_to (graph, 0);
}

static GtkWidget *
new_tools (LsFlamePane *self)
{
  GtkWidget *tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  self->reset_button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Reset Zoom"), "sensitive", FALSE, "tooltip-text",
                    _ ("Double-click a box to zoom to it; Escape goes back"), NULL);
  self->search_entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find in graph"),
                                     "max-width-chars", SEARCH_WIDTH_CHARACTERS, "tooltip-text",
                                     _ ("Enter steps through the matches, largest first"), NULL);
  self->search_result = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->search_entry),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Find in graph"), -1);
  g_signal_connect_object (self->reset_button, "clicked", G_CALLBACK (reset_zoom), self->graph,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "search-changed", G_CALLBACK (start_search), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "activate", G_CALLBACK (select_next_match), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "stop-search", G_CALLBACK (stop_search), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (tools), self->reset_button);
  gtk_box_append (GTK_BOX (tools), self->search_entry);
  gtk_box_append (GTK_BOX (tools), GTK_WIDGET (self->search_result));
  gtk_box_append (GTK_BOX (tools), ls_profile_pane_new_cut_note (LS_PROFILE_PANE (self)));
  return tools;
}

static void
set_up (LsPane *pane)
{
  LsFlamePane *self = LS_FLAME_PANE (pane);
  g_autoptr (GMenu) menu = ls_profile_pane_new_menu (LS_PROFILE_PANE (self));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  self->graph = ls_flame_graph_new (G_MENU_MODEL (menu));
  g_signal_connect_object (self->graph, "selection-changed", G_CALLBACK (on_box_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->graph, "activated", G_CALLBACK (on_box_activated), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->graph, "view-changed", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->graph));
  gtk_box_append (GTK_BOX (box), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL,
                                                    ls_flame_graph_get_adjustment (self->graph)));
  ls_pane_set_content (pane, box);
  ls_pane_set_tools (pane, new_tools (self));
}

static void
ls_flame_pane_dispose (GObject *object)
{
  ls_job_cancel (&LS_FLAME_PANE (object)->search_job);
  G_OBJECT_CLASS (ls_flame_pane_parent_class)->dispose (object);
}

static void
ls_flame_pane_class_init (LsFlamePaneClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_flame_pane_dispose;
  LS_PANE_CLASS (klass)->set_up = set_up;
  LS_PANE_CLASS (klass)->suits = ls_survey_has_calls;
  LS_PROFILE_PANE_CLASS (klass)->show_tree = show_tree;
  LS_PROFILE_PANE_CLASS (klass)->unselect = unselect;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "flame.search", NULL, focus_search);
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (klass), GDK_KEY_slash, 0, "flame.search",
                                       NULL);
}

static void
ls_flame_pane_init (LsFlamePane *self)
{
}
