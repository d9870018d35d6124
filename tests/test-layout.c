/* Changes to the layout, against a plain list of lanes. */
#include "tests/support.h"
#include "widgets/paint/layout.h"

#define N_PROCESSES 4
#define N_THREADS 4
#define ROOM_PX 400

/* Threads of several depths, some with API calls and some with nothing else, and counters. */
static LsCapture *
load_lanes (void)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int pid = 1; pid <= N_PROCESSES; pid++)
    {
      for (int tid = 0; tid < N_THREADS; tid++)
        {
          for (int depth = 0; depth < tid * pid; depth++)
            g_string_append_printf (text,
                                    "{'ph':'X','name':'p%d','pid':%d,'tid':%d,'ts':%d,'dur':%d},",
                                    pid, pid, tid, depth, 100 - 2 * depth);
          if (tid % 2 == 0)
            g_string_append_printf (
                text, "{'ph':'X','name':'vkCmdDraw','pid':%d,'tid':%d,'ts':30,'dur':40},", pid,
                tid);
        }
      g_string_append_printf (text, "{'ph':'C','name':'heap','pid':%d,'ts':0,'args':{'value':1}},",
                              pid);
    }
  return ls_test_load (text->str);
}

/* Each is a list of the lanes that own themselves. */
typedef struct
{
  GList *order;
  GList *pinned;
  GList *hidden;
} Plain;

static void
append_lane (GString *text, const LsLane *lane)
{
  if (lane->rows->len > 0)
    g_string_append_printf (text, "%u ", lane->index);
}

static void
append_owner (GString *text, const LsCapture *capture, const LsLane *lane)
{
  append_lane (text, lane);
  if (ls_capture_get_api_lane (capture, lane) != NULL)
    append_lane (text, ls_capture_get_api_lane (capture, lane));
}

static gboolean
is_in_place (const Plain *plain, const LsLane *lane)
{
  return g_list_find (plain->pinned, lane) == NULL && g_list_find (plain->hidden, lane) == NULL;
}

static char *
dump_plain (const Plain *plain, const LsCapture *capture)
{
  GString *text = g_string_new (NULL);
  const LsGroup *group = NULL;

  for (const GList *link = plain->pinned; link != NULL; link = link->next)
    append_owner (text, capture, link->data);
  for (const GList *link = plain->order; link != NULL; link = link->next)
    {
      const LsLane *lane = link->data;

      if (!is_in_place (plain, lane))
        continue;
      if (lane->group != group)
        g_string_append_printf (text, "[%u] ", lane->group->index);
      group = lane->group;
      append_owner (text, capture, lane);
    }
  return g_string_free (text, FALSE);
}

static char *
dump_layout (const LsLayout *layout, gboolean has_sizes)
{
  GString *text = g_string_new (NULL);
  int y_px = 0;

  for (const LsLayoutItem *item = ls_layout_find (layout, 0); item != NULL;
       item = ls_layout_get_next (layout, item))
    {
      g_assert_cmpint (item->y_px, ==, y_px);
      g_assert_true (ls_layout_look_up (layout, ls_layout_item_get_key (item)) == item);
      y_px += item->height_px;
      if (item->lane != NULL)
        append_lane (text, item->lane);
      else
        g_string_append_printf (text, "[%u] ", item->group->index);
      if (has_sizes)
        g_string_append_printf (text, "%d+%u ", item->height_px, item->n_outer_rows);
    }
  g_assert_cmpint (y_px, ==, ls_layout_get_height (layout));
  return g_string_free (text, FALSE);
}

static GList *
move_past (GList *list, gconstpointer moved, gconstpointer other)
{
  int place = g_list_index (list, other);

  return g_list_insert (g_list_remove (list, moved), (gpointer) moved, place);
}

/* Lane by lane, each past the far end of the other group. */
static void
move_group (Plain *plain, const LsGroup *group, const LsGroup *other, gboolean goes_down)
{
  g_autoptr (GList) lanes =
      goes_down ? g_list_reverse (g_list_copy (plain->order)) : g_list_copy (plain->order);
  const LsLane *end = NULL;

  for (const GList *link = lanes; link != NULL; link = link->next)
    {
      const LsLane *lane = link->data;

      end = end == NULL && lane->group == other ? lane : end;
      if (lane->group == group)
        plain->order = move_past (plain->order, lane, end);
    }
}

static void
move_at_random (LsLayout *layout, Plain *plain, const LsLayoutItem *item, GRand *dice)
{
  const LsLayoutItem *sibling = ls_layout_find_sibling (
      layout, item, g_rand_int_range (dice, -1, ls_layout_get_height (layout)),
      g_rand_boolean (dice));
  GList **list = item->is_pinned ? &plain->pinned : &plain->order;

  if (sibling == NULL)
    return;
  if (item->lane == NULL)
    move_group (plain, item->group, sibling->group, sibling > item);
  else
    *list = move_past (*list, ls_layout_get_owner (layout, item->lane),
                       ls_layout_get_owner (layout, sibling->lane));
  ls_layout_move (layout, item, sibling);
}

static void
change_at_random (LsLayout *layout, Plain *plain, const LsCapture *capture, GRand *dice)
{
  const LsLane *lane =
      ls_capture_get_lane (capture, (guint) g_rand_int_range (dice, 0, (int) capture->lanes->len));
  const LsLane *owner =
      lane->kind == LS_LANE_API ? ls_capture_get_lane (capture, lane->index - 1) : lane;
  const LsLayoutItem *item =
      ls_layout_find (layout, g_rand_double (dice) * ls_layout_get_height (layout));
  int choice = g_rand_int_range (dice, 0, 10);

  if (choice < 2)
    {
      GList **list = choice ? &plain->pinned : &plain->hidden;
      gboolean turns_on = g_list_find (*list, owner) == NULL;

      (choice ? ls_layout_pin : ls_layout_hide) (layout, lane, turns_on);
      plain->pinned = g_list_remove (plain->pinned, owner);
      plain->hidden = g_list_remove (plain->hidden, owner);
      *list = turns_on ? g_list_append (*list, (gpointer) owner) : *list;
    }
  else if (choice == 2 && lane->rows->len > 0)
    {
      const LsRow *row =
          ls_lane_get_row (lane, (guint) g_rand_int_range (dice, 0, (int) lane->rows->len));
      LsBand band;

      ls_layout_reveal_row (layout, row);
      plain->hidden = g_list_remove (plain->hidden, owner);
      g_assert_true (ls_layout_locate_row (layout, row, &band));
    }
  else if (choice == 3 && item != NULL && item->lane != NULL)
    ls_layout_resize (layout, item, g_rand_int_range (dice, -50, 400));
  else if (item != NULL)
    move_at_random (layout, plain, item, dice);
}

static void
test_random_changes (void)
{
  g_autoptr (LsCapture) capture = load_lanes ();
  g_autoptr (LsLayout) layout = ls_layout_new (capture, ROOM_PX);
  g_autoptr (GRand) dice = g_rand_new_with_seed (4);
  Plain plain = { 0 };

  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind != LS_LANE_API)
      plain.order = g_list_append (plain.order, g_ptr_array_index (capture->lanes, i));
  for (int round = 0; round < 2000; round++)
    {
      g_autoptr (LsLayout) copy = ls_layout_new (capture, ROOM_PX);
      g_autoptr (GVariant) saved = g_variant_ref_sink (ls_layout_save (layout));
      g_autofree char *expected = dump_plain (&plain, capture);
      g_autofree char *actual = dump_layout (layout, FALSE);
      g_autofree char *sizes = dump_layout (layout, TRUE);
      g_autofree char *copied = ls_layout_restore (copy, saved) ? dump_layout (copy, TRUE) : NULL;

      g_assert_cmpstr (actual, ==, expected);
      g_assert_cmpstr (copied, ==, sizes);
      g_assert_cmpuint (ls_layout_count_hidden (layout), ==, g_list_length (plain.hidden));
      g_assert_cmpint (ls_layout_get_fixed_height (layout), <, ROOM_PX * 2 / 3);
      g_assert_cmpint (ls_layout_get_fixed_height (layout) > 0, ==, plain.pinned != NULL);
      change_at_random (layout, &plain, capture, dice);
    }
  g_list_free (plain.order);
  g_list_free (plain.pinned);
  g_list_free (plain.hidden);
}

/* Whatever is accepted must still show each lane once. */
static void
test_damaged_state (void)
{
  g_autoptr (LsCapture) capture = load_lanes ();
  g_autoptr (LsLayout) layout = ls_layout_new (capture, ROOM_PX);
  g_autoptr (GRand) dice = g_rand_new_with_seed (5);
  g_autoptr (GVariant) saved = NULL;
  guint n_refused = 0;

  ls_layout_pin (layout, ls_capture_get_lane (capture, 2), TRUE);
  saved = g_variant_ref_sink (ls_layout_save (layout));
  for (int round = 0; round < 2000; round++)
    {
      gsize size = g_variant_get_size (saved);
      guint8 *bytes = g_memdup2 (g_variant_get_data (saved), size);
      g_autoptr (GVariant) damaged = NULL;

      bytes[g_rand_int_range (dice, 0, (int) size)] =
          (guint8) g_rand_int_range (dice, 0, round % 2 ? 8 : 256);
      damaged = g_variant_ref_sink (
          g_variant_new_from_data (g_variant_get_type (saved), bytes, size, FALSE, g_free, bytes));
      n_refused += !ls_layout_restore (layout, damaged);
      g_free (dump_layout (layout, TRUE));
      ls_layout_show_all (layout);
      ls_layout_fold_all (layout, FALSE);
      for (guint i = 0; i < capture->lanes->len; i++)
        g_assert_cmpint (ls_layout_find_lane (layout, ls_capture_get_lane (capture, i)) != NULL, ==,
                         ls_capture_get_lane (capture, i)->rows->len > 0);
    }
  g_assert_cmpuint (n_refused, >, 0);
}

static void
test_hidden_group (void)
{
  g_autoptr (LsCapture) capture = load_lanes ();
  g_autoptr (LsLayout) layout = ls_layout_new (capture, ROOM_PX);
  const LsLane *lane = ls_test_find_event (capture, "p2").row->lane;

  ls_layout_pin (layout, lane, TRUE);
  ls_layout_hide_group (layout, lane->group);
  g_assert_null (ls_layout_look_up (layout, (LsItemKey){ LS_ITEM_HEADING, lane->group }));
  g_assert_nonnull (ls_layout_find_lane (layout, lane));
  /* The other threads and the counter. */
  g_assert_cmpuint (ls_layout_count_hidden (layout), ==, N_THREADS);
}

static void
test_matching_lanes (void)
{
  g_autoptr (LsCapture) capture = load_lanes ();
  g_autoptr (LsLayout) layout = ls_layout_new (capture, ROOM_PX);
  g_autoptr (LsFilter) filter = ls_filter_parse ("p2", NULL, NULL);
  g_autoptr (LsMatcher) matcher = ls_matcher_new (capture, filter);
  g_autoptr (LsMatches) matches = ls_matches_find (capture, matcher, NULL);
  const LsLane *lane = ls_test_find_event (capture, "p2").row->lane;

  ls_layout_toggle (layout,
                    ls_layout_look_up (layout, (LsItemKey){ LS_ITEM_HEADING, lane->group }));
  ls_layout_keep_matching (layout, matches);
  for (guint i = 0; i < capture->lanes->len; i++)
    g_assert_cmpint (ls_layout_find_lane (layout, ls_capture_get_lane (capture, i)) != NULL, ==,
                     ls_matches_has_lane (matches, ls_capture_get_lane (capture, i)));
  ls_layout_keep_matching (layout, NULL);
  g_assert_null (ls_layout_find_lane (layout, lane));
  g_assert_nonnull (ls_layout_find_lane (layout, ls_test_find_event (capture, "p1").row->lane));
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add_func ("/layout/random-changes", test_random_changes);
  g_test_add_func ("/layout/damaged-state", test_damaged_state);
  g_test_add_func ("/layout/hidden-group", test_hidden_group);
  g_test_add_func ("/layout/matching-lanes", test_matching_lanes);
  return g_test_run ();
}
