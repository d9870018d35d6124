#include "model/store/stack-sections.h"

static guint
count_lines (const LsCapture *capture)
{
  return capture->source_lines->len - 1;
}

static void
write_line (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsSourceLine *line = ls_capture_get_source_line (capture, index + 1);

  ls_write_varint (out, line->file);
  ls_write_varint (out, line->number);
}

static void
read_line (LsCapture *capture, LsReader *record)
{
  LsSourceLine line = { .file = ls_read_index (record, ls_interner_get_count (capture->strings)) };

  line.number = (guint32) ls_read_bounded (record, LS_SOURCE_LINE_MAX);
  record->failed |= line.file == 0 || line.number == 0;
  g_array_append_val (capture->source_lines, line);
}

const LsSection ls_section_source_lines = { "LINE", count_lines, write_line, read_line };

static guint
count_stacks (const LsCapture *capture)
{
  return capture->stacks->len - 1;
}

static void
write_stack (const LsCapture *capture, guint index, GByteArray *out)
{
  const LsStack *stack = ls_capture_get_stack (capture, index + 1);

  ls_write_varint (out, index - stack->caller);
  ls_write_varint (out, stack->function);
  if (stack->line != 0)
    ls_write_varint (out, stack->line);
}

static void
read_stack (LsCapture *capture, LsReader *record)
{
  LsStack stack = { .caller =
                        capture->stacks->len - 1 - ls_read_index (record, capture->stacks->len) };

  stack.function = ls_read_index (record, capture->labels->len);
  if (ls_reader_has_more (record))
    stack.line = ls_read_index (record, capture->source_lines->len);
  g_array_append_val (capture->stacks, stack);
}

const LsSection ls_section_stacks = { "STCK", count_stacks, write_stack, read_stack };

static guint
count_modules (const LsCapture *capture)
{
  return capture->program_modules->len;
}

static void
write_module (const LsCapture *capture, guint index, GByteArray *out)
{
  ls_write_varint (out, g_array_index (capture->program_modules, guint32, index));
}

static void
read_module (LsCapture *capture, LsReader *record)
{
  guint32 name = ls_read_index (record, ls_interner_get_count (capture->strings));

  g_array_append_val (capture->program_modules, name);
}

const LsSection ls_section_program_modules = { "PROG", count_modules, write_module, read_module };
