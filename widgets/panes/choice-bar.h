/* The controls for the choices: source, sampled event, stack mode, and which modules are mine. */
#pragma once

#include <gtk/gtk.h>

#include "widgets/panes/choices.h"

#define LS_TYPE_CHOICE_BAR (ls_choice_bar_get_type ())
G_DECLARE_FINAL_TYPE (LsChoiceBar, ls_choice_bar, LS, CHOICE_BAR, GtkBox)

GtkWidget *ls_choice_bar_new (LsChoices *choices, const LsSurvey *survey);
