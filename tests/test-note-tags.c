/* Where the painter puts the notes' tags. */
#include "tests/support.h"
#include "widgets/paint/note-tags.h"
#include "widgets/paint/painter.h"

static const char *const words[] = {
  "a ", "stutter ", "<b>&amp; ", "שלום עולם ", "这里很慢", "\n", "WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW"
};

typedef struct
{
  LsCapture *capture;
  LsLayout *layout;
  LsLettering *lettering;
  LsScene scene;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->capture =
      ls_load_path (g_test_get_filename (G_TEST_DIST, "data", "small-game.json", NULL), NULL, NULL);
  self->layout = ls_layout_new (self->capture, 400);
  self->lettering = ls_lettering_new (LS_DEFAULT_FONT_FAMILY);
  self->scene = (LsScene){ .capture = self->capture,
                           .layout = self->layout,
                           .is_still = TRUE,
                           .notes = self->capture->notes,
                           .viewport = ls_viewport_make (self->capture->duration_ns, 1) };
  ls_scene_resize (&self->scene, 800, 450);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  ls_lettering_free (self->lettering);
  ls_layout_free (self->layout);
  ls_capture_unref (self->capture);
}

static void
add_random_note (LsCapture *capture, GRand *dice, int most_words)
{
  g_autoptr (GString) text = g_string_new ("x");
  LsNote note = { (LsNoteKind) g_rand_int_range (dice, 0, LS_N_NOTE_KINDS) };

  for (int count = g_rand_int_range (dice, 0, most_words); count > 0; count--)
    g_string_append (text, words[g_rand_int_range (dice, 0, G_N_ELEMENTS (words))]);
  note.text = text->str;
  note.span.start_ns = note.span.end_ns = g_rand_int_range (dice, 0, (gint32) capture->duration_ns);
  if (note.kind != LS_NOTE_MARKER)
    note.span.end_ns =
        g_rand_int_range (dice, (gint32) note.span.start_ns, (gint32) capture->duration_ns) + 1;
  if (note.kind == LS_NOTE_CALLOUT)
    note.row = (guint32) g_rand_int_range (dice, 0, (gint32) capture->rows->len);
  ls_notes_add (capture->notes, &note);
}

/* Returns how many have their words. */
static guint
check_tags (const Fixture *self)
{
  const LsScene *scene = &self->scene;
  g_autoptr (GArray) tags = ls_note_tags_new (scene, self->lettering);
  guint n_worded = 0;

  for (guint i = 0; i < tags->len; i++)
    {
      const LsNoteTag *tag = &g_array_index (tags, LsNoteTag, i);
      LsRect box = tag->box;

      if (box.width_px == 0)
        continue;
      n_worded += tag->text != NULL;
      g_assert_true (box.x_px >= scene->header_width_px
                     && box.x_px + box.width_px <= scene->width_px);
      g_assert_true (box.y_px >= LS_LANES_TOP_PX && box.y_px + box.height_px <= scene->height_px);
      g_assert_true (tag->text == NULL
                     || tag->text_extents.width + tag->badge_width_px < box.width_px);
      for (guint j = 0; j < i; j++)
        g_assert_false (ls_rects_overlap (box, g_array_index (tags, LsNoteTag, j).box));
    }
  return n_worded;
}

static void
test_few_keep_their_words (Fixture *self, gconstpointer data)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);

  for (int round = 0; round < 50; round++)
    {
      g_ptr_array_set_size (self->capture->notes, 0);
      for (int i = 0; i < 6; i++)
        add_random_note (self->capture, dice, round % 2 ? 4 : 80);
      g_assert_cmpuint (check_tags (self), ==, 6);
    }
}

static void
test_crowds (Fixture *self, gconstpointer data)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (2);

  for (guint count = 1; count <= LS_NOTES_MAX; count += count / 3 + 1)
    {
      while (self->capture->notes->len < count)
        add_random_note (self->capture, dice, 20);
      self->scene.is_still = g_rand_boolean (dice);
      self->scene.scroll_px = g_rand_int_range (dice, 0, 100);
      ls_scene_resize (&self->scene, g_rand_int_range (dice, 320, 2000),
                       g_rand_int_range (dice, LS_LANES_TOP_PX + 1, 900));
      check_tags (self);
    }
}

static LsNoteTag
find_only_tag (const Fixture *self)
{
  g_autoptr (GArray) tags = ls_note_tags_new (&self->scene, self->lettering);

  return tags->len > 0 ? g_array_index (tags, LsNoteTag, 0) : (LsNoteTag){ 0 };
}

static void
test_callout_follows (Fixture *self, gconstpointer data)
{
  LsLocatedEvent event = ls_test_find_event (self->capture, "Physics");
  LsRange span = { event.event.start_ns, event.event.end_ns };
  LsLocatedEvent found;
  LsRect subject;

  ls_notes_add (self->capture->notes, &(LsNote){ LS_NOTE_CALLOUT, 0, span, event.row->id });
  ls_viewport_fit (&self->scene.viewport, span, 1);
  ls_layout_pin (self->layout, event.row->lane, TRUE);
  subject = find_only_tag (self).subject;
  g_assert_true (ls_scene_find_event (&self->scene, subject.x_px + subject.width_px / 2.0,
                                      subject.y_px + subject.height_px / 2.0, &found));
  g_assert_cmpuint (found.id, ==, event.id);
  g_assert_false (find_only_tag (self).is_folded);

  ls_layout_pin (self->layout, event.row->lane, FALSE);
  ls_layout_fold_all (self->layout, TRUE);
  g_assert_true (find_only_tag (self).is_folded);
  ls_layout_hide (self->layout, event.row->lane, TRUE);
  g_assert_null (find_only_tag (self).note);
}

int
main (int argc, char **argv)
{
  ls_test_init (&argc, &argv);
  g_test_add ("/note-tags/few-keep-their-words", Fixture, NULL, set_up, test_few_keep_their_words,
              tear_down);
  g_test_add ("/note-tags/crowds", Fixture, NULL, set_up, test_crowds, tear_down);
  g_test_add ("/note-tags/callout-follows", Fixture, NULL, set_up, test_callout_follows, tear_down);
  return g_test_run ();
}
