#include "tests/awkward-shapes.h"

#define N_NAMES 50
#define STEP_US 10
#define N_TOWERS 20
#define SLICES_PER_LANE 20
#define LANES_PER_PROCESS 100
#define N_HUGE_EVENTS 4
#define KEYS_PER_KIB 32
/* Odd, so that multiplying by it permutes the numbers below a power of two. */
#define SCATTER G_GUINT64_CONSTANT (2654435761)

typedef struct
{
  guint64 name;
  guint64 start_us;
  guint64 duration_us;
  guint64 thread;
} Slice;

static void
open_slice (FILE *out, Slice slice)
{
  fprintf (out,
           "{\"ph\":\"X\",\"name\":\"task_%lx_run\",\"ts\":%lu,\"dur\":%lu,\"pid\":%lu,\"tid\":%lu",
           (gulong) slice.name, (gulong) slice.start_us, (gulong) slice.duration_us,
           (gulong) slice.thread / LANES_PER_PROCESS + 1, (gulong) slice.thread + 1);
}

static guint
write_slice (FILE *out, Slice slice)
{
  open_slice (out, slice);
  fputs ("},\n", out);
  return 1;
}

static guint
write_in_order (FILE *out, guint64 index, guint64 size)
{
  return write_slice (out, (Slice){ index % N_NAMES, index * STEP_US, 1 + index % (STEP_US - 1) });
}

static guint
write_reversed (FILE *out, guint64 index, guint64 size)
{
  return write_in_order (out, size - 1 - index, size);
}

static guint
write_scattered (FILE *out, guint64 index, guint64 size)
{
  guint64 place = index;
  guint64 mask = (G_GUINT64_CONSTANT (1) << g_bit_storage (size)) - 1;

  /* Each step permutes the numbers up to the mask; those past the size are stepped over. */
  do
    {
      place = (place * SCATTER + 1) & mask;
      place ^= place >> (g_bit_storage (size) / 2 + 1);
    }
  while (place >= size);
  return write_in_order (out, place, size);
}

static guint
write_distinct (FILE *out, guint64 index, guint64 size)
{
  return write_slice (out, (Slice){ index, index * STEP_US, 1 + index % (STEP_US - 1) });
}

static guint
write_level (FILE *out, guint64 depth, guint64 size)
{
  for (guint64 tower = 0; tower < N_TOWERS; tower++)
    write_slice (
        out, (Slice){ depth % N_NAMES, tower * (2 * size + STEP_US) + depth, 2 * (size - depth) });
  return N_TOWERS;
}

static guint
write_overlapping (FILE *out, guint64 index, guint64 size)
{
  return write_slice (out, (Slice){ index % N_NAMES, index, size + 1 });
}

static guint
write_lane (FILE *out, guint64 thread, guint64 size)
{
  for (guint64 i = 0; i < SLICES_PER_LANE; i++)
    write_slice (out,
                 (Slice){ (thread + i) % N_NAMES, i * STEP_US, 1 + i % (STEP_US - 1), thread });
  return SLICES_PER_LANE;
}

static void
write_flow (FILE *out, guint64 id, gboolean is_finish, guint64 time_us, guint64 thread)
{
  fprintf (
      out,
      "{\"ph\":%s,\"name\":\"f\",\"cat\":\"f\",\"id\":%lu,\"ts\":%lu,\"pid\":1,\"tid\":%lu},\n",
      is_finish ? "\"f\",\"bp\":\"e\"" : "\"s\"", (gulong) id + 1, (gulong) time_us,
      (gulong) thread + 1);
}

static guint
write_link (FILE *out, guint64 index, guint64 size)
{
  for (guint64 end = 0; end < 2; end++)
    {
      guint64 start_us = index * STEP_US + end * 2;

      write_slice (out, (Slice){ end, start_us, STEP_US / 2, end });
      write_flow (out, index, end > 0, start_us + 1, end);
    }
  return 2;
}

static guint
write_linked_level (FILE *out, guint64 depth, guint64 size)
{
  for (guint64 end = 0; end < 2; end++)
    {
      write_slice (out, (Slice){ depth % N_NAMES, depth, 2 * (size - depth), end });
      write_flow (out, depth, end > 0, depth, end);
    }
  return 2;
}

/* Each kernel takes a row of its own, and has a link to its launch. */
static guint
write_overlapping_job (FILE *out, guint64 index, guint64 size)
{
  fprintf (
      out,
      "{\"ph\":\"X\",\"name\":\"cudaLaunchKernel\",\"cat\":\"cuda_runtime\",\"ts\":%lu,\"dur\":1,"
      "\"pid\":1,\"tid\":1,\"args\":{\"correlation\":%lu}},\n",
      (gulong) (2 * index), (gulong) index + 1);
  fprintf (
      out,
      "{\"ph\":\"X\",\"name\":\"k\",\"cat\":\"kernel\",\"ts\":%lu,\"dur\":%lu,\"pid\":0,\"tid\":7,"
      "\"args\":{\"correlation\":%lu,\"stream\":7,\"device\":0}},\n",
      (gulong) (2 * index + 1), (gulong) (2 * size), (gulong) index + 1);
  return 2;
}

/* The first units write a whole event each, with @size KiB of arguments. */
static guint
write_huge (FILE *out, guint64 index, guint64 size)
{
  if (index >= N_HUGE_EVENTS)
    return 0;
  open_slice (out, (Slice){ index, index * STEP_US, STEP_US / 2 });
  fputs (",\"args\":{", out);
  for (guint64 key = 0; key < size * KEYS_PER_KIB; key++)
    fprintf (out, "\"key_%08lx\":\"%014lx\",", (gulong) key, (gulong) ((key + index) * SCATTER));
  fputs ("\"last\":0}},\n", out);
  return 1;
}

const LsAwkwardShape ls_awkward_shapes[] = {
  { "in-order", "slices", 100000, write_in_order },
  { "reversed", "slices", 100000, write_reversed },
  { "random-order", "slices", 100000, write_scattered },
  { "distinct-names", "names", 100000, write_distinct },
  { "deep", "levels", 1000, write_level },
  { "overlapping", "slices", 10000, write_overlapping },
  { "huge-arguments", "KiB each", 2000, write_huge },
  { "links", "links", 100000, write_link },
  { "deep-links", "levels", 1000, write_linked_level },
  { "overlapping-gpu", "jobs", 10000, write_overlapping_job },
  { "lanes", "lanes", 1000, write_lane },
  { NULL },
};

const LsAwkwardShape *
ls_awkward_shape_find (const char *name)
{
  const LsAwkwardShape *shape = ls_awkward_shapes;

  while (shape->name != NULL && !g_str_equal (shape->name, name))
    shape++;
  g_assert_nonnull (shape->name);
  return shape;
}

guint64
ls_awkward_shape_write (const LsAwkwardShape *self, guint size, FILE *out)
{
  guint64 n_slices = 0;

  fputs ("{\"traceEvents\":[\n", out);
  for (guint index = 0; index < size; index++)
    n_slices += self->write_unit (out, index, size);
  fputs ("{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":\"awkward\"}}]}\n",
         out);
  return n_slices;
}

GBytes *
ls_awkward_shape_generate (const LsAwkwardShape *self, guint size, guint64 *n_slices)
{
  char *text = NULL;
  size_t length = 0;
  FILE *out = open_memstream (&text, &length);
  guint64 count;

  g_assert_nonnull (out);
  count = ls_awkward_shape_write (self, size, out);
  g_assert_cmpint (fclose (out), ==, 0);
  if (n_slices != NULL)
    *n_slices = count;
  return g_bytes_new_with_free_func (text, length, free, text);
}
