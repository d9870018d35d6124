/* How much a capture may hold, in any format; docs/formats.md lists the same. Each is far above
 * what a real capture needs, and keeps a small file from asking for all the memory or time there
 * is. */
#pragma once

#include <glib.h>

typedef enum
{
  LS_LIMIT_NONE,
  LS_LIMIT_EVENTS,
  LS_LIMIT_LANES, /* and as many groups */
  LS_LIMIT_ROWS,
  LS_LIMIT_NAMES,
  LS_LIMIT_NAME_BYTES, /* of all names together */
  LS_LIMIT_STACKS,     /* and as many source lines */
  LS_LIMIT_RECORDS,    /* of each other kind, such as properties */
  LS_LIMIT_DIRECTORY_BYTES,
  LS_LIMIT_UNPACKED_BYTES,
  LS_LIMIT_UNPACKING_RATIO,
  LS_LIMIT_FREELY_UNPACKED_BYTES, /* up to here, the two above do not apply */
  LS_LIMIT_WINDOW_BYTES,          /* of zstd, and the dictionary of xz */
  LS_N_LIMITS,
} LsLimit;

guint64 ls_limit_get (LsLimit limit);

/* For tests, while nothing is loading. Returns the previous value. */
guint64 ls_limit_set (LsLimit limit, guint64 value);

/* Sets an LS_ERROR_LIMIT that names @limit and what to do, and returns FALSE. LS_LIMIT_NONE gives
 * TRUE. */
gboolean ls_limit_refuse (LsLimit limit, GError **error);

/* Refuses an @amount above @limit. */
gboolean ls_limit_check (LsLimit limit, guint64 amount, GError **error);
