#include "widgets/notebook.h"

#define MARKERS_TYPE "a(xu)"

struct _LsNotebook
{
  GObject parent_instance;

  gint64 duration_ns;
  GPtrArray *notes;
  GPtrArray *saved;
  GPtrArray *earlier; /* these two are stacks of arrays of notes */
  GPtrArray *later;
  GPtrArray *begun; /* the notes as they were at ls_notebook_begin(), or NULL */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (LsNotebook, ls_notebook, G_TYPE_OBJECT)

static void
ls_notebook_finalize (GObject *object)
{
  LsNotebook *self = LS_NOTEBOOK (object);

  g_ptr_array_unref (self->notes);
  g_ptr_array_unref (self->saved);
  g_ptr_array_unref (self->earlier);
  g_ptr_array_unref (self->later);
  g_clear_pointer (&self->begun, g_ptr_array_unref);
  G_OBJECT_CLASS (ls_notebook_parent_class)->finalize (object);
}

static void
ls_notebook_class_init (LsNotebookClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_notebook_finalize;
  changed_signal = g_signal_new ("changed", LS_TYPE_NOTEBOOK, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
ls_notebook_init (LsNotebook *self)
{
  self->earlier = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->later = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
}

LsNotebook *
ls_notebook_new (const LsCapture *capture)
{
  LsNotebook *self = g_object_new (LS_TYPE_NOTEBOOK, NULL);

  self->duration_ns = capture->duration_ns;
  self->notes = g_ptr_array_ref (capture->notes);
  self->saved = g_ptr_array_ref (capture->notes);
  return self;
}

GPtrArray *
ls_notebook_get_notes (LsNotebook *self)
{
  return self->notes;
}

/* Takes over @notes. */
static void
show (LsNotebook *self, GPtrArray *notes)
{
  g_autoptr (GPtrArray) previous = self->notes;

  self->notes = notes;
  g_signal_emit (self, changed_signal, 0);
}

/* Makes a step of going from @before to @after, if they differ. */
static void
remember (LsNotebook *self, GPtrArray *before, const GPtrArray *after)
{
  if (ls_notes_equal (before, after))
    return;
  if (self->earlier->len == LS_NOTEBOOK_MAX_STEPS)
    g_ptr_array_remove_index (self->earlier, 0);
  g_ptr_array_add (self->earlier, g_ptr_array_ref (before));
  g_ptr_array_set_size (self->later, 0);
}

static void
change (LsNotebook *self, GPtrArray *notes)
{
  if (self->begun == NULL)
    remember (self, self->notes, notes);
  show (self, notes);
}

guint
ls_notebook_put (LsNotebook *self, const LsNote *note)
{
  GPtrArray *notes = ls_notes_dup_without (self->notes, note->number);
  const LsNote *added = ls_notes_add (notes, note);
  guint number = added ? added->number : 0;

  change (self, notes);
  return number;
}

void
ls_notebook_remove (LsNotebook *self, guint number)
{
  change (self, ls_notes_dup_without (self->notes, number));
}

void
ls_notebook_remove_all (LsNotebook *self)
{
  change (self, ls_notes_new ());
}

void
ls_notebook_begin (LsNotebook *self)
{
  ls_notebook_end (self, TRUE);
  self->begun = g_ptr_array_ref (self->notes);
}

void
ls_notebook_end (LsNotebook *self, gboolean keeps)
{
  g_autoptr (GPtrArray) before = g_steal_pointer (&self->begun);

  if (before != NULL && keeps)
    remember (self, before, self->notes);
  else if (before != NULL)
    show (self, g_steal_pointer (&before));
}

gboolean
ls_notebook_step (LsNotebook *self, int direction)
{
  GPtrArray *from = direction > 0 ? self->later : self->earlier;

  ls_notebook_end (self, TRUE);
  if (from->len == 0)
    return FALSE;
  g_ptr_array_add (direction > 0 ? self->earlier : self->later, g_ptr_array_ref (self->notes));
  show (self, g_ptr_array_steal_index (from, from->len - 1));
  return TRUE;
}

static GPtrArray *
dup_all_but_bare (const GPtrArray *notes)
{
  GPtrArray *others = ls_notes_dup_without (notes, 0);

  for (guint i = others->len; i-- > 0;)
    if (ls_note_is_bare (ls_notes_get (others, i)))
      g_ptr_array_remove_index (others, i);
  return others;
}

gboolean
ls_notebook_has_unsaved (LsNotebook *self)
{
  g_autoptr (GPtrArray) now = dup_all_but_bare (self->notes);
  g_autoptr (GPtrArray) saved = dup_all_but_bare (self->saved);

  return !ls_notes_equal (now, saved);
}

void
ls_notebook_mark_saved (LsNotebook *self, GPtrArray *notes)
{
  g_autoptr (GPtrArray) previous = self->saved;

  self->saved = g_ptr_array_ref (notes);
  g_signal_emit (self, changed_signal, 0);
}

static void
add_if_new (GPtrArray *notes, const LsNote *marker)
{
  if (ls_notes_find_at (notes, marker) == NULL)
    ls_notes_add (notes, marker);
}

void
ls_notebook_reset_markers (LsNotebook *self)
{
  GPtrArray *notes = dup_all_but_bare (self->notes);

  for (guint i = 0; i < self->saved->len; i++)
    if (ls_note_is_bare (ls_notes_get (self->saved, i)))
      add_if_new (notes, ls_notes_get (self->saved, i));
  change (self, notes);
}

void
ls_notebook_save_markers (LsNotebook *self, GVariantDict *state)
{
  GVariantBuilder markers;

  g_variant_builder_init (&markers, G_VARIANT_TYPE (MARKERS_TYPE));
  for (guint i = 0; i < self->notes->len; i++)
    {
      const LsNote *note = ls_notes_get (self->notes, i);
      const LsNote *saved = ls_notes_find_at (self->saved, note);

      /* Discarding the words on a saved marker leaves the marker. */
      if (ls_note_is_bare (note) || (saved != NULL && ls_note_is_bare (saved)))
        g_variant_builder_add (&markers, "(xu)", note->span.start_ns, note->number);
    }
  g_variant_dict_insert_value (state, LS_MARKERS_KEY, g_variant_builder_end (&markers));
}

void
ls_notebook_restore_markers (LsNotebook *self, GVariantDict *state)
{
  g_autoptr (GVariant) markers =
      g_variant_dict_lookup_value (state, LS_MARKERS_KEY, G_VARIANT_TYPE (MARKERS_TYPE));
  GPtrArray *notes = markers ? dup_all_but_bare (self->notes) : NULL;

  if (markers == NULL)
    return;
  for (gsize i = 0; i < MIN (g_variant_n_children (markers), LS_NOTES_MAX); i++)
    {
      LsNote marker = { LS_NOTE_MARKER };

      g_variant_get_child (markers, i, "(xu)", &marker.span.start_ns, &marker.number);
      marker.span.end_ns = marker.span.start_ns;
      if (marker.span.start_ns >= 0 && marker.span.start_ns <= self->duration_ns
          && marker.number > 0)
        add_if_new (notes, &marker);
    }
  show (self, notes);
}
