#include "model/analysis/experiments/trial-words.h"

#include <glib/gi18n.h>

#include "model/base/units.h"

static const char *const status_ids[] = { "faster",      "slower",  "unclear",
                                          "not-applied", "too-few", "no-baseline" };

static const LsColumn columns[] = {
  { "experiment", NULL, LS_COLUMN_TEXT },
  { "name", N_ ("Experiment"), LS_COLUMN_TEXT },
  { "status", NULL, LS_COLUMN_TEXT },
  { "obstacle", NULL, LS_COLUMN_TEXT },
  { "start_ns", NULL, LS_COLUMN_TIME },
  { "end_ns", NULL, LS_COLUMN_TIME },
  { "frames", N_ ("Frames"), LS_COLUMN_COUNT },
  { "baseline_ns", N_ ("Baseline"), LS_COLUMN_DURATION },
  { "frame_ns", N_ ("With it"), LS_COLUMN_DURATION },
  { "saving_ns", NULL, LS_COLUMN_DURATION },
  { "margin_ns", NULL, LS_COLUMN_DURATION },
  { "before_ns", NULL, LS_COLUMN_DURATION },
  { "after_ns", NULL, LS_COLUMN_DURATION },
  { "result", N_ ("Result"), LS_COLUMN_TEXT },
  { "note", NULL, LS_COLUMN_TEXT },
};

typedef struct
{
  GArray *trials;
  GPtrArray *results;
  GPtrArray *caveats;
} Rows;

/* Times from a damaged capture can be too large for an integer. */
static gint64
round_time (double time_ns)
{
  return isnan (time_ns) ? 0 : llround (CLAMP (time_ns, -LS_DURATION_MAX, LS_DURATION_MAX));
}

static char *
dup_time (double time_ns)
{
  return ls_format_duration (round_time (fabs (time_ns)));
}

char *
ls_trial_dup_result (const LsTrial *self)
{
  g_autofree char *saving = dup_time (self->saving_ns);
  g_autofree char *margin = dup_time (self->margin_ns);
  g_autofree char *share = NULL;

  if (!ls_trial_is_measured (self))
    return g_strdup (self->status == LS_TRIAL_NOT_APPLIED ? _ ("Not applied") : _ ("Not measured"));
  if (self->status == LS_TRIAL_UNCLEAR)
    return g_strdup_printf (_ ("No clear change (± %s)"), margin);
  if (self->status == LS_TRIAL_SLOWER)
    return g_strdup_printf (_ ("Costs %s ± %s"), saving, margin);
  share = ls_format_share (self->saving_ns / self->baseline.frame_ns);
  return g_strdup_printf (_ ("Saves %s ± %s (%s)"), saving, margin, share);
}

char *
ls_trial_dup_caveat (const LsTrial *self)
{
  g_autofree char *before = dup_time (self->before_ns);
  g_autofree char *after = dup_time (self->after_ns);
  g_autofree char *altered = dup_time (self->altered.frame_ns);

  if (self->status == LS_TRIAL_NOT_APPLIED)
    return g_strdup (ls_obstacle_explain (self->span.obstacle));
  if (self->status == LS_TRIAL_TOO_FEW)
    return g_strdup (_ ("It ran for too few frames."));
  if (self->status == LS_TRIAL_NO_BASELINE)
    return g_strdup_printf (_ ("A frame takes %s with it, but no true baseline lies near it."),
                            altered);
  if (self->baselines_disagree)
    return g_strdup_printf (
        _ ("The baselines disagree (%s before, %s after), which widens the interval."), before,
        after);
  if (isnan (self->before_ns) || isnan (self->after_ns))
    return g_strdup (
        _ ("It has a baseline on one side only, so a change of scene would look the same."));
  return NULL;
}

char *
ls_trial_dup_sentence (const LsTrial *self)
{
  const char *title = ls_experiment_get_title (self->span.experiment);
  g_autofree char *saving = dup_time (self->saving_ns);
  g_autofree char *margin = dup_time (self->margin_ns);
  g_autofree char *baseline = dup_time (self->baseline.frame_ns);
  g_autofree char *caveat = ls_trial_dup_caveat (self);

  switch (self->status)
    {
    case LS_TRIAL_FASTER:
      return g_strdup_printf (_ ("%s saves %s ± %s of a frame’s %s."), title, saving, margin,
                              baseline);
    case LS_TRIAL_SLOWER:
      return g_strdup_printf (_ ("%s adds %s ± %s to a frame’s %s."), title, saving, margin,
                              baseline);
    case LS_TRIAL_UNCLEAR:
      return g_strdup_printf (_ ("%s makes no clear change (± %s) to a frame’s %s."), title, margin,
                              baseline);
    case LS_TRIAL_NOT_APPLIED:
      return g_strdup_printf (_ ("%s did not apply. %s"), title, caveat);
    default:
      return g_strdup_printf (_ ("%s was not measured. %s"), title, caveat);
    }
}

static LsTableCell
make_time_cell (double time_ns)
{
  return (LsTableCell){ .number = round_time (time_ns), .is_unmeasured = isnan (time_ns) };
}

static void
get_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Rows *rows = data;
  const LsTrial *trial = ls_trials_get (rows->trials, (guint) index);
  const LsExperimentSpan *span = &trial->span;
  const LsTableCell row[G_N_ELEMENTS (columns)] = {
    { ls_experiment_get_id (span->experiment) },
    { ls_experiment_get_title (span->experiment) },
    { status_ids[trial->status] },
    { span->obstacle != LS_OBSTACLE_NONE ? ls_obstacle_get_id (span->obstacle) : NULL },
    { .number = span->range.start_ns },
    { .number = span->range.end_ns },
    { .number = trial->altered.n_frames, .is_unmeasured = trial->altered.n_frames == 0 },
    make_time_cell (trial->baseline.frame_ns),
    make_time_cell (trial->altered.frame_ns),
    make_time_cell (trial->saving_ns),
    make_time_cell (trial->margin_ns),
    make_time_cell (trial->before_ns),
    make_time_cell (trial->after_ns),
    { g_ptr_array_index (rows->results, index) },
    { g_ptr_array_index (rows->caveats, index) },
  };

  memcpy (cells, row, sizeof row);
}

static void
free_rows (gpointer data)
{
  Rows *rows = data;

  g_array_unref (rows->trials);
  g_ptr_array_unref (rows->results);
  g_ptr_array_unref (rows->caveats);
  g_free (rows);
}

LsTable *
ls_trial_table_new (GArray *trials)
{
  static const LsTableClass class = { get_row, free_rows };
  Rows rows = { g_array_ref (trials), g_ptr_array_new_with_free_func (g_free),
                g_ptr_array_new_with_free_func (g_free) };

  for (guint i = 0; i < trials->len; i++)
    {
      g_ptr_array_add (rows.results, ls_trial_dup_result (ls_trials_get (trials, i)));
      g_ptr_array_add (rows.caveats, ls_trial_dup_caveat (ls_trials_get (trials, i)));
    }
  return ls_table_new (&class, columns, G_N_ELEMENTS (columns), trials->len,
                       g_memdup2 (&rows, sizeof rows));
}

static char *
dup_line (const LsTrial *trial)
{
  g_autofree char *sentence = ls_trial_dup_sentence (trial);
  g_autofree char *caveat = ls_trial_is_measured (trial) ? ls_trial_dup_caveat (trial) : NULL;
  g_autofree char *restart = ls_obstacle_yields_to_restart (trial->span.obstacle)
                                 ? g_strdup_printf (_ ("Restart it with “--experiment %s”."),
                                                    ls_experiment_get_id (trial->span.experiment))
                                 : NULL;

  return g_strjoin (" ", sentence, caveat ? caveat : restart, NULL);
}

GStrv
ls_diagnosis_dup_lines (const LsDiagnosis *diagnosis, guint64 max_trials)
{
  GPtrArray *lines = g_ptr_array_new ();

  if (diagnosis == NULL)
    g_ptr_array_add (lines, g_strdup (_ ("No experiment ran here. “lanescope-cli record "
                                         "--diagnose” runs them on a program that draws frames.")));
  else
    {
      g_ptr_array_add (lines, g_strdup_printf (_ ("Diagnosis: %s."), diagnosis->title));
      for (guint i = 0; i < MIN (diagnosis->trials->len, max_trials); i++)
        g_ptr_array_add (lines, dup_line (ls_trials_get (diagnosis->trials, i)));
      /* Translators: %s is what to try next. */
      g_ptr_array_add (lines, g_strdup_printf (_ ("Next: %s"), diagnosis->next_step));
    }
  g_ptr_array_add (lines, NULL);
  return (GStrv) g_ptr_array_free (lines, FALSE);
}

GStrv
ls_experiments_dup_lines (const LsCapture *capture)
{
  g_autoptr (LsInquiry) inquiry = ls_inquiry_new (&(LsScope){ (LsCapture *) capture, LS_RANGE_ALL },
                                                  NULL, (const char *const[]){ NULL }, NULL);

  return ls_diagnosis_dup_lines (ls_inquiry_get (inquiry, &ls_diagnosis_analysis), G_MAXUINT64);
}
