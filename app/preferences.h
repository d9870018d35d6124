/* The Preferences window. What it changes is stored at once. */
#pragma once

#include <gtk/gtk.h>

void ls_preferences_show (GtkWindow *parent, GSettings *settings);
