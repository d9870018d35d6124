#include "app/record/vulkan/queues.h"

#include <stdio.h>

#include "app/record/vulkan/instance.h"

#define CALIBRATION_INTERVAL_NS 250000000
#define MAX_TITLE_BYTES 160

static void
clear_queue (LsVkObject *object)
{
  LsVkQueue *self = (LsVkQueue *) object;

  for (uint32_t i = 0; i < self->n_labels && i < LS_VK_MAX_QUEUE_LABELS; i++)
    ls_vk_name_unref (self->labels[i]);
  ls_vk_name_unref (self->name);
  ls_vk_spans_forget (&self->spans);
  if (self->jobs != NULL)
    ls_vk_jobs_free (self->jobs);
}

void
ls_vk_add_queue (LsVkDevice *device, VkQueue handle, uint32_t family, uint32_t index)
{
  LsVkQueue *self;

  /* Two threads may ask for one queue at once. */
  pthread_mutex_lock (&device->objects.names_lock);
  self = handle != NULL && ls_vk_find_queue (device, handle) == NULL ? ls_vk_objects_add (
             &device->objects,
             (LsVkObject){ (uintptr_t) handle, LS_VK_OBJECT_QUEUE, .clear = clear_queue },
             sizeof *self)
                                                                     : NULL;
  if (self != NULL)
    {
      self->device = device;
      self->family = family;
      self->index = index;
    }
  pthread_mutex_unlock (&device->objects.names_lock);
}

void
ls_vk_begin_queue_label (LsVkDevice *device, VkQueue handle, const char *text)
{
  LsVkQueue *self = ls_vk_find_queue (device, handle);

  if (self == NULL)
    return;
  if (self->n_labels < LS_VK_MAX_QUEUE_LABELS)
    self->labels[self->n_labels] = ls_vk_name_new (text);
  self->n_labels++;
  ls_vk_write_label (LS_ENTRY_LABEL_BEGIN, text);
}

void
ls_vk_end_queue_label (LsVkDevice *device, VkQueue handle)
{
  LsVkQueue *self = ls_vk_find_queue (device, handle);

  if (self == NULL || self->n_labels == 0)
    return;
  if (--self->n_labels < LS_VK_MAX_QUEUE_LABELS)
    ls_vk_name_unref (self->labels[self->n_labels]);
  ls_vk_write_label (LS_ENTRY_LABEL_END, NULL);
}

static uint32_t
get_valid_bits (const LsVkQueue *self)
{
  return self->device->timer->families[self->family].timestampValidBits;
}

/* A device's queues share a clock, though some may see fewer of its bits. */
static uint64_t
get_clock_key (const LsVkQueue *self)
{
  return LS_VK_KEY_TAG | (uint64_t) self->device->owner.number << 32 | get_valid_bits (self);
}

static void
make_title (const LsVkQueue *self, char *title)
{
  VkQueueFlags flags = self->device->timer->families[self->family].queueFlags;
  uint32_t device_number = self->device->owner.number;
  int length;

  if (self->name != NULL)
    length = snprintf (title, MAX_TITLE_BYTES, "%s", self->name->text);
  else
    length = snprintf (title, MAX_TITLE_BYTES, "%s queue %u.%u",
                       flags & VK_QUEUE_GRAPHICS_BIT   ? "Graphics"
                       : flags & VK_QUEUE_COMPUTE_BIT  ? "Compute"
                       : flags & VK_QUEUE_TRANSFER_BIT ? "Transfer"
                                                       : "Other",
                       self->family, self->index);
  if (self->name == NULL && device_number > 0)
    snprintf (title + length, MAX_TITLE_BYTES - (size_t) length, " of device %u",
              device_number + 1);
}

static void
describe (LsVkQueue *self)
{
  const LsVkTimer *timer = self->device->timer;
  const uint64_t fields[LS_N_QUEUE_FIELDS] = {
    [LS_QUEUE_FIELD_KEY] = LS_VK_KEY_TAG | (uint64_t) self->device->owner.number << 32
                           | self->family << 16 | self->index,
    [LS_QUEUE_FIELD_GPU] = timer->gpu_key,
    [LS_QUEUE_FIELD_CLOCK] = get_clock_key (self),
    [LS_QUEUE_FIELD_VALID_BITS] = get_valid_bits (self),
    [LS_QUEUE_FIELD_PERIOD] = ls_inject_double (timer->period_ns),
  };
  char title[MAX_TITLE_BYTES];

  self->spans.queue_key = fields[LS_QUEUE_FIELD_KEY];
  self->spans.mask = UINT64_MAX >> (64 - get_valid_bits (self));
  make_title (self, title);
  ls_inject_write (LS_ENTRY_QUEUE, ls_inject_now (), fields, LS_N_QUEUE_FIELDS, title,
                   strlen (title));
}

static void
calibrate (LsVkQueue *self, int64_t now_ns)
{
  static const VkCalibratedTimestampInfoEXT domains[] = {
    { VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT, .timeDomain = VK_TIME_DOMAIN_DEVICE_EXT },
    { VK_STRUCTURE_TYPE_CALIBRATED_TIMESTAMP_INFO_EXT,
      .timeDomain = VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT },
  };
  const LsVkDevice *device = self->device;
  uint64_t fields[LS_N_GPU_CLOCK_FIELDS] = { [LS_GPU_CLOCK_FIELD_KEY] = get_clock_key (self) };
  uint64_t readings[2];

  self->calibrated_ns = now_ns;
  if (!device->timer->can_calibrate
      || device->next.vkGetCalibratedTimestampsEXT (device->handle, 2, domains, readings,
                                                    &fields[LS_GPU_CLOCK_FIELD_DEVIATION])
             != VK_SUCCESS)
    return;
  fields[LS_GPU_CLOCK_FIELD_TICKS] = readings[0];
  ls_inject_write (LS_ENTRY_GPU_CLOCK, (int64_t) readings[1], fields, LS_N_GPU_CLOCK_FIELDS, NULL,
                   0);
}

/* Under the timer's lock. */
static void
collect (LsVkTimer *timer)
{
  for (LsVkQueue *queue = timer->queues; queue != NULL; queue = queue->next)
    ls_vk_jobs_collect (queue->jobs, &queue->spans);
}

static void
start_timing (LsVkQueue *self)
{
  LsVkTimer *timer = self->device->timer;

  if (ls_vk_timer_can_time (timer, self->family))
    self->jobs = ls_vk_jobs_new (timer, self->family);
  if (self->jobs == NULL)
    {
      ls_vk_write_notice ("GPU work is not recorded for one of the program’s Vulkan queues, as its "
                          "driver offers no timestamps there.");
      return;
    }
  self->next = timer->queues;
  timer->queues = self;
}

bool
ls_vk_queue_prepare (LsVkQueue *self)
{
  LsVkName *name = ls_vk_acquire_name (self->device, self->object.handle);
  bool is_new = !self->is_described || name != self->name;
  int64_t now_ns = ls_inject_now ();

  ls_vk_name_unref (self->name);
  self->name = name;
  if (!self->is_described)
    start_timing (self);
  self->is_described = true;
  if (self->jobs == NULL)
    return false;
  if (is_new)
    describe (self);
  collect (self->device->timer);
  if (now_ns - self->calibrated_ns >= CALIBRATION_INTERVAL_NS)
    calibrate (self, now_ns);
  return true;
}

void
ls_vk_collect (LsVkDevice *device)
{
  LsVkTimer *timer = device->timer;

  if (timer == NULL || timer->n_jobs == 0 || pthread_mutex_trylock (&timer->lock) != 0)
    return;
  collect (timer);
  pthread_mutex_unlock (&timer->lock);
}

void
ls_vk_collect_last (LsVkDevice *device)
{
  if (device->timer == NULL)
    return;
  /* The program's work is over, but it may have learnt so from a semaphore, just before the layer's
   * fence is signalled. */
  if (device->timer->n_jobs > 0)
    device->next.vkDeviceWaitIdle (device->handle);
  ls_vk_collect (device);
  for (LsVkQueue *queue = device->timer->queues; queue != NULL; queue = queue->next)
    calibrate (queue, ls_inject_now ());
}
