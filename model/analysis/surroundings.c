#include "model/analysis/surroundings.h"

#include "model/analysis/frames/frame-table.h"
#include "model/analysis/frames/stored-frames.h"
#include "model/analysis/gpu/report.h"
#include "model/analysis/waits/cores.h"
#include "model/analysis/waits/wait-scan.h"

static gint64
shift (const LsScope *scope, gint64 time_ns)
{
  return ls_range_overlap (scope->range, 0, MIN (time_ns, scope->capture->duration_ns));
}

/* Whether every event on the lanes of that kind is in scope; in @group only, unless it is NULL. */
static gboolean
has_all (const LsScope *scope, LsLaneKind kind, const LsGroup *group)
{
  for (guint32 id = 0; id < scope->capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (scope->capture, id);

      if (row->lane->kind == kind && (group == NULL || row->lane->group == group)
          && ls_scope_judge_row (scope, row) != LS_MATCH_ALL)
        return FALSE;
    }
  return TRUE;
}

static LsWholeFacts
describe_whole (const LsScope *scope)
{
  LsProgram program = ls_program_choose_in (scope);

  return (LsWholeFacts){ program.clue,
                         program.group ? program.group->index + 1 : 0,
                         program.main_thread ? program.main_thread->index + 1 : 0,
                         program.is_main_guessed,
                         ls_capture_has_scheduling (scope->capture),
                         shift (scope, ls_cores_find_start (scope->capture)),
                         has_all (scope, LS_LANE_CORE, NULL) ? ls_cores_count (scope->capture)
                                                             : 0 };
}

/* Of the last state that starts in the range. */
static void
describe_last_state (const LsScope *scope, const LsRow *states, LsLaneFacts *facts)
{
  guint32 block_index = ls_row_find_block (states, scope->range.end_ns);
  g_autoptr (LsBlock) block = block_index < ls_row_count_nodes (states, 0)
                                  ? ls_row_acquire_block (states, block_index)
                                  : NULL;
  guint32 next =
      block ? block_index * LS_BLOCK_EVENTS + ls_block_count_started (block, scope->range.end_ns)
            : 0;
  LsEvent last;
  LsEvent state;

  if (next == 0 || next >= states->n_events
      || !ls_capture_get_event (scope->capture, ls_event_id (states, next - 1), &last)
      || !ls_capture_get_event (scope->capture, ls_event_id (states, next), &state))
    return;
  facts->traits = (facts->traits | LS_LANE_HAS_NEXT_STATE) & ~LS_LANE_HAS_WAKEUP;
  if (state.start_ns == last.end_ns
      && g_str_equal (ls_capture_get_name (scope->capture, state.label), "runnable"))
    facts->traits |= LS_LANE_HAS_WAKEUP;
  facts->waker = facts->traits & LS_LANE_HAS_WAKEUP ? state.parent_label : 0;
}

static LsLaneFacts
describe_thread (const LsScope *scope, const LsLane *lane)
{
  LsLaneFacts facts = ls_thread_get_facts (scope->capture, lane);

  if (ls_thread_find_states (lane) != NULL && ls_scope_has_lane (scope, lane))
    describe_last_state (scope, ls_thread_find_states (lane), &facts);
  return facts;
}

static void
describe_gpus (const LsScope *scope, GArray *lanes, GCancellable *cancellable)
{
  LsScope all_lanes = ls_scope_of_range (scope->capture, scope->range);
  g_autoptr (LsGpuReport) report = ls_gpu_report_new (&all_lanes, cancellable);

  for (guint i = 0; report != NULL && i < report->devices->len; i++)
    {
      const LsGpuDevice *device = &g_array_index (report->devices, LsGpuDevice, i);
      LsLaneFacts facts = { LS_LANE_HAS_GPU_SPAN
                                | (device->is_first_to_last ? LS_LANE_HAS_ALL_JOBS : 0),
                            .gpu_start_ns = shift (scope, device->span.start_ns),
                            .gpu_end_ns = shift (scope, device->span.end_ns) };

      if (!has_all (scope, LS_LANE_GPU, device->group))
        continue;
      if (device->has_later_job)
        {
          facts.traits |= LS_LANE_HAS_NEXT_JOB;
          facts.next_submitted_ns = device->later_submitted_ns != LS_NO_TIME
                                        ? shift (scope, device->later_submitted_ns)
                                        : -1;
        }
      facts.next_submitter = device->later_submitter ? device->later_submitter->index + 1 : 0;
      for (guint j = 0; j < device->engines->len; j++)
        g_array_index (lanes, LsLaneFacts,
                       g_array_index (device->engines, LsGpuEngine, j).lane->index) = facts;
    }
}

static void
describe_frames (const LsScope *scope, LsSurroundings *self, GCancellable *cancellable)
{
  g_autoptr (LsFrameSet) set = ls_frame_set_acquire (scope->capture, NULL, cancellable);
  LsRange range = { scope->range.start_ns, MIN (scope->range.end_ns, scope->capture->duration_ns) };

  for (guint i = 0;
       set != NULL && i < set->streams->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const LsFrameStream *stream = g_ptr_array_index (set->streams, i);
      g_autoptr (GArray) frames =
          stream->source != LS_FRAMES_OF_VSYNCS && ls_scope_has_lane (scope, stream->lane)
              ? ls_frame_set_dup_frames_of (set, stream)
              : NULL;
      g_autoptr (GArray) picked =
          frames ? ls_frames_pick (frames, stream, scope, cancellable) : NULL;

      if (picked == NULL || picked->len == 0)
        continue;
      for (guint j = 0; j < picked->len; j++)
        {
          LsFrameFacts facts =
              ls_frame_get_facts (ls_frames_get (frames, g_array_index (picked, guint, j)), range);

          facts.stream = self->stream_names->len;
          g_array_append_val (self->facts[LS_FACTS_OF_FRAMES], facts);
        }
      g_array_append_vals (
          self->facts[LS_FACTS_OF_STREAMS],
          &(LsStreamFacts){ stream->lane->index + 1, stream->source, 0, stream->is_on_demand }, 1);
      g_ptr_array_add (self->stream_names, g_strdup (stream->name));
    }
}

LsSurroundings *
ls_surroundings_gather (const LsScope *scope, GCancellable *cancellable)
{
  LsSurroundings *self = ls_surroundings_new ();
  LsWholeFacts whole = describe_whole (scope);
  GArray *lanes = g_array_set_size (self->facts[LS_FACTS_OF_LANES], scope->capture->lanes->len);

  g_array_append_val (self->facts[LS_FACTS_OF_WHOLE], whole);
  for (guint i = 0; i < lanes->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (ls_capture_get_lane (scope->capture, i)->kind == LS_LANE_THREAD)
      g_array_index (lanes, LsLaneFacts, i) =
          describe_thread (scope, ls_capture_get_lane (scope->capture, i));
  describe_gpus (scope, lanes, cancellable);
  describe_frames (scope, self, cancellable);
  return self;
}
