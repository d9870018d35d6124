/* Every toast goes through here. libadwaita 1.2 aborts when a toast that displaced another goes too
 * soon, and cannot take back one that waits. So an overlay is given one toast at a time, and the
 * others wait in a queue of our own. */
#pragma once

#include <adwaita.h>

/* Takes over @toast, for the overlay that @widget is or lies in; without one, it is dropped. A
 * toast of high priority goes first, and ends the one on screen if that would go by itself. */
void ls_toast_show (gpointer widget, AdwToast *toast);
/* Whether it is on screen, waits or has gone. */
void ls_toast_withdraw (AdwToast *toast);
