#include "model/import/lines.h"

#include <string.h>

void
ls_lines_init (LsLines *self, LsImport *import)
{
  *self = (LsLines){ 0 };
  ls_text_window_init (&self->window, import, &self->error);
}

/* The window's text is followed by a zero byte, and may hold others. */
static const char *
find_ending (const LsTextWindow *window)
{
  const char *at = window->at + strcspn (window->at, "\r\n");

  while (at < window->end && *at == '\0')
    at += 1 + strcspn (at + 1, "\r\n");
  return at;
}

gboolean
ls_lines_next (LsLines *self)
{
  LsTextWindow *window = &self->window;
  const char *ending = self->error ? NULL : find_ending (window);

  /* A CR at the very end may be the first half of CR LF. */
  while (ending != NULL && ending + 1 >= window->end && !window->has_ended)
    ending = ls_text_window_extend (window, &self->error) ? find_ending (window) : NULL;
  if (ending == NULL || window->at == window->end)
    return FALSE;

  self->text = (char *) window->at;
  self->length = (gsize) (ending - window->at);
  self->number++;
  self->offset = ls_text_window_get_offset (window, window->at);
  self->is_whole = ending < window->end;
  window->at = ending + self->is_whole + (ending[0] == '\r' && ending[1] == '\n');
  /* Counted now, as the caller may overwrite the line's ending. */
  ls_text_window_get_line (window, window->at);
  self->text[self->length] = '\0';
  return TRUE;
}

void
ls_lines_complain (const LsLines *self, LsProblemKind kind, const char *detail)
{
  ls_builder_add_problem (self->window.import->builder,
                          &(LsProblem){ kind, 1, self->offset, self->number, (char *) detail });
}

gboolean
ls_lines_finish (LsLines *self, gboolean is_whole, GError **error)
{
  if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  ls_import_note_end (self->window.import, is_whole, self->number);
  return TRUE;
}

void
ls_lines_clear (LsLines *self)
{
  ls_text_window_clear (&self->window);
  g_clear_error (&self->error);
}
