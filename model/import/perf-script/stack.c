#include "model/import/perf-script/stack.h"

#include <string.h>

/* The kernel's default limit is 127, to which inlined frames are added. */
#define MAX_FRAMES 8192
#define UNKNOWN_SYMBOL "[unknown]"

struct _LsPerfStack
{
  LsBuilder *builder;
  GArray *functions; /* labels, innermost first */
  /* An inlined frame names no module. It waits here for the frame at its address that does. */
  GPtrArray *inlined;
  GString *inlined_address;
  GString *symbol; /* scratch space */
  GString *module;
};

LsPerfStack *
ls_perf_stack_new (LsBuilder *builder)
{
  LsPerfStack *self = g_new (LsPerfStack, 1);

  *self = (LsPerfStack){ builder,
                         g_array_new (FALSE, FALSE, sizeof (guint32)),
                         g_ptr_array_new_with_free_func (g_free),
                         g_string_new (NULL),
                         g_string_new (NULL),
                         g_string_new (NULL) };
  return self;
}

void
ls_perf_stack_free (LsPerfStack *self)
{
  g_array_unref (self->functions);
  g_ptr_array_unref (self->inlined);
  g_string_free (self->inlined_address, TRUE);
  g_string_free (self->symbol, TRUE);
  g_string_free (self->module, TRUE);
  g_free (self);
}

static void
add_function (LsPerfStack *self, const char *symbol, const char *module)
{
  guint32 label = ls_builder_intern_label (self->builder, *symbol ? symbol : UNKNOWN_SYMBOL, module,
                                           LS_LABEL_FUNCTION);

  g_array_append_val (self->functions, label);
}

static void
add_inlined (LsPerfStack *self, const char *module)
{
  for (guint i = 0; i < self->inlined->len; i++)
    add_function (self, g_ptr_array_index (self->inlined, i), module);
  g_ptr_array_set_size (self->inlined, 0);
}

gboolean
ls_perf_stack_add_caller (LsPerfStack *self, const LsPerfFrame *frame)
{
  const GString *address = self->inlined_address;

  if (self->functions->len + self->inlined->len >= MAX_FRAMES)
    return FALSE;
  if (address->len != frame->address.length
      || memcmp (address->str, frame->address.start, address->len) != 0)
    add_inlined (self, "");
  ls_perf_text_copy (frame->symbol, self->symbol);
  if (frame->module.length == 0)
    {
      ls_perf_text_copy (frame->address, self->inlined_address);
      g_ptr_array_add (self->inlined, g_strdup (self->symbol->str));
      return TRUE;
    }
  add_inlined (self, ls_perf_text_copy (frame->module, self->module));
  add_function (self, self->symbol->str, self->module->str);
  return TRUE;
}

guint32
ls_perf_stack_intern (LsPerfStack *self)
{
  guint32 stack = 0;

  add_inlined (self, "");
  for (guint i = self->functions->len; i > 0; i--)
    stack = ls_builder_intern_stack (self->builder, stack,
                                     g_array_index (self->functions, guint32, i - 1));
  return stack;
}

void
ls_perf_stack_reset (LsPerfStack *self)
{
  g_array_set_size (self->functions, 0);
  g_ptr_array_set_size (self->inlined, 0);
}
