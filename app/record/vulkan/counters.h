/* Hardware counters, through VK_KHR_performance_query. A frame runs only once, so these are the
 * few that one pass can measure around a single command, on the first family that draws. */
#pragma once

#include "app/record/vulkan/timer.h"

/* They lie in one pool, as a command buffer may be allowed no second. */
#define LS_VK_COUNTER_QUERIES 4096

struct _LsVkCounters
{
  uint32_t family;
  uint32_t count;
  uint32_t indices[LS_MAX_DRAW_COUNTERS];
  VkPerformanceCounterKHR kinds[LS_MAX_DRAW_COUNTERS];
  VkPerformanceCounterDescriptionKHR descriptions[LS_MAX_DRAW_COUNTERS];
  VkQueryPool pool;
};

/* Before the device exists. NULL if none is fit; free() releases it. */
LsVkCounters *ls_vk_counters_choose (const LsVkTimer *timer);

/* These take and release the driver's profiling lock, if the timer has counters, and set its gap.
 * No command buffer that uses them may outlast that lock. */
void ls_vk_counters_start (LsVkTimer *timer);
void ls_vk_counters_stop (LsVkTimer *timer);

void ls_vk_counters_describe (const LsVkCounters *self, uint64_t queue_key);
/* Gives the bits of a double for each counter, and returns how many; 0 if they are not there. */
uint32_t ls_vk_counters_read (const LsVkTimer *timer, uint32_t query, uint64_t *values);
