#include "model/base/json-scan.h"

static inline const char *
find_string_stop (const char *at)
{
  return ls_json_find_string_stop (at);
}

static inline guint32
find_non_digits (const char *at)
{
  guint32 mask = 0;

  for (guint i = 0; i < 32 && (mask & (mask - 1)) == 0; i++)
    mask |= (guint32) !g_ascii_isdigit (at[i]) << i;
  return mask;
}

#include "model/import/chrome/digest-body.h"

void
ls_chrome_digest_portably (LsChromeStretch *stretch)
{
  digest_stretch (stretch);
}
