/* The commands that draw or dispatch. They are left out for no-draws, and get queries around them
 * for per-draw detail. */
#pragma once

#include "app/record/vulkan/command-buffers.h"

typedef struct
{
  const LsVkSheet *sheet; /* NULL unless it has queries */
  uint32_t slot;
  bool is_skipped;
} LsVkOpenDraw;

/* For a device that is steered. @command must last. @correlation gets what links it to its call. */
LsVkOpenDraw ls_vk_begin_draw (LsVkDevice *device, VkCommandBuffer handle, LsVkDrawKind kind,
                               const char *command, uint64_t *correlation);

/* Only one query of pipeline statistics can be active, so the program's own are followed. */
void ls_vk_add_query_pool (LsVkDevice *device, const VkQueryPoolCreateInfo *info, VkQueryPool pool);
void ls_vk_remove_query_pool (LsVkDevice *device, VkQueryPool pool);
void ls_vk_note_query (LsVkDevice *device, VkCommandBuffer handle, VkQueryPool pool,
                       bool is_active);

/* For commands that may give constants or descriptors to the stages that draw. */
void ls_vk_note_graphics_bindings (LsVkDevice *device, VkCommandBuffer handle);
