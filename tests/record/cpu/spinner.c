/* Touches new pages, and then reads the clock deep down its stack, in a thread of a child.
 * usage: spinner MILLISECONDS */
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/record/cpu/planted.h"

#define DEPTH 20
#define FRAME_BYTES 512

static long run_ms;

PLANTED void
touch_pages (void)
{
  size_t page_bytes = (size_t) sysconf (_SC_PAGESIZE);
  size_t size = N_TOUCHED_PAGES * page_bytes;
  volatile char *pages =
      mmap (NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

  if (pages == MAP_FAILED)
    abort ();
  madvise ((void *) pages, size, MADV_NOHUGEPAGE);
  for (size_t at = 0; at < size; at += page_bytes)
    pages[at] = 1;
}

/* The coarse clock is read without a system call on any machine. */
PLANTED void
read_clock (void)
{
  struct timespec time;

  while (read_cpu_time_ms () < run_ms)
    for (int i = 0; i < 100000; i++)
      clock_gettime (CLOCK_MONOTONIC_COARSE, &time);
}

PLANTED int
descend (int depth)
{
  volatile char frame[FRAME_BYTES] = { 0 };

  if (depth == 0)
    read_clock ();
  return depth > 0 ? descend (depth - 1) + frame[depth] : 0;
}

PLANTED void *
run_thread (void *data)
{
  pthread_setname_np (pthread_self (), "clock reader");
  descend (DEPTH);
  return NULL;
}

int
main (int argc, char **argv)
{
  pthread_t thread;

  run_ms = argc > 1 ? strtol (argv[1], NULL, 10) : 0;
  touch_pages ();
  if (fork () > 0)
    return wait (NULL) < 0;
  return pthread_create (&thread, NULL, run_thread, NULL) != 0 || pthread_join (thread, NULL) != 0;
}
