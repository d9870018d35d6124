#include "tests/fuzz/loose-native.h"

#include <string.h>
#include <xxhash.h>
#include <zstd.h>

#include "model/store/native-file.h"
#include "model/store/user-sections.h"

#define MAGIC "\x89LANES\r\n"
#define MARK "\n@@"
#define CHUNK_TAG "DATA"
#define MASK_TAG "TABL"
#define SLOT_BYTES 2048
#define MAX_CHUNKS 128
#define MAX_SECTIONS 32
#define PREAMBLE_BYTES 16
#define ENTRY_BYTES 24
#define SKIPPED_HEADER_BYTES 8

static void
start_piece (GByteArray *out, const char *tag)
{
  g_byte_array_append (out, (const guint8 *) MARK, strlen (MARK));
  g_byte_array_append (out, (const guint8 *) tag, LS_SECTION_TAG_BYTES);
}

static void
move_to_slot (const LsCapture *capture, LsChunk *chunk, guint *n_chunks, GByteArray *out)
{
  gsize size;
  g_autofree guint8 *content =
      chunk->size > 0 ? ls_chunk_read (capture->backing, *chunk, LS_ARGS_MAX_BYTES, &size) : NULL;

  if (content == NULL)
    return;
  start_piece (out, CHUNK_TAG);
  g_byte_array_append (out, content, (guint) size);
  *chunk = (LsChunk){ (guint64) (*n_chunks)++ * SLOT_BYTES, SLOT_BYTES };
}

static guint
write_chunks (LsCapture *capture, GByteArray *out)
{
  guint count = 0;

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      for (LsNode *node = row->nodes; node <= ls_row_get_root (row); node++)
        {
          move_to_slot (capture, &node->events, &count, out);
          move_to_slot (capture, &node->summary, &count, out);
          move_to_slot (capture, &node->totals, &count, out);
        }
    }
  for (guint i = 0; i < capture->args_pages->len; i++)
    move_to_slot (capture, &g_array_index (capture->args_pages, LsArgsPage, i).chunk, &count, out);
  for (guint direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    for (guint i = 0; i < capture->link_pages[direction]->len; i++)
      move_to_slot (capture, &g_array_index (capture->link_pages[direction], LsLinkPage, i).chunk,
                    &count, out);
  return count;
}

GBytes *
ls_loose_native_make (LsCapture *capture)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autoptr (GByteArray) part = g_byte_array_sized_new (1);

  if (write_chunks (capture, out) > MAX_CHUNKS)
    return NULL;
  for (guint i = 0; i < ls_n_sections; i++)
    {
      start_piece (out, ls_sections[i]->tag);
      for (guint j = 0; j < ls_sections[i]->count_records (capture); j++)
        {
          ls_sections[i]->write_record (capture, j, g_byte_array_set_size (part, 0));
          ls_write_record (out, part->data, part->len);
        }
    }
  start_piece (out, LS_NOTES_TAG);
  ls_write_notes (capture->notes, out);
  start_piece (out, LS_VIEW_TAG);
  ls_write_view (capture->view, out);
  start_piece (out, MASK_TAG);
  return g_byte_array_free_to_bytes (g_steal_pointer (&out));
}

gboolean
ls_loose_piece_find_next (LsLoosePiece *piece, const guint8 *end)
{
  const guint8 *from = piece->content + piece->size;
  const guint8 *mark = memmem (from, (gsize) (end - from), MARK, strlen (MARK));

  if (mark == NULL || (gsize) (end - mark) < strlen (MARK) + LS_SECTION_TAG_BYTES)
    return FALSE;
  piece->tag = mark + strlen (MARK);
  piece->content = piece->tag + LS_SECTION_TAG_BYTES;
  mark = memmem (piece->content, (gsize) (end - piece->content), MARK, strlen (MARK));
  piece->size = (gsize) ((mark ? mark : end) - piece->content);
  return TRUE;
}

gboolean
ls_loose_piece_is_chunk (const LsLoosePiece *piece)
{
  return memcmp (piece->tag, CHUNK_TAG, LS_SECTION_TAG_BYTES) == 0;
}

static void
append_number (GByteArray *out, guint64 value, guint n_bytes)
{
  guint64 little = GUINT64_TO_LE (value);

  g_byte_array_append (out, (const guint8 *) &little, n_bytes);
}

static guint
append_frame (GByteArray *out, const LsLoosePiece *piece)
{
  static ZSTD_CCtx *context;
  guint start = out->len;
  gsize room = ZSTD_compressBound (piece->size);
  gsize size;

  if (context == NULL)
    {
      context = ZSTD_createCCtx ();
      ZSTD_CCtx_setParameter (context, ZSTD_c_compressionLevel, 1);
      ZSTD_CCtx_setParameter (context, ZSTD_c_checksumFlag, 1);
    }
  g_byte_array_set_size (out, start + (guint) room);
  size = ZSTD_compress2 (context, out->data + start, room, piece->content, piece->size);
  g_assert_false (ZSTD_isError (size));
  g_byte_array_set_size (out, start + (guint) size);
  return (guint) size;
}

/* A frame that zstd skips fills the rest. A chunk that is too large is cut, and so damaged. */
static void
append_slot (GByteArray *data, const LsLoosePiece *piece)
{
  guint end = data->len + SLOT_BYTES;
  guint size = append_frame (data, piece);
  guint n_skipped = SLOT_BYTES - MIN (size + SKIPPED_HEADER_BYTES, SLOT_BYTES);

  append_number (data, ZSTD_MAGIC_SKIPPABLE_START, sizeof (guint32));
  append_number (data, n_skipped, sizeof (guint32));
  g_byte_array_set_size (data, end);
  memset (data->data + end - n_skipped, 0, n_skipped);
}

static void
append_entry (GByteArray *table, gconstpointer tag, guint64 offset, guint64 size)
{
  g_byte_array_append (table, tag, LS_SECTION_TAG_BYTES);
  append_number (table, 0, sizeof (guint32));
  append_number (table, offset, sizeof (guint64));
  append_number (table, size, sizeof (guint64));
}

GBytes *
ls_loose_native_pack (GBytes *loose)
{
  const guint base = PREAMBLE_BYTES + MAX_SECTIONS * ENTRY_BYTES + sizeof (guint64);
  gsize size;
  const guint8 *start = g_bytes_get_data (loose, &size);
  GByteArray *file = g_byte_array_new ();
  g_autoptr (GByteArray) directory = g_byte_array_sized_new (1);
  g_autoptr (GByteArray) data = g_byte_array_sized_new (1);
  guint n_sections = 0;
  LsLoosePiece mask = { 0 };

  g_byte_array_append (file, (const guint8 *) MAGIC, strlen (MAGIC));
  append_number (file, LS_NATIVE_VERSION, sizeof (guint32));
  append_number (file, MAX_SECTIONS, sizeof (guint32));
  for (LsLoosePiece piece = { .content = start };
       size > 0 && ls_loose_piece_find_next (&piece, start + size);)
    {
      guint offset = base + directory->len;

      if (memcmp (piece.tag, MASK_TAG, LS_SECTION_TAG_BYTES) == 0)
        mask = piece;
      else if (ls_loose_piece_is_chunk (&piece))
        {
          if (data->len < MAX_CHUNKS * SLOT_BYTES)
            append_slot (data, &piece);
        }
      else if (n_sections + 1 < MAX_SECTIONS)
        {
          append_entry (file, piece.tag, offset, append_frame (directory, &piece));
          n_sections++;
        }
    }
  append_entry (file, CHUNK_TAG, base + directory->len, data->len);
  while (++n_sections < MAX_SECTIONS)
    append_entry (file, "NONE", base, 0);
  for (gsize i = 0; i < MIN (mask.size, file->len - PREAMBLE_BYTES); i++)
    file->data[PREAMBLE_BYTES + i] ^= mask.content[i];
  append_number (file, XXH64 (file->data, file->len, 0), sizeof (guint64));
  g_byte_array_append (file, directory->data, directory->len);
  return g_byte_array_free_to_bytes (g_byte_array_append (file, data->data, data->len));
}
