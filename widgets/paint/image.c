#include "widgets/paint/image.h"

#include <glib/gi18n.h>

#include "model/base/output-file.h"
#include "widgets/paint/painter.h"

typedef struct
{
  LsOutputFile *file;
  GError *error;
} Sink;

cairo_surface_t *
ls_image_paint_still (LsScene scene)
{
  g_autoptr (LsPainter) painter = ls_painter_new (LS_DEFAULT_FONT_FAMILY);
  g_autofree LsActivity *activity = ls_activity_new (scene.capture);
  g_autoptr (LsFrameSet) frames = ls_frame_set_acquire (scene.capture, NULL, NULL);
  cairo_surface_t *surface = ls_scene_create_surface (&scene, 1);

  scene.activity = activity;
  scene.frames = frames;
  scene.is_still = TRUE;
  ls_painter_paint (painter, &scene, surface, NULL);
  return surface;
}

static cairo_surface_t *
render_one (gconstpointer subject, const LsImageOptions *options)
{
  const LsCapture *capture = subject;
  g_autoptr (LsLayout) layout = ls_layout_new (capture, options->height_px - LS_LANES_TOP_PX);
  LsScene scene = { .capture = capture,
                    .layout = layout,
                    .filtered = options->filtered,
                    .theme = ls_theme_get (options->is_dark),
                    .viewport = ls_viewport_make (capture->duration_ns, 1) };

  ls_scene_resize (&scene, options->width_px, options->height_px);
  ls_viewport_fit (
      &scene.viewport,
      (LsRange){ options->range.start_ns, MIN (options->range.end_ns, capture->duration_ns) }, 0);
  return ls_image_paint_still (scene);
}

static cairo_status_t
write_bytes (void *data, const unsigned char *bytes, unsigned int size)
{
  Sink *sink = data;

  return sink->error == NULL && ls_output_file_write (sink->file, bytes, size, &sink->error)
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_WRITE_ERROR;
}

gboolean
ls_image_save_rendering (LsRenderFunc render, gconstpointer subject, const LsImageOptions *options,
                         const char *path, GError **error)
{
  g_autoptr (LsOutputFile) file = ls_output_file_new (path, error);
  Sink sink = { .file = file };
  cairo_surface_t *surface;
  cairo_status_t status;

  if (file == NULL)
    return FALSE;
  surface = render (subject, options);
  status = cairo_surface_write_to_png_stream (surface, write_bytes, &sink);
  cairo_surface_destroy (surface);

  if (sink.error != NULL)
    g_propagate_error (error, sink.error);
  else if (status != CAIRO_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED,
                 _ ("Cannot make the image: %s. Try a smaller size."),
                 cairo_status_to_string (status));
  return status == CAIRO_STATUS_SUCCESS && ls_output_file_commit (file, error);
}

gboolean
ls_image_save_png (const LsCapture *capture, const LsImageOptions *options, const char *path,
                   GError **error)
{
  return ls_image_save_rendering (render_one, capture, options, path, error);
}
