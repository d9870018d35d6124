#include "model/builder/excerpt-links.h"

typedef struct
{
  GArray *renamings;
  GArray *links;
} Copy;

/* For structs that start with an id. */
static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return (*(const LsEventId *) a > *(const LsEventId *) b)
         - (*(const LsEventId *) a < *(const LsEventId *) b);
}

static void
add_ends (const LsLink *link, gpointer renamings)
{
  g_array_append_vals (
      renamings, (LsRenaming[]){ { link->own, LS_NO_EVENT }, { link->other, LS_NO_EVENT } }, 2);
}

GArray *
ls_renamings_new (const LsCapture *from)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (LsRenaming));

  ls_capture_foreach_link (from, LS_LINKS_OUTGOING, 0, G_MAXUINT64, add_ends, self);
  g_array_append_vals (self, &(LsRenaming){ LS_NO_EVENT, LS_NO_EVENT }, 1);
  g_array_sort (self, compare_ids);
  return self;
}

LsRenaming *
ls_renamings_find (GArray *self, LsEventId id)
{
  guint low = 0;

  for (guint high = self->len - 1; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (self, LsRenaming, middle).old_id < id)
        low = middle + 1;
      else
        high = middle;
    }
  return &g_array_index (self, LsRenaming, low);
}

static LsEventId
get_new_id (GArray *self, LsEventId id)
{
  const LsRenaming *renaming = ls_renamings_find (self, id);

  return renaming->old_id == id ? renaming->new_id : LS_NO_EVENT;
}

static void
copy_link (const LsLink *link, gpointer data)
{
  const Copy *copy = data;
  LsLink renamed = { get_new_id (copy->renamings, link->own),
                     get_new_id (copy->renamings, link->other), link->kind };

  if (renamed.own != LS_NO_EVENT && renamed.other != LS_NO_EVENT)
    g_array_append_val (copy->links, renamed);
}

void
ls_renamings_write_links (GArray *self, const LsCapture *from, LsRowContext *context)
{
  for (LsLinkDirection direction = 0; direction < LS_N_LINK_DIRECTIONS; direction++)
    {
      g_autoptr (GArray) links = g_array_new (FALSE, FALSE, sizeof (LsLink));
      LsLinkWriter writer;

      ls_capture_foreach_link (from, direction, 0, G_MAXUINT64, copy_link, &(Copy){ self, links });
      g_array_sort (links, compare_ids);
      ls_link_writer_init (&writer, context->chunks, context->capture->link_pages[direction]);
      for (guint i = 0; i < links->len; i++)
        ls_link_writer_add (&writer, &g_array_index (links, LsLink, i));
      ls_link_writer_finish (&writer);
    }
}
