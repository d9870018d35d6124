#include "tests/fuzz/ring-target.h"

#include <string.h>

#include "app/record/ring-reader.h"

/* Of an input's end, for the headers of pages and types. */
#define TAIL_WORDS 12
#define N_USED_PAGES 3
#define N_USED_TYPES 4

static void
take (const LsEntry *entry, gpointer journal)
{
  g_assert_cmpuint (ls_entry_measure (entry), >, 0);
  g_assert_true (entry->kind != LS_ENTRY_MAPPING && entry->kind != LS_ENTRY_SAMPLE);
  g_byte_array_append (journal, (const guint8 *) entry, (guint) ls_entry_measure (entry));
}

/* The first page is as a writer leaves it, so that sound records get through. */
static void
fill_pages (LsRing *ring, const guint8 *bytes, gsize size, const guint32 *words)
{
  for (guint i = 0; i < N_USED_PAGES; i++, words += 3)
    {
      memcpy (ring->content[i], bytes, size);
      ring->pages[i].state = i == 0 ? LS_SLOT_CLOSED : words[0] % (LS_SLOT_CLOSED + 2);
      ring->pages[i].used_bytes = i == 0 ? (guint32) size : words[1];
      ring->pages[i].sequence = i == 0 ? 0 : words[2];
    }
  ring->next_sequence = G_MAXUINT16;
}

static void
fill_types (LsRing *ring, const guint8 *bytes, gsize size)
{
  for (guint i = 0; i < N_USED_TYPES; i++)
    {
      memset (ring->types[i].description, 'x', LS_RING_DESCRIPTION_BYTES);
      ring->types[i].state = LS_SLOT_READY;
    }
  g_strlcpy (ring->types[0].description, "glDrawArrays mode:E first:i name:s at:x",
             LS_RING_DESCRIPTION_BYTES);
  memcpy (ring->types[1].description, bytes, MIN (size, LS_RING_DESCRIPTION_BYTES));
}

GBytes *
ls_fuzz_drain_ring (GBytes *input)
{
  static LsRing ring;
  gsize size = MIN (g_bytes_get_size (input), LS_RING_PAGE_BYTES);
  const guint8 *bytes = size > 0 ? g_bytes_get_data (input, NULL) : (const guint8 *) "";
  GByteArray *journal = g_byte_array_new ();
  g_autoptr (LsRingReader) reader = ls_ring_reader_new (&ring, take, journal);
  guint32 words[TAIL_WORDS] = { 0 };

  memcpy (words, bytes + size - MIN (size, sizeof words), MIN (size, sizeof words));
  memset (ring.content, 0, N_USED_PAGES * sizeof *ring.content);
  ls_ring_init (&ring, LS_WANTS_CALLS);
  ring.n_dropped = words[TAIL_WORDS - 1];
  fill_types (&ring, bytes, size);
  g_byte_array_append (journal, (const guint8 *) LS_JOURNAL_MAGIC, LS_JOURNAL_MAGIC_BYTES);
  fill_pages (&ring, bytes, size, words);
  ls_ring_reader_drain (reader, 1);

  /* A page that stays open has its size changed, forwards or back. */
  for (guint i = 1; i < N_USED_PAGES; i++)
    ring.pages[i].used_bytes = words[i];
  ls_ring_reader_drain (reader, 2);
  return g_byte_array_free_to_bytes (journal);
}
