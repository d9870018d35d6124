#include "widgets/panes/subject-sheet.h"

#include <glib/gi18n.h>

#include "model/analysis/knowledge/module-notes.h"
#include "model/base/text.h"
#include "model/base/units.h"
#include "widgets/panes/histogram.h"

#define MAX_NAME_CHARACTERS 200
#define MAX_TITLE_CALLERS 3
#define MAX_NEIGHBOURS 12
#define FUNCTION_KEY "function"

char *
ls_subject_dup_title (LsSubject *subject)
{
  const LsInspection *inspection = ls_subject_get_inspection (subject);
  const LsCallPath *path = inspection->path;
  guint n_named = path->is_anchored ? 1 : MIN (path->n_keys, 1 + MAX_TITLE_CALLERS);
  g_autofree char *group =
      path->n_keys == 0 ? ls_profile_dup_group_name (inspection->profile, path->group) : NULL;
  g_autoptr (GString) title = g_string_new (group);

  for (guint i = 0; i < n_named; i++)
    g_string_append_printf (title, "%s%s", i > 0 ? " ← " : "",
                            ls_profile_get_function_name (inspection->profile, path->keys[i]));
  return ls_text_dup_line (title->str, MAX_NAME_CHARACTERS);
}

static gboolean
has_samples (const LsInspection *inspection)
{
  return inspection->profile->options.source == LS_SOURCE_SAMPLES;
}

static char *
dup_figures (const LsInspection *inspection)
{
  guint64 count = has_samples (inspection) ? inspection->total.samples : inspection->histogram.sum;
  g_autofree char *number = ls_format_count (count);
  g_autofree char *total = ls_format_duration (ls_amount_to_figure (inspection->total));
  g_autofree char *median = ls_format_duration (inspection->median_ns);
  g_autofree char *p95 = ls_format_duration (inspection->p95_ns);

  if (has_samples (inspection))
    return g_strdup_printf (
        ngettext ("On the stack of %s sample", "On the stack of %s samples", count), number);
  if (count == 0)
    return g_strdup_printf (_ ("%s in what it calls"), total);
  if (count == 1)
    return g_strdup_printf (_ ("Once, for %s"), total);
  return g_strdup_printf (
      ngettext ("%s time · median %s · p95 %s", "%s times · median %s · p95 %s", count), number,
      median, p95);
}

static void
choose_function (LsSubject *subject, GtkButton *button)
{
  g_autofree LsCallPath *path = ls_call_path_new (LS_NO_KEY, 1);

  path->keys[0] = *(const guint32 *) g_object_get_data (G_OBJECT (button), FUNCTION_KEY);
  ls_subject_set (subject, path, subject);
}

static GtkWidget *
new_neighbour_button (LsSubject *subject, const LsNeighbourCall *call)
{
  const LsInspection *inspection = ls_subject_get_inspection (subject);
  g_autofree char *name = ls_text_dup_line (
      ls_profile_get_function_name (inspection->profile, call->key), MAX_NAME_CHARACTERS);
  g_autofree char *share = ls_format_share (
      MIN ((double) call->amount.value / (double) MAX (inspection->total.value, 1), 1));
  g_autofree char *amount = has_samples (inspection)
                                ? ls_format_count (call->amount.samples)
                                : ls_format_duration (ls_amount_to_figure (call->amount));
  g_autofree char *note = g_strdup_printf ("%s · %s", amount, share);
  GtkWidget *button = ls_sheet_new_link (name, note);

  g_object_set_data_full (G_OBJECT (button), FUNCTION_KEY, g_memdup2 (&call->key, sizeof call->key),
                          g_free);
  g_signal_connect_object (button, "clicked", G_CALLBACK (choose_function), subject,
                           G_CONNECT_SWAPPED);
  return button;
}

static void
add_neighbours (LsSheet *sheet, LsSubject *subject, const GArray *calls, const char *heading)
{
  guint n_shown = MIN (calls->len, MAX_NEIGHBOURS);

  if (n_shown > 0)
    ls_sheet_add_heading (sheet, heading);
  for (guint i = 0; i < n_shown; i++)
    ls_sheet_add_widget (
        sheet, new_neighbour_button (subject, &g_array_index (calls, LsNeighbourCall, i)));
  ls_sheet_add_remainder (sheet, calls->len, n_shown);
}

static void
add_longest (LsSheet *sheet, LsSubject *subject)
{
  const LsInspection *inspection = ls_subject_get_inspection (subject);
  g_autofree char *length = ls_format_duration (ls_range_length (inspection->longest_span));
  GtkWidget *button = ls_sheet_new_link (
      has_samples (inspection) ? _ ("Go to the longest run of samples") : _ ("Go to the longest"),
      ls_range_length (inspection->longest_span) > 0 ? length : "");

  g_signal_connect_object (button, "clicked", G_CALLBACK (ls_subject_go_to_longest), subject,
                           G_CONNECT_SWAPPED);
  ls_sheet_add_widget (sheet, button);
}

static void
explain_module (LsSheet *sheet, const LsInspection *inspection)
{
  const LsCallPath *path = inspection->path;
  const LsProfile *profile = inspection->profile;
  g_autofree char *group = path->n_keys == 0 && profile->options.grouping == LS_BY_MODULE
                               ? ls_profile_dup_group_name (profile, path->group)
                               : NULL;
  const char *module =
      path->n_keys > 0 ? ls_profile_get_function_module (profile, path->keys[0]) : group;
  const char *explanation =
      module != NULL && has_samples (inspection) ? ls_module_note_find (module).explanation : NULL;
  g_autofree char *text = explanation ? g_strdup_printf ("%s: %s", module, explanation) : NULL;

  if (text != NULL)
    ls_sheet_add_paragraph (sheet, text, "dim-label");
}

void
ls_sheet_add_subject (LsSheet *sheet, LsSubject *subject)
{
  const LsInspection *inspection = ls_subject_get_inspection (subject);
  g_autofree char *figures = dup_figures (inspection);

  if (!inspection->has_longest && inspection->total.value == 0 && inspection->total.samples == 0)
    {
      ls_sheet_add_paragraph (
          sheet, _ ("It does not count with this source, selection and filter."), "dim-label");
      return;
    }
  ls_sheet_add_paragraph (sheet, figures, "numeric");
  explain_module (sheet, inspection);
  if (inspection->histogram.sum > 1)
    ls_sheet_add_widget (
        sheet, ls_histogram_widget_new (&inspection->histogram, has_samples (inspection)
                                                                    ? LS_HISTOGRAM_OVER_TIME
                                                                    : LS_HISTOGRAM_OF_DURATIONS));
  if (inspection->has_longest)
    add_longest (sheet, subject);
  add_neighbours (sheet, subject, inspection->callers, _ ("Called from"));
  add_neighbours (sheet, subject, inspection->callees, _ ("Calls"));
}
