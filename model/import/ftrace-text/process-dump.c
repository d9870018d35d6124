#include "model/import/ftrace-text/process-dump.h"

#include "model/import/kernel/fields.h"

#include <string.h>

/* USER PID PPID VSZ RSS WCHAN PC S NAME COMM, or USER PID TID CMD. */
#define COLUMNS_BEFORE_PROCESS_NAME 5

static char *
take_word (char **rest)
{
  char *word = *rest + strspn (*rest, " ");
  char *end = word + strcspn (word, " ");

  *rest = end + strspn (end, " ");
  *end = '\0';
  return word;
}

void
ls_process_dump_read_line (LsProcesses *processes, gboolean *lists_threads, char *line)
{
  const char *user = take_word (&line);
  const char *second = take_word (&line);
  const char *third = take_word (&line);
  gint64 pid;
  gint64 tid;

  if (g_str_equal (user, "USER"))
    *lists_threads = g_str_equal (third, "TID");
  if (!ls_kernel_parse_number (second, &pid) || pid <= 0)
    return;
  if (!*lists_threads)
    {
      for (guint i = 0; i < COLUMNS_BEFORE_PROCESS_NAME; i++)
        take_word (&line);
      ls_processes_name_process (processes, pid, take_word (&line));
    }
  else if (ls_kernel_parse_number (third, &tid) && tid > 0)
    ls_processes_name_thread (processes, pid, tid, g_strchomp (line));
}
