/* Times are unsigned here, so that wild ones wrap instead of overflowing. */
#include "model/import/perfetto/clocks.h"

#define FIRST_SEQUENCE_CLOCK 64
#define LAST_SEQUENCE_CLOCK 127
#define MAX_STEPS 8
#define MAX_TIES 16384

enum
{
  SNAPSHOT_CLOCK = 1,
  SNAPSHOT_TRACE_CLOCK = 2
};
enum
{
  CLOCK_ID = 1,
  CLOCK_TIMESTAMP = 2,
  CLOCK_IS_INCREMENTAL = 3,
  CLOCK_UNIT = 4
};

typedef struct
{
  guint64 own_ns;
  guint64 other_ns;
  guint32 other;
} Tie;

typedef struct
{
  LsIdKey key;
  guint64 unit_ns;
  gboolean is_incremental;
  guint64 now_ns;
  GArray *ties; /* in order of time */
} Clock;

struct _LsPerfettoClocks
{
  LsBuilder *builder;
  LsIdIndex clocks;
  guint32 trace_clock;
  gboolean is_settled; /* a time has been given out, so the trace's clock must stay */
};

static void
free_clock (gpointer data)
{
  Clock *clock = data;

  g_array_unref (clock->ties);
  g_free (clock);
}

LsPerfettoClocks *
ls_perfetto_clocks_new (LsBuilder *builder)
{
  LsPerfettoClocks *self = g_new (LsPerfettoClocks, 1);

  *self = (LsPerfettoClocks){ builder, ls_id_index_make (free_clock), LS_PERFETTO_CLOCK_BOOTTIME };
  return self;
}

void
ls_perfetto_clocks_free (LsPerfettoClocks *self)
{
  ls_id_index_clear (&self->clocks);
  g_free (self);
}

static gboolean
is_private (guint32 id)
{
  return id >= FIRST_SEQUENCE_CLOCK && id <= LAST_SEQUENCE_CLOCK;
}

static guint64
get_scope (const LsPerfettoSequence *sequence, guint32 id)
{
  return is_private (id) ? GPOINTER_TO_SIZE (sequence) : 0;
}

static Clock *
find_clock (const LsPerfettoClocks *self, const LsPerfettoSequence *sequence, guint32 id)
{
  return ls_id_index_find (&self->clocks, get_scope (sequence, id), id);
}

static Clock *
set_clock (LsPerfettoClocks *self, const LsPerfettoSequence *sequence, LsReader reading)
{
  guint32 id = (guint32) ls_wire_find (reading, CLOCK_ID).value;
  guint64 unit_ns = ls_wire_find (reading, CLOCK_UNIT).value;
  Clock *clock = ls_id_index_ensure (&self->clocks, get_scope (sequence, id), id, sizeof *clock);

  if (clock->ties == NULL)
    clock->ties = g_array_new (FALSE, FALSE, sizeof (Tie));
  clock->unit_ns = MAX (unit_ns, 1);
  clock->is_incremental = ls_wire_find (reading, CLOCK_IS_INCREMENTAL).value != 0;
  clock->now_ns = ls_wire_find (reading, CLOCK_TIMESTAMP).value * clock->unit_ns;
  return clock;
}

/* How well others can be tied to @clock; 0 if not at all. */
static guint
rate (const LsPerfettoClocks *self, const Clock *clock)
{
  if (is_private ((guint32) clock->key.id))
    return 0;
  if (clock->key.id == self->trace_clock)
    return 4;
  if (clock->ties->len > 0)
    return g_array_index (clock->ties, Tie, clock->ties->len - 1).other == self->trace_clock ? 3
                                                                                             : 2;
  return 1;
}

static void
tie (Clock *clock, const Clock *other)
{
  Tie tie = { clock->now_ns, other->now_ns, (guint32) other->key.id };
  GArray *ties = clock->ties;

  /* A sequence's packets follow their snapshot, and a clock that was set back starts afresh. */
  if (is_private ((guint32) clock->key.id)
      || (ties->len > 0 && g_array_index (ties, Tie, ties->len - 1).own_ns > tie.own_ns))
    g_array_set_size (ties, 0);
  else if (ties->len == MAX_TIES)
    g_array_remove_range (ties, 0, MAX_TIES / 2);
  g_array_append_val (ties, tie);
}

void
ls_perfetto_clocks_add_snapshot (LsPerfettoClocks *self, const LsPerfettoSequence *sequence,
                                 LsReader snapshot)
{
  guint32 trace_clock = (guint32) ls_wire_find (snapshot, SNAPSHOT_TRACE_CLOCK).value;
  g_autoptr (GPtrArray) clocks = g_ptr_array_new ();
  const Clock *best = NULL;
  guint best_rating = 0;

  if (trace_clock != 0 && !is_private (trace_clock) && !self->is_settled)
    self->trace_clock = trace_clock;
  for (LsReader reading; ls_wire_next_bytes (&snapshot, SNAPSHOT_CLOCK, &reading);)
    {
      Clock *clock = set_clock (self, sequence, reading);

      g_ptr_array_add (clocks, clock);
      if (rate (self, clock) > best_rating)
        {
          best = clock;
          best_rating = rate (self, clock);
        }
    }
  for (guint i = 0; best != NULL && i < clocks->len; i++)
    if (clocks->pdata[i] != best)
      tie (clocks->pdata[i], best);
}

guint64
ls_perfetto_clocks_advance (LsPerfettoClocks *self, const LsPerfettoSequence *sequence, guint32 id,
                            guint64 timestamp)
{
  Clock *clock = id < FIRST_SEQUENCE_CLOCK ? NULL : find_clock (self, sequence, id);

  if (clock == NULL)
    return timestamp;
  clock->now_ns = timestamp * clock->unit_ns + (clock->is_incremental ? clock->now_ns : 0);
  return clock->now_ns;
}

/* The last at or before @time_ns, or else the first. */
static const Tie *
find_tie (const GArray *ties, guint64 time_ns)
{
  guint low = 0;

  for (guint high = ties->len; high - low > 1;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (ties, Tie, middle).own_ns <= time_ns)
        low = middle;
      else
        high = middle;
    }
  return &g_array_index (ties, Tie, low);
}

/* Returns the clock at which the ties end. */
static guint32
follow_ties (const LsPerfettoClocks *self, const LsPerfettoSequence *sequence, guint32 id,
             guint64 *time_ns)
{
  for (guint step = 0; step < MAX_STEPS && id != self->trace_clock; step++)
    {
      const Clock *clock = find_clock (self, sequence, id);
      const Tie *tie;

      if (clock == NULL || clock->ties->len == 0)
        break;
      tie = find_tie (clock->ties, *time_ns);
      *time_ns += tie->other_ns - tie->own_ns;
      id = tie->other;
    }
  return id;
}

gint64
ls_perfetto_clocks_convert (LsPerfettoClocks *self, const LsPerfettoSequence *sequence,
                            guint32 clock, guint64 time_ns, guint64 offset)
{
  guint32 reached = follow_ties (self, sequence, clock ? clock : self->trace_clock, &time_ns);

  if (is_private (reached) || time_ns > LS_TIME_MAX)
    {
      ls_builder_add_problem (self->builder, &(LsProblem){ LS_PROBLEM_INVALID_EVENT, 1, offset });
      return LS_NO_TIME;
    }
  /* A trace on a single clock needs no snapshot. */
  if (!self->is_settled && find_clock (self, sequence, self->trace_clock) == NULL)
    self->trace_clock = reached;
  self->is_settled = TRUE;
  if (reached != self->trace_clock)
    ls_builder_add_problem (self->builder,
                            &(LsProblem){ LS_PROBLEM_ESTIMATED_TIMES, 1, offset,
                                          .detail = (char *) "no snapshot for their clock" });
  return (gint64) time_ns;
}

void
ls_perfetto_clocks_finish (LsPerfettoClocks *self)
{
  static const guint32 ids[LS_N_CLOCKS] = {
    [LS_CLOCK_BOOTTIME] = LS_PERFETTO_CLOCK_BOOTTIME,
    [LS_CLOCK_MONOTONIC] = LS_PERFETTO_CLOCK_MONOTONIC,
    [LS_CLOCK_MONOTONIC_RAW] = LS_PERFETTO_CLOCK_MONOTONIC_RAW,
    [LS_CLOCK_REALTIME] = LS_PERFETTO_CLOCK_REALTIME,
  };

  for (LsClock id = 0; id < LS_N_CLOCKS; id++)
    {
      const Clock *clock = find_clock (self, NULL, ids[id]);
      guint64 reading_ns = clock != NULL ? clock->now_ns : 0;
      guint64 time_ns = reading_ns;

      if (follow_ties (self, NULL, ids[id], &time_ns) == self->trace_clock)
        ls_builder_add_clock_reading (self->builder, id, (gint64) time_ns, (gint64) reading_ns);
    }
}
