#include "model/import/frame-logs/swap-chains.h"

#include <math.h>
#include <string.h>

#include "model/base/range.h"

#define MAX_SWAP_CHAINS 10000
#define MAX_KEY_BYTES 256
#define COMPOSITOR "dwm.exe"
/* Logs round their times, some to six digits. Phases that overlap by less are made to touch. */
#define ROUNDING_NS 1000000

struct _LsPresenter
{
  LsGroup *group;
  guint n_chains;
  guint64 most_frames;
};

struct _LsSwapChains
{
  LsBuilder *builder;
  const LsGroup *gpu_group;
  GHashTable *processes; /* by id, or by name without one */
  GHashTable *chains;    /* by that and the address */
  GString *key;          /* scratch space */
  guint64 n_presents;
  guint32 frame, dropped_frame, generated_frame, cpu_busy, cpu_wait, gpu_busy, gpu_pending;
};

gint64
ls_time_add_ms (gint64 time_ns, double distance_ms)
{
  if (time_ns == LS_NO_TIME || isnan (distance_ms))
    return LS_NO_TIME;
  time_ns += llround (distance_ms * LS_NS_PER_MS);
  return time_ns >= LS_TIME_MIN && time_ns <= LS_TIME_MAX ? time_ns : LS_NO_TIME;
}

static void
free_chain (gpointer chain)
{
  g_free (((LsSwapChain *) chain)->address);
  g_free (chain);
}

LsSwapChains *
ls_swap_chains_new (LsBuilder *builder, const LsGroup *gpu_group)
{
  LsSwapChains *self = g_new0 (LsSwapChains, 1);

  self->builder = builder;
  self->gpu_group = gpu_group;
  self->processes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->chains = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_chain);
  self->key = g_string_new (NULL);
  self->frame = ls_builder_intern_label (builder, "Frame", "", LS_LABEL_SLICE);
  self->dropped_frame = ls_builder_intern_label (builder, "Dropped frame", "", LS_LABEL_SLICE);
  self->generated_frame = ls_builder_intern_label (builder, "Generated frame", "", LS_LABEL_SLICE);
  self->cpu_busy = ls_builder_intern_label (builder, "CPU busy", "", LS_LABEL_SLICE);
  self->cpu_wait = ls_builder_intern_label (builder, "CPU wait", "", LS_LABEL_SLICE);
  self->gpu_busy = ls_builder_intern_label (builder, "GPU busy", "", LS_LABEL_GPU_JOB);
  self->gpu_pending = ls_builder_intern_label (builder, "Not yet rendered", "", LS_LABEL_GPU_JOB);
  return self;
}

void
ls_swap_chains_free (LsSwapChains *self)
{
  g_hash_table_unref (self->processes);
  g_hash_table_unref (self->chains);
  g_string_free (self->key, TRUE);
  g_free (self);
}

static LsSwapChain *
add_chain (LsSwapChains *self, const char *application, gint64 pid, gsize process_key_length)
{
  g_autofree char *process_key = g_strndup (self->key->str, process_key_length);
  LsPresenter *process = g_hash_table_lookup (self->processes, process_key);
  LsSwapChain *chain = g_new0 (LsSwapChain, 1);

  if (process == NULL)
    {
      process = g_new0 (LsPresenter, 1);
      process->group =
          ls_builder_add_group (self->builder, LS_GROUP_PROCESS, pid >= 0 ? process_key : NULL);
      process->group->name = *application != '\0' ? g_utf8_make_valid (application, -1) : NULL;
      g_hash_table_insert (self->processes, g_steal_pointer (&process_key), process);
    }
  process->n_chains++;
  chain->process = process;
  chain->address = g_utf8_make_valid (self->key->str + process_key_length + 1, -1);
  chain->frames = ls_builder_add_track (self->builder, LS_LANE_FRAMES, process->group,
                                        *chain->address != '\0' ? chain->address : NULL);
  chain->cpu = ls_builder_add_track (self->builder, LS_LANE_THREAD, process->group, NULL);
  chain->gpu = ls_builder_add_track (self->builder, LS_LANE_GPU, self->gpu_group, NULL);
  chain->survey_time = NAN;
  chain->present_ns = chain->cpu_end_ns = chain->gpu_end_ns = LS_NO_TIME;
  g_hash_table_insert (self->chains, g_strdup (self->key->str), chain);
  return chain;
}

LsSwapChain *
ls_swap_chains_get (LsSwapChains *self, const char *application, gint64 pid, const char *address)
{
  LsSwapChain *chain;
  gsize process_key_length;

  if (pid >= 0)
    g_string_printf (self->key, "%" G_GINT64_FORMAT, pid);
  else
    g_string_printf (self->key, "?%.*s", MAX_KEY_BYTES, application);
  process_key_length = self->key->len;
  /* Versions differ in leading zeros and letter case. */
  if (g_ascii_strncasecmp (address, "0x", strlen ("0x")) == 0)
    g_string_append_printf (self->key, "\n0x%" G_GINT64_MODIFIER "X",
                            g_ascii_strtoull (address, NULL, 16));
  else
    g_string_append_printf (self->key, "\n%.*s", MAX_KEY_BYTES, address);

  chain = g_hash_table_lookup (self->chains, self->key->str);
  if (chain == NULL && g_hash_table_size (self->chains) < MAX_SWAP_CHAINS)
    chain = add_chain (self, application, pid, process_key_length);
  return chain;
}

static gboolean
is_near (gint64 a_ns, gint64 b_ns)
{
  return a_ns != LS_NO_TIME && b_ns != LS_NO_TIME && ABS (a_ns - b_ns) <= ROUNDING_NS;
}

/* Moves @start behind the lane's previous phase if only rounding put it before. FALSE if nothing is
 * left of the phase, or nothing was known. */
static gboolean
fit_phase (LsOccurrence *start, gint64 end_ns, gint64 *previous_end_ns)
{
  if (is_near (start->time_ns, *previous_end_ns))
    start->time_ns = MAX (start->time_ns, *previous_end_ns);
  if (start->time_ns == LS_NO_TIME || end_ns <= start->time_ns)
    return FALSE;
  *previous_end_ns = end_ns;
  return TRUE;
}

/* Returns whether there is a slice with the correlation of @row. */
static gboolean
add_cpu_phases (LsSwapChains *self, LsSwapChain *chain, const double *metrics, LsPresentTimes times,
                LsOccurrence row)
{
  double wait_ms =
      metrics[isnan (metrics[LS_METRIC_CPU_WAIT]) ? LS_METRIC_IN_PRESENT : LS_METRIC_CPU_WAIT];
  LsOccurrence busy = { times.cpu_start_ns, self->cpu_busy, 0, row.correlation, row.offset };
  LsOccurrence wait = { times.present_ns, self->cpu_wait, 0, 0, row.offset };
  gint64 end_ns = ls_time_add_ms (times.present_ns, wait_ms);
  gboolean has_busy;

  /* Version 1 lacks the column, which is the time since the previous Present call returned. */
  if (busy.time_ns == LS_NO_TIME && is_near (row.time_ns, chain->present_ns))
    busy.time_ns = chain->cpu_end_ns;
  has_busy = fit_phase (&busy, times.present_ns, &chain->cpu_end_ns);
  if (has_busy)
    ls_builder_add_slice (self->builder, chain->cpu, &busy, times.present_ns);
  if (fit_phase (&wait, end_ns, &chain->cpu_end_ns))
    ls_builder_add_slice (self->builder, chain->cpu, &wait, end_ns);
  return has_busy;
}

/* The log tells how long the GPU worked and when it finished, but not where it paused. The job has
 * that length and that end, so that the lane's busy time is true. */
static void
add_gpu_phase (LsSwapChains *self, LsSwapChain *chain, const double *metrics, LsPresentTimes times,
               LsOccurrence row)
{
  double busy_ms = metrics[LS_METRIC_GPU_BUSY];
  double span_ms = isnan (metrics[LS_METRIC_GPU_TIME]) ? busy_ms + metrics[LS_METRIC_GPU_WAIT]
                                                       : metrics[LS_METRIC_GPU_TIME];
  gint64 end_ns = ls_time_add_ms (times.present_ns, metrics[LS_METRIC_UNTIL_RENDERED]);
  LsOccurrence job = { times.present_ns, self->gpu_pending, .offset = row.offset };

  if (end_ns == LS_NO_TIME)
    end_ns = ls_time_add_ms (times.cpu_start_ns, metrics[LS_METRIC_GPU_LATENCY] + span_ms);
  if (isnan (busy_ms))
    {
      if (job.time_ns != LS_NO_TIME && end_ns > job.time_ns)
        ls_builder_add_waiting (self->builder, chain->gpu, &job, end_ns);
      return;
    }
  job = (LsOccurrence){ ls_time_add_ms (end_ns, -busy_ms), self->gpu_busy, 0, row.correlation,
                        row.offset };
  if (fit_phase (&job, end_ns, &chain->gpu_end_ns))
    ls_builder_add_job (self->builder, chain->gpu, &job, LS_NO_TIME, end_ns);
}

void
ls_swap_chains_add (LsSwapChains *self, LsSwapChain *chain, const LsPresent *present,
                    LsPresentTimes times, LsOccurrence frame)
{
  gint64 frame_ns = ls_time_add_ms (0, present->frame_ms);

  frame.label = present->is_dropped     ? self->dropped_frame
                : present->is_generated ? self->generated_frame
                                        : self->frame;
  ls_builder_add_frame (self->builder, chain->frames, &frame, frame_ns);
  chain->n_frames++;
  /* With frame generation, one present has a row for each image that it put on the screen. */
  if (present->is_generated || times.present_ns == chain->present_ns)
    return;
  frame.correlation = isnan (present->metrics[LS_METRIC_GPU_BUSY]) ? 0 : ++self->n_presents;
  if (!add_cpu_phases (self, chain, present->metrics, times, frame))
    frame.correlation = 0;
  add_gpu_phase (self, chain, present->metrics, times, frame);
  chain->present_ns = times.present_ns;
}

static gint64
rank_process (const LsPresenter *process)
{
  const char *name = process->group->name;

  return name != NULL && g_ascii_strcasecmp (name, COMPOSITOR) == 0
             ? 0
             : -(gint64) process->most_frames;
}

static void
name_track (LsTrack *track, const char *name, const LsSwapChain *chain, gint64 sort_index)
{
  g_autofree char *long_name = g_strjoin (" ", name, chain->address, NULL);

  ls_track_set_name (track, chain->process->n_chains > 1 ? long_name : name);
  ls_track_set_sort_index (track, sort_index);
}

void
ls_swap_chains_finish (LsSwapChains *self)
{
  g_autoptr (GList) chains = g_hash_table_get_values (self->chains);

  for (const GList *link = chains; link != NULL; link = link->next)
    {
      LsSwapChain *chain = link->data;

      chain->process->most_frames = MAX (chain->process->most_frames, chain->n_frames);
    }
  for (const GList *link = chains; link != NULL; link = link->next)
    {
      const LsSwapChain *chain = link->data;
      const LsGroup *group = chain->process->group;
      g_autofree char *program = g_strdup_printf ("%s (%s)", group->name ? group->name : "Process",
                                                  group->id ? group->id : "?");

      ls_builder_sort_group (self->builder, group, rank_process (chain->process));
      name_track (chain->frames, "Frames", chain, -(gint64) chain->n_frames);
      name_track (chain->cpu, "CPU", chain, -(gint64) chain->n_frames);
      name_track (chain->gpu, program, chain, rank_process (chain->process));
    }
}
