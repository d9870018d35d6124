/* Makes lavapipe look like a graphics card, for one instance with one device: several queues, and a
 * clock with another offset and period that wraps round. With MOCK_IS_OLD set, it can neither
 * calibrate that nor reset queries from the host. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tests/record/vulkan/mock-profiling.h"

#define PERIOD_NS 40
#define VALID_BITS 36
#define TICKS_BEFORE_WRAP 100000
#define N_FAMILIES 3
#define N_QUEUES 2

#define OF_INSTANCE(name) ((PFN_##name) next_in_instance (instance, #name))

static const VkQueueFamilyProperties families[N_FAMILIES] = {
  { VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT,
    N_QUEUES,
    VALID_BITS,
    { 1, 1, 1 } },
  { VK_QUEUE_TRANSFER_BIT, 1, VALID_BITS },
  { VK_QUEUE_COMPUTE_BIT, 1, 0 },
};

PFN_vkGetDeviceProcAddr next_in_device;
VkDevice device;

static PFN_vkGetInstanceProcAddr next_in_instance;
static PFN_vkGetPhysicalDeviceFeatures2 get_features;
static PFN_vkGetPhysicalDeviceProperties get_properties;
static PFN_vkEnumerateDeviceExtensionProperties list_extensions;
static VkInstance instance;
static VkQueue real_queue;
static void *queues[N_FAMILIES][N_QUEUES]; /* each is the loader's pointer */
static uint64_t origin_ns;

static void *
find_link (const void *chain, VkStructureType type)
{
  const VkLayerInstanceCreateInfo *info = chain;

  while (info->sType != type || info->function != VK_LAYER_LINK_INFO)
    info = info->pNext;
  return (void *) info;
}

static VkResult
vkCreateInstance (const VkInstanceCreateInfo *info, const VkAllocationCallbacks *allocator,
                  VkInstance *handle)
{
  VkLayerInstanceCreateInfo *link =
      find_link (info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
  VkResult result;

  next_in_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  result = OF_INSTANCE (vkCreateInstance) (info, allocator, handle);
  instance = *handle;
  /* Later, the loader answers with the first layer's. */
  get_properties = OF_INSTANCE (vkGetPhysicalDeviceProperties);
  get_features = OF_INSTANCE (vkGetPhysicalDeviceFeatures2);
  list_extensions = OF_INSTANCE (vkEnumerateDeviceExtensionProperties);
  return result;
}

static void
vkGetPhysicalDeviceProperties (VkPhysicalDevice gpu, VkPhysicalDeviceProperties *properties)
{
  get_properties (gpu, properties);
  snprintf (properties->deviceName, sizeof properties->deviceName, "Mock card");
  properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
  properties->vendorID = 0x1234;
  properties->deviceID = 0x5678;
  properties->limits.timestampPeriod = PERIOD_NS;
}

static void
vkGetPhysicalDeviceFeatures2KHR (VkPhysicalDevice gpu, VkPhysicalDeviceFeatures2 *features)
{
  get_features (gpu, features);
  add_profiling_features (features);
}

static void
vkGetPhysicalDeviceQueueFamilyProperties (VkPhysicalDevice gpu, uint32_t *count,
                                          VkQueueFamilyProperties *out)
{
  *count = out != NULL && *count < N_FAMILIES ? *count : N_FAMILIES;
  if (out != NULL)
    memcpy (out, families, *count * sizeof *out);
}

static VkResult
vkEnumerateDeviceExtensionProperties (VkPhysicalDevice gpu, const char *layer, uint32_t *count,
                                      VkExtensionProperties *out)
{
  VkResult result = list_extensions (gpu, layer, count, out);

  if (out != NULL)
    memcpy (out + *count, profiling_extensions, sizeof profiling_extensions);
  *count += N_PROFILING_EXTENSIONS;
  for (uint32_t i = 0; out != NULL && i < *count && getenv ("MOCK_IS_OLD") != NULL; i++)
    if (strstr (out[i].extensionName, "host_query_reset") != NULL
        || strstr (out[i].extensionName, "calibrated") != NULL)
      out[i].extensionName[0] = '_';
  return result;
}

static VkResult
vkCreateDevice (VkPhysicalDevice gpu, const VkDeviceCreateInfo *info,
                const VkAllocationCallbacks *allocator, VkDevice *handle)
{
  VkLayerDeviceCreateInfo *link =
      find_link (info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  VkDeviceQueueCreateInfo queue = info->pQueueCreateInfos[0];
  VkDeviceCreateInfo plain = *info;
  struct timespec now;
  VkResult result;

  queue.queueCount = plain.queueCreateInfoCount = 1;
  plain.pQueueCreateInfos = &queue;
  plain.pNext = skip_profiling_features (plain.pNext);
  next_in_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  result = OF_INSTANCE (vkCreateDevice) (gpu, &plain, allocator, handle);
  device = *handle;
  clock_gettime (CLOCK_MONOTONIC, &now);
  origin_ns = (uint64_t) now.tv_sec * 1000000000 + (uint64_t) now.tv_nsec;
  return result;
}

static void
vkGetDeviceQueue (VkDevice handle, uint32_t family, uint32_t index, VkQueue *queue)
{
  OF_DEVICE (vkGetDeviceQueue) (handle, 0, 0, &real_queue);
  *(void **) real_queue = queues[family][index] = *(void **) handle;
  *queue = (VkQueue) &queues[family][index];
}

static VkResult
vkCreateCommandPool (VkDevice handle, const VkCommandPoolCreateInfo *info,
                     const VkAllocationCallbacks *allocator, VkCommandPool *pool)
{
  return OF_DEVICE (vkCreateCommandPool) (
      handle, &(VkCommandPoolCreateInfo){ info->sType, NULL, info->flags }, allocator, pool);
}

static VkResult
vkQueueSubmit (VkQueue queue, uint32_t count, const VkSubmitInfo *batches, VkFence fence)
{
  return OF_DEVICE (vkQueueSubmit) (real_queue, count, batches, fence);
}

static VkResult
vkQueueSubmit2 (VkQueue queue, uint32_t count, const VkSubmitInfo2 *batches, VkFence fence)
{
  return OF_DEVICE (vkQueueSubmit2) (real_queue, count, batches, fence);
}

static VkResult
vkQueueWaitIdle (VkQueue queue)
{
  return OF_DEVICE (vkQueueWaitIdle) (real_queue);
}

static VkResult
vkQueuePresentKHR (VkQueue queue, const VkPresentInfoKHR *info)
{
  return OF_DEVICE (vkQueuePresentKHR) (real_queue, info);
}

static VkResult
vkCreateSwapchainKHR (VkDevice handle, const VkSwapchainCreateInfoKHR *info,
                      const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain)
{
  fprintf (stderr, "Vsync is %s.\n", info->presentMode == VK_PRESENT_MODE_FIFO_KHR ? "on" : "off");
  return OF_DEVICE (vkCreateSwapchainKHR) (handle, info, allocator, swapchain);
}

/* No registry has this command. */
static void
vkGreetMOCK (void)
{
  fputs ("The mock says hello.\n", stderr);
}

static void
ignore_label (VkQueue queue)
{
}

static uint64_t
convert (uint64_t time_ns)
{
  return ((time_ns - origin_ns) / PERIOD_NS - TICKS_BEFORE_WRAP)
         & ((UINT64_C (1) << VALID_BITS) - 1);
}

static VkResult
vkGetQueryPoolResults (VkDevice handle, VkQueryPool pool, uint32_t first, uint32_t count,
                       size_t size, void *data, VkDeviceSize stride, VkQueryResultFlags flags)
{
  VkResult result;

  if (flags & VK_QUERY_RESULT_WAIT_BIT)
    abort ();
  if (read_counters (pool, first, data, &result))
    return result;
  result =
      OF_DEVICE (vkGetQueryPoolResults) (handle, pool, first, count, size, data, stride, flags);
  for (uint32_t i = 0; i < count && holds_timestamps (pool); i++)
    {
      uint64_t *ticks = (uint64_t *) ((char *) data + i * stride);

      *ticks = convert (*ticks);
    }
  return result;
}

/* A card's GPU must not be made to wait for a query. */
static void
vkCmdCopyQueryPoolResults (void)
{
  abort ();
}

static VkResult
vkGetCalibratedTimestampsEXT (VkDevice handle, uint32_t count,
                              const VkCalibratedTimestampInfoEXT *domains, uint64_t *readings,
                              uint64_t *deviation_ns)
{
  VkResult result =
      OF_DEVICE (vkGetCalibratedTimestampsEXT) (handle, count, domains, readings, deviation_ns);

  for (uint32_t i = 0; i < count; i++)
    if (domains[i].timeDomain == VK_TIME_DOMAIN_DEVICE_EXT)
      readings[i] = convert (readings[i]);
  return result;
}

static PFN_vkVoidFunction
find_own (const char *name)
{
  static const OwnFunction own[] = {
    OWN (vkCmdCopyQueryPoolResults),
    OWN (vkCreateCommandPool),
    OWN (vkCreateDevice),
    OWN (vkCreateInstance),
    OWN (vkCreateSwapchainKHR),
    OWN (vkEnumerateDeviceExtensionProperties),
    OWN (vkGetCalibratedTimestampsEXT),
    OWN (vkGetDeviceQueue),
    OWN (vkGetPhysicalDeviceFeatures2KHR),
    OWN (vkGetPhysicalDeviceProperties),
    OWN (vkGetPhysicalDeviceQueueFamilyProperties),
    OWN (vkGetQueryPoolResults),
    OWN (vkGreetMOCK),
    OWN (vkQueuePresentKHR),
    OWN (vkQueueSubmit),
    OWN (vkQueueSubmit2),
    OWN (vkQueueWaitIdle),
    { "vkQueueBeginDebugUtilsLabelEXT", (PFN_vkVoidFunction) ignore_label },
    { "vkQueueEndDebugUtilsLabelEXT", (PFN_vkVoidFunction) ignore_label },
  };

  for (size_t i = 0; i < sizeof own / sizeof *own; i++)
    if (strcmp (name, own[i].name) == 0)
      return own[i].function;
  for (const OwnFunction *other = profiling_functions; other->name != NULL; other++)
    if (strcmp (name, other->name) == 0)
      return other->function;
  return NULL;
}

static PFN_vkVoidFunction
look_up_in_device (VkDevice handle, const char *name)
{
  if (strcmp (name, "vkGetDeviceProcAddr") == 0)
    return (PFN_vkVoidFunction) look_up_in_device;
  return find_own (name) != NULL ? find_own (name) : next_in_device (handle, name);
}

static PFN_vkVoidFunction
look_up_in_instance (VkInstance handle, const char *name)
{
  if (strcmp (name, "vkGetInstanceProcAddr") == 0)
    return (PFN_vkVoidFunction) look_up_in_instance;
  return find_own (name) != NULL ? find_own (name) : next_in_instance (handle, name);
}

__attribute__ ((visibility ("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion (VkNegotiateLayerInterface *pVersionStruct)
{
  pVersionStruct->pfnGetInstanceProcAddr = look_up_in_instance;
  pVersionStruct->pfnGetDeviceProcAddr = look_up_in_device;
  return VK_SUCCESS;
}
