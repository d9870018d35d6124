#include "widgets/paint/note-tags.h"

#include <math.h>

#include "model/base/units.h"
#include "widgets/paint/tag-placer.h"

#define FLAG_HEIGHT_PX 15
#define DIGIT_PX 6
#define MIN_SUBJECT_PX 4
/* Past these, a frame would spend its time on tags that nobody can read. */
#define MAX_TAGS 120
#define MAX_WORDED_TAGS 40
/* Of the lanes' area. A picture gives more, as what it cuts off cannot be read elsewhere. */
#define MAX_COVERED_SHARE 0.22
#define MAX_STILL_COVERED_SHARE 0.42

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
} Sizing;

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
set_text (const Sizing *self, LsNoteTag *tag, gsize size, int room_px)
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
measure_room (const Sizing *self, const LsNoteTag *tag)
{
  int before_px = tag->subject.x_px - self->room.x_px;
  int after_px = self->room.width_px - before_px - tag->subject.width_px;

  if (tag->note->kind == LS_NOTE_CALLOUT)
    return self->room.width_px - 2 * LS_TAG_GAP_PX;
  return MAX (MAX (before_px, after_px), tag->subject.width_px - 2 * LS_TAG_BAR_END_PX);
}

/* Gives the tag's box its width and height. */
static void
resize (const Sizing *self, LsNoteTag *tag, gsize size)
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
choose_size (const Sizing *self, GArray *tags)
{
  gsize size = self->scene->is_still ? 0 : FIRST_SCREEN_SIZE;

  for (; size < LAST_SIZE && tags->len <= MAX_WORDED_TAGS; size++)
    {
      double left = (self->scene->is_still ? MAX_STILL_COVERED_SHARE : MAX_COVERED_SHARE)
                    * self->room.width_px * self->room.height_px;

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
place (const Sizing *self, LsTagPlacer *placer, LsNoteTag *tag, gsize size)
{
  for (; size <= LAST_SIZE; size++)
    {
      resize (self, tag, size);
      if (ls_tag_placer_place (placer, tag))
        return TRUE;
    }
  return FALSE;
}

GArray *
ls_note_tags_new (const LsScene *scene, LsLettering *lettering)
{
  /* Those with the least choice come first. */
  static const LsNoteKind order[] = { LS_NOTE_CALLOUT, LS_NOTE_RANGE, LS_NOTE_MARKER };
  GArray *tags = gather (scene);
  Sizing self = { scene,
                  lettering,
                  { scene->header_width_px, LS_LANES_TOP_PX + LS_TAG_GAP_PX - 1,
                    scene->width_px - scene->header_width_px,
                    scene->height_px - LS_LANES_TOP_PX - LS_TAG_GAP_PX } };
  g_autoptr (LsTagPlacer) placer =
      ls_tag_placer_new (scene, self.room, tags->len > MAX_WORDED_TAGS);
  gsize size = choose_size (&self, tags);
  guint n_tried = 0;

  for (guint i = 0; i < MIN (tags->len, MAX_TAGS); i++)
    if (g_array_index (tags, LsNoteTag, i).note->kind == LS_NOTE_CALLOUT)
      ls_tag_placer_reserve (placer, g_array_index (tags, LsNoteTag, i).subject);
  for (gsize turn = 0; turn < G_N_ELEMENTS (order); turn++)
    for (guint i = 0; i < tags->len; i++)
      {
        LsNoteTag *tag = &g_array_index (tags, LsNoteTag, i);

        if (tag->note->kind == order[turn]
            && (n_tried++ >= MAX_TAGS || !place (&self, placer, tag, size)))
          tag->box = (LsRect){ 0 };
      }
  return tags;
}
