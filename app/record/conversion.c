#include "app/record/conversion.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "model/base/error.h"
#include "model/import/load.h"
#include "model/store/native-file.h"

static void
tell_losses (const LsCapture *capture, LsNewsFunc tell)
{
  for (guint i = 0; i < capture->problems->len; i++)
    {
      const LsProblem *problem = &g_array_index (capture->problems, LsProblem, i);
      g_autofree char *message =
          problem->kind == LS_PROBLEM_LOST_EVENTS ? ls_problem_dup_message (problem) : NULL;

      if (message != NULL)
        tell (LS_NEWS_NOTICE, message);
    }
}

/* Takes over @capture, which is NULL if loading has failed. */
static gboolean
save (LsCapture *capture, const char *path, LsNewsFunc tell, GError **error)
{
  g_autoptr (LsCapture) owned = capture;

  if (capture == NULL)
    return FALSE;
  /* The new file takes the permissions of one that it replaces. */
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_chmod (path, S_IRUSR | S_IWUSR);
  if (!ls_native_save (capture, path, NULL, NULL, error))
    return FALSE;
  tell_losses (capture, tell);
  tell (LS_NEWS_SAVED, path);
  return TRUE;
}

gboolean
ls_convert_journal (const char *journal_path, const char *path, LsNewsFunc tell, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autofree char *notice = NULL;
  gboolean is_saved = save (ls_load_path (journal_path, NULL, &failure), path, tell, &failure);

  if (is_saved || g_error_matches (failure, LS_ERROR, LS_ERROR_EMPTY))
    {
      g_unlink (journal_path);
      if (!is_saved)
        g_propagate_error (error, g_steal_pointer (&failure));
      return is_saved;
    }
  notice = g_strdup_printf (
      _ ("%s The recording is kept as it was written. It opens on this machine; convert it before "
         "you share it, since it has no symbols and holds copies of the program’s stacks."),
      failure->message);
  tell (LS_NEWS_NOTICE, notice);
  tell (LS_NEWS_SAVED, g_rename (journal_path, path) == 0 ? path : journal_path);
  return TRUE;
}

gboolean
ls_convert_flight (GBytes *journal, const char *path, LsNewsFunc tell, GError **error)
{
  return save (ls_load_bytes (journal, NULL, error), path, tell, error);
}
