/* The first pass: what the events in scope refer to. */
#include "model/builder/excerpt-private.h"
#include "model/store/surroundings.h"

typedef struct
{
  LsExcerpt *excerpt;
  const LsRowScan *scan;
} Linking;

static void
use_stack (LsExcerpt *self, guint32 id)
{
  for (; id < self->from->stacks->len && !ls_renumbering_has (&self->stacks, id);
       id = ls_capture_get_stack (self->from, id)->caller)
    {
      ls_renumbering_add (&self->stacks, id);
      ls_renumbering_add (&self->labels, ls_capture_get_stack (self->from, id)->function);
    }
}

/* An API lane cannot stand without its thread. */
static void
use_lane (LsExcerpt *self, const LsLane *lane)
{
  ls_renumbering_add (&self->lanes, lane->index);
  ls_renumbering_add (&self->groups, lane->group->index);
  if (lane->kind == LS_LANE_API && lane->index > 0)
    use_lane (self, ls_capture_get_lane (self->from, lane->index - 1));
}

/* A submitter that ends before the range comes along as an instant at its start, so that the job
 * still has its thread and process. */
static void
survey_submission (LsExcerpt *self, const LsLink *link, gint64 job_start_ns)
{
  const LsRow *row = ls_capture_get_row (self->from, ls_event_id_get_row (link->other));
  g_autoptr (LsBlock) block =
      ls_row_acquire_block (row, ls_event_id_get_index (link->other) / LS_BLOCK_EVENTS);
  guint index = ls_event_id_get_index (link->other) % LS_BLOCK_EVENTS;
  gboolean is_in_scope = ls_scope_judge_row (self->scope, row) == LS_MATCH_ALL;
  LsRange range = self->scope->range;
  LsRange call;

  if (block == NULL || index >= block->count)
    return;
  call = (LsRange){ block->start_ns[index], block->end_ns[index] };
  if (!is_in_scope || MIN (call.end_ns, job_start_ns) < range.start_ns
      || call.start_ns >= range.end_ns)
    ((LsJobLatency *) ls_id_table_ensure (self->latencies, 0, link->own, sizeof (LsJobLatency)))
        ->latency_ns = MAX (job_start_ns - call.end_ns, 0);
  if (!is_in_scope || !ls_span_is_before (call.start_ns, call.end_ns, range.start_ns))
    return;
  g_array_append_val (self->early_calls, link->other);
  ls_renumbering_add (&self->labels, block->label[index]);
  use_lane (self, row->lane->kind == LS_LANE_API && row->lane->index > 0
                      ? ls_capture_get_lane (self->from, row->lane->index - 1)
                      : row->lane);
}

static void
survey_link (const LsLink *link, gpointer data)
{
  const Linking *linking = data;
  guint index = ls_event_id_get_index (link->own) % LS_BLOCK_EVENTS;

  if (!ls_row_scan_matches (linking->scan, index)
      || !ls_capture_has_event (linking->excerpt->from, link->other))
    return;
  g_array_append_vals (linking->excerpt->links.links, link, 1);
  if (link->kind == LS_LINK_SUBMISSION && linking->scan->row->role == LS_ROW_JOBS)
    survey_submission (linking->excerpt, link, linking->scan->block->start_ns[index]);
}

static void
survey_block (LsExcerpt *self, const LsRowScan *scan)
{
  g_autofree LsEvent *events = ls_block_dup_events (scan->block);
  gboolean has_any = FALSE;

  for (guint i = scan->first; i < scan->last; i++)
    if (ls_row_scan_matches (scan, i))
      {
        has_any = TRUE;
        ls_renumbering_add (&self->labels, events[i].label);
        /* A parent is there by itself, unless the filter has taken it out. */
        if (!ls_row_role_has_slices (scan->row->role))
          ls_renumbering_add (&self->labels, events[i].parent_label);
        ls_renumbering_add (&self->args, events[i].args);
        ls_renumbering_add (&self->args, events[i].end_args);
        use_stack (self, events[i].stack);
      }
  if (!has_any)
    return;
  use_lane (self, scan->row->lane);
  ls_capture_foreach_link (self->from, LS_LINKS_INCOMING, ls_row_scan_get_id (scan, scan->first),
                           ls_row_scan_get_id (scan, scan->last - 1), survey_link,
                           &(Linking){ self, scan });
}

/* A GPU that idles through the range keeps a lane, as does the thread that ends its last gap. */
static void
use_surroundings (LsExcerpt *self)
{
  const GArray *lanes = self->options->surroundings->facts[LS_FACTS_OF_LANES];

  for (guint i = 0; i < lanes->len; i++)
    {
      const LsLaneFacts *facts = &g_array_index (lanes, LsLaneFacts, i);
      const LsLane *lane = ls_capture_get_lane (self->from, i);
      const LsLane *submitter = ls_capture_get_named_lane (self->from, facts->next_submitter);

      if (facts->gpu_end_ns > facts->gpu_start_ns
          && !ls_renumbering_has (&self->groups, lane->group->index))
        use_lane (self, lane);
      if (submitter != NULL && self->scope->matcher == NULL
          && ls_scope_has_lane (self->scope, submitter))
        use_lane (self, submitter);
      if (ls_renumbering_has (&self->lanes, i))
        ls_renumbering_add (&self->labels, (guint32) facts->waker);
    }
}

static void
list_callouts (LsExcerpt *self)
{
  const GPtrArray *notes = self->options->notes ? self->options->notes : self->from->notes;

  for (guint i = 0; i < notes->len; i++)
    if (ls_notes_get (notes, i)->kind == LS_NOTE_CALLOUT)
      g_ptr_array_add (self->callouts, notes->pdata[i]);
  self->callout_rows = g_new0 (guint32, self->callouts->len);
}

void
ls_excerpt_survey (LsExcerpt *self)
{
  ls_renumbering_add (&self->labels, 0);
  ls_renumbering_add (&self->stacks, 0);
  ls_renumbering_add (&self->args, 0);
  for (guint32 id = 0; id < self->from->rows->len; id++)
    {
      g_auto (LsRowScan) scan =
          ls_row_scan_start (self->scope, ls_capture_get_row (self->from, id));

      while (ls_excerpt_scan_next (self, &scan))
        survey_block (self, &scan);
    }
  if (self->options->surroundings != NULL)
    use_surroundings (self);
  list_callouts (self);
  ls_renumbering_finish (&self->labels);
  ls_renumbering_finish (&self->stacks);
  ls_renumbering_finish (&self->args);
  ls_renumbering_finish (&self->lanes);
  ls_renumbering_finish (&self->groups);
  ls_link_copy_list_ends (&self->links);
  g_array_sort (self->early_calls, ls_compare_event_ids);
}
