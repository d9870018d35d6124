/* What the sketcher adds to the stage: a window, pipelines, and a texture with a colour for each
 * mip level. */
#pragma once

#include <xcb/xcb.h>

#include "tests/record/vulkan/stage.h"

#define N_LEVELS 8
#define RED_PER_LEVEL 17 /* level 0 has one share, level 1 two */

typedef enum
{
  PIPELINE_PLAIN,
  PIPELINE_HEAVY,     /* the same under another name */
  PIPELINE_LEFT_HALF, /* only this one has a scissor of its own */
  PIPELINE_MULTIVIEW, /* for the stage's render pass */
  PIPELINE_COMPUTE,
  N_PIPELINES,
} PipelineKind;

typedef struct
{
  uint32_t has_dispatched;
  VkDrawIndexedIndirectCommand indirect;
  uint32_t indices[6];
} Supplies;

typedef struct
{
  Stage stage;
  xcb_connection_t *connection;
  VkSurfaceKHR surface;
  VkSwapchainKHR swapchain;
  VkCommandBuffer transition;

  VkImage texture;
  VkImageView texture_view;
  VkSampler samplers[2]; /* the second is unnormalized, and only made */
  VkBuffer buffer;
  Supplies *supplies; /* in that buffer */
  VkDeviceMemory memories[2];

  VkDescriptorSetLayout set_layout;
  VkDescriptorPool set_pool;
  VkDescriptorSet set;
  VkPipelineLayout layout;
  VkPipeline pipelines[N_PIPELINES];
} Easel;

/* With @loads_slowly, it presents a frame before it has its texture. */
void open_easel (Easel *self, bool counts_itself, bool loads_slowly);
/* Returns the number of errors that layers have reported. */
int close_easel (Easel *self);

/* The window stays empty. */
void present (const Easel *self);
