/* The timeline as a picture, made without a display. */
#pragma once

#include <cairo.h>

#include "widgets/paint/scene.h"

#define LS_IMAGE_MIN_WIDTH_PX 200
#define LS_IMAGE_MIN_HEIGHT_PX 100
#define LS_IMAGE_MAX_SIDE_PX 16384

typedef struct
{
  int width_px;
  int height_px;
  gboolean is_dark;
  LsRange range;
  const LsMatches *filtered; /* everything else is dimmed; may be NULL */
} LsImageOptions;

/* On failure, whatever was at @path is untouched. */
gboolean ls_image_save_png (const LsCapture *capture, const LsImageOptions *options,
                            const char *path, GError **error);

/* For other kinds of picture. The file is opened first, as that fails sooner. */
typedef cairo_surface_t *(*LsRenderFunc) (gconstpointer subject, const LsImageOptions *options);
gboolean ls_image_save_rendering (LsRenderFunc render, gconstpointer subject,
                                  const LsImageOptions *options, const char *path, GError **error);
/* Finds the frames and the activity that @scene lacks, and paints it. */
cairo_surface_t *ls_image_paint_still (LsScene scene);
