#include "model/query/frame-spans.h"

typedef enum
{
  MARK_NONE,
  MARK_FRAME,
  MARK_PRESENT
} Mark;

/* A name is the prefix, and then nothing but a number. */
static const struct
{
  const char *prefix;
  Mark mark;
} names[] = {
  { "ProfilerStep#", MARK_FRAME },
  { "Choreographer#doFrame", MARK_FRAME },
  { "Frame", MARK_FRAME },
  { "vkQueuePresentKHR", MARK_PRESENT },
  { "eglSwapBuffers", MARK_PRESENT },
  { "eglSwapBuffersWithDamageKHR", MARK_PRESENT },
  { "glXSwapBuffers", MARK_PRESENT },
  { "wglSwapBuffers", MARK_PRESENT },
  { "IDXGISwapChain::Present", MARK_PRESENT },
};

static Mark
judge_name (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const char *rest =
          g_str_has_prefix (name, names[i].prefix) ? name + strlen (names[i].prefix) : NULL;

      if (rest != NULL && rest[strspn (rest, " #0123456789")] == '\0')
        return names[i].mark;
    }
  return MARK_NONE;
}

static GArray *
new_spans (void)
{
  return g_array_new (FALSE, FALSE, sizeof (LsRange));
}

/* With @marks, which are by label, only the events that are @wanted. */
static void
add_spans (GArray *spans, const LsRow *row, const guint8 *marks, Mark wanted,
           GCancellable *cancellable)
{
  for (guint32 index = 0;
       index < ls_row_count_nodes (row, 0) && !g_cancellable_is_cancelled (cancellable); index++)
    {
      g_autoptr (LsBlock) block = ls_row_acquire_block (row, index);

      for (guint i = 0; block != NULL && i < block->count; i++)
        if (marks == NULL || marks[block->label[i]] == wanted)
          g_array_append_vals (spans, &(LsRange){ block->start_ns[i], block->end_ns[i] }, 1);
    }
}

/* Those of the longest row in that role. */
static GArray *
dup_row_spans (const LsCapture *capture, LsRowRole role, GCancellable *cancellable)
{
  GArray *spans = new_spans ();
  const LsRow *longest = NULL;

  for (guint32 id = 0; id < capture->rows->len; id++)
    {
      const LsRow *row = ls_capture_get_row (capture, id);

      if (row->role == role && (longest == NULL || row->n_events > longest->n_events))
        longest = row;
    }
  if (longest != NULL)
    add_spans (spans, longest, NULL, MARK_NONE, cancellable);
  return spans;
}

static int
compare_ends (gconstpointer one, gconstpointer other)
{
  gint64 difference_ns = ((const LsRange *) one)->end_ns - ((const LsRange *) other)->end_ns;

  return (difference_ns > 0) - (difference_ns < 0);
}

/* Those of the thread that has the most. */
static GArray *
dup_marked_spans (const LsCapture *capture, Mark wanted, GCancellable *cancellable)
{
  g_autofree guint8 *marks = g_new (guint8, capture->labels->len);
  GArray *most = new_spans ();
  gboolean has_any = FALSE;

  for (guint32 label = 0; label < capture->labels->len; label++)
    {
      marks[label] = (guint8) judge_name (ls_capture_get_name (capture, label));
      has_any |= marks[label] == wanted;
    }
  for (guint i = 0; has_any && i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);
      GArray *spans = new_spans ();

      for (guint row = 0;
           (lane->kind == LS_LANE_THREAD || lane->kind == LS_LANE_API) && row < lane->rows->len;
           row++)
        if (ls_row_role_has_slices (ls_lane_get_row (lane, row)->role))
          add_spans (spans, ls_lane_get_row (lane, row), marks, wanted, cancellable);
      g_array_unref (spans->len > most->len ? g_steal_pointer (&most) : g_steal_pointer (&spans));
      most = most ? most : spans;
    }
  g_array_sort (most, compare_ends);
  return most;
}

/* Adds each of @spans, or with @takes_gaps the time from its end to the next one's, unless that is
 * empty or overlaps the frame before. Takes over @spans. */
static void
add_frames (GArray *frames, GArray *spans, gboolean takes_gaps)
{
  gint64 end_ns = 0;

  for (guint i = takes_gaps ? 1 : 0; i < spans->len; i++)
    {
      LsRange frame = g_array_index (spans, LsRange, i);

      if (takes_gaps)
        frame.start_ns = g_array_index (spans, LsRange, i - 1).end_ns;
      if (frame.start_ns < end_ns || ls_range_length (frame) == 0)
        continue;
      g_array_append_val (frames, frame);
      end_ns = frame.end_ns;
    }
  g_array_unref (spans);
}

GArray *
ls_capture_dup_frame_spans (const LsCapture *capture, GCancellable *cancellable)
{
  GArray *frames = new_spans ();

  add_frames (frames, dup_row_spans (capture, LS_ROW_FRAMES, cancellable), FALSE);
  if (frames->len == 0)
    add_frames (frames, dup_marked_spans (capture, MARK_FRAME, cancellable), FALSE);
  if (frames->len == 0)
    add_frames (frames, dup_marked_spans (capture, MARK_PRESENT, cancellable), TRUE);
  if (frames->len == 0)
    add_frames (frames, dup_row_spans (capture, LS_ROW_VSYNCS, cancellable), TRUE);
  return frames;
}

guint
ls_frame_spans_count_started (const GArray *frames, gint64 time_ns)
{
  guint low = 0;

  for (guint high = frames->len; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (frames, LsRange, middle).start_ns <= time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}
