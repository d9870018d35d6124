/* From a module's addresses to source lines, by its DWARF. A compilation unit is read when the
 * first address falls into it, and each address is looked up once. */
#pragma once

#include <elfutils/libdw.h>

#include "model/builder/builder.h"

typedef struct _LsLineTable LsLineTable;

/* Borrows both. */
LsLineTable *ls_line_table_new (Dwarf *dwarf, LsBuilder *builder);
void ls_line_table_free (LsLineTable *self);

/* As from ls_builder_intern_line(); 0 if it is not known. For inlined code it is the line of the
 * outermost call, which lies in the function that the symbol table names. */
guint32 ls_line_table_find (LsLineTable *self, guint64 address);
