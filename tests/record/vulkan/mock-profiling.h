/* Gives the mock card shader statistics and hardware counters. With MOCK_IS_LOCKED set, it refuses
 * the profiling lock. */
#pragma once

#include <stdbool.h>

#define VK_NO_PROTOTYPES
#include <vulkan/vk_layer.h>

#define N_PROFILING_EXTENSIONS 2
#define OF_DEVICE(name) ((PFN_##name) next_in_device (device, #name))
#define OWN(function)                                                                              \
  {                                                                                                \
#function, (PFN_vkVoidFunction) (function)                                                     \
  }

typedef struct
{
  const char *name;
  PFN_vkVoidFunction function;
} OwnFunction;

extern PFN_vkGetDeviceProcAddr next_in_device;
extern VkDevice device;

extern const VkExtensionProperties profiling_extensions[N_PROFILING_EXTENSIONS];
/* It ends with one without a name. */
extern const OwnFunction profiling_functions[];

void add_profiling_features (VkPhysicalDeviceFeatures2 *features);
/* Lavapipe refuses them. The recorder puts them first. */
const void *skip_profiling_features (const VkBaseInStructure *chain);
bool holds_timestamps (VkQueryPool pool);
/* FALSE if @pool does not hold counters. */
bool read_counters (VkQueryPool pool, uint32_t query, VkPerformanceCounterResultKHR *results,
                    VkResult *result);
