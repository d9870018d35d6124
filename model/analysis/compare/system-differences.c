#include "model/analysis/compare/system-differences.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/analysis/experiments/trials.h"
#include "model/analysis/summary/summary.h"
#include "model/base/units.h"
#include "model/base/wordings.h"

/* In the order of the rows. */
typedef enum
{
  DIFFERS,
  PARTLY,
  ONLY_A,
  ONLY_B,
  SAME,
  INCIDENTAL,
  N_STATES
} State;

static const struct
{
  const char *id;
  const char *title;
} states[N_STATES] = {
  { "differs", N_ ("Differs") },
  { "partial", N_ ("One side recorded less") },
  { "only_a", N_ ("Not recorded in B") },
  { "only_b", N_ ("Not recorded in A") },
  { "same", N_ ("Same") },
  { "incidental", N_ ("Differs in every run") },
};

/* The lines of ls_system_describe(), by their titles. A list has as many items as were recorded. */
static const struct
{
  const char *id;
  const char *title;
  const char *other_title;
  gboolean is_list;
} described[] = {
  { "gpu", N_ ("GPU"), N_ ("GPU at work") }, { "gpu_driver", N_ ("GPU driver"), NULL, TRUE },
  { "cpu", N_ ("CPU"), NULL, TRUE },         { "os", N_ ("OS"), NULL, TRUE },
  { "other_gpus", N_ ("Other GPUs") },       { "process", N_ ("Process") },
};

/* Recorders' keys, in lower case. */
static const char *const command_keys[] = { "command", "command line", "command_line", "cmdline",
                                            NULL };
static const char *const incidental_keys[] = { "timestamp",
                                               "trace_id",
                                               "tracename",
                                               "basetimenanoseconds",
                                               "beginningoftime",
                                               "captured on",
                                               "creationdate",
                                               "creationtime",
                                               "trace-capture-datetime",
                                               "starttime",
                                               "clock-offset-since-epoch",
                                               "pid",
                                               "uuid",
                                               NULL };

static const LsColumn columns[] = {
  { "id", NULL, LS_COLUMN_TEXT },
  { "name", N_ ("Property"), LS_COLUMN_TEXT },
  { "a", N_ ("A"), LS_COLUMN_TEXT, .is_wide = TRUE },
  { "b", N_ ("B"), LS_COLUMN_TEXT, .is_wide = TRUE },
  { "state", NULL, LS_COLUMN_TEXT },
  { "note", N_ ("Comparison"), LS_COLUMN_TEXT, .spare_rank = 1 },
};

typedef struct
{
  char *id;
  char *title;
  GString *values[LS_N_SIDES]; /* NULL where it was not recorded */
  gboolean is_list;
  gboolean is_noted; /* under the recorder's own key */
  State state;
} Fact;

typedef struct
{
  GPtrArray *facts;
  GHashTable *by_id;
} Facts;

static void
free_fact (gpointer data)
{
  Fact *fact = data;

  for (LsSide side = 0; side < LS_N_SIDES; side++)
    if (fact->values[side] != NULL)
      g_string_free (fact->values[side], TRUE);
  g_free (fact->id);
  g_free (fact->title);
  g_free (fact);
}

/* A merged capture may have several values for one key. */
static Fact *
add (Facts *self, const char *id, const char *title, LsSide side, const char *value)
{
  Fact *fact = g_hash_table_lookup (self->by_id, id);

  if (fact == NULL)
    {
      fact = g_memdup2 (&(Fact){ g_strdup (id), g_strdup (title) }, sizeof (Fact));
      g_ptr_array_add (self->facts, fact);
      g_hash_table_insert (self->by_id, fact->id, fact);
    }
  if (fact->values[side] == NULL)
    fact->values[side] = g_string_new (value);
  else if (!g_str_equal (fact->values[side]->str, value))
    g_string_append_printf (fact->values[side], "; %s", value);
  return fact;
}

static void
add_described (Facts *self, const LsPair *pair)
{
  g_autoptr (GArray) a = ls_system_describe (pair->sides[LS_SIDE_A].inquiry);
  g_autoptr (GArray) b = ls_system_describe (pair->sides[LS_SIDE_B].inquiry);
  const GArray *lines[LS_N_SIDES] = { a, b };

  for (gsize i = 0; i < G_N_ELEMENTS (described); i++)
    for (LsSide side = 0; side < LS_N_SIDES; side++)
      for (guint j = 0; j < lines[side]->len; j++)
        {
          const LsProperty *line = &g_array_index (lines[side], LsProperty, j);
          gboolean is_it = g_str_equal (line->key, _ (described[i].title))
                           || (described[i].other_title != NULL
                               && g_str_equal (line->key, _ (described[i].other_title)));

          if (is_it && !g_str_equal (line->value, _ ("not recorded")))
            add (self, described[i].id, _ (described[i].title), side, line->value)->is_list =
                described[i].is_list;
        }
}

/* Either the command line, or all the rest that ls_system_describe() does not tell. */
static void
add_noted (Facts *self, const LsPair *pair, gboolean wants_command)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      const GArray *properties = pair->sides[side].scope.capture->properties;

      for (guint i = 0; i < properties->len; i++)
        {
          const LsProperty *property = &g_array_index (properties, LsProperty, i);
          g_autofree char *key = g_ascii_strdown (property->key, -1);
          g_autofree char *id = g_strconcat ("noted:", key, NULL);

          if (g_strv_contains (command_keys, key) != wants_command || *property->value == '\0'
              || g_ascii_strcasecmp (property->value, "unknown") == 0
              || ls_system_describes_property (key))
            continue;
          if (wants_command)
            add (self, "command_line", _ ("Command line"), side, property->value);
          else
            add (self, id, property->key, side, property->value)->is_noted = TRUE;
        }
    }
}

static void
add_experiments (Facts *self, const LsPair *pair)
{
  g_autofree char *a = ls_experiments_dup_titles (pair->sides[LS_SIDE_A].inquiry);
  g_autofree char *b = ls_experiments_dup_titles (pair->sides[LS_SIDE_B].inquiry);

  if (a == NULL && b == NULL)
    return;
  add (self, "experiment", _ ("Experiment"), LS_SIDE_A, a ? a : C_ ("experiment", "none"));
  add (self, "experiment", _ ("Experiment"), LS_SIDE_B, b ? b : C_ ("experiment", "none"));
}

static void
add_format_and_duration (Facts *self, const LsPair *pair)
{
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    add (self, "format", _ ("Format"), side, pair->sides[side].scope.capture->format);
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    {
      const LsCapture *capture = pair->sides[side].scope.capture;
      g_autofree char *duration = ls_format_duration (capture->duration_ns);

      if (ls_capture_has_time_axis (capture))
        add (self, "duration", _ ("Duration"), side, duration);
    }
}

static gboolean
has_all_items (const char *list, const char *part)
{
  g_auto (GStrv) items = g_strsplit (list, ", ", 0);
  g_auto (GStrv) wanted = g_strsplit (part, ", ", 0);

  for (char **item = wanted; *item != NULL; item++)
    if (!g_strv_contains ((const char *const *) items, *item))
      return FALSE;
  return TRUE;
}

static gboolean
is_temporary_path (const GString *value)
{
  return value == NULL
         || ((g_str_has_prefix (value->str, "/tmp/") || g_str_has_prefix (value->str, "/var/tmp/"))
             && strchr (value->str, ' ') == NULL);
}

static State
judge (const Fact *fact)
{
  const GString *a = fact->values[LS_SIDE_A], *b = fact->values[LS_SIDE_B];
  g_autofree char *key = g_ascii_strdown (fact->title, -1);

  if (a != NULL && b != NULL && g_string_equal (a, b))
    return SAME;
  if (fact->is_noted
      && (g_strv_contains (incidental_keys, key)
          || (is_temporary_path (a) && is_temporary_path (b))))
    return INCIDENTAL;
  if (a == NULL || b == NULL)
    return a ? ONLY_A : ONLY_B;
  return fact->is_list && (has_all_items (a->str, b->str) || has_all_items (b->str, a->str))
             ? PARTLY
             : DIFFERS;
}

static int
compare_facts (gconstpointer one, gconstpointer other)
{
  return (int) (*(Fact *const *) one)->state - (int) (*(Fact *const *) other)->state;
}

/* The same facts, for people and for exports. */
typedef struct
{
  GPtrArray *translated;
  GPtrArray *plain;
} Rows;

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Rows *rows = data;
  const Fact *fact = (ls_uses_plain_locale () ? rows->plain : rows->translated)->pdata[index];
  gboolean is_muted = fact->state >= SAME;

  cells[0].text = fact->id;
  cells[1] = (LsTableCell){ fact->title, .is_muted = is_muted };
  for (LsSide side = 0; side < LS_N_SIDES; side++)
    cells[2 + side] =
        (LsTableCell){ fact->values[side] ? fact->values[side]->str : NULL,
                       .is_unmeasured = fact->values[side] == NULL, .is_muted = is_muted };
  cells[4].text = states[fact->state].id;
  cells[5] = (LsTableCell){ _ (states[fact->state].title), .is_muted = fact->state != DIFFERS };
}

static GPtrArray *
list_facts (const LsPair *pair)
{
  GPtrArray *facts = g_ptr_array_new_with_free_func (free_fact);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);
  Facts self = { facts, by_id };

  add_experiments (&self, pair);
  add_described (&self, pair);
  add_noted (&self, pair, TRUE);
  add_format_and_duration (&self, pair);
  add_noted (&self, pair, FALSE);
  for (guint i = 0; i < facts->len; i++)
    ((Fact *) facts->pdata[i])->state = judge (facts->pdata[i]);

  /* The sort is stable, so the machine comes before the recorders' notes. */
  g_ptr_array_sort (facts, compare_facts);
  return facts;
}

static void
free_rows (gpointer data)
{
  g_ptr_array_unref (((Rows *) data)->translated);
  g_ptr_array_unref (((Rows *) data)->plain);
  g_free (data);
}

LsTable *
ls_system_difference_table_new (const LsPair *pair, GCancellable *cancellable)
{
  static const LsTableClass class = { get_row, free_rows };
  Rows rows = { list_facts (pair) };
  locale_t locale = ls_use_plain_locale ();
  g_autoptr (LsTable) table = NULL;

  rows.plain = list_facts (pair);
  uselocale (locale);
  table =
      ls_table_new (&class, columns, G_N_ELEMENTS (columns),
                    MIN (rows.translated->len, rows.plain->len), g_memdup2 (&rows, sizeof rows));
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&table);
}
