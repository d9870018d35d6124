#include "model/base/output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/error.h"

#define EARLY_SYNC_BYTES ((gsize) 1 << 20)
#define TEMPORARY_PREFIX ".lanescope-"

struct _LsOutputFile
{
  int fd;
  char *path;
  char *temporary_path; /* NULL unless that file is there */
  gboolean is_direct;   /* a pipe or device */
};

static gboolean
fail (GError **error)
{
  int code = errno;

  return ls_error_from_errno (error, code, _ ("Cannot write the file"));
}

gboolean
ls_write_all (int fd, gconstpointer bytes, gsize size)
{
  for (gsize done = 0; done < size;)
    {
      gssize written = write (fd, (const char *) bytes + done, size - done);

      if (written < 0 && errno != EINTR)
        return FALSE;
      done += (gsize) MAX (written, 0);
    }
  return TRUE;
}

gboolean
ls_is_same_file (const char *path, const char *other_path)
{
  struct stat one;
  struct stat other;

  return stat (path, &one) == 0 && stat (other_path, &other) == 0 && one.st_dev == other.st_dev
         && one.st_ino == other.st_ino;
}

static char *
dup_descriptor_path (int fd)
{
  return g_strdup_printf ("/proc/self/fd/%d", fd);
}

/* A file without a name vanishes when the program is killed. Not every file system has them, and
 * naming one needs /proc. */
static int
open_nameless (const char *folder)
{
  int fd = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  g_autofree char *path = dup_descriptor_path (fd);

  if (fd < 0 || access (path, F_OK) == 0)
    return fd;
  close (fd);
  return -1;
}

static void
open_temporary (LsOutputFile *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *path = g_build_filename (folder, TEMPORARY_PREFIX "XXXXXX", NULL);

  self->fd = open_nameless (folder);
  if (self->fd >= 0)
    return;
  self->fd = g_mkstemp_full (path, O_WRONLY | O_CLOEXEC, 0666);
  if (self->fd >= 0)
    self->temporary_path = g_steal_pointer (&path);
}

/* A link cannot replace a file, so the name is a temporary one. */
static gboolean
give_name (LsOutputFile *self)
{
  g_autofree char *folder = g_path_get_dirname (self->path);
  g_autofree char *nameless = dup_descriptor_path (self->fd);
  g_autofree char *unique = g_uuid_string_random ();
  g_autofree char *path = g_strconcat (folder, "/" TEMPORARY_PREFIX, unique, NULL);

  if (linkat (AT_FDCWD, nameless, AT_FDCWD, path, AT_SYMLINK_FOLLOW) != 0)
    return FALSE;
  self->temporary_path = g_steal_pointer (&path);
  return TRUE;
}

LsOutputFile *
ls_output_file_new (const char *path, GError **error)
{
  g_autoptr (LsOutputFile) self = g_new0 (LsOutputFile, 1);
  g_autofree char *resolved = realpath (path, NULL);
  struct stat old;
  gboolean exists = stat (path, &old) == 0;

  self->fd = -1;
  self->path = g_strdup (resolved ? resolved : path);
  self->is_direct = exists && !S_ISREG (old.st_mode);
  if (self->is_direct)
    self->fd = open (path, O_WRONLY | O_CLOEXEC);
  else if (!exists || access (path, W_OK) == 0) /* a rename would ignore write protection */
    open_temporary (self);
  if (self->fd < 0)
    {
      fail (error);
      return NULL;
    }
  /* Some file systems have no permissions, which is no reason to fail. */
  if (exists && !self->is_direct)
    (void) fchmod (self->fd, old.st_mode & 0777);
  return g_steal_pointer (&self);
}

gboolean
ls_output_file_write (LsOutputFile *self, gconstpointer bytes, gsize size, GError **error)
{
  if (!ls_write_all (self->fd, bytes, size))
    return fail (error);
  /* The disk works while more is written, and the commit has less to wait for. */
  if (size >= EARLY_SYNC_BYTES && !self->is_direct)
    sync_file_range (self->fd, 0, 0, SYNC_FILE_RANGE_WRITE);
  return TRUE;
}

gboolean
ls_output_file_commit (LsOutputFile *self, GError **error)
{
  if (self->is_direct)
    return TRUE;
  if (fsync (self->fd) != 0 || (self->temporary_path == NULL && !give_name (self))
      || rename (self->temporary_path, self->path) != 0)
    return fail (error);
  g_clear_pointer (&self->temporary_path, g_free);
  return TRUE;
}

void
ls_output_file_free (LsOutputFile *self)
{
  if (self->fd >= 0)
    close (self->fd);
  if (self->temporary_path != NULL)
    unlink (self->temporary_path);
  g_free (self->temporary_path);
  g_free (self->path);
  g_free (self);
}
