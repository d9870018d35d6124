/* The strip of frames and the Frames pane in the real window. */
#include "tests/frame-makers.h"
#include "tests/window-driver.h"
#include "widgets/table/table-view.h"

typedef struct
{
  LsWindow *window;
  LsCaptureView *view;
  LsTimeline *timeline;
  LsSelection *selection;
  const LsScene *scene;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  g_autofree char *text = ls_test_dup_frame_trace ("work:6 vkQueuePresentKHR:10.667 gpu:5",
                                                   "work:6 collect:40 vkQueuePresentKHR:4 gpu:5");
  g_autoptr (GBytes) bytes = ls_test_quote (text);
  g_autofree char *path = ls_test_write_file ("capture", bytes);

  self->window = ls_driver_open_window ();
  self->view = ls_driver_open_capture (self->window, path);
  self->timeline = ls_capture_view_get_timeline (self->view);
  self->selection = ls_capture_view_get_selection (self->view);
  self->scene = ls_timeline_get_scene (self->timeline);
  ls_pane_deck_show (ls_capture_view_get_deck (self->view), "frames");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "The cap is 60 FPS") != NULL)
    ;
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_driver_close_window (self->window);
}

static void
wait_for_frame (const Fixture *self, guint wanted)
{
  LsTableView *table = LS_TABLE_VIEW (ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW));
  guint64 row;
  guint index;

  LS_WAIT_UNTIL (ls_selection_find_frame (self->selection, &index) && index == wanted
                 && ls_table_view_get_selected (table, &row) != NULL && row == wanted)
    ;
  g_assert_cmpuint (ls_table_count_rows (ls_table_view_get_selected (table, &row)), ==,
                    LS_TEST_N_FRAMES);
}

static void
test_strip (Fixture *self, gconstpointer data)
{
  const LsFrame *slow = ls_frames_get (self->scene->frames->frames, LS_TEST_ODD_FRAME);

  ls_driver_click (self->timeline, ls_scene_to_x (self->scene, (slow->start_ns + slow->end_ns) / 2),
                   LS_OVERVIEW_HEIGHT_PX / 2.0);
  wait_for_frame (self, LS_TEST_ODD_FRAME);
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "more time in “collect”") != NULL
                 && self->scene->viewport.span_ns < 3.0 * (double) slow->frame_ns
                 && self->scene->busy_shares != NULL)
    ;
  g_assert_cmpfloat_with_epsilon (self->scene->busy_shares[0], 0.1, 1e-6);
  ls_driver_send ("key ctrl+Right");
  wait_for_frame (self, LS_TEST_ODD_FRAME + 1);
  ls_driver_send ("key o");
  LS_WAIT_UNTIL (!ls_scene_shows_frames (self->scene))
    ;
}

static void
test_rows (Fixture *self, gconstpointer data)
{
  LsRange quarter = { 0, self->scene->capture->duration_ns / 4 };

  ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW), "Capped");
  wait_for_frame (self, 0);
  ls_driver_send ("key Down Down");
  wait_for_frame (self, 2);
  ls_selection_set_range (self->selection, quarter);
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "Stutters 0") != NULL)
    ;
}

static void
test_choice (Fixture *self, gconstpointer data)
{
  LsLocatedEvent work = ls_test_find_event (self->scene->capture, "work");
  g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);

  ls_selection_set_event (self->selection, &work, FALSE);
  LS_WAIT_UNTIL (self->scene->selected != NULL)
    ;
  gtk_widget_activate_action (GTK_WIDGET (self->timeline), "timeline.use-as-frames", NULL);
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "work on") != NULL)
    ;
  ls_timeline_save (self->timeline, state);
  ls_timeline_reset (self->timeline);
  LS_WAIT_UNTIL (self->scene->frames->stream->source == LS_FRAMES_OF_PRESENTS)
    ;
  ls_timeline_restore (self->timeline, state);
  LS_WAIT_UNTIL (g_strcmp0 (self->scene->frames->stream->name, "work") == 0)
    ;
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add ("/window/frame-strip", Fixture, NULL, set_up, test_strip, tear_down);
  g_test_add ("/window/frame-rows", Fixture, NULL, set_up, test_rows, tear_down);
  g_test_add ("/window/frame-choice", Fixture, NULL, set_up, test_choice, tear_down);
  return ls_driver_run_tests ();
}
