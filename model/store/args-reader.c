#include "model/store/args-reader.h"

#include <string.h>

/* More than a written page has bytes; one that is all zeros would take nine times its size. */
#define MAX_ENTRIES_PER_PAGE (1 << 20)

typedef struct
{
  char *text;
  gsize size;
  GPtrArray *entries; /* NULL unless it is unpacked */
  GList link;
} Page;

struct _LsArgsReader
{
  const LsCapture *capture;
  Page *pages;
  GQueue unpacked; /* the least recently used first */
  gsize budget_bytes;
  gsize used_bytes;
};

LsArgsReader *
ls_args_reader_new (const LsCapture *capture, gsize budget_bytes)
{
  LsArgsReader *self = g_new (LsArgsReader, 1);

  *self = (LsArgsReader){ capture, g_new0 (Page, capture->args_pages->len),
                          .budget_bytes = budget_bytes };
  return self;
}

static void
drop_oldest (LsArgsReader *self)
{
  Page *page = g_queue_pop_head_link (&self->unpacked)->data;

  self->used_bytes -= page->size;
  g_clear_pointer (&page->text, g_free);
  g_clear_pointer (&page->entries, g_ptr_array_unref);
}

void
ls_args_reader_free (LsArgsReader *self)
{
  while (self->unpacked.length > 0)
    drop_oldest (self);
  g_free (self->pages);
  g_free (self);
}

const char *
ls_args_reader_get (LsArgsReader *self, guint32 args)
{
  const LsArgsPage *stored = args > 0 ? ls_capture_find_args_page (self->capture, args) : NULL;
  Page *page;

  if (stored == NULL)
    return NULL;
  page = &self->pages[stored - &g_array_index (self->capture->args_pages, LsArgsPage, 0)];
  if (page->entries != NULL)
    g_queue_unlink (&self->unpacked, &page->link);
  else
    {
      while (self->used_bytes > self->budget_bytes)
        drop_oldest (self);
      *page = (Page){ .entries = g_ptr_array_new (), .link.data = page };
      page->text = ls_capture_read_args_page (self->capture, stored, &page->size);
      for (gsize at = 0; at < page->size && page->entries->len < MAX_ENTRIES_PER_PAGE;
           at += strlen (page->text + at) + 1)
        g_ptr_array_add (page->entries, page->text + at);
      self->used_bytes += page->size;
    }
  g_queue_push_tail_link (&self->unpacked, &page->link);
  return args - stored->first < page->entries->len ? page->entries->pdata[args - stored->first]
                                                   : NULL;
}
