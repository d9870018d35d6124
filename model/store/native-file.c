#include "model/store/native-file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "model/base/error.h"
#include "model/base/output-file.h"
#include "model/store/section-limits.h"
#include "model/store/user-sections.h"

#define MAGIC "\x89LANES\r\n"
#define MAGIC_BYTES 8
#define DATA_TAG "DATA"
#define MAX_SECTIONS 256
#define N_WRITTEN_SECTIONS (ls_n_sections + 3) /* with the notes, the view and the data */
#define MAX_FRAME_HEADER_BYTES 18
/* A zstd block takes at least 4 bytes, and gives at most 128 KiB. */
#define MAX_ZSTD_RATIO 32768
#define COPY_BYTES ((gsize) 1 << 20)

/* These three are laid out as in the file, with little-endian numbers. */
typedef struct
{
  char magic[MAGIC_BYTES];
  guint32 version;
  guint32 n_sections;
} Preamble;

typedef struct
{
  char tag[LS_SECTION_TAG_BYTES];
  guint32 reserved;
  guint64 offset;
  guint64 size;
} TableEntry;

typedef struct
{
  guint64 checksum; /* of the preamble and the entries in use; stored after them */
  Preamble preamble;
  TableEntry entries[MAX_SECTIONS];
} Header;

G_STATIC_ASSERT (sizeof (Preamble) == 16 && sizeof (TableEntry) == 24);

static gsize
measure_table (guint n_sections)
{
  return sizeof (Preamble) + n_sections * sizeof (TableEntry);
}

static guint8 *
get_table_bytes (Header *header)
{
  return (guint8 *) header + G_STRUCT_OFFSET (Header, preamble);
}

static guint64
compute_checksum (Header *header, guint n_sections)
{
  return GUINT64_TO_LE (XXH64 (get_table_bytes (header), measure_table (n_sections), 0));
}

gboolean
ls_native_has_magic (const guint8 *head, gsize size)
{
  return size >= MAGIC_BYTES && memcmp (head, MAGIC, MAGIC_BYTES) == 0;
}

static gboolean
fail_as_damaged (GError **error)
{
  g_set_error_literal (error, LS_ERROR, LS_ERROR_DAMAGED,
                       _ ("The directory of this .lanes file is damaged or cut short. Copy the "
                          "file again, or convert the original capture again."));
  return FALSE;
}

static gboolean
read_header (const LsBacking *file, Header *header, GError **error)
{
  guint32 version;
  guint32 n_sections;

  if (!ls_backing_read (file, 0, &header->preamble, sizeof (Preamble)))
    return fail_as_damaged (error);
  version = GUINT32_FROM_LE (header->preamble.version);
  n_sections = GUINT32_FROM_LE (header->preamble.n_sections);
  if (version > LS_NATIVE_VERSION)
    {
      g_set_error (error, LS_ERROR, LS_ERROR_TOO_NEW,
                   _ ("The file was saved by a newer Lanescope (format %u; this one reads up to "
                      "%u). Update Lanescope to open it."),
                   version, LS_NATIVE_VERSION);
      return FALSE;
    }
  if (n_sections > MAX_SECTIONS
      || !ls_backing_read (file, 0, get_table_bytes (header), measure_table (n_sections))
      || !ls_backing_read (file, measure_table (n_sections), &header->checksum,
                           sizeof header->checksum)
      || header->checksum != compute_checksum (header, n_sections))
    return fail_as_damaged (error);
  return TRUE;
}

static const TableEntry *
find_entry (const Header *header, const char *tag)
{
  for (guint i = 0; i < GUINT32_FROM_LE (header->preamble.n_sections); i++)
    if (memcmp (header->entries[i].tag, tag, LS_SECTION_TAG_BYTES) == 0)
      return &header->entries[i];
  return NULL;
}

static guint8 *
read_content (const LsCapture *capture, const TableEntry *entry, gsize max_size, gsize *size)
{
  LsChunk chunk = { GUINT64_FROM_LE (entry->offset), (guint32) GUINT64_FROM_LE (entry->size) };

  return ls_chunk_read (capture->backing, chunk, max_size, size);
}

static void
read_user_section (LsCapture *capture, const TableEntry *entry,
                   gboolean (*read) (LsCapture *, LsReader *), LsProblemKind loss)
{
  gsize size = 0;
  g_autofree guint8 *content =
      entry ? read_content (capture, entry, LS_USER_SECTION_MAX_BYTES, &size) : NULL;
  LsReader reader = ls_reader_over (content ? content : (const guint8 *) "", content ? size : 0);

  if (entry != NULL && (content == NULL || !read (capture, &reader)))
    ls_problems_add (capture->problems, &(LsProblem){ loss, 1, GUINT64_FROM_LE (entry->offset) });
}

/* What the section says that it unpacks to; 0 if that cannot be true. */
static guint64
measure_section (const LsBacking *file, const TableEntry *entry)
{
  guint8 start[MAX_FRAME_HEADER_BYTES];
  guint64 packed_size = entry ? GUINT64_FROM_LE (entry->size) : 0;
  gsize count = MIN (sizeof start, packed_size);
  guint64 size;

  if (count == 0 || !ls_backing_read (file, GUINT64_FROM_LE (entry->offset), start, count))
    return 0;
  size = ZSTD_getFrameContentSize (start, count);
  return size / MAX_ZSTD_RATIO <= MIN (packed_size, ls_backing_get_size (file)) ? size : 0;
}

/* Stops counting past @limit. */
static guint64
count_records (LsReader reader, guint64 limit)
{
  guint64 count = 0;

  for (; count <= limit && ls_reader_has_more (&reader); count++)
    ls_read_record (&reader);
  return count;
}

static gboolean
read_section (LsCapture *capture, const LsSection *section, const TableEntry *entry, GError **error)
{
  LsLimit limit = ls_section_get_limit (section);
  g_autofree guint8 *content = NULL;
  gsize size = 0;
  LsReader reader;

  if (entry == NULL)
    return TRUE;
  content = read_content (capture, entry, measure_section (capture->backing, entry), &size);
  if (content == NULL)
    return fail_as_damaged (error);
  reader = ls_reader_over (content, size);
  /* A record takes more memory than bytes, so they are counted before any is kept. */
  if (size > ls_limit_get (limit)
      && !ls_limit_check (limit, count_records (reader, ls_limit_get (limit)), error))
    return FALSE;
  while (ls_reader_has_more (&reader))
    {
      LsReader record = ls_read_record (&reader);

      section->read_record (capture, &record);
      reader.failed |= record.failed;
    }
  return !reader.failed || fail_as_damaged (error);
}

static gboolean
read_directory (LsCapture *capture, const Header *header, GError **error)
{
  guint64 size = 0;

  for (guint i = 0; i < ls_n_sections; i++)
    size += measure_section (capture->backing, find_entry (header, ls_sections[i]->tag));
  if (!ls_limit_check (LS_LIMIT_DIRECTORY_BYTES, size, error))
    return FALSE;
  for (guint i = 0; i < ls_n_sections; i++)
    if (!read_section (capture, ls_sections[i], find_entry (header, ls_sections[i]->tag), error))
      return FALSE;
  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->lane == NULL)
      return fail_as_damaged (error);
  return capture->format ? ls_capture_check_limits (capture, error) : fail_as_damaged (error);
}

LsCapture *
ls_native_open (LsBacking *file, GError **error)
{
  g_autoptr (LsCapture) capture = ls_capture_new (file);
  LsProblem cut = { .kind = LS_PROBLEM_CUT_SHORT,
                    .count = 1,
                    .offset = ls_backing_get_size (file) };
  const TableEntry *data;
  Header header;

  if (!read_header (file, &header, error))
    return NULL;
  data = find_entry (&header, DATA_TAG);
  if (!(data ? read_directory (capture, &header, error) : fail_as_damaged (error)))
    return NULL;
  read_user_section (capture, find_entry (&header, LS_NOTES_TAG), ls_read_notes,
                     LS_PROBLEM_LOST_NOTES);
  read_user_section (capture, find_entry (&header, LS_VIEW_TAG), ls_read_view,
                     LS_PROBLEM_LOST_VIEW);
  ls_backing_narrow (file, GUINT64_FROM_LE (data->offset), GUINT64_FROM_LE (data->size));
  if (!ls_capture_chunks_fit (capture))
    {
      fail_as_damaged (error);
      return NULL;
    }
  if (ls_backing_get_size (file) < GUINT64_FROM_LE (data->size))
    ls_problems_add (capture->problems, &cut);
  capture->is_native = TRUE;
  return g_steal_pointer (&capture);
}

/* Adds to *@total_size, and gives up once that is past the limit. */
static LsChunk
write_section (const LsCapture *capture, const LsSection *section, LsChunkWriter *writer,
               guint64 *total_size)
{
  g_autoptr (GByteArray) content = g_byte_array_sized_new (1);
  g_autoptr (GByteArray) record = g_byte_array_new ();
  guint count = section->count_records (capture);

  for (guint i = 0;
       i < count && *total_size + content->len <= ls_limit_get (LS_LIMIT_DIRECTORY_BYTES); i++)
    {
      g_byte_array_set_size (record, 0);
      section->write_record (capture, i, record);
      ls_write_record (content, record->data, record->len);
    }
  *total_size += content->len;
  return ls_chunk_write (writer, content->data, content->len, 0);
}

static void
set_entry (TableEntry *entry, const char *tag, guint64 offset, guint64 size)
{
  *entry = (TableEntry){ .offset = GUINT64_TO_LE (offset), .size = GUINT64_TO_LE (size) };
  memcpy (entry->tag, tag, LS_SECTION_TAG_BYTES);
}

/* Empties @content. */
static void
write_user_section (TableEntry *entry, const char *tag, GByteArray *content, LsChunkWriter *writer,
                    guint64 base)
{
  LsChunk chunk = ls_chunk_write (writer, content->data, content->len, 0);

  set_entry (entry, tag, base + chunk.offset, chunk.size);
  g_byte_array_set_size (content, 0);
}

/* Compresses the sections into @directory and fills in @header to match. */
static gboolean
write_directory (const LsCapture *capture, const GPtrArray *notes, GVariant *view,
                 LsBacking *directory, Header *header, GError **error)
{
  g_autoptr (LsChunkWriter) writer = ls_chunk_writer_new (directory);
  g_autoptr (GByteArray) content = g_byte_array_sized_new (1);
  guint n_sections = N_WRITTEN_SECTIONS;
  guint64 base = measure_table (n_sections) + sizeof header->checksum;
  guint64 size = 0;

  header->preamble = (Preamble){ .version = GUINT32_TO_LE (LS_NATIVE_VERSION),
                                 .n_sections = GUINT32_TO_LE (n_sections) };
  memcpy (header->preamble.magic, MAGIC, MAGIC_BYTES);
  for (guint i = 0; i < ls_n_sections; i++)
    {
      LsChunk chunk = write_section (capture, ls_sections[i], writer, &size);

      set_entry (&header->entries[i], ls_sections[i]->tag, base + chunk.offset, chunk.size);
    }
  ls_write_notes (notes, content);
  write_user_section (&header->entries[ls_n_sections], LS_NOTES_TAG, content, writer, base);
  ls_write_view (view, content);
  write_user_section (&header->entries[ls_n_sections + 1], LS_VIEW_TAG, content, writer, base);
  set_entry (&header->entries[n_sections - 1], DATA_TAG, base + ls_backing_get_size (directory),
             ls_backing_get_size (capture->backing));
  header->checksum = compute_checksum (header, n_sections);
  return ls_limit_check (LS_LIMIT_DIRECTORY_BYTES, size, error)
         && ls_backing_check (directory, error);
}

static gboolean
copy_backing (const LsBacking *from, LsOutputFile *to, LsProgress *progress,
              GCancellable *cancellable, GError **error)
{
  g_autofree guint8 *buffer = g_malloc (COPY_BYTES);
  guint64 size = ls_backing_get_size (from);

  for (guint64 offset = 0; offset < size; offset += COPY_BYTES)
    {
      gsize count = MIN (COPY_BYTES, size - offset);

      if (!ls_backing_read (from, offset, buffer, count))
        return ls_backing_check (from, error)
               && ls_error_from_errno (error, EIO, _ ("Cannot read the capture’s own file"));
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !ls_output_file_write (to, buffer, count, error))
        return FALSE;
      ls_progress_set (progress, (double) offset / (double) size);
    }
  return TRUE;
}

gboolean
ls_native_save_with (const LsCapture *capture, const GPtrArray *notes, GVariant *view,
                     const char *path, LsProgress *progress, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (LsOutputFile) file = ls_output_file_new (path, error);
  g_autoptr (LsBacking) directory = ls_backing_new (ls_limit_get (LS_LIMIT_DIRECTORY_BYTES));
  Header header;

  return file != NULL && ls_capture_check_limits (capture, error)
         && write_directory (capture, notes, view, directory, &header, error)
         && ls_output_file_write (file, get_table_bytes (&header),
                                  measure_table (N_WRITTEN_SECTIONS), error)
         && ls_output_file_write (file, &header.checksum, sizeof header.checksum, error)
         && copy_backing (directory, file, NULL, cancellable, error)
         && copy_backing (capture->backing, file, progress, cancellable, error)
         && ls_output_file_commit (file, error);
}

gboolean
ls_native_save (const LsCapture *capture, const char *path, LsProgress *progress,
                GCancellable *cancellable, GError **error)
{
  return ls_native_save_with (capture, capture->notes, capture->view, path, progress, cancellable,
                              error);
}
