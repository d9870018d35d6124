#include "tests/record/vulkan/easel.h"

#include <vulkan/vulkan_xcb.h>

#include "sketch.comp.h"
#include "sketch.frag.h"
#include "sketch.vert.h"

#define MAX_SWAPCHAIN_IMAGES 16

static void
open_window (Easel *self)
{
  VkSwapchainCreateInfoKHR info = {
    VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
    .imageFormat = VK_FORMAT_B8G8R8A8_UNORM,
    .imageArrayLayers = 1,
    .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    .preTransform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
    .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
    .presentMode = VK_PRESENT_MODE_FIFO_KHR,
  };
  xcb_connection_t *connection = self->connection = xcb_connect (NULL, NULL);
  VkSurfaceCapabilitiesKHR capabilities;
  xcb_window_t window;

  CHECK (xcb_connection_has_error (connection) ? VK_ERROR_SURFACE_LOST_KHR : VK_SUCCESS);
  window = xcb_generate_id (connection);
  /* No window manager may resize it. */
  xcb_create_window (connection, XCB_COPY_FROM_PARENT, window,
                     xcb_setup_roots_iterator (xcb_get_setup (connection)).data->root, 0, 0,
                     SIZE_PX, SIZE_PX, 0, XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT,
                     XCB_CW_OVERRIDE_REDIRECT, (const uint32_t[]){ 1 });
  xcb_map_window (connection, window);
  CHECK (vkCreateXcbSurfaceKHR (
      instance,
      &(VkXcbSurfaceCreateInfoKHR){ VK_STRUCTURE_TYPE_XCB_SURFACE_CREATE_INFO_KHR, NULL, 0,
                                    connection, window },
      NULL, &self->surface));
  CHECK (vkGetPhysicalDeviceSurfaceCapabilitiesKHR (gpu, self->surface, &capabilities));
  info.surface = self->surface;
  info.minImageCount = capabilities.minImageCount;
  info.imageExtent = capabilities.currentExtent;
  CHECK (vkCreateSwapchainKHR (self->stage.device, &info, NULL, &self->swapchain));
  self->transition = make_commands (&self->stage, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
}

static void
set_layout (VkCommandBuffer commands, VkImage image, VkImageLayout layout)
{
  const VkImageMemoryBarrier barrier = {
    VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER, .newLayout = layout, .image = image,
    .subresourceRange = { VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, 1 }
  };

  vkCmdPipelineBarrier (commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                        VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
}

void
present (const Easel *self)
{
  const Stage *stage = &self->stage;
  VkImage images[MAX_SWAPCHAIN_IMAGES];
  uint32_t count = MAX_SWAPCHAIN_IMAGES;
  uint32_t index;

  CHECK (vkGetSwapchainImagesKHR (stage->device, self->swapchain, &count, NULL));
  CHECK (count <= MAX_SWAPCHAIN_IMAGES ? VK_SUCCESS : VK_INCOMPLETE);
  CHECK (vkGetSwapchainImagesKHR (stage->device, self->swapchain, &count, images));
  CHECK (vkAcquireNextImageKHR (stage->device, self->swapchain, UINT64_MAX, VK_NULL_HANDLE,
                                stage->fence, &index));
  wait_for_fence (stage);
  begin_commands (self->transition, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
  set_layout (self->transition, images[index], VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
  CHECK (vkEndCommandBuffer (self->transition));
  run_commands (stage, stage->queues[0][0], self->transition);
  CHECK (vkQueuePresentKHR (
      stage->queues[0][0],
      &(VkPresentInfoKHR){ VK_STRUCTURE_TYPE_PRESENT_INFO_KHR, .swapchainCount = 1,
                           .pSwapchains = &self->swapchain, .pImageIndices = &index }));
}

static void
colour_levels (const Easel *self)
{
  begin_commands (self->transition, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
  set_layout (self->transition, self->texture, VK_IMAGE_LAYOUT_GENERAL);
  for (uint32_t level = 0; level < N_LEVELS; level++)
    vkCmdClearColorImage (
        self->transition, self->texture, VK_IMAGE_LAYOUT_GENERAL,
        &(VkClearColorValue){ { (float) (level + 1) * RED_PER_LEVEL / 255, (float) (level % 2) } },
        1, &(VkImageSubresourceRange){ VK_IMAGE_ASPECT_COLOR_BIT, level, 1, 0, 1 });
  CHECK (vkEndCommandBuffer (self->transition));
  run_commands (&self->stage, self->stage.queues[0][0], self->transition);
}

static void
make_texture (Easel *self)
{
  const VkImageCreateInfo image = {
    VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
    .imageType = VK_IMAGE_TYPE_2D,
    .format = FORMAT,
    .extent = { SIZE_PX, SIZE_PX, 1 },
    .mipLevels = N_LEVELS,
    .arrayLayers = 1,
    .samples = VK_SAMPLE_COUNT_1_BIT,
    .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
  };
  const VkSamplerCreateInfo samplers[] = {
    { VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .maxLod = VK_LOD_CLAMP_NONE },
    { VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, .unnormalizedCoordinates = VK_TRUE },
  };

  self->texture = make_image (&self->stage, &image, &self->memories[0], &self->texture_view);
  for (size_t i = 0; i < 2; i++)
    CHECK (vkCreateSampler (self->stage.device, &samplers[i], NULL, &self->samplers[i]));
  colour_levels (self);
}

static void
make_set (Easel *self)
{
  const VkDescriptorSetLayoutBinding bindings[] = {
    { 0, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1, VK_SHADER_STAGE_FRAGMENT_BIT },
    { 1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT },
  };
  const VkDescriptorPoolSize sizes[] = { { bindings[0].descriptorType, 1 },
                                         { bindings[1].descriptorType, 1 } };
  const VkDescriptorImageInfo image = { self->samplers[0], self->texture_view,
                                        VK_IMAGE_LAYOUT_GENERAL };
  const VkDescriptorBufferInfo buffer = { self->buffer, 0, VK_WHOLE_SIZE };
  VkDevice device = self->stage.device;

  CHECK (vkCreateDescriptorSetLayout (
      device,
      &(VkDescriptorSetLayoutCreateInfo){ VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL,
                                          0, 2, bindings },
      NULL, &self->set_layout));
  CHECK (vkCreateDescriptorPool (
      device,
      &(VkDescriptorPoolCreateInfo){ VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, 1, 2,
                                     sizes },
      NULL, &self->set_pool));
  CHECK (vkAllocateDescriptorSets (
      device,
      &(VkDescriptorSetAllocateInfo){ VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL,
                                      self->set_pool, 1, &self->set_layout },
      &self->set));
  for (uint32_t i = 0; i < 2; i++)
    vkUpdateDescriptorSets (device, 1,
                            &(VkWriteDescriptorSet){ VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL,
                                                     self->set, i, 0, 1, sizes[i].type, &image,
                                                     &buffer },
                            0, NULL);
  CHECK (vkCreatePipelineLayout (
      device,
      &(VkPipelineLayoutCreateInfo){
          VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, 1, &self->set_layout, 1,
          &(VkPushConstantRange){ VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof (int32_t) } },
      NULL, &self->layout));
}

static VkPipelineShaderStageCreateInfo
make_shader (const Easel *self, VkShaderStageFlagBits stage, const uint32_t *code, size_t size)
{
  VkPipelineShaderStageCreateInfo info = { VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                           .stage = stage, .pName = "main" };

  CHECK (
      vkCreateShaderModule (self->stage.device,
                            &(VkShaderModuleCreateInfo){
                                VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0, size, code },
                            NULL, &info.module));
  return info;
}

static void
make_graphics_pipeline (Easel *self, PipelineKind kind,
                        const VkPipelineShaderStageCreateInfo *shaders)
{
  const VkPipelineRenderingCreateInfo targets = { VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  NULL, 0, 1, &(VkFormat){ FORMAT } };
  const VkPipelineDynamicStateCreateInfo dynamic = {
    VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, NULL, 0, 1,
    &(VkDynamicState){ VK_DYNAMIC_STATE_SCISSOR }
  };
  const VkGraphicsPipelineCreateInfo info = {
    VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
    kind != PIPELINE_MULTIVIEW ? &targets : NULL,
    .stageCount = 2,
    .pStages = shaders,
    .pVertexInputState =
        &(VkPipelineVertexInputStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO },
    .pInputAssemblyState =
        &(VkPipelineInputAssemblyStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST },
    .pViewportState = &(
        VkPipelineViewportStateCreateInfo){ VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                            NULL, 0, 1, &(VkViewport){ 0, 0, SIZE_PX, SIZE_PX }, 1,
                                            &(VkRect2D){ .extent = { SIZE_PX / 2, SIZE_PX } } },
    .pRasterizationState =
        &(VkPipelineRasterizationStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1 },
    .pMultisampleState =
        &(VkPipelineMultisampleStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT },
    .pColorBlendState =
        &(VkPipelineColorBlendStateCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1,
            /* Or a driver may leave out what a later draw covers. */
            .pAttachments =
                &(VkPipelineColorBlendAttachmentState){ VK_TRUE, .colorBlendOp = VK_BLEND_OP_MAX,
                                                        .colorWriteMask = 0xf } },
    .pDynamicState = kind != PIPELINE_LEFT_HALF ? &dynamic : NULL,
    .layout = self->layout,
    .renderPass = kind == PIPELINE_MULTIVIEW ? self->stage.pass : VK_NULL_HANDLE,
  };

  CHECK (vkCreateGraphicsPipelines (self->stage.device, VK_NULL_HANDLE, 1, &info, NULL,
                                    &self->pipelines[kind]));
}

static void
make_pipelines (Easel *self)
{
  static const char *const names[N_PIPELINES] = { "Plain", "Heavy", "Left half", "Multiview",
                                                  "Compute" };
  const VkPipelineShaderStageCreateInfo shaders[] = {
    make_shader (self, VK_SHADER_STAGE_VERTEX_BIT, sketch_vert, sizeof sketch_vert),
    make_shader (self, VK_SHADER_STAGE_FRAGMENT_BIT, sketch_frag, sizeof sketch_frag),
    make_shader (self, VK_SHADER_STAGE_COMPUTE_BIT, sketch_comp, sizeof sketch_comp),
  };

  for (PipelineKind kind = 0; kind < PIPELINE_COMPUTE; kind++)
    make_graphics_pipeline (self, kind, shaders);
  CHECK (vkCreateComputePipelines (
      self->stage.device, VK_NULL_HANDLE, 1,
      &(VkComputePipelineCreateInfo){ VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, NULL, 0,
                                      shaders[2], self->layout },
      NULL, &self->pipelines[PIPELINE_COMPUTE]));
  for (PipelineKind kind = 0; kind < N_PIPELINES; kind++)
    name_object (&self->stage, VK_OBJECT_TYPE_PIPELINE, (uint64_t) self->pipelines[kind],
                 names[kind]);
  for (size_t i = 0; i < sizeof shaders / sizeof *shaders; i++)
    vkDestroyShaderModule (self->stage.device, shaders[i].module, NULL);
}

void
open_easel (Easel *self, bool counts_itself, bool loads_slowly)
{
  open_instance (true);
  open_stage (&self->stage, counts_itself);
  open_window (self);
  if (loads_slowly)
    present (self);
  make_texture (self);
  self->supplies =
      make_buffer (&self->stage, sizeof *self->supplies, &self->buffer, &self->memories[1]);
  *self->supplies = (Supplies){ 0, { 6, 2 }, { 0, 1, 2, 3, 4, 5 } };
  make_set (self);
  make_pipelines (self);
}

int
close_easel (Easel *self)
{
  VkDevice device = self->stage.device;
  int n_errors;

  CHECK (vkDeviceWaitIdle (device));
  for (PipelineKind kind = 0; kind < N_PIPELINES; kind++)
    vkDestroyPipeline (device, self->pipelines[kind], NULL);
  vkDestroyPipelineLayout (device, self->layout, NULL);
  vkDestroyDescriptorPool (device, self->set_pool, NULL);
  vkDestroyDescriptorSetLayout (device, self->set_layout, NULL);
  vkDestroyImageView (device, self->texture_view, NULL);
  vkDestroyImage (device, self->texture, NULL);
  vkDestroyBuffer (device, self->buffer, NULL);
  for (size_t i = 0; i < 2; i++)
    {
      vkDestroySampler (device, self->samplers[i], NULL);
      vkFreeMemory (device, self->memories[i], NULL);
    }
  vkDestroySwapchainKHR (device, self->swapchain, NULL);
  close_stage (&self->stage);
  vkDestroySurfaceKHR (instance, self->surface, NULL);
  n_errors = close_instance ();
  xcb_disconnect (self->connection);
  return n_errors;
}
