#include "app/record/cpu/system-calls.h"

#include <linux/futex.h>
#include <poll.h>
#include <sys/select.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "app/record/cpu/task-files.h"
#include "app/record/session.h"

#define MAX_NAMED_FILES 4
#define MAX_POLLED_FILES 64
#define MAX_LINK_PATH_BYTES 80
#define NS_PER_US 1000
#define NS_PER_SECOND (1000 * LS_MILLISECOND_NS)
/* More is a way of saying never. */
#define MAX_TIMEOUT_NS (G_GINT64_CONSTANT (20) * 24 * 3600 * NS_PER_SECOND)

/* A 64-bit program has its stack or its C library above 4 GiB. */
static LsMachine
find_machine (const LsSystemCall *self)
{
  static struct utsname system;

  if (*system.machine == '\0')
    uname (&system);
  return ls_machine_find (system.machine, (self->stack_pointer | self->pc) <= G_MAXUINT32);
}

gboolean
ls_system_call_parse (LsSystemCall *self, const char *line)
{
  char *at;

  self->number = g_ascii_strtoll (line, &at, 10);
  if (at == line)
    return FALSE;
  for (gsize i = 0; self->number >= 0 && i < G_N_ELEMENTS (self->arguments); i++)
    self->arguments[i] = g_ascii_strtoull (at, &at, 16);
  self->stack_pointer = g_ascii_strtoull (at, &at, 16);
  self->pc = g_ascii_strtoull (at, &at, 16);
  self->machine = find_machine (self);
  self->type = ls_system_call_type_find (self->machine, self->number);
  return TRUE;
}

void
ls_system_call_append_name (const LsSystemCall *self, GString *text)
{
  if (self->type != NULL)
    g_string_append (text, self->type->name);
  else if (self->number >= 0)
    g_string_append_printf (text, "%" G_GINT64_FORMAT, self->number);
}

gboolean
ls_system_call_only_waits (const LsSystemCall *self)
{
  return self->type != NULL && self->type->timeout != LS_TIMEOUT_NONE;
}

/* As the next of a list, in which *@count are so far. */
static void
append_file (const LsSystemCall *self, int fd, guint *count, GString *text)
{
  char link[MAX_LINK_PATH_BYTES];
  char path[PATH_MAX];
  gssize size;

  if (fd < 0 || ++*count > MAX_NAMED_FILES + 1)
    return;
  g_string_append (text, *count > 1 ? ", " : "");
  g_snprintf (link, sizeof link, "/proc/%d/task/%d/fd/%d", self->pid, self->tid, fd);
  if (*count > MAX_NAMED_FILES)
    g_string_append (text, "…");
  else if ((size = readlink (link, path, sizeof path)) > 0)
    g_string_append_len (text, path, size);
  else
    g_string_append_printf (text, "fd %d", fd);
}

static void
append_polled_files (const LsSystemCall *self, GString *text)
{
  struct pollfd files[MAX_POLLED_FILES];
  gsize size =
      ls_task_read_memory (self->tid, self->arguments[0], files,
                           MIN ((guint32) self->arguments[1], MAX_POLLED_FILES) * sizeof *files);
  guint count = 0;

  for (gsize i = 0; i < size / sizeof *files; i++)
    append_file (self, files[i].fd, &count, text);
}

/* Those to read from, and then those to write to. */
static void
append_selected_files (const LsSystemCall *self, GString *text)
{
  guint n_files = MIN ((guint32) self->arguments[0], FD_SETSIZE);
  guint count = 0;

  for (guint set = 1; set <= 2; set++)
    {
      guint8 bits[FD_SETSIZE / CHAR_BIT] = { 0 };

      if (self->arguments[set] != 0)
        ls_task_read_memory (self->tid, self->arguments[set], bits,
                             (n_files + CHAR_BIT - 1) / CHAR_BIT);
      for (guint fd = 0; fd < n_files; fd++)
        if (bits[fd / CHAR_BIT] >> fd % CHAR_BIT & 1)
          append_file (self, (int) fd, &count, text);
    }
}

static void
append_path (const LsSystemCall *self, guint64 address, GString *text)
{
  char path[PATH_MAX];
  gsize size = ls_task_read_memory (self->tid, address, path, sizeof path);

  g_string_append_len (text, path, (gssize) strnlen (path, size));
}

void
ls_system_call_append_object (const LsSystemCall *self, GString *text)
{
  guint64 first = self->arguments[0];

  switch (self->type ? self->type->object : LS_OBJECT_NONE)
    {
    case LS_OBJECT_FILE:
      append_file (self, (int) first, &(guint){ 0 }, text);
      break;
    case LS_OBJECT_POLLED_FILES:
      append_polled_files (self, text);
      break;
    case LS_OBJECT_SELECTED_FILES:
      append_selected_files (self, text);
      break;
    case LS_OBJECT_PATH:
    case LS_OBJECT_PATH_IN_FOLDER:
      append_path (self, self->arguments[self->type->object == LS_OBJECT_PATH_IN_FOLDER], text);
      break;
    case LS_OBJECT_FUTEX:
      g_string_append_printf (text, "futex 0x%" G_GINT64_MODIFIER "x", first);
      break;
    case LS_OBJECT_PROCESS:
      if ((int) first > 0)
        g_string_append_printf (text, "process %d", (int) first);
      break;
    default:
      break;
    }
}

/* Seconds, and a fraction in units of @fraction_ns. -1 if there is none. */
static gint64
read_time (const LsSystemCall *self, guint64 address, gint64 fraction_ns)
{
  gboolean is_narrow =
      self->machine == LS_MACHINE_I386 && !g_str_has_suffix (self->type->name, "_time64");
  gint32 halves[4] = { 0 };
  gsize size = is_narrow ? sizeof halves / 2 : sizeof halves;
  gint64 seconds;

  if (address == 0 || ls_task_read_memory (self->tid, address, halves, size) != size
      || (!is_narrow && halves[1] != 0))
    return -1;
  seconds = (guint32) halves[0];
  return seconds * NS_PER_SECOND + halves[is_narrow ? 1 : 2] * fraction_ns;
}

static gint64
read_deadline (const LsSystemCall *self, guint64 address, clockid_t clock)
{
  gint64 deadline_ns = read_time (self, address, 1);

  if (deadline_ns < 0
      || (clock != CLOCK_REALTIME && clock != CLOCK_MONOTONIC && clock != CLOCK_BOOTTIME))
    return -1;
  return deadline_ns - ls_read_clock (clock) + (ls_now () - self->since_ns);
}

static gint64
read_futex_timeout (const LsSystemCall *self, guint64 address)
{
  int operation = (int) self->arguments[1];
  int command = operation & FUTEX_CMD_MASK;

  if (command == FUTEX_WAIT)
    return read_time (self, address, 1);
  return read_deadline (self, address,
                        command == FUTEX_LOCK_PI || (operation & FUTEX_CLOCK_REALTIME)
                            ? CLOCK_REALTIME
                            : CLOCK_MONOTONIC);
}

static gint64
read_timeout (const LsSystemCall *self, guint64 argument)
{
  switch (self->type->timeout)
    {
    case LS_TIMEOUT_MILLISECONDS:
      return (gint32) argument * LS_MILLISECOND_NS;
    case LS_TIMEOUT_TIMEVAL:
      return read_time (self, argument, NS_PER_US);
    case LS_TIMEOUT_TIMESPEC:
      return read_time (self, argument, 1);
    case LS_TIMEOUT_ON_CLOCK:
      return self->arguments[1] & TIMER_ABSTIME
                 ? read_deadline (self, argument, (clockid_t) self->arguments[0])
                 : read_time (self, argument, 1);
    case LS_TIMEOUT_OF_FUTEX:
      return read_futex_timeout (self, argument);
    case LS_TIMEOUT_OF_FUTEXES:
      return read_deadline (self, argument,
                            (clockid_t) self->arguments[self->type->timeout_index + 1]);
    default:
      return -1;
    }
}

gint64
ls_system_call_find_timeout (const LsSystemCall *self)
{
  gint64 timeout_ns =
      self->type ? read_timeout (self, self->arguments[self->type->timeout_index]) : 0;

  return timeout_ns > 0 && timeout_ns <= MAX_TIMEOUT_NS ? timeout_ns : 0;
}
