#include "app/record/gl/target.h"

#include <stdio.h>

#include "app/record/gl/surface.h"

#define GL_VIEWPORT 0x0ba2
#define GL_TEXTURE_WIDTH 0x1000
#define GL_TEXTURE_HEIGHT 0x1001
#define GL_TEXTURE 0x1702
#define GL_PROGRAM_PIPELINE_BINDING 0x825a
#define GL_CURRENT_PROGRAM 0x8b8d
#define GL_DRAW_FRAMEBUFFER_BINDING 0x8ca6
#define GL_DRAW_FRAMEBUFFER 0x8ca9
#define GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE 0x8cd0
#define GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME 0x8cd1
#define GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL 0x8cd2
#define GL_COLOR_ATTACHMENT0 0x8ce0
#define GL_DEPTH_ATTACHMENT 0x8d00
#define GL_FRAMEBUFFER 0x8d40
#define GL_RENDERBUFFER 0x8d41
#define GL_RENDERBUFFER_WIDTH 0x8d42
#define GL_RENDERBUFFER_HEIGHT 0x8d43
#define GLX_WIDTH 0x801d
#define GLX_HEIGHT 0x801e
#define EGL_HEIGHT 0x3056
#define EGL_WIDTH 0x3057

uint32_t
ls_gl_target_get_framebuffer (const LsGlContext *context)
{
  return context->tools.has_framebuffers
             ? (uint32_t) ls_gl_driver_get (&context->driver, GL_DRAW_FRAMEBUFFER_BINDING)
             : 0;
}

void
ls_gl_target_name (const LsGlContext *context, uint32_t framebuffer, char *name)
{
  *name = '\0';
  if (framebuffer == 0)
    snprintf (name, LS_GL_NAME_BYTES, "Default framebuffer");
  else if (context->tools.has_labels)
    context->tools.get_label (GL_FRAMEBUFFER, framebuffer, LS_GL_NAME_BYTES, NULL, name);
  if (*name == '\0')
    snprintf (name, LS_GL_NAME_BYTES, "Framebuffer %u", framebuffer);
}

LsGlSize
ls_gl_target_measure_surface (const LsGlContext *context)
{
  bool is_egl = context->driver.is_egl;
  LsGlSurface surface = { is_egl, context->display, ls_gl_surface_get_current (is_egl) };

  return (LsGlSize){ ls_gl_surface_query (&surface, is_egl ? EGL_WIDTH : GLX_WIDTH, 0),
                     ls_gl_surface_query (&surface, is_egl ? EGL_HEIGHT : GLX_HEIGHT, 0) };
}

static int32_t
ask_attachment (const LsGlTools *tools, uint32_t attachment, uint32_t name)
{
  int32_t value = 0;

  tools->get_attachment (GL_DRAW_FRAMEBUFFER, attachment, name, &value);
  return value;
}

/* What is attached may have been deleted, and then has no name to be asked by. */
static bool
measure_attachment (const LsGlTools *tools, uint32_t attachment, LsGlSize *size)
{
  int32_t type = ask_attachment (tools, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
  uint32_t object = type != 0 ? (uint32_t) ask_attachment (tools, attachment,
                                                           GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)
                              : 0;

  if (type == GL_TEXTURE && tools->is_texture (object))
    {
      int32_t level = ask_attachment (tools, attachment, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);

      tools->get_named_level (object, level, GL_TEXTURE_WIDTH, &size->width_px);
      tools->get_named_level (object, level, GL_TEXTURE_HEIGHT, &size->height_px);
    }
  else if (type == GL_RENDERBUFFER && tools->is_renderbuffer (object))
    {
      tools->get_renderbuffer (object, GL_RENDERBUFFER_WIDTH, &size->width_px);
      tools->get_renderbuffer (object, GL_RENDERBUFFER_HEIGHT, &size->height_px);
    }
  return size->width_px > 0;
}

LsGlSize
ls_gl_target_measure_object (const LsGlContext *context)
{
  const LsGlTools *tools = &context->tools;
  LsGlSize size = { 0 };
  int32_t viewport[4] = { 0 };

  if (tools->has_direct_access
      && (measure_attachment (tools, GL_COLOR_ATTACHMENT0, &size)
          || measure_attachment (tools, GL_DEPTH_ATTACHMENT, &size)))
    return size;
  context->driver.get_integer (GL_VIEWPORT, viewport);
  return (LsGlSize){ viewport[2], viewport[3] };
}

uint32_t
ls_gl_target_get_shader (const LsGlContext *context, char *space)
{
  int32_t shader =
      context->tools.has_programs ? ls_gl_driver_get (&context->driver, GL_CURRENT_PROGRAM) : 0;

  *space = 'P';
  if (shader == 0 && context->tools.has_pipelines)
    {
      shader = ls_gl_driver_get (&context->driver, GL_PROGRAM_PIPELINE_BINDING);
      *space = shader != 0 ? 'L' : 'P';
    }
  return (uint32_t) shader;
}
