/* The entries behind module-notes.h. */
#pragma once

#include "model/analysis/knowledge/module-notes.h"

typedef struct
{
  LsModuleKind kind;
  /* Globs in lower case, parted by bars. They end at ".so" or ".ko", without what follows. */
  const char *patterns;
  const char *explanation; /* not yet translated */
} LsModuleEntry;

/* The first that matches counts. The last has no patterns. */
extern const LsModuleEntry ls_module_table[];
