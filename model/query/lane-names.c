#include "model/query/lane-names.h"

#include <string.h>

static gboolean
is_called (const char *const *names, gsize n_names, const char *wanted, gboolean is_part_enough)
{
  for (gsize i = 0; i < n_names; i++)
    {
      g_autofree char *folded = names[i] ? g_utf8_casefold (names[i], -1) : NULL;

      if (folded != NULL
          && (is_part_enough ? strstr (folded, wanted) != NULL : g_str_equal (folded, wanted)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
mark (const LsCapture *capture, const char *wanted, gboolean is_part_enough, guint8 *lanes)
{
  gboolean is_found = FALSE;

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      const LsLane *api_lane = ls_capture_get_api_lane (capture, lane);
      g_autofree char *title = ls_lane_dup_title (lane);
      g_autofree char *full_title = ls_lane_dup_full_title (lane);
      g_autofree char *group_title = ls_group_dup_title (lane->group);
      const char *names[] = { title, full_title, group_title, lane->group->name };

      if (!is_called (names, G_N_ELEMENTS (names), wanted, is_part_enough))
        continue;
      is_found = TRUE;
      lanes[i] = 1;
      if (api_lane != NULL)
        lanes[api_lane->index] = 1;
    }
  return is_found;
}

gboolean
ls_capture_mark_named_lanes (const LsCapture *capture, const char *name, guint8 *lanes)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);
  g_autofree char *wanted = g_utf8_casefold (valid, -1);

  return *wanted != '\0'
         && (mark (capture, wanted, FALSE, lanes) || mark (capture, wanted, TRUE, lanes));
}
