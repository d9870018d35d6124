#include "app/record/vulkan/sheets.h"

#include <stdlib.h>

#define N_DRAW_ENDS 2
#define MAX_STATISTICS 3
#define COPIES_PER_SLOT (N_DRAW_ENDS + MAX_STATISTICS)

/* The results come in the order of the bits, which is that of the record's fields. */
static const struct
{
  VkQueryPipelineStatisticFlags flags;
  uint32_t first_field;
} counted[LS_VK_N_COUNTED_KINDS] = {
  [LS_VK_DRAW_VERTICES] = { VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_VERTICES_BIT
                                | VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT
                                | VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT,
                            LS_DRAW_FIELD_VERTICES },
  [LS_VK_DRAW_MESHES] = { VK_QUERY_PIPELINE_STATISTIC_FRAGMENT_SHADER_INVOCATIONS_BIT,
                          LS_DRAW_FIELD_FRAGMENTS },
  [LS_VK_DRAW_DISPATCH] = { VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT,
                            LS_DRAW_FIELD_INVOCATIONS },
};

static uint32_t
count_timestamps (const LsVkTimer *timer, uint32_t n_slots)
{
  return N_DRAW_ENDS * ls_vk_timer_measure_mark (timer, n_slots);
}

static uint32_t
get_timestamp (const LsVkSheet *self, uint32_t slot, uint32_t end)
{
  return count_timestamps (self->timer, slot)
         + end * ls_vk_timer_measure_mark (self->timer, self->draws[slot].n_views);
}

static void
free_sheet (LsVkSheet *self)
{
  const LsVkDevice *device = self->timer->device;

  device->next.vkDestroyQueryPool (device->handle, self->timestamps, NULL);
  for (size_t kind = 0; kind < LS_VK_N_COUNTED_KINDS; kind++)
    device->next.vkDestroyQueryPool (device->handle, self->statistics[kind], NULL);
  ls_vk_tick_buffer_clear (&self->copies, device);
  free (self);
}

void
ls_vk_sheets_free (LsVkTimer *timer)
{
  for (; timer->n_sheets > 0; timer->n_sheets--)
    free_sheet (timer->sheets[timer->n_sheets - 1]);
}

static bool
equip_sheet (LsVkSheet *self)
{
  const LsVkTimer *timer = self->timer;
  VkQueryPoolCreateInfo info = { VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                 .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                 .queryCount = count_timestamps (timer, LS_VK_SHEET_SLOTS) };

  self->timestamps = ls_vk_timer_make_pool (timer, &info);
  info.queryType = VK_QUERY_TYPE_PIPELINE_STATISTICS;
  info.queryCount = LS_VK_SHEET_SLOTS;
  for (size_t kind = 0; kind < LS_VK_N_COUNTED_KINDS && timer->has_statistics; kind++)
    {
      info.pipelineStatistics = counted[kind].flags;
      self->statistics[kind] = ls_vk_timer_make_pool (timer, &info);
      if (self->statistics[kind] == VK_NULL_HANDLE)
        return false;
    }
  return self->timestamps != VK_NULL_HANDLE
         && (!timer->is_lavapipe
             || ls_vk_tick_buffer_init (&self->copies, timer, LS_VK_SHEET_SLOTS * COPIES_PER_SLOT));
}

static bool
add_sheet (LsVkTimer *timer)
{
  LsVkSheet *self = timer->n_sheets < LS_VK_MAX_SHEETS ? calloc (1, sizeof *self) : NULL;

  if (self == NULL)
    return false;
  self->timer = timer;
  self->number = timer->n_sheets;
  if (!equip_sheet (self))
    {
      free_sheet (self);
      return false;
    }
  timer->sheets[timer->n_sheets++] = self;
  return true;
}

/* The first that is free, as only the first few have counters. */
LsVkSheet *
ls_vk_sheet_take (LsVkTimer *timer, bool wants_counters)
{
  uint32_t number = 0;
  LsVkSheet *self;

  while (number < timer->n_sheets && timer->sheets[number]->n_holders > 0)
    number++;
  if (number == timer->n_sheets && !add_sheet (timer))
    return NULL;
  self = timer->sheets[number];
  self->n_holders = 1;
  self->next = NULL;
  self->has_counters = wants_counters && timer->counters_gap == LS_VK_NO_GAP
                       && ls_vk_sheet_get_counter_query (self, 0) < LS_VK_COUNTER_QUERIES;
  return self;
}

void
ls_vk_sheets_give_back (LsVkSheet *sheets)
{
  for (; sheets != NULL; sheets = sheets->next)
    sheets->n_holders--;
}

bool
ls_vk_sheets_have_counters_in_use (const LsVkTimer *timer)
{
  for (uint32_t i = 0; i < timer->n_sheets; i++)
    if (timer->sheets[i]->n_holders > 0 && timer->sheets[i]->has_counters)
      return true;
  return false;
}

void
ls_vk_sheet_prepare (LsVkSheet *self, bool is_reset_by_host)
{
  const LsVkDevice *device = self->timer->device;
  PFN_vkResetQueryPool reset_pool = device->next.vkResetQueryPoolEXT;

  self->run++;
  if (!is_reset_by_host)
    return;
  reset_pool (device->handle, self->timestamps, 0,
              count_timestamps (self->timer, LS_VK_SHEET_SLOTS));
  for (size_t kind = 0; kind < LS_VK_N_COUNTED_KINDS && self->timer->has_statistics; kind++)
    reset_pool (device->handle, self->statistics[kind], 0, LS_VK_SHEET_SLOTS);
  if (self->has_counters)
    reset_pool (device->handle, self->timer->counters->pool,
                ls_vk_sheet_get_counter_query (self, 0), LS_VK_SHEET_SLOTS);
}

void
ls_vk_sheet_reset (const LsVkSheet *self, VkCommandBuffer commands)
{
  PFN_vkCmdResetQueryPool reset_pool = self->timer->device->next.vkCmdResetQueryPool;

  reset_pool (commands, self->timestamps, 0, count_timestamps (self->timer, LS_VK_SHEET_SLOTS));
  for (size_t kind = 0; kind < LS_VK_N_COUNTED_KINDS && self->timer->has_statistics; kind++)
    reset_pool (commands, self->statistics[kind], 0, LS_VK_SHEET_SLOTS);
}

/* The timestamps lie innermost, so that what the other queries cost is not the draw's. */
void
ls_vk_sheet_begin_draw (const LsVkSheet *self, VkCommandBuffer commands, uint32_t slot)
{
  PFN_vkCmdBeginQuery begin = self->timer->device->next.vkCmdBeginQuery;
  const LsVkDraw *draw = &self->draws[slot];

  if (draw->gaps[LS_DRAW_PART_COUNTERS] == LS_VK_NO_GAP)
    begin (commands, self->timer->counters->pool, ls_vk_sheet_get_counter_query (self, slot), 0);
  if (draw->gaps[LS_DRAW_PART_COUNTS] == LS_VK_NO_GAP)
    begin (commands, self->statistics[draw->kind], slot, 0);
  ls_vk_timer_write (self->timer, commands, self->timestamps, get_timestamp (self, slot, 0),
                     draw->n_views);
}

void
ls_vk_sheet_end_draw (const LsVkSheet *self, VkCommandBuffer commands, uint32_t slot)
{
  PFN_vkCmdEndQuery end = self->timer->device->next.vkCmdEndQuery;
  const LsVkDraw *draw = &self->draws[slot];

  ls_vk_timer_write (self->timer, commands, self->timestamps, get_timestamp (self, slot, 1),
                     draw->n_views);
  if (draw->gaps[LS_DRAW_PART_COUNTS] == LS_VK_NO_GAP)
    end (commands, self->statistics[draw->kind], slot);
  if (draw->gaps[LS_DRAW_PART_COUNTERS] == LS_VK_NO_GAP)
    end (commands, self->timer->counters->pool, ls_vk_sheet_get_counter_query (self, slot));
}

void
ls_vk_sheet_copy_draws (const LsVkMark *mark, VkCommandBuffer commands)
{
  const LsVkSheet *self = mark->sheet;
  const LsVkDevice *device = self->timer->device;

  for (uint32_t slot = mark->query; slot < mark->end_slot; slot += self->draws[slot].n_views)
    {
      const LsVkDraw *draw = &self->draws[slot];

      for (uint32_t end = 0; end < N_DRAW_ENDS; end++)
        ls_vk_tick_buffer_copy (&self->copies, device, commands, self->timestamps,
                                get_timestamp (self, slot, end), slot * COPIES_PER_SLOT + end);
      if (draw->gaps[LS_DRAW_PART_COUNTS] == LS_VK_NO_GAP)
        ls_vk_tick_buffer_copy (&self->copies, device, commands, self->statistics[draw->kind], slot,
                                slot * COPIES_PER_SLOT + N_DRAW_ENDS);
    }
}

static bool
read_query (const LsVkSheet *self, VkQueryPool pool, uint32_t query, uint64_t *values, size_t count)
{
  const LsVkDevice *device = self->timer->device;

  return device->next.vkGetQueryPoolResults (device->handle, pool, query, 1, count * sizeof *values,
                                             values, count * sizeof *values, VK_QUERY_RESULT_64_BIT)
         == VK_SUCCESS;
}

/* A driver may share a count out among the views. Those that the pass lacks are never ready. */
static void
read_counts (const LsVkSheet *self, uint32_t slot, uint64_t *fields)
{
  const LsVkDraw *draw = &self->draws[slot];
  size_t count = (size_t) __builtin_popcount (counted[draw->kind].flags);
  uint64_t *sums = fields + counted[draw->kind].first_field;
  uint64_t values[MAX_STATISTICS];

  if (self->copies.ticks != NULL)
    {
      memcpy (sums, &self->copies.ticks[slot * COPIES_PER_SLOT + N_DRAW_ENDS],
              count * sizeof *sums);
      return;
    }
  for (uint32_t view = 0;
       view < draw->n_views
       && read_query (self, self->statistics[draw->kind], slot + view, values, count);
       view++)
    for (size_t i = 0; i < count; i++)
      sums[i] = values[i] + (view > 0 ? sums[i] : 0);
}

bool
ls_vk_sheet_read_draw (const LsVkSheet *self, uint32_t slot, uint64_t *fields)
{
  uint64_t *ticks = fields + LS_DRAW_FIELD_START_TICKS;

  for (uint32_t end = 0; end < N_DRAW_ENDS; end++)
    if (self->copies.ticks != NULL)
      ticks[end] = self->copies.ticks[slot * COPIES_PER_SLOT + end];
    else if (!read_query (self, self->timestamps, get_timestamp (self, slot, end), &ticks[end], 1))
      return false;
  if (self->draws[slot].gaps[LS_DRAW_PART_COUNTS] == LS_VK_NO_GAP)
    read_counts (self, slot, fields);
  return true;
}
