#include "app/record/vulkan/tick-buffer.h"

bool
ls_vk_tick_buffer_init (LsVkTickBuffer *self, const LsVkTimer *timer, uint32_t count)
{
  const VkBufferCreateInfo info = { VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = (VkDeviceSize) count * sizeof *self->ticks,
                                    .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT };
  VkMemoryAllocateInfo allocation = { VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO };
  const LsVkDevice *device = timer->device;
  VkMemoryRequirements needs;
  VkDeviceMemory memory;
  VkBuffer buffer;
  void *ticks;

  if (device->next.vkCreateBuffer (device->handle, &info, NULL, &buffer) != VK_SUCCESS)
    return false;
  self->buffer = buffer;
  device->next.vkGetBufferMemoryRequirements (device->handle, buffer, &needs);
  /* Vulkan promises such a type for every buffer. */
  allocation.memoryTypeIndex =
      (uint32_t) __builtin_ctz (needs.memoryTypeBits & timer->host_memory_types);
  allocation.allocationSize = needs.size;
  if (device->next.vkAllocateMemory (device->handle, &allocation, NULL, &memory) != VK_SUCCESS)
    return false;
  self->memory = memory;
  if (device->next.vkBindBufferMemory (device->handle, buffer, memory, 0) != VK_SUCCESS
      || device->next.vkMapMemory (device->handle, memory, 0, VK_WHOLE_SIZE, 0, &ticks)
             != VK_SUCCESS)
    return false;
  self->ticks = ticks;
  return true;
}

void
ls_vk_tick_buffer_clear (LsVkTickBuffer *self, const LsVkDevice *device)
{
  device->next.vkDestroyBuffer (device->handle, self->buffer, NULL);
  device->next.vkFreeMemory (device->handle, self->memory, NULL);
}

/* This waits for lavapipe's own drawing threads, at the end of a batch. */
void
ls_vk_tick_buffer_copy (const LsVkTickBuffer *self, const LsVkDevice *device,
                        VkCommandBuffer commands, VkQueryPool pool, uint32_t query, uint32_t index)
{
  device->next.vkCmdCopyQueryPoolResults (
      commands, pool, query, 1, self->buffer, (VkDeviceSize) index * sizeof *self->ticks,
      sizeof *self->ticks, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT);
}

void
ls_vk_tick_buffer_show_to_host (const LsVkDevice *device, VkCommandBuffer commands)
{
  const VkMemoryBarrier barrier = { VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL,
                                    VK_ACCESS_TRANSFER_WRITE_BIT,
                                    VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT };

  device->next.vkCmdPipelineBarrier (commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                     VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                                     1, &barrier, 0, NULL, 0, NULL);
}
