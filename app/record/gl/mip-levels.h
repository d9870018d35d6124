/* Has the textures and samplers that the current context draws with use only their smallest mip
 * level, by raising their least level of detail to their greatest. Unlike the base level, that has
 * no say in whether a texture or a framebuffer is complete, or in what glGenerateMipmap() makes. */
#pragma once

#include "app/record/gl/tools.h"

typedef struct _LsGlLodChange LsGlLodChange;

typedef struct
{
  uint64_t seen_units; /* a bit for each whose bindings are the same as when it was looked at */
  uint32_t n_changes;
  LsGlLodChange *changes; /* for free() */
} LsGlMipLevels;

/* Looks at the units that are not seen. Returns whether any of them has mip levels. */
bool ls_gl_mip_levels_shrink (LsGlMipLevels *self, const LsGlDriver *driver,
                              const LsGlTools *tools);

/* The bindings of those units change. @first may be LS_GL_ACTIVE_UNIT. */
void ls_gl_mip_levels_follow (LsGlMipLevels *self, const LsGlDriver *driver, uint64_t first,
                              uint64_t count);

void ls_gl_mip_levels_restore (LsGlMipLevels *self, const LsGlDriver *driver,
                               const LsGlTools *tools);
