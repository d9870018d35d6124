/* Two callers share the stripped library's time, three parts to one. */
#include "tests/record/cpu/planted.h"

#define RUN_MS 200
#define ROUNDS_PER_PART 10

PLANTED void
draw_world (void)
{
  stripped_work (3 * ROUNDS_PER_PART);
}

PLANTED void
draw_menu (void)
{
  stripped_work (ROUNDS_PER_PART);
}

int
main (void)
{
  while (read_cpu_time_ms () < RUN_MS)
    {
      draw_world ();
      draw_menu ();
    }
  return 0;
}
