/* A popover in which the user ticks the modules that are their own code. */
#pragma once

#include <gtk/gtk.h>

#include "widgets/panes/choices.h"

#define LS_TYPE_MODULE_CHOOSER (ls_module_chooser_get_type ())
G_DECLARE_FINAL_TYPE (LsModuleChooser, ls_module_chooser, LS, MODULE_CHOOSER, GtkPopover)

GtkWidget *ls_module_chooser_new (LsChoices *choices, LsCapture *capture);
