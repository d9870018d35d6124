/* The records of GPUs, their queues and clocks, and the work in them. */
#include "model/base/id-table.h"
#include "model/base/varint.h"
#include "model/import/recording/draws.h"
#include "model/import/recording/gpu-clock.h"
#include "model/import/recording/gpu-list.h"

/* Spans wait for later readings of their clock, but no more than about this many. */
#define MAX_WAITING_SPANS 16384
/* One thread's spans may be ahead of another's description of their queue. */
#define MAX_EARLY_BYTES ((gsize) 1 << 20)

typedef struct
{
  LsIdKey key;
  LsGpuClock *clock;
  gboolean has_spans;
} Clock;

typedef struct
{
  LsIdKey key;
  guint64 gpu;
  Clock *clock;
  char *name;
  LsTrack *track; /* these two are NULL until it has work */
  const LsGroup *group;
} Queue;

typedef struct
{
  Queue *queue;
  LsSpanKind kind;
  LsOccurrence start;
  gint64 submitted_ns;
  LsReadDraw *draw; /* NULL for a span */
} Work;

typedef struct
{
  LsReplay *replay;
  LsGpuList *list;
  GHashTable *queues;
  GHashTable *clocks;
  GPtrArray *busy_clocks; /* those that have spans */
  guint n_waiting;
  GByteArray *early; /* records of spans and draws */
  LsDrawReplay *draws;
} Gpus;

static void
free_queue (gpointer queue)
{
  g_free (((Queue *) queue)->name);
  g_free (queue);
}

static void
free_clock (gpointer clock)
{
  ls_gpu_clock_free (((Clock *) clock)->clock);
  g_free (clock);
}

static gpointer
gpus_new (LsReplay *replay)
{
  Gpus self = { replay,
                ls_gpu_list_new (replay->builder),
                ls_id_table_new (free_queue),
                ls_id_table_new (free_clock),
                g_ptr_array_new (),
                0,
                g_byte_array_new (),
                ls_draw_replay_new (replay) };

  return g_memdup2 (&self, sizeof self);
}

static LsTrack *
get_track (Gpus *self, Queue *queue)
{
  if (queue->track == NULL)
    {
      queue->group = ls_gpu_list_use (self->list, (gint32) queue->key.scope, queue->gpu);
      queue->track = ls_builder_add_track (self->replay->builder, LS_LANE_GPU, queue->group, NULL);
      ls_track_set_name (queue->track, queue->name);
    }
  return queue->track;
}

static void
deliver (LsRange span, gconstpointer item, gpointer data)
{
  Gpus *self = data;
  LsReplay *replay = self->replay;
  const Work *work = item;
  LsOccurrence start = work->start;
  g_autoptr (LsReadDraw) draw = work->draw;
  LsTrack *track;

  if (span.end_ns < replay->start_ns)
    return;
  start.time_ns = MAX (span.start_ns, replay->start_ns);
  track = get_track (self, work->queue);
  if (draw != NULL || work->kind == LS_SPAN_PASS)
    ls_draw_replay_place (self->draws, work->queue->group, track,
                          (LsRange){ start.time_ns, span.end_ns }, g_steal_pointer (&draw));
  if (work->kind == LS_SPAN_JOB)
    ls_builder_add_job (replay->builder, track, &start,
                        work->submitted_ns >= replay->start_ns
                            ? MIN (work->submitted_ns, start.time_ns)
                            : LS_NO_TIME,
                        span.end_ns);
  else if (work->draw == NULL)
    ls_builder_add_slice (replay->builder, track, &start, span.end_ns);
}

static void
flush (Gpus *self)
{
  for (guint i = 0; i < self->busy_clocks->len; i++)
    {
      Clock *clock = g_ptr_array_index (self->busy_clocks, i);

      ls_gpu_clock_flush (clock->clock);
      clock->has_spans = FALSE;
    }
  g_ptr_array_set_size (self->busy_clocks, 0);
  self->n_waiting = 0;
  ls_draw_replay_settle (self->draws);
}

static guint32
make_label (Gpus *self, const LsEntry *entry, LsSpanKind kind)
{
  static const char *const names[] = { "Submission", LS_UNNAMED_PASS, "Label" };
  static const char *const categories[] = { "submission", "render pass", "debug label" };
  g_autofree char *name = ls_entry_dup_text (entry, 0);

  return ls_builder_intern_label (self->replay->builder, *name != '\0' ? name : names[kind],
                                  categories[kind],
                                  kind == LS_SPAN_JOB ? LS_LABEL_GPU_JOB : LS_LABEL_ANNOTATION);
}

static gboolean
keep_early (Gpus *self, const LsEntry *entry)
{
  if (self->early->len + ls_entry_measure (entry) > MAX_EARLY_BYTES)
    return FALSE;
  g_byte_array_append (self->early, (const guint8 *) entry, (guint) ls_entry_measure (entry));
  return TRUE;
}

/* A draw has the fields of a span, but for the first. */
static guint64
get_field (const LsEntry *entry, guint span_field)
{
  G_STATIC_ASSERT (LS_DRAW_FIELD_QUEUE + 1 == LS_SPAN_FIELD_QUEUE
                   && LS_DRAW_FIELD_SUBMITTED + 1 == LS_SPAN_FIELD_SUBMITTED);

  return ls_entry_get_number (entry, span_field - (entry->kind == LS_ENTRY_DRAW));
}

static Queue *
find_queue (Gpus *self, const LsEntry *entry)
{
  return ls_id_table_find (self->queues, (guint64) entry->pid,
                           get_field (entry, LS_SPAN_FIELD_QUEUE));
}

static gboolean
add_span (Gpus *self, const LsEntry *entry)
{
  gboolean is_draw = entry->kind == LS_ENTRY_DRAW;
  guint64 kind = is_draw ? LS_SPAN_LABEL : ls_entry_get_number (entry, LS_SPAN_FIELD_KIND);
  guint64 submitted_ns = get_field (entry, LS_SPAN_FIELD_SUBMITTED);
  Work work = { find_queue (self, entry), .start.offset = self->replay->offset };
  LsTickSpan span = { get_field (entry, LS_SPAN_FIELD_START_TICKS),
                      get_field (entry, LS_SPAN_FIELD_END_TICKS), .latest_ns = entry->time_ns };

  if (kind > LS_SPAN_LABEL || submitted_ns > LS_TIME_MAX)
    return FALSE;
  if (work.queue == NULL)
    return keep_early (self, entry);
  work.kind = (LsSpanKind) kind;
  work.submitted_ns = span.earliest_ns = submitted_ns != 0 ? (gint64) submitted_ns : LS_NO_TIME;
  if (is_draw)
    work.draw = ls_draw_replay_read (self->draws, entry);
  else
    work.start.label = make_label (self, entry, work.kind);
  if (kind == LS_SPAN_JOB)
    work.start.correlation = ls_entry_get_number (entry, LS_SPAN_FIELD_CORRELATION);
  if (!ls_gpu_clock_add_span (work.queue->clock->clock, &span, &work))
    {
      g_clear_pointer (&work.draw, ls_read_draw_free);
      return FALSE;
    }
  if (!work.queue->clock->has_spans)
    g_ptr_array_add (self->busy_clocks, work.queue->clock);
  work.queue->clock->has_spans = TRUE;
  /* Draws are best settled together with their pass, which is over when a job is. */
  if (++self->n_waiting >= (kind == LS_SPAN_JOB ? MAX_WAITING_SPANS : 2 * MAX_WAITING_SPANS))
    flush (self);
  return TRUE;
}

/* Spans whose queue is still unknown are lost, so that none is looked at again and again. */
static void
add_early_spans (Gpus *self)
{
  g_autoptr (GByteArray) early = g_steal_pointer (&self->early);
  const LsEntry *entry;

  self->early = g_byte_array_new ();
  for (gsize used = 0; used < early->len; used += ls_entry_measure (entry))
    {
      entry = (const LsEntry *) (early->data + used);
      if (!add_span (self, entry) || self->early->len > 0)
        ls_builder_add_problem (self->replay->builder,
                                &(LsProblem){ LS_PROBLEM_INVALID_EVENT, 1, self->replay->offset });
      g_byte_array_set_size (self->early, 0);
    }
}

/* A queue is described again when it gets a name. */
static gboolean
add_queue (Gpus *self, const LsEntry *entry)
{
  guint64 gpu = ls_entry_get_number (entry, LS_QUEUE_FIELD_GPU);
  Clock *clock =
      ls_id_table_ensure (self->clocks, (guint64) entry->pid,
                          ls_entry_get_number (entry, LS_QUEUE_FIELD_CLOCK), sizeof *clock);
  Queue *queue;

  if (clock->clock == NULL)
    clock->clock = ls_gpu_clock_new (sizeof (Work), deliver, self);
  if (!ls_gpu_clock_describe (
          clock->clock, ls_entry_get_number (entry, LS_QUEUE_FIELD_VALID_BITS),
          ls_double_of_bits (ls_entry_get_number (entry, LS_QUEUE_FIELD_PERIOD))))
    return FALSE;
  queue = ls_id_table_ensure (self->queues, (guint64) entry->pid,
                              ls_entry_get_number (entry, LS_QUEUE_FIELD_KEY), sizeof *queue);
  if (queue->clock != NULL && queue->gpu != gpu)
    {
      flush (self);
      queue->track = NULL;
    }
  queue->gpu = gpu;
  queue->clock = clock;
  g_free (queue->name);
  queue->name = ls_entry_dup_text (entry, 0);
  if (queue->track != NULL)
    ls_track_set_name (queue->track, queue->name);
  return TRUE;
}

static void
add_reading (Gpus *self, const LsEntry *entry)
{
  const Clock *clock = ls_id_table_find (self->clocks, (guint64) entry->pid,
                                         ls_entry_get_number (entry, LS_GPU_CLOCK_FIELD_KEY));

  if (clock != NULL)
    ls_gpu_clock_add_reading (clock->clock, ls_entry_get_number (entry, LS_GPU_CLOCK_FIELD_TICKS),
                              entry->time_ns,
                              ls_entry_get_number (entry, LS_GPU_CLOCK_FIELD_DEVIATION));
}

static gboolean
gpus_add (gpointer data, const LsEntry *entry)
{
  Gpus *self = data;

  switch (entry->kind)
    {
    case LS_ENTRY_GPU:
      return ls_gpu_list_add (self->list, entry);
    case LS_ENTRY_QUEUE:
      return add_queue (self, entry);
    case LS_ENTRY_DRAW_GAP:
    case LS_ENTRY_SHADER_STATISTIC:
    case LS_ENTRY_DRAW_COUNTER:
      return ls_draw_replay_describe (self->draws, entry);
    case LS_ENTRY_GPU_SPAN:
    case LS_ENTRY_DRAW:
      if (self->early->len > 0 && find_queue (self, entry) != NULL)
        add_early_spans (self);
      return add_span (self, entry);
    case LS_ENTRY_GPU_CLOCK:
      add_reading (self, entry);
      return TRUE;
    default:
      return TRUE;
    }
}

static void
gpus_finish (gpointer data)
{
  Gpus *self = data;

  add_early_spans (self);
  flush (self);
  ls_gpu_list_finish (self->list);
  g_hash_table_unref (self->clocks);
  g_hash_table_unref (self->queues);
  g_ptr_array_unref (self->busy_clocks);
  g_byte_array_unref (self->early);
  ls_draw_replay_finish (self->draws);
  g_free (self);
}

const LsReplayPart ls_replay_gpus = { gpus_new, gpus_add, gpus_finish };
