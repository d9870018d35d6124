/* Multiplies matrices, down the columns of one or, with the inner loops interchanged, along its
 * rows. The other work is the same both ways. */
#include "tests/record/cpu/planted.h"

/* A power of two, at which a column's elements evict each other from any cache. */
#define SIZE 512
#define N_ROWS 128
#define OTHER_WORK_MS 40

static volatile double left[SIZE][SIZE], right[SIZE][SIZE], product[SIZE][SIZE];

PLANTED void
fill (void)
{
  for (long long end_ms = read_cpu_time_ms () + OTHER_WORK_MS; read_cpu_time_ms () < end_ms;)
    for (int i = 0; i < SIZE; i++)
      for (int j = 0; j < SIZE; j++)
        left[i][j] = right[i][j] = i + j;
}

PLANTED void
multiply (void)
{
  for (int i = 0; i < N_ROWS; i++)
#ifdef IS_INTERCHANGED
    for (int k = 0; k < SIZE; k++)
      for (int j = 0; j < SIZE; j++)
#else
    for (int j = 0; j < SIZE; j++)
      for (int k = 0; k < SIZE; k++)
#endif
        product[i][j] += left[i][k] * right[k][j];
}

int
main (void)
{
  fill ();
  multiply ();
  return 0;
}
