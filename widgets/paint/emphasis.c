#include "widgets/paint/emphasis.h"

/* Of LS_OPAQUE. */
#define DIMMED_WIDE_STRENGTH 72
#define DIMMED_DENSE_STRENGTH 58
#define UNHIGHLIGHTED_WIDE_STRENGTH 130
#define UNHIGHLIGHTED_DENSE_STRENGTH 90
#define DIMMED_GREYNESS 170
#define UNDERLINE_PX 3
#define RULE_PX 1 /* thinner than the outline of the selected event */
/* A mark reaches this far to each side of its match, so that a single column is seen. */
#define MARK_REACH_PX 1

static guint32 *
light (const LsPainting *painting, const LsMatches *matches, const LsRow *row, gboolean keeps_empty)
{
  g_autofree guint32 *columns = matches ? g_new (guint32, painting->cells.width_px) : NULL;

  if (matches == NULL
      || !(ls_matches_light_columns (matches, row, &painting->device_viewport,
                                     painting->fetcher == NULL, columns)
           || keeps_empty))
    return NULL;
  return g_steal_pointer (&columns);
}

LsEmphasis
ls_emphasis_make (const LsPainting *painting, const LsRow *row)
{
  const LsScene *scene = painting->scene;

  return (LsEmphasis){ painting, light (painting, scene->filtered, row, TRUE),
                       light (painting, scene->highlighted, row, FALSE),
                       light (painting, scene->found, row, FALSE) };
}

void
ls_emphasis_clear (LsEmphasis *self)
{
  g_clear_pointer (&self->filtered, g_free);
  g_clear_pointer (&self->highlighted, g_free);
  g_clear_pointer (&self->found, g_free);
}

guint32
ls_emphasis_get_label (const LsEmphasis *self, guint x)
{
  if (self->found != NULL && self->found[x] != 0)
    return self->found[x];
  if (self->highlighted != NULL && self->highlighted[x] != 0)
    return self->highlighted[x];
  return self->filtered ? self->filtered[x] : 0;
}

LsColor
ls_theme_get_found_color (const LsTheme *theme, gboolean is_wide)
{
  if (theme->is_dark)
    return is_wide ? 0x7d6400 : 0xf8e45c;
  return is_wide ? 0xffe74d : 0xe5a50a;
}

static LsColor
to_grey (LsColor color)
{
  return ((color >> 16 & 0xff) + 2 * (color >> 8 & 0xff) + (color & 0xff)) / 4 * 0x010101;
}

LsColor
ls_emphasis_apply (const LsEmphasis *self, guint x, LsColor color, gboolean is_wide)
{
  if (self->found != NULL && self->found[x] != 0)
    return ls_theme_get_found_color (self->painting->theme, is_wide);
  if (!ls_emphasis_is_dimmed (self, x))
    return self->painting->scene->highlighted != NULL
                   && (self->highlighted == NULL || self->highlighted[x] == 0)
               ? ls_color_blend (self->painting->backdrop[x], color,
                                 is_wide ? UNHIGHLIGHTED_WIDE_STRENGTH
                                         : UNHIGHLIGHTED_DENSE_STRENGTH)
               : color;
  return ls_color_blend (self->painting->backdrop[x],
                         ls_color_blend (color, to_grey (color), DIMMED_GREYNESS),
                         is_wide ? DIMMED_WIDE_STRENGTH : DIMMED_DENSE_STRENGTH);
}

static void
fill (const LsPainting *painting, int left, int right, int top, int bottom)
{
  gsize stride = (gsize) cairo_image_surface_get_stride (painting->surface);
  guint8 *pixels = cairo_image_surface_get_data (painting->surface);
  int offset = painting->scene->header_width_px * painting->scale;

  for (int y = MAX (top, LS_LANES_TOP_PX * painting->scale);
       y < MIN (bottom, painting->scene->height_px * painting->scale); y++)
    for (int x = MAX (left, 0); x < MIN (right, (int) painting->cells.width_px); x++)
      ((LsColor *) (gpointer) (pixels + stride * (gsize) y))[offset + x] = painting->theme->text;
}

/* A rule along the @edge of a row, which it is above for a negative @thickness_px. Narrow matches
 * get a square. */
static void
paint_rule (const LsPainting *painting, const guint32 *columns, int edge, int thickness_px)
{
  int width = (int) painting->cells.width_px;
  int reach = MARK_REACH_PX * painting->scale;

  for (int left = 0, right = 1; columns != NULL && left < width; left = right++)
    if (columns[left] != 0)
      {
        int extra;
        int inner_edge;

        while (right < width && columns[right] != 0)
          right++;
        extra = right - left <= 2 * reach ? reach : 0;
        inner_edge = edge
                     + painting->scale
                           * (extra == 0         ? thickness_px
                              : thickness_px < 0 ? -UNDERLINE_PX
                                                 : UNDERLINE_PX);
        fill (painting, left - extra, right + extra, MIN (edge, inner_edge),
              MAX (edge, inner_edge));
      }
}

void
ls_emphasis_paint_marks (const LsEmphasis *self, int top, int bottom)
{
  paint_rule (self->painting, self->highlighted, bottom, -UNDERLINE_PX);
  paint_rule (self->painting, self->found, top, RULE_PX);
  paint_rule (self->painting, self->found, bottom, -RULE_PX);
}
