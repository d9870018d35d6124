#include "model/builder/packer.h"

void
ls_packer_init (LsPacker *self, LsRowContext *context, LsRowRole role)
{
  *self = (LsPacker){ .context = context, .role = role };
}

static guint
take_free_row (LsPacker *self, gint64 time_ns)
{
  while (self->busy_rows.length > 0 && self->busy_rows.entries[0].key <= time_ns)
    ls_heap_push (&self->free_rows, (LsHeapEntry){ .item = ls_heap_pop (&self->busy_rows).item });
  if (self->free_rows.length > 0)
    return (guint) ls_heap_pop (&self->free_rows).item;

  if (self->writers == NULL)
    self->writers = g_ptr_array_new ();
  /* On a thread, a slice that fits nowhere has no parent, so its depth is 0 on any row. */
  g_ptr_array_add (self->writers,
                   ls_row_writer_new (self->context, self->role,
                                      self->role == LS_ROW_OVERLAPPING ? 0 : self->writers->len));
  return self->writers->len - 1;
}

LsEventId
ls_packer_add (LsPacker *self, const LsEvent *event)
{
  guint row = take_free_row (self, event->start_ns);

  ls_heap_push (&self->busy_rows, (LsHeapEntry){ .key = event->end_ns, .item = row });
  return ls_row_writer_add (g_ptr_array_index (self->writers, row), event);
}

void
ls_packer_finish (LsPacker *self, LsLane *lane)
{
  for (guint i = 0; self->writers != NULL && i < self->writers->len; i++)
    ls_row_writer_finish (g_ptr_array_index (self->writers, i), lane);
  g_clear_pointer (&self->writers, g_ptr_array_unref);
  ls_heap_clear (&self->busy_rows);
  ls_heap_clear (&self->free_rows);
}
