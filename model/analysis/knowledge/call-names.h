/* The names behind call-kinds.h. */
#pragma once

#include "model/analysis/knowledge/call-kinds.h"

/* Lists of names with a space after each. A name that ends in * is the start of several. */
typedef struct
{
  LsCallKind kind;
  const char *functions;
  const char *methods; /* of the interfaces of Direct3D and DXGI, and Metal's selectors */
} LsCallNames;

extern const LsCallNames ls_call_names[LS_N_CALL_KINDS];
