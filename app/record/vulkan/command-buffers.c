#include "app/record/vulkan/command-buffers.h"

#include <stdlib.h>

#define FIRST_CAPACITY 4
#define MAX_MARKS 4096

struct _LsVkPool
{
  LsVkObject object;
  uint32_t family;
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
  if (self->blocks != NULL || self->sheets != NULL || self->spare_sheets != NULL)
    {
      pthread_mutex_lock (&timer->lock);
      ls_vk_timer_give_back (timer, self->blocks);
      ls_vk_sheets_give_back (self->sheets);
      ls_vk_sheets_give_back (self->spare_sheets);
      pthread_mutex_unlock (&timer->lock);
    }
  self->blocks = NULL;
  self->sheets = self->spare_sheets = NULL;
  self->n_free_queries = self->n_free_slots = self->n_spare_sheets = 0;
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

  if (pool == NULL)
    return;
  pool->family = info->queueFamilyIndex;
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
  if (device->is_steered)
    ls_vk_recording_begin (&self->recording, device, info->flags);
  self->is_timed = self->pool->can_be_timed && ls_inject_wants (LS_WANTS_GPU);
  if (!self->is_timed)
    return;
  continues_pass =
      self->is_secondary && info->flags & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT;
  self->is_reset_by_host = device->timer->has_host_reset
                           && !(info->flags & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
  /* Counters cannot be reset by the commands that use them. */
  self->may_have_counters = self->is_reset_by_host && device->timer->counters != NULL
                            && device->timer->counters->family == self->pool->family;
  self->has_own_statistics = self->is_secondary && info->pInheritanceInfo->pipelineStatistics != 0;
  self->has_graphics_bindings = false;
  memset (self->pipelines, 0, sizeof self->pipelines);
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

/* The host's resets must not be lost, and there are only so many blocks and sheets. */
static bool
append (LsVkCommands *self, LsVkMark mark)
{
  if (self->n_marks >= MAX_MARKS && mark.kind != LS_VK_MARK_HOST_BLOCK
      && mark.kind != LS_VK_MARK_HOST_SHEET)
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
  LsVkCommands *self =
      device->timer != NULL || device->is_steered ? ls_vk_find_commands (device, handle) : NULL;

  for (uint32_t i = 0; i < count && self != NULL; i++)
    {
      LsVkCommands *secondary = ls_vk_find_commands (device, secondaries[i]);

      if (secondary != NULL && device->is_steered)
        {
          ls_vk_recording_execute (&self->recording, device, &secondary->recording);
          self->has_graphics_bindings |= secondary->has_graphics_bindings;
        }
      for (uint32_t j = 0; secondary != NULL && j < secondary->n_marks; j++)
        if (append (self, secondary->marks[j]))
          ls_vk_name_ref (secondary->marks[j].name);
        else if (secondary->marks[j].sheet != NULL)
          self->recording.draw_gaps |= 1U << LS_DRAW_GAP_TOO_MANY;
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

static bool
add_spare_sheet (LsVkCommands *self)
{
  LsVkTimer *timer = self->device->timer;
  LsVkMark mark = { .kind = self->is_reset_by_host ? LS_VK_MARK_HOST_SHEET : LS_VK_MARK_SHEET };

  if (self->n_marks >= MAX_MARKS || (!self->is_reset_by_host && self->place != LS_VK_OUTSIDE_PASS))
    return false;
  pthread_mutex_lock (&timer->lock);
  mark.sheet = ls_vk_sheet_take (timer, self->may_have_counters);
  if (mark.sheet != NULL && !append (self, mark))
    {
      ls_vk_sheets_give_back (mark.sheet);
      mark.sheet = NULL;
    }
  pthread_mutex_unlock (&timer->lock);
  if (mark.sheet == NULL)
    return false;
  if (!self->is_reset_by_host)
    ls_vk_sheet_reset (mark.sheet, (VkCommandBuffer) (uintptr_t) self->object.handle);
  mark.sheet->next = self->spare_sheets;
  self->spare_sheets = mark.sheet;
  self->n_spare_sheets++;
  return true;
}

void
ls_vk_commands_reserve_slots (LsVkCommands *self, uint32_t n_slots)
{
  while (self->n_free_slots + self->n_spare_sheets * LS_VK_SHEET_SLOTS < n_slots
         && add_spare_sheet (self))
    continue;
}

static bool
turn_sheet (LsVkCommands *self)
{
  LsVkSheet *sheet;

  if (self->spare_sheets == NULL && !add_spare_sheet (self))
    return false;
  sheet = self->spare_sheets;
  self->spare_sheets = sheet->next;
  self->n_spare_sheets--;
  sheet->next = self->sheets;
  self->sheets = sheet;
  self->n_free_slots = LS_VK_SHEET_SLOTS;
  return true;
}

LsVkSheet *
ls_vk_commands_mark_draw (LsVkCommands *self, uint32_t *slot)
{
  const LsVkMark *last;

  if (self->n_free_slots < self->n_views && !turn_sheet (self))
    return NULL;
  *slot = LS_VK_SHEET_SLOTS - self->n_free_slots;
  last = &self->marks[self->n_marks - 1];
  if ((last->kind != LS_VK_MARK_DRAWS || last->sheet != self->sheets)
      && !append (
          self,
          (LsVkMark){ .sheet = self->sheets, .kind = LS_VK_MARK_DRAWS, .query = (uint8_t) *slot }))
    return NULL;
  self->marks[self->n_marks - 1].end_slot = (uint8_t) (*slot + self->n_views);
  self->n_free_slots -= self->n_views;
  return self->sheets;
}
