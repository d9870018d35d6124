#include <glib/gi18n.h>

#include "widgets/table/table-private.h"

#define GUTTER_PX 24 /* for the menu button and the scrollbar */
#define MARGIN_PX 4
#define LEAST_WIDTH_PX 120
#define SPINNER_DELAY_MS 200

G_DEFINE_FINAL_TYPE (LsTableView, ls_table_view, GTK_TYPE_WIDGET)

enum
{
  SELECTION_CHANGED,
  ACTIVATED,
  SHOWN,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
show_spinner (gpointer data)
{
  LsTableView *self = data;

  self->spinner_delay = 0;
  gtk_widget_set_visible (self->spinner, TRUE);
}

gboolean
ls_table_view_is_busy (LsTableView *self)
{
  return self->change_job != NULL || self->fetch_job != NULL || self->copy_job != NULL;
}

void
ls_table_view_update_spinner (LsTableView *self)
{
  if (!ls_table_view_is_busy (self))
    {
      g_clear_handle_id (&self->spinner_delay, g_source_remove);
      gtk_widget_set_visible (self->spinner, FALSE);
    }
  else if (self->spinner_delay == 0)
    self->spinner_delay = g_timeout_add_once (SPINNER_DELAY_MS, show_spinner, self);
}

void
ls_table_view_select_line (LsTableView *self, guint64 line)
{
  if (line != LS_NO_LINE)
    ls_table_view_scroll_to (self, line);
  if (line == self->selected)
    return;
  self->selected = line;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  ls_table_view_update_actions (self);
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

void
ls_table_view_activate_selected (LsTableView *self)
{
  if (self->selected != LS_NO_LINE)
    g_signal_emit (self, signals[ACTIVATED], 0);
}

/* A selected row in view stays where it is on screen; otherwise new contents start from the top. */
static double
choose_first_line (LsTableView *self, const LsOutline *outline, guint64 selected)
{
  double first_line = gtk_adjustment_get_value (self->scrolling);
  LsTableSort sort = ls_outline_get_sort (outline);
  LsTableSort old_sort = self->outline ? ls_outline_get_sort (self->outline) : sort;

  if (self->outline == NULL || sort.key != old_sort.key || sort.is_reversed != old_sort.is_reversed)
    return 0;
  if (ls_outline_get_table (outline) == ls_outline_get_table (self->outline))
    return first_line;
  if (selected != LS_NO_LINE && ls_table_view_get_row (self, self->selected) != NULL)
    return first_line + (double) selected - (double) self->selected;
  return 0;
}

void
ls_table_view_show (LsTableView *self, LsOutline *outline, guint64 selected)
{
  LsOutline *old = self->outline;
  double first_line = choose_first_line (self, outline, selected);
  gboolean has_lost_selection = self->selected != LS_NO_LINE && selected == LS_NO_LINE;
  LsTable *table = ls_outline_get_table (outline);
  gboolean is_new_table = old == NULL || ls_outline_get_table (old) != table;

  self->outline = outline;
  self->selected = selected;
  if (ls_table_geometry_set_table (&self->geometry, table))
    {
      ls_table_view_remove_rows (self);
      ls_table_header_rebuild (self->header);
    }
  if (outline != old)
    ls_table_view_forget_fetched (self);
  ls_table_header_show_sort (self->header, table,
                             ls_table_resolve_sort (table, ls_outline_get_sort (outline)));
  ls_table_view_set_scrolling (self, first_line);
  ls_table_view_update_actions (self);
  ls_table_view_update_spinner (self);
  /* More lines may need more rows, and adding one asks for a resize in the midst of an allocation.
   * GTK then stops drawing any ancestor that is not being allocated itself. */
  gtk_widget_queue_resize (GTK_WIDGET (self));
  if (old != NULL)
    ls_table_view_release_outline (old);
  if (has_lost_selection)
    g_signal_emit (self, signals[SELECTION_CHANGED], 0);
  if (is_new_table)
    g_signal_emit (self, signals[SHOWN], 0);
}

LsTable *
ls_table_view_get_selected (LsTableView *self, guint64 *index)
{
  LsLine line;

  if (self->selected == LS_NO_LINE)
    return NULL;
  line = ls_outline_get_line (self->outline, self->selected);
  *index = line.index;
  return line.table;
}

void
ls_table_view_unselect (LsTableView *self)
{
  ls_table_view_select_line (self, LS_NO_LINE);
}

LsTableSight
ls_table_view_get_sight (LsTableView *self)
{
  return (LsTableSight){ self->outline, (guint64) gtk_adjustment_get_value (self->scrolling),
                         self->selected, ls_table_header_get_caption (self->header) };
}

void
ls_table_view_set_caption (LsTableView *self, const char *caption)
{
  ls_table_header_set_caption (self->header, caption);
}

static int
measure_row_height (GtkWidget *widget)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (widget, "0");
  int height_px;

  pango_layout_get_pixel_size (layout, NULL, &height_px);
  return height_px + 2 * LS_TABLE_ROW_PADDING_PX;
}

static void
ls_table_view_measure (GtkWidget *widget, GtkOrientation orientation, int for_px, int *least_px,
                       int *natural_px, int *least_baseline, int *natural_baseline)
{
  *least_px = *natural_px =
      orientation == GTK_ORIENTATION_HORIZONTAL ? LEAST_WIDTH_PX : 2 * measure_row_height (widget);
}

static void
ls_table_view_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsTableView *self = LS_TABLE_VIEW (widget);
  int row_px = measure_row_height (widget);
  int columns_px = width_px - GUTTER_PX;
  int body_px = MAX (height_px - row_px, 0);
  int bar_px;
  int least_bar_px;
  gboolean scrolls;

  self->row_px = row_px;
  ls_table_header_measure_titles (self->header);
  ls_table_view_fill_rows (self, columns_px, body_px);
  gtk_widget_measure (self->scrollbar, GTK_ORIENTATION_HORIZONTAL, -1, &bar_px, NULL, NULL, NULL);
  gtk_widget_measure (self->scrollbar, GTK_ORIENTATION_VERTICAL, -1, &least_bar_px, NULL, NULL,
                      NULL);
  scrolls =
      gtk_adjustment_get_upper (self->scrolling) > gtk_adjustment_get_page_size (self->scrolling)
      && body_px >= least_bar_px;

  gtk_widget_queue_allocate (GTK_WIDGET (self->header));
  gtk_widget_queue_allocate (self->body);
  ls_table_place_child (widget, GTK_WIDGET (self->header),
                        (GtkAllocation){ 0, 0, width_px, row_px });
  ls_table_place_child (widget, self->menu_button,
                        (GtkAllocation){ columns_px, 0, GUTTER_PX, row_px });
  ls_table_place_child (widget, self->body, (GtkAllocation){ 0, row_px, width_px, body_px });
  ls_table_place_child (
      widget, self->scrollbar,
      (GtkAllocation){ width_px - bar_px, row_px, scrolls ? bar_px : 0, body_px });
  if (gtk_widget_get_visible (self->spinner))
    ls_table_place_child (
        widget, self->spinner,
        (GtkAllocation){ width_px / 2 - row_px, row_px + MARGIN_PX, 2 * row_px, 2 * row_px });
  gtk_popover_present (GTK_POPOVER (self->context_menu));
}

static gboolean
ls_table_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (LS_TABLE_VIEW (widget)->body);
}

static void
ls_table_view_dispose (GObject *object)
{
  LsTableView *self = LS_TABLE_VIEW (object);

  ls_job_cancel (&self->change_job);
  ls_job_cancel (&self->copy_job);
  ls_table_view_forget_fetched (self);
  g_clear_handle_id (&self->spinner_delay, g_source_remove);
  if (self->chooser != NULL)
    gtk_native_dialog_destroy (GTK_NATIVE_DIALOG (self->chooser));
  g_clear_object (&self->chooser);
  ls_table_view_remove_rows (self);
  while (gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL)
    gtk_widget_unparent (gtk_widget_get_first_child (GTK_WIDGET (self)));
  G_OBJECT_CLASS (ls_table_view_parent_class)->dispose (object);
}

static void
ls_table_view_finalize (GObject *object)
{
  LsTableView *self = LS_TABLE_VIEW (object);

  g_clear_pointer (&self->table, ls_table_unref);
  g_clear_pointer (&self->outline, ls_outline_unref);
  g_array_unref (self->edits);
  g_array_unref (self->slots);
  g_object_unref (self->scrolling);
  g_object_unref (self->menu);
  g_free (self->name);
  G_OBJECT_CLASS (ls_table_view_parent_class)->finalize (object);
}

static void
ls_table_view_class_init (LsTableViewClass *klass)
{
  static const char *const names[N_SIGNALS] = { "selection-changed", "activated", "shown" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_table_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = ls_table_view_finalize;
  widget_class->measure = ls_table_view_measure;
  widget_class->size_allocate = ls_table_view_size_allocate;
  widget_class->grab_focus = ls_table_view_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "tableview");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE_GRID);
  ls_table_view_install_actions (widget_class);
  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], LS_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
ls_table_view_init (LsTableView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->selected = LS_NO_LINE;
  self->row_px = 1;
  self->edits = g_array_new (FALSE, FALSE, sizeof (LsTableEdit));
  self->slots = g_array_new (FALSE, FALSE, sizeof (LsTableSlot));
  self->scrolling = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 1, 1, 0));
  g_signal_connect_object (self->scrolling, "value-changed", G_CALLBACK (gtk_widget_queue_allocate),
                           self, G_CONNECT_SWAPPED);

  self->header = ls_table_header_new (&self->geometry);
  self->body = ls_table_body_new ();
  self->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->scrolling);
  self->spinner = g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, "visible", FALSE, "can-target",
                                FALSE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->spinner), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Working"), -1);
  gtk_widget_set_parent (GTK_WIDGET (self->header), widget);
  ls_table_view_add_menus (self);
  gtk_widget_set_parent (self->body, widget);
  gtk_widget_set_parent (self->scrollbar, widget);
  gtk_widget_set_parent (self->spinner, widget);
  ls_table_view_add_controllers (self);
  ls_table_view_update_actions (self);

  gtk_widget_add_css_class (widget, "view");
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_set_hexpand (widget, TRUE);
  gtk_widget_set_vexpand (widget, TRUE);
}

LsTableView *
ls_table_view_new (const char *name)
{
  LsTableView *self = g_object_new (LS_TYPE_TABLE_VIEW, NULL);

  self->name = g_strdup (name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
  return self;
}
