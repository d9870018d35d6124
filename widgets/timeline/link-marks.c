/* What a linked timeline shows over its picture. */
#include <math.h>

#include "widgets/timeline/timeline-private.h"

#define ANCHOR_ALPHA 0.75F
#define DASH_PX 5

static void
mark (const LsScene *scene, GtkSnapshot *snapshot, gint64 time_ns)
{
  float shade = scene->theme->is_dark ? 1 : 0;
  double x_px = floor (ls_scene_to_x (scene, time_ns));

  if (x_px < scene->header_width_px || x_px >= scene->width_px)
    return;
  for (int y_px = LS_LANES_TOP_PX; y_px + DASH_PX <= scene->height_px; y_px += 2 * DASH_PX)
    gtk_snapshot_append_color (snapshot, &(GdkRGBA){ shade, shade, shade, ANCHOR_ALPHA },
                               &GRAPHENE_RECT_INIT ((float) x_px, (float) y_px, 1, DASH_PX));
}

void
ls_timeline_snapshot_link_marks (LsTimeline *self, GtkSnapshot *snapshot)
{
  const LsScene *scene = &self->scene;

  if (ls_range_length (self->anchor) > 0)
    {
      mark (scene, snapshot, self->anchor.start_ns);
      mark (scene, snapshot, self->anchor.end_ns);
    }
}
