/* An offscreen Vulkan program with known work. usage: workload MODE COUNT */
#include <signal.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "tests/record/vulkan/stage.h"

#define STRIPE_PX 8
#define CALLS_PER_BATCH 2000
#define BATCH_PAUSE_US 1000

static const VkRect2D everything = { { 0, 0 }, { SIZE_PX, SIZE_PX } };

static void
paint (VkCommandBuffer commands, const char *label, int stripe)
{
  const VkClearAttachment colour = { VK_IMAGE_ASPECT_COLOR_BIT,
                                     0,
                                     { { { 1, (float) stripe / 16, 0, 1 } } } };

  begin_label (commands, label);
  vkCmdClearAttachments (
      commands, 1, &colour, 1,
      &(VkClearRect){ { { stripe * STRIPE_PX, 0 }, { STRIPE_PX, SIZE_PX } }, 0, 1 });
  end_label (commands);
}

static void
begin_pass (const Stage *stage, VkCommandBuffer commands, VkSubpassContents contents)
{
  vkCmdBeginRenderPass (commands,
                        &(VkRenderPassBeginInfo){ VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL,
                                                  stage->pass, stage->framebuffer, everything },
                        contents);
}

static VkCommandBuffer
make_secondary (const Stage *stage)
{
  const VkCommandBufferInheritanceInfo pass = { VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
                                                NULL, stage->pass, 0, stage->framebuffer };
  VkCommandBuffer commands = make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_SECONDARY);

  CHECK (vkBeginCommandBuffer (
      commands,
      &(VkCommandBufferBeginInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
                                   VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT, &pass }));
  paint (commands, "Secondary", 1);
  CHECK (vkEndCommandBuffer (commands));
  return commands;
}

static VkCommandBuffer
make_reused (const Stage *stage)
{
  VkCommandBuffer commands = make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  VkCommandBuffer secondary = make_secondary (stage);

  name_object (stage, VK_OBJECT_TYPE_COMMAND_BUFFER, (uintptr_t) commands, "Reused");
  begin_commands (commands, 0);
  begin_label (commands, "Scene");
  begin_pass (stage, commands, VK_SUBPASS_CONTENTS_INLINE);
  paint (commands, "Inline", 0);
  vkCmdEndRenderPass (commands);
  begin_pass (stage, commands, VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
  vkCmdExecuteCommands (commands, 1, &secondary);
  vkCmdEndRenderPass (commands);
  end_label (commands);
  CHECK (vkEndCommandBuffer (commands));
  return commands;
}

static void
record_rendering (const Stage *stage, VkCommandBuffer commands, VkRenderingFlags flags, int stripe)
{
  const VkRenderingAttachmentInfo target = { VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL,
                                             stage->view, VK_IMAGE_LAYOUT_GENERAL };

  begin_commands (commands, VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
  vkCmdBeginRendering (commands,
                       &(VkRenderingInfo){ VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, flags,
                                           everything, 1, (1 << N_VIEWS) - 1, 1, &target });
  paint (commands, "Dynamic", stripe);
  vkCmdEndRendering (commands);
  CHECK (vkEndCommandBuffer (commands));
}

/* One pass in two command buffers, which are recorded anew. */
static void
run_split_pass (const Stage *stage, const VkCommandBuffer *halves, int frame)
{
  const VkCommandBufferSubmitInfo both[] = {
    { VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, halves[0] },
    { VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO, NULL, halves[1] }
  };

  record_rendering (stage, halves[0], VK_RENDERING_SUSPENDING_BIT, 2);
  record_rendering (stage, halves[1], VK_RENDERING_RESUMING_BIT, 3 + frame % STRIPE_PX);
  label_queue (stage->queues[0][0], "Split");
  CHECK (
      vkQueueSubmit2 (stage->queues[0][0], 1,
                      &(VkSubmitInfo2){ VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                                        .commandBufferInfoCount = 2, .pCommandBufferInfos = both },
                      VK_NULL_HANDLE));
  label_queue (stage->queues[0][0], NULL);
  CHECK (vkQueueWaitIdle (stage->queues[0][0]));
}

static void
draw_frames (const Stage *stage, int count)
{
  const VkCommandBuffer halves[] = { make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY),
                                     make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY) };
  VkCommandBuffer reused;

  name_object (stage, VK_OBJECT_TYPE_RENDER_PASS, (uint64_t) stage->pass, "Shadows");
  reused = make_reused (stage);
  for (int i = 0; i < count; i++)
    {
      run_commands (stage, stage->queues[0][0], reused);
      run_split_pass (stage, halves, i);
    }
  fprintf (stderr, "image %08x\n", read_back (stage));
}

static void
use_two_devices (const Stage *stage, int count)
{
  Stage second;

  open_stage (&second, false);
  name_object (&second, VK_OBJECT_TYPE_QUEUE, (uintptr_t) second.queues[0][0], "Second");
  draw_frames (&second, count);
  draw_frames (stage, count);
  close_stage (&second);
}

/* Nothing can run until all is submitted, so whoever waits for the GPU before then hangs. */
static void
pile_up (const Stage *stage, int count)
{
  const VkSemaphoreTypeCreateInfo timeline = { VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO, NULL,
                                               VK_SEMAPHORE_TYPE_TIMELINE };
  const VkTimelineSemaphoreSubmitInfo value = { VK_STRUCTURE_TYPE_TIMELINE_SEMAPHORE_SUBMIT_INFO,
                                                NULL, 1, &(uint64_t){ 1 } };
  const VkPipelineStageFlags all = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  VkCommandBuffer commands = make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  VkSemaphore gate;

  CHECK (vkCreateSemaphore (
      stage->device, &(VkSemaphoreCreateInfo){ VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, &timeline },
      NULL, &gate));
  name_object (stage, VK_OBJECT_TYPE_COMMAND_BUFFER, (uintptr_t) commands, "Simultaneous");
  begin_commands (commands, VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT);
  begin_pass (stage, commands, VK_SUBPASS_CONTENTS_INLINE);
  paint (commands, "Inline", 0);
  vkCmdEndRenderPass (commands);
  CHECK (vkEndCommandBuffer (commands));
  for (int i = 0; i < count; i++)
    CHECK (vkQueueSubmit (
        stage->queues[0][0], 1,
        &(VkSubmitInfo){ VK_STRUCTURE_TYPE_SUBMIT_INFO, &value, 1, &gate, &all, 1, &commands },
        i == count - 1 ? stage->fence : VK_NULL_HANDLE));
  CHECK (vkSignalSemaphore (
      stage->device,
      &(VkSemaphoreSignalInfo){ VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, NULL, gate, 1 }));
  wait_for_fence (stage);
  vkDestroySemaphore (stage->device, gate, NULL);
}

static void
use_all_queues (const Stage *stage, int count)
{
  PFN_vkVoidFunction greet = vkGetDeviceProcAddr (stage->device, "vkGreetMOCK");

  if (greet != NULL)
    greet ();
  for (uint32_t family = 0; family < stage->n_families; family++)
    {
      VkCommandBuffer commands = make_commands (stage, family, VK_COMMAND_BUFFER_LEVEL_PRIMARY);

      name_object (stage, VK_OBJECT_TYPE_COMMAND_BUFFER, (uintptr_t) commands, "Fill");
      begin_commands (commands, 0);
      vkCmdFillBuffer (commands, stage->buffer, 0, VK_WHOLE_SIZE, family);
      CHECK (vkEndCommandBuffer (commands));
      for (int i = 0; i < count * MAX_QUEUES; i++)
        if (stage->queues[family][i % MAX_QUEUES] != NULL)
          run_commands (stage, stage->queues[family][i % MAX_QUEUES], commands);
    }
  draw_frames (stage, count);
}

static void
die (const Stage *stage, int count)
{
  draw_frames (stage, count);
  raise (SIGKILL);
}

static double
read_cpu_ns (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e9 + (double) now.tv_nsec;
}

/* Prints the CPU time of one. The pauses let a recorder keep up, as dropping a call is cheaper. */
static void
make_calls (const Stage *stage, int count)
{
  PFN_vkCmdSetLineWidth set =
      (PFN_vkCmdSetLineWidth) vkGetDeviceProcAddr (stage->device, "vkCmdSetLineWidth");
  VkCommandBuffer commands = make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  double total_ns = 0;

  for (int done = 0; done < count; done += CALLS_PER_BATCH)
    {
      double start_ns;

      begin_commands (commands, 0);
      start_ns = read_cpu_ns ();
      for (int i = done; i < count && i < done + CALLS_PER_BATCH; i++)
        set (commands, 1);
      total_ns += read_cpu_ns () - start_ns;
      CHECK (vkEndCommandBuffer (commands));
      usleep (BATCH_PAUSE_US);
    }
  printf ("%.1f ns a call\n", total_ns / count);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (const Stage *stage, int count);
  } modes[] = {
    { "frames", draw_frames },
    { "devices", use_two_devices },
    { "pile", pile_up },
    { "queues", use_all_queues },
    { "die", die },
    { "calls", make_calls },
  };
  Stage stage;

  for (size_t i = 0; argc == 3 && i < sizeof modes / sizeof *modes; i++)
    if (strcmp (argv[1], modes[i].name) == 0)
      {
        open_instance (false);
        open_stage (&stage, false);
        modes[i].run (&stage, (int) strtol (argv[2], NULL, 10));
        close_stage (&stage);
        return close_instance () > 0;
      }
  fputs ("usage: workload frames|devices|pile|queues|die|calls COUNT\n", stderr);
  return EXIT_FAILURE;
}
