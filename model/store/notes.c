#include "model/store/notes.h"

#include <glib/gi18n.h>

#include "model/base/text.h"

static void
clear_note (gpointer note)
{
  g_free (((LsNote *) note)->text);
}

/* Arrays share their notes, which makes a long history of edits cheap. */
static void
release_note (gpointer note)
{
  g_atomic_rc_box_release_full (note, clear_note);
}

GPtrArray *
ls_notes_new (void)
{
  return g_ptr_array_new_with_free_func (release_note);
}

/* @wish if it is free, or else the lowest that is. There must be one. */
static guint
choose_number (const GPtrArray *notes, guint wish)
{
  guint8 is_taken[LS_NOTES_MAX + 1] = { TRUE };
  guint number = 1;

  for (guint i = 0; i < notes->len; i++)
    is_taken[ls_notes_get (notes, i)->number] = TRUE;
  if (wish <= LS_NOTES_MAX && !is_taken[wish])
    return wish;
  while (number < LS_NOTES_MAX && is_taken[number])
    number++;
  return number;
}

static gboolean
comes_before (const LsNote *one, const LsNote *other)
{
  return one->span.start_ns != other->span.start_ns ? one->span.start_ns < other->span.start_ns
                                                    : one->number < other->number;
}

const LsNote *
ls_notes_add (GPtrArray *notes, const LsNote *note)
{
  guint index = notes->len;
  LsNote *copy;

  if (notes->len >= LS_NOTES_MAX)
    return NULL;
  copy = g_atomic_rc_box_new (LsNote);
  *copy = *note;
  copy->number = choose_number (notes, note->number);
  copy->text = g_utf8_make_valid (note->text ? note->text : "", -1);
  if (g_utf8_strlen (copy->text, -1) > LS_NOTE_MAX_CHARACTERS)
    *g_utf8_offset_to_pointer (copy->text, LS_NOTE_MAX_CHARACTERS) = '\0';
  while (index > 0 && comes_before (copy, ls_notes_get (notes, index - 1)))
    index--;
  g_ptr_array_insert (notes, (int) index, copy);
  return copy;
}

GPtrArray *
ls_notes_dup_without (const GPtrArray *notes, guint number)
{
  GPtrArray *others = ls_notes_new ();

  for (guint i = 0; i < notes->len; i++)
    if (ls_notes_get (notes, i)->number != number)
      g_ptr_array_add (others, g_atomic_rc_box_acquire (notes->pdata[i]));
  return others;
}

const LsNote *
ls_notes_find (const GPtrArray *notes, guint number)
{
  for (guint i = 0; i < notes->len; i++)
    if (ls_notes_get (notes, i)->number == number)
      return ls_notes_get (notes, i);
  return NULL;
}

static gboolean
have_one_place (const LsNote *one, const LsNote *other)
{
  return one->kind == other->kind && one->span.start_ns == other->span.start_ns
         && one->span.end_ns == other->span.end_ns && one->row == other->row;
}

const LsNote *
ls_notes_find_at (const GPtrArray *notes, const LsNote *place)
{
  for (guint i = 0; i < notes->len; i++)
    if (have_one_place (ls_notes_get (notes, i), place))
      return ls_notes_get (notes, i);
  return NULL;
}

gboolean
ls_notes_equal (const GPtrArray *one, const GPtrArray *other)
{
  gboolean is_equal = one->len == other->len;

  for (guint i = 0; is_equal && i < one->len; i++)
    {
      const LsNote *a = ls_notes_get (one, i);
      const LsNote *b = ls_notes_get (other, i);

      is_equal = have_one_place (a, b) && a->number == b->number && g_str_equal (a->text, b->text);
    }
  return is_equal;
}

const char *
ls_note_kind_get_id (LsNoteKind kind)
{
  static const char *const ids[LS_N_NOTE_KINDS] = { "marker", "range", "callout" };

  return ids[kind];
}

const char *
ls_note_kind_get_title (LsNoteKind kind)
{
  static const char *const titles[LS_N_NOTE_KINDS] = { N_ ("Marker"), N_ ("Range"),
                                                       N_ ("Callout") };

  return _ (titles[kind]);
}

char *
ls_note_dup_line (const LsNote *self, gsize max_characters)
{
  g_autofree char *flat = g_strdelimit (g_strdup (self->text), "\n\t", ' ');

  return ls_text_dup_line (flat, max_characters);
}
