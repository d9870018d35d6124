#include "app/record/cpu/mappings.h"

#include <elf.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#include "app/record/cpu/task-files.h"
#include "app/record/proc-files.h"

#define MAX_VDSO_BYTES ((guint64) 256 << 10)
/* Where Flatpak and Steam's runtime show the host's files, such as its drivers. */
#define HOST_FOLDER "/run/host"

struct _LsMappings
{
  LsSession *session;
  GHashTable *listed;    /* by pid, a set of lines */
  gboolean has_vdsos[2]; /* of 32-bit programs, and of 64-bit ones */
};

LsMappings *
ls_mappings_new (LsSession *session)
{
  LsMappings self = { session, g_hash_table_new_full (NULL, NULL, NULL,
                                                      (GDestroyNotify) g_hash_table_unref) };

  return g_memdup2 (&self, sizeof self);
}

void
ls_mappings_free (LsMappings *self)
{
  g_hash_table_unref (self->listed);
  g_free (self);
}

/* It is no file, and the same for all programs of one width. */
static void
add_vdso (LsMappings *self, int pid, gint64 time_ns, const LsMapping *mapping)
{
  gboolean is_wide = mapping->start > G_MAXUINT32;
  gconstpointer own = (gconstpointer) getauxval (AT_SYSINFO_EHDR);
  g_autofree guint8 *image = NULL;

  if (self->has_vdsos[is_wide] || mapping->offset != 0 || mapping->size < EI_NIDENT
      || mapping->size > MAX_VDSO_BYTES)
    return;
  image = g_malloc0 (mapping->size);
  /* The recorder's own will do, also where the program is gone or may not be read. */
  if (is_wide && own != NULL)
    {
      const Elf64_Ehdr *header = own;

      memcpy (image, own,
              MIN (header->e_shoff + (gsize) header->e_shnum * header->e_shentsize, mapping->size));
    }
  else
    ls_task_read_memory (pid, mapping->start, image, mapping->size);
  self->has_vdsos[is_wide] = memcmp (image, ELFMAG, SELFMAG) == 0;
  if (self->has_vdsos[is_wide])
    ls_journal_write (self->session->journal,
                      (LsEntry){ (guint32) mapping->size, LS_ENTRY_VDSO, .time_ns = time_ns }, NULL,
                      image);
}

/* On a layered file system, the kernel may tell another number than the file will show later. */
static LsInode
find_inode (int pid, const LsMapping *mapping)
{
  g_autofree char *path = g_strdup_printf ("/proc/%d/root%s", pid, mapping->path);
  struct stat status;

  if (mapping->inode.number == 0 || stat (path, &status) != 0
      || status.st_ino == mapping->inode.number)
    return mapping->inode;
  return (LsInode){ status.st_ino };
}

void
ls_mappings_add (LsMappings *self, int pid, gint64 time_ns, const LsMapping *mapping)
{
  LsInode inode = find_inode (pid, mapping);
  const guint64 numbers[] = { mapping->start, mapping->size, mapping->offset, inode.number,
                              inode.generation };
  const char *path = mapping->path;

  if (g_str_equal (path, LS_VDSO_PATH))
    add_vdso (self, pid, time_ns, mapping);
  if (g_str_has_prefix (path, HOST_FOLDER "/") && !g_file_test (path, G_FILE_TEST_EXISTS))
    path += strlen (HOST_FOLDER);
  ls_journal_write (self->session->journal,
                    (LsEntry){ (guint32) strlen (path), LS_ENTRY_MAPPING, G_N_ELEMENTS (numbers),
                               pid, pid, time_ns },
                    numbers, path);
}

/* "START-END rwxp OFFSET DEVICE INODE PATH". FALSE unless it is executable. */
static gboolean
parse_line (char *line, LsMapping *mapping)
{
  const char *rights = strchr (line, ' ');
  char *at;

  if (rights == NULL || strnlen (rights, strlen (" rwxp ")) < strlen (" rwxp ")
      || rights[strlen (" rw")] != 'x')
    return FALSE;
  *mapping = (LsMapping){ g_ascii_strtoull (line, &at, 16) };
  mapping->size = g_ascii_strtoull (at + 1, &at, 16) - mapping->start;
  mapping->offset = g_ascii_strtoull (rights + strlen (" rwxp "), &at, 16);
  at += strspn (at, " ");
  mapping->inode.number = g_ascii_strtoull (at + strcspn (at, " "), &at, 10);
  mapping->path = at + strspn (at, " ");
  return TRUE;
}

/* A main thread that has left the others running has no memory of its own. */
static char *
read_maps (int pid)
{
  g_autoptr (GArray) tids = g_array_new (FALSE, FALSE, sizeof (int));
  char *text = ls_proc_read ("/proc/%d/maps", pid);

  if (text == NULL || *text != '\0')
    return text;
  g_free (text);
  ls_proc_list_ids (tids, "/proc/%d/task", pid);
  return tids->len > 1 ? ls_proc_read ("/proc/%d/task/%d/maps", pid, g_array_index (tids, int, 1))
                       : NULL;
}

void
ls_mappings_scan (LsMappings *self, int pid, gint64 time_ns)
{
  g_autofree char *text = read_maps (pid);
  GHashTable *before = g_hash_table_lookup (self->listed, GINT_TO_POINTER (pid));
  GHashTable *lines = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  LsMapping mapping;

  for (char *rest = text, *line; (line = strsep (&rest, "\n")) != NULL;)
    if (parse_line (line, &mapping))
      {
        if (before == NULL || !g_hash_table_contains (before, line))
          ls_mappings_add (self, pid, time_ns, &mapping);
        g_hash_table_add (lines, g_strdup (line));
      }
  g_hash_table_insert (self->listed, GINT_TO_POINTER (pid), lines);
}

void
ls_mappings_forget (LsMappings *self, int pid)
{
  g_hash_table_remove (self->listed, GINT_TO_POINTER (pid));
}
