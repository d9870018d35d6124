#include "app/record/vulkan/counters.h"

#include <stdlib.h>

/* Drivers name their counters as they like. These are tried in order, and the last fits any. */
static const char *const preferred_words[][2] = {
  { "sampler", "busy" }, { "texture", "busy" }, { "memory", "read" },
  { "vram", "read" },    { "gti", "read" },     { "sampler", "" },
  { "read", "" },        { "busy", "" },        { "", "" },
};

static bool
has_words (const VkPerformanceCounterDescriptionKHR *description, const char *const *words)
{
  return strcasestr (description->name, words[0]) != NULL
         && strcasestr (description->name, words[1]) != NULL;
}

static bool
can_add_counter (LsVkCounters *self, const LsVkDevice *device, uint32_t index)
{
  const VkQueryPoolPerformanceCreateInfoKHR info = {
    VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR, NULL, self->family, self->count + 1,
    self->indices
  };
  uint32_t n_passes = 0;

  for (uint32_t i = 0; i < self->count; i++)
    if (self->indices[i] == index)
      return false;
  self->indices[self->count] = index;
  device->instance->next.vkGetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR (device->gpu,
                                                                                  &info, &n_passes);
  return n_passes == 1;
}

static void
pick_counters (LsVkCounters *self, const LsVkDevice *device, const VkPerformanceCounterKHR *kinds,
               const VkPerformanceCounterDescriptionKHR *descriptions, uint32_t count)
{
  for (size_t rank = 0; rank < sizeof preferred_words / sizeof *preferred_words; rank++)
    for (uint32_t i = 0; i < count && self->count < LS_MAX_DRAW_COUNTERS; i++)
      if (kinds[i].scope == VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_KHR
          && has_words (&descriptions[i], preferred_words[rank])
          && can_add_counter (self, device, i))
        {
          self->kinds[self->count] = kinds[i];
          self->descriptions[self->count++] = descriptions[i];
        }
}

static void
search_family (LsVkCounters *self, const LsVkDevice *device)
{
  PFN_vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR list =
      device->instance->next.vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR;
  VkPerformanceCounterDescriptionKHR *descriptions;
  VkPerformanceCounterKHR *kinds;
  uint32_t count = 0;

  if (list == NULL || list (device->gpu, self->family, &count, NULL, NULL) < VK_SUCCESS
      || count == 0)
    return;
  kinds = calloc (count, sizeof *kinds);
  descriptions = calloc (count, sizeof *descriptions);
  if (kinds != NULL && descriptions != NULL)
    {
      for (uint32_t i = 0; i < count; i++)
        {
          kinds[i].sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_KHR;
          descriptions[i].sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_DESCRIPTION_KHR;
        }
      if (list (device->gpu, self->family, &count, kinds, descriptions) >= VK_SUCCESS)
        pick_counters (self, device, kinds, descriptions, count);
    }
  free (kinds);
  free (descriptions);
}

LsVkCounters *
ls_vk_counters_choose (const LsVkTimer *timer)
{
  LsVkCounters *self = calloc (1, sizeof *self);

  if (self == NULL)
    return NULL;
  while (self->family < LS_VK_MAX_FAMILIES
         && !(timer->families[self->family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
    self->family++;
  if (self->family < LS_VK_MAX_FAMILIES)
    search_family (self, timer->device);
  if (self->count > 0)
    return self;
  free (self);
  return NULL;
}

void
ls_vk_counters_start (LsVkTimer *timer)
{
  const VkAcquireProfilingLockInfoKHR at_once = {
    VK_STRUCTURE_TYPE_ACQUIRE_PROFILING_LOCK_INFO_KHR
  };
  const LsVkDevice *device = timer->device;
  LsVkCounters *self = timer->counters;

  if (self == NULL)
    return;
  timer->counters_gap = LS_DRAW_GAP_DRIVER_REFUSES;
  self->pool = ls_vk_timer_make_pool (
      timer,
      &(VkQueryPoolCreateInfo){ VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                &(VkQueryPoolPerformanceCreateInfoKHR){
                                    VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR, NULL,
                                    self->family, self->count, self->indices },
                                0, VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR, LS_VK_COUNTER_QUERIES });
  if (self->pool != VK_NULL_HANDLE
      && device->next.vkAcquireProfilingLockKHR (device->handle, &at_once) == VK_SUCCESS)
    timer->counters_gap = LS_VK_NO_GAP;
}

void
ls_vk_counters_stop (LsVkTimer *timer)
{
  const LsVkDevice *device = timer->device;

  if (timer->counters == NULL)
    return;
  device->next.vkDestroyQueryPool (device->handle, timer->counters->pool, NULL);
  timer->counters->pool = VK_NULL_HANDLE;
  if (timer->counters_gap != LS_VK_NO_GAP)
    return;
  device->next.vkReleaseProfilingLockKHR (device->handle);
  timer->counters_gap = LS_DRAW_GAP_NOT_PLANNED;
}

static const char *
name_unit (VkPerformanceCounterUnitKHR unit)
{
  static const char *const names[] = {
    [VK_PERFORMANCE_COUNTER_UNIT_PERCENTAGE_KHR] = "%",
    [VK_PERFORMANCE_COUNTER_UNIT_NANOSECONDS_KHR] = "ns",
    [VK_PERFORMANCE_COUNTER_UNIT_BYTES_KHR] = "bytes",
    [VK_PERFORMANCE_COUNTER_UNIT_BYTES_PER_SECOND_KHR] = "bytes/s",
    [VK_PERFORMANCE_COUNTER_UNIT_HERTZ_KHR] = "Hz",
    [VK_PERFORMANCE_COUNTER_UNIT_CYCLES_KHR] = "cycles",
  };

  return (size_t) unit < sizeof names / sizeof *names ? names[unit] : NULL;
}

void
ls_vk_counters_describe (const LsVkCounters *self, uint64_t queue_key)
{
  for (uint32_t i = 0; i < self->count; i++)
    {
      const uint64_t fields[LS_N_DRAW_COUNTER_FIELDS] = {
        [LS_DRAW_COUNTER_FIELD_QUEUE] = queue_key,
        [LS_DRAW_COUNTER_FIELD_INDEX] = i,
      };

      ls_vk_write_with_texts (
          LS_ENTRY_DRAW_COUNTER, ls_inject_now (), fields, LS_N_DRAW_COUNTER_FIELDS,
          (LsVkTexts){ self->descriptions[i].name, name_unit (self->kinds[i].unit),
                       self->descriptions[i].description });
    }
}

static double
convert_counter (VkPerformanceCounterResultKHR result, VkPerformanceCounterStorageKHR storage)
{
  switch (storage)
    {
    case VK_PERFORMANCE_COUNTER_STORAGE_INT32_KHR:
      return result.int32;
    case VK_PERFORMANCE_COUNTER_STORAGE_INT64_KHR:
      return (double) result.int64;
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR:
      return result.uint32;
    case VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR:
      return (double) result.uint64;
    case VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR:
      return result.float32;
    default:
      return result.float64;
    }
}

uint32_t
ls_vk_counters_read (const LsVkTimer *timer, uint32_t query, uint64_t *values)
{
  const LsVkCounters *self = timer->counters;
  VkPerformanceCounterResultKHR results[LS_MAX_DRAW_COUNTERS];
  size_t size = self->count * sizeof *results;

  if (timer->device->next.vkGetQueryPoolResults (timer->device->handle, self->pool, query, 1, size,
                                                 results, size, 0)
      != VK_SUCCESS)
    return 0;
  for (uint32_t i = 0; i < self->count; i++)
    values[i] = ls_inject_double (convert_counter (results[i], self->kinds[i].storage));
  return self->count;
}
