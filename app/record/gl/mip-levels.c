#include "app/record/gl/mip-levels.h"

#include <stdlib.h>

#define GL_TEXTURE_WIDTH 0x1000
#define GL_NEAREST_MIPMAP_NEAREST 0x2700
#define GL_TEXTURE_MIN_FILTER 0x2801
#define GL_TEXTURE_MIN_LOD 0x813a
#define GL_TEXTURE_MAX_LOD 0x813b
#define GL_TEXTURE_BASE_LEVEL 0x813c
#define GL_TEXTURE_MAX_LEVEL 0x813d
#define GL_TEXTURE0 0x84c0
#define GL_ACTIVE_TEXTURE 0x84e0
#define GL_SAMPLER_BINDING 0x8919

#define MAX_CHANGES 4096
/* To ask for a level that the driver cannot have is an error, and every driver has this one. */
#define MAX_SAFE_LEVEL 6

typedef struct
{
  uint32_t target;
  uint32_t binding;
  uint32_t image; /* the target by which a level's size is asked */
} Kind;

/* In the order in which OpenGL got them: 2D, 3D, cube map, 2D array, cube map array. */
static const Kind kinds[] = {
  { 0x0de1, 0x8069, 0x0de1 }, { 0x806f, 0x806a, 0x806f }, { 0x8513, 0x8514, 0x8515 },
  { 0x8c1a, 0x8c1d, 0x8c1a }, { 0x9009, 0x900a, 0x9009 },
};

struct _LsGlLodChange
{
  const Kind *kind; /* NULL for a sampler */
  uint32_t object;
  float own_lod;
  float our_lod;
};

/* Of a sampler, or of the texture of that kind in the active unit. */
static float
get_parameter (const LsGlTools *tools, const LsGlLodChange *change, uint32_t name)
{
  float value = 0;

  if (change->kind != NULL)
    tools->get_texture_parameter (change->kind->target, name, &value);
  else
    tools->get_sampler_parameter (change->object, name, &value);
  return value;
}

static void
set_lod (const LsGlTools *tools, const LsGlLodChange *change, float lod)
{
  if (change->kind != NULL)
    tools->set_texture_parameter (change->kind->target, GL_TEXTURE_MIN_LOD, lod);
  else
    tools->set_sampler_parameter (change->object, GL_TEXTURE_MIN_LOD, lod);
}

/* Where the driver cannot be asked, a texture that is filtered between levels has them. */
static bool
has_levels (const LsGlTools *tools, const LsGlLodChange *texture)
{
  float base = get_parameter (tools, texture, GL_TEXTURE_BASE_LEVEL);
  int32_t width_px = 1;

  if (tools->has_level_sizes && base < MAX_SAFE_LEVEL)
    tools->get_level_parameter (texture->kind->image, (int32_t) base + 1, GL_TEXTURE_WIDTH,
                                &width_px);
  return width_px > 0 && get_parameter (tools, texture, GL_TEXTURE_MAX_LEVEL) > base;
}

/* Returns whether the texture is sampled with mip levels. */
static bool
shrink_texture (LsGlMipLevels *self, const LsGlTools *tools, const LsGlLodChange *texture,
                uint32_t sampler)
{
  LsGlLodChange change = sampler != 0 ? (LsGlLodChange){ NULL, sampler } : *texture;

  if (get_parameter (tools, &change, GL_TEXTURE_MIN_FILTER) < GL_NEAREST_MIPMAP_NEAREST
      || !has_levels (tools, texture))
    return false;
  change.own_lod = get_parameter (tools, &change, GL_TEXTURE_MIN_LOD);
  change.our_lod = get_parameter (tools, &change, GL_TEXTURE_MAX_LOD);
  if (change.own_lod < change.our_lod)
    {
      set_lod (tools, &change, change.our_lod);
      self->changes[self->n_changes++] = change;
    }
  return change.our_lod > 0;
}

static bool
shrink_unit (LsGlMipLevels *self, const LsGlDriver *driver, const LsGlTools *tools, uint32_t unit)
{
  size_t n_kinds =
      sizeof kinds / sizeof *kinds - !tools->has_cube_arrays - !tools->has_texture_arrays;
  bool has_found = false;
  uint32_t sampler;

  tools->active_texture (GL_TEXTURE0 + unit);
  sampler = tools->has_samplers ? (uint32_t) ls_gl_driver_get (driver, GL_SAMPLER_BINDING) : 0;
  for (const Kind *kind = kinds; kind < kinds + n_kinds; kind++)
    {
      LsGlLodChange texture = { kind, (uint32_t) ls_gl_driver_get (driver, kind->binding) };

      /* The oldest programs draw with the texture that has no name. */
      if (texture.object != 0 || (unit == 0 && kind == kinds && tools->has_level_sizes))
        has_found |= shrink_texture (self, tools, &texture, sampler);
    }
  return has_found;
}

bool
ls_gl_mip_levels_shrink (LsGlMipLevels *self, const LsGlDriver *driver, const LsGlTools *tools)
{
  bool has_found = false;
  int32_t active;

  if (self->seen_units == UINT64_MAX)
    return false;
  if (self->n_changes > MAX_CHANGES - LS_GL_MAX_UNITS * sizeof kinds / sizeof *kinds)
    ls_gl_mip_levels_restore (self, driver, tools);
  if (self->changes == NULL
      && (self->changes = malloc (MAX_CHANGES * sizeof *self->changes)) == NULL)
    return false;
  active = ls_gl_driver_get (driver, GL_ACTIVE_TEXTURE);
  for (uint32_t unit = 0; unit < tools->n_units; unit++)
    if (!(self->seen_units >> unit & 1))
      has_found |= shrink_unit (self, driver, tools, unit);
  tools->active_texture ((uint32_t) active);
  self->seen_units = UINT64_MAX;
  return has_found;
}

void
ls_gl_mip_levels_follow (LsGlMipLevels *self, const LsGlDriver *driver, uint64_t first,
                         uint64_t count)
{
  if (first == LS_GL_ACTIVE_UNIT)
    first = (uint64_t) ls_gl_driver_get (driver, GL_ACTIVE_TEXTURE) - GL_TEXTURE0;
  for (uint64_t unit = first; unit < LS_GL_MAX_UNITS && unit - first < count; unit++)
    self->seen_units &= ~((uint64_t) 1 << unit);
}

/* Another context may have given it a value of its own since. */
static void
undo (const LsGlTools *tools, const LsGlLodChange *change)
{
  if (get_parameter (tools, change, GL_TEXTURE_MIN_LOD) == change->our_lod)
    set_lod (tools, change, change->own_lod);
}

static void
undo_texture (const LsGlDriver *driver, const LsGlTools *tools, const LsGlLodChange *change)
{
  uint32_t bound = (uint32_t) ls_gl_driver_get (driver, change->kind->binding);

  tools->bind_texture (change->kind->target, change->object);
  undo (tools, change);
  tools->bind_texture (change->kind->target, bound);
}

void
ls_gl_mip_levels_restore (LsGlMipLevels *self, const LsGlDriver *driver, const LsGlTools *tools)
{
  for (uint32_t i = 0; i < self->n_changes; i++)
    {
      const LsGlLodChange *change = &self->changes[i];

      /* Another context may have deleted it. */
      if (change->kind == NULL && tools->is_sampler (change->object))
        undo (tools, change);
      else if (change->kind != NULL && (change->object == 0 || tools->is_texture (change->object)))
        undo_texture (driver, tools, change);
    }
  free (self->changes);
  *self = (LsGlMipLevels){ 0 };
}
