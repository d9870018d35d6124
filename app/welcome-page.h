/* What the window shows while no capture is open. */
#pragma once

#include <adwaita.h>

#define LS_TYPE_WELCOME_PAGE (ls_welcome_page_get_type ())
G_DECLARE_FINAL_TYPE (LsWelcomePage, ls_welcome_page, LS, WELCOME_PAGE, AdwBin)
