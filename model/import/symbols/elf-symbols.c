/* Functions from the symbol tables of an ELF file. */
#include <lzma.h>

#include "model/import/symbols/elf-file.h"
#include "model/import/symbols/functions.h"

#define MAX_PACKED_TABLE_BYTES ((gsize) 128 << 20)
#define FIRST_PACKED_TABLE_BYTES ((gsize) 1 << 20)

static void
add_table (LsFunctions *self, Elf *elf, Elf_Scn *section, const GElf_Shdr *header)
{
  Elf_Data *data = elf_getdata (section, NULL);
  GElf_Ehdr file;
  GElf_Sym symbol;
  /* The lowest bit of a 32-bit Arm address selects the instruction set. */
  guint64 mode_bit = gelf_getehdr (elf, &file) != NULL && file.e_machine == EM_ARM;

  for (int i = 0; data != NULL && gelf_getsym (data, i, &symbol) != NULL; i++)
    {
      int type = GELF_ST_TYPE (symbol.st_info), binding = GELF_ST_BIND (symbol.st_info);
      const char *name = elf_strptr (elf, header->sh_link, symbol.st_name);
      g_autofree char *unversioned = NULL;

      /* A symbol without a size would lend its name to whatever follows it. */
      if ((type != STT_FUNC && type != STT_GNU_IFUNC) || symbol.st_shndx == SHN_UNDEF
          || symbol.st_size == 0 || name == NULL || *name == '\0')
        continue;
      unversioned = g_strndup (name, strcspn (name, "@"));
      ls_functions_add (self, symbol.st_value & ~mode_bit, symbol.st_size, unversioned,
                        binding == STB_GLOBAL  ? 3
                        : binding == STB_LOCAL ? 2
                                               : 1);
    }
}

static void
add_tables (LsFunctions *self, Elf *elf)
{
  GElf_Shdr header;

  for (Elf_Scn *section = elf_nextscn (elf, NULL); section; section = elf_nextscn (elf, section))
    if (gelf_getshdr (section, &header)
        && (header.sh_type == SHT_SYMTAB || header.sh_type == SHT_DYNSYM))
      add_table (self, elf, section, &header);
}

/* Fedora and Android keep the local symbols in a small ELF file, packed with xz. */
static void
add_packed_tables (LsFunctions *self, const Elf_Data *packed)
{
  lzma_ret result = LZMA_BUF_ERROR;

  for (gsize room = FIRST_PACKED_TABLE_BYTES;
       result == LZMA_BUF_ERROR && room <= MAX_PACKED_TABLE_BYTES; room *= 2)
    {
      g_autofree guint8 *image = g_malloc (room);
      g_autoptr (Elf) elf = NULL;
      uint64_t memory_limit = MAX_PACKED_TABLE_BYTES;
      size_t used = 0, size = 0;

      result = lzma_stream_buffer_decode (&memory_limit, 0, NULL, packed->d_buf, &used,
                                          packed->d_size, image, &size, room);
      if (result == LZMA_OK && (elf = elf_memory ((char *) image, size)) != NULL)
        add_tables (self, elf);
    }
}

void
ls_functions_add_symbols (LsFunctions *self, Elf *elf)
{
  const Elf_Data *packed = ls_elf_get_section (elf, ".gnu_debugdata", NULL);

  add_tables (self, elf);
  if (packed != NULL)
    add_packed_tables (self, packed);
}
