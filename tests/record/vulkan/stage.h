/* A device with an image to draw to, for the programs that the tests record. */
#pragma once

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vulkan.h>

#define FORMAT VK_FORMAT_R8G8B8A8_UNORM
#define SIZE_PX 128
#define N_VIEWS 2
#define MAX_FAMILIES 4
#define MAX_QUEUES 2

#define CHECK(call) check (call, #call)

typedef struct
{
  VkDevice device;
  uint32_t n_families;
  VkQueue queues[MAX_FAMILIES][MAX_QUEUES];
  VkCommandPool pools[MAX_FAMILIES];
  VkFence fence;
  VkImage image;
  VkImageView view;
  VkBuffer buffer;
  VkDeviceMemory memories[2];
  const uint32_t *pixels;
  VkRenderPass pass; /* of both views */
  VkFramebuffer framebuffer;
} Stage;

extern VkInstance instance;
extern VkPhysicalDevice gpu;

void check (VkResult result, const char *call);

void open_instance (bool has_window);
/* Returns the number of errors that layers have reported. */
int close_instance (void);

/* @counts_itself allows queries of pipeline statistics. */
void open_stage (Stage *self, bool counts_itself);
void close_stage (Stage *self);

/* With a view of all its levels and layers. */
VkImage make_image (const Stage *self, const VkImageCreateInfo *info, VkDeviceMemory *memory,
                    VkImageView *view);
/* Returns its content. */
void *make_buffer (const Stage *self, size_t size, VkBuffer *buffer, VkDeviceMemory *memory);

void name_object (const Stage *self, VkObjectType type, uint64_t handle, const char *name);
void begin_label (VkCommandBuffer commands, const char *name);
void end_label (VkCommandBuffer commands);
/* Ends the label for NULL. */
void label_queue (VkQueue queue, const char *name);

VkCommandBuffer make_commands (const Stage *self, uint32_t family, VkCommandBufferLevel level);
void begin_commands (VkCommandBuffer commands, VkCommandBufferUsageFlags usage);
void wait_for_fence (const Stage *self);
void run_commands (const Stage *self, VkQueue queue, VkCommandBuffer commands);

/* A hash of the image. */
uint32_t read_back (const Stage *self);
