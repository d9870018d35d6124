#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/base/api-names.h"
#include "model/base/error.h"
#include "model/base/varint.h"
#include "model/builder/builder-private.h"
#include "model/store/section-limits.h"

/* Of slices with the same times, begin/end pairs are outermost, ranked by their depth. Complete
 * slices follow in file order, and API calls are innermost. */
#define RANK_SLICE 126
#define RANK_API_CALL 127

#define BATCH_RECORDS 4096
/* Enough batches for the importer to go on during a spill. */
#define MAX_QUEUED_JOBS 128

static void
free_track (gpointer data)
{
  LsTrack *track = data;

  g_free (track->id);
  g_free (track->name);
  g_free (track);
}

LsBuilder *
ls_builder_new (gsize budget_bytes, GCancellable *cancellable)
{
  LsBuilder *self = g_new0 (LsBuilder, 1);

  self->capture = ls_capture_new (ls_backing_new (budget_bytes));
  self->cancellable = cancellable ? g_object_ref (cancellable) : NULL;
  self->worker = ls_worker_new (MAX_QUEUED_JOBS);
  self->batch = g_new (LsDelivery, BATCH_RECORDS);
  self->pool = ls_sort_pool_new (budget_bytes);
  self->chunks = ls_chunk_writer_new (self->capture->backing);
  self->args = ls_args_writer_new (self->worker, self->chunks, self->capture->args_pages);
  self->tracks = g_ptr_array_new_with_free_func (free_track);
  self->group_sort_indexes = g_array_new (FALSE, TRUE, sizeof (gint64));
  self->label_apis = g_ptr_array_new ();
  g_ptr_array_add (self->label_apis, NULL);
  self->label_key = g_string_new (NULL);
  self->label_keys = ls_interner_new ();
  self->interned_labels = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->stack_keys = ls_interner_new ();
  self->line_keys = ls_interner_new ();
  self->program_modules = g_hash_table_new (NULL, NULL);
  self->async_edges = ls_sorter_new (self->pool);
  self->flow_points = ls_sorter_new (self->pool);
  self->link_ends = ls_sorter_new (self->pool);
  self->first_ns = G_MAXINT64;
  self->last_ns = G_MININT64;
  return self;
}

void
ls_builder_free (LsBuilder *self)
{
  ls_worker_free (self->worker);
  g_free (self->batch);
  g_string_free (self->label_key, TRUE);
  ls_interner_free (self->label_keys);
  g_array_unref (self->interned_labels);
  ls_interner_free (self->stack_keys);
  ls_interner_free (self->line_keys);
  g_hash_table_unref (self->program_modules);
  g_ptr_array_unref (self->label_apis);
  g_array_unref (self->group_sort_indexes);
  g_ptr_array_unref (self->tracks);
  ls_args_writer_free (self->args);
  ls_chunk_writer_free (self->chunks);
  ls_sort_pool_free (self->pool);
  g_clear_object (&self->cancellable);
  ls_capture_unref (self->capture);
  g_free (self);
}

void
ls_builder_sort_in_place (LsBuilder *self)
{
  self->sorts_in_place = TRUE;
}

gboolean
ls_builder_check (LsBuilder *self, GError **error)
{
  return !g_cancellable_set_error_if_cancelled (self->cancellable, error)
         && ls_sort_pool_check (self->pool, error)
         && ls_backing_check (self->capture->backing, error)
         && ls_limit_refuse (self->passed_limit, error);
}

gboolean
ls_builder_allows (LsBuilder *self, LsLimit limit, guint64 amount)
{
  if (amount <= ls_limit_get (limit))
    return TRUE;
  self->passed_limit = limit;
  return FALSE;
}

LsGroup *
ls_builder_add_group (LsBuilder *self, LsGroupKind kind, const char *id)
{
  LsGroup *group = g_new (LsGroup, 1);

  *group = (LsGroup){ .kind = kind, .index = self->capture->groups->len, .id = g_strdup (id) };
  g_ptr_array_add (self->capture->groups, group);
  g_array_set_size (self->group_sort_indexes, group->index + 1);
  ls_builder_allows (self, LS_LIMIT_LANES, self->capture->groups->len);
  return group;
}

void
ls_builder_sort_group (LsBuilder *self, const LsGroup *group, gint64 sort_index)
{
  g_array_index (self->group_sort_indexes, gint64, group->index) = sort_index;
}

LsTrack *
ls_builder_add_track (LsBuilder *self, LsLaneKind kind, const LsGroup *group, const char *id)
{
  LsTrack *track;

  if (!ls_builder_allows (self, LS_LIMIT_LANES, self->tracks->len + 1))
    return ls_builder_get_track (self, 0);
  track = g_new (LsTrack, 1);

  *track = (LsTrack){ .index = self->tracks->len,
                      .kind = kind,
                      .group = group,
                      .id = g_strdup (id),
                      .events = ls_sorter_new (self->pool) };
  g_ptr_array_add (self->tracks, track);
  return track;
}

void
ls_track_set_name (LsTrack *track, const char *name)
{
  g_free (track->name);
  track->name = name && *name ? g_utf8_make_valid (name, -1) : NULL;
}

const char *
ls_track_get_name (const LsTrack *track)
{
  return track->name;
}

void
ls_track_set_group (LsTrack *track, const LsGroup *group)
{
  track->group = group;
}

void
ls_track_set_sort_index (LsTrack *track, gint64 sort_index)
{
  track->sort_index = sort_index;
}

void
ls_track_share_flows (LsTrack *thread, LsTrack *gpu)
{
  thread->gpu_twin = gpu;
}

guint32
ls_builder_intern_string (LsBuilder *self, const char *text)
{
  guint32 count = ls_interner_get_count (self->capture->strings);
  gsize length = strlen (text);
  guint32 index;

  if (self->passed_limit != LS_LIMIT_NONE)
    return 0;
  index = ls_interner_add (self->capture->strings, text, length);
  if (index == count && ls_builder_allows (self, LS_LIMIT_NAMES, index))
    ls_builder_allows (self, LS_LIMIT_NAME_BYTES, self->name_bytes += length);
  return index;
}

static guint32
intern (LsBuilder *self, const GString *text)
{
  g_autofree char *valid = g_utf8_make_valid (text->str, (gssize) text->len);

  return ls_builder_intern_string (self, valid);
}

guint32
ls_builder_add_label (LsBuilder *self, const GString *name, const GString *category,
                      LsLabelKind kind)
{
  const char *api = kind <= LS_LABEL_API_CALL ? ls_find_api (name->str, category->str) : NULL;
  LsLabel label = { .name = intern (self, name), .kind = api ? LS_LABEL_API_CALL : kind };

  if (!ls_builder_allows (self, LS_LIMIT_NAMES, self->capture->labels->len))
    return self->capture->labels->len - 1;
  label.category = intern (self, category);
  g_array_append_val (self->capture->labels, label);
  g_ptr_array_add (self->label_apis, (gpointer) api);
  return self->capture->labels->len - 1;
}

guint32
ls_builder_add_args (LsBuilder *self, const char *json, gsize length)
{
  return ls_args_writer_add (self->args, json, length);
}

LsArgsWriter *
ls_builder_get_args_writer (LsBuilder *self)
{
  return self->args;
}

static void
deliver (const LsDelivery *batch, guint size)
{
  for (guint i = 0; i < size; i++)
    ls_sorter_push (batch[i].sorter, &batch[i].record);
}

static void
deliver_full_batch (gpointer owner, gpointer batch)
{
  deliver (batch, BATCH_RECORDS);
  g_free (batch);
}

/* Sorting and spilling happen on the worker, beside the importer's parsing. */
static void
send_batch (LsBuilder *self)
{
  ls_worker_push (self->worker, deliver_full_batch, NULL, self->batch);
  self->batch = g_new (LsDelivery, BATCH_RECORDS);
  self->batch_size = 0;
}

/* The place for a record. Filling it in there saves a copy, which would wait for each store. */
static inline LsRecord *
make_delivery (LsBuilder *self, LsSorter *sorter)
{
  if (self->sorts_in_place)
    return ls_sorter_add_place (sorter);
  if (self->batch_size == BATCH_RECORDS)
    send_batch (self);
  self->batch[self->batch_size].sorter = sorter;
  return &self->batch[self->batch_size++].record;
}

static inline void
dispatch (LsBuilder *self, LsSorter *sorter, const LsRecord *record)
{
  *make_delivery (self, sorter) = *record;
}

static inline void
note_times (LsBuilder *self, gint64 start_ns, gint64 end_ns)
{
  self->first_ns = MIN (self->first_ns, start_ns);
  self->last_ns = MAX (self->last_ns, end_ns);
}

void
ls_builder_send (LsBuilder *self, LsSorter *sorter, const LsRecord *record, gint64 end_ns)
{
  note_times (self, record->key, end_ns);
  self->n_events++;
  dispatch (self, sorter, record);
}

static inline LsRecord *
make_blank (LsBuilder *self, LsSorter *sorter, gint64 key)
{
  LsRecord *record = memset (make_delivery (self, sorter), 0, sizeof *record);

  record->key = key;
  return record;
}

LsRecord *
ls_builder_send_blank (LsBuilder *self, LsSorter *sorter, gint64 time_ns)
{
  note_times (self, time_ns, time_ns);
  self->n_events++;
  return make_blank (self, sorter, time_ns);
}

static inline LsRecord
make_record (const LsOccurrence *event, gint64 key, gint64 subkey, LsWaitingFlags flags)
{
  return (LsRecord){ .key = key,
                     .subkey = subkey,
                     .value = event->correlation,
                     .offset = event->offset,
                     .label = event->label,
                     .args = event->args,
                     .flags = flags };
}

static inline guint16
choose_rank (const LsBuilder *self, guint32 label)
{
  return ls_capture_get_label (self->capture, label)->kind == LS_LABEL_API_CALL ? RANK_API_CALL
                                                                                : RANK_SLICE;
}

static inline void
push_event (LsBuilder *self, LsTrack *track, LsRecord *record, gint64 end_ns)
{
  record->rank = choose_rank (self, record->label);
  ls_builder_send (self, track->events, record, end_ns);
}

void
ls_builder_add_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *start, gint64 end_ns)
{
  gint64 duration_ns = MAX (end_ns - start->time_ns, 0);
  LsRecord *record = make_delivery (self, track->events);

  /* Field by field, as a whole record would be put together on the stack and then copied. */
  record->key = start->time_ns;
  record->subkey = ls_subkey_of_duration (duration_ns);
  record->value = start->correlation;
  record->offset = start->offset;
  record->label = start->label;
  record->rank = choose_rank (self, start->label);
  record->args = start->args;
  record->extra = record->flags = 0;
  note_times (self, start->time_ns, start->time_ns + duration_ns);
  self->n_events++;
  if (end_ns < start->time_ns)
    ls_builder_complain (self, LS_PROBLEM_NEGATIVE_DURATION, record);
}

void
ls_builder_add_unclosed_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *start)
{
  LsRecord record = make_record (start, start->time_ns, ls_subkey_of_duration (LS_DURATION_MAX),
                                 LS_WAITING_UNCLOSED);

  push_event (self, track, &record, start->time_ns);
}

void
ls_builder_add_instant (LsBuilder *self, LsTrack *track, const LsOccurrence *instant)
{
  LsRecord record = make_record (instant, instant->time_ns, 0, LS_WAITING_INSTANT);

  push_event (self, track, &record, instant->time_ns);
}

void
ls_builder_add_value (LsBuilder *self, LsTrack *counter, const LsOccurrence *point, double value)
{
  LsRecord record = { .key = point->time_ns,
                      .value = ls_bits_of_double (value),
                      .offset = point->offset };

  if (!isfinite (value))
    ls_builder_add_problem (
        self, &(LsProblem){ LS_PROBLEM_INVALID_VALUE, 1, point->offset, .detail = counter->name });
  push_event (self, counter, &record, point->time_ns);
}

void
ls_builder_add_gap (LsBuilder *self, LsTrack *counter, gint64 time_ns)
{
  push_event (self, counter, &(LsRecord){ .key = time_ns, .value = ls_bits_of_double (NAN) },
              time_ns);
}

static void
push_edge (LsBuilder *self, LsSorter *edges, const LsTrack *track, guint64 key,
           const LsOccurrence *edge, LsWaitingFlags flags)
{
  LsRecord *record = make_blank (self, edges, (gint64) key);

  record->subkey = edge->time_ns;
  record->value = edge->correlation;
  record->offset = edge->offset;
  record->label = edge->label;
  record->args = edge->args;
  record->flags = flags;

  /* An end counts towards the capture's length once it has found its begin. */
  if (!(flags & LS_WAITING_END))
    {
      record->extra = track->index;
      note_times (self, edge->time_ns, edge->time_ns);
      self->n_events++;
    }
}

static LsSorter *
get_edges (LsBuilder *self, LsTrack *track, gint64 time_ns)
{
  track->latest_edge_ns = track->edges ? MAX (track->latest_edge_ns, time_ns) : time_ns;
  if (track->edges == NULL)
    track->edges = ls_sorter_new (self->pool);
  return track->edges;
}

void
ls_builder_begin_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *start)
{
  push_edge (self, get_edges (self, track, start->time_ns), track, 0, start, 0);
}

void
ls_builder_end_slice (LsBuilder *self, LsTrack *track, const LsOccurrence *end)
{
  push_edge (self, get_edges (self, track, end->time_ns), track, 0, end, LS_WAITING_END);
}

void
ls_builder_begin_async (LsBuilder *self, LsTrack *track, guint64 key, const LsOccurrence *start)
{
  push_edge (self, self->async_edges, track, key, start, 0);
}

void
ls_builder_end_async (LsBuilder *self, guint64 key, const LsOccurrence *end)
{
  push_edge (self, self->async_edges, NULL, key, end, LS_WAITING_END);
}

void
ls_builder_add_flow_point (LsBuilder *self, LsTrack *track, const LsFlowPoint *point)
{
  LsRecord record = { .key = track->index,
                      .subkey = point->time_ns,
                      .value = point->key,
                      .offset = point->offset,
                      .label = point->label,
                      .rank = point->role,
                      .flags = point->joins_next != FALSE };

  dispatch (self, self->flow_points, &record);
}

/* Until the capture's start is known, the origins are those of the producer's time 0. */
void
ls_builder_add_clock_reading (LsBuilder *self, LsClock clock, gint64 time_ns, gint64 reading_ns)
{
  gboolean is_sound = time_ns >= LS_TIME_MIN && time_ns <= LS_TIME_MAX && reading_ns >= 0
                      && reading_ns <= LS_TIME_MAX;

  if (is_sound && self->capture->clock_origins_ns[clock] == LS_NO_TIME)
    self->capture->clock_origins_ns[clock] = reading_ns - time_ns;
}

void
ls_builder_add_gpu (LsBuilder *self, const char *name, gboolean is_used)
{
  LsGpu gpu = { g_utf8_make_valid (name, -1), is_used };

  g_array_append_val (self->capture->gpus, gpu);
  ls_builder_allows (self, LS_LIMIT_RECORDS, self->capture->gpus->len);
}

void
ls_builder_add_property (LsBuilder *self, const char *key, const char *value)
{
  LsProperty property = { g_utf8_make_valid (key, -1), g_utf8_make_valid (value, -1) };

  g_array_append_val (self->capture->properties, property);
  ls_builder_allows (self, LS_LIMIT_RECORDS, self->capture->properties->len);
}

void
ls_builder_add_problem (LsBuilder *self, const LsProblem *problem)
{
  ls_problems_add (self->capture->problems, problem);
}

const GArray *
ls_builder_get_problems (const LsBuilder *self)
{
  return self->capture->problems;
}

gboolean
ls_builder_has_events (const LsBuilder *self)
{
  return self->n_events > 0;
}

void
ls_builder_complain (LsBuilder *self, LsProblemKind kind, const LsRecord *record)
{
  ls_builder_add_problem (
      self, &(LsProblem){ kind, 1, record->offset,
                          .detail = (char *) ls_capture_get_name (self->capture, record->label) });
}

static LsCapture *
fail_as_empty (const LsBuilder *self, GError **error)
{
  const GArray *problems = self->capture->problems;
  const LsProblem *gravest = problems->len > 0 ? &g_array_index (problems, LsProblem, 0) : NULL;
  g_autofree char *cause = gravest ? ls_problem_dup_message (gravest) : NULL;

  if (cause != NULL)
    g_set_error (error, LS_ERROR, LS_ERROR_DAMAGED, _ ("The file holds no usable events. %s"),
                 cause);
  else
    g_set_error_literal (
        error, LS_ERROR, LS_ERROR_EMPTY,
        _ ("The trace holds no events. Check that tracing was on while the program ran."));
  return NULL;
}

LsCapture *
ls_builder_finish (LsBuilder *self, const char *format, LsProgress *progress, GError **error)
{
  g_autofree gboolean *feeds_gpu = NULL;

  ls_builder_allows (self, LS_LIMIT_EVENTS, self->n_events);
  if (!ls_limit_refuse (self->passed_limit, error))
    return NULL;
  if (self->n_events == 0)
    return fail_as_empty (self, error);

  ls_args_writer_flush (self->args);
  ls_worker_wait (self->worker);
  deliver (self->batch, self->batch_size);
  ls_builder_pair_edges (self, self->async_edges, TRUE);
  /* Only pairs that may lengthen the capture are needed now. The rest are made track by track,
   * while other cores encode. */
  for (guint i = 0; i < self->tracks->len; i++)
    if (ls_builder_get_track (self, i)->latest_edge_ns > self->last_ns)
      ls_builder_pair_track (self, ls_builder_get_track (self, i));
  if (!ls_builder_check (self, error))
    return NULL;
  self->capture->format = g_strdup (format);
  self->capture->origin_ns = self->first_ns;
  ls_capture_shift_clocks (self->capture, self->first_ns);
  self->capture->duration_ns = self->last_ns - self->first_ns;

  ls_builder_write_lanes (self, progress);
  if (!ls_builder_check (self, error) || !ls_capture_check_limits (self->capture, error))
    return NULL;
  feeds_gpu = g_new0 (gboolean, self->capture->lanes->len);
  ls_builder_write_links (self, feeds_gpu);
  ls_builder_arrange_lanes (self, feeds_gpu);
  return ls_builder_check (self, error) ? ls_capture_ref (self->capture) : NULL;
}
