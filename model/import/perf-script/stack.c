#include "model/import/perf-script/stack.h"

#include <string.h>

#include "model/import/code-names.h"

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
  GArray *lines; /* as many as @functions and @inlined together */
  gboolean is_full;
  GHashTable *demangled; /* names by symbol */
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
                         g_string_new (NULL),
                         g_array_new (FALSE, TRUE, sizeof (guint32)),
                         FALSE,
                         g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free) };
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
  g_array_unref (self->lines);
  g_hash_table_unref (self->demangled);
  g_free (self);
}

static const char *
get_name (LsPerfStack *self, const char *symbol)
{
  char *name;

  if (!ls_symbol_is_mangled (symbol))
    return *symbol ? symbol : UNKNOWN_SYMBOL;
  name = g_hash_table_lookup (self->demangled, symbol);
  if (name == NULL)
    {
      name = ls_demangle (symbol);
      g_hash_table_insert (self->demangled, g_strdup (symbol), name);
    }
  return name;
}

static void
add_function (LsPerfStack *self, const char *symbol, const char *module)
{
  guint32 label =
      ls_builder_intern_label (self->builder, get_name (self, symbol), module, LS_LABEL_FUNCTION);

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

  self->is_full = self->lines->len >= MAX_FRAMES;
  if (self->is_full)
    return FALSE;
  g_array_set_size (self->lines, self->lines->len + 1);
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

void
ls_perf_stack_set_line (LsPerfStack *self, LsPerfText path, guint64 number)
{
  if (self->lines->len > 0 && !self->is_full)
    g_array_index (self->lines, guint32, self->lines->len - 1) =
        ls_builder_intern_line (self->builder, ls_perf_text_copy (path, self->symbol), number);
}

guint32
ls_perf_stack_intern (LsPerfStack *self)
{
  guint32 stack = 0;

  add_inlined (self, "");
  for (guint i = self->functions->len; i > 0; i--)
    stack = ls_builder_intern_stack_at (self->builder, stack,
                                        g_array_index (self->functions, guint32, i - 1),
                                        g_array_index (self->lines, guint32, i - 1));
  return stack;
}

void
ls_perf_stack_reset (LsPerfStack *self)
{
  g_array_set_size (self->functions, 0);
  g_array_set_size (self->lines, 0);
  g_ptr_array_set_size (self->inlined, 0);
}
