/* For recorded programs that check themselves, and switch experiments at a frame of their choice.
 */
#pragma once

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "app/record/inject/ring.h"

#define EXPECT(condition) expect (condition, #condition, __func__, __LINE__)

static inline void
expect (bool holds, const char *text, const char *function, int line)
{
  if (holds)
    return;
  fprintf (stderr, "Expected in %s, line %d: %s\n", function, line, text);
  exit (EXIT_FAILURE);
}

/* Does what the recorder does on a command, but at once. It holds from the next swap on. */
static inline void
order (LsExperiment experiment)
{
  const char *path = getenv (LS_RING_VARIABLE);
  int file = path != NULL ? open (path, O_RDWR | O_CLOEXEC) : -1;
  LsRing *ring = mmap (NULL, sizeof *ring, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);

  EXPECT (ring != MAP_FAILED);
  ring->orders.experiment = experiment;
  munmap (ring, sizeof *ring);
  close (file);
}
