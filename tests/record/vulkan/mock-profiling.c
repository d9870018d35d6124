#include "tests/record/vulkan/mock-profiling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNTERS_PER_PASS 3
#define MAX_OBJECTS 256
#define COUNTER_FEATURES VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR
#define EXECUTABLE_FEATURES                                                                        \
  VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR

enum
{
  CLOCKS,
  PASS_TEXELS,
  WRITES,
  READS,
  SAMPLER_BUSY,
  N_COUNTERS
};

static const struct
{
  const char *name;
  VkPerformanceCounterUnitKHR unit;
  VkPerformanceCounterStorageKHR storage;
} counters[N_COUNTERS] = {
  { "Clocks", VK_PERFORMANCE_COUNTER_UNIT_CYCLES_KHR, VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR },
  { "Sampler texels in the pass" },
  { "Memory writes" },
  { "Memory reads", VK_PERFORMANCE_COUNTER_UNIT_BYTES_KHR,
    VK_PERFORMANCE_COUNTER_STORAGE_UINT64_KHR },
  { "Sampler busy", VK_PERFORMANCE_COUNTER_UNIT_PERCENTAGE_KHR,
    VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR },
};

const VkExtensionProperties profiling_extensions[] = {
  { VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME, 1 },
  { VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME, 1 },
};

static VkQueryPool counter_pool;
static uint32_t chosen[N_COUNTERS];
static uint32_t n_chosen;
static VkQueryPool statistics_pools[MAX_OBJECTS];
static uint32_t n_statistics_pools;

void
add_profiling_features (VkPhysicalDeviceFeatures2 *features)
{
  for (VkBaseOutStructure *part = features->pNext; part != NULL; part = part->pNext)
    if (part->sType == COUNTER_FEATURES)
      ((VkPhysicalDevicePerformanceQueryFeaturesKHR *) part)->performanceCounterQueryPools = true;
    else if (part->sType == EXECUTABLE_FEATURES)
      ((VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR *) part)->pipelineExecutableInfo =
          true;
}

const void *
skip_profiling_features (const VkBaseInStructure *chain)
{
  while (chain->sType == COUNTER_FEATURES || chain->sType == EXECUTABLE_FEATURES)
    chain = chain->pNext;
  return chain;
}

static VkResult
vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR (
    VkPhysicalDevice gpu, uint32_t family, uint32_t *count, VkPerformanceCounterKHR *kinds,
    VkPerformanceCounterDescriptionKHR *descriptions)
{
  *count = N_COUNTERS;
  for (uint32_t i = 0; i < N_COUNTERS && kinds != NULL; i++)
    {
      kinds[i].unit = counters[i].unit;
      kinds[i].storage = counters[i].storage;
      kinds[i].scope = i == PASS_TEXELS ? VK_PERFORMANCE_COUNTER_SCOPE_RENDER_PASS_KHR
                                        : VK_PERFORMANCE_COUNTER_SCOPE_COMMAND_KHR;
      snprintf (descriptions[i].name, VK_MAX_DESCRIPTION_SIZE, "%s", counters[i].name);
      snprintf (descriptions[i].description, VK_MAX_DESCRIPTION_SIZE, "Made up by the mock.");
    }
  return VK_SUCCESS;
}

static void
vkGetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR (
    VkPhysicalDevice gpu, const VkQueryPoolPerformanceCreateInfoKHR *info, uint32_t *n_passes)
{
  *n_passes = (info->counterIndexCount + COUNTERS_PER_PASS - 1) / COUNTERS_PER_PASS;
}

static VkResult
vkAcquireProfilingLockKHR (VkDevice handle, const VkAcquireProfilingLockInfoKHR *info)
{
  if (info->timeout > 0)
    abort ();
  return getenv ("MOCK_IS_LOCKED") != NULL ? VK_TIMEOUT : VK_SUCCESS;
}

static void
vkReleaseProfilingLockKHR (VkDevice handle)
{
  fputs ("The counters are unlocked.\n", stderr);
}

/* The counters come from an occlusion query, so that they are those of the right commands. */
static VkResult
vkCreateQueryPool (VkDevice handle, const VkQueryPoolCreateInfo *info,
                   const VkAllocationCallbacks *allocator, VkQueryPool *pool)
{
  const VkQueryPoolPerformanceCreateInfoKHR *choice = info->pNext;
  VkResult result;

  if (info->queryType != VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR)
    {
      result = OF_DEVICE (vkCreateQueryPool) (handle, info, allocator, pool);
      if (info->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS && n_statistics_pools < MAX_OBJECTS)
        statistics_pools[n_statistics_pools++] = *pool;
      return result;
    }
  n_chosen = choice->counterIndexCount;
  memcpy (chosen, choice->pCounterIndices, n_chosen * sizeof *chosen);
  result = OF_DEVICE (vkCreateQueryPool) (
      handle,
      &(VkQueryPoolCreateInfo){ info->sType, NULL, 0, VK_QUERY_TYPE_OCCLUSION, info->queryCount },
      allocator, pool);
  counter_pool = *pool;
  return result;
}

static void
vkDestroyQueryPool (VkDevice handle, VkQueryPool pool, const VkAllocationCallbacks *allocator)
{
  if (pool == counter_pool)
    counter_pool = VK_NULL_HANDLE;
  OF_DEVICE (vkDestroyQueryPool) (handle, pool, allocator);
}

bool
holds_timestamps (VkQueryPool pool)
{
  for (uint32_t i = 0; i < n_statistics_pools; i++)
    if (statistics_pools[i] == pool)
      return false;
  return true;
}

bool
read_counters (VkQueryPool pool, uint32_t query, VkPerformanceCounterResultKHR *results,
               VkResult *result)
{
  uint64_t n_samples = 0;

  if (pool != counter_pool)
    return false;
  *result = OF_DEVICE (vkGetQueryPoolResults) (device, pool, query, 1, sizeof n_samples, &n_samples,
                                               sizeof n_samples, VK_QUERY_RESULT_64_BIT);
  for (uint32_t i = 0; i < n_chosen; i++)
    if (chosen[i] == READS)
      results[i].uint64 = 4 * n_samples;
    else if (chosen[i] == SAMPLER_BUSY)
      results[i].float32 = n_samples > 0 ? 62.5F : 0;
    else
      results[i].uint32 = 1000;
  return true;
}

static VkResult
vkGetPipelineExecutablePropertiesKHR (VkDevice handle, const VkPipelineInfoKHR *info,
                                      uint32_t *count, VkPipelineExecutablePropertiesKHR *out)
{
  *count = 2;
  for (uint32_t i = 0; i < *count && out != NULL; i++)
    snprintf (out[i].name, sizeof out[i].name, i == 0 ? "Vertex" : "Fragment");
  return VK_SUCCESS;
}

static VkResult
vkGetPipelineExecutableStatisticsKHR (VkDevice handle, const VkPipelineExecutableInfoKHR *info,
                                      uint32_t *count, VkPipelineExecutableStatisticKHR *out)
{
  *count = 2;
  for (uint32_t i = 0; i < *count && out != NULL; i++)
    {
      snprintf (out[i].name, sizeof out[i].name, i == 0 ? "Registers" : "Spills");
      snprintf (out[i].description, sizeof out[i].description, "Made up by the mock.");
      out[i].format = VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR;
      out[i].value.u64 = i == 0 ? 24 * (info->executableIndex + 1) : 3 * info->executableIndex;
    }
  return VK_SUCCESS;
}

const OwnFunction profiling_functions[] = {
  OWN (vkAcquireProfilingLockKHR),
  OWN (vkCreateQueryPool),
  OWN (vkDestroyQueryPool),
  OWN (vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR),
  OWN (vkGetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR),
  OWN (vkGetPipelineExecutablePropertiesKHR),
  OWN (vkGetPipelineExecutableStatisticsKHR),
  OWN (vkReleaseProfilingLockKHR),
  { NULL },
};
