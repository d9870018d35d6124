/* The strings, labels, stacks, source lines and arguments that an excerpt needs, in their old
 * order. */
#include <string.h>

#include "model/builder/excerpt-private.h"
#include "model/store/args-reader.h"

#define PAGE_BYTES ((gsize) 256 << 10)
#define STRINGS_PER_CHECK 4096

guint32
ls_excerpt_add_string (LsExcerpt *self, const char *text)
{
  g_autofree char *clean = ls_anonymizer_dup_text (self->options->anonymizer, text ? text : "");

  return ls_interner_add (self->capture->strings, clean, strlen (clean));
}

/* Two names may differ only in the spelling of what is removed. They must not become one. */
static void
copy_string (LsExcerpt *self, guint32 old)
{
  g_autofree char *clean = ls_anonymizer_dup_text (self->options->anonymizer,
                                                   ls_interner_get (self->from->strings, old));
  guint32 fresh = ls_interner_get_count (self->capture->strings);

  self->strings[old] = ls_interner_add (self->capture->strings, clean, strlen (clean));
  for (guint attempt = fresh; self->strings[old] != fresh; attempt++)
    {
      g_autofree char *marked = g_strdup_printf ("%s <%u>", clean, attempt);

      self->strings[old] = ls_interner_add (self->capture->strings, marked, strlen (marked));
    }
}

static void
copy_strings (LsExcerpt *self, const LsRenumbering *lines)
{
  g_auto (LsRenumbering) used = { 0 };
  guint64 count = 0;

  for (guint64 id = 1; ls_renumbering_seek (&self->labels, &id); id++)
    {
      ls_renumbering_add (&used, ls_capture_get_label (self->from, (guint32) id)->name);
      ls_renumbering_add (&used, ls_capture_get_label (self->from, (guint32) id)->category);
    }
  for (guint64 id = 1; ls_renumbering_seek (lines, &id); id++)
    ls_renumbering_add (&used, ls_capture_get_source_line (self->from, (guint32) id)->file);
  for (guint64 id = 1; ls_renumbering_seek (&used, &id); id++)
    {
      if (++count % STRINGS_PER_CHECK == 0
          && g_cancellable_is_cancelled (self->options->cancellable))
        return;
      copy_string (self, (guint32) id);
    }
}

static void
copy_program_modules (LsExcerpt *self)
{
  const GPtrArray *names = self->options->program_modules;
  g_autoptr (GHashTable) programs = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; names != NULL && i < names->len; i++)
    g_hash_table_add (programs, names->pdata[i]);
  for (guint i = 0; i < self->from->program_modules->len; i++)
    g_hash_table_add (programs, (gpointer) ls_interner_get (
                                    self->from->strings,
                                    g_array_index (self->from->program_modules, guint32, i)));
  for (guint32 id = 1;
       g_hash_table_size (programs) > 0 && id < ls_interner_get_count (self->from->strings); id++)
    if (self->strings[id] != 0
        && g_hash_table_contains (programs, ls_interner_get (self->from->strings, id)))
      g_array_append_val (self->capture->program_modules, self->strings[id]);
}

void
ls_excerpt_copy_tables (LsExcerpt *self)
{
  g_auto (LsRenumbering) lines = { 0 };

  for (guint64 id = 0; ls_renumbering_seek (&self->stacks, &id); id++)
    ls_renumbering_add (&lines, ls_capture_get_stack (self->from, (guint32) id)->line);
  ls_renumbering_finish (&lines);
  copy_strings (self, &lines);
  for (guint64 id = 1; ls_renumbering_seek (&self->labels, &id); id++)
    {
      const LsLabel *label = ls_capture_get_label (self->from, (guint32) id);

      g_array_append_vals (
          self->capture->labels,
          &(LsLabel){ self->strings[label->name], self->strings[label->category], label->kind }, 1);
    }
  for (guint64 id = 1; ls_renumbering_seek (&lines, &id); id++)
    {
      const LsSourceLine *line = ls_capture_get_source_line (self->from, (guint32) id);

      g_array_append_vals (self->capture->source_lines,
                           &(LsSourceLine){ self->strings[line->file], line->number }, 1);
    }
  for (guint64 id = 1; ls_renumbering_seek (&self->stacks, &id); id++)
    {
      const LsStack *stack = ls_capture_get_stack (self->from, (guint32) id);

      g_array_append_vals (self->capture->stacks,
                           &(LsStack){ ls_renumbering_get (&self->stacks, stack->caller),
                                       ls_renumbering_get (&self->labels, stack->function),
                                       ls_renumbering_get (&lines, stack->line) },
                           1);
    }
  copy_program_modules (self);
}

static void
write_page (LsExcerpt *self, LsChunkWriter *chunks, guint32 first, GString *text)
{
  if (text->len > 0)
    g_array_append_vals (self->capture->args_pages,
                         &(LsArgsPage){ first, ls_chunk_write (chunks, text->str, text->len, 0) },
                         1);
  g_string_truncate (text, 0);
}

/* An entry that is lost still takes its number. */
void
ls_excerpt_copy_args (LsExcerpt *self, LsChunkWriter *chunks)
{
  g_autoptr (LsArgsReader) reader = ls_args_reader_new (self->from, 0);
  g_autoptr (GString) page = g_string_new (NULL);
  guint32 first = 1;

  for (guint64 args = 1; ls_renumbering_seek (&self->args, &args); args++)
    {
      const char *json = ls_args_reader_get (reader, (guint32) args);
      gsize length = json ? strlen (json) : 0;

      if (page->len + length >= PAGE_BYTES)
        {
          if (g_cancellable_is_cancelled (self->options->cancellable))
            return;
          write_page (self, chunks, first, page);
          first = ls_renumbering_get (&self->args, (guint32) args);
        }
      if (length > 0)
        ls_anonymizer_append_json (self->options->anonymizer, json, length, page);
      else
        g_string_append (page, "{}");
      g_string_append_c (page, '\0');
    }
  write_page (self, chunks, first, page);
}
