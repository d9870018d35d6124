/* A program with planted troubles, for docs/answers. It needs nothing but libc:
 *
 *   cc -O2 -g examples/troubles.c -o troubles
 *
 * usage: troubles wait|fill */
#include <poll.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* Keeps a function in the call stacks of an optimized build. */
#if __has_attribute(noipa)
#define STEP __attribute__ ((noipa))
#else
#define STEP __attribute__ ((noinline))
#endif

#define N_TRIES 3
#define REPLY_TIMEOUT_MS 5000
#define N_LEVELS 40
#define LEVEL_BYTES ((size_t) 24 << 20)
#define USED_LEVEL_BYTES ((size_t) 4 << 20)
#define LEVEL_NS 100000000
#define USAGE_STATUS 2

static STEP bool
ask_server (int server)
{
  return poll (&(struct pollfd){ server, POLLIN, 0 }, 1, REPLY_TIMEOUT_MS) > 0;
}

/* The server is a pipe that nobody writes to. */
static STEP void
check_for_updates (void)
{
  int server[2];

  if (pipe (server) != 0)
    return;
  for (int i = 0; i < N_TRIES && !ask_server (server[0]); i++)
    continue;
  close (server[0]);
  close (server[1]);
}

/* Asks for far more than it uses. */
static STEP char *
load_level (void)
{
  char *level = malloc (LEVEL_BYTES);

  if (level != NULL)
    memset (level, 1, USED_LEVEL_BYTES);
  return level;
}

/* Keeps every level to the end. False if memory runs out. */
static STEP bool
play_levels (void)
{
  char *levels[N_LEVELS];
  int count = 0;

  while (count < N_LEVELS && (levels[count] = load_level ()) != NULL)
    {
      nanosleep (&(struct timespec){ 0, LEVEL_NS }, NULL);
      count++;
    }
  if (count < N_LEVELS)
    fprintf (stderr, "troubles: out of memory in level %d\n", count + 1);
  for (int i = 0; i < count; i++)
    free (levels[i]);
  return count == N_LEVELS;
}

int
main (int argc, char **argv)
{
  const char *trouble = argc == 2 ? argv[1] : "";

  if (strcmp (trouble, "fill") == 0)
    return play_levels () ? EXIT_SUCCESS : EXIT_FAILURE;
  if (strcmp (trouble, "wait") != 0)
    {
      fputs ("usage: troubles wait|fill\n", stderr);
      return USAGE_STATUS;
    }
  check_for_updates ();
  return EXIT_SUCCESS;
}
