#include "app/record/vulkan/timer.h"

#include <stdlib.h>

#define POOL_BLOCKS 32
#define MAX_POOLS 48

struct _LsVkQueryPool
{
  LsVkQueryPool *next;
  LsVkBlock blocks[POOL_BLOCKS];
};

static uint32_t
find_host_memory_types (const LsVkInstance *instance, VkPhysicalDevice gpu)
{
  const VkMemoryPropertyFlags wanted =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties memory;
  uint32_t types = 0;

  instance->next.vkGetPhysicalDeviceMemoryProperties (gpu, &memory);
  for (uint32_t i = 0; i < memory.memoryTypeCount; i++)
    if ((memory.memoryTypes[i].propertyFlags & wanted) == wanted)
      types |= 1U << i;
  return types;
}

LsVkTimer *
ls_vk_timer_new (LsVkDevice *device, const LsVkInstance *instance, VkPhysicalDevice gpu,
                 PFN_vkSetDeviceLoaderData adopt)
{
  LsVkTimer *self = calloc (1, sizeof *self);
  VkPhysicalDeviceProperties properties;
  uint32_t n_families = 0;

  if (self == NULL)
    return NULL;
  instance->next.vkGetPhysicalDeviceProperties (gpu, &properties);
  instance->next.vkGetPhysicalDeviceQueueFamilyProperties (gpu, &n_families, NULL);
  n_families = n_families < LS_VK_MAX_FAMILIES ? n_families : LS_VK_MAX_FAMILIES;
  instance->next.vkGetPhysicalDeviceQueueFamilyProperties (gpu, &n_families, self->families);
  self->device = device;
  self->adopt = adopt;
  self->period_ns = properties.limits.timestampPeriod;
  self->host_memory_types = find_host_memory_types (instance, gpu);
  self->is_lavapipe = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
                      && properties.vendorID == VK_VENDOR_ID_MESA;
  self->max_views = 1;
  self->shader_statistics_gap = LS_DRAW_GAP_DRIVER_LACKS;
  self->counters_gap = LS_DRAW_GAP_DRIVER_LACKS;
  pthread_mutex_init (&self->lock, NULL);
  return self;
}

void
ls_vk_timer_free (LsVkTimer *self)
{
  while (self->pools != NULL)
    {
      LsVkQueryPool *pool = self->pools;

      self->pools = pool->next;
      self->device->next.vkDestroyQueryPool (self->device->handle, pool->blocks[0].pool, NULL);
      free (pool);
    }
  pthread_mutex_destroy (&self->lock);
  free (self->counters);
  free (self);
}

bool
ls_vk_timer_can_reset_in_commands (const LsVkTimer *self, uint32_t family)
{
  return (self->families[family].queueFlags & (VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT)) != 0;
}

bool
ls_vk_timer_can_time (const LsVkTimer *self, uint32_t family)
{
  return family < LS_VK_MAX_FAMILIES && self->families[family].timestampValidBits > 0
         && (self->has_host_reset || ls_vk_timer_can_reset_in_commands (self, family));
}

uint32_t
ls_vk_timer_measure_mark (const LsVkTimer *self, uint32_t n_views)
{
  return self->is_lavapipe ? 2 * n_views : n_views;
}

/* All are at the bottom of the pipe, so that work which follows other work starts where that ends.
 * Lavapipe takes a timestamp when it has drawn the batch that holds it, and ends a batch before a
 * timestamp. So a second one, which nobody reads, keeps later work out of the first. */
void
ls_vk_timer_write (const LsVkTimer *self, VkCommandBuffer commands, VkQueryPool pool,
                   uint32_t query, uint32_t n_views)
{
  for (uint32_t i = 0; i < ls_vk_timer_measure_mark (self, n_views); i += n_views)
    self->device->next.vkCmdWriteTimestamp (commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool,
                                            query + i);
}

void
ls_vk_timer_write_mark (const LsVkTimer *self, VkCommandBuffer commands, const LsVkMark *mark,
                        uint32_t n_views)
{
  ls_vk_timer_write (self, commands, mark->block->pool, mark->block->first + mark->query, n_views);
}

VkQueryPool
ls_vk_timer_make_pool (const LsVkTimer *self, const VkQueryPoolCreateInfo *info)
{
  const LsVkDevice *device = self->device;
  VkQueryPool pool;

  if (device->next.vkCreateQueryPool (device->handle, info, NULL, &pool) != VK_SUCCESS)
    return VK_NULL_HANDLE;
  /* A query may not be read before its first reset. */
  if (self->has_host_reset)
    device->next.vkResetQueryPoolEXT (device->handle, pool, 0, info->queryCount);
  return pool;
}

static void
add_pool (LsVkTimer *self)
{
  const VkQueryPoolCreateInfo info = { VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                       .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                       .queryCount = POOL_BLOCKS * LS_VK_BLOCK_QUERIES };
  LsVkQueryPool *pool = self->n_pools < MAX_POOLS ? calloc (1, sizeof *pool) : NULL;
  VkQueryPool handle = pool != NULL ? ls_vk_timer_make_pool (self, &info) : VK_NULL_HANDLE;

  if (handle == VK_NULL_HANDLE)
    {
      free (pool);
      return;
    }
  for (uint32_t i = 0; i < POOL_BLOCKS; i++)
    {
      pool->blocks[i] = (LsVkBlock){ handle, i * LS_VK_BLOCK_QUERIES, self->free_blocks };
      self->free_blocks = &pool->blocks[i];
    }
  pool->next = self->pools;
  self->pools = pool;
  self->n_pools++;
}

LsVkBlock *
ls_vk_timer_take_block (LsVkTimer *self)
{
  LsVkBlock *block;

  if (self->free_blocks == NULL)
    add_pool (self);
  block = self->free_blocks;
  if (block != NULL)
    {
      self->free_blocks = block->next;
      block->next = NULL;
    }
  return block;
}

void
ls_vk_timer_give_back (LsVkTimer *self, LsVkBlock *blocks)
{
  while (blocks != NULL)
    {
      LsVkBlock *block = blocks;

      blocks = block->next;
      block->next = self->free_blocks;
      self->free_blocks = block;
    }
}

static void
detach (LsVkStamp *stamp)
{
  LsVkStamp **reader = &stamp->mark.block->readers[stamp->mark.query];

  if (*reader == stamp)
    *reader = NULL;
  stamp->mark.block = NULL;
}

void
ls_vk_timer_settle (LsVkTimer *self, LsVkStamp *stamp)
{
  const LsVkBlock *block = stamp->mark.block;

  if (block == NULL)
    return;
  /* On lavapipe it will be in the queue's buffer. */
  stamp->has_ticks =
      self->is_lavapipe
      || self->device->next.vkGetQueryPoolResults (
             self->device->handle, block->pool, block->first + stamp->mark.query, 1,
             sizeof stamp->ticks, &stamp->ticks, sizeof stamp->ticks, VK_QUERY_RESULT_64_BIT)
             == VK_SUCCESS;
  detach (stamp);
}

/* Commands that run twice in one job overwrite their first timestamps before anybody can look. */
void
ls_vk_timer_prepare_block (LsVkTimer *self, LsVkBlock *block, const LsVkJob *job,
                           bool is_reset_by_host)
{
  for (uint32_t i = 0; i < LS_VK_BLOCK_QUERIES; i++)
    if (block->readers[i] != NULL && block->readers[i]->job == job)
      detach (block->readers[i]);
    else if (block->readers[i] != NULL)
      ls_vk_timer_settle (self, block->readers[i]);
  if (is_reset_by_host)
    self->device->next.vkResetQueryPoolEXT (self->device->handle, block->pool, block->first,
                                            LS_VK_BLOCK_QUERIES);
}
