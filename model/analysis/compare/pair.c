#include "model/analysis/compare/pair.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/analysis/drivers/running.h"
#include "model/analysis/knowledge/sampled-events.h"
#include "model/analysis/waits/waits.h"

#define NS_PER_S 1e9

void
ls_pair_wish_free (LsPairWish *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      ls_scope_clear (&self->scopes[side]);
      g_free ((char *) self->frame_choices[side]);
    }
  g_free (self);
}

static gboolean
has_source (const LsPairSide *side, LsCompareSource source)
{
  const LsWaits *waits;

  if (source != LS_COMPARE_WAITS)
    return ls_capture_has_source (side->scope.capture, (LsHotspotSource) source);
  waits = ls_inquiry_get (side->inquiry, &ls_waits_analysis);
  return waits != NULL && waits->source != LS_WAITS_NOT_MEASURED;
}

static LsCompareSource
choose_source (const LsPair *self)
{
  static const LsCompareSource order[] = { LS_COMPARE_CPU, LS_COMPARE_SAMPLES, LS_COMPARE_GPU,
                                           LS_COMPARE_WAITS };

  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    if (has_source (&self->sides[LS_SIDE_A], order[i])
        && has_source (&self->sides[LS_SIDE_B], order[i]))
      return order[i];
  return (LsCompareSource) ls_capture_choose_source (self->sides[LS_SIDE_A].scope.capture);
}

/* The event that stands for CPU time, or else the most sampled. Returns what it counts. */
static LsSampledKind
choose_event (LsPairSide *side)
{
  const LsCapture *capture = side->scope.capture;
  g_autoptr (GArray) events = ls_sampled_events_list (capture);
  g_auto (LsSampledKinds) kinds = ls_sampled_kinds_sort_out (capture, events);
  LsSampledKind kind = ls_sampled_kinds_find_time (&kinds);
  LsScope everything = ls_scope_of_range (capture, LS_RANGE_ALL);
  g_autoptr (LsInquiry) whole =
      ls_inquiry_new (&everything, NULL, NULL, side->inquiry->cancellable);
  const LsRunning *running = ls_inquiry_get (whole, &ls_running_analysis);

  for (guint i = events->len; i-- > 0;)
    if (kind == LS_SAMPLED_OTHER
        || kinds.kinds[g_array_index (events, LsSampledEvent, i).label] == kind)
      side->event = g_array_index (events, LsSampledEvent, i).label;
  side->weight_per_ns = running ? running->weight_per_ns : 0;
  return kind;
}

/* Weights that are not time compare only with those of the same event. */
static void
settle_samples (LsPair *self)
{
  LsPairSide *a = &self->sides[LS_SIDE_A];
  LsPairSide *b = &self->sides[LS_SIDE_B];
  LsSampledKind a_kind = choose_event (a);
  LsSampledKind b_kind = choose_event (b);
  gboolean is_one_event = a_kind == b_kind
                          && (a_kind != LS_SAMPLED_OTHER
                              || g_str_equal (ls_capture_get_name (a->scope.capture, a->event),
                                              ls_capture_get_name (b->scope.capture, b->event)));

  self->is_time =
      (a->weight_per_ns > 0 || !a->has_source) && (b->weight_per_ns > 0 || !b->has_source);
  self->has_unlike_events = !self->is_time && !is_one_event && a->has_source && b->has_source;
  b->has_source &= !self->has_unlike_events;
}

/* A log has the frames of every program, and those of the others are no part of this one's. */
static GBytes *
dup_lanes_of_log (const LsPairSide *side)
{
  const LsCapture *capture = side->scope.capture;
  const LsGroup *process = side->frames->set->stream->lane->group;
  g_autofree char *title = ls_group_dup_title (process); /* which its queue is named after */
  guint8 *is_own = g_new0 (guint8, capture->lanes->len);

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      is_own[i] = lane->group == process
                  || (lane->kind == LS_LANE_GPU && g_strcmp0 (lane->name, title) == 0);
    }
  return g_bytes_new_take (is_own, capture->lanes->len);
}

static void
settle_norm (LsPairSide *side, LsNorm norm)
{
  const LsFramesInRange *frames = side->frames;

  side->measured = side->scope.range;
  side->divisor = 1;
  if (norm == LS_PER_SECOND)
    side->divisor =
        (double) ls_range_overlap (side->scope.range, 0, side->scope.capture->duration_ns)
        / NS_PER_S;
  if (norm != LS_PER_FRAME)
    return;
  side->measured = (LsRange){ ls_frames_get (frames->set->frames, frames->first)->start_ns,
                              ls_frames_get (frames->set->frames, frames->end - 1)->end_ns };
  side->divisor = frames->end - frames->first;
  if (frames->set->makers.is_log && side->scope.lanes == NULL)
    side->scope.lanes = dup_lanes_of_log (side);
}

static gboolean
allows_norm (const LsPairSide *side, LsNorm norm)
{
  if (norm == LS_PER_FRAME)
    return side->frames != NULL && !isnan (side->frames->figures.stats.mean_ms);
  return ls_range_overlap (side->scope.range, 0, side->scope.capture->duration_ns) > 0;
}

LsPair *
ls_pair_new (const LsPairWish *wish, GCancellable *cancellable)
{
  g_autoptr (LsPair) self = g_new0 (LsPair, 1);

  self->norm = wish->norm == LS_N_NORMS ? LS_PER_FRAME : wish->norm;
  self->is_time = TRUE;
  for (LsSide index = 0; index < LS_N_SIDES; index++)
    {
      LsPairSide *side = &self->sides[index];
      const LsScope *scope = &wish->scopes[index];

      side->inquiry = ls_inquiry_new (&(LsScope){ scope->capture, scope->range, scope->lanes },
                                      wish->frame_choices[index], NULL, cancellable);
      side->scope = ls_scope_copy (scope);
      side->scope.range = side->inquiry->scope.range;
      side->frames = ls_inquiry_get (side->inquiry, &ls_frames_analysis);
      side->weight_per_ns = 1;
      if (!allows_norm (side, self->norm))
        self->norm = LS_PER_CAPTURE;
    }
  self->source = wish->source == LS_N_COMPARE_SOURCES ? choose_source (self) : wish->source;
  for (LsSide index = 0; index < LS_N_SIDES; index++)
    {
      self->sides[index].has_source = has_source (&self->sides[index], self->source);
      settle_norm (&self->sides[index], self->norm);
    }
  if (self->source == LS_COMPARE_SAMPLES)
    settle_samples (self);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

void
ls_pair_free (LsPair *self)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      ls_inquiry_free (self->sides[side].inquiry);
      ls_scope_clear (&self->sides[side].scope);
    }
  g_free (self);
}

LsProfile *
ls_pair_new_profile (const LsPair *self, LsSide index)
{
  const LsPairSide *side = &self->sides[index];
  LsScope scope = side->scope;

  scope.range = side->measured;
  return ls_profile_new (&scope,
                         &(LsProfileOptions){ (LsHotspotSource) self->source, .event = side->event,
                                              .own_modules = side->inquiry->own_modules });
}

double
ls_pair_normalize (const LsPair *self, LsSide index, double amount)
{
  const LsPairSide *side = &self->sides[index];

  return amount / side->divisor
         / (self->is_time && side->weight_per_ns > 0 ? side->weight_per_ns : 1);
}

char *
ls_pair_dup_absence (const LsPair *self)
{
  const char *const subjects[LS_N_COMPARE_SOURCES] = { _ ("slices on threads"), _ ("API calls"),
                                                       _ ("GPU jobs"), _ ("samples"),
                                                       _ ("scheduler data or blocking calls") };
  gboolean has_a = self->sides[LS_SIDE_A].has_source;

  if (self->has_unlike_events)
    return g_strdup (_ (
        "The two sample different events, which cannot both be told in time, so B is left out."));
  if (has_a && self->sides[LS_SIDE_B].has_source)
    return NULL;
  if (!has_a && !self->sides[LS_SIDE_B].has_source)
    return g_strdup_printf (_ ("Neither capture has %s."), subjects[self->source]);
  return g_strdup_printf (_ ("%s has no %s, so they are absent there, not zero."),
                          has_a ? "B" : "A", subjects[self->source]);
}

const char *
ls_norm_get_phrase (LsNorm norm)
{
  if (norm == LS_PER_FRAME)
    return _ ("per frame");
  return norm == LS_PER_SECOND ? _ ("per second") : _ ("in total");
}
