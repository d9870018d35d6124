#include "model/analysis/gpu/tables.h"

#include <glib/gi18n.h>

#include "model/analysis/gpu/judging.h"
#include "model/base/units.h"
#include "model/base/wordings.h"

static const LsColumn engine_columns[] = {
  { "engine", N_ ("GPU and engine"), LS_COLUMN_TEXT,
    N_ ("A whole GPU is busy while any of its engines or queues is") },
  { "jobs", N_ ("Jobs"), LS_COLUMN_COUNT,
    N_ ("Kernels, copies and submissions that touch the range"), .spare_rank = 3 },
  { "busy_ns", N_ ("Busy"), LS_COLUMN_DURATION, N_ ("Time with at least one job running") },
  { "range_share", N_ ("Of range"), LS_COLUMN_SHARE,
    N_ ("Busy time as a share of the selected range, or else of the whole capture"),
    .has_bar = TRUE },
  { "span_share", N_ ("First to last"), LS_COLUMN_SHARE,
    N_ ("Busy time as a share of the part of the range between the GPU’s first job and its last") },
  { "median_latency_ns", N_ ("Latency"), LS_COLUMN_DURATION,
    N_ ("The median time from a job’s submission to its start. A long one means that work is "
        "queued ahead.") },
  { "p95_latency_ns", N_ ("p95 latency"), LS_COLUMN_DURATION,
    /* xgettext:no-c-format */
    N_ ("95% of the jobs started within this time of their submission"), .spare_rank = 2 },
  { "longest_latency_ns", N_ ("Worst latency"), LS_COLUMN_DURATION,
    N_ ("The longest time from a job’s submission to its start"), .spare_rank = 1 },
  { "gpu", NULL, LS_COLUMN_TEXT },
  { "kind", NULL, LS_COLUMN_TEXT },
};

static const LsColumn cause_columns[] = {
  { "activity", N_ ("While the GPU waited for work"), LS_COLUMN_TEXT,
    N_ ("What the thread that submitted the next job did before that. Slices nest, so their times "
        "overlap.") },
  { "idle_ns", N_ ("GPU idle"), LS_COLUMN_DURATION,
    N_ ("How long no engine of the GPU had work meanwhile") },
  { "late_ns", N_ ("Not submitted"), LS_COLUMN_DURATION,
    N_ ("The part of that before this thread submitted the next job: the CPU is late, or vsync "
        "holds it back"),
    .has_bar = TRUE },
  { "count", N_ ("Count"), LS_COLUMN_COUNT,
    N_ ("The slices, states or samples that fall in the idle time"), .spare_rank = 2 },
  { "thread", N_ ("Thread"), LS_COLUMN_TEXT, N_ ("The thread that submitted the next job"),
    .spare_rank = 1 },
  { "gpu", N_ ("GPU"), LS_COLUMN_TEXT, N_ ("The GPU that idled"), .spare_rank = 3 },
  { "name", NULL, LS_COLUMN_TEXT },
  { "kind", NULL, LS_COLUMN_TEXT },
};

static const LsColumn gap_columns[] = {
  { "activity", N_ ("Meanwhile"), LS_COLUMN_TEXT,
    N_ ("What the thread that submitted the next job did during the gap") },
  { "idle_ns", N_ ("GPU idle"), LS_COLUMN_DURATION, N_ ("How long no engine of the GPU had work"),
    .has_bar = TRUE },
  { "late_ns", N_ ("Not submitted"), LS_COLUMN_DURATION,
    N_ ("The part before the next job was submitted: the CPU is late, or vsync holds it back") },
  { "start_ns", N_ ("Start"), LS_COLUMN_TIME, N_ ("When the gap began"), .spare_rank = 2 },
  { "thread", N_ ("Thread"), LS_COLUMN_TEXT, N_ ("The thread that submitted the next job"),
    .spare_rank = 1 },
  { "gpu", N_ ("GPU"), LS_COLUMN_TEXT, N_ ("The GPU that idled"), .spare_rank = 3 },
  { "name", NULL, LS_COLUMN_TEXT },
  { "kind", NULL, LS_COLUMN_TEXT },
};

static const char *const cause_kind_ids[] = { "slice", "api_call", "wrapper", "state", "function" };

typedef struct
{
  const LsGpuDevice *device;
  const LsGpuEngine *engine;
  const LsGpuGap *gap;
  const LsIdleCause *cause;
  char *title;
  char *thread;
} Row;

typedef struct
{
  LsGpuReport *report;
  GArray *rows;
  gboolean is_of_one_gap;
  gint64 longest_gap_ns; /* a whole bar */
  LsColumn columns[LS_TABLE_MAX_COLUMNS];
} Rows;

static void
clear_row (gpointer row)
{
  g_free (((Row *) row)->title);
  g_free (((Row *) row)->thread);
}

static Rows *
new_rows (const LsGpuReport *report)
{
  Rows *self = g_new (Rows, 1);

  *self = (Rows){ ls_gpu_report_ref (report), g_array_new (FALSE, FALSE, sizeof (Row)) };
  g_array_set_clear_func (self->rows, clear_row);
  return self;
}

static void
free_rows (gpointer data)
{
  Rows *self = data;

  g_array_unref (self->rows);
  ls_gpu_report_unref (self->report);
  g_free (self);
}

/* With one GPU, people need no column to name it. */
static LsTable *
new_table (Rows *self, const LsTableClass *class, const LsColumn *columns, guint n_columns)
{
  for (guint i = 0; i < n_columns; i++)
    {
      self->columns[i] = columns[i];
      if (self->report->devices->len == 1 && g_str_equal (columns[i].key, "gpu"))
        self->columns[i].title = NULL;
    }
  return ls_table_new (class, self->columns, n_columns, self->rows->len, self);
}

static const Row *
get_row (gconstpointer data, guint64 index)
{
  return &g_array_index (((const Rows *) data)->rows, Row, index);
}

static char *
dup_cause_title (const LsIdleCause *cause)
{
  if (cause->kind == LS_CAUSE_WRAPPER)
    return g_strdup_printf (_ ("%s, outside its inner slices"), cause->name);
  if (cause->kind == LS_CAUSE_FUNCTION)
    return g_strdup_printf (_ ("Sampled in %s"), cause->name);
  if (cause->kind != LS_CAUSE_STATE)
    return g_strdup (cause->name);
  if (g_str_equal (cause->name, "running"))
    return g_strdup (_ ("The thread ran"));
  return g_strdup (g_str_equal (cause->name, "blocked") ? _ ("The thread was blocked")
                                                        : _ ("The thread waited for a core"));
}

static char *
dup_gap_title (const LsGpuGap *gap, const LsIdleCause *cause)
{
  g_autofree char *title = cause ? dup_cause_title (cause) : NULL;
  g_autofree char *time = cause ? ls_format_duration (cause->idle_ns) : NULL;

  if (gap->late_ns == 0)
    return g_strdup (_ ("The next job had already been submitted"));
  if (gap->is_last)
    return g_strdup (_ ("The program submitted no further job"));
  if (gap->thread == NULL)
    return g_strdup (_ ("Not measured: the next job has no link to a thread"));
  if (cause == NULL)
    return g_strdup (_ ("Not measured: the thread recorded nothing"));
  /* A name that explains little of the gap must not pass for its cause. */
  if (cause->kind != LS_CAUSE_FUNCTION && cause->idle_ns < ls_range_length (gap->span) / 2)
    return g_strdup_printf (_ ("%s, for %s of it"), title, time);
  return g_steal_pointer (&title);
}

static char *
dup_engine_title (const LsGpuEngine *engine)
{
  g_autofree char *title = ls_lane_dup_title (engine->lane);

  return engine->is_foreign ? g_strdup_printf (_ ("%s · another process"), title)
                            : g_steal_pointer (&title);
}

static void
add_row (Rows *self, Row row)
{
  const LsLane *thread = row.cause ? row.cause->thread : row.gap ? row.gap->thread : NULL;

  row.thread = thread ? LS_WORDINGS_OF (ls_lane_dup_title (thread)) : NULL;
  g_array_append_val (self->rows, row);
}

static void
add_engines (Rows *self, const LsGpuDevice *device)
{
  add_row (self, (Row){ device, .title = LS_WORDINGS (_ ("%s, all engines"), device->name) });
  for (guint i = 0; i < device->engines->len; i++)
    {
      const LsGpuEngine *engine = &g_array_index (device->engines, LsGpuEngine, i);

      add_row (self, (Row){ device, engine, .title = LS_WORDINGS_OF (dup_engine_title (engine)) });
    }
}

static void
add_causes (Rows *self, const LsGpuDevice *device, const LsGpuGap *gap, const GArray *causes)
{
  for (guint i = 0; i < causes->len; i++)
    {
      const LsIdleCause *cause = &g_array_index (causes, LsIdleCause, i);

      add_row (self, (Row){ device, NULL, gap, cause, LS_WORDINGS_OF (dup_cause_title (cause)) });
    }
}

static void
add_gaps (Rows *self, const LsGpuDevice *device)
{
  for (guint i = 0; i < device->gaps->len; i++)
    {
      const LsGpuGap *gap = &g_array_index (device->gaps, LsGpuGap, i);
      const LsIdleCause *cause = gap->causes ? &g_array_index (gap->causes, LsIdleCause, 0) : NULL;

      add_row (self,
               (Row){ device, NULL, gap, cause, LS_WORDINGS_OF (dup_gap_title (gap, cause)) });
      self->longest_gap_ns = MAX (self->longest_gap_ns, ls_range_length (gap->span));
    }
}

static LsTableCell
make_share_cell (gint64 part_ns, gint64 whole_ns)
{
  LsTableCell cell = ls_decimal_cell (whole_ns > 0 ? (double) part_ns / (double) whole_ns : NAN);

  cell.bar = cell.is_unmeasured ? 0 : cell.decimal;
  return cell;
}

static void
fill_engine (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Row *row = get_row (data, index);
  const LsGpuEngine *engine = row->engine;
  gint64 busy_ns = engine ? engine->busy_ns : row->device->busy_ns;
  const LsGpuLatency *latency = engine ? &engine->latency : &row->device->latency;

  cells[0] =
      (LsTableCell){ ls_wordings_get (row->title), .is_muted = engine && engine->is_foreign };
  cells[1].number = (gint64) (engine ? engine->n_jobs : row->device->n_jobs);
  cells[2].number = busy_ns;
  cells[3] = make_share_cell (busy_ns, ls_range_length (((const Rows *) data)->report->range));
  cells[4] = make_share_cell (busy_ns, ls_range_length (row->device->span));
  cells[5] = (LsTableCell){ .number = latency->median_ns, .is_unmeasured = latency->count == 0 };
  cells[6] = (LsTableCell){ .number = latency->p95_ns, .is_unmeasured = latency->count == 0 };
  cells[7] = (LsTableCell){ .number = latency->longest_ns, .is_unmeasured = latency->count == 0 };
  cells[8].text = row->device->name;
  cells[9].text = engine == NULL ? "gpu" : engine->is_foreign ? "foreign_engine" : "engine";
}

/* The last four columns of causes and gaps are the same. */
static void
fill_origin (const Row *row, LsTableCell *cells)
{
  cells[4] = (LsTableCell){ ls_wordings_get (row->thread), .is_unmeasured = row->thread == NULL,
                            .is_muted = TRUE };
  cells[5] = (LsTableCell){ row->device->name, .is_muted = TRUE };
  cells[6].text = row->cause ? row->cause->name : NULL;
  cells[7].text = row->cause ? cause_kind_ids[row->cause->kind] : NULL;
}

static void
fill_cause (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Row *row = get_row (data, index);
  gboolean is_sampled = row->cause->kind == LS_CAUSE_FUNCTION;

  cells[0].text = ls_wordings_get (row->title);
  cells[1] = (LsTableCell){ .number = row->cause->idle_ns, .is_unmeasured = is_sampled };
  cells[2] =
      (LsTableCell){ .number = row->cause->late_ns,
                     .is_unmeasured = is_sampled,
                     .bar = make_share_cell (row->cause->late_ns, row->device->idle_ns).bar };
  cells[3].number = (gint64) row->cause->count;
  fill_origin (row, cells);
}

static void
fill_gap (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Row *row = get_row (data, index);
  gboolean is_part = ((const Rows *) data)->is_of_one_gap;
  gboolean is_sampled = is_part && row->cause->kind == LS_CAUSE_FUNCTION;
  gint64 idle_ns = is_part ? row->cause->idle_ns : ls_range_length (row->gap->span);
  gint64 longest_ns = ((const Rows *) data)->longest_gap_ns;

  cells[0] = (LsTableCell){ ls_wordings_get (row->title), .is_muted = row->cause == NULL };
  cells[1] = (LsTableCell){ .number = idle_ns,
                            .is_unmeasured = is_sampled,
                            .bar = (double) idle_ns / (double) longest_ns };
  cells[2] = (LsTableCell){ .number = is_part ? idle_ns : row->gap->late_ns,
                            .is_unmeasured = is_sampled || row->gap->late_ns < 0 };
  cells[3].number = row->gap->span.start_ns;
  fill_origin (row, cells);
}

static gboolean
has_causes (gconstpointer data, guint64 index)
{
  return !((const Rows *) data)->is_of_one_gap && get_row (data, index)->gap->causes != NULL;
}

static LsTable *new_gap_causes (gconstpointer data, guint64 index, GCancellable *cancellable);

static const LsTableClass gap_class = { fill_gap, free_rows, has_causes, new_gap_causes };

static LsTable *
new_gap_causes (gconstpointer data, guint64 index, GCancellable *cancellable)
{
  const Row *row = get_row (data, index);
  Rows *self = new_rows (((const Rows *) data)->report);

  self->is_of_one_gap = TRUE;
  self->longest_gap_ns = ((const Rows *) data)->longest_gap_ns;
  add_causes (self, row->device, row->gap, row->gap->causes);
  return new_table (self, &gap_class, gap_columns, G_N_ELEMENTS (gap_columns));
}

static int
compare_gaps (gconstpointer first, gconstpointer second)
{
  gint64 a_ns = ls_range_length (((const Row *) first)->gap->span);
  gint64 b_ns = ls_range_length (((const Row *) second)->gap->span);

  return (a_ns < b_ns) - (a_ns > b_ns);
}

LsTable *
ls_gpu_table_new (const LsGpuReport *report, LsGpuTableKind kind)
{
  static const LsTableClass engine_class = { fill_engine, free_rows };
  static const LsTableClass cause_class = { fill_cause, free_rows };
  Rows *self = new_rows (report);

  for (guint i = 0; i < report->devices->len; i++)
    {
      const LsGpuDevice *device = ls_gpu_report_get_device (report, i);

      if (kind == LS_GPU_TABLE_ENGINES)
        add_engines (self, device);
      else if (kind == LS_GPU_TABLE_CAUSES)
        add_causes (self, device, NULL, device->causes);
      else
        add_gaps (self, device);
    }
  if (kind == LS_GPU_TABLE_ENGINES)
    return new_table (self, &engine_class, engine_columns, G_N_ELEMENTS (engine_columns));
  if (kind == LS_GPU_TABLE_CAUSES)
    return new_table (self, &cause_class, cause_columns, G_N_ELEMENTS (cause_columns));
  g_array_sort (self->rows, compare_gaps);
  return new_table (self, &gap_class, gap_columns, G_N_ELEMENTS (gap_columns));
}

LsPointer
ls_gpu_table_dup_pointer (const LsTable *table, guint64 index)
{
  const Rows *self = ls_table_get_data (table);
  const Row *row = get_row (self, index);

  if (row->engine != NULL)
    return (LsPointer){ row->engine->slowest_span, row->engine->n_jobs > 0,
                        row->engine->slowest_job, ls_filter_dup_lane_term (row->engine->lane) };
  if (row->gap != NULL && !self->is_of_one_gap)
    return (LsPointer){ row->gap->span, row->gap->has_next_job, row->gap->next_job };
  if (row->cause == NULL)
    return (LsPointer){ row->device->span };
  if (row->cause->kind > LS_CAUSE_WRAPPER)
    return (LsPointer){ row->gap ? row->gap->span : row->device->span,
                        .highlight = ls_filter_dup_lane_term (row->cause->thread) };
  return (LsPointer){ row->gap ? row->gap->span : row->cause->longest_span, TRUE,
                      row->cause->longest, ls_idle_cause_dup_term (row->cause) };
}

char *
ls_gpu_report_dup_sentence (const LsGpuReport *report, guint index)
{
  const LsGpuDevice *device = ls_gpu_report_get_device (report, index);
  g_autoptr (LsWords) words = ls_words_new ();
  const char *name = ls_words_gpu (words, report, device);
  const char *idle = ls_words_time (words, device->idle_ns);
  const char *span = ls_words_span (words, device);
  const char *late = ls_words_time (words, device->late_ns);
  const char *unknown = ls_words_time (words, device->unknown_ns);

  if (ls_range_length (device->span) == 0)
    return g_strdup_printf (_ ("%s has no jobs in this range."), name);
  if (device->idle_ns == 0)
    return g_strdup_printf (_ ("%s never idles in %s."), name, span);
  if (device->unknown_ns == device->idle_ns)
    return g_strdup_printf (_ ("%s idles for %s of %s; why was not measured."), name, idle, span);
  if (device->unknown_ns > device->late_ns)
    return g_strdup_printf (_ ("%s idles for %s of %s; %s has no known cause."), name, idle, span,
                            unknown);
  return g_strdup_printf (_ ("%s idles for %s of %s; for %s the next job is not yet submitted."),
                          name, idle, span, late);
}
