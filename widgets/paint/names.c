#include "widgets/paint/names.h"

#include <string.h>

/* What follows the namespaces of a C++ name, up to the first template or parameter list. */
static const char *
skip_namespaces (const char *name)
{
  static const char anonymous[] = "(anonymous namespace)";
  const char *last_part = name;

  for (const char *at = name;
       g_ascii_isalnum (*at) || *at == '_' || *at == ':' || g_str_has_prefix (at, anonymous);)
    {
      if (at[0] == ':' && at[1] == ':' && at[2] != '\0')
        last_part = at + 2;
      at += *at == '(' ? strlen (anonymous) : 1;
    }
  return last_part;
}

const char *
ls_lettering_shorten_name (LsLettering *lettering, const char *name, double room_px)
{
  if (ls_lettering_measure (lettering, LS_TEXT_REGULAR, name, room_px) <= room_px)
    return name;
  return skip_namespaces (strncmp (name, "void ", 5) == 0 ? name + 5 : name);
}
