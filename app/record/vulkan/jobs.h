/* The jobs that are on their way through one queue. A job is a batch of a submission, with a
 * command buffer of the layer's at each end. Jobs and stamps are limited, and what does not fit is
 * dropped. All of this needs the timer's lock. */
#pragma once

#include "app/record/vulkan/command-buffers.h"
#include "app/record/vulkan/spans.h"

typedef struct _LsVkJobs LsVkJobs;

/* NULL if the driver refuses. */
LsVkJobs *ls_vk_jobs_new (LsVkTimer *timer, uint32_t family);
void ls_vk_jobs_free (LsVkJobs *self);

/* Returns the command buffer to go first, or NULL if there is no room. Takes over @name. */
VkCommandBuffer ls_vk_jobs_open (LsVkJobs *self, LsVkName *name, uint64_t correlation);
/* Returns the command buffer to go last. */
VkCommandBuffer ls_vk_jobs_close (LsVkJobs *self);

/* For each command buffer that is submitted, also outside a job and where @self is NULL. */
void ls_vk_jobs_add_commands (LsVkJobs *self, const LsVkCommands *commands);

/* The fence for the submission of the jobs since the last commit; none if there are no jobs. */
VkFence ls_vk_jobs_get_fence (const LsVkJobs *self);
void ls_vk_jobs_commit (LsVkJobs *self, int64_t submitted_ns, bool is_accepted);

void ls_vk_jobs_collect (LsVkJobs *self, LsVkSpans *spans);
