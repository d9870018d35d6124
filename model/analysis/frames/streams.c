#include "model/analysis/frames/streams.h"

#include <glib/gi18n.h>

#include "model/analysis/frames/marks.h"
#include "model/analysis/frames/stored-frames.h"
#include "model/analysis/knowledge/call-kinds.h"
#include "model/analysis/profile/durations.h"
#include "model/base/text.h"

#define MAX_TITLE_CHARACTERS 120
/* Slices that cover this much of their time follow each other without a gap. */
#define MIN_GAPLESS_SHARE 0.9
/* Others make a loop if this many of them start within a factor of two of their usual distance. */
#define MIN_REGULAR_SHARE 0.75
#define MIN_LOOP_SLICES 4
#define ANDROID_STEP "Choreographer#doFrame"
#define ANDROID_CATEGORY "frame timeline"

static const char *const step_names[] = { "ProfilerStep", ANDROID_STEP, "Frame" };
static const char *const compositors[] = { "dwm.exe",      "surfaceflinger", "gnome-shell",
                                           "kwin_wayland", "kwin_x11",       "weston",
                                           "Xorg",         "gamescope",      NULL };

typedef struct
{
  const LsCapture *capture;
  GPtrArray *streams;
  GCancellable *cancellable;
} Listing;

const char *
ls_frame_source_get_id (LsFrameSource source)
{
  static const char *const ids[] = { "lane", "slices", "presents", "vsyncs" };

  return ids[source];
}

gsize
ls_frame_name_measure (const char *name)
{
  gsize length = strlen (name);
  gsize digits = length;
  gsize stem;

  while (digits > 0 && g_ascii_isdigit (name[digits - 1]))
    digits--;
  for (stem = digits; stem > 0 && (name[stem - 1] == ' ' || name[stem - 1] == '#');)
    stem--;
  return stem > 0 && stem < digits ? stem : length;
}

static gboolean
has_stem (const LsCapture *capture, guint32 label, gconstpointer stem)
{
  const char *name = ls_capture_get_name (capture, label);

  return *name == *(const char *) stem && g_str_has_prefix (name, stem)
         && ls_frame_name_measure (name) == strlen (stem);
}

static gboolean
is_present (const LsCapture *capture, guint32 label, gconstpointer data)
{
  return ls_capture_get_label (capture, label)->kind == LS_LABEL_API_CALL
         && ls_call_kind_of_name (ls_capture_get_name (capture, label)) == LS_CALL_PRESENT;
}

char *
ls_frame_choice_dup_for_slices (const LsLane *lane, const char *name)
{
  g_autofree char *stem = g_strndup (name, ls_frame_name_measure (name));

  if (lane == NULL)
    return g_strconcat ("slices:", stem, NULL);
  return g_strdup_printf ("slices@%u:%s",
                          lane->index - (lane->kind == LS_LANE_API && lane->index > 0), stem);
}

char *
ls_frame_choice_dup_for_lane (const LsLane *lane)
{
  return g_strdup_printf ("%s@%u", ls_frame_source_get_id (LS_FRAMES_OF_LANE), lane->index);
}

static void
free_stream (gpointer data)
{
  LsFrameStream *self = data;

  g_free (self->id);
  g_free (self->title);
  g_free (self->name);
  g_clear_pointer (&self->spans, g_array_unref);
  g_clear_pointer (&self->judged, g_array_unref);
  g_free (self);
}

static gboolean
is_compositor (const LsLane *lane)
{
  g_autofree char *program = g_path_get_basename (lane->group->name ? lane->group->name : "");

  for (const char *const *name = compositors; *name != NULL; name++)
    if (g_ascii_strcasecmp (program, *name) == 0)
      return TRUE;
  /* Whoever flips a whole display without a window. */
  return lane->kind == LS_LANE_FRAMES && lane->name != NULL
         && (g_str_has_prefix (lane->name, "Frames of display")
             || g_str_equal (lane->name, "Display"));
}

static char *
dup_title (const LsFrameStream *self)
{
  g_autofree char *lane = ls_lane_dup_title (self->lane);
  g_autofree char *group = ls_group_dup_title (self->lane->group);
  g_autofree char *title = NULL;

  if (self->name != NULL)
    /* Translators: the name of some slices, then that of their thread. */
    title = g_strdup_printf (_ ("%s on %s"), self->name, lane);
  else if (self->source == LS_FRAMES_OF_PRESENTS)
    title = g_strdup_printf (_ ("Present calls on %s"), lane);
  else
    title = g_strdup_printf ("%s · %s", group, lane);
  return ls_text_dup_line (title, MAX_TITLE_CHARACTERS);
}

/* Takes over @spans. */
static LsFrameStream *
add_stream (Listing *self, LsFrameSource source, const LsLane *lane, const char *name,
            GArray *spans)
{
  LsFrameStream *stream = g_new (LsFrameStream, 1);

  *stream = (LsFrameStream){ .source = source,
                             .lane = lane,
                             .name = g_strdup (name),
                             .spans = spans,
                             .is_compositor = is_compositor (lane) };
  if (spans != NULL)
    stream->n_frames = spans->len - (source != LS_FRAMES_OF_SLICES);
  stream->id = name ? ls_frame_choice_dup_for_slices (lane, name)
                    : g_strdup_printf ("%s@%u", ls_frame_source_get_id (source), lane->index);
  stream->title = dup_title (stream);
  g_ptr_array_add (self->streams, stream);
  return stream;
}

static gboolean
is_gapless (const GArray *spans)
{
  const LsRange *all = (const LsRange *) (gconstpointer) spans->data;
  double covered_ns = 0;

  for (guint i = 0; i < spans->len; i++)
    covered_ns += (double) ls_range_length (all[i]);
  return covered_ns >= MIN_GAPLESS_SHARE * (double) (all[spans->len - 1].end_ns - all[0].start_ns);
}

static gboolean
is_loop (const GArray *spans)
{
  const LsRange *all = (const LsRange *) (gconstpointer) spans->data;
  g_auto (LsDurations) distances = { 0 };
  guint n_regular = 0;
  gint64 usual_ns;

  if (spans->len < MIN_LOOP_SLICES)
    return FALSE;
  for (guint i = 1; i < spans->len; i++)
    ls_durations_add (&distances, all[i].start_ns - all[i - 1].start_ns);
  usual_ns = ls_durations_find_percentile (&distances, 50);
  for (guint i = 0; i + 1 < spans->len; i++)
    n_regular += ls_durations_get (&distances, i) >= usual_ns / 2
                 && ls_durations_get (&distances, i) / 2 <= usual_ns;
  return n_regular >= MIN_REGULAR_SHARE * (spans->len - 1);
}

/* Slices called @name, or present calls for NULL. Takes over @spans, and returns NULL for too few.
 */
static LsFrameStream *
add_marked (Listing *self, const LsLane *lane, const char *name, GArray *spans)
{
  gboolean are_presents = name == NULL || ls_call_kind_of_name (name) == LS_CALL_PRESENT;
  LsFrameStream *stream;

  if (spans->len <= (guint) are_presents)
    {
      g_array_unref (spans);
      return NULL;
    }
  stream = add_stream (self, are_presents ? LS_FRAMES_OF_PRESENTS : LS_FRAMES_OF_SLICES, lane, name,
                       spans);
  stream->is_on_demand =
      !are_presents
      && (g_str_equal (name, ANDROID_STEP) || (!is_gapless (spans) && !is_loop (spans)));
  return stream;
}

static void
add_of_threads (Listing *self, const char *name)
{
  g_autoptr (LsMarks) marks = ls_marks_new (self->capture, name ? has_stem : is_present, name);

  for (guint i = 0; marks != NULL && i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);

      if (lane->kind == LS_LANE_THREAD)
        add_marked (self, lane, name, ls_marks_dup_spans (marks, lane, self->cancellable));
    }
}

static void
add_of_row (Listing *self, const LsRow *row)
{
  LsEvent first;

  if (row->role == LS_ROW_FRAMES && row->depth == 0 && self->capture->surroundings == NULL)
    {
      LsFrameStream *stream = add_stream (self, LS_FRAMES_OF_LANE, row->lane, NULL, NULL);

      stream->n_frames = row->n_events;
      stream->is_on_demand =
          ls_capture_get_event (self->capture, ls_event_id (row, 0), &first)
          && g_str_equal (ls_capture_get_category (self->capture, first.label), ANDROID_CATEGORY);
    }
  else if (row->role == LS_ROW_VSYNCS && row->depth == 0)
    {
      g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (LsRange));

      ls_row_add_spans (row, spans, self->cancellable);
      if (spans->len > 1)
        add_stream (self, LS_FRAMES_OF_VSYNCS, row->lane, NULL, g_steal_pointer (&spans));
    }
}

static gboolean
has_frame_row (const LsLane *lane)
{
  for (guint i = 0; i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_FRAMES)
      return TRUE;
  return FALSE;
}

static void
add_stored (Listing *self)
{
  const GArray *stored = self->capture->surroundings->facts[LS_FACTS_OF_STREAMS];

  for (guint i = 0; i < stored->len; i++)
    {
      const LsStreamFacts *facts = &g_array_index (stored, LsStreamFacts, i);
      const LsLane *lane = ls_capture_get_named_lane (self->capture, facts->lane);
      LsFrameStream *stream;

      if (lane == NULL || (guint64) facts->source >= LS_FRAMES_OF_VSYNCS
          || (facts->source == LS_FRAMES_OF_LANE && !has_frame_row (lane)))
        continue;
      stream = add_stream (
          self, (LsFrameSource) facts->source, lane,
          facts->name ? ls_interner_get (self->capture->strings, (guint32) facts->name) : NULL,
          NULL);
      stream->judged = ls_capture_dup_stored_frames (self->capture, i);
      stream->n_frames = stream->judged->len;
      stream->is_on_demand = facts->is_on_demand != 0;
    }
}

static int
rank (const LsFrameStream *self)
{
  return self->source == LS_FRAMES_OF_VSYNCS
             ? 2 * LS_FRAMES_OF_VSYNCS
             : (int) self->source + (self->is_compositor ? LS_FRAMES_OF_VSYNCS : 0);
}

static int
compare_likelihood (gconstpointer first, gconstpointer second)
{
  const LsFrameStream *a = *(LsFrameStream *const *) first;
  const LsFrameStream *b = *(LsFrameStream *const *) second;

  if (rank (a) != rank (b))
    return rank (a) - rank (b);
  /* These keep the order that they had in the whole capture. */
  if (a->judged != NULL && b->judged != NULL)
    return 0;
  if (a->n_frames != b->n_frames)
    return a->n_frames > b->n_frames ? -1 : 1;
  return (a->lane->index > b->lane->index) - (a->lane->index < b->lane->index);
}

static const LsFrameStream *
look_up (const Listing *self, const char *id)
{
  for (guint i = 0; i < self->streams->len; i++)
    if (g_str_equal (((LsFrameStream *) g_ptr_array_index (self->streams, i))->id, id))
      return g_ptr_array_index (self->streams, i);
  return NULL;
}

static const LsFrameStream *
add_chosen_slices (Listing *self, const char *choice)
{
  const char *colon = g_str_has_prefix (choice, "slices") ? strchr (choice, ':') : NULL;
  const char *place = colon ? choice + strlen ("slices") : "";
  guint64 index = *place == '@' ? g_ascii_strtoull (place + 1, NULL, 10) : 0;
  g_autoptr (LsMarks) marks = colon ? ls_marks_new (self->capture, has_stem, colon + 1) : NULL;
  g_autoptr (GArray) most = NULL;
  g_autofree char *id = NULL;
  const LsLane *best = NULL;

  for (guint i = 0; marks != NULL && i < self->capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (self->capture, i);
      g_autoptr (GArray) spans = lane->kind != LS_LANE_API && (place == colon || i == index)
                                     ? ls_marks_dup_spans (marks, lane, self->cancellable)
                                     : NULL;

      /* A GPU lane may echo the steps of a thread. */
      if (spans == NULL
          || (most != NULL
              && spans->len + (lane->kind == LS_LANE_THREAD && best->kind != LS_LANE_THREAD)
                     <= most->len))
        continue;
      g_clear_pointer (&most, g_array_unref);
      most = g_steal_pointer (&spans);
      best = lane;
    }
  if (best == NULL)
    return NULL;
  id = ls_frame_choice_dup_for_slices (best, colon + 1);
  return look_up (self, id) ? look_up (self, id)
                            : add_marked (self, best, colon + 1, g_steal_pointer (&most));
}

GPtrArray *
ls_frame_streams_list (const LsCapture *capture, const char *choice, const LsFrameStream **chosen,
                       GCancellable *cancellable)
{
  Listing listing = { capture, g_ptr_array_new_with_free_func (free_stream), cancellable };

  for (guint32 id = 0; id < capture->rows->len; id++)
    add_of_row (&listing, ls_capture_get_row (capture, id));
  if (capture->surroundings != NULL)
    add_stored (&listing);
  else
    {
      for (gsize i = 0; i < G_N_ELEMENTS (step_names); i++)
        add_of_threads (&listing, step_names[i]);
      add_of_threads (&listing, NULL);
    }
  g_ptr_array_sort (listing.streams, compare_likelihood);
  *chosen = choice ? look_up (&listing, choice) : NULL;
  if (choice != NULL && *chosen == NULL)
    *chosen = add_chosen_slices (&listing, choice);
  return listing.streams;
}

GArray *
ls_frame_stream_dup_frames (const LsFrameStream *self)
{
  const LsRange *spans;
  gboolean takes_gaps;
  GArray *frames;

  if (self->judged != NULL)
    return g_array_copy (self->judged);
  if (self->spans == NULL)
    return ls_frames_list (self->lane, LS_RANGE_ALL);
  spans = (const LsRange *) (gconstpointer) self->spans->data;
  takes_gaps = !self->is_on_demand && !is_gapless (self->spans);
  frames = g_array_sized_new (FALSE, FALSE, sizeof (LsFrame), self->n_frames);
  for (guint i = 0; i < self->n_frames; i++)
    {
      gboolean is_cut = takes_gaps && i + 1 == self->spans->len;
      LsRange span = spans[i];
      LsFrame frame;

      if (self->source != LS_FRAMES_OF_SLICES)
        span = (LsRange){ spans[i].end_ns, spans[i + 1].end_ns };
      else if (takes_gaps && !is_cut)
        span.end_ns = spans[i + 1].start_ns;
      frame = ls_frame_make (span, is_cut ? LS_NOT_MEASURED : ls_range_length (span));
      g_array_append_val (frames, frame);
    }
  ls_frames_mark_stutters (frames);
  return frames;
}
