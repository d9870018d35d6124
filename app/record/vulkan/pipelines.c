#include "app/record/vulkan/pipelines.h"

#include <stdlib.h>

#include "app/record/vulkan/command-buffers.h"
#include "app/record/vulkan/shader-statistics.h"

#define MAX_PIPELINES 16384
#define MAX_DYNAMIC_STATES 128

/* Of VK_KHR_maintenance5, which older headers lack. It overrides a pipeline's flags. */
#define FLAGS_2_STRUCTURE ((VkStructureType) 1000470005)

/* Only for those that the layer has changed. */
typedef struct
{
  LsVkObject object;
  bool has_statistics;
  atomic_bool is_described;
  atomic_bool is_refused;
  uint32_t n_scissors;
  VkRect2D scissors[];
} Pipeline;

/* What one create info needs until the driver is done with it. */
typedef struct
{
  Pipeline *pipeline;
  VkPipelineDynamicStateCreateInfo dynamic;
  VkDynamicState states[MAX_DYNAMIC_STATES];
} PipelineChange;

static Pipeline *
find_pipeline (LsVkDevice *device, uint64_t handle)
{
  return device->n_pipelines > 0
             ? ls_vk_objects_find (&device->objects, LS_VK_OBJECT_PIPELINE, handle)
             : NULL;
}

/* Before the driver makes it, since a changed pipeline must not go unknown. */
static Pipeline *
make_pipeline (uint32_t n_scissors, const VkRect2D *scissors)
{
  Pipeline *self = calloc (1, sizeof *self + n_scissors * sizeof *scissors);

  for (; self != NULL && self->n_scissors < n_scissors; self->n_scissors++)
    self->scissors[self->n_scissors] = scissors[self->n_scissors];
  return self;
}

static void
keep_pipeline (LsVkDevice *device, Pipeline *self, VkPipeline handle)
{
  if (self == NULL || handle == VK_NULL_HANDLE)
    {
      free (self);
      return;
    }
  self->object = (LsVkObject){ (uint64_t) handle, LS_VK_OBJECT_PIPELINE };
  device->n_pipelines++;
  ls_vk_objects_insert (&device->objects, &self->object);
}

void
ls_vk_remove_pipeline (LsVkDevice *device, VkPipeline pipeline)
{
  if (find_pipeline (device, (uint64_t) pipeline) == NULL)
    return;
  ls_vk_objects_remove (&device->objects, LS_VK_OBJECT_PIPELINE, (uint64_t) pipeline);
  device->n_pipelines--;
}

static bool
wants_statistics (const LsVkDevice *device)
{
  return device->timer != NULL && device->timer->shader_statistics_gap == LS_VK_NO_GAP
         && ls_steering_plans_detail ();
}

/* The flag may keep a driver from using its cache, so it spares what must not be compiled. */
static Pipeline *
ask_for_statistics (LsVkDevice *device, Pipeline *self, const void *chain,
                    VkPipelineCreateFlags *flags)
{
  if (!wants_statistics (device))
    return self;
  if (self == NULL && device->n_pipelines < MAX_PIPELINES)
    self = make_pipeline (0, NULL);
  if (self == NULL)
    return NULL;
  self->has_statistics = !(*flags & VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT)
                         && ls_vk_find_structure (chain, FLAGS_2_STRUCTURE) == NULL;
  if (self->has_statistics)
    *flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
  return self;
}

static bool
is_dynamic (const VkGraphicsPipelineCreateInfo *info, VkDynamicState state)
{
  for (uint32_t i = 0; info->pDynamicState != NULL && i < info->pDynamicState->dynamicStateCount;
       i++)
    if (info->pDynamicState->pDynamicStates[i] == state)
      return true;
  return false;
}

/* Otherwise Vulkan ignores the pointers that lead to them, which may be wild. */
static bool
has_own_scissors (const VkGraphicsPipelineCreateInfo *info,
                  const VkPipelineLibraryCreateInfoKHR *libraries)
{
  bool has_rasterizer = !(info->flags & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR)
                        && (libraries == NULL || libraries->libraryCount == 0);
#ifdef VK_EXT_graphics_pipeline_library
  const VkGraphicsPipelineLibraryCreateInfoEXT *parts = ls_vk_find_structure (
      info->pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);

  if (parts != NULL)
    has_rasterizer = parts->flags & VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
#endif
  return has_rasterizer && !is_dynamic (info, VK_DYNAMIC_STATE_SCISSOR)
         && !is_dynamic (info, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT)
         && (is_dynamic (info, VK_DYNAMIC_STATE_RASTERIZER_DISCARD_ENABLE)
             || (info->pRasterizationState != NULL
                 && !info->pRasterizationState->rasterizerDiscardEnable))
         && info->pViewportState != NULL && info->pViewportState->pScissors != NULL;
}

static void
make_scissors_dynamic (LsVkDevice *device, VkGraphicsPipelineCreateInfo *info,
                       PipelineChange *change)
{
  const VkPipelineViewportStateCreateInfo *viewports = info->pViewportState;
  VkPipelineDynamicStateCreateInfo *dynamic = &change->dynamic;

  dynamic->sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO;
  if (info->pDynamicState != NULL)
    *dynamic = *info->pDynamicState;
  /* The GPU binds the last kind itself, where nobody could set its scissors. */
  if (device->n_pipelines < MAX_PIPELINES && dynamic->dynamicStateCount < MAX_DYNAMIC_STATES
      && !(info->flags & VK_PIPELINE_CREATE_INDIRECT_BINDABLE_BIT_NV))
    change->pipeline = make_pipeline (viewports->scissorCount, viewports->pScissors);
  if (change->pipeline == NULL)
    {
      device->has_fixed_scissors = true;
      return;
    }
  for (uint32_t i = 0; i < dynamic->dynamicStateCount; i++)
    change->states[i] = dynamic->pDynamicStates[i];
  change->states[dynamic->dynamicStateCount++] = VK_DYNAMIC_STATE_SCISSOR;
  dynamic->pDynamicStates = change->states;
  info->pDynamicState = dynamic;
}

/* FALSE without memory. The limit does not hold here, as the library is changed already. */
static bool
inherit_scissors (LsVkDevice *device, const VkPipelineLibraryCreateInfoKHR *libraries,
                  PipelineChange *change)
{
  for (uint32_t i = 0; libraries != NULL && i < libraries->libraryCount; i++)
    {
      const Pipeline *library = find_pipeline (device, (uint64_t) libraries->pLibraries[i]);

      if (library != NULL && library->n_scissors > 0)
        {
          change->pipeline = make_pipeline (library->n_scissors, library->scissors);
          return change->pipeline != NULL;
        }
    }
  return true;
}

static bool
change_pipeline (LsVkDevice *device, VkGraphicsPipelineCreateInfo *info, PipelineChange *change)
{
  const VkPipelineLibraryCreateInfoKHR *libraries =
      ls_vk_find_structure (info->pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);

  if (has_own_scissors (info, libraries))
    make_scissors_dynamic (device, info, change);
  else if (!inherit_scissors (device, libraries, change))
    return false;
  change->pipeline = ask_for_statistics (device, change->pipeline, info->pNext, &info->flags);
  return true;
}

VkResult
ls_vk_create_graphics_pipelines (LsVkDevice *device, PFN_vkCreateGraphicsPipelines next,
                                 VkDevice handle, VkPipelineCache cache, uint32_t count,
                                 const VkGraphicsPipelineCreateInfo *infos,
                                 const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
  VkResult result = VK_ERROR_OUT_OF_HOST_MEMORY;
  VkGraphicsPipelineCreateInfo *copies;
  PipelineChange *changes;
  bool is_ready;

  if (!device->is_steered || count == 0)
    return next (handle, cache, count, infos, allocator, pipelines);
  copies = calloc (count, sizeof *copies);
  changes = calloc (count, sizeof *changes);
  is_ready = copies != NULL && changes != NULL;
  memset (pipelines, 0, count * sizeof (VkPipeline));
  for (uint32_t i = 0; i < count && is_ready; i++)
    {
      copies[i] = infos[i];
      is_ready = change_pipeline (device, &copies[i], &changes[i]);
    }
  if (is_ready)
    result = next (handle, cache, count, copies, allocator, pipelines);
  for (uint32_t i = 0; i < count && changes != NULL; i++)
    keep_pipeline (device, changes[i].pipeline, pipelines[i]);
  free (copies);
  free (changes);
  return result;
}

VkResult
ls_vk_create_compute_pipelines (LsVkDevice *device, PFN_vkCreateComputePipelines next,
                                VkDevice handle, VkPipelineCache cache, uint32_t count,
                                const VkComputePipelineCreateInfo *infos,
                                const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
  VkComputePipelineCreateInfo *copies =
      count > 0 && wants_statistics (device) ? calloc (count, sizeof *copies) : NULL;
  Pipeline **made = copies != NULL ? calloc (count, sizeof (Pipeline *)) : NULL;
  VkResult result;

  for (uint32_t i = 0; i < count && made != NULL; i++)
    {
      copies[i] = infos[i];
      made[i] = ask_for_statistics (device, NULL, infos[i].pNext, &copies[i].flags);
    }
  result = next (handle, cache, count, made != NULL ? copies : infos, allocator, pipelines);
  for (uint32_t i = 0; i < count && made != NULL; i++)
    keep_pipeline (device, made[i], pipelines[i]);
  free (copies);
  free (made);
  return result;
}

const VkRect2D *
ls_vk_steer_scissors (LsVkDevice *device, VkCommandBuffer handle, uint32_t count,
                      const VkRect2D *scissors, VkRect2D *room)
{
  const LsVkCommands *commands = device->is_steered ? ls_vk_find_commands (device, handle) : NULL;

  if (commands == NULL || commands->recording.experiment != LS_EXPERIMENT_TINY_SCISSOR)
    return scissors;
  if (count > LS_VK_MAX_SCISSORS)
    {
      device->has_fixed_scissors = true;
      return scissors;
    }
  /* Each stays inside the program's own, and so inside the render area. */
  for (uint32_t i = 0; i < count; i++)
    room[i] = (VkRect2D){ scissors[i].offset,
                          { scissors[i].extent.width > 0, scissors[i].extent.height > 0 } };
  return room;
}

void
ls_vk_bind_pipeline (LsVkDevice *device, VkCommandBuffer handle, VkPipelineBindPoint point,
                     VkPipeline pipeline)
{
  LsVkCommands *commands = device->is_steered ? ls_vk_find_commands (device, handle) : NULL;
  const Pipeline *self = find_pipeline (device, (uint64_t) pipeline);
  VkRect2D room[LS_VK_MAX_SCISSORS];

  if (commands != NULL)
    commands->pipelines[point == VK_PIPELINE_BIND_POINT_GRAPHICS  ? LS_VK_DRAW_VERTICES
                        : point == VK_PIPELINE_BIND_POINT_COMPUTE ? LS_VK_DRAW_DISPATCH
                                                                  : LS_VK_DRAW_RAYS] =
        (uint64_t) pipeline;
  if (self != NULL && self->n_scissors > 0)
    device->next.vkCmdSetScissor (
        handle, 0, self->n_scissors,
        ls_vk_steer_scissors (device, handle, self->n_scissors, self->scissors, room));
}

LsDrawGap
ls_vk_describe_pipeline (LsVkDevice *device, uint64_t pipeline)
{
  Pipeline *self;

  if (device->timer->shader_statistics_gap != LS_VK_NO_GAP)
    return device->timer->shader_statistics_gap;
  self = find_pipeline (device, pipeline);
  if (self == NULL || !self->has_statistics)
    return !ls_steering_plans_detail ()           ? LS_DRAW_GAP_NOT_PLANNED
           : device->n_pipelines >= MAX_PIPELINES ? LS_DRAW_GAP_TOO_MANY
                                                  : LS_DRAW_GAP_NOT_ALLOWED;
  if (!atomic_exchange (&self->is_described, true))
    self->is_refused = !ls_vk_write_shader_statistics (device, (VkPipeline) pipeline);
  return self->is_refused ? LS_DRAW_GAP_DRIVER_REFUSES : LS_VK_NO_GAP;
}
