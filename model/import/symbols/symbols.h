/* Turns the addresses of a Linux recording into the builder's stacks. It follows what each process
 * maps, so it must be told of mappings, forks and samples in the order in which they happened. */
#pragma once

#include "model/builder/builder.h"
#include "model/import/symbols/build-id.h"
#include "model/import/symbols/inode.h"
#include "model/import/symbols/snapshot.h"

/* The path of the kernel's own code. In a mapping, a symbol's name follows it. */
#define LS_KERNEL_PATH "[kernel.kallsyms]"
#define LS_VDSO_PATH "[vdso]"
#define LS_UNKNOWN_FUNCTION "[unknown]"

typedef struct _LsSymbols LsSymbols;

/* Executable memory. */
typedef struct
{
  guint64 start;
  guint64 size;
  guint64
      offset; /* in the file; for the kernel, the address of the symbol that the path ends with */
  const char *path;
  LsBuildId build_id; /* may be unknown */
  LsInode inode;
  gboolean is_kernel; /* or one of its modules */
} LsMapping;

typedef struct
{
  /* Within an instruction. A return address less 1 is in the call, which may end its function. */
  guint64 address;
  gboolean is_kernel;
} LsCodeAddress;

/* Borrows @builder and @symbol_path, a list of folders or NULL. */
LsSymbols *ls_symbols_new (LsBuilder *builder, const char *const *symbol_path,
                           gboolean uses_debuginfod);
void ls_symbols_free (LsSymbols *self);

/* Generated code without a perf map, as of a software driver, is then no problem of the capture. */
void ls_symbols_expect_nameless_code (LsSymbols *self);

/* For mappings of @path that bring none. It counts until an address first falls into one. */
void ls_symbols_set_build_id (LsSymbols *self, const char *path, const LsBuildId *id);
/* Without a build id, the running kernel's symbols are used if it is of this release. */
void ls_symbols_set_kernel_release (LsSymbols *self, const char *release);

/* The recorded vDSO, for later mappings. The first image of each width counts. */
void ls_symbols_set_vdso (LsSymbols *self, const guint8 *image, gsize size);

void ls_symbols_map (LsSymbols *self, gint32 pid, const LsMapping *mapping);
void ls_symbols_fork (LsSymbols *self, gint32 parent_pid, gint32 child_pid);
/* Forgets the process's mappings, as when it starts another program. */
void ls_symbols_unmap_all (LsSymbols *self, gint32 pid);

/* Appends LsCodeAddress to @frames, innermost first. TRUE if it reached the thread's entry point.
 */
gboolean ls_symbols_unwind (LsSymbols *self, gint32 pid, const LsSnapshot *snapshot,
                            GArray *frames);
/* The value for LsSample.stack of @frames, LsCodeAddress with the innermost first. */
guint32 ls_symbols_intern_stack (LsSymbols *self, gint32 pid, const GArray *frames);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsSymbols, ls_symbols_free)
