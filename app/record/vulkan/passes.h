/* Marks render passes and debug labels. The marks of a pass lie outside it. */
#pragma once

#include "app/record/vulkan/dispatch.h"

void ls_vk_note_render_pass (LsVkDevice *device, const VkRenderPassCreateInfo *info);
void ls_vk_note_render_pass2 (LsVkDevice *device, const VkRenderPassCreateInfo2 *info);

void ls_vk_begin_render_pass (LsVkDevice *device, VkCommandBuffer handle,
                              const VkRenderPassBeginInfo *info, VkSubpassContents contents);
void ls_vk_begin_rendering (LsVkDevice *device, VkCommandBuffer handle,
                            const VkRenderingInfo *info);
void ls_vk_next_subpass (LsVkDevice *device, VkCommandBuffer handle, VkSubpassContents contents);
void ls_vk_end_pass (LsVkDevice *device, VkCommandBuffer handle);

void ls_vk_begin_label (LsVkDevice *device, VkCommandBuffer handle, const char *text);
void ls_vk_end_label (LsVkDevice *device, VkCommandBuffer handle);
