#include "model/import/etl/packets.h"

#include "model/import/arguments.h"

/* Real queues hold hundreds. Past this, the ends are missing from the trace. */
#define MAX_OPEN_PACKETS 65536

#define QUEUE_RENDER 0

enum
{
  INTERRUPT_COMPLETED = 1,
  INTERRUPT_PREEMPTED = 2
};

typedef struct
{
  LsIdKey key; /* the context, and a queue packet's sequence or a DMA packet's submission id */
  LsEtlQueue *queue;
  const LsEtlProcess *process; /* may be NULL */
  const char *type;
  LsOccurrence start;
  LsIdKey origin;    /* the key of the queue packet */
  gint64 waiting_ns; /* since when, or LS_NO_TIME */
  gboolean is_work;
  gboolean has_run;
} Packet;

struct _LsEtlPackets
{
  LsBuilder *builder;
  LsEtlSystem *system;
  LsEtlAdapters *adapters;
  GHashTable *queued;
  GHashTable *running;
  LsArguments *arguments;
  guint64 n_submitted;
};

LsEtlPackets *
ls_etl_packets_new (LsBuilder *builder, LsEtlSystem *system, LsEtlAdapters *adapters)
{
  LsEtlPackets *self = g_new (LsEtlPackets, 1);

  *self = (LsEtlPackets){ builder,
                          system,
                          adapters,
                          ls_id_table_new (g_free),
                          ls_id_table_new (g_free),
                          ls_arguments_new (),
                          0 };
  return self;
}

void
ls_etl_packets_free (LsEtlPackets *self)
{
  g_hash_table_unref (self->queued);
  g_hash_table_unref (self->running);
  ls_arguments_free (self->arguments);
  g_free (self);
}

static const char *
name_queue_type (guint32 type)
{
  static const char *const names[] = { "Render", "Deferred", "System",   "Flip",  "Wait",
                                       "Signal", "Device",   "Software", "Paging" };

  return type < G_N_ELEMENTS (names) ? names[type] : "Other";
}

static const char *
name_dma_type (guint32 type)
{
  static const char *const names[] = { "Render", "Paging", "System paging", "Preemption" };

  return type < G_N_ELEMENTS (names) ? names[type] : "Other";
}

static LsOccurrence
describe (LsEtlPackets *self, const Packet *packet, LsLabelKind kind)
{
  g_autofree char *name = packet->process ? ls_etl_dup_process_name (packet->process) : NULL;
  LsOccurrence start = packet->start;

  ls_arguments_add_text (self->arguments, "packet", packet->type, -1);
  ls_arguments_add_hex (self->arguments, "context", packet->origin.scope);
  ls_arguments_add_integer (self->arguments, "sequence", (gint64) packet->origin.id);
  start.label =
      ls_builder_intern_label (self->builder, name ? name : packet->type, packet->type, kind);
  start.args = ls_arguments_store (self->arguments, self->builder);
  return start;
}

/* @end_ns may be LS_NO_TIME. */
static void
add_job (LsEtlPackets *self, const Packet *packet, gint64 end_ns)
{
  LsOccurrence start = describe (self, packet, LS_LABEL_GPU_JOB);
  gint64 submitted_ns = packet->waiting_ns;

  start.time_ns = MAX (start.time_ns, packet->queue->free_since_ns);
  if (submitted_ns == LS_NO_TIME && start.time_ns > packet->start.time_ns)
    submitted_ns = packet->start.time_ns;
  ls_builder_add_job (self->builder, packet->queue->track, &start, submitted_ns, end_ns);
  if (end_ns == LS_NO_TIME)
    return;
  packet->queue->free_since_ns = end_ns;
  packet->queue->busy_ns += end_ns - start.time_ns;
}

static void
add_waiting (LsEtlPackets *self, const Packet *packet, gint64 end_ns)
{
  LsOccurrence start;

  if (packet->has_run)
    return;
  start = describe (self, packet, LS_LABEL_ANNOTATION);
  start.correlation = 0;
  ls_builder_add_waiting (self->builder, packet->queue->track, &start, end_ns);
}

void
ls_etl_packets_finish (LsEtlPackets *self, gint64 end_ns)
{
  GHashTableIter iter;
  gpointer packet;

  g_hash_table_iter_init (&iter, self->running);
  while (g_hash_table_iter_next (&iter, &packet, NULL))
    add_job (self, packet, LS_NO_TIME);
  g_hash_table_iter_init (&iter, self->queued);
  while (g_hash_table_iter_next (&iter, &packet, NULL))
    add_waiting (self, packet, end_ns);
  g_hash_table_remove_all (self->running);
  g_hash_table_remove_all (self->queued);
}

static void
start_queue_packet (LsEtlPackets *self, LsEtlEvent *event)
{
  guint64 context = ls_etl_take_pointer (&event->fields);
  guint32 type = ls_etl_take_32 (&event->fields);
  guint32 sequence = ls_etl_take_32 (&event->fields);
  g_autofree char *name = g_strdup_printf ("%s packet", name_queue_type (type));
  const LsEtlProcess *process;
  LsOccurrence submission;
  Packet *packet;

  if (event->fields.is_short)
    return;
  process = ls_etl_system_get_process (self->system, event->pid);
  packet = ls_id_table_ensure (self->queued, context, sequence, sizeof (Packet));
  if (packet->queue != NULL)
    add_waiting (self, packet, event->time_ns);
  *packet = (Packet){
    .key = packet->key,
    .queue = ls_etl_adapters_get_queue (self->adapters, context, process),
    .process = process,
    .type = name_queue_type (type),
    .start = { .time_ns = event->time_ns,
               .correlation = ++self->n_submitted,
               .offset = event->offset },
    .origin = packet->key,
    .waiting_ns = event->time_ns,
    .is_work = type == QUEUE_RENDER,
  };
  submission = packet->start;
  submission.label = ls_builder_intern_label (self->builder, name, "DxgKrnl", LS_LABEL_SLICE);
  ls_builder_add_instant (self->builder,
                          ls_etl_system_get_thread (self->system, event->pid, event->tid)->track,
                          &submission);
}

/* Fence waits and signals, and packets from before the trace, stop without having started. */
static void
stop_queue_packet (LsEtlPackets *self, LsEtlEvent *event)
{
  guint64 context = ls_etl_take_pointer (&event->fields);
  guint32 sequence;
  gboolean is_preempted;
  Packet *packet;

  ls_etl_skip (&event->fields, 4); /* type */
  sequence = ls_etl_take_32 (&event->fields);
  is_preempted = ls_etl_take_32 (&event->fields) != 0;
  packet = ls_id_table_find (self->queued, context, sequence);
  if (event->fields.is_short || packet == NULL || (is_preempted && packet->has_run))
    return;
  if (packet->queue->is_hardware_scheduled && packet->is_work && !packet->has_run)
    add_job (self, packet, event->time_ns);
  else
    add_waiting (self, packet, event->time_ns);
  g_hash_table_remove (self->queued, packet);
}

static void
start_dma_packet (LsEtlPackets *self, LsEtlEvent *event)
{
  guint64 context = ls_etl_take_pointer (&event->fields);
  guint64 queue_context = ls_etl_take_pointer (&event->fields);
  guint32 type = ls_etl_take_32 (&event->fields);
  guint32 id = (guint32) ls_etl_take (&event->fields, 8);
  LsIdKey origin = { queue_context ? queue_context : context, ls_etl_take_32 (&event->fields) };
  Packet *queued = g_hash_table_lookup (self->queued, &origin);
  Packet *packet;

  if (event->fields.is_short)
    return;
  packet = ls_id_table_ensure (self->running, context, id, sizeof (Packet));
  if (packet->queue != NULL)
    add_job (self, packet, LS_NO_TIME);
  *packet = (Packet){
    .key = packet->key,
    .queue = ls_etl_adapters_get_queue (self->adapters, context, NULL),
    .process = queued ? queued->process : ls_etl_adapters_get_owner (self->adapters, context),
    .type = name_dma_type (type),
    .start = { .time_ns = event->time_ns,
               .correlation = queued ? queued->start.correlation : 0,
               .offset = event->offset },
    .origin = origin,
    .waiting_ns = queued ? queued->waiting_ns : LS_NO_TIME,
  };
  if (queued != NULL)
    {
      queued->has_run = TRUE;
      queued->waiting_ns = LS_NO_TIME;
    }
}

/* The interrupt has the better time. The stop follows it, and serves if it is missing. */
static void
end_dma_packet (LsEtlPackets *self, LsEtlEvent *event)
{
  gboolean is_interrupt = event->kind == LS_ETL_DMA_INTERRUPT;
  guint64 context = ls_etl_take_pointer (&event->fields);
  guint32 outcome;
  Packet *packet, *queued;

  ls_etl_skip (&event->fields, 4); /* type */
  packet = ls_id_table_find (self->running, context, (guint32) ls_etl_take (&event->fields, 8));
  ls_etl_skip (&event->fields, 4); /* sequence */
  outcome = ls_etl_take_32 (&event->fields);
  if (event->fields.is_short || (packet == NULL && !is_interrupt))
    return;
  if (packet == NULL)
    {
      ls_etl_adapters_get_queue (self->adapters, context, NULL)->free_since_ns = event->time_ns;
      ls_etl_report (self->builder, LS_PROBLEM_STRAY_END, event->offset);
      return;
    }
  if (!is_interrupt)
    outcome = outcome ? INTERRUPT_PREEMPTED : INTERRUPT_COMPLETED;
  if (outcome != INTERRUPT_COMPLETED)
    ls_arguments_add_text (self->arguments, "outcome",
                           outcome == INTERRUPT_PREEMPTED ? "preempted" : "faulted", -1);
  add_job (self, packet, event->time_ns);
  queued = g_hash_table_lookup (self->queued, &packet->origin);
  if (queued != NULL && outcome == INTERRUPT_PREEMPTED)
    queued->waiting_ns = event->time_ns;
  g_hash_table_remove (self->running, packet);
}

void
ls_etl_packets_add (LsEtlPackets *self, LsEtlEvent *event)
{
  if (g_hash_table_size (self->queued) + g_hash_table_size (self->running) >= MAX_OPEN_PACKETS)
    {
      ls_etl_report (self->builder, LS_PROBLEM_ESTIMATED_TIMES, event->offset);
      ls_etl_packets_finish (self, event->time_ns);
    }
  if (event->kind == LS_ETL_QUEUE_START)
    start_queue_packet (self, event);
  else if (event->kind == LS_ETL_QUEUE_STOP)
    stop_queue_packet (self, event);
  else if (event->kind == LS_ETL_DMA_START)
    start_dma_packet (self, event);
  else
    end_dma_packet (self, event);
}
