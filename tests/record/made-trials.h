/* A made-up recording of a program with planted costs, for tests with or without a window. */
#pragma once

#include <math.h>

#include "model/base/experiments.h"
#include "model/base/varint.h"
#include "model/builder/builder.h"
#include "tests/record/memory/made-maps.h"

#define MADE_PID 7
#define REFRESH_MS (1000.0 / 60)

/* What a frame costs. The CPU and the GPU work side by side. */
typedef struct
{
  double cpu_ms;
  double calls_ms; /* on the CPU, for the draws */
  double wait_ms;  /* for another thread */
  double vertex_ms;
  double pixel_ms;
  double texture_ms;
  double copy_ms;
  gboolean has_vsync;
  double jitter; /* 0 for a little */
} MadeProgram;

typedef struct
{
  GByteArray *journal;
  GRand *rand;
  gint64 now_ns;
  double mood; /* makes neighbouring frames alike */
} MadeRun;

static inline void
put_entry (MadeRun *run, LsEntryKind kind, gint64 time_ns, const char *text, const guint64 *numbers,
           guint16 n_numbers)
{
  gsize n_bytes = strlen (text);
  g_autofree LsEntry *entry = g_malloc0 (ls_entry_measure_parts (n_numbers, n_bytes + 1));

  *entry = (LsEntry){ (guint32) n_bytes, kind, n_numbers, MADE_PID, MADE_PID, time_ns };
  memcpy (entry + 1, numbers, n_numbers * sizeof *numbers);
  g_strlcpy ((char *) ls_entry_get_bytes (entry), text, n_bytes + 1);
  append_entry (run->journal, entry);
}

#define PUT(run, kind, time_ns, text, ...)                                                         \
  put_entry (run, kind, time_ns, text, (guint64[]){ __VA_ARGS__ },                                 \
             sizeof ((guint64[]){ __VA_ARGS__ }) / sizeof (guint64))

enum
{
  MADE_SUBMIT = 1,
  MADE_FENCE,
  MADE_PRESENT
};

static inline void
play_frame (MadeRun *run, const MadeProgram *program, LsExperiment experiment, double scale)
{
  gboolean draws = experiment != LS_EXPERIMENT_NO_DRAWS;
  gboolean shades = draws && experiment != LS_EXPERIMENT_TINY_SCISSOR;
  gboolean samples = shades && experiment != LS_EXPERIMENT_TINY_TEXTURES;
  gboolean syncs = program->has_vsync && experiment != LS_EXPERIMENT_NO_VSYNC;
  double unit_ns = 1e6 * scale * exp (run->mood * MAX (program->jitter, 0.04));
  gint64 cpu_ns = llround (unit_ns * (program->cpu_ms + draws * program->calls_ms));
  gint64 own_ns = cpu_ns + llround (unit_ns * program->wait_ms);
  gint64 gpu_ns = llround (unit_ns
                           * (0.1 + program->copy_ms + draws * program->vertex_ms
                              + shades * program->pixel_ms + samples * program->texture_ms));
  gint64 busy_ns = MAX (own_ns, gpu_ns) + 10000;
  gint64 frame_ns = busy_ns + 10000;
  gint64 start_ns = run->now_ns;

  if (syncs)
    frame_ns = llround (ceil ((double) frame_ns / 1e6 / REFRESH_MS) * REFRESH_MS * 1e6);
  run->mood = 0.5 * run->mood + g_rand_double_range (run->rand, -1, 1);
  run->now_ns += frame_ns;
  PUT (run, LS_ENTRY_STATE, start_ns, "", LS_THREAD_RUNNING);
  PUT (run, LS_ENTRY_CALL, start_ns + 2000, "", MADE_SUBMIT, 1000, start_ns);
  PUT (run, LS_ENTRY_STATE, start_ns + cpu_ns, "", LS_THREAD_BLOCKED);
  PUT (run, LS_ENTRY_CALL, start_ns + own_ns, "", MADE_FENCE, busy_ns - own_ns);
  PUT (run, LS_ENTRY_CALL, start_ns + busy_ns, "", MADE_PRESENT, frame_ns - busy_ns);
  PUT (run, LS_ENTRY_GPU_SPAN, run->now_ns, "", LS_SPAN_JOB, 1, start_ns + 4000,
       start_ns + 4000 + gpu_ns, start_ns + 2000, start_ns);
  PUT (run, LS_ENTRY_PRESENT, run->now_ns, "", 1);
}

/* "NAME[:OBSTACLE|:detail][*SCALE][@MILLISECONDS]". As in a real queue, the first two frames after
 * a switch are not yet like the rest. */
static inline void
play_step (MadeRun *run, const MadeProgram *program, const char *step)
{
  g_auto (GStrv) ids = g_strsplit_set (step, ":*@", 0);
  const char *scale = strchr (step, '*');
  const char *length = strchr (step, '@');
  gint64 end_ns = run->now_ns + (length ? g_ascii_strtoll (length + 1, NULL, 10) : 2000) * 1000000;
  LsExperiment experiment = LS_EXPERIMENT_NONE;
  LsObstacle obstacle = LS_OBSTACLE_NONE;

  g_assert_true (ls_experiment_parse (ids[0], &experiment));
  PUT (run, LS_ENTRY_EXPERIMENT, run->now_ns + 1000, "", experiment, LS_OBSTACLE_NONE);
  if (ls_obstacle_parse (ids[1], &obstacle))
    PUT (run, LS_ENTRY_EXPERIMENT, run->now_ns + 5000, "", experiment, obstacle);
  for (guint i = 0; run->now_ns < end_ns; i++)
    {
      gint64 start_ns = run->now_ns;

      play_frame (run, program, obstacle == LS_OBSTACLE_NONE ? experiment : LS_EXPERIMENT_NONE,
                  (scale ? g_ascii_strtod (scale + 1, NULL) : 1) * (i < 2 ? 3 : 1));
      if (strstr (step, ":detail") != NULL)
        PUT (run, LS_ENTRY_DRAW, run->now_ns, "vkCmdDraw", 1, start_ns + 5000, start_ns + 9000,
             start_ns, 0, i + 1);
    }
}

#define DIAGNOSE_PLAN "none no-draws none tiny-scissor none tiny-textures none no-vsync none"

/* @plan is steps, parted by spaces. */
static inline GBytes *
make_trials (const MadeProgram *program, const char *plan, guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  g_auto (GStrv) steps = g_strsplit (plan, " ", 0);
  MadeRun run = { g_byte_array_new (), rand, 1000000000 };

  PUT (&run, LS_ENTRY_GPU, 0, "Card", 1, LS_GPU_DISCRETE, 1, 2, TRUE);
  PUT (&run, LS_ENTRY_QUEUE, 0, "Graphics", 1, 1, 1, 64, ls_bits_of_double (1));
  PUT (&run, LS_ENTRY_CALL_TYPE, 0, "vkQueueSubmit", MADE_SUBMIT);
  PUT (&run, LS_ENTRY_CALL_TYPE, 0, "vkWaitForFences", MADE_FENCE);
  PUT (&run, LS_ENTRY_CALL_TYPE, 0, "vkQueuePresentKHR", MADE_PRESENT);
  PUT (&run, LS_ENTRY_GPU_CLOCK, run.now_ns, "", 1, run.now_ns, 1);
  PUT (&run, LS_ENTRY_PRESENT, run.now_ns, "", 1);
  for (char **step = steps; *step != NULL; step++)
    play_step (&run, program, *step);
  PUT (&run, LS_ENTRY_TICK, run.now_ns, "", 0);
  return g_byte_array_free_to_bytes (run.journal);
}
