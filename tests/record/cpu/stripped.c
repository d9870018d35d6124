/* Stands for a driver: no frame pointers, and no names but that of its entry point. */
#include "tests/record/cpu/planted.h"

static volatile unsigned state;

PLANTED void
churn (void)
{
  for (int i = 0; i < 100000; i++)
    state = state * 31 + 7;
}

PLANTED void
repeat (int n_rounds)
{
  for (int i = 0; i < n_rounds; i++)
    churn ();
}

void
stripped_work (int n_rounds)
{
  repeat (n_rounds);
}
