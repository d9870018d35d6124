#include <glib/gi18n.h>

#include "model/base/units.h"
#include "widgets/compare/aligner-private.h"

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LsAligner, ls_aligner, G_TYPE_OBJECT)

static void
emit_changed (LsAligner *self)
{
  g_signal_emit (self, changed_signal, 0);
}

void
ls_aligner_notify (LsAligner *self, const char *message)
{
  ls_timeline_notify (self->timelines[self->leader], message);
}

void
ls_aligner_begin (LsAligner *self, LsAlignment alignment)
{
  ls_job_cancel (&self->job);
  self->alignment = alignment;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    g_clear_pointer (&self->anchor_texts[side], g_free);
}

void
ls_aligner_apply (LsAligner *self, const LsRange *anchors, LsAnchorShowing showing)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    self->anchors_ns[side] = anchors[side].start_ns;
  ls_timeline_link_align (self->link, self->timelines[self->leader], anchors, showing);
}

LsRange
ls_aligner_get_range (LsAligner *self, LsSide side)
{
  return ls_selection_get_range (self->selections[side]);
}

void
ls_aligner_by_start (LsAligner *self)
{
  LsRange anchors[LS_N_SIDES];

  ls_aligner_begin (self, LS_BY_START);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    anchors[side].start_ns = anchors[side].end_ns = ls_aligner_get_range (self, side).start_ns;
  ls_aligner_apply (self, anchors, LS_SHOW_IN_PLACE);
}

static void
clear_search (gpointer data)
{
  LsAnchorSearch *search = data;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      ls_capture_unref (search->captures[side]);
      g_clear_pointer (&search->frames[side], ls_frame_set_unref);
    }
}

void
ls_anchor_search_release (gpointer search)
{
  g_atomic_rc_box_release_full (search, clear_search);
}

LsAnchorSearch *
ls_aligner_new_search (LsAligner *self)
{
  LsAnchorSearch *search = g_atomic_rc_box_new0 (LsAnchorSearch);

  search->leader = self->leader;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      search->captures[side] = ls_capture_ref (ls_selection_get_capture (self->selections[side]));
      search->ranges[side] = ls_range_length (ls_aligner_get_range (self, side)) > 0
                                 ? ls_aligner_get_range (self, side)
                                 : LS_RANGE_ALL;
    }
  return search;
}

void
ls_aligner_mirror (LsAligner *self, LsAligner *other)
{
  ls_aligner_begin (self, other->alignment);
  self->leader = other->leader;
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      self->anchors_ns[side] = other->anchors_ns[!side];
      self->anchor_texts[side] = g_strdup (other->anchor_texts[!side]);
    }
  ls_timeline_link_mirror (self->link, other->link);
}

char *
ls_aligner_dup_status (LsAligner *self)
{
  static const char *const phrases[] = { N_ ("Aligned by start"), N_ ("Aligned by frame"),
                                         N_ ("Aligned by slice"), N_ ("Aligned by hand") };
  gint64 offset_ns = ls_timeline_link_get_offset (self->link);
  g_autofree char *offset = ls_format_duration (ABS (offset_ns));

  if (!ls_timeline_link_is_tied (self->link))
    return g_strdup (_ ("Each side has its own zoom and filter"));
  if (!ls_timeline_link_has_times (self->link))
    return g_strdup ("");
  if (offset_ns == 0)
    return g_strdup (_ (phrases[self->alignment]));
  /* Translators: as in "Aligned by frame · B = A + 2.5 ms", of the times at one place. */
  return g_strdup_printf (_ ("%s · B = A %s %s"), _ (phrases[self->alignment]),
                          offset_ns > 0 ? "+" : "−", offset);
}

const char *
ls_aligner_get_anchor_text (LsAligner *self, LsSide side)
{
  return self->anchor_texts[side] ? self->anchor_texts[side] : "";
}

LsTimelineLink *
ls_aligner_get_link (LsAligner *self)
{
  return self->link;
}

LsSide
ls_aligner_get_leader (LsAligner *self)
{
  return self->leader;
}

void
ls_aligner_set_leader (LsAligner *self, LsSide side)
{
  self->leader = side;
  emit_changed (self);
}

static void
on_slid (LsAligner *self)
{
  ls_aligner_begin (self, LS_BY_HAND);
}

static void
ls_aligner_finalize (GObject *object)
{
  ls_aligner_begin (LS_ALIGNER (object), LS_BY_START);
  g_object_unref (LS_ALIGNER (object)->link);
  G_OBJECT_CLASS (ls_aligner_parent_class)->finalize (object);
}

static void
ls_aligner_class_init (LsAlignerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_aligner_finalize;
  changed_signal = g_signal_new ("changed", LS_TYPE_ALIGNER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                 G_TYPE_NONE, 0);
}

static void
ls_aligner_init (LsAligner *self)
{
}

LsAligner *
ls_aligner_new (LsComparing *comparing, LsTimeline *a, LsTimeline *b)
{
  LsAligner *self = g_object_new (LS_TYPE_ALIGNER, NULL);

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      self->selections[side] = ls_comparing_get_selection (comparing, side);
      self->timelines[side] = side == LS_SIDE_A ? a : b;
    }
  self->link = ls_timeline_link_new (a, b);
  g_signal_connect_object (self->link, "changed", G_CALLBACK (emit_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->link, "slid", G_CALLBACK (on_slid), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->link, "step-frames", G_CALLBACK (ls_aligner_step_frames), self,
                           G_CONNECT_SWAPPED);
  return self;
}
