#include "model/base/error.h"

#include <errno.h>
#include <glib/gi18n.h>

G_DEFINE_QUARK (ls - error - quark, ls_error)

static const char *
advise (int code)
{
  switch (code)
    {
    case ENOENT:
    case ENOTDIR:
    case EISDIR:
    case ENAMETOOLONG:
      return _ ("Check the name and the folder.");
    case EACCES:
    case EPERM:
    case EROFS:
      return _ ("Check the permissions, or use another folder.");
    case ENOSPC:
    case EDQUOT:
    case EFBIG:
      return _ ("Free some space, or use another disk.");
    default:
      return _ ("Check the disk, and try again.");
    }
}

gboolean
ls_error_from_errno (GError **error, int code, const char *action)
{
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s. %s", action,
               g_strerror (code), advise (code));
  return FALSE;
}
