/* What experiments and per-draw detail need of a driver. */
#pragma once

#include "app/record/gl/driver.h"

#define LS_GL_MAX_SCISSORS 16
#define LS_GL_MAX_UNITS 64

typedef struct
{
  uint32_t n_scissors;
  uint32_t n_units;
  bool has_programs;
  bool has_pipelines;
  bool has_framebuffers;
  bool has_texture_arrays;
  bool has_cube_arrays;
  bool has_level_sizes;
  bool has_samplers;
  bool has_statistics;
  bool has_labels;
  bool has_direct_access;

  /* With @n_scissors. */
  void (*disable) (uint32_t capability);
  void (*enable) (uint32_t capability);
  uint8_t (*is_enabled) (uint32_t capability);
  void (*scissor) (int32_t x, int32_t y, int32_t width, int32_t height);

  /* With more than one scissor. */
  void (*disable_at) (uint32_t capability, uint32_t index);
  void (*get_integer_at) (uint32_t name, uint32_t index, int32_t *values);
  uint8_t (*is_enabled_at) (uint32_t capability, uint32_t index);
  void (*scissor_at) (uint32_t index, const int32_t *box);

  /* With @n_units. */
  void (*active_texture) (uint32_t unit);
  void (*bind_texture) (uint32_t target, uint32_t texture);
  void (*get_texture_parameter) (uint32_t target, uint32_t name, float *value);
  uint8_t (*is_texture) (uint32_t texture);
  void (*set_texture_parameter) (uint32_t target, uint32_t name, float value);

  /* With @has_level_sizes. */
  void (*get_level_parameter) (uint32_t target, int32_t level, uint32_t name, int32_t *value);

  /* With @has_samplers. */
  void (*get_sampler_parameter) (uint32_t sampler, uint32_t name, float *value);
  uint8_t (*is_sampler) (uint32_t sampler);
  void (*set_sampler_parameter) (uint32_t sampler, uint32_t name, float value);

  /* With @has_statistics. */
  void (*begin_query) (uint32_t target, uint32_t query);
  void (*end_query) (uint32_t target);

  /* With @has_labels. */
  void (*get_label) (uint32_t type, uint32_t object, int32_t size, int32_t *length, char *label);

  /* With @has_direct_access. */
  void (*get_attachment) (uint32_t target, uint32_t attachment, uint32_t name, int32_t *value);
  void (*get_named_level) (uint32_t texture, int32_t level, uint32_t name, int32_t *value);
  void (*get_renderbuffer) (uint32_t renderbuffer, uint32_t name, int32_t *value);
  uint8_t (*is_renderbuffer) (uint32_t renderbuffer);
} LsGlTools;

/* @self is all zeros. */
void ls_gl_tools_init (LsGlTools *self, const LsGlDriver *driver);
