#include "widgets/paint/image.h"

#include <glib/gi18n.h>

LsScene
ls_scene_make_still (const LsCapture *capture, LsRange range)
{
  LsScene scene = { .capture = capture,
                    .notes = capture->notes,
                    .viewport = ls_viewport_make (capture->duration_ns, 1) };

  ls_viewport_fit (&scene.viewport,
                   (LsRange){ range.start_ns, MIN (range.end_ns, capture->duration_ns) }, 0);
  return scene;
}

gboolean
ls_image_save_png (const LsCapture *capture, const LsImageOptions *options, const char *path,
                   GError **error)
{
  LsScene scene = ls_scene_make_still (capture, options->range);
  g_autoptr (LsPicture) picture = ls_picture_new (
      &(LsPictureSubject){ _ ("Capture"), ls_scope_of_range (capture, options->range),
                           .profile = &(LsProfileOptions){ 0 }, .scene = &scene },
      NULL);
  g_autoptr (LsPrint) print = ls_picture_render (
      picture,
      &(LsPictureOptions){ options->width_px, options->height_px, 1, options->is_dark,
                           .anonymizes = TRUE, .has_timeline = TRUE },
      NULL, error);

  return print != NULL && ls_print_save (print, path, error);
}
