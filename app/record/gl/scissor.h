/* Replaces the scissors of the current context, and keeps the program's own. */
#pragma once

#include "app/record/gl/tools.h"

typedef struct
{
  uint32_t n_saved; /* 0 while the program's own are in force */
  int32_t size_px;
  int32_t boxes[LS_GL_MAX_SCISSORS][4];
  bool is_enabled[LS_GL_MAX_SCISSORS];
} LsGlScissor;

/* To a square of @size_px. @has_array says whether the program's viewports may differ in theirs. */
void ls_gl_scissor_shrink (LsGlScissor *self, const LsGlDriver *driver, const LsGlTools *tools,
                           int32_t size_px, bool has_array);
void ls_gl_scissor_restore (LsGlScissor *self, const LsGlTools *tools);
