#pragma once

#include "widgets/paint/lettering.h"

/* Kernels and C++ functions start alike: "void at::native::". Where @name does not fit @room_px,
 * its last part says more, and is returned. */
const char *ls_lettering_shorten_name (LsLettering *lettering, const char *name, double room_px);
