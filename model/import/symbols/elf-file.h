/* Opens the files that a capture names, and reads what identifies an ELF file. */
#pragma once

#include <gelf.h>
#include <stdio.h>

#include "model/import/symbols/build-id.h"
#include "model/import/symbols/inode.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Elf, elf_end)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (FILE, fclose)

/* NULL unless @path is a regular file: opening a device can act on it, and a pipe can block. */
FILE *ls_open_regular_text (const char *path);
/* The same, for an ELF file. @inode, unless NULL, must be the file's. Keeps no descriptor. */
Elf *ls_elf_open (const char *path, const LsInode *inode);

LsBuildId ls_elf_get_build_id (Elf *elf);
/* The section's content, or NULL if it has none in this file. @address may be NULL. */
Elf_Data *ls_elf_get_section (Elf *elf, const char *name, guint64 *address);
/* FALSE for a debug file, whose code and unwind tables are left out. */
gboolean ls_elf_has_code (Elf *elf);
gboolean ls_elf_has_lines (Elf *elf);
/* The value of the symbol @name, or 0. O(n). */
guint64 ls_elf_find_symbol (Elf *elf, const char *name);
