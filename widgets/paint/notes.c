/* Paints the notes: their lines, bars and outlines first, and their tags over all of those. */
#include <math.h>

#include "widgets/paint/note-tags.h"
#include "widgets/paint/painting.h"

#define CORNER_PX 4
#define ARROW_PX 6
#define PIN_PX 4
#define OVERVIEW_FLAG_PX 13
#define OVERVIEW_BAR_PX 3
#define RANGE_OPACITY 0.07
#define RIM_OPACITY 0.7
#define CARD_TINT 22
#define NUMBER_CHARACTERS 12

static void
trace_rounded (cairo_t *cr, LsRect box, double inset_px)
{
  double radius_px = CORNER_PX - inset_px;
  double left_px = box.x_px + CORNER_PX;
  double right_px = box.x_px + box.width_px - CORNER_PX;
  double top_px = box.y_px + CORNER_PX;
  double bottom_px = box.y_px + box.height_px - CORNER_PX;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right_px, top_px, radius_px, -G_PI_2, 0);
  cairo_arc (cr, right_px, bottom_px, radius_px, 0, G_PI_2);
  cairo_arc (cr, left_px, bottom_px, radius_px, G_PI_2, G_PI);
  cairo_arc (cr, left_px, top_px, radius_px, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static void
fill_rounded (const LsPainting *self, LsRect box, double inset_px, LsColor color, double opacity)
{
  trace_rounded (self->cr, box, inset_px);
  ls_painting_set_color (self, color, opacity);
  cairo_fill (self->cr);
}

/* With a rim of the background, which sets it off from slices of any colour. */
static void
stroke (const LsPainting *self, double width_px)
{
  cairo_set_line_width (self->cr, width_px + 2);
  ls_painting_set_color (self, self->theme->background, RIM_OPACITY);
  cairo_stroke_preserve (self->cr);
  cairo_set_line_width (self->cr, width_px);
  ls_painting_set_color (self, self->theme->marker, 1);
  cairo_stroke (self->cr);
}

/* Its tip is at that place, and its base @dx_px and @dy_px from there. */
static void
paint_arrow_head (const LsPainting *self, double x_px, double y_px, double dx_px, double dy_px)
{
  cairo_move_to (self->cr, x_px, y_px);
  cairo_line_to (self->cr, x_px + dx_px + dy_px * 2 / 3, y_px + dy_px + dx_px * 2 / 3);
  cairo_line_to (self->cr, x_px + dx_px - dy_px * 2 / 3, y_px + dy_px - dx_px * 2 / 3);
  ls_painting_set_color (self, self->theme->marker, 1);
  cairo_fill (self->cr);
}

static void
paint_number (const LsPainting *self, const LsNote *note, LsRect box)
{
  char number[NUMBER_CHARACTERS];
  double width_px;

  g_snprintf (number, sizeof number, "%u", note->number);
  width_px = ls_lettering_measure (self->lettering, LS_TEXT_SMALL, number, box.width_px);
  ls_painting_write (self, LS_TEXT_SMALL, self->theme->background, number,
                     box.x_px + (box.width_px - width_px) / 2, box.y_px + box.height_px / 2.0,
                     box.width_px);
}

/* Rings the current note's box, and tells the scene's owner where it is. */
static void
finish_box (const LsPainting *self, const LsNote *note, LsRect box)
{
  if (self->scene->is_still)
    return;
  if (self->scene->note_boxes != NULL)
    g_array_append_vals (self->scene->note_boxes, &(LsNoteBox){ note->number, box }, 1);
  if (note->number != self->scene->current_note)
    return;
  trace_rounded (self->cr, box, -2);
  cairo_set_line_width (self->cr, 2);
  ls_painting_set_color (self, self->theme->text, 1);
  cairo_stroke (self->cr);
}

static void
paint_flag (const LsPainting *self, const LsNote *note, LsRect box)
{
  ls_painting_fill (self, self->theme->marker, box.x_px, box.y_px, box.width_px, box.height_px);
  paint_number (self, note, box);
}

static int
to_overview_column (const LsScene *scene, gint64 time_ns)
{
  LsViewport overview = ls_scene_get_overview (scene);

  return (int) MIN (scene->header_width_px + ls_viewport_to_x (&overview, time_ns),
                    scene->width_px - 1);
}

static void
paint_in_overview (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  int free_px = 0;

  for (guint i = 0; i < scene->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (scene->notes, i);
      int x_px = to_overview_column (scene, note->span.start_ns);

      ls_painting_fill (self, self->theme->marker, x_px, 0, 1, LS_OVERVIEW_HEIGHT_PX - 1);
      if (note->kind == LS_NOTE_RANGE)
        ls_painting_fill (self, self->theme->marker, x_px, 0,
                          to_overview_column (scene, note->span.end_ns) - x_px + 1,
                          OVERVIEW_BAR_PX);
    }
  for (guint i = 0; i < scene->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (scene->notes, i);
      int x_px = to_overview_column (scene, note->span.start_ns);
      int width_px = ls_note_measure_badge (note);
      LsRect flag = { x_px + width_px > scene->width_px ? x_px + 1 - width_px : x_px, 0, width_px,
                      OVERVIEW_FLAG_PX };

      if (flag.x_px < free_px)
        continue;
      paint_flag (self, note, flag);
      free_px = flag.x_px + flag.width_px + 1;
    }
}

/* Where two would overlap, the later has only its line. */
static void
paint_bare_markers (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  int free_px = 0;

  for (guint i = 0; i < scene->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (scene->notes, i);
      LsRect flag = ls_scene_locate_flag (scene, note);
      double x_px = CLAMP (floor (ls_scene_to_x (scene, note->span.start_ns)),
                           scene->header_width_px, scene->width_px - 1);
      int top_px = flag.y_px + (flag.x_px < free_px ? flag.height_px : 0);

      if (!ls_note_is_bare (note) || !ls_scene_has_note_in_view (scene, note))
        continue;
      ls_painting_fill (self, self->theme->marker, x_px, top_px, 1, scene->height_px - top_px);
      if (flag.x_px < free_px)
        continue;
      paint_flag (self, note, flag);
      finish_box (self, note, flag);
      free_px = flag.x_px + flag.width_px + 1;
    }
}

/* Each column once, so that ranges that overlap get no darker. */
static void
tint_ranges (const LsPainting *self, const GArray *tags)
{
  int done_px = 0;

  ls_painting_set_color (self, self->theme->marker, RANGE_OPACITY);
  for (guint i = 0; i < tags->len; i++)
    {
      const LsNoteTag *tag = &g_array_index (tags, LsNoteTag, i);
      int left_px = MAX (tag->subject.x_px, done_px);
      int right_px = tag->subject.x_px + tag->subject.width_px;

      if (tag->note->kind != LS_NOTE_RANGE || right_px <= left_px)
        continue;
      cairo_rectangle (self->cr, left_px, LS_LANES_TOP_PX, right_px - left_px,
                       self->scene->height_px - LS_LANES_TOP_PX);
      cairo_fill (self->cr);
      done_px = right_px;
    }
}

static void
paint_line (const LsPainting *self, int x_px)
{
  ls_painting_fill (self, self->theme->marker, x_px, LS_LANES_TOP_PX - 1, 1,
                    self->scene->height_px - LS_LANES_TOP_PX + 1);
  paint_arrow_head (self, x_px + 0.5, LS_LANES_TOP_PX + 1, 0, -ARROW_PX);
}

/* An end that is out of view has neither line nor arrow, so the bar runs off the edge. */
static void
paint_range (const LsPainting *self, const LsNoteTag *tag)
{
  const LsScene *scene = self->scene;
  LsRect bar = tag->subject;
  int right_px = bar.x_px + bar.width_px - 1;
  double y_px = bar.y_px + bar.height_px / 2.0;
  gboolean has_start =
      ls_scene_to_x (scene, tag->note->span.start_ns) >= scene->header_width_px - 0.5;
  gboolean has_end = ls_scene_to_x (scene, tag->note->span.end_ns) <= scene->width_px + 0.5;
  gboolean has_heads = tag->box.width_px > 0 && bar.width_px > 3 * ARROW_PX;

  if (tag->box.width_px > 0)
    {
      cairo_move_to (self->cr, bar.x_px + (has_heads && has_start ? ARROW_PX : 0), y_px);
      cairo_line_to (self->cr, right_px + 1 - (has_heads && has_end ? ARROW_PX : 0), y_px);
      stroke (self, 2);
    }
  if (has_start)
    paint_line (self, bar.x_px);
  if (has_start && has_heads)
    paint_arrow_head (self, bar.x_px + 1, y_px, ARROW_PX + 1, 0);
  if (has_end)
    paint_line (self, right_px);
  if (has_end && has_heads)
    paint_arrow_head (self, right_px, y_px, -ARROW_PX - 1, 0);
}

static void
paint_callout (const LsPainting *self, const LsNoteTag *tag)
{
  static const double dashes[] = { 3, 2 };
  LsRect event = tag->subject;
  LsRect box = tag->box;
  int middle_px = event.x_px + event.width_px / 2;
  double to_x = CLAMP (middle_px, box.x_px + CORNER_PX, box.x_px + box.width_px - CORNER_PX);
  double to_y = CLAMP (event.y_px + event.height_px / 2.0, box.y_px + CORNER_PX,
                       box.y_px + box.height_px - CORNER_PX);
  double from_x = CLAMP (to_x, event.x_px, event.x_px + event.width_px);
  double from_y = CLAMP (to_y, event.y_px, event.y_px + event.height_px);

  if (box.width_px > 0)
    {
      cairo_move_to (self->cr, from_x, from_y - tag->beyond * ARROW_PX);
      cairo_line_to (self->cr, to_x, to_y);
      stroke (self, 2);
    }
  if (tag->beyond != 0)
    {
      paint_arrow_head (self, from_x, from_y, 0, -tag->beyond * (ARROW_PX + 1));
      return;
    }
  cairo_set_dash (self->cr, dashes, tag->is_folded ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_rectangle (self->cr, event.x_px, event.y_px + 1, event.width_px - 1, event.height_px - 2);
  stroke (self, 2);
  cairo_set_dash (self->cr, NULL, 0, 0);
}

/* A tag on the left of its line or bar has its number on the right, next to that. */
static gboolean
is_turned (const LsNoteTag *tag)
{
  return tag->note->kind != LS_NOTE_CALLOUT && tag->box.x_px < tag->subject.x_px;
}

static void
paint_tag (const LsPainting *self, const LsNoteTag *tag)
{
  LsRect box = tag->box;
  LsRect badge = { is_turned (tag) ? box.x_px + box.width_px - tag->badge_width_px : box.x_px,
                   box.y_px, tag->badge_width_px, LS_TAG_LINE_PX };
  LsRect card = { box.x_px + (is_turned (tag) ? 0 : badge.width_px - 1), box.y_px,
                  box.width_px - badge.width_px + 1, box.height_px };
  int text_y_px = box.y_px + (box.height_px - tag->text_extents.height) / 2;

  fill_rounded (self, box, -1, self->theme->background, RIM_OPACITY);
  fill_rounded (self, box, 0, self->theme->marker, 1);
  if (card.width_px > 2 * CORNER_PX)
    fill_rounded (self, card, 1,
                  ls_color_blend (self->theme->background, self->theme->marker, CARD_TINT), 1);
  cairo_save (self->cr);
  cairo_rectangle (self->cr, box.x_px, box.y_px, box.width_px, box.height_px);
  cairo_clip (self->cr);
  paint_number (self, tag->note, badge);
  if (tag->length != NULL)
    ls_painting_write (self, LS_TEXT_SMALL, self->theme->marker, tag->length,
                       (is_turned (tag) ? badge.x_px : box.x_px + box.width_px) - LS_TAG_PADDING_PX
                           - tag->length_width_px,
                       box.y_px + LS_TAG_LINE_PX / 2.0, tag->length_width_px + 1);
  if (tag->text != NULL)
    {
      ls_painting_set_color (self, self->theme->text, 1);
      cairo_move_to (self->cr, card.x_px + 1 + LS_TAG_PADDING_PX - tag->text_extents.x, text_y_px);
      pango_cairo_show_layout (self->cr, tag->text);
      cairo_new_path (self->cr);
    }
  cairo_restore (self->cr);
  finish_box (self, tag->note, box);
}

static void
paint_tags (const LsPainting *self)
{
  g_autoptr (GArray) tags = ls_note_tags_new (self->scene, self->lettering);

  tint_ranges (self, tags);
  for (guint i = 0; i < tags->len; i++)
    {
      const LsNoteTag *tag = &g_array_index (tags, LsNoteTag, i);

      if (tag->note->kind == LS_NOTE_MARKER)
        paint_line (self, tag->subject.x_px);
      else
        (tag->note->kind == LS_NOTE_RANGE ? paint_range : paint_callout) (self, tag);
    }
  for (guint i = 0; i < tags->len; i++)
    if (g_array_index (tags, LsNoteTag, i).box.width_px > 0)
      paint_tag (self, &g_array_index (tags, LsNoteTag, i));
}

void
ls_paint_notes (const LsPainting *self)
{
  const LsScene *scene = self->scene;

  if (!scene->is_still && scene->note_boxes != NULL)
    g_array_set_size (scene->note_boxes, 0);
  if (scene->notes == NULL || scene->notes->len == 0)
    return;
  cairo_save (self->cr);
  cairo_new_path (self->cr);
  cairo_rectangle (self->cr, scene->header_width_px, 0, scene->width_px - scene->header_width_px,
                   scene->height_px);
  cairo_clip (self->cr);
  paint_in_overview (self);
  paint_bare_markers (self);
  paint_tags (self);
  cairo_restore (self->cr);
}
