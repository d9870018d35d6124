/* On a machine with several GPUs, a tool reads the counters of the one that it was told to, or of
 * the first. This is about the recording, so it looks at the whole capture whatever is selected. */
#include <glib/gi18n.h>

#include "model/analysis/findings/rules.h"
#include "model/analysis/gpu/judging.h"
#include "model/analysis/knowledge/counter-notes.h"

#define MAX_NAMED 4
/* A stall or a miss may well never happen, so fewer such counters at 0 prove nothing. */
#define MIN_ZERO_DETAILS 3

typedef struct
{
  gboolean has_frames;
  gboolean has_reading; /* of activity, from a GPU that may have done the work */
  const LsLane *zero;   /* a counter that is always 0, if possible one of busy time */
  gboolean is_zero_busy_time;
  guint n_zeros;
  const LsLane *bystander; /* a counter of a GPU that has no jobs, while another has */
} Readings;

/* One GPU may have several groups, from sources that name it differently. Only numbers tell two
 * apart. */
static gboolean
is_numbered_gpu (const LsGroup *group)
{
  return group->kind == LS_GROUP_GPU && group->id != NULL
         && g_ascii_string_to_unsigned (group->id, 10, 0, G_MAXUINT, NULL, NULL);
}

static gboolean
is_bystander (const LsGroup *group, GHashTable *workers)
{
  GHashTableIter iter;
  gpointer worker;

  if (!is_numbered_gpu (group))
    return FALSE;
  g_hash_table_iter_init (&iter, workers);
  while (g_hash_table_iter_next (&iter, &worker, NULL))
    if (!is_numbered_gpu (worker) || g_str_equal (((const LsGroup *) worker)->id, group->id))
      return FALSE;
  return g_hash_table_size (workers) > 0;
}

static guint
count_gpus (const LsCapture *capture)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);
  guint64 count;

  for (guint i = 0; i < capture->groups->len; i++)
    if (is_numbered_gpu (g_ptr_array_index (capture->groups, i)))
      g_hash_table_add (ids, ((const LsGroup *) g_ptr_array_index (capture->groups, i))->id);
  count = g_hash_table_size (ids);
  for (guint i = 0; i < capture->properties->len; i++)
    if (g_str_equal (g_array_index (capture->properties, LsProperty, i).key, "GPU count"))
      count = MAX (count, g_ascii_strtoull (
                              g_array_index (capture->properties, LsProperty, i).value, NULL, 10));
  return (guint) MIN (MAX (count, capture->gpus->len), G_MAXUINT);
}

static gboolean
has_jobs (const LsLane *lane)
{
  for (guint i = 0; lane->kind == LS_LANE_GPU && i < lane->rows->len; i++)
    if (ls_lane_get_row (lane, i)->role == LS_ROW_JOBS)
      return TRUE;
  return FALSE;
}

static void
add_counter (Readings *self, const LsLane *lane, GHashTable *workers)
{
  LsCounterClass class = ls_counter_note_of_name (lane->name).class;
  gboolean is_busy_time = class == LS_COUNTER_GPU_LOAD || class == LS_COUNTER_SAMPLER_BUSY
                          || class == LS_COUNTER_SHADER_BUSY;
  gboolean is_of_gpu = ls_counter_class_is_of_gpu (class)
                       || (class == LS_COUNTER_OTHER && lane->group->kind == LS_GROUP_GPU);

  if (!is_of_gpu || class == LS_COUNTER_GPU_SENSOR)
    return;
  if (is_bystander (lane->group, workers))
    self->bystander = self->bystander ? self->bystander : lane;
  else if (lane->maximum > 0 || lane->minimum < 0)
    self->has_reading = TRUE;
  else
    {
      self->n_zeros++;
      if (self->zero == NULL || (is_busy_time && !self->is_zero_busy_time))
        self->zero = lane;
      self->is_zero_busy_time |= is_busy_time;
    }
}

static Readings
survey (const LsCapture *capture, GHashTable *workers)
{
  Readings readings = { 0 };

  for (guint i = 0; i < capture->lanes->len; i++)
    if (has_jobs (ls_capture_get_lane (capture, i)))
      g_hash_table_add (workers, (gpointer) ls_capture_get_lane (capture, i)->group);
  for (guint i = 0; i < capture->lanes->len; i++)
    {
      const LsLane *lane = ls_capture_get_lane (capture, i);

      readings.has_frames |= lane->kind == LS_LANE_FRAMES;
      if (lane->kind == LS_LANE_COUNTER)
        add_counter (&readings, lane, workers);
    }
  return readings;
}

static char *
dup_gpus (const LsCapture *capture, GHashTable *workers, LsWords *words)
{
  g_autoptr (GString) all = g_string_new (NULL);
  g_autoptr (GString) used = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_groups = 0, n_used = 0, count = count_gpus (capture);

  for (guint i = 0; i < MIN (capture->gpus->len, MAX_NAMED); i++)
    ls_list_append (all, "%s", ls_words_name (words, g_array_index (capture->gpus, LsGpu, i).name));
  for (guint i = 0; i < capture->groups->len; i++)
    {
      const LsGroup *group = g_ptr_array_index (capture->groups, i);
      const char *name =
          group->kind == LS_GROUP_GPU
              ? ls_words_name (words, ls_words_keep (words, ls_group_dup_title (group)))
              : NULL;

      if (name != NULL && capture->gpus->len == 0 && n_groups++ < MAX_NAMED)
        ls_list_append (all, "%s", name);
      if (name != NULL && g_hash_table_contains (workers, group) && n_used++ < MAX_NAMED)
        ls_list_append (used, "%s", name);
    }
  g_string_printf (text, ngettext ("The machine has %u GPU.", "The machine has %u GPUs.", count),
                   count);
  if (all->len > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("The capture names %s."), all->str);
  if (used->len > 0)
    g_string_append_printf (g_string_append_c (text, ' '), _ ("The work ran on %s."), used->str);
  return g_strdup (text->str);
}

static void
check (LsInquiry *inquiry, GArray *findings)
{
  const LsCapture *capture = inquiry->scope.capture;
  g_autoptr (GHashTable) workers = g_hash_table_new (NULL, NULL);
  g_autoptr (LsWords) words = ls_words_new ();
  /* Our own recorder follows the program to whichever GPU it uses. */
  gboolean may_be_misled = count_gpus (capture) > 1 && !g_str_equal (capture->format, "recording");
  Readings readings = may_be_misled ? survey (capture, workers) : (Readings){ 0 };
  gboolean are_zero = readings.is_zero_busy_time || readings.n_zeros >= MIN_ZERO_DETAILS;
  LsFinding finding = { .stake_ns = LS_NO_STAKE, .pointer.pane = "counters" };
  g_autofree char *reading = NULL;

  if (readings.has_reading
      || !(are_zero || readings.bystander != NULL
           || (readings.has_frames && g_hash_table_size (workers) == 0)))
    return;
  if (are_zero)
    {
      finding.title =
          g_strdup (_ ("The GPU counters all read 0: the tool probably watched another GPU"));
      reading =
          g_strdup_printf (_ ("%s never leaves 0, nor does any other measure of GPU activity."),
                           ls_words_name (words, readings.zero->name));
    }
  else if (readings.bystander != NULL)
    {
      finding.title = g_strdup (_ ("The GPU counters are those of a GPU that did not do the work"));
      reading = g_strdup_printf (
          _ ("Counters such as %s come from %s, which ran no jobs."),
          ls_words_name (words, readings.bystander->name),
          ls_words_name (words,
                         ls_words_keep (words, ls_group_dup_title (readings.bystander->group))));
    }
  else
    {
      finding.title =
          g_strdup (_ ("There are no GPU metrics: the tool may have watched another GPU"));
      reading =
          g_strdup (_ ("Frames were drawn, but the GPU’s load and time are absent or always 0."));
      finding.pointer.pane = "capture";
    }
  finding.evidence =
      g_strjoin (" ", reading, ls_words_keep (words, dup_gpus (capture, workers, words)), NULL);
  finding.next_step = g_strdup (_ (
      "Choose the GPU that runs the program in the tool’s settings, or make the program run on the "
      "one that the tool reads, and record again. Until then, do not take 0 for an idle GPU."));
  g_array_append_val (findings, finding);
}

const LsRule ls_rule_gpu_metrics_missing = { "gpu-metrics-missing", check };
