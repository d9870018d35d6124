/* Function boundaries from .eh_frame. libdw splits it into entries, but leaves their addresses
 * encoded, and its own ranges are those of rows within a function. */
#include <dwarf.h>
#include <elfutils/libdw.h>

#include "model/import/symbols/elf-file.h"
#include "model/import/symbols/functions.h"

#define FORMAT_MASK 0x0f
#define BASE_MASK 0xf0

typedef struct
{
  const guint8 *at;
  const guint8 *end;
  guint word_bytes;
} Reader;

/* FALSE also for the variable-length formats, which no linker uses for addresses. */
static gboolean
read_encoded (Reader *reader, guint encoding, guint64 *value)
{
  static const guint8 sizes[FORMAT_MASK + 1] = {
    [DW_EH_PE_udata2] = 2, [DW_EH_PE_udata4] = 4, [DW_EH_PE_udata8] = 8,
    [DW_EH_PE_sdata2] = 2, [DW_EH_PE_sdata4] = 4, [DW_EH_PE_sdata8] = 8,
  };
  guint format = encoding & FORMAT_MASK;
  guint size = format == DW_EH_PE_absptr ? reader->word_bytes : sizes[format];

  if (size == 0 || reader->end - reader->at < (gssize) size)
    return FALSE;
  *value = 0;
  memcpy (value, reader->at, size);
  *value = GUINT64_FROM_LE (*value);
  if ((format & DW_EH_PE_signed) && size < sizeof *value && *value >> (size * 8 - 1))
    *value |= G_MAXUINT64 << (size * 8);
  reader->at += size;
  return TRUE;
}

/* How the entries that share @common write their addresses. */
static guint
find_encoding (const Dwarf_CIE *common, guint word_bytes)
{
  Reader reader = { common->augmentation_data, NULL, word_bytes };
  guint64 personality;

  if (common->augmentation[0] != 'z' || reader.at == NULL)
    return DW_EH_PE_absptr;
  reader.end = reader.at + common->augmentation_data_size;
  for (const char *letter = common->augmentation + 1; *letter && reader.at < reader.end; letter++)
    {
      guint encoding = strchr ("LPR", *letter) ? *reader.at++ : 0;

      if (*letter == 'R')
        return encoding;
      if (*letter == 'P' && !read_encoded (&reader, encoding, &personality))
        return DW_EH_PE_omit;
    }
  return DW_EH_PE_absptr;
}

static void
add_range (LsFunctions *self, Reader *reader, guint encoding, guint64 own_address)
{
  guint base = encoding & BASE_MASK;
  guint64 start, size;

  if ((base == DW_EH_PE_absptr || base == DW_EH_PE_pcrel) && read_encoded (reader, encoding, &start)
      && read_encoded (reader, encoding, &size) && size > 0)
    ls_functions_add (self, base == DW_EH_PE_pcrel ? own_address + start : start, size, NULL, 0);
}

void
ls_functions_add_unwind_ranges (LsFunctions *self, Elf *elf)
{
  const guint8 *identity = (const guint8 *) elf_getident (elf, NULL);
  guint word_bytes = gelf_getclass (elf) == ELFCLASS32 ? 4 : 8;
  guint64 address;
  Elf_Data *data = ls_elf_get_section (elf, ".eh_frame", &address);
  Dwarf_CFI_Entry entry, common;
  Dwarf_Off next, ignored;

  if (data == NULL || identity == NULL || identity[EI_DATA] != ELFDATA2LSB)
    return;
  for (Dwarf_Off at = 0; dwarf_next_cfi (identity, data, true, at, &next, &entry) == 0; at = next)
    if (!dwarf_cfi_cie_p (&entry) && entry.fde.CIE_pointer < data->d_size
        && dwarf_next_cfi (identity, data, true, entry.fde.CIE_pointer, &ignored, &common) == 0
        && dwarf_cfi_cie_p (&common))
      {
        Reader reader = { entry.fde.start, entry.fde.end, word_bytes };

        add_range (self, &reader, find_encoding (&common.cie, word_bytes),
                   address + (guint64) (entry.fde.start - (const guint8 *) data->d_buf));
      }
}
