#include "tests/record/gl/checks.h"

GArray *
ls_test_list_named (const LsCapture *capture, LsLaneKind kind, const char *name)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (LsLocatedEvent));

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);
      LsLocatedEvent event;

      for (guint32 i = 0;
           row->lane->kind == kind && row->role != LS_ROW_QUEUED && i < row->n_events; i++)
        if (ls_capture_locate (capture, ls_event_id (row, i), &event)
            && g_str_equal (ls_capture_get_name (capture, event.event.label), name))
          g_array_append_val (events, event);
    }
  return events;
}

guint
ls_test_count_named (const LsCapture *capture, LsLaneKind kind, const char *name)
{
  g_autoptr (GArray) events = ls_test_list_named (capture, kind, name);

  return events->len;
}

guint
ls_test_count_lanes (const LsCapture *capture, LsLaneKind kind)
{
  guint count = 0;

  for (guint i = 0; i < capture->lanes->len; i++)
    count += ls_capture_get_lane (capture, i)->kind == kind;
  return count;
}

void
ls_test_assert_arguments (const LsCapture *capture, const char *name, guint index, const char *json)
{
  g_autoptr (GArray) calls = ls_test_list_named (capture, LS_LANE_API, name);
  g_autofree char *expected = g_strdelimit (g_strdup (json), "'", '"');
  g_autofree char *arguments = NULL;

  g_assert_cmpuint (index, <, calls->len);
  arguments =
      ls_capture_dup_args (capture, g_array_index (calls, LsLocatedEvent, index).event.args);
  if (arguments == NULL || strstr (arguments, expected) == NULL)
    g_assert_cmpstr (arguments, ==, expected);
}

GArray *
ls_test_assert_jobs (const LsCapture *capture, const char *call, guint count)
{
  g_autofree char *name = g_strconcat ("Work up to ", call, NULL);
  GArray *jobs = ls_test_list_named (capture, LS_LANE_GPU, name);

  g_assert_cmpuint (jobs->len, ==, count);
  for (guint i = 0; i < jobs->len; i++)
    {
      g_autoptr (LsDetails) details =
          ls_details_new (capture, &g_array_index (jobs, LsLocatedEvent, i));
      const LsEvent *source;

      g_assert_cmpuint (details->links->len, ==, 1);
      source = &g_array_index (details->links, LsLinkDetail, 0).other.event;
      g_assert_cmpstr (ls_capture_get_name (capture, source->label), ==, call);
    }
  return jobs;
}

gboolean
ls_test_has_driver (const char *system)
{
  static char *renderers[2];
  char **renderer = &renderers[g_str_equal (system, "glx")];
  g_autofree char *program = ls_test_dup_program ("gl/painter");

  if (*renderer == NULL)
    ls_test_run ((const char *[]){ program, system, "dlsym", "nothing", NULL }, renderer, NULL);
  if (strstr (*renderer, "llvmpipe") != NULL)
    return TRUE;
  g_test_skip ("Mesa's llvmpipe is not available");
  return FALSE;
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  ls_test_add_driver_tests ();
  ls_test_add_preload_tests ();
  ls_test_add_steering_tests ();
  return g_test_run ();
}
