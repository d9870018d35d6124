/* Obeys the recorder as an injected library would, with a made-up GPU that is busy for all of each
 * frame. Its samplers are made at the start. It prints each change that it sees.
 * usage: steered */
#include <stdio.h>
#include <unistd.h>

#include "app/record/inject/steering.h"
#include "app/record/inject/writer.h"

#define MAX_FRAMES 30000 /* so that it ends if a test does not end it */
#define FRAME_US 8000
#define CHEAP_FRAME_US 1000
#define KEY 1

static void
describe_gpu (void)
{
  static const char names[] = "Made-up GPU\0Made-up driver";
  const uint64_t gpu[LS_N_GPU_FIELDS] = { KEY, LS_GPU_DISCRETE, [LS_GPU_FIELD_IS_USED] = 1 };
  const uint64_t queue[LS_N_QUEUE_FIELDS] = { KEY, KEY, KEY, 64, ls_inject_double (1) };

  ls_inject_write (LS_ENTRY_GPU, ls_inject_now (), gpu, LS_N_GPU_FIELDS, names, sizeof names);
  ls_inject_write (LS_ENTRY_QUEUE, ls_inject_now (), queue, LS_N_QUEUE_FIELDS, "Graphics",
                   strlen ("Graphics"));
}

static void
write_work (uint64_t start_ns, uint64_t end_ns)
{
  const uint64_t clock[LS_N_GPU_CLOCK_FIELDS] = { KEY, end_ns };
  const uint64_t job[LS_N_SPAN_FIELDS] = { LS_SPAN_JOB, KEY, start_ns, end_ns, start_ns };
  const uint64_t draw[LS_N_DRAW_FIELDS] = {
    KEY, start_ns, end_ns, start_ns, [LS_DRAW_FIELD_FRAME] = ls_steering_get_frame ()
  };

  ls_inject_write (LS_ENTRY_GPU_CLOCK, (int64_t) end_ns, clock, LS_N_GPU_CLOCK_FIELDS, NULL, 0);
  ls_inject_write (LS_ENTRY_GPU_SPAN, (int64_t) end_ns, job, LS_N_SPAN_FIELDS, "Frame",
                   strlen ("Frame"));
  if (!ls_steering_is_detailed ())
    return;
  ls_inject_write (LS_ENTRY_DRAW, (int64_t) end_ns, draw, LS_N_DRAW_FIELDS, "vkCmdDraw",
                   strlen ("vkCmdDraw"));
  printf ("detail %u\n", ls_steering_get_frame ());
}

int
main (void)
{
  static const char *const ids[] = { LS_EXPERIMENT_IDS };
  LsExperiment shown = LS_EXPERIMENT_NONE;
  int64_t start_ns = ls_inject_now ();

  setvbuf (stdout, NULL, _IOLBF, 0);
  describe_gpu ();
  for (int i = 0; i < MAX_FRAMES; i++)
    {
      LsExperiment experiment = ls_steering_get_experiment ();
      int64_t end_ns;

      if (experiment == LS_EXPERIMENT_TINY_TEXTURES && !ls_steering_is_from_start ())
        ls_steering_report_obstacle (LS_OBSTACLE_SAMPLERS_MADE);
      if (experiment != shown)
        puts (ids[experiment]);
      shown = experiment;
      usleep (experiment == LS_EXPERIMENT_NO_DRAWS || experiment == LS_EXPERIMENT_TINY_SCISSOR
                  ? CHEAP_FRAME_US
                  : FRAME_US);
      end_ns = ls_inject_now ();
      write_work ((uint64_t) start_ns, (uint64_t) end_ns);
      ls_inject_write (LS_ENTRY_PRESENT, end_ns, &(uint64_t){ KEY }, 1, NULL, 0);
      ls_steering_end_frame ();
      start_ns = end_ns;
    }
  return 0;
}
