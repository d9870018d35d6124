#include "app/record/gl/scissor.h"

#define GL_SCISSOR_BOX 0x0c10
#define GL_SCISSOR_TEST 0x0c11

static void
save (LsGlScissor *self, const LsGlDriver *driver, const LsGlTools *tools, bool has_array)
{
  self->n_saved = has_array ? tools->n_scissors : 1;
  driver->get_integer (GL_SCISSOR_BOX, self->boxes[0]);
  self->is_enabled[0] = tools->is_enabled (GL_SCISSOR_TEST);
  for (uint32_t i = 1; i < self->n_saved; i++)
    {
      tools->get_integer_at (GL_SCISSOR_BOX, i, self->boxes[i]);
      self->is_enabled[i] = tools->is_enabled_at (GL_SCISSOR_TEST, i);
    }
}

void
ls_gl_scissor_shrink (LsGlScissor *self, const LsGlDriver *driver, const LsGlTools *tools,
                      int32_t size_px, bool has_array)
{
  const int32_t *box = self->boxes[0];

  if (self->n_saved > 0 && self->size_px == size_px)
    return;
  if (self->n_saved == 0)
    save (self, driver, tools, has_array);
  self->size_px = size_px;
  /* Nothing is drawn that the program's own would have kept out. */
  if (self->is_enabled[0])
    tools->scissor (box[0], box[1], box[2] > 0 ? size_px : 0, box[3] > 0 ? size_px : 0);
  else
    tools->scissor (0, 0, size_px, size_px);
  tools->enable (GL_SCISSOR_TEST);
}

void
ls_gl_scissor_restore (LsGlScissor *self, const LsGlTools *tools)
{
  const int32_t *box = self->boxes[0];

  if (self->n_saved == 1)
    {
      tools->scissor (box[0], box[1], box[2], box[3]);
      if (!self->is_enabled[0])
        tools->disable (GL_SCISSOR_TEST);
    }
  else
    for (uint32_t i = 0; i < self->n_saved; i++)
      {
        tools->scissor_at (i, self->boxes[i]);
        if (!self->is_enabled[i])
          tools->disable_at (GL_SCISSOR_TEST, i);
      }
  self->n_saved = 0;
}
