/* Paints the places where only the other capture of a pair has a group or a lane. */
#include <glib/gi18n.h>
#include <math.h>

#include "widgets/paint/lane-pairs.h"
#include "widgets/paint/painting.h"

#define HATCH_SPACING_PX 10

static char *
dup_title (const LsLayoutGap *gap)
{
  const LsLayoutItem *item = &gap->item;

  if (item->lane != NULL)
    return ls_lane_dup_title (item->follows_thread ? item->lane : gap->owner);
  return item->kind == LS_ITEM_HEADING ? ls_group_dup_title (item->group)
                                       : ls_idle_line_dup_title (item);
}

static const char *
get_note (const LsLayout *layout)
{
  if (ls_layout_get_side (layout) == LS_N_SIDES)
    return _ ("Only in the other capture");
  return ls_layout_get_side (layout) == LS_SIDE_A ? _ ("Only in B") : _ ("Only in A");
}

/* The lines keep to the layout, so that they run on through neighbouring gaps and scroll. */
static void
hatch (const LsPainting *self, int top_px, int bottom_px, int layout_top_px)
{
  int left_px = self->scene->header_width_px;
  int height_px = bottom_px - top_px;

  cairo_save (self->cr);
  cairo_rectangle (self->cr, left_px, top_px, self->scene->width_px - left_px, height_px);
  cairo_clip (self->cr);
  ls_painting_set_color (self, self->theme->background, 1);
  cairo_paint (self->cr);
  ls_painting_set_color (self, self->theme->border, 1);
  cairo_set_antialias (self->cr, CAIRO_ANTIALIAS_NONE);
  cairo_set_line_width (self->cr, M_SQRT1_2);
  for (int x_px = left_px - layout_top_px % HATCH_SPACING_PX;
       x_px < self->scene->width_px + height_px; x_px += HATCH_SPACING_PX)
    {
      cairo_move_to (self->cr, x_px, top_px);
      cairo_line_to (self->cr, x_px - height_px, bottom_px);
      cairo_stroke (self->cr);
    }
  cairo_restore (self->cr);
}

static void
write_note (const LsPainting *self, LsColor background, double x_px, double middle_px)
{
  const char *note = get_note (self->scene->layout);
  double room_px = self->scene->width_px - x_px;
  double width_px = ls_lettering_measure (self->lettering, LS_TEXT_SMALL, note, room_px);

  ls_painting_fill (self, background, x_px - LS_LANE_PADDING_PX, middle_px - LS_TEXT_MARGIN_PX,
                    width_px + 2 * LS_LANE_PADDING_PX, 2 * LS_TEXT_MARGIN_PX);
  ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text, note, x_px, middle_px, room_px);
}

static void
paint_gap (const LsPainting *self, const LsLayoutGap *gap)
{
  const LsScene *scene = self->scene;
  const LsLayoutItem *item = &gap->item;
  int y_px = ls_scene_to_y (scene, item->y_px);
  int top_px = MAX (y_px, self->top_px);
  int bottom_px = MIN (y_px + item->height_px, self->bottom_px);
  /* The words stay in view while a tall gap scrolls past. */
  double middle_px =
      MIN (top_px, y_px + item->height_px - LS_GROUP_HEIGHT_PX) + LS_GROUP_HEIGHT_PX / 2.0;
  double note_px = scene->header_width_px + LS_TEXT_MARGIN_PX;
  double x_px = item->follows_thread ? LS_API_INDENT_PX : LS_LANE_INDENT_PX;
  g_autofree char *title = dup_title (gap);

  if (item->kind == LS_ITEM_HEADING)
    {
      ls_painting_fill (self, self->theme->group_background, 0, y_px, scene->width_px,
                        item->height_px);
      x_px = LS_GROUP_INDENT_PX
             + ls_painting_write (self, LS_TEXT_BOLD, self->theme->muted_text, title,
                                  LS_GROUP_INDENT_PX, middle_px, scene->width_px / 2.0);
      if (gap->is_missing)
        write_note (self, self->theme->group_background,
                    MAX (note_px, x_px + 2 * LS_TEXT_MARGIN_PX), middle_px);
      return;
    }
  hatch (self, top_px, bottom_px, item->y_px + top_px - y_px);
  ls_painting_write (self, LS_TEXT_REGULAR, self->theme->muted_text, title, x_px, middle_px,
                     scene->header_width_px - x_px - LS_TEXT_MARGIN_PX);
  write_note (self, self->theme->background, note_px, middle_px);
  ls_painting_fill (self, self->theme->border, 0, MIN (y_px + item->height_px - 1, self->bottom_px),
                    scene->width_px, 1);
}

void
ls_paint_gaps (const LsPainting *self, int start_px, int end_px)
{
  const LsLayout *layout = self->scene->layout;

  for (const LsLayoutGap *gap = ls_layout_find_gap (layout, start_px);
       gap != NULL && gap->item.y_px < end_px;
       gap = ls_layout_find_gap (layout, gap->item.y_px + gap->item.height_px))
    paint_gap (self, gap);
}
