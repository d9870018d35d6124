#include "widgets/flame/flame-tools.h"

#include <glib/gi18n.h>

#include "model/base/units.h"
#include "widgets/job.h"

#define SEARCH_WIDTH_CHARACTERS 14

struct _LsFlameTools
{
  GtkBox parent_instance;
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

G_DEFINE_FINAL_TYPE (LsFlameTools, ls_flame_tools, GTK_TYPE_BOX)

static gpointer
run_search (gpointer input, GCancellable *cancellable, GError **error)
{
  const Search *search = input;

  return ls_tree_search_new (search->tree, search->text, cancellable);
}

/* A share of the whole graph, or in a difference the change. */
static char *
dup_amount (LsFlameTools *self, const LsTreeSearch *search)
{
  const LsTreeDifference *difference = ls_flame_graph_get_flame (self->graph)->difference;
  LsCallChange sum;

  if (difference == NULL)
    return ls_format_share (ls_call_tree_get_share (search->tree, search->total));
  sum = ls_tree_difference_sum (difference, search->outermost);
  return ls_tree_difference_format_delta (difference, &sum);
}

static void
show_search (gpointer owner, gpointer result, const GError *error)
{
  LsFlameTools *self = owner;
  LsTreeSearch *search = result;
  guint count = search ? search->outermost->len : 0;
  g_autofree char *number = ls_format_count (count);
  g_autofree char *share = count > 0 ? dup_amount (self, search) : NULL;
  /* Translators: the first %s is a share of the whole flame graph, such as "12 %", or a change. */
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
start_search (LsFlameTools *self)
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
select_next_match (LsFlameTools *self)
{
  const LsTreeSearch *search = ls_flame_graph_get_flame (self->graph)->search;

  if (search != NULL && search->outermost->len > 0)
    ls_flame_graph_select (
        self->graph,
        g_array_index (search->outermost, guint32, self->next_match++ % search->outermost->len));
}

static void
stop_search (LsFlameTools *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->search_entry), "");
  gtk_widget_grab_focus (GTK_WIDGET (self->graph));
}

static void
on_view_changed (LsFlameTools *self)
{
  gtk_widget_set_sensitive (self->reset_button, ls_flame_graph_is_zoomed (self->graph));
}

static void
reset_zoom (LsFlameTools *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->graph));
  ls_flame_graph_zoom_to (self->graph, 0);
}

static void
ls_flame_tools_dispose (GObject *object)
{
  ls_job_cancel (&LS_FLAME_TOOLS (object)->search_job);
  g_clear_object (&LS_FLAME_TOOLS (object)->graph);
  G_OBJECT_CLASS (ls_flame_tools_parent_class)->dispose (object);
}

static void
ls_flame_tools_class_init (LsFlameToolsClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = ls_flame_tools_dispose;
}

static void
ls_flame_tools_init (LsFlameTools *self)
{
  gtk_box_set_spacing (GTK_BOX (self), 8);

  self->reset_button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Reset Zoom"), "sensitive", FALSE, "tooltip-text",
                    _ ("Double-click a box to zoom to it; Escape goes back"), NULL);
  self->search_entry = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find in graph"),
                                     "max-width-chars", SEARCH_WIDTH_CHARACTERS, "tooltip-text",
                                     _ ("Enter steps through the matches, largest first"), NULL);
  self->search_result = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->search_entry),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, _ ("Find in graph"), -1);
  g_signal_connect_object (self->reset_button, "clicked", G_CALLBACK (reset_zoom), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "search-changed", G_CALLBACK (start_search), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "activate", G_CALLBACK (select_next_match), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "stop-search", G_CALLBACK (stop_search), self,
                           G_CONNECT_SWAPPED);
  gtk_box_append (GTK_BOX (self), self->reset_button);
  gtk_box_append (GTK_BOX (self), self->search_entry);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->search_result));
}

GtkWidget *
ls_flame_tools_new (LsFlameGraph *graph)
{
  LsFlameTools *self = g_object_new (LS_TYPE_FLAME_TOOLS, NULL);

  self->graph = g_object_ref (graph);
  g_signal_connect_object (graph, "view-changed", G_CALLBACK (on_view_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (graph, "tree-changed", G_CALLBACK (start_search), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
focus_search (GtkWidget *pane, const char *name, GVariant *parameter)
{
  gtk_widget_grab_focus (LS_FLAME_TOOLS (ls_pane_get_tools (LS_PANE (pane)))->search_entry);
}

void
ls_flame_tools_install_actions (LsPaneClass *pane_class)
{
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (pane_class), "flame.search", NULL,
                                   focus_search);
  gtk_widget_class_add_binding_action (GTK_WIDGET_CLASS (pane_class), GDK_KEY_slash, 0,
                                       "flame.search", NULL);
}
