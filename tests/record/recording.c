#include "tests/record/recording.h"

#include "model/store/experiment-spans.h"

char *
ls_test_dup_program (const char *name)
{
  return g_test_build_filename (G_TEST_BUILT, "record", name, NULL);
}

LsCapture *
ls_test_record (const char *const *arguments, char **messages)
{
  g_autofree char *path = ls_test_path ("recorded.lanes");
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) command = NULL;
  g_autofree char *output = NULL; /* the program's, which must stay out of the test's report */
  g_autofree char *errors = NULL;
  g_autoptr (GError) error = NULL;
  LsCapture *capture;

  g_strv_builder_add_many (builder, g_getenv ("CLI"), "record", "-o", path, NULL);
  g_strv_builder_addv (builder, (const char **) arguments);
  command = g_strv_builder_end (builder);
  if (ls_test_run ((const char *const *) command, &output, &errors) != 0)
    g_error ("Recording failed: %s", errors);
  capture = ls_load_path (path, NULL, &error);
  g_assert_no_error (error);
  if (messages != NULL)
    *messages = g_steal_pointer (&errors);
  return capture;
}

const char *
ls_test_get_property (const LsCapture *capture, const char *key)
{
  for (guint i = 0; i < capture->properties->len; i++)
    if (g_str_equal (g_array_index (capture->properties, LsProperty, i).key, key))
      return g_array_index (capture->properties, LsProperty, i).value;
  return NULL;
}

char *
ls_test_dump_experiments (const LsCapture *capture)
{
  g_autoptr (GArray) spans =
      ls_experiment_spans_list (capture, ls_capture_find_experiment_lane (capture, NULL));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < spans->len; i++)
    {
      const LsExperimentSpan *span = &g_array_index (spans, LsExperimentSpan, i);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                              ls_experiment_get_id (span->experiment));
      if (span->obstacle != LS_OBSTACLE_NONE)
        g_string_append_printf (text, ":%s", ls_obstacle_get_id (span->obstacle));
    }
  return g_string_free (text, FALSE);
}

LsJournal *
ls_test_journal_new (void)
{
  LsJournal *journal = ls_journal_new (-1, LS_TIME_MAX);

  ls_journal_start (journal, 0);
  return journal;
}

LsCapture *
ls_test_journal_load (LsJournal *journal)
{
  g_autoptr (GBytes) bytes = ls_journal_dup_flight (journal, 0);

  return ls_test_load_bytes (bytes);
}

void
ls_test_journal_write (LsJournal *journal, LsEntry header, const guint64 *numbers,
                       const char *texts)
{
  g_autofree char *bytes = g_strdelimit (g_strdup (texts), "|", '\0');

  header.n_bytes = (guint32) strlen (texts);
  ls_journal_write (journal, header, numbers, bytes);
}
