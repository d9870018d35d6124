#include "app/record/vulkan/command-buffers.h"

#include <stdlib.h>

#define FIRST_CAPACITY 4
#define MAX_MARKS 4096

struct _LsVkPool
{
  LsVkObject object;
  bool can_be_timed;
  LsVkCommands *commands;
};

static LsVkPool *
find_pool (LsVkDevice *device, VkCommandPool handle)
{
  return ls_vk_objects_find (&device->objects, LS_VK_OBJECT_POOL, (uint64_t) handle);
}

static void
reset (LsVkCommands *self)
{
  LsVkTimer *timer = self->device->timer;

  for (; self->n_marks > 0; self->n_marks--)
    ls_vk_name_unref (self->marks[self->n_marks - 1].name);
  if (self->blocks != NULL)
    {
      pthread_mutex_lock (&timer->lock);
      ls_vk_timer_give_back (timer, self->blocks);
      pthread_mutex_unlock (&timer->lock);
    }
  self->blocks = NULL;
  self->n_free_queries = 0;
}

static void
clear_commands (LsVkObject *object)
{
  reset ((LsVkCommands *) object);
  free (((LsVkCommands *) object)->marks);
}

static void
remove_commands (LsVkDevice *device, LsVkCommands *self)
{
  *self->link = self->next;
  if (self->next != NULL)
    self->next->link = self->link;
  ls_vk_forget_name (device, self->object.handle);
  ls_vk_objects_remove (&device->objects, LS_VK_OBJECT_COMMANDS, self->object.handle);
}

void
ls_vk_add_pool (LsVkDevice *device, const VkCommandPoolCreateInfo *info, VkCommandPool handle)
{
  LsVkPool *pool = ls_vk_objects_add (
      &device->objects, (LsVkObject){ (uint64_t) handle, LS_VK_OBJECT_POOL }, sizeof *pool);
  const LsVkTimer *timer = device->timer;

  if (pool != NULL)
    pool->can_be_timed = timer != NULL && !(info->flags & VK_COMMAND_POOL_CREATE_PROTECTED_BIT)
                         && ls_vk_timer_can_time (timer, info->queueFamilyIndex)
                         && ls_vk_timer_can_reset_in_commands (timer, info->queueFamilyIndex);
}

void
ls_vk_reset_pool (LsVkDevice *device, VkCommandPool handle)
{
  const LsVkPool *pool = find_pool (device, handle);

  for (LsVkCommands *self = pool != NULL ? pool->commands : NULL; self != NULL; self = self->next)
    reset (self);
}

void
ls_vk_remove_pool (LsVkDevice *device, VkCommandPool handle)
{
  const LsVkPool *pool = find_pool (device, handle);

  while (pool != NULL && pool->commands != NULL)
    remove_commands (device, pool->commands);
  ls_vk_objects_remove (&device->objects, LS_VK_OBJECT_POOL, (uint64_t) handle);
}

void
ls_vk_add_commands (LsVkDevice *device, const VkCommandBufferAllocateInfo *info,
                    const VkCommandBuffer *handles)
{
  LsVkPool *pool = find_pool (device, info->commandPool);

  for (uint32_t i = 0; i < info->commandBufferCount && pool != NULL; i++)
    {
      LsVkCommands *self = ls_vk_objects_add (
          &device->objects,
          (LsVkObject){ (uintptr_t) handles[i], LS_VK_OBJECT_COMMANDS, .clear = clear_commands },
          sizeof *self);

      if (self == NULL)
        return;
      self->device = device;
      self->pool = pool;
      self->is_secondary = info->level == VK_COMMAND_BUFFER_LEVEL_SECONDARY;
      self->next = pool->commands;
      self->link = &pool->commands;
      if (self->next != NULL)
        self->next->link = &self->next;
      pool->commands = self;
    }
}

void
ls_vk_reset_commands (LsVkDevice *device, VkCommandBuffer handle)
{
  LsVkCommands *self = ls_vk_find_commands (device, handle);

  if (self != NULL)
    reset (self);
}

void
ls_vk_remove_commands (LsVkDevice *device, uint32_t count, const VkCommandBuffer *handles)
{
  for (uint32_t i = 0; i < count; i++)
    {
      LsVkCommands *self = ls_vk_find_commands (device, handles[i]);

      if (self != NULL)
        remove_commands (device, self);
    }
}

static uint32_t
count_inherited_views (const LsVkTimer *timer, const VkCommandBufferInheritanceInfo *info)
{
  const VkCommandBufferInheritanceRenderingInfo *rendering = ls_vk_find_structure (
      info->pNext, VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_RENDERING_INFO);

  if (info->renderPass != VK_NULL_HANDLE || rendering == NULL)
    return timer->max_views;
  return rendering->viewMask != 0 ? (uint32_t) __builtin_popcount (rendering->viewMask) : 1;
}

void
ls_vk_begin_commands (LsVkDevice *device, VkCommandBuffer handle,
                      const VkCommandBufferBeginInfo *info)
{
  LsVkCommands *self = ls_vk_find_commands (device, handle);
  bool continues_pass;

  if (self == NULL)
    return;
  reset (self);
  self->n_labels = 0;
  self->is_timed = self->pool->can_be_timed && ls_inject_wants (LS_WANTS_GPU);
  if (!self->is_timed)
    return;
  continues_pass =
      self->is_secondary && info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
  self->is_reset_by_host = device->timer->has_host_reset
                           && !(info->flags & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
  self->has_had_pass = continues_pass;
  self->will_suspend = false;
  self->place = continues_pass ? LS_VK_IN_PASS : LS_VK_OUTSIDE_PASS;
  self->n_views =
      continues_pass ? count_inherited_views (device->timer, info->pInheritanceInfo) : 1;
}

/* On the GPU a label may go on in the next command buffer, but another thread may record that. */
void
ls_vk_end_commands (LsVkDevice *device, VkCommandBuffer handle)
{
  LsVkCommands *self = ls_vk_find_commands (device, handle);

  for (; self != NULL && self->n_labels > 0; self->n_labels--)
    ls_vk_write_label (LS_ENTRY_LABEL_END, NULL);
}

/* The host's resets must not be lost, and there are only so many blocks. */
static bool
append (LsVkCommands *self, LsVkMark mark)
{
  if (self->n_marks >= MAX_MARKS && mark.kind != LS_VK_MARK_HOST_BLOCK)
    return false;
  if (self->n_marks == self->capacity)
    {
      uint32_t capacity = self->capacity > 0 ? 2 * self->capacity : FIRST_CAPACITY;
      LsVkMark *marks = realloc (self->marks, capacity * sizeof *marks);

      if (marks == NULL)
        return false;
      self->marks = marks;
      self->capacity = capacity;
    }
  self->marks[self->n_marks++] = mark;
  return true;
}

void
ls_vk_execute_commands (LsVkDevice *device, VkCommandBuffer handle, uint32_t count,
                        const VkCommandBuffer *secondaries)
{
  LsVkCommands *self = device->timer != NULL ? ls_vk_find_commands (device, handle) : NULL;

  for (uint32_t i = 0; i < count && self != NULL; i++)
    {
      const LsVkCommands *secondary = ls_vk_find_commands (device, secondaries[i]);

      for (uint32_t j = 0; secondary != NULL && j < secondary->n_marks; j++)
        if (append (self, secondary->marks[j]))
          ls_vk_name_ref (secondary->marks[j].name);
        else
          ls_inject_drop (1);
    }
}

bool
ls_vk_commands_reserve (LsVkCommands *self, uint32_t count)
{
  LsVkTimer *timer = self->device->timer;
  LsVkBlock *block;

  if (count <= self->n_free_queries)
    return true;
  if (count > LS_VK_BLOCK_QUERIES || self->n_marks >= MAX_MARKS
      || (!self->is_reset_by_host && self->place != LS_VK_OUTSIDE_PASS))
    return false;
  pthread_mutex_lock (&timer->lock);
  block = ls_vk_timer_take_block (timer);
  if (block != NULL
      && !append (self, (LsVkMark){ block, .kind = self->is_reset_by_host ? LS_VK_MARK_HOST_BLOCK
                                                                          : LS_VK_MARK_BLOCK }))
    {
      ls_vk_timer_give_back (timer, block);
      block = NULL;
    }
  pthread_mutex_unlock (&timer->lock);
  if (block == NULL)
    return false;
  if (!self->is_reset_by_host)
    self->device->next.vkCmdResetQueryPool ((VkCommandBuffer) (uintptr_t) self->object.handle,
                                            block->pool, block->first, LS_VK_BLOCK_QUERIES);
  block->next = self->blocks;
  self->blocks = block;
  self->n_free_queries = LS_VK_BLOCK_QUERIES;
  return true;
}

void
ls_vk_commands_mark (LsVkCommands *self, LsVkMark mark, bool may_write)
{
  const LsVkTimer *timer = self->device->timer;
  uint32_t n_queries = ls_vk_timer_measure_mark (timer, self->n_views);

  if (may_write && self->place != LS_VK_CLOSED && ls_vk_commands_reserve (self, n_queries))
    {
      mark.block = self->blocks;
      mark.query = (uint8_t) (LS_VK_BLOCK_QUERIES - self->n_free_queries);
    }
  if (!append (self, mark))
    {
      ls_vk_name_unref (mark.name);
      ls_inject_drop (1);
    }
  else if (mark.block != NULL)
    {
      self->n_free_queries -= n_queries;
      ls_vk_timer_write_mark (timer, (VkCommandBuffer) (uintptr_t) self->object.handle, &mark,
                              self->n_views);
    }
}
