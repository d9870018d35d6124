/* What well-known modules and drivers' threads are, by their names. */
#pragma once

#include <glib.h>

typedef enum
{
  LS_MODULE_OTHER,
  LS_MODULE_GPU_DRIVER, /* in user mode */
  LS_MODULE_GPU_KERNEL_DRIVER,
  LS_MODULE_API_RUNTIME, /* or loader, or a translation to another API */
  LS_MODULE_SHADER_COMPILER,
  LS_MODULE_SOFTWARE_RENDERER,
  LS_MODULE_SYSTEM,
  LS_MODULE_LANGUAGE_RUNTIME,
  LS_MODULE_KERNEL,
  LS_N_MODULE_KINDS,
} LsModuleKind;

typedef struct
{
  LsModuleKind kind;
  const char *explanation; /* one translated line without a full stop; NULL if it is not known */
} LsModuleNote;

/* Whatever the case, path or version of @name. Tries a few hundred patterns, so ask once for each
 * module and not for each sample. */
LsModuleNote ls_module_note_find (const char *name);

/* Whether time in it is spent on behalf of a graphics or compute API. */
static inline gboolean
ls_module_kind_is_gpu (LsModuleKind kind)
{
  return kind >= LS_MODULE_GPU_DRIVER && kind <= LS_MODULE_SOFTWARE_RENDERER;
}

/* The name of the kind in machine output. */
const char *ls_module_kind_get_id (LsModuleKind kind);

/* The kind of driver that starts threads called @name, which may be NULL: a GPU driver, a shader
 * compiler or a software renderer. LS_MODULE_OTHER for any other thread. */
LsModuleKind ls_driver_thread_classify (const char *name);
