#include "model/builder/system-rows.h"

#include "model/base/varint.h"
#include "model/builder/packer.h"
#include "model/builder/queue-stack.h"

#define NS_PER_MS 1e6

/* A sorter being read, with times from the capture's start. */
typedef struct
{
  LsBuilder *builder;
  LsSorter *sorter; /* may be NULL */
  guint64 n_read;
  LsRecord record;
  gint64 time_ns; /* the capture's end, after the last record */
} Reading;

static gboolean
read_next (Reading *self)
{
  gboolean has_record = self->sorter != NULL
                        && !ls_builder_should_stop (self->builder, self->n_read++)
                        && ls_sorter_next (self->sorter, &self->record);

  self->time_ns = has_record ? self->record.key - self->builder->capture->origin_ns
                             : self->builder->capture->duration_ns;
  return has_record;
}

void
ls_builder_label_scheduling (LsBuilder *self)
{
  static const char *const state_ids[] = LS_STATE_IDS;

  if (!self->has_scheduling)
    return;
  for (guint state = 0; state < G_N_ELEMENTS (state_ids); state++)
    self->state_labels[state] =
        ls_builder_intern_label (self, state_ids[state], "", LS_LABEL_STATE);
  for (guint i = 0; i < self->tracks->len; i++)
    {
      LsTrack *track = ls_builder_get_track (self, i);
      g_autofree char *name = track->name && track->id
                                  ? g_strdup_printf ("%s (%s)", track->name, track->id)
                                  : g_strconcat (track->name ? track->name : "", track->id, NULL);

      if (track->kind == LS_LANE_THREAD)
        track->label = ls_builder_intern_label (
            self, name, track->group->name ? track->group->name : "", LS_LABEL_THREAD);
    }
}

/* The label of the thread that a record names in its value; 0 for none. */
static guint32
get_thread_label (const Reading *reading)
{
  return reading->record.value > 0
             ? ls_builder_get_track (reading->builder, (guint32) reading->record.value - 1)->label
             : 0;
}

void
ls_write_queue (LsBuilder *builder, LsRowContext *context, LsTrack *queue, LsLane *lane)
{
  Reading reading = { builder, queue->waiting };
  LsQueueStack *stack = queue->waiting ? ls_queue_stack_new (context) : NULL;

  while (read_next (&reading))
    {
      gint64 wait_ns = reading.record.subkey - reading.record.key;

      ls_queue_stack_add (stack,
                          &(LsEvent){ reading.time_ns, reading.time_ns + wait_ns, (guint64) wait_ns,
                                      reading.record.label, .args = reading.record.args });
    }
  if (stack != NULL)
    ls_queue_stack_finish (stack, lane);
}

void
ls_write_samples (LsBuilder *builder, LsRowContext *context, LsTrack *thread, LsLane *lane)
{
  Reading reading = { builder, thread->samples };
  const LsRecord *record = &reading.record;
  LsPacker packer;

  ls_packer_init (&packer, context, LS_ROW_SAMPLES);
  while (read_next (&reading))
    {
      guint32 function = ls_capture_get_stack (builder->capture, record->extra)->function;

      ls_packer_add (&packer, &(LsEvent){ reading.time_ns, reading.time_ns, record->value, function,
                                          record->label, .stack = record->extra,
                                          .flags = (guint8) record->flags });
    }
  ls_packer_finish (&packer, lane);
}

void
ls_write_core (LsBuilder *builder, LsRowContext *context, LsTrack *core, LsLane *lane)
{
  Reading reading = { builder, core->events };
  gboolean has_more = read_next (&reading);
  LsPacker packer;

  ls_packer_init (&packer, context, LS_ROW_CORE);
  while (has_more)
    {
      LsEvent run = { .start_ns = reading.time_ns, .label = get_thread_label (&reading) };

      has_more = read_next (&reading);
      /* A switch to idle is kept, without length, so that every switch is one event. */
      run.end_ns = run.label != 0 ? reading.time_ns : run.start_ns;
      lane->busy_ns += run.end_ns - run.start_ns;
      ls_packer_add (&packer, &run);
    }
  ls_packer_finish (&packer, lane);
}

/* Zoomed out, frames blur into a band, so their times are also plotted as a counter. */
void
ls_write_frames (LsBuilder *builder, LsRowContext *context, LsTrack *stream, LsLane *lane)
{
  Reading reading = { builder, stream->events };
  gboolean has_more = read_next (&reading);
  LsPacker frames;
  LsPacker plot;

  ls_packer_init (&frames, context, LS_ROW_FRAMES);
  ls_packer_init (&plot, context, LS_ROW_VALUES);
  while (has_more)
    {
      LsEvent frame = { reading.time_ns,
                        0,
                        reading.record.value,
                        reading.record.label,
                        .args = reading.record.args,
                        .flags = (guint8) reading.record.flags };
      double time_ms = (double) frame.value / NS_PER_MS;

      has_more = read_next (&reading);
      frame.end_ns = MIN (frame.start_ns + (gint64) frame.value, reading.time_ns);
      ls_packer_add (&frames, &frame);
      ls_packer_add (&plot, &(LsEvent){ frame.start_ns, has_more ? reading.time_ns : frame.end_ns,
                                        ls_bits_of_double (time_ms), .flags = frame.flags });
      lane->maximum = MAX (lane->maximum, time_ms);
    }
  ls_packer_finish (&frames, lane);
  ls_packer_finish (&plot, lane);
}
