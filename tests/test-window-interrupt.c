/* Closing the tab, or quitting, in the middle of each kind of work. A job's result reaches the
 * window through the main loop, so one that was started since the loop last ran is sure to be under
 * way. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "app/application.h"
#include "model/base/output-file.h"
#include "model/store/cache.h"
#include "tests/window-stage.h"
#include "widgets/table/table-view.h"

#define N_EVENTS 8000
#define MAX_PAUSE_US 3000
#define SEED 8

typedef struct
{
  LsWindow *window;
  char *paths[LS_N_SIDES]; /* the second is NULL but for a comparison */
  char *folder;            /* has nothing but the output */
  char *output;
  int pipe;
  GRand *random;
  gint64 quit_us;
} Run;

typedef struct
{
  const char *name;
  void (*start) (Run *run);
  const char *output; /* the name of the file that it writes, if any */
  gboolean may_be_dropped;
} Work;

typedef struct
{
  const Work *work;
  gboolean compares;
  gboolean quits;
} Case;

static void
open_tab (Run *run)
{
  ls_stage_open (run->window, run->paths[LS_SIDE_A], run->paths[LS_SIDE_B]);
}

static void
load (Run *run)
{
  ls_stage_start_opening (run->window, run->paths[LS_SIDE_A], run->paths[LS_SIDE_B]);
}

/* The writer stays, and says no more. In a comparison, this is the second side. */
static void
load_pipe (Run *run)
{
  static const char head[] = "[{\"ph\":\"X\",\"name\":\"a\",\"ts\":0,\"dur\":1},";
  g_autofree char *path = ls_test_path ("pipe");

  g_assert_cmpint (mkfifo (path, 0600), ==, 0);
  ls_stage_start_opening (run->window, run->paths[LS_SIDE_B] ? run->paths[LS_SIDE_A] : path,
                          run->paths[LS_SIDE_B] ? path : NULL);
  LS_WAIT_UNTIL ((run->pipe = open (path, O_WRONLY | O_NONBLOCK | O_CLOEXEC)) >= 0)
    ;
  g_assert_true (ls_write_all (run->pipe, head, strlen (head)));
}

static void
query (Run *run)
{
  LsCapturePage *page;
  LsSelection *selection;

  open_tab (run);
  page = ls_window_get_page (run->window);
  selection =
      run->paths[LS_SIDE_B] ? ls_comparing_get_selection (
          ls_compare_view_get_comparing (ls_capture_page_get_compare_view (page)), LS_SIDE_A)
                            : ls_capture_view_get_selection (ls_capture_page_get_view (page));
  ls_selection_set_range (selection,
                          (LsRange){ 1000, ls_selection_get_capture (selection)->duration_ns });
  g_assert_true (ls_selection_set_filter (selection, "dur>5us or arg.objects>9", NULL, NULL));
  for (guint pane = 0; pane < LS_STAGE_N_PANES; pane++)
    ls_stage_show_pane (run->window, pane);
}

static void
export_table (Run *run)
{
  GtkWidget *table;

  open_tab (run);
  if (run->paths[LS_SIDE_B] == NULL)
    ls_pane_deck_show (
        ls_capture_view_get_deck (ls_capture_page_get_view (ls_window_get_page (run->window))),
        "events");
  LS_WAIT_UNTIL ((table = ls_driver_find_type (run->window, LS_TYPE_TABLE_VIEW)) != NULL
                 && ls_driver_get_row_name (table, 0) != NULL)
    ;
  gtk_widget_activate_action (table, "table.copy-markdown", NULL);
  gtk_widget_activate_action (table, "table.export-json", NULL);
  ls_stage_answer (run->output);
}

static void
save (Run *run)
{
  open_tab (run);
  ls_stage_activate (run->window, run->paths[LS_SIDE_B] ? "win.save" : "win.save-as");
  ls_stage_answer (run->output);
}

static void
save_selection (Run *run)
{
  open_tab (run);
  ls_stage_activate (run->window, "win.save-selection");
  gtk_widget_activate_action (GTK_WIDGET (ls_driver_find_dialog (run->window)), "selection.save",
                              NULL);
  ls_stage_answer (run->output);
}

static void
copy_image (Run *run)
{
  open_tab (run);
  ls_stage_activate (run->window, "win.copy-image");
}

static void
copy_summary (Run *run)
{
  open_tab (run);
  ls_stage_activate (run->window, "win.copy-summary::markdown");
}

static void
share (Run *run)
{
  open_tab (run);
  ls_stage_activate (run->window, "win.share");
}

static void
save_picture (Run *run)
{
  GtkWidget *dialog;

  share (run);
  dialog = GTK_WIDGET (ls_driver_find_dialog (run->window));
  ls_stage_wait_for_jobs ();
  gtk_widget_activate_action (dialog, "win.copy-summary", "s", "text");
  gtk_widget_activate_action (dialog, "share.save", NULL);
  ls_stage_answer (run->output);
}

static guint
count_files (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

static void
assert_whole (const char *path)
{
  g_autoptr (GBytes) bytes = ls_test_read_file (path);
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkTexture) picture = NULL;
  g_autoptr (LsCapture) capture = NULL;
  g_autofree char *row = NULL;

  if (g_str_has_suffix (path, ".png"))
    picture = gdk_texture_new_from_bytes (bytes, &error);
  else if (g_str_has_suffix (path, ".lanes"))
    capture = ls_load_path (path, NULL, &error);
  else
    g_assert_cmpint (
        ls_test_run ((const char *[]){ "jq", "-e", ".rows[0]", path, NULL }, &row, NULL), ==, 0);
  g_assert_no_error (error);
}

/* With a file to write, the blow falls once that has been begun. */
static void
interrupt (Run *run, const Case *c)
{
  run->window = LS_WINDOW (
      gtk_application_get_active_window (GTK_APPLICATION (g_application_get_default ())));
  g_object_add_weak_pointer (G_OBJECT (run->window), (gpointer *) &run->window);
  c->work->start (run);
  g_assert_cmpuint (ls_job_count (), >, 0);
  for (gint64 limit_us = g_get_monotonic_time () + G_TIME_SPAN_MINUTE;
       c->work->output != NULL && count_files (run->folder) == 0; g_thread_yield ())
    g_assert_cmpint (g_get_monotonic_time (), <, limit_us);
  if (c->work->output == NULL)
    g_usleep ((gulong) g_rand_int_range (run->random, 0, MAX_PAUSE_US));
  if (!c->quits)
    {
      ls_stage_activate (run->window, "win.close-tab");
      g_assert_null (ls_window_get_page (run->window));
      ls_stage_wait_for_jobs ();
    }
  run->quit_us = g_get_monotonic_time ();
  ls_stage_activate (run->window, "app.quit");
}

static gboolean
on_started (gpointer arguments)
{
  interrupt (((gpointer *) arguments)[0], ((gpointer *) arguments)[1]);
  return G_SOURCE_REMOVE;
}

/* The program runs as in main(), so what is checked afterwards is what its exit would leave. */
static void
test_interrupt (gconstpointer data)
{
  const Case *c = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (SEED + g_str_hash (g_test_get_path ()));
  g_autofree char *a = ls_stage_write_game ("a.json", N_EVENTS, 1);
  g_autofree char *b = c->compares ? ls_stage_write_game ("b.json", N_EVENTS / 4, 2) : NULL;
  g_autofree char *folder = ls_test_path ("out");
  g_autofree char *output = g_build_filename (folder, c->work->output, NULL);
  Run run = { NULL, { a, b }, folder, output, -1, random };
  gpointer arguments[] = { &run, (gpointer) c };
  gboolean is_written;

  if (c->work->output != NULL)
    ls_stage_end_leak_checks ();
  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  ls_driver_start ();
  g_idle_add (on_started, (gpointer) arguments);
  g_assert_cmpint (ls_application_run (LS_APPLICATION (g_application_get_default ()), 0, NULL), ==,
                   0);
  /* The program's patience with jobs has a limit, which a crowded machine may reach. */
  g_assert_true (ls_job_count () == 0
                 || g_get_monotonic_time () - run.quit_us > G_TIME_SPAN_SECOND);
  ls_stage_wait_for_jobs ();

  is_written = g_file_test (output, G_FILE_TEST_IS_REGULAR);
  g_assert_cmpuint (count_files (folder), ==, is_written ? 1 : 0);
  g_assert_true (is_written || c->work->output == NULL || (c->quits && c->work->may_be_dropped));
  if (is_written)
    assert_whole (output);
  LS_WAIT_UNTIL (run.window == NULL && ls_cache_get_size () == 0)
    ;
  if (run.pipe >= 0)
    close (run.pipe);
  ls_driver_stop ();
}

int
main (int argc, char **argv)
{
  static const Work works[] = {
    { "load", load },
    { "load-pipe", load_pipe },
    { "query", query },
    { "copy-image", copy_image },
    { "copy-summary", copy_summary },
    { "share", share },
    /* Last, as they need a file dialog. */
    { "export-table", export_table, "table.json" },
    { "save", save, "saved.lanes" },
    { "save-selection", save_selection, "part.lanes", .may_be_dropped = TRUE },

    { "save-picture", save_picture, "picture.png" },
  };
  static Case cases[G_N_ELEMENTS (works) * 4];

  ls_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      Case c = { &works[i / 4], i % 4 >= 2, i % 2 == 1 };
      g_autofree char *path = g_strconcat ("/window/", c.quits ? "quit-" : "close-", c.work->name,
                                           c.compares ? "-compared" : "", NULL);

      cases[i] = c;
      g_test_add_data_func (path, &cases[i], test_interrupt);
    }
  return g_test_run ();
}
