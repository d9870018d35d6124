/* The experiment tiny-textures. A sampler cannot be changed once it is made, nor replaced in the
 * descriptors that hold it, so this applies only from the program's start. */
#pragma once

#include "app/record/vulkan/dispatch.h"

VkResult ls_vk_create_sampler (LsVkDevice *device, PFN_vkCreateSampler next, VkDevice handle,
                               const VkSamplerCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkSampler *sampler);
void ls_vk_remove_sampler (LsVkDevice *device, VkSampler sampler);
void ls_vk_note_image (LsVkDevice *device, const VkImageCreateInfo *info);

/* At the end of a frame. Reports where the samplers do not fit the experiment. */
void ls_vk_check_samplers (LsVkDevice *device);
