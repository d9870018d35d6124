#include "app/record/timetable.h"

/* Fewer would give no confidence interval, once those that settle are left out. */
#define MIN_FRAMES 20
/* A program that has just started needs as long again to load and warm up. */
#define FIRST_STEP_FACTOR 2

gboolean
ls_timetable_advance (LsTimetable *self, gint64 now_ns)
{
  gint64 factor = self->step == 0 ? FIRST_STEP_FACTOR : 1;
  gboolean is_in_vain =
      self->is_obstructed && ls_timetable_get_experiment (self->step) != LS_EXPERIMENT_NONE;

  if (self->since_ns == 0 && self->n_frames > 0)
    self->since_ns = now_ns;
  if (!is_in_vain
      && (self->n_frames < (guint64) factor * MIN_FRAMES
          || (now_ns - self->since_ns) / factor < self->step_ns))
    return FALSE;
  *self = (LsTimetable){ self->step_ns, self->step + 1 };
  return TRUE;
}
