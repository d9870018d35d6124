/* A body of code that addresses fall into. Its files are opened when the first one does. */
#pragma once

#include <elfutils/libdw.h>

#include "model/import/symbols/finder.h"

typedef enum
{
  /* An address is given to these as an offset in the file... */
  LS_MODULE_FILE,
  /* ...and to these as it is. */
  LS_MODULE_GENERATED, /* a process's anonymous memory */
  LS_MODULE_KERNEL,
  LS_MODULE_KERNEL_EXTENSION,
} LsModuleKind;

typedef struct
{
  LsModuleKind kind;
  LsFileIdentity file;
  gint64 pid; /* of generated code */
  /* The kernel moves at each boot: the recording had its symbol @anchor at @base. An extension has
   * no anchor, and was loaded at @base. */
  const char *anchor;
  guint64 base;
  guint64 size;
  GBytes *image; /* the file itself, if the recording has it */
} LsModuleOrigin;

typedef struct _LsModule LsModule;

/* The strings and image of @origin, @finder, and @build_ids must outlive the module. That is a
 * table of LsBuildId by path, asked on first use if @origin has none. */
LsModule *ls_module_new (const LsModuleOrigin *origin, const LsFinder *finder,
                         GHashTable *build_ids);
void ls_module_free (LsModule *self);

/* The label of the function at @place. Reports to the builder if there are no symbols. */
guint32 ls_module_get_label (LsModule *self, guint64 place);
/* The source line at @place, as from ls_builder_intern_line(), or 0. */
guint32 ls_module_get_line (LsModule *self, guint64 place);
/* How to find the caller from @place, or NULL. Free it with free(). */
Dwarf_Frame *ls_module_dup_unwind_rules (LsModule *self, guint64 place);

/* The @size bytes of a file from @place on, or NULL. */
const guint8 *ls_module_get_code (LsModule *self, guint64 place, gsize size);

/* The places at which the function that holds @place starts and ends. */
gboolean ls_module_find_function (LsModule *self, guint64 place, guint64 *start, guint64 *end);
