#include "app/record/vulkan/device.h"

#include <stdlib.h>

#include "app/record/vulkan/instance.h"
#include "app/record/vulkan/queues.h"

#define MAX_TIME_DOMAINS 16
#define N_OWN_EXTENSIONS 4
#define MAX_CHAIN_COPIES 2

/* A copy of the program's create info, which may lie in memory that cannot be written. */
typedef struct
{
  VkDeviceCreateInfo info;
  const char **extensions;
  const char *own[N_OWN_EXTENSIONS];
  uint32_t n_own;
  char *chains[MAX_CHAIN_COPIES];
  uint32_t n_chains;
  VkPhysicalDeviceFeatures features;
  VkPhysicalDeviceHostQueryResetFeatures host_reset;
  VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR executables;
  VkPhysicalDevicePerformanceQueryFeaturesKHR counters;
} Request;

static size_t
measure_structure (const VkBaseInStructure *structure)
{
  return structure->sType == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO
             ? sizeof (VkLayerDeviceCreateInfo)
             : ls_vk_measure_device_structure (structure->sType);
}

static size_t
align (size_t size)
{
  return (size + sizeof (uint64_t) - 1) / sizeof (uint64_t) * sizeof (uint64_t);
}

/* Copies the chain up to @last, and returns that one's copy. NULL if one before it is unknown. */
static void *
copy_chain (Request *self, const VkBaseInStructure *last)
{
  VkBaseOutStructure *tail = (VkBaseOutStructure *) &self->info;
  const VkBaseInStructure *structure;
  size_t size = 0;
  char *chain;

  for (structure = self->info.pNext; structure != last->pNext; structure = structure->pNext)
    {
      if (measure_structure (structure) == 0)
        return NULL;
      size += align (measure_structure (structure));
    }
  chain = size > 0 ? malloc (size) : NULL;
  if (chain == NULL)
    return NULL;
  self->chains[self->n_chains++] = chain;
  size = 0;
  for (structure = self->info.pNext; structure != last->pNext; structure = structure->pNext)
    {
      void *copy = memcpy (chain + size, structure, measure_structure (structure));

      memcpy (&tail->pNext, &copy, sizeof copy);
      tail = copy;
      size += align (measure_structure (structure));
    }
  return tail;
}

/* Two structures have this feature, and a chain may have only one of them. */
static bool
ask_for_host_reset (Request *self)
{
  const VkPhysicalDeviceVulkan12Features *all = ls_vk_find_structure (
      self->info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES);
  const VkPhysicalDeviceHostQueryResetFeatures *own = ls_vk_find_structure (
      self->info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES);
  void *copy;

  if (all == NULL && own == NULL)
    {
      self->host_reset = (VkPhysicalDeviceHostQueryResetFeatures){
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_HOST_QUERY_RESET_FEATURES, (void *) self->info.pNext,
        VK_TRUE
      };
      self->info.pNext = &self->host_reset;
      return true;
    }
  if (all != NULL ? all->hostQueryReset : own->hostQueryReset)
    return true;
  copy = copy_chain (self, all != NULL ? (const void *) all : (const void *) own);
  if (copy != NULL && all != NULL)
    ((VkPhysicalDeviceVulkan12Features *) copy)->hostQueryReset = VK_TRUE;
  else if (copy != NULL)
    ((VkPhysicalDeviceHostQueryResetFeatures *) copy)->hostQueryReset = VK_TRUE;
  return copy != NULL;
}

static bool
can_calibrate (const LsVkInstance *instance, VkPhysicalDevice gpu)
{
  PFN_vkGetPhysicalDeviceCalibrateableTimeDomainsEXT list =
      instance->next.vkGetPhysicalDeviceCalibrateableTimeDomainsEXT;
  VkTimeDomainEXT domains[MAX_TIME_DOMAINS];
  uint32_t count = MAX_TIME_DOMAINS;
  uint32_t n_found = 0;

  if (list == NULL
      || !ls_vk_gpu_has_extension (instance, gpu, VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME)
      || list (gpu, &count, domains) < VK_SUCCESS)
    return false;
  for (uint32_t i = 0; i < count; i++)
    n_found +=
        domains[i] == VK_TIME_DOMAIN_DEVICE_EXT || domains[i] == VK_TIME_DOMAIN_CLOCK_MONOTONIC_EXT;
  return n_found == 2;
}

static bool
ask_for_pipeline_statistics (Request *self, const LsVkDevice *device)
{
  const VkPhysicalDeviceFeatures2 *all =
      ls_vk_find_structure (self->info.pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2);
  VkPhysicalDeviceFeatures2 *copy;
  VkPhysicalDeviceFeatures offered;

  device->instance->next.vkGetPhysicalDeviceFeatures (device->gpu, &offered);
  if (!offered.pipelineStatisticsQuery)
    return false;
  if (all == NULL)
    {
      if (self->info.pEnabledFeatures != NULL)
        self->features = *self->info.pEnabledFeatures;
      self->features.pipelineStatisticsQuery = VK_TRUE;
      self->info.pEnabledFeatures = &self->features;
      return true;
    }
  if (all->features.pipelineStatisticsQuery)
    return true;
  copy = copy_chain (self, (const void *) all);
  if (copy != NULL)
    copy->features.pipelineStatisticsQuery = VK_TRUE;
  return copy != NULL;
}

/* Whether the driver has @extension. If so, it fills in the @structure of its features. */
static bool
read_features (const LsVkDevice *device, const char *extension, void *structure)
{
  const LsVkInstance *instance = device->instance;

  if (instance->next.vkGetPhysicalDeviceFeatures2KHR == NULL
      || !ls_vk_gpu_has_extension (instance, device->gpu, extension))
    return false;
  instance->next.vkGetPhysicalDeviceFeatures2KHR (
      device->gpu,
      &(VkPhysicalDeviceFeatures2){ VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, structure });
  return true;
}

/* Statistics may cost a driver its cache of pipelines, and counters its usual clocks. So they are
 * only for frames that were chosen beforehand. */
static LsDrawGap
ask_for_shader_statistics (Request *self, const LsVkDevice *device)
{
  const char *extension = VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME;
  const VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR *asked;

  self->executables.sType =
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR;
  if (!read_features (device, extension, &self->executables)
      || !self->executables.pipelineExecutableInfo)
    return LS_DRAW_GAP_DRIVER_LACKS;
  if (!ls_steering_plans_detail ())
    return LS_DRAW_GAP_NOT_PLANNED;
  asked = ls_vk_find_structure (self->info.pNext, self->executables.sType);
  if (asked != NULL && !asked->pipelineExecutableInfo)
    return LS_DRAW_GAP_PROGRAM_USES;
  if (asked == NULL)
    {
      self->executables.pNext = (void *) self->info.pNext;
      self->info.pNext = &self->executables;
    }
  self->own[self->n_own++] = extension;
  return LS_VK_NO_GAP;
}

/* The gap stays until the counters are started. */
static LsDrawGap
ask_for_counters (Request *self, LsVkTimer *timer)
{
  const char *extension = VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME;

  self->counters.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR;
  if (!timer->has_host_reset || !read_features (timer->device, extension, &self->counters)
      || !self->counters.performanceCounterQueryPools)
    return LS_DRAW_GAP_DRIVER_LACKS;
  if (ls_vk_find_structure (self->info.pNext, self->counters.sType) != NULL)
    return LS_DRAW_GAP_PROGRAM_USES;
  if (!ls_steering_plans_detail ())
    return LS_DRAW_GAP_NOT_PLANNED;
  timer->counters = ls_vk_counters_choose (timer);
  if (timer->counters != NULL)
    {
      self->counters.pNext = (void *) self->info.pNext;
      self->info.pNext = &self->counters;
      self->own[self->n_own++] = extension;
    }
  return LS_DRAW_GAP_DRIVER_LACKS;
}

static bool
extend_request (Request *self, LsVkTimer *timer, const LsVkInstance *instance, VkPhysicalDevice gpu)
{
  timer->can_calibrate = can_calibrate (instance, gpu);
  if (timer->can_calibrate)
    self->own[self->n_own++] = VK_EXT_CALIBRATED_TIMESTAMPS_EXTENSION_NAME;
  timer->has_host_reset =
      ls_vk_gpu_has_extension (instance, gpu, VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME)
      && ask_for_host_reset (self);
  if (timer->has_host_reset)
    self->own[self->n_own++] = VK_EXT_HOST_QUERY_RESET_EXTENSION_NAME;
  if (timer->device->is_steered)
    {
      timer->has_statistics = ask_for_pipeline_statistics (self, timer->device);
      timer->shader_statistics_gap = ask_for_shader_statistics (self, timer->device);
      timer->counters_gap = ask_for_counters (self, timer);
    }
  self->extensions =
      ls_vk_dup_extensions (self->info.ppEnabledExtensionNames, &self->info.enabledExtensionCount,
                            self->own, self->n_own);
  self->info.ppEnabledExtensionNames = self->extensions;
  return self->extensions != NULL;
}

static LsVkTimer *
make_timer (LsVkDevice *self, const LsVkInstance *instance, VkPhysicalDevice gpu,
            const VkDeviceCreateInfo *info)
{
  const VkLayerDeviceCreateInfo *callback = ls_vk_find_loader_info (
      info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LOADER_DATA_CALLBACK);
  const VkDeviceGroupDeviceCreateInfo *group =
      ls_vk_find_structure (info->pNext, VK_STRUCTURE_TYPE_DEVICE_GROUP_DEVICE_CREATE_INFO);

  if (callback == NULL || !ls_inject_wants (LS_WANTS_GPU))
    return NULL;
  if (group != NULL && group->physicalDeviceCount > 1)
    {
      ls_vk_write_notice (
          "GPU work is not recorded for a Vulkan device that is made of several GPUs.");
      return NULL;
    }
  return ls_vk_timer_new (self, instance, gpu, callback->u.pfnSetDeviceLoaderData);
}

static void
finish_device (LsVkDevice *self, const LsVkInstance *instance, VkPhysicalDevice gpu)
{
  uint64_t gpu_key =
      ls_inject_wants (LS_WANTS_CALLS | LS_WANTS_GPU) ? ls_vk_write_gpus (instance, gpu) : 0;

  if (self->timer != NULL)
    self->timer->gpu_key = gpu_key;
  ls_vk_objects_init (&self->objects);
  ls_vk_device_publish (self, instance);
  if (self->timer != NULL)
    ls_vk_counters_start (self->timer);
}

VkResult
ls_vk_create_device (VkPhysicalDevice gpu, const VkDeviceCreateInfo *info,
                     const VkAllocationCallbacks *allocator, VkDevice *handle)
{
  VkLayerDeviceCreateInfo *link = ls_vk_find_loader_info (
      info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, VK_LAYER_LINK_INFO);
  const LsVkInstance *instance = ls_vk_find_instance (gpu);
  Request request = { *info };
  PFN_vkCreateDevice create;
  LsVkDevice *self;
  VkResult result;

  if (link == NULL)
    return VK_ERROR_INITIALIZATION_FAILED;
  self = ls_vk_owner_take (&ls_vk_devices, sizeof *self);
  if (self == NULL)
    return VK_ERROR_OUT_OF_HOST_MEMORY;
  create = (PFN_vkCreateDevice) link->u.pLayerInfo->pfnNextGetInstanceProcAddr (instance->handle,
                                                                                "vkCreateDevice");
  self->look_up = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  self->instance = instance;
  self->gpu = gpu;
  self->is_steered = ls_inject_wants (LS_WANTS_STEERING);
  self->timer = make_timer (self, instance, gpu, info);
  result = self->timer == NULL || extend_request (&request, self->timer, instance, gpu)
               ? create (gpu, &request.info, allocator, handle)
               : VK_ERROR_OUT_OF_HOST_MEMORY;
  free (request.extensions);
  for (uint32_t i = 0; i < request.n_chains; i++)
    free (request.chains[i]);
  if (result == VK_SUCCESS)
    {
      self->handle = *handle;
      finish_device (self, instance, gpu);
      return VK_SUCCESS;
    }
  if (self->timer != NULL)
    ls_vk_timer_free (self->timer);
  ls_vk_owner_give_back (&self->owner);
  return result;
}

void
ls_vk_destroy_device (VkDevice handle, const VkAllocationCallbacks *allocator)
{
  PFN_vkDestroyDevice destroy;
  LsVkDevice *self;

  if (handle == NULL)
    return;
  self = ls_vk_find_device (handle);
  destroy = self->next.vkDestroyDevice;
  ls_vk_collect_last (self);
  ls_vk_objects_clear (&self->objects);
  if (self->timer != NULL)
    {
      ls_vk_counters_stop (self->timer);
      ls_vk_sheets_free (self->timer);
      ls_vk_timer_free (self->timer);
    }
  /* First, as another thread's new device may get the same key. */
  ls_vk_owner_give_back (&self->owner);
  destroy (handle, allocator);
}
