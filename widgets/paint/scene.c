#include "widgets/paint/scene.h"

#include <math.h>

#include "model/query/nearest.h"
#include "widgets/paint/thumbnails.h"

#define MIN_HEADER_PX 120
#define MAX_HEADER_PX 250
#define OFFSCREEN_PX 2000
#define PICK_TOLERANCE_PX 4
#define MIN_STRIP_FRAMES 10
#define MIN_STRIP_COVERAGE 0.3
#define SNAP_TOLERANCE_PX 6

void
ls_scene_resize (LsScene *self, int width_px, int height_px)
{
  self->width_px = width_px;
  self->height_px = height_px;
  self->header_width_px = CLAMP (width_px * 18 / 100, MIN_HEADER_PX, MAX_HEADER_PX);
  self->viewport.width_px = MAX (width_px - self->header_width_px, 1);
}

double
ls_scene_to_x (const LsScene *self, gint64 time_ns)
{
  double x_px = self->header_width_px + ls_viewport_to_x (&self->viewport, time_ns);

  return CLAMP (x_px, -OFFSCREEN_PX, self->width_px + OFFSCREEN_PX);
}

LsViewport
ls_scene_get_overview (const LsScene *self)
{
  gint64 length_ns = ls_range_length (self->overview_extent);
  LsViewport overview = ls_viewport_make (length_ns > 0 ? length_ns : self->capture->duration_ns,
                                          self->viewport.width_px);

  overview.start_ns = self->overview_extent.start_ns;
  return overview;
}

double
ls_scene_to_layout_y (const LsScene *self, double y_px)
{
  return y_px - LS_LANES_TOP_PX + (y_px < ls_scene_get_scrolling_top (self) ? 0 : self->scroll_px);
}

const LsLayoutItem *
ls_scene_find_item (const LsScene *self, double y_px)
{
  double layout_y_px = ls_scene_to_layout_y (self, y_px);
  const LsLayoutGap *gap = ls_layout_find_gap (self->layout, layout_y_px);

  if (y_px < LS_LANES_TOP_PX || (gap != NULL && gap->item.y_px <= layout_y_px))
    return NULL;
  return ls_layout_find (self->layout, layout_y_px);
}

const LsLayoutItem *
ls_scene_find_item_from (const LsScene *self, int y_px)
{
  return ls_layout_find (self->layout, ls_scene_to_layout_y (self, y_px));
}

gboolean
ls_scene_find_event (const LsScene *self, double x_px, double y_px, LsLocatedEvent *located)
{
  const LsLayoutItem *item = ls_scene_find_item (self, y_px);
  const LsRow *row =
      item ? ls_layout_item_find_row (item, ls_scene_to_layout_y (self, y_px)) : NULL;
  double tolerance_ns = MIN (PICK_TOLERANCE_PX * ls_viewport_get_ns_per_px (&self->viewport),
                             (double) self->capture->duration_ns);
  gint64 time_ns = ls_viewport_to_time (&self->viewport, x_px - self->header_width_px);
  LsEventId id;

  /* Zoomed in to single nanoseconds, an instant may lie just right of the pointer. */
  if (tolerance_ns < 1 && ls_scene_to_x (self, time_ns + 1) - x_px < PICK_TOLERANCE_PX)
    tolerance_ns = 1;
  return row != NULL && x_px >= self->header_width_px
         && ls_scene_find_note (self, x_px, y_px) == NULL
         && (ls_scene_find_thumbnail (self, row, x_px, &id)
             || ls_row_find_nearest (row, time_ns, (gint64) tolerance_ns, &id))
         && ls_capture_locate (self->capture, id, located);
}

const LsNote *
ls_scene_find_note (const LsScene *self, double x_px, double y_px)
{
  for (guint i = 0; self->note_boxes != NULL && i < self->note_boxes->len; i++)
    {
      const LsNoteBox *box = &g_array_index (self->note_boxes, LsNoteBox, i);

      if (ls_rects_overlap (box->box, (LsRect){ (int) x_px, (int) y_px, 1, 1 }))
        return ls_notes_find (self->notes, box->number);
    }
  return NULL;
}

const LsNote *
ls_scene_find_marker (const LsScene *self, double x_px, double y_px)
{
  const LsNote *note = ls_scene_find_note (self, x_px, y_px);

  if (note != NULL && note->kind == LS_NOTE_MARKER)
    return note;
  for (guint i = self->notes ? self->notes->len : 0; i-- > 0 && x_px >= self->header_width_px;)
    {
      note = ls_notes_get (self->notes, i);
      if (note->kind == LS_NOTE_MARKER
          && fabs (x_px - ls_scene_to_x (self, note->span.start_ns)) <= PICK_TOLERANCE_PX)
        return note;
    }
  return NULL;
}

typedef struct
{
  const LsScene *scene;
  double x_px;
  double distance_px;
  gint64 time_ns;
} Snap;

static void
offer (Snap *snap, gint64 time_ns)
{
  double distance_px = fabs (ls_scene_to_x (snap->scene, time_ns) - snap->x_px);

  if (distance_px < snap->distance_px)
    {
      snap->distance_px = distance_px;
      snap->time_ns = time_ns;
    }
}

static void
offer_edges (Snap *snap, gint64 start_ns, gint64 end_ns)
{
  offer (snap, start_ns);
  offer (snap, end_ns);
}

gboolean
ls_scene_snap (const LsScene *self, double x_px, double y_px, gint64 *time_ns)
{
  const LsLayoutItem *item = ls_scene_find_item (self, y_px);
  const LsRow *row =
      item ? ls_layout_item_find_row (item, ls_scene_to_layout_y (self, y_px)) : NULL;
  Snap snap = { self, x_px, SNAP_TOLERANCE_PX };
  LsNeighbour before = { 0 };
  LsNeighbour after = { 0 };

  for (guint i = 0; self->notes != NULL && i < self->notes->len; i++)
    if (ls_notes_get (self->notes, i)->kind != LS_NOTE_CALLOUT)
      offer_edges (&snap, ls_notes_get (self->notes, i)->span.start_ns,
                   ls_notes_get (self->notes, i)->span.end_ns);
  /* In a dense row, some edge would always be nearer than a marker. */
  if (snap.distance_px == SNAP_TOLERANCE_PX)
    {
      if (self->selected != NULL)
        offer_edges (&snap, self->selected->own.event.start_ns, self->selected->own.event.end_ns);
      if (row != NULL)
        ls_row_find_neighbours (
            row, ls_viewport_to_time (&self->viewport, x_px - self->header_width_px) + 1, &before,
            &after);
      if (before.exists)
        offer_edges (&snap, before.span.start_ns, before.span.end_ns);
      if (after.exists)
        offer (&snap, after.span.start_ns);
    }
  if (snap.distance_px == SNAP_TOLERANCE_PX)
    return FALSE;
  *time_ns = snap.time_ns;
  return TRUE;
}

gboolean
ls_scene_has_frames (const LsScene *self)
{
  return self->frames != NULL && ls_frame_set_has_frames (self->frames);
}

gboolean
ls_scene_shows_frames (const LsScene *self)
{
  if (!ls_scene_has_frames (self) || self->overview != LS_OVERVIEW_FITTING)
    return ls_scene_has_frames (self) && self->overview == LS_OVERVIEW_FRAMES;
  if (!self->activity->cpu.is_measured && !self->activity->gpu.is_measured)
    return TRUE;
  return self->frames->frames->len >= MIN_STRIP_FRAMES
         && (double) self->frames->figures.total_ns
                >= MIN_STRIP_COVERAGE * (double) self->capture->duration_ns;
}

gboolean
ls_scene_find_slowest_frame_in (const LsScene *self, LsRange range, guint *index)
{
  const GArray *frames = self->frames->frames;
  guint first = ls_frames_count_before (frames, range.start_ns);
  guint end = ls_frames_count_before (frames, range.end_ns);

  if (first > 0 && ls_frames_get (frames, first - 1)->end_ns > range.start_ns)
    first--;
  if (first >= end)
    return FALSE;
  *index = ls_frame_set_find_slowest (self->frames, first, end);
  return TRUE;
}

gboolean
ls_scene_find_slowest_frame (const LsScene *self, int left, int right, guint *index)
{
  LsViewport overview = ls_scene_get_overview (self);

  return ls_scene_find_slowest_frame_in (
      self,
      (LsRange){ ls_viewport_to_time (&overview, left), ls_viewport_to_time (&overview, right) },
      index);
}

gboolean
ls_scene_find_frame (const LsScene *self, double x_px, double y_px, guint *index)
{
  int column = (int) floor (x_px) - self->header_width_px;

  if (y_px >= LS_OVERVIEW_HEIGHT_PX || column < 0 || !ls_scene_shows_frames (self)
      || !ls_scene_find_slowest_frame (self, MAX (column - PICK_TOLERANCE_PX, 0),
                                       column + PICK_TOLERANCE_PX, index))
    return FALSE;
  if (!ls_frames_get (self->frames->frames, *index)->is_stutter)
    ls_scene_find_slowest_frame (self, column, column + 1, index);
  return TRUE;
}

const LsLayoutItem *
ls_scene_find_next_in_view (const LsScene *self, const LsLayoutItem *item)
{
  item = item ? ls_layout_get_next (self->layout, item)
              : ls_scene_find_item_from (self, LS_LANES_TOP_PX);
  if (item != NULL && item->y_px >= ls_layout_get_fixed_height (self->layout)
      && ls_scene_to_y (self, item->y_px + item->height_px) <= ls_scene_get_scrolling_top (self))
    item = ls_scene_find_item_from (self, ls_scene_get_scrolling_top (self));
  return item != NULL && ls_scene_to_y (self, item->y_px) < self->height_px ? item : NULL;
}

GBytes *
ls_scene_dup_lanes_in_view (const LsScene *self)
{
  guint8 *is_in_view = g_new0 (guint8, self->capture->lanes->len + 1);

  for (const LsLayoutItem *item = NULL; (item = ls_scene_find_next_in_view (self, item)) != NULL;)
    if (item->lane != NULL)
      is_in_view[item->lane->index] = TRUE;
  return g_bytes_new_take (is_in_view, self->capture->lanes->len);
}
