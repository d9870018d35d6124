/* Instances, and the GPUs that they offer. */
#pragma once

#include "app/record/vulkan/dispatch.h"

/* Sets the keys of GPUs, queues and clocks apart from those of OpenGL in the same process. */
#define LS_VK_KEY_TAG ((uint64_t) 'V' << 56)

VkResult ls_vk_create_instance (const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *handle);
void ls_vk_destroy_instance (VkInstance handle, const VkAllocationCallbacks *allocator);

/* Records all of the instance's GPUs, and returns the key of @used. */
uint64_t ls_vk_write_gpus (const LsVkInstance *self, VkPhysicalDevice used);

bool ls_vk_gpu_has_extension (const LsVkInstance *self, VkPhysicalDevice gpu, const char *name);

/* A list of @names and those of @more that it lacks, to be freed. NULL without memory. */
const char **ls_vk_dup_extensions (const char *const *names, uint32_t *count,
                                   const char *const *more, uint32_t n_more);
