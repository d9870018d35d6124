/* Turns rows of pixels into rectangles, for a picture that is no image. A run of one colour grows
 * downwards while the next row has the same, and all rectangles of a colour are one path. */
#include "widgets/paint/painting.h"

typedef struct
{
  LsColor color;
  int left;
  int right;
  int top;
  int bottom;
} Patch;

static int
compare_colors (gconstpointer first, gconstpointer second)
{
  const Patch *a = first;
  const Patch *b = second;

  return (a->color > b->color) - (a->color < b->color);
}

/* @latest has, for each column, 1 + the index of the last patch that started in it. */
static void
add_row (GArray *patches, guint *latest, const LsColor *pixels, const LsColor *known, int width,
         int y)
{
  for (int left = 0, right = 1; left < width; left = right++)
    {
      Patch *above = latest[left] > 0 ? &g_array_index (patches, Patch, latest[left] - 1) : NULL;

      if (known != NULL && pixels[left] == known[left])
        continue;
      while (right < width && pixels[right] == pixels[left])
        right++;
      if (above != NULL && above->bottom == y && above->right == right
          && above->color == pixels[left])
        above->bottom++;
      else
        latest[left] =
            g_array_append_vals (patches, &(Patch){ pixels[left], left, right, y, y + 1 }, 1)->len;
    }
}

static void
fill_patches (const LsPainting *self, GArray *patches)
{
  double unit_px = 1.0 / self->scale;

  g_array_sort (patches, compare_colors);
  for (guint i = 0; i < patches->len; i++)
    {
      const Patch *patch = &g_array_index (patches, Patch, i);

      cairo_rectangle (self->cr, self->scene->header_width_px + patch->left * unit_px,
                       patch->top * unit_px, (patch->right - patch->left) * unit_px,
                       (patch->bottom - patch->top) * unit_px);
      if (i + 1 < patches->len && patch[1].color == patch->color)
        continue;
      ls_painting_set_color (self, patch->color, 1);
      cairo_fill (self->cr);
    }
}

void
ls_painting_trace (const LsPainting *self, int top_device_px, int bottom_device_px,
                   const LsColor *known)
{
  g_autoptr (GArray) patches = NULL;
  g_autofree guint *latest = NULL;
  int bottom = MIN (bottom_device_px, self->bottom_px * self->scale);

  if (!self->is_traced)
    return;
  patches = g_array_new (FALSE, FALSE, sizeof (Patch));
  latest = g_new0 (guint, self->cells.width_px);
  for (int y = MAX (top_device_px, self->top_px * self->scale); y < bottom; y++)
    {
      const guint8 *row = cairo_image_surface_get_data (self->surface)
                          + (gsize) y * (gsize) cairo_image_surface_get_stride (self->surface);

      add_row (patches, latest,
               (const LsColor *) (gconstpointer) row
                   + (gsize) self->scene->header_width_px * (gsize) self->scale,
               known, (int) self->cells.width_px, y);
    }
  fill_patches (self, patches);
}
