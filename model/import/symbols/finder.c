#include "model/import/symbols/finder.h"

#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "model/import/symbols/debuginfod.h"

#define SYSTEM_DEBUG_FOLDER "/usr/lib/debug"

/* "@folder/.build-id/ab/cdef@suffix", for an id that is known. */
static char *
dup_id_path (const char *folder, const LsBuildId *id, const char *suffix)
{
  GString *path = g_string_new (folder);

  g_string_append (path, "/.build-id/");
  for (guint i = 0; i < id->size; i++)
    g_string_append_printf (path, i == 0 ? "%02x/" : "%02x", id->bytes[i]);
  return g_string_free (g_string_append (path, suffix), FALSE);
}

/* perf keeps a copy of each sampled file here, which outlives a rebuild or an upgrade. */
static char *
dup_perf_cache_path (const LsBuildId *id, const char *suffix)
{
  g_autofree char *cache = g_build_filename (g_get_home_dir (), ".debug", NULL);

  return dup_id_path (cache, id, suffix);
}

static void
add_user_paths (const LsFinder *self, const LsFileIdentity *file, const char *suffix,
                GPtrArray *paths)
{
  g_autofree char *name = g_path_get_basename (file->path);

  for (const char *const *folder = self->symbol_path; folder && *folder; folder++)
    {
      if (file->build_id.size > 0)
        {
          g_ptr_array_add (paths, dup_id_path (*folder, &file->build_id, suffix));
          g_ptr_array_add (paths, dup_id_path (*folder, &file->build_id, "/elf"));
        }
      /* A path that climbs out of the folder is not one that the user vouches for. */
      if (strstr (file->path, "../") == NULL)
        g_ptr_array_add (paths, g_strconcat (*folder, "/", file->path, suffix, NULL));
      g_ptr_array_add (paths, g_strconcat (*folder, "/", name, suffix, NULL));
    }
}

static gboolean
has_id (Elf *elf, const LsBuildId *wanted)
{
  LsBuildId id = ls_elf_get_build_id (elf);

  return wanted->size == 0 || ls_build_id_equal (&id, wanted);
}

static gboolean
has_symbol_table (Elf *elf)
{
  return ls_elf_get_section (elf, ".symtab", NULL) != NULL;
}

static Elf *
open_first (const GPtrArray *paths, const LsBuildId *id, gboolean (*is_useful) (Elf *elf))
{
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (Elf) elf = ls_elf_open (paths->pdata[i], NULL);

      if (elf != NULL && has_id (elf, id) && is_useful (elf))
        return g_steal_pointer (&elf);
    }
  return NULL;
}

static Elf *
download (const LsFinder *self, const LsBuildId *id, LsDownload what)
{
  g_autofree char *path =
      self->uses_debuginfod && id->size > 0 ? ls_debuginfod_fetch (id, what, self->builder) : NULL;
  g_autoptr (Elf) elf = path ? ls_elf_open (path, NULL) : NULL;

  return elf != NULL && has_id (elf, id) ? g_steal_pointer (&elf) : NULL;
}

Elf *
ls_finder_open_binary (const LsFinder *self, const LsFileIdentity *file)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  const LsBuildId *id = &file->build_id;
  gboolean has_path = g_path_is_absolute (file->path);
  Elf *elf = NULL;

  if (id->size == 0 && has_path && file->inode.number != 0)
    elf = ls_elf_open (file->path, &file->inode);
  if (elf != NULL)
    return elf;
  add_user_paths (self, file, "", paths);
  if (id->size > 0)
    {
      if (has_path)
        g_ptr_array_add (paths, g_strdup (file->path));
      g_ptr_array_add (paths, dup_perf_cache_path (id, has_path ? "/elf" : "/vdso"));
      g_ptr_array_add (paths, dup_perf_cache_path (id, ""));
    }
  elf = open_first (paths, id, ls_elf_has_code);
  return elf ? elf : download (self, id, LS_DOWNLOAD_BINARY);
}

static Elf *
open_debug_file (const LsFinder *self, const LsFileIdentity *file, gboolean (*is_useful) (Elf *elf))
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *folder = g_path_get_dirname (file->path);
  g_autofree char *name = g_path_get_basename (file->path);
  const LsBuildId *id = &file->build_id;
  Elf *elf;

  add_user_paths (self, file, ".debug", paths);
  add_user_paths (self, file, "", paths);
  if (id->size > 0)
    {
      g_ptr_array_add (paths, dup_id_path (SYSTEM_DEBUG_FOLDER, id, ".debug"));
      g_ptr_array_add (paths, dup_perf_cache_path (id, "/debug"));
      g_ptr_array_add (paths, dup_perf_cache_path (id, "/elf"));
    }
  if (id->size > 0 && g_path_is_absolute (file->path))
    {
      g_ptr_array_add (paths, g_strconcat (file->path, ".debug", NULL));
      g_ptr_array_add (paths, g_strconcat (folder, "/.debug/", name, ".debug", NULL));
      g_ptr_array_add (paths, g_strconcat (SYSTEM_DEBUG_FOLDER, file->path, ".debug", NULL));
    }
  elf = open_first (paths, id, is_useful);
  return elf ? elf : download (self, id, LS_DOWNLOAD_DEBUG_FILE);
}

Elf *
ls_finder_open_debug_file (const LsFinder *self, const LsFileIdentity *file)
{
  return open_debug_file (self, file, has_symbol_table);
}

Elf *
ls_finder_open_line_file (const LsFinder *self, const LsFileIdentity *file)
{
  return open_debug_file (self, file, ls_elf_has_lines);
}

static gboolean
is_running_release (const LsFinder *self)
{
  struct utsname system;

  return uname (&system) == 0 && g_strcmp0 (system.release, self->kernel_release) == 0;
}

Elf *
ls_finder_open_vdso (const LsFinder *self, const LsBuildId *build_id, char **image)
{
  const ElfW (Ehdr) *header = (gconstpointer) getauxval (AT_SYSINFO_EHDR);
  g_autoptr (Elf) elf = NULL;
  gsize size;

  if (header == NULL || (build_id->size == 0 && !is_running_release (self)))
    return NULL;
  size = header->e_shoff + (gsize) header->e_shnum * header->e_shentsize;
  *image = g_memdup2 (header, size);
  elf_version (EV_CURRENT);
  elf = elf_memory (*image, size);
  return elf != NULL && has_id (elf, build_id) ? g_steal_pointer (&elf) : NULL;
}

static gboolean
is_running_kernel (const LsFinder *self, const LsBuildId *id)
{
  g_autofree char *notes = NULL;
  gsize size;

  if (id->size == 0)
    return is_running_release (self);
  return g_file_get_contents ("/sys/kernel/notes", &notes, &size, NULL)
         && memmem (notes, size, id->bytes, id->size) != NULL;
}

static FILE *
open_in_symbol_path (const LsFinder *self, const char *name)
{
  FILE *file = NULL;

  for (const char *const *folder = self->symbol_path; file == NULL && folder && *folder; folder++)
    {
      g_autofree char *path = g_build_filename (*folder, name, NULL);

      file = ls_open_regular_text (path);
    }
  return file;
}

FILE *
ls_finder_open_kallsyms (const LsFinder *self, const LsBuildId *kernel)
{
  g_autofree char *cached = kernel->size > 0 ? dup_perf_cache_path (kernel, "/kallsyms") : NULL;
  FILE *file = open_in_symbol_path (self, "kallsyms");

  if (file == NULL && cached != NULL)
    file = ls_open_regular_text (cached);
  if (file == NULL && is_running_kernel (self, kernel))
    file = ls_open_regular_text ("/proc/kallsyms");
  return file;
}

FILE *
ls_finder_open_jit_map (const LsFinder *self, gint64 pid)
{
  g_autofree char *name = g_strdup_printf ("perf-%" G_GINT64_FORMAT ".map", pid);
  /* The convention is this folder, whatever TMPDIR says. */
  g_autofree char *path = g_build_filename ("/tmp", name, NULL);
  FILE *file = open_in_symbol_path (self, name);
  struct stat status;

  /* Anyone may write there, so another user's file is not believed. */
  if (file == NULL && lstat (path, &status) == 0
      && (status.st_uid == 0 || status.st_uid == geteuid ()))
    file = ls_open_regular_text (path);
  return file;
}
