#include "model/base/limits.h"

#include <glib/gi18n.h>

#include "model/base/error.h"
#include "model/base/units.h"

#define MILLION G_GUINT64_CONSTANT (1000000)
#define MIB (G_GUINT64_CONSTANT (1) << 20)
#define GIB (G_GUINT64_CONSTANT (1) << 30)

static struct
{
  guint64 value;
  const char *message;
  guint64 unit;
} limits[LS_N_LIMITS] = {
  [LS_LIMIT_NONE] = { G_MAXUINT64 },
  /* An event's index in its row has 32 bits. */
  [LS_LIMIT_EVENTS] = { 4000 * MILLION,
                        N_ ("The capture has more than the limit of %s events. Record a shorter "
                            "time."),
                        1 },
  [LS_LIMIT_LANES] = { MILLION,
                       N_ ("The capture has more than the limit of %s lanes. Record fewer threads "
                           "and counters."),
                       1 },
  [LS_LIMIT_ROWS] = { 2 * MILLION,
                      N_ ("The capture’s slices nest or overlap so much that they need more than "
                          "the limit of %s rows. Check that slices end, or record a shorter time."),
                      1 },
  [LS_LIMIT_NAMES] = { 20 * MILLION,
                       N_ ("The capture has more than the limit of %s distinct names. Record what "
                           "varies as arguments instead."),
                       1 },
  [LS_LIMIT_NAME_BYTES] = { 512 * MIB,
                            N_ ("The capture’s names take more than the limit of %s MiB. Record "
                                "what varies as arguments instead."),
                            MIB },
  [LS_LIMIT_STACKS] = { 30 * MILLION,
                        N_ ("The capture has more than the limit of %s distinct stack frames. "
                            "Record a shorter time, or shallower stacks."),
                        1 },
  [LS_LIMIT_RECORDS] = { 10 * MILLION,
                         N_ ("The capture describes itself in more than the limit of %s records of "
                             "one kind. Record a shorter time."),
                         1 },
  [LS_LIMIT_DIRECTORY_BYTES] = { GIB,
                                 N_ ("The capture’s names, lanes and stacks take more than the "
                                     "limit of %s MiB. Save a smaller part of the original."),
                                 MIB },
  [LS_LIMIT_UNPACKED_BYTES] = { 256 * GIB,
                                N_ ("The file unpacks to more than the limit of %s GiB. If you "
                                    "trust it, unpack it yourself."),
                                GIB },
  /* Captures shrink 5 to 100 times; gzip can reach 1,030. */
  [LS_LIMIT_UNPACKING_RATIO] = { 500,
                                 N_ ("The file unpacks to more than the limit of %s times its "
                                     "size. If you trust it, unpack it yourself."),
                                 1 },
  [LS_LIMIT_FREELY_UNPACKED_BYTES] = { 256 * MIB },
  [LS_LIMIT_WINDOW_BYTES] = { 2 * GIB,
                              N_ ("Unpacking the file needs more memory than is free, or than the "
                                  "limit of %s GiB. If you trust it, unpack it yourself."),
                              GIB },
};

guint64
ls_limit_get (LsLimit limit)
{
  return limits[limit].value;
}

guint64
ls_limit_set (LsLimit limit, guint64 value)
{
  guint64 previous = limits[limit].value;

  limits[limit].value = value;
  return previous;
}

gboolean
ls_limit_refuse (LsLimit limit, GError **error)
{
  g_autofree char *amount = NULL;

  if (limit == LS_LIMIT_NONE)
    return TRUE;
  amount = ls_format_count (limits[limit].value / limits[limit].unit);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  g_set_error (error, LS_ERROR, LS_ERROR_LIMIT, _ (limits[limit].message), amount);
#pragma GCC diagnostic pop
  return FALSE;
}

gboolean
ls_limit_check (LsLimit limit, guint64 amount, GError **error)
{
  return amount <= limits[limit].value || ls_limit_refuse (limit, error);
}
