/* See gio-prelude.h. */
#include <adwaita.h>
