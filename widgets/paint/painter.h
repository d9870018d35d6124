/* Paints a scene into an image, for the window, for exported pictures and for tests alike. The cost
 * depends on the size of the picture, not on that of the capture. */
#pragma once

#include <cairo.h>

#include "model/query/visible.h"
#include "widgets/paint/lettering.h"
#include "widgets/paint/scene.h"

/* Holds fonts and colours between frames. Each serves the scenes of one capture. */
typedef struct _LsPainter LsPainter;

#define LS_DEFAULT_FONT_FAMILY "Cantarell,sans-serif"

LsPainter *ls_painter_new (const char *font_family);
void ls_painter_free (LsPainter *self);

/* An image of the scene's size times @scale, to paint it into. */
cairo_surface_t *ls_scene_create_surface (const LsScene *scene, int scale);

/* Without a @fetcher, it waits for every block and the picture is final. */
void ls_painter_paint (LsPainter *self, const LsScene *scene, cairo_surface_t *surface,
                       LsFetcher *fetcher);

/* The same final picture on @cr, in shapes alone. @scratch is from ls_scene_create_surface(). */
void ls_painter_trace (LsPainter *self, const LsScene *scene, cairo_surface_t *scratch,
                       cairo_t *cr);

LsLettering *ls_painter_get_lettering (LsPainter *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LsPainter, ls_painter_free)
