#include "tests/support.h"
#include "widgets/paint/lane-pairs.h"
#include "widgets/paint/painter.h"

#define ROOM_PX 400
#define N_SEEDS 40
#define N_STEPS 60

static void
add_thread (GString *text, GRand *dice, int pid, int number)
{
  int tid = pid * 1000 + g_rand_int_range (dice, 1, 50) * 10 + number;
  int length = g_rand_boolean (dice) ? 10000 : 20;
  int depth = g_rand_int_range (dice, 0, 12);

  g_string_append_printf (text,
                          "{'ph':'M','name':'thread_name','pid':%d,'tid':%d,'args':{'name':'%c'}},",
                          pid, tid, 'a' + number);
  for (int i = 0; i < depth; i++)
    g_string_append_printf (text, "{'ph':'X','ts':0,'pid':%d,'tid':%d,'name':'%c','dur':%d},", pid,
                            tid, 'a' + number, length - i);
  if (depth == 0 || g_rand_boolean (dice))
    g_string_append_printf (
        text, "{'ph':'X','cat':'cuda_runtime','ts':0,'pid':%d,'tid':%d,'name':'cudaFree','dur':1},",
        pid, tid);
}

/* Some of four processes, each with some of ten threads, of any depth and load. */
static LsCapture *
load_random (GRand *dice)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int process = 0; process < 4; process++)
    {
      int pid = g_rand_int_range (dice, 1, 50) * 10 + process;

      if (process > 0 && g_rand_int_range (dice, 0, 4) == 0)
        continue;
      g_string_append_printf (text,
                              "{'ph':'M','name':'process_name','pid':%d,'args':{'name':'%c'}},",
                              pid, 'p' + process);
      for (int number = 0; number < 10; number++)
        if (number == 0 || g_rand_int_range (dice, 0, 3) > 0)
          add_thread (text, dice, pid, number);
      if (g_rand_boolean (dice))
        g_string_append_printf (
            text, "{'ph':'C','ts':0,'pid':%d,'name':'heap','args':{'value':1}},", pid);
    }
  text->str[text->len - 1] = ']';
  return ls_test_load (text->str);
}

static void
change (LsLayout *layout, const LsCapture *capture, GRand *dice)
{
  const LsLayoutItem *item =
      ls_layout_find (layout, g_rand_double (dice) * ls_layout_get_height (layout));
  int choice = g_rand_int_range (dice, 0, 12);
  const LsLayoutItem *sibling =
      item ? ls_layout_find_sibling (layout, item,
                                     g_rand_double (dice) * ls_layout_get_height (layout), FALSE)
           : NULL;

  if (item == NULL || choice == 0)
    ls_layout_show_all (layout);
  else if (choice == 1)
    ls_layout_fold_all (layout, g_rand_boolean (dice));
  else if (choice == 2)
    {
      g_autoptr (LsFilter) filter = ls_filter_parse ("dur>9995us", NULL, NULL);
      g_autoptr (LsMatcher) matcher = ls_matcher_new ((LsCapture *) capture, filter);
      g_autoptr (LsMatches) matches = ls_matches_find ((LsCapture *) capture, matcher, NULL);

      ls_layout_keep_matching (layout, g_rand_int_range (dice, 0, 3) == 0 ? matches : NULL);
    }
  else if (choice == 3 && item->lane != NULL)
    ls_layout_pin (layout, item->lane, !item->is_pinned);
  else if (choice == 4 && item->lane != NULL)
    ls_layout_hide (layout, item->lane, TRUE);
  else if (choice == 5 && item->lane != NULL)
    ls_layout_resize (layout, item, g_rand_int_range (dice, 0, ROOM_PX));
  else if (choice < 9 && sibling != NULL)
    ls_layout_move (layout, item, sibling);
  else
    ls_layout_toggle (layout, item);
}

/* Walks down from the top: every stretch is an item with its match or its gap beside it, or a gap.
 */
static void
check_side (const LsLayout *layout, const LsLayout *other)
{
  int y_px = 0;

  while (y_px < ls_layout_get_height (layout))
    {
      const LsLayoutGap *gap = ls_layout_find_gap (layout, y_px);
      const LsLayoutGap *facing_gap = ls_layout_find_gap (other, y_px);
      gboolean is_gap = gap != NULL && gap->item.y_px == y_px;
      gboolean faces_gap = facing_gap != NULL && facing_gap->item.y_px == y_px;
      const LsLayoutItem *item = is_gap ? &gap->item : ls_layout_find (layout, y_px);
      const LsLayoutItem *facing = faces_gap ? &facing_gap->item : ls_layout_find (other, y_px);
      const LsLane *match = item->lane && !is_gap ? ls_layout_get_match (layout, item->lane) : NULL;

      g_assert_false (is_gap && faces_gap);
      g_assert_cmpint (item->y_px, ==, y_px);
      g_assert_cmpint (facing->y_px, ==, y_px);
      g_assert_cmpint (item->height_px, ==, facing->height_px);
      g_assert_cmpint (item->kind, ==, facing->kind);
      if (match != NULL && match->rows->len > 0)
        g_assert_true (facing->lane == match && !faces_gap);
      else if (item->lane != NULL)
        g_assert_true (facing->lane == item->lane);
      else
        g_assert_cmpint (item->is_folded, ==, facing->is_folded);
      y_px += item->height_px;
    }
  g_assert_cmpint (y_px, ==, ls_layout_get_height (other));
  g_assert_cmpint (ls_layout_get_fixed_height (layout), ==, ls_layout_get_fixed_height (other));
}

static void
check_seed (guint32 seed)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  g_autoptr (LsCapture) a = load_random (dice);
  g_autoptr (LsCapture) b = load_random (dice);
  g_autoptr (LsLayout) one = ls_layout_new (a, ROOM_PX);
  g_autoptr (LsLayout) other = ls_layout_new (b, ROOM_PX);
  int y_px = 0;

  ls_layouts_line_up (one, other);
  for (int step = 0; step < N_STEPS; step++)
    {
      gboolean a_leads = g_rand_boolean (dice);
      LsLayout *leader = a_leads ? one : other;
      LsLayout *follower = a_leads ? other : one;
      g_autoptr (GVariant) before = NULL;
      g_autoptr (GVariant) after = NULL;

      change (leader, a_leads ? a : b, dice);
      before = g_variant_ref_sink (ls_layout_save (leader));
      ls_layouts_line_up (leader, follower);
      after = g_variant_ref_sink (ls_layout_save (leader));
      g_assert_cmpvariant (before, after);
      check_side (one, other);
      check_side (other, one);
    }
  ls_layout_stand_alone (one);
  g_assert_null (ls_layout_find_gap (one, 0));
  for (const LsLayoutItem *item = ls_layout_find (one, 0); item;
       item = ls_layout_get_next (one, item))
    y_px += item->height_px - item->padding_px;
  g_assert_cmpint (y_px, ==, ls_layout_get_height (one));
}

static void
test_random (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    check_seed (seed);
}

#define SLICE(tid, name, dur)                                                                      \
  "{'ph':'X','ts':0,'pid':1,'tid':" #tid ",'name':'" name "','dur':" #dur "}"

static void
test_folding (void)
{
  g_autoptr (LsCapture) a = ls_test_load ("[" SLICE (1, "a", 9) "," SLICE (1, "b", 8) "]");
  g_autoptr (LsCapture) b = ls_test_load (
      "[" SLICE (1, "a", 9) "," SLICE (1, "b", 8) "," SLICE (1, "c", 7) "," SLICE (2, "d", 9) "]");
  g_autoptr (LsLayout) one = ls_layout_new (a, ROOM_PX);
  g_autoptr (LsLayout) other = ls_layout_new (b, ROOM_PX);
  LsScene scene = { .capture = a, .layout = one };
  const LsLayoutItem *item;

  ls_layouts_line_up (one, other);
  item = ls_layout_find_lane (one, ls_capture_get_lane (a, 0));
  g_assert_cmpint (item->padding_px, ==, LS_ROW_HEIGHT_PX);
  /* Neither the padding nor the gap below it can be pointed at. */
  g_assert_null (ls_layout_item_find_row (item, item->y_px + item->height_px - 1));
  g_assert_null (ls_scene_find_item (&scene, LS_LANES_TOP_PX + item->y_px + item->height_px));
  g_assert_true (ls_layout_find_gap (one, 0)->item.lane == ls_capture_get_lane (b, 1));

  for (guint i = 0; i < 2; i++)
    {
      ls_layout_toggle (one, ls_layout_find_lane (one, ls_capture_get_lane (a, 0)));
      ls_layouts_line_up (one, other);
      g_assert_cmpuint (ls_layout_find_lane (other, ls_capture_get_lane (b, 0))->n_rows, ==,
                        i == 0 ? 1 : 3);
    }
}

/* Near the right end of the first row. */
static LsColor
paint_color (const LsCapture *capture, const LsLayout *layout)
{
  g_autoptr (LsPainter) painter = ls_painter_new (LS_DEFAULT_FONT_FAMILY);
  g_autofree LsActivity *activity = ls_activity_new (capture);
  LsScene scene = { capture, activity, layout, ls_theme_get (FALSE),
                    .viewport = ls_viewport_make (capture->duration_ns, 1) };
  gsize y_px = LS_LANES_TOP_PX + LS_GROUP_HEIGHT_PX + LS_ROW_HEIGHT_PX / 2;
  cairo_surface_t *surface;
  LsColor color;

  ls_scene_resize (&scene, 1000, ROOM_PX);
  surface = ls_scene_create_surface (&scene, 1);
  ls_painter_paint (painter, &scene, surface, NULL);
  color = ((const LsColor *) cairo_image_surface_get_data (surface))[y_px * 1000 + 950] & 0xffffff;
  cairo_surface_destroy (surface);
  return color;
}

static void
test_colors (void)
{
  static const char *const traces[][LS_N_SIDES] = {
    { "[" SLICE (1, "ProfilerStep#9", 9) "]", "[" SLICE (1, "ProfilerStep#12", 9) "]" },
    { "[" SLICE (1, "net.py(51): forward", 9) "]", "[" SLICE (1, "net.py(64): forward", 9) "]" },
    { "[" SLICE (1, "<Net at 0x7f12ab>", 9) "]", "[" SLICE (1, "<Net at 0x55e0cd>", 9) "]" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (traces); i++)
    {
      g_autoptr (LsCapture) a = ls_test_load (traces[i][LS_SIDE_A]);
      g_autoptr (LsCapture) b = ls_test_load (traces[i][LS_SIDE_B]);
      g_autoptr (LsLayout) one = ls_layout_new (a, ROOM_PX);
      g_autoptr (LsLayout) other = ls_layout_new (b, ROOM_PX);

      ls_layouts_line_up (one, other);
      g_assert_cmphex (paint_color (a, one), ==, paint_color (b, other));
      g_assert_cmphex (paint_color (a, one), !=, ls_theme_get (FALSE)->background);
    }
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/lane-pairs/random", test_random);
  g_test_add_func ("/lane-pairs/folding", test_folding);
  g_test_add_func ("/lane-pairs/colors", test_colors);
  return g_test_run ();
}
