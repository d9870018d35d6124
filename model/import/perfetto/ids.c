#include "model/import/perfetto/ids.h"

#include <xxhash.h>

guint64
ls_perfetto_mix (guint64 seed, guint64 id)
{
  const guint64 both[] = { seed, id };

  return XXH3_64bits (both, sizeof both) | 1;
}
