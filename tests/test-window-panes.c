/* Hotspots, Call Tree and Flame Graph in the real window, and how they work the timeline. */
#include "tests/window-driver.h"
#include "widgets/flame/flame-graph.h"
#include "widgets/panes/details-pane.h"
#include "widgets/panes/module-chooser.h"
#include "widgets/table/table-view.h"

static const char slices[] = "[{'ph':'X','name':'Step#1','tid':1,'ts':0,'dur':400},{'ph':'X','name'"
                             ":'Step#2','tid':1,'ts':400,'dur':600},"
                             "{'ph':'X','name':'Shade','tid':1,'ts':10,'dur':100},{'ph':'X','name':"
                             "'Shade','tid':1,'ts':500,'dur':450},"
                             "{'ph':'X','name':'Trace','tid':1,'ts':600,'dur':50},{'ph':'X','name':"
                             "'Mix','tid':2,'ts':0,'dur':200}]";

static const char samples[] = "game 7 1.0: 10 cycles:\n\t1 copy (/lib/libc.so.6)\n\t2 upload "
                              "(/lib/libGL.so.1)\n\t3 main (/bin/game)\n\n"
                              "game 7 1.1: 30 cycles:\n\t1 copy (/lib/libc.so.6)\n\t2 upload "
                              "(/lib/libGL.so.1)\n\t4 draw (/bin/game)\n\t3 main (/bin/game)\n\n";

typedef struct
{
  LsWindow *window;
  LsCaptureView *view;
  LsSelection *selection;
  const LsScene *scene;
} Fixture;

static void
set_up (Fixture *self, gconstpointer text)
{
  g_autoptr (GBytes) bytes = ls_test_quote (text);
  g_autofree char *path = ls_test_write_file ("capture", bytes);

  self->window = ls_driver_open_window ();
  self->view = ls_driver_open_capture (self->window, path);
  self->selection = ls_capture_view_get_selection (self->view);
  self->scene = ls_timeline_get_scene (ls_capture_view_get_timeline (self->view));
  ls_driver_click_text (self->view, "Hotspots");
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_driver_close_window (self->window);
}

static void
wait_for_row (const Fixture *self, guint position, const char *name)
{
  LS_WAIT_UNTIL (g_strcmp0 (ls_driver_get_row_name (self->view, position), name) == 0)
    ;
}

static void
wait_for_details (const Fixture *self, const char *text)
{
  LS_WAIT_UNTIL (ls_driver_find_text (ls_driver_find_type (self->view, LS_TYPE_DETAILS_PANE), text)
                 != NULL)
    ;
}

static void
click_row (const Fixture *self, const char *name)
{
  ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW), name);
}

static void
choose (const Fixture *self, const char *shown, const char *wanted)
{
  GtkWidget *list;

  ls_driver_click_text (self->view, shown);
  LS_WAIT_UNTIL ((list = ls_driver_find_type (self->view, GTK_TYPE_POPOVER)) != NULL)
    ;
  ls_driver_click_text (list, wanted);
}

static void
test_row_to_timeline (Fixture *self, gconstpointer data)
{
  wait_for_row (self, 1, "Step#N");
  click_row (self, "Shade");
  LS_WAIT_UNTIL (self->scene->highlighted != NULL)
    ;
  g_assert_cmpuint (ls_matches_count (self->scene->highlighted), ==, 2);
  wait_for_details (self, "2 times");
  wait_for_details (self, "Trace");
  ls_driver_send ("key Right");
  wait_for_row (self, 2, "Step#N");
  ls_driver_send ("key Return");
  LS_WAIT_UNTIL (self->scene->selected != NULL)
    ;
  g_assert_cmpint (self->scene->selected->own.event.start_ns, ==, 500000);
  g_assert_cmpfloat (self->scene->viewport.span_ns, <, 600000);
  ls_driver_send ("key F6 Escape");
  LS_WAIT_UNTIL (self->scene->highlighted == NULL)
    ;
}

static void
test_row_follows_range (Fixture *self, gconstpointer data)
{
  click_row (self, "Shade");
  wait_for_details (self, "2 times");
  ls_selection_set_range (self->selection, (LsRange){ 0, 300000 });
  wait_for_details (self, "Once, for 100.0 µs");
  wait_for_row (self, 0, "Mix");
}

static void
test_exclude_row (Fixture *self, gconstpointer data)
{
  click_row (self, "Shade");
  ls_driver_send ("key Menu");
  ls_driver_click_text (self->view, "Exclude This");
  wait_for_row (self, 0, "Step#N");
  g_assert_cmpstr (ls_selection_get_filter (self->selection), ==, "-name=Shade");
}

static void
test_grouping (Fixture *self, gconstpointer data)
{
  ls_driver_click_text (self->view, "Merge #N");
  wait_for_row (self, 1, "Step#1");
  choose (self, "Group: function", "thread");
  wait_for_row (self, 1, "Thread 2 · Process");
  ls_driver_click_text (self->view, "GPU");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "would fill this") != NULL)
    ;
}

static void
test_call_tree (Fixture *self, gconstpointer data)
{
  ls_driver_send ("key ctrl+3");
  wait_for_row (self, 1, "Mix");
  ls_driver_click_text (self->view, "Expand Hottest Path");
  wait_for_row (self, 2, "Trace");
  wait_for_details (self, "Once, for 50.00 µs");
  ls_driver_click_text (self->view, "Collapse");
  wait_for_row (self, 1, "Mix");
}

static void
test_flame_graph (Fixture *self, gconstpointer data)
{
  LsFlameGraph *graph;
  const LsFlame *flame;

  ls_driver_click_text (self->view, "Flame Graph");
  graph = LS_FLAME_GRAPH (ls_driver_find_type (self->view, LS_TYPE_FLAME_GRAPH));
  flame = ls_flame_graph_get_flame (graph);
  LS_WAIT_UNTIL (flame->tree != NULL)
    ;
  ls_driver_point (graph, 100, 1.5 * LS_FLAME_ROW_PX);
  ls_driver_send ("click --repeat 2 --delay 30 1");
  wait_for_details (self, "2 times");
  g_assert_cmpfloat (flame->span, ==, 550000);
  ls_driver_send ("key Down Return");
  LS_WAIT_UNTIL (self->scene->selected != NULL)
    ;
  g_assert_cmpint (self->scene->selected->own.event.start_ns, ==, 600000);
  ls_driver_send ("key Escape slash m i");
  LS_WAIT_UNTIL (ls_driver_find_text (self->view, "17 % in 1 place") != NULL)
    ;
  g_assert_cmpfloat (flame->span, ==, 1200000);
  ls_driver_send ("key Return");
  wait_for_details (self, "Once, for 200.0 µs");
}

static void
test_stack_modes (Fixture *self, gconstpointer data)
{
  wait_for_row (self, 0, "copy");
  choose (self, "Stacks: everything", "first library call");
  wait_for_row (self, 0, "upload");
  choose (self, "Stacks: my code +", "my code");
  wait_for_row (self, 0, "draw");
  ls_driver_send ("key Tab space");
  LS_WAIT_UNTIL (ls_driver_find_type (self->view, LS_TYPE_MODULE_CHOOSER) != NULL)
    ;
  ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_MODULE_CHOOSER), "libGL.so.1");
  ls_driver_send ("key Escape");
  wait_for_row (self, 0, "upload");
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path;
    const char *capture;
    void (*test) (Fixture *, gconstpointer);
  } tests[] = {
    { "/window/row-to-timeline", slices, test_row_to_timeline },
    { "/window/row-follows-range", slices, test_row_follows_range },
    { "/window/exclude-row", slices, test_exclude_row },
    { "/window/grouping", slices, test_grouping },
    { "/window/call-tree", slices, test_call_tree },
    { "/window/flame-graph", slices, test_flame_graph },
    { "/window/stack-modes", samples, test_stack_modes },
  };

  ls_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, tests[i].capture, set_up, tests[i].test, tear_down);
  return ls_driver_run_tests ();
}
