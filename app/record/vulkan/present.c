#include "app/record/vulkan/present.h"

#include "app/record/vulkan/queues.h"

typedef struct
{
  LsVkObject object;
  uint64_t surface;
} Swapchain;

void
ls_vk_add_swapchain (LsVkDevice *device, VkSwapchainKHR handle, VkSurfaceKHR surface)
{
  Swapchain *self = ls_vk_objects_add (
      &device->objects, (LsVkObject){ (uint64_t) handle, LS_VK_OBJECT_SWAPCHAIN }, sizeof *self);

  if (self != NULL)
    self->surface = (uint64_t) surface;
}

void
ls_vk_remove_swapchain (LsVkDevice *device, VkSwapchainKHR handle)
{
  ls_vk_objects_remove (&device->objects, LS_VK_OBJECT_SWAPCHAIN, (uint64_t) handle);
}

void
ls_vk_note_present (LsVkDevice *device, const VkPresentInfoKHR *info, VkResult result)
{
  int64_t now_ns = ls_inject_now ();

  for (uint32_t i = 0; i < info->swapchainCount; i++)
    {
      uint64_t handle = (uint64_t) info->pSwapchains[i];
      const Swapchain *self = ls_vk_objects_find (&device->objects, LS_VK_OBJECT_SWAPCHAIN, handle);

      if (result >= VK_SUCCESS
          || (result == VK_ERROR_OUT_OF_DATE_KHR && info->pResults != NULL
              && info->pResults[i] >= VK_SUCCESS))
        ls_inject_write (LS_ENTRY_PRESENT, now_ns, self != NULL ? &self->surface : &handle, 1, NULL,
                         0);
    }
  ls_vk_collect (device);
}
