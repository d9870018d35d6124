#include "model/builder/excerpt-links.h"

int
ls_compare_event_ids (gconstpointer a, gconstpointer b)
{
  return (*(const LsEventId *) a > *(const LsEventId *) b)
         - (*(const LsEventId *) a < *(const LsEventId *) b);
}

LsLinkCopy
ls_link_copy_make (void)
{
  return (LsLinkCopy){ g_array_new (FALSE, FALSE, sizeof (LsLink)),
                       g_array_new (FALSE, FALSE, sizeof (LsRenaming)) };
}

void
ls_link_copy_clear (LsLinkCopy *self)
{
  g_clear_pointer (&self->links, g_array_unref);
  g_clear_pointer (&self->renamings, g_array_unref);
}

void
ls_link_copy_list_ends (LsLinkCopy *self)
{
  for (guint i = 0; i < self->links->len; i++)
    {
      const LsLink *link = &g_array_index (self->links, LsLink, i);

      g_array_append_vals (
          self->renamings,
          (LsRenaming[]){ { link->own, LS_NO_EVENT }, { link->other, LS_NO_EVENT } }, 2);
    }
  g_array_append_vals (self->renamings, &(LsRenaming){ LS_NO_EVENT, LS_NO_EVENT }, 1);
  g_array_sort (self->renamings, ls_compare_event_ids);
}

LsRenaming *
ls_link_copy_find (LsLinkCopy *self, LsEventId id)
{
  guint low = 0;

  for (guint high = self->renamings->len - 1; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (self->renamings, LsRenaming, middle).old_id < id)
        low = middle + 1;
      else
        high = middle;
    }
  return &g_array_index (self->renamings, LsRenaming, low);
}

static void
write_direction (GArray *links, GArray *pages, LsChunkWriter *chunks)
{
  LsLinkWriter writer;

  g_array_sort (links, ls_compare_event_ids);
  ls_link_writer_init (&writer, chunks, pages);
  for (guint i = 0; i < links->len; i++)
    ls_link_writer_add (&writer, &g_array_index (links, LsLink, i));
  ls_link_writer_finish (&writer);
}

void
ls_link_copy_write (LsLinkCopy *self, LsCapture *capture, LsChunkWriter *chunks)
{
  LsLink *links = (LsLink *) (gpointer) self->links->data;
  guint n_kept = 0;

  for (guint i = 0; i < self->links->len; i++)
    {
      LsLink link = { ls_link_copy_find (self, links[i].own)->new_id,
                      ls_link_copy_find (self, links[i].other)->new_id, links[i].kind };

      if (link.own != LS_NO_EVENT && link.other != LS_NO_EVENT)
        links[n_kept++] = link;
    }
  write_direction (g_array_set_size (self->links, n_kept), capture->link_pages[LS_LINKS_INCOMING],
                   chunks);
  for (guint i = 0; i < n_kept; i++)
    links[i] = (LsLink){ links[i].other, links[i].own, links[i].kind };
  write_direction (self->links, capture->link_pages[LS_LINKS_OUTGOING], chunks);
}
