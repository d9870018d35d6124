#include "widgets/panes/capture-sheet.h"

#include <glib/gi18n.h>

#include "model/analysis/facts.h"
#include "model/import/importer.h"
#include "widgets/panes/sheet.h"

GtkWidget *
ls_capture_sheet_new (const LsCapture *capture, const LsCounts *counts, const GArray *problems)
{
  g_autoptr (GArray) facts =
      ls_facts_new (capture, ls_importer_get_title (capture->format), LS_RANGE_ALL, counts);
  LsSheet sheet = ls_sheet_make ();

  if (problems->len > 0)
    ls_sheet_add_heading (&sheet, _ ("Problems in the file"));
  for (guint i = 0; i < problems->len; i++)
    {
      const LsProblem *problem = &g_array_index (problems, LsProblem, i);
      g_autofree char *message = ls_problem_dup_message (problem);

      ls_sheet_add_paragraph (&sheet, message, ls_problem_is_loss (problem) ? "warning" : NULL);
    }
  ls_sheet_add_heading (&sheet, _ ("Contents"));
  ls_sheet_add_pairs (&sheet, facts);
  if (capture->properties->len > 0)
    ls_sheet_add_heading (&sheet, _ ("Noted by the profiler"));
  ls_sheet_add_pairs (&sheet, capture->properties);
  return GTK_WIDGET (sheet.grid);
}
