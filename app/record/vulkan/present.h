/* Frames, and the experiment no-vsync. The stream of frames is the surface, so it goes on when a
 * swap chain is replaced. */
#pragma once

#include "app/record/vulkan/dispatch.h"

VkResult ls_vk_create_swapchain (LsVkDevice *device, PFN_vkCreateSwapchainKHR next, VkDevice handle,
                                 const VkSwapchainCreateInfoKHR *info,
                                 const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain);
void ls_vk_remove_swapchain (LsVkDevice *device, VkSwapchainKHR handle);
void ls_vk_note_present (LsVkDevice *device, const VkPresentInfoKHR *info, VkResult result);
