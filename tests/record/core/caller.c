/* Writes to the ring as an injected library would, in ways whose outcome the tests know.
 * usage: caller MODE [ARGUMENT] */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/record/inject/writer.h"
#include "tests/record/core/caller.h"

#define FRAME_US 5000

static LsCallType draw_type = { "vkCmdDraw number:u scale:f image:H" };
static LsCallType wait_type = { "vkDeviceWaitIdle" };

static void
draw (uint64_t count)
{
  for (uint64_t number = 0; number < count; number++)
    ls_call_end (&draw_type, ls_call_begin (), (uint64_t[]){ number, ls_inject_double (0.5), 7 }, 3,
                 NULL);
}

static void __attribute__ ((noinline)) wait_for_device (useconds_t duration_us)
{
  int64_t start_ns = ls_call_begin ();

  usleep (duration_us);
  ls_call_end (&wait_type, start_ns, NULL, 0, NULL);
  ls_inject_write (LS_ENTRY_PRESENT, ls_inject_now (), &(uint64_t){ 1 }, 1, NULL, 0);
}

static void
show_frames (int count)
{
  for (int i = 0; i < count; i++)
    {
      ls_inject_write (LS_ENTRY_LABEL_BEGIN, ls_inject_now (), NULL, 0, "Scene", strlen ("Scene"));
      draw (DRAWS_PER_FRAME);
      ls_inject_write (LS_ENTRY_LABEL_END, ls_inject_now (), NULL, 0, NULL, 0);
      wait_for_device (FRAME_US);
    }
}

static void
play (const char *argument)
{
  ls_inject_write (LS_ENTRY_OBJECT_NAME, ls_inject_now (), (uint64_t[]){ 'H', 7 }, 2, "Sky",
                   strlen ("Sky"));
  show_frames (N_FRAMES);
}

static void *
draw_on_thread (void *unused)
{
  draw (DRAWS_PER_THREAD);
  return NULL;
}

/* Threads and a forked child write at once. */
static void
crowd (const char *argument)
{
  pthread_t threads[N_THREADS];
  pid_t child;

  draw (1);
  child = fork ();
  for (int i = 0; i < N_THREADS; i++)
    pthread_create (&threads[i], NULL, draw_on_thread, NULL);
  draw (1);
  for (int i = 0; i < N_THREADS; i++)
    pthread_join (threads[i], NULL);
  if (child > 0)
    waitpid (child, NULL, 0);
}

static void
flood (const char *argument)
{
  kill (getppid (), SIGSTOP);
  draw (FLOOD_DRAWS);
  kill (getppid (), SIGCONT);
}

static void
crash (const char *argument)
{
  show_frames (N_FRAMES);
  raise (SIGKILL);
}

static void
wait_for_file (const char *path)
{
  for (int i = 0; i < MAX_FRAMES && access (path, F_OK) != 0; i++)
    show_frames (1);
}

/* Plays until the file is there, then fills the ring and says so. */
static void
persist (const char *path)
{
  wait_for_file (path);
  draw (FLOOD_DRAWS);
  puts ("survived");
}

static void
ask_for_capture (const char *path)
{
  ls_inject_write (LS_ENTRY_MARK, ls_inject_now (), NULL, 0, "early", strlen ("early"));
  show_frames (LONG_RUN_FRAMES);
  kill (getppid (), SIGUSR1);
  wait_for_file (path);
  kill (getppid (), SIGUSR1);
  show_frames (N_FRAMES);
}

static void
stutter (const char *path)
{
  show_frames (N_FRAMES);
  wait_for_device (STUTTER_MS * 1000);
  wait_for_file (path);
}

/* Makes many calls, takes some memory, and prints its address space in pages. */
static void
spend (const char *argument)
{
  FILE *sizes = fopen ("/proc/self/statm", "re");
  char line[BUFSIZ];

  draw (FLOOD_DRAWS);
  if (sizes == NULL
      || mmap (NULL, (size_t) SPENT_KIB << 10, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
             == MAP_FAILED
      || fgets (line, sizeof line, sizes) == NULL)
    abort ();
  fputs (line, stdout);
  fclose (sizes);
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *name;
    void (*run) (const char *argument);
  } modes[] = { { "play", play },       { "crowd", crowd },     { "flood", flood },
                { "crash", crash },     { "persist", persist }, { "ask", ask_for_capture },
                { "stutter", stutter }, { "spend", spend } };

  for (size_t i = 0; argc > 1 && i < sizeof modes / sizeof *modes; i++)
    if (strcmp (argv[1], modes[i].name) == 0)
      {
        modes[i].run (argv[2]);
        return 0;
      }
  return 2;
}
