#include "widgets/panes/hotspot-columns.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/panes/hotspot-list.h"

#define MAX_NAME_CHARACTERS 200
#define MAX_TOOLTIP_CHARACTERS 600
#define LEFT_TO_RIGHT_MARK "\u200e"
#define ASKED_KEY "asked-order"

typedef struct
{
  const char *title;
  const char *explanation;
  LsHotspotOrder order;
  int width_px; /* -1 takes the rest */
} Column;

static const Column columns[] = {
  { N_ ("Name"), NULL, LS_HOTSPOT_BY_NAME, -1 },
  { N_ ("Self"), N_ ("Spent in it directly, without what it calls"), LS_HOTSPOT_BY_SELF, 210 },
  { N_ ("Total"), N_ ("Spent in it and in what it calls; recursion counts once"),
    LS_HOTSPOT_BY_TOTAL, 104 },
  { N_ ("Count"), N_ ("Slices of this name in the range, or samples taken in it"),
    LS_HOTSPOT_BY_COUNT, 104 },
};

/* An inscription, unlike a label, does not lay its text out until it is in view. */
static void
set_up_cell (GtkSignalListItemFactory *factory, GtkListItem *item, const Column *column)
{
  GtkWidget *text = gtk_inscription_new (NULL);
  GtkWidget *box;
  GtkWidget *bar;

  gtk_inscription_set_text_overflow (GTK_INSCRIPTION (text),
                                     GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END);
  gtk_widget_set_hexpand (text, TRUE);
  gtk_widget_set_valign (text, GTK_ALIGN_CENTER);
  if (column->order != LS_HOTSPOT_BY_NAME)
    {
      gtk_inscription_set_xalign (GTK_INSCRIPTION (text), 1);
      gtk_widget_add_css_class (text, "numeric");
    }
  if (column->order != LS_HOTSPOT_BY_SELF)
    {
      gtk_list_item_set_child (item, text);
      return;
    }
  box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  bar = gtk_progress_bar_new ();
  gtk_widget_set_valign (bar, GTK_ALIGN_CENTER);
  gtk_box_append (GTK_BOX (box), bar);
  gtk_box_append (GTK_BOX (box), text);
  gtk_list_item_set_child (item, box);
}

/* A name such as "libfoo.so+0x1a40" already says it. */
static gboolean
needs_module (const LsHotspot *hotspot)
{
  const char *module = hotspot->module;

  return module != NULL && *module != '\0'
         && !(g_str_has_prefix (hotspot->name, module) && hotspot->name[strlen (module)] == '+');
}

static char *
dup_name (const LsHotspot *hotspot, gsize max_characters)
{
  g_autofree char *name =
      ls_text_dup_line (*hotspot->name ? hotspot->name : _ ("(no name)"), max_characters);
  g_autofree char *module =
      needs_module (hotspot) ? ls_text_dup_line (hotspot->module, max_characters) : NULL;

  /* The mark keeps a right-to-left name at the same edge as the others. */
  return g_strconcat (LEFT_TO_RIGHT_MARK, name, module ? " · " : NULL, module, NULL);
}

static char *
dup_cell_text (LsHotspotItem *item, LsHotspotOrder order)
{
  const LsHotspot *hotspot = ls_hotspot_item_get (item);
  gint64 figure = order == LS_HOTSPOT_BY_SELF ? hotspot->self_ns : hotspot->total_ns;

  if (order == LS_HOTSPOT_BY_NAME)
    return dup_name (hotspot, MAX_NAME_CHARACTERS);
  if (order == LS_HOTSPOT_BY_COUNT)
    return ls_format_count (hotspot->count);
  /* A weight may be cycles, faults or anything else, so only its share means something. */
  if (hotspot->module != NULL)
    return g_strdup_printf ("%.1f %%",
                            100 * (double) figure / MAX (ls_hotspot_item_get_whole (item), 1));
  return ls_format_duration (figure);
}

static void
bind_cell (GtkSignalListItemFactory *factory, GtkListItem *item, const Column *column)
{
  LsHotspotItem *row = gtk_list_item_get_item (item);
  GtkWidget *child = gtk_list_item_get_child (item);
  g_autofree char *text = dup_cell_text (row, column->order);

  if (column->order == LS_HOTSPOT_BY_SELF)
    {
      gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (gtk_widget_get_first_child (child)),
                                     ls_hotspot_item_get_fraction (row));
      child = gtk_widget_get_last_child (child);
    }
  gtk_inscription_set_text (GTK_INSCRIPTION (child), text);
  if (column->order == LS_HOTSPOT_BY_NAME)
    {
      g_autofree char *tooltip = dup_name (ls_hotspot_item_get (row), MAX_TOOLTIP_CHARACTERS);

      gtk_widget_set_tooltip_text (child, tooltip);
    }
}

/* The table never sorts its items; a worker sorts the array. But GTK 4.8 does not say which header
 * is active, so ls_hotspot_columns_get_order() has it compare two objects and sees who is asked. */
static int
answer_probe (gconstpointer first, gconstpointer second, gpointer column)
{
  g_object_set_data ((GObject *) first, ASKED_KEY, column);
  return GTK_ORDERING_SMALLER;
}

LsHotspotOrder
ls_hotspot_columns_get_order (GtkColumnView *table, gboolean *descending)
{
  g_autoptr (GObject) first = g_object_new (G_TYPE_OBJECT, NULL);
  g_autoptr (GObject) second = g_object_new (G_TYPE_OBJECT, NULL);
  gboolean is_reversed =
      gtk_sorter_compare (gtk_column_view_get_sorter (table), first, second) == GTK_ORDERING_LARGER;
  const Column *column = g_object_get_data (first, ASKED_KEY);
  LsHotspotOrder order = column ? column->order : LS_HOTSPOT_BY_SELF;

  /* The first click on a figure puts the largest on top. */
  *descending = is_reversed == (order == LS_HOTSPOT_BY_NAME);
  return order;
}

static void
add_column (GtkColumnView *table, const Column *column)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) added = gtk_column_view_column_new (_ (column->title), factory);
  g_autoptr (GtkSorter) sorter =
      GTK_SORTER (gtk_custom_sorter_new (answer_probe, (gpointer) column, NULL));

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_cell), (gpointer) column);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_cell), (gpointer) column);
  gtk_column_view_column_set_sorter (added, sorter);
  gtk_column_view_column_set_fixed_width (added, column->width_px);
  gtk_column_view_column_set_expand (added, column->width_px < 0);
  gtk_column_view_append_column (table, added);
  if (column->order == LS_HOTSPOT_BY_SELF)
    gtk_column_view_sort_by_column (table, added, GTK_SORT_ASCENDING);
}

/* GTK has no API for a title's alignment or tooltip, so this reaches into the header. */
static void
dress_titles (GtkColumnView *table)
{
  GtkWidget *title = gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (table)));

  for (const Column *column = columns; column < columns + G_N_ELEMENTS (columns) && title != NULL;
       column++)
    {
      GtkWidget *content = gtk_widget_get_first_child (title);

      if (column->explanation != NULL && GTK_IS_BOX (content))
        {
          gtk_widget_set_halign (content, GTK_ALIGN_END);
          /* The arrow goes first, so that the word ends where the figures do. */
          gtk_box_reorder_child_after (GTK_BOX (content), gtk_widget_get_last_child (content),
                                       NULL);
          gtk_widget_set_tooltip_text (title, _ (column->explanation));
        }
      title = gtk_widget_get_next_sibling (title);
    }
}

void
ls_hotspot_columns_add (GtkColumnView *table)
{
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    add_column (table, &columns[i]);
  dress_titles (table);
}
