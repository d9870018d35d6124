/* Paints a row of slices or instants. A Cairo fill for each takes 90 ms a frame; composing one line
 * of pixels and copying it down the row takes 1 ms. */
#include <math.h>
#include <string.h>

#include "model/analysis/compare/names.h"
#include "model/analysis/profile/numbered.h"
#include "model/base/units.h"
#include "model/store/renderdoc-frames.h"
#include "model/store/stored-draws.h"
#include "widgets/paint/emphasis.h"
#include "widgets/paint/lane-pairs.h"
#include "widgets/paint/names.h"

#define WIDE_PX 4
#define LABELLED_PX 26
#define LABEL_MARGIN_PX 4
#define OPEN_END_PX 40
#define ROW_GAP_PX 1
/* Of LS_OPAQUE: how strongly the shortest slice shows. */
#define FAINTEST 145
#define FAINTEST_MATCH 220
#define DIMMED_TEXT 100
#define WAITING_STRENGTH 120
#define VERDICT_STRENGTH 105
#define STATE_STRIP_PX 6

/* In a pair, the addresses and line numbers in a name must not decide its colour. The theme
 * already overlooks a running number. */
LsSliceColors
ls_scene_choose_colors (const LsScene *scene, const char *name, LsLabelKind kind)
{
  g_autofree char *shared = ls_layout_is_paired (scene->layout) && ls_name_measure_stem (name) == 0
                                ? ls_compare_dup_name (name, NULL, FALSE)
                                : NULL;

  return ls_theme_get_slice_colors (scene->theme, shared ? shared : name, kind);
}

/* A draw is no job, but it is work, and so is not grey like the pass around it. */
static LsLabelKind
choose_color_kind (const LsCapture *capture, guint32 label)
{
  return ls_capture_label_is_draw (capture, label)
                 || g_str_equal (ls_capture_get_category (capture, label),
                                 LS_DETAILED_FRAME_CATEGORY)
             ? LS_LABEL_GPU_JOB
             : ls_capture_get_label (capture, label)->kind;
}

static inline LsSliceColors
get_colors (const LsPainting *self, guint32 label)
{
  /* No slice is black, so that marks a colour that is not yet known. */
  if (G_UNLIKELY (self->label_colors[label].fill == 0))
    self->label_colors[label] =
        ls_scene_choose_colors (self->scene, ls_capture_get_name (self->scene->capture, label),
                                choose_color_kind (self->scene->capture, label));
  return self->label_colors[label];
}

/* The device columns of a wide slice, less the gap that parts it from the next. */
typedef struct
{
  int left;
  int right;
  double end; /* may lie far outside */
} Columns;

static Columns
find_columns (const LsPainting *self, const LsWideSlice *slice)
{
  double start = round (ls_viewport_to_x (&self->device_viewport, slice->span.start_ns));
  double end = round (ls_viewport_to_x (&self->device_viewport, slice->span.end_ns)) - self->scale;

  return (Columns){ (int) CLAMP (start, 0, self->cells.width_px),
                    (int) CLAMP (end, 0, self->cells.width_px), end };
}

/* No other event of the row touches this column, so its matches are the slice's own. */
static guint
find_middle (const LsPainting *self, Columns columns)
{
  return MIN ((guint) (columns.left + columns.right) / 2, self->cells.width_px - 1);
}

static LsColor
get_text_color (const LsPainting *self, const LsEmphasis *emphasis, Columns columns)
{
  return ls_emphasis_is_dimmed (emphasis, find_middle (self, columns))
             ? ls_color_blend (self->theme->background, self->theme->text, DIMMED_TEXT)
             : self->theme->text;
}

static void
fade_out (const LsPainting *self, Columns columns)
{
  double length = MIN (OPEN_END_PX * self->scale, (columns.end - columns.left) / 2);

  for (int x = columns.right - 1; x >= columns.left && columns.end - x < length; x--)
    self->line[x] = ls_color_blend (self->backdrop[x], self->line[x],
                                    (guint) (LS_OPAQUE * (columns.end - x) / length));
}

static gboolean
is_judged (const LsPainting *self, const LsRow *row)
{
  return row->role == LS_ROW_FRAMES && ls_scene_has_frames (self->scene)
         && self->scene->frames->stream->lane == row->lane;
}

static gboolean
find_judged (const LsPainting *self, const LsRow *row, const LsWideSlice *slice, guint *index)
{
  return is_judged (self, row) && ls_frame_set_find_span (self->scene->frames, slice->span, index);
}

/* Where no frame has a verdict, grey would only make them look unimportant. */
static LsSliceColors
get_frame_colors (const LsPainting *self, guint index, guint32 label)
{
  const LsFrameSet *set = self->scene->frames;
  LsColor color = ls_theme_get_bound_color (self->theme, ls_frames_get (set->frames, index)->bound);

  return set->figures.times_ns[LS_BOUND_UNKNOWN] == set->figures.total_ns
             ? get_colors (self, label)
             : (LsSliceColors){ ls_color_blend (self->theme->background, color, VERDICT_STRENGTH),
                                color };
}

static LsSliceColors
get_wide_colors (const LsPainting *self, const LsRow *row, const LsWideSlice *slice)
{
  guint index;

  return find_judged (self, row, slice, &index) ? get_frame_colors (self, index, slice->label)
                                                : get_colors (self, slice->label);
}

static void
compose_wide_slices (const LsPainting *self, const LsRow *row, const LsEmphasis *emphasis)
{
  for (guint i = 0; i < self->cells.wide->len; i++)
    {
      const LsWideSlice *slice = &g_array_index (self->cells.wide, LsWideSlice, i);
      LsSliceColors colors = get_wide_colors (self, row, slice);
      Columns columns = find_columns (self, slice);
      /* Slices too narrow for a label lead over to the stronger colour of the dense ones. */
      LsColor color = columns.right - columns.left < LABELLED_PX * self->scale / 2
                          ? ls_color_blend (colors.fill, colors.dense, LS_OPAQUE / 2)
                          : colors.fill;
      guint middle = find_middle (self, columns);

      if (emphasis->highlighted != NULL && emphasis->highlighted[middle] != 0)
        color = ls_color_blend (colors.fill, colors.dense, LS_OPAQUE / 2);
      color = ls_emphasis_apply (emphasis, middle, color, TRUE);
      for (int x = columns.left; x < columns.right; x++)
        self->line[x] = color;
      if (slice->flags & LS_EVENT_INCOMPLETE)
        fade_out (self, columns);
    }
}

/* A match lends its column its own colour, however short it is beside its neighbours. */
static LsColor
get_column_color (const LsPainting *self, const LsEmphasis *emphasis, guint x)
{
  guint32 label = ls_emphasis_get_label (emphasis, x);

  if (label == 0 || label == LS_MATCHES_MIXED)
    label = self->cells.cells[x].label;
  return ls_emphasis_apply (emphasis, x, get_colors (self, label).dense, FALSE);
}

static void
compose_cells (const LsPainting *self, const LsEmphasis *emphasis, guint faintest)
{
  gboolean is_plain = !emphasis->filtered && !self->scene->highlighted && !emphasis->found;

  for (guint x = 0; x < self->cells.width_px; x++)
    {
      const LsCell *cell = &self->cells.cells[x];
      guint least = !is_plain && ls_emphasis_get_label (emphasis, x) != 0
                        ? MAX (faintest, FAINTEST_MATCH)
                        : faintest;

      if (cell->weight > 0)
        self->line[x] = ls_color_blend (
            self->backdrop[x],
            is_plain ? get_colors (self, cell->label).dense : get_column_color (self, emphasis, x),
            least + (guint) ((float) (LS_OPAQUE - least) * CLAMP (cell->coverage, 0, 1)));
    }
}

/* Frames too narrow to be slices show the verdict of the slowest, as in the overview. */
static void
compose_narrow_frames (const LsPainting *self, const LsEmphasis *emphasis)
{
  for (guint x = 0; x < self->cells.width_px; x++)
    {
      LsRange column = { ls_viewport_to_time (&self->device_viewport, x),
                         ls_viewport_to_time (&self->device_viewport, x + 1) };
      LsSliceColors colors;
      guint index;

      if (self->cells.cells[x].weight == 0
          || !ls_scene_find_slowest_frame_in (self->scene, column, &index))
        continue;
      colors = get_frame_colors (self, index, self->cells.cells[x].label);
      self->line[x] = ls_emphasis_apply (
          emphasis, x, ls_color_blend (colors.fill, colors.dense, LS_OPAQUE / 2), FALSE);
    }
}

static void
round_corners (const LsPainting *self)
{
  memcpy (self->edge_line, self->line, self->cells.width_px * sizeof *self->line);
  for (guint i = 0; i < self->cells.wide->len; i++)
    {
      Columns columns = find_columns (self, &g_array_index (self->cells.wide, LsWideSlice, i));

      for (int inset = 0; inset < self->scale && columns.left + inset < columns.right; inset++)
        {
          int left = columns.left + inset;
          int right = columns.right - 1 - inset;

          if (columns.left > 0)
            self->edge_line[left] =
                ls_color_blend (self->backdrop[left], self->line[left], LS_OPAQUE / 3);
          if (columns.right < (int) self->cells.width_px)
            self->edge_line[right] =
                ls_color_blend (self->backdrop[right], self->line[right], LS_OPAQUE / 3);
        }
    }
}

static void
write_labels (const LsPainting *self, const LsEmphasis *emphasis, LsBand band)
{
  LsColor previous = self->theme->text;

  ls_painting_set_color (self, previous, 1);
  for (guint i = 0; i < self->cells.wide->len; i++)
    {
      const LsWideSlice *slice = &g_array_index (self->cells.wide, LsWideSlice, i);
      Columns columns = find_columns (self, slice);
      double width_px = (double) (columns.right - columns.left) / self->scale;
      double room_px = width_px - 1.5 * LABEL_MARGIN_PX;
      const char *name;

      if (width_px < LABELLED_PX)
        continue;
      if (get_text_color (self, emphasis, columns) != previous)
        ls_painting_set_color (self, previous = get_text_color (self, emphasis, columns), 1);
      name = ls_lettering_shorten_name (
          self->lettering, ls_capture_get_name (self->scene->capture, slice->label), room_px);
      ls_lettering_draw (self->lettering, self->cr, LS_TEXT_REGULAR, name,
                         self->scene->header_width_px + (double) columns.left / self->scale
                             + LABEL_MARGIN_PX,
                         band.y_px + band.height_px / 2.0, room_px);
    }
}

/* A frame's own name would be the same for all, so it says how long it is, and where there is room
 * its number and verdict. */
static void
write_frame_times (const LsPainting *self, const LsRow *row, const LsEmphasis *emphasis,
                   LsBand band)
{
  for (guint i = 0; i < self->cells.wide->len; i++)
    {
      const LsWideSlice *frame = &g_array_index (self->cells.wide, LsWideSlice, i);
      Columns columns = find_columns (self, frame);
      double room_px = (double) (columns.right - columns.left) / self->scale - LABEL_MARGIN_PX;
      g_autofree char *time =
          room_px > LABELLED_PX ? ls_format_duration (ls_range_length (frame->span)) : NULL;
      guint index;
      g_autofree char *label = time && find_judged (self, row, frame, &index)
                                   ? ls_frame_dup_label (self->scene->frames, index)
                                   : NULL;
      const char *text =
          label && ls_lettering_measure (self->lettering, LS_TEXT_REGULAR, label, room_px) < room_px
              ? label
              : time;

      if (text != NULL
          && ls_lettering_measure (self->lettering, LS_TEXT_REGULAR, text, room_px) < room_px)
        ls_painting_write (self, LS_TEXT_REGULAR, get_text_color (self, emphasis, columns), text,
                           self->scene->header_width_px + (double) columns.left / self->scale
                               + LABEL_MARGIN_PX,
                           band.y_px + band.height_px / 2.0, room_px);
    }
}

/* What waits is paler than what runs. */
static void
pale (const LsPainting *self)
{
  for (guint x = 0; x < self->cells.width_px; x++)
    self->line[x] = ls_color_blend (self->backdrop[x], self->line[x], WAITING_STRENGTH);
}

/* Each instant is a small triangle that points up at its moment, grown from the line above. */
static void
paint_instants (const LsPainting *self, const LsEmphasis *emphasis, LsBand band)
{
  int width = (int) self->cells.width_px;
  int height = 6 * self->scale;
  int top = (2 * band.y_px + band.height_px) * self->scale / 2 - height / 2;

  memcpy (self->line, self->backdrop, (gsize) width * sizeof *self->line);
  for (int reach = 0; reach < height / 2; reach++)
    {
      for (int x = 0; x < width; x++)
        if (self->cells.cells[x].weight > 0)
          self->line[MAX (x - reach, 0)] = self->line[MIN (x + reach, width - 1)] =
              get_column_color (self, emphasis, (guint) x);
      /* Matches go on top of their neighbours. */
      for (int x = 0; x < width; x++)
        if (self->cells.cells[x].weight > 0 && ls_emphasis_get_label (emphasis, (guint) x) != 0)
          for (int side = MAX (x - reach, 0); side <= MIN (x + reach, width - 1); side++)
            self->line[side] = get_column_color (self, emphasis, (guint) x);
      ls_painting_copy_line (self, self->line, top + 2 * reach, top + 2 * reach + 2);
    }
}

void
ls_paint_slices (LsPainting *self, const LsRow *row, LsBand band)
{
  int gap_px = row->role == LS_ROW_STATES ? (band.height_px - STATE_STRIP_PX) / 2 : ROW_GAP_PX;
  int top = (band.y_px + gap_px) * self->scale;
  int bottom = (band.y_px + band.height_px - gap_px) * self->scale;
  g_auto (LsEmphasis) emphasis = { 0 };

  ls_cells_gather (&self->cells, row, &self->device_viewport, WIDE_PX * self->scale, self->fetcher);
  emphasis = ls_emphasis_make (self, row);
  if (row->role == LS_ROW_INSTANTS || row->role == LS_ROW_VSYNCS)
    {
      paint_instants (self, &emphasis, band);
      ls_emphasis_paint_marks (&emphasis, top, bottom);
      ls_painting_trace (self, band.y_px * self->scale, (band.y_px + band.height_px) * self->scale,
                         self->backdrop);
      return;
    }
  memcpy (self->line, self->backdrop, self->cells.width_px * sizeof *self->line);
  compose_wide_slices (self, row, &emphasis);
  compose_cells (self, &emphasis, row->role == LS_ROW_SAMPLES ? LS_OPAQUE : FAINTEST);
  if (is_judged (self, row))
    compose_narrow_frames (self, &emphasis);
  if (row->role == LS_ROW_QUEUED)
    pale (self);
  round_corners (self);
  ls_painting_copy_line (self, self->edge_line, top, top + self->scale);
  ls_painting_copy_line (self, self->line, top + self->scale, bottom - self->scale);
  ls_painting_copy_line (self, self->edge_line, bottom - self->scale, bottom);
  ls_emphasis_paint_marks (&emphasis, top, bottom);
  ls_painting_trace (self, top, bottom, self->backdrop);
  if (row->role == LS_ROW_FRAMES)
    write_frame_times (self, row, &emphasis, band);
  else if (row->role != LS_ROW_STATES && !ls_lane_has_renderdoc_frames (row->lane))
    write_labels (self, &emphasis, band);
}
