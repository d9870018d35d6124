/* What a linker stamps on a binary and on its debug file. */
#pragma once

#include <glib.h>
#include <string.h>

/* The kernel and perf keep no more of a longer one. */
#define LS_BUILD_ID_MAX_BYTES 20

/* All zeros is an unknown one. */
typedef struct
{
  guint8 size;
  guint8 bytes[LS_BUILD_ID_MAX_BYTES];
} LsBuildId;

static inline LsBuildId
ls_build_id_make (gconstpointer bytes, gsize size)
{
  LsBuildId id = { .size = (guint8) MIN (size, LS_BUILD_ID_MAX_BYTES) };

  memcpy (id.bytes, bytes, id.size);
  return id;
}

/* Sizes do not count, because older recorders pad a short id with zeros. */
static inline gboolean
ls_build_id_equal (const LsBuildId *a, const LsBuildId *b)
{
  return memcmp (a->bytes, b->bytes, sizeof a->bytes) == 0;
}
