/* A program with planted bottlenecks, for per-draw detail and experiments.
 *
 * usage: sketcher SCENE N_FRAMES [once | late] [FRAME:EXPERIMENT | FRAME:detail]...
 *
 * With "once", it keeps its first commands; with "late", a frame comes before its texture. The
 * other words are orders, which it gives in the recorder's place so that each starts with an exact
 * frame. The scene "halves" ends by printing a word for each of its first frames: the mip level, or
 * ".", in the first pixel and in each half, and "d" for a dispatch. */
#include <fcntl.h>
#include <stddef.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#include "app/record/inject/ring.h"
#include "tests/record/vulkan/easel.h"

#define TILE_PX 16
#define N_TILES 40
#define HEAVY_TILE 25
#define HEAVY_ROUNDS 400
#define N_LAYERS 16
#define LAYER_ROUNDS 16
#define N_CROWDED 700
#define CPU_WORK_NS 25000000

static const VkRect2D whole = { .extent = { SIZE_PX, SIZE_PX } };
static const VkRect2D tile = { .extent = { TILE_PX, TILE_PX } };

static Easel easel;
static VkCommandBuffer secondary;
static VkQueryPool own_queries;
static char pictures[256];

static void
set_rounds (VkCommandBuffer commands, int32_t n_rounds)
{
  vkCmdPushConstants (commands, easel.layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof n_rounds,
                      &n_rounds);
}

static void
bind (VkCommandBuffer commands, PipelineKind kind, const VkRect2D *scissor, int32_t n_rounds)
{
  VkPipelineBindPoint point =
      kind == PIPELINE_COMPUTE ? VK_PIPELINE_BIND_POINT_COMPUTE : VK_PIPELINE_BIND_POINT_GRAPHICS;

  vkCmdBindPipeline (commands, point, easel.pipelines[kind]);
  vkCmdBindDescriptorSets (commands, point, easel.layout, 0, 1, &easel.set, 0, NULL);
  if (kind != PIPELINE_COMPUTE)
    set_rounds (commands, n_rounds);
  if (scissor != NULL)
    vkCmdSetScissor (commands, 0, 1, scissor);
}

static void
draw (VkCommandBuffer commands, PipelineKind kind, const VkRect2D *scissor, int32_t n_rounds)
{
  bind (commands, kind, scissor, n_rounds);
  vkCmdDraw (commands, 3, 1, 0, 0);
}

static void
dispatch (VkCommandBuffer commands)
{
  bind (commands, PIPELINE_COMPUTE, NULL, 0);
  vkCmdDispatch (commands, 5, 1, 1);
}

static void
begin_pass (VkCommandBuffer commands)
{
  const VkRenderingAttachmentInfo target = { VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO, NULL,
                                             easel.stage.view, VK_IMAGE_LAYOUT_GENERAL,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR };

  vkCmdBeginRendering (commands, &(VkRenderingInfo){ VK_STRUCTURE_TYPE_RENDERING_INFO, NULL, 0,
                                                     whole, 1, 0, 1, &target });
}

static void
sketch_halves (VkCommandBuffer commands)
{
  dispatch (commands);
  begin_pass (commands);
  draw (commands, PIPELINE_PLAIN, &(VkRect2D){ { SIZE_PX / 2, 0 }, { SIZE_PX / 2, SIZE_PX } }, 0);
  draw (commands, PIPELINE_LEFT_HALF, NULL, 0);
  vkCmdEndRendering (commands);
}

static void
sketch_one_heavy (VkCommandBuffer commands)
{
  begin_pass (commands);
  for (int i = 1; i <= N_TILES; i++)
    if (i == HEAVY_TILE)
      draw (commands, PIPELINE_HEAVY, &whole, HEAVY_ROUNDS);
    else
      draw (commands, PIPELINE_PLAIN, &tile, 0);
  vkCmdEndRendering (commands);
}

static void
repeat_draw (VkCommandBuffer commands, int count, const VkRect2D *scissor, int32_t n_rounds)
{
  begin_pass (commands);
  bind (commands, PIPELINE_PLAIN, scissor, n_rounds);
  for (int i = 0; i < count; i++)
    vkCmdDraw (commands, 3, 1, 0, 0);
  vkCmdEndRendering (commands);
}

static void
sketch_layers (VkCommandBuffer commands)
{
  repeat_draw (commands, N_LAYERS, &whole, LAYER_ROUNDS);
}

static void
sketch_crowd (VkCommandBuffer commands)
{
  repeat_draw (commands, N_CROWDED, &tile, 0);
}

static int64_t
read_time (void)
{
  struct timespec now;

  clock_gettime (CLOCK_MONOTONIC, &now);
  return (int64_t) now.tv_sec * 1000000000 + now.tv_nsec;
}

static void
sketch_after_thinking (VkCommandBuffer commands)
{
  for (int64_t end_ns = read_time () + CPU_WORK_NS; read_time () < end_ns;)
    for (volatile int i = 0; i < 10000; i++)
      continue;
  repeat_draw (commands, 1, &tile, 0);
}

/* The secondary is recorded once, whatever becomes of the primary. */
static void
execute_secondary (VkCommandBuffer commands)
{
  const Stage *stage = &easel.stage;

  if (secondary == NULL)
    {
      secondary = make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_SECONDARY);
      CHECK (vkBeginCommandBuffer (
          secondary,
          &(VkCommandBufferBeginInfo){
              VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO, NULL,
              VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT,
              &(VkCommandBufferInheritanceInfo){ VK_STRUCTURE_TYPE_COMMAND_BUFFER_INHERITANCE_INFO,
                                                 NULL, stage->pass } }));
      draw (secondary, PIPELINE_MULTIVIEW, &tile, 0);
      CHECK (vkEndCommandBuffer (secondary));
    }
  vkCmdBeginRenderPass (commands,
                        &(VkRenderPassBeginInfo){ VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, NULL,
                                                  stage->pass, stage->framebuffer, whole },
                        VK_SUBPASS_CONTENTS_SECONDARY_COMMAND_BUFFERS);
  vkCmdExecuteCommands (commands, 1, &secondary);
  vkCmdEndRenderPass (commands);
}

static void
sketch_kinds (VkCommandBuffer commands)
{
  begin_label (commands, "Outer");
  sketch_halves (commands);
  begin_pass (commands);
  bind (commands, PIPELINE_PLAIN, &tile, 0);
  vkCmdBindIndexBuffer (commands, easel.buffer, offsetof (Supplies, indices), VK_INDEX_TYPE_UINT32);
  begin_label (commands, "Inner");
  vkCmdDrawIndexedIndirect (commands, easel.buffer, offsetof (Supplies, indirect), 1, 0);
  end_label (commands);
  vkCmdEndRendering (commands);
  execute_secondary (commands);
  end_label (commands);
}

static void
sketch_with_own_query (VkCommandBuffer commands)
{
  const VkQueryPoolCreateInfo info = { VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                       NULL,
                                       0,
                                       VK_QUERY_TYPE_PIPELINE_STATISTICS,
                                       1,
                                       VK_QUERY_PIPELINE_STATISTIC_COMPUTE_SHADER_INVOCATIONS_BIT };

  if (own_queries == VK_NULL_HANDLE)
    CHECK (vkCreateQueryPool (easel.stage.device, &info, NULL, &own_queries));
  vkCmdResetQueryPool (commands, own_queries, 0, 1);
  vkCmdBeginQuery (commands, own_queries, 0, 0);
  dispatch (commands);
  vkCmdEndQuery (commands, own_queries, 0);
  dispatch (commands);
  /* From here to the first graphics pipeline, a query would crash lavapipe. */
  set_rounds (commands, 0);
  dispatch (commands);
  repeat_draw (commands, 1, &tile, 0);
  dispatch (commands);
}

static const struct Scene
{
  const char *name;
  void (*sketch) (VkCommandBuffer commands);
} scenes[] = {
  { "halves", sketch_halves },
  { "one-heavy", sketch_one_heavy },
  { "fill", sketch_layers },
  { "cpu", sketch_after_thinking },
  { "crowd", sketch_crowd },
  { "kinds", sketch_kinds },
  { "own-query", sketch_with_own_query },
};

static const struct Scene *
find_scene (const char *name)
{
  for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++)
    if (strcmp (name, scenes[i].name) == 0)
      return &scenes[i];
  return NULL;
}

static void
give_order (const char *order)
{
  static const char *const ids[] = { LS_EXPERIMENT_IDS };
  const char *path = getenv (LS_RING_VARIABLE);
  int fd = path != NULL ? open (path, O_RDWR) : -1;
  LsRing *ring = mmap (NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

  CHECK (ring != MAP_FAILED ? VK_SUCCESS : VK_ERROR_MEMORY_MAP_FAILED);
  for (uint32_t i = 0; i < LS_N_EXPERIMENTS; i++)
    if (strcmp (order, ids[i]) == 0)
      ring->orders.experiment = i;
  if (strcmp (order, "detail") == 0)
    {
      ring->orders.n_requested_frames = 1;
      ring->orders.n_detail_requests++;
    }
  munmap (ring, sizeof *ring);
  close (fd);
}

static void
give_orders (char **words, long frame)
{
  for (char *end; *words != NULL; words++)
    if (strtol (*words, &end, 10) == frame && *end == ':')
      give_order (end + 1);
}

static void
note_picture (void)
{
  static const size_t places[] = { 0, SIZE_PX * SIZE_PX / 2 + SIZE_PX / 4,
                                   SIZE_PX * SIZE_PX / 2 + SIZE_PX * 3 / 4 };
  char word[3];
  size_t length = strlen (pictures);

  read_back (&easel.stage);
  for (size_t i = 0; i < sizeof places / sizeof *places; i++)
    {
      int red = *(const uint8_t *) &easel.stage.pixels[places[i]];

      word[i] = (char) (red == 0 ? '.' : '0' + (red + RED_PER_LEVEL / 2) / RED_PER_LEVEL - 1);
    }
  snprintf (pictures + length, sizeof pictures - length, " %.3s%c", word,
            easel.supplies->has_dispatched ? 'd' : '.');
  easel.supplies->has_dispatched = 0;
}

static bool
is_word (const char *argument, const char *word)
{
  return argument != NULL && strcmp (argument, word) == 0;
}

static void
play (const struct Scene *scene, long n_frames, char **words)
{
  const Stage *stage = &easel.stage;
  VkCommandBuffer commands = make_commands (stage, 0, VK_COMMAND_BUFFER_LEVEL_PRIMARY);
  bool is_once = is_word (*words, "once");

  for (long frame = 1; frame <= n_frames; frame++)
    {
      if (frame == 1 || !is_once)
        {
          begin_commands (commands, is_once ? VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT
                                            : VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT);
          scene->sketch (commands);
          CHECK (vkEndCommandBuffer (commands));
        }
      run_commands (stage, stage->queues[0][0], commands);
      if (scene->sketch == sketch_halves)
        note_picture ();
      give_orders (words, frame + 1);
      present (&easel);
    }
}

int
main (int argc, char **argv)
{
  const struct Scene *scene = argc >= 3 ? find_scene (argv[1]) : NULL;

  if (scene == NULL)
    {
      fputs ("usage: sketcher SCENE N_FRAMES [once | late] [FRAME:ORDER]...\n", stderr);
      return EXIT_FAILURE;
    }
  open_easel (&easel, scene->sketch == sketch_with_own_query, is_word (argv[3], "late"));
  name_object (&easel.stage, VK_OBJECT_TYPE_IMAGE_VIEW, (uint64_t) easel.stage.view, "Picture");
  play (scene, strtol (argv[2], NULL, 10), argv + 3);
  fprintf (stderr, "Frames:%s\n", pictures);
  vkDestroyQueryPool (easel.stage.device, own_queries, NULL);
  return close_easel (&easel) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
