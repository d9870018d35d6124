#include "app/record/system/smaps.h"

#include <fcntl.h>
#include <unistd.h>

#include "app/record/system/readings.h"
#include "model/store/address-maps.h"

/* The program cannot map or unmap during one read. */
#define READ_BYTES 4096
#define N_FIELDS_BEFORE_NAME 4 /* permissions, offset, device, inode */

struct _LsSmaps
{
  int fd;
  GString *rest; /* of an unfinished line */
  GStringChunk *names;
  GArray *mappings;
  LsVma *current; /* NULL within one that is left out */
};

LsSmaps *
ls_smaps_open (const char *path)
{
  int fd = open (path, O_RDONLY | O_CLOEXEC);

  if (fd < 0)
    return NULL;
  return g_memdup2 (&(LsSmaps){ fd, g_string_new (NULL), g_string_chunk_new (READ_BYTES),
                                g_array_new (FALSE, FALSE, sizeof (LsVma)) },
                    sizeof (LsSmaps));
}

void
ls_smaps_free (LsSmaps *self)
{
  close (self->fd);
  g_string_free (self->rest, TRUE);
  g_string_chunk_free (self->names);
  g_array_unref (self->mappings);
  g_free (self);
}

/* "START-END rwxp OFFSET DEVICE INODE NAME" */
static void
start_mapping (LsSmaps *self, const char *line)
{
  GArray *mappings = self->mappings;
  char *at;
  LsVma vma = { g_ascii_strtoull (line, &at, 16) };

  self->current = NULL;
  vma.end = *at == '-' ? g_ascii_strtoull (at + 1, &at, 16) : 0;

  /* One that has grown between two reads is listed again. */
  if (mappings->len > 0)
    vma.start = MAX (vma.start, g_array_index (mappings, LsVma, mappings->len - 1).end);

  /* [vsyscall] lies in the kernel's half, and does not count towards any limit. */
  if (vma.end <= vma.start || vma.end > LS_ADDRESS_SPACE_MAX_BYTES
      || strlen (at) < strlen (" rwxp"))
    return;
  at++;
  vma.is_accessible = !g_str_has_prefix (at, "---");
  vma.is_executable = at[2] == 'x';
  vma.is_shared = at[3] == 's';
  for (int i = 0; i < N_FIELDS_BEFORE_NAME; i++)
    {
      at += strcspn (at, " ");
      at += strspn (at, " ");
    }
  vma.name = g_string_chunk_insert_const (self->names, at);
  g_array_append_val (mappings, vma);
  self->current = &g_array_index (mappings, LsVma, mappings->len - 1);
}

static void
add_size (const LsVma *vma, guint64 *sum_bytes, const char *line)
{
  double size_bytes = ls_parse_amount (strchr (line, ':') + 1);

  if (size_bytes > 0)
    *sum_bytes =
        (guint64) fmin ((double) *sum_bytes + size_bytes, (double) (vma->end - vma->start));
}

static void
add_line (LsSmaps *self, const char *line)
{
  LsVma *vma = self->current;

  if (g_ascii_isxdigit (*line) && !g_ascii_isupper (*line))
    start_mapping (self, line);
  else if (vma == NULL)
    return;
  else if (g_str_has_prefix (line, "Rss:") || g_str_has_prefix (line, "Private_Hugetlb:")
           || g_str_has_prefix (line, "Shared_Hugetlb:"))
    add_size (vma, &vma->resident_bytes, line);
  else if (g_str_has_prefix (line, "Swap:"))
    add_size (vma, &vma->swapped_bytes, line);
  else if (g_str_has_prefix (line, "VmFlags:"))
    vma->avoids_huge_pages = strstr (line, " nh") != NULL;
}

gboolean
ls_smaps_read_more (LsSmaps *self)
{
  char buffer[READ_BYTES];
  gssize count = read (self->fd, buffer, sizeof buffer);
  char *line;

  if (count <= 0)
    return FALSE;
  line = g_string_append_len (self->rest, buffer, count)->str;
  for (char *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    {
      *end = '\0';
      add_line (self, line);
    }
  g_string_erase (self->rest, 0, line - self->rest->str);
  return TRUE;
}

const GArray *
ls_smaps_get_mappings (const LsSmaps *self)
{
  return self->mappings;
}
