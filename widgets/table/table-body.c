/* The rows in view. The selected one holds the focus, so that a screen reader speaks it; while it
 * is out of view, the body does. */
#include "widgets/table/table-private.h"

#define LS_TYPE_TABLE_BODY (ls_table_body_get_type ())
G_DECLARE_FINAL_TYPE (LsTableBody, ls_table_body, LS, TABLE_BODY, GtkWidget)

struct _LsTableBody
{
  GtkWidget parent_instance;
};

G_DEFINE_FINAL_TYPE (LsTableBody, ls_table_body, GTK_TYPE_WIDGET)

static guint64
count_lines (const LsTableView *self)
{
  return self->outline ? ls_outline_count_lines (self->outline) : 0;
}

static guint64
get_first_line (const LsTableView *self)
{
  return (guint64) gtk_adjustment_get_value (self->scrolling);
}

static guint64
get_end_line (const LsTableView *self)
{
  double end = ceil (gtk_adjustment_get_value (self->scrolling)
                     + gtk_adjustment_get_page_size (self->scrolling));

  return MIN (MIN ((guint64) end, get_first_line (self) + self->slots->len), count_lines (self));
}

static LsTableSlot *
get_slot (const LsTableView *self, guint64 line)
{
  return &g_array_index (self->slots, LsTableSlot, line % self->slots->len);
}

LsTableRow *
ls_table_view_get_row (LsTableView *self, guint64 line)
{
  return line >= get_first_line (self) && line < get_end_line (self) ? get_slot (self, line)->row
                                                                     : NULL;
}

guint64
ls_table_view_get_line_at (LsTableView *self, double y_px)
{
  guint64 line =
      (guint64) MAX (gtk_adjustment_get_value (self->scrolling) + y_px / self->row_px, 0);

  return line < count_lines (self) ? line : LS_NO_LINE;
}

static void
configure_scrolling (LsTableView *self, double first_line, double page_lines)
{
  /* Newer GTK refuses a range that is shorter than its page. */
  double n_lines = MAX ((double) count_lines (self), page_lines);

  gtk_adjustment_configure (self->scrolling, first_line, 0, n_lines, 1, MAX (page_lines - 1, 1),
                            page_lines);
}

void
ls_table_view_set_scrolling (LsTableView *self, double first_line)
{
  configure_scrolling (self, first_line, gtk_adjustment_get_page_size (self->scrolling));
}

void
ls_table_view_scroll_to (LsTableView *self, guint64 line)
{
  double page_lines = gtk_adjustment_get_page_size (self->scrolling);
  double centred = (double) line - floor (page_lines / 2);

  /* After a long way, its neighbours on both sides help to see where it is. */
  if (fabs (centred - gtk_adjustment_get_value (self->scrolling)) > 2 * page_lines)
    gtk_adjustment_set_value (self->scrolling, centred);
  gtk_adjustment_clamp_page (self->scrolling, (double) line, (double) line + 1);
}

static gboolean
holds_focus (GtkWidget *body)
{
  return gtk_widget_is_focus (body) || gtk_widget_get_focus_child (body) != NULL;
}

static gboolean
ls_table_body_grab_focus (GtkWidget *body)
{
  LsTableView *self = LS_TABLE_VIEW (gtk_widget_get_parent (body));
  GtkWidget *row = GTK_WIDGET (ls_table_view_get_row (self, self->selected));

  if (row != NULL && gtk_widget_get_child_visible (row)
      && get_slot (self, self->selected)->line == self->selected)
    return gtk_widget_is_focus (row) || gtk_widget_grab_focus (row);
  return gtk_widget_is_focus (body)
         || GTK_WIDGET_CLASS (ls_table_body_parent_class)->grab_focus (body);
}

/* All the rows are one stop for the Tab key. */
static gboolean
ls_table_body_focus (GtkWidget *body, GtkDirectionType direction)
{
  return !holds_focus (body) && ls_table_body_grab_focus (body);
}

static void
remove_rows_from (LsTableView *self, guint count)
{
  if (count < self->slots->len && gtk_widget_get_focus_child (self->body) != NULL)
    GTK_WIDGET_CLASS (ls_table_body_parent_class)->grab_focus (self->body);
  for (guint i = count; i < self->slots->len; i++)
    gtk_widget_unparent (GTK_WIDGET (g_array_index (self->slots, LsTableSlot, i).row));
  g_array_set_size (self->slots, MIN (count, self->slots->len));
}

void
ls_table_view_remove_rows (LsTableView *self)
{
  remove_rows_from (self, 0);
}

static void
provide_rows (LsTableView *self, guint count)
{
  while (self->slots->len < count)
    {
      LsTableSlot slot = { ls_table_row_new (&self->geometry), LS_NO_LINE };

      gtk_widget_set_child_visible (GTK_WIDGET (slot.row), FALSE);
      gtk_widget_set_parent (GTK_WIDGET (slot.row), self->body);
      g_array_append_val (self->slots, slot);
    }
}

static void
fill_row (LsTableView *self, guint64 line, const LsLine *about)
{
  LsTableSlot *slot = get_slot (self, line);
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];

  /* Until a slow table's line arrives, the row keeps its old text, which flickers less than none.
   */
  if (slot->line != line && ls_table_view_read_line (self, line, cells))
    {
      slot->line = line;
      ls_table_row_show (slot->row, about, cells);
      gtk_widget_set_child_visible (GTK_WIDGET (slot->row), TRUE);
      gtk_accessible_update_relation (GTK_ACCESSIBLE (slot->row), GTK_ACCESSIBLE_RELATION_ROW_INDEX,
                                      (int) MIN (line + 1, G_MAXINT), -1);
    }
  ls_table_row_set_selected (slot->row, line == self->selected && slot->line == line);
}

/* Deep rows are shifted back, as far as is needed to tell the levels around the selected row apart.
 */
static guint
choose_hidden_depth (LsTableView *self, guint least_depth, guint most_depth)
{
  guint room = ls_table_count_indents (&self->geometry);
  guint hidden = most_depth - MIN (most_depth, room);
  guint kept = least_depth;

  if (ls_table_view_get_row (self, self->selected) != NULL)
    kept = ls_outline_get_line (self->outline, self->selected).depth;
  return MIN (hidden, MAX (least_depth, kept - MIN (kept, room / 2)));
}

static double
take_first_line (LsTableView *self, double page_lines)
{
  if (!self->centers_selection || self->change_job != NULL || self->selected == LS_NO_LINE)
    return gtk_adjustment_get_value (self->scrolling);
  self->centers_selection = FALSE;
  return (double) self->selected - floor (MAX (page_lines - 1, 0) / 2);
}

void
ls_table_view_fill_rows (LsTableView *self, int width_px, int height_px)
{
  double page_lines = (double) height_px / self->row_px;
  guint least_depth = G_MAXUINT;
  guint most_depth = 0;
  guint64 first;
  guint64 end;

  if (self->outline == NULL)
    return;
  configure_scrolling (self, take_first_line (self, page_lines), page_lines);
  provide_rows (self, (guint) MIN ((guint64) page_lines + 2, count_lines (self)));
  first = get_first_line (self);
  end = get_end_line (self);
  ls_table_view_fetch (self, first, end);
  for (guint64 line = first; line < end; line++)
    {
      LsLine about = ls_outline_get_line (self->outline, line);

      fill_row (self, line, &about);
      least_depth = MIN (least_depth, about.depth);
      most_depth = MAX (most_depth, about.depth);
    }
  if (holds_focus (self->body))
    ls_table_body_grab_focus (self->body);
  for (guint64 line = end; line < first + self->slots->len; line++)
    {
      get_slot (self, line)->line = LS_NO_LINE;
      gtk_widget_set_child_visible (GTK_WIDGET (get_slot (self, line)->row), FALSE);
    }
  ls_table_geometry_fit (&self->geometry, width_px);
  self->geometry.hidden_depth = choose_hidden_depth (self, least_depth, most_depth);
}

static void
ls_table_body_size_allocate (GtkWidget *body, int width_px, int height_px, int baseline)
{
  LsTableView *self = LS_TABLE_VIEW (gtk_widget_get_parent (body));

  for (guint64 line = get_first_line (self); line < get_end_line (self); line++)
    {
      GtkWidget *row = GTK_WIDGET (get_slot (self, line)->row);
      int y_px = (int) lround (((double) line - gtk_adjustment_get_value (self->scrolling))
                               * self->row_px);

      if (!gtk_widget_get_child_visible (row))
        continue;
      gtk_widget_queue_allocate (row);
      ls_table_place_child (body, row, (GtkAllocation){ 0, y_px, width_px, self->row_px });
    }
}

static void
ls_table_body_class_init (LsTableBodyClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->size_allocate = ls_table_body_size_allocate;
  widget_class->grab_focus = ls_table_body_grab_focus;
  widget_class->focus = ls_table_body_focus;
  gtk_widget_class_set_css_name (widget_class, "tablebody");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ROW_GROUP);
}

static void
ls_table_body_init (LsTableBody *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

GtkWidget *
ls_table_body_new (void)
{
  return g_object_new (LS_TYPE_TABLE_BODY, NULL);
}
