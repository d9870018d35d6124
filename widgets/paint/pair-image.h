/* Two timelines as one picture: stacked, on one scale, and with their lanes lined up. */
#pragma once

#include "model/analysis/compare/pair.h"
#include "widgets/paint/image.h"

#define LS_PAIR_IMAGE_MIN_HEIGHT_PX 300

typedef struct
{
  const LsCapture *capture;
  const char *title;
  const LsMatches *filtered; /* may be NULL */
} LsImageSide;

typedef struct
{
  LsImageSide sides[LS_N_SIDES];
  const char *headline;
  gint64 offset_ns; /* where B starts, from the start of A */
} LsImagePair;

/* The range of @options counts from the start of A, and its filter is not used. On failure,
 * whatever was at @path is untouched. */
gboolean ls_pair_image_save_png (const LsImagePair *pair, const LsImageOptions *options,
                                 const char *path, GError **error);
