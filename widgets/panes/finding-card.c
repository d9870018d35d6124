#include "widgets/panes/finding-card.h"

#include <glib/gi18n.h>

#include "model/base/experiments.h"
#include "widgets/panes/pane-deck.h"
#include "widgets/panes/pointing.h"
#include "widgets/panes/sheet.h"

#define FINDING_KEY "finding"

static void
free_finding (gpointer finding)
{
  g_free (((LsFinding *) finding)->pointer.highlight);
  g_free (finding);
}

/* The keys are to step through the evidence, and not to scroll the Summary. */
static void
show_in_timeline (GtkWidget *button, LsSelection *selection)
{
  const LsFinding *finding = g_object_get_data (G_OBJECT (button), FINDING_KEY);

  ls_selection_point_at (selection, &finding->pointer);
  gtk_widget_activate_action (button, "view.focus-timeline", NULL);
}

static void
show_in_pane (GtkWidget *button, LsSelection *selection)
{
  const LsFinding *finding = g_object_get_data (G_OBJECT (button), FINDING_KEY);

  ls_pane_deck_show_evidence (LS_PANE_DECK (gtk_widget_get_ancestor (button, LS_TYPE_PANE_DECK)),
                              finding->id, &finding->pointer);
}

static GtkWidget *
new_button (const char *label, const LsFinding *finding, GCallback show, LsSelection *selection)
{
  GtkWidget *button = gtk_button_new_with_label (label);
  LsFinding copy = { finding->id, .pointer = finding->pointer };

  copy.pointer.highlight = g_strdup (finding->pointer.highlight);
  g_object_set_data_full (G_OBJECT (button), FINDING_KEY, g_memdup2 (&copy, sizeof copy),
                          free_finding);
  g_signal_connect_object (button, "clicked", show, selection, 0);
  return button;
}

static char *
dup_pane_label (const char *pane)
{
  /* Translators: %s is the title of a pane, such as "Waits". */
  return g_strdup_printf (_ ("Open %s"), ls_pane_deck_get_title (pane));
}

GtkWidget *
ls_pane_button_new (const char *pane)
{
  g_autofree char *label = dup_pane_label (pane);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_START, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", pane);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "deck.show");
  return button;
}

GtkWidget *
ls_experiment_button_new (const char *experiment)
{
  LsExperiment single = LS_EXPERIMENT_NONE;
  gboolean is_single = ls_experiment_parse (experiment, &single);
  /* Translators: %s is the title of an experiment, such as "No Draws". */
  g_autofree char *label = g_strdup_printf (_ ("Try %s"), ls_experiment_get_title (single));
  GtkWidget *button = g_object_new (
      GTK_TYPE_BUTTON, "label", is_single ? label : _ ("Diagnose"), "valign", GTK_ALIGN_START,
      "tooltip-text",
      is_single ? ls_experiment_get_question (single)
                : _ ("Records the program under each experiment in turn, to find what limits it"),
      NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", experiment);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.run-experiment");
  return button;
}

void
ls_offer_experiment (GtkBox *box, const char *experiment, const LsCapture *capture)
{
  static const char *const windows_formats[] = { "etl", "presentmon", NULL };

  if (experiment != NULL && !g_strv_contains (windows_formats, capture->format))
    gtk_box_append (box, ls_experiment_button_new (experiment));
}

static GtkWidget *
new_footer (const LsFinding *finding, LsSelection *selection)
{
  const LsPointer *pointer = &finding->pointer;
  g_autofree char *stake = ls_finding_dup_stake (finding);
  g_autofree char *label = pointer->pane ? dup_pane_label (pointer->pane) : NULL;
  GtkWidget *footer = g_object_new (GTK_TYPE_BOX, "spacing", 6, "margin-top", 3, NULL);
  GtkWidget *note = g_object_new (GTK_TYPE_LABEL, "label", stake, "hexpand", TRUE, "xalign", 1.0,
                                  "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text",
                                  _ ("The most that mending this could save"), NULL);

  if (ls_capture_has_time_axis (ls_selection_get_capture (selection))
      && (ls_range_length (pointer->range) > 0 || pointer->has_event || pointer->highlight != NULL))
    gtk_box_append (GTK_BOX (footer), new_button (_ ("Show in Timeline"), finding,
                                                  G_CALLBACK (show_in_timeline), selection));
  if (pointer->pane != NULL)
    gtk_box_append (GTK_BOX (footer),
                    new_button (label, finding, G_CALLBACK (show_in_pane), selection));
  ls_offer_experiment (GTK_BOX (footer), finding->experiment, ls_selection_get_capture (selection));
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
