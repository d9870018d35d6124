#include "widgets/paint/thumbnails.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/query/nearest.h"
#include "model/store/renderdoc-frames.h"

#define CARD_WIDTH_PX 80
#define MARGIN_PX 3
#define MAX_CACHED 64
#define LETTERBOX_COLOR 0x000000

/* Goes through the cards in view from left to right. */
typedef struct
{
  const LsScene *scene;
  const LsRow *row;
  LsNeighbour frame; /* does not exist before the first */
  double x_px;
} Cards;

static gboolean
next_card (Cards *self)
{
  const LsScene *scene = self->scene;
  double last_px = scene->width_px - CARD_WIDTH_PX - MARGIN_PX;
  double free_px = self->frame.exists ? self->x_px + CARD_WIDTH_PX : scene->header_width_px;
  gint64 time_ns = ls_viewport_to_time (&scene->viewport, free_px - scene->header_width_px);
  LsNeighbour before, after;

  ls_row_find_neighbours (self->row, time_ns, &before, &after);
  /* A frame that is wide enough keeps its card although it starts out of sight. */
  if (before.exists && !(self->frame.exists && before.id <= self->frame.id)
      && ls_scene_to_x (scene, before.span.end_ns)
             > free_px + (self->frame.exists ? CARD_WIDTH_PX : 0))
    after = before;
  if (!after.exists || free_px > last_px || (self->frame.exists && after.id <= self->frame.id)
      || ls_scene_to_x (scene, after.span.start_ns) > scene->width_px)
    return FALSE;
  self->frame = after;
  self->x_px =
      floor (MIN (MAX (ls_scene_to_x (scene, after.span.start_ns), free_px) + MARGIN_PX, last_px));
  return TRUE;
}

gboolean
ls_scene_find_thumbnail (const LsScene *self, const LsRow *row, double x_px, LsEventId *id)
{
  for (Cards cards = { self, row }; ls_lane_has_renderdoc_frames (row->lane) && next_card (&cards);)
    if (cards.x_px <= x_px && x_px < cards.x_px + CARD_WIDTH_PX)
      {
        *id = cards.frame.id;
        return TRUE;
      }
  return FALSE;
}

GHashTable *
ls_thumbnail_cache_new (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) cairo_surface_destroy);
}

/* NULL without a picture. */
static cairo_surface_t *
create_surface (const LsCapture *capture, guint32 args)
{
  g_auto (LsThumbnail) picture = ls_capture_read_thumbnail (capture, args);
  cairo_surface_t *surface;

  if (picture.pixels == NULL)
    return NULL;
  surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) picture.width_px,
                                        (int) picture.height_px);
  for (guint y = 0; y < picture.height_px; y++)
    {
      LsColor *line = (LsColor *) (cairo_image_surface_get_data (surface)
                                   + (gsize) y * (gsize) cairo_image_surface_get_stride (surface));

      for (guint x = 0; x < picture.width_px; x++)
        {
          const guint8 *pixel = ls_thumbnail_get_pixel (&picture, x, y);

          line[x] = (LsColor) pixel[0] << 16 | (LsColor) pixel[1] << 8 | pixel[2];
        }
    }
  cairo_surface_mark_dirty (surface);
  return surface;
}

static cairo_surface_t *
get_surface (GHashTable *cache, const LsCapture *capture, guint32 args)
{
  gpointer surface;

  if (g_hash_table_lookup_extended (cache, GUINT_TO_POINTER (args), NULL, &surface))
    return surface;
  if (g_hash_table_size (cache) >= MAX_CACHED)
    g_hash_table_remove_all (cache);
  surface = create_surface (capture, args);
  g_hash_table_insert (cache, GUINT_TO_POINTER (args), surface);
  return surface;
}

static void
paint_picture (cairo_t *cr, cairo_surface_t *surface, LsRect card)
{
  double width_px = cairo_image_surface_get_width (surface);
  double height_px = cairo_image_surface_get_height (surface);
  double scale = MIN (card.width_px / width_px, card.height_px / height_px);

  cairo_save (cr);
  cairo_translate (cr, card.x_px + round ((card.width_px - scale * width_px) / 2),
                   card.y_px + round ((card.height_px - scale * height_px) / 2));
  cairo_scale (cr, scale, scale);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, 0, 0, width_px, height_px);
  cairo_fill (cr);
  cairo_restore (cr);
}

static void
paint_card (const LsPainting *self, cairo_surface_t *surface, LsRect card)
{
  ls_painting_fill (self, self->theme->muted_text, card.x_px - 1, card.y_px - 1, card.width_px + 2,
                    card.height_px + 2);
  ls_painting_fill (self, surface != NULL ? LETTERBOX_COLOR : self->theme->group_background,
                    card.x_px, card.y_px, card.width_px, card.height_px);
  if (surface != NULL)
    paint_picture (self->cr, surface, card);
  else
    ls_painting_write (self, LS_TEXT_REGULAR, self->theme->muted_text, _ ("No picture"),
                       card.x_px + LS_TEXT_MARGIN_PX, card.y_px + card.height_px / 2.0,
                       card.width_px - LS_TEXT_MARGIN_PX);
}

void
ls_paint_thumbnails (const LsPainting *self, const LsRow *row, LsBand band)
{
  /* Text is rewritten to anonymize, and a picture may show anything. */
  gboolean is_private = ls_lettering_has_rewriter (self->lettering);
  LsEvent event;

  for (Cards cards = { self->scene, row }; next_card (&cards);)
    if (ls_capture_get_event (row->capture, cards.frame.id, &event))
      paint_card (self,
                  is_private ? NULL : get_surface (self->thumbnails, row->capture, event.args),
                  (LsRect){ (int) cards.x_px, band.y_px + MARGIN_PX, CARD_WIDTH_PX,
                            band.height_px - 2 * MARGIN_PX });
}
