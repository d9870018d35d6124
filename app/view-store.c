/* A file is the SHA-256 of the rest in hexadecimal, and then a GVariant: the version, the stamp and
 * the view. The checksum catches a write that was cut short, so writing need not wait for the disk.
 */
#include "app/view-store.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdint.h>

#include "model/base/error.h"

#define VERSION 1
#define RECORD_TYPE "(usa{sv})"
#define CHECKSUM_BYTES 64
#define MAX_FILE_BYTES (64 << 20)
#define SUFFIX ".view"

char *
ls_view_store_dup_stamp (GFile *file, const LsCapture *capture)
{
  GStatBuf status;

  if (g_file_peek_path (file) == NULL || g_stat (g_file_peek_path (file), &status) != 0
      || !S_ISREG (status.st_mode))
    return NULL;
  /* Another version of an importer may make other lanes of the same bytes. */
  return g_strdup_printf ("%jd %jd.%ld %" G_GINT64_FORMAT " %u %u", (intmax_t) status.st_size,
                          (intmax_t) status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                          capture->duration_ns, capture->lanes->len, capture->rows->len);
}

char *
ls_view_store_dup_path (GFile *file)
{
  g_autofree char *uri = g_file_get_uri (file);
  g_autofree char *hash = g_compute_checksum_for_string (G_CHECKSUM_SHA256, uri, -1);

  return g_strconcat (g_get_user_state_dir (), "/lanescope/views/", hash, SUFFIX, NULL);
}

static GBytes *
read_checked (const char *path)
{
  g_autofree char *content = NULL;
  g_autofree char *checksum = NULL;
  GStatBuf status;
  gsize size;

  if (g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size > MAX_FILE_BYTES
      || !g_file_get_contents (path, &content, &size, NULL) || size <= CHECKSUM_BYTES)
    return NULL;
  size -= CHECKSUM_BYTES;
  checksum = g_compute_checksum_for_data (G_CHECKSUM_SHA256,
                                          (const guchar *) content + CHECKSUM_BYTES, size);
  return memcmp (content, checksum, CHECKSUM_BYTES) == 0
             ? g_bytes_new (content + CHECKSUM_BYTES, size)
             : NULL;
}

GVariant *
ls_view_store_read (GFile *file, const char *stamp)
{
  g_autofree char *path = ls_view_store_dup_path (file);
  g_autoptr (GBytes) bytes = read_checked (path);
  g_autoptr (GVariant) record = NULL;
  g_autoptr (GVariant) view = NULL;
  const char *stored_stamp;
  guint32 version;

  if (bytes == NULL)
    return NULL;
  record =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (RECORD_TYPE), bytes, FALSE));
  g_variant_get (record, "(u&s@a{sv})", &version, &stored_stamp, &view);
  return version == VERSION && g_str_equal (stored_stamp, stamp) ? g_steal_pointer (&view) : NULL;
}

static gboolean
is_earlier (struct timespec one, struct timespec other)
{
  return one.tv_sec != other.tv_sec ? one.tv_sec < other.tv_sec : one.tv_nsec < other.tv_nsec;
}

/* Other than @kept_path. NULL while there is room. */
static char *
dup_surplus_path (const char *folder, const char *kept_path)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *oldest = NULL;
  struct timespec oldest_time = { 0 };
  guint count = 1;

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      GStatBuf status;

      if (!g_str_has_suffix (name, SUFFIX) || g_str_equal (path, kept_path)
          || g_lstat (path, &status) != 0)
        continue;
      count++;
      if (oldest == NULL || is_earlier (status.st_mtim, oldest_time))
        {
          g_free (oldest);
          oldest = g_steal_pointer (&path);
          oldest_time = status.st_mtim;
        }
    }
  return count > LS_VIEW_STORE_MAX_VIEWS ? g_steal_pointer (&oldest) : NULL;
}

static void
drop_oldest (const char *folder, const char *kept_path)
{
  for (;;)
    {
      g_autofree char *path = dup_surplus_path (folder, kept_path);

      if (path == NULL || g_unlink (path) != 0)
        return;
    }
}

gboolean
ls_view_store_write (GFile *file, const char *stamp, GVariant *view, GError **error)
{
  g_autofree char *path = ls_view_store_dup_path (file);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GVariant) record =
      g_variant_ref_sink (g_variant_new ("(us@a{sv})", VERSION, stamp, view));
  g_autofree char *checksum = g_compute_checksum_for_data (
      G_CHECKSUM_SHA256, g_variant_get_data (record), g_variant_get_size (record));
  g_autoptr (GString) content = g_string_new (checksum);

  g_string_append_len (content, g_variant_get_data (record), (gssize) g_variant_get_size (record));
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return ls_error_from_errno (error, errno, _ ("Cannot keep the view"));
  if (!g_file_set_contents_full (path, content->str, (gssize) content->len,
                                 G_FILE_SET_CONTENTS_NONE, 0600, error))
    return FALSE;
  drop_oldest (folder, path);
  return TRUE;
}
