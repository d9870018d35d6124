#include "app/record/vulkan/draws.h"

#include "app/record/vulkan/pipelines.h"

/* Lavapipe applies the state for drawing whenever a query begins, and crashes if it finds bindings
 * but no pipeline. A secondary runs with the state that its primary has left. */
static bool
would_crash_lavapipe (const LsVkCommands *commands)
{
  return commands->device->timer->is_lavapipe && commands->pipelines[LS_VK_DRAW_VERTICES] == 0
         && (commands->has_graphics_bindings || commands->is_secondary);
}

static LsDrawGap
find_counts_gap (const LsVkCommands *commands, LsVkDrawKind kind)
{
  const LsVkTimer *timer = commands->device->timer;

  if (kind >= LS_VK_N_COUNTED_KINDS)
    return LS_DRAW_GAP_API_LACKS;
  if (!timer->has_statistics || (kind == LS_VK_DRAW_DISPATCH && would_crash_lavapipe (commands)))
    return LS_DRAW_GAP_DRIVER_LACKS;
  return commands->has_own_statistics || timer->has_lost_query_pool ? LS_DRAW_GAP_PROGRAM_USES
                                                                    : LS_VK_NO_GAP;
}

static LsDrawGap
find_counters_gap (const LsVkCommands *commands, const LsVkSheet *sheet)
{
  LsDrawGap gap = commands->device->timer->counters_gap;

  if (gap != LS_VK_NO_GAP)
    return gap;
  if (!commands->may_have_counters || commands->n_views > 1)
    return LS_DRAW_GAP_NOT_ALLOWED;
  return sheet->has_counters ? LS_VK_NO_GAP : LS_DRAW_GAP_TOO_MANY;
}

static LsDrawGap
explain_missing_slot (const LsVkCommands *commands)
{
  if (!commands->is_timed)
    return LS_DRAW_GAP_DRIVER_LACKS;
  return commands->is_reset_by_host || commands->sheets != NULL ? LS_DRAW_GAP_TOO_MANY
                                                                : LS_DRAW_GAP_NOT_ALLOWED;
}

static LsVkOpenDraw
measure_draw (LsVkCommands *commands, LsVkDraw draw, uint64_t *correlation)
{
  LsVkDevice *device = commands->device;
  uint32_t slot = 0;
  LsVkSheet *sheet = commands->is_timed ? ls_vk_commands_mark_draw (commands, &slot) : NULL;

  if (sheet == NULL)
    {
      commands->recording.draw_gaps |= 1U << explain_missing_slot (commands);
      return (LsVkOpenDraw){ 0 };
    }
  draw.correlation = *correlation = ls_inject_new_correlation ();
  draw.pipeline =
      commands->pipelines[draw.kind != LS_VK_DRAW_MESHES ? draw.kind : LS_VK_DRAW_VERTICES];
  draw.n_views = (uint8_t) commands->n_views;
  draw.gaps[LS_DRAW_PART_DRAWS] = LS_VK_NO_GAP;
  draw.gaps[LS_DRAW_PART_COUNTS] = (uint8_t) find_counts_gap (commands, draw.kind);
  draw.gaps[LS_DRAW_PART_COUNTERS] = (uint8_t) find_counters_gap (commands, sheet);
  draw.gaps[LS_DRAW_PART_SHADER_STATISTICS] =
      (uint8_t) ls_vk_describe_pipeline (device, draw.pipeline);
  sheet->draws[slot] = draw;
  ls_vk_sheet_begin_draw (sheet, (VkCommandBuffer) (uintptr_t) commands->object.handle, slot);
  return (LsVkOpenDraw){ sheet, slot };
}

LsVkOpenDraw
ls_vk_begin_draw (LsVkDevice *device, VkCommandBuffer handle, LsVkDrawKind kind,
                  const char *command, uint64_t *correlation)
{
  LsVkCommands *commands = ls_vk_find_commands (device, handle);
  LsVkRecording *recording;

  if (commands == NULL)
    return (LsVkOpenDraw){ 0 };
  recording = &commands->recording;
  commands->n_pass_slots += commands->n_views;
  recording->treatments |= 1U << recording->experiment;
  if (recording->experiment == LS_EXPERIMENT_NO_DRAWS)
    return (LsVkOpenDraw){ .is_skipped = true };
  if (recording->is_detailed)
    return measure_draw (commands, (LsVkDraw){ .command = command, .kind = (uint8_t) kind },
                         correlation);
  recording->treatments |= LS_VK_NOT_DETAILED;
  return (LsVkOpenDraw){ 0 };
}

void
ls_vk_add_query_pool (LsVkDevice *device, const VkQueryPoolCreateInfo *info, VkQueryPool pool)
{
  if (device->is_steered && device->timer != NULL
      && info->queryType == VK_QUERY_TYPE_PIPELINE_STATISTICS
      && ls_vk_objects_add (&device->objects,
                            (LsVkObject){ (uint64_t) pool, LS_VK_OBJECT_STATISTICS_POOL },
                            sizeof (LsVkObject))
             == NULL)
    device->timer->has_lost_query_pool = true;
}

void
ls_vk_remove_query_pool (LsVkDevice *device, VkQueryPool pool)
{
  ls_vk_objects_remove (&device->objects, LS_VK_OBJECT_STATISTICS_POOL, (uint64_t) pool);
}

void
ls_vk_note_query (LsVkDevice *device, VkCommandBuffer handle, VkQueryPool pool, bool is_active)
{
  LsVkCommands *commands = device->is_steered ? ls_vk_find_commands (device, handle) : NULL;

  if (commands != NULL && commands->recording.is_detailed
      && ls_vk_objects_find (&device->objects, LS_VK_OBJECT_STATISTICS_POOL, (uint64_t) pool)
             != NULL)
    commands->has_own_statistics = is_active;
}

void
ls_vk_note_graphics_bindings (LsVkDevice *device, VkCommandBuffer handle)
{
  LsVkCommands *commands = device->is_steered && device->timer != NULL && device->timer->is_lavapipe
                               ? ls_vk_find_commands (device, handle)
                               : NULL;

  if (commands != NULL)
    commands->has_graphics_bindings = true;
}
