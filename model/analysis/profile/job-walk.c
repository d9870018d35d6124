/* Puts each GPU job inside the slice that submitted it, so that its callers are that slice's. The
 * submitter may lie before the range, and need not match the filter. */
#include "model/analysis/profile/walk-private.h"

#define NO_SUBMITTER G_MAXUINT64

typedef struct
{
  LsEventId submitter;
  LsEventId id;
  LsRange span;
  guint32 label;
  gboolean is_walked;
} Job;

typedef struct
{
  GArray *jobs;     /* by submitter */
  guint *positions; /* by row: its first job that is still to come */
} Submissions;

static void
note_submitter (const LsLink *link, gpointer submitters)
{
  if (link->kind == LS_LINK_SUBMISSION)
    ((LsEventId *) submitters)[ls_event_id_get_index (link->own) % LS_BLOCK_EVENTS] = link->other;
}

static void
list_jobs (LsWalk *walk, const LsRow *row, GArray *jobs)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (&walk->profile->scope, row);
  g_autofree LsEventId *submitters = g_new (LsEventId, LS_BLOCK_EVENTS);

  while (scan.extent != LS_MATCH_NONE && !ls_walk_should_end (walk) && ls_row_scan_next (&scan))
    {
      for (guint i = scan.first; i < scan.last; i++)
        submitters[i] = NO_SUBMITTER;
      ls_capture_foreach_link (
          row->capture, LS_LINKS_INCOMING, ls_row_scan_get_id (&scan, scan.first),
          ls_row_scan_get_id (&scan, scan.last - 1), note_submitter, submitters);
      for (guint i = scan.first; i < scan.last; i++)
        if (ls_row_scan_matches (&scan, i))
          {
            Job job = { submitters[i],
                        ls_row_scan_get_id (&scan, i),
                        { scan.block->start_ns[i], scan.block->end_ns[i] },
                        scan.block->label[i] };

            g_array_append_val (jobs, job);
          }
    }
}

static int
compare_submitters (gconstpointer first, gconstpointer second)
{
  const Job *a = first;
  const Job *b = second;

  return (a->submitter > b->submitter) - (a->submitter < b->submitter);
}

static void
walk_job (LsWalk *walk, Job *job)
{
  ls_walk_enter_slice (
      walk, ls_capture_get_row (walk->profile->scope.capture, ls_event_id_get_row (job->id)),
      job->id, job->label, job->span, TRUE);
  ls_walk_leave (walk);
  job->is_walked = TRUE;
}

static void
walk_submitted (LsWalk *walk, LsEventId slice, gpointer data)
{
  const Submissions *self = data;
  guint *position = &self->positions[ls_event_id_get_row (slice)];

  for (;
       *position < self->jobs->len && g_array_index (self->jobs, Job, *position).submitter <= slice;
       ++*position)
    if (g_array_index (self->jobs, Job, *position).submitter == slice)
      walk_job (walk, &g_array_index (self->jobs, Job, *position));
}

/* Finds each row's first job, and for each thread a range that holds its submitters. */
static void
index_submitters (Submissions *self, const LsCapture *capture, LsRange *ranges)
{
  for (guint32 id = 0; id < capture->rows->len; id++)
    self->positions[id] = self->jobs->len;
  for (guint i = self->jobs->len; i-- > 0;)
    {
      LsEventId submitter = g_array_index (self->jobs, Job, i).submitter;
      const LsRow *row = submitter != NO_SUBMITTER
                             ? ls_capture_get_row (capture, ls_event_id_get_row (submitter))
                             : NULL;
      LsRange extent;
      LsRange *range;

      if (row == NULL || !ls_row_role_is_work (row->role))
        continue;
      self->positions[row->id] = i;
      extent = row->nodes[ls_event_id_get_index (submitter) / LS_BLOCK_EVENTS].extent;
      range = &ranges[row->lane->index - (row->lane->kind == LS_LANE_API && row->lane->index > 0)];
      range->start_ns =
          range->end_ns > 0 ? MIN (range->start_ns, extent.start_ns) : extent.start_ns;
      range->end_ns = MAX (range->end_ns, extent.end_ns + 1);
    }
}

void
ls_walk_jobs (LsWalk *walk)
{
  const LsCapture *capture = walk->profile->scope.capture;
  g_autoptr (GArray) jobs = g_array_new (FALSE, FALSE, sizeof (Job));
  g_autofree guint *positions = g_new (guint, capture->rows->len + 1);
  g_autofree LsRange *ranges = g_new0 (LsRange, capture->lanes->len + 1);
  Submissions submissions = { jobs, positions };

  for (guint32 id = 0; id < capture->rows->len; id++)
    if (ls_capture_get_row (capture, id)->role == LS_ROW_JOBS)
      list_jobs (walk, ls_capture_get_row (capture, id), jobs);
  g_array_sort (jobs, compare_submitters);
  index_submitters (&submissions, capture, ranges);
  for (guint i = 0; i < capture->lanes->len && !ls_walk_should_end (walk); i++)
    if (ranges[i].end_ns > 0 && ls_capture_get_lane (capture, i)->kind == LS_LANE_THREAD)
      {
        LsScope scope = ls_scope_of_range (capture, ranges[i]);

        ls_walk_thread (walk, &scope, ls_capture_get_lane (capture, i), walk_submitted,
                        &submissions);
      }
  for (guint i = 0; i < jobs->len && !walk->is_ended; i++)
    if (!g_array_index (jobs, Job, i).is_walked)
      walk_job (walk, &g_array_index (jobs, Job, i));
}
