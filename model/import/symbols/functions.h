/* Address ranges of functions, in a table that is filled, sorted once and then searched. */
#pragma once

#include <glib.h>
#include <libelf.h>
#include <stdio.h>

typedef struct
{
  guint64 start;
  guint64 end;
  const char *name; /* mangled; NULL for a function known only by its unwind range */
  guint32 rank;     /* of those with one start, the highest stays */
  guint32 label;    /* 0, for the user to fill in */
} LsFunction;

typedef struct _LsFunctions LsFunctions;

LsFunctions *ls_functions_new (void);
void ls_functions_free (LsFunctions *self);

/* Copies @name. With a @size of 0, the function ends where the next one starts. */
void ls_functions_add (LsFunctions *self, guint64 start, guint64 size, const char *name,
                       guint32 rank);
/* From the symbol tables, a packed one in .gnu_debugdata included. */
void ls_functions_add_symbols (LsFunctions *self, Elf *elf);
/* From .eh_frame, which stripping leaves in place. */
void ls_functions_add_unwind_ranges (LsFunctions *self, Elf *elf);
/* From lines of "start size name", as JIT compilers write them for perf. */
void ls_functions_add_jit_map (LsFunctions *self, FILE *file);
/* From lines as in /proc/kallsyms: those of the kernel module @module, or the kernel's own for
 * NULL. Returns the address of the symbol @anchor, or the lowest for NULL; 0 if there is none. */
guint64 ls_functions_add_kallsyms (LsFunctions *self, FILE *file, const char *module,
                                   const char *anchor);

void ls_functions_sort (LsFunctions *self);
/* The function that holds @address, never just the nearest; or NULL. O(log n). */
LsFunction *ls_functions_find (LsFunctions *self, guint64 address);
