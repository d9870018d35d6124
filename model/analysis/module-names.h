/* What a module's name tells about it, on Linux, Android and Windows. */
#pragma once

#include <glib.h>

typedef enum
{
  LS_MODULE_NAME_EXECUTABLE, /* a file that is nothing below */
  LS_MODULE_NAME_APP,        /* the package or compiled code of an Android app */
  LS_MODULE_NAME_LIBRARY,
  LS_MODULE_NAME_RUNTIME, /* a loader, or the Android framework that every app starts from */
  LS_MODULE_NAME_KERNEL,  /* or a driver in it */
  LS_MODULE_NAME_GENERATED,
  LS_MODULE_NAME_NO_FILE, /* the vDSO, the heap, or a note by the profiler */
  LS_MODULE_NAME_EMPTY,
} LsModuleNameKind;

LsModuleNameKind ls_module_name_classify (const char *name);
