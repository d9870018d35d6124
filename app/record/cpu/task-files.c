#include "app/record/cpu/task-files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/uio.h>
#include <unistd.h>

#include "app/record/proc-files.h"

#define MAX_PATH_BYTES 80
/* Enough for the fields that are read. */
#define STAT_BYTES 128

int
ls_task_open (int pid, int tid, const char *name)
{
  char path[MAX_PATH_BYTES];

  g_snprintf (path, sizeof path, "/proc/%d/task/%d/%s", pid, tid, name);
  return open (path, O_RDONLY | O_CLOEXEC);
}

gboolean
ls_task_reread (int fd, char *text, gsize room)
{
  gssize size = fd >= 0 ? pread (fd, text, room - 1, 0) : -1;

  text[MAX (size, 0)] = '\0';
  return size >= 0;
}

gboolean
ls_task_read (int pid, int tid, const char *name, char *text, gsize room)
{
  int fd = ls_task_open (pid, tid, name);
  gboolean is_read = ls_task_reread (fd, text, room);
  int code = errno;

  if (fd >= 0)
    close (fd);
  errno = code;
  return is_read;
}

static LsTaskStat
parse_stat (const char *text)
{
  const char *letter = ls_proc_skip_name (text);
  const char *name = strchr (text, '(');
  LsTaskStat self = { .state = LS_THREAD_GONE };

  if (letter == NULL || name == NULL || name + strlen ("() ") > letter)
    return self;
  memcpy (self.name, name + 1,
          MIN ((gsize) (letter - name) - strlen ("() "), sizeof self.name - 1));
  if (*letter != 'Z' && *letter != 'X')
    self.state = *letter == 'R' ? LS_THREAD_RUNNING : LS_THREAD_BLOCKED;
  self.is_uninterruptible = *letter == 'D';
  return self;
}

LsTaskStat
ls_task_reread_stat (int fd)
{
  char text[STAT_BYTES];

  ls_task_reread (fd, text, sizeof text);
  return parse_stat (text);
}

LsTaskStat
ls_task_read_stat (int pid, int tid)
{
  char text[STAT_BYTES];

  ls_task_read (pid, tid, "stat", text, sizeof text);
  return parse_stat (text);
}

gsize
ls_task_read_memory (int tid, guint64 address, gpointer bytes, gsize size)
{
  gssize count = process_vm_readv (tid, &(struct iovec){ bytes, size }, 1,
                                   &(struct iovec){ (gpointer) (guintptr) address, size }, 1, 0);

  return (gsize) MAX (count, 0);
}
