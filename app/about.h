#pragma once

#include <adwaita.h>

/* The About window, with what a bug report needs under Troubleshooting. @parent may be NULL. */
void ls_about_show (GtkWindow *parent);
