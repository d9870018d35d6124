/* Paints the headings of groups, and the names beside the lanes. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/base/units.h"
#include "model/store/experiment-spans.h"
#include "model/store/renderdoc-frames.h"
#include "model/store/stored-draws.h"
#include "widgets/paint/painting.h"

#define PIN_X_PX 8
#define EXPANDER_OFFSET_PX 11
#define EXPANDER_SIZE_PX 4
#define MIN_LINE_SPACING_PX 13

static void
paint_expander (const LsPainting *self, const LsLayoutItem *item, double x_px, double y_px)
{
  double size_px = item->kind != LS_ITEM_HEADING ? EXPANDER_SIZE_PX - 0.5 : EXPANDER_SIZE_PX + 0.5;

  if (!item->can_fold)
    return;
  cairo_save (self->cr);
  cairo_translate (self->cr, x_px, y_px);
  cairo_rotate (self->cr, item->is_folded ? -G_PI_2 : 0);
  cairo_move_to (self->cr, -size_px, -size_px * 0.7);
  cairo_line_to (self->cr, size_px, -size_px * 0.7);
  cairo_line_to (self->cr, 0, size_px * 0.8);
  ls_painting_set_color (
      self, item->kind != LS_ITEM_HEADING ? self->theme->muted_text : self->theme->text, 1);
  cairo_fill (self->cr);
  cairo_restore (self->cr);
}

static char *
dup_group_summary (const LsLayoutItem *item)
{
  const guint *counts = item->counts;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_null_terminated (3, g_free, TRUE);

  if (counts[LS_LANE_GPU] > 0)
    g_ptr_array_add (parts,
                     g_strdup_printf (ngettext ("%u queue", "%u queues", counts[LS_LANE_GPU]),
                                      counts[LS_LANE_GPU]));
  if (counts[LS_LANE_CORE] > 0)
    g_ptr_array_add (parts, g_strdup_printf (ngettext ("%u core", "%u cores", counts[LS_LANE_CORE]),
                                             counts[LS_LANE_CORE]));
  if (counts[LS_LANE_THREAD] > 0)
    g_ptr_array_add (parts,
                     g_strdup_printf (ngettext ("%u thread", "%u threads", counts[LS_LANE_THREAD]),
                                      counts[LS_LANE_THREAD]));
  if (counts[LS_LANE_COUNTER] > 0)
    g_ptr_array_add (
        parts, g_strdup_printf (ngettext ("%u counter", "%u counters", counts[LS_LANE_COUNTER]),
                                counts[LS_LANE_COUNTER]));
  return g_strjoinv (" · ", (char **) parts->pdata);
}

void
ls_paint_heading (const LsPainting *self, const LsLayoutItem *item)
{
  const LsScene *scene = self->scene;
  int y_px = ls_scene_to_y (scene, item->y_px);
  double middle_px = y_px + item->height_px / 2.0;
  g_autofree char *title = ls_group_dup_title (item->group);
  g_autofree char *summary = dup_group_summary (item);
  double x_px = LS_GROUP_INDENT_PX;

  ls_painting_fill (self, self->theme->group_background, 0, y_px, scene->width_px, item->height_px);
  if (item->is_folded)
    ls_painting_fill (self, self->theme->border, 0, y_px + item->height_px - 1, scene->width_px, 1);
  paint_expander (self, item, x_px - EXPANDER_OFFSET_PX, middle_px);
  /* A heading has no events beside it, so its title may run on. */
  x_px += ls_painting_write (self, LS_TEXT_BOLD, self->theme->text, title, x_px, middle_px,
                             scene->width_px * 0.7);
  x_px = MAX (x_px + 2 * LS_TEXT_MARGIN_PX, scene->header_width_px + LS_TEXT_MARGIN_PX);
  ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text, summary, x_px, middle_px,
                     scene->width_px - x_px);
}

char *
ls_idle_line_dup_title (const LsLayoutItem *item)
{
  guint count = item->counts[LS_LANE_THREAD];

  return g_strdup_printf (ngettext ("%u mostly idle thread", "%u mostly idle threads", count),
                          count);
}

void
ls_paint_idle_threads (const LsPainting *self, const LsLayoutItem *item)
{
  int y_px = ls_scene_to_y (self->scene, item->y_px);
  double middle_px = y_px + item->height_px / 2.0;
  g_autofree char *title = ls_idle_line_dup_title (item);

  paint_expander (self, item, LS_LANE_INDENT_PX - EXPANDER_OFFSET_PX, middle_px);
  ls_painting_write (self, LS_TEXT_REGULAR, self->theme->muted_text, title, LS_LANE_INDENT_PX,
                     middle_px,
                     self->scene->header_width_px - LS_LANE_INDENT_PX - LS_TEXT_MARGIN_PX);
  ls_painting_fill (self, self->theme->border, 0, y_px + item->height_px - 1, self->scene->width_px,
                    1);
}

static char *
dup_value_range (const LsLane *lane)
{
  g_autofree char *low = ls_format_value (lane->minimum);
  g_autofree char *high = ls_format_value (lane->maximum);

  if (isnan (lane->minimum))
    return g_strdup (_ ("not measured"));
  /* Translators: the lowest and the highest value of a counter. */
  return lane->minimum == lane->maximum ? g_steal_pointer (&low)
                                        : g_strdup_printf (_ ("%s to %s"), low, high);
}

/* Before a core's first switch, it was not recorded rather than idle. */
static gint64
measure_watched_time (const LsCapture *capture, const LsLane *lane)
{
  gint64 start_ns =
      lane->kind == LS_LANE_CORE ? ls_row_get_root (ls_lane_get_row (lane, 0))->extent.start_ns : 0;

  return MAX (capture->duration_ns - start_ns, 1);
}

/* The note at the right of a lane's name; may be NULL. */
static char *
dup_lane_note (const LsScene *scene, const LsLane *lane, const char *title, gboolean stands_alone)
{
  g_autofree char *share = NULL;

  if ((lane->kind == LS_LANE_GPU || lane->kind == LS_LANE_CORE) && lane->busy_ns > 0)
    {
      share = ls_format_share (scene->busy_shares
                                   ? scene->busy_shares[lane->index]
                                   : (double) lane->busy_ns
                                         / (double) measure_watched_time (scene->capture, lane));
      /* Translators: %s is a share of the time, such as "54 %". */
      return g_strdup_printf (scene->busy_shares ? _ ("%s busy in range") : _ ("%s busy overall"),
                              share);
    }
  if (lane->kind == LS_LANE_API)
    return stands_alone ? ls_lane_dup_title (lane) : NULL;
  if (ls_lane_has_renderdoc_frames (lane))
    return g_strdup (_ ("captured frames"));
  if (lane->kind == LS_LANE_ASYNC && !ls_lane_has_experiments (lane)
      && !ls_lane_has_detailed_frames (lane))
    return g_strdup (_ ("async"));
  return lane->kind == LS_LANE_THREAD && lane->id != NULL && strstr (title, lane->id) == NULL
             ? g_strdup (lane->id)
             : NULL;
}

static const char *
describe_role (LsRowRole role)
{
  if (role == LS_ROW_OVERLAPPING)
    return _ ("overlapping");
  if (role == LS_ROW_JOBS)
    return _ ("running");
  if (role == LS_ROW_ANNOTATIONS)
    return _ ("annotations");
  return role == LS_ROW_INSTANTS ? _ ("instants") : NULL;
}

static double
get_middle (const LsPainting *self, const LsLayoutItem *item, guint row)
{
  LsBand band = ls_layout_item_get_band (item, row);

  return ls_scene_to_y (self->scene, band.y_px) + band.height_px / 2.0;
}

/* Strips are too low for text, so a lane's name stands where it would in a full row. */
static double
get_name_middle (const LsPainting *self, const LsLayoutItem *item, guint name_row)
{
  double y_px = ls_scene_to_y (self->scene, ls_layout_item_get_band (item, name_row).y_px)
                + LS_ROW_HEIGHT_PX / 2.0;

  return name_row + 1 < item->n_rows ? MAX (y_px, self->top_px + LS_ROW_HEIGHT_PX / 2.0) : y_px;
}

static void
write_frame_time_scale (const LsPainting *self, const LsLayoutItem *item, guint row)
{
  double right_px = self->scene->header_width_px - LS_TEXT_MARGIN_PX;
  g_autofree char *text = g_strdup_printf (_ ("frame time, up to %.1f ms"), item->lane->maximum);

  ls_painting_write_aside (self, self->theme->muted_text, text, right_px,
                           get_middle (self, item, row), right_px);
}

static void
write_outer_rows (const LsPainting *self, const LsLayoutItem *item)
{
  double right_px = self->scene->header_width_px - LS_TEXT_MARGIN_PX;
  g_autofree char *text = g_strdup_printf (
      ngettext ("+%u row above", "+%u rows above", item->n_outer_rows), item->n_outer_rows);

  ls_painting_write_aside (self, self->theme->accent, text, right_px, get_middle (self, item, 1),
                           right_px);
}

/* Names each change of role, on the rows below the one that has the lane's name. */
static void
write_roles (const LsPainting *self, const LsLayoutItem *item, guint first_row, guint end_row)
{
  double right_px = self->scene->header_width_px - LS_TEXT_MARGIN_PX;
  gboolean has_rows_below = item->n_outer_rows + item->n_rows < item->lane->rows->len;

  for (guint row = first_row; row < MIN (end_row, item->n_rows - has_rows_below); row++)
    {
      LsRowRole role = ls_layout_item_get_row (item, row)->role;

      if (get_middle (self, item, row)
          < get_name_middle (self, item, first_row - 1) + MIN_LINE_SPACING_PX)
        continue;
      if (role == LS_ROW_VALUES)
        write_frame_time_scale (self, item, row);
      else if (row == 1 && item->n_outer_rows > 0)
        write_outer_rows (self, item);
      else if (role != ls_layout_item_get_row (item, row - 1)->role && describe_role (role) != NULL)
        ls_painting_write_aside (self, self->theme->muted_text, describe_role (role), right_px,
                                 get_middle (self, item, row), right_px);
    }
}

/* Returns the width that it takes from the row of the lane's name. */
static double
write_hidden_rows (const LsPainting *self, const LsLayoutItem *item, guint name_row)
{
  double right_px = self->scene->header_width_px - LS_TEXT_MARGIN_PX;
  guint n_hidden =
      item->lane->rows->len - (item->n_rows > 1 ? item->n_outer_rows : 0) - item->n_rows;
  g_autofree char *text = g_strdup_printf (ngettext ("+%u row", "+%u rows", n_hidden), n_hidden);
  double y_px = get_middle (self, item, item->n_rows - 1);
  double width_px =
      n_hidden > 0 && y_px < self->scene->height_px + LS_ROW_HEIGHT_PX
          ? ls_painting_write_aside (self, self->theme->accent, text, right_px, y_px, right_px)
          : 0;

  return y_px < get_name_middle (self, item, name_row) + MIN_LINE_SPACING_PX ? width_px : 0;
}

static void
write_counter_header (const LsPainting *self, const LsLayoutItem *item)
{
  g_autofree char *title = ls_lane_dup_title (item->lane);
  g_autofree char *range = dup_value_range (item->lane);
  double room_px = self->scene->header_width_px - LS_LANE_INDENT_PX - LS_TEXT_MARGIN_PX;
  double middle_px = get_middle (self, item, 0);

  ls_painting_write (self, LS_TEXT_REGULAR, self->theme->text, title, LS_LANE_INDENT_PX,
                     middle_px - 8, room_px);
  ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text, range, LS_LANE_INDENT_PX,
                     middle_px + 8, room_px);
}

static void
write_name (const LsPainting *self, const LsLayoutItem *item, guint name_row)
{
  const LsLane *lane = item->lane;
  const LsLane *above = ls_layout_get_owner (self->scene->layout, lane);
  /* A thread that only makes API calls has no lane of its own to carry its name. */
  gboolean stands_alone = lane->kind == LS_LANE_API && !item->follows_thread;
  gboolean is_indented = lane->kind == LS_LANE_API && !stands_alone;
  g_autofree char *title = ls_lane_dup_title (stands_alone ? above : lane);
  g_autofree char *note = dup_lane_note (self->scene, lane, title, stands_alone);
  double x_px = is_indented ? LS_API_INDENT_PX : LS_LANE_INDENT_PX;
  double y_px = get_name_middle (self, item, name_row);
  double right_px = self->scene->header_width_px - LS_TEXT_MARGIN_PX;
  double taken_px = write_hidden_rows (self, item, name_row);

  paint_expander (self, item, x_px - EXPANDER_OFFSET_PX, y_px);
  x_px += ls_painting_write (
      self, LS_TEXT_REGULAR,
      is_indented || lane->is_idle ? self->theme->muted_text : self->theme->text, title, x_px, y_px,
      right_px - x_px - (taken_px > 0 ? taken_px + LS_TEXT_MARGIN_PX : 0));
  if (note != NULL && taken_px == 0)
    ls_painting_write_aside (self, self->theme->muted_text, note, right_px, y_px,
                             right_px - x_px - LS_TEXT_MARGIN_PX);
}

double
ls_lane_header_measure (const LsScene *scene, LsLettering *lettering, const LsLayoutItem *item,
                        double limit_px)
{
  g_autofree char *title = ls_lane_dup_title (item->lane);
  g_autofree char *note =
      item->lane->kind == LS_LANE_GPU ? dup_lane_note (scene, item->lane, title, FALSE) : NULL;
  double note_px =
      note ? ls_lettering_measure (lettering, LS_TEXT_SMALL, note, limit_px) + LS_TEXT_MARGIN_PX
           : 0;

  return (item->follows_thread ? LS_API_INDENT_PX : LS_LANE_INDENT_PX)
         + ls_lettering_measure (lettering, LS_TEXT_REGULAR, title, limit_px) + note_px
         + LS_TEXT_MARGIN_PX + 1;
}

static void
paint_pin (const LsPainting *self, const LsLayoutItem *item)
{
  double y_px =
      ls_scene_to_y (self->scene, item->y_px) + LS_LANE_PADDING_PX + LS_ROW_HEIGHT_PX / 2.0;

  ls_painting_fill (self, self->theme->muted_text, PIN_X_PX - 2, y_px - 5, 5, 5);
  ls_painting_fill (self, self->theme->muted_text, PIN_X_PX - 3, y_px, 7, 1);
  ls_painting_fill (self, self->theme->muted_text, PIN_X_PX, y_px, 1, 5);
}

void
ls_paint_lane_header (const LsPainting *self, const LsLayoutItem *item, guint first_row,
                      guint end_row)
{
  if (item->is_pinned && !item->follows_thread)
    paint_pin (self, item);
  if (item->lane->kind == LS_LANE_COUNTER)
    {
      write_counter_header (self, item);
      return;
    }
  /* The name stays in view while a tall lane scrolls past. */
  write_name (self, item, first_row);
  write_roles (self, item, first_row + 1, end_row);
}
