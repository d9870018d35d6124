/* Shows the chosen frames among the lanes: their edges, and their verdicts along the ruler. */
#include <glib/gi18n.h>
#include <math.h>

#include "model/base/units.h"
#include "widgets/paint/painting.h"

/* Narrower frames would make a fence. */
#define MIN_MARKED_PX 40
#define RIBBON_PX 3
#define EDGE_TINT 70

/* FALSE if they are too many to mark. */
static gboolean
find_frames_in_view (const LsScene *scene, guint *first, guint *end)
{
  LsRange range = ls_viewport_get_range (&scene->viewport);

  if (scene->frames == NULL || !ls_frame_set_has_frames (scene->frames))
    return FALSE;
  *first = MAX (ls_frames_count_before (scene->frames->frames, range.start_ns), 1) - 1;
  *end = ls_frames_count_before (scene->frames->frames, range.end_ns);
  return *end <= *first + scene->viewport.width_px / MIN_MARKED_PX;
}

void
ls_compose_frame_edges (const LsPainting *self)
{
  guint first, end;

  if (!find_frames_in_view (self->scene, &first, &end))
    return;
  for (guint i = first; i < end; i++)
    {
      double x = ls_viewport_to_x (&self->device_viewport,
                                   ls_frames_get (self->scene->frames->frames, i)->start_ns);

      if (x > 0 && x < self->cells.width_px)
        self->backdrop[(int) x] =
            ls_color_blend (self->theme->background, self->theme->text, EDGE_TINT);
    }
}

void
ls_paint_frame_ribbon (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  guint first, end;

  if (!find_frames_in_view (scene, &first, &end))
    return;
  for (guint i = first; i < end; i++)
    {
      const LsFrame *frame = ls_frames_get (scene->frames->frames, i);
      double left_px =
          floor (MAX (ls_scene_to_x (scene, frame->start_ns) + 1, scene->header_width_px));
      double right_px = floor (ls_scene_to_x (scene, frame->end_ns)) - 1;

      if (right_px > left_px && frame->bound != LS_BOUND_UNKNOWN)
        ls_painting_fill (self, ls_theme_get_bound_color (self->theme, frame->bound), left_px,
                          LS_OVERVIEW_HEIGHT_PX, right_px - left_px, RIBBON_PX);
    }
}

char *
ls_frame_dup_label (const LsFrameSet *set, guint index)
{
  const LsFrame *frame = ls_frames_get (set->frames, index);
  g_autofree char *time =
      frame->frame_ns >= 0 ? ls_format_duration (frame->frame_ns) : g_strdup (_ ("not measured"));

  if (frame->bound == LS_BOUND_UNKNOWN)
    return g_strdup_printf ("#%u · %s", index + 1, time);
  return g_strdup_printf ("#%u · %s · %s", index + 1, time, ls_frame_get_verdict (frame));
}
