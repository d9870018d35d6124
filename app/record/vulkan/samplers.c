#include "app/record/vulkan/samplers.h"

#include "app/record/inject/steering.h"

/* No image has a later one. */
#define LAST_MIP_LEVEL 16.0F

/* Vulkan's way to turn mip-mapping off is a limit of 0.25. */
#define LEAST_MIP_MAPPED_LOD 0.5F

static bool
reaches_mip_levels (const VkSamplerCreateInfo *info)
{
  return info->maxLod > LEAST_MIP_MAPPED_LOD && !info->unnormalizedCoordinates
         && ls_vk_find_structure (info->pNext, VK_STRUCTURE_TYPE_SAMPLER_YCBCR_CONVERSION_INFO)
                == NULL;
}

VkResult
ls_vk_create_sampler (LsVkDevice *device, PFN_vkCreateSampler next, VkDevice handle,
                      const VkSamplerCreateInfo *info, const VkAllocationCallbacks *allocator,
                      VkSampler *sampler)
{
  VkSamplerCreateInfo tiny = *info;
  VkResult result;

  if (!device->is_steered || !reaches_mip_levels (info))
    return next (handle, info, allocator, sampler);
  device->has_mip_samplers = true;
  if (ls_steering_get_experiment () != LS_EXPERIMENT_TINY_TEXTURES || !ls_steering_is_from_start ())
    return next (handle, info, allocator, sampler);
  /* The program's own limit stays, as it may not have filled the levels beyond. */
  tiny.minLod = info->maxLod < LAST_MIP_LEVEL ? info->maxLod : LAST_MIP_LEVEL;
  result = next (handle, &tiny, allocator, sampler);
  if (result != VK_SUCCESS)
    return result;
  device->n_tiny_samplers++;
  ls_vk_objects_add (&device->objects,
                     (LsVkObject){ (uint64_t) *sampler, LS_VK_OBJECT_TINY_SAMPLER },
                     sizeof (LsVkObject));
  return VK_SUCCESS;
}

void
ls_vk_remove_sampler (LsVkDevice *device, VkSampler sampler)
{
  if (device->n_tiny_samplers == 0
      || ls_vk_objects_find (&device->objects, LS_VK_OBJECT_TINY_SAMPLER, (uint64_t) sampler)
             == NULL)
    return;
  ls_vk_objects_remove (&device->objects, LS_VK_OBJECT_TINY_SAMPLER, (uint64_t) sampler);
  device->n_tiny_samplers--;
}

void
ls_vk_note_image (LsVkDevice *device, const VkImageCreateInfo *info)
{
  if (info->mipLevels > 1 && info->usage & VK_IMAGE_USAGE_SAMPLED_BIT)
    device->has_mip_images = true;
}

void
ls_vk_check_samplers (LsVkDevice *device)
{
  if (ls_steering_get_experiment () != LS_EXPERIMENT_TINY_TEXTURES)
    {
      if (device->n_tiny_samplers > 0)
        ls_steering_report_obstacle (LS_OBSTACLE_LINGERS);
      return;
    }
  if (!device->has_mip_images || !device->has_mip_samplers)
    {
      device->has_lacked_mip_levels = true;
      ls_steering_report_obstacle (LS_OBSTACLE_NO_MIP_LEVELS);
      return;
    }
  /* As when a loading screen is over. */
  if (atomic_exchange (&device->has_lacked_mip_levels, false))
    ls_steering_withdraw_obstacle ();
  if (!ls_steering_is_from_start ())
    ls_steering_report_obstacle (LS_OBSTACLE_SAMPLERS_MADE);
}
