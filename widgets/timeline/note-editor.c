/* The popover in which a note is written. The note changes with every key, so that it shows as it
 * will look and a save or a close never misses a word; all of that is one step to undo. */
#include <glib/gi18n.h>

#include "config.h"
#include "widgets/timeline/timeline-private.h"

/* Leaves a tag of one line, and the event below it, in sight. */
#define CLEARANCE_PX 24

#define LS_TYPE_NOTE_EDITOR (ls_note_editor_get_type ())
G_DECLARE_FINAL_TYPE (LsNoteEditor, ls_note_editor, LS, NOTE_EDITOR, GtkPopover)

struct _LsNoteEditor
{
  GtkPopover parent_instance;

  LsTimeline *timeline; /* its parent */
  LsNotebook *notebook; /* NULL once the writing has ended */
  guint number;

  GtkLabel *heading; /* template children */
  GtkLabel *place;
  GtkTextView *text_view;
  GtkTextBuffer *buffer;
  GtkLabel *count;
};

G_DEFINE_FINAL_TYPE (LsNoteEditor, ls_note_editor, GTK_TYPE_POPOVER)

static void
end_writing (LsNoteEditor *self, gboolean keeps)
{
  g_autoptr (LsNotebook) notebook = g_steal_pointer (&self->notebook);

  if (notebook != NULL)
    ls_notebook_end (notebook, keeps);
}

static void
on_text_changed (LsNoteEditor *self)
{
  const LsNote *note =
      self->notebook ? ls_notes_find (ls_notebook_get_notes (self->notebook), self->number) : NULL;
  int n_characters = gtk_text_buffer_get_char_count (self->buffer);
  g_autofree char *count = g_strdup_printf ("%d / %d", n_characters, LS_NOTE_MAX_CHARACTERS);
  g_autofree char *text = NULL;
  LsNote edited;

  gtk_label_set_text (self->count, n_characters > LS_NOTE_MAX_CHARACTERS * 4 / 5 ? count : "");
  if (note == NULL)
    return;
  g_object_get (self->buffer, "text", &text, NULL);
  edited = *note;
  edited.text = g_strstrip (text);
  ls_notebook_put (self->notebook, &edited);
}

/* Lets in as much as fits, as one paragraph. */
static void
on_insert_text (GtkTextBuffer *buffer, GtkTextIter *place, const char *text, int size)
{
  glong room = MAX (LS_NOTE_MAX_CHARACTERS - gtk_text_buffer_get_char_count (buffer), 0);
  g_autofree char *accepted = g_strdelimit (
      g_utf8_substring (text, 0, MIN (room, g_utf8_strlen (text, size))), "\n\r\t", ' ');

  if (strlen (accepted) == (gsize) size && memcmp (accepted, text, (gsize) size) == 0)
    return;
  g_signal_stop_emission_by_name (buffer, "insert-text");
  gtk_text_buffer_insert (buffer, place, accepted, -1);
}

static gboolean
on_key_pressed (LsNoteEditor *self, guint keyval, guint keycode, GdkModifierType state,
                GtkEventController *keys)
{
  gboolean is_typing = gtk_widget_has_focus (GTK_WIDGET (self->text_view));
  gboolean is_enter =
      keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter || keyval == GDK_KEY_ISO_Enter;

  if (keyval != GDK_KEY_Escape && !(is_enter && is_typing))
    return GDK_EVENT_PROPAGATE;
  /* An input method may need either key to finish a word. */
  if (is_typing
      && gtk_text_view_im_context_filter_keypress (self->text_view,
                                                   gtk_event_controller_get_current_event (keys)))
    return GDK_EVENT_STOP;
  end_writing (self, is_enter);
  gtk_popover_popdown (GTK_POPOVER (self));
  return GDK_EVENT_STOP;
}

/* The window's own keys do not reach into a popover. */
static gboolean
finish_and_save (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  gtk_popover_popdown (GTK_POPOVER (widget));
  return gtk_widget_activate_action (widget, "win.save", NULL);
}

static void
on_remove (LsNoteEditor *self)
{
  if (self->notebook != NULL)
    ls_notebook_remove (self->notebook, self->number);
  gtk_popover_popdown (GTK_POPOVER (self));
}

static void
ls_note_editor_closed (GtkPopover *popover)
{
  LsNoteEditor *self = LS_NOTE_EDITOR (popover);

  end_writing (self, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->timeline));
}

static void
ls_note_editor_dispose (GObject *object)
{
  end_writing (LS_NOTE_EDITOR (object), TRUE);
  gtk_widget_dispose_template (GTK_WIDGET (object), LS_TYPE_NOTE_EDITOR);
  G_OBJECT_CLASS (ls_note_editor_parent_class)->dispose (object);
}

static void
ls_note_editor_class_init (LsNoteEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = ls_note_editor_dispose;
  GTK_POPOVER_CLASS (klass)->closed = ls_note_editor_closed;
  gtk_widget_class_add_binding (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, finish_and_save, NULL);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/note-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, LsNoteEditor, heading);
  gtk_widget_class_bind_template_child (widget_class, LsNoteEditor, place);
  gtk_widget_class_bind_template_child (widget_class, LsNoteEditor, text_view);
  gtk_widget_class_bind_template_child (widget_class, LsNoteEditor, buffer);
  gtk_widget_class_bind_template_child (widget_class, LsNoteEditor, count);
  gtk_widget_class_bind_template_callback (widget_class, on_text_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_insert_text);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
  gtk_widget_class_bind_template_callback (widget_class, on_remove);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
}

static void
ls_note_editor_init (LsNoteEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Where the note is once the view has come to rest. */
static GdkRectangle
locate (const LsTimeline *timeline, const LsNote *note)
{
  LsScene scene = timeline->scene;
  LsBand band = { 0 };
  double left_px;
  double right_px;
  int y_px = LS_LANES_TOP_PX;

  scene.viewport = ls_timeline_get_target (timeline);
  left_px = CLAMP (ls_scene_to_x (&scene, note->span.start_ns), scene.header_width_px,
                   scene.width_px - 1);
  right_px =
      CLAMP (ls_scene_to_x (&scene, note->span.end_ns), scene.header_width_px, scene.width_px - 1);
  if (note->kind == LS_NOTE_CALLOUT)
    {
      ls_layout_locate_row (scene.layout, ls_capture_get_row (scene.capture, note->row), &band);
      y_px = MAX (MIN (ls_scene_to_y (&scene, band.y_px), scene.height_px - CLEARANCE_PX),
                  LS_LANES_TOP_PX);
    }
  return (GdkRectangle){ (int) ((left_px + right_px) / 2), y_px, 1, CLEARANCE_PX };
}

/* The note's tag, if it has one that is not about to move. */
static GdkRectangle
choose_target (const LsTimeline *timeline, const LsNote *note)
{
  const GArray *boxes = timeline->scene.note_boxes;

  for (guint i = 0;
       i < boxes->len && ls_viewport_equal (&timeline->scene.viewport, &timeline->target); i++)
    {
      const LsNoteBox *tag = &g_array_index (boxes, LsNoteBox, i);

      if (tag->number == note->number && !ls_note_is_bare (note))
        return (GdkRectangle){ tag->box.x_px, tag->box.y_px, tag->box.width_px,
                               tag->box.height_px };
    }
  return locate (timeline, note);
}

static void
show_note (LsNoteEditor *self, const LsNote *note)
{
  GdkRectangle area = choose_target (self->timeline, note);
  g_autofree char *heading = ls_note_dup_title (note);
  g_autofree char *place = ls_note_dup_place (note, self->timeline->scene.capture);

  self->number = note->number;
  gtk_label_set_text (self->heading, heading);
  gtk_label_set_text (self->place, place);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->text_view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  heading, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, place, -1);
  gtk_text_buffer_set_text (self->buffer, note->text, -1);
  gtk_popover_set_pointing_to (GTK_POPOVER (self), &area);
}

void
ls_timeline_write_note (LsTimeline *self, const LsNote *place)
{
  LsNotebook *notebook = ls_selection_get_notebook (self->selection);
  const LsNote *present = place->number > 0 ? place : ls_notes_find_at (self->notes, place);
  LsNoteEditor *editor;
  guint number;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  g_clear_pointer (&self->note_editor, gtk_widget_unparent);
  ls_notebook_begin (notebook);
  number = present ? present->number : ls_timeline_add_note (self, place);
  if (number == 0)
    {
      ls_notebook_end (notebook, FALSE);
      return;
    }
  editor = g_object_new (LS_TYPE_NOTE_EDITOR, NULL);
  editor->timeline = self;
  show_note (editor, ls_notes_find (self->notes, number));
  editor->notebook = g_object_ref (notebook);
  self->note_editor = GTK_WIDGET (editor);
  /* The card of what is under the pointer would cover the new tag. */
  self->pointer_is_latest = FALSE;
  ls_timeline_update_hover (self);
  ls_timeline_set_current_note (self, number);
  gtk_widget_set_parent (self->note_editor, GTK_WIDGET (self));
  gtk_popover_popup (GTK_POPOVER (editor));
  gtk_widget_grab_focus (GTK_WIDGET (editor->text_view));
}
