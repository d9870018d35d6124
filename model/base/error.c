#include "model/base/error.h"

G_DEFINE_QUARK (ls - error - quark, ls_error)

gboolean
ls_error_from_errno (GError **error, int code, const char *action)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", action,
               g_strerror (code));
  return FALSE;
}
