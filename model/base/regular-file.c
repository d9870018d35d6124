#include "model/base/regular-file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

int
ls_open_regular (const char *path, goffset min_bytes)
{
  struct stat status;
  int fd;

  if (stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size < min_bytes)
    return -1;
  fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  /* The path may have been replaced in between. */
  if (fd >= 0 && (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode)))
    {
      close (fd);
      return -1;
    }
  return fd;
}

gboolean
ls_path_is_harmless (const char *path)
{
  struct stat status;

  return stat (path, &status) != 0 || (S_ISREG (status.st_mode) && status.st_size > 0);
}

gboolean
ls_file_has_changed (int fd, const struct stat *before)
{
  struct stat now;

  return fstat (fd, &now) != 0 || now.st_size != before->st_size
         || now.st_mtim.tv_sec != before->st_mtim.tv_sec
         || now.st_mtim.tv_nsec != before->st_mtim.tv_nsec;
}
