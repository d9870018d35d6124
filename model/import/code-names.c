#include "model/import/code-names.h"

#include <libiberty/demangle.h>
#include <string.h>

char *
ls_demangle (const char *symbol)
{
  /* The linker's additions, "@plt" or a version, are no part of the mangling. */
  gsize length = strcspn (symbol, "@");
  g_autofree char *mangled = ls_symbol_is_mangled (symbol) ? g_strndup (symbol, length) : NULL;
  /* GLib's allocator is the C library's. */
  g_autofree char *readable = mangled ? cplus_demangle (mangled, DMGL_AUTO) : NULL;

  return readable ? g_strconcat (readable, symbol + length, NULL) : g_strdup (symbol);
}
