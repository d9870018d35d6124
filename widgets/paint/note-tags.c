#include "widgets/paint/note-tags.h"

#include <math.h>

#include "model/base/units.h"

#define GAP_PX 3
#define STEP_PX 2
#define LEADER_PX 10
#define BAR_HEIGHT_PX 8
#define MIN_BAR_END_PX 10
#define FLAG_HEIGHT_PX 15
#define DIGIT_PX 6
#define MIN_SUBJECT_PX 4
#define MAX_DISTANCE_PX 280
/* Past these, a frame would spend its time on tags that nobody can read. */
#define MAX_TAGS 120
#define MAX_WORDED_TAGS 40
/* Of the lanes' area. */
#define MAX_COVERED_SHARE 0.22

/* A place costs the pixels of events that it covers, those of a GPU queue several times over, and
 * this much for each pixel that it is away from the ruler or its event. */
#define QUEUE_WEIGHT 4
#define RULER_DISTANCE_COST 40
#define EVENT_DISTANCE_COST 160
#define CROWDED_STEP_PX 12

/* How much of a text is shown. The last shows none. */
static const struct
{
  int width_px;
  int n_lines;
} sizes[] = { { 420, 8 }, { 420, 3 }, { 260, 2 }, { 160, 1 }, { 80, 1 }, { 0, 0 } };

#define FIRST_SCREEN_SIZE 1 /* where the pointer can ask for the rest */
#define LAST_SIZE (G_N_ELEMENTS (sizes) - 1)

typedef struct
{
  const LsScene *scene;
  LsLettering *lettering;
  LsRect room;
  GArray *taken;      /* LsRect */
  int *weights_above; /* by y: the summed weights of the lines of pixels above it */
  int step_px;

  /* The best place so far for one tag. */
  LsRect best;
  gint64 best_cost;
} Placing;

int
ls_note_measure_badge (const LsNote *note)
{
  return LS_FLAG_WIDTH_PX + (note->number > 99 ? DIGIT_PX : 0);
}

static int
to_column (const LsScene *scene, gint64 time_ns)
{
  return (int) CLAMP (floor (ls_scene_to_x (scene, time_ns)), scene->header_width_px,
                      scene->width_px - 1);
}

gboolean
ls_scene_has_note_in_view (const LsScene *scene, const LsNote *note)
{
  return ls_scene_to_x (scene, note->span.end_ns) >= scene->header_width_px - 0.5
         && ls_scene_to_x (scene, note->span.start_ns) <= scene->width_px + 0.5;
}

LsRect
ls_scene_locate_flag (const LsScene *scene, const LsNote *note)
{
  int x_px = to_column (scene, note->span.start_ns);
  int width_px = ls_note_measure_badge (note);

  return (LsRect){ x_px + width_px > scene->width_px ? x_px + 1 - width_px : x_px,
                   LS_LANES_TOP_PX - (LS_RULER_HEIGHT_PX + FLAG_HEIGHT_PX) / 2, width_px,
                   FLAG_HEIGHT_PX };
}

/* FALSE if there is nothing to show of it. */
static gboolean
locate_event (const LsScene *scene, LsNoteTag *tag)
{
  const LsRow *row = ls_capture_get_row (scene->capture, tag->note->row);
  LsRect *subject = &tag->subject;
  LsBand band;
  int ceiling_px;

  tag->is_folded = !ls_layout_locate_row (scene->layout, row, &band);
  if (band.y_px >= ls_layout_get_height (scene->layout)
      || ls_layout_is_hidden (scene->layout, ls_layout_get_owner (scene->layout, row->lane)))
    return FALSE;
  if (subject->width_px < MIN_SUBJECT_PX)
    *subject = (LsRect){ CLAMP (subject->x_px - 1, scene->header_width_px,
                                scene->width_px - MIN_SUBJECT_PX),
                         0, MIN_SUBJECT_PX };
  ceiling_px = band.y_px < ls_layout_get_fixed_height (scene->layout)
                   ? LS_LANES_TOP_PX
                   : ls_scene_get_scrolling_top (scene);
  band.y_px = ls_scene_to_y (scene, band.y_px);
  subject->y_px = CLAMP (band.y_px, ceiling_px, MAX (scene->height_px, ceiling_px));
  subject->height_px = MIN (band.y_px + band.height_px, scene->height_px) - subject->y_px;
  if (subject->height_px >= MIN (band.height_px, MIN_SUBJECT_PX))
    return TRUE;
  tag->beyond = band.y_px < ceiling_px ? -1 : 1;
  subject->height_px = 0;
  return TRUE;
}

static void
clear_tag (gpointer data)
{
  LsNoteTag *tag = data;

  g_clear_object (&tag->text);
  g_clear_pointer (&tag->length, g_free);
}

static GArray *
gather (const LsScene *scene)
{
  GArray *tags = g_array_new (FALSE, FALSE, sizeof (LsNoteTag));

  g_array_set_clear_func (tags, clear_tag);
  for (guint i = 0; scene->notes != NULL && i < scene->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (scene->notes, i);
      int left_px = to_column (scene, note->span.start_ns);
      LsNoteTag tag = { note,
                        { left_px, LS_LANES_TOP_PX,
                          to_column (scene, note->span.end_ns) - left_px + 1 },
                        .badge_width_px = ls_note_measure_badge (note) };

      if (!ls_note_is_bare (note) && ls_scene_has_note_in_view (scene, note)
          && (note->kind != LS_NOTE_CALLOUT || locate_event (scene, &tag)))
        g_array_append_val (tags, tag);
    }
  return tags;
}

/* Notes are anonymized whole, before anything is cut. */
static char *
dup_words (LsLettering *lettering, const LsNote *note)
{
  g_autofree char *text = g_strdup (ls_lettering_rewrite (lettering, note->text));

  return ls_note_dup_line (&(LsNote){ .text = text }, 0);
}

static void
set_text (const Placing *self, LsNoteTag *tag, gsize size, int room_px)
{
  if (tag->text == NULL)
    {
      g_autofree char *words = dup_words (self->lettering, tag->note);

      tag->text = ls_lettering_new_layout (self->lettering, LS_TEXT_REGULAR);
      pango_layout_set_auto_dir (tag->text, TRUE);
      pango_layout_set_wrap (tag->text, PANGO_WRAP_WORD_CHAR);
      pango_layout_set_ellipsize (tag->text, PANGO_ELLIPSIZE_END);
      pango_layout_set_text (tag->text, words, -1);
    }
  pango_layout_set_width (tag->text, CLAMP (room_px, 1, sizes[size].width_px) * PANGO_SCALE);
  pango_layout_set_height (tag->text, -sizes[size].n_lines);
  pango_layout_get_pixel_extents (tag->text, NULL, &tag->text_extents);
  tag->box.width_px += tag->text_extents.width + 2 * LS_TAG_PADDING_PX;
  if (pango_layout_get_line_count (tag->text) > 1)
    tag->box.height_px = tag->text_extents.height + LS_TAG_PADDING_PX;
}

/* A marker's tag must fit on one side of its line, and a range's should leave its bar in sight. */
static int
measure_room (const Placing *self, const LsNoteTag *tag)
{
  int before_px = tag->subject.x_px - self->room.x_px;
  int after_px = self->room.width_px - before_px - tag->subject.width_px;

  if (tag->note->kind == LS_NOTE_CALLOUT)
    return self->room.width_px - 2 * GAP_PX;
  return MAX (MAX (before_px, after_px), tag->subject.width_px - 2 * MIN_BAR_END_PX);
}

/* Gives the tag's box its width and height. */
static void
resize (const Placing *self, LsNoteTag *tag, gsize size)
{
  gboolean has_text =
      size < LAST_SIZE && tag->note->text[0] != '\0' && (tag->beyond == 0 || self->scene->is_still);

  tag->box = (LsRect){ 0, 0, tag->badge_width_px, LS_TAG_LINE_PX };
  if (size == LAST_SIZE)
    clear_tag (tag);
  else if (tag->note->kind == LS_NOTE_RANGE)
    {
      g_free (tag->length);
      tag->length = ls_format_duration (ls_range_length (tag->note->span));
      tag->length_width_px = (int) ceil (
          ls_lettering_measure (self->lettering, LS_TEXT_SMALL, tag->length, self->room.width_px));
      tag->box.width_px += tag->length_width_px + (has_text ? 1 : 2) * LS_TAG_PADDING_PX;
    }
  if (has_text)
    set_text (self, tag, size,
              measure_room (self, tag) - tag->box.width_px - 2 * LS_TAG_PADDING_PX - 1);
}

/* The largest at which the tags leave most of the lanes free. */
static gsize
choose_size (const Placing *self, GArray *tags)
{
  gsize size = self->scene->is_still ? 0 : FIRST_SCREEN_SIZE;

  for (; size < LAST_SIZE && tags->len <= MAX_WORDED_TAGS; size++)
    {
      double left = MAX_COVERED_SHARE * self->room.width_px * self->room.height_px;

      for (guint i = 0; i < tags->len && left >= 0; i++)
        {
          LsNoteTag *tag = &g_array_index (tags, LsNoteTag, i);

          resize (self, tag, size);
          left -= (double) tag->box.width_px * tag->box.height_px;
        }
      if (left >= 0)
        return size;
    }
  return LAST_SIZE;
}

static gboolean
is_free (const Placing *self, LsRect box)
{
  LsRect room = self->room;
  LsRect padded = { box.x_px - GAP_PX, box.y_px - GAP_PX, box.width_px + 2 * GAP_PX,
                    box.height_px + 2 * GAP_PX };

  if (box.x_px < room.x_px || box.x_px + box.width_px > room.x_px + room.width_px
      || box.y_px < room.y_px || box.y_px + box.height_px > room.y_px + room.height_px)
    return FALSE;
  for (guint i = 0; i < self->taken->len; i++)
    if (ls_rects_overlap (padded, g_array_index (self->taken, LsRect, i)))
      return FALSE;
  return TRUE;
}

static int *
dup_weights_above (const LsScene *scene)
{
  int *sums = g_new0 (int, MAX (scene->height_px, 0) + 1);

  for (int y_px = LS_LANES_TOP_PX; y_px < scene->height_px; y_px++)
    {
      const LsLayoutItem *item = ls_scene_find_item (scene, y_px);
      const LsRow *row =
          item ? ls_layout_item_find_row (item, ls_scene_to_layout_y (scene, y_px)) : NULL;

      sums[y_px + 1] = sums[y_px] + (row == NULL ? 0 : row->role == LS_ROW_JOBS ? QUEUE_WEIGHT : 1);
    }
  return sums;
}

/* Of places that cost the same, the first wins. */
static void
offer (Placing *self, const LsNoteTag *tag, int x_px, int y_px, int distance_cost)
{
  LsRect box = { x_px, y_px, tag->box.width_px, tag->box.height_px };
  gint64 cost;

  if (y_px < 0 || y_px + box.height_px > self->scene->height_px)
    return;
  cost = distance_cost
         + (gint64) box.width_px
               * (self->weights_above[y_px + box.height_px] - self->weights_above[y_px]);
  if (cost < self->best_cost && is_free (self, box))
    {
      self->best = box;
      self->best_cost = cost;
    }
}

/* Where a tag starts that is as near as it can be to having its middle at @x_px. */
static int
center (const Placing *self, const LsNoteTag *tag, int x_px)
{
  return MAX (MIN (x_px - tag->box.width_px / 2,
                   self->room.x_px + self->room.width_px - tag->box.width_px - GAP_PX),
              self->room.x_px + GAP_PX);
}

static void
offer_at_marker (Placing *self, const LsNoteTag *tag, int distance_px)
{
  int y_px = self->room.y_px + distance_px;

  offer (self, tag, tag->subject.x_px, y_px, distance_px * RULER_DISTANCE_COST);
  offer (self, tag, tag->subject.x_px + 1 - tag->box.width_px, y_px,
         distance_px * RULER_DISTANCE_COST);
}

static LsRect
make_bar (const LsNoteTag *tag, int tag_y_px)
{
  return (LsRect){ tag->subject.x_px, tag_y_px + (LS_TAG_LINE_PX - BAR_HEIGHT_PX) / 2,
                   tag->subject.width_px, BAR_HEIGHT_PX };
}

/* On its bar where that still shows at both ends, and else beside it. */
static void
offer_at_range (Placing *self, const LsNoteTag *tag, int distance_px)
{
  int y_px = self->room.y_px + distance_px;
  int cost = distance_px * RULER_DISTANCE_COST;
  LsRect bar = make_bar (tag, y_px);
  /* Ranges that follow each other share a line. */
  LsRect inner = { bar.x_px + GAP_PX + 1, bar.y_px, bar.width_px - 2 * GAP_PX - 2, bar.height_px };

  if (inner.width_px > 0 && !is_free (self, inner))
    return;
  if (bar.width_px >= tag->box.width_px + 2 * MIN_BAR_END_PX)
    offer (self, tag, center (self, tag, bar.x_px + bar.width_px / 2), y_px, cost);
  offer (self, tag, bar.x_px + bar.width_px - 1, y_px, cost);
  offer (self, tag, bar.x_px + 1 - tag->box.width_px, y_px, cost);
}

/* Above the event by choice, as what encloses it says less than what is inside it. */
static void
offer_at_event (Placing *self, const LsNoteTag *tag, int distance_px)
{
  LsRect event = tag->subject;
  int x_px = event.x_px + event.width_px / 2;
  int width_px = tag->box.width_px;
  int leader_px = LEADER_PX + distance_px;
  int cost = distance_px * EVENT_DISTANCE_COST;
  int level_px = MAX (MIN (event.y_px, self->room.y_px + self->room.height_px - tag->box.height_px),
                      self->room.y_px);
  const int columns[] = { x_px - tag->badge_width_px / 2, center (self, tag, x_px),
                          x_px + tag->badge_width_px / 2 - width_px };
  const int rows[] = { event.y_px - leader_px - tag->box.height_px,
                       event.y_px + event.height_px + leader_px };

  for (gsize row = tag->beyond < 0; row < G_N_ELEMENTS (rows); row++)
    for (gsize column = 0; column < G_N_ELEMENTS (columns); column++)
      offer (self, tag, columns[column], rows[row], cost);
  if (tag->beyond != 0)
    return;
  offer (self, tag, event.x_px + event.width_px + leader_px, level_px, cost);
  offer (self, tag, event.x_px - leader_px - width_px, level_px, cost);
}

static gboolean
find_place (Placing *self, const LsNoteTag *tag)
{
  static void (*const offers[LS_N_NOTE_KINDS]) (
      Placing *, const LsNoteTag *, int) = { offer_at_marker, offer_at_range, offer_at_event };

  self->best_cost = G_MAXINT64;
  for (int distance_px = 0; distance_px <= MAX_DISTANCE_PX
                            && (gint64) distance_px * RULER_DISTANCE_COST < self->best_cost;
       distance_px += self->step_px)
    offers[tag->note->kind](self, tag, distance_px);
  return self->best_cost < G_MAXINT64;
}

static void
place (Placing *self, LsNoteTag *tag, gsize size)
{
  for (; size <= LAST_SIZE && self->taken->len < 2 * MAX_TAGS; size++)
    {
      resize (self, tag, size);
      if (!find_place (self, tag))
        continue;
      tag->box = self->best;
      g_array_append_val (self->taken, tag->box);
      if (tag->note->kind == LS_NOTE_RANGE)
        {
          tag->subject = make_bar (tag, tag->box.y_px);
          g_array_append_val (self->taken, tag->subject);
        }
      return;
    }
  tag->box = (LsRect){ 0 };
}

GArray *
ls_note_tags_new (const LsScene *scene, LsLettering *lettering)
{
  static const LsNoteKind order[] = { LS_NOTE_RANGE, LS_NOTE_MARKER, LS_NOTE_CALLOUT };
  GArray *tags = gather (scene);
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (LsRect));
  g_autofree int *weights_above = tags->len > 0 ? dup_weights_above (scene) : NULL;
  Placing self = { scene,
                   lettering,
                   { scene->header_width_px, LS_LANES_TOP_PX + GAP_PX - 1,
                     scene->width_px - scene->header_width_px,
                     scene->height_px - LS_LANES_TOP_PX - GAP_PX },
                   taken,
                   weights_above,
                   tags->len > MAX_WORDED_TAGS ? CROWDED_STEP_PX : STEP_PX };
  gsize size = choose_size (&self, tags);

  for (guint i = 0; i < MIN (tags->len, MAX_TAGS); i++)
    if (g_array_index (tags, LsNoteTag, i).note->kind == LS_NOTE_CALLOUT)
      g_array_append_val (taken, g_array_index (tags, LsNoteTag, i).subject);
  for (gsize turn = 0; turn < G_N_ELEMENTS (order); turn++)
    for (guint i = 0; i < tags->len; i++)
      if (g_array_index (tags, LsNoteTag, i).note->kind == order[turn])
        place (&self, &g_array_index (tags, LsNoteTag, i), size);
  return tags;
}
