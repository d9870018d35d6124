/* What the importers of profiles make of the names of functions and modules. */
#pragma once

#include <glib.h>

/* Whether it is worth passing to ls_demangle(). */
static inline gboolean
ls_symbol_is_mangled (const char *symbol)
{
  return symbol[0] == '_' && (symbol[1] == 'Z' || symbol[1] == 'R');
}

/* A C++ or Rust name as in the source, without parameters; any other as it is. */
char *ls_demangle (const char *symbol);

/* Whether Android installed the file as a part of an app, whose own code is all in libraries. */
static inline gboolean
ls_path_is_in_app (const char *path)
{
  return g_str_has_prefix (path, "/data/app/");
}
