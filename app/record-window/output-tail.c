#include "app/record-window/output-tail.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/text.h"

#define KEPT_BYTES 4096
#define MAX_LINES 20
#define COLOR_PATTERN "\x1b\\[[0-9;]*[mK]|\r"

int
ls_output_tail_open (GError **error)
{
  g_autofree char *path = NULL;
  int fd = g_file_open_tmp ("lanescope-output-XXXXXX", &path, error);

  if (fd < 0)
    return -1;
  unlink (path);
  fcntl (fd, F_SETFD, FD_CLOEXEC);
  fcntl (fd, F_SETFL, O_APPEND);
  return fd;
}

static off_t
find_start (int fd)
{
  struct stat status;

  return fstat (fd, &status) == 0 ? MAX (status.st_size - KEPT_BYTES, 0) : 0;
}

void
ls_output_tail_trim (int fd)
{
  off_t start = find_start (fd);

  if (start > 0)
    fallocate (fd, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, start);
}

char *
ls_output_tail_dup_text (int fd)
{
  char bytes[KEPT_BYTES];
  off_t start = find_start (fd);
  gssize size = pread (fd, bytes, sizeof bytes, start);
  g_autofree char *valid = g_utf8_make_valid (bytes, MAX (size, 0));
  g_autoptr (GRegex) colors = g_regex_new (COLOR_PATTERN, 0, 0, NULL);
  g_autofree char *plain = g_regex_replace_literal (colors, valid, -1, 0, "", 0, NULL);
  g_auto (GStrv) lines = g_strsplit (g_strchomp (plain), "\n", 0);
  int n_lines = (int) g_strv_length (lines);
  int n_cut = start > 0 && n_lines > 1;
  g_autofree char *last = g_strjoinv ("\n", lines + MAX (n_lines - MAX_LINES, n_cut));

  return ls_text_dup_paragraph (last, 0);
}
