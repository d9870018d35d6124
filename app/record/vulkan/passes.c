#include "app/record/vulkan/passes.h"

#include "app/record/vulkan/command-buffers.h"

#define LEAST_PASS_SLOTS 512

static void
raise_to (_Atomic uint32_t *most, uint32_t count)
{
  uint32_t seen = *most;

  while (seen < count && !atomic_compare_exchange_weak (most, &seen, count))
    continue;
}

/* A query in a pass takes one for each view. Those after the first need not be there when they are
 * read, so it is enough to know the most that any render pass has. */
static void
note_views (LsVkDevice *device, uint32_t view_mask)
{
  if (device->timer != NULL)
    raise_to (&device->timer->max_views, (uint32_t) __builtin_popcount (view_mask));
}

void
ls_vk_note_render_pass (LsVkDevice *device, const VkRenderPassCreateInfo *info)
{
  const VkRenderPassMultiviewCreateInfo *views =
      ls_vk_find_structure (info->pNext, VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO);

  for (uint32_t i = 0; views != NULL && i < views->subpassCount; i++)
    note_views (device, views->pViewMasks[i]);
}

void
ls_vk_note_render_pass2 (LsVkDevice *device, const VkRenderPassCreateInfo2 *info)
{
  for (uint32_t i = 0; i < info->subpassCount; i++)
    note_views (device, info->pSubpasses[i].viewMask);
}

static LsVkCommands *
find_timed (LsVkDevice *device, VkCommandBuffer handle)
{
  LsVkCommands *self = device->timer != NULL ? ls_vk_find_commands (device, handle) : NULL;

  return self != NULL && self->is_timed ? self : NULL;
}

static void
mark_pass (LsVkCommands *self, LsVkName *name, VkExtent2D size)
{
  uint32_t n_slots = 2 * self->device->timer->max_pass_slots;

  ls_vk_commands_mark (self,
                       (LsVkMark){ .name = name,
                                   .kind = LS_VK_MARK_PASS_BEGIN,
                                   .width = (uint16_t) size.width,
                                   .height = (uint16_t) size.height },
                       true);
  /* Commands cannot reset queries in a pass, so its labels and draws need theirs now. */
  if (!self->is_reset_by_host && self->device->timer->labels_passes)
    ls_vk_commands_reserve (self, LS_VK_BLOCK_QUERIES);
  if (!self->is_reset_by_host && self->recording.is_detailed)
    ls_vk_commands_reserve_slots (self, n_slots > LEAST_PASS_SLOTS ? n_slots : LEAST_PASS_SLOTS);
  self->n_pass_slots = 0;
}

static LsVkPlace
get_place (VkSubpassContents contents)
{
  return contents == VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS ? LS_VK_CLOSED : LS_VK_IN_PASS;
}

void
ls_vk_begin_render_pass (LsVkDevice *device, VkCommandBuffer handle,
                         const VkRenderPassBeginInfo *info, VkSubpassContents contents)
{
  LsVkCommands *self = find_timed (device, handle);
  LsVkName *name;

  if (self == NULL)
    return;
  name = ls_vk_acquire_name (device, (uint64_t) info->renderPass);
  self->place = LS_VK_OUTSIDE_PASS;
  mark_pass (self, name != NULL ? name : ls_vk_acquire_name (device, (uint64_t) info->framebuffer),
             info->renderArea.extent);
  self->place = get_place (contents);
  self->n_views = device->timer->max_views;
  self->has_had_pass = true;
  self->will_suspend = false;
}

static LsVkName *
acquire_target_name (LsVkDevice *device, const VkRenderingInfo *info)
{
  const VkRenderingAttachmentInfo *target =
      info->colorAttachmentCount > 0 ? info->pColorAttachments : info->pDepthAttachment;

  return target != NULL ? ls_vk_acquire_name (device, (uint64_t) target->imageView) : NULL;
}

/* The parts of a pass that is suspended and resumed are one, and nothing may lie between them. */
void
ls_vk_begin_rendering (LsVkDevice *device, VkCommandBuffer handle, const VkRenderingInfo *info)
{
  LsVkCommands *self = find_timed (device, handle);

  if (self == NULL)
    return;
  if (info->flags & (VK_RENDERING_SUSPENDING_BIT | VK_RENDERING_RESUMING_BIT))
    device->timer->suspends_passes = true;
  if (!(info->flags & VK_RENDERING_RESUMING_BIT))
    {
      self->place = LS_VK_OUTSIDE_PASS;
      mark_pass (self, acquire_target_name (device, info), info->renderArea.extent);
    }
  self->place = info->flags & VK_RENDERING_CONTENTS_SECONDARY_COMMAND_BUFFERS_BIT ? LS_VK_CLOSED
                                                                                  : LS_VK_IN_PASS;
  self->n_views = info->viewMask != 0 ? (uint32_t) __builtin_popcount (info->viewMask) : 1;
  self->has_had_pass = true;
  self->will_suspend = (info->flags & VK_RENDERING_SUSPENDING_BIT) != 0;
}

void
ls_vk_next_subpass (LsVkDevice *device, VkCommandBuffer handle, VkSubpassContents contents)
{
  LsVkCommands *self = find_timed (device, handle);

  if (self != NULL)
    self->place = get_place (contents);
}

void
ls_vk_end_pass (LsVkDevice *device, VkCommandBuffer handle)
{
  LsVkCommands *self = find_timed (device, handle);

  if (self == NULL)
    return;
  self->place = self->will_suspend ? LS_VK_CLOSED : LS_VK_OUTSIDE_PASS;
  self->n_views = 1;
  raise_to (&device->timer->max_pass_slots, self->n_pass_slots);
  self->n_pass_slots = 0;
  if (!self->will_suspend)
    ls_vk_commands_mark (self, (LsVkMark){ .kind = LS_VK_MARK_PASS_END }, true);
}

/* Until its first pass, a command buffer may lie inside one that another has suspended. */
static void
mark_label (LsVkCommands *self, LsVkMarkKind kind, const char *text)
{
  LsVkTimer *timer = self->device->timer;

  if (self->place == LS_VK_IN_PASS && !timer->labels_passes)
    timer->labels_passes = true;
  ls_vk_commands_mark (self, (LsVkMark){ .name = ls_vk_name_new (text), .kind = (uint8_t) kind },
                       self->has_had_pass || !timer->suspends_passes);
}

void
ls_vk_begin_label (LsVkDevice *device, VkCommandBuffer handle, const char *text)
{
  LsVkCommands *self = ls_vk_find_commands (device, handle);

  if (self == NULL)
    return;
  self->n_labels++;
  ls_vk_write_label (LS_ENTRY_LABEL_BEGIN, text);
  if (self->is_timed)
    mark_label (self, LS_VK_MARK_LABEL_BEGIN, text);
}

void
ls_vk_end_label (LsVkDevice *device, VkCommandBuffer handle)
{
  LsVkCommands *self = ls_vk_find_commands (device, handle);

  if (self != NULL && self->is_timed)
    mark_label (self, LS_VK_MARK_LABEL_END, NULL);
  if (self != NULL && self->n_labels > 0)
    {
      self->n_labels--;
      ls_vk_write_label (LS_ENTRY_LABEL_END, NULL);
    }
}
