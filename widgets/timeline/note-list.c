/* A button in the corner of the ruler, there while there are notes, which opens a list of them. */
#include <glib/gi18n.h>

#include "widgets/timeline/timeline-private.h"

#define TEXT_CHARACTERS 42
#define MAX_LIST_HEIGHT_PX 380

#define LS_TYPE_NOTE_LIST (ls_note_list_get_type ())
G_DECLARE_FINAL_TYPE (LsNoteList, ls_note_list, LS, NOTE_LIST, AdwBin)

struct _LsNoteList
{
  AdwBin parent_instance;

  LsTimeline *timeline; /* outlives it */
  GtkMenuButton *button;
  GtkLabel *count;

  /* While the list is shown. Its model only counts the rows. */
  GPtrArray *notes;
  GtkListView *view;
};

G_DEFINE_FINAL_TYPE (LsNoteList, ls_note_list, ADW_TYPE_BIN)

static GtkWidget *
add_label (GtkWidget *box, const char *text, const char *css_class, gboolean wraps)
{
  GtkWidget *label = g_object_new (
      GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "hexpand", TRUE, "width-chars", TEXT_CHARACTERS,
      "max-width-chars", TEXT_CHARACTERS, "wrap", wraps, "wrap-mode", PANGO_WRAP_WORD_CHAR,
      "ellipsize", wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (box), label);
  return label;
}

static void
bind_row (LsNoteList *self, GtkListItem *item)
{
  const LsNote *note = ls_notes_get (self->notes, gtk_list_item_get_position (item));
  g_autofree char *number = g_strdup_printf ("%u", note->number);
  g_autofree char *text = ls_note_dup_line (note, 0);
  g_autofree char *place = ls_note_dup_place (note, self->timeline->scene.capture);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *words = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *badge =
      g_object_new (GTK_TYPE_LABEL, "label", number, "valign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (badge, "note-number");
  gtk_box_append (GTK_BOX (row), badge);
  gtk_box_append (GTK_BOX (row), words);
  add_label (words, text[0] != '\0' ? text : ls_note_kind_get_title (note->kind),
             text[0] != '\0' ? "body" : "dim-label", TRUE);
  gtk_widget_add_css_class (add_label (words, place, "caption", FALSE), "dim-label");
  gtk_list_item_set_child (item, row);
}

static void
on_activated (LsNoteList *self, guint position)
{
  guint number = ls_notes_get (self->notes, position)->number;

  gtk_menu_button_popdown (self->button);
  ls_timeline_go_to_note (self->timeline, number);
}

static GtkWidget *
make_view (LsNoteList *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkStringList *rows = gtk_string_list_new (NULL);

  for (guint i = 0; i < self->notes->len; i++)
    gtk_string_list_append (rows, "");
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_row), self);
  self->view = GTK_LIST_VIEW (gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_single_selection_new (G_LIST_MODEL (rows))), factory));
  gtk_list_view_set_single_click_activate (self->view, TRUE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Notes"), -1);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activated), self);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hscrollbar-policy",
                       GTK_POLICY_NEVER, "propagate-natural-height", TRUE, "max-content-height",
                       MAX_LIST_HEIGHT_PX, NULL);
}

static void
prepare (GtkMenuButton *button, gpointer data)
{
  LsNoteList *self = data;
  GtkWidget *popover;

  gtk_menu_button_set_popover (button, NULL);
  g_clear_pointer (&self->notes, g_ptr_array_unref);
  self->notes = g_ptr_array_ref (self->timeline->notes);
  popover = g_object_new (GTK_TYPE_POPOVER, "child", make_view (self), "has-arrow", FALSE, "halign",
                          GTK_ALIGN_START, NULL);
  gtk_menu_button_set_popover (button, popover);
  ls_timeline_take_focus_after (self->timeline, popover);
}

void
ls_note_list_update (GtkWidget *list)
{
  LsNoteList *self = (LsNoteList *) list;
  guint count = self != NULL && self->timeline->notes != NULL ? self->timeline->notes->len : 0;
  g_autofree char *text = g_strdup_printf ("%u", count);

  if (self == NULL)
    return;
  gtk_label_set_text (self->count, text);
  gtk_widget_set_visible (list, count > 0);
}

void
ls_timeline_list_notes (LsTimeline *self, int direction)
{
  if (self->notes->len == 0)
    ls_timeline_tell_of_no_notes (self);
  else if (self->note_list != NULL && gtk_widget_get_mapped (self->note_list))
    gtk_menu_button_popup (LS_NOTE_LIST (self->note_list)->button);
}

static void
ls_note_list_finalize (GObject *object)
{
  g_clear_pointer (&LS_NOTE_LIST (object)->notes, g_ptr_array_unref);
  G_OBJECT_CLASS (ls_note_list_parent_class)->finalize (object);
}

static void
ls_note_list_class_init (LsNoteListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = ls_note_list_finalize;
}

static void
ls_note_list_init (LsNoteList *self)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4));

  self->count = GTK_LABEL (gtk_label_new (NULL));
  gtk_box_append (box, g_object_new (GTK_TYPE_IMAGE, "icon-name", "document-edit-symbolic",
                                     "pixel-size", 12, NULL));
  gtk_box_append (box, GTK_WIDGET (self->count));
  self->button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", box, "has-frame", FALSE,
                               "tooltip-text", _ ("List the notes (Ctrl+J)"), NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->button), "note-list");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Notes"), -1);
  gtk_menu_button_set_create_popup_func (self->button, prepare, self, NULL);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->button));
}

GtkWidget *
ls_note_list_new (LsTimeline *timeline)
{
  LsNoteList *self = g_object_new (LS_TYPE_NOTE_LIST, "visible", FALSE, NULL);

  self->timeline = timeline;
  return GTK_WIDGET (self);
}
