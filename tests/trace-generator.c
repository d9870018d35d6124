#include "tests/trace-generator.h"

#define ORIGIN_NS G_GINT64_CONSTANT (7000000000000)
#define PROCESS 3100
#define MAX_DEPTH 8
#define SLICES_PER_FRAME 280 /* on each thread */
#define JOBS_PER_FRAME 48
#define N_STREAMS 3

typedef struct
{
  const LsTraceShape *shape;
  FILE *out;
  GRand *dice;
  const char **names;
  LsTraceTruth truth;
  gint64 stream_free_ns[N_STREAMS];
  int counter_value;
} Generator;

static int
below (Generator *self, guint limit)
{
  return g_rand_int_range (self->dice, 0, (gint32) limit);
}

static void
start_event (Generator *self, char phase, int pid, int tid, gint64 time_ns)
{
  time_ns += ORIGIN_NS;
  fprintf (self->out, "%s{\"ph\":\"%c\",\"pid\":%d,\"tid\":%d,\"ts\":%ld.%03ld",
           self->truth.n_events++ > 0 ? ",\n" : "", phase, pid, tid, (long) (time_ns / 1000),
           (long) (time_ns % 1000));
}

static void
end_event (Generator *self, const char *category, const char *name, const char *args)
{
  fprintf (self->out, ",\"cat\":\"%s\",\"name\":\"%s\"", category, name);
  if (*args != '\0')
    fprintf (self->out, ",\"args\":{%s}", args);
  fputc ('}', self->out);
}

static void
write_complete (Generator *self, int pid, int tid, const LsTrueSlice *slice, const char *args)
{
  static const char *const categories[] = { "engine", "vulkan", "kernel" };
  gint64 duration_ns = slice->end_ns - slice->start_ns;

  start_event (self, 'X', pid, tid, slice->start_ns);
  fprintf (self->out, ",\"dur\":%ld.%03ld", (long) (duration_ns / 1000),
           (long) (duration_ns % 1000));
  end_event (self, categories[slice->kind], slice->name, args);
}

/* Returns its index. */
static int
account (Generator *self, const LsTrueSlice *slice)
{
  if (self->truth.slices != NULL)
    g_array_append_vals (self->truth.slices, slice, 1);
  return (int) self->truth.n_slices++;
}

static LsTrueSlice
choose_slice (Generator *self, gint64 start_ns, int parent)
{
  static const char *const calls[] = { "vkCmdDraw", "vkCmdDispatch", "vkCmdBindPipeline" };
  /* Skewed, so that some names are hot and recursion happens. */
  const char *name = self->names[below (
      self, 1 + (guint) below (self, 1 + (guint) below (self, self->shape->n_names)))];

  if (below (self, 12) == 0)
    return (LsTrueSlice){ g_intern_static_string (calls[below (self, G_N_ELEMENTS (calls))]),
                          LS_TRUE_CALL, start_ns, .parent = parent };
  return (LsTrueSlice){ name, LS_TRUE_SLICE, start_ns, .parent = parent };
}

/* Writes a tree of @size slices, and returns its end. */
static gint64
write_tree (Generator *self, int tid, gint64 start_ns, int size, int depth, int parent)
{
  LsTrueSlice slice = choose_slice (self, start_ns, parent);
  gboolean is_paired = slice.kind == LS_TRUE_SLICE && below (self, 7) == 0;
  int index = account (self, &slice);
  gint64 now_ns = start_ns;
  char args[32] = "";

  if (below (self, 5) == 0)
    g_snprintf (args, sizeof args, "\"objects\":%d", below (self, 4000));
  if (is_paired)
    {
      start_event (self, 'B', PROCESS, tid, start_ns);
      end_event (self, "engine", slice.name, args);
    }
  for (int left = size - 1; left > 0;)
    {
      int part = depth + 2 < MAX_DEPTH ? 1 + below (self, (guint) left) : 1;

      now_ns = write_tree (self, tid, now_ns + 100 + below (self, 2500), part, depth + 1, index);
      left -= part;
    }
  slice.end_ns = now_ns + ((200 + below (self, 800)) << below (self, size > 1 ? 2 : 8));
  if (self->truth.slices != NULL)
    g_array_index (self->truth.slices, LsTrueSlice, index).end_ns = slice.end_ns;
  if (is_paired)
    {
      start_event (self, 'E', PROCESS, tid, slice.end_ns);
      fputc ('}', self->out);
    }
  else
    write_complete (self, PROCESS, tid, &slice, args);
  return slice.end_ns;
}

static void
write_flow (Generator *self, char phase, int pid, int tid, gint64 time_ns)
{
  start_event (self, phase, pid, tid, time_ns);
  fprintf (self->out, ",\"id\":%lu,\"bp\":\"e\"", (gulong) self->truth.n_jobs);
  end_event (self, "launch", "launch", "");
}

/* Half of the jobs are linked by their flow alone. */
static gint64
write_job (Generator *self, gint64 start_ns)
{
  static const char *const kernels[] = { "shadows", "geometry", "lighting", "blur", "particles" };
  int stream = below (self, N_STREAMS);
  LsTrueSlice call = { g_intern_static_string ("vkQueueSubmit"), LS_TRUE_CALL, start_ns,
                       start_ns + 3000 + below (self, 20000), -1 };
  LsTrueSlice job = { g_intern_static_string (kernels[below (self, G_N_ELEMENTS (kernels))]),
                      LS_TRUE_JOB, .parent = -1 };
  char args[40] = "";

  job.start_ns = MAX (call.end_ns, self->stream_free_ns[stream]) + 1000;
  job.end_ns = self->stream_free_ns[stream] = job.start_ns + 10000 + below (self, 200000);
  if (self->truth.n_jobs++ % 2 == 0)
    g_snprintf (args, sizeof args, "\"correlation\":%lu", (gulong) self->truth.n_jobs);
  self->truth.gpu_time_ns += job.end_ns - job.start_ns;
  account (self, &call);
  account (self, &job);
  write_complete (self, PROCESS, PROCESS, &call, args);
  write_flow (self, 's', PROCESS, PROCESS, call.start_ns);
  write_complete (self, 0, stream, &job, args);
  write_flow (self, 'f', 0, stream, job.start_ns);
  return call.end_ns + 1000 + below (self, 90000);
}

static void
write_point (Generator *self, gint64 time_ns)
{
  char args[32];

  self->counter_value += below (self, 201) - 100;
  g_snprintf (args, sizeof args, "\"value\":%d", self->counter_value);
  start_event (self, 'C', PROCESS, PROCESS, time_ns);
  end_event (self, "engine", "Heap", args);
  self->truth.n_points++;
}

static gint64
write_frame (Generator *self, gint64 start_ns)
{
  gint64 end_ns = start_ns;

  for (guint thread = 0; thread < self->shape->n_threads; thread++)
    {
      gint64 now_ns = start_ns + (thread > 0 ? below (self, 4000000) : 0);

      for (int left = SLICES_PER_FRAME; left > 0;)
        {
          int size = 1 + below (self, (guint) MIN (left, 50));

          now_ns = write_tree (self, PROCESS + (int) thread, now_ns, size, 0, -1)
                   + below (self, 3) * 1000L;
          left -= size;
        }
      for (int job = 0; job < JOBS_PER_FRAME && thread == 0; job++)
        {
          write_point (self, now_ns);
          now_ns = write_job (self, now_ns);
        }
      end_ns = MAX (end_ns, now_ns);
    }
  /* Now and then a hitch, which makes the rows bursty. */
  return end_ns + 2000000 + (below (self, 40) == 0 ? below (self, 60000000) : 0);
}

LsTraceTruth
ls_generate_trace (const LsTraceShape *shape, FILE *out)
{
  Generator self = { shape, out, g_rand_new_with_seed (shape->seed),
                     g_new (const char *, shape->n_names) };
  gint64 now_ns = 0;

  for (guint i = 0; i < shape->n_names; i++)
    {
      g_autofree char *name = g_strdup_printf ("Subsystem%u::Step%uOfTheFrame", i % 23, i);

      self.names[i] = g_intern_string (name);
    }
  if (shape->keeps_slices)
    self.truth.slices = g_array_new (FALSE, FALSE, sizeof (LsTrueSlice));
  fputs ("{\"traceEvents\":[\n", out);
  while (self.truth.n_events < shape->n_events)
    now_ns = write_frame (&self, now_ns);
  fputs ("\n]}\n", out);
  g_rand_free (self.dice);
  g_free (self.names);
  return self.truth;
}

GBytes *
ls_generate_trace_bytes (const LsTraceShape *shape, LsTraceTruth *truth)
{
  char *text = NULL;
  gsize size = 0;
  FILE *out = open_memstream (&text, &size);

  *truth = ls_generate_trace (shape, out);
  fclose (out);
  return g_bytes_new_with_free_func (text, size, free, text);
}
