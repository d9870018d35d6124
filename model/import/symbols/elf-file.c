#include "model/import/symbols/elf-file.h"

#include <elfutils/libdwelf.h>
#include <linux/fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "model/base/regular-file.h"

FILE *
ls_open_regular_text (const char *path)
{
  int fd = ls_open_regular (path, 0);
  FILE *file = fd >= 0 ? fdopen (fd, "r") : NULL;

  if (fd >= 0 && file == NULL)
    close (fd);
  return file;
}

static gboolean
has_inode (int fd, const LsInode *inode)
{
  struct stat status;
  long generation = 0;

  if (fstat (fd, &status) != 0 || status.st_ino != inode->number)
    return FALSE;
  /* Not every file system tells the generation. */
  return inode->generation == 0 || ioctl (fd, FS_IOC_GETVERSION, &generation) != 0
         || (guint32) generation == inode->generation;
}

Elf *
ls_elf_open (const char *path, const LsInode *inode)
{
  /* The size also keeps out the files of /proc, which pass for regular and empty. */
  int fd = ls_open_regular (path, sizeof (Elf32_Ehdr));
  Elf *elf;

  if (fd < 0)
    return NULL;
  elf_version (EV_CURRENT);
  elf = inode == NULL || has_inode (fd, inode) ? elf_begin (fd, ELF_C_READ_MMAP, NULL) : NULL;
  if (elf != NULL && (elf_kind (elf) != ELF_K_ELF || elf_cntl (elf, ELF_C_FDREAD) != 0))
    g_clear_pointer (&elf, elf_end);
  close (fd);
  return elf;
}

LsBuildId
ls_elf_get_build_id (Elf *elf)
{
  const void *bytes;
  gssize size = dwelf_elf_gnu_build_id (elf, &bytes);

  return size > 0 ? ls_build_id_make (bytes, (gsize) size) : (LsBuildId){ 0 };
}

Elf_Data *
ls_elf_get_section (Elf *elf, const char *name, guint64 *address)
{
  GElf_Shdr header;
  size_t names;

  if (elf_getshdrstrndx (elf, &names) != 0)
    return NULL;
  for (Elf_Scn *section = elf_nextscn (elf, NULL); section; section = elf_nextscn (elf, section))
    if (gelf_getshdr (section, &header)
        && g_strcmp0 (elf_strptr (elf, names, header.sh_name), name) == 0)
      {
        Elf_Data *data = elf_rawdata (section, NULL);

        if (address != NULL)
          *address = header.sh_addr;
        return data != NULL && data->d_buf != NULL ? data : NULL;
      }
  return NULL;
}

gboolean
ls_elf_has_code (Elf *elf)
{
  GElf_Shdr header;

  for (Elf_Scn *section = elf_nextscn (elf, NULL); section; section = elf_nextscn (elf, section))
    if (gelf_getshdr (section, &header) && (header.sh_flags & SHF_EXECINSTR))
      return header.sh_type != SHT_NOBITS;
  return TRUE;
}

gboolean
ls_elf_has_lines (Elf *elf)
{
  return ls_elf_get_section (elf, ".debug_line", NULL) != NULL
         || ls_elf_get_section (elf, ".zdebug_line", NULL) != NULL;
}

guint64
ls_elf_find_symbol (Elf *elf, const char *name)
{
  GElf_Shdr header;
  GElf_Sym symbol;

  for (Elf_Scn *section = elf_nextscn (elf, NULL); section; section = elf_nextscn (elf, section))
    if (gelf_getshdr (section, &header) && header.sh_type == SHT_SYMTAB)
      for (int i = 0; gelf_getsym (elf_getdata (section, NULL), i, &symbol) != NULL; i++)
        if (g_strcmp0 (elf_strptr (elf, header.sh_link, symbol.st_name), name) == 0)
          return symbol.st_value;
  return 0;
}
