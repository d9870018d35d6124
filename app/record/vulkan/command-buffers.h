/* The program's command buffers and their pools. A command buffer keeps a list of the marks that
 * the layer has put into it. Vulkan lets only one thread at a time use a pool, so none has a lock.
 */
#pragma once

#include "app/record/vulkan/recordings.h"
#include "app/record/vulkan/sheets.h"

typedef struct _LsVkPool LsVkPool;
typedef struct _LsVkCommands LsVkCommands;

typedef enum
{
  LS_VK_OUTSIDE_PASS,
  LS_VK_IN_PASS,
  LS_VK_CLOSED, /* no timestamp may be written: the pass is suspended, or takes only secondaries */
} LsVkPlace;

struct _LsVkCommands
{
  LsVkObject object;
  LsVkDevice *device;
  LsVkPool *pool;
  LsVkCommands *next; /* in the pool */
  LsVkCommands **link;
  bool is_secondary;

  /* Of its latest recording. */
  bool is_timed;
  bool is_reset_by_host; /* its queries; impossible if it may be submitted while it runs */
  bool has_had_pass;
  bool will_suspend;
  LsVkPlace place;
  uint32_t n_views;
  uint32_t n_labels;       /* that are open */
  uint32_t n_free_queries; /* in the first of its blocks */
  LsVkBlock *blocks;
  LsVkMark *marks;
  uint32_t n_marks;
  uint32_t capacity;

  /* Likewise, on a device that is steered. */
  LsVkRecording recording;
  uint64_t pipelines[LS_VK_N_DRAW_KINDS]; /* that are bound; meshes have that of vertices */
  bool has_own_statistics;                /* such a query of the program's is active */
  bool has_graphics_bindings;             /* known only on lavapipe */
  bool may_have_counters;
  LsVkSheet *sheets; /* the first is being filled */
  LsVkSheet *spare_sheets;
  uint32_t n_spare_sheets;
  uint32_t n_free_slots;
  uint32_t n_pass_slots;
};

static inline LsVkCommands *
ls_vk_find_commands (LsVkDevice *device, VkCommandBuffer handle)
{
  return ls_vk_objects_find (&device->objects, LS_VK_OBJECT_COMMANDS, (uintptr_t) handle);
}

void ls_vk_add_pool (LsVkDevice *device, const VkCommandPoolCreateInfo *info, VkCommandPool handle);
void ls_vk_reset_pool (LsVkDevice *device, VkCommandPool handle);
void ls_vk_remove_pool (LsVkDevice *device, VkCommandPool handle);

void ls_vk_add_commands (LsVkDevice *device, const VkCommandBufferAllocateInfo *info,
                         const VkCommandBuffer *handles);
void ls_vk_reset_commands (LsVkDevice *device, VkCommandBuffer handle);
void ls_vk_remove_commands (LsVkDevice *device, uint32_t count, const VkCommandBuffer *handles);

void ls_vk_begin_commands (LsVkDevice *device, VkCommandBuffer handle,
                           const VkCommandBufferBeginInfo *info);
void ls_vk_end_commands (LsVkDevice *device, VkCommandBuffer handle);
void ls_vk_execute_commands (LsVkDevice *device, VkCommandBuffer handle, uint32_t count,
                             const VkCommandBuffer *secondaries);

/* For commands that are timed. FALSE if there are not @count queries, and can be none here. */
bool ls_vk_commands_reserve (LsVkCommands *self, uint32_t count);
/* For commands that are timed. Writes a timestamp if it can, and takes over the mark's name. */
void ls_vk_commands_mark (LsVkCommands *self, LsVkMark mark, bool may_write);

/* For commands that are timed, outside a pass. Sets sheets aside for @n_slots, as far as it can. */
void ls_vk_commands_reserve_slots (LsVkCommands *self, uint32_t n_slots);
/* For commands that are timed. Returns the sheet and @slot for the next draw, or NULL. */
LsVkSheet *ls_vk_commands_mark_draw (LsVkCommands *self, uint32_t *slot);
