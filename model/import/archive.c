#include "model/import/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <string.h>

#include "model/import/source-limits.h"

#define INPUT_BYTES ((gsize) 64 << 10)
#define TAR_MAGIC_OFFSET 257

struct _LsArchive
{
  struct archive *reader;
  LsSource *inner;
  char *name;
  gboolean has_failed;
  gboolean has_unknown_rest; /* only unpacking finds the end of the present entry */
  const guint8 *unread;      /* in libarchive's buffer */
  gsize n_unread;
  guint8 input[INPUT_BYTES];
};

static la_ssize_t
feed (struct archive *reader, void *state, const void **buffer)
{
  LsArchive *self = state;

  *buffer = self->input;
  return (la_ssize_t) ls_source_read (self->inner, self->input, sizeof self->input);
}

static gboolean
has_magic (const guint8 *head, gsize size)
{
  return (size >= 4 && (memcmp (head, "PK\3\4", 4) == 0 || memcmp (head, "PK\5\6", 4) == 0))
         || (size >= TAR_MAGIC_OFFSET + 5 && memcmp (head + TAR_MAGIC_OFFSET, "ustar", 5) == 0);
}

LsArchive *
ls_archive_new (LsSource *inner)
{
  gsize size;
  const guint8 *head = ls_source_peek (inner, &size);
  LsArchive *self;

  if (!has_magic (head, size))
    return NULL;
  self = g_new0 (LsArchive, 1);
  self->inner = inner;
  self->reader = archive_read_new ();
  archive_read_support_format_zip_streamable (self->reader);
  archive_read_support_format_tar (self->reader);
  self->has_failed = archive_read_open (self->reader, self, NULL, feed, NULL) < ARCHIVE_WARN;
  return self;
}

void
ls_archive_free (LsArchive *self)
{
  archive_read_free (self->reader);
  g_free (self->name);
  g_free (self);
}

static const char *
describe_failure (const LsArchive *self)
{
  const char *message = archive_error_string (self->reader);

  return message ? message : _ ("the archive is damaged");
}

/* By blocks, since archive_read_data() forgets the bytes it has copied when it then fails. */
static gsize
read_member (LsSource *source, gpointer state, guint8 *buffer, gsize size)
{
  LsArchive *self = state;

  while (self->n_unread == 0)
    {
      const void *block = NULL;
      la_int64_t offset;
      int status = archive_read_data_block (self->reader, &block, &self->n_unread, &offset);

      self->unread = block;
      if (status != ARCHIVE_OK)
        {
          if (status != ARCHIVE_EOF)
            ls_source_fail (source, G_IO_ERROR_INVALID_DATA, describe_failure (self));
          self->n_unread = 0;
          return 0;
        }
    }
  size = MIN (size, self->n_unread);
  memcpy (buffer, self->unread, size);
  self->unread += size;
  self->n_unread -= size;
  return size;
}

static void
forget_member (gpointer state)
{
  ((LsArchive *) state)->n_unread = 0;
}

/* libarchive would unpack the rest by itself, uncounted. */
static gboolean
skip_rest (LsArchive *self)
{
  const void *block;
  la_int64_t offset;
  size_t size;

  while (self->has_unknown_rest && ls_source_check_limits (self->inner, NULL)
         && archive_read_data_block (self->reader, &block, &size, &offset) == ARCHIVE_OK)
    ls_source_count_unpacked (self->inner, size);
  return ls_source_check_limits (self->inner, NULL);
}

LsSource *
ls_archive_open_next (LsArchive *self)
{
  static const LsSourceClass class = { read_member, forget_member };

  while (!self->has_failed && skip_rest (self))
    {
      struct archive_entry *entry = NULL;
      int status = archive_read_next_header (self->reader, &entry);

      if (status == ARCHIVE_EOF)
        break;
      self->has_failed = status < ARCHIVE_WARN;
      self->has_unknown_rest = !self->has_failed && !archive_entry_size_is_set (entry);
      if (!self->has_failed && archive_entry_filetype (entry) == AE_IFREG)
        {
          /* Even an empty file takes time to recognise. */
          ls_source_count_unpacked (self->inner, LS_SOURCE_HEAD_BYTES);
          g_free (self->name);
          self->name = g_strdup (archive_entry_pathname (entry));
          return ls_source_new (&class, self, self->inner);
        }
    }
  return NULL;
}

const char *
ls_archive_get_name (const LsArchive *self)
{
  return self->name;
}

const char *
ls_archive_get_failure (const LsArchive *self)
{
  return self->has_failed ? describe_failure (self) : NULL;
}
