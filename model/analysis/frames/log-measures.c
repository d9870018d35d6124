/* A frame log's columns are the arguments of its frames. */
#include <math.h>

#include "model/analysis/frames/measures.h"
#include "model/analysis/frames/verdicts.h"
#include "model/analysis/profile/durations.h"
#include "model/base/json-scan.h"

#define NS_PER_MS 1e6
#define MAX_COLUMN_VALUE 1e9
#define REFRESH_TOLERANCE 0.03
/* A present may block for the GPU work of a frame that many earlier. */
#define MAX_FRAMES_IN_FLIGHT 3

typedef enum
{
  BETWEEN_PRESENTS,
  BETWEEN_STARTS,
  IN_PRESENT,
  CPU_WAIT,
  GPU_BUSY,
  UNTIL_RENDERED,
  BETWEEN_DISPLAYS,
  DISPLAYED,
  COMPILE,
  SYNC_INTERVAL,
  GPU_LOAD,
  CPU_LOAD,
  N_COLUMNS
} Column;

static const char *const keys[N_COLUMNS] = { "MsBetweenPresents",
                                             "MsBetweenAppStart",
                                             "MsInPresentAPI",
                                             "MsCPUWait",
                                             "MsGPUBusy",
                                             "MsRenderPresentLatency",
                                             "MsBetweenDisplayChange",
                                             "DisplayedTime",
                                             "MsPSOCompileTime",
                                             "SyncInterval",
                                             "gpu_load",
                                             "cpu_load" };

/* Negative where a column was not measured. */
typedef struct
{
  double values[N_COLUMNS];
} Row;

/* Keeps the last page of arguments. */
typedef struct
{
  const LsCapture *capture;
  const LsArgsPage *page;
  char *text;
  GPtrArray *entries;
} Reader;

static void
clear_reader (Reader *self)
{
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, clear_reader)

static const char *
find_entry (Reader *self, guint32 args)
{
  const LsArgsPage *page = args > 0 ? ls_capture_find_args_page (self->capture, args) : NULL;
  gsize size;

  if (page == NULL)
    return "";
  if (page != self->page)
    {
      clear_reader (self);
      self->page = page;
      self->text = ls_capture_read_args_page (self->capture, page, &size);
      self->entries = g_ptr_array_new ();
      for (gsize at = 0; at < size; at += strlen (self->text + at) + 1)
        g_ptr_array_add (self->entries, self->text + at);
    }
  return args - page->first < self->entries->len ? self->entries->pdata[args - page->first] : "";
}

static Row
read_row (Reader *self, guint32 args)
{
  const char *text = find_entry (self, args);
  LsJsonValue object = { text, (guint32) strlen (text),
                         *text == '{' ? LS_JSON_OBJECT : LS_JSON_ABSENT };
  Row row;

  for (guint column = 0; column < N_COLUMNS; column++)
    row.values[column] = LS_NOT_MEASURED;
  for (LsJsonIter iter = ls_json_iterate (&object); ls_json_iter_next (&iter);)
    for (guint column = 0; column < N_COLUMNS && iter.value.type == LS_JSON_WORD; column++)
      if (strncmp (keys[column], iter.key.text, iter.key.length) == 0
          && keys[column][iter.key.length] == '\0')
        {
          double value = g_ascii_strtod (iter.value.text, NULL);

          row.values[column] = value >= 0 && value <= MAX_COLUMN_VALUE ? value : LS_NOT_MEASURED;
          break;
        }
  return row;
}

static const LsRow *
get_frame_row (const LsLane *lane)
{
  guint index = 0;

  while (ls_lane_get_row (lane, index)->role != LS_ROW_FRAMES)
    index++;
  return ls_lane_get_row (lane, index);
}

gboolean
ls_frame_lane_is_log (const LsLane *lane)
{
  const LsRow *frames = get_frame_row (lane);
  g_auto (Reader) reader = { frames->capture };
  LsEvent event;
  Row row;

  /* Sensors are often not yet read for the first frames. */
  if (!ls_capture_get_event (frames->capture, ls_event_id (frames, frames->n_events - 1), &event))
    return FALSE;
  row = read_row (&reader, event.args);
  for (guint column = 0; column < N_COLUMNS; column++)
    if (row.values[column] >= 0)
      return TRUE;
  return FALSE;
}

static gint64
to_ns (double value_ms)
{
  return value_ms < 0 ? LS_NOT_MEASURED : llround (value_ms * NS_PER_MS);
}

static double
choose (const Row *row, Column first, Column second)
{
  return row->values[row->values[first] >= 0 ? first : second];
}

/* What a frame's row says that concerns other frames too. */
typedef struct
{
  gint64 shown_ns; /* for each refresh that it asked for; 0 without vsync */
  gint64 pace_ns;  /* of its own Present call */
  gboolean ends_at_present;
} Timing;

/* Returns how long it was shown. */
static gint64
measure_frame (LsFrame *frame, const Row *row)
{
  double interval = row->values[SYNC_INTERVAL];

  if (frame->frame_ns <= 0)
    return 0;
  frame->gpu_ns = to_ns (row->values[GPU_BUSY]);
  if (frame->gpu_ns >= 0)
    frame->gpu_share = (float) ((double) frame->gpu_ns / (double) frame->frame_ns);
  else if (row->values[GPU_LOAD] > 0)
    frame->gpu_share = (float) (row->values[GPU_LOAD] / 100);
  else if (interval == 0
           && to_ns (row->values[UNTIL_RENDERED]) >= MAX (frame->frame_ns, frame->median_ns))
    frame->signs |= LS_FRAME_BACKLOGGED;
  if (interval < 1)
    return 0;
  if (interval == 1)
    frame->signs |= LS_FRAME_SYNCED;
  return MAX (to_ns (choose (row, BETWEEN_DISPLAYS, DISPLAYED) / interval), 0);
}

/* The time between two presents holds the call before, and not the frame's own. */
static void
share_out_presents (GArray *frames, const Timing *timings)
{
  for (guint i = 0; i < frames->len; i++)
    {
      LsFrame *frame = ls_frames_get (frames, i);
      gint64 pace_ns = timings[i - (i > 0 && timings[i].ends_at_present)].pace_ns;

      if (frame->frame_ns <= 0 || pace_ns < 0)
        continue;
      frame->pace_ns = MIN (pace_ns, frame->frame_ns);
      frame->cpu_ns = frame->frame_ns - frame->pace_ns;
    }
}

/* Presents jitter under vsync, while the display keeps its beat. */
static void
mark_refreshes (GArray *frames, const Timing *timings)
{
  g_auto (LsDurations) durations = { 0 };
  gint64 refresh_ns;

  for (guint i = 0; i < frames->len; i++)
    if (timings[i].shown_ns > 0)
      ls_durations_add (&durations, timings[i].shown_ns);
  if (ls_durations_count (&durations) < LS_MIN_STEADY_FRAMES)
    return;
  refresh_ns = ls_durations_find_percentile (&durations, 50);
  for (guint i = 0; ls_is_refresh_period (refresh_ns) && i < frames->len; i++)
    if ((double) ABS (timings[i].shown_ns - refresh_ns) <= REFRESH_TOLERANCE * (double) refresh_ns)
      ls_frames_get (frames, i)->signs |= LS_FRAME_ON_REFRESH;
}

/* A frame that is long for its time in Present takes the share of the work that it waited for. */
static void
follow_backlog (GArray *frames)
{
  for (guint i = 0; i < frames->len; i++)
    {
      LsFrame *frame = ls_frames_get (frames, i);

      for (guint back = 1; frame->gpu_ns >= 0 && frame->pace_ns > frame->cpu_ns
                           && back <= MIN (i, MAX_FRAMES_IN_FLIGHT);
           back++)
        {
          const LsFrame *earlier = ls_frames_get (frames, i - back);

          if (earlier->gpu_ns > earlier->frame_ns)
            frame->gpu_share = MAX (frame->gpu_share,
                                    (float) ((double) earlier->gpu_ns / (double) frame->frame_ns));
        }
    }
}

static void
mark_generated (GArray *frames, guint index)
{
  for (guint i = index - MIN (index, 1); i < MIN (index + 2, frames->len); i++)
    ls_frames_get (frames, i)->signs |= LS_FRAME_GENERATED;
}

typedef struct
{
  guint32 args;
  guint32 frame;
} Entry;

static int
compare_args (gconstpointer a, gconstpointer b)
{
  return (((const Entry *) a)->args > ((const Entry *) b)->args)
         - (((const Entry *) a)->args < ((const Entry *) b)->args);
}

/* In the order of their arguments. Equal rows share those, so the frames' own order would jump
 * from page to page. */
static GArray *
list_entries (GArray *frames, const LsRow *source)
{
  GArray *entries = g_array_sized_new (FALSE, FALSE, sizeof (Entry), frames->len);

  for (guint32 index = 0; index < ls_row_count_nodes (source, 0); index++)
    {
      g_autoptr (LsBlock) block = ls_row_acquire_block (source, index);
      g_autofree LsEvent *events = block ? ls_block_dup_events (block) : NULL;

      for (guint i = 0; events != NULL && i < block->count && entries->len < frames->len; i++)
        {
          Entry entry = { events[i].args, entries->len };

          if (g_str_equal (ls_capture_get_name (source->capture, events[i].label),
                           "Generated frame"))
            mark_generated (frames, entry.frame);
          g_array_append_val (entries, entry);
        }
    }
  g_array_sort (entries, compare_args);
  return entries;
}

void
ls_frames_measure_log (GArray *frames, const LsLane *lane, GCancellable *cancellable)
{
  const LsRow *source = get_frame_row (lane);
  g_auto (Reader) reader = { source->capture };
  g_autoptr (GArray) entries = list_entries (frames, source);
  g_autofree Timing *timings = g_new0 (Timing, frames->len + 1);
  Row row = read_row (&reader, 0);
  guint32 args = 0;

  for (guint i = 0; i < entries->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      Entry entry = g_array_index (entries, Entry, i);
      Timing *timing = &timings[entry.frame];

      if (entry.args != args)
        row = read_row (&reader, args = entry.args);
      timing->shown_ns = measure_frame (ls_frames_get (frames, entry.frame), &row);
      timing->ends_at_present = row.values[BETWEEN_PRESENTS] >= 0;
      timing->pace_ns = to_ns (timing->ends_at_present ? choose (&row, IN_PRESENT, CPU_WAIT)
                                                       : choose (&row, CPU_WAIT, IN_PRESENT));
    }
  share_out_presents (frames, timings);
  mark_refreshes (frames, timings);
  follow_backlog (frames);
}

gint64
ls_frame_read_compile_time (const LsFrame *frame, const LsLane *lane)
{
  const LsRow *source = get_frame_row (lane);
  guint32 index = ls_row_find_block (source, frame->start_ns);
  g_autoptr (LsBlock) block =
      index < ls_row_count_nodes (source, 0) ? ls_row_acquire_block (source, index) : NULL;
  guint position = block ? ls_block_count_started (block, frame->start_ns) : 0;
  g_auto (Reader) reader = { source->capture };
  Row row;

  if (block == NULL || position >= block->count)
    return 0;
  row = read_row (&reader, ls_block_get_event (block, position).args);
  return MAX (to_ns (row.values[COMPILE]), 0);
}
