#include "model/analysis/frames/renderdoc-stalls.h"

#include "model/query/nearest.h"
#include "model/store/renderdoc-frames.h"

/* That of the process of @lane, or NULL. */
static const LsRow *
find_captured_frames (const LsLane *lane)
{
  const LsCapture *capture =
      lane != NULL && lane->rows->len > 0 ? ls_lane_get_row (lane, 0)->capture : NULL;

  for (guint i = 0; capture != NULL && i < capture->lanes->len; i++)
    {
      const LsLane *other = ls_capture_get_lane (capture, i);

      if (other->group == lane->group && ls_lane_has_renderdoc_frames (other)
          && other->rows->len > 0)
        return ls_lane_get_row (other, 0);
    }
  return NULL;
}

static gboolean
touches (const LsRow *captured, LsRange span)
{
  LsNeighbour before, after;

  ls_row_find_neighbours (captured, span.end_ns + 1, &before, &after);
  return before.exists && before.span.end_ns >= span.start_ns;
}

gboolean
ls_lane_is_stalled_by_renderdoc (const LsLane *lane, LsRange span)
{
  const LsRow *captured = find_captured_frames (lane);

  return captured != NULL && touches (captured, span);
}

void
ls_frames_forget_renderdoc_stalls (GArray *frames, const LsLane *lane)
{
  const LsRow *captured = find_captured_frames (lane);

  for (guint i = 0; captured != NULL && i < frames->len; i++)
    if (touches (captured, ls_frame_get_span (ls_frames_get (frames, i))))
      ls_frames_get (frames, i)->frame_ns = LS_NOT_MEASURED;
}
