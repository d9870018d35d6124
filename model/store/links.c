#include "model/store/links.h"

#include "model/base/varint.h"
#include "model/store/capture.h"
#include "model/store/columns.h"

#define PAGE_LINKS 4096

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

static gboolean
visit_page (const LsCapture *capture, const LsLinkPage *page, LsEventId first, LsEventId last,
            LsLinkFunc visit, gpointer data)
{
  g_auto (LsColumns) columns = { 0 };
  g_autofree guint64 *values = NULL;
  LsLink link = { .own = page->first };

  if (!ls_columns_read (&columns, capture->backing, page->chunk, PAGE_LINKS))
    return FALSE;
  values = ls_columns_dup_all (&columns, N_COLUMNS);
  for (gsize i = 0; i < columns.count; i++)
    {
      guint64 kind = values[KIND * columns.count + i];

      link.own += values[OWN_STEP * columns.count + i];
      link.other += (guint64) ls_unzigzag (values[OTHER_STEP * columns.count + i]);
      if (kind >= LS_N_LINK_KINDS || !ls_capture_has_event (capture, link.own)
          || !ls_capture_has_event (capture, link.other))
        return FALSE;
      link.kind = (LsLinkKind) kind;
      if (link.own >= first && link.own <= last)
        visit (&link, data);
    }
  return TRUE;
}

void
ls_capture_foreach_link (const LsCapture *capture, LsLinkDirection direction, LsEventId first,
                         LsEventId last, LsLinkFunc visit, gpointer data)
{
  const GArray *pages = capture->link_pages[direction];

  for (guint i = 0; i < pages->len; i++)
    {
      const LsLinkPage *page = &g_array_index (pages, LsLinkPage, i);

      if (page->last >= first && page->first <= last
          && !visit_page (capture, page, first, last, visit, data))
        ls_capture_report_damage (capture, page->chunk);
    }
}
