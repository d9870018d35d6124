#include "app/record/system/sensors.h"

#include <unistd.h>

#include "app/record/proc-files.h"
#include "app/record/system/readings.h"

#define INTERVAL_NS (100 * LS_MILLISECOND_NS)
#define SLICE_NS (3 * LS_MILLISECOND_NS)
#define MAX_COST_NS (50 * LS_MILLISECOND_NS) /* more is the scheduler's doing */
#define NS_PER_SECOND 1e9

typedef struct
{
  const char *name;
  const char *pattern;
  double scale;
  gboolean is_total;  /* its files are summed, and its rate is recorded; else the highest counts */
  const char *owners; /* if not NULL, the file "name" beside it starts with one of these words */
} Source;

/* Of those with one name, the first that the machine has is used. */
static const Source gpu_sources[] = {
  { "GPU load (%)", "gpu_busy_percent", 1 },
  { "GPU clock (MHz)", "hwmon/hwmon*/freq1_input", 1e-6 },
  { "GPU clock (MHz)", "drm/card*/gt_act_freq_mhz", 1 },
  { "GPU clock (MHz)", "tile*/gt0/freq0/act_freq", 1 },
  { "GPU clock (MHz)", "devfreq/*/cur_freq", 1e-6 },
  { "GPU memory clock (MHz)", "hwmon/hwmon*/freq2_input", 1e-6 },
  { "GPU memory used (bytes)", "mem_info_vram_used", 1 },
  { "GPU memory utilization (%)", "mem_busy_percent", 1 },
  { "GPU power (W)", "hwmon/hwmon*/power1_average", 1e-6 },
  { "GPU power (W)", "hwmon/hwmon*/power1_input", 1e-6 },
  { "GPU power (W)", "hwmon/hwmon*/energy1_input", 1e-6, TRUE },
  { "GPU power (W)", "hwmon/hwmon*/energy2_input", 1e-6, TRUE },
  { "GPU temperature (°C)", "hwmon/hwmon*/temp1_input", 1e-3 },
  { "GPU temperature (°C)", "hwmon/hwmon*/temp2_input", 1e-3 },
  { 0 },
};

static const Source cpu_sources[] = {
  { "CPU clock (MHz)", "devices/system/cpu/cpufreq/policy*/scaling_cur_freq", 1e-3 },
  { "CPU power (W)", "class/powercap/intel-rapl:*/energy_uj", 1e-6, TRUE, "package" },
  { "CPU temperature (°C)", "class/hwmon/hwmon*/temp1_input", 1e-3, FALSE,
    "coretemp k10temp zenpower cpu_thermal" },
  { 0 },
};

typedef struct
{
  const Source *source;
  char *name;
  GPtrArray *paths;
  gint64 due_ns;
  gboolean has_value; /* that is still in force */
  double total;       /* these two are of the last reading */
  gint64 total_ns;

  /* Of the reading under way. */
  guint n_read;
  double value;
  gint64 cost_ns;
} Sensor;

struct _LsSensors
{
  LsSession *session;
  GArray *sensors;
  guint next;
};

static void
clear_sensor (gpointer data)
{
  g_free (((Sensor *) data)->name);
  g_ptr_array_unref (((Sensor *) data)->paths);
}

static gboolean
has_owner (const char *path, const char *owners)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *name = ls_proc_read ("%s/name", folder);
  g_auto (GStrv) words = g_strsplit (owners, " ", -1);

  for (char **word = words; name != NULL && *word != NULL; word++)
    if (g_str_has_prefix (name, *word))
      return TRUE;
  return FALSE;
}

static LsSensors *
new_sensors (LsSession *session, const Source *sources, const char *folder, const char *suffix)
{
  LsSensors self = { session, g_array_new (FALSE, FALSE, sizeof (Sensor)) };
  const char *found = "";

  g_array_set_clear_func (self.sensors, clear_sensor);
  for (const Source *source = sources; source->name != NULL; source++)
    {
      g_auto (GStrv) candidates = ls_list_paths (folder, source->pattern);
      g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

      for (char **path = candidates; *path != NULL; path++)
        if (access (*path, R_OK) == 0
            && (source->owners == NULL || has_owner (*path, source->owners)))
          g_ptr_array_add (paths, g_strdup (*path));
      if (paths->len == 0 || g_str_equal (found, source->name))
        continue;
      found = source->name;
      g_array_append_vals (self.sensors,
                           &(Sensor){ source, g_strconcat (found, suffix, NULL),
                                      g_steal_pointer (&paths), .total = NAN },
                           1);
    }
  return g_memdup2 (&self, sizeof self);
}

LsSensors *
ls_sensors_new_for_gpu (LsSession *session, const LsDevice *device)
{
  return new_sensors (session, gpu_sources, device->folder, device->suffix);
}

LsSensors *
ls_sensors_new_for_cpu (LsSession *session, const char *sys_folder)
{
  return new_sensors (session, cpu_sources, sys_folder, "");
}

void
ls_sensors_free (LsSensors *self)
{
  g_array_unref (self->sensors);
  g_free (self);
}

static void
write_value (LsSensors *self, Sensor *sensor, gint64 time_ns, double value)
{
  if (sensor->has_value || !isnan (value))
    ls_session_add_counter (self->session, 0, sensor->name, time_ns, value * sensor->source->scale);
  sensor->has_value = !isnan (value);
}

/* A rate holds from the reading before. A total that has wrapped around leaves a gap. */
static void
finish_reading (LsSensors *self, Sensor *sensor, gint64 now_ns)
{
  if (!sensor->source->is_total)
    write_value (self, sensor, now_ns, sensor->value);
  else if (!isnan (sensor->total))
    write_value (self, sensor, sensor->total_ns,
                 sensor->value >= sensor->total ? (sensor->value - sensor->total) * NS_PER_SECOND
                                                      / (double) (now_ns - sensor->total_ns)
                                                : NAN);
  sensor->total = sensor->value;
  sensor->total_ns = now_ns;
  sensor->due_ns = ls_find_due_time (now_ns, INTERVAL_NS, MIN (sensor->cost_ns, MAX_COST_NS));
  sensor->n_read = 0;
  sensor->cost_ns = 0;
}

/* Returns the time that it took, in which the thread may have slept. */
static gint64
read_next_file (Sensor *sensor)
{
  gint64 start_ns = ls_now ();
  g_autofree char *text =
      ls_proc_read ("%s", (const char *) g_ptr_array_index (sensor->paths, sensor->n_read));
  double value = ls_parse_amount (text);

  if (sensor->n_read++ == 0)
    sensor->value = value;
  else
    sensor->value = sensor->source->is_total ? sensor->value + value : fmax (sensor->value, value);
  return ls_now () - start_ns;
}

void
ls_sensors_poll (LsSensors *self, gint64 now_ns)
{
  gint64 spent_ns = 0;

  for (guint n_visited = 0; n_visited < self->sensors->len && spent_ns < SLICE_NS;)
    {
      Sensor *sensor = &g_array_index (self->sensors, Sensor, self->next);

      if (now_ns >= sensor->due_ns)
        {
          gint64 cost_ns = read_next_file (sensor);

          spent_ns += cost_ns;
          sensor->cost_ns += cost_ns;
          if (sensor->n_read < sensor->paths->len)
            continue;
          finish_reading (self, sensor, now_ns);
        }
      self->next = (self->next + 1) % self->sensors->len;
      n_visited++;
    }
}

void
ls_sensors_pause (LsSensors *self, gint64 now_ns)
{
  for (guint i = 0; i < self->sensors->len; i++)
    {
      Sensor *sensor = &g_array_index (self->sensors, Sensor, i);

      write_value (self, sensor, now_ns, NAN);
      sensor->total = NAN;
      sensor->n_read = 0;
    }
}
