/* Pipelines and scissors. On a steered device a pipeline's own scissors become dynamic state, which
 * is set when it is bound, so that tiny-scissor can come and go without new pipelines. */
#pragma once

#include "app/record/vulkan/timer.h"

#define LS_VK_MAX_SCISSORS 16

VkResult ls_vk_create_graphics_pipelines (LsVkDevice *device, PFN_vkCreateGraphicsPipelines next,
                                          VkDevice handle, VkPipelineCache cache, uint32_t count,
                                          const VkGraphicsPipelineCreateInfo *infos,
                                          const VkAllocationCallbacks *allocator,
                                          VkPipeline *pipelines);
VkResult ls_vk_create_compute_pipelines (LsVkDevice *device, PFN_vkCreateComputePipelines next,
                                         VkDevice handle, VkPipelineCache cache, uint32_t count,
                                         const VkComputePipelineCreateInfo *infos,
                                         const VkAllocationCallbacks *allocator,
                                         VkPipeline *pipelines);
void ls_vk_remove_pipeline (LsVkDevice *device, VkPipeline pipeline);

void ls_vk_bind_pipeline (LsVkDevice *device, VkCommandBuffer handle, VkPipelineBindPoint point,
                          VkPipeline pipeline);

/* Returns @scissors, or tiny ones in @room, which holds LS_VK_MAX_SCISSORS. */
const VkRect2D *ls_vk_steer_scissors (LsVkDevice *device, VkCommandBuffer handle, uint32_t count,
                                      const VkRect2D *scissors, VkRect2D *room);

/* For a device that is timed. Records the shader statistics once, or returns why there are none. */
LsDrawGap ls_vk_describe_pipeline (LsVkDevice *device, uint64_t pipeline);
