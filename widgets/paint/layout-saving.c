/* A layout as a GVariant. What comes back from a file is checked in full before any of it is used.
 */
#include "widgets/paint/layout-private.h"

/* The lanes, the groups, the order of the groups, that of the lanes, and the pinned lanes. */
#define SAVED_TYPE "(a(uuiu)a(yy)auauau)"

typedef struct
{
  guint32 n_outer_rows;
  guint32 row_limit;
  gint32 plot_height_px;
  guint32 is_hidden;
} SavedLane;

typedef struct
{
  guint8 is_folded;
  guint8 shows_idle_threads;
} SavedGroup;

static GVariant *
pack (const char *type, gconstpointer elements, gsize count, gsize size)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE (type), elements, count, size);
}

static GVariant *
pack_order (const GArray *order)
{
  return pack ("u", order->data, order->len, sizeof (guint32));
}

GVariant *
ls_layout_save (const LsLayout *self)
{
  guint n_lanes = self->capture->lanes->len;
  guint n_groups = self->capture->groups->len;
  g_autofree SavedLane *lanes = g_new (SavedLane, n_lanes);
  g_autofree SavedGroup *groups = g_new (SavedGroup, n_groups);

  for (guint i = 0; i < n_lanes; i++)
    lanes[i] = (SavedLane){ self->lanes[i].folding.n_outer_rows, self->lanes[i].folding.row_limit,
                            self->lanes[i].plot_height_px, (guint32) self->lanes[i].is_hidden };
  for (guint i = 0; i < n_groups; i++)
    groups[i] = (SavedGroup){ (guint8) self->groups[i].is_folded,
                              (guint8) self->groups[i].shows_idle_threads };
  return g_variant_new ("(*****)", pack ("(uuiu)", lanes, n_lanes, sizeof *lanes),
                        pack ("(yy)", groups, n_groups, sizeof *groups),
                        pack_order (self->group_order), pack_order (self->lane_order),
                        pack_order (self->pinned));
}

static GArray *
unpack (GVariant *saved, gsize index, guint size)
{
  g_autoptr (GVariant) child = g_variant_get_child_value (saved, index);
  gsize count;
  gconstpointer elements = g_variant_get_fixed_array (child, &count, size);

  return g_array_append_vals (g_array_new (FALSE, FALSE, size), elements, (guint) count);
}

static gboolean
are_distinct_below (const GArray *indexes, guint limit)
{
  g_autofree guint8 *is_seen = g_new0 (guint8, limit);

  for (guint i = 0; i < indexes->len; i++)
    {
      guint32 index = g_array_index (indexes, guint32, i);

      if (index >= limit || is_seen[index])
        return FALSE;
      is_seen[index] = TRUE;
    }
  return TRUE;
}

static gboolean
are_orders_sound (const LsLayout *self, const GArray *groups, const GArray *lanes,
                  const GArray *pinned)
{
  const LsCapture *capture = self->capture;
  gboolean is_sound = groups->len == self->group_order->len && lanes->len == capture->lanes->len
                      && are_distinct_below (groups, capture->groups->len)
                      && are_distinct_below (lanes, lanes->len)
                      && are_distinct_below (pinned, lanes->len);

  for (guint i = 0; is_sound && i < groups->len; i++)
    is_sound = self->groups[g_array_index (groups, guint32, i)].n_lanes > 0;
  for (guint i = 0; is_sound && i < lanes->len; i++)
    is_sound = ls_capture_get_lane (capture, g_array_index (lanes, guint32, i))->group
               == ls_capture_get_lane (capture, i)->group;
  for (guint i = 0; is_sound && i < pinned->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, g_array_index (pinned, guint32, i));

      is_sound = ls_layout_get_owner (self, lane) == lane;
    }
  return is_sound;
}

static void
restore_lane (LsLayout *self, const LsLane *lane, const SavedLane *saved)
{
  LsLaneState *state = &self->lanes[lane->index];

  state->folding = (LsFolding){ saved->n_outer_rows < lane->rows->len ? saved->n_outer_rows : 0,
                                MAX (saved->row_limit, 1) };
  state->plot_height_px = CLAMP (saved->plot_height_px, LS_MIN_PLOT_PX, LS_MAX_PLOT_PX);
  state->is_hidden = saved->is_hidden && ls_layout_get_owner (self, lane) == lane;
  state->is_pinned = FALSE;
}

static void
copy_order (GArray *order, const GArray *source)
{
  g_array_append_vals (g_array_set_size (order, 0), source->data, source->len);
}

static gboolean
restore (LsLayout *self, GVariant *saved)
{
  g_autoptr (GArray) lanes = unpack (saved, 0, sizeof (SavedLane));
  g_autoptr (GArray) groups = unpack (saved, 1, sizeof (SavedGroup));
  g_autoptr (GArray) group_order = unpack (saved, 2, sizeof (guint32));
  g_autoptr (GArray) lane_order = unpack (saved, 3, sizeof (guint32));
  g_autoptr (GArray) pinned = unpack (saved, 4, sizeof (guint32));

  if (lanes->len != self->capture->lanes->len || groups->len != self->capture->groups->len
      || !are_orders_sound (self, group_order, lane_order, pinned))
    return FALSE;
  for (guint i = 0; i < lanes->len; i++)
    restore_lane (self, ls_capture_get_lane (self->capture, i),
                  &g_array_index (lanes, SavedLane, i));
  for (guint i = 0; i < groups->len; i++)
    {
      self->groups[i].is_folded = g_array_index (groups, SavedGroup, i).is_folded != 0;
      self->groups[i].shows_idle_threads =
          g_array_index (groups, SavedGroup, i).shows_idle_threads != 0;
    }
  for (guint i = 0; i < pinned->len; i++)
    {
      LsLaneState *state = &self->lanes[g_array_index (pinned, guint32, i)];

      state->is_pinned = TRUE;
      state->is_hidden = FALSE;
    }
  copy_order (self->group_order, group_order);
  copy_order (self->lane_order, lane_order);
  copy_order (self->pinned, pinned);
  ls_layout_arrange (self);
  return TRUE;
}

gboolean
ls_layout_restore (LsLayout *self, GVariant *saved)
{
  return g_variant_is_of_type (saved, G_VARIANT_TYPE (SAVED_TYPE)) && restore (self, saved);
}
