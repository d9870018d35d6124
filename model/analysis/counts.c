#include "model/analysis/counts.h"

#include "model/query/matches.h"

/* What one row has in the range. */
typedef struct
{
  LsRange range;
  const LsMatches *matches; /* NULL for every event */
  guint64 n_complete;
  guint64 n_incomplete;
  guint64 complete_ns;
  guint32 first; /* indexes of the events in range */
  guint32 last;
} Tally;

typedef struct
{
  const LsCapture *capture;
  const Tally *tallies; /* by row */
  LsCounts *counts;
} LinkCount;

static void
include_indexes (Tally *tally, guint32 first, guint32 count)
{
  tally->first = MIN (tally->first, first);
  tally->last = MAX (tally->last, first + count);
}

static gboolean
is_counted (const Tally *tally, LsEventId id)
{
  return tally->matches == NULL || ls_matches_has_event (tally->matches, id);
}

/* An excerpt starts with the points and switches in force, and with the calls that its jobs came
 * from. */
static gboolean
may_be_from_before (const LsRow *row)
{
  return row->role == LS_ROW_VALUES || row->role == LS_ROW_CORE || row->role == LS_ROW_INSTANTS;
}

static void
tally_events (Tally *tally, const LsRow *row, guint32 block_index)
{
  g_autoptr (LsBlock) block = ls_row_acquire_block (row, block_index);
  guint first;
  guint last;

  if (block == NULL)
    return;
  ls_block_find_range (block, tally->range, &first, &last);
  /* Points and switches last until the next, but count only where they happen. */
  if (row->role == LS_ROW_VALUES || row->role == LS_ROW_CORE)
    first = MIN (ls_block_count_started (block, tally->range.start_ns), last);
  if (first < last)
    include_indexes (tally, block_index * LS_BLOCK_EVENTS + first, last - first);
  for (guint i = first; i < last; i++)
    if (!is_counted (tally, ls_event_id (row, block_index * LS_BLOCK_EVENTS + i))
        || (may_be_from_before (row) && (block->flags[i] & LS_EVENT_STARTS_EARLIER)))
      continue;
    else if (row->role == LS_ROW_SAMPLES)
      tally->n_complete += block->flags[i] & LS_EVENT_REPEATED ? block->value[i] : 1;
    else if (block->flags[i] & LS_EVENT_INCOMPLETE)
      tally->n_incomplete++;
    else
      {
        tally->n_complete++;
        tally->complete_ns +=
            (guint64) ls_range_overlap (tally->range, block->start_ns[i], block->end_ns[i]);
      }
}

static gboolean
tally_node (const LsRow *row, guint level, guint32 index, gpointer data)
{
  const LsNode *node = ls_row_get_node (row, level, index);
  guint32 n_events = ls_row_count_events_under (row, level, index);
  Tally *tally = data;

  /* A node's busy time includes its unclosed jobs, which GPU time must not. */
  if (tally->matches == NULL && row->role != LS_ROW_SAMPLES
      && ls_node_is_inside (node, tally->range)
      && (row->role != LS_ROW_JOBS || node->n_incomplete == 0)
      && (node->extent.start_ns > 0 || !may_be_from_before (row)))
    {
      tally->n_complete += n_events - MIN (node->n_incomplete, n_events);
      tally->n_incomplete += node->n_incomplete;
      tally->complete_ns += node->busy_ns;
      include_indexes (tally, index * ls_row_count_events_under (row, level, 0), n_events);
      return FALSE;
    }
  if (level == 0)
    tally_events (tally, row, index);
  return TRUE;
}

static void
add_row (LsCounts *counts, const LsRow *row, const Tally *tally)
{
  if (row->lane->kind == LS_LANE_COUNTER)
    counts->counter_points += tally->n_complete;
  else if (row->role == LS_ROW_CORE)
    counts->sched_switches += tally->n_complete;
  else if (row->role == LS_ROW_SAMPLES)
    counts->samples += tally->n_complete;
  else if (row->role == LS_ROW_VSYNCS)
    counts->vsyncs += tally->n_complete;
  else if (row->role == LS_ROW_INSTANTS)
    counts->instants += tally->n_complete;
  else if (row->role == LS_ROW_ASYNC)
    {
      counts->async_slices += tally->n_complete;
      counts->unclosed_async_slices += tally->n_incomplete;
    }
  else if (ls_row_role_has_slices (row->role))
    {
      counts->slices += tally->n_complete;
      counts->unclosed_slices += tally->n_incomplete;
    }
  if (row->lane->kind == LS_LANE_API)
    counts->api_calls += tally->n_complete;
  if (row->role == LS_ROW_JOBS)
    {
      counts->has_gpu_jobs = TRUE;
      counts->gpu_slices += tally->n_complete;
      counts->gpu_time_ns = ls_add_durations (counts->gpu_time_ns, tally->complete_ns);
    }
}

static gboolean
is_finished (const LsCapture *capture, LsEventId id)
{
  const LsRow *row = ls_capture_get_row (capture, ls_event_id_get_row (id));
  LsEvent event;

  if (row->nodes[ls_event_id_get_index (id) / LS_BLOCK_EVENTS].n_incomplete == 0)
    return TRUE;
  return ls_capture_get_event (capture, id, &event) && !(event.flags & LS_EVENT_INCOMPLETE);
}

static void
count_link (const LsLink *link, gpointer data)
{
  const LinkCount *self = data;
  const Tally *tally = &self->tallies[ls_event_id_get_row (link->own)];
  guint32 index = ls_event_id_get_index (link->own);

  if (index < tally->first || index >= tally->last || !is_counted (tally, link->own))
    return;
  self->counts->links++;
  if (link->kind == LS_LINK_SUBMISSION && is_finished (self->capture, link->own))
    self->counts->gpu_linked++;
}

static LsFrameStats
summarize_first_stream (const LsScope *scope)
{
  const LsCapture *capture = scope->capture;

  for (guint i = 0; i < capture->lanes->len; i++)
    if (ls_capture_get_lane (capture, i)->kind == LS_LANE_FRAMES)
      {
        g_autoptr (GArray) frames = ls_frames_list_in (ls_capture_get_lane (capture, i), scope);

        return ls_frames_summarize (frames);
      }
  return (LsFrameStats){ 0 };
}

static gboolean
has_row (const LsCapture *capture, LsRowRole role)
{
  for (guint i = 0; i < capture->rows->len; i++)
    if (ls_capture_get_row (capture, i)->role == role)
      return TRUE;
  return FALSE;
}

LsCounts
ls_counts_compute_in (const LsScope *scope)
{
  LsCapture *capture = scope->capture;
  g_autoptr (LsMatches) matches =
      scope->matcher ? ls_matches_find (capture, scope->matcher, NULL) : NULL;
  g_autofree Tally *tallies = g_new (Tally, capture->rows->len);
  LsCounts counts = { .frames = summarize_first_stream (scope) };

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      tallies[id] = (Tally){ scope->range, matches, .first = G_MAXUINT32 };
      if (ls_scope_judge_row (scope, ls_capture_get_row (capture, id)) != LS_MATCH_NONE)
        ls_row_walk (ls_capture_get_row (capture, id), scope->range, tally_node, &tallies[id]);
      add_row (&counts, ls_capture_get_row (capture, id), &tallies[id]);
    }
  ls_capture_foreach_link (capture, LS_LINKS_INCOMING, 0, G_MAXUINT64, count_link,
                           &(LinkCount){ capture, tallies, &counts });
  counts.lacks_switches = has_row (capture, LS_ROW_STATES) && !has_row (capture, LS_ROW_CORE);
  return counts;
}

LsCounts
ls_counts_compute (const LsCapture *capture, LsRange range)
{
  LsScope scope = ls_scope_of_range (capture, range);

  return ls_counts_compute_in (&scope);
}

LsCounts
ls_counts_glance (const LsCapture *capture)
{
  LsCounts counts = { 0 };

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);
      guint32 n_incomplete = MIN (ls_row_get_root (row)->n_incomplete, row->n_events);

      add_row (
          &counts, row,
          &(Tally){ .n_complete = row->n_events - n_incomplete, .n_incomplete = n_incomplete });
      if (row->role == LS_ROW_FRAMES)
        counts.frames.n_frames += row->n_events;
    }
  return counts;
}
