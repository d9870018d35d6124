#include <time.h>

#include "tests/benchmark-inputs.h"

#define N_FUNCTIONS 64
#define N_PATHS 4096
#define MIN_DEPTH 4
#define MAX_DEPTH 20
#define LEAF_STEPS 20000

typedef void (*Function) (const guint8 *path, guint depth);

static const Function functions[N_FUNCTIONS];
static volatile gsize sink;

/* Asking for the frame's address makes the compiler keep a frame pointer, and the store after the
 * call keeps it from becoming a jump. */
#define DEFINE(number)                                                                             \
  static void call_##number (const guint8 *path, guint depth)                                      \
  {                                                                                                \
    if (depth > 0)                                                                                 \
      functions[*path](path + 1, depth - 1);                                                       \
    for (guint i = 0; i < LEAF_STEPS / (depth * depth + 1); i++)                                   \
      sink += (number);                                                                            \
    sink += GPOINTER_TO_SIZE (__builtin_frame_address (0));                                        \
  }
#define LIST(number) call_##number,
#define EIGHT(each, n)                                                                             \
  each (n##1) each (n##2) each (n##3) each (n##4) each (n##5) each (n##6) each (n##7) each (n##8)
#define ALL(each)                                                                                  \
  EIGHT (each, 1)                                                                                  \
  EIGHT (each, 2)                                                                                  \
  EIGHT (each, 3) EIGHT (each, 4) EIGHT (each, 5) EIGHT (each, 6) EIGHT (each, 7) EIGHT (each, 8)

ALL (DEFINE)

static const Function functions[N_FUNCTIONS] = { ALL (LIST) };

void
ls_spin_through_calls (double cpu_seconds)
{
  static guint8 paths[N_PATHS][MAX_DEPTH];
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  /* Each path shares its start with an earlier one, as the calls of a program do. */
  for (int i = 1; i < N_PATHS; i++)
    {
      const guint8 *earlier = paths[g_rand_int_range (dice, 0, i)];
      int n_shared = g_rand_int_range (dice, MIN_DEPTH, MAX_DEPTH);

      for (int depth = 0; depth < MAX_DEPTH; depth++)
        paths[i][depth] =
            depth < n_shared ? earlier[depth] : (guint8) g_rand_int_range (dice, 0, N_FUNCTIONS);
    }
  for (guint i = 0; (double) clock () < cpu_seconds * CLOCKS_PER_SEC; i++)
    functions[0](paths[i % N_PATHS], MIN_DEPTH + i % N_PATHS % (MAX_DEPTH - MIN_DEPTH));
}
