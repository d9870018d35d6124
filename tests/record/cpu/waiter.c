/* Two threads sit out timeouts, and a third opens a named pipe that nobody writes to. With a second
 * argument it also forks, says that it is ready, and goes on until its input ends.
 * usage: waiter FIFO [stay] */
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "tests/record/cpu/planted.h"

#define NS_PER_SECOND 1000000000

static int pipe_fds[2];
static volatile int n_polled = 1;

/* The array makes the frame's size unknown, and needs a frame pointer at any level. */
PLANTED void
await_reply (void)
{
  struct pollfd *files = __builtin_alloca (1000 * sizeof *files * (size_t) n_polled);

  files[0] = (struct pollfd){ pipe_fds[0], POLLIN };
  poll (files, 1, TIMEOUT_MS);
}

PLANTED void
await_ticket (void)
{
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  static pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
  struct timespec deadline;

  clock_gettime (CLOCK_REALTIME, &deadline);
  deadline.tv_nsec += TIMEOUT_MS * 1000000L;
  deadline.tv_sec += deadline.tv_nsec / NS_PER_SECOND;
  deadline.tv_nsec %= NS_PER_SECOND;
  pthread_mutex_lock (&mutex);
  pthread_cond_timedwait (&condition, &mutex, &deadline);
  pthread_mutex_unlock (&mutex);
}

PLANTED void *
fetch_tickets (void *data)
{
  pthread_setname_np (pthread_self (), "tickets");
  for (int i = 0; i < N_TIMEOUTS; i++)
    await_ticket ();
  return NULL;
}

/* It is called through a pointer, and blocks with nothing between it and the C library. */
PLANTED void *
open_pipe (void *path)
{
  pthread_setname_np (pthread_self (), "opener");
  close (open (path, O_RDONLY));
  return NULL;
}

PLANTED int
await_input (void)
{
  char byte;

  return (int) read (STDIN_FILENO, &byte, 1);
}

PLANTED int
stay (void)
{
  int is_child = fork () == 0;

  prctl (PR_SET_PTRACER, PR_SET_PTRACER_ANY);
  if (is_child && write (STDOUT_FILENO, "", 1) != 1)
    abort ();
  if (is_child)
    return await_input ();
  while (poll (&(struct pollfd){ STDIN_FILENO, POLLIN }, 1, 0) == 0)
    await_reply ();
  return 0;
}

int
main (int argc, char **argv)
{
  pthread_t opener, fetcher;

  if (argc < 2 || pipe (pipe_fds) != 0 || pthread_create (&opener, NULL, open_pipe, argv[1]) != 0)
    return EXIT_FAILURE;
  if (argc > 2)
    return stay ();
  if (pthread_create (&fetcher, NULL, fetch_tickets, NULL) != 0)
    return EXIT_FAILURE;
  for (int i = 0; i < N_TIMEOUTS; i++)
    await_reply ();
  return pthread_join (fetcher, NULL);
}
