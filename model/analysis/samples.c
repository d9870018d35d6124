#include "model/analysis/samples.h"

typedef struct
{
  guint32 event;
  guint32 stack;
  guint64 count;
  guint64 weight;
  gboolean is_idle;
} Sample;

typedef void (*SampleFunc) (const Sample *sample, gpointer data);

typedef struct
{
  LsRange range;
  GCancellable *cancellable;
  SampleFunc visit;
  gpointer data;
} Scan;

typedef struct
{
  guint64 count;
  guint64 weight;
} Sum;

typedef struct
{
  guint32 event;
  Sum *by_stack;
} Summing;

static gboolean
scan_node (const LsRow *row, guint level, guint32 index, gpointer data)
{
  const Scan *scan = data;
  g_autoptr (LsBlock) block = level == 0 && !g_cancellable_is_cancelled (scan->cancellable)
                                  ? ls_row_acquire_block (row, index)
                                  : NULL;
  guint first = 0;
  guint last = 0;

  if (block != NULL)
    ls_block_find_range (block, scan->range, &first, &last);
  for (guint i = first; i < last; i++)
    {
      Sample sample = { block->parent_label[i], block->stack[i],
                        block->flags[i] & LS_EVENT_REPEATED ? block->value[i] : 1, block->value[i],
                        block->flags[i] & LS_EVENT_IDLE };

      if (sample.stack >= row->capture->stacks->len)
        sample.stack = 0;
      scan->visit (&sample, scan->data);
    }
  return TRUE;
}

static void
scan_samples (const LsCapture *capture, Scan scan)
{
  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == LS_ROW_SAMPLES)
      ls_row_walk (ls_capture_get_row (capture, id), scan.range, scan_node, &scan);
}

static void
count_sample (const Sample *sample, gpointer count)
{
  *(guint64 *) count += sample->count;
}

guint64
ls_samples_count (const LsCapture *capture, LsRange range)
{
  guint64 count = 0;

  scan_samples (capture, (Scan){ range, NULL, count_sample, &count });
  return count;
}

static void
count_by_event (const Sample *sample, gpointer counts)
{
  ((guint64 *) counts)[sample->event] += sample->is_idle ? 0 : sample->count;
}

static int
compare_events (gconstpointer first, gconstpointer second)
{
  const LsSampledEvent *a = first;
  const LsSampledEvent *b = second;

  return (a->n_samples < b->n_samples) - (a->n_samples > b->n_samples);
}

GArray *
ls_sampled_events_list (const LsCapture *capture)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (LsSampledEvent));
  g_autofree guint64 *counts = g_new0 (guint64, capture->labels->len);

  scan_samples (capture, (Scan){ LS_RANGE_ALL, NULL, count_by_event, counts });
  for (guint32 label = 0; label < capture->labels->len; label++)
    if (counts[label] > 0)
      g_array_append_vals (events, &(LsSampledEvent){ label, counts[label] }, 1);
  g_array_sort (events, compare_events);
  return events;
}

static void
sum_by_stack (const Sample *sample, gpointer data)
{
  const Summing *summing = data;

  if (sample->event != summing->event || sample->is_idle)
    return;
  summing->by_stack[sample->stack].count += sample->count;
  summing->by_stack[sample->stack].weight += sample->weight;
}

/* The hotspots so far, and for each function where its own is and which stack it last counted in.
 */
typedef struct
{
  const LsCapture *capture;
  GArray *hotspots;
  guint *positions;
  guint32 *counted_stacks;
} Ranking;

static LsHotspot *
get_hotspot (Ranking *self, guint32 function)
{
  if (self->positions[function] == 0)
    {
      LsHotspot hotspot = { .name = function ? ls_capture_get_name (self->capture, function)
                                             : "[unknown]",
                            .module = ls_capture_get_category (self->capture, function) };

      self->positions[function] = g_array_append_val (self->hotspots, hotspot)->len;
    }
  return &g_array_index (self->hotspots, LsHotspot, self->positions[function] - 1);
}

static void
charge_stack (Ranking *self, guint32 id, Sum sum)
{
  const LsStack *stack = ls_capture_get_stack (self->capture, id);
  LsHotspot *leaf = get_hotspot (self, stack->function);

  leaf->count += sum.count;
  leaf->self_weight = ls_add_durations (leaf->self_weight, sum.weight);
  for (;; stack = ls_capture_get_stack (self->capture, stack->caller))
    {
      LsHotspot *hotspot = get_hotspot (self, stack->function);

      if (self->counted_stacks[stack->function] != id + 1)
        {
          self->counted_stacks[stack->function] = id + 1;
          hotspot->total_count += sum.count;
          hotspot->total_weight = ls_add_durations (hotspot->total_weight, sum.weight);
        }
      if (stack->caller == 0)
        return;
    }
}

GArray *
ls_samples_compute_hotspots (const LsCapture *capture, guint32 event, LsRange range,
                             GCancellable *cancellable)
{
  g_autofree Sum *by_stack = g_new0 (Sum, capture->stacks->len);
  g_autofree guint *positions = g_new0 (guint, capture->labels->len);
  g_autofree guint32 *counted_stacks = g_new0 (guint32, capture->labels->len);
  Ranking ranking = { capture, NULL, positions, counted_stacks };

  scan_samples (capture, (Scan){ range, cancellable, sum_by_stack, &(Summing){ event, by_stack } });
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;
  ranking.hotspots = g_array_new (FALSE, FALSE, sizeof (LsHotspot));
  for (guint32 id = 0; id < capture->stacks->len; id++)
    if (by_stack[id].count > 0)
      charge_stack (&ranking, id, by_stack[id]);
  ls_hotspots_sort (ranking.hotspots, LS_HOTSPOT_BY_SELF, TRUE);
  return ranking.hotspots;
}
