/* What the programs with known answers share with their tests. */
#pragma once

#include <time.h>

/* Keeps a function apart, and under its own name. */
#ifdef __clang__
#define PLANTED __attribute__ ((noinline)) static
#else
#define PLANTED __attribute__ ((noipa)) static
#endif

#define N_TIMEOUTS 15
#define TIMEOUT_MS 40
#define N_TOUCHED_PAGES 8000

static inline long long
read_cpu_time_ms (void)
{
  struct timespec time;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1000LL + time.tv_nsec / 1000000;
}

/* Of the stripped library. */
void stripped_work (int n_rounds);
