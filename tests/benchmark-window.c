/* Measures how long the real window's main thread is blocked while someone types, drags and sorts;
 * docs/performance.md explains the figures. usage: with-display run-window-benchmark SMALL LARGE */
#include "tests/window-driver.h"
#include "widgets/panes/pane.h"
#include "widgets/table/table-view.h"

#define DRAG_STEPS 40

typedef struct
{
  LsWindow *window;
  LsCaptureView *view;
} Bench;

static gboolean
is_busy (const Bench *self)
{
  GtkWidget *pane = ls_driver_find_type (self->view, LS_TYPE_PANE);
  GtkWidget *table = ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW);

  return ls_pane_is_busy (LS_PANE (pane))
         || (table != NULL && ls_table_view_is_busy (LS_TABLE_VIEW (table)));
}

static void
come_to_rest (const Bench *self)
{
  ls_driver_send ("sleep 0.1");
  LS_WAIT_UNTIL (!is_busy (self))
    ;
  ls_driver_send ("sleep 0.1");
}

static void
type_filter (const Bench *self)
{
  static const char text[] = "vk or dur>20us -render";

  ls_driver_send ("key ctrl+k");
  for (const char *at = text; *at != '\0'; at++)
    ls_driver_send ("type -- '%c'", *at);
  come_to_rest (self);
  ls_driver_send ("key ctrl+a BackSpace Return");
}

static void
find_lane (const Bench *self)
{
  ls_driver_send ("key ctrl+p");
  for (const char *at = "worker"; *at != '\0'; at++)
    ls_driver_send ("type %c", *at);
  ls_driver_send ("key Escape");
}

static void
drag_range (const Bench *self)
{
  GtkWidget *timeline = GTK_WIDGET (ls_capture_view_get_timeline (self->view));

  ls_driver_point (timeline, 400, LS_LANES_TOP_PX - 10);
  ls_driver_send ("mousedown 1");
  for (int step = 0; step < DRAG_STEPS; step++)
    ls_driver_send ("mousemove_relative 20 0");
  ls_driver_send ("mouseup 1");
  come_to_rest (self);
  ls_driver_send ("key Escape");
}

static void
sort_by (const Bench *self, const char *title)
{
  for (int direction = 0; direction < 2; direction++)
    {
      ls_driver_click_text (ls_driver_find_type (self->view, LS_TYPE_TABLE_VIEW), title);
      come_to_rest (self);
    }
}

static void
sort_hotspots (const Bench *self)
{
  sort_by (self, "Name");
  sort_by (self, "Total");
}

static void
sort_events (const Bench *self)
{
  sort_by (self, "Duration");
}

static const struct
{
  const char *title;
  const char *pane;
  void (*act) (const Bench *self);
} steps[] = {
  { "Typing, Hotspots", "hotspots", type_filter },
  { "Dragging, Hotspots", "hotspots", drag_range },
  { "Sorting, Hotspots", "hotspots", sort_hotspots },
  { "Typing, lane finder", "hotspots", find_lane },
  { "Typing, Flame Graph", "flame-graph", type_filter },
  { "Dragging, Call Tree", "call-tree", drag_range },
  { "Typing, Events", "events", type_filter },
  { "Dragging, Events", "events", drag_range },
  { "Sorting, Events", "events", sort_events },
};

static void
measure (const char *path, double *longest_ms)
{
  Bench bench = { ls_driver_open_window () };

  bench.view = ls_driver_open_capture (bench.window, path);
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      ls_pane_deck_show (ls_capture_view_get_deck (bench.view), steps[i].pane);
      come_to_rest (&bench);
      ls_driver_take_longest_step ();
      steps[i].act (&bench);
      come_to_rest (&bench);
      longest_ms[i] = (double) ls_driver_take_longest_step () / 1000;
    }
  ls_driver_close_window (bench.window);
}

int
main (int argc, char **argv)
{
  double small_ms[G_N_ELEMENTS (steps)];
  double large_ms[G_N_ELEMENTS (steps)];

  if (argc != 3)
    {
      fputs ("usage: with-display run-window-benchmark SMALL LARGE\n", stderr);
      return 2;
    }
  ls_driver_start ();
  measure (argv[1], small_ms);
  measure (argv[2], large_ms);
  ls_driver_stop ();
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++)
    printf ("%-20s blocks for at most %.0f ms (%.1f x a small capture)\n", steps[i].title,
            large_ms[i], large_ms[i] / small_ms[i]);
  return 0;
}
