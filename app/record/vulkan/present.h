/* Frames. Their stream is the surface, so it goes on when a swap chain is replaced. */
#pragma once

#include "app/record/vulkan/dispatch.h"

void ls_vk_add_swapchain (LsVkDevice *device, VkSwapchainKHR handle, VkSurfaceKHR surface);
void ls_vk_remove_swapchain (LsVkDevice *device, VkSwapchainKHR handle);
void ls_vk_note_present (LsVkDevice *device, const VkPresentInfoKHR *info, VkResult result);
