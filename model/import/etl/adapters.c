#include "model/import/etl/adapters.h"

#define UNKNOWN_ADAPTER 0

typedef struct
{
  LsIdKey key;
  LsGroup *group;
  gboolean is_used;
} Adapter;

typedef struct
{
  LsIdKey key; /* the adapter and the node's number */
  char *name;
  LsEtlQueue queue;
} Node;

typedef struct
{
  LsIdKey key;
  guint64 adapter;
  guint32 pid;
} Device;

/* Also a hardware queue, which packets name in a context's place. */
typedef struct
{
  LsIdKey key;
  guint64 device;
  guint32 node;
  guint64 parent; /* a hardware queue's context */
  LsEtlQueue *own_queue;
  guint number; /* of that queue, to tell those of one process apart */
  const LsEtlProcess *user;
} Context;

typedef struct
{
  LsIdKey key;
  LsTrack *track;
} Display;

struct _LsEtlAdapters
{
  LsBuilder *builder;
  LsEtlSystem *system;
  GHashTable *adapters;
  GHashTable *nodes;
  GHashTable *devices;
  GHashTable *contexts;
  GHashTable *displays;
  GPtrArray *own_queues;
  GPtrArray *listed_adapters; /* in the order of their numbers */
};

static void
free_node (gpointer node)
{
  g_free (((Node *) node)->name);
  g_free (node);
}

LsEtlAdapters *
ls_etl_adapters_new (LsBuilder *builder, LsEtlSystem *system)
{
  LsEtlAdapters *self = g_new (LsEtlAdapters, 1);

  *self = (LsEtlAdapters){
    .builder = builder,
    .system = system,
    .adapters = ls_id_table_new (g_free),
    .nodes = ls_id_table_new (free_node),
    .devices = ls_id_table_new (g_free),
    .contexts = ls_id_table_new (g_free),
    .displays = ls_id_table_new (g_free),
    .own_queues = g_ptr_array_new_with_free_func (g_free),
    .listed_adapters = g_ptr_array_new (),
  };
  return self;
}

void
ls_etl_adapters_free (LsEtlAdapters *self)
{
  g_hash_table_unref (self->adapters);
  g_hash_table_unref (self->nodes);
  g_hash_table_unref (self->devices);
  g_hash_table_unref (self->contexts);
  g_hash_table_unref (self->displays);
  g_ptr_array_unref (self->own_queues);
  g_ptr_array_unref (self->listed_adapters);
  g_free (self);
}

char *
ls_etl_dup_process_name (const LsEtlProcess *process)
{
  return process->group->name ? g_strdup (process->group->name)
                              : g_strdup_printf ("Process (%u)", process->pid);
}

static Adapter *
get_adapter (LsEtlAdapters *self, guint64 handle)
{
  Adapter *adapter = ls_id_table_ensure (self->adapters, 0, handle, sizeof (Adapter));

  if (adapter->group == NULL)
    {
      g_autofree char *id = g_strdup_printf ("%u", self->listed_adapters->len);

      adapter->group = ls_builder_add_group (self->builder, LS_GROUP_GPU, id);
      g_ptr_array_add (self->listed_adapters, adapter);
    }
  return adapter;
}

static const char *
name_vendor (guint32 id)
{
  static const struct
  {
    guint32 id;
    const char *name;
  } vendors[] = {
    { 0x1002, "AMD" },
    { 0x10de, "NVIDIA" },
    { 0x1414, "Microsoft" },
    { 0x8086, "Intel" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (vendors); i++)
    if (vendors[i].id == id)
      return vendors[i].name;
  return "Device";
}

static void
add_adapter (LsEtlAdapters *self, LsEtlFields *fields)
{
  guint64 handle = ls_etl_take_pointer (fields);
  guint32 vendor, model;
  LsGroup *group;

  ls_etl_skip (fields, ls_etl_take_32 (fields)); /* PCI configuration space */
  ls_etl_skip (fields, 16);                      /* the chain of linked adapters, and the bus */
  vendor = ls_etl_take_32 (fields);
  model = ls_etl_take_32 (fields);
  if (fields->is_short || vendor == 0)
    return;
  group = get_adapter (self, handle)->group;
  g_free (group->detail);
  group->detail = g_strdup_printf ("%s %04x:%04x", name_vendor (vendor), vendor, model);
}

static void
add_node (LsEtlAdapters *self, LsEtlFields *fields)
{
  static const char *const engines[] = {
    "Other",          "3D",   "Video decode", "Video encode", "Video processing",
    "Scene assembly", "Copy", "Overlay",      "Crypto"
  };
  guint64 adapter = ls_etl_take_pointer (fields);
  guint32 number = ls_etl_take_32 (fields);
  guint32 engine = ls_etl_take_32 (fields);
  g_autofree char *name = ls_etl_take_text (fields);
  Node *node;

  if (fields->is_short)
    return;
  node = ls_id_table_ensure (self->nodes, adapter, number, sizeof (Node));
  g_free (node->name);
  node->name = g_strdup_printf (
      "%s (node %u)", *name ? name : engines[engine < G_N_ELEMENTS (engines) ? engine : 0], number);
}

static void
add_device (LsEtlAdapters *self, LsEtlFields *fields)
{
  Device device = { .pid = (guint32) ls_etl_take_pointer (fields) };

  device.adapter = ls_etl_take_pointer (fields);
  ls_etl_skip (fields, 4); /* the type of client */
  device.key.id = ls_etl_take_pointer (fields);
  if (fields->is_short)
    return;
  get_adapter (self, device.adapter);
  *(Device *) ls_id_table_ensure (self->devices, 0, device.key.id, sizeof device) = device;
}

static void
add_context (LsEtlAdapters *self, LsEtlEvent *event)
{
  LsEtlFields *fields = &event->fields;
  Context context = { 0 };

  if (event->kind == LS_ETL_HARDWARE_QUEUE)
    {
      context.parent = ls_etl_take_pointer (fields);
      ls_etl_take_pointer (fields); /* the program's handle */
    }
  else
    {
      context.device = ls_etl_take_pointer (fields);
      context.node = ls_etl_take_32 (fields);
      ls_etl_skip (fields, 28); /* affinity, sizes of buffers and lists, flags */
    }
  context.key.id = ls_etl_take_pointer (fields);
  if (!fields->is_short)
    *(Context *) ls_id_table_ensure (self->contexts, 0, context.key.id, sizeof context) = context;
}

static void
add_vsync (LsEtlAdapters *self, LsEtlEvent *event)
{
  guint64 adapter = ls_etl_take_pointer (&event->fields);
  LsOccurrence vsync = { .time_ns = event->time_ns, .offset = event->offset };
  guint32 source;
  Display *display;

  ls_etl_skip (&event->fields, 12); /* the target, and the address scanned out */
  source = ls_etl_take_32 (&event->fields);
  if (event->fields.is_short)
    return;
  display = ls_id_table_ensure (self->displays, adapter, source, sizeof (Display));
  if (display->track == NULL)
    {
      g_autofree char *name = g_strdup_printf ("Vsync of display %u", source);
      gboolean is_known = ls_id_table_find (self->adapters, 0, adapter) != NULL;

      display->track = ls_builder_add_track (
          self->builder, LS_LANE_MARKS,
          get_adapter (self, is_known ? adapter : UNKNOWN_ADAPTER)->group, NULL);
      ls_track_set_name (display->track, name);
    }
  vsync.label = ls_builder_intern_label (self->builder, "Vsync", "DxgKrnl", LS_LABEL_ANNOTATION);
  ls_builder_add_vsync (self->builder, display->track, &vsync);
}

void
ls_etl_adapters_add (LsEtlAdapters *self, LsEtlEvent *event)
{
  if (event->kind == LS_ETL_VSYNC)
    add_vsync (self, event);
  else if (event->kind == LS_ETL_ADAPTER)
    add_adapter (self, &event->fields);
  else if (event->kind == LS_ETL_NODE)
    add_node (self, &event->fields);
  else if (event->kind == LS_ETL_DEVICE)
    add_device (self, &event->fields);
  else
    add_context (self, event);
}

/* Both results may be NULL. */
static const Device *
find_device (LsEtlAdapters *self, const Context *context, Node **node)
{
  const Device *device;

  if (context != NULL && context->parent != 0)
    context = ls_id_table_find (self->contexts, 0, context->parent);
  device = context ? ls_id_table_find (self->devices, 0, context->device) : NULL;
  *node = device ? ls_id_table_ensure (self->nodes, device->adapter, context->node, sizeof (Node))
                 : NULL;
  if (device != NULL && (*node)->name == NULL)
    (*node)->name = g_strdup_printf ("Node %u", context->node);
  return device;
}

const LsEtlProcess *
ls_etl_adapters_get_owner (LsEtlAdapters *self, guint64 context)
{
  const Context *known = ls_id_table_find (self->contexts, 0, context);
  Node *node;
  const Device *device = find_device (self, known, &node);

  if (device != NULL && device->pid != LS_ETL_IDLE_ID)
    return ls_etl_system_get_process (self->system, device->pid);
  return known ? known->user : NULL;
}

static void
open_queue (LsEtlAdapters *self, LsEtlQueue *queue, const Node *node, const char *id)
{
  Adapter *adapter = get_adapter (self, node ? node->key.scope : UNKNOWN_ADAPTER);

  adapter->is_used = TRUE;
  queue->track = ls_builder_add_track (self->builder, LS_LANE_GPU, adapter->group, id);
  if (node != NULL)
    {
      ls_track_set_name (queue->track, node->name);
      ls_track_set_sort_index (queue->track, (gint64) node->key.id);
    }
}

static void
update_own_queue (LsEtlAdapters *self, Context *context, const Node *node)
{
  g_autofree char *id = g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", context->key.id);
  g_autofree char *user = context->user ? ls_etl_dup_process_name (context->user) : NULL;
  g_autofree char *name = NULL;

  if (context->own_queue == NULL)
    {
      context->own_queue = g_new0 (LsEtlQueue, 1);
      context->number = self->own_queues->len + 1;
      context->own_queue->is_hardware_scheduled = context->parent != 0;
      g_ptr_array_add (self->own_queues, context->own_queue);
      open_queue (self, context->own_queue, node, id);
    }
  if (node != NULL)
    name =
        g_strdup_printf ("%s, queue %u: %s", node->name, context->number, user ? user : "System");
  else
    name = g_strdup_printf ("Context %u: %s", context->number, user ? user : "System");
  ls_track_set_name (context->own_queue->track, name);
}

LsEtlQueue *
ls_etl_adapters_get_queue (LsEtlAdapters *self, guint64 context, const LsEtlProcess *user)
{
  Context *known = ls_id_table_ensure (self->contexts, 0, context, sizeof (Context));
  gboolean has_new_user = known->user == NULL && user != NULL;
  Node *node;

  if (has_new_user)
    known->user = user;
  if (find_device (self, known, &node) == NULL || known->parent != 0)
    {
      if (known->own_queue == NULL || has_new_user)
        update_own_queue (self, known, node);
      return known->own_queue;
    }
  if (node->queue.track == NULL)
    open_queue (self, &node->queue, node, NULL);
  return &node->queue;
}

void
ls_etl_adapters_finish (LsEtlAdapters *self)
{
  /* Contexts are many and have no order of their own, so the busiest come first. */
  for (guint i = 0; i < self->own_queues->len; i++)
    {
      const LsEtlQueue *queue = g_ptr_array_index (self->own_queues, i);

      ls_track_set_sort_index (queue->track, -queue->busy_ns);
    }
  for (guint i = 0; i < self->listed_adapters->len; i++)
    {
      const Adapter *adapter = g_ptr_array_index (self->listed_adapters, i);

      if (adapter->group->detail != NULL)
        ls_builder_add_gpu (self->builder, adapter->group->detail, adapter->is_used);
    }
}
