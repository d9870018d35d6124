/* Asks what to compare, and opens the comparison in a new tab. */
#pragma once

#include "app/window.h"

/* The capture in front with another tab or a file; without one in front, two files. */
void ls_choose_comparison (LsWindow *window);
/* For @file, dropped on the capture in front: to compare with it, or to open. */
void ls_offer_comparison (LsWindow *window, GFile *file);
