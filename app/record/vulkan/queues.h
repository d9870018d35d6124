/* Queues, and the collecting of their finished jobs. */
#pragma once

#include "app/record/vulkan/jobs.h"
#include "app/record/vulkan/spans.h"

#define LS_VK_MAX_QUEUE_LABELS 8

struct _LsVkQueue
{
  LsVkObject object;
  LsVkDevice *device;
  uint32_t family;
  uint32_t index;

  /* Vulkan lets only one thread at a time use a queue, and so these. */
  LsVkName *labels[LS_VK_MAX_QUEUE_LABELS];
  uint32_t n_labels;
  bool is_described;
  LsVkName *name; /* as it was described */

  /* Under the timer's lock. */
  LsVkJobs *jobs; /* NULL until the first, or if it cannot be timed */
  LsVkQueue *next;
  int64_t calibrated_ns;
  LsVkSpans spans;
};

static inline LsVkQueue *
ls_vk_find_queue (LsVkDevice *device, VkQueue handle)
{
  return ls_vk_objects_find (&device->objects, LS_VK_OBJECT_QUEUE, (uintptr_t) handle);
}

void ls_vk_add_queue (LsVkDevice *device, VkQueue handle, uint32_t family, uint32_t index);
void ls_vk_begin_queue_label (LsVkDevice *device, VkQueue handle, const char *text);
void ls_vk_end_queue_label (LsVkDevice *device, VkQueue handle);

/* Under the timer's lock, before a submission. FALSE if that cannot be timed. */
bool ls_vk_queue_prepare (LsVkQueue *self);

/* Records the jobs that are over. It waits neither for the GPU nor for another thread. */
void ls_vk_collect (LsVkDevice *device);
/* For a device that is about to be destroyed. */
void ls_vk_collect_last (LsVkDevice *device);
