#include "widgets/panes/module-chooser.h"

#include <glib/gi18n.h>

#include "model/analysis/modules.h"
#include "model/base/text.h"
#include "model/base/units.h"

/* The search reaches the rest. */
#define MAX_LISTED 40
#define MAX_NAME_CHARACTERS 44
#define LIST_HEIGHT_PX 260
#define MODULE_KEY "module"

struct _LsModuleChooser
{
  GtkPopover parent_instance;
  LsChoices *choices;
  LsCapture *capture; /* that the modules' names belong to */
  GArray *modules;
  GtkEditable *search;
  GtkScrolledWindow *scroller;
};

G_DEFINE_FINAL_TYPE (LsModuleChooser, ls_module_chooser, GTK_TYPE_POPOVER)

static void
on_toggled (LsModuleChooser *self, GtkCheckButton *button)
{
  const char *name = g_object_get_data (G_OBJECT (button), MODULE_KEY);
  LsProfileOptions options = *ls_choices_get (self->choices);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (char **own = options.own_modules; own != NULL && *own != NULL; own++)
    if (!g_str_equal (*own, name))
      g_ptr_array_add (names, *own);
  if (gtk_check_button_get_active (button))
    g_ptr_array_add (names, (gpointer) name);
  options.own_modules = (GStrv) names->pdata;
  ls_choices_set (self->choices, &options);
}

static GtkWidget *
new_row (LsModuleChooser *self, const LsModule *module)
{
  g_autofree char *name =
      ls_text_dup_line (*module->name ? module->name : _ ("(no module)"), MAX_NAME_CHARACTERS);
  g_autofree char *count = ls_format_count (module->n_samples);
  g_autofree char *samples =
      g_strdup_printf (ngettext ("%s sample", "%s samples", module->n_samples), count);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 18);
  GtkWidget *button =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "label", name, "hexpand", TRUE, "active",
                    ls_profile_options_own (ls_choices_get (self->choices), module->name), NULL);
  GtkWidget *note = gtk_label_new (samples);

  gtk_widget_add_css_class (note, "dim-label");
  gtk_widget_add_css_class (note, "numeric");
  g_object_set_data (G_OBJECT (button), MODULE_KEY, (gpointer) module->name);
  g_signal_connect_swapped (button, "toggled", G_CALLBACK (on_toggled), self);
  gtk_box_append (GTK_BOX (row), button);
  gtk_box_append (GTK_BOX (row), note);
  return row;
}

/* The user's own come first. */
static void
list_modules (LsModuleChooser *self)
{
  GtkWidget *list =
      g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-end", 12, NULL);
  g_autofree char *wanted = g_utf8_casefold (gtk_editable_get_text (self->search), -1);
  guint n_found = 0;

  for (int is_own = TRUE; is_own >= FALSE; is_own--)
    for (guint i = 0; i < self->modules->len; i++)
      {
        const LsModule *module = &g_array_index (self->modules, LsModule, i);
        g_autofree char *name = g_utf8_casefold (module->name, -1);

        if (ls_profile_options_own (ls_choices_get (self->choices), module->name) == is_own
            && strstr (name, wanted) != NULL && n_found++ < MAX_LISTED)
          gtk_box_append (GTK_BOX (list), new_row (self, module));
      }
  if (n_found == 0 || n_found > MAX_LISTED)
    gtk_box_append (GTK_BOX (list),
                    gtk_label_new (n_found == 0 ? _ ("No module has that name")
                                                : _ ("Search to see the other modules")));
  gtk_scrolled_window_set_child (self->scroller, list);
}

static void
ls_module_chooser_show (GtkWidget *widget)
{
  list_modules (LS_MODULE_CHOOSER (widget));
  GTK_WIDGET_CLASS (ls_module_chooser_parent_class)->show (widget);
}

static void
ls_module_chooser_finalize (GObject *object)
{
  LsModuleChooser *self = LS_MODULE_CHOOSER (object);

  g_object_unref (self->choices);
  g_array_unref (self->modules);
  ls_capture_unref (self->capture);
  G_OBJECT_CLASS (ls_module_chooser_parent_class)->finalize (object);
}

static void
ls_module_chooser_class_init (LsModuleChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_module_chooser_finalize;
  GTK_WIDGET_CLASS (klass)->show = ls_module_chooser_show;
}

static void
ls_module_chooser_init (LsModuleChooser *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);

  self->search =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Find a module"), NULL);
  self->scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                    "propagate-natural-height", TRUE, "max-content-height", LIST_HEIGHT_PX, NULL);
  g_signal_connect_swapped (self->search, "search-changed", G_CALLBACK (list_modules), self);
  g_signal_connect_swapped (self->search, "stop-search", G_CALLBACK (gtk_popover_popdown), self);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->search));
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->scroller));
  gtk_popover_set_child (GTK_POPOVER (self), box);
}

GtkWidget *
ls_module_chooser_new (LsChoices *choices, LsCapture *capture)
{
  LsModuleChooser *self = g_object_new (LS_TYPE_MODULE_CHOOSER, NULL);

  self->choices = g_object_ref (choices);
  self->capture = ls_capture_ref (capture);
  self->modules = g_array_ref (ls_choices_get_modules (choices));
  return GTK_WIDGET (self);
}
