#include "widgets/panes/tool-state.h"

#include "widgets/panes/pane.h"

#define KEY "pane-tools"

static void
gather (GtkWidget *widget, GPtrArray *tools)
{
  if (GTK_IS_TOGGLE_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_DROP_DOWN (widget))
    g_ptr_array_add (tools, widget);
  else if (GTK_IS_BOX (widget))
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      gather (child, tools);
}

static GPtrArray *
list_tools (GtkWidget *pane)
{
  GPtrArray *tools = g_ptr_array_new ();

  if (LS_IS_PANE (pane))
    gather (ls_pane_get_tools (LS_PANE (pane)), tools);
  return tools;
}

static guint32
get_setting (gpointer tool)
{
  if (GTK_IS_DROP_DOWN (tool))
    return gtk_drop_down_get_selected (tool);
  return GTK_IS_CHECK_BUTTON (tool) ? gtk_check_button_get_active (tool)
                                    : gtk_toggle_button_get_active (tool);
}

static void
set (gpointer tool, guint32 setting)
{
  GListModel *items = GTK_IS_DROP_DOWN (tool) ? gtk_drop_down_get_model (tool) : NULL;

  if (items != NULL && setting < g_list_model_get_n_items (items))
    gtk_drop_down_set_selected (tool, setting);
  else if (GTK_IS_CHECK_BUTTON (tool))
    gtk_check_button_set_active (tool, setting == 1);
  else if (GTK_IS_TOGGLE_BUTTON (tool) && setting == 1
           && gtk_actionable_get_action_name (tool) != NULL)
    gtk_widget_activate_action_variant (tool, gtk_actionable_get_action_name (tool),
                                        gtk_actionable_get_action_target_value (tool));
  else if (GTK_IS_TOGGLE_BUTTON (tool) && setting == 1)
    gtk_toggle_button_set_active (tool, TRUE);
}

void
ls_pane_save_tools (GtkWidget *pane, GVariantDict *state)
{
  g_autoptr (GPtrArray) tools = list_tools (pane);
  GVariantBuilder settings;

  g_variant_builder_init (&settings, G_VARIANT_TYPE ("au"));
  for (guint i = 0; i < tools->len; i++)
    g_variant_builder_add (&settings, "u", get_setting (tools->pdata[i]));
  g_variant_dict_insert_value (state, KEY, g_variant_builder_end (&settings));
}

void
ls_pane_restore_tools (GtkWidget *pane, GVariantDict *state)
{
  g_autoptr (GPtrArray) tools = list_tools (pane);
  g_autoptr (GVariant) saved = g_variant_dict_lookup_value (state, KEY, G_VARIANT_TYPE ("au"));
  gsize count = 0;
  const guint32 *settings =
      saved ? g_variant_get_fixed_array (saved, &count, sizeof *settings) : NULL;

  for (gsize i = 0; count == tools->len && i < count; i++)
    set (tools->pdata[i], settings[i]);
}
