#include "model/analysis/waits/open-slices.h"

typedef struct
{
  const LsRow *row;
  LsBlock *block;
  guint32 block_index;
} Cursor;

struct _LsOpenSlices
{
  GArray *sides[2]; /* Cursor, by depth: of the slices, and of the API calls */
  GArray *found;
};

static void
clear_cursor (gpointer cursor)
{
  g_clear_pointer (&((Cursor *) cursor)->block, ls_block_release);
}

static GArray *
list_cursors (const LsLane *lane)
{
  GArray *cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));

  g_array_set_clear_func (cursors, clear_cursor);
  for (guint i = 0; lane != NULL && i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_NESTED)
      g_array_append_vals (cursors, &(Cursor){ ls_lane_get_row (lane, i), NULL, G_MAXUINT32 }, 1);
  return cursors;
}

LsOpenSlices *
ls_open_slices_new (const LsCapture *capture, const LsLane *thread)
{
  LsOpenSlices *self = g_new (LsOpenSlices, 1);

  *self = (LsOpenSlices){ { list_cursors (thread),
                            list_cursors (ls_capture_get_api_lane (capture, thread)) },
                          g_array_new (FALSE, FALSE, sizeof (LsOpenSlice)) };
  return self;
}

void
ls_open_slices_free (LsOpenSlices *self)
{
  g_array_unref (self->sides[0]);
  g_array_unref (self->sides[1]);
  g_array_unref (self->found);
  g_free (self);
}

static gboolean
seek (Cursor *self, gint64 time_ns, LsOpenSlice *slice)
{
  const LsBlock *block = self->block;
  guint n_started;

  if (block == NULL || time_ns < block->start_ns[0] || time_ns >= block->end_ns[block->count - 1])
    {
      guint32 index = ls_row_find_block (self->row, time_ns);

      /* Slices without length may end a block at the very moment. */
      while (index < ls_row_count_nodes (self->row, 0)
             && self->row->nodes[index].extent.end_ns <= time_ns)
        index++;
      if (index == ls_row_count_nodes (self->row, 0)
          || self->row->nodes[index].extent.start_ns > time_ns || index == self->block_index)
        return FALSE;
      clear_cursor (self);
      self->block_index = index;
      block = self->block = ls_row_acquire_block (self->row, index);
    }
  n_started = block ? ls_block_count_started (block, time_ns + 1) : 0;
  if (n_started == 0 || block->end_ns[n_started - 1] <= time_ns)
    return FALSE;
  *slice = (LsOpenSlice){ { block->start_ns[n_started - 1], block->end_ns[n_started - 1] },
                          block->label[n_started - 1],
                          self->row };
  return TRUE;
}

static gboolean
is_strictly_inside (LsRange inner, LsRange outer)
{
  return inner.start_ns > outer.start_ns
         || (inner.start_ns == outer.start_ns && inner.end_ns < outer.end_ns);
}

const GArray *
ls_open_slices_find (LsOpenSlices *self, gint64 time_ns)
{
  GArray *found = g_array_set_size (self->found, 0);
  LsOpenSlice slice;

  for (guint side = 0; side < G_N_ELEMENTS (self->sides); side++)
    for (guint i = 0; i < self->sides[side]->len
                      && seek (&g_array_index (self->sides[side], Cursor, i), time_ns, &slice);
         i++)
      {
        guint at = found->len;

        while (at > 0
               && is_strictly_inside (g_array_index (found, LsOpenSlice, at - 1).span, slice.span))
          at--;
        g_array_insert_val (found, at, slice);
      }
  return found;
}
