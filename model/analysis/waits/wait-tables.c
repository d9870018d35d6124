#include "model/analysis/waits/wait-tables.h"

#include <glib/gi18n.h>

#include "model/base/wordings.h"
#include "model/store/recorded.h"

#define MAX_CALLERS 8

typedef struct
{
  LsWaits *waits;
  GPtrArray *rows;
  GPtrArray *texts; /* N_TEXTS for each row of waits; for a thread, nothing */
  char **titles;    /* by lane: that of a thread without a name */
  gint64 most_ns;
  gboolean has_objects;
  LsColumn columns[LS_TABLE_MAX_COLUMNS]; /* of waits */
} Data;

enum
{
  TEXT_CALLERS,
  TEXT_NOTE,
  TEXT_OBJECT,
  N_TEXTS,
};

enum
{
  THREAD,
  THREAD_ID,
  PROCESS,
  N_THREAD_COLUMNS
};

#define THREAD_COLUMNS                                                                             \
  { "thread", N_ ("Thread"), LS_COLUMN_TEXT },                                                     \
      { "tid", N_ ("ID"), LS_COLUMN_TEXT, N_ ("The thread’s id"), .spare_rank = 4 },               \
  {                                                                                                \
    "process", NULL, LS_COLUMN_TEXT                                                                \
  }

static const LsColumn wait_columns[] = {
  { "call", N_ ("Blocked in"), LS_COLUMN_TEXT,
    N_ ("The call, or else the innermost slice, that the thread was in when it blocked") },
  THREAD_COLUMNS,
  { "wait_ns", N_ ("Time"), LS_COLUMN_DURATION,
    N_ ("The sum of these waits within the range. Waiting for a core afterwards is not included."),
    .has_bar = TRUE, .is_presorted = TRUE },
  { "count", N_ ("Count"), LS_COLUMN_COUNT, N_ ("The waits that touch the range") },
  { "longest_ns", N_ ("Longest"), LS_COLUMN_DURATION, N_ ("The longest of them, within the range"),
    .spare_rank = 3 },
  { "waker", N_ ("Woken by"), LS_COLUMN_TEXT,
    N_ ("Who ended the most of this time, where wakeups were recorded"), .spare_rank = 2 },
  { "note", N_ ("Note"), LS_COLUMN_TEXT,
    N_ ("Idle: the thread had nothing to do. Cut: a wait goes on beyond the range or the capture. "
        "I/O: it waited for storage. Kernel: another uninterruptible wait."),
    .spare_rank = 1 },
  { "callers", N_ ("Called from"), LS_COLUMN_TEXT,
    N_ ("The stack or the slices around the call, innermost first") },
};

/* They go before the callers. Most captures lack them, and then they go last, for machines only. */
static const LsColumn object_columns[] = {
  { "object", N_ ("Waits for"), LS_COLUMN_TEXT,
    N_ ("The file, futex or process of the longest of them. An ellipsis follows if others "
        "differ.") },
  { "timeout_ns", N_ ("Timeout"), LS_COLUMN_DURATION,
    N_ ("How long the longest of them was willing to wait"), .spare_rank = 2 },
};

static const LsColumn thread_columns[] = {
  THREAD_COLUMNS,
  { "running_ns", N_ ("Running"), LS_COLUMN_DURATION,
    N_ ("On a core. Running, runnable, blocked and unknown add up to the range."),
    .has_bar = TRUE },
  { "runnable_ns", N_ ("Runnable"), LS_COLUMN_DURATION,
    N_ ("Ready to run, but waiting for a core") },
  { "blocked_ns", N_ ("Blocked"), LS_COLUMN_DURATION,
    N_ ("Asleep by the scheduler, idling included") },
  { "unknown_ns", N_ ("Unknown"), LS_COLUMN_DURATION,
    N_ ("The scheduler’s data do not tell, as before the thread’s first event or after its exit") },
  { "non_idle_ns", N_ ("Held up"), LS_COLUMN_DURATION,
    N_ ("The waits that are not mere idling; without scheduler data, from blocking calls"),
    .has_bar = TRUE },
  { "count", N_ ("Waits"), LS_COLUMN_COUNT, N_ ("The waits that touch the range, idling included"),
    .spare_rank = 3 },
  { "source", NULL, LS_COLUMN_TEXT },
};

const char *
ls_wait_source_get_id (LsWaitSource source)
{
  static const char *const ids[] = { NULL, "calls", "scheduler" };

  return ids[source];
}

static void
free_data (gpointer data)
{
  Data *self = data;

  for (guint i = 0; i < self->waits->scope.capture->lanes->len; i++)
    g_free (self->titles[i]);
  g_free (self->titles);
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->texts);
  ls_waits_unref (self->waits);
  g_free (self);
}

static Data *
new_data (LsWaits *waits)
{
  Data *self = g_new (Data, 1);

  *self = (Data){ ls_waits_ref (waits), g_ptr_array_new (), g_ptr_array_new_with_free_func (g_free),
                  g_new0 (char *, waits->scope.capture->lanes->len + 1), 1 };
  for (guint i = 0; i < waits->threads->len; i++)
    {
      const LsLane *lane = g_array_index (waits->threads, LsThreadWaits, i).thread;

      self->titles[lane->index] = lane->name ? NULL : LS_WORDINGS_OF (ls_lane_dup_title (lane));
    }
  return self;
}

/* People get @instead for text that is unknown. */
static LsTableCell
make_text_cell (const char *text, const char *instead)
{
  return (LsTableCell){ .text = text ? text : instead, .is_muted = text == NULL };
}

static void
name_thread (const Data *self, const LsLane *thread, LsTableCell *cells)
{
  cells[THREAD].text = thread->name ? thread->name : ls_wordings_get (self->titles[thread->index]);
  cells[THREAD_ID].text = thread->id;
  cells[PROCESS].text = thread->group->name;
}

/* The recorder looks into every wait that lasts until it gets to it. */
static gboolean
lacks_time_for_stack (const Data *self, const LsWaitRow *row)
{
  return ls_capture_is_only_recording (self->waits->scope.capture)
         && row->source == LS_WAITS_FROM_SCHEDULER && row->object_wait_ns == 0;
}

static void
get_wait_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Data *self = data;
  const LsWaitRow *row = g_ptr_array_index (self->rows, index);
  gpointer *texts = &g_ptr_array_index (self->texts, N_TEXTS * index);
  LsTableCell *cell = cells + 1 + N_THREAD_COLUMNS;

  cells[0] = make_text_cell (row->call, _ ("call not recorded"));
  name_thread (self, row->thread, cells + 1);
  *cell++ = (LsTableCell){ .number = row->wait_ns,
                           .bar = (double) row->wait_ns / (double) self->most_ns };
  *cell++ = (LsTableCell){ .number = (gint64) row->count };
  *cell++ = (LsTableCell){ .number = row->longest.wait_ns };
  *cell++ = make_text_cell (
      row->waker ? ls_capture_get_name (self->waits->scope.capture, row->waker) : NULL,
      row->has_waker ? _ ("timer or device") : "");
  *cell++ = make_text_cell (ls_wordings_get (texts[TEXT_NOTE]), "");
  cell[self->has_objects ? G_N_ELEMENTS (object_columns) : 0] = make_text_cell (
      texts[TEXT_CALLERS], lacks_time_for_stack (self, row) ? _ ("stack not read") : "");
  cell += !self->has_objects;
  *cell++ = make_text_cell (texts[TEXT_OBJECT], "");
  *cell = (LsTableCell){ "", row->object.timeout_ns, .is_unmeasured = row->object.timeout_ns == 0 };
}

static gboolean
has_wakers (const LsWaits *waits)
{
  for (guint i = 0; i < waits->rows->len; i++)
    if (g_array_index (waits->rows, LsWaitRow, i).has_waker)
      return TRUE;
  return FALSE;
}

/* Returns their number. */
static guint
arrange_wait_columns (Data *self)
{
  guint last = G_N_ELEMENTS (wait_columns) - 1;
  LsColumn *objects = self->columns + last + !self->has_objects;

  memcpy (self->columns, wait_columns, sizeof wait_columns);
  self->columns[last + G_N_ELEMENTS (object_columns)] = wait_columns[last];
  memcpy (objects, object_columns, sizeof object_columns);
  for (guint i = 0; !self->has_objects && i < G_N_ELEMENTS (object_columns); i++)
    objects[i].title = NULL;
  self->columns[last + G_N_ELEMENTS (object_columns)].is_wide = self->has_objects;
  /* The recorder that knows objects knows no wakers. */
  for (guint i = 0; self->has_objects && i < last; i++)
    if (g_str_equal (self->columns[i].key, "waker") && !has_wakers (self->waits))
      self->columns[i].title = NULL;
  return G_N_ELEMENTS (wait_columns) + G_N_ELEMENTS (object_columns);
}

static char *
dup_note (const LsWaits *waits, const LsWaitRow *row)
{
  const char *words[5] = { NULL };
  guint n_words = 0;

  if (row->is_idle)
    words[n_words++] = _ ("idle");
  if (row->flags != 0)
    words[n_words++] = row->flags & LS_WAIT_FOR_IO ? _ ("I/O") : _ ("kernel");
  if (row->n_cut > 0)
    words[n_words++] = _ ("cut");
  if (row->source != waits->source)
    words[n_words++] = _ ("from calls");
  return n_words > 0 ? g_strjoinv (", ", (char **) words) : NULL;
}

LsTable *
ls_wait_table_new (LsWaits *waits, gboolean shows_idle)
{
  static const LsTableClass class = { get_wait_row, free_data };
  Data *data = new_data (waits);

  for (guint i = 0; i < waits->rows->len; i++)
    {
      LsWaitRow *row = &g_array_index (waits->rows, LsWaitRow, i);

      data->has_objects |= row->object_wait_ns > 0;
      if (row->is_idle && !shows_idle)
        continue;
      data->most_ns = MAX (data->most_ns, row->wait_ns);
      g_ptr_array_add (data->rows, row);
      g_ptr_array_add (data->texts, ls_places_dup_callers (waits->places, row->place, MAX_CALLERS));
      g_ptr_array_add (data->texts, LS_WORDINGS_OF (dup_note (waits, row)));
      g_ptr_array_add (data->texts, row->object.name
                                        ? g_strconcat (row->object.name,
                                                       row->has_other_objects ? " …" : NULL, NULL)
                                        : NULL);
    }
  return ls_table_new (&class, data->columns, arrange_wait_columns (data), data->rows->len, data);
}

const LsWaitRow *
ls_wait_table_get_row (const LsTable *table, guint64 index)
{
  return g_ptr_array_index (((const Data *) ls_table_get_data (table))->rows, index);
}

static LsTableCell
make_time_cell (const Data *self, gint64 time_ns, gboolean is_measured)
{
  return (LsTableCell){ .number = time_ns,
                        .is_unmeasured = !is_measured,
                        .bar = (double) time_ns / (double) self->most_ns };
}

static void
get_thread_row (gconstpointer data, guint64 index, LsTableCell *cells)
{
  const Data *self = data;
  const LsThreadWaits *thread = g_ptr_array_index (self->rows, index);
  gboolean has_source = thread->source != LS_WAITS_NOT_MEASURED;
  LsTableCell *cell = cells + N_THREAD_COLUMNS;

  name_thread (self, thread->thread, cells);
  *cell++ = make_time_cell (self, thread->time.running_ns, thread->has_states);
  *cell++ = make_time_cell (self, thread->time.runnable_ns, thread->has_states);
  *cell++ = make_time_cell (self, thread->time.blocked_ns, thread->has_states);
  *cell++ = make_time_cell (self, thread->time.unknown_ns, TRUE);
  *cell++ = make_time_cell (self, thread->non_idle_ns, has_source);
  *cell++ = (LsTableCell){ .number = (gint64) thread->n_waits, .is_unmeasured = !has_source };
  *cell =
      (LsTableCell){ .text = ls_wait_source_get_id (thread->source), .is_unmeasured = !has_source };
}

static double
measure_activity (gconstpointer item)
{
  const LsThreadWaits *thread = *(const LsThreadWaits *const *) item;

  return (double) thread->time.running_ns + (double) thread->time.runnable_ns
         + (double) thread->non_idle_ns;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return (measure_activity (a) < measure_activity (b))
         - (measure_activity (a) > measure_activity (b));
}

LsTable *
ls_thread_time_table_new (LsWaits *waits)
{
  static const LsTableClass class = { get_thread_row, free_data };
  Data *data = new_data (waits);

  data->most_ns = MAX (ls_range_length (waits->scope.range), 1);
  for (guint i = 0; i < waits->threads->len; i++)
    g_ptr_array_add (data->rows, &g_array_index (waits->threads, LsThreadWaits, i));
  g_ptr_array_sort (data->rows, compare_threads);
  return ls_table_new (&class, thread_columns, G_N_ELEMENTS (thread_columns), data->rows->len,
                       data);
}

const LsThreadWaits *
ls_thread_time_table_get_thread (const LsTable *table, guint64 index)
{
  return g_ptr_array_index (((const Data *) ls_table_get_data (table))->rows, index);
}
