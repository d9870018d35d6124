#include <adwaita.h>

#include "widgets/job.h"
#include "widgets/timeline/timeline-private.h"

/* How long a frame may go on reading blocks before it leaves them to a worker. */
#define READING_TIME_US 4000
#define MIN_WIDTH_PX 320
#define MIN_HEIGHT_PX (LS_LANES_TOP_PX + 3 * LS_ROW_HEIGHT_PX)

typedef struct
{
  LsCapture *capture;
  GArray *missing;
} Fetch;

enum
{
  PROP_HIDES_UNMATCHED = 1,
  PROP_SNAPS
};

G_DEFINE_FINAL_TYPE (LsTimeline, ls_timeline, GTK_TYPE_WIDGET)

static gpointer
fetch_blocks (gpointer input, GCancellable *cancellable, GError **error)
{
  return ls_fetch_missing (((Fetch *) input)->missing, cancellable);
}

static void
take_blocks (gpointer owner, gpointer blocks, const GError *error)
{
  LsTimeline *self = owner;

  g_ptr_array_add (self->fetched, blocks);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
free_fetch (gpointer data)
{
  Fetch *fetch = data;

  ls_capture_unref (fetch->capture);
  g_array_unref (fetch->missing);
  g_free (fetch);
}

static void
start_fetching (LsTimeline *self, GArray *missing)
{
  static const LsJobClass job = { fetch_blocks, take_blocks, free_fetch,
                                  (GDestroyNotify) g_ptr_array_unref };
  Fetch fetch = { ls_capture_ref (ls_selection_get_capture (self->selection)),
                  g_array_ref (missing) };

  ls_job_start (&self->fetch_job, &job, self, g_memdup2 (&fetch, sizeof fetch));
}

static cairo_surface_t *
get_next_surface (LsTimeline *self)
{
  cairo_surface_t **surface = &self->surfaces[self->n_frames++ % G_N_ELEMENTS (self->surfaces)];

  if (*surface == NULL)
    *surface =
        ls_scene_create_surface (&self->scene, gtk_widget_get_scale_factor (GTK_WIDGET (self)));
  return *surface;
}

static void
drop_surfaces (LsTimeline *self)
{
  for (gsize i = 0; i < G_N_ELEMENTS (self->surfaces); i++)
    g_clear_pointer (&self->surfaces[i], cairo_surface_destroy);
}

static LsPainter *
get_painter (LsTimeline *self)
{
  if (self->painter == NULL)
    {
      const PangoFontDescription *font =
          pango_context_get_font_description (gtk_widget_get_pango_context (GTK_WIDGET (self)));

      self->painter = ls_painter_new (pango_font_description_get_family (font));
    }
  return self->painter;
}

static void
ls_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LsTimeline *self = LS_TIMELINE (widget);
  LsPainter *painter = get_painter (self);
  cairo_surface_t *surface = get_next_surface (self);
  g_auto (LsFetcher) fetcher = { 0 };
  cairo_t *cr;

  self->scene.theme = ls_theme_get (adw_style_manager_get_dark (adw_style_manager_get_default ()));
  ls_fetcher_init (&fetcher, READING_TIME_US);
  ls_painter_paint (painter, &self->scene, surface, &fetcher);
  if (fetcher.missing->len > 0 && self->fetch_job == NULL)
    start_fetching (self, fetcher.missing);
  ls_selection_note_capture_read (self->selection);

  cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, (float) self->scene.width_px,
                                                                 (float) self->scene.height_px));
  cairo_set_source_surface (cr, surface, 0, 0);
  /* A fractional scale shrinks the image a little, where the default filter takes ten times as
   * long. */
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_BILINEAR);
  cairo_paint (cr);
  cairo_destroy (cr);
  ls_timeline_snapshot_link_marks (self, snapshot);
}

void
ls_timeline_view_changed (LsTimeline *self)
{
  ls_job_cancel (&self->fetch_job);
  g_ptr_array_set_size (self->fetched, 0);
  ls_timeline_update_hover (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
ls_timeline_fit_to_layout (LsTimeline *self)
{
  int page_px = MAX (self->scene.height_px - LS_LANES_TOP_PX, 1);
  int total_px = MAX (ls_layout_get_height (self->layout), page_px);

  gtk_adjustment_configure (self->adjustment, MIN (self->scene.scroll_px, total_px - page_px), 0,
                            total_px, LS_ROW_HEIGHT_PX,
                            (page_px - ls_layout_get_fixed_height (self->layout)) * 0.9, page_px);
  ls_timeline_view_changed (self);
}

void
ls_timeline_layout_changed (LsTimeline *self)
{
  ls_timeline_share_layout (self);
  ls_timeline_fit_to_layout (self);
}

void
ls_timeline_make_layout (LsTimeline *self)
{
  g_clear_pointer (&self->layout, ls_layout_free);
  self->scene.layout = self->layout =
      ls_layout_new (self->scene.capture, self->scene.height_px - LS_LANES_TOP_PX);
  if (self->hides_unmatched)
    ls_layout_keep_matching (self->layout, self->scene.filtered);
}

static void
ls_timeline_size_allocate (GtkWidget *widget, int width_px, int height_px, int baseline)
{
  LsTimeline *self = LS_TIMELINE (widget);

  if (self->menu != NULL)
    gtk_popover_present (GTK_POPOVER (self->menu));
  if (self->note_editor != NULL)
    gtk_popover_present (GTK_POPOVER (self->note_editor));
  if (width_px == self->scene.width_px && height_px == self->scene.height_px)
    return;
  ls_scene_resize (&self->scene, width_px, height_px);
  if (!self->is_layout_fitted)
    ls_timeline_make_layout (self);
  ls_layout_set_room (self->layout, height_px - LS_LANES_TOP_PX);
  self->is_layout_fitted = TRUE;
  drop_surfaces (self);
  /* The card must not change during an allocation; the next motion brings it back. */
  self->has_pointer = FALSE;
  ls_timeline_fit_to_layout (self);
  ls_lane_finder_follow_ruler (self->finder);
  ls_timeline_line_up_later (self);
}

static void
ls_timeline_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MIN_WIDTH_PX : MIN_HEIGHT_PX;
}

/* A tab in the background needs no pictures. */
static void
ls_timeline_unmap (GtkWidget *widget)
{
  drop_surfaces (LS_TIMELINE (widget));
  GTK_WIDGET_CLASS (ls_timeline_parent_class)->unmap (widget);
}

static void
ls_timeline_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (ls_timeline_parent_class)->system_setting_changed (widget, setting);
  g_clear_pointer (&LS_TIMELINE (widget)->painter, ls_painter_free);
  gtk_widget_queue_draw (widget);
}

static void
ls_timeline_dispose (GObject *object)
{
  LsTimeline *self = LS_TIMELINE (object);

  ls_job_cancel (&self->fetch_job);
  ls_job_cancel (&self->step_job);
  ls_job_cancel (&self->busy_job);
  g_clear_handle_id (&self->commands_idle, g_source_remove);
  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  g_clear_object (&self->glide);
  g_clear_object (&self->coast);
  g_clear_pointer (&self->menu, gtk_widget_unparent);
  g_clear_pointer (&self->note_editor, gtk_widget_unparent);
  g_clear_weak_pointer (&self->note_list);
  g_clear_weak_pointer (&self->finder);
  g_clear_weak_pointer (&self->notice);
  g_clear_object (&self->card);
  G_OBJECT_CLASS (ls_timeline_parent_class)->dispose (object);
}

static void
ls_timeline_finalize (GObject *object)
{
  LsTimeline *self = LS_TIMELINE (object);

  drop_surfaces (self);
  g_ptr_array_unref (self->fetched);
  g_clear_pointer (&self->painter, ls_painter_free);
  g_clear_pointer (&self->layout, ls_layout_free);
  g_free (self->activity);
  g_bytes_unref (self->scene.selected_lanes);
  g_array_unref (self->commands);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  g_clear_pointer (&self->scene.note_boxes, g_array_unref);
  g_free (self->busy_shares);
  g_object_unref (self->adjustment);
  g_clear_object (&self->selection);
  G_OBJECT_CLASS (ls_timeline_parent_class)->finalize (object);
}

static void
ls_timeline_set_property (GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  LsTimeline *self = LS_TIMELINE (object);

  *(id == PROP_SNAPS ? &self->snaps : &self->hides_unmatched) = g_value_get_boolean (value);
  if (id == PROP_HIDES_UNMATCHED && self->layout != NULL)
    ls_timeline_keep_matching_lanes (self);
}

static void
ls_timeline_class_init (LsTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_timeline_dispose;
  G_OBJECT_CLASS (klass)->finalize = ls_timeline_finalize;
  G_OBJECT_CLASS (klass)->set_property = ls_timeline_set_property;
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_HIDES_UNMATCHED,
      g_param_spec_boolean ("hides-unmatched", NULL, NULL, FALSE, G_PARAM_WRITABLE));
  g_object_class_install_property (
      G_OBJECT_CLASS (klass), PROP_SNAPS,
      g_param_spec_boolean ("snaps", NULL, NULL, TRUE, G_PARAM_WRITABLE | G_PARAM_CONSTRUCT));
  ls_timeline_install_actions (widget_class);
  widget_class->snapshot = ls_timeline_snapshot;
  widget_class->measure = ls_timeline_measure;
  widget_class->size_allocate = ls_timeline_size_allocate;
  widget_class->unmap = ls_timeline_unmap;
  widget_class->system_setting_changed = ls_timeline_system_setting_changed;
  widget_class->query_tooltip = ls_timeline_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
on_scrolled (LsTimeline *self)
{
  self->scene.scroll_px = (int) gtk_adjustment_get_value (self->adjustment);
  ls_timeline_view_changed (self);
}

static void
ls_timeline_init (LsTimeline *self)
{
  self->adjustment = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->fetched = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect_object (self->adjustment, "value-changed", G_CALLBACK (on_scrolled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (gtk_widget_queue_draw), self, G_CONNECT_SWAPPED);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (drop_surfaces), NULL);
  ls_timeline_init_navigation (self);
  ls_timeline_init_stepping (self);
  ls_timeline_add_pointer_controllers (self);
  ls_timeline_add_scroll_controllers (self);
}

static void
on_range_changed (LsTimeline *self)
{
  GBytes *lanes = ls_selection_get_lanes (self->selection);
  self->scene.selection = ls_selection_get_range (self->selection);
  /* The selection may trade its lanes for equal ones without a signal. */
  g_bytes_unref (self->scene.selected_lanes);
  self->scene.selected_lanes = lanes ? g_bytes_ref (lanes) : NULL;
  self->event_is_latest = FALSE;
  self->scene.current_note = 0;
  ls_timeline_measure_busy (self);
  if (self->scene.selected_lanes == NULL)
    self->lanes_anchor = (LsItemKey){ 0 };
  ls_timeline_describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_event_changed (LsTimeline *self)
{
  self->scene.selected = ls_selection_get_details (self->selection);
  self->event_is_latest = TRUE;
  self->awaits_details = FALSE;
  ls_job_cancel (&self->step_job);
  /* Its items would be those of another event. */
  if (self->menu != NULL)
    gtk_popover_popdown (GTK_POPOVER (self->menu));
  ls_timeline_set_current (self, self->scene.selected
                                     ? ls_lane_get_key (self->scene.selected->own.row->lane)
                                     : self->scene.current);
  ls_timeline_run_waiting (self);
}

static void
on_matches_changed (LsTimeline *self)
{
  const LsMatches *previous = self->scene.filtered;
  self->scene.filtered = ls_selection_get_matches (self->selection, LS_MATCHES_FILTERED);
  self->scene.highlighted = ls_selection_get_matches (self->selection, LS_MATCHES_HIGHLIGHTED);
  self->scene.found = ls_selection_get_matches (self->selection, LS_MATCHES_FOUND);
  if (self->hides_unmatched && self->scene.filtered != previous)
    ls_timeline_keep_matching_lanes (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_zoom (LsTimeline *self, const LsRange *range)
{
  ls_timeline_fit (self, *range);
}

void
ls_timeline_set_up (LsTimeline *self, LsSelection *selection, LsActivity *activity)
{
  const LsCapture *capture = ls_selection_get_capture (selection);

  self->selection = g_object_ref (selection);
  self->activity = activity;
  self->scene = (LsScene){ .capture = capture,
                           .activity = activity,
                           .viewport = ls_viewport_make (capture->duration_ns, 1) };
  ls_timeline_make_layout (self);
  self->scene.note_boxes = g_array_new (FALSE, FALSE, sizeof (LsNoteBox));
  ls_timeline_take_notes (self);
  self->target = self->scene.viewport = ls_timeline_get_first_view (self);
  ls_timeline_describe (self);
  g_signal_connect_object (selection, "range-changed", G_CALLBACK (on_range_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "event-changed", G_CALLBACK (on_event_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "matches-changed", G_CALLBACK (on_matches_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "frames-changed", G_CALLBACK (ls_timeline_take_frames), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "notes-changed", G_CALLBACK (ls_timeline_take_notes), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "zoom", G_CALLBACK (on_zoom), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "reveal", G_CALLBACK (ls_timeline_reveal_selected), self,
                           G_CONNECT_SWAPPED);
}

GtkAdjustment *
ls_timeline_get_adjustment (LsTimeline *self)
{
  return self->adjustment;
}

LsSelection *
ls_timeline_get_selection (LsTimeline *self)
{
  return self->selection;
}

const LsScene *
ls_timeline_get_scene (LsTimeline *self)
{
  return &self->scene;
}
