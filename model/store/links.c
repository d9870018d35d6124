#include "model/store/links.h"

#include "model/base/varint.h"
#include "model/store/cache.h"
#include "model/store/capture.h"
#include "model/store/columns.h"

#define PAGE_LINKS 4096
/* Whoever asks about so few will be back for the same page, as with thousands of short rows. A
 * sweep would only fill the cache. */
#define FEW_EVENTS 256

enum
{
  OWN_STEP,
  OTHER_STEP,
  KIND,
  N_COLUMNS
};

void
ls_link_writer_init (LsLinkWriter *self, LsChunkWriter *chunks, GArray *pages)
{
  *self = (LsLinkWriter){ chunks, pages, g_array_new (FALSE, FALSE, sizeof (LsLink)) };
}

static void
write_page (LsLinkWriter *self)
{
  const LsLink *links = &g_array_index (self->pending, LsLink, 0);
  gsize count = self->pending->len;
  g_autofree guint64 *values = g_new (guint64, count * N_COLUMNS);
  LsLinkPage page = { .first = links[0].own, .last = links[count - 1].own };
  LsLink previous = { .own = page.first };

  for (gsize i = 0; i < count; previous = links[i++])
    {
      values[OWN_STEP * count + i] = links[i].own - previous.own;
      values[OTHER_STEP * count + i] = ls_zigzag ((gint64) (links[i].other - previous.other));
      values[KIND * count + i] = links[i].kind;
    }
  page.chunk = ls_columns_write (self->chunks, values, count, N_COLUMNS);
  g_array_append_val (self->pages, page);
  g_array_set_size (self->pending, 0);
}

void
ls_link_writer_add (LsLinkWriter *self, const LsLink *link)
{
  g_array_append_vals (self->pending, link, 1);
  if (self->pending->len == PAGE_LINKS)
    write_page (self);
}

void
ls_link_writer_finish (LsLinkWriter *self)
{
  if (self->pending->len > 0)
    write_page (self);
  g_clear_pointer (&self->pending, g_array_unref);
}

/* Laid out so that the cache of blocks can hold it. */
typedef struct
{
  LsBlock block;
  LsLink links[];
} DecodedPage;

/* NULL if the page is damaged. */
static LsBlock *
decode_page (const LsCapture *capture, const LsLinkPage *page)
{
  g_auto (LsColumns) columns = { 0 };
  g_autofree guint64 *values = NULL;
  g_autofree DecodedPage *decoded = NULL;
  LsLink link = { .own = page->first };
  gsize size;

  if (!ls_columns_read (&columns, capture->backing, page->chunk, PAGE_LINKS))
    return NULL;
  values = ls_columns_dup_all (&columns, N_COLUMNS);
  size = sizeof *decoded + columns.count * sizeof link;
  decoded = g_malloc (size);
  decoded->block = (LsBlock){ .count = (guint) columns.count, .size_bytes = size };
  g_atomic_ref_count_init (&decoded->block.references);
  for (gsize i = 0; i < columns.count; i++)
    {
      guint64 kind = values[KIND * columns.count + i];

      link.own += values[OWN_STEP * columns.count + i];
      link.other += (guint64) ls_unzigzag (values[OTHER_STEP * columns.count + i]);
      if (kind >= LS_N_LINK_KINDS || (i > 0 && link.own < decoded->links[i - 1].own)
          || !ls_capture_has_event (capture, link.own)
          || !ls_capture_has_event (capture, link.other))
        return NULL;
      link.kind = (LsLinkKind) kind;
      decoded->links[i] = link;
    }
  return (LsBlock *) g_steal_pointer (&decoded);
}

/* The index of the first of @count elements whose id, @stride bytes from the one before, is at
 * least @id. */
static guint
find_id (gconstpointer ids, gsize stride, guint count, LsEventId id)
{
  guint low = 0;

  while (low < count)
    {
      guint middle = low + (count - low) / 2;

      if (*(const LsEventId *) (gconstpointer) ((const char *) ids + middle * stride) < id)
        low = middle + 1;
      else
        count = middle;
    }
  return low;
}

static gboolean
visit_page (const LsCapture *capture, const LsLinkPage *page, LsEventId first, LsEventId last,
            LsLinkFunc visit, gpointer data)
{
  g_autoptr (LsBlock) block = ls_cache_lookup (&page->chunk);
  const LsLink *links;

  if (block == NULL)
    {
      block = decode_page (capture, page);
      if (block == NULL)
        return FALSE;
      if (last - first < FEW_EVENTS)
        ls_cache_insert (capture, &page->chunk, block);
    }
  links = ((const DecodedPage *) block)->links;
  for (guint i = find_id (&links->own, sizeof *links, block->count, first);
       i < block->count && links[i].own <= last; i++)
    visit (&links[i], data);
  return TRUE;
}

void
ls_capture_foreach_link (const LsCapture *capture, LsLinkDirection direction, LsEventId first,
                         LsEventId last, LsLinkFunc visit, gpointer data)
{
  guint count = capture->link_pages[direction]->len;
  const LsLinkPage *pages = (gconstpointer) capture->link_pages[direction]->data;

  if (count == 0)
    return;
  for (guint i = find_id (&pages->last, sizeof *pages, count, first);
       i < count && pages[i].first <= last; i++)
    if (!visit_page (capture, &pages[i], first, last, visit, data))
      ls_capture_report_damage (capture, pages[i].chunk);
}
