#include "app/record/vulkan/jobs.h"

#include <stdlib.h>

#include "app/record/vulkan/tick-buffer.h"

#define MAX_JOBS 128
#define MAX_STAMPS 4096 /* a power of two, as the counts wrap round */

typedef enum
{
  JOB_PREPARED,
  JOB_RUNNING,
  JOB_RUNNING_WITH_FENCE, /* the last of its submission */
  JOB_REFUSED,
} JobState;

enum
{
  FIRST,
  LAST,
  N_ENDS
};

struct _LsVkJob
{
  LsVkJob *next;
  VkCommandBuffer ends[N_ENDS];
  VkFence fence;
  LsVkBlock *block;

  JobState state;
  bool follows_loss; /* of marks, so that those which are open may never end */
  uint32_t first_stamp;
  uint32_t end_stamp;
  int64_t submitted_ns;
  uint64_t correlation;
};

struct _LsVkJobs
{
  LsVkTimer *timer;
  VkCommandPool pool;
  LsVkTickBuffer buffer; /* on lavapipe; in the order of the stamps */
  LsVkJob *oldest;
  LsVkJob *newest;
  LsVkJob *open;
  LsVkJob *idle; /* they are used again, latest first, so only as many exist as are needed */
  uint32_t n_made;
  bool has_lost;
  uint32_t end_stamp;
  LsVkStamp stamps[MAX_STAMPS];
};

static LsVkStamp *
get_stamp (LsVkJobs *self, uint32_t number)
{
  return &self->stamps[number % MAX_STAMPS];
}

static uint32_t
count_free_stamps (const LsVkJobs *self)
{
  return MAX_STAMPS - (self->oldest != NULL ? self->end_stamp - self->oldest->first_stamp : 0);
}

LsVkJobs *
ls_vk_jobs_new (LsVkTimer *timer, uint32_t family)
{
  const VkCommandPoolCreateInfo info = { VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, NULL,
                                         VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT, family };
  const LsVkDevice *device = timer->device;
  LsVkJobs *self = calloc (1, sizeof *self);
  VkCommandPool pool;

  if (self == NULL)
    return NULL;
  self->timer = timer;
  if (device->next.vkCreateCommandPool (device->handle, &info, NULL, &pool) == VK_SUCCESS)
    {
      self->pool = pool;
      if (!timer->is_lavapipe || ls_vk_tick_buffer_init (&self->buffer, timer, MAX_STAMPS))
        return self;
    }
  ls_vk_jobs_free (self);
  return NULL;
}

static void
free_job (LsVkJobs *self, LsVkJob *job)
{
  const LsVkDevice *device = self->timer->device;

  if (job->ends[FIRST] != NULL)
    device->next.vkFreeCommandBuffers (device->handle, self->pool, N_ENDS, job->ends);
  device->next.vkDestroyFence (device->handle, job->fence, NULL);
  ls_vk_timer_give_back (self->timer, job->block);
  free (job);
}

static void
free_list (LsVkJobs *self, LsVkJob *job)
{
  for (LsVkJob *next; job != NULL; job = next)
    {
      next = job->next;
      free_job (self, job);
    }
}

void
ls_vk_jobs_free (LsVkJobs *self)
{
  const LsVkDevice *device = self->timer->device;

  for (uint32_t i = 0; i < MAX_STAMPS; i++)
    ls_vk_name_unref (self->stamps[i].mark.name);
  free_list (self, self->oldest);
  free_list (self, self->idle);
  device->next.vkDestroyCommandPool (device->handle, self->pool, NULL);
  ls_vk_tick_buffer_clear (&self->buffer, device);
  free (self);
}

static LsVkMark
make_mark (const LsVkJobs *self, const LsVkJob *job, uint32_t end)
{
  return (LsVkMark){ job->block, .kind = LS_VK_MARK_JOB,
                     .query = (uint8_t) (end * ls_vk_timer_measure_mark (self->timer, 1)) };
}

static void
copy_stamp (LsVkJobs *self, VkCommandBuffer commands, uint32_t number)
{
  const LsVkMark *mark = &get_stamp (self, number)->mark;

  if (mark->sheet != NULL)
    ls_vk_sheet_copy_draws (mark, commands);
  else if (mark->block != NULL)
    ls_vk_tick_buffer_copy (&self->buffer, self->timer->device, commands, mark->block->pool,
                            mark->block->first + mark->query, number % MAX_STAMPS);
}

static bool
record_end (LsVkJobs *self, const LsVkJob *job, uint32_t end)
{
  const VkCommandBufferBeginInfo info = { VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO };
  const LsVkDevice *device = self->timer->device;
  LsVkMark mark = make_mark (self, job, end);
  VkCommandBuffer commands = job->ends[end];

  if (device->next.vkBeginCommandBuffer (commands, &info) != VK_SUCCESS)
    return false;
  if (end == FIRST && !self->timer->has_host_reset)
    device->next.vkCmdResetQueryPool (commands, mark.block->pool, mark.block->first,
                                      LS_VK_BLOCK_QUERIES);
  ls_vk_timer_write_mark (self->timer, commands, &mark, 1);
  for (uint32_t i = job->first_stamp; i != job->end_stamp; i++)
    copy_stamp (self, commands, i);
  if (job->first_stamp != job->end_stamp)
    ls_vk_tick_buffer_show_to_host (device, commands);
  return device->next.vkEndCommandBuffer (commands) == VK_SUCCESS;
}

static bool
equip_job (LsVkJobs *self, LsVkJob *job)
{
  const VkCommandBufferAllocateInfo ends = { VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                             self->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, N_ENDS };
  const VkFenceCreateInfo info = { VK_STRUCTURE_TYPE_FENCE_CREATE_INFO };
  const LsVkDevice *device = self->timer->device;
  VkFence fence;

  job->block = ls_vk_timer_take_block (self->timer);
  if (job->block == NULL
      || device->next.vkCreateFence (device->handle, &info, NULL, &fence) != VK_SUCCESS)
    return false;
  job->fence = fence;
  if (device->next.vkAllocateCommandBuffers (device->handle, &ends, job->ends) != VK_SUCCESS)
    return false;
  for (uint32_t end = FIRST; end < N_ENDS; end++)
    if (self->timer->adopt (device->handle, job->ends[end]) != VK_SUCCESS
        || !record_end (self, job, end))
      return false;
  return true;
}

static LsVkJob *
take_job (LsVkJobs *self)
{
  LsVkJob *job = self->idle;

  if (job != NULL)
    {
      self->idle = job->next;
      job->next = NULL;
      return job;
    }
  job = self->n_made < MAX_JOBS ? calloc (1, sizeof *job) : NULL;
  if (job != NULL && !equip_job (self, job))
    {
      free_job (self, job);
      return NULL;
    }
  self->n_made += job != NULL;
  return job;
}

/* Takes over the mark's name. */
static LsVkStamp *
add_stamp (LsVkJobs *self, LsVkMark mark)
{
  LsVkStamp *stamp = get_stamp (self, self->end_stamp++);

  *stamp = (LsVkStamp){ mark, self->open };
  if (mark.block != NULL)
    mark.block->readers[mark.query] = stamp;
  return stamp;
}

VkCommandBuffer
ls_vk_jobs_open (LsVkJobs *self, LsVkName *name, uint64_t correlation)
{
  LsVkJob *job = count_free_stamps (self) >= N_ENDS ? take_job (self) : NULL;
  LsVkMark mark;

  if (job == NULL)
    {
      ls_vk_name_unref (name);
      ls_inject_drop (1);
      return NULL;
    }
  job->state = JOB_PREPARED;
  job->follows_loss = self->has_lost;
  job->first_stamp = self->end_stamp;
  job->correlation = correlation;
  *(self->oldest != NULL ? &self->newest->next : &self->oldest) = job;
  self->newest = self->open = job;
  self->has_lost = false;
  self->timer->n_jobs++;
  ls_vk_timer_prepare_block (self->timer, job->block, job, self->timer->has_host_reset);
  mark = make_mark (self, job, FIRST);
  mark.name = name;
  add_stamp (self, mark);
  return job->ends[FIRST];
}

static void
add_draws (LsVkJobs *self, const LsVkMark *mark, uint32_t frame)
{
  LsVkStamp *stamp;

  if (frame == 0)
    return;
  if (self == NULL || self->open == NULL || count_free_stamps (self) <= 1)
    {
      ls_steering_report_gap (LS_DRAW_PART_DRAWS, LS_DRAW_GAP_TOO_MANY);
      return;
    }
  stamp = add_stamp (self, *mark);
  stamp->frame = frame;
  stamp->run = mark->sheet->run;
  mark->sheet->n_holders++;
}

void
ls_vk_jobs_add_commands (LsVkJobs *self, const LsVkCommands *commands)
{
  const LsVkJob *job = self != NULL ? self->open : NULL;
  uint32_t frame = ls_vk_recording_get_reported_frame (&commands->recording);

  for (const LsVkMark *mark = commands->marks; mark != commands->marks + commands->n_marks; mark++)
    if (mark->kind == LS_VK_MARK_BLOCK || mark->kind == LS_VK_MARK_HOST_BLOCK)
      ls_vk_timer_prepare_block (commands->device->timer, mark->block, job,
                                 mark->kind == LS_VK_MARK_HOST_BLOCK);
    else if (mark->kind == LS_VK_MARK_DRAWS)
      add_draws (self, mark, frame);
    else if (mark->sheet != NULL)
      ls_vk_sheet_prepare (mark->sheet, mark->kind == LS_VK_MARK_HOST_SHEET);
    else if (job != NULL && count_free_stamps (self) > 1)
      {
        ls_vk_name_ref (mark->name);
        add_stamp (self, *mark);
      }
    else if (self != NULL)
      {
        self->has_lost = true;
        ls_inject_drop (mark->kind == LS_VK_MARK_PASS_END || mark->kind == LS_VK_MARK_LABEL_END);
      }
}

VkCommandBuffer
ls_vk_jobs_close (LsVkJobs *self)
{
  LsVkJob *job = self->open;

  add_stamp (self, make_mark (self, job, LAST));
  job->end_stamp = self->end_stamp;
  self->open = NULL;
  return !self->timer->is_lavapipe || record_end (self, job, LAST) ? job->ends[LAST] : NULL;
}

VkFence
ls_vk_jobs_get_fence (const LsVkJobs *self)
{
  return self->oldest != NULL && self->newest->state == JOB_PREPARED ? self->newest->fence
                                                                     : VK_NULL_HANDLE;
}

void
ls_vk_jobs_commit (LsVkJobs *self, int64_t submitted_ns, bool is_accepted)
{
  for (LsVkJob *job = self->oldest; job != NULL; job = job->next)
    if (job->state == JOB_PREPARED)
      {
        job->state = !is_accepted        ? JOB_REFUSED
                     : job->next != NULL ? JOB_RUNNING
                                         : JOB_RUNNING_WITH_FENCE;
        job->submitted_ns = submitted_ns;
      }
}

static void
write_job (LsVkJobs *self, const LsVkJob *job, LsVkSpans *spans)
{
  if (job->follows_loss)
    ls_vk_spans_forget (spans);
  ls_vk_spans_add_job (spans, get_stamp (self, job->first_stamp),
                       get_stamp (self, job->end_stamp - 1), job->submitted_ns, job->correlation);
  for (uint32_t i = job->first_stamp + 1; i != job->end_stamp - 1; i++)
    ls_vk_spans_add_stamp (spans, get_stamp (self, i));
}

static void
retire_oldest (LsVkJobs *self, LsVkSpans *spans)
{
  LsVkJob *job = self->oldest;

  for (uint32_t i = job->first_stamp; i != job->end_stamp; i++)
    {
      ls_vk_timer_settle (self->timer, get_stamp (self, i));
      if (self->buffer.ticks != NULL)
        get_stamp (self, i)->ticks = self->buffer.ticks[i % MAX_STAMPS];
    }
  if (job->state != JOB_REFUSED)
    write_job (self, job, spans);
  for (uint32_t i = job->first_stamp; i != job->end_stamp; i++)
    {
      LsVkMark *mark = &get_stamp (self, i)->mark;

      ls_vk_name_unref (mark->name);
      mark->name = NULL;
      if (mark->sheet != NULL)
        mark->sheet->n_holders--;
    }
  self->oldest = job->next;
  job->next = self->idle;
  self->idle = job;
  self->timer->n_jobs--;
}

void
ls_vk_jobs_collect (LsVkJobs *self, LsVkSpans *spans)
{
  const LsVkDevice *device = self->timer->device;

  while (self->oldest != NULL && self->oldest->state != JOB_PREPARED)
    {
      const LsVkJob *last = self->oldest;
      const LsVkJob *following;

      while (last->state == JOB_RUNNING)
        last = last->next;
      if (last->state != JOB_REFUSED
          && (device->next.vkGetFenceStatus (device->handle, last->fence) != VK_SUCCESS
              || device->next.vkResetFences (device->handle, 1, &last->fence) != VK_SUCCESS))
        return;
      following = last->next;
      while (self->oldest != NULL && self->oldest != following)
        retire_oldest (self, spans);
    }
}
