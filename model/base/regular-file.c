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
