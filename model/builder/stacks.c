/* Takes in what is known of sampled code: stacks, source lines and the program's modules. */
#include "model/builder/builder-private.h"

/* With lines, a recursion from two call sites makes new stacks for nearly every sample. */
#define MAX_STACKS_WITH_LINES (1 << 23)

static guint32
intern_text (LsBuilder *self, const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);

  return ls_builder_intern_string (self, valid ? valid : text);
}

/* The index of @element in @array, which starts with an empty one and has its others in @keys. */
static guint32
intern_element (LsBuilder *self, GArray *array, LsInterner *keys, gconstpointer element)
{
  guint32 id;

  if (!ls_builder_allows (self, LS_LIMIT_STACKS, array->len - 1))
    return 0;
  id = ls_interner_add (keys, element, g_array_get_element_size (array)) + 1;
  if (id == array->len)
    g_array_append_vals (array, element, 1);
  return id;
}

guint32
ls_builder_intern_line (LsBuilder *self, const char *path, guint64 number)
{
  if (path == NULL || *path == '\0' || number == 0 || number > LS_SOURCE_LINE_MAX)
    return 0;
  return intern_element (self, self->capture->source_lines, self->line_keys,
                         &(LsSourceLine){ intern_text (self, path), (guint32) number });
}

guint32
ls_builder_intern_stack_at (LsBuilder *self, guint32 caller, guint32 function, guint32 line)
{
  if (line != 0 && self->capture->stacks->len >= MAX_STACKS_WITH_LINES)
    {
      if (!self->has_dropped_lines)
        ls_builder_add_problem (
            self, &(LsProblem){ LS_PROBLEM_UNREAD_PART, 1, LS_NO_OFFSET,
                                .detail = (char *) "the source lines of later samples" });
      self->has_dropped_lines = TRUE;
      line = 0;
    }
  return intern_element (self, self->capture->stacks, self->stack_keys,
                         &(LsStack){ caller, function, line });
}

guint32
ls_builder_intern_stack (LsBuilder *self, guint32 caller, guint32 function)
{
  return ls_builder_intern_stack_at (self, caller, function, 0);
}

void
ls_builder_add_program_module (LsBuilder *self, const char *name)
{
  guint32 string = intern_text (self, name);

  if (g_hash_table_add (self->program_modules, GUINT_TO_POINTER (string)))
    g_array_append_val (self->capture->program_modules, string);
}

const LsCapture *
ls_builder_peek (const LsBuilder *self)
{
  return self->capture;
}
