/* Memory to which a queue copies its queries, for lavapipe alone; see timer.h. */
#pragma once

#include "app/record/vulkan/timer.h"

typedef struct
{
  VkBuffer buffer;
  VkDeviceMemory memory;
  const uint64_t *ticks;
} LsVkTickBuffer;

/* @self starts as zeros, and must be cleared whatever the result. */
bool ls_vk_tick_buffer_init (LsVkTickBuffer *self, const LsVkTimer *timer, uint32_t count);
void ls_vk_tick_buffer_clear (LsVkTickBuffer *self, const LsVkDevice *device);

/* A query of statistics goes on into the places after @index. */
void ls_vk_tick_buffer_copy (const LsVkTickBuffer *self, const LsVkDevice *device,
                             VkCommandBuffer commands, VkQueryPool pool, uint32_t query,
                             uint32_t index);
void ls_vk_tick_buffer_show_to_host (const LsVkDevice *device, VkCommandBuffer commands);
