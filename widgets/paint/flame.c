#include "widgets/paint/flame.h"

#include <math.h>

#include "widgets/paint/names.h"

#define MIN_BOX_PX 2
#define LABELLED_PX 26
#define LABEL_MARGIN_PX 4
/* Of LS_OPAQUE. */
#define UNMATCHED_STRENGTH 70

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

static void
paint_box (const LsFlame *self, cairo_t *cr, LsLettering *lettering, guint32 index,
           cairo_rectangle_t box)
{
  const LsCallNode *node = &self->tree->nodes[index];
  const LsTheme *theme = self->theme;
  const char *name = ls_profile_get_function_name (self->tree->profile, node->key);
  LsColor color =
      ls_theme_get_slice_colors (theme, name, node->is_counted ? node->kind : LS_LABEL_ANNOTATION)
          .fill;
  gboolean is_match = get_mark (self, index) == LS_TREE_MATCHED;
  gboolean is_faded = self->search != NULL && !is_match;
  LsColor text_color = is_faded ? theme->muted_text : theme->text;

  box.width -= 1;
  fill (cr,
        is_match
            ? theme->accent
            : ls_color_blend (theme->background, color, is_faded ? UNMATCHED_STRENGTH : LS_OPAQUE),
        box);
  /* A line under its callers leads to a match that is too deep or too narrow to see. */
  if (get_mark (self, index) == LS_TREE_ABOVE_MATCH)
    fill (cr, theme->accent, (cairo_rectangle_t){ box.x, box.y + box.height - 1, box.width, 1 });
  if (box.width < LABELLED_PX)
    return;
  set_color (cr, is_match ? theme->background : text_color);
  ls_lettering_draw (lettering, cr, is_match ? LS_TEXT_BOLD : LS_TEXT_REGULAR,
                     ls_lettering_shorten_name (lettering, name, box.width - 1.5 * LABEL_MARGIN_PX),
                     box.x + LABEL_MARGIN_PX, box.y + box.height / 2,
                     box.width - 1.5 * LABEL_MARGIN_PX);
}

/* Narrow boxes merge into one grey stretch, and those within one pixel are skipped unseen. */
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
      else if (get_mark (self, index) == LS_TREE_MATCHED)
        fill (cr, self->theme->accent,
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
