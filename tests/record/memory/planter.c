/* Plants known regions in its address space, says so, and waits for the end of its input.
 * usage: planter kinds FILE | limited | full | fragmented */
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/record/memory/planted.h"

#define MIB ((size_t) 1 << 20)
#define PIECE_BYTES (16 * MIB)
#define MAX_PIECES 256

static char *
map (size_t size, int protection, int flags, int fd)
{
  char *start = mmap (NULL, size, protection, flags | (fd < 0 ? MAP_ANONYMOUS : 0), fd, 0);

  if (start == MAP_FAILED)
    exit (EXIT_FAILURE);
  return start;
}

static void *
rest (void *data)
{
  pause ();
  return NULL;
}

/* In an order in which the kernel joins no two of them. */
static void
plant_kinds (const char *path)
{
  int fd = open (path, O_RDWR | O_CREAT, S_IRUSR | S_IWUSR);
  pthread_attr_t attributes;
  pthread_t thread;

  map (PLANTED_RESERVED_MIB * MIB, PROT_NONE, MAP_PRIVATE, -1);
  memset (map (PLANTED_HEAP_MIB * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE, -1), 1,
          PLANTED_HEAP_MIB * MIB);
  map (PLANTED_SHARED_MIB * MIB, PROT_READ | PROT_WRITE, MAP_SHARED, -1);
  map (PLANTED_CODE_MIB * MIB, PROT_READ | PROT_EXEC, MAP_PRIVATE, -1);
  if (fd < 0 || ftruncate (fd, (off_t) (PLANTED_FILE_MIB * MIB)) != 0)
    exit (EXIT_FAILURE);
  map (PLANTED_FILE_MIB * MIB, PROT_READ, MAP_PRIVATE, fd);
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, PLANTED_STACK_MIB * MIB);
  for (int i = 0; i < PLANTED_THREADS; i++)
    if (pthread_create (&thread, &attributes, rest, NULL) != 0)
      exit (EXIT_FAILURE);
}

/* Takes all that it can, and gives back one piece in @stride. */
static void
fill (int stride)
{
  char *pieces[MAX_PIECES];
  int count = 0;

  while (
      count < MAX_PIECES
      && (pieces[count] = mmap (NULL, PIECE_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))
             != MAP_FAILED)
    count++;
  for (int i = stride; i < count; i += stride)
    munmap (pieces[i], PIECE_BYTES);
}

int
main (int argc, char **argv)
{
  const char *mode = argc > 1 ? argv[1] : "";
  rlim_t limit_bytes = (rlim_t) PLANTED_LIMIT_MIB * MIB;
  char byte = 0;

  if (strcmp (mode, "limited") == 0
      && setrlimit (RLIMIT_AS, &(struct rlimit){ limit_bytes, limit_bytes }) != 0)
    return EXIT_FAILURE;
  if (argc > 2)
    plant_kinds (argv[2]);
  else
    fill (strcmp (mode, "fragmented") == 0 ? 2 : MAX_PIECES);
  return write (STDOUT_FILENO, &byte, 1) == 1 && read (STDIN_FILENO, &byte, 1) == 0 ? EXIT_SUCCESS
                                                                                    : EXIT_FAILURE;
}
