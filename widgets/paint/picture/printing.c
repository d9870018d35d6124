/* Makes a file of a picture. */
#include <cairo-svg.h>
#include <glib/gi18n.h>

#include "model/base/output-file.h"
#include "widgets/paint/picture/picture-private.h"

typedef struct
{
  const LsPictureOptions *options;
  GByteArray *bytes;
  int height_px;
  cairo_t *cr;
} Press;

gboolean
ls_picture_options_check (const LsPictureOptions *options, gboolean is_pair, GError **error)
{
  int most_px = LS_PICTURE_MAX_SIDE_PX / options->scale;
  int least_px =
      is_pair && options->has_timeline ? LS_PICTURE_MIN_PAIR_HEIGHT_PX : LS_PICTURE_MIN_HEIGHT_PX;

  if (options->width_px >= LS_PICTURE_MIN_WIDTH_PX && options->width_px <= most_px
      && options->height_px <= most_px
      && (options->height_px == 0 || options->height_px >= least_px))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("At scale %d, this picture’s size must be from %dx%d to %dx%d."), options->scale,
               LS_PICTURE_MIN_WIDTH_PX, least_px, most_px, most_px);
  return FALSE;
}

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int size)
{
  if (size > G_MAXINT - ((GByteArray *) bytes)->len)
    return CAIRO_STATUS_NO_MEMORY;
  g_byte_array_append (bytes, data, size);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_t *
create_canvas (int height_px, gpointer data)
{
  Press *self = data;
  const LsPictureOptions *options = self->options;
  cairo_surface_t *surface;

  if (options->is_svg)
    {
      surface = cairo_svg_surface_create_for_stream (append_bytes, self->bytes, options->width_px,
                                                     height_px);
      cairo_svg_surface_set_document_unit (surface, CAIRO_SVG_UNIT_PX);
    }
  else
    {
      surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, options->width_px * options->scale,
                                            height_px * options->scale);
      cairo_surface_set_device_scale (surface, options->scale, options->scale);
    }
  self->height_px = height_px;
  self->cr = cairo_create (surface);
  cairo_surface_destroy (surface);
  return self->cr;
}

static cairo_status_t
encode (Press *self)
{
  cairo_surface_t *surface = cairo_get_target (self->cr);

  if (cairo_status (self->cr) != CAIRO_STATUS_SUCCESS)
    return cairo_status (self->cr);
  if (!self->options->is_svg)
    return cairo_surface_write_to_png_stream (surface, append_bytes, self->bytes);
  cairo_surface_finish (surface);
  return cairo_surface_status (surface);
}

static LsAnonymizer *
new_anonymizer (const LsPicture *self, GCancellable *cancellable)
{
  LsAnonymizer *anonymizer = ls_anonymizer_new ();

  for (guint side = 0; side < self->n_sides; side++)
    ls_anonymizer_learn (anonymizer, ls_picture_get_capture (self, side), cancellable);
  return anonymizer;
}

LsPrint *
ls_picture_render (LsPicture *self, const LsPictureOptions *options, GCancellable *cancellable,
                   GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  g_autoptr (LsAnonymizer) anonymizer = NULL;
  Press press = { options, bytes };
  cairo_status_t status;

  if (!ls_picture_options_check (options, ls_picture_is_pair (self), error))
    return NULL;
  if (!ls_picture_find_facts (self, cancellable))
    {
      g_cancellable_set_error_if_cancelled (cancellable, error);
      return NULL;
    }
  anonymizer = options->anonymizes ? new_anonymizer (self, cancellable) : NULL;
  ls_picture_compose (self, options, anonymizer, create_canvas, &press, cancellable);
  status = encode (&press);
  cairo_destroy (press.cr);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                   _ ("Cannot make the image: %s. Try a smaller size."),
                   cairo_status_to_string (status));
      return NULL;
    }
  return g_memdup2 (&(LsPrint){ g_byte_array_free_to_bytes (g_steal_pointer (&bytes)),
                                options->width_px, press.height_px,
                                ls_anonymizer_dup_text (anonymizer, self->sides[LS_SIDE_A].title),
                                anonymizer ? ls_anonymizer_dup_report (anonymizer) : NULL },
                    sizeof (LsPrint));
}

void
ls_print_free (LsPrint *self)
{
  g_bytes_unref (self->file);
  g_free (self->title);
  g_free (self->removed);
  g_free (self);
}

gboolean
ls_print_save (const LsPrint *self, const char *path, GError **error)
{
  g_autoptr (LsOutputFile) file = ls_output_file_new (path, error);

  return file != NULL
         && ls_output_file_write (file, g_bytes_get_data (self->file, NULL),
                                  g_bytes_get_size (self->file), error)
         && ls_output_file_commit (file, error);
}
