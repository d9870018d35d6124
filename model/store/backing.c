#include "model/store/backing.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <string.h>
#include <unistd.h>

#include "model/base/error.h"
#include "model/base/output-file.h"
#include "model/base/regular-file.h"

struct _LsBacking
{
  GByteArray *memory; /* NULL once the bytes are in a file */
  gsize memory_budget;
  int fd;
  char *folder; /* of the temporary file */
  guint64 base;
  guint64 size;
  GError *error;

  gboolean is_shared; /* others can write to the file */
  struct stat when_opened;
};

LsBacking *
ls_backing_new (gsize memory_budget)
{
  LsBacking *self = ls_backing_new_for_fd (-1, 0);

  self->memory = g_byte_array_new ();
  self->memory_budget = memory_budget;
  return self;
}

LsBacking *
ls_backing_new_for_fd (int fd, guint64 size)
{
  LsBacking *self = g_new0 (LsBacking, 1);

  self->fd = fd;
  self->size = size;
  self->is_shared = fd >= 0 && fstat (fd, &self->when_opened) == 0;
  return self;
}

void
ls_backing_free (LsBacking *self)
{
  if (self->fd >= 0)
    close (self->fd);
  g_clear_pointer (&self->memory, g_byte_array_unref);
  g_clear_error (&self->error);
  g_free (self->folder);
  g_free (self);
}

int
ls_backing_steal_fd (LsBacking *self)
{
  return g_steal_fd (&self->fd);
}

void
ls_backing_narrow (LsBacking *self, guint64 offset, guint64 size)
{
  offset = MIN (offset, self->size);
  self->base += offset;
  self->size = MIN (size, self->size - offset);
}

guint64
ls_backing_get_base (const LsBacking *self)
{
  return self->base;
}

guint64
ls_backing_get_size (const LsBacking *self)
{
  return self->size;
}

/* Another capture that is copied over the file may have sound chunks in the very same places. A
 * write moves the file's time before its bytes, so this is asked after reading. */
static gboolean
is_unchanged (const LsBacking *self)
{
  GError *error;

  if (!self->is_shared)
    return TRUE;
  if (g_atomic_pointer_get (&self->error) != NULL)
    return FALSE;
  if (!ls_file_has_changed (self->fd, &self->when_opened))
    return TRUE;
  error = g_error_new_literal (
      LS_ERROR, LS_ERROR_DAMAGED,
      _ ("The capture’s own file has changed since it was opened. Open it again."));
  if (!g_atomic_pointer_compare_and_exchange (&((LsBacking *) self)->error, NULL, error))
    g_error_free (error);
  return FALSE;
}

gboolean
ls_backing_read (const LsBacking *self, guint64 offset, gpointer bytes, gsize size)
{
  gsize done = 0;

  if (offset > self->size || size > self->size - offset)
    return FALSE;
  if (self->memory != NULL && size > 0)
    {
      memcpy (bytes, self->memory->data + self->base + offset, size);
      return TRUE;
    }
  while (done < size)
    {
      gssize count = pread (self->fd, (char *) bytes + done, size - done,
                            (off_t) (self->base + offset + done));

      if (count == 0 || (count < 0 && errno != EINTR))
        break;
      done += (gsize) MAX (count, 0);
    }
  return is_unchanged (self) && done == size;
}

static gboolean
open_temporary_in (LsBacking *self, const char *folder)
{
  g_autofree char *path = g_build_filename (folder, "lanescope-XXXXXX", NULL);

  g_free (self->folder);
  self->folder = g_strdup (folder);
  g_mkdir_with_parents (folder, 0700);
  self->fd = g_mkstemp_full (path, O_RDWR | O_CLOEXEC, 0600);
  return self->fd >= 0 && unlink (path) == 0;
}

/* The cache folder comes first because /tmp is often held in memory. */
static gboolean
move_to_file (LsBacking *self)
{
  g_autoptr (GByteArray) memory = g_steal_pointer (&self->memory);

  return (open_temporary_in (self, g_get_user_cache_dir ())
          || open_temporary_in (self, g_get_tmp_dir ()))
         && ls_write_all (self->fd, memory->data, memory->len);
}

guint64
ls_backing_append (LsBacking *self, gconstpointer bytes, gsize size)
{
  guint64 offset = self->size;

  if (self->error != NULL)
    return offset;
  if (self->memory != NULL && self->size + size <= self->memory_budget)
    g_byte_array_append (self->memory, bytes, (guint) size);
  else if ((self->memory != NULL && !move_to_file (self)) || !ls_write_all (self->fd, bytes, size))
    {
      int code = errno;
      GError *error =
          g_error_new (G_IO_ERROR, g_io_error_from_errno (code),
                       _ ("Cannot write a temporary file in %s: %s. Free some space, or set "
                          "XDG_CACHE_HOME to another folder."),
                       self->folder, g_strerror (code));

      g_atomic_pointer_set (&self->error, error);
      return offset;
    }
  self->size += size;
  return offset;
}

gboolean
ls_backing_check (const LsBacking *self, GError **error)
{
  const GError *failure = g_atomic_pointer_get (&self->error);

  if (failure != NULL)
    g_propagate_error (error, g_error_copy (failure));
  return failure == NULL;
}
