#include "model/saving/saving.h"

#include "model/analysis/modules.h"
#include "model/analysis/surroundings.h"
#include "model/export/chrome/writer.h"
#include "model/store/native-file.h"

/* How far the job has come once the excerpt is made. */
#define NATIVE_PROGRESS 1.0
#define JSON_PROGRESS 0.3

/* Which modules are the program's is guessed from all processes and functions, and by name. */
static GPtrArray *
list_program_modules (const LsCapture *capture)
{
  g_autoptr (GArray) modules = ls_modules_list (capture);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < modules->len; i++)
    if (g_array_index (modules, LsModule, i).is_program)
      g_ptr_array_add (names, (gpointer) g_array_index (modules, LsModule, i).name);
  return names;
}

static void
learn (const LsSaveOptions *options)
{
  for (guint i = 0; options->notes != NULL && i < options->notes->len; i++)
    ls_anonymizer_learn_text (options->anonymizer, NULL, ls_notes_get (options->notes, i)->text);
  ls_anonymizer_learn_all (options->anonymizer, options->scope.capture, options->cancellable);
}

LsCapture *
ls_save_prepare (const LsSaveOptions *options, GError **error)
{
  const LsScope *scope = &options->scope;
  g_autoptr (LsSurroundings) surroundings = NULL;
  g_autoptr (GPtrArray) modules = NULL;
  g_autoptr (LsCapture) excerpt = NULL;
  g_autoptr (GError) cause = NULL;

  ls_progress_set (options->progress, -1);
  if (options->anonymizer != NULL)
    learn (options);
  if (!ls_scope_is_everything (scope) || scope->capture->surroundings != NULL)
    surroundings = ls_surroundings_gather (scope, options->cancellable);
  modules = list_program_modules (scope->capture);
  excerpt = ls_capture_new_excerpt (
      &(LsExcerptOptions){ *scope, options->notes, options->view, surroundings, modules,
                           options->anonymizer, options->progress,
                           options->format == LS_SAVE_NATIVE ? NATIVE_PROGRESS : JSON_PROGRESS,
                           options->cancellable },
      &cause);
  /* A file that has changed is also why the excerpt would be empty. */
  if (!ls_backing_check (scope->capture->backing, error))
    return NULL;
  if (excerpt == NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  return excerpt != NULL && (scope->matcher == NULL || ls_matcher_check (scope->matcher, error))
             ? g_steal_pointer (&excerpt)
             : NULL;
}

gboolean
ls_save (const LsSaveOptions *options, const char *path, GError **error)
{
  const LsCapture *whole = options->scope.capture;
  gboolean is_copy = whole->rows->len > 0 && ls_scope_is_everything (&options->scope)
                     && options->anonymizer == NULL && options->notes == NULL
                     && options->view == NULL;
  g_autoptr (LsCapture) excerpt = is_copy ? NULL : ls_save_prepare (options, error);

  if (!is_copy && excerpt == NULL)
    return FALSE;
  if (options->format == LS_SAVE_CHROME_JSON)
    return ls_chrome_json_save (is_copy ? whole : excerpt, path, options->progress,
                                options->cancellable, error);
  return ls_native_save (is_copy ? whole : excerpt, path, is_copy ? options->progress : NULL,
                         options->cancellable, error);
}
