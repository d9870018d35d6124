#include "widgets/paint/flame.h"

#include <glib/gi18n.h>
#include <math.h>

#include "widgets/paint/names.h"

#define MIN_BOX_PX 2
#define LABELLED_PX 26
#define LABEL_MARGIN_PX 4
/* Of LS_OPAQUE. */
#define UNMATCHED_STRENGTH 70
#define LEAST_CHANGE_STRENGTH 40
#define STRIPE_STRENGTH 150
#define STRIPE_PERIOD_PX 10
#define STRIPE_PX 3
/* What a figure must leave of a box for the name. */
#define MIN_NAME_PX 64

const LsTrendKey ls_trend_keys[LS_N_TREND_KEYS] = {
  { N_ ("Gone"), N_ ("Gone"), { { 1, 0 }, .is_on = { TRUE, FALSE } } },
  { N_ ("Faster"), N_ ("Fewer"), { { 2, 1 }, .is_on = { TRUE, TRUE } } },
  { N_ ("Same"), N_ ("Same"), { { 1, 1 }, .is_on = { TRUE, TRUE } } },
  { N_ ("Slower"), N_ ("More"), { { 1, 2 }, .is_on = { TRUE, TRUE } } },
  { N_ ("New"), N_ ("New"), { { 0, 1 }, .is_on = { FALSE, TRUE } } },
};

static double
to_x (const LsFlame *self, guint64 offset)
{
  double x_px = round (((double) offset - self->start) / self->span * self->width_px);

  return CLAMP (x_px, 0, self->width_px + 1);
}

static double
to_offset (const LsFlame *self, double x_px)
{
  return self->start + x_px / MAX (self->width_px, 1) * self->span;
}

cairo_rectangle_t
ls_flame_get_box (const LsFlame *self, guint32 index)
{
  const LsCallNode *node = &self->tree->nodes[index];
  double left_px = to_x (self, node->offset);

  return (cairo_rectangle_t){ left_px,
                              ((double) node->depth - 1) * LS_FLAME_ROW_PX - self->scroll_px,
                              to_x (self, node->offset + node->total.value) - left_px,
                              LS_FLAME_ROW_PX - 1 };
}

guint32
ls_flame_find_node (const LsFlame *self, double x_px, double y_px)
{
  guint depth = 1 + (guint) MAX ((y_px + self->scroll_px) / LS_FLAME_ROW_PX, 0);
  guint32 index = ls_call_tree_find_at (self->tree, depth, to_offset (self, x_px));

  return index < self->tree->n_nodes && self->tree->nodes[index].depth == depth
                 && to_x (self, self->tree->nodes[index].offset) <= x_px
             ? index
             : 0;
}

static void
set_color (cairo_t *cr, LsColor color)
{
  cairo_set_source_rgb (cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                        (color & 0xff) / 255.0);
}

static void
fill (cairo_t *cr, LsColor color, cairo_rectangle_t box)
{
  set_color (cr, color);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_fill (cr);
}

static LsTreeMark
get_mark (const LsFlame *self, guint32 index)
{
  return self->search ? self->search->marks[index] : LS_TREE_UNMATCHED;
}

/* Orange and blue, which those who confuse red and green can tell apart. The strength follows the
 * square root of the change, so that a few percent show. */
static LsColor
get_change_color (const LsTheme *theme, const LsCallChange *change)
{
  LsColor grey = theme->is_dark ? 0x3d3d40 : 0xe6e5e4;
  LsColor warm = theme->is_dark ? 0xa8480c : 0xff9a4d;
  LsColor cool = theme->is_dark ? 0x1c62b4 : 0x6fb1f5;
  LsTrend trend = ls_call_change_get_trend (change);
  double strength = sqrt (ls_call_change_get_extent (change));

  if (trend == LS_TREND_SAME)
    return grey;
  return ls_color_blend (grey, trend > LS_TREND_SAME ? warm : cool,
                         LEAST_CHANGE_STRENGTH
                             + (guint) (strength * (LS_OPAQUE - LEAST_CHANGE_STRENGTH)));
}

/* Stripes rise in what is new, and fall in what is gone. */
void
ls_flame_paint_change (cairo_t *cr, const LsTheme *theme, const LsCallChange *change,
                       cairo_rectangle_t box)
{
  LsTrend trend = ls_call_change_get_trend (change);
  LsColor color = get_change_color (theme, change);
  double top_lean_px = trend == LS_TREND_NEW ? box.height : 0;

  fill (cr, color, box);
  if ((trend != LS_TREND_NEW && trend != LS_TREND_GONE) || box.width <= STRIPE_PX)
    return;
  cairo_save (cr);
  cairo_rectangle (cr, box.x, box.y, box.width, box.height);
  cairo_clip (cr);
  for (int x_px = (int) (box.x - box.height); x_px < box.x + box.width; x_px += STRIPE_PERIOD_PX)
    {
      cairo_move_to (cr, x_px + top_lean_px, box.y);
      cairo_line_to (cr, x_px + box.height - top_lean_px, box.y + box.height);
    }
  set_color (cr, ls_color_blend (theme->background, color, STRIPE_STRENGTH));
  cairo_set_line_width (cr, STRIPE_PX);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_SQUARE);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* In a difference, the accent's blue would mean faster. */
static LsColor
get_match_color (const LsFlame *self)
{
  return self->difference ? self->theme->marker : self->theme->accent;
}

static void
paint_ground (const LsFlame *self, cairo_t *cr, guint32 index, cairo_rectangle_t box)
{
  const LsCallNode *node = &self->tree->nodes[index];
  const LsCallChange *change =
      self->difference ? ls_tree_difference_get_change (self->difference, index) : NULL;
  const LsTheme *theme = self->theme;

  if (get_mark (self, index) == LS_TREE_MATCHED)
    fill (cr, get_match_color (self), box);
  else if (change != NULL && self->search == NULL)
    ls_flame_paint_change (cr, theme, change, box);
  else
    {
      LsColor color =
          change ? get_change_color (theme, change)
                 : ls_theme_get_slice_colors (theme, ls_call_tree_get_name (self->tree, node->key),
                                              node->is_counted ? node->kind : LS_LABEL_ANNOTATION)
                       .fill;

      fill (
          cr,
          ls_color_blend (theme->background, color, self->search ? UNMATCHED_STRENGTH : LS_OPAQUE),
          box);
    }
}

/* At the right end of @room: the change, or only its sign where space is short. Returns the width
 * that this takes from the name. */
static double
paint_figure (const LsFlame *self, cairo_t *cr, LsLettering *lettering, guint32 index,
              cairo_rectangle_t room)
{
  const LsCallChange *change = ls_tree_difference_get_change (self->difference, index);
  LsTrend trend = ls_call_change_get_trend (change);
  const char *word = trend == LS_TREND_NEW ? _ ("new") : trend == LS_TREND_GONE ? _ ("gone") : NULL;
  g_autofree char *delta = ls_tree_difference_format_delta (self->difference, change);
  g_autofree char *both = word ? g_strjoin (" ", word, delta, NULL) : NULL;
  const char *texts[] = { both, word ? word : delta, trend > LS_TREND_SAME ? "+" : "−" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts) && trend != LS_TREND_SAME; i++)
    {
      double width_px = texts[i]
                            ? ls_lettering_measure (lettering, LS_TEXT_BOLD, texts[i], room.width)
                            : room.width;

      if (i + 1 < G_N_ELEMENTS (texts) && width_px + (i == 0 ? 2 : 1) * MIN_NAME_PX > room.width)
        continue;
      ls_lettering_draw (lettering, cr, LS_TEXT_BOLD, texts[i], room.x + room.width - width_px,
                         room.y + room.height / 2, width_px + 1);
      return width_px + LABEL_MARGIN_PX;
    }
  return 0;
}

static void
paint_box (const LsFlame *self, cairo_t *cr, LsLettering *lettering, guint32 index,
           cairo_rectangle_t box)
{
  const LsTheme *theme = self->theme;
  const char *name = ls_call_tree_get_name (self->tree, self->tree->nodes[index].key);
  gboolean is_match = get_mark (self, index) == LS_TREE_MATCHED;
  LsColor text_color = self->search ? theme->muted_text : theme->text;

  box.width -= 1;
  paint_ground (self, cr, index, box);
  /* A line under its callers leads to a match that is too deep or too narrow to see. */
  if (get_mark (self, index) == LS_TREE_ABOVE_MATCH)
    fill (cr, get_match_color (self),
          (cairo_rectangle_t){ box.x, box.y + box.height - 1, box.width, 1 });
  if (box.width < LABELLED_PX)
    return;
  box.x += LABEL_MARGIN_PX;
  box.width -= 1.5 * LABEL_MARGIN_PX;
  set_color (cr, is_match ? theme->background : text_color);
  if (self->difference != NULL)
    box.width -= paint_figure (self, cr, lettering, index, box);
  ls_lettering_draw (lettering, cr, is_match ? LS_TEXT_BOLD : LS_TEXT_REGULAR,
                     ls_lettering_shorten_name (lettering, name, box.width), box.x,
                     box.y + box.height / 2, box.width);
}

/* Narrow boxes merge into one grey stretch, but not in a difference, where grey means unchanged.
 * Those within one pixel are skipped unseen. */
static void
paint_level (const LsFlame *self, cairo_t *cr, LsLettering *lettering, guint depth)
{
  const LsCallTree *tree = self->tree;
  cairo_rectangle_t narrow = { 0 };

  for (guint32 index = ls_call_tree_find_at (tree, depth, self->start);
       index < tree->n_nodes && tree->nodes[index].depth == depth;)
    {
      cairo_rectangle_t box = ls_flame_get_box (self, index);

      if (box.x >= self->width_px)
        break;
      if (box.width > MIN_BOX_PX)
        paint_box (self, cr, lettering, index, box);
      else if (get_mark (self, index) == LS_TREE_MATCHED || self->difference != NULL)
        paint_ground (self, cr, index,
                      (cairo_rectangle_t){ box.x, box.y, MAX (box.width, 1), box.height });
      else if (narrow.width > 0 && box.x <= narrow.x + narrow.width)
        narrow.width = box.x + MAX (box.width, 1) - narrow.x;
      else
        {
          fill (cr, self->theme->border, narrow);
          narrow = (cairo_rectangle_t){ box.x, box.y, MAX (box.width, 1), box.height };
        }
      index =
          box.width > 0
              ? index + 1
              : MAX (index + 1, ls_call_tree_find_at (tree, depth, to_offset (self, box.x + 0.5)));
    }
  fill (cr, self->theme->border, narrow);
}

static void
outline (const LsFlame *self, cairo_t *cr, guint32 index, double line_px)
{
  cairo_rectangle_t box = ls_flame_get_box (self, index);

  if (index == 0 || box.y < -LS_FLAME_ROW_PX || box.y > self->height_px || box.x + box.width <= 0)
    return;
  cairo_rectangle (cr, box.x + line_px / 2, box.y + line_px / 2, MAX (box.width - 1 - line_px, 1),
                   box.height - line_px);
  cairo_set_line_width (cr, line_px);
  set_color (cr, self->theme->text);
  cairo_stroke (cr);
}

void
ls_flame_paint (const LsFlame *self, cairo_t *cr, LsLettering *lettering)
{
  fill (cr, self->theme->background, (cairo_rectangle_t){ 0, 0, self->width_px, self->height_px });
  for (int level = self->scroll_px / LS_FLAME_ROW_PX;
       level * LS_FLAME_ROW_PX < self->scroll_px + self->height_px; level++)
    paint_level (self, cr, lettering, (guint) level + 1);
  outline (self, cr, self->hovered, 1);
  outline (self, cr, self->selected, 2);
}
