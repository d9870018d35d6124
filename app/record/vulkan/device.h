/* Creates devices with what timing and per-draw detail need beyond the program's own wishes. */
#pragma once

#include "app/record/vulkan/dispatch.h"

VkResult ls_vk_create_device (VkPhysicalDevice gpu, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *handle);
void ls_vk_destroy_device (VkDevice handle, const VkAllocationCallbacks *allocator);

/* Generated. The size of a structure that extends VkDeviceCreateInfo; 0 if it is unknown. */
size_t ls_vk_measure_device_structure (VkStructureType type);
