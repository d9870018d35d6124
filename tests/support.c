#include "tests/support.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#include "model/base/error.h"
#include "model/base/limits.h"
#include "model/base/varint.h"
#include "model/store/native-file.h"
#include "tests/glib-order.h"

#define MAX_OPEN_FOLDERS 16

static char *scratch_home;

static int
remove_entry (const char *path, const struct stat *status, int type, struct FTW *walk)
{
  return remove (path);
}

static void
remove_scratch_home (void)
{
  nftw (scratch_home, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* G_TEST_OPTION_ISOLATE_DIRS would do, but it leaks, and GTK outlives its folders. */
void
ls_test_init (int *argc, char ***argv)
{
  static const char *const overrides[] = { "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME",
                                           "XDG_STATE_HOME" };

  ls_test_link_glib_order ();
  scratch_home = g_dir_make_tmp ("lanescope-test-XXXXXX", NULL);
  g_assert_nonnull (scratch_home);
  atexit (remove_scratch_home);
  g_setenv ("HOME", scratch_home, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (overrides); i++)
    g_unsetenv (overrides[i]);
  g_test_init (argc, argv, NULL);
}

GBytes *
ls_test_quote (const char *text)
{
  return g_bytes_new_take (g_strdelimit (g_strdup (text), "'", '"'), strlen (text));
}

LsCapture *
ls_test_load_bytes (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  LsCapture *capture = ls_load_bytes (bytes, NULL, &error);

  g_assert_no_error (error);
  return capture;
}

LsCapture *
ls_test_load (const char *text)
{
  g_autoptr (GBytes) bytes = ls_test_quote (text);

  return ls_test_load_bytes (bytes);
}

char *
ls_test_path (const char *name)
{
  g_autofree char *folder = g_build_filename (scratch_home, g_test_get_path (), NULL);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  return g_build_filename (folder, name, NULL);
}

char *
ls_test_write_file (const char *name, GBytes *content)
{
  char *path = ls_test_path (name);

  g_assert_true (g_file_set_contents (path, g_bytes_get_data (content, NULL),
                                      (gssize) g_bytes_get_size (content), NULL));
  return path;
}

GBytes *
ls_test_read_file (const char *path)
{
  char *content = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, &content, &size, NULL));
  return g_bytes_new_take (content, size);
}

LsCapture *
ls_test_reopen (const LsCapture *capture)
{
  g_autofree char *path = ls_test_path ("reopened.lanes");
  g_autoptr (GError) error = NULL;
  LsCapture *reopened;

  ls_native_save (capture, path, NULL, NULL, &error);
  g_assert_no_error (error);
  reopened = ls_load_path (path, NULL, &error);
  g_assert_no_error (error);
  return reopened;
}

GArray *
ls_test_list_events (const LsRow *row)
{
  GArray *events = g_array_new (FALSE, FALSE, sizeof (LsEvent));

  for (guint32 index = 0; index < ls_row_count_nodes (row, 0); index++)
    {
      g_autoptr (LsBlock) block = ls_row_acquire_block (row, index);
      g_autofree LsEvent *own = block ? ls_block_dup_events (block) : NULL;

      if (block != NULL)
        g_array_append_vals (events, own, block->count);
    }
  return events;
}

static void
dump_event (GString *out, const LsRow *row, const LsEvent *event)
{
  gboolean is_incomplete = event->flags & LS_EVENT_INCOMPLETE;
  const char *name = ls_capture_get_name (row->capture, event->label);

  if (row->role == LS_ROW_VALUES && is_incomplete)
    g_string_append_printf (out, " %ld=gap", (long) event->start_ns);
  else if (row->role == LS_ROW_VALUES)
    g_string_append_printf (out, " %ld=%g", (long) event->start_ns,
                            ls_double_of_bits (event->value));
  else if (ls_row_role_has_moments (row->role))
    g_string_append_printf (out, " %s@%ld", name, (long) event->start_ns);
  else
    g_string_append_printf (out, " %s[%ld,%ld%c", name, (long) event->start_ns,
                            (long) event->end_ns, is_incomplete ? '?' : ')');
}

char *
ls_test_dump_lanes (const LsCapture *capture)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      g_autofree char *title = ls_lane_dup_title (lane);

      g_string_append_printf (out, "%s%s:", i > 0 ? "; " : "", title);
      for (guint j = 0; j < lane->rows->len; j++)
        {
          g_autoptr (GArray) events = ls_test_list_events (ls_lane_get_row (lane, j));

          g_string_append (out, j > 0 ? " /" : "");
          for (guint k = 0; k < events->len; k++)
            dump_event (out, ls_lane_get_row (lane, j), &g_array_index (events, LsEvent, k));
        }
    }
  return g_string_free (out, FALSE);
}

typedef struct
{
  const LsCapture *capture;
  GString *out;
} LinkDump;

static const char *
name_event (const LsCapture *capture, LsEventId id)
{
  LsEvent event;

  g_assert_true (ls_capture_get_event (capture, id, &event));
  return ls_capture_get_name (capture, event.label);
}

static void
dump_link (const LsLink *link, gpointer data)
{
  const LinkDump *dump = data;

  g_string_append_printf (dump->out, "%s%s%s ", name_event (dump->capture, link->other),
                          link->kind == LS_LINK_SUBMISSION ? "=>" : "->",
                          name_event (dump->capture, link->own));
}

char *
ls_test_dump_links (const LsCapture *capture)
{
  LinkDump dump = { capture, g_string_new (NULL) };

  ls_capture_foreach_link (capture, LS_LINKS_INCOMING, 0, G_MAXUINT64, dump_link, &dump);
  return g_strchomp (g_string_free (dump.out, FALSE));
}

char *
ls_test_dump_problems (const LsCapture *capture)
{
  g_autoptr (GArray) problems = ls_capture_dup_problems (capture);
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < problems->len; i++)
    g_string_append_printf (out, "%s:%lu ",
                            ls_problem_get_id (&g_array_index (problems, LsProblem, i)),
                            (gulong) g_array_index (problems, LsProblem, i).count);
  return g_strchomp (g_string_free (out, FALSE));
}

LsLocatedEvent
ls_test_find_event (const LsCapture *capture, const char *name)
{
  LsLocatedEvent located;

  for (guint32 id = 0; id < capture->rows->len; id++)
    for (guint32 index = 0; index < ls_capture_get_row (capture, id)->n_events; index++)
      if (ls_capture_locate (capture, ls_event_id (ls_capture_get_row (capture, id), index),
                             &located)
          && g_str_equal (ls_capture_get_name (capture, located.event.label), name))
        return located;
  g_assert_not_reached ();
}

int
ls_test_run (const char *const *arguments, char **out, char **err)
{
  g_autoptr (GError) error = NULL;
  int status = 0;

  g_spawn_sync (NULL, (char **) arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, out, err, &status,
                &error);
  g_assert_no_error (error);
  g_assert_true (WIFEXITED (status));
  return WEXITSTATUS (status);
}

void
ls_test_assert_unpacking_is_limited (GBytes *bytes)
{
  guint64 usual_free = ls_limit_set (LS_LIMIT_FREELY_UNPACKED_BYTES, 0);
  guint64 usual = ls_limit_set (LS_LIMIT_UNPACKED_BYTES, 0);
  g_autoptr (GError) error = NULL;

  g_assert_null (ls_load_bytes (bytes, NULL, &error));
  g_assert_error (error, LS_ERROR, LS_ERROR_LIMIT);
  ls_limit_set (LS_LIMIT_FREELY_UNPACKED_BYTES, usual_free);
  ls_limit_set (LS_LIMIT_UNPACKED_BYTES, usual);
}
