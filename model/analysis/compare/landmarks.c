#include "model/analysis/compare/landmarks.h"

#include "model/analysis/compare/names.h"
#include "model/query/slice-iter.h"

#define SLICES_PER_CHECK 4096

static int
compare_times (gconstpointer one, gconstpointer other)
{
  return (*(const gint64 *) one > *(const gint64 *) other)
         - (*(const gint64 *) one < *(const gint64 *) other);
}

gboolean
ls_frames_find_typical (const GArray *frames, LsRange range, guint *index)
{
  g_autoptr (GArray) times = g_array_new (FALSE, FALSE, sizeof (gint64));
  guint first = ls_frames_count_before (frames, range.start_ns);
  guint end = ls_frames_count_before (frames, range.end_ns);
  gint64 median_ns;

  for (guint i = first; i < end; i++)
    if (ls_frames_get (frames, i)->frame_ns > 0)
      g_array_append_val (times, ls_frames_get (frames, i)->frame_ns);
  if (times->len == 0)
    return FALSE;
  g_array_sort (times, compare_times);
  median_ns = g_array_index (times, gint64, (times->len - 1) / 2);
  while (ls_frames_get (frames, first)->frame_ns != median_ns)
    first++;
  *index = first;
  return TRUE;
}

typedef enum
{
  LABEL_UNSEEN,
  LABEL_SAME,
  LABEL_OTHER
} LabelVerdict;

typedef struct
{
  const char *name;
  const LsLane *like; /* NULL for every lane */
  GCancellable *cancellable;
} Search;

/* @verdicts holds a LabelVerdict for each label. */
static gboolean
has_name (const LsCapture *capture, guint32 label, const char *wanted, guint8 *verdicts)
{
  if (verdicts[label] == LABEL_UNSEEN)
    {
      g_autofree char *name =
          ls_compare_dup_name (ls_capture_get_name (capture, label), NULL, FALSE);

      verdicts[label] = g_str_equal (name, wanted) ? LABEL_SAME : LABEL_OTHER;
    }
  return verdicts[label] == LABEL_SAME;
}

static GBytes *
dup_lanes_like (const LsCapture *capture, const LsLane *like)
{
  g_autofree char *wanted = ls_compare_dup_thread_name (like->name ? like->name : "");
  guint8 *lanes = g_new0 (guint8, capture->lanes->len + 1);

  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      g_autofree char *name = ls_compare_dup_thread_name (lane->name ? lane->name : "");

      lanes[i] = lane->kind == like->kind && g_str_equal (name, wanted);
    }
  return g_bytes_new_take (lanes, capture->lanes->len);
}

/* Counts the slices of the name that start in @range, up to @limit or up to and including @until,
 * which may be NULL. */
static guint64
count_slices (const Search *search, const LsCapture *capture, LsRange range, guint64 limit,
              const LsLocatedEvent *until, LsSlice *last)
{
  g_autoptr (GBytes) lanes = search->like ? dup_lanes_like (capture, search->like) : NULL;
  LsScope scope = { (LsCapture *) capture, range, lanes };
  g_autoptr (LsSliceIter) iter = ls_slice_iter_new_in (&scope);
  g_autofree guint8 *verdicts = g_new0 (guint8, capture->labels->len);
  guint64 count = 0;
  LsSlice slice;

  for (guint64 i = 0; count < limit && ls_slice_iter_next (iter, &slice); i++)
    {
      if (i % SLICES_PER_CHECK == 0 && g_cancellable_is_cancelled (search->cancellable))
        return 0;
      if (!has_name (capture, slice.label, search->name, verdicts)
          || slice.span.start_ns < range.start_ns)
        continue;
      count++;
      *last = slice;
      if (until != NULL && slice.row == until->row && slice.span.start_ns == until->event.start_ns)
        break;
    }
  return count;
}

static gboolean
locate (const LsSlice *slice, LsLocatedEvent *located)
{
  LsScope scope = ls_scope_of_range (slice->row->capture,
                                     (LsRange){ slice->span.start_ns, slice->span.start_ns + 1 });
  g_auto (LsRowScan) scan = ls_row_scan_start (&scope, slice->row);

  while (ls_row_scan_next (&scan))
    for (guint i = scan.first; i < scan.last; i++)
      if (scan.block->label[i] == slice->label && scan.block->end_ns[i] == slice->span.end_ns)
        return ls_capture_locate (scope.capture, ls_row_scan_get_id (&scan, i), located);
  return FALSE;
}

LsCounterpart
ls_find_counterpart (const LsLocatedEvent *slice, LsRange own_range, const LsCapture *other,
                     LsRange other_range, GCancellable *cancellable)
{
  const LsCapture *own = slice->row->capture;
  g_autofree char *name =
      ls_compare_dup_name (ls_capture_get_name (own, slice->event.label), NULL, FALSE);
  const LsLane *likes[] = { slice->row->lane, NULL };
  LsCounterpart found = { 0 };
  LsSlice last = { 0 };

  own_range.end_ns = slice->event.start_ns + 1;
  for (gsize i = 0; i < G_N_ELEMENTS (likes) && found.number == 0; i++)
    {
      Search search = { name, likes[i], cancellable };

      found.wanted_number = count_slices (&search, own, own_range, G_MAXUINT64, slice, &last);
      found.number = count_slices (&search, other, other_range, found.wanted_number, NULL, &last);
    }
  if (found.number > 0 && !locate (&last, &found.event))
    found.number = 0;
  return found;
}

typedef struct
{
  gboolean has_name;
  gint64 length_ns;
  gint64 start_ns;
  LsEventId id;
} Candidate;

static gboolean
beats (const Candidate *one, const Candidate *other)
{
  if (one->has_name != other->has_name)
    return one->has_name;
  return one->length_ns != other->length_ns ? one->length_ns > other->length_ns
                                            : one->start_ns < other->start_ns;
}

static void
weigh_block (const LsRowScan *scan, const char *name, guint8 *verdicts, Candidate *best)
{
  const LsBlock *block = scan->block;

  for (guint i = scan->first; i < scan->last; i++)
    if (ls_row_scan_matches (scan, i))
      {
        Candidate next = { ls_row_role_has_slices (scan->row->role)
                               && has_name (scan->row->capture, block->label[i], name, verdicts),
                           block->end_ns[i] - block->start_ns[i], block->start_ns[i],
                           ls_row_scan_get_id (scan, i) };

        if (beats (&next, best))
          *best = next;
      }
}

gboolean
ls_find_longest (const LsScope *scope, const char *name, LsLocatedEvent *found,
                 GCancellable *cancellable)
{
  g_autofree guint8 *verdicts = g_new0 (guint8, scope->capture->labels->len);
  Candidate best = { .length_ns = -1 };

  for (guint32 id = 0; id < scope->capture->rows->len; id++)
    {
      g_auto (LsRowScan) scan = ls_row_scan_start (scope, ls_capture_get_row (scope->capture, id));

      while (!g_cancellable_is_cancelled (cancellable) && ls_row_scan_next (&scan))
        weigh_block (&scan, name, verdicts, &best);
    }
  return best.length_ns >= 0 && !g_cancellable_is_cancelled (cancellable)
         && ls_capture_locate (scope->capture, best.id, found);
}
