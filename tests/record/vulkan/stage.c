#include "tests/record/vulkan/stage.h"

#define N_PIXELS (SIZE_PX * SIZE_PX * N_VIEWS)
#define FIND(name) ((PFN_##name) vkGetInstanceProcAddr (instance, #name))

VkInstance instance;
VkPhysicalDevice gpu;

static bool can_present;
static VkDebugUtilsMessengerEXT messenger;
static int n_errors;

void
check (VkResult result, const char *call)
{
  if (result == VK_SUCCESS)
    return;
  fprintf (stderr, "%s gave %d\n", call, result);
  exit (EXIT_FAILURE);
}

static VkBool32
report (VkDebugUtilsMessageSeverityFlagBitsEXT severity, VkDebugUtilsMessageTypeFlagsEXT types,
        const VkDebugUtilsMessengerCallbackDataEXT *message, void *data)
{
  fprintf (stderr, "%s\n", message->pMessage);
  n_errors++;
  return VK_FALSE;
}

void
open_instance (bool has_window)
{
  const char *extensions[] = { VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_KHR_SURFACE_EXTENSION_NAME,
                               "VK_KHR_xcb_surface" };
  const VkApplicationInfo application = { VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                          .apiVersion = VK_API_VERSION_1_3 };
  const VkDebugUtilsMessengerCreateInfoEXT listener = {
    VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, .pfnUserCallback = report
  };
  const VkInstanceCreateInfo info = { VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                      .pApplicationInfo = &application,
                                      .enabledExtensionCount = has_window ? 3 : 1,
                                      .ppEnabledExtensionNames = extensions };
  uint32_t count = 1;

  can_present = has_window;
  CHECK (vkCreateInstance (&info, NULL, &instance));
  CHECK (FIND (vkCreateDebugUtilsMessengerEXT) (instance, &listener, NULL, &messenger));
  vkEnumeratePhysicalDevices (instance, &count, &gpu);
  CHECK (count == 1 ? VK_SUCCESS : VK_ERROR_INCOMPATIBLE_DRIVER);
}

int
close_instance (void)
{
  FIND (vkDestroyDebugUtilsMessengerEXT) (instance, messenger, NULL);
  vkDestroyInstance (instance, NULL);
  return n_errors;
}

void
name_object (const Stage *self, VkObjectType type, uint64_t handle, const char *name)
{
  CHECK (FIND (vkSetDebugUtilsObjectNameEXT) (
      self->device,
      &(VkDebugUtilsObjectNameInfoEXT){ VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT, NULL,
                                        type, handle, name }));
}

void
begin_label (VkCommandBuffer commands, const char *name)
{
  FIND (vkCmdBeginDebugUtilsLabelEXT)
  (commands, &(VkDebugUtilsLabelEXT){ VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, name });
}

void
end_label (VkCommandBuffer commands)
{
  FIND (vkCmdEndDebugUtilsLabelEXT) (commands);
}

void
label_queue (VkQueue queue, const char *name)
{
  if (name != NULL)
    FIND (vkQueueBeginDebugUtilsLabelEXT)
  (queue, &(VkDebugUtilsLabelEXT){ VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, NULL, name });
  else FIND (vkQueueEndDebugUtilsLabelEXT) (queue);
}

static void
open_device (Stage *self, bool counts_itself)
{
  /* Read-only, and with a structure that a layer may want to change. */
  static const VkPhysicalDeviceVulkan11Features v11 = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, .multiview = VK_TRUE
  };
  static const VkPhysicalDeviceVulkan12Features v12 = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, (void *) &v11,
    .timelineSemaphore = VK_TRUE
  };
  static const VkPhysicalDeviceVulkan13Features v13 = {
    VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, (void *) &v12,
    .synchronization2 = VK_TRUE, .dynamicRendering = VK_TRUE
  };
  const VkPhysicalDeviceFeatures2 features = { VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2,
                                               (void *) &v13,
                                               { .pipelineStatisticsQuery = counts_itself } };
  const char *extension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
  static const float priorities[MAX_QUEUES];
  VkQueueFamilyProperties families[MAX_FAMILIES];
  VkDeviceQueueCreateInfo queues[MAX_FAMILIES];

  vkGetPhysicalDeviceQueueFamilyProperties (gpu, &self->n_families, NULL);
  self->n_families = self->n_families < MAX_FAMILIES ? self->n_families : MAX_FAMILIES;
  vkGetPhysicalDeviceQueueFamilyProperties (gpu, &self->n_families, families);
  for (uint32_t i = 0; i < self->n_families; i++)
    queues[i] =
        (VkDeviceQueueCreateInfo){ VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,  NULL,      0, i,
                                   families[i].queueCount > 1 ? MAX_QUEUES : 1, priorities };
  CHECK (vkCreateDevice (gpu,
                         &(VkDeviceCreateInfo){ VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features, 0,
                                                self->n_families, queues, 0, NULL, can_present,
                                                &extension },
                         NULL, &self->device));
  for (uint32_t i = 0; i < self->n_families; i++)
    {
      const VkCommandPoolCreateInfo pool = { VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                             VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, i };

      CHECK (vkCreateCommandPool (self->device, &pool, NULL, &self->pools[i]));
      for (uint32_t j = 0; j < queues[i].queueCount; j++)
        vkGetDeviceQueue (self->device, i, j, &self->queues[i][j]);
    }
  CHECK (vkCreateFence (self->device, &(VkFenceCreateInfo){ VK_STRUCTURE_TYPE_FENCE_CREATE_INFO },
                        NULL, &self->fence));
}

static VkDeviceMemory
allocate (const Stage *self, const VkMemoryRequirements *needs, VkMemoryPropertyFlags flags)
{
  VkMemoryAllocateInfo info = { VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs->size };
  VkPhysicalDeviceMemoryProperties types;
  VkDeviceMemory memory;

  vkGetPhysicalDeviceMemoryProperties (gpu, &types);
  while (!(needs->memoryTypeBits >> info.memoryTypeIndex & 1)
         || (types.memoryTypes[info.memoryTypeIndex].propertyFlags & flags) != flags)
    info.memoryTypeIndex++;
  CHECK (vkAllocateMemory (self->device, &info, NULL, &memory));
  return memory;
}

VkImage
make_image (const Stage *self, const VkImageCreateInfo *info, VkDeviceMemory *memory,
            VkImageView *view)
{
  VkImageViewCreateInfo all = {
    VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
    .viewType = info->arrayLayers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D,
    .format = info->format,
    .subresourceRange = { VK_IMAGE_ASPECT_COLOR_BIT, 0, info->mipLevels, 0, info->arrayLayers }
  };
  VkMemoryRequirements needs;

  CHECK (vkCreateImage (self->device, info, NULL, &all.image));
  vkGetImageMemoryRequirements (self->device, all.image, &needs);
  *memory = allocate (self, &needs, 0);
  CHECK (vkBindImageMemory (self->device, all.image, *memory, 0));
  CHECK (vkCreateImageView (self->device, &all, NULL, view));
  return all.image;
}

void *
make_buffer (const Stage *self, size_t size, VkBuffer *buffer, VkDeviceMemory *memory)
{
  const VkBufferCreateInfo info = { VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, NULL, 0, size,
                                    VK_BUFFER_USAGE_TRANSFER_DST_BIT
                                        | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT
                                        | VK_BUFFER_USAGE_INDEX_BUFFER_BIT
                                        | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT };
  VkMemoryRequirements needs;
  void *content;

  CHECK (vkCreateBuffer (self->device, &info, NULL, buffer));
  vkGetBufferMemoryRequirements (self->device, *buffer, &needs);
  *memory = allocate (self, &needs, VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  CHECK (vkBindBufferMemory (self->device, *buffer, *memory, 0));
  CHECK (vkMapMemory (self->device, *memory, 0, VK_WHOLE_SIZE, 0, &content));
  return content;
}

static void
make_resources (Stage *self)
{
  const VkImageCreateInfo image = { VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    NULL,
                                    0,
                                    VK_IMAGE_TYPE_2D,
                                    FORMAT,
                                    { SIZE_PX, SIZE_PX, 1 },
                                    1,
                                    N_VIEWS,
                                    VK_SAMPLE_COUNT_1_BIT,
                                    VK_IMAGE_TILING_OPTIMAL,
                                    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT
                                        | VK_IMAGE_USAGE_TRANSFER_SRC_BIT
                                        | VK_IMAGE_USAGE_TRANSFER_DST_BIT };

  self->image = make_image (self, &image, &self->memories[0], &self->view);
  self->pixels = make_buffer (self, sizeof (uint32_t[N_PIXELS]), &self->buffer, &self->memories[1]);
}

static void
make_pass (Stage *self)
{
  const uint32_t view_mask = (1 << N_VIEWS) - 1;
  const VkRenderPassMultiviewCreateInfo views = {
    VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO, NULL, 1, &view_mask
  };
  const VkAttachmentDescription target = { 0, FORMAT, VK_SAMPLE_COUNT_1_BIT,
                                           .initialLayout = VK_IMAGE_LAYOUT_GENERAL,
                                           .finalLayout = VK_IMAGE_LAYOUT_GENERAL };
  const VkSubpassDescription subpass = { .colorAttachmentCount = 1,
                                         .pColorAttachments = &(VkAttachmentReference){
                                             0, VK_IMAGE_LAYOUT_GENERAL } };

  CHECK (vkCreateRenderPass (self->device,
                             &(VkRenderPassCreateInfo){ VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                                        &views, 0, 1, &target, 1, &subpass },
                             NULL, &self->pass));
  CHECK (vkCreateFramebuffer (self->device,
                              &(VkFramebufferCreateInfo){ VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                                          NULL, 0, self->pass, 1, &self->view,
                                                          SIZE_PX, SIZE_PX, 1 },
                              NULL, &self->framebuffer));
}

static void
clear_image (const Stage *self)
{
  const VkImageMemoryBarrier barrier = {
    VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
    .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = self->image,
    .subresourceRange = { VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, N_VIEWS }
  };
  VkCommandBuffer commands = make_commands (self, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

  name_object (self, VK_OBJECT_TYPE_COMMAND_BUFFER, (uintptr_t) commands, "Clear");
  begin_commands (commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
  vkCmdPipelineBarrier (commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT,
                        0, 0, NULL, 0, NULL, 1, &barrier);
  vkCmdClearColorImage (commands, self->image, VK_IMAGE_LAYOUT_GENERAL,
                        &(VkClearColorValue){ { 0 } }, 1, &barrier.subresourceRange);
  CHECK (vkEndCommandBuffer (commands));
  run_commands (self, self->queues[0][0], commands);
  vkFreeCommandBuffers (self->device, self->pools[0], 1, &commands);
}

void
open_stage (Stage *self, bool counts_itself)
{
  *self = (Stage){ 0 };
  open_device (self, counts_itself);
  make_resources (self);
  make_pass (self);
  clear_image (self);
}

void
close_stage (Stage *self)
{
  for (uint32_t i = 0; i < self->n_families; i++)
    vkDestroyCommandPool (self->device, self->pools[i], NULL);
  vkDestroyFramebuffer (self->device, self->framebuffer, NULL);
  vkDestroyRenderPass (self->device, self->pass, NULL);
  vkDestroyImageView (self->device, self->view, NULL);
  vkDestroyImage (self->device, self->image, NULL);
  vkDestroyBuffer (self->device, self->buffer, NULL);
  vkFreeMemory (self->device, self->memories[0], NULL);
  vkFreeMemory (self->device, self->memories[1], NULL);
  vkDestroyFence (self->device, self->fence, NULL);
  vkDestroyDevice (self->device, NULL);
}

VkCommandBuffer
make_commands (const Stage *self, uint32_t family, VkCommandBufferLevel level)
{
  VkCommandBuffer commands;

  CHECK (vkAllocateCommandBuffers (
      self->device,
      &(VkCommandBufferAllocateInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                      self->pools[family], level, 1 },
      &commands));
  return commands;
}

void
begin_commands (VkCommandBuffer commands, VkCommandBufferUsageFlags usage)
{
  CHECK (vkBeginCommandBuffer (
      commands,
      &(VkCommandBufferBeginInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL, usage }));
}

void
wait_for_fence (const Stage *self)
{
  CHECK (vkWaitForFences (self->device, 1, &self->fence, VK_TRUE, UINT64_MAX));
  CHECK (vkResetFences (self->device, 1, &self->fence));
}

void
run_commands (const Stage *self, VkQueue queue, VkCommandBuffer commands)
{
  CHECK (vkQueueSubmit (queue, 1,
                        &(VkSubmitInfo){ VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                         .pCommandBuffers = &commands },
                        self->fence));
  wait_for_fence (self);
}

uint32_t
read_back (const Stage *self)
{
  const VkBufferImageCopy all = { .imageSubresource = { VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, N_VIEWS },
                                  .imageExtent = { SIZE_PX, SIZE_PX, 1 } };
  VkCommandBuffer commands = make_commands (self, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  uint32_t hash = 0;

  begin_commands (commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
  vkCmdCopyImageToBuffer (commands, self->image, VK_IMAGE_LAYOUT_GENERAL, self->buffer, 1, &all);
  CHECK (vkEndCommandBuffer (commands));
  run_commands (self, self->queues[0][0], commands);
  for (uint32_t i = 0; i < N_PIXELS; i++)
    hash = (hash << 5 | hash >> 27) * 31 + self->pixels[i];
  return hash;
}
