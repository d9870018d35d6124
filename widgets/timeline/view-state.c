/* The state of the timeline as a dictionary, and back. */
#include <math.h>

#include "widgets/timeline/timeline-private.h"

void
ls_timeline_save (LsTimeline *self, GVariantDict *state)
{
  const LsScene *scene = &self->scene;

  g_variant_dict_insert (state, "viewport", "(xdd)", self->target.start_ns,
                         self->target.start_fraction_ns, self->target.span_ns);
  g_variant_dict_insert (state, "overview", "u", scene->overview);
  if (ls_selection_get_frame_choice (self->selection) != NULL)
    g_variant_dict_insert (state, "frames", "s", ls_selection_get_frame_choice (self->selection));
  g_variant_dict_insert (state, "scroll", "i", scene->scroll_px);
  g_variant_dict_insert_value (state, "layout", ls_layout_save (self->layout));
  ls_notebook_save_markers (ls_selection_get_notebook (self->selection), state);
  g_variant_dict_insert (state, "range", "(xx)", scene->selection.start_ns,
                         scene->selection.end_ns);
  if (scene->selected_lanes != NULL)
    g_variant_dict_insert_value (
        state, "range-lanes",
        g_variant_new_from_bytes (G_VARIANT_TYPE_BYTESTRING, scene->selected_lanes, TRUE));
  g_variant_dict_insert (state, "filter", "s", ls_selection_get_filter (self->selection));
}

static void
restore_viewport (LsTimeline *self, GVariantDict *state)
{
  LsViewport view = ls_scene_get_overview (&self->scene);
  double whole_ns = view.span_ns;

  /* Written so that NaN fails. */
  if (g_variant_dict_lookup (state, "viewport", "(xdd)", &view.start_ns, &view.start_fraction_ns,
                             &view.span_ns)
      && view.start_ns >= 0 && view.start_ns <= view.duration_ns && view.start_fraction_ns >= 0
      && view.start_fraction_ns <= 1 && view.span_ns >= LS_VIEWPORT_MIN_SPAN_NS
      && view.span_ns <= whole_ns)
    {
      ls_viewport_pan (&view, 0);
      ls_timeline_place (self, &view);
    }
}

static void
restore_range (LsTimeline *self, GVariantDict *state)
{
  g_autoptr (GVariant) saved =
      g_variant_dict_lookup_value (state, "range-lanes", G_VARIANT_TYPE_BYTESTRING);
  g_autoptr (GBytes) lanes = saved ? g_variant_get_data_as_bytes (saved) : NULL;
  LsRange range;

  if (g_variant_dict_lookup (state, "range", "(xx)", &range.start_ns, &range.end_ns)
      && range.start_ns >= 0 && range.start_ns < range.end_ns
      && range.end_ns <= self->scene.capture->duration_ns + 1
      && (lanes == NULL || g_bytes_get_size (lanes) == self->scene.capture->lanes->len))
    ls_selection_set_range_over (self->selection, range, lanes);
}

static void
restore_frames (LsTimeline *self, GVariantDict *state)
{
  const char *choice;
  guint32 overview;

  if (g_variant_dict_lookup (state, "frames", "&s", &choice))
    ls_selection_set_frame_choice (self->selection, choice);
  if (g_variant_dict_lookup (state, "overview", "u", &overview) && overview <= LS_OVERVIEW_ACTIVITY)
    self->scene.overview = overview;
}

void
ls_timeline_restore (LsTimeline *self, GVariantDict *state)
{
  g_autoptr (GVariant) layout = g_variant_dict_lookup_value (state, "layout", NULL);
  const char *filter;
  int scroll_px;

  restore_viewport (self, state);
  if (layout != NULL && ls_layout_restore (self->layout, layout))
    {
      self->is_layout_fitted = TRUE;
      if (g_variant_dict_lookup (state, "scroll", "i", &scroll_px))
        self->scene.scroll_px = CLAMP (scroll_px, 0, G_MAXINT / 4);
      /* Until the canvas has its size, pinned lanes are too low and would cut the scrolling short.
       */
      if (self->scene.height_px > 0)
        ls_timeline_layout_changed (self);
      ls_lane_finder_update (self->finder);
    }
  ls_notebook_restore_markers (ls_selection_get_notebook (self->selection), state);
  restore_range (self, state);
  restore_frames (self, state);
  if (g_variant_dict_lookup (state, "filter", "&s", &filter))
    ls_selection_set_filter (self->selection, filter, NULL, NULL);
}

void
ls_timeline_reset (LsTimeline *self)
{
  LsViewport view = ls_timeline_get_first_view (self);

  self->scene.current = (LsItemKey){ 0 };
  ls_selection_set_filter (self->selection, "", NULL, NULL);
  ls_selection_set_frame_choice (self->selection, NULL);
  self->scene.overview = LS_OVERVIEW_FITTING;
  ls_timeline_select_nothing (self, 0);
  ls_notebook_reset_markers (ls_selection_get_notebook (self->selection));
  ls_timeline_move (self, &view, LS_MOVE_JUMP);
  ls_timeline_make_layout (self);
  gtk_adjustment_set_value (self->adjustment, 0);
  ls_timeline_layout_changed (self);
  ls_lane_finder_update (self->finder);
}
