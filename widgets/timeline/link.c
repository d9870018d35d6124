#include "widgets/paint/lane-pairs.h"
#include "widgets/timeline/link-private.h"

enum
{
  CHANGED,
  SLID,
  STEP_FRAMES,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (LsTimelineLink, ls_timeline_link, G_TYPE_OBJECT)

/* What turns a time of @timeline into the other's at the same place. */
static gint64
get_shift (const LsTimeline *timeline)
{
  return timeline == timeline->link->timelines[0] ? timeline->link->offset_ns
                                                  : -timeline->link->offset_ns;
}

gboolean
ls_timeline_link_has_times (LsTimelineLink *self)
{
  return ls_capture_has_time_axis (self->timelines[0]->scene.capture)
         && ls_capture_has_time_axis (self->timelines[1]->scene.capture);
}

gboolean
ls_timeline_leads (const LsTimeline *timeline)
{
  LsTimelineLink *self = timeline->link;

  return self != NULL && self->is_tied && !self->is_passing_on && ls_timeline_link_has_times (self);
}

void
ls_timeline_share_view (LsTimeline *self)
{
  LsTimeline *other = ls_timeline_leads (self) ? ls_timeline_get_linked (self) : NULL;
  LsViewport view;

  if (other == NULL)
    return;
  view = ls_timeline_get_target (other);
  view.start_ns = self->scene.viewport.start_ns + get_shift (self);
  view.start_fraction_ns = self->scene.viewport.start_fraction_ns;
  view.span_ns = self->scene.viewport.span_ns;
  self->link->is_passing_on = TRUE;
  adw_animation_pause (other->coast);
  ls_timeline_place (other, &view);
  self->link->is_passing_on = FALSE;
}

static void
share_scrolling (LsTimeline *self)
{
  if (!ls_timeline_leads (self))
    return;
  self->link->is_passing_on = TRUE;
  gtk_adjustment_set_value (ls_timeline_get_linked (self)->adjustment,
                            gtk_adjustment_get_value (self->adjustment));
  self->link->is_passing_on = FALSE;
}

static void
follow_layouts (LsTimelineLink *self)
{
  self->is_passing_on = TRUE;
  for (int i = 0; i < N_TIMELINES; i++)
    {
      ls_timeline_fit_to_layout (self->timelines[i]);
      ls_lane_finder_update (self->timelines[i]->finder);
    }
  self->is_passing_on = FALSE;
}

void
ls_timeline_share_layout (LsTimeline *self)
{
  if (!ls_timeline_leads (self))
    return;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    ls_layout_set_side (self->link->timelines[side]->layout, side);
  ls_layouts_line_up (self->layout, ls_timeline_get_linked (self)->layout);
  follow_layouts (self->link);
  share_scrolling (self);
}

static gboolean
line_up (gpointer data)
{
  LsTimelineLink *self = data;

  self->line_up_idle = 0;
  ls_timeline_share_layout (self->timelines[0]);
  return G_SOURCE_REMOVE;
}

void
ls_timeline_line_up_later (LsTimeline *self)
{
  if (ls_timeline_leads (self) && self->link->line_up_idle == 0)
    self->link->line_up_idle = g_idle_add_full (G_PRIORITY_HIGH_IDLE, line_up, self->link, NULL);
}

gboolean
ls_timeline_share_frame_step (LsTimeline *self, int direction)
{
  gboolean is_taken = FALSE;

  if (ls_timeline_leads (self))
    g_signal_emit (self->link, signals[STEP_FRAMES], 0, direction, &is_taken);
  return is_taken;
}

void
ls_timeline_share_deselection (LsTimeline *self)
{
  if (self->link != NULL && self->link->is_tied)
    ls_timeline_select (ls_timeline_get_linked (self), NULL, FALSE);
}

static void
share_filter (LsTimeline *self)
{
  if (self->link != NULL && self->link->is_tied)
    ls_selection_set_filter (ls_timeline_get_linked (self)->selection,
                             ls_selection_get_filter (self->selection), NULL, NULL);
}

static LsRange
unite (LsRange one, LsRange other)
{
  return (LsRange){ MIN (one.start_ns, other.start_ns), MAX (one.end_ns, other.end_ns) };
}

static LsRange
shift (LsRange range, gint64 shift_ns)
{
  return (LsRange){ range.start_ns + shift_ns, range.end_ns + shift_ns };
}

static void
set_reach (LsTimeline *timeline, LsRange reach)
{
  ls_viewport_set_reach (&timeline->origin, reach);
  ls_viewport_set_reach (&timeline->target, reach);
  ls_viewport_set_reach (&timeline->scene.viewport, reach);
}

void
ls_timeline_share_reach (LsTimeline *leader, LsRange more)
{
  LsTimeline *other = ls_timeline_get_linked (leader);
  LsRange reach = unite (unite (ls_timeline_get_extent (leader), more),
                         shift (ls_timeline_get_extent (other), -get_shift (leader)));

  set_reach (leader, reach);
  set_reach (other, shift (ls_viewport_get_reach (&leader->target), get_shift (leader)));
}

static void
untie (LsTimelineLink *self)
{
  for (int i = 0; i < N_TIMELINES; i++)
    {
      LsViewport view;

      set_reach (self->timelines[i], ls_timeline_get_extent (self->timelines[i]));
      view = ls_timeline_get_target (self->timelines[i]);
      ls_viewport_zoom (&view, 1, 0);
      ls_timeline_place (self->timelines[i], &view);
      ls_layout_stand_alone (self->timelines[i]->layout);
    }
  follow_layouts (self);
}

void
ls_timeline_link_set_tied (LsTimelineLink *self, LsTimeline *leader, gboolean is_tied)
{
  if (self->is_tied == is_tied)
    return;
  self->is_tied = is_tied;
  if (!is_tied)
    untie (self);
  if (ls_timeline_leads (leader))
    ls_timeline_share_reach (leader, ls_timeline_get_extent (leader));
  ls_timeline_share_view (leader);
  ls_timeline_share_layout (leader);
  share_filter (leader);
  g_signal_emit (self, signals[CHANGED], 0);
}

void
ls_timeline_link_set_drags_slide (LsTimelineLink *self, gboolean slides)
{
  for (int i = 0; i < N_TIMELINES; i++)
    self->timelines[i]->drags_slide = slides;
}

void
ls_timeline_link_mirror (LsTimelineLink *self, LsTimelineLink *other)
{
  ls_timeline_link_set_tied (self, self->timelines[0], FALSE);
  self->offset_ns = -other->offset_ns;
  for (int i = 0; i < N_TIMELINES; i++)
    {
      LsTimeline *from = other->timelines[N_TIMELINES - 1 - i];
      g_autoptr (GVariantDict) state = g_variant_dict_new (NULL);

      ls_timeline_save (from, state);
      ls_timeline_restore (self->timelines[i], state);
      ls_timeline_place (self->timelines[i], &from->target);
      self->timelines[i]->anchor = from->anchor;
      if (from->scene.selected != NULL)
        ls_selection_set_event (self->timelines[i]->selection, &from->scene.selected->own, FALSE);
    }
  /* The lanes line up once the canvases have their sizes. */
  self->is_tied = other->is_tied;
  g_signal_emit (self, signals[CHANGED], 0);
}

gboolean
ls_timeline_link_is_tied (LsTimelineLink *self)
{
  return self->is_tied;
}

gint64
ls_timeline_link_get_offset (LsTimelineLink *self)
{
  return self->offset_ns;
}

static void
ls_timeline_link_finalize (GObject *object)
{
  LsTimelineLink *self = LS_TIMELINE_LINK (object);

  g_clear_handle_id (&self->line_up_idle, g_source_remove);
  for (int i = 0; i < N_TIMELINES; i++)
    {
      self->timelines[i]->link = NULL;
      g_object_unref (self->timelines[i]);
    }
  G_OBJECT_CLASS (ls_timeline_link_parent_class)->finalize (object);
}

static void
ls_timeline_link_class_init (LsTimelineLinkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_timeline_link_finalize;
  signals[CHANGED] = g_signal_new ("changed", LS_TYPE_TIMELINE_LINK, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 0);
  signals[SLID] = g_signal_new ("slid", LS_TYPE_TIMELINE_LINK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  signals[STEP_FRAMES] = g_signal_new ("step-frames", LS_TYPE_TIMELINE_LINK, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_INT);
}

static void
ls_timeline_link_init (LsTimelineLink *self)
{
}

LsTimelineLink *
ls_timeline_link_new (LsTimeline *first, LsTimeline *second)
{
  LsTimelineLink *self = g_object_new (LS_TYPE_TIMELINE_LINK, NULL);
  LsRange work =
      unite (ls_viewport_get_stretch (&first->target), ls_viewport_get_stretch (&second->target));
  LsViewport view;

  for (int i = 0; i < N_TIMELINES; i++)
    {
      LsTimeline *timeline = self->timelines[i] = g_object_ref (i == 0 ? first : second);

      timeline->link = self;
      g_signal_connect_object (timeline->adjustment, "value-changed", G_CALLBACK (share_scrolling),
                               timeline, G_CONNECT_SWAPPED);
      g_signal_connect_object (timeline->selection, "filter-changed", G_CALLBACK (share_filter),
                               timeline, G_CONNECT_SWAPPED);
    }
  ls_timeline_link_set_tied (self, first, TRUE);
  view = ls_timeline_get_target (first);
  ls_viewport_fit (&view, work, 0);
  if (ls_timeline_leads (first))
    ls_timeline_place (first, &view);
  return self;
}
