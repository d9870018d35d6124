/* The pictures of the frames that RenderDoc captured. Each stands at the start of its frame at one
 * size whatever the zoom, and is left out where it would cover another. */
#pragma once

#include "widgets/paint/painting.h"

/* What a painter keeps of those that it has read. */
GHashTable *ls_thumbnail_cache_new (void);

/* Over the slices of @row. @band is in the scene's coordinates. */
void ls_paint_thumbnails (const LsPainting *self, const LsRow *row, LsBand band);

/* The event of @row whose picture is at @x_px. */
gboolean ls_scene_find_thumbnail (const LsScene *self, const LsRow *row, double x_px,
                                  LsEventId *id);
