#include "model/import/nsys/descriptor-vfs.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#define VFS_NAME "lanescope-descriptor"
#define SECTOR_BYTES 4096

typedef struct
{
  sqlite3_file base;
  LsNsysFile *file;
} Handle;

/* SQLite passes only a name to a file system, so the file goes round it. */
static GPrivate file_to_open;

static int
succeed (G_GNUC_UNUSED sqlite3_file *handle)
{
  return SQLITE_OK;
}

static int
succeed_with (G_GNUC_UNUSED sqlite3_file *handle, G_GNUC_UNUSED int flags)
{
  return SQLITE_OK;
}

static int
read_bytes (sqlite3_file *handle, void *buffer, int size, sqlite3_int64 offset)
{
  LsNsysFile *file = ((Handle *) handle)->file;
  gsize present = (guint64) offset < file->size ? MIN ((guint64) size, file->size - offset) : 0;

  for (gsize done = 0; done < present;)
    {
      gssize count =
          pread (file->fd, (char *) buffer + done, present - done, (off_t) (offset + done));

      if (count > 0)
        done += count;
      else if (count == 0 || errno != EINTR)
        return SQLITE_IOERR_READ;
    }
  file->bytes_read += present;
  memset ((char *) buffer + present, 0, size - present);
  return present == (gsize) size ? SQLITE_OK : SQLITE_IOERR_SHORT_READ;
}

static int
refuse_write (G_GNUC_UNUSED sqlite3_file *handle, G_GNUC_UNUSED const void *buffer,
              G_GNUC_UNUSED int size, G_GNUC_UNUSED sqlite3_int64 offset)
{
  return SQLITE_READONLY;
}

static int
refuse_truncate (G_GNUC_UNUSED sqlite3_file *handle, G_GNUC_UNUSED sqlite3_int64 size)
{
  return SQLITE_READONLY;
}

static int
get_size (sqlite3_file *handle, sqlite3_int64 *size)
{
  const LsNsysFile *file = ((Handle *) handle)->file;

  *size = (sqlite3_int64) MAX (file->size, file->declared_size);
  return SQLITE_OK;
}

static int
check_lock (G_GNUC_UNUSED sqlite3_file *handle, int *is_locked)
{
  *is_locked = FALSE;
  return SQLITE_OK;
}

static int
control (G_GNUC_UNUSED sqlite3_file *handle, G_GNUC_UNUSED int request, G_GNUC_UNUSED void *data)
{
  return SQLITE_NOTFOUND;
}

static int
get_sector_size (G_GNUC_UNUSED sqlite3_file *handle)
{
  return SECTOR_BYTES;
}

static int
get_characteristics (G_GNUC_UNUSED sqlite3_file *handle)
{
  return SQLITE_IOCAP_IMMUTABLE;
}

static const sqlite3_io_methods methods = {
  .iVersion = 1,
  .xClose = succeed,
  .xRead = read_bytes,
  .xWrite = refuse_write,
  .xTruncate = refuse_truncate,
  .xSync = succeed_with,
  .xFileSize = get_size,
  .xLock = succeed_with,
  .xUnlock = succeed_with,
  .xCheckReservedLock = check_lock,
  .xFileControl = control,
  .xSectorSize = get_sector_size,
  .xDeviceCharacteristics = get_characteristics,
};

static int
open_file (G_GNUC_UNUSED sqlite3_vfs *vfs, const char *name, sqlite3_file *handle, int flags,
           int *actual_flags)
{
  sqlite3_vfs *system = sqlite3_vfs_find (NULL);
  LsNsysFile *file = g_private_get (&file_to_open);

  /* A large sort spills to a nameless file. */
  if (name == NULL)
    return system->xOpen (system, NULL, handle, flags, actual_flags);
  handle->pMethods = NULL;
  if (file == NULL || !(flags & SQLITE_OPEN_MAIN_DB))
    return SQLITE_CANTOPEN;
  *(Handle *) handle = (Handle){ { &methods }, file };
  if (actual_flags != NULL)
    *actual_flags = flags;
  return SQLITE_OK;
}

static int
keep_name (G_GNUC_UNUSED sqlite3_vfs *vfs, const char *name, int capacity, char *full_name)
{
  g_strlcpy (full_name, name, capacity);
  return SQLITE_OK;
}

static int
find_nothing (G_GNUC_UNUSED sqlite3_vfs *vfs, G_GNUC_UNUSED const char *name,
              G_GNUC_UNUSED int flags, int *exists)
{
  *exists = FALSE;
  return SQLITE_OK;
}

static gpointer
register_vfs (G_GNUC_UNUSED gpointer unused)
{
  static sqlite3_vfs vfs;

  vfs = *sqlite3_vfs_find (NULL);
  vfs.zName = VFS_NAME;
  vfs.szOsFile = MAX (vfs.szOsFile, (int) sizeof (Handle));
  vfs.xOpen = open_file;
  vfs.xFullPathname = keep_name;
  vfs.xAccess = find_nothing;
  sqlite3_vfs_register (&vfs, FALSE);
  return NULL;
}

int
ls_nsys_open_descriptor (LsNsysFile *file, sqlite3 **connection)
{
  static GOnce once = G_ONCE_INIT;
  int result;

  g_once (&once, register_vfs, NULL);
  g_private_set (&file_to_open, file);
  result = sqlite3_open_v2 ("capture", connection,
                            SQLITE_OPEN_READONLY | SQLITE_OPEN_PRIVATECACHE | SQLITE_OPEN_NOMUTEX,
                            VFS_NAME);
  g_private_set (&file_to_open, NULL);
  return result;
}
