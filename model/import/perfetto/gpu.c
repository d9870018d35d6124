#include "model/import/perfetto/gpu.h"

enum
{
  STAGE_ID = 1,
  STAGE_DURATION = 2,
  STAGE_QUEUE_INDEX = 3,
  STAGE_KIND_INDEX = 4,
  STAGE_CONTEXT = 5,
  STAGE_EXTRA = 6,
  STAGE_SPECIFICATIONS = 7,
  STAGE_RENDER_TARGET = 8,
  STAGE_RENDER_PASS = 9,
  STAGE_SUBMISSION = 10,
  STAGE_GPU = 11,
  STAGE_COMMAND_BUFFER = 12,
  STAGE_QUEUE_ID = 13,
  STAGE_KIND_ID = 14,
  STAGE_NAME = 17,
  STAGE_AWAITED = 18,
  STAGE_NAME_ID = 20
};
enum
{
  LISTED_QUEUE = 2,
  LISTED_KIND = 3
};
enum
{
  PAIR_NAME = 1,
  PAIR_VALUE = 2
};
enum
{
  CONTEXT_PID = 2
};
enum
{
  COUNTERS_DESCRIPTOR = 1,
  COUNTERS_VALUE = 2,
  COUNTERS_GPU = 3,
  COUNTERS_DESCRIPTOR_ID = 4
};
enum
{
  INTERNED_DESCRIPTOR = 2,
  INTERNED_GPU = 3
};
enum
{
  DESCRIPTOR_COUNTER = 1
};
enum
{
  COUNTER_ID = 1,
  COUNTER_NAME = 2,
  COUNTER_DIRECTION = 11
};
enum
{
  LOOKS_FORWARD = 2
};
enum
{
  VALUE_ID = 1,
  VALUE_INT = 2,
  VALUE_DOUBLE = 3
};
enum
{
  INFO_GPU = 1,
  INFO_GPU_NAME = 1
};
enum
{
  VULKAN_SUBMIT = 2
};
enum
{
  SUBMIT_DURATION = 1,
  SUBMIT_PID = 2,
  SUBMIT_TID = 3,
  SUBMIT_QUEUE = 4,
  SUBMIT_ID = 6
};

typedef struct
{
  LsIdKey key;
  LsGroup *group;
  gboolean is_used;
} Gpu;

typedef struct
{
  LsIdKey key;
  char *name;
  gboolean looks_forward;
} Description;

typedef struct
{
  LsIdKey key;
  LsTrack *track;
  gboolean is_open; /* the interval that starts at @last has no value yet */
  LsOccurrence last;
  double last_value;
} Counter;

struct _LsPerfettoGpus
{
  LsBuilder *builder;
  GHashTable *gpus;
  guint n_described;
  GHashTable *descriptions; /* of counters, and of the queues and stages that old drivers list */
  GHashTable *counters;
};

static void
free_description (gpointer data)
{
  Description *description = data;

  g_free (description->name);
  g_free (description);
}

LsPerfettoGpus *
ls_perfetto_gpus_new (LsBuilder *builder)
{
  LsPerfettoGpus *self = g_new (LsPerfettoGpus, 1);

  *self = (LsPerfettoGpus){ builder, ls_id_table_new (g_free), 0,
                            ls_id_table_new (free_description), ls_id_table_new (g_free) };
  return self;
}

void
ls_perfetto_gpus_free (LsPerfettoGpus *self)
{
  g_hash_table_unref (self->gpus);
  g_hash_table_unref (self->descriptions);
  g_hash_table_unref (self->counters);
  g_free (self);
}

static Gpu *
get_gpu (LsPerfettoGpus *self, guint32 number)
{
  Gpu *gpu = ls_id_table_ensure (self->gpus, 0, number, sizeof *gpu);

  if (gpu->group == NULL)
    {
      g_autofree char *id = g_strdup_printf ("%u", number);

      gpu->group = ls_builder_add_group (self->builder, LS_GROUP_GPU, id);
    }
  return gpu;
}

void
ls_perfetto_gpus_describe (LsPerfettoGpus *self, const LsWireMessage *info)
{
  self->n_described = 0;
  for (LsReader rest = info->all, gpu; ls_wire_next_bytes (&rest, INFO_GPU, &gpu);)
    {
      g_autofree char *name = ls_wire_dup_text (ls_wire_find (gpu, INFO_GPU_NAME).bytes);
      LsGroup *group = get_gpu (self, self->n_described++)->group;

      g_free (group->detail);
      group->detail = *name ? g_utf8_make_valid (name, -1) : NULL;
    }
}

static Description *
describe (LsPerfettoGpus *self, guint64 scope, guint64 id, LsReader name)
{
  Description *description =
      ls_id_table_ensure (self->descriptions, scope, id, sizeof *description);

  g_free (description->name);
  description->name = ls_wire_dup_text (name);
  return description;
}

/* @list is LISTED_QUEUE or LISTED_KIND. */
static char *
dup_specified_name (LsPerfettoGpus *self, const LsPerfettoPacket *packet,
                    const LsWireMessage *stage, guint list)
{
  guint id_field = list == LISTED_QUEUE ? STAGE_QUEUE_ID : STAGE_KIND_ID;
  guint64 id = ls_wire_get (stage, id_field);

  if (ls_wire_has (stage, id_field))
    {
      LsReader name =
          ls_perfetto_sequence_get_text (packet->sequence, LS_INTERNED_GPU_SPECIFICATION, id);

      if (ls_wire_size (name) > 0)
        return ls_wire_dup_text (name);
    }
  else
    {
      const Description *listed;

      id = ls_wire_get (stage, list == LISTED_QUEUE ? STAGE_QUEUE_INDEX : STAGE_KIND_INDEX);
      listed = ls_id_table_find (self->descriptions, list, id);
      if (listed != NULL && *listed->name != '\0')
        return g_strdup (listed->name);
    }
  return g_strdup_printf ("%s %" G_GUINT64_FORMAT, list == LISTED_QUEUE ? "Queue" : "Stage", id);
}

static guint32
get_stage_label (LsPerfettoGpus *self, const LsPerfettoPacket *packet, const LsWireMessage *stage)
{
  LsReader own = ls_wire_has (stage, STAGE_NAME_ID) ? ls_perfetto_sequence_get_text (
                     packet->sequence, LS_INTERNED_EVENT_NAME, ls_wire_get (stage, STAGE_NAME_ID))
                                                    : ls_wire_get_bytes (stage, STAGE_NAME);
  g_autofree char *name = ls_wire_size (own) > 0
                              ? ls_wire_dup_text (own)
                              : dup_specified_name (self, packet, stage, LISTED_KIND);

  return ls_builder_intern_label (self->builder, name, "render stage", LS_LABEL_GPU_JOB);
}

static guint32
store_stage_arguments (const LsPerfettoPacket *packet, const LsWireMessage *stage)
{
  static const char *const handles[] = { [STAGE_CONTEXT] = "context",
                                         [STAGE_RENDER_TARGET] = "render_target",
                                         [STAGE_RENDER_PASS] = "render_pass",
                                         [STAGE_COMMAND_BUFFER] = "command_buffer" };
  LsWireField pid = ls_wire_find (
      ls_perfetto_sequence_get_message (packet->sequence, LS_INTERNED_GRAPHICS_CONTEXT,
                                        ls_wire_get (stage, STAGE_CONTEXT)),
      CONTEXT_PID);

  if (pid.number != 0)
    ls_arguments_add_integer (packet->arguments, "pid", (gint64) pid.value);
  if (ls_wire_has (stage, STAGE_SUBMISSION))
    ls_arguments_add_integer (packet->arguments, "submission_id",
                              (gint64) ls_wire_get (stage, STAGE_SUBMISSION));
  for (guint i = 0; i < G_N_ELEMENTS (handles); i++)
    if (handles[i] != NULL && ls_wire_get (stage, i) != 0)
      ls_arguments_add_hex (packet->arguments, handles[i], ls_wire_get (stage, i));
  for (LsReader rest = stage->all, pair; ls_wire_next_bytes (&rest, STAGE_EXTRA, &pair);)
    {
      g_autofree char *key = ls_wire_dup_text (ls_wire_find (pair, PAIR_NAME).bytes);

      ls_perfetto_add_text (packet, key, ls_wire_find (pair, PAIR_VALUE).bytes);
    }
  return ls_arguments_store (packet->arguments, packet->builder);
}

static guint64
get_correlation (const LsWireMessage *message, guint field)
{
  guint64 id = ls_wire_get (message, field);

  return id != 0 ? ls_perfetto_mix (LS_PERFETTO_ID_SUBMISSION, id) : 0;
}

/* Any stage with an id may be named by a submitter or a waiter, before or after it in the file. */
static void
add_stage_flows (LsBuilder *builder, LsTrack *queue, const LsWireMessage *stage,
                 const LsOccurrence *start)
{
  LsFlowPoint point = { .role = LS_FLOW_FINISH,
                        .time_ns = start->time_ns,
                        .label = start->label,
                        .offset = start->offset };

  for (LsWireNumbers ids = ls_wire_get_numbers (stage, STAGE_AWAITED, LS_WIRE_VARINT);
       ls_wire_numbers_next (&ids);)
    {
      point.key = ls_perfetto_mix (LS_PERFETTO_ID_STAGE_END, ids.value);
      ls_builder_add_flow_point (builder, queue, &point);
    }
  if (!ls_wire_has (stage, STAGE_ID))
    return;
  point.key = ls_perfetto_mix (LS_PERFETTO_ID_STAGE_START, ls_wire_get (stage, STAGE_ID));
  ls_builder_add_flow_point (builder, queue, &point);
  point.key = ls_perfetto_mix (LS_PERFETTO_ID_STAGE_END, ls_wire_get (stage, STAGE_ID));
  point.role = LS_FLOW_START;
  ls_builder_add_flow_point (builder, queue, &point);
}

static void
add_specifications (LsPerfettoGpus *self, LsReader specifications)
{
  for (guint list = LISTED_QUEUE; list <= LISTED_KIND; list++)
    {
      guint index = 0;

      for (LsReader rest = specifications, item; ls_wire_next_bytes (&rest, list, &item);)
        describe (self, list, index++, ls_wire_find (item, PAIR_NAME).bytes);
    }
}

void
ls_perfetto_gpus_add_stage (LsPerfettoGpus *self, const LsPerfettoPacket *packet,
                            const LsWireMessage *stage)
{
  LsOccurrence start = { .correlation = get_correlation (stage, STAGE_SUBMISSION),
                         .offset = packet->offset };
  Gpu *gpu = get_gpu (self, (guint32) ls_wire_get (stage, STAGE_GPU));
  g_autofree char *queue_name = NULL;
  LsTrack *queue;
  gint64 end_ns;

  add_specifications (self, ls_wire_get_bytes (stage, STAGE_SPECIFICATIONS));
  if (!ls_wire_has (stage, STAGE_ID) && !ls_wire_has (stage, STAGE_DURATION))
    return;
  start.time_ns = ls_perfetto_get_time (packet);
  end_ns = ls_perfetto_get_end (packet, start.time_ns, ls_wire_get (stage, STAGE_DURATION), 1);
  if (end_ns == LS_NO_TIME)
    return;
  gpu->is_used = TRUE;
  queue_name = dup_specified_name (self, packet, stage, LISTED_QUEUE);
  queue = ls_processes_get_named (packet->processes, gpu->group, LS_LANE_GPU, queue_name);
  start.label = get_stage_label (self, packet, stage);
  start.args = store_stage_arguments (packet, stage);
  ls_builder_add_job (self->builder, queue, &start, LS_NO_TIME, end_ns);
  add_stage_flows (self->builder, queue, stage, &start);
}

void
ls_perfetto_add_vulkan_event (const LsPerfettoPacket *packet, const LsWireMessage *event)
{
  LsOccurrence start = { .offset = packet->offset };
  LsWireMessage submit;
  gint64 end_ns;

  if (!ls_wire_has (event, VULKAN_SUBMIT)
      || !ls_perfetto_parse (packet, &submit, ls_wire_get_bytes (event, VULKAN_SUBMIT)))
    return;
  start.time_ns = ls_perfetto_get_time (packet);
  end_ns = ls_perfetto_get_end (packet, start.time_ns, ls_wire_get (&submit, SUBMIT_DURATION), 1);
  if (end_ns == LS_NO_TIME)
    return;
  ls_arguments_add_hex (packet->arguments, "queue", ls_wire_get (&submit, SUBMIT_QUEUE));
  ls_arguments_add_integer (packet->arguments, "submission_id",
                            (gint64) ls_wire_get (&submit, SUBMIT_ID));
  start.args = ls_arguments_store (packet->arguments, packet->builder);
  start.label =
      ls_builder_intern_label (packet->builder, "vkQueueSubmit", "vulkan", LS_LABEL_SLICE);
  start.correlation = get_correlation (&submit, SUBMIT_ID);
  ls_builder_add_slice (packet->builder,
                        ls_processes_get_thread (packet->processes,
                                                 ls_perfetto_get_id (&submit, SUBMIT_PID),
                                                 ls_perfetto_get_id (&submit, SUBMIT_TID)),
                        &start, end_ns);
}

/* Most counters say what happened since their last reading, so that is where a value is drawn. */
static void
add_reading (LsPerfettoGpus *self, const Gpu *gpu, guint64 scope, const LsWireMessage *reading,
             const LsOccurrence *point)
{
  guint64 id = ls_wire_get (reading, VALUE_ID);
  const Description *description = ls_id_table_find (self->descriptions, scope, id);
  Counter *counter = ls_id_table_ensure (self->counters, ls_perfetto_mix (scope, gpu->key.id), id,
                                         sizeof *counter);
  double value = ls_wire_has (reading, VALUE_DOUBLE)
                     ? ls_double_of_bits (ls_wire_get (reading, VALUE_DOUBLE))
                     : (double) (gint64) ls_wire_get (reading, VALUE_INT);

  if (counter->track == NULL)
    {
      g_autofree char *number = g_strdup_printf ("Counter %" G_GUINT64_FORMAT, id);

      counter->track = ls_builder_add_track (self->builder, LS_LANE_COUNTER, gpu->group, NULL);
      ls_track_set_name (counter->track,
                         description && *description->name ? description->name : number);
    }
  if (description != NULL && description->looks_forward)
    {
      ls_builder_add_value (self->builder, counter->track, point, value);
      return;
    }
  if (counter->is_open)
    ls_builder_add_value (self->builder, counter->track, &counter->last, value);
  *counter = (Counter){ counter->key, counter->track, TRUE, *point, value };
}

void
ls_perfetto_gpus_add_counters (LsPerfettoGpus *self, const LsPerfettoPacket *packet,
                               const LsWireMessage *event)
{
  LsReader descriptor = ls_wire_get_bytes (event, COUNTERS_DESCRIPTOR);
  guint64 gpu = ls_wire_get (event, COUNTERS_GPU);
  guint64 scope = 0;
  LsOccurrence point = { .offset = packet->offset };
  LsInterned *interned =
      ls_wire_has (event, COUNTERS_DESCRIPTOR_ID) ? ls_perfetto_sequence_find (
          packet->sequence, LS_INTERNED_GPU_COUNTERS, ls_wire_get (event, COUNTERS_DESCRIPTOR_ID))
                                                  : NULL;
  LsWireMessage reading;

  if (interned != NULL)
    {
      LsWireField own_gpu = ls_wire_find (interned->message, INTERNED_GPU);

      scope = ls_perfetto_mix (packet->sequence->key.id, interned->key.id);
      gpu = own_gpu.number != 0 ? own_gpu.value : gpu;
      if (interned->memo == 0)
        descriptor = ls_wire_find (interned->message, INTERNED_DESCRIPTOR).bytes;
      interned->memo = 1;
    }
  for (LsReader item; ls_wire_next_bytes (&descriptor, DESCRIPTOR_COUNTER, &item);)
    describe (self, scope, ls_wire_find (item, COUNTER_ID).value,
              ls_wire_find (item, COUNTER_NAME).bytes)
        ->looks_forward = ls_wire_find (item, COUNTER_DIRECTION).value == LOOKS_FORWARD;
  point.time_ns = ls_wire_has (event, COUNTERS_VALUE) ? ls_perfetto_get_time (packet) : LS_NO_TIME;
  for (LsReader rest = event->all, item;
       point.time_ns != LS_NO_TIME && ls_wire_next_bytes (&rest, COUNTERS_VALUE, &item);)
    if (ls_perfetto_parse (packet, &reading, item)
        && (ls_wire_has (&reading, VALUE_INT) || ls_wire_has (&reading, VALUE_DOUBLE)))
      add_reading (self, get_gpu (self, (guint32) gpu), scope, &reading, &point);
}

void
ls_perfetto_gpus_finish (LsPerfettoGpus *self)
{
  GHashTableIter iter;
  gpointer record;

  for (g_hash_table_iter_init (&iter, self->counters);
       g_hash_table_iter_next (&iter, &record, NULL);)
    {
      const Counter *counter = record;

      if (counter->is_open)
        ls_builder_add_value (self->builder, counter->track, &counter->last, counter->last_value);
    }
  for (guint i = 0; i < self->n_described; i++)
    if (get_gpu (self, i)->group->detail != NULL)
      ls_builder_add_gpu (self->builder, get_gpu (self, i)->group->detail,
                          get_gpu (self, i)->is_used);
}
