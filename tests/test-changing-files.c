/* What others, or a kill, do to a .lanes file while it is open or being saved. */
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/base/output-file.h"
#include "model/saving/saving.h"
#include "model/store/native-file.h"
#include "tests/awkward-shapes.h"
#include "tests/support.h"

#define ONE                                                                                        \
  "[{'ph':'X','name':'a','ts':0,'dur':0.002},{'ph':'X','name':'b','ts':0.002,'dur':0.002}]"
#define OTHER                                                                                      \
  "[{'ph':'X','name':'c','ts':0,'dur':0.001},{'ph':'X','name':'d','ts':0.001,'dur':0.003}]"
#define CHANGED "has changed since it was opened"

/* It is dated back, since a file's time moves only every few milliseconds. */
static char *
save (const char *name, LsCapture *taken)
{
  g_autoptr (LsCapture) capture = taken;
  char *path = ls_test_path (name);

  g_assert_true (ls_native_save (capture, path, NULL, NULL, NULL));
  g_assert_cmpint (utimensat (AT_FDCWD, path, (struct timespec[]){ { 1000 }, { 1000 } }, 0), ==, 0);
  return path;
}

static LsCapture *
load_many (void)
{
  g_autoptr (GBytes) trace =
      ls_awkward_shape_generate (ls_awkward_shape_find ("in-order"), 30000, NULL);

  return ls_test_load_bytes (trace);
}

static void
overwrite (const char *path, const char *other_path)
{
  g_autoptr (GBytes) other = ls_test_read_file (other_path);
  int fd = open (path, O_WRONLY | O_TRUNC | O_CLOEXEC);

  g_assert_true (ls_write_all (fd, g_bytes_get_data (other, NULL), g_bytes_get_size (other)));
  close (fd);
}

static void
cut (const char *path, const char *other_path)
{
  g_assert_cmpint (truncate (path, 100), ==, 0);
}

static void
replace (const char *path, const char *other_path)
{
  g_assert_cmpint (rename (other_path, path), ==, 0);
}

static void
remove_file (const char *path, const char *other_path)
{
  g_assert_cmpint (unlink (path), ==, 0);
}

static const struct Case
{
  const char *path;
  void (*change) (const char *path, const char *other_path);
  gboolean is_lost;
} cases[] = {
  { "/changing/overwritten", overwrite, TRUE },
  { "/changing/cut", cut, TRUE },
  { "/changing/replaced", replace, FALSE },
  { "/changing/deleted", remove_file, FALSE },
};

/* The other capture's block lies in the same place, and has a sound checksum. */
static void
test_open_capture (gconstpointer data)
{
  const struct Case *how = data;
  g_autofree char *path = save ("one.lanes", ls_test_load (ONE));
  g_autofree char *other_path = save ("other.lanes", ls_test_load (OTHER));
  g_autofree char *copy_path = ls_test_path ("copy");
  g_autoptr (LsCapture) capture = ls_load_path (path, NULL, NULL);
  g_autofree char *lanes = NULL;
  g_autofree char *problems = NULL;

  how->change (path, other_path);
  lanes = ls_test_dump_lanes (capture);
  problems = ls_test_dump_problems (capture);
  g_assert_cmpstr (lanes, ==, how->is_lost ? "Thread:" : "Thread: a[0,2) b[2,4)");
  g_assert_cmpstr (problems, ==, how->is_lost ? "read-failed:1" : "");

  for (guint way = 0; way < 4; way++)
    {
      LsSaveOptions options = { ls_scope_of_range (capture,
                                                   way % 2 ? LS_RANGE_ALL : (LsRange){ 1, 3 }),
                                .format = way / 2 ? LS_SAVE_CHROME_JSON : LS_SAVE_NATIVE };
      g_autoptr (GError) error = NULL;

      g_assert_cmpint (ls_save (&options, copy_path, &error), ==, !how->is_lost);
      g_assert_cmpint (g_file_test (copy_path, G_FILE_TEST_EXISTS), ==, !how->is_lost);
      g_assert_true (error == NULL || strstr (error->message, CHANGED) != NULL);
    }
}

/* The command has opened the file by the time that it opens the pipe, which is its second input. */
static void
test_command (void)
{
  g_autofree char *path = save ("one.lanes", load_many ());
  g_autofree char *pipe_path = ls_test_path ("pipe");
  g_autofree char *err = NULL;
  const char *script = "{ exec 3>\"$2\"; cp \"$1\" \"$1.copy\"; : >\"$1\"; cat \"$1.copy\" >&3; } &"
                       "exec \"$CLI\" compare \"$1\" \"$2\" >/dev/null";

  g_assert_cmpint (mkfifo (pipe_path, 0600), ==, 0);
  g_assert_cmpint (
      ls_test_run ((const char *[]){ "sh", "-c", script, "sh", path, pipe_path, NULL }, NULL, &err),
      ==, 1);
  g_assert_nonnull (strstr (err, CHANGED));
}

static void
kill_self (int number)
{
  (void) raise (SIGKILL);
}

static guint
count_entries (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

/* A limit on file size raises a signal at an exact byte, which the child turns into SIGKILL. */
static void
kill_during_save (const LsCapture *capture, const char *path, rlim_t at_byte)
{
  pid_t child = fork ();
  int status;

  if (child == 0)
    {
      (void) signal (SIGXFSZ, kill_self);
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ at_byte, at_byte });
      _exit (ls_native_save (capture, path, NULL, NULL, NULL));
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL);
}

static void
test_killed_save (void)
{
  g_autofree char *path = save ("old.lanes", load_many ());
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GBytes) old = ls_test_read_file (path);
  g_autoptr (LsCapture) capture = ls_load_path (path, NULL, NULL);
  const gsize places[] = { 0, 100, g_bytes_get_size (old) / 2, g_bytes_get_size (old) - 1 };
  int nameless = open (folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0600);

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autoptr (GBytes) left = NULL;

      kill_during_save (capture, path, places[i]);
      left = ls_test_read_file (path);
      g_assert_true (g_bytes_equal (left, old));
      g_assert_cmpuint (count_entries (folder), ==, nameless >= 0 ? 1 : 2 + i);
    }
  if (nameless >= 0)
    close (nameless);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  /* First, while there are no threads that a fork would leave behind. */
  g_test_add_func ("/changing/killed-save", test_killed_save);
  LS_TEST_ADD_CASES (cases, test_open_capture);
  g_test_add_func ("/changing/command", test_command);
  return g_test_run ();
}
