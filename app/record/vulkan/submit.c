#include "app/record/vulkan/submit.h"

#include <stdlib.h>

#include "app/record/vulkan/queues.h"

#define N_OWN_COMMANDS 2

typedef struct
{
  LsVkDevice *device;
  VkQueue handle;
  LsVkQueue *queue;
  LsVkJobs *jobs; /* NULL if it is not timed */
  uint64_t correlation;
  void *copies;  /* of the batches, then of their command buffers */
  VkFence fence; /* the layer's, if there are jobs */
  int64_t submitted_ns;
} Submission;

/* Takes the timer's lock. */
static Submission
begin_submission (LsVkDevice *device, VkQueue handle, size_t copy_bytes)
{
  Submission self = { device, handle, ls_vk_find_queue (device, handle) };

  pthread_mutex_lock (&device->timer->lock);
  if (self.queue != NULL && ls_inject_wants (LS_WANTS_GPU) && ls_vk_queue_prepare (self.queue))
    self.copies = malloc (copy_bytes);
  if (self.copies != NULL)
    {
      self.jobs = self.queue->jobs;
      self.correlation = ls_inject_new_correlation ();
    }
  return self;
}

/* A job is named after its first command buffer, or else the innermost label of its queue. */
static VkCommandBuffer
open_job (Submission *self, VkCommandBuffer first)
{
  const LsVkQueue *queue = self->queue;
  LsVkName *name = ls_vk_acquire_name (self->device, (uintptr_t) first);
  if (name == NULL && queue->n_labels > 0 && queue->n_labels <= LS_VK_MAX_QUEUE_LABELS)
    name = ls_vk_name_ref (queue->labels[queue->n_labels - 1]);
  return ls_vk_jobs_open (self->jobs, name, self->correlation);
}

static void
add_commands (Submission *self, VkCommandBuffer handle)
{
  const LsVkCommands *commands = ls_vk_find_commands (self->device, handle);

  if (commands != NULL)
    ls_vk_jobs_add_commands (self->jobs, commands);
}

/* The lock is not held while the driver works, as that may take long. */
static void
hand_over (Submission *self)
{
  if (self->jobs != NULL)
    self->fence = ls_vk_jobs_get_fence (self->jobs);
  pthread_mutex_unlock (&self->device->timer->lock);
  self->submitted_ns = ls_inject_now ();
}

/* The program's fence follows the layer's in a submission of its own. So when the program sees its
 * work finished, that can be collected, even if it is the last. */
static VkResult
finish_submission (Submission *self, VkResult result, VkFence fence)
{
  LsVkTimer *timer = self->device->timer;

  free (self->copies);
  if (self->fence == VK_NULL_HANDLE)
    return result;
  pthread_mutex_lock (&timer->lock);
  ls_vk_jobs_commit (self->jobs, self->submitted_ns, result == VK_SUCCESS);
  pthread_mutex_unlock (&timer->lock);
  /* Any other error would promise that nothing was submitted. */
  if (result == VK_SUCCESS && fence != VK_NULL_HANDLE
      && self->device->next.vkQueueSubmit (self->handle, 0, NULL, fence) != VK_SUCCESS)
    return VK_ERROR_DEVICE_LOST;
  return result;
}

/* A protected batch takes no queries, and the masks of a device group count the command buffers. */
static bool
can_extend (const VkSubmitInfo *batch)
{
  const VkProtectedSubmitInfo *protection =
      ls_vk_find_structure (batch->pNext, VK_STRUCTURE_TYPE_PROTECTED_SUBMIT_INFO);

  return batch->commandBufferCount > 0 && (protection == NULL || !protection->protectedSubmit)
         && ls_vk_find_structure (batch->pNext, VK_STRUCTURE_TYPE_DEVICE_GROUP_SUBMIT_INFO) == NULL;
}

/* Without @room for the command buffers, the batch is only prepared to run as it is. */
static VkSubmitInfo
extend_batch (Submission *self, VkSubmitInfo batch, VkCommandBuffer *room)
{
  VkCommandBuffer first =
      room != NULL && can_extend (&batch) ? open_job (self, batch.pCommandBuffers[0]) : NULL;
  uint32_t count = batch.commandBufferCount;

  for (uint32_t i = 0; i < count; i++)
    add_commands (self, batch.pCommandBuffers[i]);
  if (first == NULL)
    return batch;
  room[0] = first;
  memcpy (room + 1, batch.pCommandBuffers, count * sizeof *room);
  room[count + 1] = ls_vk_jobs_close (self->jobs);
  batch.commandBufferCount += room[count + 1] != NULL ? N_OWN_COMMANDS : 1;
  batch.pCommandBuffers = room;
  return batch;
}

VkResult
ls_vk_submit (LsVkDevice *device, PFN_vkQueueSubmit next, uint64_t *correlation, VkQueue handle,
              uint32_t count, const VkSubmitInfo *batches, VkFence fence)
{
  size_t n_commands = 0;
  VkSubmitInfo *copies;
  Submission self;

  if (device->timer == NULL || count == 0)
    return next (handle, count, batches, fence);
  for (uint32_t i = 0; i < count; i++)
    n_commands += batches[i].commandBufferCount + N_OWN_COMMANDS;
  self = begin_submission (device, handle,
                           count * sizeof *copies + n_commands * sizeof (VkCommandBuffer));
  copies = self.copies;
  n_commands = 0;
  for (uint32_t i = 0; i < count; i++)
    if (copies != NULL)
      {
        copies[i] =
            extend_batch (&self, batches[i], (VkCommandBuffer *) (copies + count) + n_commands);
        n_commands += batches[i].commandBufferCount + N_OWN_COMMANDS;
      }
    else
      extend_batch (&self, batches[i], NULL);
  hand_over (&self);
  if (self.fence == VK_NULL_HANDLE)
    return finish_submission (&self, next (handle, count, batches, fence), fence);
  *correlation = self.correlation;
  return finish_submission (&self, next (handle, count, copies, self.fence), fence);
}

static VkCommandBufferSubmitInfo
wrap_commands (VkCommandBuffer commands)
{
  return (VkCommandBufferSubmitInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL,
                                      commands };
}

static VkSubmitInfo2
extend_batch2 (Submission *self, VkSubmitInfo2 batch, VkCommandBufferSubmitInfo *room)
{
  uint32_t count = batch.commandBufferInfoCount;
  VkCommandBuffer first = room != NULL && count > 0 && !(batch.flags & VK_SUBMIT_PROTECTED_BIT)
                              ? open_job (self, batch.pCommandBufferInfos[0].commandBuffer)
                              : NULL;

  for (uint32_t i = 0; i < count; i++)
    add_commands (self, batch.pCommandBufferInfos[i].commandBuffer);
  if (first == NULL)
    return batch;
  room[0] = wrap_commands (first);
  memcpy (room + 1, batch.pCommandBufferInfos, count * sizeof *room);
  room[count + 1] = wrap_commands (ls_vk_jobs_close (self->jobs));
  batch.commandBufferInfoCount += room[count + 1].commandBuffer != NULL ? N_OWN_COMMANDS : 1;
  batch.pCommandBufferInfos = room;
  return batch;
}

VkResult
ls_vk_submit2 (LsVkDevice *device, PFN_vkQueueSubmit2 next, uint64_t *correlation, VkQueue handle,
               uint32_t count, const VkSubmitInfo2 *batches, VkFence fence)
{
  size_t n_commands = 0;
  VkSubmitInfo2 *copies;
  Submission self;

  if (device->timer == NULL || count == 0)
    return next (handle, count, batches, fence);
  for (uint32_t i = 0; i < count; i++)
    n_commands += batches[i].commandBufferInfoCount + N_OWN_COMMANDS;
  self = begin_submission (
      device, handle, count * sizeof *copies + n_commands * sizeof (VkCommandBufferSubmitInfo));
  copies = self.copies;
  n_commands = 0;
  for (uint32_t i = 0; i < count; i++)
    if (copies != NULL)
      {
        copies[i] = extend_batch2 (&self, batches[i],
                                   (VkCommandBufferSubmitInfo *) (copies + count) + n_commands);
        n_commands += batches[i].commandBufferInfoCount + N_OWN_COMMANDS;
      }
    else
      extend_batch2 (&self, batches[i], NULL);
  hand_over (&self);
  if (self.fence == VK_NULL_HANDLE)
    return finish_submission (&self, next (handle, count, batches, fence), fence);
  *correlation = self.correlation;
  return finish_submission (&self, next (handle, count, copies, self.fence), fence);
}
