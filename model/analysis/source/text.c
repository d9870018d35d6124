#include "model/analysis/source/text.h"

#include <glib/gi18n.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/analysis/source/search.h"
#include "model/base/regular-file.h"
#include "model/base/text.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"
#define TAB_COLUMNS 8
#define MAX_LINES 1000000
#define MAX_LINE_CHARACTERS 400
#define MAX_PATH_CHARACTERS 200
#define MAX_CHARACTER_BYTES 4

/* NULL unless it is text of a bounded size. */
static char *
read_file (const char *path, gint64 *modified_s)
{
  int fd = ls_open_regular (path, 1);
  g_autofree char *content = NULL;
  struct stat status;
  gssize size = 0;

  if (fd < 0)
    return NULL;
  if (fstat (fd, &status) == 0 && status.st_size <= LS_SOURCE_TEXT_MAX_BYTES)
    {
      *modified_s = status.st_mtime;
      content = g_malloc0 ((gsize) status.st_size + 1);
      size = read (fd, content, (gsize) status.st_size);
    }
  close (fd);
  return size > 0 && strlen (content) == (gsize) size ? g_steal_pointer (&content) : NULL;
}

static char *
dup_shown_line (const char *start, gsize length, GString *buffer)
{
  gsize column = 0;

  g_string_truncate (buffer, 0);
  for (gsize i = 0; i < length && buffer->len <= (gsize) MAX_LINE_CHARACTERS * MAX_CHARACTER_BYTES;
       i++)
    if (start[i] == '\t')
      do
        g_string_append_c (buffer, ' ');
      while (++column % TAB_COLUMNS != 0);
    else
      {
        g_string_append_c (buffer, start[i]);
        /* A character's later bytes take no column. */
        column += (start[i] & 0xc0) != 0x80;
      }
  return ls_text_dup_line (buffer->str, MAX_LINE_CHARACTERS);
}

/* Compilers end a line at LF, CR LF or CR. */
static void
split_lines (GPtrArray *lines, const char *at, GCancellable *cancellable)
{
  g_autoptr (GString) buffer = g_string_new (NULL);

  at += g_str_has_prefix (at, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0;
  while (*at != '\0' && lines->len < MAX_LINES && !g_cancellable_is_cancelled (cancellable))
    {
      gsize length = strcspn (at, "\r\n");

      g_ptr_array_add (lines, dup_shown_line (at, length, buffer));
      at += length;
      at += at[0] == '\r' && at[1] == '\n' ? 2 : *at != '\0';
    }
  if (*at != '\0')
    g_ptr_array_set_size (lines, 0);
}

LsSourceText *
ls_source_text_load (const LsSourceSearch *search, GCancellable *cancellable)
{
  LsSourceText *self = g_atomic_rc_box_new0 (LsSourceText);
  g_autofree char *content = NULL;

  self->lines = g_ptr_array_new_with_free_func (g_free);
  self->path = ls_source_search_run (search, cancellable);
  if (self->path != NULL)
    content = read_file (self->path, &self->modified_s);
  if (content != NULL)
    split_lines (self->lines, content, cancellable);
  return self;
}

LsSourceText *
ls_source_text_ref (LsSourceText *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_text (gpointer data)
{
  LsSourceText *self = data;

  g_free (self->path);
  g_ptr_array_unref (self->lines);
}

void
ls_source_text_unref (LsSourceText *self)
{
  g_atomic_rc_box_release_full (self, clear_text);
}

gboolean
ls_source_text_is_current (const LsSourceText *self)
{
  struct stat status;

  return self->path != NULL && stat (self->path, &status) == 0
         && status.st_mtime == self->modified_s;
}

static char *
dup_absence (const LsSourceSearch *search)
{
  g_autofree char *path = ls_text_dup_line (search->recorded_path, MAX_PATH_CHARACTERS);
  g_autofree char *folder =
      ls_text_dup_line (search->folder ? search->folder : "", MAX_PATH_CHARACTERS);

  if (*folder == '\0')
    return g_strdup_printf (
        g_path_is_absolute (path)
            ? _ ("There is no file “%s” here. Choose a source folder that has it.")
            : _ ("The capture does not say where “%s” is. Choose a source folder that has it."),
        path);
  return g_strdup_printf (
      g_path_is_absolute (path)
          ? _ ("There is no file “%s” here, and no clear match under “%s”. Choose another source "
               "folder.")
          : _ ("“%s” has no clear match under “%s”. Choose another source folder."),
      path, folder);
}

char *
ls_source_text_dup_warning (const LsSourceText *self, const LsSourceSearch *search,
                            gint64 source_time_s, guint32 last_number)
{
  g_autofree char *path = self->path ? ls_text_dup_line (self->path, MAX_PATH_CHARACTERS) : NULL;

  if (path == NULL)
    return dup_absence (search);
  if (self->lines->len == 0)
    return g_strdup_printf (
        _ ("“%s” is not shown: it is empty, unreadable, too large or not text."), path);
  if (last_number > self->lines->len)
    return g_strdup_printf (
        _ ("“%s” ends before line %u, which has samples. It is not the version that was compiled."),
        path, last_number);
  if (source_time_s > 0 && self->modified_s > source_time_s)
    return g_strdup_printf (_ ("“%s” is newer than the capture, so its lines may have moved."),
                            path);
  return NULL;
}
