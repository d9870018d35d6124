#include "widgets/panes/finding-card.h"

#include <glib/gi18n.h>

#include "widgets/panes/pane-deck.h"
#include "widgets/panes/pointing.h"
#include "widgets/panes/sheet.h"

#define POINTER_KEY "pointer"

static void
free_pointer (gpointer pointer)
{
  g_free (((LsPointer *) pointer)->highlight);
  g_free (pointer);
}

static void
point (LsSelection *selection, GObject *button)
{
  ls_selection_point_at (selection, g_object_get_data (button, POINTER_KEY));
}

static GtkWidget *
new_timeline_button (const LsPointer *pointer, LsSelection *selection)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", _ ("Show in Timeline"), "valign",
                                    GTK_ALIGN_START, NULL);
  LsPointer *copy = g_memdup2 (pointer, sizeof *pointer);

  copy->highlight = g_strdup (pointer->highlight);
  g_object_set_data_full (G_OBJECT (button), POINTER_KEY, copy, free_pointer);
  g_signal_connect_object (button, "clicked", G_CALLBACK (point), selection, G_CONNECT_SWAPPED);
  return button;
}

GtkWidget *
ls_pane_button_new (const char *pane)
{
  /* Translators: %s is the title of a pane, such as "Waits". */
  g_autofree char *label = g_strdup_printf (_ ("Open %s"), ls_pane_deck_get_title (pane));
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_START, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", pane);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "deck.show");
  return button;
}

static GtkWidget *
new_footer (const LsFinding *finding, LsSelection *selection)
{
  const LsPointer *pointer = &finding->pointer;
  g_autofree char *stake = ls_finding_dup_stake (finding);
  GtkWidget *footer = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-top", 3, NULL);
  GtkWidget *note = g_object_new (GTK_TYPE_LABEL, "label", stake, "hexpand", TRUE, "xalign", 1.0,
                                  "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text",
                                  _ ("The most that mending this could save"), NULL);

  if (ls_capture_has_time_axis (ls_selection_get_capture (selection))
      && (ls_range_length (pointer->range) > 0 || pointer->has_event || pointer->highlight != NULL))
    gtk_box_append (GTK_BOX (footer), new_timeline_button (pointer, selection));
  if (pointer->pane != NULL)
    gtk_box_append (GTK_BOX (footer), ls_pane_button_new (pointer->pane));
  gtk_widget_add_css_class (note, "dim-label");
  gtk_box_append (GTK_BOX (footer), note);
  return footer;
}

GtkWidget *
ls_finding_card_new (const LsFinding *finding, LsSelection *selection)
{
  GtkWidget *card = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                  3, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  /* Translators: %s is what to try next. */
  g_autofree char *next_step = g_strdup_printf (_ ("Next: %s"), finding->next_step);
  g_autofree char *spoken = g_strjoin (" ", finding->title, finding->evidence, next_step, NULL);

  gtk_widget_add_css_class (card, "finding");
  gtk_accessible_update_property (GTK_ACCESSIBLE (card), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken, -1);
  gtk_box_append (GTK_BOX (card), ls_sheet_new_paragraph (finding->title, "heading"));
  gtk_box_append (GTK_BOX (card), ls_sheet_new_paragraph (finding->evidence, NULL));
  gtk_box_append (GTK_BOX (card), ls_sheet_new_paragraph (next_step, NULL));
  gtk_box_append (GTK_BOX (card), new_footer (finding, selection));
  return card;
}
