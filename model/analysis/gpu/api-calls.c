#include "model/analysis/gpu/api-calls.h"

#include "model/analysis/gpu/busy.h"
#include "model/analysis/hotspots.h"
#include "model/analysis/knowledge/call-kinds.h"
#include "model/analysis/profile/numbered.h"
#include "model/base/id-table.h"

/* A shorter call is no wait, but the price of calling. */
#define MIN_WAIT_NS 50000
#define MIN_BLIND_WAIT_NS 1000000
/* A blocking copy returns a little before its last piece has arrived. */
#define DRAIN_TOLERANCE_DIVISOR 8

typedef struct
{
  LsRange span;
  LsEventId id;
  guint32 call;
  guint32 caller;
  gint64 waited_ns;
} Wait;

typedef struct
{
  LsIdKey key;
  LsGpuSync sync;
} Site;

typedef struct
{
  LsInquiry *inquiry;
  gboolean is_blind;     /* the capture has no jobs */
  guint8 *kinds;         /* by label: LsCallKind plus one, or 0 until it is asked for */
  guint32 *merged_names; /* made for the first wait */
  const LsLane *thread;
  const LsGpuDevice *device;
  GArray *waits;
  LsDrawCalls draws;
} Scanner;

static LsCallKind
get_kind (Scanner *self, guint32 label)
{
  if (self->kinds[label] == 0)
    self->kinds[label] =
        (guint8) (ls_call_kind_of_name (ls_capture_get_name (self->inquiry->scope.capture, label))
                  + 1);
  return (LsCallKind) (self->kinds[label] - 1);
}

/* How long the GPU worked during the call, if it had run dry by the end; else 0. */
static gint64
measure_wait (const Scanner *self, LsCallKind kind, LsRange call)
{
  gint64 length_ns = ls_range_length (call);
  LsRange ending = { call.end_ns - 1, call.end_ns + length_ns / DRAIN_TOLERANCE_DIVISOR };
  gint64 busy_ns;

  if (self->is_blind)
    return kind == LS_CALL_READBACK && length_ns >= MIN_BLIND_WAIT_NS ? length_ns : 0;
  if (self->device == NULL
      || ls_spans_measure (self->device->busy_spans, ending) == ls_range_length (ending))
    return 0;
  busy_ns = ls_spans_measure (self->device->busy_spans, call);
  return busy_ns >= MIN_WAIT_NS && busy_ns >= length_ns / 2 ? busy_ns : 0;
}

static void
scan_row (Scanner *self, const LsRow *row)
{
  LsRange range = self->inquiry->scope.range;
  LsScope scope = ls_scope_of_range (row->capture, range);
  g_auto (LsRowScan) scan = ls_row_scan_start (&scope, row);

  while (!g_cancellable_is_cancelled (self->inquiry->cancellable) && ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      {
        Wait wait = { { MAX (scan.block->start_ns[i], range.start_ns),
                        MIN (scan.block->end_ns[i], range.end_ns) },
                      ls_row_scan_get_id (&scan, i),
                      scan.block->label[i],
                      scan.block->parent_label[i] };
        LsCallKind kind = get_kind (self, wait.call);

        /* A runtime's call may make its driver's. */
        if (ls_capture_get_label (row->capture, wait.caller)->kind == LS_LABEL_API_CALL
            && get_kind (self, wait.caller) != LS_CALL_OTHER)
          continue;
        if (kind == LS_CALL_DRAW)
          self->draws =
              (LsDrawCalls){ self->thread, self->draws.count > 0 ? self->draws.call : wait.call,
                             self->draws.count + 1,
                             ls_add_durations (self->draws.time_ns,
                                               (guint64) ls_range_length (wait.span)) };
        else if ((kind == LS_CALL_GPU_WAIT || kind == LS_CALL_READBACK || kind == LS_CALL_UPLOAD)
                 && ls_range_length (wait.span) >= MIN_WAIT_NS
                 && (wait.waited_ns = measure_wait (self, kind, wait.span)) > 0)
          g_array_append_val (self->waits, wait);
      }
}

static int
compare_waits (gconstpointer first, gconstpointer second)
{
  const Wait *a = first, *b = second;

  return (a->span.start_ns > b->span.start_ns) - (a->span.start_ns < b->span.start_ns);
}

static void
add_wait (Scanner *self, GHashTable *sites, const Wait *wait, gint64 next_ns)
{
  const LsCapture *capture = self->inquiry->scope.capture;
  LsGpuSync *sync =
      &((Site *) ls_id_table_ensure (
            sites, ls_capture_get_label (capture, wait->call)->name,
            self->merged_names[ls_capture_get_label (capture, wait->caller)->name], sizeof (Site)))
           ->sync;
  gint64 cost_ns = self->device ? MIN (ls_spans_measure (self->device->late_spans,
                                                         (LsRange){ wait->span.start_ns, next_ns }),
                                       wait->waited_ns)
                                : 0;
  gint64 size_ns = self->device ? cost_ns : wait->waited_ns;

  if (sync->count == 0 || size_ns > sync->largest_ns)
    *sync = (LsGpuSync){ self->thread,  self->device,  wait->call, wait->caller, sync->count,
                         sync->wait_ns, sync->cost_ns, size_ns,    wait->id,     wait->span };
  sync->count++;
  sync->wait_ns = ls_add_durations (sync->wait_ns, (guint64) ls_range_length (wait->span));
  sync->cost_ns += cost_ns;
}

static void
add_syncs (Scanner *self, GArray *syncs)
{
  g_autoptr (GHashTable) sites = ls_id_table_new (g_free);
  GHashTableIter iter;
  gpointer site;

  if (self->merged_names == NULL)
    self->merged_names = ls_capture_dup_merged_names (self->inquiry->scope.capture);
  g_array_sort (self->waits, compare_waits);
  for (guint i = 0; i < self->waits->len; i++)
    add_wait (self, sites, &g_array_index (self->waits, Wait, i),
              i + 1 < self->waits->len ? g_array_index (self->waits, Wait, i + 1).span.start_ns
                                       : LS_RANGE_ALL.end_ns);
  g_hash_table_iter_init (&iter, sites);
  while (g_hash_table_iter_next (&iter, &site, NULL))
    g_array_append_val (syncs, ((Site *) site)->sync);
}

/* The GPU that waits most for @thread, or else the busiest of its process. */
static const LsGpuDevice *
find_device (const LsGpuReport *report, const LsLane *thread)
{
  const LsGpuDevice *best = NULL;
  gint64 most_ns = 0;

  for (guint i = 0; i < report->devices->len; i++)
    {
      const LsGpuDevice *device = ls_gpu_report_get_device (report, i);

      if (best == NULL && device->program == thread->group)
        best = device;
      for (guint j = 0; j < device->feeders->len; j++)
        {
          const LsGpuFeeder *feeder = &g_array_index (device->feeders, LsGpuFeeder, j);

          if (feeder->thread == thread && feeder->late_ns > most_ns)
            {
              best = device;
              most_ns = feeder->late_ns;
            }
        }
    }
  return best;
}

static int
compare_syncs (gconstpointer first, gconstpointer second)
{
  const LsGpuSync *a = first, *b = second;

  if (a->cost_ns != b->cost_ns)
    return a->cost_ns < b->cost_ns ? 1 : -1;
  if (a->wait_ns != b->wait_ns)
    return a->wait_ns < b->wait_ns ? 1 : -1;
  return (a->example > b->example) - (a->example < b->example);
}

static void
scan_lane (Scanner *self, const LsLane *lane, LsGpuApiCalls *result)
{
  self->draws = (LsDrawCalls){ 0 };
  g_array_set_size (self->waits, 0);
  for (guint i = 0; i < lane->rows->len; i++)
    if (ls_row_role_is_work (ls_lane_get_row (lane, i)->role))
      scan_row (self, ls_lane_get_row (lane, i));
  if (self->draws.time_ns > result->draws.time_ns)
    result->draws = self->draws;
  if (self->waits->len > 0)
    add_syncs (self, result->syncs);
}

static void
free_result (gpointer data)
{
  g_array_unref (((LsGpuApiCalls *) data)->syncs);
  g_free (data);
}

static gpointer
compute (LsInquiry *inquiry)
{
  const LsCapture *capture = inquiry->scope.capture;
  const LsGpuReport *report = ls_inquiry_get (inquiry, &ls_gpu_analysis);
  g_autofree guint8 *kinds = g_new0 (guint8, capture->labels->len);
  g_autoptr (GArray) waits = g_array_new (FALSE, FALSE, sizeof (Wait));
  Scanner scanner = { inquiry, !ls_capture_has_source (capture, LS_SOURCE_GPU), kinds,
                      .waits = waits };
  LsGpuApiCalls *self = g_new0 (LsGpuApiCalls, 1);

  self->syncs = g_array_new (FALSE, FALSE, sizeof (LsGpuSync));
  for (guint i = 1; report != NULL && i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      scanner.thread = ls_capture_get_lane (capture, i - 1);
      if (lane->kind != LS_LANE_API
          || !(ls_scope_has_lane (&inquiry->scope, lane)
               || ls_scope_has_lane (&inquiry->scope, scanner.thread)))
        continue;
      scanner.device = find_device (report, scanner.thread);
      scan_lane (&scanner, lane, self);
    }
  g_free (scanner.merged_names);
  g_array_sort (self->syncs, compare_syncs);
  if (!g_cancellable_is_cancelled (inquiry->cancellable))
    return self;
  free_result (self);
  return NULL;
}

const LsAnalysis ls_gpu_api_calls_analysis = { compute, free_result };
