#include "widgets/table/table-row.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/base/text.h"

#define INDENT_PX 12
#define EXPANDER_PX 18
#define BAR_HEIGHT_PX 8
#define MAX_CELL_CHARACTERS 400
#define MAX_TOOLTIP_CHARACTERS 2000
#define MAX_MEASURED_BYTES 80
#define DIGITS_PER_GROUP 3

typedef struct
{
  GtkWidget *text; /* NULL for a column without a title */
  GtkWidget *bar;
  double bar_length;
  gboolean is_unmeasured;
  char *long_text; /* for the tooltip, if @text has only its start */
} Cell;

struct _LsTableRow
{
  GtkWidget parent_instance;
  LsTableGeometry *geometry;
  GtkWidget *expander;
  Cell cells[LS_TABLE_MAX_COLUMNS];
  guint depth;
  gboolean has_children;
  gboolean is_selected;
};

G_DEFINE_FINAL_TYPE (LsTableRow, ls_table_row, GTK_TYPE_WIDGET)

static int
measure_text (LsTableRow *self, const char *text)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width_px;

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum=1"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_get_pixel_size (layout, &width_px, NULL);
  return width_px;
}

/* Only the longest texts are measured; the padding takes up a shorter one with wider letters. */
static void
widen_column (LsTableRow *self, guint column, const char *text)
{
  LsColumnPlace *place = &self->geometry->places[column];
  gsize length = MIN (strlen (text), MAX_MEASURED_BYTES);

  if (length <= place->text_length)
    return;
  place->text_length = length;
  place->text_px = MAX (place->text_px, measure_text (self, text));
}

static void
set_css_class (GtkWidget *widget, const char *name, gboolean is_set)
{
  if (is_set)
    gtk_widget_add_css_class (widget, name);
  else
    gtk_widget_remove_css_class (widget, name);
}

/* "34.45 ms" becomes "34.450 ms", so that the digits of a column line up. */
static char *
dup_padded_time (const char *time)
{
  GString *padded = g_string_new (time);
  gsize end = strcspn (time, " ");
  gsize start = end;

  while (start > 0 && g_ascii_isdigit (time[start - 1]))
    start--;
  for (; start > 1 && (end - start) % DIGITS_PER_GROUP != 0; end++)
    g_string_insert_c (padded, (gssize) end, '0');
  return g_string_free (padded, FALSE);
}

static char *
dup_words (const LsTableCell *value, const LsColumn *column)
{
  LsColumnType type = column->type;
  g_autofree char *words = NULL;

  if (type == LS_COLUMN_TEXT && value->text != NULL && !value->is_unmeasured)
    return ls_text_dup_line (value->text, MAX_CELL_CHARACTERS);
  words = ls_column_dup_words (column, value);
  return type == LS_COLUMN_TIME && !value->is_unmeasured ? dup_padded_time (words)
                                                         : g_steal_pointer (&words);
}

static void
show_cell (LsTableRow *self, guint column, const LsTableCell *value, GString *spoken)
{
  const LsColumn *about = &self->geometry->columns[column];
  Cell *cell = &self->cells[column];
  gboolean has_text = about->type == LS_COLUMN_TEXT && value->text != NULL && !value->is_unmeasured;
  g_autofree char *words = dup_words (value, about);
  const char *shown = value->is_unmeasured ? "–" : words;

  g_free (cell->long_text);
  cell->long_text = has_text && strlen (words) >= MAX_CELL_CHARACTERS
                        ? ls_text_dup_line (value->text, MAX_TOOLTIP_CHARACTERS)
                        : NULL;
  cell->is_unmeasured = value->is_unmeasured;
  cell->bar_length = value->is_unmeasured || !(value->bar > 0) ? 0 : MIN (value->bar, 1);
  gtk_inscription_set_text (GTK_INSCRIPTION (cell->text), shown);
  gtk_accessible_update_property (GTK_ACCESSIBLE (cell->text), GTK_ACCESSIBLE_PROPERTY_LABEL, words,
                                  -1);
  set_css_class (cell->text, "dim-label", value->is_muted || value->is_unmeasured);
  if (cell->bar != NULL && about->is_signed)
    set_css_class (cell->bar, "growth", value->decimal > 0);
  widen_column (self, column, shown);

  if (column == self->geometry->main_column)
    g_string_append_printf (spoken, "%s%s", spoken->len ? ", " : "", words);
  else if (*words != '\0')
    g_string_append_printf (spoken, "%s%s %s", spoken->len ? ", " : "", _ (about->title), words);
}

static void
show_expander (LsTableRow *self, const LsLine *line)
{
  const char *icon = line->is_expanded ? "pan-down-symbolic" : "pan-end-symbolic";

  self->depth = line->depth;
  self->has_children = ls_table_has_children (line->table, line->index);
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (self->expander)), icon) != 0)
    gtk_image_set_from_icon_name (GTK_IMAGE (self->expander), icon);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LEVEL,
                                  (int) line->depth + 1, -1);
  if (self->has_children)
    gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED,
                                 line->is_expanded, -1);
  else
    gtk_accessible_reset_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED);
}

void
ls_table_row_show (LsTableRow *self, const LsLine *line, const LsTableCell *cells)
{
  g_autoptr (GString) spoken = g_string_new (NULL);

  for (guint i = 0; i < self->geometry->n_columns; i++)
    if (self->cells[i].text != NULL)
      show_cell (self, i, &cells[i], spoken);
  if (self->expander != NULL)
    show_expander (self, line);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken->str,
                                  -1);
}

void
ls_table_row_set_selected (LsTableRow *self, gboolean is_selected)
{
  if (self->is_selected == is_selected)
    return;
  self->is_selected = is_selected;
  if (is_selected)
    gtk_widget_set_state_flags (GTK_WIDGET (self), GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (GTK_WIDGET (self), GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, is_selected,
                               -1);
}

guint
ls_table_count_indents (const LsTableGeometry *geometry)
{
  return (guint) geometry->places[geometry->main_column].width_px / 2 / INDENT_PX;
}

static int
get_expander_x (const LsTableRow *self)
{
  const LsTableGeometry *geometry = self->geometry;
  guint levels = self->depth - MIN (self->depth, geometry->hidden_depth);

  return geometry->places[geometry->main_column].x_px + LS_TABLE_PADDING_PX / 2
         + (int) MIN (levels, ls_table_count_indents (geometry)) * INDENT_PX;
}

gboolean
ls_table_row_has_expander_at (LsTableRow *self, double x_px)
{
  if (gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL)
    x_px = gtk_widget_get_width (GTK_WIDGET (self)) - x_px;
  return self->has_children && x_px >= get_expander_x (self) - INDENT_PX
         && x_px < get_expander_x (self) + EXPANDER_PX;
}

void
ls_table_place_child (GtkWidget *parent, GtkWidget *child, GtkAllocation place)
{
  int least_width_px;
  int least_height_px;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &least_width_px, NULL, NULL, NULL);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, -1, &least_height_px, NULL, NULL, NULL);
  gtk_widget_set_child_visible (child, place.width >= MAX (least_width_px, 1));
  place.height = MAX (place.height, least_height_px);
  if (gtk_widget_get_direction (parent) == GTK_TEXT_DIR_RTL)
    place.x = gtk_widget_get_width (parent) - place.x - place.width;
  if (gtk_widget_get_child_visible (child))
    gtk_widget_size_allocate (child, &place, -1);
}

static void
place_cell (LsTableRow *self, guint column, int height_px)
{
  const LsColumnPlace *place = &self->geometry->places[column];
  const Cell *cell = &self->cells[column];
  int start_px = place->x_px + LS_TABLE_PADDING_PX;
  int end_px = place->x_px + place->width_px - place->bar_px - LS_TABLE_PADDING_PX;
  int bar_px = place->width_px > 0 ? (int) ceil (cell->bar_length * place->bar_px) : 0;

  if (column == self->geometry->main_column && self->expander != NULL)
    start_px = get_expander_x (self) + EXPANDER_PX;
  else if (self->geometry->columns[column].type == LS_COLUMN_TEXT)
    end_px += LS_TABLE_PADDING_PX - 1;
  else
    start_px = place->x_px;
  /* Just one line high, since an inscription moves text that it cuts to its top. */
  ls_table_place_child (GTK_WIDGET (self), cell->text,
                        (GtkAllocation){ start_px, LS_TABLE_ROW_PADDING_PX, end_px - start_px,
                                         height_px - 2 * LS_TABLE_ROW_PADDING_PX });
  if (cell->bar != NULL)
    ls_table_place_child (GTK_WIDGET (self), cell->bar,
                          (GtkAllocation){ place->x_px + place->width_px - place->bar_px,
                                           (height_px - BAR_HEIGHT_PX) / 2, bar_px,
                                           BAR_HEIGHT_PX });
}

static void
ls_table_row_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsTableRow *self = LS_TABLE_ROW (widget);

  for (guint i = 0; i < self->geometry->n_columns; i++)
    if (self->cells[i].text != NULL)
      place_cell (self, i, height_px);
  if (self->expander != NULL)
    ls_table_place_child (widget, self->expander,
                          (GtkAllocation){ get_expander_x (self), 0,
                                           self->has_children ? EXPANDER_PX : 0, height_px });
}

static gboolean
ls_table_row_query_tooltip (GtkWidget *widget, int x_px, int y_px, gboolean by_keyboard,
                            GtkTooltip *tooltip)
{
  LsTableRow *self = LS_TABLE_ROW (widget);

  for (guint i = 0; i < self->geometry->n_columns; i++)
    {
      const Cell *cell = &self->cells[i];
      GtkAllocation place;
      const char *text;

      if (cell->text == NULL || !gtk_widget_get_child_visible (cell->text))
        continue;
      gtk_widget_get_allocation (cell->text, &place);
      if (x_px < place.x || x_px >= place.x + place.width)
        continue;
      text = cell->long_text ? cell->long_text
                             : gtk_inscription_get_text (GTK_INSCRIPTION (cell->text));
      gtk_tooltip_set_text (tooltip, cell->is_unmeasured ? _ ("not measured") : text);
      gtk_tooltip_set_tip_area (tooltip, &place);
      return cell->is_unmeasured || measure_text (self, text) > place.width;
    }
  return FALSE;
}

static void
ls_table_row_dispose (GObject *object)
{
  LsTableRow *self = LS_TABLE_ROW (object);

  g_clear_pointer (&self->expander, gtk_widget_unparent);
  for (guint i = 0; i < LS_TABLE_MAX_COLUMNS; i++)
    {
      g_clear_pointer (&self->cells[i].text, gtk_widget_unparent);
      g_clear_pointer (&self->cells[i].bar, gtk_widget_unparent);
      g_clear_pointer (&self->cells[i].long_text, g_free);
    }
  G_OBJECT_CLASS (ls_table_row_parent_class)->dispose (object);
}

static void
ls_table_row_class_init (LsTableRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_table_row_dispose;
  widget_class->size_allocate = ls_table_row_size_allocate;
  widget_class->query_tooltip = ls_table_row_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "tablerow");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ROW);
}

static void
ls_table_row_init (LsTableRow *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, FALSE, -1);
}

static GtkWidget *
add_part (LsTableRow *self, GType type, GtkAccessibleRole role, const char *css_class)
{
  GtkWidget *part = g_object_new (type, "accessible-role", role, "can-target", FALSE, NULL);

  gtk_widget_add_css_class (part, css_class);
  gtk_widget_set_parent (part, GTK_WIDGET (self));
  return part;
}

LsTableRow *
ls_table_row_new (LsTableGeometry *geometry)
{
  LsTableRow *self = g_object_new (LS_TYPE_TABLE_ROW, NULL);

  self->geometry = geometry;
  if (geometry->is_tree)
    self->expander = add_part (self, GTK_TYPE_IMAGE, GTK_ACCESSIBLE_ROLE_PRESENTATION, "expander");
  for (guint i = 0; i < geometry->n_columns; i++)
    {
      gboolean is_text = geometry->columns[i].type == LS_COLUMN_TEXT;
      Cell *cell = &self->cells[i];

      if (geometry->columns[i].title == NULL)
        continue;
      cell->text = add_part (self, GTK_TYPE_INSCRIPTION, GTK_ACCESSIBLE_ROLE_GRID_CELL,
                             is_text ? "text" : "numeric");
      g_object_set (cell->text, "xalign", is_text ? 0.0 : 1.0, "min-chars", 0, "text-overflow",
                    GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
      if (geometry->columns[i].has_bar)
        cell->bar = add_part (self, GTK_TYPE_BOX, GTK_ACCESSIBLE_ROLE_PRESENTATION, "bar");
    }
  return self;
}
