/* A window at rest costs nothing, and a closed tab leaves nothing. LeakSanitizer sees only what is
 * unreachable at the exit, so these count what is still held while the program runs. */
#include "model/store/cache.h"
#include "tests/window-stage.h"

#define N_WARMING_ROUNDS 5
#define N_ROUNDS 50
#define ROUNDS_PER_COMPARISON 5
#define PANES_PER_ROUND 3
/* A tab takes some megabytes. GTK's own caches, of glyphs and styles, still grow a little. */
#define MAX_GROWTH_BYTES (1 << 20)
/* GLib keeps the threads of finished jobs for a while. */
#define MAX_POOLED_THREADS 12
#define MAX_POLLED_FILES 64
#define N_QUIET_TURNS 3

#ifdef __SANITIZE_ADDRESS__
size_t __sanitizer_get_current_allocated_bytes (void);
#endif

typedef struct
{
  gsize heap_bytes;
  guint n_files;
  guint n_threads;
} Holdings;

static int n_live_labels; /* atomic */
static guint n_live_widgets;

static guint
count_entries (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

static Holdings
count_holdings (guint n_rounds)
{
#ifdef __SANITIZE_ADDRESS__
  gsize heap_bytes = __sanitizer_get_current_allocated_bytes ();
#else
  gsize heap_bytes = 0; /* only the sanitizer counts exactly */
#endif
  Holdings held = { heap_bytes, count_entries ("/proc/self/fd"),
                    count_entries ("/proc/self/task") };

  g_test_message ("After %u tabs: %" G_GSIZE_FORMAT " KiB of heap, %u open files, %u threads",
                  n_rounds, held.heap_bytes >> 10, held.n_files, held.n_threads);
  return held;
}

static void
note_label_freed (gpointer label)
{
  g_atomic_int_add (&n_live_labels, -1);
}

static void
note_widget_freed (gpointer data)
{
  n_live_widgets--;
}

/* A capture's labels go when it does, and it always has one. */
static void
watch_tab (LsCapturePage *page)
{
  g_autoptr (GPtrArray) widgets = g_ptr_array_new ();

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (ls_capture_page_get_dossier (page, side) != NULL)
      {
        GArray *labels = ls_capture_page_get_dossier (page, side)->capture->labels;

        g_atomic_int_add (&n_live_labels, (int) labels->len);
        g_array_set_clear_func (labels, note_label_freed);
      }
  ls_stage_list_widgets (GTK_WIDGET (page), TRUE, widgets);
  ls_stage_list_widgets (ls_capture_page_get_parts (page).filter_box, TRUE, widgets);
  for (guint i = 0; i < widgets->len; i++)
    g_object_set_data_full (widgets->pdata[i], "watched", widgets->pdata[i], note_widget_freed);
  n_live_widgets += widgets->len;
}

static void
open_and_close (LsWindow *window, const char *path, const char *other, guint round)
{
  ls_stage_open (window, path, other);
  for (guint i = 0; i < PANES_PER_ROUND; i++)
    {
      ls_stage_show_pane (window, (round * PANES_PER_ROUND + i) % (other ? 5 : LS_STAGE_N_PANES));
      ls_stage_wait_for_jobs ();
    }
  watch_tab (ls_window_get_page (window));
  ls_window_close_tab (window);
  LS_WAIT_UNTIL (ls_job_count () == 0 && g_atomic_int_get (&n_live_labels) == 0)
    ;
  LS_WAIT_UNTIL (n_live_widgets == 0)
    ;
  g_assert_cmpuint (ls_cache_get_size (), ==, 0);
}

static void
test_reopening (void)
{
  g_autofree char *trace = ls_stage_write_demo ();
  g_autoptr (LsCapture) capture = ls_load_path (trace, NULL, NULL);
  g_autofree char *saved = ls_test_path ("reopened.lanes");
  LsWindow *window = ls_driver_open_window ();
  Holdings early = { 0 };
  Holdings late;

  ls_capture_unref (ls_test_reopen (capture));
  g_clear_pointer (&capture, ls_capture_unref);
  for (guint round = 1; round <= N_ROUNDS; round++)
    {
      open_and_close (window, round % 2 ? trace : saved,
                      round % ROUNDS_PER_COMPARISON == 0 ? saved : NULL, round);
      if (round == N_WARMING_ROUNDS)
        early = count_holdings (round);
    }
  late = count_holdings (N_ROUNDS);
  g_assert_cmpuint (late.heap_bytes, <, early.heap_bytes + MAX_GROWTH_BYTES);
  g_assert_cmpuint (late.n_files, ==, early.n_files);
  g_assert_cmpuint (late.n_threads, <=, early.n_threads + MAX_POOLED_THREADS);
  ls_driver_close_window (window);
}

/* Whether nothing is ready and no timer is set, so that only input can wake the main loop. A frame
 * to come, a spinner and a blinking cursor are all timers. */
static gboolean
would_sleep_for_ever (void)
{
  GPollFD files[MAX_POLLED_FILES];
  int priority;
  int timeout_ms;
  int n_files;

  g_assert_true (g_main_context_acquire (NULL));
  g_main_context_prepare (NULL, &priority);
  n_files = g_main_context_query (g_main_context_default (), priority, &timeout_ms, files,
                                  MAX_POLLED_FILES);
  g_assert_cmpint (n_files, <=, MAX_POLLED_FILES);
  g_main_context_release (NULL);
  return timeout_ms < 0;
}

/* Sleeping once is not enough, as two parts could keep waking each other through the X server. */
static gboolean
is_at_rest (LsWindow *window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (GTK_WIDGET (window));
  gint64 n_frames = gdk_frame_clock_get_frame_counter (clock);

  for (int i = 0; i < N_QUIET_TURNS; i++)
    {
      if (ls_job_count () > 0 || !would_sleep_for_ever ())
        return FALSE;
      gdk_display_sync (gdk_display_get_default ());
      if (g_main_context_iteration (NULL, FALSE))
        return FALSE;
    }
  return gdk_frame_clock_get_frame_counter (clock) == n_frames;
}

static void
assert_comes_to_rest (LsWindow *window)
{
  LS_WAIT_UNTIL (is_at_rest (window))
    ;
}

static void
rest_in_each_pane (LsWindow *window, guint n_panes)
{
  for (guint pane = 0; pane < n_panes; pane++)
    {
      ls_stage_show_pane (window, pane);
      assert_comes_to_rest (window);
    }
}

static void
test_idle (void)
{
  g_autofree char *game = ls_stage_write_demo ();
  g_autofree char *samples = ls_awkward_write_samples ("samples.txt", "paint");
  LsWindow *window = ls_driver_open_window ();
  guint tick = gtk_widget_add_tick_callback (
      GTK_WIDGET (window), (GtkTickCallback) (GCallback) gtk_widget_get_visible, NULL, NULL);

  /* The measure itself must notice something that ticks. */
  g_assert_false (would_sleep_for_ever ());
  gtk_widget_remove_tick_callback (GTK_WIDGET (window), tick);

  ls_stage_set_animated (TRUE);
  assert_comes_to_rest (window);
  ls_stage_open (window, game, NULL);
  rest_in_each_pane (window, LS_STAGE_N_PANES);
  ls_driver_point (ls_stage_get_timeline (window), 500, 150);
  ls_driver_send ("click 1 key w");
  assert_comes_to_rest (window);
  ls_stage_open (window, samples, NULL);
  rest_in_each_pane (window, 4);
  ls_stage_open (window, game, game);
  rest_in_each_pane (window, 5);
  ls_stage_set_animated (FALSE);
  ls_driver_close_window (window);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/window/reopening", test_reopening);
  g_test_add_func ("/window/idle", test_idle);
  return ls_driver_run_tests ();
}
