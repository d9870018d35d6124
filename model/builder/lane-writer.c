/* Turns each track's sorted events into the rows of its lanes. */
#include <math.h>

#include "model/base/varint.h"
#include "model/builder/builder-private.h"
#include "model/builder/nester.h"
#include "model/builder/packer.h"
#include "model/builder/system-rows.h"
#include "model/builder/thread-states.h"

typedef struct
{
  LsBuilder *builder;
  LsRowContext context;
  LsNester *nester;
  LsPacker packers[LS_N_ROW_ROLES];
  LsProgress *progress;
  double progress_at_start;
  guint64 n_written;

  /* Of the track being written. */
  LsLane *lane;
  LsLane *api_lane;
  const char *api;
  gint64 busy_until_ns;
} LaneWriter;

static gboolean
next_record (LaneWriter *self, LsTrack *track, LsRecord *record)
{
  if (self->n_written % LS_BLOCK_EVENTS == 0)
    ls_progress_set (self->progress, self->progress_at_start
                                         + (1 - self->progress_at_start) * (double) self->n_written
                                               / (double) self->builder->n_events);
  if (ls_builder_should_stop (self->builder, self->n_written)
      || !ls_sorter_next (track->events, record))
    return FALSE;
  self->n_written++;
  return TRUE;
}

static void
write_values (LaneWriter *self, LsTrack *track)
{
  const LsCapture *capture = self->builder->capture;
  LsLane *lane = self->lane;
  LsRecord record;
  gboolean has_more = next_record (self, track, &record);

  lane->minimum = lane->maximum = NAN;
  while (has_more)
    {
      double value = ls_double_of_bits (record.value);
      LsEvent point = { .start_ns = record.key - capture->origin_ns, .flags = LS_EVENT_INCOMPLETE };

      if (isfinite (value))
        {
          point.value = record.value;
          point.flags = 0;
          lane->minimum = fmin (lane->minimum, value);
          lane->maximum = fmax (lane->maximum, value);
        }
      has_more = next_record (self, track, &record);
      point.end_ns = has_more ? record.key - capture->origin_ns : capture->duration_ns;
      ls_packer_add (&self->packers[LS_ROW_VALUES], &point);
    }
}

static inline LsEvent
make_event (LaneWriter *self, const LsRecord *record)
{
  const LsCapture *capture = self->builder->capture;
  LsEvent event = { .start_ns = record->key - capture->origin_ns,
                    .label = record->label,
                    .args = record->args,
                    .end_args = record->extra };

  if (record->flags & LS_WAITING_QUEUED_JOB)
    event.value = record->offset + 1;
  if (record->flags & LS_WAITING_UNCLOSED)
    {
      ls_builder_complain (self->builder, LS_PROBLEM_UNCLOSED_SLICE, record);
      event.end_ns = capture->duration_ns;
      event.flags = LS_EVENT_INCOMPLETE;
    }
  else
    event.end_ns = event.start_ns + ls_duration_of_subkey (record->subkey);
  return event;
}

static inline LsRowRole
choose_role (const LsTrack *track, const LsRecord *record, LsLabelKind kind)
{
  if (record->flags & LS_WAITING_VSYNC)
    return LS_ROW_VSYNCS;
  if (record->flags & LS_WAITING_INSTANT)
    return LS_ROW_INSTANTS;
  if (track->kind == LS_LANE_ASYNC)
    return LS_ROW_ASYNC;
  if (track->kind == LS_LANE_GPU)
    return kind == LS_LABEL_GPU_JOB ? LS_ROW_JOBS : LS_ROW_ANNOTATIONS;
  return kind == LS_LABEL_ANNOTATION ? LS_ROW_ANNOTATIONS : LS_ROW_NESTED;
}

static void
note_api (LaneWriter *self, guint32 label)
{
  const char *api = g_ptr_array_index (self->builder->label_apis, label);

  if (api != NULL && api != self->api)
    self->api = self->api == NULL || g_str_equal (self->api, api) ? api : "";
}

static void
write_span (LaneWriter *self, LsTrack *track, const LsRecord *record)
{
  LsRowRole role = choose_role (track, record,
                                ls_capture_get_label (self->builder->capture, record->label)->kind);
  LsEvent event = make_event (self, record);
  gboolean overlaps = FALSE;
  LsEventId id = role == LS_ROW_NESTED ? ls_nester_add (self->nester, &event, &overlaps)
                                       : ls_packer_add (&self->packers[role], &event);

  if (overlaps)
    ls_builder_complain (self->builder, LS_PROBLEM_OVERLAP, record);
  if (role == LS_ROW_NESTED)
    note_api (self, record->label);
  if (ls_row_role_is_work (role) && event.end_ns > self->busy_until_ns)
    {
      self->lane->busy_ns += event.end_ns - MAX (event.start_ns, self->busy_until_ns);
      self->busy_until_ns = event.end_ns;
    }
  if (record->value != 0 && role != LS_ROW_ASYNC)
    {
      LsRecord end = { .key = (gint64) record->value,
                       .subkey = event.start_ns,
                       .value = id,
                       .rank = LS_LINK_END_CORRELATED };

      ls_sorter_push (self->builder->link_ends, &end);
    }
}

static LsLane *
keep_lane (LsCapture *capture, const LsTrack *track, LsLane *lane)
{
  lane->id = g_strdup (track->id);
  lane->name = g_strdup (track->name);
  lane->index = capture->lanes->len;
  g_ptr_array_add (capture->lanes, lane);
  return lane;
}

static void
finish_lanes (LaneWriter *self, LsTrack *track)
{
  LsCapture *capture = self->builder->capture;

  ls_nester_finish (self->nester, self->lane, self->api_lane);
  for (guint role = 0; role < LS_N_ROW_ROLES; role++)
    ls_packer_finish (&self->packers[role], self->lane);

  if (self->lane->rows->len + self->api_lane->rows->len > 0)
    track->lane = keep_lane (capture, track, g_steal_pointer (&self->lane));
  if (self->api_lane->rows->len > 0)
    {
      self->api_lane->api = self->api && *self->api ? g_strdup (self->api) : NULL;
      self->api_lane->busy_ns =
          (gint64) ls_row_get_root (ls_lane_get_row (self->api_lane, 0))->busy_ns;
      track->api_lane = keep_lane (capture, track, g_steal_pointer (&self->api_lane));
    }
  g_clear_pointer (&self->lane, ls_lane_free);
  g_clear_pointer (&self->api_lane, ls_lane_free);
}

static void
write_track (LaneWriter *self, LsTrack *track)
{
  LsRecord record;
  gint64 running_ns;

  ls_builder_pair_track (self->builder, track);
  self->lane = ls_lane_new (track->kind, track->group);
  self->api_lane = ls_lane_new (LS_LANE_API, track->group);
  self->api = NULL;
  self->busy_until_ns = 0;
  ls_write_queue (self->builder, &self->context, track, self->lane);
  running_ns = ls_write_states (self->builder, &self->context, track, self->lane);
  ls_write_samples (self->builder, &self->context, track, self->lane);
  if (track->kind == LS_LANE_COUNTER)
    write_values (self, track);
  else if (track->kind == LS_LANE_CORE)
    ls_write_core (self->builder, &self->context, track, self->lane);
  else if (track->kind == LS_LANE_FRAMES)
    ls_write_frames (self->builder, &self->context, track, self->lane);
  else
    while (next_record (self, track, &record))
      write_span (self, track, &record);
  /* The scheduler knows better than slices, which may merely wait. */
  if (track->has_states)
    self->lane->busy_ns = running_ns;
  finish_lanes (self, track);
}

void
ls_builder_write_lanes (LsBuilder *self, LsProgress *progress)
{
  LaneWriter writer = {
    .builder = self,

    .progress = progress,
    .progress_at_start = progress ? MAX (ls_progress_get (progress), 0) : 0,
  };

  ls_builder_label_scheduling (self);
  ls_builder_find_whole_scheduling (self);
  ls_row_context_init (&writer.context, self->capture, self->chunks);
  writer.nester = ls_nester_new (&writer.context);
  for (guint role = 0; role < LS_N_ROW_ROLES; role++)
    ls_packer_init (&writer.packers[role], &writer.context, (LsRowRole) role);

  for (guint i = 0; i < self->tracks->len; i++)
    write_track (&writer, ls_builder_get_track (self, i));

  ls_nester_free (writer.nester);
  ls_row_context_clear (&writer.context);
}
