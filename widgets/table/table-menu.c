/* The actions of a table view, and the menu that lists them. */
#include <glib/gi18n.h>

#include "model/base/units.h"
#include "widgets/table/table-private.h"
#include "widgets/toasts.h"

static void
refuse_sorting (LsTableView *self)
{
  g_autofree char *limit = ls_format_count (LS_TABLE_MAX_SORTED_ROWS);
  g_autofree char *markup = g_markup_printf_escaped (
      _ ("At most %s rows can be sorted. Filter, or select a range."), limit);

  ls_toast_show (self, adw_toast_new (markup));
}

static void
sort (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LsTableView *self = LS_TABLE_VIEW (widget);
  const char *key = g_intern_string (g_variant_get_string (parameter, NULL));
  LsTableSort now;

  if (self->table == NULL)
    return;
  if (ls_table_count_rows (self->table) > LS_TABLE_MAX_SORTED_ROWS)
    {
      refuse_sorting (self);
      return;
    }
  now = ls_table_resolve_sort (self->table, self->sort);
  self->sort = (LsTableSort){ key, g_strcmp0 (key, now.key) == 0 && !now.is_reversed };
  ls_table_view_start_change (self);
}

static void
copy_row (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_table_view_copy (LS_TABLE_VIEW (widget), LS_OUTPUT_TEXT, LS_TABLE_VIEW (widget)->selected, 1);
}

static void
copy_text (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_table_view_copy (LS_TABLE_VIEW (widget), LS_OUTPUT_TEXT, 0, G_MAXUINT64);
}

static void
copy_markdown (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_table_view_copy (LS_TABLE_VIEW (widget), LS_OUTPUT_MARKDOWN, 0, G_MAXUINT64);
}

static void
export_csv (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_table_view_export (LS_TABLE_VIEW (widget), LS_OUTPUT_CSV);
}

static void
export_json (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ls_table_view_export (LS_TABLE_VIEW (widget), LS_OUTPUT_JSON);
}

static const struct
{
  const char *name;
  const char *label;
  GtkWidgetActionActivateFunc run;
  guint key;
  GdkModifierType modifiers;
} commands[] = {
  { "table.copy-row", N_ ("Copy _Row"), copy_row, GDK_KEY_c, GDK_CONTROL_MASK | GDK_ALT_MASK },
  { "table.copy-text", N_ ("Copy Table as _Text"), copy_text, GDK_KEY_c, GDK_CONTROL_MASK },
  { "table.copy-markdown", N_ ("Copy Table as _Markdown"), copy_markdown, GDK_KEY_m,
    GDK_CONTROL_MASK | GDK_SHIFT_MASK },
  { "table.export-csv", N_ ("Export as _CSV…"), export_csv, GDK_KEY_e,
    GDK_CONTROL_MASK | GDK_SHIFT_MASK },
  { "table.export-json", N_ ("Export as _JSON…"), export_json, GDK_KEY_e, GDK_CONTROL_MASK },
};

void
ls_table_view_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "table.sort", "s", sort);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      gtk_widget_class_install_action (widget_class, commands[i].name, NULL, commands[i].run);
      gtk_widget_class_add_binding_action (widget_class, commands[i].key, commands[i].modifiers,
                                           commands[i].name, NULL);
    }
}

void
ls_table_view_update_actions (LsTableView *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_action_set_enabled (GTK_WIDGET (self), commands[i].name,
                                   commands[i].run == copy_row ? self->selected != LS_NO_LINE
                                                               : self->outline != NULL);
}

/* A menu takes milliseconds to build, so that waits until it is first opened. */
static void
provide_popup (GtkMenuButton *button, gpointer data)
{
  if (gtk_menu_button_get_menu_model (button) == NULL)
    gtk_menu_button_set_menu_model (button, G_MENU_MODEL (LS_TABLE_VIEW (data)->menu));
}

void
ls_table_view_add_menus (LsTableView *self)
{
  g_autoptr (GMenu) section = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (commands[i].label), commands[i].name);
      g_autofree char *keys = gtk_accelerator_name (commands[i].key, commands[i].modifiers);

      g_menu_item_set_attribute (item, "accel", "s", keys);
      g_menu_append_item (section, item);
    }
  self->menu = g_menu_new ();
  g_menu_append_section (self->menu, NULL, G_MENU_MODEL (section));

  self->menu_button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic",
                                    "has-frame", FALSE, "tooltip-text", _ ("Copy or Export"), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->menu_button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Copy or Export"), -1);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (self->menu_button), provide_popup, self,
                                         NULL);
  gtk_widget_set_parent (self->menu_button, GTK_WIDGET (self));

  self->context_menu =
      g_object_new (GTK_TYPE_POPOVER_MENU, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
  gtk_widget_set_parent (self->context_menu, GTK_WIDGET (self));
}

void
ls_table_view_open_menu (LsTableView *self, double x_px, double y_px)
{
  gtk_popover_menu_set_menu_model (GTK_POPOVER_MENU (self->context_menu),
                                   G_MENU_MODEL (self->menu));
  gtk_popover_set_pointing_to (GTK_POPOVER (self->context_menu),
                               &(GdkRectangle){ (int) x_px, (int) y_px + self->row_px, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self->context_menu));
}

void
ls_table_view_set_extra_menu (LsTableView *self, GMenuModel *menu)
{
  if (self->has_extra_menu)
    g_menu_remove (self->menu, 0);
  self->has_extra_menu = menu != NULL;
  if (menu != NULL)
    g_menu_prepend_section (self->menu, NULL, menu);
}
