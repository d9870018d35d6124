#include "model/analysis/events/braid.h"

#include "model/base/heap.h"

#define NEAR_EVENTS 1024
/* Events are copied out in batches, since holding a block of each of many strands takes too much.
 */
#define BUFFERED_EVENTS (1 << 20)
#define LEAST_BATCH 8
#define MOST_BATCH 256

typedef struct
{
  guint32 position;
  LsListedEvent *batch;
  guint next;
  guint length;
} Cursor;

struct _LsBraid
{
  const GArray *strands;
  Cursor *cursors;
  guint batch_size;
  /* A cursor with an empty batch is keyed by a lower bound, so it is only read once it might be
   * next. */
  LsHeap heads;
  guint64 next;
};

static const LsStrand *
get_strand (const LsBraid *self, guint number)
{
  return &g_array_index (self->strands, LsStrand, number);
}

/* Puts each cursor at @time_ns, and returns the number of events before it. */
static guint64
move_to (LsBraid *self, gint64 time_ns)
{
  self->next = 0;
  for (guint i = 0; i < self->strands->len; i++)
    self->next += self->cursors[i].position =
        ls_strand_count_started (get_strand (self, i), time_ns);
  return self->next;
}

/* The start of event number @first, or an earlier time that is near enough. */
static gint64
find_time (LsBraid *self, guint64 first)
{
  gint64 low_ns = 0;

  for (gint64 high_ns = LS_RANGE_ALL.end_ns; high_ns - low_ns > 1;)
    {
      gint64 middle_ns = low_ns + (high_ns - low_ns) / 2;
      guint64 least = 0;
      guint64 most = 0;

      for (guint i = 0; i < self->strands->len; i++)
        ls_strand_bound_started (get_strand (self, i), middle_ns, &least, &most);
      if (least <= first && most > first)
        least = move_to (self, middle_ns);
      if (least <= first && first - least < NEAR_EVENTS)
        return middle_ns;
      if (least <= first)
        low_ns = middle_ns;
      else
        high_ns = middle_ns;
    }
  return low_ns;
}

static void
seek (LsBraid *self, guint64 first)
{
  gint64 time_ns = find_time (self, first);

  move_to (self, time_ns);
  /* Any number of events may start in one nanosecond. */
  for (guint i = 0; i < self->strands->len && !ls_braid_is_near (self, first); i++)
    {
      guint32 together =
          ls_strand_count_started (get_strand (self, i), time_ns + 1) - self->cursors[i].position;
      guint32 skipped = (guint32) MIN (together, first - self->next);

      self->cursors[i].position += skipped;
      self->next += skipped;
    }
}

static LsHeapEntry
get_head (const LsBraid *self, guint number)
{
  const Cursor *cursor = &self->cursors[number];

  return (LsHeapEntry){ cursor->next < cursor->length
                            ? cursor->batch[cursor->next].start_ns
                            : ls_strand_bound_start (get_strand (self, number), cursor->position),
                        0, number };
}

LsBraid *
ls_braid_new (const GArray *strands, guint64 first)
{
  LsBraid *self = g_new (LsBraid, 1);

  *self = (LsBraid){ strands, g_new0 (Cursor, strands->len),
                     CLAMP (BUFFERED_EVENTS / strands->len, LEAST_BATCH, MOST_BATCH) };
  if (!ls_braid_is_near (self, first))
    seek (self, first);
  for (guint i = 0; i < strands->len; i++)
    if (self->cursors[i].position < get_strand (self, i)->count)
      ls_heap_push (&self->heads, get_head (self, i));
  return self;
}

void
ls_braid_free (LsBraid *self)
{
  for (guint i = 0; i < self->strands->len; i++)
    g_free (self->cursors[i].batch);
  g_free (self->cursors);
  ls_heap_clear (&self->heads);
  g_free (self);
}

gboolean
ls_braid_is_near (const LsBraid *self, guint64 number)
{
  return number >= self->next && number - self->next < NEAR_EVENTS;
}

/* The strand whose event is next, with that event in its batch. */
static guint
find_next (LsBraid *self)
{
  for (;;)
    {
      guint number = (guint) self->heads.entries[0].item;
      const LsStrand *strand = get_strand (self, number);
      Cursor *cursor = &self->cursors[number];

      if (cursor->next < cursor->length)
        return number;
      if (cursor->batch == NULL)
        cursor->batch = g_new (LsListedEvent, MIN (self->batch_size, strand->count));
      cursor->next = 0;
      cursor->length = ls_strand_read (strand, cursor->position, cursor->batch, self->batch_size);
      ls_heap_replace_top (&self->heads, get_head (self, number));
    }
}

LsListedEvent
ls_braid_read (LsBraid *self, guint64 number, guint *strand, guint32 *position)
{
  for (;;)
    {
      guint source = find_next (self);
      Cursor *cursor = &self->cursors[source];
      LsListedEvent event = cursor->batch[cursor->next++];

      if (++cursor->position < get_strand (self, source)->count)
        ls_heap_replace_top (&self->heads, get_head (self, source));
      else
        ls_heap_pop (&self->heads);
      if (self->next++ < number)
        continue;
      if (strand != NULL)
        *strand = source;
      if (position != NULL)
        *position = cursor->position - 1;
      return event;
    }
}
