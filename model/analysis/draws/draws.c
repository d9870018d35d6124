#include "model/analysis/draws/draws.h"

#include <math.h>

#include "model/base/json-scan.h"
#include "model/store/args-reader.h"
#include "model/store/stored-draws.h"

#define ARGS_BUDGET_BYTES ((gsize) 8 << 20)
#define MAX_READINGS 128
/* Keeps every figure far from overflow. */
#define MAX_FIGURE 1e18

static const char *const name_keys[LS_N_DRAW_GROUPINGS] = { "draw", LS_DRAW_KEY_PASS,
                                                            LS_DRAW_KEY_SHADER, LS_DRAW_KEY_LABEL };
static const char *const count_keys[LS_N_DRAW_COUNTS] = {
  LS_DRAW_KEY_VERTICES, LS_DRAW_KEY_PRIMITIVES, LS_DRAW_KEY_FRAGMENTS, LS_DRAW_KEY_INVOCATIONS
};

typedef struct
{
  LsDraws *draws;
  LsArgsReader *args;
  GHashTable *frames; /* a set of gint64 */
} Reading;

gboolean
ls_capture_has_draws (const LsCapture *capture)
{
  for (guint32 label = 1; label < capture->labels->len; label++)
    if (ls_capture_label_is_draw (capture, label))
      return TRUE;
  return FALSE;
}

static void
free_draw (gpointer data)
{
  LsDraw *draw = data;

  g_clear_pointer (&draw->counters, g_array_unref);
  g_clear_pointer (&draw->members, g_ptr_array_unref);
  g_free (draw);
}

static LsJsonValue
get_arguments (Reading *self, guint32 args)
{
  const char *text = ls_args_reader_get (self->args, args);

  return text != NULL && *text == '{'
             ? (LsJsonValue){ text, (guint32) strlen (text), LS_JSON_OBJECT }
             : (LsJsonValue){ 0 };
}

static const char *
keep_text (Reading *self, const LsJsonValue *value)
{
  g_autofree char *text = ls_json_dup_text (value);

  return text ? g_string_chunk_insert_const (self->draws->texts, text) : NULL;
}

static double
read_number (const LsJsonValue *value)
{
  char *end = NULL;
  double number = value->type == LS_JSON_WORD ? g_ascii_strtod (value->text, &end) : NAN;

  return end != value->text && fabs (number) <= MAX_FIGURE ? number : NAN;
}

static gint64
read_count (const LsJsonValue *value)
{
  double number = read_number (value);

  return number >= 0 ? (gint64) number : -1;
}

static GArray *
read_readings (Reading *self, const LsJsonValue *object)
{
  GArray *readings = g_array_new (FALSE, FALSE, sizeof (LsDrawReading));

  for (LsJsonIter iter = ls_json_iterate (object);
       readings->len < MAX_READINGS && ls_json_iter_next (&iter);)
    if (!isnan (read_number (&iter.value)))
      g_array_append_vals (
          readings, &(LsDrawReading){ keep_text (self, &iter.key), read_number (&iter.value) }, 1);
  return readings;
}

/* All draws of a shader repeat them. */
static GArray *
share_statistics (Reading *self, const LsJsonValue *object)
{
  g_autofree char *text = g_strndup (object->text, object->length);
  GArray *statistics = g_hash_table_lookup (self->draws->statistics, text);

  if (statistics == NULL)
    {
      statistics = read_readings (self, object);
      g_hash_table_insert (self->draws->statistics, g_steal_pointer (&text), statistics);
    }
  return statistics;
}

static gboolean
is_key (const LsJsonValue *key, const char *name)
{
  return key->length == strlen (name) && memcmp (key->text, name, key->length) == 0;
}

static void
read_member (Reading *self, LsDraw *draw, const LsJsonValue *key, const LsJsonValue *value)
{
  for (int i = LS_DRAWS_BY_PASS; i < LS_N_DRAW_GROUPINGS; i++)
    if (is_key (key, name_keys[i]))
      draw->names[i] = keep_text (self, value);
  for (int i = 0; i < LS_N_DRAW_COUNTS; i++)
    if (is_key (key, count_keys[i]))
      draw->counts[i] = read_count (value);
  if (is_key (key, LS_DRAW_KEY_NUMBER))
    draw->number = read_count (value);
  else if (is_key (key, LS_DRAW_KEY_WIDTH))
    draw->width_px = read_count (value);
  else if (is_key (key, LS_DRAW_KEY_HEIGHT))
    draw->height_px = read_count (value);
  else if (value->type == LS_JSON_OBJECT && is_key (key, LS_DRAW_KEY_STATISTICS))
    draw->statistics = share_statistics (self, value);
  else if (value->type == LS_JSON_OBJECT && is_key (key, LS_DRAW_KEY_COUNTERS) && !draw->counters)
    draw->counters = read_readings (self, value);
}

static void
list_counters (LsDraws *self, const GArray *counters)
{
  for (guint i = 0; counters != NULL && i < counters->len; i++)
    {
      const char *name = g_array_index (counters, LsDrawReading, i).name;

      if (self->counter_names->len < MAX_READINGS
          && !g_ptr_array_find (self->counter_names, name, NULL))
        g_ptr_array_add (self->counter_names, (gpointer) name);
    }
}

static void
read_draw (Reading *self, const LsRowScan *scan, guint index, const LsEvent *event)
{
  LsDraws *draws = self->draws;
  LsJsonValue arguments = get_arguments (self, event->args);
  LsJsonValue frame = ls_json_lookup (&arguments, LS_DRAW_KEY_FRAME);
  LsDraw draw = {
    { g_string_chunk_insert_const (draws->texts,
                                   ls_capture_get_name (draws->capture, event->label)) },
    .frame = read_count (&frame),
    .number = -1,
    .width_px = -1,
    .height_px = -1,
    .time_ns = ls_block_get_whole_duration (scan->block, index),
    .n_draws = 1,
    .n_dispatches =
        g_str_equal (ls_capture_get_category (draws->capture, event->label), LS_DISPATCH_CATEGORY),
    .counts = { -1, -1, -1, -1 },
    .overdraw = NAN,
    .event = ls_row_scan_get_id (scan, index),
    .span = { event->start_ns, event->end_ns },
  };

  if (!g_hash_table_contains (self->frames, &draw.frame))
    g_hash_table_add (self->frames, g_memdup2 (&draw.frame, sizeof draw.frame));
  /* Only a crafted file has so much time, and no sum of the draws may overflow. */
  if (!ls_row_scan_matches (scan, index) || draw.time_ns > LS_DURATION_MAX - draws->time_ns)
    return;
  for (LsJsonIter iter = ls_json_iterate (&arguments); ls_json_iter_next (&iter);)
    read_member (self, &draw, &iter.key, &iter.value);
  if (draw.width_px > 0 && draw.height_px > 0 && draw.counts[LS_DRAW_FRAGMENTS] >= 0)
    draw.overdraw =
        (double) draw.counts[LS_DRAW_FRAGMENTS] / (double) draw.width_px / (double) draw.height_px;
  list_counters (draws, draw.counters);
  draws->time_ns += draw.time_ns;
  g_ptr_array_add (draws->draws, g_memdup2 (&draw, sizeof draw));
}

static void
read_row (Reading *self, const LsScope *scope, const LsRow *row, GCancellable *cancellable)
{
  g_auto (LsRowScan) scan = ls_row_scan_start (scope, row);

  while (!g_cancellable_is_cancelled (cancellable) && ls_row_scan_next (&scan))
    {
      g_autofree LsEvent *events = ls_block_dup_events (scan.block);

      for (guint i = scan.first; i < scan.last; i++)
        if (ls_capture_label_is_draw (scope->capture, events[i].label))
          read_draw (self, &scan, i, &events[i]);
    }
}

/* Each mark of a frame has them all. */
static void
read_descriptions (Reading *self, const LsRow *marks)
{
  LsEvent mark = { 0 };
  LsJsonValue arguments;
  LsJsonValue object;

  ls_capture_get_event (marks->capture, ls_event_id (marks, 0), &mark);
  arguments = get_arguments (self, mark.args);
  object = ls_json_lookup (&arguments, LS_DRAW_KEY_DESCRIPTIONS);
  for (LsJsonIter iter = ls_json_iterate (&object);
       object.type == LS_JSON_OBJECT && ls_json_iter_next (&iter);)
    g_hash_table_insert (self->draws->descriptions, (gpointer) keep_text (self, &iter.key),
                         (gpointer) keep_text (self, &iter.value));
}

static int
compare_draws (gconstpointer first, gconstpointer second)
{
  const LsDraw *a = *(const LsDraw *const *) first;
  const LsDraw *b = *(const LsDraw *const *) second;

  if (a->time_ns != b->time_ns)
    return a->time_ns > b->time_ns ? -1 : 1;
  return (a->span.start_ns > b->span.start_ns) - (a->span.start_ns < b->span.start_ns);
}

LsDraws *
ls_draws_new (const LsScope *scope, GCancellable *cancellable)
{
  g_autoptr (LsDraws) self = g_atomic_rc_box_new (LsDraws);
  g_autoptr (LsArgsReader) args = ls_args_reader_new (scope->capture, ARGS_BUDGET_BYTES);
  g_autoptr (GHashTable) frames = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  Reading reading = { self, args, frames };
  guint n_rows = ls_capture_has_draws (scope->capture) ? scope->capture->rows->len : 0;

  *self = (LsDraws){ ls_capture_ref (scope->capture),
                     g_ptr_array_new_with_free_func (free_draw),
                     .counter_names = g_ptr_array_new (),
                     .descriptions = g_hash_table_new (NULL, NULL),
                     .texts = g_string_chunk_new (LS_BLOCK_EVENTS),
                     .statistics = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                                          (GDestroyNotify) g_array_unref) };
  for (guint32 i = 0; i < n_rows; i++)
    {
      const LsRow *row = ls_capture_get_row (scope->capture, i);

      if (row->lane->kind == LS_LANE_GPU && row->role == LS_ROW_ANNOTATIONS)
        read_row (&reading, scope, row, cancellable);
      else if (ls_lane_has_detailed_frames (row->lane))
        read_descriptions (&reading, row);
    }
  self->n_frames = g_hash_table_size (frames);
  g_ptr_array_sort (self->draws, compare_draws);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

LsDraws *
ls_draws_ref (LsDraws *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_draws (gpointer data)
{
  LsDraws *self = data;

  g_ptr_array_unref (self->draws);
  g_ptr_array_unref (self->counter_names);
  g_hash_table_unref (self->descriptions);
  g_hash_table_unref (self->statistics);
  g_string_chunk_free (self->texts);
  ls_capture_unref (self->capture);
}

void
ls_draws_unref (LsDraws *self)
{
  g_atomic_rc_box_release_full (self, clear_draws);
}

double
ls_draw_readings_find (const GArray *readings, const char *name)
{
  for (guint i = 0; readings != NULL && i < readings->len; i++)
    if (g_array_index (readings, LsDrawReading, i).name == name)
      return g_array_index (readings, LsDrawReading, i).value;
  return NAN;
}

static gint64
keep_if_equal (gint64 a, gint64 b)
{
  return a == b ? a : -1;
}

static void
add_member (LsDraw *sum, const LsDraw *draw)
{
  for (int i = 0; i < LS_N_DRAW_GROUPINGS; i++)
    sum->names[i] = sum->names[i] == draw->names[i] ? sum->names[i] : NULL;
  sum->statistics = sum->statistics == draw->statistics ? sum->statistics : NULL;
  sum->frame = keep_if_equal (sum->frame, draw->frame);
  sum->width_px = keep_if_equal (sum->width_px, draw->width_px);
  sum->height_px = keep_if_equal (sum->height_px, draw->height_px);
  sum->time_ns += draw->time_ns;
  sum->n_draws++;
  sum->n_dispatches += draw->n_dispatches;
  for (int i = 0; i < LS_N_DRAW_COUNTS; i++)
    if (ls_draw_can_have (draw, i))
      sum->counts[i] = sum->counts[i] >= 0 && draw->counts[i] >= 0
                           ? MIN (sum->counts[i] + draw->counts[i], (gint64) MAX_FIGURE)
                           : -1;
  if (ls_draw_can_have (draw, LS_DRAW_FRAGMENTS))
    sum->overdraw += draw->overdraw;
  g_ptr_array_add (sum->members, (gpointer) draw);
}

static double
sum_counter (const LsDraw *sum, const char *name)
{
  gboolean is_rate = g_str_has_suffix (name, "[%]") || g_str_has_suffix (name, "/s]")
                     || g_str_has_suffix (name, "[Hz]");
  double total = 0;

  for (guint i = 0; i < sum->members->len && !isnan (total); i++)
    {
      const LsDraw *draw = sum->members->pdata[i];
      double weight = !is_rate           ? 1
                      : sum->time_ns > 0 ? (double) draw->time_ns / (double) sum->time_ns
                                         : 1.0 / sum->n_draws;

      total += weight * ls_draw_readings_find (draw->counters, name);
    }
  return total;
}

static void
finish_sum (const LsDraws *self, LsDraw *sum)
{
  for (int i = 0; i < LS_N_DRAW_COUNTS; i++)
    sum->counts[i] = ls_draw_can_have (sum, i) ? sum->counts[i] : -1;
  sum->overdraw = ls_draw_can_have (sum, LS_DRAW_FRAGMENTS) ? sum->overdraw / self->n_frames : NAN;
  sum->counters = g_array_new (FALSE, FALSE, sizeof (LsDrawReading));
  for (guint i = 0; i < self->counter_names->len; i++)
    {
      LsDrawReading counter = { self->counter_names->pdata[i],
                                sum_counter (sum, self->counter_names->pdata[i]) };

      if (!isnan (counter.value))
        g_array_append_val (sum->counters, counter);
    }
}

static LsDraw *
start_sum (const LsDraw *longest)
{
  LsDraw *sum = g_memdup2 (longest, sizeof *longest);

  sum->number = -1;
  sum->time_ns = sum->n_draws = sum->n_dispatches = 0;
  sum->overdraw = 0;
  memset (sum->counts, 0, sizeof sum->counts);
  sum->members = g_ptr_array_new ();
  return sum;
}

GPtrArray *
ls_draws_dup_groups (const LsDraws *self, LsDrawGrouping grouping)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (NULL, NULL);
  GPtrArray *groups;

  if (grouping == LS_DRAWS_BY_DRAW)
    return g_ptr_array_ref (self->draws);
  groups = g_ptr_array_new_with_free_func (free_draw);
  for (guint i = 0; i < self->draws->len; i++)
    {
      const LsDraw *draw = self->draws->pdata[i];
      LsDraw *sum = g_hash_table_lookup (by_name, draw->names[grouping]);

      if (sum == NULL)
        {
          sum = start_sum (draw);
          g_hash_table_insert (by_name, (gpointer) draw->names[grouping], sum);
          g_ptr_array_add (groups, sum);
        }
      add_member (sum, draw);
    }
  for (guint i = 0; i < groups->len; i++)
    finish_sum (self, groups->pdata[i]);
  g_ptr_array_sort (groups, compare_draws);
  return groups;
}

const char *
ls_draw_grouping_get_id (LsDrawGrouping grouping)
{
  return name_keys[grouping];
}

char *
ls_draw_dup_term (const LsDraw *self, LsDrawGrouping grouping)
{
  g_autofree char *field = g_strconcat ("arg.", name_keys[grouping], NULL);
  g_autofree char *term = NULL;

  if (self->members == NULL)
    term = g_strdup_printf ("arg." LS_DRAW_KEY_FRAME "=%" G_GINT64_FORMAT " arg." LS_DRAW_KEY_NUMBER
                            "=%" G_GINT64_FORMAT,
                            self->frame, self->number);
  else if (self->names[grouping] != NULL)
    term = ls_filter_dup_term (field, self->names[grouping]);
  else
    term = g_strdup_printf ("-%s:/^/", field);
  return g_strdup_printf ("((cat=" LS_DRAW_CATEGORY " or cat=" LS_DISPATCH_CATEGORY ") %s)", term);
}
