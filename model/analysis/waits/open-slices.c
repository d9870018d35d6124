#include "model/analysis/waits/open-slices.h"

#include "model/query/row-cursor.h"

struct _LsOpenSlices
{
  GArray *sides[2]; /* LsRowCursor, by depth: of the slices, and of the API calls */
  GArray *found;
};

static GArray *
list_cursors (const LsLane *lane)
{
  GArray *cursors = g_array_new (FALSE, FALSE, sizeof (LsRowCursor));

  g_array_set_clear_func (cursors, (GDestroyNotify) ls_row_cursor_clear);
  for (guint i = 0; lane != NULL && i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_NESTED)
      g_array_append_vals (cursors, &(LsRowCursor){ ls_lane_get_row (lane, i) }, 1);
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
seek (LsRowCursor *self, gint64 time_ns, LsOpenSlice *slice)
{
  guint event;

  if (!ls_row_cursor_seek (self, time_ns, &event))
    return FALSE;
  *slice = (LsOpenSlice){ { self->block->start_ns[event], self->block->end_ns[event] },
                          self->block->label[event],
                          self->row,
                          ls_block_get_whole_duration (self->block, event) };
  return TRUE;
}

static gboolean
is_strictly_inside (const LsOpenSlice *inner, const LsOpenSlice *outer)
{
  return inner->span.start_ns > outer->span.start_ns
         || (inner->span.start_ns == outer->span.start_ns
             && inner->duration_ns < outer->duration_ns);
}

const GArray *
ls_open_slices_find (LsOpenSlices *self, gint64 time_ns)
{
  GArray *found = g_array_set_size (self->found, 0);
  LsOpenSlice slice;

  for (guint side = 0; side < G_N_ELEMENTS (self->sides); side++)
    for (guint i = 0; i < self->sides[side]->len
                      && seek (&g_array_index (self->sides[side], LsRowCursor, i), time_ns, &slice);
         i++)
      {
        guint at = found->len;

        while (at > 0 && is_strictly_inside (&g_array_index (found, LsOpenSlice, at - 1), &slice))
          at--;
        g_array_insert_val (found, at, slice);
      }
  return found;
}
