#include "widgets/panes/summary-sheet.h"

#include <glib/gi18n.h>

#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/panes/finding-card.h"
#include "widgets/panes/sheet.h"

#define TOP_FINDINGS 5
#define MAX_NOTE_CHARACTERS 200
/* Of the grid's columns, which are equally wide. */
#define FINDINGS_COLUMNS 3
#define FACTS_COLUMNS 2

static GtkWidget *
new_column (void)
{
  return g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8,
                       "valign", GTK_ALIGN_START, NULL);
}

static GtkWidget *
new_copy_button (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) privacy = g_menu_new ();

  g_menu_append (menu, _ ("As _Markdown"), "win.copy-summary::markdown");
  g_menu_append (menu, _ ("As _BBCode"), "win.copy-summary::bbcode");
  g_menu_append (menu, _ ("As _Plain Text"), "win.copy-summary::text");
  g_menu_append (privacy, _ ("_Anonymize"), "app.anonymize");
  g_menu_append_section (menu, NULL, G_MENU_MODEL (privacy));
  return g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Copy Summary"), "menu-model", menu,
                       "valign", GTK_ALIGN_START, NULL);
}

static GtkWidget *
new_verdict (const LsVerdict *verdict, const LsCapture *capture)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);

  gtk_box_append (GTK_BOX (box), ls_sheet_new_paragraph (verdict->sentence, "verdict"));
  if (verdict->pane != NULL)
    gtk_box_append (GTK_BOX (box), ls_pane_button_new (verdict->pane));
  ls_offer_experiment (GTK_BOX (box), verdict->experiment, capture);
  gtk_box_append (GTK_BOX (box), new_copy_button ());
  return box;
}

static void
add_notices (GtkBox *column, const GPtrArray *notices)
{
  if (notices->len > 0)
    gtk_box_append (column, ls_sheet_new_paragraph (_ ("From the recorder"), "heading"));
  for (guint i = 0; i < notices->len; i++)
    gtk_box_append (column, ls_sheet_new_paragraph (g_ptr_array_index (notices, i), NULL));
}

static GtkWidget *
new_findings (const LsSummary *summary, LsSelection *selection)
{
  const GArray *findings = summary->findings;
  gboolean has_range = ls_range_length (ls_selection_get_range (selection)) > 0
                       || !ls_capture_has_time_axis (ls_selection_get_capture (selection));
  GtkWidget *top = new_column ();
  GtkWidget *rest = NULL;

  if (summary->program_failure != NULL)
    gtk_box_append (GTK_BOX (top), ls_sheet_new_paragraph (summary->program_failure, "failure"));
  if (summary->experiment_note != NULL)
    gtk_box_append (GTK_BOX (top), ls_sheet_new_paragraph (summary->experiment_note, "dim-label"));
  if (summary->scope_note != NULL)
    gtk_box_append (GTK_BOX (top), ls_sheet_new_paragraph (summary->scope_note, "dim-label"));
  if (findings->len == 0)
    gtk_box_append (GTK_BOX (top),
                    ls_sheet_new_paragraph (
                        has_range
                            ? _ ("No findings: nothing that this capture can show stands out here.")
                            : _ ("No findings: nothing that this capture can show stands out. Drag "
                                 "over a slow part of the timeline to judge that alone."),
                        "dim-label"));
  for (guint i = 0; i < findings->len; i++)
    {
      if (i == TOP_FINDINGS)
        {
          g_autofree char *title = g_strdup_printf (
              ngettext ("%u smaller finding", "%u smaller findings", findings->len - i),
              findings->len - i);

          rest = new_column ();
          gtk_box_append (GTK_BOX (top),
                          g_object_new (GTK_TYPE_EXPANDER, "label", title, "child", rest, NULL));
        }
      gtk_box_append (GTK_BOX (rest ? rest : top),
                      ls_finding_card_new (&g_array_index (findings, LsFinding, i), selection));
    }
  add_notices (GTK_BOX (top), summary->notices);
  return top;
}

static GtkWidget *
new_note (const char *text, double xalign, const char *css_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", xalign, NULL);

  gtk_widget_add_css_class (label, css_class);
  return label;
}

static void
add_time (GtkGrid *grid, int row, const LsTimeSpent *time, gint64 longest_ns)
{
  gboolean is_measured = time->time_ns != LS_NO_TIME;
  g_autofree char *duration =
      is_measured ? ls_format_duration (time->time_ns) : g_strdup (_ ("not measured"));
  g_autofree char *note = ls_text_dup_line (time->note ? time->note : "", MAX_NOTE_CHARACTERS);
  GtkWidget *bar =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "fraction",
                    is_measured ? (double) time->time_ns / (double) longest_ns : 0.0, "valign",
                    GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  GtkWidget *whose = new_note (note, 0, "dim-label");

  g_object_set (whose, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 1,
                "tooltip-text", *note ? note : NULL, NULL);
  gtk_widget_add_css_class (bar, time->key);
  gtk_grid_attach (grid, new_note (time->title, 0, "dim-label"), 0, row, 1, 1);
  gtk_grid_attach (grid, new_note (duration, 1, is_measured ? "numeric" : "dim-label"), 1, row, 1,
                   1);
  gtk_grid_attach (grid, whose, is_measured ? 3 : 2, row, is_measured ? 1 : 2, 1);
  if (is_measured)
    gtk_grid_attach (grid, bar, 2, row, 1, 1);
  else
    g_object_unref (g_object_ref_sink (bar));
}

static GtkWidget *
new_times (const LsTimeSpent *times)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 8, "row-spacing", 3, NULL);
  gint64 longest_ns = 1;

  for (int i = 0; i < LS_N_TIMES_SPENT; i++)
    longest_ns = MAX (longest_ns, times[i].time_ns);
  for (int i = 0; i < LS_N_TIMES_SPENT; i++)
    add_time (grid, i, &times[i], longest_ns);
  return GTK_WIDGET (grid);
}

static GtkWidget *
new_question (const LsQuestion *question)
{
  GtkWidget *link = ls_sheet_new_link (
      question->text, question->ability == LS_ANSWERS_IN_PART ? _ ("in part") : "");

  gtk_actionable_set_action_target (GTK_ACTIONABLE (link), "s", question->pane);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (link), "deck.show");
  return link;
}

static void
add_questions (LsSheet *sheet, const GArray *questions, gboolean are_answered)
{
  gboolean has_heading = FALSE;

  for (guint i = 0; i < questions->len; i++)
    {
      const LsQuestion *question = &g_array_index (questions, LsQuestion, i);

      if ((question->ability != LS_CANNOT_ANSWER) != are_answered)
        continue;
      if (!has_heading)
        ls_sheet_add_heading (sheet, are_answered ? _ ("This capture can answer")
                                                  : _ ("It cannot answer"));
      has_heading = TRUE;
      if (are_answered)
        ls_sheet_add_widget (sheet, new_question (question));
      else
        ls_sheet_add_paragraph (sheet, question->text, NULL);
      if (question->advice != NULL)
        ls_sheet_add_paragraph (sheet, question->advice, "advice");
    }
}

static GtkWidget *
new_facts (const LsSummary *summary)
{
  LsSheet sheet = ls_sheet_make ();

  sheet.key_characters = 0;
  ls_sheet_add_widget (&sheet, new_times (summary->times));
  ls_sheet_add_heading (&sheet, _ ("System"));
  ls_sheet_add_pairs (&sheet, summary->system);
  add_questions (&sheet, summary->questions, TRUE);
  add_questions (&sheet, summary->questions, FALSE);
  return GTK_WIDGET (sheet.grid);
}

GtkWidget *
ls_summary_sheet_new (const LsSummary *summary, LsSelection *selection)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "row-spacing", 6,
                                "valign", GTK_ALIGN_START, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (grid), "summary");
  gtk_grid_attach (grid, new_verdict (&summary->verdict, ls_selection_get_capture (selection)), 0,
                   0, FINDINGS_COLUMNS + FACTS_COLUMNS, 1);
  gtk_grid_attach (grid, new_findings (summary, selection), 0, 1, FINDINGS_COLUMNS, 1);
  gtk_grid_attach (grid, new_facts (summary), FINDINGS_COLUMNS, 1, FACTS_COLUMNS, 1);
  return GTK_WIDGET (grid);
}
