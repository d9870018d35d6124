#include "model/import/kernel/gpu-queues.h"

#include "model/base/interner.h"

#include <string.h>

#define UNKNOWN_DEVICE 0

/* What the queues with one name have in common. */
typedef struct
{
  const char *vendor;
  guint n_devices; /* known ones */
  guint16 queue;   /* on one of those */
} Ring;

struct _LsGpuQueues
{
  LsBuilder *builder;
  LsInterner *device_names;
  LsInterner *ring_names;
  LsInterner *queue_keys;
  GArray *groups; /* by device */
  GArray *rings;
  GArray *queues;
  guint n_groups;
};

LsGpuQueues *
ls_gpu_queues_new (LsBuilder *builder)
{
  LsGpuQueues *self = g_new (LsGpuQueues, 1);

  *self = (LsGpuQueues){ .builder = builder,
                         .device_names = ls_interner_new (),
                         .ring_names = ls_interner_new (),
                         .queue_keys = ls_interner_new (),
                         .groups = g_array_new (FALSE, TRUE, sizeof (LsGroup *)),
                         .rings = g_array_new (FALSE, TRUE, sizeof (Ring)),
                         .queues = g_array_new (FALSE, TRUE, sizeof (LsGpuQueue)) };
  ls_interner_add (self->device_names, "", 0);
  return self;
}

void
ls_gpu_queues_free (LsGpuQueues *self)
{
  ls_interner_free (self->device_names);
  ls_interner_free (self->ring_names);
  ls_interner_free (self->queue_keys);
  g_array_unref (self->groups);
  g_array_unref (self->rings);
  g_array_unref (self->queues);
  g_free (self);
}

static guint32
add_name (LsInterner *names, GArray *records, const char *name)
{
  guint32 index = ls_interner_add (names, name, strlen (name));

  g_array_set_size (records, ls_interner_get_count (names));
  return index;
}

guint16
ls_gpu_queues_add (LsGpuQueues *self, const char *vendor, const char *device, const char *ring)
{
  guint32 key[2];
  guint32 index;
  Ring *namesakes;

  if (self->queues->len == G_MAXUINT16)
    return LS_NO_GPU_QUEUE;
  key[0] = add_name (self->device_names, self->groups, device ? device : "");
  key[1] = add_name (self->ring_names, self->rings, ring);
  index = ls_interner_add (self->queue_keys, key, sizeof key);
  namesakes = &g_array_index (self->rings, Ring, key[1]);
  if (vendor != NULL)
    namesakes->vendor = vendor;
  if (index == self->queues->len)
    {
      g_array_append_vals (self->queues, &(LsGpuQueue){ .device = key[0], .ring = key[1] }, 1);
      if (key[0] != UNKNOWN_DEVICE)
        *namesakes = (Ring){ namesakes->vendor, namesakes->n_devices + 1, (guint16) (index + 1) };
    }
  return (guint16) (index + 1);
}

LsGpuQueue *
ls_gpu_queues_get (const LsGpuQueues *self, guint16 number)
{
  return &g_array_index (self->queues, LsGpuQueue, number - 1);
}

gboolean
ls_gpu_queues_has_device (const LsGpuQueues *self, guint16 number)
{
  return number != LS_NO_GPU_QUEUE && ls_gpu_queues_get (self, number)->device != UNKNOWN_DEVICE;
}

guint16
ls_gpu_queues_resolve (const LsGpuQueues *self, guint16 number)
{
  const Ring *ring = &g_array_index (self->rings, Ring, ls_gpu_queues_get (self, number)->ring);

  return ring->n_devices == 1 ? ring->queue : number;
}

static const char *
find_vendor (const LsGpuQueues *self, guint32 device)
{
  for (guint i = 0; i < self->queues->len; i++)
    {
      const LsGpuQueue *queue = &g_array_index (self->queues, LsGpuQueue, i);
      const char *vendor = g_array_index (self->rings, Ring, queue->ring).vendor;

      if (queue->device == device && vendor != NULL)
        return vendor;
    }
  return NULL;
}

static LsGroup *
add_group (LsGpuQueues *self, guint32 device)
{
  g_autofree char *id = g_strdup_printf ("%u", self->n_groups++);
  g_autofree char *place = g_utf8_make_valid (ls_interner_get (self->device_names, device), -1);
  const char *vendor = find_vendor (self, device);
  LsGroup *group = ls_builder_add_group (self->builder, LS_GROUP_GPU, id);

  group->name =
      g_strconcat (vendor ? vendor : "", vendor ? " " : "", "GPU", *place ? " " : "", place, NULL);
  ls_builder_add_gpu (self->builder, group->name, TRUE);
  return group;
}

LsTrack *
ls_gpu_queues_get_track (LsGpuQueues *self, guint16 number)
{
  LsGpuQueue *queue = ls_gpu_queues_get (self, number);
  LsGroup **group = &g_array_index (self->groups, LsGroup *, queue->device);

  if (*group == NULL)
    *group = add_group (self, queue->device);
  if (queue->track == NULL)
    {
      queue->track = ls_builder_add_track (self->builder, LS_LANE_GPU, *group, NULL);
      ls_track_set_name (queue->track, ls_interner_get (self->ring_names, queue->ring));
      /* The most used ring comes first. */
      ls_track_set_sort_index (queue->track,
                               -(gint64) MAX (queue->n_jobs[FALSE], queue->n_jobs[TRUE]));
    }
  return queue->track;
}
