/* Paints the time axis. Deep inside a capture, the marks count from a round base time that stands
 * at the left, which keeps them short. */
#include <math.h>

#include "model/base/units.h"
#include "widgets/paint/note-tags.h"
#include "widgets/paint/painting.h"

#define MIN_TICK_SPACING_PX 84
#define MAX_STEPS_WITHOUT_BASE 1000
#define LARGEST_POWER_NS G_GINT64_CONSTANT (1000000000000000000)
#define PILL_PADDING_PX 6

static gint64
find_power_of_ten (double at_least)
{
  gint64 power = 1;

  while ((double) power < at_least && power < LARGEST_POWER_NS)
    power *= 10;
  return power;
}

LsTicks
ls_ticks_for_viewport (const LsViewport *viewport)
{
  double min_step_ns = MIN_TICK_SPACING_PX * ls_viewport_get_ns_per_px (viewport);
  LsRange range = ls_viewport_get_range (viewport);
  LsTicks ticks = { .step_ns = find_power_of_ten (min_step_ns), .end_ns = range.end_ns };
  gint64 base_step_ns = find_power_of_ten (MAX (viewport->span_ns, (double) ticks.step_ns));

  if (ticks.step_ns > 1 && (double) ticks.step_ns / 2 >= min_step_ns)
    ticks.step_ns /= (double) ticks.step_ns / 5 >= min_step_ns ? 5 : 2;
  /* In a pair, the view may begin before the capture. */
  ticks.first_ns =
      MAX (viewport->start_ns + (viewport->start_fraction_ns > 0), 0) + ticks.step_ns - 1;
  ticks.first_ns -= ticks.first_ns % ticks.step_ns;
  if (range.end_ns / ticks.step_ns > MAX_STEPS_WITHOUT_BASE)
    ticks.base_ns = ticks.first_ns - ticks.first_ns % base_step_ns;
  return ticks;
}

/* A stretch of the ruler. */
typedef struct
{
  double left_px;
  double right_px;
} Stretch;

static gboolean
has_flag_on (const LsScene *scene, Stretch label)
{
  for (guint i = 0; scene->notes != NULL && i < scene->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (scene->notes, i);
      LsRect flag = ls_scene_locate_flag (scene, note);

      if (ls_note_is_bare (note) && ls_scene_has_note_in_view (scene, note)
          && flag.x_px < label.right_px && flag.x_px + flag.width_px > label.left_px)
        return TRUE;
    }
  return FALSE;
}

/* Labels keep clear of what is @taken. */
static void
paint_ticks (const LsPainting *self, double middle_px, Stretch taken)
{
  const LsTicks *ticks = &self->ticks;

  for (gint64 time_ns = ticks->first_ns; time_ns < ticks->end_ns; time_ns += ticks->step_ns)
    {
      g_autofree char *label = ls_format_time (time_ns - ticks->base_ns, 2 * ticks->step_ns);
      double x_px = floor (ls_scene_to_x (self->scene, time_ns));
      double width_px =
          ls_lettering_measure (self->lettering, LS_TEXT_SMALL, label, MIN_TICK_SPACING_PX);

      if (x_px > taken.left_px - 5 - width_px && x_px < taken.right_px)
        continue;
      if (x_px > self->scene->header_width_px)
        ls_painting_fill (self, self->theme->border, x_px, LS_OVERVIEW_HEIGHT_PX + 6, 1,
                          LS_RULER_HEIGHT_PX - 6);
      if (x_px + 5 + width_px <= self->scene->width_px
          && !has_flag_on (self->scene, (Stretch){ x_px + 4, x_px + 6 + width_px }))
        ls_painting_write (self, LS_TEXT_SMALL, self->theme->muted_text, label, x_px + 5, middle_px,
                           MIN_TICK_SPACING_PX);
    }
}

/* A bar over the selected range, with its length in the middle. Returns where that is. */
static Stretch
paint_selection (const LsPainting *self, double middle_px)
{
  const LsScene *scene = self->scene;
  guint index;
  g_autofree char *label =
      scene->frames && ls_frame_set_find_span (scene->frames, scene->selection, &index)
          ? ls_frame_dup_label (scene->frames, index)
          : ls_format_duration (ls_range_length (scene->selection));
  double left_px =
      floor (MAX (ls_scene_to_x (scene, scene->selection.start_ns), scene->header_width_px));
  double right_px = floor (MIN (ls_scene_to_x (scene, scene->selection.end_ns), scene->width_px));
  double width_px = ls_lettering_measure (self->lettering, LS_TEXT_BOLD, label, scene->width_px)
                    + 2 * PILL_PADDING_PX;
  double x_px = floor (MAX (MIN ((left_px + right_px - width_px) / 2, scene->width_px - width_px),
                            scene->header_width_px));

  if (right_px < left_px || ls_range_length (scene->selection) == 0)
    return (Stretch){ 0 };
  ls_painting_fill (self, self->theme->accent, left_px, LS_LANES_TOP_PX - 3, right_px - left_px + 1,
                    3);
  ls_painting_fill (self, self->theme->accent, x_px, LS_OVERVIEW_HEIGHT_PX + 3, width_px,
                    LS_RULER_HEIGHT_PX - 3);
  ls_painting_write (self, LS_TEXT_BOLD, self->theme->background, label, x_px + PILL_PADDING_PX,
                     middle_px + 1, width_px);
  return (Stretch){ x_px, x_px + width_px };
}

void
ls_paint_ruler (const LsPainting *self)
{
  const LsScene *scene = self->scene;
  double middle_px = LS_OVERVIEW_HEIGHT_PX + LS_RULER_HEIGHT_PX / 2.0;
  double right_px = scene->header_width_px - LS_TEXT_MARGIN_PX;

  ls_painting_fill (self, self->theme->background, 0, LS_OVERVIEW_HEIGHT_PX, scene->width_px,
                    LS_RULER_HEIGHT_PX);
  ls_painting_fill (self, self->theme->border, 0, LS_LANES_TOP_PX - 1, scene->width_px, 1);
  ls_painting_fill (self, self->theme->border, scene->header_width_px - 1, 0, 1, LS_LANES_TOP_PX);
  if (self->ticks.base_ns > 0)
    {
      g_autofree char *base = ls_format_time (self->ticks.base_ns, self->ticks.base_ns);
      g_autofree char *label = g_strconcat (base, " +", NULL);

      ls_painting_write_aside (self, self->theme->text, label, right_px, middle_px, right_px);
    }
  ls_paint_frame_ribbon (self);
  paint_ticks (self, middle_px, paint_selection (self, middle_px));
}
