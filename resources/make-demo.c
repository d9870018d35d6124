/* Prints the demo capture: two seconds of an invented game, as Chrome trace JSON. One frame uploads
 * grass and then waits for the GPU, which makes it take twice as long. */
#include <glib.h>
#include <math.h>
#include <stdio.h>

#define N_FRAMES 120
#define SLOW_FRAME 71
#define FRAME_US 16667.0

enum
{
  GPU = 0,
  GAME = 4812
};
enum
{
  GRAPHICS = 1,
  TRANSFER,
  MAIN = GAME,
  FIRST_WORKER,
  SECOND_WORKER,
  AUDIO
};

static GRand *dice;
static double gpu_free_us[TRANSFER + 1];
static guint n_submissions;

static double
about (double value)
{
  return round (value * g_rand_double_range (dice, 0.85, 1.15));
}

static void
name_thread (int pid, int tid, const char *name)
{
  printf (
      "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":%d,\"tid\":%d,\"args\":{\"name\":\"%s\"}},\n",
      pid, tid, name);
}

/* These return the slice's end. */
static double
slice_with_args (int tid, const char *category, const char *name, double start_us, double end_us,
                 const char *args)
{
  printf ("{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s\",\"pid\":%d,\"tid\":%d,\"ts\":%.0f,\"dur\":%"
          ".0f,\"args\":{%s}},\n",
          category, name, tid < GAME ? GPU : GAME, tid, start_us, end_us - start_us, args);
  return end_us;
}

static double
slice (int tid, const char *name, double start_us, double end_us)
{
  return slice_with_args (tid, "game", name, start_us, end_us, "");
}

static double
step (int tid, const char *name, double start_us, double length_us)
{
  return slice (tid, name, start_us, start_us + about (length_us));
}

static double
submit (double start_us, int queue, const char *job, double job_us)
{
  g_autofree char *args = g_strdup_printf ("\"correlation\":%u", ++n_submissions);
  double end_us =
      slice_with_args (MAIN, "vulkan", "vkQueueSubmit", start_us, start_us + about (160), args);
  double job_start_us = MAX (end_us + about (400), gpu_free_us[queue] + 20);

  gpu_free_us[queue] = slice_with_args (queue, queue == TRANSFER ? "gpu_memcpy" : "kernel", job,
                                        job_start_us, job_start_us + about (job_us), args);
  return end_us;
}

static double
record_pass (double start_us, const char *name, int n_draws, const char *job, double job_us)
{
  double now_us = start_us + about (60);

  for (int i = 0; i < n_draws; i++)
    {
      g_autofree char *args =
          g_strdup_printf ("\"indexCount\":%d", 3 * g_rand_int_range (dice, 100, 9000));

      if (i % 6 == 0)
        now_us =
            slice_with_args (MAIN, "vulkan", "vkCmdBindPipeline", now_us, now_us + about (14), "");
      now_us = slice_with_args (MAIN, "vulkan", "vkCmdDrawIndexed", now_us + 4,
                                now_us + 4 + about (22), args)
               + about (30);
    }
  return slice (MAIN, name, start_us, submit (now_us, GRAPHICS, job, job_us) + 20);
}

static double
render (double start_us)
{
  double now_us = step (MAIN, "Cull", start_us + 30, 900);

  now_us = record_pass (now_us, "Record shadows", 18, "Shadows", 2100);
  now_us = record_pass (now_us, "Record scene", 36, "G-buffer", 4600);
  now_us = record_pass (now_us, "Record post", 5, "Lighting and post", 2300);
  return slice (MAIN, "Render", start_us, now_us + 30);
}

static double
upload_grass (double start_us)
{
  double now_us =
      submit (step (MAIN, "Decode tiles", start_us + 20, 1400), TRANSFER, "Copy grass", 12600);

  slice_with_args (MAIN, "vulkan", "vkWaitForFences", now_us + 30, gpu_free_us[TRANSFER] + 60,
                   "\"fenceCount\":1");
  return slice (MAIN, "upload_grass", start_us, gpu_free_us[TRANSFER] + 200);
}

static double
physics (double start_us)
{
  double now_us = step (MAIN, "Broad phase", start_us + 40, 900);

  return slice (MAIN, "Physics", start_us, step (MAIN, "Solve contacts", now_us + 20, 1700) + 100);
}

static void
run_workers (double start_us)
{
  double now_us = step (FIRST_WORKER, "Animate", start_us + about (700), 2400);

  step (FIRST_WORKER, "Skin", now_us + about (500), 1900);
  now_us = step (SECOND_WORKER, "Particles", start_us + about (1100), 3600);
  step (SECOND_WORKER, "Find paths", now_us + about (2500), 1500);
}

static void
count (const char *name, double time_us, double value)
{
  printf ("{\"ph\":\"C\",\"name\":\"%s\",\"pid\":%d,\"ts\":%.0f,\"args\":{\"value\":%.0f}},\n",
          name, GAME, time_us, value);
}

static double
run_frame (int number, double start_us)
{
  g_autofree char *args = g_strdup_printf ("\"frame\":%d", number);
  double now_us = number == SLOW_FRAME ? upload_grass (start_us + 50) : start_us + 50;
  double vsync_us;

  run_workers (start_us);
  if (number % 9 == 4)
    now_us = submit (now_us, TRANSFER, "Copy textures", 1500);
  now_us = render (step (MAIN, "Scripts", physics (now_us) + 20, 1200) + 20);
  vsync_us = round (ceil (now_us / FRAME_US) * FRAME_US);
  slice_with_args (MAIN, "vulkan", "vkQueuePresentKHR", now_us + 60, vsync_us - 120, "");
  slice (MAIN, "Present", now_us + 20, vsync_us - 80);
  slice_with_args (MAIN, "game", "Game::tick", start_us, vsync_us - 40, args);
  count ("Visible objects", start_us, 1800 + 500 * sin (number / 14.0) + about (200));
  count ("Resident memory (MB)", start_us, (number < SLOW_FRAME ? 1020 : 1140) + number / 6.0);
  return vsync_us;
}

int
main (void)
{
  double now_us = 0;

  dice = g_rand_new_with_seed (1);
  puts ("{\"deviceProperties\":[{\"id\":0,\"name\":\"Simulated GPU\"}],\"traceEvents\":[");
  name_thread (GPU, GRAPHICS, "Graphics queue");
  name_thread (GPU, TRANSFER, "Transfer queue");
  name_thread (GAME, MAIN, "Main");
  name_thread (GAME, FIRST_WORKER, "Worker 1");
  name_thread (GAME, SECOND_WORKER, "Worker 2");
  name_thread (GAME, AUDIO, "Audio");
  for (int number = 0; number < N_FRAMES; number++)
    now_us = run_frame (number, now_us);
  for (int time_us = 900; time_us < now_us - 1000; time_us += 5333)
    step (AUDIO, "Mix", time_us, 420);
  printf ("{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":%d,\"args\":{\"name\":\"forest\"}}],\n",
          GAME);
  puts ("\"otherData\":{\"note\":\"A simulation: all names and times are invented.\"}}");
  g_rand_free (dice);
  return fflush (stdout) == 0 ? 0 : 1;
}
