/* Decides how each recording of a command buffer is steered. That is fixed when it begins, and the
 * program may use it for ever, so its submissions report where it no longer fits the orders. */
#pragma once

#include "app/record/inject/steering.h"
#include "app/record/vulkan/dispatch.h"

/* What was done to draws: a bit for each LsExperiment, and this for those without queries. */
#define LS_VK_NOT_DETAILED (1U << LS_N_EXPERIMENTS)

typedef struct
{
  LsExperiment experiment;  /* one that alters commands, or none */
  bool is_detailed;         /* its draws get queries */
  bool is_spared;           /* from experiments, as it may be kept */
  bool is_brief;            /* it is expected to serve one frame */
  bool is_chosen;           /* it began in a detailed frame */
  uint32_t frame;           /* in which it began */
  uint32_t treatments;      /* of its draws and those of its secondaries */
  uint32_t kept_treatments; /* of the secondaries that earlier frames have used */
  uint32_t draw_gaps;       /* a bit for each reason why draws got no queries */

  _Atomic uint32_t first_frame; /* that used it */
  atomic_bool is_kept;          /* a later one has too */
  uint32_t n_brief;             /* the recordings in a row before it that served one frame */
} LsVkRecording;

void ls_vk_recording_begin (LsVkRecording *self, const LsVkDevice *device,
                            VkCommandBufferUsageFlags usage);
void ls_vk_recording_execute (LsVkRecording *self, LsVkDevice *device, LsVkRecording *secondary);

/* The frame for which its draws are reported if it is submitted now, or 0. */
uint32_t ls_vk_recording_get_reported_frame (const LsVkRecording *self);

void ls_vk_check_batches (LsVkDevice *device, uint32_t count, const VkSubmitInfo *batches);
void ls_vk_check_batches2 (LsVkDevice *device, uint32_t count, const VkSubmitInfo2 *batches);
