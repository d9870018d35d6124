#include <adwaita.h>
#include <glib/gi18n.h>

#include "model/base/text.h"
#include "widgets/flame/flame-graph-private.h"

#define MIN_HEIGHT_PX (3 * LS_FLAME_ROW_PX)
#define MAX_ZOOM 1e9
/* A narrower box cannot be read, so selecting it zooms in. */
#define MIN_SELECTED_PX 4
#define SELECTED_SHARE 0.25
/* A caller whose largest callee has this much of it only wraps that callee. */
#define TRUNK_SHARE 0.9

enum
{
  SELECTION_CHANGED,
  ACTIVATED,
  VIEW_CHANGED,
  TREE_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LsFlameGraph, ls_flame_graph, GTK_TYPE_WIDGET)

static double
get_whole (const LsFlameGraph *self)
{
  return (double) MAX (self->tree->nodes[0].total.value, 1);
}

static void
ls_flame_graph_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsFlameGraph *self = LS_FLAME_GRAPH (widget);
  cairo_t *cr;

  if (self->tree == NULL)
    return;
  if (self->lettering == NULL)
    self->lettering = ls_lettering_new (pango_font_description_get_family (
        pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
  self->flame.theme = ls_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) self->flame.width_px,
                                                                 (float) self->flame.height_px));
  ls_flame_paint (&self->flame, cr, self->lettering);
  cairo_destroy (cr);
}

static void
configure_scrolling (LsFlameGraph *self, int scroll_px)
{
  int page_px = self->flame.height_px;
  int total_px =
      MAX (self->tree ? (int) ls_call_tree_get_depth (self->tree) * LS_FLAME_ROW_PX : 0, page_px);

  gtk_adjustment_configure (self->adjustment, MIN (scroll_px, total_px - page_px), 0, total_px,
                            LS_FLAME_ROW_PX, page_px * 0.9, page_px);
}

static void
ls_flame_graph_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsFlameGraph *self = LS_FLAME_GRAPH (widget);

  self->flame.width_px = width_px;
  self->flame.height_px = height_px;
  configure_scrolling (self, self->flame.scroll_px);
  gtk_popover_present (GTK_POPOVER (self->menu));
}

static void
ls_flame_graph_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                        int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = MIN_HEIGHT_PX;
}

static gboolean
ls_flame_graph_query_tooltip (GtkWidget *widget, int x_px, int y_px, gboolean from_keyboard,
                              GtkTooltip *tooltip)
{
  LsFlameGraph *self = LS_FLAME_GRAPH (widget);
  guint32 node = from_keyboard ? self->flame.selected : self->flame.hovered;
  g_autofree char *text = node != 0 ? ls_flame_graph_dup_description (self, node) : NULL;
  cairo_rectangle_t box;

  if (text == NULL)
    return FALSE;
  box = ls_flame_get_box (&self->flame, node);
  gtk_tooltip_set_text (tooltip, text);
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ (int) box.x, (int) box.y,
                                                      MAX ((int) box.width, 1), LS_FLAME_ROW_PX });
  return TRUE;
}

static void
zoom_to_selected (GtkWidget *self, const char *name, GVariant *parameter)
{
  ls_flame_graph_zoom_to (LS_FLAME_GRAPH (self), LS_FLAME_GRAPH (self)->flame.selected);
}

static void
show_everything (GtkWidget *self, const char *name, GVariant *parameter)
{
  ls_flame_graph_zoom_to (LS_FLAME_GRAPH (self), 0);
}

static void
copy_name (GtkWidget *widget, const char *name, GVariant *parameter)
{
  LsFlameGraph *self = LS_FLAME_GRAPH (widget);
  g_autofree char *text =
      self->flame.selected != 0 ? ls_text_dup_line (
          ls_call_tree_get_name (self->tree, self->tree->nodes[self->flame.selected].key), 0)
                                : NULL;

  if (text != NULL)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
ls_flame_graph_dispose (GObject *object)
{
  LsFlameGraph *self = LS_FLAME_GRAPH (object);

  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->search, ls_tree_search_free);
  g_clear_pointer (&self->tree, ls_call_tree_unref);
  g_clear_pointer (&self->difference, ls_tree_difference_unref);
  g_clear_pointer (&self->lettering, ls_lettering_free);
  g_clear_object (&self->adjustment);
  G_OBJECT_CLASS (ls_flame_graph_parent_class)->dispose (object);
}

static void
ls_flame_graph_class_init (LsFlameGraphClass *klass)
{
  static const char *const names[N_SIGNALS] = { "selection-changed", "activated", "view-changed",
                                                "tree-changed" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_flame_graph_dispose;
  widget_class->snapshot = ls_flame_graph_snapshot;
  widget_class->measure = ls_flame_graph_measure;
  widget_class->size_allocate = ls_flame_graph_size_allocate;
  widget_class->query_tooltip = ls_flame_graph_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "flamegraph");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  gtk_widget_class_install_action (widget_class, "flame.zoom-to-selected", NULL, zoom_to_selected);
  gtk_widget_class_install_action (widget_class, "flame.show-everything", NULL, show_everything);
  gtk_widget_class_install_action (widget_class, "flame.copy-name", NULL, copy_name);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "flame.copy-name",
                                       NULL);
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], LS_TYPE_FLAME_GRAPH, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                               NULL, G_TYPE_NONE, 0);
}

static void
on_scrolled (LsFlameGraph *self, GtkAdjustment *adjustment)
{
  self->flame.scroll_px = (int) gtk_adjustment_get_value (adjustment);
  self->flame.hovered = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
ls_flame_graph_init (LsFlameGraph *self)
{
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->pointer_x_px = -1;
  g_object_set (self, "focusable", TRUE, "has-tooltip", TRUE, "hexpand", TRUE, "overflow",
                GTK_OVERFLOW_HIDDEN, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Flame Graph"), -1);
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  ls_flame_graph_add_controllers (self);
}

LsFlameGraph *
ls_flame_graph_new (GMenuModel *more)
{
  LsFlameGraph *self = g_object_new (LS_TYPE_FLAME_GRAPH, NULL);
  g_autoptr (GMenu) menu = g_menu_new ();

  g_menu_append (menu, _ ("_Zoom to This"), "flame.zoom-to-selected");
  g_menu_append (menu, _ ("Show _Everything"), "flame.show-everything");
  g_menu_append (menu, _ ("_Copy Name"), "flame.copy-name");
  if (more != NULL)
    g_menu_append_section (menu, NULL, more);
  self->menu = gtk_popover_menu_new_from_model (G_MENU_MODEL (menu));
  gtk_popover_set_has_arrow (GTK_POPOVER (self->menu), FALSE);
  gtk_widget_set_halign (self->menu, GTK_ALIGN_START);
  gtk_widget_set_parent (self->menu, GTK_WIDGET (self));
  return self;
}

GtkWidget *
ls_flame_graph_new_scroller (LsFlameGraph *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self));
  gtk_box_append (GTK_BOX (box), gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->adjustment));
  return box;
}

const LsFlame *
ls_flame_graph_get_flame (LsFlameGraph *self)
{
  return &self->flame;
}

LsCallTree *
ls_flame_graph_get_tree (LsFlameGraph *self)
{
  return self->tree;
}

void
ls_flame_graph_set_view (LsFlameGraph *self, double start, double span)
{
  double whole = get_whole (self);

  self->flame.span = CLAMP (span, MAX (whole / MAX_ZOOM, 1), whole);
  self->flame.start = CLAMP (start, 0, whole - self->flame.span);
  self->flame.hovered = 0;
  if (!ls_flame_graph_is_zoomed (self))
    self->zoomed_node = 0;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, signals[VIEW_CHANGED], 0);
}

gboolean
ls_flame_graph_is_zoomed (LsFlameGraph *self)
{
  return self->tree != NULL && self->flame.span < get_whole (self);
}

/* The levels that only wrap each other would fill a low pane, so they start scrolled away. */
static int
find_scroll_for (const LsFlameGraph *self, guint32 index)
{
  const LsCallNode *top = &self->tree->nodes[index];
  const LsCallNode *node = top;

  while (index == 0 && node->n_children > 0
         && (double) self->tree->nodes[node->first_child].total.value
                >= TRUNK_SHARE * (double) top->total.value)
    node = &self->tree->nodes[node->first_child];
  return MAX ((int) node->depth - 2, 0) * LS_FLAME_ROW_PX;
}

void
ls_flame_graph_zoom_to (LsFlameGraph *self, guint32 node)
{
  if (self->tree == NULL)
    return;
  self->zoomed_node = node;
  configure_scrolling (self, find_scroll_for (self, node));
  ls_flame_graph_set_view (self, (double) self->tree->nodes[node].offset,
                           (double) self->tree->nodes[node].total.value);
}

static void
reveal (LsFlameGraph *self, const LsCallNode *node)
{
  double width = (double) node->total.value;
  double start = (double) node->offset;
  double span = width / self->flame.span * self->flame.width_px < MIN_SELECTED_PX
                    ? width / SELECTED_SHARE
                    : self->flame.span;

  if (span != self->flame.span || start + width <= self->flame.start
      || start >= self->flame.start + span)
    ls_flame_graph_set_view (self, start - MAX (span - width, 0) / 2, span);
  gtk_adjustment_clamp_page (self->adjustment, ((double) node->depth - 1) * LS_FLAME_ROW_PX,
                             (double) node->depth * LS_FLAME_ROW_PX);
}

static void
update_label (LsFlameGraph *self)
{
  g_autofree char *description = self->flame.selected != 0
                                     ? ls_flame_graph_dup_description (self, self->flame.selected)
                                     : NULL;

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  description ? description : _ ("Flame Graph"), -1);
}

void
ls_flame_graph_select (LsFlameGraph *self, guint32 node)
{
  if (node == 0 && self->flame.selected == 0)
    return;
  if (node != 0 && node != self->flame.hovered)
    reveal (self, &self->tree->nodes[node]);
  self->flame.selected = node;
  update_label (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

static guint32
carry_over (const LsCallTree *from, guint32 node, const LsCallTree *to, gboolean is_exact)
{
  g_autofree LsCallPath *path = NULL;
  guint32 found;

  if (node == 0
      || (to->profile != NULL && from->profile->options.source != to->profile->options.source))
    return 0;
  path = ls_call_tree_dup_path (from, node);
  found = to->profile ? ls_call_tree_find (to, path) : ls_call_tree_find_namesake (to, from, node);
  return !is_exact || to->nodes[found].depth == path->n_keys ? found : 0;
}

void
ls_flame_graph_set_tree (LsFlameGraph *self, LsCallTree *tree)
{
  g_autoptr (LsCallTree) previous = self->tree;
  guint32 selected = carry_over (previous, self->flame.selected, tree, TRUE);

  ls_flame_graph_set_search (self, NULL);
  self->flame.tree = self->tree = ls_call_tree_ref (tree);
  self->flame.hovered = 0;
  if (selected == 0)
    ls_flame_graph_select (self, 0);
  self->flame.selected = selected;
  ls_flame_graph_zoom_to (self, carry_over (previous, self->zoomed_node, tree, FALSE));
  update_label (self);
  g_signal_emit (self, signals[TREE_CHANGED], 0);
}

void
ls_flame_graph_set_difference (LsFlameGraph *self, LsTreeDifference *difference)
{
  g_autoptr (LsTreeDifference) previous = self->difference;

  if (previous != NULL && previous->source != difference->source)
    {
      ls_flame_graph_select (self, 0);
      self->zoomed_node = 0;
    }
  self->flame.difference = self->difference = ls_tree_difference_ref (difference);
  ls_flame_graph_set_tree (self, difference->tree);
}

void
ls_flame_graph_set_search (LsFlameGraph *self, LsTreeSearch *search)
{
  g_clear_pointer (&self->search, ls_tree_search_free);
  self->flame.search = self->search = search;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
