#include "model/store/block.h"

#include <string.h>

#include "model/base/varint.h"
#include "model/store/columns.h"

enum
{
  GAP,
  DURATION,
  LABEL,
  PARENT_LABEL,
  FLAGS,
  ARGS,
  END_ARGS,
  VALUE,
  STACK,
  N_COLUMNS
};

/* Every column that is all zeros points here, which keeps decoded blocks small. */
static const union
{
  guint64 wide[LS_BLOCK_EVENTS];
  guint32 narrow[LS_BLOCK_EVENTS];
  guint8 bytes[LS_BLOCK_EVENTS];
} zeros;

/* Argument numbers mostly rise in small steps. 0 stays 0, for "none". */
static inline guint64
encode_args (guint32 args, guint32 *previous)
{
  gint64 step = (gint64) args - *previous;

  if (args == 0)
    return 0;
  *previous = args;
  return ls_zigzag (step) + 1;
}

static inline guint32
decode_args (guint32 delta, guint32 *previous)
{
  return delta == 0 ? 0 : (*previous += (guint32) ls_unzigzag (delta - 1));
}

LsChunk
ls_block_write (LsChunkWriter *writer, const LsEvent *events, gsize count)
{
  g_autofree guint64 *values = g_new (guint64, count * N_COLUMNS);
  gint64 previous_end_ns = events[0].start_ns;
  guint32 previous_args = 0;
  guint32 previous_end_args = 0;

  for (gsize i = 0; i < count; i++)
    {
      const LsEvent *event = &events[i];

      values[GAP * count + i] = (guint64) (event->start_ns - previous_end_ns);
      values[DURATION * count + i] = (guint64) (event->end_ns - event->start_ns);
      values[LABEL * count + i] = event->label;
      values[PARENT_LABEL * count + i] = event->parent_label;
      values[FLAGS * count + i] = event->flags;
      values[ARGS * count + i] = encode_args (event->args, &previous_args);
      values[END_ARGS * count + i] = encode_args (event->end_args, &previous_end_args);
      values[VALUE * count + i] = event->value;
      values[STACK * count + i] = event->stack;
      previous_end_ns = event->end_ns;
    }
  return ls_columns_write (writer, values, count, N_COLUMNS);
}

/* Hands out the memory behind a block's header, widest columns first to keep them aligned. */
typedef struct
{
  const LsColumns *columns;
  guint8 *free_space;
  gboolean failed;
} Decoder;

static gsize
measure (const LsColumns *columns)
{
  static const guint8 value_sizes[N_COLUMNS] = {
    [LABEL] = 4,    [PARENT_LABEL] = 4, [FLAGS] = 1, [ARGS] = 4,
    [END_ARGS] = 4, [VALUE] = 8,        [STACK] = 4
  };
  gsize event_size = 2 * sizeof (gint64);

  for (guint column = 0; column < N_COLUMNS; column++)
    if (columns->widths[column] > 0)
      event_size += value_sizes[column];
  return sizeof (LsBlock) + event_size * columns->count;
}

static gpointer
take_space (Decoder *decoder, gsize value_size)
{
  guint8 *space = decoder->free_space;

  decoder->free_space += value_size * decoder->columns->count;
  return space;
}

static guint64 *
decode_64 (Decoder *decoder, guint column)
{
  guint64 *values = take_space (decoder, sizeof *values);

  ls_columns_get (decoder->columns, column, values);
  return values;
}

static const guint32 *
decode_32 (Decoder *decoder, guint column)
{
  guint32 *values;

  if (decoder->columns->widths[column] == 0)
    return zeros.narrow;
  values = take_space (decoder, sizeof *values);
  decoder->failed |= !ls_columns_get_32 (decoder->columns, column, values);
  return values;
}

static const guint8 *
decode_flags (Decoder *decoder)
{
  if (decoder->columns->widths[FLAGS] == 0)
    return zeros.bytes;
  return memcpy (take_space (decoder, 1), decoder->columns->planes[FLAGS], decoder->columns->count);
}

/* Turns gaps and durations into starts and ends, in place. */
static gboolean
accumulate_times (guint64 *gaps, guint64 *durations, gsize count, LsRange extent)
{
  guint64 time_ns = (guint64) extent.start_ns;
  guint64 all_bits = 0;

  for (gsize i = 0; i < count; i++)
    {
      all_bits |= gaps[i] | durations[i];
      gaps[i] += time_ns;
      time_ns = durations[i] += gaps[i];
      all_bits |= gaps[i] | time_ns;
    }
  /* While no term and no sum has the top bit set, nothing has wrapped around. */
  return all_bits <= G_MAXINT64 && gaps[0] == (guint64) extent.start_ns
         && time_ns == (guint64) extent.end_ns;
}

static gboolean
has_known_labels (const LsBlock *self, guint32 n_labels)
{
  gboolean unknown = FALSE;

  for (guint i = 0; i < self->count; i++)
    unknown |= (self->label[i] >= n_labels) | (self->parent_label[i] >= n_labels);
  return !unknown;
}

LsBlock *
ls_block_read (const LsBacking *backing, LsChunk chunk, LsRange extent, guint32 n_labels)
{
  g_auto (LsColumns) columns = { 0 };
  g_autofree LsBlock *self = NULL;
  Decoder decoder = { .columns = &columns };
  guint64 *starts;
  guint64 *ends;

  if (!ls_columns_read (&columns, backing, chunk, LS_BLOCK_EVENTS))
    return NULL;
  self = g_malloc (measure (&columns));
  self->size_bytes = measure (&columns);
  self->count = (guint) columns.count;
  g_atomic_ref_count_init (&self->references);

  decoder.free_space = (guint8 *) (self + 1);
  starts = decode_64 (&decoder, GAP);
  ends = decode_64 (&decoder, DURATION);
  self->start_ns = (const gint64 *) starts;
  self->end_ns = (const gint64 *) ends;
  self->value = columns.widths[VALUE] > 0 ? decode_64 (&decoder, VALUE) : zeros.wide;
  self->label = decode_32 (&decoder, LABEL);
  self->parent_label = decode_32 (&decoder, PARENT_LABEL);
  self->args_delta = decode_32 (&decoder, ARGS);
  self->end_args_delta = decode_32 (&decoder, END_ARGS);
  self->stack = decode_32 (&decoder, STACK);
  self->flags = decode_flags (&decoder);

  if (decoder.failed || !accumulate_times (starts, ends, columns.count, extent)
      || !has_known_labels (self, n_labels))
    return NULL;
  return g_steal_pointer (&self);
}

LsBlock *
ls_block_ref (LsBlock *self)
{
  g_atomic_ref_count_inc (&self->references);
  return self;
}

void
ls_block_release (LsBlock *self)
{
  if (g_atomic_ref_count_dec (&self->references))
    g_free (self);
}

/* Must be called for each index in turn, with @previous_args starting as two zeros. */
static inline LsEvent
read_event (const LsBlock *self, guint index, guint32 *previous_args)
{
  return (LsEvent){
    .start_ns = self->start_ns[index],
    .end_ns = self->end_ns[index],
    .value = self->value[index],
    .label = self->label[index],
    .parent_label = self->parent_label[index],
    .args = decode_args (self->args_delta[index], &previous_args[0]),
    .end_args = decode_args (self->end_args_delta[index], &previous_args[1]),
    .stack = self->stack[index],
    .flags = self->flags[index],
  };
}

LsEvent
ls_block_get_event (const LsBlock *self, guint index)
{
  guint32 previous_args[2] = { 0 };

  for (guint i = 0; i < index; i++)
    read_event (self, i, previous_args);
  return read_event (self, index, previous_args);
}

LsEvent *
ls_block_dup_events (const LsBlock *self)
{
  LsEvent *events = g_new (LsEvent, self->count);
  guint32 previous_args[2] = { 0 };

  for (guint i = 0; i < self->count; i++)
    events[i] = read_event (self, i, previous_args);
  return events;
}

/* The number of events that lie before @time_ns, going by @ends. */
static guint
count_before (const LsBlock *self, const gint64 *ends, gint64 time_ns)
{
  guint low = 0;

  for (guint high = self->count; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (ls_span_is_before (self->start_ns[middle], ends[middle], time_ns))
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

guint
ls_block_count_started (const LsBlock *self, gint64 time_ns)
{
  return count_before (self, self->start_ns, time_ns);
}

void
ls_block_find_range (const LsBlock *self, LsRange range, guint *first, guint *last)
{
  *first = count_before (self, self->end_ns, range.start_ns);
  *last = MAX (*first, ls_block_count_started (self, range.end_ns));
}
