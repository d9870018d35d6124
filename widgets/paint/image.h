/* The usual picture of a capture, in one call. picture/picture.h has every option. */
#pragma once

#include "widgets/paint/picture/picture.h"

#define LS_IMAGE_MIN_WIDTH_PX LS_PICTURE_MIN_WIDTH_PX
#define LS_IMAGE_MIN_HEIGHT_PX LS_PICTURE_MIN_HEIGHT_PX
#define LS_IMAGE_MAX_SIDE_PX LS_PICTURE_MAX_SIDE_PX

typedef struct
{
  int width_px;
  int height_px;
  gboolean is_dark;
  LsRange range;
} LsImageOptions;

/* On failure, whatever was at @path is untouched. */
gboolean ls_image_save_png (const LsCapture *capture, const LsImageOptions *options,
                            const char *path, GError **error);

/* A scene without a layout, which has @range in view and the capture's own notes. */
LsScene ls_scene_make_still (const LsCapture *capture, LsRange range);
