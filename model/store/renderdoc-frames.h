/* How a capture holds the frames that RenderDoc captured: as the slices of one async lane in their
 * process, with the file and a small picture among the arguments. So excerpts, merges and Chrome
 * JSON keep them. The picture is raw pixels in Base64, so a stranger's meets no image decoder. */
#pragma once

#include "model/store/capture.h"

#define LS_RENDERDOC_LANE_NAME "RenderDoc"
#define LS_RENDERDOC_KEY_FILE "rdc_file"
#define LS_RENDERDOC_KEY_PICTURE "rdc_picture" /* "WIDTHxHEIGHT:" and the pixels */

#define LS_THUMBNAIL_MAX_PX 256
#define LS_THUMBNAIL_CHANNELS 3

typedef struct
{
  guint width_px;
  guint height_px;
  guint8 *pixels; /* red, green and blue, by rows from the top; NULL for no picture */
} LsThumbnail;

/* A black one. */
LsThumbnail ls_thumbnail_make (guint width_px, guint height_px);
void ls_thumbnail_clear (LsThumbnail *self);

static inline gsize
ls_thumbnail_measure (const LsThumbnail *self)
{
  return (gsize) self->width_px * self->height_px * LS_THUMBNAIL_CHANNELS;
}

static inline guint8 *
ls_thumbnail_get_pixel (const LsThumbnail *self, guint x, guint y)
{
  return self->pixels + ((gsize) y * self->width_px + x) * LS_THUMBNAIL_CHANNELS;
}

/* The value of LS_RENDERDOC_KEY_PICTURE, and back. Text that is not quite that gives no picture. */
char *ls_thumbnail_dup_text (const LsThumbnail *self);
LsThumbnail ls_thumbnail_parse (const char *text);

gboolean ls_lane_has_renderdoc_frames (const LsLane *lane);

/* From the arguments of such a slice. An anonymized one has no picture. */
LsThumbnail ls_capture_read_thumbnail (const LsCapture *capture, guint32 args);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LsThumbnail, ls_thumbnail_clear)
