/* Frames that take much longer than their neighbours, and why the worst one does. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/frames/explanation.h"
#include "model/analysis/hotspots.h"
#include "model/analysis/waits/wait-scan.h"
#include "model/base/units.h"

#define MIN_STAKE_SHARE 0.03
/* A single hitch costs little time but is seen, once it is about a frame long. */
#define VISIBLE_RATIO 1.9
#define MIN_VISIBLE_NS 12000000
/* In a trace, a program that is seen doing nothing for this long has more likely paused. */
#define MIN_PAUSE_NS 250000000

static const char *const next_steps[LS_N_CAUSES] = {
  [LS_CAUSE_UNKNOWN] =
      N_ ("Capture again with slices, API calls or samples of the thread that draws, and with GPU "
          "work, so that the frame can be compared with its neighbours."),
  [LS_CAUSE_COMPILE] = N_ ("Build shaders and pipelines while loading or on another thread, and "
                           "keep a pipeline cache between runs."),
  [LS_CAUSE_UPLOAD] = N_ (
      "Spread the upload over several frames, or move it to a transfer queue or another thread."),
  [LS_CAUSE_IO] =
      N_ ("Load the data earlier or on another thread, and keep drawing until it is there."),
  [LS_CAUSE_GPU_WAIT] = N_ ("Do not wait within the frame: write to a second buffer while the GPU "
                            "reads the first, or fetch the result a frame later."),
  [LS_CAUSE_WAIT] = N_ ("Select the frame and look at the Waits pane for what the thread waited "
                        "for; then take that off the frame’s path."),
  [LS_CAUSE_NO_CORE] = N_ ("Look at what the cores ran meanwhile. Run fewer threads at once, or "
                           "give the thread that draws a higher priority."),
  [LS_CAUSE_GPU] = N_ ("Find what the GPU does in that frame alone, such as a large copy or an "
                       "occasional pass, and spread it over several frames."),
  [LS_CAUSE_CODE] = N_ ("Find what makes it slow in that frame, and spread that work over several "
                        "frames or move it to another thread."),
  [LS_CAUSE_OUTSIDE_PRESENT] = N_ ("A frame log cannot tell more. Take a trace with CPU samples "
                                   "and thread states around such a frame."),
};

typedef struct
{
  guint count;
  gint64 excess_ns;
  guint worst;
  gint64 worst_excess_ns;
} Stutters;

static Stutters
find_stutters (const LsFramesInRange *frames, LsRange range)
{
  Stutters stutters = { 0 };

  for (guint i = frames->first; i < frames->end; i++)
    {
      const LsFrame *frame = ls_frames_get (frames->set->frames, i);
      /* Frames on demand may overlap, and the last may run past the range. */
      gint64 excess_ns = MIN (frame->frame_ns - frame->median_ns,
                              ls_range_overlap (range, frame->start_ns, frame->end_ns));
      gboolean is_pause = !frames->set->makers.is_log && frame->cpu_ns < frame->frame_ns / 2
                          && frame->frame_ns >= MIN_PAUSE_NS
                          && frame->frame_ns / LS_FRAME_WINDOW > frame->median_ns
                          && frame->bound == LS_BOUND_UNKNOWN;

      /* The first frame holds the start of the program or of the recording. */
      if (!frame->is_stutter || is_pause || i == 0)
        continue;
      stutters.count++;
      stutters.excess_ns += excess_ns;
      if (frame->frame_ns - frame->median_ns <= stutters.worst_excess_ns)
        continue;
      stutters.worst = i;
      stutters.worst_excess_ns = frame->frame_ns - frame->median_ns;
    }
  return stutters;
}

static void
append_part (GString *text, const LsCause *cause)
{
  const LsFramePart *part = cause->part;
  g_autofree char *name = ls_finding_dup_name (ls_frame_part_get_title (part));
  g_autofree char *time = ls_format_duration (part->time_ns);
  g_autofree char *usual = ls_format_duration (part->usual_ns);
  g_autofree char *parent = cause->parent ? ls_finding_dup_name (cause->parent) : NULL;
  g_autofree char *subject =
      parent ? g_strdup_printf (_ ("%s in %s"), name, parent) : g_strdup (name);

  if (part->usual_ns > 0)
    g_string_append_printf (text, _ ("There, %s took %s, against a usual %s."), subject, time,
                            usual);
  else
    g_string_append_printf (text, _ ("There, %s took %s, and in most frames none."), subject, time);
}

static char *
dup_evidence (const LsFramesInRange *frames, const Stutters *stutters, const LsCause *cause,
              const GArray *parts)
{
  const LsFrame *worst = ls_frames_get (frames->set->frames, stutters->worst);
  g_autofree char *time = ls_format_duration (worst->frame_ns);
  g_autofree char *usual = ls_format_duration (worst->median_ns);
  g_autofree char *name = ls_finding_dup_name (frames->set->stream->title);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("Frame %u of %s took %s, while those around it take %s."),
                   stutters->worst + 1, name, time, usual);
  g_string_append_c (text, ' ');
  if (cause->part != NULL)
    append_part (text, cause);
  else if (parts->len > 0
           && g_strcmp0 (g_array_index (parts, LsFramePart, 0).name, frames->set->stream->name)
                  == 0)
    g_string_append (
        text,
        _ ("The largest difference is in the frame’s own slice, outside any slice within it."));
  else
    g_string_append (text,
                     _ ("No one thing that the capture measures accounts for the difference."));
  if (frames->figures.stats.n_stutters > stutters->count)
    g_string_append_printf (text, " %s",
                            _ ("The first frame and long pauses are not counted here."));
  return g_string_free (text, FALSE);
}

static char *
dup_title (guint count, const LsCause *cause)
{
  g_autofree char *number = ls_format_count (count);
  g_autofree char *phrase = ls_cause_dup_phrase (cause);

  /* Translators: %s is a phrase such as "a wait for the GPU" or "unknown". */
  return count == 1
             ? g_strdup_printf (_ ("One frame stutters; the cause is %s"), phrase)
             : g_strdup_printf (ngettext ("%s frame stutters; the cause of the worst is %s",
                                          "%s frames stutter; the cause of the worst is %s", count),
                                number, phrase);
}

static const char *
advise_on_unknown (const LsCapture *capture)
{
  if (ls_capture_has_scheduling (capture) && ls_capture_has_source (capture, LS_SOURCE_SAMPLES))
    return _ ("Open the frame to see what differs from its neighbours, and check whether other "
              "programs kept the machine busy.");
  return _ ("Open the frame to see what differs from its neighbours. CPU samples and thread states "
            "of the thread that draws would show more.");
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsFramesInRange *frames = ls_inquiry_get (inquiry, &ls_frames_analysis);
  g_autoptr (LsFrameExplanation) explanation = NULL;
  const LsFrame *worst;
  Stutters stutters;
  LsFinding finding;
  LsCause cause;

  /* A compositor draws only when something changes, so its long frames are pauses. */
  if (frames == NULL || frames->set->frames->len < LS_MIN_STEADY_FRAMES
      || frames->set->stream->is_compositor)
    return;
  stutters = find_stutters (frames, inquiry->scope.range);
  worst = ls_frames_get (frames->set->frames, stutters.worst);
  if (stutters.count == 0
      || ((double) stutters.excess_ns
              < MIN_STAKE_SHARE * (double) ls_range_length (inquiry->scope.range)
          && (stutters.worst_excess_ns < MIN_VISIBLE_NS
              || (double) worst->frame_ns < VISIBLE_RATIO * (double) worst->median_ns)))
    return;
  explanation = ls_frame_explain (frames->set, stutters.worst, inquiry->cancellable);
  if (explanation == NULL)
    return;
  cause = ls_frame_explanation_find_cause (explanation);
  finding = (LsFinding){
    .title = dup_title (stutters.count, &cause),
    .evidence = dup_evidence (frames, &stutters, &cause, explanation->parts),
    .next_step = g_strdup (cause.kind == LS_CAUSE_UNKNOWN && explanation->parts->len > 0
                               ? advise_on_unknown (inquiry->scope.capture)
                               : _ (next_steps[cause.kind])),
    .stake_ns = stutters.excess_ns,
    .pointer = { ls_frame_get_span (worst), cause.has_event, cause.event, .pane = "frames" }
  };
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_stutter = { "stutter", check };
