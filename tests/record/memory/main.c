/* The recording of memory, GPUs and sensors. */
#include <unistd.h>

#include "tests/record/memory/checks.h"

static char news[4096];

static void
tell (LsNews kind, const char *text)
{
  g_strlcat (news, text, sizeof news);
  g_strlcat (news, "\n", sizeof news);
}

const char *
stage_get_news (void)
{
  return news;
}

void
stage_set_up (Stage *self)
{
  *news = '\0';
  *self = (Stage){ { .pid = STAGE_PID, .collect = LS_COLLECT_MEMORY },
                   { &self->options, tell, ls_test_journal_new (),
                     .family = g_array_new (FALSE, FALSE, sizeof (int)),
                     .notices = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                     .is_recording = TRUE },
                   ls_test_path ("proc"),
                   ls_test_path ("sys") };
  g_array_append_val (self->session.family, self->options.pid);
}

void
stage_poll (Stage *self, const LsWatcher *watcher, gpointer state)
{
  watcher->poll (state, self->now_ns += STAGE_STEP_NS);
}

LsCapture *
stage_finish (Stage *self, const LsWatcher *watcher, gpointer state)
{
  g_autoptr (LsJournal) journal = self->session.journal;

  watcher->free (state);
  g_array_unref (self->session.family);
  g_hash_table_unref (self->session.notices);
  g_free (self->proc_folder);
  g_free (self->sys_folder);
  return ls_test_journal_load (journal);
}

static char *
prepare_path (const char *name)
{
  char *path = ls_test_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  return path;
}

void
put_file (const char *path, const char *format, ...)
{
  g_autofree char *whole = prepare_path (path);
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_assert_true (g_file_set_contents_full (whole, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

void
put_link (const char *path, const char *target)
{
  g_autofree char *whole = prepare_path (path);

  g_assert_cmpint (symlink (target, whole), ==, 0);
}

LsCounterFigures
measure_counter (const LsCapture *capture, int pid, const char *name)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      if (lane->kind == LS_LANE_COUNTER && g_str_equal (lane->name, name)
          && g_ascii_strtoll (lane->group->id ? lane->group->id : "0", NULL, 10) == pid)
        return ls_counter_measure (lane, LS_RANGE_ALL, NULL);
    }
  return (LsCounterFigures){ NULL, 0, NAN, NAN, NAN, NAN };
}

LsSpaceHistory *
dup_fullest_space (const LsCapture *capture, LsRange range)
{
  LsScope scope = ls_scope_of_range (capture, range);
  g_autoptr (GPtrArray) spaces = ls_space_histories_list (&scope, NULL);

  g_assert_cmpuint (spaces->len, >, 0);
  return ls_space_history_ref (g_ptr_array_index (spaces, 0));
}

const LsMappedRegion *
find_region (const LsSpaceHistory *space, const char *ending)
{
  for (guint i = 0; i < space->regions->len; i++)
    if (g_str_has_suffix (g_array_index (space->regions, LsMappedRegion, i).name, ending))
      return &g_array_index (space->regions, LsMappedRegion, i);
  g_error ("No region ends in %s", ending);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  add_device_tests ();
  add_map_tests ();
  add_proc_map_tests ();
  add_program_tests ();
  return g_test_run ();
}
