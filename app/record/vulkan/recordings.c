#include "app/record/vulkan/recordings.h"

#include "app/record/vulkan/command-buffers.h"

/* One may be chance, as when a window is resized after its first frame. */
#define BRIEF_RECORDINGS_TO_TRUST 2

/* A program may record a frame while it submits one of those before. */
#define MAX_FRAMES_AHEAD 3

static LsExperiment
get_command_experiment (void)
{
  LsExperiment experiment = ls_steering_get_experiment ();

  return experiment == LS_EXPERIMENT_NO_DRAWS || experiment == LS_EXPERIMENT_TINY_SCISSOR
             ? experiment
             : LS_EXPERIMENT_NONE;
}

/* What may be kept is not altered while the program runs, as that could not be undone. It does get
 * its queries ahead of the frames that were chosen, as it may not be recorded again by then. */
void
ls_vk_recording_begin (LsVkRecording *self, const LsVkDevice *device,
                       VkCommandBufferUsageFlags usage)
{
  uint32_t n_brief = self->first_frame != 0 && !self->is_kept ? self->n_brief + 1 : 0;
  bool is_brief =
      usage & VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT || n_brief >= BRIEF_RECORDINGS_TO_TRUST;
  uint32_t frame = ls_steering_get_frame ();
  bool keeps_commands =
      device->keeping_frame != 0 && frame <= device->keeping_frame + MAX_FRAMES_AHEAD;
  bool may_alter = is_brief || !keeps_commands || ls_steering_is_from_start ();
  bool is_chosen = ls_steering_is_detailed ();

  *self = (LsVkRecording){
    .experiment = may_alter ? get_command_experiment () : LS_EXPERIMENT_NONE,
    .is_detailed = is_chosen || (!is_brief && ls_steering_plans_detail ()),
    .is_brief = is_brief,
    .is_chosen = is_chosen,
    .frame = frame,
    .is_spared = !may_alter,
    .n_brief = n_brief,
  };
}

/* Returns the treatments of those draws that the next frames cannot be expected to put right. */
static uint32_t
use_recording (LsVkRecording *self, LsVkDevice *device)
{
  uint32_t frame = ls_steering_get_frame ();
  uint32_t first_frame = 0;

  if (!atomic_compare_exchange_strong (&self->first_frame, &first_frame, frame)
      && first_frame != frame)
    self->is_kept = true;
  if (self->is_kept && self->treatments != 0)
    device->keeping_frame = frame;
  return self->is_kept || self->is_spared || frame > self->frame + MAX_FRAMES_AHEAD
             ? self->treatments
             : self->kept_treatments;
}

void
ls_vk_recording_execute (LsVkRecording *self, LsVkDevice *device, LsVkRecording *secondary)
{
  self->kept_treatments |= use_recording (secondary, device);
  self->treatments |= secondary->treatments;
  self->draw_gaps |= secondary->draw_gaps;
}

uint32_t
ls_vk_recording_get_reported_frame (const LsVkRecording *self)
{
  if (self->is_chosen && self->is_brief && !self->is_kept)
    return self->frame;
  return ls_steering_is_detailed () ? ls_steering_get_frame () : 0;
}

static void
report_missing_draws (const LsVkRecording *self, uint32_t kept_treatments)
{
  /* A brief one belongs to the frame that recorded it, so nothing of this frame is missing. */
  if ((self->is_brief ? kept_treatments : self->treatments) & LS_VK_NOT_DETAILED)
    ls_steering_report_gap (LS_DRAW_PART_DRAWS, LS_DRAW_GAP_RECORDED_ONCE);
  for (LsDrawGap gap = 0; gap < LS_N_DRAW_GAPS; gap++)
    if (self->draw_gaps >> gap & 1)
      ls_steering_report_gap (LS_DRAW_PART_DRAWS, gap);
}

static void
check_commands (LsVkDevice *device, VkCommandBuffer handle)
{
  LsVkCommands *commands = ls_vk_find_commands (device, handle);
  uint32_t kept;
  uint32_t unfit;

  if (commands == NULL)
    return;
  kept = use_recording (&commands->recording, device);
  unfit = kept & ~LS_VK_NOT_DETAILED & ~(1U << get_command_experiment ());
  if (unfit & ~(1U << LS_EXPERIMENT_NONE))
    ls_steering_report_obstacle (LS_OBSTACLE_LINGERS);
  else if (unfit != 0)
    ls_steering_report_obstacle (LS_OBSTACLE_RECORDED_ONCE);
  if (ls_vk_recording_get_reported_frame (&commands->recording) != 0)
    report_missing_draws (&commands->recording, kept);
}

void
ls_vk_check_batches (LsVkDevice *device, uint32_t count, const VkSubmitInfo *batches)
{
  for (uint32_t i = 0; i < count && device->is_steered; i++)
    for (uint32_t j = 0; j < batches[i].commandBufferCount; j++)
      check_commands (device, batches[i].pCommandBuffers[j]);
}

void
ls_vk_check_batches2 (LsVkDevice *device, uint32_t count, const VkSubmitInfo2 *batches)
{
  for (uint32_t i = 0; i < count && device->is_steered; i++)
    for (uint32_t j = 0; j < batches[i].commandBufferInfoCount; j++)
      check_commands (device, batches[i].pCommandBufferInfos[j].commandBuffer);
}
