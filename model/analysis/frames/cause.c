/* Reads a slow frame's cause from what took longer in it. */
#include <glib/gi18n.h>

#include "model/analysis/findings/finding.h"
#include "model/analysis/frames/explanation.h"
#include "model/analysis/frames/renderdoc-stalls.h"
#include "model/base/units.h"

/* Of the time by which the frame is longer than its median. */
#define MIN_CAUSE_SHARE 0.4

/* For each kind of cause, the excess that points to it and the largest part of that. */
typedef struct
{
  gint64 excess_ns;
  const LsFramePart *part;
} Suspect;

typedef struct
{
  Suspect own[LS_N_CAUSES];    /* on the frame's thread, or in the log */
  Suspect others[LS_N_CAUSES]; /* on the threads that it may have waited for */
  Suspect blocked;
  Suspect function;

} Suspects;

static LsFrameCauseKind
judge_call (const LsFramePart *part)
{
  LsCallKind kind = ls_call_kind_of_name (part->name);

  if (kind == LS_CALL_COMPILE)
    return LS_CAUSE_COMPILE;
  if (kind == LS_CALL_UPLOAD)
    return LS_CAUSE_UPLOAD;
  if (kind == LS_CALL_IO)
    return LS_CAUSE_IO;
  if (kind == LS_CALL_GPU_WAIT)
    return LS_CAUSE_GPU_WAIT;
  if (ls_call_kind_paces (kind))
    return LS_CAUSE_UNKNOWN;
  return ls_call_kind_waits (kind, 0) ? LS_CAUSE_WAIT : LS_CAUSE_CODE;
}

static LsFrameCauseKind
judge_column (const LsFramePart *part)
{
  if (g_str_equal (part->name, LS_COLUMN_COMPILE))
    return LS_CAUSE_COMPILE;
  if (g_str_equal (part->name, LS_COLUMN_GPU_BUSY))
    return LS_CAUSE_GPU;
  return g_str_equal (part->name, LS_COLUMN_OUTSIDE_PRESENT) ? LS_CAUSE_OUTSIDE_PRESENT
                                                             : LS_CAUSE_UNKNOWN;
}

/* Parts come largest first. Unrelated slices do not add up to one cause. */
static void
suspect (Suspect *self, const LsFramePart *part, gboolean adds_up)
{
  if (self->part == NULL || adds_up)
    self->excess_ns = ls_add_durations (self->excess_ns, (guint64) ls_frame_part_get_excess (part));
  if (self->part == NULL)
    self->part = part;
}

static void
add_suspect (Suspects *self, const LsFrameSet *set, const LsFramePart *part)
{
  gboolean is_own = part->lane == set->makers.thread || part->lane == set->makers.renderer;
  LsFrameCauseKind kind = part->kind <= LS_PART_CALL ? judge_call (part) : LS_CAUSE_CODE;

  if (part->kind == LS_PART_COLUMN)
    suspect (&self->own[judge_column (part)], part, FALSE);
  else if (part->kind == LS_PART_JOB)
    suspect (&self->own[LS_CAUSE_GPU], part, TRUE);
  else if (part->kind == LS_PART_RUNNABLE)
    suspect (&self->own[LS_CAUSE_NO_CORE], part, FALSE);
  else if (part->kind == LS_PART_BLOCKED)
    suspect (&self->blocked, part, FALSE);
  else if (part->kind == LS_PART_SAMPLES)
    suspect (&self->function, part, FALSE);
  /* The slice that is the frame is no explanation of it. */
  else if (g_strcmp0 (part->name, set->stream->name) != 0)
    suspect (is_own ? &self->own[kind] : &self->others[kind], part, kind != LS_CAUSE_CODE);
}

static LsCause
choose_among (const Suspect *suspects, LsFrameCauseKind first, LsFrameCauseKind last,
              gint64 least_ns)
{
  LsCause cause = { LS_CAUSE_UNKNOWN };

  for (LsFrameCauseKind kind = first; kind <= last; kind++)
    if (suspects[kind].excess_ns >= least_ns)
      {
        cause = (LsCause){ kind, suspects[kind].part };
        least_ns = suspects[kind].excess_ns;
      }
  return cause;
}

static LsCause
choose (const Suspects *self, const LsFrameSet *set, const LsFrame *frame)
{
  gint64 least_ns =
      MAX ((gint64) (MIN_CAUSE_SHARE * (double) (frame->frame_ns - frame->median_ns)), 1);
  LsCause cause = choose_among (self->own, LS_CAUSE_COMPILE, LS_CAUSE_NO_CORE, least_ns);
  LsCause elsewhere = choose_among (self->others, LS_CAUSE_COMPILE, LS_CAUSE_IO, least_ns);
  const Suspect *code = &self->own[LS_CAUSE_CODE];
  /* Time in a present is blocked time too, and is no cause. */
  gboolean is_blocked =
      frame->bound == LS_BOUND_WAIT
      && self->blocked.excess_ns - self->own[LS_CAUSE_UNKNOWN].excess_ns >= least_ns;
  gboolean is_specific = cause.kind != LS_CAUSE_UNKNOWN && cause.kind <= LS_CAUSE_IO;

  if (frame->bound == LS_BOUND_GPU && !is_specific && self->own[LS_CAUSE_GPU].excess_ns >= least_ns)
    return (LsCause){ LS_CAUSE_GPU, self->own[LS_CAUSE_GPU].part };
  if (elsewhere.kind != LS_CAUSE_UNKNOWN
      && (cause.kind == LS_CAUSE_WAIT || (is_blocked && cause.kind == LS_CAUSE_UNKNOWN)))
    return elsewhere;
  if (cause.kind != LS_CAUSE_UNKNOWN
      && (set->makers.is_log || cause.kind == LS_CAUSE_NO_CORE
          || self->own[cause.kind].excess_ns >= code->excess_ns))
    return cause;
  if (is_blocked)
    return (LsCause){ LS_CAUSE_WAIT,
                      code->excess_ns >= least_ns ? code->part : self->blocked.part };
  if (code->excess_ns >= least_ns)
    return (LsCause){ LS_CAUSE_CODE, code->part };
  if (self->function.excess_ns >= least_ns)
    return (LsCause){ LS_CAUSE_CODE, self->function.part };
  return choose_among (self->own, LS_CAUSE_OUTSIDE_PRESENT, LS_CAUSE_OUTSIDE_PRESENT, least_ns);
}

static void
find_longest (LsCause *self, const LsLane *lane, const LsScope *scope)
{
  gint64 longest_ns = -1;

  for (guint index = 0; lane != NULL && index < lane->rows->len; index++)
    {
      g_auto (LsRowScan) scan = ls_row_scan_start (scope, ls_lane_get_row (lane, index));

      while (ls_row_role_is_work (scan.row->role) && ls_row_scan_next (&scan))
        for (guint i = scan.first; i < scan.last; i++)
          {
            gint64 length_ns =
                ls_range_overlap (scope->range, scan.block->start_ns[i], scan.block->end_ns[i]);
            guint32 parent = scan.block->parent_label[i];

            if (scan.block->label[i] != self->part->label || length_ns <= longest_ns)
              continue;
            longest_ns = length_ns;
            self->has_event = TRUE;
            self->event = ls_row_scan_get_id (&scan, i);
            self->parent = parent != 0 ? ls_capture_get_name (scope->capture, parent) : NULL;
          }
    }
}

LsCause
ls_frame_explanation_find_cause (const LsFrameExplanation *self)
{
  const LsFrame *frame = ls_frames_get (self->set->frames, self->index);
  LsScope scope = ls_scope_of_range (self->set->capture, ls_frame_get_span (frame));
  const char *frame_name = self->set->stream->name;
  Suspects suspects = { 0 };
  LsCause cause;

  if (frame->frame_ns <= frame->median_ns)
    return (LsCause){ LS_CAUSE_UNKNOWN };
  for (guint i = 0; i < self->parts->len; i++)
    add_suspect (&suspects, self->set, &g_array_index (self->parts, LsFramePart, i));
  cause = choose (&suspects, self->set, frame);
  if (cause.kind == LS_CAUSE_UNKNOWN && self->enclosing.name != NULL
      && suspects.own[LS_CAUSE_UNKNOWN].excess_ns < ls_frame_part_get_excess (&self->enclosing) / 2)
    cause = (LsCause){ LS_CAUSE_CODE, &self->enclosing };
  if (cause.part != NULL && cause.part->kind <= LS_PART_CALL)
    find_longest (&cause,
                  cause.part->kind == LS_PART_CALL
                      ? ls_capture_get_api_lane (scope.capture, cause.part->lane)
                      : cause.part->lane,
                  &scope);
  if (cause.parent != NULL && frame_name != NULL && g_str_has_prefix (cause.parent, frame_name))
    cause.parent = NULL;
  return cause;
}

const char *
ls_cause_get_id (LsFrameCauseKind kind)
{
  static const char *const ids[LS_N_CAUSES] = { "unknown",  "compile",        "upload",  "io",
                                                "gpu_wait", "wait",           "no_core", "gpu",
                                                "code",     "outside_present" };

  return ids[kind];
}

char *
ls_cause_dup_phrase (const LsCause *self)
{
  static const char *const phrases[LS_N_CAUSES] = {
    /* Translators: these name the cause of a slow frame, as in "The cause is …". */
    N_ ("unknown"),
    N_ ("compiling a shader or pipeline"),
    N_ ("an upload to the GPU"),
    N_ ("file or network I/O"),
    N_ ("a wait for the GPU"),
    N_ ("a wait"),
    N_ ("a wait for a free core"),
    N_ ("more GPU work"),
    N_ ("more time"),
    N_ ("work or a wait on the CPU"),
  };
  g_autofree char *name =
      self->part && self->part->label != 0 ? ls_finding_dup_name (self->part->name) : NULL;

  /* Translators: a cause such as "a wait", then the name of a slice or call. */
  return name ? g_strdup_printf (_ ("%s in %s"), _ (phrases[self->kind]), name)
              : g_strdup (_ (phrases[self->kind]));
}

char *
ls_frame_explanation_dup_headline (const LsFrameExplanation *self)
{
  const LsFrame *frame = ls_frames_get (self->set->frames, self->index);
  g_autofree char *time = ls_format_duration (MAX (frame->frame_ns, 0));
  g_autofree char *usual = ls_format_duration (MAX (frame->median_ns, 0));
  GString *text = g_string_new (NULL);

  if (frame->frame_ns < 0)
    g_string_printf (text, _ ("Frame %u."), self->index + 1);
  else
    g_string_printf (text, _ ("Frame %u: %s, usually %s. %s."), self->index + 1, time, usual,
                     ls_frame_get_verdict (frame));
  if (frame->is_stutter)
    {
      LsCause cause = ls_frame_explanation_find_cause (self);
      g_autofree char *phrase = ls_cause_dup_phrase (&cause);

      g_string_append_c (text, ' ');
      g_string_append_printf (text, _ ("The stutter’s cause is %s."), phrase);
    }
  else if (frame->frame_ns < 0
           && ls_lane_is_stalled_by_renderdoc (self->set->stream->lane, ls_frame_get_span (frame)))
    g_string_append_printf (text, " %s", _ ("RenderDoc slowed it, so its time does not count."));
  else if (frame->bound == LS_BOUND_UNKNOWN)
    g_string_append_printf (text, " %s", ls_doubt_get_reason (frame->doubt));
  if (self->parts->len == 0 && !frame->is_stutter && frame->bound != LS_BOUND_UNKNOWN)
    g_string_append_printf (text, " %s", _ ("Nothing in it took longer than in its neighbours."));
  return g_string_free (text, FALSE);
}
