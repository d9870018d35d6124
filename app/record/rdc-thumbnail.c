#include "app/record/rdc-thumbnail.h"

#include <setjmp.h>
#include <stdio.h>
#include <unistd.h>

#include <jpeglib.h>

#include "model/base/regular-file.h"

/* The file's header, and the width, height and length of the JPEG that follows. */
#define JPEG_OFFSET 40
#define MAX_SIDE_PX 16384
#define MAX_SCALE_DOWN 8

typedef struct
{
  struct jpeg_error_mgr manager;
  jmp_buf escape;
} Errors;

static void
escape (j_common_ptr decoder)
{
  longjmp (((Errors *) decoder->err)->escape, 1);
}

static void
stay_quiet (j_common_ptr decoder)
{
}

/* The decoder shrinks by powers of two at next to no cost, and the recorder has rings to drain. */
static gboolean
start (struct jpeg_decompress_struct *decoder)
{
  guint side_px;

  jpeg_read_header (decoder, TRUE);
  side_px = MAX (decoder->image_width, decoder->image_height);
  decoder->out_color_space = JCS_RGB;
  decoder->scale_num = decoder->scale_denom = 1;
  while (decoder->scale_denom < MAX_SCALE_DOWN
         && side_px / (2 * decoder->scale_denom) >= LS_THUMBNAIL_MAX_PX)
    decoder->scale_denom *= 2;
  return side_px <= MAX_SIDE_PX && !decoder->progressive_mode && jpeg_start_decompress (decoder);
}

/* @image may have pixels even if this fails. */
static gboolean
decode (FILE *file, LsThumbnail *image)
{
  Errors errors;
  struct jpeg_decompress_struct decoder = { .err = jpeg_std_error (&errors.manager) };
  volatile gboolean is_whole = FALSE;

  errors.manager.error_exit = escape;
  errors.manager.output_message = stay_quiet;
  if (setjmp (errors.escape) == 0)
    {
      jpeg_create_decompress (&decoder);
      jpeg_stdio_src (&decoder, file);
      if (start (&decoder))
        {
          *image = ls_thumbnail_make (decoder.output_width, decoder.output_height);
          while (decoder.output_scanline < decoder.output_height)
            jpeg_read_scanlines (
                &decoder, &(JSAMPROW){ ls_thumbnail_get_pixel (image, 0, decoder.output_scanline) },
                1);
          is_whole = errors.manager.num_warnings == 0;
        }
    }
  jpeg_destroy_decompress (&decoder);
  return is_whole;
}

/* The mean of the pixels of @from that one of @to covers. */
static void
average (const LsThumbnail *from, const LsThumbnail *to, guint x, guint y)
{
  guint sums[LS_THUMBNAIL_CHANNELS] = { 0 };
  guint count = 0;

  for (guint row = y * from->height_px / to->height_px;
       row < (y + 1) * from->height_px / to->height_px; row++)
    for (guint column = x * from->width_px / to->width_px;
         column < (x + 1) * from->width_px / to->width_px; column++, count++)
      for (guint i = 0; i < LS_THUMBNAIL_CHANNELS; i++)
        sums[i] += ls_thumbnail_get_pixel (from, column, row)[i];
  for (guint i = 0; i < LS_THUMBNAIL_CHANNELS; i++)
    ls_thumbnail_get_pixel (to, x, y)[i] = (guint8) (sums[i] / MAX (count, 1));
}

static LsThumbnail
shrink (const LsThumbnail *image)
{
  guint side_px = MAX (MAX (image->width_px, image->height_px), LS_THUMBNAIL_MAX_PX);
  LsThumbnail small = ls_thumbnail_make (MAX (image->width_px * LS_THUMBNAIL_MAX_PX / side_px, 1),
                                         MAX (image->height_px * LS_THUMBNAIL_MAX_PX / side_px, 1));

  for (guint y = 0; y < small.height_px; y++)
    for (guint x = 0; x < small.width_px; x++)
      average (image, &small, x, y);
  return small;
}

LsThumbnail
ls_rdc_read_thumbnail (const char *path)
{
  g_auto (LsThumbnail) image = { 0 };
  int fd = ls_open_regular (path, JPEG_OFFSET);
  FILE *file = fd >= 0 ? fdopen (fd, "rb") : NULL;
  gboolean is_read =
      file != NULL && fseek (file, JPEG_OFFSET, SEEK_SET) == 0 && decode (file, &image);

  if (file != NULL)
    fclose (file);
  else if (fd >= 0)
    close (fd);
  return is_read ? shrink (&image) : (LsThumbnail){ 0 };
}
