#include "model/analysis/events/strand.h"

#define WORD_BITS 64
#define MASK_WORDS (LS_BLOCK_EVENTS / WORD_BITS)

/* A block with events in the scope. */
typedef struct
{
  gint64 start_ns; /* of the block */
  guint32 block;
  guint32 position; /* of its first event in the scope */
  guint32 count;
  guint64 *mask; /* NULL if all its events are */
} Part;

static void
clear_part (gpointer part)
{
  g_free (((Part *) part)->mask);
}

static const Part *
get_part (const LsStrand *self, guint number)
{
  return &g_array_index (self->parts, Part, number);
}

static gboolean
has_event (const Part *part, guint index)
{
  return part->mask == NULL || (part->mask[index / WORD_BITS] >> index % WORD_BITS & 1) != 0;
}

static guint
count_before (const Part *part, guint index)
{
  guint count = 0;

  if (part->mask == NULL)
    return index;
  for (guint word = 0; word < index / WORD_BITS; word++)
    count += (guint) __builtin_popcountll (part->mask[word]);
  for (guint i = index - index % WORD_BITS; i < index; i++)
    count += (guint) has_event (part, i);
  return count;
}

/* The index in the block of the part's event number @number. */
static guint
find_index (const Part *part, guint number)
{
  guint index = 0;

  if (part->mask == NULL)
    return number;
  for (; (guint) __builtin_popcountll (part->mask[index / WORD_BITS]) <= number; index += WORD_BITS)
    number -= (guint) __builtin_popcountll (part->mask[index / WORD_BITS]);
  for (; !has_event (part, index) || number > 0; index++)
    number -= (guint) has_event (part, index);
  return index;
}

static void
mask_part (Part *part, const LsScope *scope, const LsRow *row, LsMatchExtent extent)
{
  g_autoptr (LsBlock) block = ls_row_acquire_block (row, part->block);
  guint8 matches[LS_BLOCK_EVENTS];
  guint64 mask[MASK_WORDS] = { 0 };
  guint first = 0;
  guint last = 0;

  if (block != NULL)
    ls_block_find_range (block, scope->range, &first, &last);
  if (extent == LS_MATCH_SOME && first < last)
    ls_matcher_test_block (scope->matcher, row, block, first, last, matches);
  for (guint i = first; i < last; i++)
    {
      guint is_listed = extent != LS_MATCH_SOME || matches[i];

      mask[i / WORD_BITS] |= (guint64) is_listed << i % WORD_BITS;
      part->count += is_listed;
    }
  if (part->count > 0 && part->count < block->count)
    part->mask = g_memdup2 (mask, sizeof mask);
}

LsStrand
ls_strand_new (const LsScope *scope, const LsRow *row, GCancellable *cancellable)
{
  LsStrand self = { row, g_array_new (FALSE, FALSE, sizeof (Part)) };
  LsMatchExtent extent = ls_scope_judge_row (scope, row);

  g_array_set_clear_func (self.parts, clear_part);
  for (guint32 i = ls_row_find_block (row, scope->range.start_ns);
       extent != LS_MATCH_NONE && i < ls_row_count_nodes (row, 0)
       && row->nodes[i].extent.start_ns < scope->range.end_ns
       && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      Part part = { row->nodes[i].extent.start_ns, i, self.count };

      if (extent == LS_MATCH_ALL && ls_node_is_inside (&row->nodes[i], scope->range))
        part.count = ls_row_count_events_under (row, 0, i);
      else
        mask_part (&part, scope, row, extent);
      if (part.count > 0)
        g_array_append_val (self.parts, part);
      self.count += part.count;
    }
  return self;
}

void
ls_strand_clear (LsStrand *self)
{
  g_clear_pointer (&self->parts, g_array_unref);
}

typedef enum
{
  BY_START,
  BY_POSITION,
  BY_BLOCK
} Search;

/* The last part whose start, position or block is below @limit, or NULL. */
static const Part *
find_part (const LsStrand *self, Search search, gint64 limit)
{
  guint low = 0;

  for (guint high = self->parts->len; low < high;)
    {
      guint middle = low + (high - low) / 2;
      const Part *part = get_part (self, middle);
      gint64 number = search == BY_POSITION ? part->position : part->block;

      if ((search == BY_START ? part->start_ns : number) < limit)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? get_part (self, low - 1) : NULL;
}

static gboolean
ends_before (const LsStrand *self, const Part *part, gint64 time_ns)
{
  return self->row->nodes[part->block].extent.end_ns < time_ns;
}

guint32
ls_strand_count_started (const LsStrand *self, gint64 time_ns)
{
  const Part *part = find_part (self, BY_START, time_ns);
  g_autoptr (LsBlock) block = NULL;

  if (part == NULL)
    return 0;
  if (!ends_before (self, part, time_ns))
    block = ls_row_acquire_block (self->row, part->block);
  return part->position
         + (block ? count_before (part, ls_block_count_started (block, time_ns)) : part->count);
}

void
ls_strand_bound_started (const LsStrand *self, gint64 time_ns, guint64 *least, guint64 *most)
{
  const Part *part = find_part (self, BY_START, time_ns);

  if (part == NULL)
    return;
  *least += part->position + (ends_before (self, part, time_ns) ? part->count : 0);
  *most += part->position + part->count;
}

static const Part *
get_part_at (const LsStrand *self, guint32 position)
{
  const Part *part = find_part (self, BY_POSITION, (gint64) position + 1);

  g_assert (part != NULL);
  return part;
}

gint64
ls_strand_bound_start (const LsStrand *self, guint32 position)
{
  return get_part_at (self, position)->start_ns;
}

static gint64
get_duration (const LsRow *row, const LsBlock *block, guint index)
{
  if (ls_row_role_has_moments (row->role) || (block->flags[index] & LS_EVENT_INCOMPLETE))
    return LS_NO_TIME;
  if (row->role == LS_ROW_FRAMES)
    return (gint64) MIN (block->value[index], G_MAXINT64);
  return block->end_ns[index] - block->start_ns[index];
}

guint
ls_strand_read (const LsStrand *self, guint32 position, LsListedEvent *events, guint room)
{
  const Part *part = get_part_at (self, position);
  g_autoptr (LsBlock) block = ls_row_acquire_block (self->row, part->block);
  guint count = MIN (room, part->position + part->count - position);

  for (guint i = find_index (part, position - part->position), done = 0; done < count; i++)
    {
      LsEventId id = ls_event_id (self->row, part->block * LS_BLOCK_EVENTS + i);

      if (!has_event (part, i))
        continue;
      events[done++] =
          block ? (LsListedEvent){ block->start_ns[i], get_duration (self->row, block, i), id,
                                   block->label[i] }
                : (LsListedEvent){ part->start_ns, LS_NO_TIME, id, .is_damaged = TRUE };
    }
  return count;
}

guint32
ls_strand_find (const LsStrand *self, guint32 index)
{
  const Part *part = find_part (self, BY_BLOCK, index / LS_BLOCK_EVENTS + 1);

  if (part == NULL || part->block != index / LS_BLOCK_EVENTS
      || !has_event (part, index % LS_BLOCK_EVENTS))
    return LS_NO_POSITION;
  return part->position + count_before (part, index % LS_BLOCK_EVENTS);
}
