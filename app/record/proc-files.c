#include "app/record/proc-files.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define READ_BYTES 4096

char *
ls_proc_read (const char *format, ...)
{
  g_autofree char *path = NULL;
  char buffer[READ_BYTES];
  va_list arguments;
  GString *content;
  gssize count;
  int fd;

  va_start (arguments, format);
  path = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (fd < 0)
    return NULL;
  content = g_string_new (NULL);
  while ((count = read (fd, buffer, sizeof buffer)) > 0)
    g_string_append_len (content, buffer, count);
  close (fd);
  return g_string_free (content, count < 0);
}

void
ls_proc_list_ids (GArray *ids, const char *format, ...)
{
  g_autofree char *path = NULL;
  g_autoptr (GDir) folder = NULL;
  va_list arguments;
  guint64 number;

  va_start (arguments, format);
  path = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  folder = g_dir_open (path, 0, NULL);
  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
    if (g_ascii_string_to_unsigned (name, 10, 0, G_MAXINT, &number, NULL))
      g_array_append_vals (ids, &(int){ (int) number }, 1);
}

const char *
ls_proc_skip_name (const char *stat)
{
  const char *end = stat ? strrchr (stat, ')') : NULL;

  return end != NULL && end[1] == ' ' && end[2] != '\0' ? end + 2 : NULL;
}

char *
ls_proc_dup_value (const char *text, const char *key)
{
  for (const char *line = text; line != NULL; line = strchr (line, '\n'), line += line != NULL)
    {
      const char *value = g_str_has_prefix (line, key) ? line + strlen (key) : "";

      value += strspn (value, " \t");
      if (*value == ':' || *value == '=')
        return g_strstrip (g_strndup (value + 1, strcspn (value + 1, "\n")));
    }
  return NULL;
}
