/* What a capture can answer depends on the kinds of event that it has, whatever is selected. */
#include <glib/gi18n.h>

#include "model/analysis/advice.h"
#include "model/analysis/experiments/diagnosis.h"
#include "model/analysis/frames/frame-set.h"
#include "model/analysis/knowledge/counter-notes.h"
#include "model/analysis/memory/memory.h"
#include "model/analysis/summary/summary.h"
#include "model/analysis/waits/waits.h"

typedef struct
{
  const LsCapture *capture;
  gboolean has_slices;
  gboolean has_calls;
  gboolean has_jobs;
  gboolean has_links;
  gboolean has_time_samples;
  gboolean has_stacks;
  gboolean has_memory_events;
  gboolean has_memory_ratios;
  gboolean has_frames;
  gboolean has_verdicts;
  gboolean has_gpu_counters;
  gboolean has_experiments;
  LsWaitSource wait_source;
} Contents;

static void
find_submission (const LsLink *link, gpointer is_found)
{
  *(gboolean *) is_found |= link->kind == LS_LINK_SUBMISSION;
}

/* Looks at the first block of each row of jobs. */
static gboolean
has_submissions (const LsCapture *capture)
{
  gboolean is_found = FALSE;

  for (guint32 id = 0; id < capture->rows->len && !is_found; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      if (row->role == LS_ROW_JOBS)
        ls_capture_foreach_link (capture, LS_LINKS_INCOMING, ls_event_id (row, 0),
                                 ls_event_id (row, MIN (row->n_events, LS_BLOCK_EVENTS) - 1),
                                 find_submission, &is_found);
    }
  return is_found;
}

static gboolean
has_gpu_counters (const LsCapture *capture)
{
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      LsCounterClass class = lane->kind == LS_LANE_COUNTER && lane->maximum > 0
                                 ? ls_counter_note_of_name (lane->name).class
                                 : LS_COUNTER_OTHER;

      if (ls_counter_class_is_of_gpu (class) && class != LS_COUNTER_GPU_LOAD
          && class != LS_COUNTER_GPU_SENSOR)
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_stacks (const LsCapture *capture)
{
  for (guint32 id = 0; id < capture->stacks->len; id++)
    if (ls_capture_get_stack (capture, id)->caller != 0)
      return TRUE;
  return FALSE;
}

static Contents
survey_contents (LsInquiry *inquiry)
{
  const LsCapture *capture = inquiry->scope.capture;
  g_autoptr (GArray) events = ls_sampled_events_list (capture);
  g_auto (LsSampledKinds) kinds = ls_sampled_kinds_sort_out (capture, events);
  g_autoptr (LsFrameSet) frames =
      ls_frame_set_acquire (capture, inquiry->frame_choice, inquiry->cancellable);
  const LsWaits *waits = ls_inquiry_get (inquiry, &ls_waits_analysis);
  gboolean has_frames = frames != NULL && ls_frame_set_has_frames (frames);
  /* The slices and links of a frame log only draw its columns. */
  gboolean is_log = has_frames && frames->makers.is_log;

  return (Contents){
    .capture = capture,
    .has_slices = !is_log && ls_capture_has_source (capture, LS_SOURCE_CPU),
    .has_calls = ls_capture_has_source (capture, LS_SOURCE_API),
    .has_jobs = ls_capture_has_source (capture, LS_SOURCE_GPU),
    .has_links = !is_log && has_submissions (capture),
    .has_time_samples = ls_sampled_kinds_find_time (&kinds) != LS_SAMPLED_OTHER,
    .has_stacks = has_stacks (capture),
    .has_memory_events = ls_memory_has_events (capture, events),
    .has_memory_ratios =
        kinds.names[LS_SAMPLED_CYCLES] && kinds.names[LS_SAMPLED_INSTRUCTIONS]
        && (kinds.names[LS_SAMPLED_CACHE_MISSES] || kinds.names[LS_SAMPLED_LAST_LEVEL_LOAD_MISSES]),
    .has_frames = has_frames,
    .has_verdicts =
        has_frames && frames->figures.times_ns[LS_BOUND_UNKNOWN] < frames->figures.total_ns / 2,
    .has_gpu_counters = has_gpu_counters (capture),
    .has_experiments = ls_inquiry_get (inquiry, &ls_diagnosis_analysis) != NULL,
    .wait_source = ls_capture_has_scheduling (capture)
                       ? LS_WAITS_FROM_SCHEDULER
                       : (waits ? waits->source : LS_WAITS_NOT_MEASURED),
  };
}

static void
add (GArray *questions, LsQuestion question, gboolean is_answered, gboolean is_answered_in_part)
{
  question.ability =
      is_answered ? LS_ANSWERS : (is_answered_in_part ? LS_ANSWERS_IN_PART : LS_CANNOT_ANSWER);
  if (is_answered)
    question.advice = NULL;
  g_array_append_val (questions, question);
}

static void
add_gpu_questions (GArray *questions, const Contents *has)
{
  add (
      questions,
      (LsQuestion){
          "bound", _ ("Am I CPU-bound or GPU-bound?"), .pane = has->has_verdicts ? "frames" : "gpu",
          ls_advise (
              has->capture, LS_LACKS_GPU_WORK,
              _ ("Record the GPU’s work with the calls that submit it (PyTorch, Nsight Systems, or "
                 "the GPU events of trace-cmd or Perfetto), or log frames with PresentMon 2.")) },
      has->has_links || has->has_verdicts, has->has_jobs);
  add (questions,
       (LsQuestion){ "submitter", _ ("Which call put that work on the GPU?"), .pane = "gpu",
                     ls_advise (has->capture, LS_LACKS_GPU_WORK,
                                _ ("Record API calls and GPU work together, in one trace.")) },
       has->has_links && has->has_calls, has->has_links);
  add (questions,
       (LsQuestion){ "gpu-unit", _ ("Which part of the GPU is the limit?"), .pane = "counters",
                     ls_capture_is_recording (has->capture)
                         ? _ ("Run Diagnose, and measure some frames draw by draw. For the GPU’s "
                              "hardware counters over time, use the vendor’s profiler.")
                         : _ ("Record the GPU’s hardware counters, such as with Perfetto’s "
                              "gpu.counters source.") },
       has->has_gpu_counters, has->has_experiments);
}

GArray *
ls_questions_list (LsInquiry *inquiry)
{
  GArray *questions = g_array_new (FALSE, FALSE, sizeof (LsQuestion));
  Contents has = survey_contents (inquiry);

  add_gpu_questions (questions, &has);
  add (
      questions,
      (LsQuestion){
          "cpu", _ ("Which code takes the CPU’s time?"), .pane = "hotspots",
          ls_advise (has.capture, LS_LACKS_SAMPLES,
                     _ ("Record samples, with “perf record -g”. Slices show only the code that was "
                        "instrumented, and count its waits too.")) },
      has.has_time_samples, has.has_slices);
  add (questions,
       (LsQuestion){
           "driver", _ ("Which of my calls keep the driver busy?"), .pane = "drivers",
           ls_advise (has.capture, LS_LACKS_SAMPLES,
                      _ ("Record stacks, with “perf record --call-graph dwarf”. The durations of "
                         "API calls leave out a driver’s own threads.")) },
       has.has_time_samples && has.has_stacks, has.has_calls);
  add (questions,
       (LsQuestion){ "waits", _ ("Where does my program wait?"), .pane = "waits",
                     ls_waits_get_recipe (has.capture) },
       has.wait_source == LS_WAITS_FROM_SCHEDULER, has.wait_source == LS_WAITS_FROM_CALLS);
  add (questions,
       (LsQuestion){ "slow-frame", _ ("Why is a frame slow?"), .pane = "frames",
                     has.has_frames
                         ? ls_advise (has.capture, LS_LACKS_SAMPLES,
                                      _ ("A log shows which frame is slow. A trace or samples of "
                                         "the same run would show the code."))
                         : ls_advise (has.capture, LS_LACKS_FRAMES,
                                      _ ("Record present calls or a frame log, or right-click a "
                                         "slice and choose “Use as Frames”.")) },
       has.has_frames && (has.has_slices || has.has_time_samples), has.has_frames);
  add (questions,
       (LsQuestion){
           "memory", _ ("Is memory access the limit?"), .pane = "memory",
           ls_advise (has.capture, LS_LACKS_CACHE_MISSES,
                      _ ("Record with “perf record -e cycles,instructions,cache-misses”.")) },
       has.has_memory_ratios, has.has_memory_events);
  return questions;
}
