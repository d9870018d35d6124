#include "widgets/panes/sheet.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "model/store/capture.h"

#define MAX_KEY_CHARACTERS 80
#define KEY_WIDTH_CHARACTERS 14
#define MAX_VALUE_CHARACTERS 2000

LsSheet
ls_sheet_make (void)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 14, "row-spacing", 4, "valign",
                                  GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (grid, "sheet");
  return (LsSheet){ GTK_GRID (grid), .key_characters = KEY_WIDTH_CHARACTERS };
}

GtkWidget *
ls_sheet_new_paragraph (const char *text, const char *css_class)
{
  g_autofree char *printable = ls_text_dup_paragraph (text, MAX_VALUE_CHARACTERS);
  g_autofree char *isolated = ls_text_dup_isolating_quoted (printable);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GtkWidget *label;

  /* A hyphen at a break would read as part of a name or path. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  label =
      g_object_new (GTK_TYPE_LABEL, "label", isolated, "attributes", attributes, "xalign", 0.0,
                    "yalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                    "selectable", TRUE, "max-width-chars", 12, "width-chars", 12, NULL);
  if (css_class != NULL)
    gtk_widget_add_css_class (label, css_class);
  return label;
}

void
ls_sheet_add_widget (LsSheet *self, GtkWidget *widget)
{
  gtk_grid_attach (self->grid, widget, 0, self->n_rows++, 2, 1);
}

void
ls_sheet_add_heading (LsSheet *self, const char *text)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "margin-top",
                                   self->n_rows > 0 ? 8 : 0, NULL);

  gtk_widget_add_css_class (label, "heading");
  ls_sheet_add_widget (self, label);
}

void
ls_sheet_add_paragraph (LsSheet *self, const char *text, const char *css_class)
{
  ls_sheet_add_widget (self, ls_sheet_new_paragraph (text, css_class));
}

void
ls_sheet_add_pair (LsSheet *self, const char *key, const char *value)
{
  g_autofree char *printable = ls_text_dup_line (key, MAX_KEY_CHARACTERS);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", printable, "xalign", 0.0, "yalign", 0.0, "ellipsize",
                    PANGO_ELLIPSIZE_MIDDLE, "width-chars",
                    self->key_characters > 0
                        ? self->key_characters
                        : (int) MIN (ls_text_measure_columns (printable), KEY_WIDTH_CHARACTERS),
                    "max-width-chars", KEY_WIDTH_CHARACTERS, "tooltip-text", printable, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_grid_attach (self->grid, label, 0, self->n_rows, 1, 1);
  gtk_grid_attach (self->grid, ls_sheet_new_paragraph (value, "numeric"), 1, self->n_rows++, 1, 1);
}

void
ls_sheet_add_pairs (LsSheet *self, const GArray *pairs)
{
  for (guint i = 0; i < pairs->len; i++)
    ls_sheet_add_pair (self, g_array_index (pairs, LsProperty, i).key,
                       g_array_index (pairs, LsProperty, i).value);
}

void
ls_sheet_add_remainder (LsSheet *self, guint64 n_all, guint n_shown)
{
  g_autofree char *count = ls_format_count (n_all - n_shown);
  g_autofree char *text =
      g_strdup_printf (ngettext ("and %s more", "and %s more", n_all - n_shown), count);

  if (n_all > n_shown)
    ls_sheet_add_paragraph (self, text, "dim-label");
}

GtkWidget *
ls_sheet_new_link (const char *title, const char *note)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *title_label =
      g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                    PANGO_ELLIPSIZE_END, "max-width-chars", 12, NULL);
  GtkWidget *note_label = gtk_label_new (note);
  /* The button is gone once it has been clicked, and must not take the focus with it. */
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "tooltip-text", title,
                                    "focus-on-click", FALSE, NULL);

  gtk_widget_add_css_class (title_label, "accent");
  gtk_widget_add_css_class (note_label, "dim-label");
  gtk_widget_add_css_class (note_label, "numeric");
  gtk_widget_add_css_class (button, "flat");
  gtk_box_append (GTK_BOX (box), title_label);
  gtk_box_append (GTK_BOX (box), note_label);
  return button;
}
