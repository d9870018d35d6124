/* The post about a pair: the verdict, the two captures and their systems, and what changed. */
#include <glib/gi18n.h>

#include "model/analysis/compare/difference-table.h"
#include "model/analysis/compare/frame-differences.h"
#include "model/analysis/compare/system-differences.h"
#include "model/base/text.h"
#include "model/post/sections.h"

#define MAX_SYSTEM_DIFFERENCES 8
#define MAX_VALUE_CHARACTERS 160

/* A row of a table, whose cells are asked for by their keys. */
typedef struct
{
  const LsColumn *columns;
  guint n_columns;
  LsTableCell cells[LS_TABLE_MAX_COLUMNS];
} Row;

static void
read_row (Row *self, const LsTable *table, guint64 index)
{
  self->columns = ls_table_get_columns (table, &self->n_columns);
  ls_table_get_row (table, index, self->cells);
}

/* A @key that ends in an underscore finds the first column that starts with it, whatever its unit.
 */
static guint
find_column (const Row *self, const char *key)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (g_str_has_prefix (self->columns[i].key, key)
        && (self->columns[i].key[strlen (key)] == '\0' || g_str_has_suffix (key, "_")))
      return i;
  g_return_val_if_reached (0);
}

static const LsTableCell *
get_cell (const Row *self, const char *key)
{
  return &self->cells[find_column (self, key)];
}

static char *
dup_words (const Row *self, const char *key)
{
  return ls_column_dup_words (&self->columns[find_column (self, key)], get_cell (self, key));
}

static void
add_subjects (LsDocument *document, const LsPostSubject *subjects)
{
  g_autofree char *a_filter = ls_post_subject_dup_filter (&subjects[LS_SIDE_A]);
  g_autofree char *b_filter = ls_post_subject_dup_filter (&subjects[LS_SIDE_B]);
  gboolean is_shared = g_strcmp0 (a_filter, b_filter) == 0;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      g_autofree char *capture = ls_post_subject_dup_capture (&subjects[side]);
      g_autofree char *range = ls_post_subject_dup_range (&subjects[side]);
      g_autofree char *both = g_strjoin (", ", capture, range, NULL);

      ls_document_add_fact (document, side == LS_SIDE_A ? _ ("A") : _ ("B"), both);
    }
  if (a_filter != NULL)
    ls_document_add_fact (document, is_shared ? _ ("Filter") : _ ("Filter of A"), a_filter);
  if (b_filter != NULL && !is_shared)
    ls_document_add_fact (document, _ ("Filter of B"), b_filter);
}

static gboolean
find_fact (Row *row, const LsTable *system, const char *id)
{
  for (guint64 i = 0; i < ls_table_count_rows (system); i++)
    {
      read_row (row, system, i);
      if (g_str_equal (get_cell (row, "id")->text, id))
        return TRUE;
    }
  return FALSE;
}

static void
add_shared_system (LsDocument *document, const LsTable *system)
{
  static const struct
  {
    const char *id;
    const char *title;
    gboolean is_asked_for;
  } facts[] = {
    { "process", N_ ("Process") }, { "cpu", N_ ("CPU"), TRUE },
    { "gpu", N_ ("GPU"), TRUE },   { "gpu_driver", N_ ("GPU driver"), TRUE },
    { "os", N_ ("OS") },
  };
  Row row;

  ls_document_add_own (document, LS_PART_HEADING, _ ("System of both"));
  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    {
      gboolean is_recorded = find_fact (&row, system, facts[i].id);

      if (is_recorded ? g_str_equal (get_cell (&row, "state")->text, "same")
                      : facts[i].is_asked_for)
        ls_document_add_fact (document, _ (facts[i].title),
                              is_recorded ? get_cell (&row, "a")->text : _ ("not recorded"));
    }
  ls_post_add_version (document);
}

/* Whether it has the recorder's own key for a name. */
static gboolean
is_noted (const Row *row)
{
  return g_str_has_prefix (get_cell (row, "id")->text, "noted:");
}

/* The rest is told elsewhere, differs in every run, or is a note that only one recorder takes. */
static gboolean
is_telling (const Row *row)
{
  const char *id = get_cell (row, "id")->text;
  const char *state = get_cell (row, "state")->text;

  if (g_str_equal (id, "format") || g_str_equal (id, "duration"))
    return FALSE;
  return is_noted (row) ? g_str_equal (state, "differs")
                        : !g_str_equal (state, "same") && !g_str_equal (state, "incidental");
}

static char *
dup_value (const LsDocument *document, const Row *row, const char *side)
{
  const LsTableCell *cell = get_cell (row, side);
  g_autofree char *anonymous = NULL;
  g_autofree char *line = NULL;

  if (cell->is_unmeasured)
    return g_strdup (_ ("not recorded"));
  anonymous = ls_anonymizer_dup_value (
      document->anonymizer, get_cell (row, is_noted (row) ? "name" : "id")->text, cell->text);
  line = ls_text_dup_line (anonymous, MAX_VALUE_CHARACTERS);
  return g_strdup_printf (_ ("“%s”"), line);
}

static void
add_system_difference (LsDocument *document, const Row *row)
{
  g_autofree char *title =
      ls_anonymizer_dup_text (document->anonymizer, get_cell (row, "name")->text);
  g_autofree char *a = dup_value (document, row, "a");
  g_autofree char *b = dup_value (document, row, "b");
  g_autofree char *change = g_strconcat (a, " → ", b, NULL);

  ls_document_add_own_fact (document, title, change);
}

static void
add_system_differences (LsDocument *document, const LsTable *system)
{
  g_autofree char *rest = NULL;
  guint n_found = 0;
  Row row;

  ls_document_add_own (document, LS_PART_HEADING, _ ("What differs in the system (A → B)"));
  /* The machine comes first, so that a recorder's notes cannot crowd it out. */
  for (int are_noted = FALSE; are_noted <= TRUE; are_noted++)
    for (guint64 i = 0; i < ls_table_count_rows (system); i++)
      {
        read_row (&row, system, i);
        if (is_noted (&row) == are_noted && is_telling (&row) && n_found++ < MAX_SYSTEM_DIFFERENCES)
          add_system_difference (document, &row);
      }
  if (n_found == 0)
    ls_document_add_own (document, LS_PART_PARAGRAPH, _ ("Nothing that both have recorded."));
  if (n_found <= MAX_SYSTEM_DIFFERENCES)
    return;
  n_found -= MAX_SYSTEM_DIFFERENCES;
  rest = g_strdup_printf (ngettext ("%u more is left out.", "%u more are left out.", n_found),
                          n_found);
  ls_document_add_own (document, LS_PART_PARAGRAPH, rest);
}

static void
add_frames (LsDocument *document, const LsTable *figures)
{
  static const LsPartColumn columns[] = {
    { N_ ("Figure"), LS_CELLS_WORDS }, { N_ ("A") }, { N_ ("B") }, { N_ ("Change") }, { N_ ("%") }
  };
  static const char *const spared[] = { "p90_ms", "p95_ms", NULL };
  Row row;

  ls_document_add_own (document, LS_PART_HEADING, _ ("Frames"));
  if (ls_table_count_rows (figures) > 0)
    ls_document_add_table (document, columns, G_N_ELEMENTS (columns));
  else
    ls_document_add_own (document, LS_PART_PARAGRAPH,
                         _ ("Frames were not measured on either side."));
  for (guint64 i = 0; i < ls_table_count_rows (figures); i++)
    {
      read_row (&row, figures, i);
      if (g_strv_contains (spared, get_cell (&row, "id")->text)
          || (g_str_has_suffix (get_cell (&row, "id")->text, "_share")
              && !(get_cell (&row, "a")->decimal > 0) && !(get_cell (&row, "b")->decimal > 0)))
        continue;
      ls_document_take_row (document,
                            (char *[]){ dup_words (&row, "name"), dup_words (&row, "a_text"),
                                        dup_words (&row, "b_text"), dup_words (&row, "delta_text"),
                                        dup_words (&row, "delta_percent_text") });
    }
}

static char *
dup_percent (const Row *row)
{
  const LsTableCell *cell = get_cell (row, "delta_percent");

  if (cell->is_unmeasured)
    return dup_words (row, "delta_percent");
  return cell->decimal == 0 ? g_strdup ("0") : g_strdup_printf ("%+.1f", cell->decimal);
}

static char *
dup_counts (const Row *row)
{
  g_autofree char *a = dup_words (row, "a_normalized_count");
  g_autofree char *b = dup_words (row, "b_normalized_count");

  return g_str_equal (a, b) ? g_steal_pointer (&a) : g_strconcat (a, " → ", b, NULL);
}

static const char *
get_source_heading (LsCompareSource source)
{
  const char *const headings[LS_N_COMPARE_SOURCES] = { _ ("Largest changes in CPU slices"),
                                                       _ ("Largest changes in API calls"),
                                                       _ ("Largest changes in GPU jobs"),
                                                       _ ("Largest changes in samples"),
                                                       _ ("Largest changes in waits") };

  return headings[source];
}

static void
add_differences (LsDocument *document, LsDifferences *differences, guint64 limit)
{
  static const LsPartColumn columns[] = { { N_ ("A") },      { N_ ("B") },
                                          { N_ ("Change") }, { N_ ("%") },
                                          { N_ ("Noise") },  { N_ ("Verdict"), LS_CELLS_WORDS },
                                          { N_ ("Count") },  { N_ ("Name"), LS_CELLS_NAMES } };
  g_autoptr (LsTable) table = ls_difference_table_new (differences, LS_DIFFERENCES_FOR_READING);
  guint64 n_rows = ls_table_count_rows (table);
  Row row;

  ls_document_add_own (document, LS_PART_HEADING, get_source_heading (differences->source));
  if (n_rows > 0)
    ls_document_add_table (document, columns, G_N_ELEMENTS (columns));
  for (guint64 i = 0; i < MIN (n_rows, limit); i++)
    {
      read_row (&row, table, i);
      ls_document_take_row (document, (char *[]){ dup_words (&row, "a_normalized_"),
                                                  dup_words (&row, "b_normalized_"),
                                                  dup_words (&row, "delta_normalized_"),
                                                  dup_percent (&row), dup_words (&row, "margin_"),
                                                  dup_words (&row, "verdict"), dup_counts (&row),
                                                  g_strdup (get_cell (&row, "name")->text) });
    }
  if (differences->absence != NULL || n_rows == 0)
    ls_document_add_own (document, LS_PART_PARAGRAPH,
                         differences->absence ? differences->absence
                                              : _ ("Neither side has any here."));
  if (n_rows > limit)
    ls_document_add_own (
        document, LS_PART_PARAGRAPH,
        _ ("There are more rows; “lanescope-cli compare --limit 0” prints them all."));
}

void
ls_post_add_comparison (LsDocument *document, const LsPostSubject *subjects, const LsPair *pair,
                        LsDifferences *differences, const LsPairVerdict *verdict, guint64 limit)
{
  GCancellable *cancellable = pair->sides[LS_SIDE_A].inquiry->cancellable;
  g_autoptr (LsTable) system = ls_system_difference_table_new (pair, cancellable);
  g_autoptr (LsTable) frames = ls_frame_difference_table_new (pair, cancellable);
  g_autofree char *norm = g_strdup_printf (_ ("Figures are %s."), ls_norm_get_phrase (pair->norm));
  g_autofree char *detail = g_strjoin (" ", verdict->detail, norm, NULL);

  if (system == NULL || frames == NULL)
    return;
  ls_document_add (document, LS_PART_LEAD, verdict->sentence);
  ls_document_add (document, LS_PART_PARAGRAPH, detail);
  add_subjects (document, subjects);
  add_shared_system (document, system);
  add_system_differences (document, system);
  add_frames (document, frames);
  add_differences (document, differences, limit);
}
