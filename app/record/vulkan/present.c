#include "app/record/vulkan/present.h"

#include "app/record/vulkan/queues.h"
#include "app/record/vulkan/samplers.h"

#define MAX_PRESENT_MODES 16

/* Of VK_EXT_swapchain_maintenance1, which older headers lack. With it, each present has a mode. */
#define PRESENT_MODES_STRUCTURE ((VkStructureType) 1000275002)

typedef struct
{
  LsVkObject object;
  uint64_t surface;
  LsObstacle obstacle; /* to no-vsync */
  bool is_altered;
} Swapchain;

static bool
has_present_mode (const LsVkDevice *device, VkSurfaceKHR surface, VkPresentModeKHR mode)
{
  VkPresentModeKHR modes[MAX_PRESENT_MODES];
  uint32_t count = MAX_PRESENT_MODES;

  if (device->instance->next.vkGetPhysicalDeviceSurfacePresentModesKHR (device->gpu, surface,
                                                                        &count, modes)
      >= VK_SUCCESS)
    for (uint32_t i = 0; i < count; i++)
      if (modes[i] == mode)
        return true;
  return false;
}

/* Only from the program's start, since a swap chain keeps its mode when the experiment ends. */
static LsObstacle
turn_vsync_off (const LsVkDevice *device, VkSwapchainCreateInfoKHR *info)
{
  VkPresentModeKHR mode = info->presentMode;

  if (mode != VK_PRESENT_MODE_FIFO_KHR && mode != VK_PRESENT_MODE_FIFO_RELAXED_KHR)
    return mode == VK_PRESENT_MODE_IMMEDIATE_KHR || mode == VK_PRESENT_MODE_MAILBOX_KHR
               ? LS_OBSTACLE_VSYNC_IS_OFF
               : LS_OBSTACLE_UNSUPPORTED;
  mode = has_present_mode (device, info->surface, VK_PRESENT_MODE_IMMEDIATE_KHR)
             ? VK_PRESENT_MODE_IMMEDIATE_KHR
             : VK_PRESENT_MODE_MAILBOX_KHR;
  if (!has_present_mode (device, info->surface, mode)
      || ls_vk_find_structure (info->pNext, PRESENT_MODES_STRUCTURE) != NULL)
    return LS_OBSTACLE_UNSUPPORTED;
  if (ls_steering_get_experiment () != LS_EXPERIMENT_NO_VSYNC || !ls_steering_is_from_start ())
    return LS_OBSTACLE_SWAP_CHAIN_MADE;
  info->presentMode = mode;
  return LS_OBSTACLE_NONE;
}

VkResult
ls_vk_create_swapchain (LsVkDevice *device, PFN_vkCreateSwapchainKHR next, VkDevice handle,
                        const VkSwapchainCreateInfoKHR *info,
                        const VkAllocationCallbacks *allocator, VkSwapchainKHR *swapchain)
{
  VkSwapchainCreateInfoKHR copy = *info;
  LsObstacle obstacle = device->is_steered ? turn_vsync_off (device, &copy) : LS_OBSTACLE_NONE;
  VkResult result = next (handle, &copy, allocator, swapchain);
  Swapchain *self;

  if (result != VK_SUCCESS)
    return result;
  self = ls_vk_objects_add (&device->objects,
                            (LsVkObject){ (uint64_t) *swapchain, LS_VK_OBJECT_SWAPCHAIN },
                            sizeof *self);
  if (self != NULL)
    {
      self->surface = (uint64_t) info->surface;
      self->obstacle = obstacle;
      self->is_altered = copy.presentMode != info->presentMode;
    }
  return VK_SUCCESS;
}

void
ls_vk_remove_swapchain (LsVkDevice *device, VkSwapchainKHR handle)
{
  ls_vk_objects_remove (&device->objects, LS_VK_OBJECT_SWAPCHAIN, (uint64_t) handle);
}

static void
check_swapchain (const Swapchain *self)
{
  bool is_wanted = ls_steering_get_experiment () == LS_EXPERIMENT_NO_VSYNC;

  if (is_wanted && self->obstacle != LS_OBSTACLE_NONE)
    ls_steering_report_obstacle (self->obstacle);
  else if (!is_wanted && self->is_altered)
    ls_steering_report_obstacle (LS_OBSTACLE_LINGERS);
}

/* The profiling lock may hold the GPU's clocks, so it is not kept beyond the chosen frames. */
static void
release_counters (LsVkTimer *timer)
{
  if (timer == NULL || timer->counters_gap != LS_VK_NO_GAP || ls_steering_plans_detail ()
      || pthread_mutex_trylock (&timer->lock) != 0)
    return;
  if (!ls_vk_sheets_have_counters_in_use (timer))
    ls_vk_counters_stop (timer);
  pthread_mutex_unlock (&timer->lock);
}

static void
end_frame (LsVkDevice *device)
{
  ls_vk_check_samplers (device);
  if (device->has_fixed_scissors && ls_steering_get_experiment () == LS_EXPERIMENT_TINY_SCISSOR)
    ls_steering_report_obstacle (LS_OBSTACLE_UNSUPPORTED);
  ls_steering_end_frame ();
  release_counters (device->timer);
}

void
ls_vk_note_present (LsVkDevice *device, const VkPresentInfoKHR *info, VkResult result)
{
  int64_t now_ns = ls_inject_now ();
  bool is_shown = false;

  for (uint32_t i = 0; i < info->swapchainCount; i++)
    {
      uint64_t handle = (uint64_t) info->pSwapchains[i];
      const Swapchain *self = ls_vk_objects_find (&device->objects, LS_VK_OBJECT_SWAPCHAIN, handle);

      if (result < VK_SUCCESS
          && (result != VK_ERROR_OUT_OF_DATE_KHR || info->pResults == NULL
              || info->pResults[i] < VK_SUCCESS))
        continue;
      ls_inject_write (LS_ENTRY_PRESENT, now_ns, self != NULL ? &self->surface : &handle, 1, NULL,
                       0);
      if (self != NULL)
        check_swapchain (self);
      is_shown = true;
    }
  ls_vk_collect (device);
  if (is_shown)
    end_frame (device);
}
