#include "app/record/gl/tools.h"

#define GL_MAX_VIEWPORTS 0x825b
#define GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS 0x8b4d

/* Whether it was found. */
#define FIND(field, stem, ending)                                                                  \
  ((self->field = (typeof (self->field)) ls_gl_find (driver->is_egl, stem, ending)) != NULL)

static uint32_t
get_limit (const LsGlDriver *driver, uint32_t name, uint32_t most)
{
  uint32_t limit = (uint32_t) ls_gl_driver_get (driver, name);

  return limit < most ? limit : most;
}

static void
find_scissors (LsGlTools *self, const LsGlDriver *driver)
{
  const char *ending = driver->is_es ? "OES" : "";

  self->n_scissors = FIND (disable, "glDisable", "") && FIND (enable, "glEnable", "")
                     && FIND (is_enabled, "glIsEnabled", "") && FIND (scissor, "glScissor", "");
  if (self->n_scissors > 0
      && ls_gl_driver_has (driver, LS_GL_VERSION (4, 1), LS_GL_NEVER,
                           driver->is_es ? "GL_OES_viewport_array" : "GL_ARB_viewport_array")
      && FIND (disable_at, "glDisablei", ending) && FIND (get_integer_at, "glGetIntegeri_v", "")
      && FIND (is_enabled_at, "glIsEnabledi", ending)
      && FIND (scissor_at, "glScissorIndexedv", ending))
    self->n_scissors = get_limit (driver, GL_MAX_VIEWPORTS, LS_GL_MAX_SCISSORS);
}

static void
find_textures (LsGlTools *self, const LsGlDriver *driver)
{
  if (ls_gl_driver_has (driver, LS_GL_VERSION (2, 0), LS_GL_VERSION (3, 0), NULL)
      && FIND (active_texture, "glActiveTexture", "") && FIND (bind_texture, "glBindTexture", "")
      && FIND (get_texture_parameter, "glGetTexParameterfv", "")
      && FIND (is_texture, "glIsTexture", "")
      && FIND (set_texture_parameter, "glTexParameterf", ""))
    self->n_units = get_limit (driver, GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS, LS_GL_MAX_UNITS);
  self->has_texture_arrays = driver->version >= LS_GL_VERSION (3, 0);
  self->has_cube_arrays =
      ls_gl_driver_has (driver, LS_GL_VERSION (4, 0), LS_GL_VERSION (3, 2), NULL);
  self->has_level_sizes = ls_gl_driver_has (driver, 0, LS_GL_VERSION (3, 1), NULL)
                          && FIND (get_level_parameter, "glGetTexLevelParameteriv", "");
  self->has_samplers = ls_gl_driver_has (driver, LS_GL_VERSION (3, 3), LS_GL_VERSION (3, 0),
                                         "GL_ARB_sampler_objects")
                       && FIND (get_sampler_parameter, "glGetSamplerParameterfv", "")
                       && FIND (is_sampler, "glIsSampler", "")
                       && FIND (set_sampler_parameter, "glSamplerParameterf", "");
}

static void
find_detail (LsGlTools *self, const LsGlDriver *driver)
{
  self->has_programs = driver->version >= LS_GL_VERSION (2, 0);
  self->has_pipelines = ls_gl_driver_has (driver, LS_GL_VERSION (4, 1), LS_GL_VERSION (3, 1),
                                          "GL_ARB_separate_shader_objects");
  self->has_framebuffers = ls_gl_driver_has (driver, LS_GL_VERSION (3, 0), LS_GL_VERSION (2, 0),
                                             "GL_EXT_framebuffer_object");
  self->has_statistics = ls_gl_driver_has (driver, LS_GL_VERSION (4, 6), LS_GL_NEVER,
                                           "GL_ARB_pipeline_statistics_query")
                         && FIND (begin_query, "glBeginQuery", "")
                         && FIND (end_query, "glEndQuery", "");
  self->has_labels = ls_gl_driver_has (driver, LS_GL_VERSION (4, 3), LS_GL_NEVER, "GL_KHR_debug")
                     && FIND (get_label, "glGetObjectLabel", driver->is_es ? "KHR" : "");
  self->has_direct_access =
      self->n_units > 0
      && ls_gl_driver_has (driver, LS_GL_VERSION (4, 5), LS_GL_NEVER, "GL_ARB_direct_state_access")
      && FIND (get_attachment, "glGetFramebufferAttachmentParameteriv", "")
      && FIND (get_named_level, "glGetTextureLevelParameteriv", "")
      && FIND (get_renderbuffer, "glGetNamedRenderbufferParameteriv", "")
      && FIND (is_renderbuffer, "glIsRenderbuffer", "");
}

void
ls_gl_tools_init (LsGlTools *self, const LsGlDriver *driver)
{
  find_scissors (self, driver);
  find_textures (self, driver);
  find_detail (self, driver);
}
