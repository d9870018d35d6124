/* Submits the program's batches as jobs. @correlation gets what links them to the call. */
#pragma once

#include "app/record/vulkan/dispatch.h"

VkResult ls_vk_submit (LsVkDevice *device, PFN_vkQueueSubmit next, uint64_t *correlation,
                       VkQueue handle, uint32_t count, const VkSubmitInfo *batches, VkFence fence);
VkResult ls_vk_submit2 (LsVkDevice *device, PFN_vkQueueSubmit2 next, uint64_t *correlation,
                        VkQueue handle, uint32_t count, const VkSubmitInfo2 *batches,
                        VkFence fence);
