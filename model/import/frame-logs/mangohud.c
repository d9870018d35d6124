/* MangoHud's log: facts about the machine, then a row for each frame or for each interval. It names
 * no units and does not say which kind of row it has, so the first rows must tell. */
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/base/error.h"
#include "model/base/range.h"
#include "model/import/arguments.h"
#include "model/import/frame-logs/machine.h"

#define NS_PER_US 1e3
#define NS_PER_SECOND 1e9
/* fps times frametime is a thousand for milliseconds, and a million for microseconds. */
#define MIN_US_PRODUCT 3e4
/* Without fps: a usual frametime above this is in microseconds. */
#define MIN_US_FRAME 500
/* Rows are frames if their usual distance is within this factor of the usual frame time. */
#define FRAME_PACE_FACTOR 1.3
/* A frame cannot have begun this long before the log; the first one often claims to. */
#define MAX_LEAD_NS (2 * NS_PER_SECOND)
#define MAX_FRAME_NS (86400 * NS_PER_SECOND)

typedef struct
{
  LsTable *table;
  LsMachine *machine;
  LsArguments *arguments;
  int fps, frametime, elapsed, cpu_load, gpu_load; /* columns */
  double frametime_unit_ns;
  LsScale elapsed_scale;
  gboolean is_sampled;
  LsTrack *frames;
  LsTrack *rate;
  guint32 label;
  gint64 previous_ns;
  guint64 n_frames;
} Log;

static gboolean
is_summary (LsTable *table)
{
  return ls_table_has (table, "01minfps") && ls_table_has (table, "averagefps");
}

static gboolean
is_header (LsTable *table)
{
  gboolean has_load = ls_table_has (table, "cpuload gpuload");
  int n_signs = ls_table_has (table, "fps") + ls_table_has (table, "frametime")
                + ls_table_has (table, "elapsed") + has_load;

  return !ls_table_has (table, "swapchainaddress") && (n_signs >= 3 || is_summary (table));
}

static void
append_if_positive (GArray *numbers, double number)
{
  if (number > 0)
    g_array_append_val (numbers, number);
}

static void
survey (Log *self)
{
  g_autoptr (GArray) products = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) frametimes = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) steps = g_array_new (FALSE, FALSE, sizeof (double));
  double previous = NAN;
  double frame, step;
  gboolean has_times = FALSE, is_us;

  ls_table_begin_survey (self->table);
  while (ls_table_next (self->table))
    {
      double frametime = ls_table_get_number (self->table, self->frametime);
      double elapsed = ls_table_get_number (self->table, self->elapsed);

      append_if_positive (products, frametime * ls_table_get_number (self->table, self->fps));
      if (!isnan (previous) || isnan (elapsed))
        append_if_positive (frametimes, frametime);
      append_if_positive (steps, elapsed - previous);
      has_times |= !isnan (elapsed);
      previous = elapsed;
    }
  if (!has_times)
    self->elapsed = LS_NO_COLUMN;
  frame = ls_find_median (frametimes);
  step = ls_find_median (steps);
  is_us = products->len > 0 ? ls_find_median (products) > MIN_US_PRODUCT : frame > MIN_US_FRAME;
  self->frametime_unit_ns = is_us ? NS_PER_US : LS_NS_PER_MS;
  frame *= self->frametime_unit_ns;

  /* Rows closer than frames are samples, which are a millisecond apart at least. Where they seem
   * closer still, elapsed counts microseconds, as in early versions. */
  if (step * FRAME_PACE_FACTOR < frame && step < LS_NS_PER_MS)
    {
      self->elapsed_scale = LS_SCALE_US;
      step *= NS_PER_US;
    }
  self->is_sampled = step > frame * FRAME_PACE_FACTOR || step * FRAME_PACE_FACTOR < frame;
}

static gboolean
is_word (const char *cell, const char *word)
{
  return cell != NULL && g_ascii_strcasecmp (cell, word) == 0;
}

/* MangoHud quotes nothing, so a GPU's name with commas spreads over the cells up to the RAM's size.
 */
static guint
count_gpu_cells (char **values)
{
  for (guint i = 1; values[i] != NULL; i++)
    if (*values[i] != '\0' && values[i][strspn (values[i], "0123456789")] == '\0')
      return i;
  return 1;
}

static void
read_facts (Log *self, char **keys, char **values)
{
  for (; *keys != NULL && *values != NULL; keys++)
    {
      g_autoptr (GString) value = g_string_new (*values);
      guint n_cells =
          is_word (keys[0], "gpu") && is_word (keys[1], "ram") ? count_gpu_cells (values) : 1;

      for (guint i = 1; i < n_cells; i++)
        g_string_append_printf (value, ", %s", values[i]);
      values += n_cells;
      ls_machine_add_fact (self->machine, *keys, value->str);
    }
}

static void
read_preamble (Log *self)
{
  const GPtrArray *lines = self->table->preamble;

  for (guint i = 0; i + 1 < lines->len; i++)
    {
      char **cells = g_ptr_array_index (lines, i);
      char **next = g_ptr_array_index (lines, i + 1);

      if (is_word (cells[0], "v1"))
        ls_machine_add_fact (self->machine, "MangoHud", next[0]);
      else if (is_word (cells[0], "os"))
        read_facts (self, cells, next);
    }
}

static void
add_tracks (Log *self)
{
  LsBuilder *builder = self->table->builder;
  LsGroup *group = ls_builder_add_group (builder, LS_GROUP_PROCESS, NULL);

  group->name = g_strdup ("Application");
  self->label = ls_builder_intern_label (builder, self->is_sampled ? "Sampled frame" : "Frame", "",
                                         LS_LABEL_SLICE);
  self->frames = ls_builder_add_track (builder, LS_LANE_FRAMES, group, NULL);
  if (!self->is_sampled)
    return;
  ls_track_set_name (self->frames, "Sampled frames");
  self->rate = ls_builder_add_track (builder, LS_LANE_COUNTER, group, NULL);
  ls_track_set_name (self->rate, "Sampled frame rate (FPS)");
}

/* The counters report what is wrong with the cell. */
static void
add_load (Log *self, const char *key, int column)
{
  gint64 millionths = ls_table_get_time (self->table, column, LS_SCALE_MS);

  if (millionths > 0)
    ls_arguments_add_double (self->arguments, key, (double) millionths / LS_NS_PER_MS);
}

static void
add_frame (Log *self, gint64 end_ns, gint64 frame_ns)
{
  LsBuilder *builder = self->table->builder;
  LsOccurrence start = { end_ns - MAX (frame_ns, 0), self->label, .offset = self->table->offset };

  add_load (self, "cpu_load", self->cpu_load);
  add_load (self, "gpu_load", self->gpu_load);
  start.args = ls_arguments_store (self->arguments, builder);
  ls_builder_add_frame (builder, self->frames, &start, frame_ns);
  if (self->is_sampled && frame_ns != LS_NO_TIME)
    ls_builder_add_value (builder, self->rate, &start, NS_PER_SECOND / (double) frame_ns);
  ls_machine_read_row (self->machine, end_ns);
  self->previous_ns = end_ns;
  self->n_frames++;
}

static void
read_row (Log *self)
{
  LsTable *table = self->table;
  double length_ns = ls_table_get_number (table, self->frametime) * self->frametime_unit_ns;
  gint64 frame_ns = length_ns >= 1 && length_ns <= MAX_FRAME_NS ? llround (length_ns) : LS_NO_TIME;
  gint64 end_ns = ls_table_get_time (table, self->elapsed, self->elapsed_scale);
  gboolean has_clock = self->elapsed != LS_NO_COLUMN;

  if (frame_ns != LS_NO_TIME && (has_clock || self->n_frames == 0)
      && length_ns > (double) MAX (end_ns, 0) + MAX_LEAD_NS)
    frame_ns = LS_NO_TIME;
  if (!has_clock)
    end_ns = self->previous_ns + MAX (frame_ns, 0);

  if (!table->is_whole && end_ns < self->previous_ns)
    table->is_cut = TRUE;
  else if (end_ns < 0 || end_ns > LS_TIME_MAX || !ls_table_reaches (table, self->frametime))
    ls_table_complain (table, LS_PROBLEM_INVALID_EVENT,
                       has_clock ? self->elapsed : self->frametime);
  else
    add_frame (self, end_ns, frame_ns);
}

static void
note_estimates (const Log *self)
{
  LsProblem problem = { LS_PROBLEM_ESTIMATED_TIMES, self->n_frames, LS_NO_OFFSET };

  if (self->is_sampled)
    problem.detail = (char *) "the rows are samples, and frames between them are missing; log with "
                              "log_interval=0";
  else if (self->elapsed == LS_NO_COLUMN)
    problem.detail = (char *) "no times in a column \"elapsed\"; frames are laid end to end";
  if (problem.detail != NULL && problem.count > 0)
    ls_builder_add_problem (self->table->builder, &problem);
}

static gboolean
check_columns (LsTable *table, GError **error)
{
  if (is_summary (table))
    g_set_error_literal (error, LS_ERROR, LS_ERROR_UNKNOWN_FORMAT,
                         _ ("This is a MangoHud summary, which holds no frames. Open the log "
                            "beside it, whose name lacks “_summary”."));
  else if (!ls_table_has (table, "frametime"))
    g_set_error_literal (
        error, LS_ERROR, LS_ERROR_DAMAGED,
        _ ("The MangoHud log has no column “frametime”. Open the log as MangoHud wrote it."));
  else
    return TRUE;
  return FALSE;
}

static gboolean
mangohud_read (LsImport *import, GError **error)
{
  g_auto (LsTable) table = { 0 };
  g_autoptr (LsArguments) arguments = ls_arguments_new ();
  g_autoptr (LsMachine) machine = NULL;
  Log log = { .table = &table, .arguments = arguments };

  if (!ls_table_open (&table, import, is_header, error) || !check_columns (&table, error))
    return FALSE;
  log.machine = machine = ls_machine_new (&table);
  log.fps = ls_table_take (&table, "fps");
  log.frametime = ls_table_take (&table, "frametime");
  log.elapsed = ls_table_take (&table, "elapsed");
  log.cpu_load = ls_table_take (&table, "cpuload");
  log.gpu_load = ls_table_take (&table, "gpuload");
  survey (&log);
  read_preamble (&log);
  add_tracks (&log);
  while (ls_table_next (&table))
    read_row (&log);
  ls_machine_finish (machine);
  note_estimates (&log);
  return ls_table_finish (&table, error);
}

static LsProbe
mangohud_probe (const char *head, gsize size)
{
  return ls_table_probe (head, size, is_header);
}

const LsImporter ls_importer_mangohud = {
  .id = "mangohud",
  .title = N_ ("MangoHud log"),
  .probe = mangohud_probe,
  .read = mangohud_read,
};
