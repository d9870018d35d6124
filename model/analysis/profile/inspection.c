#include "model/analysis/profile/inspection.h"

#include <math.h>

#include "model/analysis/profile/durations.h"
#include "model/analysis/samples.h"

/* Where the longest is this many times the shortest, even bins would leave most of them empty. */
#define LOGARITHMIC_RATIO 16

enum
{
  IS_SUBJECT = 1 << 0,
  IS_CALLEE = 1 << 1,
};

typedef struct
{
  LsAmount amount;
  guint n_open; /* so that recursion counts once */
} Share;

typedef struct
{
  LsInspection *result;
  Share *callers; /* by key */
  Share *callees;
  guint n_open;
  LsDurations durations;
  guint64 longest_value;
  LsEventId longest_id;

  guint8 *has_stack; /* for samples */
  LsEventId run_first;
  LsRange run_span;
  guint64 run_length;
} Inspecting;

static Share *
find_caller (const Inspecting *self, const LsCall *call, const LsCall *caller, const guint32 *keys)
{
  const LsCallPath *path = self->result->path;
  guint32 key = path->is_anchored && path->n_keys > 1 ? path->keys[1]
                                                      : ls_call_path_find_caller (path, call, keys);
  /* A group's callers and callees are those outside it. */
  gboolean is_inside =
      caller != NULL && (caller->note & IS_SUBJECT) && (path->n_keys == 0 || call->is_folded);

  return key != LS_NO_KEY && !is_inside ? &self->callers[key] : NULL;
}

static gboolean
enter (LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
  Inspecting *self = data;
  const LsCallPath *path = self->result->path;

  if ((call->is_counted || path->is_anchored) && ls_call_path_matches (path, call, keys))
    {
      Share *share = find_caller (self, call, caller, keys);

      call->note = IS_SUBJECT;
      self->n_open++;
      if (share != NULL)
        share->n_open++;
    }
  if (caller != NULL && (caller->note & IS_SUBJECT) && !call->is_folded
      && (path->n_keys > 0 || call->note == 0))
    {
      call->note |= IS_CALLEE;
      self->callees[call->key].n_open++;
    }
  return TRUE;
}

static void
close_share (Share *share, LsAmount amount)
{
  if (share != NULL && --share->n_open == 0)
    ls_amount_add (&share->amount, amount);
}

static void
leave (const LsCall *call, const LsCall *caller, const guint32 *keys, gpointer data)
{
  Inspecting *self = data;
  LsInspection *result = self->result;
  /* As in the table that the path is from. */
  LsAmount amount = result->path->is_anchored ? call->covered : call->amount;

  if (call->note & IS_CALLEE)
    close_share (&self->callees[call->key], amount);
  if (!(call->note & IS_SUBJECT))
    return;
  close_share (find_caller (self, call, caller, keys), amount);
  if (--self->n_open == 0)
    ls_amount_add (&result->total, amount);
  if (self->has_stack != NULL)
    self->has_stack[call->id] = TRUE;
  else if (call->is_instance)
    ls_durations_add (&self->durations, (gint64) amount.value);
  if (self->has_stack == NULL
      && (amount.value > self->longest_value || (call->is_instance && !result->has_longest)))
    {
      result->has_longest = TRUE;
      result->longest_span = call->span;
      self->longest_value = amount.value;
      self->longest_id = call->id;
    }
}

double
ls_histogram_locate (const LsHistogram *self, gint64 value_ns)
{
  double low_ns = (double) self->extent.start_ns + 1;
  double share = self->is_logarithmic ? log (((double) value_ns + 1) / low_ns)
                                            / log (((double) self->extent.end_ns + 1) / low_ns)
                                      : (double) (value_ns - self->extent.start_ns)
                                            / (double) ls_range_length (self->extent);

  return share * LS_HISTOGRAM_BINS;
}

gint64
ls_histogram_get_edge (const LsHistogram *self, guint bin)
{
  double low_ns = (double) self->extent.start_ns + 1;
  double share = (double) bin / LS_HISTOGRAM_BINS;

  if (bin == 0 || bin == LS_HISTOGRAM_BINS)
    return bin == 0 ? self->extent.start_ns : self->extent.end_ns;
  if (self->is_logarithmic)
    return (gint64) ceil (low_ns * pow (((double) self->extent.end_ns + 1) / low_ns, share) - 1);
  return self->extent.start_ns + (gint64) ceil (share * (double) ls_range_length (self->extent));
}

static void
add_to_histogram (LsHistogram *self, gint64 value_ns, guint64 count)
{
  double place = ls_histogram_locate (self, value_ns);

  self->counts[(guint) CLAMP (place, 0, LS_HISTOGRAM_BINS - 1)] += count;
  self->sum += count;
}

static void
summarize_durations (LsInspection *self, LsDurations *durations)
{
  LsHistogram *histogram = &self->histogram;

  if (ls_durations_count (durations) == 0)
    return;
  histogram->extent =
      (LsRange){ ls_durations_find_percentile (durations, 0), durations->longest_ns + 1 };
  histogram->is_logarithmic =
      histogram->extent.end_ns / LOGARITHMIC_RATIO > histogram->extent.start_ns + 1;
  self->median_ns = ls_durations_find_percentile (durations, 50);
  self->p95_ns = ls_durations_find_percentile (durations, 95);
  for (gsize i = 0; i < ls_durations_count (durations); i++)
    add_to_histogram (histogram, ls_durations_get (durations, i), 1);
}

static void
follow_sample (const LsScannedSample *sample, gpointer data)
{
  Inspecting *self = data;
  LsInspection *result = self->result;

  if (sample->event != result->profile->options.event)
    return;
  if (sample->is_idle || !self->has_stack[sample->stack])
    {
      self->run_length = 0;
      return;
    }
  add_to_histogram (&result->histogram, sample->time_ns, sample->count);
  if (self->run_length++ == 0)
    {
      self->run_first = sample->id;
      self->run_span.start_ns = sample->time_ns;
    }
  self->run_span.end_ns = sample->time_ns;
  if (self->run_length > self->longest_value)
    {
      result->has_longest = TRUE;
      result->longest_span = self->run_span;
      self->longest_value = self->run_length;
      self->longest_id = self->run_first;
    }
}

static void
follow_samples (Inspecting *self, GCancellable *cancellable)
{
  const LsProfile *profile = self->result->profile;
  const LsCapture *capture = profile->scope.capture;
  guint32 thread =
      profile->options.grouping == LS_BY_THREAD ? self->result->path->group : LS_NO_KEY;

  self->result->histogram.extent =
      (LsRange){ profile->scope.range.start_ns,
                 MIN (profile->scope.range.end_ns, capture->duration_ns + 1) };
  for (guint i = 0; i < capture->lanes->len && ls_capture_has_time_axis (capture); i++)
    if (thread == LS_NO_KEY || thread == i)
      {
        self->run_length = 0;
        ls_samples_scan_lane (&profile->scope, ls_capture_get_lane (capture, i), follow_sample,
                              self, cancellable);
      }
}

static int
compare_neighbours (gconstpointer first, gconstpointer second)
{
  const LsNeighbourCall *a = first;
  const LsNeighbourCall *b = second;

  return (a->amount.value < b->amount.value) - (a->amount.value > b->amount.value);
}

static GArray *
list_shares (const Share *shares, guint32 n_keys)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (LsNeighbourCall));

  for (guint32 key = 0; key < n_keys; key++)
    if (shares[key].amount.value > 0)
      g_array_append_vals (list, &(LsNeighbourCall){ key, shares[key].amount }, 1);
  g_array_sort (list, compare_neighbours);
  return list;
}

LsInspection *
ls_inspection_new (LsProfile *profile, const LsCallPath *path, GCancellable *cancellable)
{
  static const LsCallVisitor visitor = { enter, leave };
  const LsCapture *capture = profile->scope.capture;
  guint32 n_keys = ls_profile_count_keys (profile);
  g_autoptr (LsInspection) self = g_new0 (LsInspection, 1);
  g_autofree Share *callers = g_new0 (Share, n_keys);
  g_autofree Share *callees = g_new0 (Share, n_keys);
  g_autofree guint8 *has_stack =
      profile->options.source == LS_SOURCE_SAMPLES ? g_new0 (guint8, capture->stacks->len) : NULL;
  Inspecting inspecting = { self, callers, callees, .has_stack = has_stack };

  self->profile = ls_profile_ref (profile);
  self->path = ls_call_path_copy (path);
  if (ls_profile_walk (profile, &visitor, &inspecting, cancellable))
    summarize_durations (self, &inspecting.durations);
  if (has_stack != NULL)
    follow_samples (&inspecting, cancellable);
  ls_durations_clear (&inspecting.durations);
  self->callers = list_shares (callers, n_keys);
  self->callees = list_shares (callees, n_keys);
  self->has_longest =
      self->has_longest && ls_capture_locate (capture, inspecting.longest_id, &self->longest);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
ls_inspection_free (LsInspection *self)
{
  ls_profile_unref (self->profile);
  g_free (self->path);
  g_array_unref (self->callers);
  g_array_unref (self->callees);
  g_free (self);
}
