#include "widgets/table/table-header.h"

#include <glib/gi18n.h>

#include "widgets/table/table-row.h"

#define GRIP_PX 7

typedef struct
{
  GtkWidget *button; /* NULL for a column without a title */
  GtkWidget *indicator;
  GtkWidget *grip;
} Title;

struct _LsTableHeader
{
  GtkWidget parent_instance;
  LsTableGeometry *geometry;
  Title titles[LS_TABLE_MAX_COLUMNS];
  GtkWidget *caption;
  guint dragged_column;
  int dragged_from_px;
  int dragged_most_px;
};

G_DEFINE_FINAL_TYPE (LsTableHeader, ls_table_header, GTK_TYPE_WIDGET)

static void
remove_titles (LsTableHeader *self)
{
  for (guint i = 0; i < LS_TABLE_MAX_COLUMNS; i++)
    {
      g_clear_pointer (&self->titles[i].button, gtk_widget_unparent);
      g_clear_pointer (&self->titles[i].grip, gtk_widget_unparent);
    }
}

static void
add_title (LsTableHeader *self, Title *title, const LsColumn *column)
{
  gboolean is_text = column->type == LS_COLUMN_TEXT;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  title->indicator = g_object_new (GTK_TYPE_IMAGE, "accessible-role",
                                   GTK_ACCESSIBLE_ROLE_PRESENTATION, "visible", FALSE, NULL);
  gtk_box_append (GTK_BOX (box), gtk_label_new (_ (column->title)));
  (is_text ? gtk_box_append : gtk_box_prepend) (GTK_BOX (box), title->indicator);
  gtk_widget_set_halign (box, is_text ? GTK_ALIGN_START : GTK_ALIGN_END);
  title->button =
      g_object_new (GTK_TYPE_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_COLUMN_HEADER, "child",
                    box, "has-frame", FALSE, "focus-on-click", FALSE, "tooltip-text",
                    column->explanation ? _ (column->explanation) : NULL, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (title->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (column->title), -1);
  gtk_widget_set_parent (title->button, GTK_WIDGET (self));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (title->button), "s", column->key);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (title->button), "table.sort");
}

void
ls_table_header_rebuild (LsTableHeader *self)
{
  const LsTableGeometry *geometry = self->geometry;

  remove_titles (self);
  for (guint i = 0; i < geometry->n_columns; i++)
    if (geometry->columns[i].title != NULL)
      add_title (self, &self->titles[i], &geometry->columns[i]);
  for (guint i = geometry->main_column + 1; i < geometry->n_columns; i++)
    if (geometry->columns[i].title != NULL && geometry->columns[i].type == LS_COLUMN_TEXT)
      {
        self->titles[i].grip =
            g_object_new (GTK_TYPE_BOX, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                          "css-name", "grip", NULL);
        gtk_widget_set_cursor_from_name (self->titles[i].grip, "col-resize");
        gtk_widget_set_parent (self->titles[i].grip, GTK_WIDGET (self));
      }
}

void
ls_table_header_show_sort (LsTableHeader *self, const LsTable *table, LsTableSort sort)
{
  const LsColumn *sorted = ls_table_find_sort_column (table, sort);
  gboolean descends = sorted != NULL && ls_column_sorts_descending (sorted, sort.is_reversed);
  GtkAccessibleSort direction =
      descends ? GTK_ACCESSIBLE_SORT_DESCENDING : GTK_ACCESSIBLE_SORT_ASCENDING;

  for (guint i = 0; i < self->geometry->n_columns; i++)
    {
      const Title *title = &self->titles[i];
      gboolean is_sorted = sorted == &self->geometry->columns[i];

      if (title->button == NULL)
        continue;
      gtk_widget_set_visible (title->indicator, is_sorted);
      if (is_sorted)
        gtk_image_set_from_icon_name (GTK_IMAGE (title->indicator),
                                      descends ? "pan-down-symbolic" : "pan-up-symbolic");
      gtk_accessible_update_property (GTK_ACCESSIBLE (title->button), GTK_ACCESSIBLE_PROPERTY_SORT,
                                      is_sorted ? direction : GTK_ACCESSIBLE_SORT_NONE, -1);
    }
}

void
ls_table_header_measure_titles (LsTableHeader *self)
{
  for (guint i = 0; i < self->geometry->n_columns; i++)
    if (self->titles[i].button != NULL)
      {
        LsColumnPlace *place = &self->geometry->places[i];
        int width_px;

        gtk_widget_measure (self->titles[i].button, GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width_px,
                            NULL, NULL);
        place->title_px = MAX (place->title_px, width_px - 2 * LS_TABLE_PADDING_PX);
      }
}

const char *
ls_table_header_get_caption (LsTableHeader *self)
{
  return gtk_label_get_text (GTK_LABEL (self->caption));
}

void
ls_table_header_set_caption (LsTableHeader *self, const char *caption)
{
  gtk_label_set_text (GTK_LABEL (self->caption), caption);
}

static void
ls_table_header_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsTableHeader *self = LS_TABLE_HEADER (widget);
  const LsColumnPlace *main_place = &self->geometry->places[self->geometry->main_column];
  int title_px = main_place->title_px + 3 * LS_TABLE_PADDING_PX;

  ls_table_place_child (widget, self->caption,
                        (GtkAllocation){ main_place->x_px + title_px, 0,
                                         main_place->width_px - title_px, height_px });

  for (guint i = 0; i < self->geometry->n_columns; i++)
    {
      const LsColumnPlace *place = &self->geometry->places[i];
      const Title *title = &self->titles[i];

      if (title->button != NULL)
        ls_table_place_child (
            widget, title->button,
            (GtkAllocation){ place->x_px, 0, place->width_px - place->bar_px, height_px });
      if (title->grip != NULL)
        ls_table_place_child (widget, title->grip,
                              (GtkAllocation){ place->x_px - GRIP_PX / 2, 0,
                                               place->width_px > 0 ? GRIP_PX : 0, height_px });
    }
}

static void
on_drag_begin (LsTableHeader *self, double x_px, double y_px, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x_px, y_px, GTK_PICK_DEFAULT);

  for (guint i = 0; picked != NULL && i < self->geometry->n_columns; i++)
    if (self->titles[i].grip == picked)
      {
        self->dragged_column = i;
        self->dragged_from_px = self->geometry->places[i].width_px;
        self->dragged_most_px =
            self->dragged_from_px + ls_table_geometry_get_spare (self->geometry);
        gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
        return;
      }
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
}

static void
on_drag_update (LsTableHeader *self, double dx_px, double dy_px)
{
  int more_px =
      (int) (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL ? dx_px : -dx_px);

  self->geometry->places[self->dragged_column].chosen_px =
      CLAMP (self->dragged_from_px + more_px, 1, self->dragged_most_px);
  gtk_widget_queue_allocate (gtk_widget_get_parent (GTK_WIDGET (self)));
}

static void
ls_table_header_dispose (GObject *object)
{
  remove_titles (LS_TABLE_HEADER (object));
  g_clear_pointer (&LS_TABLE_HEADER (object)->caption, gtk_widget_unparent);
  G_OBJECT_CLASS (ls_table_header_parent_class)->dispose (object);
}

static void
ls_table_header_class_init (LsTableHeaderClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_table_header_dispose;
  widget_class->size_allocate = ls_table_header_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "tableheader");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ROW);
}

static void
ls_table_header_init (LsTableHeader *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();

  self->caption = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                "can-target", FALSE, NULL);
  gtk_widget_add_css_class (self->caption, "dim-label");
  gtk_widget_set_parent (self->caption, GTK_WIDGET (self));
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}

LsTableHeader *
ls_table_header_new (LsTableGeometry *geometry)
{
  LsTableHeader *self = g_object_new (LS_TYPE_TABLE_HEADER, NULL);

  self->geometry = geometry;
  return self;
}
